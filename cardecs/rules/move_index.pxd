cimport cython

from cardecs.rules.entities cimport Pile, TableCard
from cardecs.rules.sieves cimport Cards, Deck, Sieve, Token

@cython.final
cdef class _Source:
    cdef public Pile pile
    cdef public object gives
    cdef public Deck deck
    cdef public bint is_owner, is_in_sight, singly, face_down, is_sure
    cdef public Py_ssize_t most
    cdef public Sieve only, run
    cdef public list within_reach, moves
    cdef public Cards leads

    @cython.locals(index=Py_ssize_t, lowest=Py_ssize_t, leads=Cards, above=Cards)
    cpdef read(self, tuple held)

@cython.final
cdef class _Target:
    cdef public Pile pile
    cdef public object accepts
    cdef public Deck deck
    cdef public bint is_owner, is_in_sight, lead_only, is_asked_how_many, is_sure
    cdef public Py_ssize_t most, capacity, room
    cdef public Sieve first, then
    cdef public Cards wants
    cdef public dict moves_of

    @cython.locals(sieve=Sieve, under=Token)
    cpdef read(self, tuple held)
    @cython.locals(under=Token, above=Token)
    cpdef bint may_take(self, list run, Py_ssize_t count) except -1

@cython.final
cdef class _Spot:
    cdef public Pile pile
    cdef public _Source source
    cdef public _Target target
    cdef public tuple held

@cython.final
cdef class MoveIndex:
    cdef public object _seat, _kind
    cdef public list _spots, _sources, _targets
    cdef public Cards _wanted
    cdef public bint is_idle

    @cython.locals(spot=_Spot, source=_Source, target=_Target, affected=Cards, moves=list)
    cpdef list moves(self)
    @cython.locals(token=Token, hits=Cards, depth=Py_ssize_t, count=Py_ssize_t, is_exact=bint)
    cpdef _add_moves(self, _Source source, _Target target, list moves)

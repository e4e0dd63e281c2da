cimport cython

from cardecs.rules.entities cimport TableCard

ctypedef unsigned long long Cards

@cython.final
cdef class Token:
    cdef public TableCard card
    cdef public Cards bit
    cdef public bint has_twin, _is_private, _is_up
    cdef public object _face

    cpdef bint is_shown(self, bint to_its_owner) except -1

@cython.final
cdef class Sieve:
    cdef public object _rule, _kinds, _whole
    cdef public bint compares, is_exact
    cdef public dict _passing

    cpdef Cards passing(self, Token under) except? 0

@cython.final
cdef class Deck:
    cdef public dict _by_code, _kinds, _tokens, _sieves
    cdef public object _whole

    cpdef Token token(self, TableCard card)

cpdef _folded(cards)

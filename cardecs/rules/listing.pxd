cimport cython

from cardecs.cards.chance cimport Chance
from cardecs.rules.entities cimport Pile
from cardecs.rules.move_index cimport MoveIndex

@cython.final
cdef class _Kind:
    cdef public object kind, offer
    cdef public MoveIndex index
    cdef public list fixed
    cdef public bint are_legal
    cdef public Pile stock

    cpdef offered(self, table, seat)
    cpdef _asked(self, table, seat)
    cpdef bint are_sure(self) except -1

@cython.final
cdef class Listing:
    cdef public tuple _last_awaited
    cdef public list _last_kinds
    cdef public object _table, _seat, _flow
    cdef public list _kinds

    @cython.locals(kind=_Kind)
    cpdef add_to(self, list legal)
    @cython.locals(kind=_Kind, sure=list, unsure=list, some=list, place=Py_ssize_t)
    cpdef any_one(self, Chance chance)
    @cython.locals(kind=_Kind)
    cpdef list _awaited(self)
    cpdef bint _allows(self, action) except -1

cimport cython

from cardecs.rules.entities cimport Pile
from cardecs.rules.hiding cimport enter_hand, note_who_sees
from cardecs.rules.journal cimport Journal
from cardecs.rules.luck cimport Luck
from cardecs.rules.pieces cimport Pieces

@cython.final
cdef class Transaction:
    cdef public Journal journal
    cdef public Pieces pieces
    cdef public Luck luck
    cdef public frozenset heard
    cdef public object seen_by_all, actor, allowed, mix, flow, _systems
    cdef public list events, exposed
    cdef public Py_ssize_t _system_runs

    cpdef list run(self, change, seat=*)
    cpdef end_beat(self, motion, event=*)
    cpdef end_mix(self)
    cpdef bint is_news(self, kind) except -1
    cpdef bint is_pointed_at(self, tuple cards, Pile hand) except -1
    cpdef run_systems(self)
    cpdef _run_systems(self, tuple chain)

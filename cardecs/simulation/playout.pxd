cimport cython

from cardecs.cards.chance cimport Chance
from cardecs.rules.table cimport Table

@cython.final
cdef class Playout:
    cdef public object _game, _bots, _limits, _keeps_all, _starter, _raced_steps, _cards
    cdef public object table, played, error, doing

    cpdef _play(self, Table table, Chance chance, Py_ssize_t steps)

cimport cython

from cardecs.rules.journal cimport Journal

@cython.final
cdef class History:
    cdef public Journal _journal
    cdef public object undo_policy, origin, forgotten, reads, sealed
    cdef public list done, undone, listeners

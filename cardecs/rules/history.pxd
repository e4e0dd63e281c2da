from cardecs.rules.transactions cimport Transactions

cdef class History(Transactions):
    cdef public object _undo
    cdef public list _done
    cdef public list _undone
    cdef public object _forgotten, _inherited
    cdef public list _watchers

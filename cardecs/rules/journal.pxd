cimport cython

@cython.final
cdef class Journal:
    cdef public object _world
    cdef public dict stores, _holders
    cdef public bint is_watched, remembers
    cdef public set shaping
    cdef public list beats
    cdef public list pending
    cdef public dict derived, piles_met
    cdef public tuple listed

    @cython.locals(store=dict)
    cpdef write(self, entity, kind, value)
    cpdef create(self, entity, dict components)
    cpdef forget_derived(self)
    cpdef list require_open(self)
    cpdef _put(self, entity, kind, old, new)
    @cython.locals(holders=set)
    cpdef _enrol(self, entity, kind)

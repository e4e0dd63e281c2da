from cardecs.rules.instances cimport copied

cdef dict _SHAPES

cdef class Live:
    pass

cpdef changed(component, dict changes)

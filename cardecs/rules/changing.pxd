from cardecs.rules.instances cimport copied

cdef dict _SHAPES

cpdef changed(component, dict changes)

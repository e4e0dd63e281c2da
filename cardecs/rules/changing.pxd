from cardecs.rules.instances cimport copied, copied_slots

cdef dict _SHAPES

cpdef changed(component, dict changes)
cpdef with_amount(chips, amount)

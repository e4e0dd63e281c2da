cpdef holding(type kind, dict fields)
cpdef copied(original, dict changes)
cpdef copied_slots(original, dict changes)

cpdef holding(type kind, dict fields)
cpdef copied(original, dict changes)

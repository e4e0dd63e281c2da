from cardecs.rules.changing cimport changed, with_amount
from cardecs.rules.journal cimport Journal

cdef class Entity:
    cdef public object table
    cdef public object _number
    cdef public Journal _journal
    cdef public dict _store

    cpdef need(self, kind)
    cpdef set(self, component)
    cpdef _write(self, kind, value)
    cpdef _replace(self, kind, value)
    cpdef _note_change_of(self, kind)

cdef class Player(Entity):
    pass

cdef class Pile(Entity):
    cdef public object _within

    cpdef _note_change_of(self, kind)
    cpdef _renew(self)

cdef class TableCard(Entity):
    cpdef _note_change_of(self, kind)

cpdef dict store_of(Entity entity)

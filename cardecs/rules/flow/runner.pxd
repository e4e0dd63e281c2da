cimport cython

from cardecs.rules.entities cimport Entity
from cardecs.rules.flow.frame cimport Frame, new_frame
from cardecs.rules.instances cimport copied_slots
from cardecs.rules.transaction cimport Transaction

cdef Py_ssize_t _MOST_STEPS

@cython.final
cdef class FlowRunner:
    cdef public Entity _table
    cdef public Transaction _transaction
    cdef public Frame here, _ending
    cdef public object _actor
    cdef public dict _actions, _owned
    cdef public set reached
    cdef public list _threads, _pushed
    cdef public bint _has_stopped

    cpdef reset(self)
    @cython.locals(here=Frame, wait=Frame, waits=tuple)
    cpdef Frame wait_for(self, seat)
    @cython.locals(frame=Frame)
    cpdef tuple kinds_for(self, seat)
    @cython.locals(wait=Frame, waits=tuple)
    cpdef begin(self, action, seat)
    @cython.locals(todo=list, waits=list, is_watched=bint, count=Py_ssize_t, _=Py_ssize_t)
    @cython.locals(frame=Frame, parent=Frame, listed_parts=tuple)
    cpdef go_on(self)
    @cython.locals(before=tuple, player=Entity, old=Frame, wait=Frame, named=Frame, seats=tuple)
    cpdef _stop(self, list waits)
    cpdef _require_a_seat(self, Frame wait)
    cpdef tuple _own_kinds(self, tuple kinds)

@cython.locals(wait=Frame)
cpdef Frame _first_for(seat, waits)
cpdef _place_on(Entity table)

from cardecs.cards.chance cimport Chance
from cardecs.rules.entities cimport Entity
from cardecs.rules.history cimport History
from cardecs.rules.journal cimport Journal
from cardecs.rules.listing cimport Listing

cdef class Table(History):
    cdef object __weakref__
    cdef public object game
    cdef public object options
    cdef public object _opening
    cdef public object _written_position
    cdef public object _left_out
    cdef public object _given_options
    cdef public object _kept_at_start
    cdef public object _checkpoint
    cdef public object _history_reads

    cpdef list legal_actions(self, seat=*)
    cpdef bint _may_act(self, seat) except -1
    cpdef Listing _listing_for(self, seat)
    cpdef _any_action(self, seat, Chance chance)
    cpdef list _try(self, action, seat)
    cpdef _seat_or_turn(self, seat)
    cpdef _score(self, Entity scorer, points, floor)

cimport cython

from cardecs.rules.entities cimport Entity, Pile, Seat, TableCard
from cardecs.rules.journal cimport Journal

cdef class Pieces(Entity):
    cdef public object seats
    cdef public object _world
    cdef public dict _derived
    cdef public dict _piles
    cdef public dict _cards
    cdef public dict _by_code
    cdef public list _seats
    cdef public object _spellings

    cpdef _require_seat(self, seat)
    cpdef Pile _as_pile(self, pile)
    cpdef TableCard _as_card(self, card)
    cpdef _index(self, card, entity)

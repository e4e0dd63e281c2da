cimport cython

from cardecs.rules.entities cimport Entity, Pile, Player, TableCard
from cardecs.rules.journal cimport Journal

@cython.final
cdef class Pieces:
    cdef public Entity table
    cdef public Journal journal
    cdef public list seats
    cdef public dict piles, cards, by_code
    cdef public object spellings

    cpdef require_seat(self, seat)
    cpdef Pile as_pile(self, pile)
    cpdef list group(self, group, missing_ok)
    @cython.locals(pile=Pile, piles=list, amounts=list, index=Py_ssize_t)
    cpdef tuple chips_in(self, group)
    cpdef list as_cards(self, cards)
    cpdef TableCard as_card(self, card)
    cpdef spelt(self, spelling)
    cpdef index(self, card, entity)

cimport cython

from cardecs.rules.entities cimport Entity, Pile, TableCard
from cardecs.rules.instances cimport copied_slots

cdef dict _KNOWN

cpdef known_to(seats)
cpdef handle_of(TableCard card, seats)
@cython.locals(card=TableCard)
cpdef mint_handles(table, cards)
cpdef forget(TableCard card)
@cython.locals(card=TableCard, places=list)
cpdef enter_hand(Pile hand, before, cards)
@cython.locals(card=TableCard, places=list, rest=tuple)
cpdef leave_hand(Pile hand, before, cards, bint is_pointed_at)
@cython.locals(card=TableCard)
cpdef bint is_a_deck(Pile pile) except -1
@cython.locals(card=TableCard)
cpdef bint is_unseen(cards) except -1
@cython.locals(card=TableCard, pile=Pile)
cpdef note_who_sees(list cards, dict piles, by_all)
cpdef _new_handles(Entity table, count)
cpdef _public_handle(TableCard card)
@cython.locals(card=TableCard, index=Py_ssize_t)
cpdef _label(cards, list handles)
cpdef _witnesses(TableCard card)
@cython.locals(card=TableCard, twin=TableCard)
cpdef confuse_twins(tuple hand, tuple leaving)

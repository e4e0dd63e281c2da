cimport cython

from cardecs.rules.entities cimport Pile, TableCard

@cython.locals(card=TableCard)
cpdef mint_handles(table, cards)
@cython.locals(card=TableCard, pile=Pile)
cpdef note_who_sees(list cards, dict piles, by_all)

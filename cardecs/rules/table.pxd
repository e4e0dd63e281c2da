from cardecs.cards.chance cimport Chance
from cardecs.rules cimport creating, money, moving
from cardecs.rules.engine cimport Engine
from cardecs.rules.entities cimport Entity
from cardecs.rules.history cimport History
from cardecs.rules.instances cimport copied_slots
from cardecs.rules.journal cimport Journal
from cardecs.rules.luck cimport Luck
from cardecs.rules.pieces cimport Pieces
from cardecs.rules.transaction cimport Transaction

cdef class Table(Entity):
    cdef object __weakref__
    cdef public object game, options, seats
    cdef public Pieces _pieces
    cdef public Transaction _transaction
    cdef public History _history
    cdef public Engine _engine

from cardecs.rules.changing cimport with_amount
from cardecs.rules.entities cimport Pile
from cardecs.rules.transaction cimport Transaction

cpdef pay(Transaction transaction, Pile payer, Pile payee, amount)

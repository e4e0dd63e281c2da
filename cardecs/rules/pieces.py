"""The piles, cards and seats of a table, and the ways to find them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, cast

from cardecs._util.text import counted, quote, unknown
from cardecs.cards.card import Card
from cardecs.cards.spelling import Spellings
from cardecs.components.chips import Chips
from cardecs.components.layout import Anchor
from cardecs.components.structure import Contents, InPile, Named
from cardecs.errors import InputError, SetupError
from cardecs.rules.bookkeeping import TABLE, Directory, Issued, Score
from cardecs.rules.entities import Pile, Player, TableCard

if TYPE_CHECKING:
    from cardecs.rules.table import Table


class Pieces:
    """An index of a table's entities. `piles` and `cards` are all there have been, by number."""

    def __init__(self, table: Table, seats: int) -> None:
        self.table = table
        self.journal = table._journal
        self.journal.stores += [{Score: Score()} for _ in range(seats)]
        self.seats = [Player(table, TABLE + 1 + seat, self.journal) for seat in range(seats)]
        self.piles: dict[int, Pile] = {}
        self.cards: dict[int, TableCard] = {}
        self.spellings = Spellings()
        # Only ever grows, so `with_code` checks each entry: undo may have taken the card away.
        self.by_code: dict[str, dict[int, None]] = {}

    @property
    def directory(self) -> Mapping[str, int]:
        """The number of each pile that is on the table, by its name, in declared order."""
        return self.table._store[Directory].piles

    def require_seat(self, seat: int | Player) -> int:
        if type(seat) is not int or not 0 <= seat < len(self.seats):
            if isinstance(seat, Player):
                return seat.seat
            raise InputError(
                f"There is no seat {quote(seat)}. "
                f"This table has {counted(len(self.seats), 'seat')}, numbered from 0."
            )
        return seat

    def as_pile(self, pile: Pile | str) -> Pile:
        """The pile that an author gave, or named."""
        met: dict[Pile | str, Pile] = self.journal.piles_met
        found = met.get(pile) if type(pile) is str or type(pile) is Pile else None
        if found is None:
            found = self._find_pile(pile)
            met[pile] = found
        return found

    def group(self, group: str | None, missing_ok: bool) -> list[Pile]:
        found: list[Pile] | None = self.journal.derived.get(group)
        if found is None:
            piles = [self.piles[number] for number in self.directory.values()]
            piles = [pile for pile in piles if Anchor not in pile._store]
            found = piles if group is None else _in_group(piles, group)
            self.journal.derived[group] = found
        if not found and group is not None and not missing_ok:
            self._require_group(group)
        return list(found)

    def chips_in(self, group: str) -> tuple[int, ...]:
        piles = self.journal.derived.get(group) or self.group(group, False)
        amounts = [0] * len(piles)
        for index in range(len(piles)):
            pile = piles[index]
            if (chips := pile._store.get(Chips)) is not None:
                amounts[index] = chips.amount
        return tuple(amounts)

    def targets(self, name: str) -> list[Pile]:
        """The pile of that name, or else the piles of that group. There must be some."""
        piles = [self.as_pile(name)] if name in self.directory else self.group(name, True)
        if not piles:
            known = dict.fromkeys([*self.directory, *(pile.group for pile in self.table.piles())])
            raise InputError(unknown("pile", name, known))
        return piles

    def as_cards(self, cards: TableCard | Iterable[TableCard]) -> list[TableCard]:
        """The card or cards that an author gave."""
        is_many = hasattr(cards, "__iter__") and not isinstance(cards, str)
        found = list(cast("Iterable[TableCard]", cards)) if is_many else [cast(TableCard, cards)]
        return [self.as_card(card) for card in found]

    def as_card(self, card: TableCard) -> TableCard:
        if type(card) is not TableCard or card.table is not self.table:
            raise SetupError(
                f"{quote(card)} is not a card on this table. "
                "Take one from a pile, or find it with table.card('KS')."
            )
        return card

    def spelt(self, spelling: str) -> TableCard:
        """The card of a `ref`, or the first of a name."""
        try:
            name, _, place = spelling.rpartition("#")
        except AttributeError:
            mend = (
                "Use it as it is." if isinstance(spelling, TableCard) else "Pass one, such as 'KS'."
            )
            raise SetupError(
                f"table.card takes a card's code or ref, and was given {quote(spelling)}. {mend}"
            ) from None
        found: Sequence[TableCard]
        if name and place.isascii() and place.isdigit() and len(place) < 10:
            found = self.as_pile(name)._store[Contents][int(place) : int(place) + 1]
        else:
            found = self.with_code(self.spellings.card(spelling).code)
        if not found:
            raise InputError(f"The card {quote(spelling)} is not on the table.")
        return found[0]

    def with_code(self, code: str) -> list[TableCard]:
        cards = [self.cards[number] for number in self.by_code.get(code, ())]
        return [card for card in cards if InPile in card._store and card.code == code]

    def index(self, card: Card, entity: int) -> None:
        twins = self.by_code.get(card.code)
        if twins is None:
            self.spellings.add(card)
            twins = self.by_code[card.code] = {}
        twins[entity] = None

    def copy_from(self, other: Pieces) -> None:
        """Fill a new table with what another holds."""
        stores = self.journal.stores
        for number in range(TABLE, other.table._store[Issued].entity + 1):
            if number == len(stores):
                stores.append({})
            stores[number].update(other.journal.stores[number])
            if Contents in stores[number]:
                self.piles[number] = Pile(self.table, number, self.journal)
            elif Card in stores[number]:
                self.cards[number] = TableCard(self.table, number, self.journal)
        for pile in self.piles.values():
            pile._store[Contents] = tuple([self.cards[card._number] for card in pile])
        self.spellings = Spellings(other.spellings.cards)
        for number, card in self.cards.items():
            self.index(card.card, number)

    def _find_pile(self, pile: Pile | str) -> Pile:
        if isinstance(pile, str):
            if pile not in self.directory:
                raise InputError(unknown("pile", pile, self.directory))
            return self.piles[self.directory[pile]]
        if not isinstance(pile, Pile) or pile.table is not self.table:
            raise SetupError(f"{quote(pile)} is not a pile of this table. Pass one, or its name.")
        named = pile._store.get(Named)
        if named is None or self.directory.get(named.name) != pile._number:
            raise SetupError("That pile has been taken off the table. Declare it again to use it.")
        return pile

    def _require_group(self, group: str) -> None:
        ever = [pile for pile in self.piles.values() if Named in pile._store]
        if not _in_group(ever, group):
            raise InputError(
                unknown("group of piles", group, dict.fromkeys(pile.group for pile in ever))
                + f" If its piles come later, ask for table.piles({group!r}, missing_ok=True)."
            )


def _in_group(piles: list[Pile], group: str) -> list[Pile]:
    """Numbered piles come first, so that 'hand' does not take in a 'hand-size' beside them."""
    numbered = [pile for pile in piles if pile.group == group]
    return numbered or [pile for pile in piles if pile.name.startswith(f"{group}-")]

"""Sets and runs: what makes a meld, and the arrangement of a hand that leaves the least."""

import functools
import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, TypeVar

import cardecs as cx

AnyCard = TypeVar("AnyCard", cx.Card, cx.TableCard)

_LOW = tuple(range(1, 14))
_HIGH = (*_LOW[1:], 1)
_LADDERS = {
    "low": (_LOW,),
    "high": (_HIGH,),
    "both": (_LOW, _HIGH),
    "round": tuple(_LOW[start:] + _LOW[:start] for start in range(13)),
}
"""The orders of the ranks in which a run may lie."""
_WHERE_ACES_GO = {
    "low": "Aces are low: one may go below a two, but not above a king.",
    "high": "Aces are high: one may go above a king, but not below a two.",
    "both": "A run cannot turn the corner from king through ace to two.",
}


def pip_value(card: cx.Card | cx.TableCard) -> int:
    """1 for an ace, 10 for a court card, 15 for a joker, and otherwise its number."""
    return min(int(card.rank), 10) or 15


class _Face(NamedTuple):
    """All that matters of a card. A wild one has no rank, and a card with none never melds."""

    is_wild: bool
    rank: int
    suit: str


_WILD = _Face(True, 0, "")


@dataclass(frozen=True)
class Arrangement(Generic[AnyCard]):
    """A hand parted into `melds`, cards `laid_off` on each meld on the table, and `deadwood`.

    `points` is the value of the deadwood.
    """

    melds: list[list[AnyCard]]
    laid_off: list[list[AnyCard]]
    deadwood: list[AnyCard]
    points: int


@dataclass(frozen=True, kw_only=True)
class MeldRules:
    """What a game counts as a meld: a set of one rank, or a run in one suit, of `least` cards up.

    In a run, `aces` are "low", "high", "both" (either), or go "round" the corner. Jokers are wild,
    and so are cards of the ranks in `wild`. A meld has one natural card at least, and `most_wild`
    wild ones at most. With `twins`, a set may repeat a suit. `value` gives a card's points.
    """

    least: int = 3
    sets: bool = True
    runs: bool = True
    aces: Literal["low", "high", "both", "round"] = "low"
    wild: tuple[int, ...] = ()
    most_wild: int | None = None
    twins: bool = True
    value: Callable[[Any], int] = pip_value

    def __post_init__(self) -> None:
        if self.aces not in _LADDERS:
            raise cx.SetupError(f"Aces cannot be {self.aces!r}. Give one of {', '.join(_LADDERS)}.")
        if not (self.sets or self.runs) or self.least < 2:
            raise cx.SetupError(
                "These rules allow no meld. Allow sets or runs, of 2 cards or more."
            )
        if not isinstance(self.wild, Iterable) or not set(self.wild) <= set(_LOW):
            raise cx.SetupError(f"wild= takes a list of ranks, such as [2], not {self.wild!r}.")
        object.__setattr__(self, "wild", tuple(self.wild))

    def refusal(self, cards: Iterable[AnyCard]) -> str | None:
        """Why these cards, in any order, are not one meld, or None if they are."""
        return _fault(self, [self._face(card) for card in cards])

    def ordered(self, meld: Iterable[AnyCard]) -> list[AnyCard]:
        """A meld as it is laid down: a run from the lowest up, with each wild card in its gap."""
        cards = sorted(meld, key=lambda card: (self._face(card), card.code))
        wild = [card for card in cards if self._face(card).is_wild]
        natural = {int(card.rank): card for card in cards[: len(cards) - len(wild)]}
        is_a_run = 1 < len(natural) == len(cards) - len(wild)
        span = is_a_run and _span(_LADDERS[self.aces], frozenset(natural), len(cards))
        return [natural.get(rank) or wild.pop() for rank in span] if span else cards

    def melds(self, cards: Iterable[AnyCard]) -> list[list[AnyCard]]:
        """Every meld that some of these cards make. Of cards that are alike, it takes the first."""
        held = list(cards)
        faces = [self._face(card) for card in held]
        return [self._taken(meld, list(held)) for meld in _Search(self, faces).new_melds()]

    def best(
        self, cards: Iterable[AnyCard], onto: Iterable[Iterable[AnyCard]] = ()
    ) -> Arrangement[AnyCard]:
        """The arrangement with the least deadwood, laying off `onto` these melds where that helps.

        It is exact, and does not depend on the order of the cards.
        """
        # The dearest wild cards are used first.
        left = sorted(cards, key=lambda card: (-self.value(card), self._face(card), card.code))
        hand = tuple([(self._face(card), self.value(card)) for card in left])
        table = tuple([tuple([self._face(card) for card in meld]) for meld in onto])
        melds, laid_off = [], [list[AnyCard]() for _ in table]
        for faces, target in _best(self, hand, table)[1]:
            if target is None:
                melds.append(self._taken(faces, left))
            else:
                laid_off[target] = self._taken(faces, left)
        left.sort(key=lambda card: (self.value(card), self._face(card)))
        return Arrangement(melds, laid_off, left, sum(map(self.value, left)))

    def deadwood(self, cards: Iterable[AnyCard], discarding: Iterable[AnyCard] = ()) -> int:
        """The points that the best arrangement leaves, after the best discard of `discarding`."""
        hand = tuple(sorted([(self._face(card), self.value(card)) for card in cards]))
        whole, after = _best(self, hand, ())[0], list[int]()
        for card in sorted(discarding, key=self.value, reverse=True):
            # No discard can save more than its own value.
            if after and min(after) <= whole - self.value(card):
                break
            if (held := (self._face(card), self.value(card))) not in hand:
                raise cx.SetupError(f"{card.code} cannot be discarded: it is not among the cards.")
            at = hand.index(held)
            after.append(_best(self, hand[:at] + hand[at + 1 :], ())[0])
        return min(after, default=whole)

    def _face(self, card: cx.Card | cx.TableCard) -> _Face:
        plain = card.card if isinstance(card, cx.TableCard) else card
        is_wild = plain.rank in self.wild or plain.is_joker
        return _WILD if is_wild else _Face(False, int(plain.rank), plain.suit.name)

    def _taken(self, faces: Iterable[_Face], cards: list[AnyCard]) -> list[AnyCard]:
        """Take cards with these faces out of the list."""
        taken = []
        for face in faces:
            taken.append(cards.pop([self._face(card) for card in cards].index(face)))
        return self.ordered(taken)


def _fault(rules: MeldRules, faces: Sequence[_Face]) -> str | None:
    natural = [face for face in faces if not face.is_wild]
    ranks, suits = {face.rank for face in natural}, {face.suit for face in natural}
    if len(faces) < rules.least:
        return f"A meld needs {rules.least} cards or more."
    if not natural:
        return "A meld needs a card that is not wild."
    if 0 in ranks:
        return "A card with no rank cannot be melded."
    if rules.most_wild is not None and len(faces) - len(natural) > rules.most_wild:
        most = f"only {rules.most_wild}" if rules.most_wild else "no"
        return f"A meld may hold {most} wild card{'s' * (rules.most_wild != 1)}."
    as_a_set = "A run is made of ranks in a row."
    if rules.sets and len(ranks) == 1:
        if rules.twins or (len(suits) == len(natural) and len(faces) <= 4):
            return None
        as_a_set = "A set may hold only one card of each suit."
    if not rules.runs:
        return as_a_set if len(ranks) == 1 else "A set is made of cards of one rank."
    if len(ranks) == 1 < len(natural):
        return as_a_set
    if len(suits) > 1:
        either = "A meld is a set of one rank, or a run in one suit."
        return either if rules.sets else "A run is all in one suit."
    if len(ranks) < len(natural) or len(faces) > len(_LOW):
        return "A run holds each rank only once."
    if _span(_LADDERS[rules.aces], frozenset(ranks), len(faces)):
        return None
    if _span(_LADDERS["round"], frozenset(ranks), len(faces)):
        return _WHERE_ACES_GO[rules.aces]
    return "A run cannot have a gap."


@functools.lru_cache(maxsize=4096)
def _span(
    ladders: tuple[tuple[int, ...], ...], ranks: frozenset[int], length: int
) -> tuple[int, ...]:
    """The ranks of a run this long that takes these in, if there is one. Spare room is on top."""
    for ladder in ladders:
        for start in range(len(ladder) - length, -1, -1):
            if ranks.issubset(span := ladder[start : start + length]):
                return span
    return ()


_Group = tuple[_Face, ...]
_Part = tuple[_Group, int | None]
"""Some cards, and which meld on the table they join, if they are no new one."""
_BITS = 16


class _Search:
    """The melds within one hand. Cards that are alike are counted, and never told apart."""

    def __init__(self, rules: MeldRules, faces: Sequence[_Face]) -> None:
        self._rules = rules
        self.counts = {face: faces.count(face) for face in sorted(set(faces))}
        self._faces = sorted(faces)

    def new_melds(self) -> list[_Group]:
        alike: dict[object, list[_Face]] = defaultdict(list)
        for face in self._faces:
            if not face.is_wild:
                alike[face.rank].append(face)
                alike[face.suit].append(face)
        wild, least = [_WILD] * self.counts.get(_WILD, 0), self._rules.least
        seeds = (s for each in alike.values() for s in itertools.combinations(each + wild, least))
        return self.grown([s for s in dict.fromkeys(seeds) if not _fault(self._rules, s)], ())

    def grown(self, seeds: list[_Group], base: _Group) -> list[_Group]:
        """These, and all that they can become a card at a time while they and `base` are a meld."""
        found, tried = list(seeds), set(seeds)
        for group in found:
            first = min((*base, *group))
            for face, count in self.counts.items():
                is_akin = face.is_wild or face.rank == first.rank or face.suit == first.suit
                if is_akin and group.count(face) < count:
                    more = tuple(sorted((*group, face)))
                    if more not in tried and not _fault(self._rules, (*base, *more)):
                        found.append(more)
                    tried.add(more)
        return found

    def parts(self, table: Sequence[_Group]) -> Iterator[_Part]:
        yield from ((meld, None) for meld in self.new_melds())
        for target, meld in enumerate(table):
            yield from ((more, target) for more in self.grown([()], meld) if more)


@functools.lru_cache(maxsize=2048)
def _best(
    rules: MeldRules, hand: tuple[tuple[_Face, int], ...], table: tuple[_Group, ...]
) -> tuple[int, tuple[_Part, ...]]:
    """Settle the lowest card each way, as deadwood or in a part, and remember what each rest costs.

    What is left is one number, with a field for each face's count and for each meld on the table.
    A spare bit above each field shows whether a subtraction has had to borrow.
    """
    search = _Search(rules, [face for face, _ in hand])
    parts = sorted(search.parts(table), key=lambda part: (part[1] is not None, -len(part[0])))
    faces = sorted({face for group, _ in parts for face in group})
    one: dict[object, int] = {
        key: 1 << _BITS * place for place, key in enumerate([*faces, *range(len(table))])
    }
    guards = sum(one.values()) << _BITS - 1
    values = {face: sorted(value for each, value in hand if each == face) for face in faces}
    ways: dict[_Face, list[tuple[int, _Part]]] = defaultdict(list)
    for part in parts:
        ways[part[0][0]].append((sum(map(one.__getitem__, part[0])) + one.get(part[1], 0), part))

    @functools.cache
    def settle(left: int) -> tuple[int, tuple[_Part, ...]]:
        place = ((left & -left).bit_length() - 1) // _BITS
        if not left or place >= len(faces):
            return 0, ()
        face, best = faces[place], None
        for needed, part in ways[face]:
            if ((left | guards) - needed) & guards == guards:
                points, rest = settle(left - needed)
                if best is None or points < best[0]:
                    best = points, (part, *rest)
                if not points:
                    return best
        points, rest = settle(left - one[face])
        points += values[face][(left >> _BITS * place) % (1 << _BITS) - 1]
        return (points, rest) if best is None or points < best[0] else best

    held = sum(one[face] * search.counts[face] for face in faces)
    points, chosen = settle(held + sum(one[target] for target in range(len(table))))
    return points + sum(value for face, value in hand if face not in values), chosen

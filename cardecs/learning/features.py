"""A seat's view as a vector of one size. Nothing here is given the table."""

import dataclasses
import math
import re
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from cardecs.components.chips import Chips
from cardecs.components.scoring import Round
from cardecs.components.seating import Dealer, PlayedBy, Waiting
from cardecs.learning.sight import Sight, group_of, state_in
from cardecs.learning.survey import Survey
from cardecs.protocol.views import Components, PileView
from cardecs.rules.flow.picking import Selected

LIMIT = 50.0
"""No feature is further than this from zero."""

_BUCKETS = 64
_MOST_SLOTS = 12
_MOST_WORDS = 128
_LONGEST_WORD = 24
_NUMBER = re.compile(r"[0-9]+")
_OF_A_CARD = " selected", " played"

Feature = tuple[str, float]


class Features:
    """Those that the survey saw, and each card wherever any card was seen.

    One that turns up later is added into one of the last few, chosen by a hash of its name.
    """

    def __init__(self, survey: Survey, places: Mapping[str, int]) -> None:
        labels, shown, self._slots = set[str](), set[str](), Counter[str]()
        for sight, _, _ in survey.samples:
            for name, label in sight.labels.items():
                pile = sight.piles[name]
                labels |= set() if pile.components.get(Chips) else {label}
                if any(held.card for held in pile.cards):
                    shown.add(group_of(label))
                if any(True for held in pile.cards for _ in state_in(held.components)):
                    self._slots[label] = max(self._slots[label], min(len(pile.cards), _MOST_SLOTS))
        self._slots |= Counter(places)
        names = {name for sample in survey.samples for name, _ in self._of(sample.sight)}
        words = Counter(name.partition("=")[0] for name in names if "=" in name)
        self._free_text = {field for field, count in words.items() if count > _MOST_WORDS}
        names = {name for name in names if name.partition("=")[0] not in self._free_text}
        # A pile that was never seen to hold a card, such as a foundation, may yet hold any.
        hidden = {name.removesuffix(" hidden") for name in names if name.endswith(" hidden")}
        for label in labels:
            names |= {f"{label} count", f"{label} hidden"}
            if group_of(label) in shown or label not in hidden:
                names.update(
                    f"{label} {plane} {c}" for plane in ("has", "top") for c in survey.cards
                )
        for stem in {
            n.rpartition(" ")[0] for n in names if n.rpartition(" ")[0].endswith(_OF_A_CARD)
        }:
            names.update(f"{stem} {code}" for code in survey.cards)
        for label, slots in self._slots.items():
            parts = {
                n.split("#", 1)[1].partition(" ")[2] for n in names if n.startswith(f"{label}#")
            }
            names.update(f"{label}#{slot} {part}" for slot in range(slots) for part in parts)
        self._indices = {name: index for index, name in enumerate(sorted(names))}
        self.names = [*self._indices, *(f"other {n}" for n in range(_BUCKETS))]

    def vector(self, sight: Sight) -> NDArray[np.float32]:
        totals: dict[int, float] = {}
        for name, value in self._of(sight):
            index = self._indices.get(name)
            if index is None and name.partition("=")[0] not in self._free_text:
                index = len(self._indices) + zlib.crc32(name.encode(errors="replace")) % _BUCKETS
            if index is not None:
                totals[index] = totals.get(index, 0.0) + value
        vector = np.zeros(len(self.names), np.float32)
        vector[list(totals)] = np.clip(list(totals.values()), -LIMIT, LIMIT)
        return vector

    def _of(self, sight: Sight) -> Iterator[Feature]:
        status = sight.view.status
        yield f"seat={sight.view.seat}", 1.0
        yield "over", float(status.over)
        yield from _of_components("table", status.components)
        for seat, components in enumerate(status.seats):
            side = sight.side(seat) or "my"
            yield f"{side} turn", float(status.turn == seat)
            yield f"{side} score", squashed(status.scores[seat])
            yield from _of_components(f"{side} seat", components)
        for name, label in sight.labels.items():
            yield from self._of_pile(label, sight.piles[name])
        yield from _of_the_flow(sight)

    def _of_pile(self, label: str, pile: PileView) -> Iterator[Feature]:
        yield from _of_components(label, pile.components)
        if chips := pile.components.get(Chips):
            yield f"{label} chips", squashed(chips.amount)
        if not pile.cards:
            return
        codes = [held.card and held.card.code for held in pile.cards]
        yield f"{label} count", squashed(len(codes))
        if None in codes:
            yield f"{label} hidden", squashed(codes.count(None))
        yield from ((f"{label} has {code}", 1.0) for code in codes if code)
        # From the top: 1, 1/2, 1/3... Of twins, the higher counts.
        for code, index in {code: index for index, code in enumerate(codes) if code}.items():
            yield f"{label} top {code}", 1 / (len(codes) - index)
        for slot, held in enumerate(pile.cards[: self._slots[label]]):
            yield f"{label}#{slot} is {codes[slot] or 'hidden'}", 1.0
            yield from _of_components(f"{label}#{slot}", held.components)


def _of_the_flow(sight: Sight) -> Iterator[Feature]:
    status = sight.view.status
    if (waiting := status.components.get(Waiting)) is None:
        return
    yield f"phase={waiting.phase}", 1.0
    yield from ((f"{sight.side(seat) or 'my'} move awaited", 1.0) for seat in waiting.seats)
    yield f"asked={_NUMBER.sub('N', sight.question)}", 1.0
    for index, number in enumerate(_NUMBER.findall(sight.question)):
        yield f"asked number {index}", squashed(int(number))
    if selected := status.seats[sight.view.seat].get(Selected):
        yield "selected count", squashed(len(selected.cards))
        yield from ((f"I selected {name}", 1.0) for name in selected.cards)
    if dealer := status.components.get(Dealer):
        yield f"{sight.side(dealer.seat) or 'my'} deal", 1.0
    if hand := status.components.get(Round):
        yield "round", squashed(hand.number)
    for held in (held for pile in sight.view.piles for held in pile.cards):
        if held.card and (by := held.components.get(PlayedBy)):
            yield f"{sight.side(by.seat)} played {held.card.code}", 1.0


def squashed(number: float) -> float:
    """log2(1 + x), with x's sign: 0 and 1 stay as they are, and a million chips come to 20."""
    size = math.log2(1 + abs(number))
    return size if number > 0 else -size if number < 0 else 0.0


def _of_components(holder: str, components: Components) -> Iterator[Feature]:
    for component in state_in(components):
        name = f"{holder} {type(component).__name__}"
        yield name, 1.0
        yield from _of_value(name, component)


def _of_value(name: str, value: object) -> Iterator[Feature]:
    if isinstance(value, int | float):
        yield name, squashed(value)
    elif isinstance(value, tuple):
        yield f"{name}.count", squashed(len(value))
        for index, part in enumerate(value):
            yield from _of_value(f"{name}.{index}", part)
    elif isinstance(value, frozenset):
        for part in value:
            yield from _of_word(name, part)
    elif dataclasses.is_dataclass(value):
        for field in dataclasses.fields(value):
            yield from _of_value(f"{name}.{field.name}", getattr(value, field.name))
    else:
        yield from _of_word(name, value)


def _of_word(name: str, value: object) -> Iterator[Feature]:
    """A sentence is for people, and is left out."""
    word = str(value)
    if len(word) <= _LONGEST_WORD or " " not in word:
        yield f"{name}={word}", 1.0

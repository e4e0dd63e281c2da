"""What an action means, in terms that hold from one position to the next.

A `ref` such as 'hand#2' is another card each turn, and a bet of 35 is all in or a trifle. So a
card in hand is known by its face, one in play by its place, and a bet by its slider's preset.
"""

import dataclasses
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from cardecs.components.roles import Private
from cardecs.learning.sight import Sight, state_in
from cardecs.rules.actions import Action, gestures_of, record_name
from cardecs.rules.gestures import Amount
from cardecs.rules.moves import Move
from cardecs.rules.table import Table

_REF = re.compile(r"(.+)#([0-9]+)")

Presets = Mapping[int, tuple[str, str]]
"""By an action's place among the legal ones: a field, and the label of the value that it has."""


class Term(NamedTuple):
    """One field's value. A card's `number` tells twins apart, and a place's 0 is the bottom."""

    sort: Literal["card", "place", "pile", "number", "rank", "value"]
    where: str = ""
    text: str = ""
    number: int = 0

    def __str__(self) -> str:
        match self.sort:
            case "card":
                twin = f" ({self.number + 1})" if self.number else ""
                return f"{self.where} {self.text}{twin}".strip()
            case "place":
                return f"{self.where}#{self.number}"
            case "number":
                return str(self.number)
            case "rank":
                return f"choice {self.number + 1}"
        return self.where or self.text


class Meaning(NamedTuple):
    kind: str
    terms: tuple[tuple[str, Term], ...]

    def __str__(self) -> str:
        fields = ", ".join(f"{field}={term}" for field, term in self.terms)
        return f"{self.kind}({fields})" if fields else self.kind


class Sliders:
    """Asks each kind of action once whether it is made with an `Amount`."""

    def __init__(self) -> None:
        self._has_one: dict[type, bool] = {}

    def presets(self, table: Table, seat: int, actions: Sequence[Action]) -> Presets:
        found = {}
        for index, action in enumerate(actions):
            if self._has_one.get(type(action), True):
                sliders = [g for g in gestures_of(action, table, seat) if isinstance(g, Amount)]
                self._has_one.setdefault(type(action), bool(sliders))
                for slider in sliders:
                    # The later label wins, so a pot-sized bet that is all in is "All in".
                    for label, value in (
                        ("least", slider.low),
                        ("most", slider.high),
                        *slider.presets,
                    ):
                        if value == getattr(action, slider.field):
                            found[index] = slider.field, label
        return found


class Interpreter:
    """`ranked` are the (kind, field) whose numbers are too many to list, and go by their order."""

    def __init__(self, codes: Collection[str], ranked: Collection[tuple[str, str]] = ()) -> None:
        self.codes, self.ranked = codes, ranked
        self._kinds: dict[type, tuple[str, list[str]]] = {}

    def meanings(self, sight: Sight, actions: Sequence[Action], presets: Presets) -> list[Meaning]:
        drafts = []
        rivals: defaultdict[tuple[str, str, str, str], set[int]] = defaultdict(set)
        for index, action in enumerate(actions):
            kind, terms = self._draft(sight, action)
            if index in presets:
                terms[presets[index][0]] = Term("value", text=presets[index][1])
            for field, term in terms.items():
                if term.sort == "number" and (kind, field) in self.ranked:
                    term = terms[field] = term._replace(sort="rank")
                if term.sort in ("card", "rank"):
                    rivals[kind, field, term.where, term.text].add(term.number)
            drafts.append((kind, terms))
        for kind, terms in drafts:
            for field, term in terms.items():
                if term.number and term.sort in ("card", "rank"):
                    numbers = rivals[kind, field, term.where, term.text]
                    terms[field] = term._replace(number=sum(n < term.number for n in numbers))
        return [Meaning(kind, tuple(terms.items())) for kind, terms in drafts]

    def _draft(self, sight: Sight, action: Any) -> tuple[str, dict[str, Term]]:
        """Until its rivals are known, a card's `number` is its place on the whole table."""
        if type(action) not in self._kinds:
            names = [field.name for field in dataclasses.fields(action)]
            self._kinds[type(action)] = record_name(type(action)), names
        kind, names = self._kinds[type(action)]
        values = {name: getattr(action, name) for name in names}
        terms = {}
        if isinstance(action, Move) and action.source in sight.piles and action.depth:
            source, depth = values.pop("source"), values.pop("depth")
            card = _card_at(sight, source, len(sight.piles[source].cards) - depth)
            terms["card"] = card._replace(where="") if card.sort == "card" else card
            del values["card"]
        for name, value in values.items():
            terms.update(self._terms(sight, name, value, is_one_of_many=False))
        return kind, terms

    def _terms(
        self, sight: Sight, name: str, value: object, *, is_one_of_many: bool
    ) -> Iterator[tuple[str, Term]]:
        if isinstance(value, tuple | list | frozenset):
            parts = sorted(value, key=repr) if isinstance(value, frozenset) else value
            for index, part in enumerate(parts):
                yield from self._terms(
                    sight, f"{name}.{index}", part, is_one_of_many=len(parts) > 1
                )
        elif type(value) is int:
            yield name, Term("number", number=value)
        elif isinstance(value, str):
            yield name, self._term_for_text(sight, value, by_place=is_one_of_many)
        elif value is not None:
            yield name, Term("value", text=str(value))

    def _term_for_text(self, sight: Sight, text: str, *, by_place: bool) -> Term:
        """Sets of cards go by place, as a hand has few subsets and a pack has a great many."""
        if text in sight.piles:
            return Term("pile", sight.labels[text])
        ref = _REF.fullmatch(text)
        if ref and ref[1] in sight.piles and int(ref[2]) < len(sight.piles[ref[1]].cards):
            return _card_at(sight, ref[1], int(ref[2]), by_place=by_place)
        if text not in self.codes:
            return Term("value", text=text)
        for pile in sight.view.piles if by_place else ():
            for index, held in enumerate(pile.cards):
                if held.card is not None and held.card.code == text:
                    return _card_at(sight, pile.name, index, by_place=True)
        return Term("card", text=text)


def _card_at(sight: Sight, name: str, index: int, *, by_place: bool = False) -> Term:
    pile = sight.piles[name]
    held = pile.cards[index]
    is_in_play = pile.components.get(Private) is None and any(
        True for _ in state_in(held.components)
    )
    if by_place or held.card is None or is_in_play:
        return Term("place", sight.labels[name], number=index)
    on_the_table = list(sight.piles).index(name) << 32 | index
    return Term("card", sight.side(sight.owners[name]), held.card.code, on_the_table)

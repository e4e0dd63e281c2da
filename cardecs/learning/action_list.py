"""A game's fixed list of actions, and which of them are legal in a position."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cardecs.learning.meanings import Interpreter, Meaning, Presets, Term
from cardecs.learning.sight import Sight, group_of
from cardecs.learning.survey import Survey
from cardecs.rules.actions import Action

SPARES = 32
_MOST_NUMBERS = 60
_LARGEST_PRODUCT = 2500
_EXTRA_PLACES = 2


class Choices(NamedTuple):
    """One position's legal actions. The `unlisted` take the spare indices, a page at a time."""

    listed: dict[int, Action]
    unlisted: Sequence[Action] = ()


class ActionList:
    """Each kind of action with every value that its fields were seen to take, and their like.

    After those come the spares, for what the survey gave no sign of, and last an index that turns
    to the next page of spares. So every legal action can be made, however many there are.
    """

    def __init__(self, survey: Survey) -> None:
        self._cards = survey.cards
        self._longest = Counter[str]()
        for sight, _, _ in survey.samples:
            for name, label in sight.labels.items():
                self._longest[label] = max(self._longest[label], len(sight.piles[name].cards))
        self._interpreter = Interpreter(survey.cards)
        seen = self._seen_in(survey)
        if ranked := _with_many_numbers(seen):
            self._interpreter = Interpreter(survey.cards, ranked)
            seen = self._seen_in(survey)
        shapes: defaultdict[object, list[Meaning]] = defaultdict(list)
        for meaning in sorted({*seen, *(Meaning(kind, ()) for kind in survey.plain_kinds)}):
            shapes[meaning.kind, *((field, term.sort) for field, term in meaning.terms)].append(
                meaning
            )
        listed = [meaning for alike in shapes.values() for meaning in self._widened(alike)]
        self._indices = {meaning: index for index, meaning in enumerate(listed)}
        self.names = [*map(str, listed), *(f"spare {n}" for n in range(SPARES)), "more spares"]
        self.places = Counter[str]()
        """For each pile whose cards go by their place, how many places are named."""
        for term in {term for meaning in listed for _, term in meaning.terms}:
            if term.sort == "place":
                self.places[term.where] = max(self.places[term.where], term.number + 1)

    def choices(self, sight: Sight, actions: Sequence[Action], presets: Presets) -> Choices:
        listed, unlisted = dict[int, Action](), list[Action]()
        meanings = self._interpreter.meanings(sight, actions, presets)
        for action, meaning in zip(actions, meanings, strict=True):
            index = self._indices.get(meaning)
            if index is None or listed.setdefault(index, action) != action:
                unlisted.append(action)
        return Choices(listed, sorted(unlisted, key=repr))

    def on_page(self, choices: Choices, page: int) -> dict[int, Action | None]:
        """None stands for turning the page."""
        pages = max(1, math.ceil(len(choices.unlisted) / SPARES))
        spares = choices.unlisted[page % pages * SPARES :][:SPARES]
        more = {len(self.names) - 1: None} if pages > 1 else {}
        return {**choices.listed, **dict(enumerate(spares, len(self._indices))), **more}

    def _seen_in(self, survey: Survey) -> set[Meaning]:
        return {
            meaning for sample in survey.samples for meaning in self._interpreter.meanings(*sample)
        }

    def _widened(self, alike: list[Meaning]) -> list[Meaning]:
        """Every mix of these actions' terms, as boldly as stays small."""
        kind, fields = alike[0].kind, [field for field, _ in alike[0].terms]
        if any("." in field and not field.endswith(".0") for field in fields):
            return alike
        seen = [{meaning.terms[index][1] for meaning in alike} for index in range(len(fields))]
        bold = [self._like(terms, is_bold=True) for terms in seen]
        for domains in (bold, [self._like(terms, is_bold=False) for terms in seen], seen):
            if math.prod(map(len, domains)) <= _LARGEST_PRODUCT:
                mixes = itertools.product(*map(sorted, domains))
                return [Meaning(kind, tuple(zip(fields, mix, strict=True))) for mix in mixes]
        return alike

    def _like(self, terms: set[Term], *, is_bold: bool) -> set[Term]:
        """A playing card stands for its pack, and a pile for its group.

        Titled cards differ in what they can do, so one stands for the rest only if `is_bold`.
        """
        sort, sides = next(iter(terms)).sort, {term.where for term in terms}
        numbers = [term.number for term in terms]
        groups = set(map(group_of, sides))
        piles = [label for label in self._longest if group_of(label) in groups]
        more: Iterable[Term] = ()
        if sort == "card":
            named = {term.text for term in terms}
            codes = [
                c for c, card in self._cards.items() if is_bold or not card.title or c in named
            ]
            twins = range(max(numbers) + 1)
            more = (Term(sort, *each) for each in itertools.product(sides, codes, twins))
        elif sort == "place":
            ends = {label: self._longest[label] + _EXTRA_PLACES * is_bold for label in piles}
            more = (Term(sort, label, number=n) for label in piles for n in range(ends[label]))
        elif sort == "pile":
            more = (Term(sort, label) for label in piles)
        elif sort in ("number", "rank") and max(numbers) - min(numbers) < 2 * len(set(numbers)):
            is_a_count = min(numbers) == 0 and is_bold
            span = range(min(numbers), max(numbers) + 1 + _EXTRA_PLACES * is_a_count)
            more = (Term(sort, number=number) for number in span)
        return {*terms, *more}


def _with_many_numbers(seen: Iterable[Meaning]) -> set[tuple[str, str]]:
    numbers = {
        (meaning.kind, field, term.number)
        for meaning in seen
        for field, term in meaning.terms
        if term.sort == "number"
    }
    counts = Counter((kind, field) for kind, field, _ in numbers)
    return {place for place, count in counts.items() if count > _MOST_NUMBERS}

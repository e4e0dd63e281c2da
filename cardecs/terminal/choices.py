"""What a seat may do, as a list to number, and which of it some typed words mean."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from types import UnionType
from typing import NamedTuple, TypeVar

from cardecs._util.text import counted, listed
from cardecs.components.layout import Grouped, Hand
from cardecs.components.roles import Owner, Private
from cardecs.components.sorting import as_sorted
from cardecs.protocol.gestures import (
    After,
    Aim,
    Amount,
    Button,
    Drag,
    Form,
    Gesture,
    Key,
    Pick,
    PickAny,
    Tap,
)
from cardecs.protocol.messages import Offer
from cardecs.protocol.offers import how_many
from cardecs.protocol.replica import Place
from cardecs.protocol.views import PileView

G = TypeVar("G")

_LONGEST_LIST = 30
_MOST_KEYS_LISTED = 3
_MOST_PICKS_LISTED = 6
_SHORTEST_PREFIX = 3


class Choice(NamedTuple):
    """An offer in words, with the cards and piles that its gestures touch, in order.

    Choices with the same `effect` differ only as two empty cells do, or twins in a hand.
    """

    words: str
    offer: Offer
    touched: tuple[Place | PileView, ...]
    effect: object = None
    picked: tuple[int, ...] = ()
    """The handles that were typed, for a `PickAny`."""

    @property
    def gestures(self) -> tuple[Gesture, ...]:
        return self.offer.gestures

    @property
    def refusal(self) -> str | None:
        return self.offer.refusal

    @property
    def terms(self) -> list[str]:
        return [term.lower() for thing in self.touched for term in _spellings(thing)]

    @property
    def subject(self) -> Place | None:
        return self.touched[0] if self.touched and isinstance(self.touched[0], Place) else None

    @property
    def codes(self) -> list[str]:
        """Those of the cards that it touches. An empty one stands for a hidden card."""
        cards = (thing.view.card for thing in self.touched if isinstance(thing, Place))
        return [card.code if card else "" for card in cards]

    def gesture(self, kind: type[G]) -> G | None:
        return next((made for made in self.gestures if isinstance(made, kind)), None)

    def has(self, kind: type | UnionType) -> bool:
        return any(isinstance(made, kind) for made in self.gestures)

    @property
    def buttons(self) -> list[Button]:
        held = [made.button for made in self.gestures if isinstance(made, Amount | Form)]
        return [*held, *(made for made in self.gestures if isinstance(made, Button))]

    @property
    def cell(self) -> tuple[int, int] | None:
        """Its place in the button box, if it has one."""
        return None if (button := self.gesture(Button)) is None else button.cell

    @property
    def asks_for_a_number(self) -> bool:
        return self.offer.kind == "answer" and self.has(Amount)

    @property
    def names(self) -> list[str]:
        """What to type for each card that it touches. A hidden one goes by its place, from 1."""
        return [code or str(place) for place, code in enumerate(self.codes, 1)]

    @property
    def keys(self) -> list[str]:
        named = [made.name for made in self.gestures if isinstance(made, Key)]
        named += [m.button.key for m in self.gestures if isinstance(m, Pick) and m.button.key]
        return [key.lower() for key in (*named, *(b.key for b in self.buttons if b.key))]

    @property
    def is_aside(self) -> bool:
        """Whether it is a setting, which is no reason to hold up a wait."""
        return any(button.is_tab for button in self.buttons) or self.has(Form)


class Group(NamedTuple):
    """Choices that share a line, until it is chosen. Picks are then typed, and others listed."""

    words: str
    choices: tuple[Choice, ...]
    is_typed: bool = False


def choices_of(
    offers: Sequence[Offer], piles: Mapping[str, PileView], places: Mapping[int, Place]
) -> list[Choice]:
    """Legal ones and refused ones. Actions that share a slider are one choice."""
    found: dict[object, Choice] = {}
    for offer in offers:
        touched = (thing for made in offer.gestures for thing in _touched(made, piles, places))
        choice = _worded(Choice("", offer, tuple(touched)))
        amount = choice.gesture(Amount)
        key = offer.id if amount is None else (offer.kind, amount.button)
        if key not in found or (found[key].refusal and not offer.refusal):
            found[key] = choice
    alike: dict[str, dict[object, Choice]] = defaultdict(dict)
    for choice in found.values():
        if choice.refusal is None:
            alike[choice.words].setdefault(choice.effect, choice)
    return [_told_apart(choice, list(alike[choice.words].values())) for choice in found.values()]


def keypad(legal: Sequence[Choice]) -> list[Choice]:
    """Those made only by a key, if there are too many to be worth a line each."""
    keyed = [c for c in legal if c.gestures and all(isinstance(g, Key) for g in c.gestures)]
    return keyed if len(keyed) > _MOST_KEYS_LISTED else []


def takes_numbers(choices: Sequence[Choice]) -> bool:
    """Whether a number is an answer in itself, so that a list must not have any."""
    return any(
        choice.asks_for_a_number
        or (choice.cell and choice.buttons[0].label[:1].isdigit())
        or (choice.offer.kind == "answer" and choice.words.isdigit())
        or (choice.has(PickAny) and not all(choice.codes))
        for choice in choices
    )


def listing(legal: Sequence[Choice]) -> list[Choice | Group]:
    """A long list is shortened by giving all that one card can do a single line."""
    keyed = keypad(legal)
    firsts = {c.effect: c for c in reversed(legal) if c not in keyed and not c.cell}
    shown = sorted((c for c in legal if firsts.get(c.effect) is c), key=lambda c: c.is_aside)
    shown = _as_held(shown)
    by_label: dict[str, list[Choice]] = defaultdict(list)
    for choice in shown:
        if (pick := choice.gesture(Pick)) and all(choice.codes) and not choice.has(PickAny):
            by_label[pick.button.label] += [choice] * bool(pick.cards)
    typed = [_typed(ways) for ways in by_label.values() if len(ways) > _MOST_PICKS_LISTED]
    typed += [_any_typed(choice, pick) for choice in shown if (pick := choice.gesture(PickAny))]
    taken = {choice.effect for group in typed for choice in group.choices}
    shown = [choice for choice in shown if choice.effect not in taken]
    if len(shown) <= _LONGEST_LIST:
        return [*typed, *shown]
    by_subject: dict[object, list[Choice]] = defaultdict(list)
    for choice in shown:
        by_subject[choice.subject.view.handle if choice.subject else choice.offer.kind].append(
            choice
        )
    grouped = [
        Group(f"{_heading(ways[0])}: {len(ways)} ways", tuple(ways)) if ways[1:] else ways[0]
        for ways in by_subject.values()
    ]
    return [*typed, *grouped]


def meant_by(typed: str, choices: Sequence[Choice]) -> list[Choice]:
    """By a key, or else by all its words, or else by some of them in order."""
    said = _words(typed)
    if keyed := [choice for choice in choices if typed.strip().lower() in choice.keys]:
        return keyed
    if not said:
        return []
    names = [(c, [c.words, *(button.label for button in c.buttons)]) for c in choices]
    if exact := [choice for choice, each in names if said in map(_words, each)]:
        return exact
    said = [word for word in said if word not in ("to", "on", "onto")] or said
    return [
        choice
        for choice, each in names
        if any(_is_within(said, [*_words(name), *choice.terms]) for name in each)
    ]


def _as_held(choices: list[Choice]) -> list[Choice]:
    """Plays from a sorted hand are listed in its order."""
    plays = [(c, c.subject) for c in choices if c.subject and c.offer.kind == "play"]
    if len({place.pile.name for _, place in plays}) != 1:
        return choices
    hand = plays[0][1].pile.components.get(Hand, Hand())
    held = as_sorted(
        hand, plays, lambda p: p[1].view.card, lambda p: p[1].view.components.get(Grouped)
    )
    in_order = (choice for choice, _ in held)
    return [next(in_order) if c.subject and c.offer.kind == "play" else c for c in choices]


def _typed(ways: Sequence[Choice]) -> Group:
    picks = [pick for choice in ways if (pick := choice.gesture(Pick)) is not None]
    words = f"{picks[0].button.label}: type {how_many(picks)}, such as {' '.join(ways[0].codes)}"
    return Group(words, tuple(ways), is_typed=True)


def _any_typed(choice: Choice, pick: PickAny) -> Group:
    how = "" if all(choice.codes) else f" by place, from 1 to {len(pick.cards)}"
    example = " ".join(choice.names[: max(pick.least, min(pick.most, 2))])
    words = f"type {how_many([pick])}{how}, such as {example}" + ", or none" * (not pick.least)
    label = pick.button.label
    return Group(
        words[0].upper() + words[1:] if label == "Done" else f"{label}: {words}", (choice,), True
    )


def _worded(choice: Choice) -> Choice:
    offer = choice.offer
    if (amount := choice.gesture(Amount)) is not None:
        lead = "Type a number" if choice.asks_for_a_number else f"{amount.button.label},"
        words = f"{lead} from {amount.low:,} to {amount.high:,}"
    elif choice.buttons and (not offer.is_worded or choice.has(Form) or offer.refusal):
        words = choice.buttons[0].label
    elif offer.refusal is not None:
        words = _kind_of(offer)
    elif (any_ := choice.gesture(PickAny)) is not None:
        words = any_.button.label
    elif not offer.is_worded and (pick := choice.gesture(Pick)) and pick.cards:
        cards = [thing.view.card for thing in choice.touched if isinstance(thing, Place)]
        names = [f"the {card.spoken}" for card in cards if card is not None]
        which = listed(names) if len(names) == len(cards) else counted(len(cards), "card")
        words = f"{pick.button.label}: {which}"
    else:
        words = offer.wording
    if choice.has(After) and not choice.buttons:
        words = f"Wait: {words}"
    words = " ".join(words.removesuffix(".").split())
    if offer.refusal is not None or not choice.touched:
        return choice._replace(words=words, effect=offer.id)
    # Whatever a field names that the gesture touches is judged by its likeness.
    alike = {_ref(thing): _likeness(thing) for thing in choice.touched}
    fields = dict(offer.fields)
    if offer.kind == "play" and "depth" in fields:
        fields["depth"] = _ref(choice.touched[0])
    values = ((name, alike.get(value, value)) for name, value in fields.items())
    return choice._replace(words=words, effect=(words, *values))


def _ref(thing: Place | PileView) -> str:
    return f"{thing.pile.name}#{thing.at}" if isinstance(thing, Place) else thing.name


def _likeness(thing: Place | PileView) -> object:
    if isinstance(thing, PileView):
        group = re.sub(r"-\d+$", "", thing.name)
        return thing.name if thing.cards else (group, thing.components.get(Owner))
    is_in_hand = any(thing.pile.components.get(kind) is not None for kind in (Hand, Private))
    if not is_in_hand or thing.view.card is None:
        return thing.view.handle
    return thing.pile.name, thing.view.card, thing.view.components


def _touched(
    gesture: Gesture, piles: Mapping[str, PileView], places: Mapping[int, Place]
) -> Iterator[Place | PileView]:
    match gesture:
        case Tap(pile, card):
            yield piles[pile] if card is None else places[card]
        case Drag(cards, to):
            yield places[cards[0]]
            yield piles[to]
            yield from (places[top.handle] for top in piles[to].cards[-1:])
        case Pick(cards):
            yield from (places[card] for card in cards)
        case Aim(path):
            yield from (piles[s.pile] if s.card is None else places[s.card] for s in path)


def _spellings(thing: Place | PileView) -> list[str]:
    if isinstance(thing, PileView):
        return [thing.name]
    return [thing.view.card.code, thing.pile.name] if thing.view.card else [thing.pile.name]


def _told_apart(choice: Choice, others: list[Choice]) -> Choice:
    """With the piles, or else the fields, in which it differs from others of the same words."""
    if choice.refusal is not None or len(others) < 2:
        return choice
    routes = [route for other in others if (route := _route(other)) is not None]
    if (own := _route(choice)) is not None and len(set(routes)) == len(others):
        parts = [part for n, part in enumerate(own) if len({route[n] for route in routes}) > 1]
        if len({route[1:] for route in routes}) == len(others):
            parts = [part for part in parts if part != own[0]]
        return choice._replace(words=f"{choice.words} ({' '.join(parts)})")
    said = [
        f"{name.replace('_', ' ')} {value}"
        for name, value in choice.offer.fields
        if any((name, value) not in other.offer.fields for other in others)
    ]
    return choice._replace(words=f"{choice.words} ({', '.join(said)})") if said else choice


def _route(choice: Choice) -> tuple[str, str, str] | None:
    if (drag := choice.gesture(Drag)) is None:
        return None
    lead = next(t for t in choice.touched if isinstance(t, Place) and t.view.handle in drag.cards)
    return counted(len(drag.cards), "card"), f"from {lead.pile.name}", f"to {drag.to}"


def _kind_of(offer: Offer) -> str:
    return offer.kind.replace("-", " ").capitalize()


def _heading(choice: Choice) -> str:
    if (place := choice.subject) is None:
        return _kind_of(choice.offer)
    name = place.view.card.spoken if place.view.card else "a hidden card"
    return f"{name[0].upper()}{name[1:]} in {place.pile.name}"


def _words(text: str) -> list[str]:
    return re.findall(r"\w+(?:-\w+)*", re.sub(r"(?<=\d),(?=\d)", "", text.lower()))


def _is_within(said: Sequence[str], words: Sequence[str]) -> bool:
    rest = iter(words)
    return all(any(_abbreviates(part, word) for word in rest) for part in said)


def _abbreviates(part: str, word: str) -> bool:
    """'column-1' is no short form of 'column-12'."""
    is_prefix = len(part) >= _SHORTEST_PREFIX and part.isalpha() and word.startswith(part)
    return is_prefix or part == word

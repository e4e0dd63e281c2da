"""A prompt's offers, looked up by the gesture that a player makes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from cardecs._util.text import counted, listed
from cardecs.protocol.gestures import (
    Aim,
    Amount,
    Button,
    Drag,
    Form,
    Gesture,
    Key,
    Path,
    Pick,
    PickAny,
    Step,
    Tap,
)
from cardecs.protocol.messages import Offer, Prompt
from cardecs.protocol.requests import Choose


class Choice(NamedTuple):
    """An offer by one of its gestures, with the `amount` of its slider if it has one."""

    offer: Offer
    gesture: Gesture
    refusal: str | None
    amount: int | None = None
    cards: tuple[int, ...] = ()

    @property
    def request(self) -> Choose:
        return Choose(self.offer.id, self.amount, cards=self.cards)


class Lift(NamedTuple):
    """The handles of the cards that come up together, and the piles that would take them."""

    cards: tuple[int, ...]
    targets: tuple[str, ...]


class Dial(NamedTuple):
    """The slider that an action's offers share, and the value that it is at."""

    kind: str
    amount: Amount
    value: int


class Aims:
    """The Aims on offer as a tree: each path of steps leads on to more steps, or to choices."""

    def __init__(self, aims: Iterable[tuple[Path, Choice]]) -> None:
        self._onward: dict[Path, dict[Step, None]] = defaultdict(dict)
        self._choices: dict[Path, dict[int, Choice]] = defaultdict(dict)
        self._refusals: dict[Path, str] = {}
        self._paths: dict[int | None, Path] = {}
        for path, choice in aims:
            for length, step in enumerate(path):
                if choice.refusal is None:
                    self._onward[path[:length]][step] = None
                else:
                    self._refusals.setdefault(path[: length + 1], choice.refusal)
            if choice.refusal is None:
                self._choices[path][choice.offer.id] = choice
                self._paths.setdefault(choice.offer.id, path)

    def steps_after(self, path: Path) -> tuple[Step, ...]:
        """Those that lead to a legal action. After no path at all, the cards that are playable."""
        return tuple(self._onward.get(path, ()))

    def choices_at(self, path: Path) -> tuple[Choice, ...]:
        """The legal ones that just this path makes."""
        return tuple(self._choices.get(path, {}).values())

    def refusal_at(self, path: Path) -> str | None:
        """The game's own reason, if it offered an illegal action that begins so."""
        return self._refusals.get(path)

    def path_of(self, offer: int | None) -> Path:
        return self._paths.get(offer, ())


class Offers:
    """Good for one prompt. It also holds the cards that are picked, and where sliders stand.

    A slider that was offered just so `before` stays where it was put, as the player last saw it.
    So do picked cards, while other seats make their own choices.
    """

    def __init__(self, prompt: Prompt, before: "Offers | None" = None) -> None:
        self.picked: frozenset[int] = frozenset()
        self._prompt = prompt
        self.moved: dict[tuple[str, Amount], tuple[int, str | None]] = {}
        self._in_order = [Choice(o, made, o.refusal) for o in prompt.offers for made in o.gestures]
        self._choices = sorted(self._in_order, key=lambda choice: choice.refusal is not None)
        if before is not None and before.picked and before._picks == self._picks:
            self.picked = before.picked
        if before is not None and (moved := before.moved):
            offered = {(choice.offer.kind, choice.gesture) for choice in self._choices}
            self.moved = {key: (moved[key][0], None) for key in moved if key in offered}

    @property
    def uses_cards(self) -> bool:
        return any(isinstance(c.gesture, Tap | Drag | Pick | Aim) for c in self._choices)

    @cached_property
    def aims(self) -> Aims:
        """A Tap on a card that also has an Aim is one of that card's choices."""
        aims = [(c.gesture.path, c) for c in self._choices if isinstance(c.gesture, Aim)]
        aimed = {path[0] for path, choice in aims if choice.refusal is None}
        for choice in self._choices:
            if isinstance(tap := choice.gesture, Tap) and Step(tap.pile, tap.card) in aimed:
                aims.append(((Step(tap.pile, tap.card),), choice))
        return Aims(aims)

    def since(self, offer: int) -> int:
        """The oldest revision from which a choice of it stands. One that is gone has none."""
        found = (each.since for each in self._prompt.offers if each.id == offer)
        return next(found, self._prompt.revision)

    def has_other_use(self, card: int) -> bool:
        """Whether a tap could pick this card or send it somewhere."""
        return self.is_pickable(card) or bool(self._drags(card))

    @property
    def picks_one(self) -> bool:
        """Whether picking a card should put back the one that was picked."""
        return any(isinstance(c.gesture, PickAny) and c.gesture.most == 1 for c in self._choices)

    @property
    def is_pick_full(self) -> bool:
        """Whether as many cards are picked as the question takes."""
        picks = (c.gesture for c in self._choices if isinstance(c.gesture, PickAny))
        return any(len(self.picked) == pick.most for pick in picks)

    def pick_of(self, offer: int | None) -> Pick | None:
        found = (c.gesture for c in self._choices if c.offer.id == offer)
        return next((gesture for gesture in found if isinstance(gesture, Pick)), None)

    def is_pickable(self, card: int) -> bool:
        return any(isinstance(c.gesture, Pick) and card in c.gesture.cards for c in self._choices)

    def lift(self, card: int) -> Lift | None:
        """None for a card that stays down. The request `Why` gives the reason."""
        if drags := self._drags(card):
            return Lift(drags[0].cards, tuple(drag.to for drag in drags))
        return Lift(self._prompt.lifts[card], ()) if card in self._prompt.lifts else None

    def draw(self) -> Choice | None:
        return next((choice for choice in self._choices if choice.offer.kind == "draw"), None)

    def on_tap(self, pile: str, card: int | None) -> Choice | None:
        """What the game ties to tapping here, a legal action first."""
        taps = Tap(pile), Tap(pile, card)
        return next((choice for choice in self._choices if choice.gesture in taps), None)

    def on_key(self, key: str) -> Choice | None:
        """What the game ties to this key, a legal action first."""
        found = (choice for name, choice in self._keyed() if name == key)
        return min(found, key=lambda choice: choice.refusal is not None, default=None)

    def keys_used(self) -> frozenset[str]:
        return frozenset(name for name, _ in self._keyed())

    def buttons(self) -> list[tuple[Button, Choice]]:
        """In the order of the game's actions, so that a button keeps its place when refused."""
        found = [(c.gesture, c) for c in self._in_order if isinstance(c.gesture, Button)]
        found += [(c.gesture.button, c) for c in self._choices if isinstance(c.gesture, Form)]
        found += [(button, choice) for button, (_, choice) in self.dials().items()]
        picks: dict[Button, list[tuple[Pick, Choice]]] = defaultdict(list)
        for choice in self._choices:
            if isinstance(pick := choice.gesture, Pick):
                picks[pick.button].append((pick, choice))
        found += [(button, self._picked_among(choices)) for button, choices in picks.items()]
        return sorted(found, key=lambda pair: self._kinds.index(pair[1].offer.kind))

    def dials(self) -> dict[Button, tuple[Dial, Choice]]:
        """Each slider with the choice that it makes now, by its button as that is worded now."""
        first: dict[tuple[str, Button], tuple[Amount, Choice]] = {}
        for choice in self._choices:
            if isinstance(amount := choice.gesture, Amount):
                first.setdefault((choice.offer.kind, amount.button), (amount, choice))
        dials = {}
        for key, (amount, choice) in first.items():
            value, refusal = self.moved.get((key[0], amount), (amount.nearest(amount.value), None))
            if choice.refusal is None:
                button = replace(amount.button, label=f"{amount.button.label} {value:,}")
                choice = choice._replace(amount=value, refusal=refusal)
                dials[button] = Dial(key[0], amount, value), choice
            else:
                # Refused at every amount on offer, so there is nothing to choose.
                fixed = replace(amount, low=value, high=value)
                dials[amount.button] = Dial(key[0], fixed, value), choice
        return dials

    def set_amount(self, dial: Dial, value: int, refusal: str | None = None) -> None:
        self.moved[dial.kind, dial.amount] = dial.amount.nearest(value), refusal

    @cached_property
    def _picks(self) -> list[int]:
        return [choice.offer.id for choice in self._in_order if isinstance(choice.gesture, Pick)]

    @cached_property
    def _kinds(self) -> list[str]:
        return list(dict.fromkeys(offer.kind for offer in self._prompt.offers))

    def _keyed(self) -> list[tuple[str, Choice]]:
        keyed = [(button.key, choice) for button, choice in self.buttons()]
        keyed += [(c.gesture.name, c) for c in self._choices if isinstance(c.gesture, Key)]
        return [(name.lower(), choice) for name, choice in keyed if name is not None]

    def _picked_among(self, choices: list[tuple[Pick, Choice]]) -> Choice:
        for pick, choice in choices:
            if isinstance(pick, PickAny):
                if pick.least <= len(self.picked) <= pick.most:
                    return choice._replace(cards=tuple(sorted(self.picked)))
            elif self.picked == set(pick.cards):
                return choice
        refusal = why_not_these(len(self.picked), [pick for pick, _ in choices])
        return choices[0][1]._replace(refusal=refusal)

    def _drags(self, card: int) -> list[Drag]:
        legal = (choice.gesture for choice in self._choices if choice.refusal is None)
        return [drag for drag in legal if isinstance(drag, Drag) and drag.cards[0] == card]


def how_many(picks: Sequence[Pick]) -> str:
    if isinstance(any_ := picks[0], PickAny):
        start = "" if any_.least == any_.most else f"{any_.least or 'up'} to "
        return start + counted(any_.most, "card")
    counts = sorted({len(pick.cards) for pick in picks})
    return f"{listed(counts, 'or')} card{'s' * (counts != [1])}"


def why_not_these(count: int, picks: Sequence[Pick]) -> str:
    """For that many cards, which are none of these Picks."""
    if any(len(pick.cards) == count and type(pick) is Pick for pick in picks):
        return "Those cards do not go together."
    return f"Pick {how_many(picks)} first."

"""What the inspector says of a card, a pile or the table: components, and moves with reasons."""

from __future__ import annotations

import contextlib
import dataclasses
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from cardecs._util.text import counted, listed
from cardecs.cards.card import Card, Suit
from cardecs.components.layout import Face
from cardecs.components.secrecy import secrecy
from cardecs.errors import RefusedError
from cardecs.match.offers import Offers
from cardecs.protocol.messages import Row, Tone
from cardecs.rules.actions import Action, gestures_of
from cardecs.rules.conditions import Rule
from cardecs.rules.declaration import declaration_of
from cardecs.rules.engine import engine_of
from cardecs.rules.entities import Entity, Pile, TableCard, components_of
from cardecs.rules.moves import Move
from cardecs.rules.pile_rules import Accepts, Gives
from cardecs.rules.table import Table
from cardecs.rules.views import pile_view, status_of

if TYPE_CHECKING:
    from cardecs.match.channel import Channel

_LONGEST_VALUE = 400
_MOST_ALIKE = 12
_SAMPLES = 3
_SECRET_SEEDS_FROM = 2**32


def inspected(channel: Channel, pile: str | None, card: int | None, *, reveal: bool) -> list[Row]:
    """Only a numbered deal of one's own file has no secrets. Any other may be played in earnest."""
    table, offers = channel.match.table, channel.offers
    seat = channel.require_seat()
    if reveal and not channel.match.is_authors:
        raise RefusedError("Hidden cards are shown only in a game that is played from its file.")
    if reveal and table.seed >= _SECRET_SEEDS_FROM:
        raise RefusedError("This deal is secret. To see hidden cards, start the game with --seed.")
    inspector = Inspector(table, seat, offers, reveals=reveal)
    if card is not None:
        return inspector.of_card(offers.card(card))
    return inspector.of_pile(table[pile]) if pile and pile in table else inspector.of_table()


class Inspector:
    """It knows only what the seat does, unless it `reveals`."""

    def __init__(self, table: Table, seat: int, offers: Offers, *, reveals: bool = False) -> None:
        self._table, self._seat, self._offers, self._reveals = table, seat, offers, reveals

    def of_card(self, card: TableCard) -> list[Row]:
        view = pile_view(card.pile, self._seat).cards[card.pile.cards.index(card)]
        is_known = self._reveals or view.card is not None
        name = f"{card.spoken.capitalize()} ({card.code})" if is_known else "A hidden card"
        side = "face up" if card.face_up else "face down"
        actions = _verdicts(self._actions_on(card))
        # Where a game's own actions move the card, the pile rules have nothing to add.
        drops = [] if actions and card.pile.get(Gives) is None else list(self._drops(card))
        return [
            Row(name, f"{card.ref}, {side}" if is_known else card.ref, "heading"),
            *self._components(card, view.components),
            *_section("Moves", [*drops, *actions]),
            *self.of_pile(card.pile),
        ]

    def of_pile(self, pile: Pile) -> list[Row]:
        rules = [found for kind in (Accepts, Gives, Face) if (found := pile.get(kind)) is not None]
        seen = pile_view(pile, self._seat).components
        rows = [
            Row(f"Pile {pile.name}", counted(len(pile), "card"), "heading"),
            *self._components(pile, seen),
            *map(_component_row, rules),
        ]
        if self._reveals and pile:
            rows.append(Row("Bottom first", " ".join(card.code for card in pile)))
        rows += _section("Actions on this pile", _verdicts(self._actions_on(pile)))
        return rows if pile.owner is None else [*rows, *self.of_seat(pile.owner)]

    def of_seat(self, number: int) -> list[Row]:
        seen = status_of(self._table, self._seat).seats[number]
        return [
            Row(f"Seat {number}", f"score {self._table.scores[number]}", "heading"),
            *self._components(self._table.seat(number), seen),
        ]

    def of_table(self) -> list[Row]:
        table = self._table
        turn = "any seat may act" if table.turn is None else f"seat {table.turn} to act"
        options = [self._options_row()] if dataclasses.fields(table.options) else []
        seen = status_of(table, self._seat).components
        offered = _verdicts(engine_of(table).offered(self._seat))
        if reason := engine_of(table).why_not_now(self._seat):
            offered = [Row("Any action", reason, "refused")]
        return [
            Row("The table", "game over" if table.over else turn, "heading"),
            *dict.fromkeys([*options, *self._components(table, seen)]),
            *(row for number in range(table.seats) for row in self.of_seat(number)),
            *_section(f"Actions offered to seat {self._seat}", offered),
        ]

    def _options_row(self) -> Row:
        """A file's text may tell where every card lies."""
        options = self._table.options
        files = () if self._reveals else declaration_of(self._table.game).file_options
        withheld = {name: "(file read)" for name in files if getattr(options, name)}
        return _component_row(dataclasses.replace(options, **withheld))

    def _components(self, entity: Entity, seen: Iterable[object]) -> list[Row]:
        if self._reveals:
            held = components_of(entity)
            seen = (c for c in held if secrecy(c) != "internal" and not isinstance(c, Card))
        # An author's own come first.
        return [_component_row(c) for c in sorted(seen, key=lambda c: (_is_ours(c), _name(c)))]

    def _drops(self, card: TableCard) -> Iterator[Row]:
        """Each pile that takes cards, with those that give one answer on one row."""
        lift = self._offers.lift(self._offers.handle_of(card))
        if isinstance(lift, str):
            yield Row("Lift it", lift, "refused")
            return
        piles_by_reason: dict[str, list[str]] = {"": []}
        for pile in self._table.piles():
            if pile is not card.pile and (
                pile.name in lift.targets or pile.get(Accepts) is not None
            ):
                answer = self._offers.drop(self._offers.handle_of(card), pile.name)
                reason = answer if isinstance(answer, str) else ""
                piles_by_reason.setdefault(reason, []).append(pile.name)
        for reason, piles in piles_by_reason.items():
            if piles:
                tone: Tone = "refused" if reason else "allowed"
                yield Row(f"To {listed(piles, 'or')}", reason or "Allowed.", tone)

    def _actions_on(self, entity: Entity) -> Iterator[tuple[Action, str | None]]:
        for action, refusal in engine_of(self._table).offered(self._seat):
            if not isinstance(action, Move):
                with contextlib.suppress(RefusedError):
                    if _mentions(gestures_of(action, self._table, self._seat), entity):
                        yield action, refusal


def _section(title: str, rows: list[Row]) -> list[Row]:
    return [Row(title, tone="heading"), *rows] if rows else []


def _verdicts(offers: Iterable[tuple[Action, str | None]]) -> list[Row]:
    """Of many that are of one kind and get one answer, the first few stand for the rest."""
    alike: dict[tuple[type, str | None], list[Action]] = {}
    for action, refusal in offers:
        alike.setdefault((type(action), refusal), []).append(action)
    rows = []
    for (kind, refusal), actions in alike.items():
        shown = actions if len(actions) <= _MOST_ALIKE else actions[:_SAMPLES]
        rows += [_verdict(action, refusal) for action in shown]
        if more := len(actions) - len(shown):
            rows.append(
                _verdict(shown[0], refusal)._replace(term=f"{more} more of {kind.__name__}")
            )
    return rows


def _verdict(action: Action, refusal: str | None) -> Row:
    return Row(_shown(action), refusal or "Allowed.", "refused" if refusal else "allowed")


def _mentions(part: Any, entity: Entity) -> bool:
    if dataclasses.is_dataclass(part):
        part = tuple(getattr(part, field.name) for field in dataclasses.fields(part))
    return any(_mentions(p, entity) for p in part) if isinstance(part, tuple) else part is entity


def _name(thing: object) -> str:
    return type(thing).__name__


def _is_ours(thing: object) -> bool:
    return type(thing).__module__.startswith(("cardecs.components.", "cardecs.rules."))


def _component_row(component: object) -> Row:
    text = _fields(component)
    return Row(_name(component), text[:_LONGEST_VALUE] + "…" * (len(text) > _LONGEST_VALUE))


def _fields(thing: Any) -> str:
    """cardecs's own components have many settings, so those left at their defaults are left out."""
    values = ((field, getattr(thing, field.name)) for field in dataclasses.fields(thing))
    return ", ".join(
        f"{field.name}={_shown(value)}"
        for field, value in values
        if not (_is_ours(thing) and value == field.default)
    )


def _shown(value: object) -> str:
    match value:
        case Rule():
            return repr(value.wording)
        case Suit():
            return value.name
        case Card():
            return value.code
        case float():
            return f"{value:.4g}"
        case tuple():
            return f"({', '.join(map(_shown, value))})"
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return f"{_name(value)}({_fields(value)})"
    return getattr(value, "__name__", None) or repr(value)

"""A card's effect, with every summon that it leads to and every reaction to those."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import cardecs as cx
from cardecs.games.goldkeeper import events, verbs
from cardecs.games.goldkeeper.aiming import picked
from cardecs.games.goldkeeper.components import Charges
from cardecs.games.goldkeeper.definitions import Effect, Use, definition_of, is_a
from cardecs.games.goldkeeper.zones import ZONES, Zone, cards_in, charges, pile_of

_MOST_ENTRIES = 100_000


@dataclass(frozen=True, slots=True)
class Resolve(cx.Event):
    """A card has been played, or else this `ability` of it has been activated."""

    use: Use
    ability: Effect | None = None

    def wording(self, seat: int) -> str:
        return ""


def resolve(table: cx.Table, event: Resolve) -> None:
    """Depth first, on a stack of its own: no limit is set on how many Zombies raise each other."""
    stack, entries = [_whole_of(event)], 0
    while stack and not table.over:
        if (entering := next(stack[-1], None)) is None:
            stack.pop()
            continue
        stack.append(_entry_of(entering))
        if (entries := entries + 1) > _MOST_ENTRIES:
            raise cx.SetupError(f"{entering.card.spoken} is summoned without end. Add a condition.")


def _whole_of(event: Resolve) -> Iterator[Use]:
    use = event.use
    has_entered = event.ability is None
    for entering in [use] if event.ability is None else event.ability(use) or ():
        has_entered = True
        yield entering
    # One arrival may take the last charge from another.
    while has_entered and (card := _counted_down(use.table, use.player)):
        verbs.summon(card, use.player, len(pile_of(use.table, "board", use.player)))
        yield Use(card, use.player)


def _entry_of(use: Use) -> Iterator[Use]:
    table, definition = use.table, definition_of(use.card)
    assert definition is not None
    if definition.stealth:
        table.emit(events.CharacterHidden(use.player, use.card))
    if definition.on_play is not None:
        if use.target is None and definition.target is not None:
            use = replace(use, target=picked(definition.target, table, use.player, None))
        yield from definition.on_play(use) or ()
    if definition.type == "character" and not table.over:
        _count_down(use)


def _count_down(entered: Use) -> None:
    for card in _with_charges(entered.table, ZONES, entered.player):
        category = _counts_down(card)
        if category is None or charges(card) < 1 or card is entered.card:
            continue
        if is_a(category, entered.card):
            verbs.remove_charge(card)


def _counted_down(table: cx.Table, player: int) -> cx.TableCard | None:
    waiting = _with_charges(table, ("deck", "hand"), player)
    return next((card for card in waiting if not charges(card) and _counts_down(card)), None)


def _with_charges(table: cx.Table, zones: Iterable[Zone], player: int) -> list[cx.TableCard]:
    return [card for zone in zones for card in cards_in(table, zone, player) if card.get(Charges)]


def _counts_down(card: cx.TableCard) -> str | None:
    definition = definition_of(card)
    return None if definition is None else definition.counts_down

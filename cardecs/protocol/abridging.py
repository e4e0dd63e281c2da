"""Updates less what their reader has already, which is most of each.

A status leaves out the fields that are as they were, and has null for a seat that is. A pile leaves
out `components` that are as they were, and gives only the handle of a card that it held before.
Values are compared, and never objects, so what is left out tells nothing of a hidden change.
"""

from collections.abc import Callable
from typing import Any

from msgspec import structs

from cardecs.protocol.data import is_identical
from cardecs.protocol.update import Update
from cardecs.protocol.views import CardView, PileView, Status

_PLAIN = "turn", "moves", "scores", "over", "winners", "names"


class Abridger:
    """The writer's end of one connection. `raw` writes a card, or an entity's components."""

    def __init__(self, raw: Callable[[Any], object]) -> None:
        self._raw = raw
        self._status: Status | None = None
        self._piles: dict[str, PileView] = {}

    def abridge(self, update: Update) -> Update:
        """Fit only to be encoded, since its status and piles are plain data."""
        status, piles = self._abridged(update.status), [*map(self._pile, update.piles)]
        if update.names is not None:
            self._piles = _only(update.names, self._piles)
        return structs.replace(update, status=status, piles=piles or ())

    def _abridged(self, new: Status) -> dict[str, object]:
        old, self._status, raw = self._status, new, self._raw
        if old is new:
            return {}
        if old is None or len(old.seats) != len(new.seats):
            whole = {"seats": [*map(raw, new.seats)], "components": raw(new.components)}
            return structs.asdict(new) | whole
        told = {name: now for name in _PLAIN if (now := getattr(new, name)) != getattr(old, name)}
        if new.seats != old.seats:
            pairs = zip(old.seats, new.seats, strict=True)
            told["seats"] = [None if was == now else raw(now) for was, now in pairs]
        if new.components is not old.components and new.components != old.components:
            told["components"] = raw(new.components)
        return told

    def _pile(self, new: PileView) -> dict[str, object]:
        old, self._piles[new.name] = self._piles.get(new.name), new
        held = {} if old is None else {view.handle: view for view in old.cards}
        cards = [
            view.handle if (was := held.get(view.handle)) is view else self._card(was, view)
            for view in new.cards
        ]
        if old is not None and old.components == new.components:
            return {"name": new.name, "cards": cards}
        return {"name": new.name, "cards": cards, "components": self._raw(new.components)}

    def _card(self, old: CardView | None, new: CardView) -> object:
        if old == new and is_identical(old.card, new.card):
            return new.handle
        card = None if new.card is None else self._raw(new.card)
        return {"handle": new.handle, "card": card, "components": self._raw(new.components)}


class Restorer:
    """The reader's end. It fills an update in, before that is checked against its type."""

    def __init__(self) -> None:
        self._status: dict[str, Any] = {}
        self._piles: dict[str, dict[str, Any]] = {}

    def restore(self, update: dict[str, Any]) -> None:
        old, new = self._status, self._status | update["status"]
        new["seats"] = [old["seats"][n] if s is None else s for n, s in enumerate(new["seats"])]
        self._status = update["status"] = new
        for pile in update.get("piles", ()):
            before = self._piles.get(pile["name"], {})
            held = {card["handle"]: card for card in before.get("cards", ())}
            pile["cards"] = [held[card] if type(card) is int else card for card in pile["cards"]]
            pile.setdefault("components", before.get("components"))
            self._piles[pile["name"]] = pile
        if update.get("names") is not None:
            self._piles = _only(update["names"], self._piles)


def _only(names: tuple[str, ...], piles: dict[str, Any]) -> dict[str, Any]:
    return {name: piles[name] for name in names if name in piles}

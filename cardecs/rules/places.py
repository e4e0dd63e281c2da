"""Piles in words, and the sentences in which cards and chips go from one to another."""

from __future__ import annotations

import functools
import re
from typing import TYPE_CHECKING, NamedTuple

from cardecs.components.roles import Private
from cardecs.components.seating import Zone
from cardecs.rules.viewer import Viewer

if TYPE_CHECKING:
    from cardecs.rules.entities import Pile

_NO_NOUN = re.compile(r"\b(\w{3,}ed|won|kept|laid|taken|drawn|dealt|draw|discard)$")
"""Names that want the word 'pile' after them."""


class Place(NamedTuple):
    """A pile as it is spoken of. One that `is_numbered`, as 'column 3', needs no 'the'.

    `zone` is the kind of its `Zone`, or "chosen" for private cards in front of a player.
    """

    noun: str
    owner: int | None = None
    is_numbered: bool = False
    zone: str = ""

    def words(self, viewer: Viewer, subject: int | None = None) -> str:
        """For a sentence about the seat `subject`, if it is about one."""
        if self.owner is None:
            return self.noun if self.is_numbered else f"the {self.noun}"
        is_repeated = self.owner == subject != viewer.seat
        return f"{'their' if is_repeated else viewer.whose(self.owner, lower=True)} {self.noun}"


def place_of(pile: Pile) -> Place:
    """Piles of one group and one owner are told apart by a number, counted from 1."""
    noun, owner = _noun(pile.group), pile.owner
    group = pile.table.piles(pile.group, missing_ok=True) if pile.group != pile.name else []
    alike = [other for other in group if other.owner == owner]
    if len(alike) > 1 and pile in alike:
        return Place(f"{noun} {alike.index(pile) + 1}", owner, is_numbered=True)
    zone = "" if (given := pile.get(Zone)) is None else given.kind
    is_chosen = zone == "front" and pile.get(Private) is not None
    return Place(noun, owner, zone="chosen" if is_chosen else zone)


@functools.lru_cache(maxsize=256)
def _noun(group: str) -> str:
    return _NO_NOUN.sub(r"\1 pile", re.sub(r"[-_]+", " ", group))


def transfer(viewer: Viewer, what: str, source: Place, target: Place, *, pays: bool = False) -> str:
    """The sentence in which `what` changes piles. Its subject is the owner of one of them."""
    subject = source.owner if target.owner is None else target.owner
    origin, end = source.words(viewer, subject), target.words(viewer, subject)
    if subject is None:
        return f"{'Paid' if pays else 'Moved'} {what} from {origin} to {end}."
    if not pays and (idiom := _idiom(viewer, what, source, target)):
        return f"{viewer.does(subject, idiom)}."
    if source.owner == target.owner:
        return f"{viewer.does(subject, 'move')} {what} from {origin} to {end}."
    if target.owner is None:
        verb, onto = ("pay", "to") if pays else ("put", "on")
        return f"{viewer.does(subject, verb)} {what} {onto} {end}."
    verb = "take" if source.owner is None else "get"
    return f"{viewer.does(subject, verb)} {what} from {origin}{f' for {end}' * target.is_numbered}."


def _idiom(viewer: Viewer, what: str, source: Place, target: Place) -> str | None:
    """What players call a move between these zones, if they have a word for it."""
    if source.zone == "hand" and target.zone == "trick":
        return f"play {what}"
    if source.zone == source.noun == "trick" and target.zone == "side":
        return "take the trick"
    if source.zone == "hand" and target.zone == "chosen" and source.owner == target.owner:
        return f"choose {what}"
    if source.zone == "chosen" and source.owner is not None and source.owner != target.owner:
        giver = viewer.name(source.owner, lower=True)
        return f"get {what} from {giver}" if target.zone == "hand" else None
    return None

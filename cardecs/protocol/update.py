"""What has changed on a table, as one viewer may see it."""

from typing import Literal

from msgspec import Struct

from cardecs.protocol.views import PileView, Status

Motion = Literal["none", "deal", "move", "flip", "shuffle", "pay"]


class Effect(Struct, frozen=True):
    """A Flash or a Lunge as a viewer sees it. A `target` is a card's handle, or a pile's name."""

    style: Literal["glow", "shake", "lunge"]
    target: int | str
    text: str = ""
    striker: int | None = None


class Saying(Struct, frozen=True):
    """What `table.say` has said. If it is one `seat`'s doing, `brief` leaves their name out."""

    text: str
    seat: int | None = None
    brief: str = ""


class Update(Struct, frozen=True, omit_defaults=True, tag="update"):
    """The piles that changed, whole. Applying each in turn keeps a replica equal to the view.

    `names` lists every pile there now is, and is None if that has not changed.
    `wording` tells what happened, with a line for each event.
    `logged` are the lines to add to the viewer's log, and `unlogged` how many to take off its end.
    `last_move` are the log's lines for the latest action, if that was another seat's.
    The picture is held for `pause` seconds, and `scored` is the number of a round that has just
    been scored. Neither comes with an undo. With a `PegBoard`, `back_pegs` are by seat.
    """

    status: Status
    piles: tuple[PileView, ...] = ()
    names: tuple[str, ...] | None = None
    motion: Motion = "none"
    undoing: bool = False
    wording: str = ""
    sound: str = ""
    effect: Effect | None = None
    logged: tuple[str, ...] = ()
    unlogged: int = 0
    last_move: tuple[str, ...] = ()
    said: Saying | None = None
    pause: float = 0.0
    scored: int = 0
    back_pegs: tuple[int, ...] = ()

    @property
    def is_an_announcement(self) -> bool:
        """Whether it has something to be seen or heard once the cards have landed."""
        return bool(self.sound or self.effect or self.said or self.pause or self.scored)

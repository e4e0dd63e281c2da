"""Running a game's flow on one table. Where it stands is a component, so undo cannot miss it."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from cardecs._util.text import listed, unknown
from cardecs.components.seating import Waiting
from cardecs.components.secrecy import internal, secrecy
from cardecs.errors import SetupError
from cardecs.rules.actions import Action, record_name
from cardecs.rules.announcing import Revealed
from cardecs.rules.entities import Entity, Player
from cardecs.rules.flow.holding import held_by
from cardecs.rules.flow.ordering import Allowing, InTurn, Together
from cardecs.rules.flow.picking import Selected
from cardecs.rules.flow.scoring import finish_by_score
from cardecs.rules.flow.steps import (
    Call,
    Frame,
    Parts,
    Step,
    StepLike,
    Steps,
    Wait,
    Written,
    as_step,
)
from cardecs.rules.moves import Move

if TYPE_CHECKING:
    from cardecs.rules.table import Table

_MOST_STEPS = 100_000
_ANSWERS_KEPT = 4


@internal
@dataclass(frozen=True, slots=True)
class FlowPlace:
    """Each step that waits for a seat, and through its frame all that it is a part of.

    It `is_moving` from when an action begins until the next wait, and `is_arranged` from a written
    position until the first action.
    """

    waits: tuple[Frame, ...] = ()
    is_moving: bool = False
    is_arranged: bool = False


@internal
@dataclass(frozen=True, slots=True)
class Answered:
    """On a seat: the last few waits that it answered where the others could not see."""

    waits: tuple[Frame, ...] = ()


class FlowRunner:
    """Takes a table's flow from one wait to the next. Between changes it holds nothing."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._actions = table.game._declaration.actions
        self.reached: set[Written | None] = set()
        """Where each function that has run, and each question that was asked, is written."""
        self.reset()

    def reset(self) -> None:
        self.here: Frame | None = None
        """The step that is running, or whose wait an action is answering."""
        self._threads: list[Frame] = []
        self._pushed: list[tuple[Step, int | None]] = []
        self._ending: Frame | None = None
        self._actor: int | None = None
        self._has_stopped = False

    # What is legal.

    @property
    def place(self) -> FlowPlace:
        return self._table._store.get(FlowPlace) or _NOWHERE

    def wait_for(self, seat: int) -> Frame | None:
        here = self.here
        if here is not None and isinstance(here.step, Wait) and (here.seat or 0) == seat:
            return here
        return _first_for(seat, self.place.waits)

    def kinds_for(self, seat: int) -> list[type[Action]]:
        """The game's own classes of the actions that the seat may now make."""
        if (wait := self.wait_for(seat)) is None:
            return []
        kinds = [*wait.step._kinds()]
        for frame in wait.lineage():
            if type(frame.step) is Allowing:
                kinds += frame.step._kinds()
        return list(dict.fromkeys(map(self._own, kinds)))

    def refusal(self, action: Action, seat: int) -> str | None:
        if type(action) in self.kinds_for(seat):
            return None
        return f"That cannot be done now. {self.question_for(seat)}".strip()

    def question_for(self, seat: int) -> str:
        """The wording of what the seat is being asked, if anything."""
        wait: Any = self.wait_for(seat)
        return "" if wait is None else str(wait.step._wording_for(self._table, seat))

    def frames(self) -> Iterable[Frame]:
        """The steps that are under way, the innermost first."""
        frame = self.here or next(iter(self.place.waits), None)
        return () if frame is None else frame.lineage()

    # What rules may ask of it.

    def push(self, steps: Iterable[StepLike], seat: int | None) -> None:
        if self.here is None:
            raise SetupError("Steps are pushed in play, by an action, a system or another step.")
        step = Steps(*steps)
        for held in held_by(step) if self._table.watched else ():
            if isinstance(held, Entity):
                raise SetupError(
                    f"A step that is pushed holds on to {held!r}, so a bot would imagine with the "
                    "real table. Use the table and player that its function is given, and keep "
                    "only plain values, such as card.code or pile.name."
                )
        if seat is None and self._has_stopped:
            seat = self._actor
        self._pushed.append((step, self.here.seat if seat is None else seat))

    def end_phase(self, name: str | None) -> None:
        named = [frame for frame in self.frames() if frame.step.name]
        found = next((frame for frame in named if name in (None, frame.step.name)), None)
        if self.here is None or found is None:
            raise SetupError(unknown("phase under way", name, [f.step.name for f in named]))
        self.end(found)

    def end(self, frame: Frame) -> None:
        if self._ending is None or frame.holds(self._ending):
            self._ending = frame

    # Within a transaction.

    def start(self, root: Step, *, is_arranged: bool, played: int = 0) -> None:
        """From a checkpoint, the root is a `Rounds` that has `played` so many hands."""
        self._table._write(FlowPlace, FlowPlace(is_moving=True, is_arranged=is_arranged))
        whole = Frame(Steps(root, finish_by_score), None, None, 1)
        self.here = Frame(root, None, whole, played)
        self.go_on()

    def begin(self, action: Action, seat: int) -> None:
        """Before an action is applied."""
        waits, wait = self.place.waits, self.wait_for(seat)
        assert wait is not None
        self._threads = [frame for frame in waits if frame is not wait]
        is_the_answer = type(action) in map(self._own, wait.step._kinds())
        self.here = wait._replace(count=1) if is_the_answer else wait
        self._actor = seat
        if self._table.watched or self.place.is_arranged:
            self._table._write(FlowPlace, FlowPlace(waits, is_moving=True))
        is_own_action = len(waits) > 1 and type(wait.step) is Wait
        if not isinstance(action, Move) and (is_own_action or wait.step._is_answered_unseen()):  # type: ignore[attr-defined]
            self._note_unseen_answer(wait, seat)

    def resume(self) -> None:
        """Outside an action, before the table is changed and `go_on` looks at every wait again."""
        self.here, *self._threads = self.place.waits or [None]  # type: ignore[list-item]

    def keep_waiting(self) -> None:
        """For an action that is only a part of an answer."""
        assert self.here is not None
        self.here = self.here._replace(count=0)

    def go_on(self) -> None:
        """Run each thread as far as its next wait."""
        table, waits = self._table, list[Frame]()
        todo, frame = self._threads[::-1], self.here
        self._threads, self._has_stopped, is_watched = [], False, table.watched
        for _ in range(_MOST_STEPS):
            frame = self._redirected(frame, todo, waits)
            if table.over or (frame is None and not todo):
                return self._stop([] if table.over else waits)
            self.here = frame = frame or todo.pop()
            step = frame.step
            if frame.count and isinstance(step, Together) and any(map(frame.holds, todo + waits)):
                frame = None
                continue
            if waits and type(step) is Call and not frame.count:
                # It may leave one of them with no answer.
                todo[:0], waits = waits[::-1], []
            table._transaction.actor = frame.seat or 0
            parts = step._next(table, frame)
            if is_watched:
                self._note(frame, parts)
            table._transaction.run_systems()
            if not parts:
                frame = frame.parent
            elif parts[0][0] is step:
                self._require_a_seat(frame)
                waits.append(frame)
                frame = None
            else:
                parent = Frame(step, frame.seat, frame.parent, frame.count + 1, parts[0][1])
                todo += [Frame(part, seat, parent) for part, seat in reversed(parts)]
                frame = todo.pop()
        # The error is laid at the line of the `step` that this frame holds.
        step = max(self.frames(), key=lambda each: each.count).step
        raise SetupError(
            f"This {step!r} runs on and on, and asks no player anything. "
            "Give the loop an `until` that comes true, or end the game."
        )

    def go_on_if_told(self) -> None:
        """After systems that ran once the flow had stopped, and may have pushed or ended steps."""
        if self._pushed or self._ending is not None or (self._table.over and self.place.waits):
            if self._pushed and self._pushed[0][1] is not None:
                self.here = self.wait_for(self._pushed[0][1]) or self.here
            self._threads = [frame for frame in self.place.waits if frame is not self.here]
            self.go_on()

    def _note(self, frame: Frame, parts: Parts) -> None:
        """On a table that people watch, as each step takes its next part."""
        step, table = frame.step, self._table
        if type(step) is Call or (parts and parts[0][0] is step):
            self.reached.update(
                each._written_at for each in (step, *getattr(step, "_questions", ()))
            )
        elif frame.count and not parts and self._actor is not None:
            others = (player for player in table.players if player.seat != self._actor)
            if isinstance(step, Together | InTurn) and any(
                _has_a_secret_answer(player, frame) for player in others
            ):
                table.emit(Revealed())

    def _note_unseen_answer(self, wait: Frame, seat: int) -> None:
        player = self._table.seat(seat)
        earlier = player.get(Answered, Answered()).waits
        # What follows from an answer is drawn afresh with it.
        if self._table.seats > 1 and not any(old.holds(wait) for old in earlier):
            kept = [old for old in earlier if old.step._written_at != wait.step._written_at]
            player._write(Answered, Answered((*kept, wait)[-_ANSWERS_KEPT:]))

    def _redirected(self, frame: Frame | None, *threads: list[Frame]) -> Frame | None:
        """What runs next, once any phase has been ended and any steps have been pushed."""
        if (ended := self._ending) is not None:
            for others in threads:
                others[:] = [other for other in others if not ended.holds(other)]
            frame, self._ending = ended.parent, None
        while self._pushed:
            frame = Frame(*self._pushed.pop(), frame)
        return frame

    def _stop(self, waits: list[Frame]) -> None:
        table, before, self._has_stopped = self._table, self.place.waits, True
        if len(waits) > 1:
            # A seat that is asked two things at once keeps the one that it has been shown.
            waits.sort(key=lambda wait: (wait.seat or 0, not any(map(wait.is_like, before))))
        for old in before:
            if Selected in (player := table.seat(old.seat or 0))._store:
                was, now = (_first_for(player.seat, each) for each in (before, waits))
                if was is None or now is None or not was.is_like(now):
                    player.remove(Selected)
        table._write(FlowPlace, FlowPlace(tuple(waits), is_arranged=self.place.is_arranged))
        self.here = waits[0] if waits else self.here
        seats = tuple(dict.fromkeys([frame.seat or 0 for frame in waits]))
        if (waiting := Waiting(seats, table.phase if waits else "")) != table.get(Waiting):
            table._write(Waiting, waiting)
        if waits:
            table.turn = seats[0] if len(seats) == 1 else None

    def _require_a_seat(self, wait: Frame) -> None:
        if wait.seat is None and self._table.seats > 1:
            raise SetupError(
                f"The flow waits for {_called(wait.step)}, and it is nobody's turn. "
                "Put it in InTurn, Turns, Together or For."
            )
        for kind in wait.step._kinds():
            self._own(kind)

    def _own(self, kind: type[Action]) -> type[Action]:
        own = self._actions.get(_record_name(kind))
        if own is None or not issubclass(own, kind):
            mend = "Add it with @game.action" if own is None else "Rename the game's own action"
            raise SetupError(f"The flow needs the action {kind.__name__}. {mend}.")
        return own


def add_flow(game: Any, flow: StepLike) -> Step:
    """Give the game what each step needs, and return the flow as one step."""
    root, declared = as_step(flow), game._declaration
    for step in root._walked:
        for kind in step._kinds():
            if not issubclass(declared.actions.get(record_name(kind), object), kind):
                game.action(kind)
        step.install(game)
    return root


_NOWHERE = FlowPlace()
_record_name: Any = functools.lru_cache(maxsize=256)(record_name)


def _called(step: Step) -> str:
    return (
        listed((kind.__name__ for kind in step._kinds()), "or")
        if type(step) is Wait
        else repr(step)
    )


def _first_for(seat: int, waits: Iterable[Frame]) -> Frame | None:
    for wait in waits:
        if (wait.seat or 0) == seat:
            return wait
    return None


def _has_a_secret_answer(player: Player, within: Frame) -> bool:
    if not any(map(within.holds, player.get(Answered, Answered()).waits)):
        return False
    # Answers in turn are as often aloud, as bids are.
    return isinstance(within.step, Together) or "secret" in map(secrecy, player._store)

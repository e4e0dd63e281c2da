"""Running a game's flow on one table. Where it stands is a component, so undo cannot miss it."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from cardecs._util.text import listed, unknown
from cardecs.components.seating import Intermission, Waiting
from cardecs.components.secrecy import secrecy
from cardecs.errors import SetupError
from cardecs.rules.actions import Action, record_name
from cardecs.rules.announcing import Revealed
from cardecs.rules.bookkeeping import Outcome, Turn, turn_of
from cardecs.rules.entities import Entity, Player
from cardecs.rules.flow.frame import Frame, new_frame
from cardecs.rules.flow.holding import held_by
from cardecs.rules.flow.ordering import Allowing, InTurn, Together, WaitFor
from cardecs.rules.flow.picking import Selected
from cardecs.rules.flow.place import Answered, FlowPlace
from cardecs.rules.flow.scoring import finish_by_score
from cardecs.rules.flow.steps import (
    Call,
    Parts,
    Step,
    StepLike,
    Steps,
    Wait,
    Written,
    as_step,
)
from cardecs.rules.instances import copied_slots
from cardecs.rules.moves import Move

if TYPE_CHECKING:
    from cardecs.rules.table import Table

Kinds = tuple[type[Action], ...]

STEP_AT_FAULT = "_flow_step"
"""The attribute of an error that holds the step which was running."""
_MOST_STEPS = 100_000
_ANSWERS_KEPT = 4


class FlowRunner:
    """Takes a table's flow from one wait to the next. Between changes it holds nothing."""

    def __init__(self, table: Table) -> None:
        self._table, self._transaction = table, table._transaction
        self._owned: dict[Kinds, Kinds] = {}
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
        return _place_on(self._table)

    def wait_for(self, seat: int) -> Frame | None:
        here = self.here
        if here is not None and isinstance(here.step, Wait) and (here.seat or 0) == seat:
            return here
        waits = _place_on(self._table).waits
        wait = _first_for(seat, waits)
        return waits[0] if wait is None and waits and Intermission in self._table._store else wait

    def kinds_for(self, seat: int) -> Kinds:
        """The game's own classes of the actions that the seat may now make."""
        if (frame := self.wait_for(seat)) is None:
            return ()
        kinds = frame.step._awaits  # type: ignore[attr-defined]
        while frame is not None:
            if type(frame.step) is Allowing:
                kinds += tuple(frame.step._kinds())
            frame = frame.parent
        return self._own_kinds(kinds)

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
        frame = self.here or next(iter(_place_on(self._table).waits), None)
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
        place, wait = _place_on(self._table), self.wait_for(seat)
        assert wait is not None
        step: Any = wait.step
        waits, self._actor = place.waits, seat
        self._threads = [frame for frame in waits if frame is not wait]
        if type(action) in self._own_kinds(step._awaits):
            # In an intermission, it may be another seat's wait.
            whose = None if wait.seat is None else seat
            self.here = new_frame(step, whose, wait.parent, 1, wait.last)
        else:
            self.here = wait
        if self._transaction.journal.is_watched or place.is_arranged:
            self._table._write(FlowPlace, FlowPlace(waits, is_moving=True))
        if type(step) is WaitFor or isinstance(action, Move):
            return
        if (len(waits) > 1 and type(step) is Wait) or step._is_answered_unseen():
            self._note_unseen_answer(wait, seat)

    def resume(self) -> None:
        """Outside an action, before the table is changed and `go_on` looks at every wait again."""
        self.here, *self._threads = self.place.waits or [None]  # type: ignore[assignment]

    def keep_waiting(self) -> None:
        """For an action that is only a part of an answer."""
        assert self.here is not None
        self.here = Frame(self.here.step, self.here.seat, self.here.parent)

    def go_on(self) -> None:
        """Run each thread as far as its next wait."""
        table, transaction, frame = self._table, self._transaction, self.here
        waits: list[Frame] = []
        todo, is_watched, step = self._threads[::-1], transaction.journal.is_watched, None
        self._threads, self._has_stopped = [], False
        try:
            for _ in range(_MOST_STEPS):
                if self._pushed or self._ending is not None:
                    frame = self._redirected(frame, todo, waits)
                if Outcome in table._store:
                    return self._stop([])
                if frame is None:
                    if not todo:
                        return self._stop(waits)
                    frame = todo.pop()
                self.here = frame
                step, seat, count = frame.step, frame.seat, frame.count
                if count and (todo or waits) and _awaits_others(frame, todo + waits):
                    frame = None
                    continue
                if waits and type(step) is Call and not count:
                    # It may leave one of them with no answer.
                    todo[:0], waits = waits[::-1], []
                if type(step)._next is _IN_ORDER:
                    # Half of all frames are of plain lists, which run no rule of their own.
                    if count == len(listed_parts := step._parts):
                        frame = frame.parent
                    else:
                        parent = new_frame(step, seat, frame.parent, count + 1, seat)
                        frame = new_frame(listed_parts[count], seat, parent, 0, None)
                    continue
                transaction.actor = seat or 0
                parts = step._next(table, frame)
                if is_watched:
                    self._note(frame, parts)
                transaction.run_systems()
                if not parts:
                    frame = frame.parent
                    continue
                part, last = parts[0]
                if part is step:
                    waits.append(new_frame(step, last, frame.parent, 0, None))
                    self._require_a_seat(waits[-1])
                    frame = None
                    continue
                parent = new_frame(step, seat, frame.parent, count + 1, last)
                if len(parts) > 1:
                    todo += [Frame(other, whose, parent) for other, whose in parts[:0:-1]]
                frame = new_frame(part, last, parent, 0, None)
            step = max(self.frames(), key=_count_of).step
            raise SetupError(
                f"This {step!r} runs on and on, and asks no player anything. "
                "Give the loop an `until` that comes true, or end the game."
            )
        except Exception as error:
            # A compiled frame shows no locals, by which to find the author's line.
            vars(error).setdefault(STEP_AT_FAULT, step)
            raise

    def go_on_if_told(self) -> None:
        """After systems that ran once the flow had stopped, and may have pushed or ended steps."""
        if (
            self._pushed
            or self._ending is not None
            or (Outcome in self._table._store and self.place.waits)
        ):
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
        table, place, self._has_stopped = self._table, _place_on(self._table), True
        before = place.waits
        if len(waits) > 1:
            _put_in_order(waits, before)
        for old in before:
            player = self._transaction.pieces.seats[old.seat or 0]
            if Selected in player._store:
                was, now = _first_for(old.seat or 0, before), _first_for(old.seat or 0, waits)
                if was is None or now is None or not was.is_like(now):
                    player.remove(Selected)
        table._write(FlowPlace, copied_slots(place, {"waits": tuple(waits), "is_moving": False}))
        seats: tuple[int, ...] = ()
        named = waits[0] if waits else None
        for wait in waits:
            if (wait.seat or 0) not in seats:
                seats += (wait.seat or 0,)
        while named is not None and not named.step.name:
            named = named.parent
        waiting, turn = _waiting_for(seats, "" if named is None else named.step.name)
        table._write(Waiting, waiting)
        if waits:
            self.here = waits[0]
            table._write(Turn, turn)

    def _require_a_seat(self, wait: Frame) -> None:
        if wait.seat is None and self._table.seats > 1:
            raise SetupError(
                f"The flow waits for {_called(wait.step)}, and it is nobody's turn. "
                "Put it in InTurn, Turns, Together or For."
            )
        self._own_kinds(wait.step._awaits)  # type: ignore[attr-defined]

    def _own_kinds(self, kinds: Kinds) -> Kinds:
        if (own := self._owned.get(kinds)) is None:
            own = self._owned[kinds] = tuple(dict.fromkeys(map(self._own, kinds)))
        return own

    def _own(self, kind: type[Action]) -> type[Action]:
        own = self._actions.get(record_name(kind))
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
_IN_ORDER = Step._next
_count_of = attrgetter("count")


@functools.lru_cache(maxsize=1024)
def _waiting_for(seats: tuple[int, ...], phase: str) -> tuple[Waiting, Turn]:
    return Waiting(seats, phase), turn_of(seats[0] if len(seats) == 1 else None)


def _place_on(table: Table) -> FlowPlace:
    return table._store.get(FlowPlace) or _NOWHERE


def _awaits_others(frame: Frame, threads: list[Frame]) -> bool:
    return isinstance(frame.step, Together) and any(map(frame.holds, threads))


def _put_in_order(waits: list[Frame], before: tuple[Frame, ...]) -> None:
    """A seat that is asked two things at once keeps the one that it has been shown."""
    waits.sort(key=lambda wait: (wait.seat or 0, not any(map(wait.is_like, before))))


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

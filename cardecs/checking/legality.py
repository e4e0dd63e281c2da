"""Offered actions are accepted, and no others change anything."""

import contextlib
from collections import Counter
from collections.abc import Sequence

from cardecs.checking.faults import FaultError, crash
from cardecs.checking.probes import Probes, fields_of
from cardecs.checking.runs import Moment, Run, Step, is_legal, tried
from cardecs.checking.snapshots import contrasted, described, difference, snapshot
from cardecs.errors import RefusedError
from cardecs.rules.actions import Action, gestures_of, timed_fields
from cardecs.rules.engine import engine_of
from cardecs.rules.flow.picking import PickCards, Select
from cardecs.rules.gestures import Amount, Form
from cardecs.rules.record import require_recordable
from cardecs.rules.table import Table

_OFFERS_TRIED = 4
_PROBES_A_KIND = 6
_ACCEPTED_A_KIND = 2


def what_is_offered(table: Table, seat: int) -> list[str]:
    """All that a player can learn by asking: each offer's refusal, gestures and words."""
    answers = []
    for action, refusal in engine_of(table).offered(seat):
        told: dict[str, object] = {"refusal": refusal}
        with contextlib.suppress(RefusedError):
            told["gesture"] = gestures_of(action, table, seat)
            if refusal is None:
                told |= {"wording": action.wording(table, seat)}
                told |= {"warning": action.warning(table, seat)}
        parts = (f"{name} {described(part)}" for name, part in told.items() if part is not None)
        answers.append(f"{described(action)} with {', '.join(parts)}")
    return answers


class Legality:
    def __init__(self, runs: Sequence[Run]) -> None:
        self.probes = Probes([step.action for run in runs for step in run.steps])
        self.refused = 0

    def examine(self, moment: Moment) -> None:
        table, chance = moment.table, moment.chance
        before = snapshot(table)
        seats = [seat for seat in range(table.seats) if engine_of(table).why_not_now(seat) is None]
        offers = {seat: sorted(engine_of(table).offered(seat), key=described) for seat in seats}
        offered = [action for seat in seats for action, _ in offers[seat]]
        # Where any seat may act, two stand for all.
        seats = sorted(chance.shuffled(seats)[:2])
        for seat in seats:
            _require_the_same_answers(table, seat)
            legal = [action for action, refusal in offers[seat] if refusal is None]
            own = [action for action, _ in offers[seat]]
            for action, refusal in offers[seat]:
                if refusal is not None and vars(type(action)).get("offers_are_legal"):
                    raise FaultError(
                        f"{Step(action, seat)} is on offer, and is refused. {refusal} "
                        "Leave it out of `offer`, or take `offers_are_legal` off its class."
                    )
            accepted: Counter[type] = Counter()
            for probe in self.probes.near(offered, table, chance, _PROBES_A_KIND):
                if probe not in legal and accepted[type(probe)] < _ACCEPTED_A_KIND:
                    accepted[type(probe)] += self._probe(table, Step(probe, seat), legal, own)
        if changed := difference(before, snapshot(table)):
            raise FaultError(
                "Only asking about actions changed {}, from {} to {}. ".format(*changed)
                + "Change the table in `apply`, never in offer, refusal, wording or gesture."
            )
        for seat in seats:
            legal = [action for action, refusal in offers[seat] if refusal is None]
            for action in chance.shuffled(legal)[:_OFFERS_TRIED]:
                require_recordable(action, table, seat)
                if reason := table.refusal(action, seat):
                    raise FaultError(f"Though legal, {Step(action, seat)} is refused. {reason}")
                with tried(table, Step(action, seat)):
                    pass

    def _probe(self, table: Table, step: Step, legal: list[Action], own: list[Action]) -> bool:
        """Whether it is accepted, as it may harmlessly be."""
        try:
            is_accepted = is_legal(table, step)
        except (Exception, SystemExit) as error:
            raise crash(error, f"in the refusal of {step}, which a record could hold") from error
        if not is_accepted:
            self.refused += 1
            return False
        before = snapshot(table, bare=True)
        with tried(table, step):
            after = snapshot(table, bare=True)
        if after == before or _is_implied(table, step, own):
            return True
        # It may be another spelling of an offer, such as a move to a group of piles.
        for action in legal:
            with tried(table, Step(action, step.seat)):
                if snapshot(table, bare=True) == after:
                    return True
        name = type(step.action).__name__
        raise FaultError(
            f"Though it is not offered here, {step} is accepted. "
            f"Make {name}.refusal refuse it, or {name}.offer list it."
        )


def _require_the_same_answers(table: Table, seat: int) -> None:
    first, second = ("; ".join(sorted(what_is_offered(table, seat))) for _ in range(2))
    if first != second:
        raise FaultError(
            "Asked twice, seat {} is offered {}, and then {}. ".format(
                seat, *contrasted(first, second)
            )
            + "Work offers out from the table alone, and change nothing as you do."
        )


def _is_implied(table: Table, step: Step, offered: list[Action]) -> bool:
    """Whether an offer stands for it: by a form, a slider, a time, a blank or two numbers."""
    wanted, kind = fields_of(step.action), type(step.action)
    if kind is PickCards and any(isinstance(action, Select) for action in offered):
        return True
    lower, higher = set[str](), set[str]()
    for action in (action for action in offered if type(action) is kind):
        fields = fields_of(action)
        differing = {k for k in wanted if wanted[k] != fields[k]} - set(timed_fields(action))
        with contextlib.suppress(RefusedError):
            for gesture in gestures_of(action, table, step.seat):
                if isinstance(gesture, Form):
                    return True
                if (
                    isinstance(gesture, Amount)
                    and differing == {gesture.field}
                    and gesture.low <= wanted[gesture.field] <= gesture.high
                ):
                    return True
        if all(fields[name] is None and type(wanted[name]) is int for name in differing):
            return True
        name = min(differing)
        if len(differing) == 1 and {type(wanted[name]), type(fields[name])} <= {int, float}:
            (lower if fields[name] < wanted[name] else higher).add(name)
    return bool(lower & higher)

"""What the check looks for in a flow: the steps that never ran, and cards that pushed ones hold."""

import ast
import inspect
import sys
from collections.abc import Container, Iterator

from cardecs._util.text import quote
from cardecs.cards.card import Card
from cardecs.rules.declaration import declaration_of
from cardecs.rules.flow.holding import held_by
from cardecs.rules.flow.place import FlowPlace
from cardecs.rules.flow.steps import Call, Written
from cardecs.rules.game import Game
from cardecs.rules.table import Table


def steps_unreached(game: Game, reached: Container[Written | None]) -> Iterator[str]:
    """The functions of its flow, and each question in its file, wherever that is made."""
    declared = declaration_of(game)
    module = sys.modules.get(declared.module)
    if declared.flow is None or (file := getattr(module, "__file__", None)) is None:
        return
    for step in declared.flow._walked:
        at = step._written_at
        if isinstance(step, Call) and at and at[0] == file and at not in reached:
            yield f"the step {getattr(step.function, '__name__', step)}, on line {at[1]}"
    for call in _questions_in(module):
        lines = range(call.lineno, (call.func.end_lineno or 0) + 1)
        if not any((file, line) in reached for line in lines):
            wording = next(iter(call.args), None)
            words = f" {quote(wording.value)}," if isinstance(wording, ast.Constant) else ""
            yield f"the question{words} on line {call.lineno}"


def _questions_in(module: object) -> Iterator[ast.Call]:
    try:
        tree = ast.parse(inspect.getsource(module))  # type: ignore[arg-type]
    except (OSError, SyntaxError):
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-2:-1] == ["Ask"]:
            yield node


def where_it_waits(table: Table, seat: int) -> Written | None:
    flow = table._transaction.flow
    wait = None if flow is None else flow.wait_for(seat)
    return None if wait is None else wait.step._written_at


def cards_in_pushed_steps(table: Table) -> list[str]:
    """The codes that they hold, which every bot's imagined table holds too."""
    if (root := declaration_of(table.game).flow) is None:
        return []
    seen, codes = set(map(id, root._walked)), {c.code for pile in table.piles() for c in pile}
    steps = [frame.step for wait in table.need(FlowPlace).waits for frame in wait.lineage()]
    held = (each.code if isinstance(each, Card) else each for each in held_by(steps, seen))
    return sorted({each for each in held if isinstance(each, str) and each in codes})

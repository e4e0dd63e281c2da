"""A view's labels, badges and scores, as sentences."""

import itertools
import re
from collections.abc import Iterable, Iterator

from cardecs._util.text import counted, listed
from cardecs.components.layout import Label
from cardecs.components.readouts import Badge, Figures
from cardecs.components.seating import Waiting
from cardecs.protocol.scores import Side, rounds_of, sides_of
from cardecs.protocol.views import Components, Status, View


def readout_lines(view: View) -> list[str]:
    """The labels, badges and scores: what an action that moves no card may change."""
    lines = []
    for pile in view.piles:
        if notes := notes_on(pile.components):
            lines.append(f"{pile.name}: {' '.join(map(sentence, notes))}")
    # In a flow the status line is the viewer's own question, and no news of another's move.
    is_asked = view.status.components.get(Waiting) is not None
    return [*lines, *score_lines(view), *(() if is_asked else label_lines(view))]


def without_repeats(lines: Iterable[str]) -> Iterator[str]:
    for line, run in itertools.groupby(lines):
        times = len(list(run))
        yield line if times == 1 else f"{line.removesuffix('.')}, {times} times."


def sentence(text: str) -> str:
    text = ", ".join(filter(None, map(str.strip, text.splitlines())))
    return text if not text or text[-1] in ".!?:" else f"{text}."


def score_lines(view: View) -> Iterator[str]:
    status = view.status
    if (figures := status.components.get(Figures)) is not None:
        for row in filter(None, (figures.top, figures.bottom)):
            yield sentence(", ".join(f"{figure.name} {figure.value}".strip() for figure in row))
    elif len(status.scores) == 1:
        yield f"Score {status.scores[0]:,}, after {counted(status.moves, 'move')}."
    if len(status.scores) > 1 and any(status.scores) and (figures is None or rounds_of(status)):
        scores = (
            f"{side_in_words(status, side, view.seat)} {status.scores[side[0]]:,}"
            for side in sides_of(status)
        )
        yield f"Scores: {', '.join(scores)}."


def label_lines(view: View) -> Iterator[str]:
    if (label := view.status.components.get(Label)) is not None and label.text.strip():
        yield sentence(label.text)


def side_in_words(status: Status, side: Side, reader: int | None) -> str:
    """In the middle of a sentence: 'you and Bo'."""
    seats = sorted(side, key=lambda seat: seat != reader)
    return listed("you" if seat == reader else status.names[seat] for seat in seats)


def notes_on(parts: Components) -> list[str]:
    words = parts.get(Label, Label("")).text, parts.get(Badge, Badge("")).text
    return [re.sub(" +", " ", text) for text in dict.fromkeys(words) if text.strip()]

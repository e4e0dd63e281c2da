"""A view's labels, badges and scores, as sentences."""

import itertools
import re
from collections.abc import Iterable, Iterator

from cardecs._util.text import counted
from cardecs.components.layout import Label
from cardecs.components.readouts import Badge, Figures
from cardecs.protocol.names import seat_name
from cardecs.protocol.views import Components, View


def readout_lines(view: View) -> list[str]:
    """The labels, badges and scores: what an action that moves no card may change."""
    lines = []
    for pile in view.piles:
        if notes := notes_on(pile.components):
            lines.append(f"{pile.name}: {' '.join(map(sentence, notes))}")
    return [*lines, *status_lines(view)]


def without_repeats(lines: Iterable[str]) -> Iterator[str]:
    for line, run in itertools.groupby(lines):
        times = len(list(run))
        yield line if times == 1 else f"{line.removesuffix('.')}, {times} times."


def sentence(text: str) -> str:
    text = ", ".join(filter(None, map(str.strip, text.splitlines())))
    return text if not text or text[-1] in ".!?:" else f"{text}."


def status_lines(view: View) -> Iterator[str]:
    status = view.status
    if (figures := status.components.get(Figures)) is not None:
        for row in filter(None, (figures.top, figures.bottom)):
            yield sentence(", ".join(f"{figure.name} {figure.value}".strip() for figure in row))
    elif len(status.scores) == 1:
        yield f"Score {status.scores[0]:,}, after {counted(status.moves, 'move')}."
    elif any(status.scores):
        names = (
            "you" if seat == view.seat else seat_name(status, seat)
            for seat in range(len(status.scores))
        )
        scores = (f"{name} {score:,}" for name, score in zip(names, status.scores, strict=True))
        yield f"Scores: {', '.join(scores)}."
    if (label := status.components.get(Label)) is not None and label.text.strip():
        yield sentence(label.text)


def notes_on(parts: Components) -> list[str]:
    words = parts.get(Label, Label("")).text, parts.get(Badge, Badge("")).text
    return [re.sub(" +", " ", text) for text in dict.fromkeys(words) if text.strip()]

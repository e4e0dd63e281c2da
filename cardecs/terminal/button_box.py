"""The buttons that have a cell, which are printed as a grid and typed by their labels."""

import itertools
from collections.abc import Iterator, Sequence

from cardecs._util.text import listed
from cardecs.errors import InputError
from cardecs.protocol.spelling import in_letters, typed_form
from cardecs.terminal.choices import Choice

_MOST_ON_A_LINE = 16
_SHORT = 4


def label_of(choice: Choice) -> str:
    """As it is typed: '1S' for '1♠', and 'Hearts' for '♥ Hearts'."""
    words = {word.lower(): word for word in in_letters(choice.buttons[0].label).split()}
    label = " ".join(words.values())
    return label[:1].upper() + label[1:]


def box_lines(legal: Sequence[Choice]) -> Iterator[str]:
    """Refused ones are left out."""
    boxed = sorted((choice for choice in legal if choice.cell), key=lambda c: c.cell or ())
    labels = [label_of(choice) for choice in boxed]
    if len(boxed) > _MOST_ON_A_LINE:
        yield "Type one of these:"
        pitch = max((len(label) for label in labels if len(label) <= _SHORT), default=0) + 2
        cells = zip((choice.cell or (0, 0) for choice in boxed), labels, strict=True)
        for _, row in itertools.groupby(cells, lambda pair: pair[0][0]):
            line = ""
            for (_, column), label in row:
                line = f"{line}  ".ljust(2 + column * pitch) + label
            yield line
    elif boxed:
        yield f"Type {listed(labels, 'or')}."


def cell_meant(typed: str, choices: Sequence[Choice]) -> Choice | None:
    """By its label, after the action's name or without, or else by the start of just one label."""
    boxed = {typed_form(c.buttons[0].label): c for c in reversed(choices) if c.cell}
    first, _, rest = typed.lower().partition(" ")
    said = typed_form(
        rest if rest and any(first == c.offer.kind for c in boxed.values()) else typed
    )
    if said in boxed:
        return boxed[said]
    begun = [choice for name, choice in reversed(boxed.items()) if said and name.startswith(said)]
    meant = [choice for choice in begun if choice.refusal is None] or begun[-1:]
    if len(meant) > 1:
        raise InputError(f"Which? Type {listed(map(label_of, meant), 'or')}.")
    return meant[0] if meant else None

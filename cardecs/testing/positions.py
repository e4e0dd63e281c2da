"""Positions as a test writes them: only the cards that matter, and stand-ins for the others."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from cardecs._util.text import counted, listed, quote
from cardecs.authoring.catalogue import find_game_or_scene
from cardecs.components.seating import Waiting
from cardecs.errors import InputError
from cardecs.rules.engine import engine_of
from cardecs.rules.game import Game
from cardecs.rules.starting import start_table
from cardecs.rules.table import Table

Written = str | Mapping[str, str | Sequence[str]]

_ANY_ONE = ("?", "-?")
_ALL_THE_REST = ("*", "-*")


def table_from(
    game: Game | str | Path,
    position: Written | None = None,
    *,
    seed: int = 0,
    options: Mapping[str, object] | None = None,
    kept: Iterable[object] = (),
    turn: int | None = None,
    scores: Sequence[int] | None = None,
    prepare: Callable[[Table], object] | None = None,
) -> Table:
    """A table laid out as written: a line for each pile, such as `column-0: -4C QH`, or a mapping.

    Cards go bottom first, with `-` before a face-down one. `?` is any card that is not named, and
    `*` is all that are left; `seed` chooses them. Piles that are left out are empty.

    `prepare` is then called with the table, and may change it as a setup does: set components, or
    pay chips. As in a setup, no rule system runs on what it does.

    A flow has by then run as far as its first wait, and `prepare` may push steps or end a phase.
    For `turn`, the seat on its right deals.
    """
    game, kept = find_game_or_scene(game), list(kept)
    table = game.start(seed=seed, options=options, kept=kept)
    if position is not None or turn is not None:
        piles = None if position is None else _filled_in(_read(position), table)
        table = start_table(game, seed, options or {}, piles, kept, first=turn)
    if scores is not None and len(scores) != table.seats:
        raise InputError(
            f"scores={quote(scores)} does not fit {counted(table.seats, 'seat')}. Give one each."
        )

    def adjust() -> None:
        if flow is not None:
            flow.resume()
        elif turn is not None:
            table.turn = turn
        for seat, points in enumerate(scores or ()):
            table.score(points - table.scores[seat], seat=seat)
        if prepare is not None:
            prepare(table)
        if flow is not None:
            table._transaction.events.clear()
            flow.go_on()

    flow = table._transaction.flow
    if (turn, scores, prepare) != (None, None, None):
        engine_of(table).prepare(adjust)
    if flow is not None and turn not in (None, *(waiting := table.need(Waiting).seats)):
        now = f"it waits for seat {listed(waiting)}" if waiting else "the game is over"
        raise InputError(
            f"The flow cannot begin with seat {turn}: in this position {now}. "
            "Leave out turn=, and play up to it."
        )
    return table


def position_text(table: Table) -> str:
    """The table's cards as `table_from` reads them."""
    piles = table.position().items()
    return "\n".join(f"{name}: {' '.join(cards)}" for name, cards in piles if cards)


def _read(position: Written) -> dict[str, list[str]]:
    if not isinstance(position, str):
        return {name: _words(cards) for name, cards in position.items()}
    piles: dict[str, list[str]] = {}
    for line in filter(None, map(str.strip, position.replace(";", "\n").splitlines())):
        name, colon, cards = (part.strip() for part in line.rpartition(":"))
        if not colon:
            raise InputError(f"{quote(line)} names no pile. Write it as 'column-0: -4C QH'.")
        if name in piles:
            raise InputError(f"The position has two lines for {name!r}. Join them into one.")
        piles[name] = _words(cards)
    return piles


def _words(cards: str | Sequence[str]) -> list[str]:
    return cards.replace(",", " ").split() if isinstance(cards, str) else list(cards)


def _filled_in(piles: dict[str, list[str]], dealt: Table) -> dict[str, list[str]]:
    words = [word for cards in piles.values() for word in cards]
    wanted, rests = (sum(word in marks for word in words) for marks in (_ANY_ONE, _ALL_THE_REST))
    if not wanted and not rests:
        return piles
    if rests > 1:
        raise InputError("The position has more than one '*'. Use '?' for single cards.")
    named = Counter(
        engine_of(dealt).pieces.spellings.card(word.lstrip("-−–\u2014")).code
        for word in words
        if word not in (*_ANY_ONE, *_ALL_THE_REST)
    )
    spare = []
    for code in (card.code for pile in dealt.piles() for card in pile):
        named[code] -= 1
        if named[code] < 0:
            spare.append(code)
    if wanted > len(spare):
        raise InputError(
            f"The position has {wanted} of '?', and the game has only "
            f"{counted(len(spare), 'card')} that it does not name. Use fewer."
        )
    singles, rest = spare[:wanted], spare[wanted:]

    def meant(word: str) -> list[str]:
        if word in _ANY_ONE:
            return [word[:-1] + singles.pop()]
        return [word[:-1] + code for code in rest] if word in _ALL_THE_REST else [word]

    return {name: [card for word in cards for card in meant(word)] for name, cards in piles.items()}

"""Hypothesis strategies for cards, a game's options, and tables in the middle of play."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from hypothesis import currently_in_test_context, note, reject
from hypothesis import strategies as st

from cardecs.authoring.catalogue import find_game
from cardecs.cards.card import Card
from cardecs.cards.deck import standard_deck
from cardecs.errors import InputError
from cardecs.protocol.fields import Between, Option
from cardecs.rules.declaration import declaration_of
from cardecs.rules.game import Game
from cardecs.rules.options import read_options
from cardecs.rules.record import record_of
from cardecs.rules.table import Table

__all__ = ["cards", "hands", "options", "tables"]


def cards(deck: Iterable[Card] | None = None) -> st.SearchStrategy[Card]:
    """One card of the deck, which is by default the standard 52."""
    return st.sampled_from(list(standard_deck() if deck is None else deck))


def hands(
    min_size: int = 0, max_size: int | None = None, *, deck: Iterable[Card] | None = None
) -> st.SearchStrategy[list[Card]]:
    """Cards dealt from the deck, so none comes more often than the deck has it."""
    pack = list(standard_deck() if deck is None else deck)
    places = st.sampled_from(range(len(pack)))
    dealt = st.lists(places, min_size=min_size, max_size=max_size, unique=True)
    return dealt.map(lambda chosen: [pack[place] for place in chosen])


def options(game: Game | str | Path, **fixed: object) -> st.SearchStrategy[dict[str, object]]:
    """Options for `game.start`. One that declares no choices or bounds keeps its default."""
    game = find_game(game)
    defaults = read_options(declaration_of(game).options_class, fixed)
    fields = {
        name: st.just(getattr(defaults, name))
        if name in fixed
        else _values(option, getattr(defaults, name))
        for name, option in declaration_of(game).options.items()
    }

    def go_together(chosen: dict[str, object]) -> bool:
        try:
            read_options(declaration_of(game).options_class, chosen)
        except InputError:
            return False
        return True

    return st.fixed_dictionaries(fields).filter(go_together)


def tables(
    game: Game | str | Path,
    *,
    options: Mapping[str, object] | st.SearchStrategy[dict[str, object]] | None = None,
    max_actions: int = 50,
) -> st.SearchStrategy[Table]:
    """A seeded deal after some legal actions. A failure shrinks, and prints its record."""
    rules = find_game(game)

    @st.composite
    def played(draw: st.DrawFn) -> Table:
        seed = draw(st.integers(0, 2**32 - 1))
        chosen = draw(options) if isinstance(options, st.SearchStrategy) else options
        try:
            table = rules.start(seed=seed, options=chosen)
        except InputError:
            # A setup may turn down options that are each in range, such as too many seats a deck.
            if not isinstance(options, st.SearchStrategy):
                raise
            reject()
        for _ in range(draw(st.integers(0, max_actions))):
            legal = [(a, seat) for seat in range(table.seats) for a in table.legal_actions(seat)]
            if not legal:
                break
            table.do(*legal[draw(st.integers(0, len(legal) - 1))])
        _note_record(table)
        return table

    return played()


def _note_record(table: Table) -> None:
    if currently_in_test_context():
        note(f"Record: {record_of(table).to_json().decode().strip()}")


def _values(option: Option, default: object) -> st.SearchStrategy[Any]:
    match option.choices:
        case None:
            return st.just(default)
        case Between(low, high):
            return st.floats(low, high)
        case range() as span:
            return st.integers(0, len(span) - 1).map(span.__getitem__)
        case tuple() as choices:
            return st.sampled_from(choices)
    return st.integers(0, 0xFFFFFF).map("#{:06x}".format)

"""What everyone has learnt about hidden cards, kept so that bots imagine no other."""

import weakref
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import cardecs as cx

_NARROWED = weakref.WeakSet[cx.Game]()


@dataclass(frozen=True, slots=True)
class Lacks:
    """On a pile, until a shuffle: codes that everyone knows it lacks, while it has `held` cards."""

    codes: frozenset[str]
    held: int


def lacked_by(pile: cx.Pile) -> frozenset[str]:
    lacks = pile.get(Lacks)
    return lacks.codes if lacks is not None and lacks.held == len(pile) else frozenset()


def note_only_in(piles: Sequence[cx.Pile], codes: Iterable[str]) -> None:
    """Everyone knows that these cards lie in these piles. Of a twin that tells nothing."""
    every = piles[0].table.piles()
    copies = Counter(card.code for pile in every for card in pile)
    whole = {code for code, count in Counter(codes).items() if count == copies[code]}
    for pile in every:
        if whole and pile and pile not in piles:
            pile.set(Lacks(lacked_by(pile) | whole, len(pile)))


def narrow_imagination(game: cx.Game) -> None:
    if game not in _NARROWED:
        _NARROWED.add(game)
        game.could_be(_could_lie)
        game.system(on=cx.Shuffled)(_forget)


def _could_lie(table: cx.Table, hidden: cx.TableCard, card: cx.TableCard) -> bool:
    pile = hidden.pile
    # A rule may have swapped a card in since, and bots must be left some way to deal.
    return card.code not in lacked_by(pile) or card.pile is pile


def _forget(table: cx.Table, shuffled: cx.Shuffled) -> None:
    for pile in table.piles():
        pile.remove(Lacks)

"""The remembered list of moves against asking `refusal` about every card and pile."""

from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardecs as cx
from cardecs.games.klondike import game as klondike


@dataclass(frozen=True)
class Base:
    rank: int = 1


def odd_game(**pack):
    """Every kind of pile rule, with actions that change things behind the piles' backs."""
    game = cx.Game("odd", seats=2, undo=cx.Undo.FREELY)

    @game.setup
    def deal(table):
        table.set(Base())
        deck = cx.standard_deck(jokers=1, **pack)
        table.pile("stock", cx.Draws("a-0", count=2), cards=table.shuffled(deck))
        by_closure = cx.Rule("the base", lambda card: card.rank == table.need(Base).rank)
        by_reach = cx.Rule("above", lambda card, under: card.rank > under.table.need(Base).rank)
        odd = cx.Rule("odd", lambda card: card.rank % 2)
        rules = [
            (cx.Accepts(then=cx.one_down | cx.same_color), cx.Gives.face_up_run()),
            (cx.Accepts(first=by_closure, then=by_reach), cx.Gives(only=odd)),
            (cx.Accepts(capacity=3), cx.Gives.face_up_run(~cx.same_suit)),
            (cx.Accepts(at_once=lambda pile: len(table["stock"]) % 3), cx.Gives(face_down=True)),
            (
                cx.Accepts(first=odd, then=cx.other_color, lead_only=True),
                cx.Gives(run=by_reach, at_once=3),
            ),
            (cx.Accepts(then=odd), cx.Gives.any_one(), cx.Owner(0), cx.Private()),
            (cx.Accepts(then=cx.same_color), cx.Gives.any_one(by_closure), cx.Owner(1)),
            (cx.Accepts(then=None, at_once=2), cx.Gives.top()),
        ]
        for index, components in enumerate(rules):
            table.deal("stock", table.pile(f"a-{index}", *components), 1, face_up=True)
        table.turn = None

    @game.action
    @dataclass(frozen=True)
    class Meddle(cx.Action):
        how: int

        @classmethod
        def offer(cls, table, seat):
            return [cls(how) for how in range(6)]

        def apply(self, table, seat):
            card = table.shuffled(card for pile in table.piles("a") for card in pile)[:1]
            if self.how == 0 or not card:
                table.set(Base(table.need(Base).rank % 3 + 1))
            elif self.how < 3:
                table.flip(card[0])
            elif self.how == 3:
                card[0].remove(cx.Private) if card[0].get(cx.Private) else card[0].set(cx.Private())
            elif self.how == 4:
                card[0].set(cx.Card(cx.Rank.TWO, cx.CLUBS))
            else:
                card[0].set(cx.Face(not card[0].face_up))

    return game


def listed(table, seat):
    drags = [a.gesture(table, seat) for a in table.legal_actions(seat) if isinstance(a, cx.Move)]
    return sorted((drag.cards[0].ref, drag.to.name) for drag in drags)


def asked(table, seat):
    return sorted(
        (card.ref, target.name)
        for source in table.piles()
        for depth, card in enumerate(reversed(source.cards), 1)
        for target in table.piles()
        for kind in (cx.Move, cx.Play)
        if source.get(cx.Gives) and target.get(cx.Accepts)
        if table.refusal(kind(None, target.name, source=source.name, depth=depth), seat) is None
    )


MANY_SUITS = [
    cx.Suit(f"suit{letter}", ("red", "black")[ord(letter) % 2]) for letter in "abcdefghij"
]
GAMES = {
    "odd": odd_game(ranks=range(1, 5)),
    "twins": odd_game(ranks=range(1, 3), packs=2),
    "more kinds than bits": odd_game(suits=MANY_SUITS),
    "plain": klondike,
}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@settings(max_examples=3)
@given(seed=st.integers(0, 10**6))
def test_the_listed_moves_are_just_those_that_are_not_refused(game, seed):
    table, chance = game.start(seed=seed), cx.Chance(seed)
    for step in range(40):
        seat = chance.below(table.seats)
        assert listed(table, seat) == asked(table, seat)
        legal = table.legal_actions(seat)
        if step % 5 == 4:
            table.undo(seat)
        else:
            table.do(legal[chance.below(len(legal))], seat)


def test_a_listed_move_is_refused_once_the_table_has_changed():
    table = klondike.start(position={"column-0": ["9H"], "column-1": ["TS"], "column-2": ["TC"]})
    first, _ = table.legal_actions()
    table.do(first)
    with pytest.raises(cx.RefusedError, match="already in"):
        table.do(first)


def test_moves_are_listed_anew_when_a_whole_pile_goes_away_and_comes_back_changed():
    game = cx.Game("round-trip")

    @game.setup
    def deal(table):
        table.pile("hand", cx.Face(True), cx.Gives.top(), cards=cx.standard_deck(ranks=[1]))
        table.pile("aside")
        table.pile("heap", cx.Accepts())

    @game.action
    @dataclass(frozen=True)
    class Hide(cx.Action):
        def apply(self, table, seat):
            table.move(table["hand"], "aside", face_up=False)
            table.move(table["aside"], "hand", face_up=False)

    table = game.start()
    assert len(table.legal_actions()) == 2
    table.do(Hide())
    assert table.legal_actions() == [Hide()]

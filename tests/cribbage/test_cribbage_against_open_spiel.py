"""Both games play the same random hand, and must agree on each legal move and each point.

OpenSpiel's seat 0 deals, it says go with an action, and it scores a flush of four in the crib.
"""

import itertools
import random
import re

import pytest

import cardecs as cx
from cardecs.games.cribbage import game

pyspiel = pytest.importorskip("pyspiel")
CODES = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"]


def moves_of(state):
    return {frozenset(state.action_to_string(n).split()[1:]): n for n in state.legal_actions()}


def listed(state, heading):
    return re.search(f"{heading}:(.*)", str(state))[1].split()


def compare(seed, seats):
    chance = random.Random(seed)
    state = pyspiel.load_game("cribbage", {"players": seats}).new_initial_state()
    # Cards of few ranks make more pairs and runs.
    deck = sorted(range(52), key=lambda n: chance.random() + seed % 2 * abs(n % 13 - 3) / 6)
    while state.is_chance_node():
        state.apply_action(deck.pop(0))
    piles = {f"hand-{(n - 1) % seats}": listed(state, f"P{n} Hand") for n in range(seats)}
    piles["stock"] = [f"-{code}" for code in [CODES[deck[0]], *listed(state, "Crib")]]
    table = game.start(position=piles, options={"hands": 1, "seats": seats})
    while not state.is_chance_node():
        seat, theirs = (state.current_player() - 1) % seats, moves_of(state)
        hand = [card.code for card in table.seat(seat).hand]
        sets = (cards for size in range(4) for cards in itertools.combinations(hand, size))
        ours = [cards for cards in sets if not table.refusal(cx.PickCards(cards), seat)]
        assert set(map(frozenset, ours)) == set(theirs)
        table.do(cx.PickCards(cards := chance.choice(ours)), seat)
        state.apply_action(theirs[frozenset(cards)])
    state.apply_action(deck[0])
    suits = {card.suit for card in table["crib"]}
    while not state.is_chance_node():
        theirs = moves_of(state)
        if frozenset() in theirs:
            state.apply_action(theirs[frozenset()])
            continue
        assert table.turn == (state.current_player() - 1) % seats
        assert {frozenset([action.card]) for action in table.legal_actions()} == set(theirs)
        assert table.scores == scores_of(state)
        table.do(action := chance.choice(table.legal_actions()))
        state.apply_action(theirs[frozenset([action.card])])
    flush = 4 * (len(suits) == 1 and table["stock"].top.suit not in suits)
    assert table.over
    ours = [p.score + flush * (p.team == table.dealer.team) for p in table.players]
    assert ours == scores_of(state)


def scores_of(state):
    first, *others = map(int, listed(state, "Scores"))
    return [*others, first]


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_every_legal_move_and_every_point_agree(seats):
    for seed in range(20):
        compare(seed, seats)

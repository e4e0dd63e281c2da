"""OpenSpiel deals, and both games then make the same moves, mostly good ones so that hands end.

Three of its rules differ, and are allowed for: a player may discard the card just taken, the next
player may knock with the last discard at the wall, and equal deadwood earns no undercut bonus.
"""

import random
import re
from collections import Counter

import pytest

import cardecs as cx
from cardecs import kits
from cardecs.games.gin_rummy import RULES, Stakes, game

pyspiel = pytest.importorskip("pyspiel")
spiel = pyspiel.gin_rummy
CODES = [rank + suit for suit in "SCDH" for rank in "A23456789TJQK"]
TAKE, DRAW, PASS, KNOCK, FIRST_MELD = range(52, 57)
UTILS = spiel.GinRummyUtils(13, 4, 10)


def number_of(action, table):
    if isinstance(action, cx.Answer):
        return {"pass": PASS, "knock": KNOCK, "gin": KNOCK}[action.value]
    if len(table.seat(table.turn).hand) == 11:
        return CODES.index(action.card)
    return DRAW if action.card is None else TAKE


def steered(table, legal, chance):
    hand = set(table.seat(table.turn).hand)
    if chance.random() < 0.1:
        return chance.choice(sorted(legal))
    if KNOCK in legal and chance.random() < 0.4:
        return KNOCK
    if len(hand) == 11:
        left = {n: RULES.deadwood(hand - {table.card(CODES[n])}) for n in sorted(legal) if n < 52}
        return min(left, key=left.get)
    is_wanted = TAKE in legal and RULES.deadwood({*hand, table["discard"].top}) < RULES.deadwood(
        hand
    )
    return TAKE if is_wanted else max(legal)


def lay_out(state, table, knocker):
    """The knocker lays our melds. The defender then makes the best of OpenSpiel's own moves."""
    held = set(state.hands()[knocker])
    for pile in kits.melds_on(table, table.seat(knocker)):
        meld = [number for card in pile if (number := CODES.index(card.code)) in held]
        # OpenSpiel's melds have five cards at most.
        while meld:
            size = len(meld) if len(meld) < 6 else 3
            state.apply_action(FIRST_MELD + UTILS.meld_to_int(meld[:size]))
            del meld[:size]
    assert PASS in state.legal_actions()
    state.apply_action(PASS)

    def best(state):
        if state.is_terminal():
            return state.returns()[knocker]
        return min(best(state.child(action)) for action in state.legal_actions())

    return best(state)


def compare(seed, oklahoma=False):
    """Returns how the hand ended."""
    chance, state = random.Random(seed), pyspiel.load_game("gin_rummy", {"oklahoma": oklahoma})
    state, deck = state.new_initial_state(), chance.sample(range(52), 52)
    for number in deck[:21]:
        state.apply_action(number)
    codes, stock = [CODES[number] for number in deck], deck[:20:-1]
    piles = {"hand-0": codes[:10], "hand-1": codes[10:20], "discard": codes[20:21]}
    piles["stock"] = [f"-{CODES[number]}" for number in stock]
    table = game.start(position=piles, options={"hands": 1, "oklahoma": oklahoma, "target": 500})
    taken = None
    while not table.over:
        seat, legal = table.turn, {number_of(each, table): each for each in table.legal_actions()}
        theirs = set(state.legal_actions()) - {taken}
        if KNOCK in theirs and not set(state.child(KNOCK).legal_actions()) - {taken}:
            theirs.remove(KNOCK)
        assert (seat, set(legal)) == (state.current_player(), theirs)
        number = steered(table, legal, chance)
        taken = state.upcard() if number == TAKE else taken if number == KNOCK else None
        table.do(legal[number])
        state.apply_action(number)
        if number == DRAW:
            state.apply_action(stock.pop())
    if not kits.melds_on(table):
        assert re.search("Phase: Wall", str(state))
        assert table.scores == [0, 0]
        return "wall"
    is_gin = not any(pile.owner == seat for pile in table.piles("deadwood", missing_ok=True))
    expected, lead = lay_out(state, table, seat), table.scores[seat] - table.scores[1 - seat]
    assert lead == (expected or -25) * table.need(Stakes).times
    return "gin" if is_gin else "knock" if lead > 0 else "undercut"


def test_every_legal_move_and_the_score_agree():
    endings = Counter(compare(seed, oklahoma=seed % 3 == 0) for seed in range(30))
    assert set(endings) == {"knock", "undercut", "gin", "wall"}

"""The four games against outside truth: recorded hands, and OpenSpiel at every step."""

import json
import random

import pytest
from support import cardecs, outside_data

import cardecs as cx
from cardecs import kits
from cardecs.authoring.catalogue import installed_game


@pytest.fixture(scope="module")
def hands():
    lines = outside_data("trick-games.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def replayed(records, folder):
    (path := folder / "hands.jsonl").write_text("\n".join(map(json.dumps, records)))
    return [json.loads(line) for line in cardecs("replay", path, "--json").stdout.splitlines()]


def action_of(written):
    kind, field = {"play": (cx.Play, "card"), "bid": (kits.Bid, "bid")}[written["do"]]
    return kind(written[field])


def test_every_recorded_hand_ends_with_its_scores(hands, tmp_path):
    results = replayed([hand["record"] for hand in hands], tmp_path)
    assert [(r["over"], r["scores"]) for r in results] == [(True, h["scores"]) for h in hands]


def test_every_illegal_action_is_refused_by_a_rule_of_the_game(hands):
    reasons = []
    for hand in hands:
        record = hand["record"]
        game = installed_game(record["game"])
        table = game.start(options=record["options"], position=record["position"])
        for index, done in enumerate(record["actions"]):
            for wrong in (action for at, action in hand["illegal"] if at == index):
                reasons.append(table.refusal(action_of(wrong), wrong["seat"]))
            action = cx.PickCards(done["cards"]) if done["do"] == "pick" else action_of(done)
            table.do(action, done["seat"])
    assert len(reasons) == sum(len(hand["illegal"]) for hand in hands)
    assert all(str(r).startswith(("You must", "You cannot", "The dealer")) for r in reasons)


def word_for(state, action):
    """OpenSpiel's action as one of our codes or bids."""
    said = state.action_to_string(action)
    if len(said) == 2 and said[0] in "CDHS":
        return said[::-1]
    return said if said[-1] in "CDHS" else said.lower().replace("nil", "0")


def dealt(state, luck, given):
    """Make OpenSpiel's first chance moves as given, and the deal at random. Return its cards."""
    for action in given:
        state.apply_action(action)
    cards = []
    while state.is_chance_node():
        cards.append(word_for(state, action := luck.choice(state.legal_actions())))
        state.apply_action(action)
    return cards


def both_games(pyspiel, name, luck):
    """OpenSpiel's state and our table, with the same deal."""
    seats, size, options, theirs, given = 4, 13, {"hands": 1}, {}, []
    if name == "hearts":
        options |= {"passing": luck.random() < 0.8, "jack_of_diamonds": luck.random() < 0.2}
        theirs, given = {"jd_bonus": options["jack_of_diamonds"]}, [int(options["passing"])]
    elif name == "oh-hell":
        size = luck.randint(1, 51 // (seats := luck.randint(3, 7)))
        options |= {"seats": seats, "cards": size}
        theirs, given = {"players": seats, "num_tricks_fixed": size}, [size, seats - 1]
    elif name == "euchre":
        size, given = 5, [3]
    state = pyspiel.load_game(name.replace("-", "_"), theirs).new_initial_state()
    cards = dealt(state, luck, given)
    # In Euchre it begins with the dealer.
    first = 3 if name == "euchre" else 0
    position = {
        f"hand-{(first + n) % seats}": cards[n : seats * size : seats] for n in range(seats)
    }
    if turned := cards[seats * size :]:
        position["upcard" if name == "euchre" else "trump"] = turned
    return state, installed_game(name).start(options=options, position=position)


def only_ours(name, table, seat):
    """What we allow and OpenSpiel does not."""
    play, auction = table.get(kits.TrickPlay), kits.auction(table)
    if name == "spades" and play is None:
        # It keeps a partnership's bids to 13.
        return {str(bid) for bid in range(14 - auction.number((seat + 2) % 4), 14)}
    if name == "spades" and not table["trick"]:
        # It never counts spades as broken.
        is_broken = any(card.suit == cx.SPADES for pile in table.piles("won") for card in pile)
        return {card.code for card in table.seat(seat).hand} if is_broken else set()
    if name == "euchre" and not table["upcard"]:
        # Its dealer may not discard the upcard, which is the latest card in the hand.
        return {table.dealer.hand.top.code}
    return set()


def compare(pyspiel, name, seed):
    luck = random.Random(seed)
    state, table = both_games(pyspiel, name, luck)
    while not state.is_terminal():
        seat, theirs = state.current_player(), state.legal_actions()
        theirs = {word_for(state, action): action for action in theirs}
        ours = {}
        for action in table.legal_actions(seat):
            field = next(iter(vars(action).values()))
            ours[field if isinstance(field, str) else field[0]] = action
        assert set(ours) == set(theirs) | only_ours(name, table, seat), seed
        # Passing often reaches the second round of Euchre's bidding, and the stuck dealer.
        word = "pass" if "pass" in theirs and luck.random() < 0.7 else luck.choice(sorted(theirs))
        state.apply_action(theirs[word])
        table.do(ours[word], seat)
    expected = [round(score) for score in state.returns()]
    if name == "hearts":
        expected = [26 - score for score in expected]
    elif name == "euchre":
        expected = [max(0, score) for score in expected]
    assert (table.over, table.scores) == (True, expected), seed
    return table


@pytest.mark.parametrize("name", ["hearts", "spades", "oh-hell", "euchre"])
def test_legal_moves_and_scores_agree_with_open_spiel(name):
    try:
        import pyspiel
    except ImportError:
        pytest.skip("OpenSpiel is not installed")
    for seed in range(12):
        compare(pyspiel, name, seed)

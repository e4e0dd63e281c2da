import csv
import itertools
from collections import Counter

import pytest
from support import outside_data

import cardecs as cx
from cardecs.bots import Decision
from cardecs.games.cribbage import counted, game
from cardecs.games.cribbage.bots import club_player
from cardecs.rules.engine import history_of
from cardecs.simulation import simulate

PACK = {card.code: card for card in cx.standard_deck()}


def count(hand, starter, is_crib=False):
    return sum(points for _, points, _ in counted(hand, starter, is_crib))


def test_the_counts_of_all_hands_match_the_published_table():
    """Hands that differ only by swapping suits are one, and then those that must count alike."""
    shapes, weights, examples = Counter(), Counter(), {}
    for hand in itertools.combinations(range(52), 4):
        suits = [0] * 4
        for card in hand:
            suits[card // 13] |= 1 << card % 13
        shapes[tuple(sorted(suits))] += 1
    pack = list(PACK.values())
    for suits, weight in shapes.items():
        held = [n for n in range(52) if suits[n // 13] >> n % 13 & 1]
        ranks, is_flush = tuple(sorted(n % 13 for n in held)), not suits[2]
        for n in set(range(52)).difference(held):
            suit = suits[n // 13]
            alike = ranks, n % 13, is_flush, is_flush and suit > 0, suit >> 10 & 1
            weights[alike] += weight
            examples[alike] = held, n
    hands = Counter()
    for alike, (held, n) in examples.items():
        hands[count([pack[each] for each in held], pack[n])] += weights[alike]
    with outside_data("cribbage-hand-scores.csv").open(encoding="utf-8") as file:
        published = {int(row["points"]): int(row["hands"]) for row in csv.DictReader(file)}
    assert hands == Counter(published)
    assert hands.total() == 12_994_800


@pytest.mark.parametrize(
    ("cards", "in_hand", "in_crib"),
    [
        ("5H 5C 5S JD 5D", 29, 29),
        ("5H 5C 5S 5D JD", 28, 28),
        ("2H 4H 8H QH KS", 4, 0),
        ("2H 4H 8H QH KH", 5, 5),
        ("2H 4H 8H QS KH", 0, 0),
        ("QH KS AC 2D 6H", 0, 0),
        ("7H 7S 8C 8D 9H", 24, 24),
    ],
)
def test_the_rulebooks_hands(cards, in_hand, in_crib):
    *hand, starter = (PACK[code] for code in cards.split())
    assert (count(hand, starter), count(hand, starter, is_crib=True)) == (in_hand, in_crib)


def deal(*hands, starter="KD", scores=(), **options):
    """Each hand's cards after the fourth are laid away."""
    dealt = {f"hand-{seat}": hand.split() for seat, hand in enumerate(hands)}
    rest = [code for code in PACK if code not in f"{' '.join(hands)} {starter}"]
    position = {**dealt, "stock": [f"-{code}" for code in [*rest, starter]]}
    table = game.start(position=position, options={"hands": 1, "seats": len(hands), **options})
    table._engine.improvise(lambda: [table.score(n, seat=s) for s, n in enumerate(scores)])
    for seat, hand in enumerate(dealt.values()):
        table.do(cx.PickCards(hand[4:]), seat)
    return table


def pegs(table, cards):
    """Who plays each card, and what it scores."""
    scored = []
    for code in cards.split():
        seat, before = table.turn, table.scores
        table.do(cx.Play(code))
        scored.append((seat, table.scores[seat] - before[seat]))
    return scored


@pytest.mark.parametrize(
    ("pone", "dealer", "played", "points"),
    [
        # Four of a kind, and then a go.
        ("7H 7S KH QH", "7C 7D KS QS", "7H 7C 7S 7D", [0, 2, 6, 12 + 1]),
        # A run may come in any order, and fifteen counts with it.
        ("4H 5S KH QH", "6C 3D KS QS", "4H 6C 5S 3D", [0, 0, 3 + 2, 4]),
        # A pair breaks a run.
        ("2H 3S KH QH", "3C 4D KS QS", "2H 3C 3S 4D", [0, 0, 2, 0]),
        # A run is made only when its gap is filled, and starts again after a repeated rank.
        ("AH 2S 3H QH", "5C 4D 2D QS", "AH 5C 2S 4D 3H 2D", [0, 0, 0, 0, 5 + 2, 3]),
        # An ace is low, and court cards pair by rank alone.
        ("QH AS 2H 3H", "KS 2D 3D 4D", "QH KS AS", [0, 0, 0]),
        # Thirty-one is 2, with no point for the go. Nothing carries into the next count.
        ("KH 5S 7H 9H", "QS 6D 6C 9D", "KH QS 5S 6D 7H", [0, 0, 0, 2, 0]),
    ],
)
def test_pegging(pone, dealer, played, points):
    table = deal(f"{pone} 8H 8S", f"{dealer} 8C 8D")
    assert [scored for _, scored in pegs(table, played)] == points


def test_after_a_go_the_other_plays_on_alone_and_the_first_leads_next():
    table = deal("KH QH JH TH 8H 8S", "9S AC AD 7S 8C 8D")
    assert pegs(table, "KH 9S QH") == [(0, 0), (1, 0), (0, 0)]
    assert table.refusal(cx.Play("7S")) == "The count cannot pass 31."
    assert pegs(table, "AC AD JH") == [(1, 0), (1, 2 + 2), (0, 0)]


def test_one_who_says_go_leaves_the_point_to_the_last_to_play_even_in_a_long_run():
    table = deal("KH QH AS AH 8H 8S", "7S 9C 9D 6S 8C 8D")
    assert pegs(table, "KH 7S QH AS AH") == [(0, 0), (1, 0), (0, 0), (0, 0), (0, 2 + 1)]
    assert pegs(table, "9C 6S") == [(1, 0), (1, 2)]


def test_both_lay_away_at_once_and_neither_sees_the_others_cards():
    table = game.start(seed=1)
    assert table.need(cx.Waiting).seats == (0, 1)
    table.do(cx.PickCards([card.code for card in table["hand-1"].cards[:2]]), 1)
    assert table.need(cx.Waiting).seats == (0,)
    assert [held.card for held in table.view(0)["crib"].cards] == [None, None]


def test_a_jack_for_the_starter_is_two_for_the_dealer_and_can_win():
    hands = "KH QH AS AH 8H 8S", "7S 9C 9D 6S 8C 8D"
    assert deal(*hands, starter="JD").scores == [0, 2]
    assert deal(*hands, starter="JD", scores=[120, 119]).winners == [1]
    assert deal(*hands, starter="JD", scores=[0, 60], target=61).scores == [0, 61]


def test_the_game_stops_in_the_middle_of_the_play():
    table = deal("7H 7S KH QH 8H 8S", "7C 7D KS QS 8C 8D", scores=[120, 119])
    pegs(table, "7H 7C")
    assert (table.winners, table.scores) == ([1], [120, 121])


@pytest.mark.parametrize(
    ("scores", "after"),
    [([0, 0], [3 + 20, 2 + 12 + 12]), ([110, 118], [121, 120]), ([0, 110], [23, 121])],
)
def test_the_dealer_counts_last_and_so_can_be_counted_out(scores, after):
    assert played_out(scores=scores).scores == after


def played_out(**settings):
    """The hands count 20 and 12, and the crib 12."""
    table = deal("5H 5S 5C TH 8H 8S", "9S 9C 9D 9H 8C 8D", starter="KD", **settings)
    pegs(table, "TH 9S 5H 5S 9C 5C 9D 9H")
    return table


def test_the_sheet_has_each_hands_pegging_and_counts_as_far_as_the_game_went():
    (line,) = played_out().need(cx.ScoreSheet).rounds
    assert line.points == (23, 26)
    assert dict(line.details) == {"Pegging": ("3", "2"), "Hand": ("20", "12"), "Crib": ("0", "12")}
    (line,) = played_out(scores=[110, 0]).need(cx.ScoreSheet).rounds
    assert dict(line.details) == {"Pegging": ("3", "2"), "Hand": ("8", "0")}


@pytest.mark.parametrize(("claim", "mine", "theirs"), [(20, 20, 0), (14, 14, 6), (22, 20, 2)])
def test_with_muggins_the_next_player_pegs_what_a_claim_is_out_by(claim, mine, theirs):
    table = played_out(muggins=True)
    table.do(cx.Answer(claim), 0)
    assert table.scores == [3 + mine, 2 + theirs]
    for _ in "hand", "crib":
        table.do(club_player(Decision(table, 1, table.legal_actions(), cx.Chance(0))))
    assert (table.over, table.scores) == (True, [3 + mine, 2 + theirs + 12 + 12])


def test_a_hand_is_counted_aloud_one_combination_at_a_time():
    table = deal("7H 8S KH QC 2H 2S", "9S 9C 3D AH 4C 4D", starter="9D")
    heard = []

    def listen(beat, undoing):
        if isinstance(beat.event, cx.Said) and table.get(cx.Panel):
            lit = sorted(card.code for card, _ in table.query(cx.Spotlight))
            heard.append((beat.event.wording_for(cx.Viewer(0, (0,))), lit))

    history_of(table).subscribe(listen)
    while not table.over:
        table.do(table.legal_actions()[0])
    assert heard[:2] == [
        ("You say “Fifteen for 2”.", ["7H", "8S"]),
        ("You say “A run for 5”.", ["7H", "8S", "9D"]),
    ]


def test_three_players_have_a_card_dealt_to_the_crib_and_four_play_as_partners():
    assert len(deal("AH 2H 3H 4H 5H", "AS 2S 3S 4S 5S", "AC 2C 3C 4C 5C")["crib"]) == 4
    table = deal("AH 2H 3H 4H 5H", "AS 2S 3S 4S 5S", "AC 2C 3C 4C 5C", "AD 2D 3D 4D 5D")
    pegs(table, "AH AS AC")
    assert table.scores == [6, 2, 6, 2]


def test_the_starter_is_turned_down_again_for_the_next_deal():
    table = game.start(seed=1)
    while table.round == 1:
        seat = table.need(cx.Waiting).seats[0]
        table.do(table.legal_actions(seat)[0], seat)
    assert not any(card.face_up for card in table["stock"])
    assert (table.dealer.seat, table["crib"].owner) == (0, 0)


def test_the_computer_outscores_random_play():
    results = simulate(game, 4, options={"hands": 4}, bots=["club_player", "random"], jobs=1)
    assert results.seats[0].mean_score > results.seats[1].mean_score

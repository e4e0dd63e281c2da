"""The kits for tricks and passing, in small games of a few written cards."""

import pytest

import cardecs as cx
from cardecs import kits
from cardecs.bots import Decision
from cardecs.components.sorting import as_sorted
from cardecs.stage.labels import pile_labels
from cardecs.stage.state import ROOT
from cardecs.stage.widgets.model import Dialog


def table_of(hands, *steps, **piles):
    """Hands are written as "AH 2C | KH 3C | ...", from seat 0, which leads."""
    hands = [hand.split() for hand in hands.split("|")]
    game = cx.Game("tricks", seats=len(hands))
    game.flow = cx.Rounds(kits.Deal(2, turn_up=dict.fromkeys(piles.keys() - {"stock"}, 1)), *steps)
    position = {f"hand-{seat}": hand for seat, hand in enumerate(hands)}
    return game.start(seed=1, position=position | {k: v.split() for k, v in piles.items()})


def play(table, cards):
    for code in cards.split():
        table.do(cx.Play(code))
    return table


def legal(table):
    return " ".join(action.card for action in table.legal_actions())


def codes(cards):
    return " ".join(card.code for card in cards)


def imagined_homes(table, seat, code):
    """The piles in which the seat ever imagines the card."""
    decision = Decision(table, seat, (), cx.Chance(1))
    return {decision.imagine().card(code).pile.name for _ in range(40)}


@pytest.mark.parametrize(
    ("settings", "winner"),
    [
        ({}, 1),
        ({"trumps": cx.CLUBS}, 3),
        ({"trumps": "spades"}, 1),
        ({"ranks": [9, 11, 12, 13, 10, 1]}, 0),
        ({"trumps": cx.CLUBS, "top_trumps": ["JC", "JS", "JD"]}, 2),
        ({"top_trumps": "JD"}, 2),
    ],
)
def test_the_highest_trump_wins_or_else_the_highest_of_the_suit_led(settings, winner):
    table = table_of("TH 9S | KH TS | JD QS | AC KS", kits.Tricks(**settings))
    play(table, "TH KH JD AC")
    assert (table.turn, codes(table.seat(winner).won)) == (winner, "TH KH JD AC")
    assert [kits.tricks_won(player) for player in table.players] == [s == winner for s in range(4)]


def test_a_player_follows_suit_if_able_and_the_rest_of_the_hand_is_dimmed():
    table = play(table_of("2H 3H | 4H 5C | 6C 7D", kits.Tricks()), "2H")
    assert table.refusal(cx.Play("5C")) == "You must follow hearts."
    shown = table.view(1)["hand-1"].cards
    assert [each.card.code for each in shown if each.components.get(cx.Dim)] == ["5C"]
    assert legal(play(table, "4H")) == "6C 7D"
    assert legal(play(table_of("2H 3H | 4H 5C", kits.Tricks(follow=False)), "2H")) == "4H 5C"


def test_a_bower_follows_and_sorts_as_a_trump():
    tricks = kits.Tricks(trumps=cx.HEARTS, top_trumps="JH JD")
    hands = "9H 9D 9C | JD QD TD JH AH | TH"
    table = table_of(hands, tricks)
    hand = table["hand-1"]
    shown = as_sorted(hand.need(cx.Hand), hand.cards, lambda c: c.card, lambda c: None)
    assert codes(shown) == "TD QD AH JD JH"
    assert legal(play(table, "9H")) == "JD JH AH"
    assert "include the jack of diamonds" in table.refusal(cx.Play("QD"))
    table = play(table_of(hands, tricks), "9D")
    assert legal(table) == "QD TD"
    assert "the jack of diamonds is a trump" in table.refusal(cx.Play("JD"))


def test_the_holder_of_the_opening_card_leads_it():
    table = table_of("3C 4C | AC 2C", kits.Tricks(opens_with="2C"))
    assert (table.turn, table.refusal(cx.Play("AC"))) == (1, "You must lead the two of clubs.")


@pytest.mark.parametrize(("thrown", "leads"), [("5D", "3C"), ("5H", "3C 4H"), ("QS", "3C 4H")])
def test_a_suit_is_not_led_until_it_is_broken(thrown, leads):
    table = table_of("2C 3C 4H | 5D 5H QS", kits.Tricks(must_break=cx.HEARTS, broken_by=["QS"]))
    assert table.refusal(cx.Play("4H")) == "You cannot lead hearts until they are broken."
    assert legal(play(table, f"2C {thrown}")) == leads


@pytest.mark.parametrize(
    ("hand", "allowed"),
    [("2H AH AS", "2H AH"), ("2S AS AC", "AS"), ("2S 3S AC", "2S 3S"), ("2D AC", "2D AC")],
)
def test_obligations_narrow_the_hand_in_order(hand, allowed):
    tricks = kits.Tricks(trumps=cx.SPADES, if_able=[kits.must_trump, kits.must_head])
    assert legal(play(table_of(f"9H | 9S | {hand}", tricks), "9H 9S")) == allowed


def test_a_seat_that_sits_out_neither_leads_nor_follows():
    tricks = kits.Tricks(sits_out=lambda table, player: player.seat == 0)
    table = play(table_of("AH AC | 2H 2C | 3H 3C", tricks), "2H 3H")
    assert (table.turn, codes(table["won-2"]), codes(table["hand-0"])) == (2, "2H 3H", "AH AC")


def test_dummy_is_opened_after_the_lead_played_by_the_declarer_and_closed_by_the_deal():
    table = table_of("2H 2C | AH 3C | 4H 4C | 5H 5C", kits.Tricks(dummy=1))
    assert not table.card("AH").is_seen_by(2)
    play(table, "2H")
    assert table.card("AH").is_seen_by(2)
    assert (table.turn, legal(table)) == (3, "AH")
    assert table.refusal(cx.Play("5H")) is not None
    play(table, "AH")
    assert table.card("AH").need(cx.PlayedBy).seat == 1
    assert (play(table, "4H 5H").turn, legal(table)) == (3, "3C")
    play(table, "3C 4C 5C 2C")
    assert table.round == 2
    assert not any(card.is_seen_by(2) for card in table["hand-1"])


@pytest.mark.parametrize("phase", ["tricks", "round"])
def test_a_hand_that_is_cut_short_leaves_no_mark_on_the_next(phase):
    game = cx.Game("claims", seats=4)

    @game.system(on=cx.Moved)
    def end_early(table, moved):
        if len(table["trick"]) == 2:
            table.end_phase(phase)

    game.flow = cx.Rounds(kits.Deal(2), kits.Tricks(dummy=1))
    hands = {f"hand-{n}": [f"{n + 2}{'CH'[n % 2]}", f"{n + 2}D"] for n in range(4)}
    table = game.start(position=hands)
    play(table, "2C 3H")
    assert (table.round, table.query(cx.PlayedBy), table.query(kits.Lacks)) == (2, [], [])
    assert table["hand-1"].get(cx.Private) is not None


def test_a_trick_is_said_held_and_swept_as_one_and_only_the_last_lies_face_up():
    game, heard = cx.Game("tricks", seats=2), []
    game.system(on=(cx.Said, cx.Pause, cx.Moved))(lambda table, event: heard.append(event))
    game.flow = [kits.Deal(), kits.Tricks()]
    table = game.start(position={"hand-0": ["AH", "2C", "2D"], "hand-1": ["3H", "3C", "3D"]})
    play(table, "AH 3H")
    *_, said, pause, swept = heard
    assert (said, type(pause)) == (cx.Said("take the trick", (0,)), cx.Pause)
    assert (codes(swept.cards), swept.target.name) == ("AH 3H", "won-0")
    play(table, "2C 3C")
    assert codes(kits.last_trick(table)) == "2C 3C"
    assert [table.position()[f"won-{seat}"] for seat in (0, 1)] == [["-AH", "-3H"], ["2C", "3C"]]
    assert [(f.name, f.value) for f in table.seat(1).need(cx.Plate).figures] == [("Tricks", "1")]


def test_players_may_draw_after_each_trick_and_a_void_is_then_forgotten():
    draw = cx.InTurn(lambda table, player: table.deal("stock", player.hand), first=lambda t, p: p)
    tricks = kits.Tricks(after_trick=cx.If(lambda table: table["stock"], draw))
    table = play(table_of("2H 3C | 4C 5C", tricks, stock="-6H -7H -8D -9D"), "2H 4C")
    assert (codes(table["hand-0"]), codes(table["hand-1"])) == ("3C 9D", "5C 8D")
    assert imagined_homes(table, 0, "6H") == {"stock", "hand-1"}


def test_a_written_position_may_be_in_the_middle_of_a_trick():
    game = cx.Game("tricks", seats=3)
    game.flow = [kits.Deal(), kits.Tricks()]
    table = game.start(position={"trick": ["AH"], "hand-1": ["2H"], "hand-2": ["3H"]})
    assert codes(play(table, "2H 3H")["won-0"]) == "AH 2H 3H"


def test_bots_imagine_no_card_of_a_suit_in_a_hand_that_has_shown_out():
    table = table_of("AH 2C 3C | 4C 5C 6D | 7H 8H 9D", kits.Tricks())
    assert imagined_homes(table, 0, "8H") == {"hand-1", "hand-2"}
    play(table, "AH 4C 7H")
    assert imagined_homes(table, 0, "8H") == {"hand-2"}
    assert imagined_homes(table, 0, "9D") == {"hand-1", "hand-2"}


def test_bots_learn_from_every_obligation_that_is_waived():
    table = table_of("2H 3H | 4H 5C | 6H 7C", kits.Tricks(must_break=cx.HEARTS))
    assert imagined_homes(play(table, "2H"), 1, "7C") == {"hand-2"}
    table = table_of("9H 2C | 4H 5H 5C | AH 7C", kits.Tricks(if_able=[kits.must_head]))
    assert imagined_homes(play(table, "9H 4H"), 0, "AH") == {"hand-2"}
    assert imagined_homes(table, 0, "5H") == imagined_homes(table, 0, "7C") == {"hand-1", "hand-2"}


def test_cards_are_passed_in_secret_and_at_once_and_their_giver_remembers():
    table = table_of("2H 3H | 4H 5H | 6H 7H | 8H 9H", kits.Pass(1), kits.Tricks())
    table.do(cx.PickCards(["6H"]), 2)
    table.do(cx.PickCards(["2H"]), 0)
    assert not any(table.card("2H").is_seen_by(seat) for seat in (1, 2, 3))
    table.do(cx.PickCards(["8H"]), 3)
    table.do(cx.PickCards(["4H"]), 1)
    assert [codes(hand) for hand in table.piles("hand")] == ["3H 8H", "5H 2H", "7H 4H", "9H 6H"]
    assert imagined_homes(play(table, "3H 5H"), 0, "2H") == {"hand-1"}
    assert imagined_homes(table, 0, "4H") == {"hand-2", "hand-3"}
    assert table.query(cx.Spotlight) == []


def test_the_pass_goes_round_its_directions():
    game, gone = cx.Game("passing", seats=4), []
    passing = kits.Pass(1, to=("left", "right", "across", None))
    game.flow = cx.Rounds(kits.Deal(1), passing, cx.For(0, cx.Ask.yes_no("Again?")))
    table = game.start(seed=1)
    for _ in range(5):
        card = table["hand-0"].top
        for seat in range(4) if table.turn is None else ():
            table.do(cx.PickCards([table.seat(seat).hand.top.code]), seat)
        gone.append(card.pile.owner)
        table.do(cx.Answer(True))
    assert gone == [1, 3, 2, 0, 1]


def test_a_card_that_was_seen_taken_is_imagined_only_where_it_can_be():
    steps = cx.For(1, kits.Exchange("widow")), kits.Tricks()
    table = table_of("2H 3H | 4H 5H | 6H 7H", *steps, widow="AS", stock="-8H -9H")
    table.do(cx.PickCards(["4H"]))
    assert table.position()["widow"] == ["-4H"]
    assert imagined_homes(table, 0, "AS") == {"hand-1", "widow"}
    assert imagined_homes(table, 1, "4H") == {"widow"}


def test_a_bots_view_knows_what_is_out_and_who_is_winning():
    table = table_of("2H AC 3C | 4D 5D 6D | KC 7H 8H", kits.Tricks(trumps=cx.DIAMONDS))
    play(table, "3C 4D")
    deck = [card.card for pile in table.piles() for card in pile]
    seen = kits.TrickView(Decision(table, 2, table.legal_actions(), cx.Chance(1)), deck)
    assert (codes(seen.legal), seen.winning, seen.winners) == ("KC", 1, [])
    assert (codes(seen.out), codes(seen.may_hold(1))) == ("2H AC 5D 6D", "2H 5D 6D")
    assert [seen.is_master(card) for card in seen.hand] == [True, True, False]


def test_a_wrong_setting_is_named():
    with pytest.raises(cx.SetupError, match="'harts'"):
        table_of("2H | 3H", kits.Tricks(trumps="harts"))
    with pytest.raises(cx.SetupError, match="'lfet'"):
        table_of("2H | 3H", kits.Pass(1, to="lfet"))


def test_the_deal_after_a_written_position_has_the_whole_pack():
    table = play(table_of("2H | 3H", kits.Tricks()), "2H 3H")
    assert len({card.code for pile in table.piles() for card in pile}) == 52


def test_a_tap_on_the_winners_pile_shows_the_last_trick(drive):
    game = cx.Game("tricks", seats=2)
    game.flow = [kits.Deal(), kits.Tricks(trumps=cx.CLUBS)]
    hands = {"hand-0": ["AH", "KH", "2D"], "hand-1": ["3H", "4H", "3D"]}
    driver = drive(game, position=hands, size=(640, 480))
    play(driver.table, "AH 3H KH 4H")
    driver.settle()
    driver.tap("won-0")
    assert "Last trick, led by you" in driver.words
    assert len(driver._stage.need(ROOT, Dialog).cards) == 2


def test_a_pile_that_is_away_shows_no_label(drive):
    game = cx.Game("tricks", seats=2)
    game.setup(lambda table: table.pile("spare", cx.Zone("away"), cx.Label("Spare")))
    game.flow = [kits.Deal(2, turn_up={"trump": 1}), kits.Tricks()]
    labels = pile_labels(drive(game, size=(640, 480))._stage)
    assert [label.text for label, _ in labels] == ["Trump"]


def test_the_driver_lists_the_cards_that_can_be_played_or_picked(drive):
    driver = drive(play(table_of("AH 2C 3C | KC 4D 5D", kits.Tricks(lead=1)), "KC"))
    driver.settle()
    assert codes(driver.lit) == "2C 3C"
    driver = drive(table_of("AH 2C 3C | KC 4D 5D", kits.Pass(2)))
    driver.settle()
    assert codes(driver.lit) == "2C 3C AH"


def test_hands_sort_by_the_games_ranks_before_the_first_lead_and_after_the_next_deal():
    ranks = [9, 11, 12, 13, 10, 1]
    game = cx.Game("ace-ten", seats=1)
    deal = kits.Deal(deck=cx.standard_deck(ranks=ranks, suits=[cx.CLUBS]))
    game.flow = cx.Rounds(deal, kits.Bidding(["pass"]), kits.Tricks(ranks=ranks))
    table = game.start(seed=1)
    for _ in range(2):
        assert table["hand-0"].need(cx.Hand).sequence == ("9C", "JC", "QC", "KC", "TC", "AC")
        table.do(kits.Bid("pass"))
        play(table, "9C JC QC KC TC AC")


def test_one_player_alone_may_pass_and_twins_are_named_twice():
    game = cx.Game("partners", seats=4)
    passes = [kits.Pass(2, to="across", by=seat) for seat in (2, 0)]
    game.flow = [kits.Deal(deck=cx.standard_deck(packs=2)), passes, kits.Tricks()]
    hands = enumerate(["AS 9H", "2C", "TH TH JC", "3C"])
    table = game.start(position={f"hand-{seat}": hand.split() for seat, hand in hands})
    assert table.need(cx.Waiting).seats == (2,)
    table.do(cx.PickCards(["TH", "TH"]))
    table.do(cx.PickCards(["TH", "9H"]))
    held = [" ".join(sorted(card.code for card in player.hand)) for player in table.players]
    assert held == ["AS TH", "2C", "9H JC TH", "3C"]

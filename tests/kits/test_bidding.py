import pytest

import cardecs as cx
from cardecs import kits
from cardecs.kits import Bid

RUNGS = [f"{level}{suit}" for level in (1, 2) for suit in ("C", "D", "H", "S", "NT")]


def start(*steps):
    game = cx.Game("bids", seats=4)
    game.flow = cx.Rounds(kits.Deal(2), *steps)
    return game.start(seed=1)


def bid(table, *bids):
    for each in bids:
        table.do(Bid(each))
    return table


def plates(table):
    return [[f.value for f in p.get(cx.Plate, cx.Plate()).figures] for p in table.players]


def never(table):
    return False


def test_each_seat_bids_once_from_the_dealers_left_and_the_next_hand_starts_afresh():
    table = bid(start(kits.Bidding(range(14), names={"0": "Nil"})), "3", "0", "13")

    assert kits.auction(table).bids == ((0, "3"), (1, "0"), (2, "13"))
    assert kits.auction(table.view(3)).total == 16
    assert plates(table) == [["3"], ["Nil"], ["13"], []]

    bid(table, "1")
    assert (table.round, table.turn, kits.auction(table).bids) == (2, 1, ())
    assert plates(table) == [[]] * 4


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *[(typed, "pass") for typed in ("Pass", " PASS ", "p", "no bid")],
        *[(typed, "1NT") for typed in ("1n", "1 nt", "One no-trump", "1notrumps")],
        *[(typed, "2S") for typed in ("2s", "2♠", "2 ♠️", "two spades", "2 Spade")],
        *[(typed, "hearts") for typed in ("Hearts", "h", "♥", "heart")],
        *[(typed, "X") for typed in ("x", "dbl", "Double")],
        ("nil", "0"),
        ("Twelve", "12"),
    ],
)
def test_a_bid_is_kept_as_the_game_spells_it(typed, meant):
    others, names = ["pass", "X", cx.HEARTS, 0, 12], {"X": ("Dbl", "double")}
    table = bid(start(kits.Bidding(others, ladder=RUNGS, names=names)), typed)
    assert kits.auction(table).of(0) == meant


@pytest.mark.parametrize("typed", ["14", "-1", "1.0", "", "pass", "1 2"])
def test_what_is_no_bid_is_refused_with_those_that_are(typed):
    table = start(kits.Bidding(range(14)))
    assert table.refusal(Bid(typed)) == "That is not a bid here. The bids are 0 to 13."


def test_a_ladder_only_goes_up():
    table = bid(start(kits.Bidding(["pass"], ladder=RUNGS, until=never)), "2D", "pass", "pass")

    assert [action.bid for action in table.legal_actions()] == ["2H", "2S", "2NT", "pass"]
    assert table.refusal(Bid("2D")) == "You must bid higher than 2♦."
    assert (kits.auction(table).passes, kits.auction(table).last()) == (2, (0, "2D"))


def test_one_player_adds_a_bid_after_the_steps_that_a_bid_set_off():
    def discard(table, player, bid):
        return None if bid == "pass" else cx.For(3, cx.Ask.cards("Discard.", count=1, to="stock"))

    table = start(
        kits.Bidding(["pass", *cx.SUITS], then=discard, until=lambda t: kits.auction(t).last()),
        kits.Bidding(["alone", "partner"], by=lambda t: kits.auction(t).last()[0]),
        kits.Bidding(["done"], by=0),
    )
    bid(table, "pass", "clubs")
    assert table.refusal(Bid("alone")) == "That cannot be done now. Discard."
    table.do(cx.PickCards([table["hand-3"].top.code]))
    bid(table, "alone")
    assert kits.auction(table).bids == ((0, "pass"), (1, "clubs"), (1, "alone"))


def test_the_box_has_a_row_a_level_and_the_auction_a_column_a_seat():
    step = kits.Bidding(
        ["pass"],
        ladder=RUNGS,
        columns=5,
        until=never,
        skip=lambda t, p: kits.auction(t).of(p) == "pass",
    )
    table = bid(start(step), "1C", "pass", "1H", "1S", "2C", "2NT")

    cells = {each: Bid(each).gesture(table, 3).cell for each in ("1C", "2H", "pass")}
    assert cells == {"1C": (0, 0), "2H": (1, 2), "pass": (2, 0)}
    panel = table.view(1).status.components.need(cx.Panel)
    assert [list(row) for row in panel.rows] == [["1♣", "Pass", "1♥", "1♠"], ["2♣", "", "2NT", ""]]
    assert panel.columns[1] == "You"


@pytest.mark.parametrize("bids", ["pass", 13, ()])
def test_bids_that_are_no_list_are_refused_when_declared(bids):
    with pytest.raises(cx.SetupError, match=r"list|needs bids"):
        kits.Bidding(bids)


def test_a_plate_says_passed_and_only_the_highest_bid_outlasts_the_auction():
    def figures():
        held = (player.get(cx.Plate, cx.Plate()).figures for player in table.players)
        return [" ".join(f"{f.name} {f.value}".strip() for f in each) for each in held]

    table = start(kits.Bidding(["pass"], ladder=range(25, 31)), cx.InTurn(cx.Ask.yes_no("Go?")))
    bid(table, "25", "pass", "27")
    assert figures() == ["Bid 25", "Passed", "Bid 27", ""]
    bid(table, "pass")
    assert figures() == ["", "", "Bid 27", ""]

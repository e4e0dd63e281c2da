"""What a trick-taking game needs: passing cards, following suit, named seats and a long hand."""

import io
import json
from dataclasses import dataclass
from itertools import combinations, pairwise

import pytest
from players import Player
from support import handle_of

import cardecs as cx
from cardecs.cards.card import Card
from cardecs.geometry.faces import face_metrics
from cardecs.match.inspection import Inspector
from cardecs.match.offers import Offers
from cardecs.rules.record import play_out, read_record, record_of, start_of
from cardecs.stage.state import ROOT, Look, Spread
from cardecs.stage.widgets.model import Widgets
from cardecs.terminal.console import Console
from cardecs.terminal.playing import play_in_text
from cardecs.testing import table_from

game = cx.Game("tricks", seats=4)


@dataclass(frozen=True)
class Round:
    passing: bool = True


@game.setup
def deal(table):
    table.pile("won", cx.Position(0, 2), cards=table.shuffled(cx.standard_deck()))
    for seat, name in enumerate(["You", "West", "North", "Eleanor"]):
        own, hand = cx.Owner(seat), cx.Hand(sort="suit", aces_high=True)
        held = cx.Private(), cx.Face(), cx.Gives.any_one()
        table.pile(f"hand-{seat}", cx.Position(0, -2 - seat / 4), hand, own, *held)
        table.pile(f"trick-{seat}", cx.Position(seat, 0), own, cx.Face(), cx.Accepts(capacity=1))
        table.deal("won", f"hand-{seat}", 13)
        table.seat(seat).set(cx.Label(name))
    table.set(Round())


@game.action
@dataclass(frozen=True, slots=True)
class Pass(cx.Action):
    cards: frozenset[str]

    @classmethod
    def offer(cls, table, seat):
        codes = [card.code for card in table[f"hand-{seat}"]] * table.need(Round).passing
        return map(cls, combinations(codes, 3))

    def gesture(self, table, seat):
        return cx.Pick(map(table.card, self.cards), "Pass left")

    def apply(self, table, seat):
        table.move(map(table.card, self.cards), "won")
        table.set(Round(passing=False))


@game.action
@dataclass(frozen=True)
class Play(cx.Play):
    def refusal(self, table, seat):
        if self.to != f"trick-{seat}":
            return "Play in front of you."
        if table.card(self.card).suit != cx.CLUBS:
            return "You must follow clubs."
        return super().refusal(table, seat)


@game.system(on=cx.Moved)
def take_trick(table, moved):
    if moved.target.group == "trick" and all(table.piles("trick")):
        table.move(table["hand-0"].cards[::-1], "hand-0")
        table.move([pile.top for pile in table.piles("trick")], "won", face_up=True)
        table.finish([2, 3])


@game.display(on=cx.Started)
def show(table, started):
    table["won"].set(cx.Badge(f"{table.scores[1]} {table.need(Round).passing}"))


HAND = "hand-0: AH 4C 8C 2S AC 9D"


def playing(table):
    table.set(Round(passing=False))


def say(table, *lines):
    said = io.StringIO()
    play_in_text(Player(table), Console(io.StringIO("".join(f"{x}\n" for x in lines)), said))
    return said.getvalue()


def test_a_test_sets_components_and_scores_and_no_rule_runs_on_that(cardecs_table):
    def prepare(table):
        playing(table)
        for entity in table.seat(1), table["won"], table.card("4C"):
            entity.set(cx.Label("marked"))
        for seat, code in enumerate(["AH", "8C", "2S", "AC"]):
            table.move(table.card(code), f"trick-{seat}")

    table = cardecs_table(game, HAND, scores=[0, 26, -3, 0], prepare=prepare)
    assert sum(label.text == "marked" for _, label in table.query(cx.Label)) == 3
    assert (table.scores, table.over) == ([0, 26, -3, 0], False)
    assert table["won"].need(cx.Badge).text == "26 False"
    with pytest.raises(cx.InputError, match="4 seats"):
        cardecs_table(game, scores=[1])
    with pytest.raises(cx.SetupError, match="prepare="):
        table.set(Round())


def test_a_set_of_cards_has_one_order_however_it_is_given():
    table = table_from(game, HAND)
    table.do(Pass(("AH", "9D", "4C")))
    assert [card.code for card in table["won"]] == ["4C", "9D", "AH"]
    written = json.loads(record_of(table).to_json())
    assert written["actions"][0]["cards"] == ["4C", "9D", "AH"]

    written["actions"][0]["cards"].reverse()
    again = start_of(record := read_record(written), game)
    assert (play_out(record, again), again.position()) == (None, table.position())
    assert list(again.actions[0].cards) == ["4C", "9D", "AH"]
    with pytest.raises(cx.SetupError, match="is a set"):
        Pass("AH")


@pytest.mark.parametrize(
    "lines",
    [["ah 9D 4c"], ["pass 9D, AH and the four of clubs"], ["1", "9D AH 4C"], ["1 4C AH 9D"]],
)
def test_picked_cards_are_typed_in_any_order(lines):
    table = table_from(game, HAND)
    said = say(table, "pass AH", *lines)
    assert "1. Pass left: type 3 cards, such as " in said
    assert "Pick 3 cards first." in said
    assert table.actions == [Pass(["4C", "9D", "AH"])]


def test_the_inspector_counts_what_is_alike():
    table = game.start(seed=1)
    inspector = Inspector(table, 0, Offers(table, 0))
    assert "283 more of Pass" in [row.term for row in inspector.of_table()]
    assert len(inspector.of_card(table["hand-0"].top)) < 30


def test_a_tap_gets_the_refusal_for_the_players_own_pile():
    table = table_from(game, "hand-2: 9H 4C", turn=2, prepare=playing)
    assert (
        Offers(table, 2).best_move(handle_of(table.card("9H"), 2), None) == "You must follow clubs."
    )


def test_a_trick_is_one_line_and_winners_and_scores_have_names():
    position = f"{HAND}; trick-1: 2C; trick-2: 3C; trick-3: 5C"
    said = say(table_from(game, position, scores=[0, 7, 0, 0], prepare=playing), "AH", "AC")
    assert "four of clubs, eight of clubs, ace of clubs, nine of diamonds, two of spades" in said
    assert "You must follow clubs." in said
    assert "and the five of clubs from 4 trick piles to the won pile." in said
    assert said.count("Moved") == said.count("You move") == 1
    assert said.count("North and Eleanor win.") == 2
    assert "West 7, North 0" in said


@pytest.mark.parametrize("size", [(960, 540), (360, 600)])
def test_the_top_bar_has_every_seats_name_and_score(drive, size):
    driver = drive(game, position=HAND, scores=[1, 22, 103, 44], size=size)
    shown = [w for w in driver._stage.need(ROOT, Widgets).shown if w.kind == "figure"]
    assert [widget.detail for widget in shown] == ["1", "22", "103", "44"]
    for widget, name in zip(shown, ["You", "West", "North", "Eleanor"], strict=True):
        assert name.startswith(widget.text)


@pytest.mark.parametrize(("count", "face"), [(10, "mobile"), (11, "jumbo"), (32, "jumbo")])
def test_a_plain_hand_is_shown_sorted_with_every_index_bare(drive, count, face):
    driver = drive(game, position="hand-0:" + " ?" * count, prepare=playing, size=(320, 240))
    stage = driver._stage
    spread = stage.need(stage.piles["hand-0"], Spread)
    shown = [stage.need(card, Card).code for card in spread.cards]
    dealt = [card.code for card in driver.table["hand-0"]]
    wanted = [rank + suit for suit in "CDSH" for rank in "23456789TJQKA" if rank + suit in dealt]
    assert shown == wanted != dealt
    assert {stage.need(card, Look).printing.face for card in spread.cards} == {face}

    corner, size = face_metrics(face).corner, cx.Size()
    if corner.stacked:
        tops = [complex(*place.ahead(size.height / 2)[:2]) for place in spread.places]
        bare = min(abs(left - right) for left, right in pairwise(tops)) / size.width
        assert bare > corner.left + 0.5 + corner.suit_size

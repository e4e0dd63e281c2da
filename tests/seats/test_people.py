"""Several people at one screen."""

from dataclasses import dataclass

import pytest
from players import Player
from shedding import shedding
from support import let_computer_play

import cardecs as cx
from cardecs.components.structure import InPile
from cardecs.stage.selection import Story
from cardecs.stage.state import ROOT, Pose, Rest

SIZE = (480, 360)
HANDS = {"hand-0": ["2H", "9C"], "hand-1": ["3S", "4D"], "hand-2": ["5S", "6D"], "deck": ["-KS"]}


@dataclass(frozen=True)
class Options:
    seats: int = 3
    people: int = 2
    testing: bool = False


@cx.secret
@dataclass(frozen=True)
class Plan:
    seat: int


game = cx.Game(
    "shedding",
    options=Options,
    seats=lambda options: cx.Seats(
        options.seats, people=options.people, open_hands=options.testing
    ),
    undo=lambda options: cx.Undo.FREELY if options.testing else cx.Undo.UNTIL_REVEAL,
)


@game.setup
def deal(table):
    table.set(cx.Log(moves=True))
    table.pile("deck", cx.Position(-1, 0), cards=table.shuffled(cx.standard_deck()))
    table.pile("discard", cx.Position(1, 0), cx.Accepts())
    for seat in range(table.seats):
        place = cx.Position(3 * seat - 4.5, 2) if seat else cx.Position(0, -2)
        mine = cx.Owner(seat), cx.Private(), cx.Face(), cx.Gives.any_one()
        label = cx.Label(f"Player {seat + 1}", "above" if seat else "below")
        table.pile(f"hand-{seat}", place, cx.Hand(facing=180 if seat else 0), label, *mine)
        table.deal("deck", f"hand-{seat}", 2)
        table.seat(seat).set(Plan(seat))


@game.action
@dataclass(frozen=True)
class Take(cx.Action):
    def refusal(self, table, seat):
        return None if table["deck"] else "The deck is empty."

    def apply(self, table, seat):
        table.deal("deck", f"hand-{seat}")


@game.system(on=cx.Acted)
def end_turn(table, acted):
    if not table[f"hand-{acted.seat}"]:
        table.finish([acted.seat])
    table.pass_turn()


def sit(**options):
    return Player(game.start(seed=0, position=HANDS, options=options))


def piles_shown(player):
    return {pile.name: pile for update in player.take_updates() for pile in update.piles}


def faces_on(driver):
    return {card.code for _, card in driver._stage.query(cx.Card)}


def log_on(driver):
    return " ".join(driver._stage.get(ROOT, Story, Story()).lines)


def test_behind_the_curtain_nothing_private_is_shown_or_offered():
    player = Player(game.start(seed=1))
    updates = player.take_updates()
    assert sum(update.motion == "deal" for update in updates) == 6
    assert not any(card.card for u in updates for pile in u.piles for card in pile.cards)
    assert not any(seat.get(Plan) for update in updates for seat in update.status.seats)
    assert not any(update.wording or update.logged for update in updates)
    assert player.catch_up().offers == ()
    with pytest.raises(cx.RefusedError, match="hidden until the next player"):
        player.do(Take())


def test_each_person_in_turn_sits_at_the_near_edge():
    player = sit()
    player.hand_over()
    player.do(cx.Play("2H", "discard"))
    assert (player.seat, player.next_person) == (0, 1)

    player.hand_over()
    shown = piles_shown(player)
    places = {name: pile.components.get(cx.Position) for name, pile in shown.items()}
    assert places["hand-1"] == cx.Position(0, -2)
    assert (places["hand-2"], places["hand-0"]) == (cx.Position(-1.5, 2), cx.Position(1.5, 2))
    assert places["deck"] == cx.Position(-1, 0)
    assert shown["hand-1"].components.get(cx.Hand).facing == 0
    assert shown["hand-1"].components.get(cx.Label) == cx.Label("Player 2", "below")
    assert [held.card.code for held in shown["hand-1"].cards] == ["3S", "4D"]
    assert [held.card for held in shown["hand-0"].cards] == [None]


def test_the_computer_plays_between_two_people_without_a_curtain_of_its_own():
    player = sit()
    for card in ("2H", "3S"):
        player.hand_over()
        player.do(cx.Play(card, "discard"))
    assert (player.next_person, player.computers_seat) == (None, 2)
    let_computer_play(player)
    assert (player.next_person, player.seat) == (0, 1)


def test_open_hands_are_all_shown_and_input_follows_the_turn_through_undo():
    player = sit(people=3, testing=True)
    shown = piles_shown(player)
    assert all(held.card for n in range(3) for held in shown[f"hand-{n}"].cards)
    assert shown["deck"].cards[0].card is None

    player.do(Take())
    player.do(cx.Play("3S", "discard"))
    assert (player.seat, player.next_person) == (2, None)
    player.undo()
    assert player.seat == 1
    player.restart()
    assert (player.seat, player.table.position()["deck"]) == (0, ["-KS"])


@pytest.mark.parametrize("people", [0, 4])
def test_people_must_fit_the_seats(people):
    with pytest.raises(cx.SetupError, match=f"people={people} cannot sit at 3 seats"):
        sit(people=people)


def test_no_frame_or_word_shows_one_persons_cards_to_the_other(drive):
    driver = drive(game, position=HANDS, options={"people": 3}, size=SIZE)
    driver.keys("escape", "h")
    assert "Player 1’s turn" in driver.words
    assert faces_on(driver) == set()

    driver.click("Show my cards")
    driver.click("Take")
    for _ in range(600):
        assert faces_on(driver) <= {"2H", "9C", "KS"}
        if "Player 2’s turn" in driver.words:
            break
        driver.step()
    assert (faces_on(driver), log_on(driver)) == (set(), "")

    driver.settle()
    driver.keys("enter")
    assert "Player 1 takes 1 card from the deck." in log_on(driver)
    for _ in range(30):
        assert faces_on(driver) == {"3S", "4D"}
        assert "king" not in " ".join([*driver.words, log_on(driver)])
        driver.step()
    stage = driver._stage
    mine = [card for card, _ in stage.query(cx.Card)]
    assert all(abs(stage.need(card, Pose).angle) < 10 for card in mine)
    assert driver.point("hand-1")[1] > driver.point("deck")[1] > driver.point("hand-0")[1]


def test_a_sorted_hand_is_still_sorted_at_its_next_turn_and_the_winner_is_named(drive):
    position = {"hand-0": ["2H", "9C", "JD"], "hand-1": ["3S", "4D"]}
    driver = drive(game, position=position, options={"seats": 2}, size=SIZE)

    def order():
        stage = driver._stage
        cards = [
            (stage.need(entity, Rest).x, card.code)
            for entity, card in stage.query(cx.Card)
            if stage.need(entity, InPile).pile == stage.piles["hand-0"]
        ]
        return [code for _, code in sorted(cards)]

    def play(card):
        driver.tap(card)
        driver.settle()
        if not driver.table.over:
            driver.click("Show my cards")

    driver.click("Show my cards")
    driver.drag("2H", "JD")
    driver.settle()
    assert order() == ["9C", "JD", "2H"]
    play("9C")
    play("3S")
    assert order() == ["JD", "2H"]
    play("JD")
    play("4D")
    assert "Player 2 wins" in driver.words
    assert "win" in driver.sounds


def test_notices_call_a_seat_by_its_label(drive):
    def name_them(table):
        table.seat(0).set(cx.Label("Ada\ndealer"))
        table.seat(1).set(cx.Label("You"))

    driver = drive(shedding(also=name_them, seats=cx.Seats(2, people=2)), size=SIZE)
    assert "Ada’s turn" in driver.words
    driver.click("Show my cards")
    driver._runner.match.do(driver.table.legal_actions(0)[0], 0)
    driver.settle()
    assert "Player 2’s turn" in driver.words

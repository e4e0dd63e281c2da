import random

import numpy as np
import pytest
import skirmish
from skirmish import Attack, Cast, Muster
from support import handle_of

import cardecs as cx
from cardecs.geometry.camera import Camera
from cardecs.stage.state import ROOT, Pose, Toast

SMALL = (480, 400)


class Player:
    """A driver, with cards found by title."""

    def __init__(self, driver):
        self.driver, self.table = driver, driver.table

    def __getattr__(self, name):
        return getattr(self.driver, name)

    def __call__(self, title, pile=None):
        piles = [pile] if pile else ["hand", "row", "foes"]
        return next(c for name in piles for c in skirmish.titled(self.table, name, title))

    def slot(self, index):
        return cx.Slot(self.table["row"], index)

    def titles(self, things):
        return [thing.card.title for thing in things]

    def muster(self):
        self.table.do(Muster("hand#0", 0))
        self._stage.fast_forward()
        self.step()

    def pose(self, card):
        return self._stage.need(self._stage.cards[handle_of(card)], Pose)


@pytest.fixture
def you(drive):
    return Player(drive(skirmish.game, size=SMALL))


PLAYABLE = ["Archer", "Bolt", "Book", "Purse", "Squire"]


def test_playable_cards_glow_and_a_dear_one_says_why_not(you):
    assert sorted(you.titles(you.lit)) == PLAYABLE
    picture = you.pixels().astype(int)
    is_lime = (picture[..., 1] > 230) & (picture[..., 0] < 190) & (picture[..., 2] < 140)
    columns = np.nonzero(is_lime.any(axis=0))[0]
    assert columns.min() < you.point(you("Squire"))[0] < columns.max() < you.point("discard")[0]
    you.tap(you("Giant"))
    assert "The Giant costs too much." in you.words


def test_a_row_opens_a_gap_where_the_card_then_goes(you):
    you.aim(you("Squire"))
    assert you.lit == [you.slot(0)]
    you.tap(you.slot(0))
    squire = you("Squire")
    you.aim(you("Archer"))
    assert you.pose(squire).x == 0
    for index, x in ((0, 0.5), (1, -0.5)):
        you.hover(you.slot(index))
        assert you.pose(squire).x == pytest.approx(x)
    you.tap(you.slot(0))
    you.settle()
    assert (you.pose(you("Archer"))[:2], len(you.table.actions)) == ((-0.5, 0), 1)
    you.tap(you("Wolf"))
    assert you.table.actions[-1] == Muster("hand#0", 0, "foes#1")
    # It stays in its slot while the coins are paid, and so never goes back to the hand.
    for _ in range(50):
        you.step()
        assert you.pose(you("Archer"))[:2] == pytest.approx((-0.5, 0), abs=0.01)


def test_drags_play_a_slot_a_target_and_a_card_with_no_steps(you):
    you.drag(you("Squire"), you.slot(0))
    you.drag(you("Bolt"), you("Rat"))
    you.drag(you("Purse"), you("Giant"))
    assert len(you.table.actions) == 2
    you.drag(you("Purse"), (100, 150))
    you.drag(you("Squire"), "pot")
    assert you.table.actions == [
        Muster("hand#0", 0),
        Cast("hand#1", ("foes#0",)),
        Cast("hand#2"),
        Attack("row#0", "pot"),
    ]


def test_a_step_in_a_browsable_pile_opens_it_and_a_wrong_pick_says_why(you):
    you.aim(you("Book"), you("Rat", "discard"))
    assert {"Discard: 2 cards", "A Rat is not worth raising."} <= set(you.words)
    you.tap(you("Wolf", "discard"))
    assert you.titles(you.lit) == ["Rat", "Wolf"]
    you.tap(you("Thief"))
    assert "A hidden card cannot be hit." in you.words
    you.tap("deck")
    assert "That cannot be the target. Choose one that is lit." in you.words
    you.tap(you("Rat"))
    assert you.table.actions == [Cast("hand#3", ("discard#1", "foes#0"))]


def test_two_actions_at_one_target_are_told_apart_by_their_wordings(you):
    you.muster()
    you.aim(you("Squire"), you("Wolf"))
    assert {"Attack", "Feint"} <= set(you.words)
    you.click("Feint")
    assert you.table.actions[1:] == [Attack("row#0", "foes#1", is_a_feint=True)]


def test_every_way_of_cancelling_leaves_the_table_as_it_was(you):
    archer = you("Archer")
    you.move((1, 100))
    before = you.pose(archer)
    for cancel in (
        lambda: you.keys("escape"),
        you.right_click,
        lambda: you.tap(archer),
        lambda: you.tap((3, 200)),
        you.lose_focus,
        lambda: you.resize(SMALL),
    ):
        you.aim(archer, you.slot(0))
        assert you.titles(you.lit) == ["Rat", "Wolf"]
        cancel()
        you.move((1, 100))
        you._stage.fast_forward()
        assert (sorted(you.titles(you.lit)), you.pose(archer)) == (PLAYABLE, before)
    you.aim(you("Book"))
    you.click("Cancel")
    you.press(archer)
    you.move(you.slot(0))
    you.lose_focus()
    you.release()
    assert (sorted(you.titles(you.lit)), you.table.actions) == (PLAYABLE, [])


def test_a_change_to_the_table_ends_an_aim(you):
    you.aim(you("Bolt"))
    rat = you.point(you("Rat"))
    you.table.do(Cast("hand#4"))
    you.tap(rat)
    assert you.table.actions == [Cast("hand#4")]


def test_all_of_it_by_keys(you):
    you.keys("left", "enter", "enter")
    you.keys("enter", "right", "enter", "right", "enter")
    you.keys("right", "enter", "enter", "enter")
    you.keys("up", "left", "enter", "right", "enter", "down", "enter")
    assert you.table.actions == [
        Muster("hand#0", 0),
        Muster("hand#0", 1, "foes#1"),
        Cast("hand#1", ("discard#1", "foes#0")),
        Attack("row#0", "foes#1", is_a_feint=True),
    ]


def test_a_hint_shows_its_steps_and_enter_follows_it(you):
    you._runner.channel.hints.advisor._plan = (advice := Muster("hand#1", 0, "foes#1"),)
    x, y = you.point(you("Wolf"))
    before = you.pixels()[y - 40 : y + 40, x - 30 : x + 30]
    you.keys("h")
    assert (you.pixels()[y - 40 : y + 40, x - 30 : x + 30] != before).any()
    you.keys("enter", "enter", "enter")
    assert you.table.actions == [advice]


def test_random_input_breaks_nothing_and_a_still_table_is_not_redrawn(you):
    chance, stage = random.Random(5), you._stage
    keys = ["left", "right", "up", "down", "enter", "enter", "space", "escape"]
    for _ in range(250):
        you.step(chance.choice([0, 0, 0, 20]))
        lit = [card for card in you.lit if isinstance(card, cx.TableCard)]
        cards = [card for pile in you.table.piles() for card in pile]
        card = chance.choice(lit if lit and chance.random() < 0.6 else cards)
        pose = you.pose(card)
        x, y = stage.need(ROOT, Camera).pixel_of(pose.x, pose.y)
        spot = chance.choice([(x, y), (x, y), (chance.randrange(480), chance.randrange(60, 340))])
        move = chance.choice([you.tap, you.tap, you.press, you.move, you.release, you.keys])
        if move == you.release:
            move()
        else:
            move(chance.choice(keys) if move == you.keys else spot)
    assert len(you.table.actions) > 3
    you.release()
    you.keys("escape", "escape", "escape")
    you.wait(0.1)
    you.settle()
    stage.remove(ROOT, Toast)
    you.step()
    you.pixels()
    you.step(3)
    assert not stage.renderer.is_stale


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda t: cx.Aim("hand#0"), "Aim takes a card first"),
        (lambda t: cx.Aim(t["hand"].top, "row"), "cannot be a step"),
        (lambda t: cx.Slot(t["foes"], 4), "Give 0 to 3"),
        (lambda t: cx.Flash(t["foes"], "blink"), "flash style"),
        (lambda t: cx.Lunge(t["foes"], t["row"]), "Lunge takes a card first"),
        (lambda t: cx.Amount(cx.Button("Bet"), "chips", 5, 4), "the lower first"),
        (lambda t: cx.Amount(cx.Button("Bet"), "chips", 1, 4, presets=[("Half", 1.5)]), "pairs"),
        (lambda t: cx.Badge("", icon="ear"), "badge icon"),
    ],
)
def test_a_wrong_declaration_names_its_mend(make, message):
    with pytest.raises(cx.SetupError, match=message):
        make(skirmish.game.start(seed=0))


def test_the_keyboards_cursor_shows_on_a_card_that_glows(you):
    def sky():
        red, green, blue = np.moveaxis(you.pixels().astype(int), 2, 0)
        return ((abs(red - 107) < 20) & (abs(green - 214) < 20) & (blue > 235)).sum()

    assert not sky()
    you.keys("right")
    shown = sky()
    # The glows are made anew when the cards come to rest after a change.
    you._display.graph.show("glows", {})
    you.resize((SMALL[0] + 1, SMALL[1]))
    you.settle()
    assert sky() > shown * 0.8 > 60

"""Amounts, warnings, and all that is there to be read: enlargements, browsers, logs and effects."""

from dataclasses import dataclass

import pytest
import skirmish
from skirmish import Attack, Bet, Muster, Told
from support import handle_of

import cardecs as cx
from cardecs.match.feeds import feed_for
from cardecs.protocol.update import Effect
from cardecs.rules.engine import engine_of
from cardecs.rules.feed import Feed
from cardecs.rules.log import effect_of
from cardecs.rules.viewer import Viewer
from cardecs.stage.effects import Performing
from cardecs.stage.state import ROOT, Pose
from cardecs.stage.widgets.model import Widgets

SMALL = (480, 400)


def shown(driver, kind):
    return [w for w in driver._stage.need(ROOT, Widgets).shown if w.kind == kind]


def pose_of(driver, card):
    return driver._stage.need(driver._stage.cards[handle_of(card)], Pose)


def logged(feed):
    return [line for update in feed.take() for line in update.logged if line]


def test_an_amount_allows_its_steps_its_top_and_its_presets_and_no_more():
    table = skirmish.game.start(seed=0)
    allowed = [chips for chips in range(-5, 210) if table.refusal(Bet(chips)) is None]
    assert allowed == sorted({*range(10, 200, 4), 66, 200})
    assert table.refusal(Bet("14")) is not None


def test_the_slider_is_set_by_pointer_preset_wheel_and_keys(drive):
    you = drive(skirmish.game, size=SMALL)

    def button():
        return next(word for word in you.words if word.startswith("Bet "))

    assert button() == "Bet 10"
    you.click("Bet")
    assert 100 <= you.controls["Bet"] <= 110
    you.click("Third")
    you.click("More")
    assert button() == "Bet 70"
    you.click("Bet")
    middle = you.controls["Bet"]
    you.scroll(2)
    assert you.controls["Bet"] == middle + 8
    for keys, value in ((["end"], 200), (["left"], 198), (["home", "page_up"], 50), ("122", 122)):
        you.keys(*keys)
        assert button() == f"Bet {value}"
    you.keys("enter")
    assert you.table.actions == [Bet(122)]
    you._runner.channel.hints.advisor._plan = (Bet(30),)
    you.keys("h")
    you.step()
    assert button() == "Bet 30"


def test_a_warning_asks_first_and_only_about_the_table_that_it_saw(drive):
    you = drive(skirmish.game, size=SMALL)
    you.keys("end", "b")
    assert "That is all your coins." in you.words
    you.keys("escape", "b")
    you.table.do(Muster("hand#0", 0))
    you.click("Yes")
    assert len(you.table.actions) == 1
    you.keys("end", "b", "enter")
    assert len(you.table.actions) == 1
    you.keys("end", "b", "tab", "enter")
    assert you.table.actions[1:] == [Bet(198)]


@pytest.mark.parametrize("size", [(1280, 720), (480, 800)])
def test_a_card_that_is_seen_enlarges_within_the_window_and_clear_of_the_pointer(drive, size):
    you = drive(skirmish.game, size=size)
    for card in (you.table["hand"].cards[0], you.table["foes"].cards[1], you.table["discard"].top):
        x, y = you.point(card)
        you.move(card)
        (large,) = shown(you, "enlarged")
        left, top, width, height = large.box
        assert you.enlarged == card.card.title
        assert width - 28 >= 220
        assert 0 <= left + 14 < left + width - 14 <= size[0]
        assert 0 <= top + 14 < top + height - 14 <= size[1]
        assert not large.contains(x, y, -14)
    for hidden in ("foes", "deck"):
        you.move(you.table[hidden].top)
        assert you.enlarged is None
    you.keys("left", "right")
    assert you.enlarged == "Archer"


def test_a_browser_shows_what_the_seat_may_see_and_follows_its_pile(drive):
    you = drive(skirmish.game, size=(480, 800))
    you.tap("deck")
    assert [widget.face.card for widget in shown(you, "card")] == [None]
    you.keys("escape")
    you.tap("discard")
    you.table.do(skirmish.Cast("hand#4"))
    you._stage.fast_forward()
    you.keys("right", "right")
    assert [widget.text for widget in shown(you, "card")] == ["Purse", "Wolf", "Rat"]
    assert you.enlarged == "Wolf"


def test_the_log_keeps_clear_of_the_cards_scrolls_and_follows_undo(drive):
    you = drive(skirmish.game, size=(720, 400))
    for _ in range(19):
        you.table.do(Bet(10))
    you.table.undo()
    you._stage.fast_forward()
    you.step()
    assert you.log == ["The game begins.", *["Bet 10."] * 18]
    widgets = you._stage.need(ROOT, Widgets)
    assert all(widgets.at(*you.point(pile)) is None for pile in you.table.piles())
    assert "The game begins." not in you.words
    you.move((650, 200))
    you.scroll(30)
    assert "The game begins." in you.words
    you.click("Later")
    assert "The game begins." not in you.words
    you.resize(SMALL)
    assert not shown(you, "logged")
    you.keys("l")
    assert shown(you, "logged")


def test_a_log_is_rebuilt_in_the_words_of_its_time_and_of_its_seat():
    table = skirmish.game.start(seed=0)
    live = Feed(table, 1, show_deal=True)
    table.do(Muster("hand#0", 0))
    before = table.view(0)
    assert logged(live) == logged(Feed(table, 1)) == ["The game begins.", "Mustered Squire."]
    assert table.view(0) == before

    game = cx.Game("drawing", seats=2)

    @game.setup
    def lay_out(table):
        hand = table.pile(
            "hand", cx.Owner(0), cx.Private(), cx.Face(), cards=[skirmish.card("Rat")]
        )
        table.pile("open")
        table.set(cx.Log())
        table.emit(Told("Drew", hand.top))

    @game.action
    @dataclass(frozen=True)
    class Show(cx.Action):
        def apply(self, table, seat):
            table.move(table["hand"].top, "open")

    table = game.start(seed=0)
    table.do(Show())
    assert logged(Feed(table, 0)) == ["Drew Rat."]
    assert logged(Feed(table, 1)) == ["Drew."]
    assert logged(feed_for(table, [0], curtained=True)) == []


def test_a_flash_does_not_tell_what_or_where_a_hidden_card_is():
    table = skirmish.game.start(seed=0)
    held, lurking, first = table["hand"].top, table["foes"].top, Viewer(0, (0,))
    assert effect_of(cx.Flash(held, "glow", "+1"), first) == Effect("glow", handle_of(held), "+1")
    assert effect_of(cx.Flash(held, "glow", "+1"), Viewer(1, (1,))) is None
    assert effect_of(cx.Flash(table["deck"].top), first) is None
    assert effect_of(cx.Flash(lurking, "shake", "−1"), first) == Effect("shake", handle_of(lurking))


def test_a_lunge_lands_before_its_flash_and_the_log_waits_for_both(drive):
    you = drive(skirmish.game, size=SMALL)
    you.table.do(Muster("hand#0", 0))
    you._stage.fast_forward()
    squire, wolf = you.table["row"].top, you.table["foes"].cards[1]
    rests = pose_of(you, squire), pose_of(you, wolf)
    you.table.do(Attack("row#0", "foes#1"))
    frames = []
    for _ in range(110):
        you.step()
        frames.append((pose_of(you, squire).y, pose_of(you, wolf).x, "Hurt Wolf." in you.log))
    struck = max(range(110), key=lambda frame: frames[frame][0])
    shaking = [frame for frame in range(110) if frames[frame][1] != rests[1].x]
    told = next(frame for frame in range(110) if frames[frame][2])
    assert frames[struck][0] > 0.8
    assert struck <= shaking[0] < shaking[-1] <= told
    assert (pose_of(you, squire), pose_of(you, wolf)) == rests
    assert not you._stage.any(Performing)

    you.table.do(Attack("row#0", "foes#1"))
    you.step(12)
    you.keys("escape")
    assert (pose_of(you, squire), pose_of(you, wolf)) == rests


def test_an_eye_is_closed_on_a_hidden_card_and_a_spotlit_card_stands_out(drive):
    you = drive(skirmish.game, size=SMALL)
    rat = you.table["foes"].cards[0]
    before = pose_of(you, rat)
    engine_of(you.table).improvise(
        lambda: [rat.set(cx.Badge("", icon="eye")), rat.set(cx.Spotlight())]
    )
    you.settle()
    assert [badge.detail for badge in shown(you, "badge")] == ["eye", "closed-eye"]
    assert pose_of(you, rat).y > before.y + 0.1
    assert [pose_of(you, card).x for card in you.table["foes"]] == [-1, 0, 1]


def test_a_toast_covers_no_card_where_there_is_room(drive):
    you = drive(skirmish.game, size=(640, 400))
    you.tap(you.table["hand"].top)
    (toast,), scale = shown(you, "refusal"), you._stage.need(ROOT, Widgets).scale
    left, top, width, height = (round(part * scale) for part in toast.box)
    points = [(x, y) for x in range(left, left + width, 12) for y in (top, top + height)]
    assert not any(map(you.card_at, points))


def test_tab_reaches_the_tools(drive):
    you = drive("klondike", size=SMALL)
    you.keys("shift+tab", "left", "enter")
    assert "Animation speed" in you.controls

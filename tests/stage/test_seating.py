"""Tables with zones lay themselves out, for any seats, any viewer and any window."""

import itertools
import math
from functools import partial

import pytest
import zoned

import cardecs as cx
from cardecs import kits
from cardecs.authoring.catalogue import find_game_or_scene
from cardecs.cards.chance import Chance
from cardecs.checking.report import report_on
from cardecs.components.structure import Contents
from cardecs.geometry.camera import Camera
from cardecs.geometry.shapes import Place, Rect
from cardecs.match.match import Match
from cardecs.rules.engine import engine_of
from cardecs.stage.hud.listing import widgets_of
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT, Rest
from cardecs.stage.viewing import Viewport
from cardecs.stage.widgets.plates import GLOW
from cardecs.storage.preferences import Preferences
from cardecs.systems.layout import zone_needs
from cardecs.systems.present.readouts import place_readouts
from cardecs.systems.schedule.layout import LAYOUT_SYSTEMS
from cardecs.testing import table_from

WIDE, TALL = (1280, 720), (390, 844)
SIZES = WIDE, TALL, (1920, 1080), (844, 390), (800, 800)


class Window:
    """One viewer's picture of a table, in pixels, with y running down."""

    def __init__(self, table, size=WIDE, seats=(0,), systems=LAYOUT_SYSTEMS):
        self.table = table
        channel = Match(table, people=range(table.seats)).join(seats)
        self.stage = Stage(channel, Preferences(), systems, size)
        self.resize(size)

    def resize(self, size):
        self.size = size
        self.stage.set(ROOT, Viewport(*size))
        self.settle()

    def settle(self):
        self.stage.fast_forward()
        self.stage.fast_forward()

    def change(self, change):
        engine_of(self.table).improvise(change)
        self.settle()

    def rests(self, name):
        cards = self.stage.need(self.stage.piles[name], Contents).cards
        return [
            (self.stage.need(c, Rest), self.stage.nearest(c, cx.Size, cx.Size())) for c in cards
        ]

    def cards(self, name):
        camera, boxes = self.stage.need(ROOT, Camera), []
        for rest, size in self.rests(name):
            box = Place(rest.x, rest.y, rest.angle).bounds(size.width, size.height)
            corners = camera.pixel_of(box.left, box.top), camera.pixel_of(box.right, box.bottom)
            boxes.append(Rect(*corners[0], *corners[1]))
        return boxes

    def card_width(self, name):
        return self.rests(name)[0][1].width * self.stage.need(ROOT, Camera).pixels_a_unit(0)

    def widgets(self, *kinds):
        widgets = widgets_of(self.stage)
        for widget in widgets.shown:
            if widget.kind in kinds or ("button" in kinds and widget.button):
                x, y, width, height = (side * widgets.scale for side in widget.box)
                glow = GLOW * widget.amount * widgets.scale * bool(widget.plate)
                yield widget, Rect(x, y, x + width, y + height).grown(-glow)

    def plates(self):
        return [box for _, box in self.widgets("plate")]

    def parts(self):
        """Each thing that is drawn, after the name of those that it may overlap."""
        for pile in self.table.piles():
            zone = pile.get(cx.Zone)
            is_hidden_hand = zone == cx.Zone("hand") and pile.get(cx.Private) is not None
            holder = f"plate {pile.owner}" if is_hidden_hand else pile.name
            if zone != cx.Zone("away"):
                yield from ((holder, box) for box in self.cards(pile.name))
        yield from ((f"plate {seat}", box) for seat, box in enumerate(self.plates()))
        yield from ((w.text, box) for w, box in self.widgets("badge", "status", "button"))


def started(kind, seats, **settings):
    return zoned.game_of(kind, seats, **settings).start(seed=1)


def assert_clear(window):
    parts = [(holder, box.grown(-3)) for holder, box in window.parts()]
    for holder, box in parts:
        is_inside = min(box) >= 0 and box.right <= window.size[0] and box.top <= window.size[1]
        assert is_inside, (holder, window.size)
    for (one, box), (other, beside) in itertools.combinations(parts, 2):
        assert one == other or not box.overlap(beside), (one, other, window.size)


def bearing(box, about):
    """In degrees, clockwise from straight down."""
    (x, y), (x0, y0) = box.centre, about
    return math.degrees(math.atan2(x0 - x, y - y0)) % 360


@pytest.mark.parametrize("seats", range(2, 9))
@pytest.mark.parametrize("kind", zoned.KINDS)
def test_nothing_overlaps_or_leaves_the_window(kind, seats):
    window = Window(started(kind, seats))
    for size in (WIDE, TALL, SIZES[2 + (seats + zoned.KINDS.index(kind)) % 3]):
        window.resize(size)
        assert_clear(window)


@pytest.mark.parametrize("size", [WIDE, TALL])
@pytest.mark.parametrize("viewer", [0, 1, 2, 3, 4, None])
def test_the_viewer_is_at_the_bottom_with_the_largest_cards_and_seats_run_clockwise(viewer, size):
    window = Window(started(zoned.dummy, 5), size, () if viewer is None else (viewer,))
    assert_clear(window)
    near, plates = viewer or 0, window.plates()
    others = [p.name for p in window.table.piles() if p.name not in (f"hand-{near}", "pack")]
    lowest = max(box.top for name in others if name != f"won-{near}" for box in window.cards(name))
    assert lowest < min(box.bottom for box in window.cards(f"hand-{near}"))
    assert window.card_width(f"hand-{near}") > max(map(window.card_width, others))
    centre = Rect.around(window.cards("trick")).centre
    rivals = [(near + step) % 5 for step in range(1, 5)]
    for boxes in (plates, window.cards("trick")):
        bearings = [bearing(boxes[seat], centre) for seat in rivals]
        assert bearings == sorted(bearings)
    assert max(window.cards("trick"), key=lambda box: box.top).top == pytest.approx(
        window.cards("trick")[near].top, abs=6
    )


@pytest.mark.parametrize("size", [WIDE, TALL])
def test_an_open_hand_is_upright_and_every_index_shows(size):
    for open_seat in (1, 2, 3):
        window, name = Window(started(zoned.tricks, 4), size), f"hand-{open_seat}"
        window.change(partial(window.table[name].remove, cx.Private))
        assert {rest.angle for rest, _ in window.rests(name)} == {0}
        assert window.card_width(name) >= 40
        heights = [rest.z for rest, _ in window.rests(name)]
        cards = list(zip(window.cards(name), heights, strict=True))
        for box, z in cards:
            index = Rect(
                box.left, box.bottom, box.left + box.width * 0.4, box.bottom + box.width / 2
            )
            assert not any(index.overlap(other) for other, above in cards if above > z)


def poker():
    game = cx.Game("poker", seats=4)
    game.flow = kits.Blinds((5, 10, 20, 40)), kits.Deal(5, sort="rank"), kits.BettingRound(10)
    return game.start(seed=4)


@pytest.mark.parametrize("size", [WIDE, TALL, (844, 390)])
def test_the_viewers_bet_is_clear_of_the_slider_and_the_status(size):
    window = Window(poker(), size)
    at, camera = (
        window.stage.need(window.stage.piles["bet-0"], cx.Position),
        window.stage.need(ROOT, Camera),
    )
    _, foot = camera.pixel_of(at.x, at.y - 0.3)
    assert foot < min(box.bottom for _, box in window.widgets("status"))


def test_an_open_hand_that_sorts_by_rank_keeps_that_order():
    window = Window(poker())
    window.change(partial(window.table["hand-2"].remove, cx.Private))
    cards = zip(
        window.cards("hand-2"),
        window.stage.need(window.stage.piles["hand-2"], Contents).cards,
        strict=True,
    )
    ranks = [window.stage.need(card, cx.Card).rank for _, card in sorted(cards)]
    assert ranks == sorted(ranks, key=lambda rank: (rank - 2) % 13)


def test_a_plate_tells_of_its_seat():
    table = started(zoned.tricks, 4, teams=2)
    engine_of(table).improvise(lambda: (table.score(-30, seat=1), table.set(cx.Dealer(3))))
    plates = [widget.plate for widget, _ in Window(table).widgets("plate")]
    assert [plate.score for plate in plates] == ["0", "−30", "0", "−30"]
    assert [plate.is_dealer for plate in plates] == [False, False, False, True]
    assert [plate.is_lit for plate in plates] == [seat == table.turn for seat in range(4)]
    assert plates[0].color == plates[2].color != plates[1].color == plates[3].color
    assert [(f.name, f.value) for f in plates[2].figures] == [("Bid", "3"), ("Tricks", "10")]


@pytest.mark.parametrize("size", [WIDE, TALL])
def test_plates_and_sizes_stay_as_the_cards_are_played(size):
    window = Window(started(zoned.tricks, 4), size)
    table, before = window.table, (window.plates(), window.card_width("hand-0"))

    def play_a_trick():
        table.move(table["trick"], "won-1")
        for player in table.players:
            table.move(player.hand.top, "trick")

    for _ in range(12):
        window.change(play_a_trick)
        assert (window.plates(), window.card_width("hand-0")) == before


@pytest.mark.parametrize("size", [WIDE, TALL])
@pytest.mark.parametrize("name", ["hearts", "oh-hell", "gin-rummy", "cribbage"])
def test_no_plate_moves_in_the_course_of_a_game(name, size):
    window, chance = Window(find_game_or_scene(name).start(seed=1), size), Chance(1)
    table, before = window.table, window.plates()
    for _ in range(22):
        seat = table.need(cx.Waiting).seats[-1]
        actions = table.legal_actions(seat)
        table.do(actions[chance.below(len(actions))], seat)
        window.settle()
        assert window.plates() == before


@pytest.mark.parametrize("size", [WIDE, (1920, 1080)])
@pytest.mark.parametrize("seats", range(5, 9))
def test_in_a_wide_window_each_rival_is_nearest_to_their_own_card_of_the_trick(seats, size):
    window = Window(started(zoned.tricks, seats), size)
    cards = window.cards("trick")
    for seat, plate in list(enumerate(window.plates()))[1:]:
        assert min(cards, key=lambda card: math.dist(card.centre, plate.centre)) == cards[seat]


@pytest.mark.parametrize("size", [WIDE, TALL])
@pytest.mark.parametrize("knocker", [0, 1])
def test_a_hand_that_is_laid_down_keeps_its_room_and_the_stock_stays_put(knocker, size):
    hands = "2H 3H 4H 7S 7D 7C 9C TC JC AS", "2S 3S 4S KH KD 9D 5H 6D QC 8H"
    position = {f"hand-{(knocker + n) % 2}": hand.split() for n, hand in enumerate(hands)}
    position |= {"discard": ["2D"], "stock": ["-5C", "-6C", "-8D"]}
    table = table_from("gin-rummy", position, turn=knocker, options={"hands": 1})
    window = Window(table, size)
    stock, hand = window.cards("stock")[0], Rect.around(window.cards("hand-0"))
    for action in cx.Play("2D"), cx.Answer("knock"), cx.Play("AS"):
        table.do(action)
    for _ in range(60):
        window.stage.frame(0.2)
        assert window.cards("stock")[0].centre[0] == pytest.approx(stock.centre[0], abs=20)
    melds = kits.melds_on(table, table.seat(0))
    assert melds
    assert all(hand.bottom < card.centre[1] < hand.top for card in window.cards(melds[0].name))


def test_words_beside_the_middle_move_no_card():
    window = Window(started(zoned.melds, 2), TALL)
    before = window.cards("discard")
    window.change(partial(window.table["stock"].set, cx.Badge("9 left", side="left")))
    assert [box.centre for box in window.cards("discard")] == [
        pytest.approx(box.centre, abs=0.5) for box in before
    ]


def test_the_room_that_a_panel_took_is_given_back():
    window = Window(started(zoned.dummy, 4), TALL, systems=(*LAYOUT_SYSTEMS, place_readouts))
    before, auction = window.plates(), cx.Panel("Auction", [["No trumps"] * 4] * 6)
    for panel in (auction, cx.Panel("", [])):
        window.change(partial(window.table.set, panel))
        for _ in range(3):
            window.stage.frame(1.0)
        assert (window.plates() != before) == (panel is auction)


def test_a_seats_front_grows_with_its_melds():
    window = Window(started(zoned.melds, 2), TALL)
    for meld in range(3):
        window.change(partial(zoned.fill, window.table, f"more-{meld}", 4, "front", cx.Owner(0)))
        assert_clear(window)
    assert window.card_width("more-2") == window.card_width("run-0") >= 28


def test_a_still_table_is_not_laid_out_again(monkeypatch):
    window = Window(started(zoned.market, 4))
    window.stage.frame(5.0)
    monkeypatch.delattr(zone_needs, "needs_of")
    for _ in range(3):
        window.stage.frame(0.1)
    assert not window.stage.is_stirring


def test_the_check_passes_a_table_with_words_on_every_pile():
    def wordy(table):
        zoned.tricks(table)
        for pile in table.piles():
            pile.set(cx.Label("Cards"))

    report = report_on(zoned.game_of(wordy, 4), games=1, actions=1)
    assert not report.failed, report.text


def test_the_check_reports_a_table_with_more_than_it_can_hold():
    def heaped(table):
        zoned.hands(table, 2)
        for stall in range(150):
            zoned.fill(table, f"stall-{stall}", 1, "middle", cx.Label("A stall of the market"))

    report = report_on(zoned.game_of(heaped, 2), games=1, actions=1)
    assert len(report.failed) == 1
    assert "Zone('away')" in report.text


@pytest.mark.parametrize("size", SIZES[:4], ids=str)
@pytest.mark.parametrize("seats", [2, 4, 5, 6])
def test_a_viewers_tableau_is_one_row_that_keeps_still_while_all_play(seats, size):
    table, chance = find_game_or_scene("nertz").start(seed=1, options={"seats": seats}), Chance(1)
    window = Window(table, size, seats=[1])
    own = ["nertz-1", *(f"column-{n}" for n in range(4, 8)), "waste-1", "stock-1"]

    def places():
        piles = window.stage.piles
        return [window.stage.need(piles[name], cx.Position) for name in (*own, "foundation-0")]

    before = places()
    assert [place.y for place in before[:-1]] == pytest.approx([before[0].y] * 7, abs=1e-3)
    assert [place.x for place in before[:-1]] == sorted(place.x for place in before[:-1])
    assert window.card_width("nertz-1") > 1.2 * window.card_width("nertz-0")
    for move in range(40 * seats):
        if legal := table.legal_actions(move % seats):
            table.do(legal[chance.below(len(legal))], move % seats)
    window.settle()
    assert places() == before
    assert_clear(window)


def test_the_trump_mark_shows_only_while_no_card_could_half_hide_it():
    table, marks = find_game_or_scene("spades").start(seed=1), set()
    for _ in range(14):
        table.do(table.legal_actions()[-1])
        if (mark := table.view(0)["trick"].components.get(cx.Mark)) is not None:
            marks.add((bool(table["trick"]), getattr(mark.symbol, "name", "")))
    assert marks - {(False, "")} == {(False, "spades"), (True, "")}

"""Messages as bytes: what comes back, and what a reader will not be made to do."""

import dataclasses
import enum
import hashlib
import importlib
import json
import math
import pkgutil
import random
import runpy
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import pytest
from support import ROOT

import cardecs as cx
import cardecs.components
from cardecs.art.faces import printed_parts
from cardecs.authoring.catalogue import built_in_scene, find_game, game_names, scene_names
from cardecs.components.secrecy import secrecy
from cardecs.host.pictures import read_picture
from cardecs.match.feeds import feed_for
from cardecs.pages import Chart, Page, Square
from cardecs.printing import Back, Picture, Printing, Template
from cardecs.protocol import codec
from cardecs.protocol.abridging import Abridger
from cardecs.protocol.codec import Decoder, Encoder
from cardecs.protocol.data import Data, Member
from cardecs.protocol.update import Update
from cardecs.protocol.views import Components

ART = ROOT / "examples" / "custom_cards" / "art"


class Parcel(msgspec.Struct, frozen=True, tag="parcel"):
    components: Components
    card: cx.Card | None = None
    page: Page | None = None
    answers: dict[str, Any] = {}


def require_round_trips(updates):
    encoder = Encoder(read_picture)
    reading = {"picture": lambda key: encoder.pictures[key].source, "classes": encoder.classes}
    home, guest = Decoder(Update, **reading), Decoder(Update, **reading)
    abridger = Abridger(encoder.raw)
    assert updates
    for update in updates:
        data = encoder.encode(update)
        assert home.decode(data) == update
        assert guest.decode(codec.enveloped(abridger.abridge(update))) == update
        assert Decoder(Update).decode(data).status.moves == update.status.moves
        assert str(ROOT).encode() not in data
        assert b"art/" not in data
    assert not [k for k in encoder.classes if k.__module__.startswith("cardecs.components")]
    return encoder


@pytest.mark.parametrize("name", game_names())
def test_every_update_of_a_built_in_game_comes_back_whole(name):
    table, chance = find_game(name).start(seed=3), random.Random(3)
    feeds = [feed_for(table, seats, show_deal=True) for seats in ([table.seats - 1], [])]
    for _ in range(25):
        legal = [(a, seat) for seat in range(table.seats) for a in table.legal_actions(seat)]
        if legal:
            table.do(*chance.choice(legal))
    encoder = require_round_trips([update for feed in feeds for update in feed.take()])
    assert bool(encoder.pictures) == (name == "goldkeeper")


@pytest.mark.parametrize("name", scene_names())
def test_every_update_of_a_built_in_scene_comes_back_whole(name, drive, tmp_path, monkeypatch):
    # One scene has a button that saves a theme.
    monkeypatch.chdir(tmp_path)
    scene = built_in_scene(name)
    driver = drive(scene, size=(160, 120), settled=False)
    feed = feed_for(driver.table, [0])
    driver._stage.fast_forward()
    for _, handler in scene._handlers.buttons:
        driver._runner.match.scripts.start([handler])
        driver._stage.fast_forward()
    require_round_trips(feed.take())


def test_custom_cards_are_printed_the_same_by_a_reader_without_their_classes():
    cards = runpy.run_path(str(ART.parent / "make_sheet.py"))["CARDS"]
    game = cx.Game("harbour")
    game.setup(lambda table: table.pile("row", cx.Face(), cx.Mark(cards[-2].suit), cards=cards))
    (update,) = feed_for(game.start(seed=0), [0]).take()
    encoder = require_round_trips([update])
    assert {asset.data for asset in encoder.pictures.values()} == {
        path.read_bytes() for path in ART.iterdir()
    }
    stranger = Decoder(Update, picture=lambda key: encoder.pictures[key].source)
    read = stranger.decode(encoder.encode(update)).piles[0].cards
    faces = [printed_parts(card.components) for card in read]
    assert faces == [printed_parts(card.components) for card in cards]
    assert (faces[-4].text, faces[-4].tags) == ("Deals 4 damage when it rams.", ("Becalmed 2",))


class Element(enum.Enum):
    DEEP_WATER = object()


class Mood(enum.Flag):
    CALM = 1
    WARY = 2


class Pair(NamedTuple):
    low: int
    high: int


@dataclass(frozen=True, slots=True)
class Hand:
    """It shares its name with one of the framework's, and its annotation says nothing."""

    held: "Unknown"  # noqa: F821

    def __post_init__(self):
        MADE.append(self)


MADE = []
VALUES = [
    (1, 1.0, True, None, "text", 2**80, -math.inf),
    frozenset({(1, 2), (3,)}),
    (Decimal("0.10"), Fraction(1, 3)),
    (Element.DEEP_WATER, Mood.CALM | Mood.WARY, Mood(0), cx.Rank.KING),
    Pair(1, 2),
    cx.Card(title="Imp").having(Hand(Hand(()))),
]


@pytest.mark.parametrize("value", VALUES, ids=range(len(VALUES)))
def test_a_games_own_component_is_rebuilt_exactly_and_none_of_its_code_runs(value):
    sent = Parcel(Components([Hand(value), cx.Hand(facing=90)]))
    MADE.clear()
    data = Encoder(read_picture).encode(sent)
    read = Decoder(Parcel, classes=[Hand, Element, Mood, Pair]).decode(data)
    assert (read, repr(read), MADE) == (sent, repr(sent), [])


def test_without_its_class_a_component_is_plain_named_data():
    template = Template(text="{Hand} only")
    data = Encoder(read_picture).encode(Parcel(Components([Hand(Element.DEEP_WATER), template])))
    own, _ = parts = Decoder(Parcel).decode(data).components
    assert isinstance(own, Data)
    assert (type(own).__name__, own.fields) == ("Hand", {"held": Member("Element", "DEEP_WATER")})
    assert printed_parts(parts).text == "Deep water only"


def test_a_path_or_a_function_in_a_games_component_crosses_as_the_name_of_its_type():
    data = Encoder(read_picture).encode(Parcel(Components([Hand((Path("/home/ada"), len))])))
    assert b"ada" not in data
    (own,) = Decoder(Parcel).decode(data).components
    assert [held.fields for held in own.fields["held"]] == [{}, {}]


def test_any_struct_may_be_sent_with_cards_and_dataclasses_in_it():
    moons = cx.Suit("moons", glyph=str(ART / "moon.svg"))
    page = Page("Odds", charts=[Chart("Hard", ["2"], [("9", [Square("H")])])])
    sent = Parcel(Components(), cx.Card(7, moons), page, {"bet": 5})
    data = Encoder(read_picture).encode(sent)
    read = Decoder(Parcel | Update, picture=lambda key: f"cache/{key}").decode(data)
    key = hashlib.sha256((ART / "moon.svg").read_bytes()).hexdigest()[:32]
    assert read.card.suit.glyph == f"cache/{key}.svg"
    assert (read.page, read.answers) == (page, {"bet": 5})


def test_keys_follow_content_and_names_of_designs_are_not_pictures():
    files = {"a/one.PNG": b"same", "b/two.png": b"same", "~/courts": b"planes"}
    encoder = Encoder(files.__getitem__)
    looks = Back("a/one.PNG"), Picture("b/two.png"), Printing(courts="~/courts")
    read = Decoder(Parcel).decode(encoder.encode(Parcel(Components(looks)))).components
    assert read.need(Back).design == read.need(Picture).path
    assert encoder.pictures[read.need(Printing).courts].data == b"planes"
    usual = Parcel(Components([Back("neon"), Printing("jumbo")]))
    assert Decoder(Parcel).decode(encoder.encode(usual)) == usual


def test_every_component_that_a_view_can_hold_is_known_to_the_codec():
    package = cardecs.components
    for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        for kind in vars(importlib.import_module(module.name)).values():
            if isinstance(kind, type) and dataclasses.is_dataclass(kind):
                assert secrecy(kind) == "internal" or codec._OURS[kind.__name__] is kind


def parcel(*components, version=1, **more):
    message = {"type": "parcel", "components": {"@": "Components", "=": components}, **more}
    return json.dumps({"version": version, "message": message})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (parcel(version=2), "version 2"),
        (parcel()[:-3], "truncated"),
        (b"\xff", "cannot be read"),
        (parcel({"@": "Picture", "path": "/etc/passwd"}), "not a picture's key"),
        (parcel({"@": "Back", "design": "../up.png"}), "not a picture's key"),
        (parcel(card={"rank": 1, "suit": {"name": "x", "glyph": "/a.png"}}), "name its type"),
        (parcel({"@": "os.system", "command": "true"}), "os.system"),
        (parcel({"@": "Position", "x": 1e9}), "from -1000 to 1000"),
        (parcel({"@": "Position", "z": 1}), "'z'"),
        (parcel({"@": "Fraction", "=": "1e999999999"}), "Fraction"),
        (parcel({"@": 5}), "cannot be read"),
        (parcel().replace("[]", "[" * 5000 + "]" * 5000), "recursion"),
    ],
    ids=range(12),
)
def test_a_bad_message_is_refused_with_its_cause(data, cause):
    with pytest.raises(cx.InputError, match=cause):
        Decoder(Parcel).decode(data)


@dataclass(frozen=True)
class Note:
    text: str = field(compare=False)


@pytest.mark.parametrize("holder", ["table", "pile", "card"])
def test_a_change_to_a_field_that_is_not_compared_reaches_the_stage(holder, drive):
    def held_by(table):
        return {"table": table, "pile": table["row"], "card": table["row"].top}[holder]

    game = cx.Game("notes")

    @game.setup
    def lay_out(table):
        table.pile("row", cx.Face(), cards=cx.standard_deck()[:1])
        held_by(table).set(Note("old"))

    @game.action
    @dataclass(frozen=True)
    class Write(cx.Action):
        def apply(self, table, seat):
            held_by(table).set(Note("new"))

    driver = drive(game, size=(320, 240))
    driver.click("Write")
    driver.settle()
    assert [note.text for _, note in driver._stage.query(Note)] == ["new"]


def test_an_abridged_update_names_only_what_has_changed_and_needs_the_ones_before():
    table, abridger = find_game("klondike").start(seed=1), Abridger(Encoder(None).raw)
    feed = feed_for(table, [0])
    abridger.abridge(*feed.take())
    table.do(cx.Draw())
    data = codec.enveloped(abridger.abridge(feed.take()[0]))
    message = msgspec.json.decode(data)["message"]
    stock, waste = message["piles"]
    assert message["status"] == {"moves": 1}
    assert [type(card) for card in stock["cards"] + waste["cards"]] == [int] * 23 + [dict]
    assert "components" not in stock | waste
    with pytest.raises(cx.InputError, match="cannot be read"):
        Decoder(Update).decode(data)

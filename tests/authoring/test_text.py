import io
import re
import subprocess
import sys
from dataclasses import dataclass
from typing import Annotated

import pytest
from players import Player
from support import ROOT

import cardecs as cx
from cardecs import kits
from cardecs.authoring.catalogue import built_in_names, installed_game
from cardecs.terminal.console import Console
from cardecs.terminal.playing import play_in_text


@dataclass(frozen=True)
class Options:
    people: int = 1


@dataclass(frozen=True)
class Clock:
    ticks: int = 0


parlour = cx.Game("parlour", options=Options, seats=lambda o: cx.Seats(2, people=o.people))


@parlour.setup
def sit_down(table):
    for seat, card in enumerate(cx.standard_deck(ranks=[13])[:2]):
        own = cx.Owner(seat), cx.Private(), cx.Face()
        table.pile(f"hand-{seat}", *own, cx.Label("mine\x1b[2J"), cards=[card])


@parlour.action
@dataclass(frozen=True)
class Bet(cx.Action):
    chips: int = 10

    def apply(self, table, seat):
        table.score(self.chips)

    def warning(self, table, seat):
        return "Bet it all?" if self.chips == 1000 else None

    def gesture(self, table, seat):
        return cx.Amount(cx.Button("Bet"), "chips", 10, 1000, step=10, presets=[("All in", 1000)])

    @classmethod
    def offer(cls, table, seat):
        return [] if table.get(Clock, Clock()).ticks else [cls(10), cls(20)]


@parlour.action
@dataclass(frozen=True)
class Rules(cx.Action):
    decks: Annotated[int, range(1, 9)] = 1
    jokers: bool = False

    def apply(self, table, seat):
        table.set(Clock(self.decks))

    def gesture(self, table, seat):
        return cx.Form(cx.Button("House rules"))


@parlour.action
@dataclass(frozen=True)
class Tick(cx.Action):
    @classmethod
    def offer(cls, table, seat):
        return [cls()] if table.get(Clock, Clock()).ticks else []

    def apply(self, table, seat):
        table.set(Clock(table.get(Clock).ticks - 1))

    def gesture(self, table, seat):
        return cx.After(0.5)


@parlour.action
@dataclass(frozen=True)
class Pass(cx.Action):
    def refusal(self, table, seat):
        return "Wait for the clock." if table.get(Clock, Clock()).ticks else None

    def apply(self, table, seat):
        table.flip(table[f"hand-{seat}"].top)
        table.flip(table[f"hand-{seat}"].top)
        table.pass_turn()


def play(table, *lines):
    said = io.StringIO()
    play_in_text(Player(table), Console(io.StringIO("".join(f"{x}\n" for x in lines)), said))
    return said.getvalue()


def klondike():
    return installed_game("klondike").start(seed=42)


@pytest.mark.parametrize("typed", ["2", "7H 8S", "7♥ to column-4", "seven hearts", "move 7h"])
def test_an_action_is_taken_by_its_number_or_its_words(typed):
    table = klondike()
    assert "Moved the seven of hearts from column-6 to column-4." in play(table, typed)
    assert table.actions == [cx.Move("7H", "column-4")]


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("6D QH", "must be one rank lower and the other colour."),
        ("6D", "The six of diamonds has nowhere to go."),
        ("move", "Which?"),
        ("0", "There is no action 0. Give 1 to 3."),
        ("9" * 5000, "is not one of your actions"),
        ("hnit", "Did you mean hint?"),
        ("undo", "There is nothing to undo."),
        ("look colum-3", "Did you mean 'column-3'?"),
        ("new draw=2", "Give 1 or 3."),
    ],
    ids=lambda words: words[:12],
)
def test_what_cannot_be_done_is_answered_and_changes_nothing(typed, answer):
    table = klondike()
    assert answer in play(table, typed)
    assert table.actions == []


def test_asking_about_a_hidden_card_does_not_tell_where_it_is():
    def answers(pile):
        position = {"stock": ["-2C"], "column-0": ["-3C", "KH"]}
        position = {name: ["-AS", *cards][name != pile :] for name, cards in position.items()}
        table = installed_game("klondike").start(position=position)
        return play(table, "AS", "AS foundation-0", "look AS", "inspect AS").partition("> AS")[2]

    assert answers("stock") == answers("column-0")


def test_a_hint_names_its_number_and_undo_and_redo_work():
    table = klondike()
    said = play(table, "hint", "1", "draw", "undo", "undo", "redo")
    assert "Hint: Move the ace of diamonds to the foundation. That is 1." in said
    assert table.actions == [cx.Move("AD", "foundation-2")]


def test_empty_cells_share_a_line_and_each_can_still_be_named():
    table = installed_game("freecell").start(options={"deal": 1})
    assert play(table).count("six of spades to an empty cell") == 1
    play(table, "6S cell-2")
    assert table.card("6S").pile.name == "cell-2"


def test_twins_in_a_hand_share_a_line():
    table = installed_game("goldkeeper").start(seed=3, options={"mode": "two-people"})
    said = play(table, "")
    assert (said.count("Novice (cost"), said.count("Play Novice")) == (2, 1)


def test_a_word_does_only_what_the_list_says():
    table = installed_game("holdem").start(seed=42)
    assert "2. Call " in play(table)
    before = table.actions
    play(table, "check")
    assert table.actions == before


def test_an_amount_is_asked_for_or_typed_and_a_warning_must_be_answered():
    table = parlour.start()
    said = play(table, "bet", "40", "1 $50", "bet 5", "bet", "", "bet all in", "what", "n")
    assert table.actions == [Bet(40), Bet(50)]
    assert "'5' cannot be the amount. Give a number from 10 to 1,000, in steps of 10" in said
    play(table, "bet 1,000", "y")
    assert table.actions[-1] == Bet(1000)


def test_a_form_asks_for_each_field_and_waits_pass_by_themselves():
    table = parlour.start()
    said = play(table, "house rules", "cancel", "house", "12", "3", "")
    assert "Give a whole number from 1 to 8." in said
    assert table.actions == [Rules(3, False), Tick(), Tick(), Tick()]


def test_input_that_ends_in_the_middle_of_a_question_makes_no_action():
    table = parlour.start()
    play(table, "bet")
    assert table.actions == []


def test_each_of_two_people_reads_only_their_own_cards():
    said = play(parlour.start(options={"people": 2}), "", "pass", "", "", "look hand-0")
    first, second = said.split("Player 2, press Enter when only you can see.")
    assert ("king of spades" in first, "king of hearts" in first) == (True, False)
    assert ("king of spades" in second, "king of hearts" in second) == (False, True)
    assert "Player 1: Turned down a card in player 1’s hand." in second
    assert "\x1b" not in said


@pytest.mark.parametrize("name", built_in_names())
def test_every_installed_game_is_played_by_numbers_or_says_why_not(command, name):
    chance = cx.Chance(1)
    typed = "".join(f"{chance.pick({'1': 4, '2': 2, '': 2, 'y': 1})}\n" for _ in range(12))
    flags = ["--text", "--seed", 5, *["--bot", "random"] * (installed_game(name).start().seats > 1)]
    status, said, errors = command("play", name, *flags, typed=typed + "rules\n")
    if name == "nertz":
        assert (status, "real time" in errors) == (2, True)
    else:
        assert (status, errors) == (0, "")
        assert len(set(re.split(r"^> .*$", said, flags=re.M))) > 4


def test_the_game_is_saved_and_resumed(command):
    command("play", "klondike", "--text", "--seed", 42, typed="AD\n")
    assert "foundation-2: ace of diamonds." in command("play", "klondike", "--text")[1]


def test_the_manuals_game_is_played_from_a_utf16_pipe_without_panda3d():
    manual = (ROOT / "docs" / "playing.md").read_text("utf-8")
    line, shown = re.search(r"```console\n\$ cardecs (.*?)\n(.*?)```", manual, re.S).groups()
    typed = "\r\n".join(re.findall(r"^> (.*)", shown, re.M))
    script = "import sys; sys.modules['panda3d'] = None; from cardecs.cli import main; main()"
    result = subprocess.run(
        [sys.executable, "-c", script, *line.split()],
        input=typed.encode("utf-16"),
        capture_output=True,
        cwd=ROOT,
    )
    assert (result.stdout.decode().splitlines(), result.stderr) == (shown.splitlines(), b"")


@dataclass(frozen=True)
class Said(cx.Event):
    text: str

    def wording(self, seat):
        return self.text


def reply_in_a_logged_game(log, *events):
    """What is heard of the second seat's action, which plays the two of spades and draws."""
    game = cx.Game("logged", seats=2)

    @game.setup
    def deal(table):
        table.pile("stock", cx.Face(up=False), cards=cx.standard_deck(ranks=[5]))
        table.pile("heap", cx.Face())
        for seat in range(2):
            spade = cx.standard_deck(ranks=[3 - seat], suits=[cx.SPADES])
            table.pile(f"hand-{seat}", cx.Owner(seat), cx.Private(), cx.Face(), cards=spade)
        table.set(log)

    @game.action
    @dataclass(frozen=True)
    class Lead(cx.Action):
        def apply(self, table, seat):
            table.move(table[f"hand-{seat}"].top, "heap")
            table.deal("stock", f"hand-{seat}")
            for text in events * seat:
                table.emit(Said(text))
            table.pass_turn()

    said = play(game.start(seed=0), "lead").partition("> lead\n")[2].partition("\nstock")[0]
    own_play, _, *reply = filter(None, said.splitlines())
    assert own_play == "You put the three of spades on the heap."
    return reply


PLAYED = "Player 2 puts the two of spades on the heap."
DREW = "Player 2 takes 1 card from the stock."


@pytest.mark.parametrize(
    ("log", "events", "heard"),
    [
        (cx.Log(), (), [PLAYED, DREW]),
        (cx.Log(moves=True), ("Ha.",), [PLAYED, DREW, "Ha."]),
        (cx.Log(), ("Your turn.",), [PLAYED, "Your turn."]),
        (cx.Log(), ("Led the two of spades.",), ["Player 2: Led the two of spades."]),
        (cx.Log(), ("Two of spades from player 2.",), ["Two of spades from player 2."]),
    ],
)
def test_with_a_log_another_seats_move_is_told_once_and_with_its_name(log, events, heard):
    assert reply_in_a_logged_game(log, *events) == heard


auction = cx.Game("auction", seats=2)


@auction.setup
def deal_lots(table):
    kings = cx.standard_deck(ranks=[13])
    for seat in range(2):
        own = cx.Owner(seat), cx.Private(), cx.Face(), cx.Badge("No bid")
        table.pile(f"hand-{seat}", *own, cards=kings[2 * seat : 2 * seat + 2])
        table.seat(seat).set(cx.Label(["South", "West"][seat]))


@auction.action
@dataclass(frozen=True)
class Bid(cx.Action):
    sealed: int = 731
    cards: tuple[str, ...] = ()

    def apply(self, table, seat):
        table[f"hand-{seat}"].set(cx.Badge("Bid made"))
        table.pass_turn()


def test_an_action_that_moves_no_card_is_told_by_what_it_shows_and_not_by_its_fields():
    said = play(auction.start(seed=1), "1")
    (told,) = [line for line in said.splitlines() if "has moved" in line]
    assert told == "West has moved. hand-1: Bid made."


def test_the_usual_wording_names_only_the_cards_that_the_seat_sees():
    table = auction.start(seed=1)
    mine, theirs = table["hand-0"].top, table["hand-1"].top
    bid = Bid(2, (mine.ref, theirs.ref))
    assert bid.wording(table, 0) == f"Bid 2 the {mine.spoken} and card 2 of hand-1"
    assert bid.wording(table, 1) == f"Bid 2 card 2 of hand-0 and the {theirs.spoken}"


@pytest.mark.parametrize("text", ["lot#1", "hand-0#9", "hand-0#", "hand-0#²", "#"])
def test_the_usual_wording_leaves_what_is_no_cards_ref_as_it_is(text):
    assert Bid(2, (text,)).wording(auction.start(seed=1), 0) == f"Bid 2 {text}"


def test_twins_in_a_hand_are_offered_once_and_told_once():
    game = cx.Game("twins")
    deal = kits.Deal(3, deck=cx.standard_deck(ranks=[1]) * 2, turn_up={"discard": 1})
    game.flow = deal, cx.Ask.play("Play.", to="stock"), lambda t: t.move(t["hand-0"], "discard")
    said = play(game.start(position={"hand-0": ["AS", "AH", "AS"]}), "AH")
    assert len(re.findall(r"^\d\. Play the ace of spades", said, re.M)) == 1
    assert "the ace of spades ×2" in said

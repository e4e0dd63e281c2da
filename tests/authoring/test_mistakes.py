"""The usual mistakes, each with `# here` on the line that must be named."""

import pytest

from cardecs.stage.mishaps import Mishap
from cardecs.stage.state import ROOT

GAME = """\
from dataclasses import dataclass
import cardecs as cx
game = cx.Game("mine", hints=False)
@game.setup
def deal(table):
    table.pile("stock", cards=cx.standard_deck(ranks=[1]))
    table.pile("waste", cx.Position(2, 0))
    {setup}
@game.action
@dataclass(frozen=True)
class Go(cx.Action):
    def refusal(self, table, seat):
        {refusal}
    def apply(self, table, seat):
        table.deal("stock", "waste")
        {apply}
{more}
"""
LOOP = """\
@game.system(on=cx.Moved)
def ping(table, moved):  # here
    table.flip(table["waste"].top)
@game.system(on=cx.Flipped)
def pong(table, flipped):
    table.move(flipped.card, "waste")
"""
AT_LOAD = {
    "unknown pile": ({"setup": 'table.deal("stok", "waste")  # here'}, "Did you mean 'stock'?"),
    "unknown pile in a component": (
        {"setup": 'table.pile("more", cx.Draws("wast"))  # here'},
        "Did you mean 'waste'?",
    ),
    "doubled pile": ({"setup": 'table.pile("waste")  # here'}, "two piles named 'waste'"),
    "doubled action": (
        {"more": "@game.action  # here\n@dataclass(frozen=True)\nclass Go(cx.Action): ..."},
        "two actions named Go",
    ),
    "no decorator": (
        {"more": "@dataclass(frozen=True)\nclass Stop(cx.Action):  # here\n    pass"},
        "Write @game.action above it",
    ),
    "no classmethod": (
        {"more": "class Stop(cx.Action):  # here\n    def offer(cls, table, seat): ..."},
        "Stop.offer, on line 18, needs @classmethod",
    ),
    "too few arguments": (
        {"more": "class Stop(cx.Action):  # here\n    def apply(self, table): ..."},
        "must take (self, table, seat)",
    ),
    "card for its name": ({"setup": 'table.card(table["stock"].top)  # here'}, "Use it as it is"),
    "pile for its name": ({"setup": 'table[table["stock"]]  # here'}, "Use it as it is"),
    "write at the top": ({"more": "game.start().score(1)  # here"}, "outside an action"),
    "syntax": ({"more": "def broken(:  # here"}, "invalid syntax"),
    "exit": ({"more": "raise SystemExit  # here"}, "SystemExit"),
}
IN_PLAY = {
    "unknown pile": ({"apply": 'table["wast"].top  # here'}, "Did you mean 'waste'?"),
    "doubled pile": ({"apply": 'table.pile("waste")  # here'}, "two piles named 'waste'"),
    "Python's own": ({"apply": "1 / 0  # here"}, "ZeroDivisionError"),
    "a flag on the table": ({"apply": "table.has_gone = True  # here"}, "in a component"),
    "misspelt verb": ({"apply": 'table.shufle("stock")  # here'}, "Did you mean 'shuffle'?"),
    "a pile's misspelt name": ({"apply": 'table["stock"].crads  # here'}, "Did you mean 'cards'?"),
    "loop": ({"more": LOOP}, "See ping (mine.py, line 18) and pong (mine.py, line 21)."),
}
WRITE_IN_A_REFUSAL = {"refusal": 'table["waste"] and table.score(1)  # here'}


def write(folder, **parts):
    source = GAME.format(**{"setup": "", "refusal": "pass", "apply": "", "more": "", **parts})
    (folder / "mine.py").write_text(source)
    marked = [n for n, line in enumerate(source.splitlines(), 1) if line.endswith("# here")]
    return f"mine.py, line {marked[0]}" if marked else None


def panel(driver):
    mishap = driver._stage.get(ROOT, Mishap)
    return "" if mishap is None else " ".join(f"{row.term} {row.text}" for row in mishap.rows)


@pytest.mark.parametrize("name", [name for name in AT_LOAD if name != "exit"])
def test_a_mistake_at_load_names_its_line_on_the_command_line(command, folder, name):
    parts, words = AT_LOAD[name]
    line = write(folder, **parts)
    status, _, errors = command("play", "mine.py", "--text")
    assert (status, f"{line}: " in errors, words in errors) == (2, True, True), errors


@pytest.mark.parametrize("name", [*IN_PLAY, "write"])
def test_a_mistake_in_play_names_its_line_in_text_and_in_a_replay(command, folder, name):
    parts, words = IN_PLAY.get(name, (WRITE_IN_A_REFUSAL, "outside an action"))
    line = write(folder, **parts)
    _, said, _ = command("play", "mine.py", "--text", typed="go\nlook stock\n")
    assert (f"{line}: " in said, words in said) == (True, True), said
    assert "> look stock\nstock: " in said

    (folder / "r.json").write_text('{"game":"mine","seed":1,"actions":[{"do":"go"},{"do":"go"}]}')
    status, _, errors = command("replay", "r.json", "--game", "mine.py")
    assert (status, f"{line}: " in errors, words in errors) == (2, True, True), errors


@pytest.mark.parametrize("name", IN_PLAY)
def test_a_mistake_in_play_names_its_line_in_a_simulation(command, folder, name):
    parts, words = IN_PLAY[name]
    line = write(folder, **parts)
    said = " ".join("".join(command("simulate", "mine.py", "--games", "1")[1:]).split())
    assert (f"{line}: " in said, words in said) == (True, True), said


@pytest.mark.parametrize("how", ["play --text", "simulate --games 1"])
def test_a_refusal_that_is_no_sentence_names_its_action(command, folder, how):
    write(folder, refusal="return True")
    said = " ".join("".join(command(*how.split(), "mine.py")[1:]).split())
    assert "mine.py, line 11: Go.refusal returned True" in said


@pytest.mark.parametrize("how", ["play --text", "check --games 1", "simulate --games 1"])
@pytest.mark.parametrize(
    ("value", "mend"),
    [('["AS"]', "Give it a tuple"), ('(table["stock"].top,)', "Give card.code")],
)
def test_a_field_that_no_record_could_hold_is_caught_where_it_is_given(
    command, folder, how, value, mend
):
    more = (
        "@game.action\n@dataclass(frozen=True)\nclass Take(cx.Action):\n    cards: tuple\n"
        f"    @classmethod\n    def offer(cls, table, seat):\n        return [cls({value})]  # here"
    )
    line = write(folder, more=more)
    said = " ".join("".join(command(*how.split(), "mine.py")[1:]).split())
    assert (f"{line}: Take.cards" in said, mend in said) == (True, True), said


def test_an_error_takes_the_place_of_the_last_reloads_notice(workbench, folder):
    write(folder)
    driver = workbench(folder / "mine.py")
    for more, has_notice in ("", True), ("1 / 0", False):
        write(folder, more=more)
        driver._showing.mender.reload(driver._stage)
        driver.step()
        assert ("Reloaded mine.py." in driver.words) == has_notice


def test_a_players_mistake_is_not_laid_at_the_authors_door(command, folder):
    command("new", "snap")
    _, _, errors = command("play", "snap.py", "--text", "-o", "jokers=9")
    assert errors.startswith("The option 'jokers' cannot be '9'.")


def test_a_mistake_in_a_module_beside_the_game_names_that_module(command, folder):
    (folder / "helpers.py").write_text("def half(n):\n    return n / 0\n")
    write(folder, setup="import helpers; helpers.half(1)")
    assert "helpers.py, line 2: ZeroDivisionError" in command("play", "mine.py", "--text")[2]


def test_the_window_outlives_every_mistake_and_names_its_line(workbench, folder):
    write(folder)
    driver = workbench(folder / "mine.py")
    mender, good = driver._showing.mender, driver.table
    for parts, words in AT_LOAD.values():
        line = write(folder, **parts)
        mender.reload(driver._stage)
        assert (line in panel(driver), words in panel(driver)) == (True, True), panel(driver)
        assert driver.table is good

    for parts, words in IN_PLAY.values():
        line = write(folder, **parts)
        mender.reload(driver._stage)
        assert panel(driver) == ""
        driver.click("Go")
        assert (line in panel(driver), words in panel(driver)) == (True, True), panel(driver)
        assert len(driver.table["stock"]) == 4

    shown = driver.pixels()
    driver.keys("escape")
    assert panel(driver) == ""
    assert (shown[60:110] != driver.pixels()[60:110]).any(axis=2).mean() > 0.8


def test_rules_that_fail_in_a_position_say_so_once_and_can_be_undone(workbench, folder):
    line = write(folder, **WRITE_IN_A_REFUSAL)
    driver = workbench(folder / "mine.py")
    driver.click("Go")
    driver.step(5)
    assert (line in panel(driver), "outside an action" in panel(driver)) == (True, True)
    assert len(driver.told) == 1

    driver.keys("escape", "u")
    driver.step(5)
    assert (panel(driver), len(driver.table["waste"]), "Go" in driver.words) == ("", 0, True)


def test_a_rule_that_fails_in_the_search_for_a_hint_leaves_the_table_alone(workbench, folder):
    write(folder, apply='1 / (len(table["waste"]) - 3)')
    source = (folder / "mine.py").read_text().replace(", hints=False", "")
    (folder / "mine.py").write_text(
        source.replace("cx.Position(2, 0)", "cx.Position(2, 0), cx.Face(False)")
    )
    driver = workbench(folder / "mine.py")
    driver.keys("h")
    driver.settle()
    assert "ZeroDivisionError" in panel(driver)
    assert len(driver.table["stock"]) == 4

"""The usual mistakes, each with `# here` on the line that must be named."""

import pytest

from cardecs.stage.game_error import GameError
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
    "a system with no event": (
        {"more": "@game.display(on=cx.Moved)  # here\ndef after(table): ..."},
        "A system must take (table, event). after does not.",
    ),
    "a bot with a table": (
        {"more": "@game.bot  # here\ndef keen(table, seat): ..."},
        "A bot must take (decision).",
    ),
    "a result for one seat": (
        {"more": "@game.result  # here\ndef gain(table, seat): ..."},
        "must take (table).",
    ),
    "a setup with too much": (
        {"more": "cx.Game('b').setup(lambda table, options, seats: None)  # here"},
        "must take (table, options).",
    ),
    "seats with no options": ({"more": "cx.Game('b', seats=lambda: 2)  # here"}, "take (options)"),
    "a limit with no pile": ({"setup": "cx.Accepts(at_once=lambda: 1)  # here"}, "take (pile)"),
    "an event's wording with no seat": (
        {"more": "class Went(cx.Event):  # here\n    def wording(self): ..."},
        "must take (self, seat)",
    ),
    "a component not made": ({"setup": 'table.pile("x", cx.Fan.down)  # here'}, "Fan.down(...)"),
    "a rule not called": ({"setup": "cx.Accepts(first=cx.of_suit)  # here"}, "of_suit(...)"),
    "a name from another module": ({"more": "cx.Scene  # here"}, "from cardecs.scenes import"),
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
    "a card turned by hand": (
        {"apply": 'table["stock"].top.face_up = True  # here'},
        "use the table's verbs, such as move, flip and score",
    ),
    "a verb short of an argument": (
        {"apply": 'table.move(table["stock"].top)  # here'},
        "move() ",
    ),
    "a verb's misspelt keyword": ({"apply": "table.score(1, seet=0)  # here"}, "argument 'seet'"),
    "a pile indexed": ({"apply": 'table["stock"][0]  # here'}, "'Pile' object is not subscr"),
    "a Card's own member": ({"apply": 'table["stock"].top.is_red  # here'}, ".card.is_red"),
    "half a card": ({"apply": 'table.deal("stock", "waste", 4 / 2)  # here'}, "a whole number"),
    "exit": ({"apply": "raise SystemExit  # here"}, "SystemExit"),
    "a score set by hand": ({"apply": "table.scores[0] += 1  # here"}, "table.score(points"),
    "one winner": ({"apply": "table.finish(0)  # here"}, "Write [0]."),
    "an absent owner": ({"apply": 'table["stock"].set(cx.Owner(2))  # here'}, "no seat 2"),
    "loop": ({"more": LOOP}, "See ping (mine.py, line 18) and pong (mine.py, line 21)."),
}
WRITE_IN_A_REFUSAL = {"refusal": 'table["waste"] and table.score(1)  # here'}


def write(folder, **parts):
    source = GAME.format(**{"setup": "", "refusal": "pass", "apply": "", "more": "", **parts})
    (folder / "mine.py").write_text(source)
    marked = [n for n, line in enumerate(source.splitlines(), 1) if line.endswith("# here")]
    return f"mine.py, line {marked[0]}" if marked else None


def panel(driver):
    mishap = driver._stage.get(ROOT, GameError)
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


@pytest.mark.parametrize("how", ["simulate", "check"])
@pytest.mark.parametrize("name", IN_PLAY)
def test_a_mistake_in_play_names_its_line_in_a_simulation_and_a_check(command, folder, name, how):
    parts, words = IN_PLAY[name]
    line = write(folder, **parts)
    said = " ".join("".join(command(how, "mine.py", "--games", "1")[1:]).split())
    assert (f"{line}: " in said, words in said) == (True, True), said


@pytest.mark.parametrize("how", ["play --text", "check --games 1"])
@pytest.mark.parametrize(
    ("method", "result", "words"),
    [
        ("offer", "None", "Stop.offer returned None. Return a list of actions"),
        ("offer", "cls()", "Stop.offer returned Stop()."),
        ("offer", "[cls]", "Stop.offer returned [<class 'Stop'>]."),
        ("offer", "iter(['9D'])", "Return a list of actions"),
        ("wording", "None", "Stop.wording returned None."),
        ("gesture", "'Stop'", "Stop.gesture returned 'Stop'."),
    ],
)
def test_a_method_that_returns_the_wrong_thing_is_named(
    command, folder, how, method, result, words
):
    opening = "@classmethod\n    def offer(cls" if method == "offer" else f"def {method}(self"
    more = (
        "@game.action\n@dataclass(frozen=True)\nclass Stop(cx.Action):\n"
        f"    def apply(self, table, seat): ...\n    {opening}, table, seat):  # here\n"
        f"        return {result}"
    )
    line = write(folder, more=more)
    said = " ".join("".join(command(*how.split(), "mine.py")[1:]).split())
    assert (f"{line}: " in said, words in said) == (True, True), said


def test_a_bot_that_tries_a_faulty_action_is_not_blamed_for_it(command, folder):
    bot = "@game.bot\ndef keen(decision):\n    decision.imagine().do(Go())"
    line = write(folder, more=LOOP + bot)
    said = command("simulate", "mine.py", "--bot", "keen", "--games", "1")[1:]
    assert f"{line}: " in "".join(said)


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
        driver._runner.reload()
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
    good = driver.table
    for parts, words in AT_LOAD.values():
        line = write(folder, **parts)
        driver._runner.reload()
        assert (line in panel(driver), words in panel(driver)) == (True, True), panel(driver)
        assert driver.table is good

    for parts, words in IN_PLAY.values():
        line = write(folder, **parts)
        driver._runner.reload()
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

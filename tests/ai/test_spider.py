"""A patience whose stock deals onto its columns, and where only whole runs go home."""

import io

import pytest
from players import Player

import cardecs as cx
from cardecs.ai.solving import solver
from cardecs.bots import solve
from cardecs.terminal.console import Console
from cardecs.terminal.playing import play_in_text
from cardecs.testing import table_from

game = cx.Game("spider")


@game.setup
def deal(table):
    cards = table.shuffled(cx.standard_deck(packs=8, suits=[cx.SPADES]))
    table.pile("stock", cx.Draws("column"), cards=cards)
    table.pile("home", cx.Home())
    for n in range(10):
        builds = cx.Accepts(then=cx.one_down), cx.Gives.face_up_run(cx.one_down & cx.same_suit)
        table.deal("stock", table.pile(f"column-{n}", *builds), 5 + (n < 4), face_up=1)


@game.system(on=cx.Moved)
def tidy(table, moved):
    run, top = moved.target.cards[-13:], moved.source.top
    if top and not top.face_up and moved.source.group == "column":
        table.flip(top)
    ranks = [card.rank for card in run if card.face_up]
    if moved.target.group == "column" and ranks == [*range(13, 0, -1)]:
        table.move(run, "home")
    if len(table["home"]) == 104:
        table.finish([0])


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_it_is_solved(seed):
    table = game.start(seed=seed)
    for action in solve(table, tries=20_000):
        table.do(action)
    assert len(table["home"]) == 104


def test_a_long_search_says_how_it_is_going(monkeypatch):
    monkeypatch.setattr(solver, "_TRIES_A_DEAL", 1)
    told = []
    with pytest.raises(cx.InputError, match="40 deals"):
        solver.winnable(game.start(seed=1), is_seeded=True, tell=told.append)
    assert told[:2] == [solver.SEARCHING, "No win yet, after 5 of 40 deals."]


def say(table, typed):
    said = io.StringIO()
    play_in_text(Player(table), Console(io.StringIO(typed), said))
    return said.getvalue()


def test_twins_are_told_apart_by_their_piles_and_a_deal_is_one_line():
    position = "column-0: 7S; column-8: KS 7S; column-2: 8S; stock: -2S -3S -4S"
    said = say(table_from(game, position), "draw\n")
    assert "seven of spades onto the eight of spades (from column-8)" in said
    assert "the two of spades from the stock to 3 column piles." in said


def test_a_hint_in_a_shortened_list_gives_numbers_that_make_it(monkeypatch):
    monkeypatch.setattr("cardecs.terminal.choices._LONGEST_LIST", 5)
    position = "; ".join(f"column-{n}: -? {7 + n % 2}S" for n in range(9))
    table = table_from(game, position)
    wanted = Player(table).advisor.hint().action
    first, then = say(table, "hint\n").split("That is ")[1].split(".")[0].split(", and then ")
    say(table, f"{first}\n{then}\n")
    assert table.actions == [wanted]

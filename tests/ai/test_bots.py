"""Bots know only what their seat does, and the search bot makes good use of it."""

import copy
from collections import Counter
from dataclasses import dataclass

import eights
import pytest
from players import Player
from shedding import shedding
from support import cardecs

import cardecs as cx
from cardecs.ai.bots import decide, find_bot
from cardecs.ai.search.tree_search import search
from cardecs.bots import Decision, solve
from cardecs.formats import FileText
from cardecs.simulation import simulate

DEAL = {"hand-0": ["2C", "3C"], "discard": ["5C"]}


def imagine(table, seat=0, luck=1):
    return Decision(table, seat, table.legal_actions(seat), cx.Chance(luck)).imagine()


def test_an_imagined_table_looks_the_same_and_hides_other_cards():
    table = eights.game.start(seed=3)
    before = table.position()
    dream = imagine(table)
    assert dream.view(0) == table.view(0)
    assert dream.position()["hand-1"] != before["hand-1"]
    assert sorted(c.code for p in dream.piles() for c in p) == sorted(
        c.code for c in cx.standard_deck()
    )
    assert all(c.need(eights.Bonus).points == 100 + c.rank for c in dream["hand-1"])
    dream.do(eights.Take())
    assert table.position() == before


def test_what_is_imagined_does_not_depend_on_where_hidden_cards_really_lie():
    one = eights.game.start(position={**DEAL, "hand-1": ["KS"], "deck": ["-QH", "-JD"]}, seed=1)
    other = eights.game.start(position={**DEAL, "hand-1": ["JD"], "deck": ["-KS", "-QH"]}, seed=2)
    dreams = [[imagine(table, luck=n) for n in range(20)] for table in (one, other)]
    assert [(d.position(), d.seed) for d in dreams[0]] == [
        (d.position(), d.seed) for d in dreams[1]
    ]
    assert {dream.position()["hand-1"][0] for dream in dreams[0]} == {"KS", "QH", "JD"}


def test_a_card_that_was_seen_is_imagined_where_it_went():
    table = cx.Game("recall")
    table.setup(lambda t: (t.pile("stock", cx.Draws("up"), cards=cx.standard_deck()), t.pile("up")))
    table = table.start(seed=0, position={"stock": ["-2C", "-3C", "-4C"]})
    for _ in range(4):
        table.do(cx.Draw())
    assert {tuple(imagine(table, luck=n).position()["stock"]) for n in range(9)} == {
        ("-2C", "-3C", "-4C")
    }


@cx.secret
@dataclass(frozen=True)
class Role:
    number: int


def secretive():
    game = cx.Game("secretive", seats=2)

    @game.setup
    def deal(table):
        table.pile("deck", cards=cx.standard_deck(ranks=[1, 2]))
        table.deal("deck", table.pile("hand", cx.Owner(1), cx.Private(), cx.Face()), 2)
        for seat in range(2):
            table.seat(seat).set(Role(table.shuffled(range(1000))[0]))

    return game


def test_another_seats_secret_is_drawn_afresh_and_ones_own_is_kept():
    table = secretive().start(seed=1)
    dreams = [imagine(table, luck=n) for n in range(5)]
    assert {dream.seat(0).need(Role) for dream in dreams} == {table.seat(0).need(Role)}
    assert table.seat(1).need(Role) not in {dream.seat(1).need(Role) for dream in dreams}


def test_a_bot_cannot_read_the_file_that_laid_the_cards_out():
    @dataclass(frozen=True)
    class Options:
        layout: FileText = ""
        coins: int = 3

    game = cx.Game("laid-out", options=Options)
    game.setup(lambda table: table.pile("deck"))
    table = game.start(options={"layout": "top = AS\nnext = KS\n", "coins": 4})
    decision = Decision(table, 0, [], cx.Chance(1))
    assert "AS" in table.options.layout
    assert decision.options == decision.imagine().options == Options(coins=4)


def test_a_game_narrows_what_is_imagined():
    game = secretive()
    game.could_be(lambda table, hidden, card: hidden.pile.name == "deck" or card.color == "black")
    hands = {card.code for n in range(30) for card in imagine(game.start(), luck=n)["hand"]}
    assert hands == {"AS", "2S", "AC", "2C"}
    game.could_be(lambda table, hidden, card: card.code == "AS")
    with pytest.raises(cx.SetupError, match="no way to lay out"):
        imagine(game.start())


def test_a_view_cannot_be_kept_to_watch_the_table_later():
    table, views = eights.game.start(seed=1), []

    def hoarder(decision):
        views.append(decision.view)
        assert decision.view["hand-0"] == table.view(0)["hand-0"]
        return decision.actions[0]

    table.do(decide(hoarder, table, 0, cx.Chance(1)))
    assert len(views[0]["hand-0"].cards) == 5
    with pytest.raises(cx.SetupError, match="after its decision"):
        views[0]["deck"]


def nim():
    """Take one to three cards. Who takes the last wins, so one should leave a multiple of four."""
    game = cx.Game("nim", seats=2)
    game.setup(lambda t: (t.pile("heap", cards=cx.standard_deck()[:9]), t.pile("gone")))

    @game.action
    @dataclass(frozen=True)
    class Take(cx.Action):
        count: int

        @classmethod
        def offer(cls, table, seat):
            return [cls(n) for n in (1, 2, 3) if n <= len(table["heap"])]

        def apply(self, table, seat):
            table.deal("heap", "gone", self.count)
            table.pass_turn() if table["heap"] else table.finish([seat])

    return game


NIM = nim()


@pytest.mark.parametrize("left", [3, 5, 6, 7])
def test_search_finds_the_winning_move_of_nim(left):
    table = NIM.start(
        seed=0, position={"heap": [f"-{card.code}" for card in cx.standard_deck()[:left]]}
    )
    assert decide(find_bot("search", NIM), table, 0, cx.Chance(1)).count == left % 4


def test_a_hint_is_the_search_bots_choice_where_the_computer_plays_at_random():
    table = NIM.start(seed=0, position={"heap": ["-AS", "-2S", "-3S", "-4S", "-5S", "-6S"]})
    assert Player(table).advisor.hint().wording == "Take 2."


def test_hints_from_a_stubborn_bot_do_not_loop():
    game = cx.Game("dither")
    game.setup(lambda table: table.pile("deck"))
    idle = game.action(dataclass(frozen=True)(type("Idle", (cx.Action,), {"apply": lambda *_: 0})))
    win = type("Win", (cx.Action,), {"apply": lambda _, table, seat: table.finish([0])})
    win = game.action(dataclass(frozen=True)(win))
    game.bot(lambda decision: decision.actions[0])
    player = Player(game.start())
    for _ in range(2):
        player.do(player.advisor.hint().action)
    assert player.table.actions == [idle(), win()]


def test_search_beats_random_from_the_losing_side_of_nim():
    results = simulate(NIM, 30, bots=["random", "search-100"], seed=1)
    assert results.seats[1].win_interval[0] > 0.6


@pytest.mark.parametrize(("game", "options"), [("klondike", {"draw": 3}), ("freecell", {})])
def test_a_winnable_deal_can_be_won(game, options):
    from cardecs.ai.solving.solver import winnable
    from cardecs.authoring.catalogue import find_game

    table = winnable(find_game(game).start(seed=1, options=options), is_seeded=True)
    for action in solve(table):
        table.do(action)
    assert all(len(pile) == 13 for pile in table.piles("foundation"))


def test_no_win_is_found_where_there_is_none():
    from cardecs.games.klondike import game

    assert solve(game.start(seed=0, position={"column-0": ["-AS", "2S"]})) is None


def test_winnable_is_refused_for_a_game_of_several_seats():
    done = cardecs("play", "holdem", "--winnable", "--text")
    assert done.returncode == 2
    assert "--winnable is for a game for one" in done.stderr


def test_the_random_bot_takes_each_legal_action_as_often_and_no_other():
    game = cx.Game("dice")

    @game.setup
    def deal(table):
        table.pile("hand", cx.Face(), cx.Gives.any_one(), cards=cx.standard_deck()[:2])
        table.pile("heap", cx.Accepts())

    @game.action
    @dataclass(frozen=True)
    class Call(cx.Action):
        number: int

        @classmethod
        def offer(cls, table, seat):
            return [cls(number) for number in range(30)]

        def refusal(self, table, seat):
            return "Call a ten." if self.number % 10 else None

    table, chance, random = game.start(), cx.Chance(1), find_bot("random", game)
    counts = Counter(decide(random, table, 0, chance) for _ in range(5000))
    assert counts.keys() == {
        Call(0),
        Call(10),
        Call(20),
        cx.Play("AS", "heap"),
        cx.Play("2S", "heap"),
    }
    # Four standard deviations of a fifth of 5,000.
    assert max(abs(count - 1000) for count in counts.values()) < 113


def test_an_imagined_table_undoes_what_was_done_on_it_and_nothing_before():
    table = shedding(undo=cx.Undo.NEVER).start(seed=1)
    table.do(table.legal_actions()[-1])
    assert table.actions
    decision = Decision(table, 1, table.legal_actions(), cx.Chance(1))
    imagined = decision.imagine()
    dealt = imagined.position()
    for action in imagined.legal_actions():
        imagined.do(action)
        assert imagined.position() != dealt
        imagined.undo()
        assert imagined.position() == dealt
    with pytest.raises(cx.RefusedError, match="nothing to undo"):
        imagined.undo()
    with pytest.raises(TypeError, match="cannot be copied"):
        copy.copy(imagined)


def test_search_judges_a_bid_by_the_scoring_that_follows():
    """Forty cards are turned after the bids. The higher bid wins, unless it is over 6."""
    game = cx.Game("bids", seats=2)

    @dataclass(frozen=True)
    class Contract:
        tricks: int

    @game.setup
    def deal(table):
        table.pile("deck", cards=cx.standard_deck()[:40])
        table.pile("heap")

    @game.action
    @dataclass(frozen=True)
    class Bid(cx.Action):
        tricks: int

        @classmethod
        def offer(cls, table, seat):
            return [] if table.seat(seat).get(Contract) else [cls(n) for n in range(10)]

        def apply(self, table, seat):
            table.seat(seat).set(Contract(self.tricks))
            table.pass_turn()

    @game.action
    @dataclass(frozen=True)
    class Turn(cx.Action):
        def refusal(self, table, seat):
            return None if table.seat(seat).get(Contract) else "Bid first."

        def apply(self, table, seat):
            table.deal("deck", "heap")
            table.pass_turn()
            if not table["deck"]:
                bids = [table.seat(each).need(Contract).tricks for each in range(2)]
                made = [bid if bid <= 6 else -1 for bid in bids]
                table.finish([each for each in range(2) if made[each] == max(made)])

    table = game.start(seed=1)
    table.do(Bid(5))
    for luck in range(3):
        assert search(Decision(table, 1, table.legal_actions(), cx.Chance(luck))) == Bid(6)

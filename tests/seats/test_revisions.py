"""Which requests still stand once the table has moved on from the revision that was shown."""

from dataclasses import dataclass

import pytest
from players import Player
from stacked import stacked
from support import let_computer_play

import cardecs as cx
from cardecs.games.blackjack.betting import AddChip, Deal
from cardecs.games.blackjack.moves import Hit, Stand
from cardecs.games.klondike import game as klondike
from cardecs.protocol.requests import NOTHING_SHOWN
from cardecs.rules.engine import history_of


class Viewer:
    """Was shown the table as it was at first, or at the last `look`, and nothing since."""

    def __init__(self, table):
        self.player, self.table = Player(table), table
        self.look()

    def look(self):
        self.shown = self._advance()

    def do(self, action, seat=0):
        self.table.do(action, seat)
        self._advance()

    def stands(self, request):
        self._advance()
        since = self.player.prompter.prompt.since
        if isinstance(request, str):
            return self.shown >= getattr(since, request)
        if isinstance(request, cx.TableCard):
            return self.shown >= since.card(self.player.offers.handle_of(request))
        return self.shown >= self.player.prompter.revisions.since(request)

    def _advance(self):
        return self.player.catch_up().revision


@dataclass(frozen=True)
class Price:
    coins: int = 1
    is_open: bool = True


@dataclass(frozen=True)
class Buy(cx.Action):
    def refusal(self, table, seat):
        return None if table.need(Price).is_open else "The stall is shut."

    def gesture(self, table, seat):
        return cx.Button(f"Buy for {table.need(Price).coins}")

    def apply(self, table, seat):
        table.score(1)


@dataclass(frozen=True)
class Tidy(cx.Action):
    def gesture(self, table, seat):
        return cx.Button("Tidy", style="tab")

    def apply(self, table, seat):
        pass


def happen(table, seat, what):
    match what:
        case "turn up":
            table.deal("deck", "stall", face_up=True)
        case "take":
            table.deal("deck", f"hand-{seat}")
        case "lay down":
            table.move(table[f"hand-{seat}"].top, "stall")
        case "roll":
            table.score(table.pick(dict.fromkeys(range(1, 7), 1)))
        case "shuffle":
            table.shuffle("deck")
        case "raise":
            table.update(Price, coins=2)
        case "open" | "shut":
            table.update(Price, is_open=what == "open")
        case "pass":
            table.pass_turn()
        case "end":
            table.finish([seat])


@dataclass(frozen=True)
class Do(cx.Action):
    what: str

    @classmethod
    def offer(cls, table, seat):
        return [cls("pass")] if table.turn is not None else []

    def refusal(self, table, seat):
        return None

    def apply(self, table, seat):
        happen(table, seat, self.what)


def market(*, turn=None, wait=None, **seating):
    game = cx.Game("market", seats=cx.Seats(2, **seating), undo=cx.Undo.FREELY, hints=False)
    for kind in (Do, Buy, Tidy):
        game.action(kind)

    @game.action
    @dataclass(frozen=True)
    class Tick(cx.Action):
        def gesture(self, table, seat):
            return cx.After(wait) if wait else ()

        def apply(self, table, seat):
            happen(table, seat, "turn up")

    @game.setup
    def lay_out(table):
        table.turn = turn
        table.set(Price())
        table.pile("deck", cx.Face(up=False), cards=cx.standard_deck())
        table.pile("stall", cx.Face(), cx.Accepts(), cx.Gives.top())
        for seat in range(2):
            table.pile(f"hand-{seat}", cx.Owner(seat), cx.Private(), cx.Face(), cx.Gives.any_one())
        table.pile("bag", cx.Face(), cx.Accepts())

    position = {"deck": ["-2C", "-3C", "-4C"], "hand-0": ["AS", "2S"], "hand-1": ["AH", "2H"]}
    viewer = Viewer(game.start(seed=1, position=position))
    viewer.tick = Tick()
    return viewer


PLAY = cx.Play("AS", "bag")


def test_nothing_stands_for_a_viewer_who_has_been_shown_nothing():
    you = market()
    assert you.stands(Buy())
    you.shown = NOTHING_SHOWN
    assert not any(map(you.stands, (Buy(), Tidy(), PLAY, you.table.card("AS"))))


@pytest.mark.parametrize(
    ("seat", "what", "buys", "plays"),
    [
        (0, "lay down", True, True),
        (0, "take", False, True),
        (0, "turn up", False, True),
        (0, "roll", False, True),
        (0, "raise", False, True),
        (0, "shuffle", False, False),
        (1, "take", True, True),
        (1, "lay down", False, True),
        (1, "raise", False, True),
    ],
)
def test_a_button_needs_all_the_news_and_a_card_only_its_own(seat, what, buys, plays):
    you = market()
    you.do(Do(what), seat)
    assert (you.stands(Buy()), you.stands(PLAY), you.stands(Tidy())) == (buys, plays, True)
    you.look()
    assert you.stands(Buy())
    assert you.stands(PLAY)


def test_a_card_is_not_played_unseen_nor_onto_one_that_is():
    you = market()
    you.do(Do("turn up"))
    assert not you.stands(cx.Move("4C", "bag"))
    assert not you.stands(you.table.card("4C"))
    assert not you.stands(cx.Play("AS", "stall"))


def test_nothing_stands_across_another_seats_turn():
    you = market(turn=0)
    you.table.do(Do("pass"))
    you.table.do(Do("pass"))
    assert you.table.turn == 0
    assert not you.stands(Buy())
    assert not you.stands(PLAY)
    assert you.stands("undo")


def test_with_open_hands_a_press_does_not_act_for_the_next_person():
    you = market(turn=0, people=2, open_hands=True)
    you.do(Do("pass"))
    assert you.player.seat == 1
    assert not you.stands(Do("pass"))


@pytest.mark.parametrize(("seat", "stands"), [(0, True), (1, False)])
def test_a_refusal_may_be_lifted_only_by_the_players_own_action(seat, stands):
    you = market()
    you.do(Do("shut"))
    you.look()
    you.do(Do("open"), seat)
    assert you.stands(Buy()) == stands


def test_words_that_changed_and_changed_back_are_new():
    you = market()
    you.do(Do("raise"))
    you.stands(Buy())
    you.player.undo()
    assert not you.stands(Buy())


def test_in_a_race_a_rivals_move_is_no_news_but_a_higher_price_is():
    you = market(pace=1.0)
    for what in ("lay down", "shuffle"):
        you.do(Do(what), 1)
    assert you.stands(Buy())
    assert you.stands(cx.Play("AS", "stall"))
    assert not you.stands(cx.Move("2H", "bag"))
    you.do(Do("raise"), 1)
    assert not you.stands(Buy())


@pytest.mark.parametrize(("wait", "stands"), [(0.5, True), (10, False)])
def test_a_card_that_a_timer_turns_is_news_unless_the_timer_leaves_no_rest(wait, stands):
    you = market(wait=wait)
    you.do(you.tick)
    assert you.stands(Buy()) == stands
    assert not you.stands("undo")
    you.look()
    you.do(Do("take"))
    assert not you.stands(Buy())


def test_a_new_deal_waits_for_the_end_of_the_game_to_be_shown():
    you = market()
    you.do(Do("shuffle"))
    assert you.stands("deal")
    you.do(Do("end"))
    assert not you.stands("deal")


def test_a_stock_is_drawn_from_unseen_but_not_turned_over():
    you = Viewer(klondike.start(position={"stock": ["-2C", "-9C"], "column-0": ["-KD", "5H"]}))
    you.do(cx.Draw())
    assert you.stands(cx.Draw())
    you.do(cx.Draw())
    assert not you.stands(cx.Draw())
    you.look()
    you.do(cx.Draw())
    assert you.stands(cx.Draw())


def test_a_move_that_the_last_one_allowed_stands():
    position = {"column-0": ["2S", "AS"], "column-1": ["-KD", "9H"]}
    you = Viewer(klondike.start(position=position))
    you.do(cx.Move("AS", "foundation-0"))
    assert you.stands(cx.Move("2S", "foundation-0"))


def test_blackjack_bets_quickly_and_hits_only_on_a_total_that_was_shown():
    you = Viewer(stacked("2T3645", decks=1))
    you.do(AddChip(5))
    assert you.stands(AddChip(5))
    assert you.stands(Deal())
    you.do(Deal())
    assert not you.stands(Hit())
    you.look()
    you.do(Hit())
    assert not you.stands(Hit())
    assert not you.stands(Stand())


def test_a_new_deal_leaves_no_watcher_on_the_old_table():
    you = market(turn=0)
    you.do(Do("pass"))
    let_computer_play(you.player)
    you.player.new_deal()
    assert history_of(you.table).listeners == []

from dataclasses import dataclass
from itertools import combinations

import eights
import pytest
from players import Player
from support import handle_of, let_computer_play, suit_run

import cardecs as cx
from cardecs.ai.hints.search import Search
from cardecs.games.klondike import game as klondike

THREE_SUITS_HOME = {f"foundation-{i}": suit_run(suit) for i, suit in enumerate("SHD")}


def player_at(position, **options):
    return Player(klondike.start(position=position, options=options))


def dead_end(player):
    player.advisor.hint()
    return player.advisor.dead_end


def tap(player, card):
    return player.offers.best_move(handle_of(player.table.card(card)), None)


@pytest.mark.parametrize(
    ("seed", "draw"), [(0, 1), (1, 3), (2, 1), (3, 3), (7, 3), (10, 1), (11, 3)]
)
def test_following_hints_ends_and_never_repeats_a_position(seed, draw):
    player = Player(klondike.start(seed=seed, options={"draw": draw}))
    seen = []
    while hint := player.advisor.hint():
        player.do(hint.action)
        if not isinstance(hint.action, cx.Draw):
            assert player.table.position() not in seen
            seen.append(player.table.position())
        assert len(player.table.actions) < 600
    assert player.table.over or player.advisor.dead_end


def test_a_search_that_runs_out_neither_wanders_nor_claims_a_dead_end(monkeypatch):
    monkeypatch.setattr("cardecs.ai.hints.search.MOST_POSITIONS", 1)
    player = player_at({"column-0": ["-AS", "9C", "8H"], "column-1": ["-AH", "9S"]})
    assert (player.advisor.hint(), player.advisor.dead_end) == (None, None)


def search_passes_of_three():
    """A finished search in which 13 cards give 286 actions, and the passes that it tried."""
    game, tried = cx.Game("passing"), []

    @game.setup
    def deal(table):
        table.pile("hand", cx.Face(), cards=list(cx.standard_deck())[:13])
        table.pile("passed", cx.Face())

    @game.action
    @dataclass(frozen=True)
    class Pass(cx.Action):
        cards: frozenset[str]

        @classmethod
        def offer(cls, table, seat):
            return map(cls, combinations([card.code for card in table["hand"]], 3))

        def apply(self, table, seat):
            tried.append(self)
            table.move(map(table.card, self.cards), "passed")

    search = Search(game.start(seed=1), 0)
    search.advance(5000)
    return search, tried


def test_a_game_of_many_actions_is_searched_no_longer_than_any_other(monkeypatch):
    monkeypatch.setattr("cardecs.ai.hints.search.MOST_TRIES", 1000)
    search, tried = search_passes_of_three()
    assert (search.done, search.dead_end) == (True, None)
    assert 900 < len(tried) < 1000 + 286


def test_a_search_keeps_no_more_positions_than_it_may_visit(monkeypatch):
    monkeypatch.setattr("cardecs.ai.hints.search.MOST_POSITIONS", 10)
    search, tried = search_passes_of_three()
    assert (search.done, search.dead_end) == (True, None)
    assert len(tried) == 286 + 9 * 120
    assert max(len(search._open), len(search._best_score)) <= 11


def test_a_hint_sees_a_move_that_only_prepares_the_next():
    player = player_at(
        {"column-0": ["-KD", "4S", "3H"], "column-1": ["4C"], "foundation-0": suit_run("S", 1, 3)}
    )
    assert player.advisor.hint().wording == "Move the three of hearts onto the four of clubs."


def test_a_hint_may_take_a_card_down_and_does_not_put_it_straight_back():
    player = player_at(
        {"column-0": ["-KD", "2S"], "column-1": ["4C"], "foundation-1": suit_run("H", 1, 3)}
    )
    for expected in (cx.Move("3H", "column-1"), cx.Move("2S", "column-1")):
        assert player.advisor.hint().action == expected
        player.do(expected)


def test_no_moves_left_is_said_only_when_there_is_no_legal_move():
    assert dead_end(player_at({"column-0": ["-AS", "9C"]})) == "No moves left."
    shuffling = player_at({"column-0": ["-AS", "9C", "8H"], "column-1": ["-AH", "9S"]})
    assert shuffling.table.legal_actions() == [cx.Move("8H", "column-1")]
    assert dead_end(shuffling) == "The moves that remain lead nowhere."


def test_a_stock_is_no_dead_end_while_it_hides_a_card_or_a_draw_reaches_one():
    column = {"column-0": ["-KS", "9C"]}
    player = player_at({**column, "stock": ["-2D", "-3D"]})
    for _ in range(2):
        assert dead_end(player) is None
        player.do(cx.Draw())
    assert dead_end(player) == "No card can be played, however often you draw."

    waste = {**column, "waste": ["2D", "8H", "3D"]}
    assert dead_end(player_at(waste, draw=1)) is None
    assert dead_end(player_at(waste, draw=3)) is not None


def test_advice_leaves_the_table_as_it_was():
    player = player_at(
        {"column-0": ["-AS", "9C", "8H"], "column-1": ["-AH", "9S"], "waste": ["2D"]}
    )
    before = player.table.view()
    assert dead_end(player)
    assert (player.table.view(), player.table.actions) == (before, [])


def test_a_tap_prefers_home_and_otherwise_visits_each_place_in_turn():
    columns = {"column-2": ["-KD", "3C", "2H"], "column-4": ["3S"]}
    assert tap(player_at({**columns, "foundation-1": ["AH"]}), "2H").to == "foundation-1"
    player = player_at(
        {"column-0": ["3S"], "column-3": ["3C"], "waste": ["2H"], "column-5": ["-AS", "9D"]}
    )
    for column in ("column-0", "column-3", "column-0"):
        player.do(tap(player, "2H"))
        assert player.table.card("2H").pile.name == column
    assert tap(player, "9D") == "The nine of diamonds has nowhere to go."


def test_a_decided_game_finishes_itself_as_ordinary_actions_and_undoes_as_one():
    clubs = {
        "foundation-3": suit_run("C", 1, 9),
        "column-0": ["-KC", "TC"],
        "column-1": ["QC"],
        "stock": ["-JC"],
    }
    player = player_at({**THREE_SUITS_HOME, **clubs})
    start = player.table.position()
    assert player.finish is None
    player.do(cx.Move("TC", "foundation"))
    assert player.table.winners == [0]
    assert player.table.actions[1:] == [
        cx.Draw(),
        *(cx.Move(c, "foundation-3") for c in ("JC", "QC", "KC")),
    ]
    player.undo()
    assert player.table.position() == start
    player.redo()
    assert player.table.over


def test_a_finish_that_would_cost_points_is_offered_and_not_forced():
    player = player_at(
        {
            **THREE_SUITS_HOME,
            "foundation-3": suit_run("C", 1, 10),
            "column-0": ["JC"],
            "waste": ["QC", "KC"],
        }
    )
    player.do(cx.Move("JC", "foundation"))
    assert not player.table.over
    player.finish_now()
    assert player.table.winners == [0]


def test_the_computer_answers_for_the_other_seat():
    player = Player(
        eights.game.start(
            position={"hand-0": ["2H", "9C"], "hand-1": ["3H", "4S"], "discard": ["KH"]}
        )
    )
    player.do(cx.Play("2H", "discard"))
    let_computer_play(player)
    assert (player.table.position()["discard"], player.table.turn) == (["KH", "2H", "3H"], 0)


def test_restart_deals_the_same_cards_and_a_new_deal_others():
    player = Player(klondike.start())
    deal = player.table.position()
    player.do(cx.Draw())
    player.restart()
    assert (player.table.position(), player.can_redo) == (deal, True)
    player.new_deal({"draw": 3})
    assert player.table.position() != deal
    assert player.table.options.draw == 3

"""Games that pull the rules and the advice in other directions than Klondike does."""

import json
from dataclasses import dataclass

import pytest
from players import Player
from support import cardecs, handle_of

import cardecs as cx
from cardecs.stage.state import Pose
from cardecs.storage.saves import Save


def game_of(setup, *actions, **settings):
    game = cx.Game("test", **settings)
    game.setup(setup)
    for action in actions:
        game.action(action)
    return game


def doing(change):
    @dataclass(frozen=True)
    class Go(cx.Action):
        def apply(self, table, seat):
            change(table)

    return Go


def one_deck(table):
    table.pile("deck", cards=cx.standard_deck())


def dead_end(game):
    advisor = Player(game.start(seed=1)).advisor
    advisor.hint()
    return advisor.dead_end


def test_piles_may_go_during_the_setup_or_an_action_and_come_back_on_undo(drive):
    def setup(table):
        table.pile("deck", cards=cx.standard_deck()[:2])
        table.deal("deck", table.pile("hand-0", cx.Position(0, 0)), 2)
        table.pile("tray", cx.Position(2, 0))
        table.remove_pile("deck")

    sweep = doing(
        lambda t: [(t.move(hand, "tray"), t.remove_pile(hand)) for hand in t.piles("hand")]
    )
    game, sources = game_of(setup, sweep), []
    game.system(on=cx.Moved)(lambda table, moved: sources.append(moved.source.group))
    driver = drive(game, size=(400, 300))
    place = driver.point("hand-0")
    driver.click("Go")
    assert ("hand-0" in driver.table, driver.table.piles("hand"), sources[-1]) == (
        False,
        [],
        "hand",
    )
    driver.click("Undo")
    driver.settle()
    assert driver.point("hand-0") == place


def test_a_hint_does_not_know_which_hidden_cards_match():
    @dataclass(frozen=True)
    class Guess(cx.Action):
        card: str

        @classmethod
        def offer(cls, table, seat):
            return [cls(card.ref) for card in table["row"]]

        def apply(self, table, seat):
            card = table.card(self.card)
            table.flip(card)
            if card.rank == cx.Rank.ACE:
                table.move(card, "home")

    game = game_of(
        lambda t: (t.pile("row", cards=cx.standard_deck()), t.pile("home", cx.Home())), Guess
    )
    rows = ["-AS", "-2S", "-3S"], ["-2S", "-3S", "-AS"]
    assert (
        len(
            {
                Player(game.start(seed=0, position={"row": row})).advisor.hint().action
                for row in rows
            }
        )
        == 1
    )


def test_no_dead_end_is_claimed_where_a_later_pass_the_score_or_the_history_wins():
    def stock(table):
        table.pile("stock", cx.Draws("waste"))
        table.pile("waste", cx.Face(), cards=cx.standard_deck()[:2])

    passes = game_of(stock)
    assert dead_end(passes) is not None
    passes.system(on=cx.Redealt)(lambda table, redealt: redealt.passes == 3 and table.finish([0]))
    countdown = doing(lambda table: (table.score(-1), table.scores == [-3] and table.finish([0])))
    patience = doing(lambda table: len(table.actions) == 3 and table.finish([0]))
    games = passes, game_of(one_deck, countdown), game_of(one_deck, patience)
    assert [dead_end(game) for game in games] == [None] * 3


def test_no_rule_is_asked_about_a_hidden_card():
    def setup(table):
        table.pile("hand", cx.Gives.any_one(), cards=cx.standard_deck())
        table.pile("deck", cx.Gives.top(face_down=True))
        table.pile("column", cx.Accepts(then=cx.one_down))
        table.pile("hearts", cx.Accepts(first=cx.of_suit(cx.HEARTS)))

    table = game_of(setup).start(
        position={"hand": ["8S", "4S"], "deck": ["-8H"], "column": ["-9C"]}
    )
    assert table.legal_actions() == []


def test_a_card_searched_out_of_a_deck_seems_to_come_off_its_top():
    views = []
    for code in ("AS", "9H"):
        search = doing(lambda table, code=code: table.move(table.card(code), "hand"))
        table = game_of(lambda t: (one_deck(t), t.pile("hand")), search).start()
        table.do(search())
        views.append(table.view())
    assert views[0] == views[1]


@dataclass(frozen=True)
class Holder:
    value: object


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda table: table.set(Holder((1, [2]))), "holds a list"),
        (lambda table: table.set(Holder(table["deck"].top)), "every seat could then read"),
        (lambda table: cx.Tap("deck"), r"table\[name\]"),
        (lambda table: cx.Drag(["KS"], table["deck"]), "table.card"),
        (lambda table: table.undo(), "refusal method"),
    ],
)
def test_a_slip_in_a_rule_is_named_with_its_mend(change, words):
    action = doing(change)
    with pytest.raises(cx.SetupError, match=words):
        game_of(one_deck, action).start().do(action())


def test_an_action_that_no_save_could_hold_is_stopped_at_its_first_use():
    @dataclass(frozen=True)
    class Bet(cx.Action):
        chips: int

        def refusal(self, table, seat):
            return None

    player = Player(game_of(one_deck, Bet).start())
    for chips in (2.5, player.table["deck"].top):
        with pytest.raises(cx.SetupError, match="cannot be saved"):
            player.do(Bet(chips))


def test_without_a_refusal_only_what_is_offered_is_allowed_and_a_ref_names_a_twin():
    @dataclass(frozen=True)
    class Play(cx.Action):
        card: str

        @classmethod
        def offer(cls, table, seat):
            return [cls(card.ref) for card in table["hand"]]

        def gesture(self, table, seat):
            return cx.Drag(table.card(self.card), table["board"])

        def apply(self, table, seat):
            table.move(table.card(self.card), "board")

    def setup(table):
        table.pile("hand", cx.Face(), cx.Gives.any_one(), cards=[cx.Card(title="Wolf")] * 3)
        table.pile("board")
        one_deck(table)

    player = Player(game_of(setup, Play).start())
    third = player.table["hand"].top
    assert player.table.refusal(Play("deck#0")) == "That is not one of your choices."
    assert player.offers.drop(handle_of(third), "deck") == "That card cannot go there."
    player.do(player.offers.drop(handle_of(third), "board"))
    assert player.table["board"].top is third


@pytest.mark.parametrize(
    ("face_up", "faces"), [(None, [True, True]), (False, [False, False]), (1, [False, True])]
)
def test_a_deal_says_which_side_is_up_over_the_piles_own_face(face_up, faces):
    game = game_of(
        lambda t: (one_deck(t), t.deal("deck", t.pile("up", cx.Face()), 2, face_up=face_up))
    )
    assert [card.face_up for card in game.start()["up"]] == faces


def test_luck_cannot_be_previewed_by_undo():
    roll = doing(lambda table: table.score(table.pick({1: 1, 6: 1})))
    table = game_of(one_deck, roll, undo=cx.Undo.UNTIL_REVEAL).start()
    table.do(roll())
    with pytest.raises(cx.RefusedError, match="luck"):
        table.undo()


def test_a_game_does_not_finish_itself_through_a_stock_whose_order_matters():
    def setup(table):
        table.pile("stock", cx.Draws("waste", passes=1), cards=cx.standard_deck())
        table.pile("waste", cx.Accepts(then=cx.one_up), cx.Home())
        table.pile("column", cx.Gives.top())

    game = game_of(setup)
    game.system(on=cx.Moved)(lambda table, moved: table["column"] or table.finish([0]))
    assert (
        Player(
            game.start(seed=0, position={"stock": ["-4S"], "waste": ["KS"], "column": ["5H"]})
        ).finish
        is None
    )


def test_a_save_on_which_edited_rules_fail_is_set_aside(home):
    counts, reports = [1], []
    hit = doing(lambda table: table.deal("deck", "deck", counts[0]))
    game = game_of(one_deck, hit)
    Player(game.start(), Save(game, None, reports.append)).do(hit())
    counts[0] = 99
    assert Save(game, None, reports.append).load() is None
    assert "Cannot deal 99" in reports[0]


def test_a_card_shown_and_hidden_by_one_action_is_seen_for_a_while(drive):
    peek = doing(lambda table: [table.flip(table["deck"].top) for _ in range(2)])
    driver = drive(game_of(one_deck, peek), size=(400, 300))
    card, frames_up = driver._stage.cards[handle_of(driver.table["deck"].top)], 0
    driver.click("Go")
    while driver._stage.is_dealing:
        frames_up += driver._stage.need(card, Pose).roll == 0
        driver.step()
    assert 30 < frames_up < 60


def test_replay_names_each_bad_record_and_runs_the_rest(tmp_path):
    good = {"game": "klondike", "seed": 1, "actions": [{"do": "draw"}]}
    lines = [
        json.dumps(good)[:-9],
        {"game": "klondike", "seed": 1, "moves": good["actions"]},
        {**good, "draw": 3},
        {**good, "\ud800": 1},
        good,
    ]
    (tmp_path / "r.jsonl").write_text(
        "\n".join(x if isinstance(x, str) else json.dumps(x) for x in lines)
    )
    result = cardecs("replay", tmp_path / "r.jsonl")
    assert (result.returncode, result.stdout) == (2, "klondike: 1 action, not over, score 0\n")
    for line, words in zip(
        result.stderr.splitlines(),
        ["not JSON", "mean 'actions'", '"options"', "half of a"],
        strict=True,
    ):
        assert words in line

"""Hints, bots, the solver and standings follow who wins, whether or not the game says so."""

from dataclasses import dataclass
from functools import cache

import pytest
from players import Player

import cardecs as cx
from cardecs.ai.bots import decide, find_bot
from cardecs.ai.hints.finish import find_finish
from cardecs.ai.score_sign import score_sign
from cardecs.bots import solve
from cardecs.rules.standings import standings
from cardecs.simulation import simulate
from cardecs.terminal.describing import standings_lines

EACH_WAY = pytest.mark.parametrize(
    ("wins", "best"), [("lowest", min), (None, min), ("highest", max), (None, max)]
)


@dataclass(frozen=True)
class Follow(cx.Play):
    def apply(self, table, seat):
        super().apply(table, seat)
        table.pass_turn()
        if len(trick := table["trick"].cards) == 2:
            table.turn = seat if trick[1].rank > trick[0].rank else 1 - seat
            table.move(trick, f"won-{table.turn}")


@cache
def queens(wins, best, target=30):
    """The higher card takes a trick. After 20 tricks, the queen of spades scores one point.

    So she is scored long after she is taken, and a game is too long to practise.
    """
    game = cx.Game("queens", seats=2, wins=wins)
    game.action(dataclass(frozen=True)(type("Play", (Follow,), {})))

    def deal(table):
        table.shuffle("deck")
        for hand in table.piles("hand"):
            table.deal("deck", hand, 20)

    @game.setup
    def lay_out(table):
        table.pile("deck", cx.Face(up=False), cards=cx.standard_deck(ranks=range(4, 14)))
        table.pile("trick", cx.Face(), cx.Accepts())
        for seat in range(2):
            table.pile(f"hand-{seat}", cx.Owner(seat), cx.Private(), cx.Face(), cx.Gives.any_one())
            table.pile(f"won-{seat}", cx.Owner(seat), cx.Face(up=False))
        deal(table)

    @game.system(on=cx.Acted)
    def score_the_hand(table, acted):
        if not any(table.piles("hand")):
            table.score(1, seat=table.card("QS").pile.owner)
            if max(table.scores) >= target:
                table.finish([table.scores.index(best(table.scores))])
            for pile in table.piles("won"):
                table.move(pile.cards, "deck")
            deal(table)

    return game


def facing_the_queen(game, seed):
    """Seat 0 is last to play, with one king, and one card that is too low to take her."""
    rest = [card.code for card in cx.standard_deck(ranks=range(4, 14)) if card.rank != 13]
    rest.remove("QS")
    low, *rest = rest[seed:] + rest[:seed]
    hands = {"hand-0": ["KH", low, *rest[:18]], "hand-1": ["KS", "KD", "KC", *rest[18:34]]}
    return game.start(position={**hands, "trick": ["QS"]}, seed=seed)


@EACH_WAY
def test_last_to_play_the_hint_takes_the_queen_only_where_points_are_good(wins, best):
    for seed in range(3):
        hint = Player(facing_the_queen(queens(wins, best), seed)).advisor.hint()
        assert (hint.action.card == "KH") == (best is max)


@pytest.mark.parametrize(("best", "sign"), [(min, -1), (max, 1)])
def test_a_game_too_long_for_random_play_to_finish_still_shows_who_wins(best, sign):
    assert score_sign(queens(None, best, target=2500).start()) == sign


def numbers(winners_of, *, seats=2, wins=None):
    """Each seat takes a number from 1 to 9, three times."""
    game = cx.Game("numbers", seats=seats, wins=wins)
    game.setup(
        lambda table: (
            table.pile("left", cards=cx.standard_deck()[: 3 * seats]),
            table.pile("gone"),
        )
    )

    @game.action
    @dataclass(frozen=True)
    class Take(cx.Action):
        number: int

        @classmethod
        def offer(cls, table, seat):
            return map(cls, range(1, 10))

        def apply(self, table, seat):
            table.score(self.number)
            table.deal("left", "gone")
            table.pass_turn() if table["left"] else table.finish(winners_of(table))

    return game


def nearest_to_18(table):
    standing = [score if score <= 18 else 0 for score in table.scores]
    return [standing.index(max(standing))]


def lowest_unless_13(table):
    scores = table.scores
    return [scores.index(13 if 13 in scores else min(scores))]


@pytest.mark.parametrize(
    ("winners_of", "sign"),
    [
        (lowest_unless_13, -1),
        (nearest_to_18, 1),
        (lambda table: [0], 1),
        (lambda table: [], 1),
        (lambda table: 1 / 0, 1),
    ],
)
def test_points_are_taken_as_bad_only_if_the_lowest_score_nearly_always_wins(winners_of, sign):
    assert score_sign(numbers(winners_of).start()) == sign


def test_a_declaration_is_believed_where_nobody_is_named_the_winner():
    game = numbers(lambda table: [], seats=1, wins="lowest")
    assert decide(find_bot("search", game), game.start(), 0, cx.Chance(1)).number == 1


@cache
def par(wins, best, *, draws=False):
    """Keep ten of twenty cards, and score their ranks. Only the best ten win."""
    game = cx.Game("par", wins=wins)
    cards = list(cx.standard_deck(ranks=[1, 2, 3, 9, 10], suits=cx.SUITS))
    ranks = sorted((card.rank for card in cards), reverse=best is max)

    @game.setup
    def deal(table):
        table.pile("row", cx.Face(), cx.Gives.any_one(), cards=table.shuffled(cards))
        table.pile("kept", cx.Accepts())
        table.pile("deck", cards=table.shuffled(cx.standard_deck(ranks=[5, 6, 7])))
        table.pile("shown", cx.Face())

    @game.system(on=cx.Acted)
    def count(table, acted):
        table.score(table["kept"].top.rank)
        table.deal("deck", "shown", int(draws))
        if len(table["kept"]) == 10:
            table.finish([0] if best(table.scores[0], sum(ranks[:10])) == table.scores[0] else [])

    return game


@EACH_WAY
def test_the_solver_goes_for_the_score_that_wins(wins, best):
    table = par(wins, best).start(seed=1)
    for action in solve(table, tries=300):
        table.do(action)
    assert (table.winners, table.scores) == ([0], [18 if best is min else 82])


@EACH_WAY
@pytest.mark.parametrize("draws", [False, True])
def test_following_the_hints_of_a_game_for_one_wins_it(wins, best, draws, monkeypatch):
    monkeypatch.setattr("cardecs.ai.hints.search.MOST_POSITIONS", 30)
    player = Player(par(wins, best, draws=draws).start(seed=1))
    while not player.table.over:
        player.do(player.advisor.hint().action)
    assert player.table.winners == [0]


def test_a_hint_does_not_go_by_the_points_of_a_hidden_card():
    game = cx.Game("blind", wins="lowest")
    game.setup(
        lambda t: [t.pile(n, cards=[c]) for n, c in zip("ab", cx.standard_deck(), strict=False)]
    )

    @game.action
    @dataclass(frozen=True)
    class Turn(cx.Action):
        pile: str

        @classmethod
        def offer(cls, table, seat):
            return [cls(pile.name) for pile in table.piles() if not pile.top.face_up]

        def apply(self, table, seat):
            table.score(table[self.pile].top.rank)
            table.flip(table[self.pile].top)

    deals = {"a": ["-AS"], "b": ["-2S"]}, {"a": ["-2S"], "b": ["-AS"]}
    one, other = (Player(game.start(position=deal)).advisor.hint().action for deal in deals)
    assert one == other


@pytest.mark.parametrize(
    ("wins", "points", "costs"),
    [("lowest", 1, True), ("lowest", -1, False), ("highest", 1, False), (None, -1, True)],
)
def test_a_finish_costs_points_if_it_makes_the_score_worse(wins, points, costs):
    game = cx.Game("home", wins=wins)

    @game.setup
    def deal(table):
        table.pile("column", cx.Face(), cx.Gives.top(), cards=cx.standard_deck()[:1])
        table.pile("home", cx.Accepts(), cx.Home())

    game.system(on=cx.Moved)(lambda table, moved: (table.score(points), table.finish([0])))
    assert find_finish(game.start()).costs_points == costs


@pytest.mark.parametrize(
    ("wins", "winners", "order"),
    [
        (None, [1], [1, 3, 0, 2]),
        (None, [2], [2, 0, 3, 1]),
        (None, [1, 3], [1, 3, 0, 2]),
        (None, [3], [3, 2, 0, 1]),
        (None, [], [2, 0, 3, 1]),
        ("lowest", [], [1, 3, 0, 2]),
        ("lowest", [2], [2, 1, 3, 0]),
        ("highest", [1], [1, 2, 0, 3]),
    ],
)
def test_standings_have_the_winners_first_and_then_the_best_scores(wins, winners, order):
    game = cx.Game("ended", seats=4, wins=wins)

    @game.setup
    def end(table):
        for seat, points in enumerate([60, 20, 104, 45]):
            table.score(points, seat=seat)
        table.finish(winners)

    assert standings(game.start()) == order


@pytest.mark.parametrize("wins", ["lowest", None])
def test_an_agent_is_paid_for_keeping_its_score_down(wins):
    pytest.importorskip("pettingzoo")
    from cardecs.learning import GymEnv

    env = GymEnv(numbers(lowest_unless_13, wins=wins), reward="score", survey=60)
    env.reset(seed=1)
    assert env.step(env.action_names.index("take(number=4)"))[1] == -4


def test_a_simulation_says_when_a_lower_mean_score_is_better():
    from cardecs.simulation.plot import picture

    low, paid = numbers(lowest_unless_13, wins="lowest"), numbers(lowest_unless_13, wins="lowest")
    paid.result(lambda table: [-score for score in table.scores])
    results = simulate(low, 5, bots=lambda decision: decision.actions[1])
    assert (results.as_dict()["lowest_wins"], results.seats[0].mean_score) == (True, 6)
    assert b"lower is better" in picture([results], [], "svg")
    assert not simulate(paid, 1).lowest_wins


def test_wins_takes_only_its_two_words():
    with pytest.raises(cx.SetupError, match="Give 'highest' or 'lowest'"):
        cx.Game("golf", wins="low")


def test_the_terminal_gives_the_standings_from_the_winner_down():
    table = numbers(lowest_unless_13, seats=3).start()
    while not table.over:
        table.do(table.legal_actions()[(4, 8, 0)[table.turn]])
    assert list(standings_lines(table.view(0).status, standings(table), [0])) == [
        "Standings: Player 3 with 3, you with 15, Player 2 with 27."
    ]


def test_the_end_dialog_lists_the_winner_first(drive):
    table = numbers(lowest_unless_13, seats=3).start()
    while not table.over:
        table.do(table.legal_actions()[(4, 8, 0)[table.turn]])
    assert "1. Player 3 3\n2. You 15\n3. Player 2 27" in "\n".join(drive(table).words)

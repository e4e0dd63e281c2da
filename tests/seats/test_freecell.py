import json

import pytest
from players import Player
from support import handle_of, outside_data, suit_run

import cardecs as cx
from cardecs.games.freecell import game
from cardecs.rules.record import play_out, read_record, record_of, start_of

FILLERS = ["KS", "KH", "KD", "KC", "QS", "QH", "QD", "QC", "JS", "JH"]
RUN = ["TS", "9H", "8S", "7H", "6S", "5H", "4S", "3H", "2S"]


def columns(table):
    return [table.position()[f"column-{i}"] for i in range(8)]


def test_deals_are_microsofts_by_option_or_by_seed():
    deals = json.loads(outside_data("freecell-deals.json").read_text(encoding="utf-8"))["deals"]
    assert len(deals) == 6
    for number, expected in deals.items():
        assert columns(game.start(options={"deal": number})) == expected
        assert columns(game.start(seed=int(number))) == expected


def test_a_solvers_wins_replay_without_a_seed():
    lines = outside_data("freecell-wins.jsonl").read_text(encoding="utf-8").splitlines()
    assert len(lines) == 10
    for line in lines:
        record = read_record(json.loads(line))
        table = start_of(record, game)
        assert (play_out(record, table), table.winners) == (None, [0])


def test_a_record_needs_a_deal_or_a_seed():
    with pytest.raises(cx.InputError, match="no 'seed'"):
        start_of(read_record({"game": "freecell", "options": {"deal": 0}}), game)


def test_a_new_deal_has_a_new_number_which_is_shown_and_deals_it_again():
    player = Player(game.start(options={"deal": 617}))
    assert player.next_options == {"deal": 0}
    player.new_deal()
    (figure,) = player.table.get(cx.Figures).top
    assert player.table.options.deal == 0
    assert columns(game.start(options={"deal": figure.value})) == columns(player.table)


@pytest.mark.parametrize(
    ("cells", "empty", "most"), [(0, 1, 1), (3, 1, 4), (4, 1, 5), (1, 2, 4), (2, 2, 6), (1, 3, 8)]
)
def test_a_run_to_an_empty_column_is_limited_by_the_other_free_places(cells, empty, most):
    taken = [f"cell-{i}" for i in range(4 - cells)] + [f"column-{i}" for i in range(1, 8 - empty)]
    position = {"column-0": RUN, **{p: [card] for p, card in zip(taken, FILLERS, strict=False)}}
    table = game.start(seed=0, position=position)
    assert table.refusal(cx.Move(RUN[-most], "column-7")) is None
    assert f"Only {most} card" in table.refusal(cx.Move(RUN[-most - 1], "column-7"))


def test_safe_cards_go_home_as_recorded_actions_and_come_back_with_one_undo():
    position = {"column-0": ["KD", "3S", "2S", "AS", "9C"], "column-1": ["AH", "KC"]}
    player = Player(game.start(seed=0, position=position))
    before = player.table.position()
    player.do(cx.Move("9C", "cell-0"))
    # The three stays, as a red two may still need it.
    assert player.table.position()["foundation-0"] == ["AS", "2S"]

    record = record_of(player.table)
    assert [action["card"] for action in record.actions] == ["9C", "AS", "2S"]
    replayed = start_of(record, game)
    assert (play_out(record, replayed), replayed.position()) == (None, player.table.position())

    player.undo()
    assert player.table.position() == before
    player.table.do(cx.Move("9C", "cell-0"))
    assert not player.table["foundation-0"]


def test_a_card_is_safe_once_both_lower_cards_of_the_other_colour_are_home():
    homes = {f"foundation-{i}": suit_run(suit, 1, 4) for i, suit in enumerate("SH")}
    position = {**homes, "foundation-2": suit_run("D", 1, 3), "column-0": ["KS", "5S"]}
    player = Player(game.start(seed=0, position={**position, "cell-0": ["4D"], "cell-1": ["QC"]}))
    player.do(cx.Move("QC", "cell-2"))
    assert player.table["column-0"].top.code == "5S"
    player.do(cx.Move("4D", "foundation"))
    assert player.table["foundation-0"].top.code == "5S"


def test_following_the_hints_wins_a_deal_that_greed_loses():
    player = Player(game.start(options={"deal": 617}))
    while hint := player.advisor.hint():
        player.do(hint.action)
    assert player.table.winners == [0]


def test_a_tap_prefers_home_then_a_sequence_then_a_free_place():
    position = {"column-0": ["9D", "AS"], "column-1": ["KD", "7H"], "column-3": ["QD", "8C"]}
    player = Player(game.start(seed=0, position=position))

    def tap(card):
        return player.offers.best_move(handle_of(player.table.card(card)), None).to

    assert (tap("AS"), tap("7H")) == ("foundation-0", "column-3")
    assert not player.table[tap("8C")]


@pytest.mark.parametrize(
    ("suggestion", "words"),
    [(cx.Move("AS", "a"), "not a legal action"), ("AS", "not a legal action"), (None, "in a row")],
)
def test_a_faulty_convenience_is_named(suggestion, words):
    shuttle = cx.Game("shuttle")

    @shuttle.setup
    def deal(table):
        for name in "ab":
            table.pile(name, cx.Accepts(), cx.Gives.top(), cx.Face())
        table.add_cards(cx.standard_deck(ranks=[1], suits=[cx.SPADES]), "b")

    @shuttle.convenience
    def fidget(table, seat):
        return suggestion or table.legal_actions(seat)[0]

    with pytest.raises(cx.SetupError, match=f"'fidget'.*{words}"):
        Player(shuttle.start(seed=1)).do(cx.Move("AS", "a"))

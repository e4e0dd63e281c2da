"""A flow under everything that holds a table: saves, matches, hints, simulations and tests."""

import json
from pathlib import Path

import pytest
from players import Player
from support import ask, cardecs, offer_of

import cardecs as cx
from cardecs.ai.hints.advisor import Advisor
from cardecs.authoring.catalogue import find_game
from cardecs.host.reloading import Reloader
from cardecs.match.match import Match
from cardecs.protocol.client import Client
from cardecs.protocol.requests import Choose, Do
from cardecs.storage.saves import Save
from cardecs.testing import table_from

FILE = Path(__file__).with_name("asking.py")
ASKING, SEALED = find_game(FILE), find_game(FILE.with_name("sealed.py"))
HANDS = {"hand-0": ["2S", "3H", "KD"], "hand-1": ["4C", "5C"], "deck": ["-9C", "-9D", "-9H"]}
TO_A_PUSHED_QUESTION = [(cx.PickCards([]), 1), (cx.PickCards([]), 0), (cx.Play("2S"), 0)]


def joined(match, *seats):
    client = Client(match.join(seats))
    client.listen()
    return client


def button(client, label):
    return next(o.id for o in client.prompt.offers if getattr(o.gestures[0], "label", "") == label)


def everything(table):
    return [(table.view(seat), table.legal_actions(seat)) for seat in range(table.seats)]


def test_undo_and_redo_retrace_every_question_of_a_game():
    table, chance = ASKING.start(seed=4), cx.Chance(4)
    seen = [everything(table)]
    while not table.over:
        seat = chance.shuffled(table.need(cx.Waiting).seats)[0]
        table.do(chance.shuffled(table.legal_actions(seat))[0], seat)
        seen.append(everything(table))
    for before in seen[-2::-1]:
        table.undo()
        assert everything(table) == before
    for later in seen[1:]:
        table.redo()
        assert everything(table) == later


def test_a_save_resumes_at_a_pushed_question_with_its_undo():
    save = Save(ASKING, FILE, pytest.fail)
    player = Player(ASKING.start(position=HANDS), save)
    moves = [(cx.PickCards([]), 0), (cx.Play("3H"), 0), (cx.Answer(1), 0), (cx.Answer(True), 0)]
    for action, seat in [(cx.PickCards(["4C"]), 1), *moves]:
        player.match.do(action, seat)
        assert everything(save.load()) == everything(player.table)
    again = save.load()
    again.undo()
    again.undo()
    assert again.view(0).status.components.need(cx.Label).text == "How many?"


def test_a_changed_file_is_reloaded_at_the_question_that_was_open(tmp_path):
    file = tmp_path / "asking.py"
    file.write_text(FILE.read_text())
    player = Player(find_game(file).start(position=HANDS), people=[0, 1])
    for action, seat in TO_A_PUSHED_QUESTION:
        player.match.do(action, seat)
    reloader = Reloader(file, print)
    file.write_text(FILE.read_text().replace('"Discard one.", count=1', '"Discard two.", count=2'))
    table = reloader.reload(player).match.table
    assert table.view(1).status.components.need(cx.Label).text == "Discard two."
    assert table.refusal(cx.PickCards(["4C"]), 1) == "Pick 2 cards."

    file.write_text(FILE.read_text().replace("card.rank == 13", "card.rank == 2"))
    match, news, _ = reloader.reload(player)
    assert ("Kings stay." in news, len(match.table.actions)) == (True, 2)


def test_people_answer_at_once_and_one_pick_may_cross_another():
    game = cx.Game("crossing", seats=3)

    @game.setup
    def deal(table):
        for seat, suit in enumerate(cx.SUITS[:3]):
            own = cx.Owner(seat), cx.Private(), cx.Face()
            table.pile(f"hand-{seat}", *own, cards=cx.standard_deck(suits=[suit]))
            table.pile(f"deck-{seat}", cx.Owner(seat), cx.Face(up=False))

    bury = cx.Ask.cards("Bury.", to="deck", then=lambda t, player, _: t.shuffle(player.deck))
    game.flow = cx.Together(bury)
    match = Match(game.start(seed=1), people=[0, 1, 2])
    clients = [joined(match, seat) for seat in range(3)]
    shown = [(client.prompt.revision, offer_of(client, "pick")) for client in clients]
    for count, (client, (revision, offer)) in enumerate(zip(clients, shown, strict=True), 2):
        choice = Choose(offer.id, cards=offer.gestures[0].cards[:count])
        assert ask(client, choice, revision).refusal is None
    assert [len(pile) for pile in match.table.piles("deck")] == [2, 3, 4]
    assert match.table.over


def test_a_second_click_does_not_answer_a_question_that_was_never_shown():
    game = cx.Game("twice")
    game.flow = [cx.Ask.yes_no(wording) for wording in ("Draw?", "Resign?")]
    match = Match(game.start(seed=1))
    client = joined(match, 0)
    shown, yes = client.prompt.revision, Choose(button(client, "Yes"))
    assert [ask(client, yes, shown).is_stale for _ in range(2)] == [False, True]
    assert ask(client, yes).refusal is None


def test_people_at_one_screen_each_answer_behind_the_curtain():
    match = Match(SEALED.start(seed=1), people=[0, 1])
    client = joined(match, 0, 1)
    for seat, sign in enumerate(["Rock", "Scissors"]):
        ask(client, Do("curtain"))
        assert (client.prompt.next_person, client.prompt.offers) == (seat, ())
        ask(client, Do("hand-over"))
        ask(client, Choose(button(client, sign)))
        assert client.prompt.next_person is None
        ask(client, Choose(offer_of(client, "answer").id, amount=3))
    assert match.table.scores == [3, 0]


def test_the_curtain_hides_the_question_and_its_dimming(cardecs_stage):
    game = cx.Game("shared", seats=cx.Seats(2, people=2))
    game.flow = cx.InTurn(cx.Ask.yes_no(lambda table, player: f"Secret {player.seat}?"))
    driver = cardecs_stage(game, size=(480, 360))
    assert not [word for word in driver.words if "Secret" in word]
    driver.keys("enter")
    driver.settle()
    assert [word for word in driver.words if "Secret" in word] == ["Secret 0?"]
    driver.click("Yes")
    driver.settle()
    assert not [word for word in driver.words if "Secret" in word]


@pytest.mark.parametrize("seats", [1, 2])
def test_a_hint_is_a_whole_pick(seats):
    game = cx.Game("best-two", seats=seats)

    @game.setup
    def deal(table):
        table.pile("hand", cx.Face(), cards=cx.standard_deck(suits=[cx.CLUBS], ranks=[9, 2, 8]))

    def score(table, player, cards):
        table.finish([0] if sum(card.rank for card in cards) == 17 else [1] * (seats - 1))

    game.flow = cx.For(0, cx.Ask.cards("Two?", count=2, then=score, button="Keep"))
    hint = Advisor(game.start(seed=1), 0).hint()
    assert (hint.action, len(hint.cards)) == (cx.PickCards(["8C", "9C"]), 2)


def test_a_simulation_gives_the_same_figures_on_two_processes():
    def figures(jobs):
        done = cardecs("simulate", FILE, "--games", 6, "--seed", 1, "--jobs", jobs, "--json")
        return json.loads(done.stdout)["seats"]

    assert figures(1) == figures(2)


def test_a_written_position_may_begin_with_any_seat_and_skip_a_phase():
    game = cx.Game("phases", seats=3)
    game.flow = [
        cx.Steps(cx.InTurn(cx.Ask.yes_no("Bid?")), name="bids"),
        cx.InTurn(cx.Ask.number("Lead?", 0, 2)),
    ]
    assert table_from(game, turn=2).need(cx.Waiting) == cx.Waiting((2,), "bids")
    table = table_from(game, turn=1, prepare=lambda table: table.end_phase("bids"))
    assert (table.turn, len(table.legal_actions())) == (1, 3)

    fixed = cx.Game("fixed", seats=3)
    fixed.flow = cx.For(0, cx.Ask.yes_no("Bid?"))
    with pytest.raises(cx.InputError, match="it waits for seat 0"):
        table_from(fixed, turn=1)

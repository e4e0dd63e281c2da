"""A match, played through its messages alone."""

from dataclasses import dataclass

import pytest
from support import ask, offer_of

import cardecs as cx
from cardecs.games import holdem, klondike, nertz
from cardecs.match.match import Match
from cardecs.protocol.client import Client
from cardecs.protocol.messages import START_SECONDS, Answer
from cardecs.protocol.requests import (
    Choose,
    Do,
    Go,
    Inspect,
    NewDeal,
    Presence,
    Read,
    Request,
    RunScript,
    Send,
    SetOption,
    TapScene,
    Why,
)
from cardecs.rules.engine import history_of


def joined(match, *seats):
    client = Client(match.join(seats))
    client.listen()
    return client


def run(match, seconds, *clients):
    for _ in range(round(seconds * 20)):
        match.advance(0.05)
        for client in clients:
            client.listen()


def poker(people, **options):
    return Match(holdem.game.start(seed=42, options={"seats": 3, **options}), people=people)


def test_people_may_take_any_seats_and_the_computer_plays_the_rest():
    match = poker([1], hands=3)
    player = joined(match, 1)
    assert (player.opening.own, player.opening.people) == ((1,), (1,))
    for _ in range(200):
        run(match, 1, player)
        if legal := [o for o in player.prompt.offers if o.kind == "call" and not o.refusal]:
            assert ask(player, Choose(legal[0].id)).refusal is None
    assert match.table.over
    with pytest.raises(cx.RefusedError, match="Seat 0 is not for a person"):
        match.join([0])


def test_nobody_acts_with_another_seats_offer_or_with_no_seat():
    match = poker([0, 1, 2])
    clients = [joined(match, seat) for seat in range(3)]
    watcher, mover = joined(match), clients.pop(match.table.turn)
    fold = Choose(offer_of(mover, "fold").id)
    for client in (*clients, watcher):
        assert client.prompt.offers == ()
        assert ask(client, fold).refusal
    for request in (
        NewDeal(),
        Do("restart"),
        Do("hurry"),
        Do("autoplay"),
        Inspect(),
    ):
        assert "no seat" in ask(watcher, request).refusal
    assert (match.table.actions, match.tables) == ([], 1)


def test_a_call_of_a_bet_that_was_not_shown_is_stale():
    match = poker([0, 1], seats=2)
    first, second = (joined(match, (match.table.turn + step) % 2) for step in range(2))
    ask(first, Choose(offer_of(first, "call").id))
    shown = first.prompt.revision
    second.listen()
    assert ask(second, Choose(offer_of(second, "raise").id, amount=300)).refusal is None
    first.listen()
    call = Choose(offer_of(first, "call").id)
    assert ask(first, call, shown).is_stale
    assert len(match.table.actions) == 2
    assert ask(first, call).refusal is None
    assert len(match.table.actions) == 3


def test_a_draw_from_an_older_revision_stands():
    match = Match(klondike.game.start(seed=1))
    player = joined(match, 0)
    shown, draw = player.prompt.revision, Choose(offer_of(player, "draw").id)
    for _ in range(3):
        assert ask(player, draw, shown).refusal is None
    assert len(match.table["waste"]) == 3


def secret_picks():
    game = cx.Game("picks", seats=3)

    @game.setup
    def deal(table):
        table.pile("deck", cards=table.shuffled(cx.standard_deck()))
        for seat in range(3):
            own = cx.Owner(seat), cx.Private(), cx.Face()
            table.deal("deck", table.pile(f"hand-{seat}", *own), 3)
            table.pile(f"laid-{seat}", cx.Face(up=False))
        table.turn = None

    @game.action
    @dataclass(frozen=True)
    class Lay(cx.Action):
        card: str

        @classmethod
        def offer(cls, table, seat):
            return [cls(card.ref) for card in table[f"hand-{seat}"] if not table[f"laid-{seat}"]]

        def gesture(self, table, seat):
            return cx.Pick([table.card(self.card)], "Lay")

        def warning(self, table, seat):
            return "The last card?" if self.card.endswith("2") else None

        def apply(self, table, seat):
            table.move(table.card(self.card), f"laid-{seat}")

    return Match(game.start(seed=1), people=range(3))


def test_picks_that_cross_one_another_all_stand():
    match = secret_picks()
    clients = [joined(match, seat) for seat in range(3)]
    picks = [(Choose(client.prompt.offers[0].id), client.prompt.revision) for client in clients]
    for client, (pick, shown) in zip(clients, picks, strict=True):
        assert ask(client, pick, shown).refusal is None
    assert [len(pile) for pile in match.table.piles("laid")] == [1, 1, 1]
    assert ask(clients[0], *picks[0]).is_stale


def test_a_warning_is_asked_first_and_nobody_undoes_anothers_move():
    match = secret_picks()
    one, other = joined(match, 0), joined(match, 1)
    last = one.prompt.offers[2]
    assert ask(one, Choose(last.id)).question == last.warning == "The last card?"
    assert match.table.actions == []
    ask(one, Choose(last.id, is_sure=True))
    assert ask(other, Do("undo")).refusal == "Another player has moved since."
    assert ask(one, Do("undo")).refusal is None
    assert ask(other, Do("redo")).refusal == "There is nothing to redo."


def test_two_people_race_the_computer_after_one_countdown():
    match = Match(nertz.game.start(seed=3, options={"seats": 3}), people=[0, 2])
    racers = [joined(match, 0), joined(match, 2)]
    draws = [(Choose(offer_of(racer, "draw").id), racer.prompt.revision) for racer in racers]
    assert ask(racers[0], *draws[0]).refusal == "The race has not begun."
    run(match, START_SECONDS + 6, *racers)
    assert [racer.activity.race for racer in racers] == ["running", "running"]
    for racer, draw in zip(racers, draws, strict=True):
        assert ask(racer, *draw).refusal is None
    assert {entry.seat for entry in history_of(match.table).done} == {0, 1, 2}


def test_the_computer_waits_until_the_seated_have_seen_the_table_but_not_for_a_spectator():
    match = poker([(holdem.game.start(seed=42, options={"seats": 3}).turn + 2) % 3])
    player, watcher = joined(match, *match.people), joined(match)
    ask(watcher, Presence(is_paused=True))
    for presence in (Presence(), Presence(player.prompt.revision, is_still=True, is_paused=True)):
        ask(player, presence)
        run(match, 5, player)
        assert match.table.actions == []
    ask(player, Presence(player.prompt.revision, is_still=True))
    run(match, 5, player)
    assert len(match.table.actions) == 1


ODD_REQUESTS = [
    Choose(10**6),
    Choose(1, amount=5),
    Choose(1, fields=(("stock", "waste"),)),
    Choose(1, seconds=float("nan")),
    Send(-1),
    Send(52, "nowhere"),
    Why(10**6),
    Read("page", 3),
    Read("file"),
    Read("menu"),
    Go("earlier", -1),
    NewDeal((("draw", 2),)),
    NewDeal((("nonsense", 2),)),
    Inspect(reveal=True),
    RunScript(0),
    SetOption("draw", 3),
    TapScene(0, 0),
    Presence(speed=0.0),
    *map(Do, ["undo", "redo", "finish", "hint", "cancel", "curtain", "hand-over"]),
]


def test_every_request_is_answered_once():
    match = Match(klondike.game.start(seed=1))
    viewer = match.join()
    for number, odd in enumerate(ODD_REQUESTS):
        viewer.send(Request(number, 10**6, odd))
    run(match, 10)
    answered = [message.id for message in viewer.receive() if isinstance(message, Answer)]
    assert sorted(answered) == list(range(len(ODD_REQUESTS)))


def test_a_match_opens_no_file_that_a_request_names(tmp_path):
    from cardecs.games import goldkeeper

    (tmp_path / "duel.toml").write_text("format = 1\n")
    player = joined(match := Match(goldkeeper.game.start(seed=1)), 0)
    answer = ask(player, NewDeal((("scenario", str(tmp_path / "duel.toml")),)))
    assert ("opens no file" in answer.refusal, match.tables) == (True, 1)


def test_a_rule_that_raises_reaches_the_host_and_its_request_is_still_answered():
    game = cx.Game("broken")
    game.setup(lambda table: table.pile("deck"))
    game.action(dataclass(frozen=True)(type("Go", (cx.Action,), {"apply": lambda *_: 1 / 0})))
    viewer = Match(game.start()).join()
    viewer.receive()
    with pytest.raises(ZeroDivisionError):
        viewer.send(Request(7, 0, Choose(1)))
    assert viewer.receive() == [Answer(7, "A rule failed. The table is as it was.")]

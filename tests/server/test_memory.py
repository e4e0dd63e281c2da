import gc

from cardecs.protocol.requests import Do, Vote
from cardecs.server.memory import collecting_on_growth
from cardecs.server.rows import record_in


def play(guests, moves):
    for _ in range(moves):
        guest = next(guest for guest in guests if guest.legal)
        guest.does(guest.choice())


def test_old_actions_lose_their_changes_and_their_undo_but_stay_in_the_record(bench):
    table = bench("hearts")
    ann, *others = guests = [table.join(name) for name in ("Ann", "Bo", "Cy", "Di")]
    play(guests, 50)
    assert [bool(entry.beats) for entry in table.match.history.done] == [False] * 26 + [True] * 24
    assert len(record_in(table.room.stored)["actions"]) == 50

    while "asked to agree" in (refusal := ann.ask(Do("undo")).refusal):
        for guest in others:
            guest.does(Vote(guest.room.proposal.number, True))
    assert refusal == "That is too long ago."
    assert 26 <= ann.status.moves <= 32

    position = table.match.table.position()
    table.restart()
    assert table.match.table.position() == position


def test_a_guest_who_comes_late_reads_the_whole_log(bench):
    table = bench("goldkeeper")
    ann, _ = guests = [table.join("Ann"), table.join("Bo")]
    early = table.join("Cy", watch=True)
    for _ in range(30):
        guest = next(guest for guest in guests if guest.legal)
        kinds = [offer.kind for offer in guest.legal]
        # Spending as little as possible makes a long duel.
        guest.does(guest.choice(min(kinds, key=["earn", "attack", *kinds].index)))
    late = table.join("Di", watch=True)

    def log_of(guest):
        return [line for update in guest.client.updates for line in update.logged]

    assert ann.status.moves >= 30
    assert log_of(late) == log_of(early)


def test_a_patience_can_be_undone_to_its_start(bench):
    ann = bench("klondike").join("Ann")
    for _ in range(30):
        ann.does(ann.choice("draw"))
    for _ in range(30):
        ann.does(Do("undo"))
    assert ann.status.moves == 0


def test_a_full_collection_waits_until_the_heap_has_grown(monkeypatch):
    usual, sizes, collected = gc.get_threshold(), [100], []
    monkeypatch.setattr("sys.getallocatedblocks", lambda: sizes[-1])
    monkeypatch.setattr("gc.collect", lambda: collected.append(sizes[-1]))
    with collecting_on_growth() as collect:
        for size in (120, 130, 160, 170):
            sizes.append(size)
            collect()
    assert (collected, gc.get_threshold()) == ([130, 170], usual)

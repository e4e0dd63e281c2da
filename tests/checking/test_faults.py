"""Games broken in one way each, and sound ones that look broken."""

import inspect
import json
import re
import shlex
import weakref
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import pytest
from shedding import Taking, shedding

import cardecs as cx
from cardecs.checking.report import report_on
from cardecs.pages import Page, add_tab
from cardecs.testing import check_game


def fails(game, name, *words, games=1):
    """The one property that fails, with its record."""
    report = report_on(game, games=games, actions=40)
    assert report.failed == [name], report.text
    text = " ".join(report.text.split())
    assert all(word in text for word in words), report.text
    record = shlex.split(re.search(r"cardecs replay (.*)", report.text)[1])[0]
    return json.loads(Path(record).read_bytes())


def passes(game):
    report = report_on(game, games=1, actions=40)
    assert not report.failed, report.text
    assert not any(finding.is_skipped for finding in report.findings)
    return report.text


def after(kind, system, **settings):
    game = shedding(**settings)
    game.system(on=kind)(system)
    return game


def with_action(kind, **settings):
    game = shedding(**settings)
    game.action(dataclass(frozen=True)(kind))
    return game


@dataclass(frozen=True)
class Note:
    text: object = ""


@cx.secret
@dataclass(frozen=True)
class Secret:
    text: str


def test_the_game_that_the_others_break_is_sound():
    assert "pairs of tables compared" in passes(shedding())


def test_a_rule_that_raises_is_shown_at_its_line_after_the_fewest_actions():
    def count(table, moved):
        return 1 / (len(table["heap"]) - 3)

    line = inspect.getsourcelines(count)[1] + 1
    record = fails(after(cx.Moved, count), "rules", f"test_faults.py, line {line}: ZeroDivision")
    assert [action["do"] for action in record["actions"]] == ["play", "play"]


def test_a_setup_that_raises_with_one_option_names_that_option():
    @dataclass(frozen=True)
    class Options:
        seats: Annotated[int, range(2, 7)] = 2

    game = shedding(options=Options, seats=lambda options: options.seats)
    assert fails(game, "rules", "Cannot deal 3 cards", games=8)["options"] == {"seats": 6}
    check_game(game, games=2, actions=5, options={"seats": 2})


def test_an_events_wording_that_raises():
    class Cheered(cx.Event):
        def wording(self, seat):
            return ["Hooray."][seat]

    fails(after(cx.Moved, lambda table, _: table.emit(Cheered())), "rules", "IndexError")


class Wager(cx.Action):
    chips: int

    @classmethod
    def offer(cls, table, seat):
        return [cls(1), cls(5)]

    def apply(self, table, seat):
        table.score(self.chips)


def wager(**methods):
    return with_action(type("Bet", (Wager,), {"__annotations__": {"chips": int}, **methods}))


def test_a_refusal_that_lets_in_what_is_not_offered():
    game = wager(refusal=lambda self, table, seat: None if self.chips <= 5 else "Too many.")
    assert fails(game, "actions", "not offered here, seat 0's Bet")["actions"] == []
    passes(wager(refusal=lambda self, table, seat: None if 1 <= self.chips <= 5 else "No."))


def test_an_action_of_another_position_is_accepted():
    def offer(cls, table, seat):
        return [cls()] if len(table[f"hand-{seat}"]) < 4 else []

    fails(shedding(take={"offer": classmethod(offer)}), "actions", "Take() is accepted", games=2)


def test_an_action_of_another_seat_is_accepted_where_any_seat_may_act():
    class Flip(cx.Action):
        pile: str

        @classmethod
        def offer(cls, table, seat):
            return [cls(f"hand-{seat}")]

        def refusal(self, table, seat):
            return None if self.pile.startswith("hand") else "That is no hand."

        def apply(self, table, seat):
            table.score(1, seat=table[self.pile].owner)

    fails(with_action(Flip, also=lambda t: setattr(t, "turn", None)), "actions", "Flip(pile='hand")


def test_an_offered_action_that_is_then_refused():
    def apply(self, table, seat):
        if len(table["deck"]) < 8:
            raise cx.RefusedError("Too late.")
        Taking.apply(self, table, seat)

    assert len(fails(shedding(take={"apply": apply}), "actions", "Too late.")["actions"]) == 3


@pytest.mark.parametrize("method", ["offer", "refusal", "wording", "gesture", "warning"])
def test_asking_must_not_write(method):
    def writing(self, table, seat):
        table.score(1)

    game = shedding(take={method: classmethod(writing) if method == "offer" else writing})
    fails(game, "actions", "changed outside an action", "test_faults.py, line")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda table: table.remove_cards(table["heap"].cards[0]), "is gone"),
        (lambda table: table.add_cards([table["heap"].top.card], "heap"), "is new"),
        (lambda table: table["heap"].top.set(cx.Card(title="Frog")), "frog is new"),
    ],
)
def test_cards_come_and_go_only_in_a_game_that_says_so(change, words):
    def system(table, moved):
        if moved.target.name == "heap" and len(table["heap"]) == 2:
            change(table)

    assert len(fails(after(cx.Moved, system), "cards", words)["actions"]) == 2
    passes(after(cx.Moved, system, conserves_cards=False))


def test_a_count_kept_in_a_closure_is_missed_by_undo():
    taken = []

    def apply(self, table, seat):
        taken.append(seat)
        table.score(len(taken))
        Taking.apply(self, table, seat)

    game = shedding(also=lambda table: taken.clear(), take={"apply": apply})
    assert len(fails(game, "undo", "doing it again", "Score(points=")["actions"]) == 1


def test_a_flag_outside_the_table_that_only_a_refusal_reads_is_missed_by_undo():
    boasted = weakref.WeakSet()

    class Boast(cx.Action):
        def refusal(self, table, seat):
            return "Only once." if table in boasted else None

        def apply(self, table, seat):
            boasted.add(table)

    fails(with_action(Boast), "undo", "Undo misses seat 0's Boast()")


def test_a_display_system_that_the_rules_depend_on():
    def refusal(self, table, seat):
        return "Shed first." if table.get(Note) == Note(4) and table[f"hand-{seat}"] else None

    def note(table, acted):
        table.set(Note(len(table["hand-0"])))

    for take, is_read in (({"refusal": refusal}, True), ({}, False)):
        game = shedding(take=take)
        game.display(on=cx.Acted)(note)
        fails(game, "display", "legal actions", games=2) if is_read else passes(game)


def top(table):
    return table["deck"].top.spoken if table["deck"] else ""


@dataclass(frozen=True)
class Drew(cx.Event):
    name: str

    def wording(self, seat):
        return f"Drew the {self.name}."


def tell_all(table, moved):
    table.emit(Drew(moved.cards[0].spoken))


def badge_the_hands():
    game = shedding()

    @game.display(on=cx.Acted)
    def total(table, acted):
        for hand in table.piles("hand"):
            hand.set(cx.Badge(sum(card.rank for card in hand)))

    return game


def with_a_page():
    game = shedding()
    add_tab(game, "Odds", lambda table: Page("Odds", top(table)))
    return game


class Bury(cx.Action):
    card: str

    @classmethod
    def offer(cls, table, seat):
        return [cls(card.code) for card in table[f"hand-{seat}"]]

    def apply(self, table, seat):
        table.move(table.card(self.card), "heap", face_up=False)
        table["heap"].set(cx.Label(self.card))


class Ask(cx.Action):
    card: str

    @classmethod
    def offer(cls, table, seat):
        return [cls(card.code) for card in table[f"hand-{seat}"]]

    def refusal(self, table, seat):
        pile = table.card(self.card).pile
        return None if pile.owner == seat else f"That card is in the {pile.group}."

    def apply(self, table, seat):
        pass


def only_if_low(self, table, seat):
    is_high = table["deck"].top.rank > 9 and table[f"hand-{seat}"]
    return "Not now." if is_high else None


LEAKS = {
    "the Label on the pile 'deck'": lambda: shedding(
        also=lambda table: table["deck"].set(cx.Label(top(table)))
    ),
    "the Note on the table": lambda: after(cx.Acted, lambda table, _: table.set(Note(top(table)))),
    "an event's wording": lambda: after(cx.Moved, tell_all),
    "the Badge on the pile 'hand": badge_the_hands,
    "a page": with_a_page,
    "the Label on the pile 'heap'": lambda: with_action(Bury),
    "the refusal of Ask": lambda: with_action(Ask),
    "'Take the ": lambda: shedding(take={"wording": lambda _, table, s: f"Take the {top(table)}"}),
    "Not now.": lambda: shedding(take={"refusal": only_if_low}),
}


@pytest.mark.parametrize("where", LEAKS)
def test_a_hidden_card_leaks(where):
    assert len(fails(LEAKS[where](), "secrets", where)["actions"]) <= 3


def test_a_secret_component_and_play_that_turns_on_a_hidden_card_are_no_leaks():
    def peek(table, acted):
        table.set(Secret(top(table)))
        if table["deck"] and table["deck"].top.rank < 5:
            table.set(cx.Label(f"The dealer finds the {top(table)}."))
            table.deal("deck", "heap")
        if not table["deck"]:
            table.finish()

    passes(after(cx.Acted, peek))


def test_what_a_game_tells_on_purpose_is_no_leak_once_could_be_says_so():
    def announce(table, event):
        table.set(Note(table["deck"].top.rank > 6 if table["deck"] else None))

    game = after((cx.Started, cx.Acted), announce)
    fails(game, "secrets", "could_be")

    @game.could_be
    def as_announced(table, hidden, card):
        return hidden is not table["deck"].top or (card.rank > 6) == table.get(Note).text

    passes(game)


def only_with_few_cards(self, table, seat):
    return None if len(table["deck"]) > 8 else "The deck is too low."


def test_a_seat_is_stuck_but_a_patience_may_reach_a_dead_end():
    take = {"refusal": only_with_few_cards}
    fails(shedding(take=take), "stuck", "has no legal action", "The deck is too low.")
    assert "1 dead end" in passes(shedding(take=take, seats=1))
    fails(shedding(take=take, seats=1, hints=False), "stuck")


def test_with_no_turn_one_seat_that_can_act_is_enough():
    take = {"refusal": lambda self, table, seat: None if seat else "Only the dealer takes."}
    passes(shedding(take=take, also=lambda table: setattr(table, "turn", None)))


def test_a_game_that_never_ends_is_capped():
    assert "40 actions, 0 played to the end" in passes(shedding(take={"apply": lambda *_: None}))


def test_a_pile_far_from_the_others_leaves_cards_too_small():
    game = shedding(also=lambda table: table.pile("far", cx.Position(40, 0)))
    fails(game, "window", "cards shrink to", "--size 480x800")


def test_a_label_runs_off_the_window_only_when_a_hand_is_long():
    def name(table, moved):
        if len(moved.target) == 5 and moved.target.owner == 0:
            moved.target.cards[0].set(cx.Label("The oldest card in this hand", side="left"))

    record = fails(after(cx.Moved, name), "window", "the label 'The oldest", "past the", games=2)
    assert len(record["actions"]) == 3


def test_an_offer_that_is_said_to_be_legal_and_is_refused():
    class Boast(cx.Action):
        offers_are_legal = True

        def refusal(self, table, seat):
            return "Not now."

        def apply(self, table, seat):
            pass

    report = report_on(with_action(Boast), games=1, actions=10)
    assert "take `offers_are_legal` off" in " ".join(report.text.split())

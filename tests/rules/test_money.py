from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardecs as cx
from cardecs.geometry.chips import stacked
from cardecs.rules.feed import Feed

USUAL = cx.Chips().denominations


def table_that(change):
    game = cx.Game("money")

    @game.setup
    def lay_out(table):
        table.pile("purse", cx.Chips(100))
        table.pile("pot", cx.Chips())
        table.pile("house", cx.Chips(bank=True))
        table.pile("deck", cards=cx.standard_deck()[:2])

    @game.action
    @dataclass(frozen=True)
    class Go(cx.Action):
        def apply(self, table, seat):
            change(table)

    return game.start(seed=0), Go()


@dataclass(frozen=True)
class Wealth(cx.Derived):
    chips: int

    @classmethod
    def of(cls, table):
        return cls(table["purse"].chips + table["pot"].chips)


def money(table):
    return [pile.chips for pile in table.piles()]


def test_a_payment_is_undone_and_redone_and_a_bank_goes_below_zero():
    table, go = table_that(lambda t: (t.pay("purse", "pot", 100), t.pay("house", "pot", 37)))
    table.do(go)
    assert money(table) == [0, 137, -37, 0]
    table.undo()
    assert money(table) == [100, 0, 0, 0]
    table.redo()
    assert money(table) == [0, 137, -37, 0]


def test_chips_that_are_set_keep_their_looks_and_a_derived_count_follows_them():
    table, go = table_that(lambda t: setattr(t["house"], "chips", -5) or t.pay("house", "pot", 7))
    table.do(go)
    assert table["house"].need(cx.Chips) == cx.Chips(-12, bank=True)
    assert table.need(Wealth) == table.get(Wealth) == Wealth(107)
    table.undo()
    assert (table["house"].chips, table.need(Wealth)) == (0, Wealth(100))


def test_a_component_with_slots_is_updated_as_a_copy():
    @dataclass(frozen=True, slots=True)
    class Tab:
        owed: int
        items: tuple[str, ...]

    before = Tab(1, ("tea",))
    table, go = table_that(lambda t: t.set(before) or t.update(Tab, owed=2))
    table.do(go)
    assert (before, table.need(Tab)) == (Tab(1, ("tea",)), Tab(2, ("tea",)))
    table, go = table_that(lambda t: t.set(before) or t.update(Tab, owes=2))
    with pytest.raises(cx.SetupError, match="Did you mean 'owed'"):
        table.do(go)


def test_payments_and_sounds_reach_a_seat_through_json_and_undo_has_no_sound():
    def change(table):
        table.pay("house", "pot", 1500)
        table.pay("house", "pot", 0)
        table.emit(cx.Sound("fanfare"))

    table, go = table_that(change)
    feed = Feed(table, 0)
    feed.take()
    table.do(go)
    updates = feed.take()
    assert [(u.wording, u.sound) for u in updates] == [
        ("Paid 1,500 from the house to the pot.", ""),
        ("", "fanfare"),
    ]
    table.undo()
    assert {update.sound for update in feed.take()} == {""}


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda t: t.pay("purse", "pot", 101), "Cannot pay 101 from 'purse', which holds 100"),
        (lambda t: t.pay("purse", "pot", 5.0), "Money is exact"),
        (lambda t: t.pay("purse", "pot", True), "Money is exact"),
        (lambda t: t.pay("house", "pot", -5), "Swap the two piles"),
        (lambda t: t.pay("purse", "purse", 5), "cannot pay itself"),
        (lambda t: t.pay("purse", "deck", 5), r"Declare it with Chips\(0\)"),
        (lambda t: t.deal("deck", "pot"), "takes no cards"),
        (lambda t: t.pile("both", cx.Chips(), cards=cx.standard_deck()), "takes no cards"),
        (lambda t: t["deck"].set(cx.Chips()), "takes no chips"),
        (lambda t: t.remove_pile("purse"), "still holds 100 in chips"),
        (lambda t: setattr(t["pot"], "chips", -1), "below zero"),
        (lambda t: setattr(t["pot"], "chips", 2.5), "Money is exact"),
        (lambda t: setattr(t["deck"], "chips", 5), "has no Chips"),
        (lambda t: t.set(Wealth(5)), "is worked out, so it cannot be set"),
        (lambda t: cx.Chips(7.5), "Money is exact"),
        (lambda t: cx.Chips(-1), "below zero"),
        (lambda t: cx.Chips(stacks=0), "Give 1 to 7"),
        (lambda t: cx.Chips(denominations=(5, 0)), "from 1 up"),
        (lambda t: cx.Chips(denominations=(5, 25), colors=("#112233",)), "for each"),
        (lambda t: cx.Sound("chips"), "Did you mean 'chip'"),
    ],
)
def test_a_mistake_with_money_says_what_to_do_and_changes_nothing(mistake, message):
    table, go = table_that(mistake)
    with pytest.raises(cx.SetupError, match=message):
        table.do(go)
    assert money(table) == [100, 0, 0, 0]


def test_an_amount_is_stacked_by_kind_and_small_change_goes_under_when_room_is_short():
    assert stacked(137, USUAL, 4) == [(100,), (25,), (5, 5), (1, 1)]
    assert stacked(137, USUAL, 3) == [(100,), (25,), (1, 1, 5, 5)]
    assert stacked(62, (5,), 3) == [(5,) * 10, (5, 5), (1, 1)]


@given(st.integers(0, 99_999), st.integers(3, 7))
def test_stacks_with_room_add_up_to_the_amount(amount, most):
    assert sum(map(sum, stacked(amount, USUAL, most))) == amount


@given(st.integers(1, 10**18), st.sets(st.integers(1, 10**6), min_size=1), st.integers(1, 7))
def test_no_amount_outgrows_its_stacks_or_shows_more_than_it_is(amount, denominations, most):
    stacks = stacked(amount, tuple(denominations), most)
    assert 1 <= len(stacks) <= most
    assert max(map(len, stacks)) <= 10
    assert sum(map(sum, stacks)) <= amount

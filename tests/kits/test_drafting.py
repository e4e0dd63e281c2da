"""Drafts, decks of one's own, and a turn's counters."""

import pytest

import cardecs as cx
from cardecs import kits
from cardecs.testing import table_from

HANDS = "hand-0: AS 2S 3S 4S; hand-1: AH 2H 3H 4H; hand-2: AD 2D 3D 4D"


def started(*flow, position=None, seats=3):
    game = cx.Game("kit", seats=seats)
    game.flow = flow
    return table_from(game, position)


def held(table, group):
    return [" ".join(card.code for card in pile) for pile in table.piles(group)]


def seen_by(table, seat, pile):
    return [each.card and each.card.code for each in table.view(seat)[pile].cards]


@pytest.mark.parametrize(
    ("to", "hands"),
    [
        ("left", ["2D 3D 4D", "2S 3S 4S", "2H 3H 4H"]),
        (["right", "left"], ["2H 3H 4H", "2D 3D 4D", "2S 3S 4S"]),
    ],
)
def test_picks_are_secret_until_the_last_and_then_the_hands_pass(to, hands):
    table = started(kits.Deal(), kits.Draft(to=to), position=HANDS)
    table.do(cx.Play("AH"), 1)
    table.do(cx.Play("AS"), 0)
    assert [seen_by(table, seat, "picked-1") for seat in range(3)] == [[None], ["AH"], [None]]
    table.do(cx.Play("AD"), 2)
    assert (held(table, "hand"), seen_by(table, 0, "kept-1")) == (hands, ["AH"])
    table.do(table.legal_actions(1)[0], 1)
    assert seen_by(table, 0, "picked-1") == [None]


def test_several_are_kept_at_once_each_has_its_effect_and_some_may_be_left():
    draft = kits.Draft(2, leave=1, then=lambda table, player, card: table.score(card.rank))
    table = started(kits.Deal(), draft, position=HANDS)
    for seat, suit in enumerate("SHD"):
        table.do(cx.PickCards([f"A{suit}", f"{2 + seat}{suit}"]), seat)
    assert table.scores == [3, 4, 5]
    for seat, card in enumerate(["2D", "4S", "2H"]):
        table.do(cx.Play(card), seat)
    assert (table.over, table.scores, held(table, "hand")) == (True, [5, 8, 7], ["3D", "3S", "4H"])


def test_a_draft_passes_only_left_or_right():
    table = started(kits.Deal(), kits.Draft(to="up"), position=HANDS)
    with pytest.raises(cx.SetupError, match="cannot pass to 'up'"):
        table.view(0)


def own_decks(*steps, position):
    cards = cx.standard_deck(suits=[cx.SPADES])
    return started(kits.OwnDecks(cards), cx.For(0, *steps), position=position, seats=1)


def test_each_player_draws_a_hand_from_a_shuffled_deck_of_their_own():
    table = started(kits.OwnDecks(cx.standard_deck(suits=[cx.SPADES]), hand=4))
    assert {len(player.hand) for player in table.players} == {4}
    assert {len({card.code for card in (*p.hand, *p.deck)}) for p in table.players} == {13}
    assert len(set(held(table, "hand"))) == 3


def test_discards_are_shuffled_only_when_a_card_is_wanted_from_an_empty_deck():
    position = "deck-0: -AS -2S; discard-0: 3S 4S; played-0: KS"
    assert held(own_decks(kits.DrawCards(2), position=position), "discard") == ["3S 4S"]
    table = own_decks(kits.DrawCards(9), position=position)
    drawn = held(table, "hand")[0].split()
    assert (drawn[:2], sorted(drawn[2:])) == (["2S", "AS"], ["3S", "4S"])
    table = own_decks(kits.CleanUp(1), position=f"{position}; hand-0: 9S")
    assert (held(table, "hand"), held(table, "discard")) == (["2S"], ["3S 4S KS 9S"])


def test_counters_are_on_the_plate_for_their_steps_and_begin_afresh():
    more = cx.UntilDone(cx.Ask.choice("More?", ["more"], then=kits.Add(coins=2, free_buys=-1)))
    table = started(cx.Turns(kits.Counters(more, coins=0, free_buys=3)))
    first, second, _ = table.players
    table.do(cx.Answer("more"))
    plate = [(figure.name, figure.value) for figure in first.need(cx.Plate).figures]
    assert plate == [("Coins", "2"), ("Free buys", "2")]
    table.do(cx.Answer("Done"))
    assert (first.need(cx.Plate).figures, kits.counter(second, "coins")) == ((), 0)
    with pytest.raises(cx.SetupError, match="no counter 'coins' now"):
        kits.counter(first, "coins")

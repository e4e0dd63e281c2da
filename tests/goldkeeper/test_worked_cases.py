"""The eighteen worked cases of the game's specification, in its order."""

from dataclasses import replace

import pytest
from duels import do, duel, play, row

from cardecs import RefusedError
from cardecs.games.goldkeeper import (
    PlayableCard,
    create_duel,
    get_playable_cards,
    resolve_command,
)

K = "b:copy:1"
TIED = "c1(2) c2(2) c3(1)"


def test_the_readmes_duel():
    start = create_duel(
        starting_coins=10,
        starting_player=0,
        decks=[["guard", "novice-1", "novice-2"], ["zombie-1", "zombie-2"]],
        cards={
            "guard": "temple-guard",
            "novice-1": "novice",
            "novice-2": "novice",
            "zombie-1": "zombie",
            "zombie-2": "zombie",
        },
    )
    state, events = resolve_command(
        start, {"type": "play", "player": 0, "card_id": "guard", "position": 0}
    )
    assert [player.coins for player in state.players] == [7, 10]
    assert state.players[0].hand == ["novice-1", "novice-2"]
    assert (row(state), state.active_player) == ("guard(3)", 1)
    assert [vars(event) for event in events] == [
        {"type": "coins-paid", "player": 0, "card_id": "guard", "amount": 3},
        {"type": "card-played", "player": 0, "card_id": "guard", "position": 0},
        {"type": "turn-started", "player": 1},
    ]
    assert get_playable_cards(state, 1) == [
        PlayableCard("zombie-1", 9, []),
        PlayableCard("zombie-2", 9, []),
    ]


def test_earning_adds_a_coin_only_below_the_starting_amount():
    state, events = do(duel(8, enemy_deck="z5 z6"), "earn")
    assert state.players[0].coins == 9
    assert events == "earned(0, 1), started(1), drawn(1, z5)"
    for coins in (10, 11):
        with pytest.raises(RefusedError, match="only while below"):
            do(duel(coins), "earn")


def test_paying_the_last_coin_loses_before_the_card_leaves_the_hand():
    before = duel(2, hand="c", deck="n")
    state, events = play(before, "c", 0)
    assert events == "paid(0, c, 2), ended(0, 1)"
    assert state == replace(
        before, players=[replace(before.players[0], coins=0), before.players[1]]
    )
    for player in (0, 1):
        with pytest.raises(RefusedError, match="duel is over"):
            resolve_command(state, {"type": "earn", "player": player})


def test_the_cook_draws():
    state, events = play(duel(hand="c", deck="n g"), "c", 0)
    assert (state.players[0].hand, state.players[0].deck) == (["n"], ["g"])
    assert events == "paid(0, c, 2), played(0, c, 0), drawn(0, n), started(1)"


def test_the_guard_grows_only_when_outnumbered():
    state, events = play(duel(hand="g", enemy_board="z1 z2"), "g", 0)
    assert row(state) == "g(4)"
    assert events == "paid(0, g, 3), played(0, g, 0), boosted(0, g, 1), started(1)"
    assert row(play(duel(hand="g", board="c", enemy_board="z1 z2"), "g", 0)[0]) == "g(3) c(1)"


def test_a_novice_summons_only_beside_a_stronger_hammerite():
    state, events = play(duel(hand="n", deck="n2 c", board="g c2"), "n", 1)
    mine = state.players[0]
    assert (mine.board, mine.deck, mine.coins) == (["g", "n", "n2", "c2"], ["c"], 9)
    assert events == "paid(0, n, 1), played(0, n, 1), summoned(0, n2, deck, 2), started(1)"
    for ally in ("c(5)", "g(1)"):
        assert play(duel(hand="n", deck="n2", board=ally), "n", 1)[0].players[0].deck == ["n2"]


def test_markander_arrives_from_the_deck_at_no_charges():
    state, events = play(duel(hand="n", deck="n2 m[1]", board="g"), "n", 1)
    assert row(state) == "g(3) n(1) n2(1) m(4)"
    assert (state.cards["m"].charges, state.players[0].coins) == (0, 9)
    assert events == (
        "paid(0, n, 1), played(0, n, 1), summoned(0, n2, deck, 2), removed(0, m, 0), "
        "summoned(0, m, deck, 3), started(1)"
    )


def test_markander_counts_in_the_discard_and_stays_there():
    state, events = play(duel(hand="g", discard="m[1]", enemy_deck="m2"), "g", 0)
    assert (state.cards["m"].charges, state.cards["m2"].charges) == (0, 5)
    assert state.players[0].discard == ["m"]
    assert events == "paid(0, g, 3), played(0, g, 0), removed(0, m, 0), started(1), drawn(1, m2)"


def test_a_zombie_raises_the_zombies_of_its_discard():
    state, events = play(duel(hand="z", board="c", discard="z1(0) g(-1)"), "z", 0)
    assert (row(state), row(state, 0, "discard")) == ("z(1) z1(1) c(1)", "g(-1)")
    assert events == "paid(0, z, 1), played(0, z, 0), summoned(0, z1, discard, 1), started(1)"


def test_a_haunt_kills_with_no_return_blow():
    state, events = play(duel(hand="h", enemy_board="z"), "h", 0)
    assert (row(state), row(state, 1), row(state, 1, "discard")) == ("h(3)", "", "z(0)")
    assert events == (
        "paid(0, h, 3), played(0, h, 0), dealt(h, z, 1), discarded(1, z, defeated), started(1)"
    )


def test_a_haunt_passes_over_a_hidden_enemy():
    state, events = play(duel(hand="h", enemy_board="g(1) c(2) m(8)?"), "h", 0)
    assert row(state, 1) == "g(1) c(1) m(8)?"
    assert events == "paid(0, h, 3), played(0, h, 0), dealt(h, c, 1), started(1)"


def test_a_haunt_must_be_told_which_of_the_strongest():
    before = duel(hand="h", enemy_board=TIED)
    state, events = play(before, "h", 0, on="c2")
    assert row(state, 1) == "c1(2) c2(1) c3(1)"
    assert events == "paid(0, h, 3), played(0, h, 0), dealt(h, c2, 1), started(1)"
    for target in (None, "c3"):
        with pytest.raises(RefusedError, match="strongest"):
            play(before, "h", 0, on=target)


def test_a_copied_zombie_raises_its_original():
    state, events = play(duel(hand="b", board="c", discard="z1(0) z2(-1)"), "b", on="z1")
    assert row(state) == f"c(1) {K}(1) z1(1) z2(1)"
    assert (state.players[0].discard, state.players[0].coins) == (["b"], 6)
    assert events == (
        f"paid(0, b, 4), played(0, b), created(0, z1, {K}), summoned(0, {K}, copy, 1), "
        "summoned(0, z1, discard, 2), summoned(0, z2, discard, 3), discarded(0, b, resolved), "
        "started(1)"
    )


def test_a_copy_has_strength_one_full_charges_and_its_own_effect():
    state, events = play(duel(hand="b", discard="g(-1)", enemy_board="z1 z2"), "b", on="g")
    assert (row(state), row(state, 0, "discard")) == (f"{K}(2)", "g(-1) b")
    assert events == (
        f"paid(0, b, 4), played(0, b), created(0, g, {K}), summoned(0, {K}, copy, 0), "
        f"boosted(0, {K}, 1), discarded(0, b, resolved), started(1)"
    )
    copy = play(duel(hand="b", discard="m(0)[2]!?"), "b", on="m")[0].cards[K]
    assert vars(copy) == {
        "definition_id": "markander",
        "strength": 1,
        "charges": 5,
        "hidden": None,
        "stunned_turns": None,
    }


def test_a_copied_haunt_takes_a_second_target():
    piles = {"hand": "b", "discard": "h", "enemy_board": "c1(2) c2(2)"}
    state, events = play(duel(**piles), "b", on="h", then="c2")
    assert (row(state, 1), state.players[0].discard) == ("c1(2) c2(1)", ["h", "b"])
    assert events == (
        f"paid(0, b, 4), played(0, b), created(0, h, {K}), summoned(0, {K}, copy, 0), "
        f"dealt({K}, c2, 1), discarded(0, b, resolved), started(1)"
    )
    for coins in (10, 4):
        with pytest.raises(RefusedError, match="strongest"):
            play(duel(coins, **piles), "b", on="h")


def test_a_stun_lasts_to_the_end_of_the_victims_next_turn():
    state, events = play(duel(hand="f", enemy_board="g", enemy_hand="c"), "f", on="g")
    assert state.cards["g"].stunned_turns == 1
    assert events == (
        "paid(0, f, 2), played(0, f), stunned(1, g, 1), discarded(0, f, resolved), started(1)"
    )
    state, events = play(state, "c", 0)
    assert state.cards["g"].stunned_turns is None
    assert events == "paid(1, c, 2), played(1, c, 0), expired(1, g), started(0)"


def test_the_query_lists_what_is_affordable_and_has_a_target():
    assert get_playable_cards(duel(3, hand="n g m b f", enemy_board="z h?"), 0) == [
        PlayableCard("n", 2, []),
        PlayableCard("g", 0, []),
        PlayableCard("f", 1, ["z"]),
    ]


def test_the_query_lists_a_copied_haunts_targets():
    assert get_playable_cards(duel(hand="h b", discard="h2", enemy_board=TIED), 0) == [
        PlayableCard("h", 7, ["c1", "c2"]),
        PlayableCard("b", 6, ["h2"], {"h2": ["c1", "c2"]}),
    ]

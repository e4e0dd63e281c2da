"""Refusals, combat, stealth, abilities and the end of a duel, through the engine's interface."""

import copy
import pickle
import subprocess
import sys
from collections import Counter
from dataclasses import FrozenInstanceError, asdict, replace

import pytest
from duels import do, duel, play, row

import cardecs as cx
from cardecs.games.goldkeeper import (
    CARD_DEFINITIONS,
    STOCK_DECKS,
    CardDefinition,
    add_card,
    check_deck,
    create_duel,
    definitions,
    game,
    get_playable_cards,
    resolve_command,
    state_of,
)
from cardecs.games.goldkeeper.effects import TakeCoins


def refusal(state, kind, card_id=None, **fields):
    with pytest.raises(cx.RefusedError) as refused:
        do(state, kind, card_id, **fields)
    return str(refused.value)


@pytest.mark.parametrize(
    ("card_id", "name", "faction", "categories", "classification", "numbers"),
    [
        ("novice", "Novice", "Order", "Hammerite", "common", (1, 1, None)),
        ("temple-guard", "Temple Guard", "Order", "Hammerite", "common", (3, 3, None)),
        ("markander", "Markander", "Order", "Hammerite Priest", "elite", (5, 4, 5)),
        ("zombie", "Zombie", "Chaos", "Undead", "common", (1, 1, None)),
        ("haunt", "Haunt", "Chaos", "Undead Hammerite", "common", (3, 3, None)),
        ("book-of-ash", "Book of Ash", "Chaos", "Necromancer Artifact", "elite", (4, None, None)),
        ("cook", "Cook", "Neutral", "Servant", "common", (2, 1, None)),
        ("flash-bomb", "Flash Bomb", "Neutral", "Equipment", "common", (2, None, None)),
        ("burglar", "Burglar", "Neutral", "Thief", "common", (3, 2, None)),
        ("sweeper", "Sweeper", "Neutral", "Soldier", "common", (4, 2, 1)),
    ],
)
def test_the_catalogue(card_id, name, faction, categories, classification, numbers):
    card = CARD_DEFINITIONS[card_id]
    assert (card.name, card.faction, card.classification) == (name, faction, classification)
    assert card.categories == categories.split()
    assert (card.cost, card.strength, card.starting_charges) == numbers
    assert card.type == ("instant" if numbers[1] is None else "character")
    assert card.ours == (card_id in ("burglar", "sweeper"))


def test_the_engine_loads_no_panda3d():
    code = "import sys, cardecs.games.goldkeeper; sys.exit('panda3d' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_opaque_ids_are_dealt_and_drawn_but_not_played():
    state = create_duel(starting_coins=5, starting_player=1, decks=[list("abcdef"), list("uvwxyz")])
    assert [(p.hand, p.deck) for p in state.players] == [
        (list("abcd"), ["e", "f"]),
        (list("uvwxy"), ["z"]),
    ]
    assert (state.cards, get_playable_cards(state, 1)) == ({}, [])
    assert "no definition" in refusal(state, "play", "u", position=0)
    poorer = replace(state, players=[state.players[0], replace(state.players[1], coins=4)])
    after, events = do(poorer, "earn")
    assert (events, after.cards) == ("earned(1, 1), started(0), drawn(0, e)", {})


@pytest.mark.parametrize(
    ("given", "named"),
    [
        ({"starting_coins": 0}, "starting coins"),
        ({"starting_coins": 2.5}, "2.5"),
        ({"starting_player": 2}, "player 2"),
        ({"decks": [["a"], ["a"]]}, "'a' is used twice"),
        ({"decks": [["a"]]}, "two players"),
        ({"decks": ["a", "b"]}, "not a deck"),
        ({"decks": [["a"], []], "cards": {"a": "dragon"}}, "'dragon'"),
    ],
)
def test_a_bad_setup_is_refused_by_name(given, named):
    with pytest.raises(cx.InputError, match=named):
        create_duel(**given)


def test_states_and_events_are_frozen_values():
    before = duel(hand="g", enemy_deck="z")
    spare = copy.deepcopy(before)
    result = resolve_command(before, {"type": "play", "player": 0, "card_id": "g", "position": 0})
    assert before == spare
    assert hash(before) == hash(spare)
    assert pickle.loads(pickle.dumps(result)) == result
    assert asdict(result.next_state)["players"][0]["board"] == ["g"]
    assert result.next_state.players[0].board == ("g",)
    with pytest.raises(TypeError, match="frozen"):
        before.cards["x"] = before.cards["g"]
    with pytest.raises(FrozenInstanceError):
        result.events[0].amount = 0


def test_refusals_come_in_their_order():
    bad = {"type": "play", "player": 1, "card_id": "x", "position": 9, "target_id": "x"}
    piles = {"hand": "h", "enemy_board": "z"}
    for state, change, reason in [
        (duel(0, **piles), {}, "over"),
        (duel(2, **piles), {}, "active player is 0"),
        (duel(2, **piles), {"player": 0}, "not in your hand"),
        (duel(2, **piles), {"player": 0, "card_id": "h"}, "costs 3 coins"),
        (duel(3, **piles), {"player": 0, "card_id": "h"}, "position"),
        (duel(3, **piles), {"player": 0, "card_id": "h", "position": 0}, "legal target"),
        (duel(3, **piles), {"player": 0, "type": "dance"}, "'dance'"),
    ]:
        with pytest.raises(cx.RefusedError, match=reason):
            resolve_command(state, bad | change)


@pytest.mark.parametrize("position", [None, -1, 2, 0.5, 1.0, "0", True, []])
def test_a_position_is_an_integer_within_the_row(position):
    assert "from 0 to 1" in refusal(duel(hand="c", board="z"), "play", "c", position=position)


@pytest.mark.parametrize(
    ("card", "target"),
    [("f", None), ("f", "t"), ("f", "c"), ("f", "z2"), ("f", 3), ("h", "t"), ("h", "")]
    + [("b", target) for target in (None, "f2", "z2", "c", "zombie", "discard-0#1")],
)
def test_a_wrong_target_is_refused(card, target):
    piles = {"board": "c", "discard": "f2 z3(0)", "enemy_board": "z t?", "enemy_discard": "z2(0)"}
    state = duel(hand="f b h", **piles)
    assert "target" in refusal(state, "play", card, position=0, target_id=target)


def test_fields_that_a_card_has_no_use_for_are_ignored():
    assert row(play(duel(hand="c"), "c", 0, on="nobody", then=[])[0]) == "c(1)"
    state, events = play(duel(hand="b", discard="c(0)"), "b", "anywhere", on="c", then="nobody")
    assert (row(state), "played(0, b)," in events) == ("b:copy:1(1)", True)


def test_a_haunt_with_no_visible_enemy_is_played_and_does_nothing():
    state = duel(hand="h b", discard="h2(0)", enemy_board="t?")
    assert play(state, "h", 0)[1] == "paid(0, h, 3), played(0, h, 0), started(1)"
    assert row(play(state, "b", on="h2")[0], 1) == "t(2)?"
    assert get_playable_cards(state, 0)[1].effect_target_ids == {"h2": []}
    assert get_playable_cards(state, 1) == []


def test_nested_summons_finish_before_any_reaction():
    state, events = play(duel(hand="n n4", deck="n2 c n3", board="g z", discard="m"), "n", 1)
    assert state.players[0].board == ["g", "n", "n2", "n3", "n4", "z"]
    assert events.split("), ")[2:-1] == [
        "summoned(0, n2, deck, 2",
        "summoned(0, n3, deck, 3",
        "summoned(0, n4, hand, 4",
        *(f"removed(0, m, {left}" for left in (4, 3, 2, 1)),
    ]


def test_one_markander_brings_another_and_all_zones_count_in_order():
    state, events = play(duel(hand="m2[1] h", deck="m1[2]", board="m3!", discard="m4(0)"), "h", 0)
    assert state.players[0].board == ["h", "m3", "m2", "m1"]
    assert events.startswith(
        "paid(0, h, 3), played(0, h, 0), removed(0, m1, 1), removed(0, m2, 0), removed(0, m3, 4), "
        "removed(0, m4, 4), summoned(0, m2, hand, 2), removed(0, m1, 0), removed(0, m3, 3), "
        "removed(0, m4, 3), summoned(0, m1, deck, 3)"
    )


def test_markander_arrives_before_the_book_is_discarded():
    events = play(duel(hand="b m[1]", discard="g(0)"), "b", on="g")[1]
    assert "removed(0, m, 0), summoned(0, m, hand, 1), discarded(0, b, resolved)" in events


def test_there_is_no_limit_to_the_zombies_raised():
    dead = [f"z{n}" for n in range(1, 251)]
    state, _ = play(duel(hand="z", discard=" ".join(f"{z}(0)!?" for z in dead)), "z", 0)
    assert row(state) == " ".join(f"{z}(1)" for z in ["z", *dead])


def test_a_copy_takes_the_lowest_unused_id_and_dies_as_a_real_card():
    before = duel(hand="b", discard="z(0)", enemy_board="g")
    taken = {**before.cards, "b:copy:1": before.cards["z"], "b:copy:3": before.cards["z"]}
    state, _ = play(replace(before, cards=taken), "b", on="z")
    state, _ = do(state, "attack", "g", target_id="b:copy:2")
    assert row(state, 0, "discard") == "b b:copy:2(-2)"
    assert state.cards["b:copy:3"] == before.cards["z"]


def test_both_blows_land_together_and_the_defender_dies_first():
    state, events = do(duel(board="g", enemy_board="z"), "attack", "g", target_id="z")
    assert (row(state), row(state, 1, "discard")) == ("g(2)", "z(-2)")
    assert events == (
        "attacked(0, g, z), dealt(g, z, 3), dealt(z, g, 1), discarded(1, z, defeated), started(1)"
    )
    events = do(duel(board="g", enemy_board="h!"), "attack", "g", target_id="h")[1]
    assert "discarded(1, h, defeated), discarded(0, g, defeated)" in events


def test_attacks_that_are_refused():
    state = duel(hand="c", board="g z!", enemy_board="h t?")
    assert "not a character on your board" in refusal(state, "attack", "c", target_id="h")
    assert "not a character on your board" in refusal(state, "attack", "h")
    assert "stunned" in refusal(state, "attack", "z", target_id="nobody")
    for target in ("t", "z", "nobody"):
        assert "visible enemy character" in refusal(state, "attack", "g", target_id=target)
    assert "shields" in refusal(state, "attack", "g")


def test_a_hit_on_the_player_takes_coins_down_to_none():
    state, events = do(duel(board="g", enemy_board="t?"), "attack", "g")
    assert [player.coins for player in state.players] == [10, 7]
    assert events.startswith("attacked(0, g), lost(1, g, 3), started(1)")
    state, events = do(duel(enemy_coins=2, board="g z!"), "attack", "g")
    assert (events, state.players[1].coins) == ("attacked(0, g), lost(1, g, 2), ended(1, 0)", 0)


def test_stealth_enters_hidden_is_exposed_for_a_turn_and_hides_again():
    state, events = play(duel(enemy_coins=5, hand="t", enemy_board="g"), "t", 0)
    assert events == "paid(0, t, 3), played(0, t, 0), hidden(0, t), started(1)"
    state, events = do(do(state, "earn")[0], "attack", "t")
    assert (row(state), events) == (
        "t(2)",
        "attacked(0, t), revealed(0, t), lost(1, t, 2), started(1)",
    )
    state, events = do(do(state, "earn")[0], "earn")
    assert (row(state), events) == ("t(2)?", "earned(0, 1), hidden(0, t), started(1)")


def test_without_stealth_a_revealed_character_stays_so():
    state, _ = do(duel(5, 5, board="g?", enemy_board="z c"), "attack", "g", target_id="z")
    assert row(do(do(state, "earn")[0], "earn")[0]) == "g(2)"


def test_stuns_do_not_stack_and_expire_before_hiding():
    assert row(play(duel(hand="f", enemy_board="g!"), "f", on="g")[0], 1) == "g(3)!"
    assert do(duel(5, board="t! z!"), "earn")[1] == (
        "earned(0, 1), expired(0, t), expired(0, z), hidden(0, t), started(1)"
    )


def test_a_sweep_reaches_hidden_neighbours_and_then_the_dead_leave():
    before = duel(board="s?", enemy_board="c0 t1? z t2(3)? c4")
    state, events = do(before, "activate", "s", target_id="z")
    assert (row(state), row(state, 1)) == ("s(2)", "c0(1) t2(1)? c4(1)")
    assert row(state, 1, "discard") == "t1(0)? z(-1)"
    assert events == (
        "activated(0, s), revealed(0, s), removed(0, s, 0), dealt(s, t1, 2), dealt(s, z, 2), "
        "dealt(s, t2, 2), discarded(1, t1, defeated), discarded(1, z, defeated), started(1)"
    )


def test_activations_that_are_refused():
    state = duel(hand="s0", board="m s1[0]! s2[0] s3", enemy_board="z t?")
    for card, reason in {
        "s0": "not on your board",
        "m": "no ability",
        "s1": "stunned",
        "s2": "no charge",
        "s3": "legal target",
    }.items():
        assert reason in refusal(state, "activate", card, target_id="t")


def test_a_pass_is_a_last_resort_and_two_end_the_duel():
    for state in (duel(9), duel(board="z"), duel(hand="c")):
        assert "nothing else" in refusal(state, "pass")
    state, events = do(duel(10, 11, board="z!", hand="f"), "pass")
    assert (events, state.passes, state.turn) == ("passed(0), expired(0, z), started(1)", 1, 2)
    state, events = do(state, "pass")
    assert events == "passed(1), ended(0, 1)"
    assert "over" in refusal(state, "pass")
    assert do(duel(9, passes=1), "earn")[0].passes == 0


def test_the_200th_turn_is_the_last_and_equal_coins_draw():
    state, events = do(duel(5, 6, turn=199), "earn")
    assert (state.turn, events) == (200, "earned(0, 1), started(1)")
    assert do(state, "earn")[1] == "earned(1, 1), ended(0, 1)"
    state, events = resolve_command(duel(5, 6, turn=200, hand="z"), {"type": "earn", "player": 0})
    assert vars(events[-1]) == {"type": "duel-ended", "loser": None, "winner": None}
    assert (get_playable_cards(state, 0), refusal(state, "earn")) == ([], "The duel is over.")


def test_our_own_cards_do_what_they_say():
    def number(card_id, word):
        words = CARD_DEFINITIONS[card_id].description.replace("+", "").split()
        return next(int(words[i - 1]) for i, found in enumerate(words) if found.startswith(word))

    state, _ = play(duel(hand="almoner"), "almoner", 0)
    assert state.players[0].coins == 10 - CARD_DEFINITIONS["almoner"].cost + number(
        "almoner", "coin"
    )
    state, _ = play(duel(hand="smith", board="z1 z2 t?"), "smith", 2)
    gain = number("smith", "strength")
    assert [state.cards[z].strength for z in ("z1", "z2", "t")] == [1, 1 + gain, 2 + gain]
    fed, unfed = (play(duel(hand="ghoul", discard=d), "ghoul", 0)[0] for d in ("z(0)", "f"))
    assert fed.cards["ghoul"].strength - unfed.cards["ghoul"].strength == number(
        "ghoul", "strength"
    )
    state, _ = play(duel(hand="plague-rat", enemy_board="g(9) t(9)?"), "plague-rat", 0)
    assert row(state, 1) == "g({0}) t({0})?".format(9 - number("plague-rat", "damage"))
    for name in ("warden", "shade"):
        state, _ = do(
            duel(board=f"{name}(5)?", enemy_board="g(9)"), "activate", name, target_id="g"
        )
        assert row(state, 1) == f"g({9 - number(name, 'damage')})"
    assert row(state) == f"shade({5 + number('shade', 'strength')})"


def test_deck_checking_names_each_fault():
    assert [check_deck(deck) for deck in STOCK_DECKS.values()] == [[], []]
    assert check_deck(["cook", "cook", "markander"]) == []
    assert check_deck(["cook"] * 3 + ["markander"] * 2 + ["zombie", "dragon"]) == [
        "Cook is common, so a deck holds at most 2, not 3.",
        "Markander is elite, so a deck holds at most 1, not 2.",
        "There is no card 'dragon'.",
        "The deck mixes Chaos and Order. Keep one faction, and Neutral cards.",
    ]


def test_a_wrong_declaration_says_what_to_mend():
    with pytest.raises(cx.SetupError, match="already a card 'cook'"):
        add_card(CardDefinition("Cook", "Neutral", (), cost=1, strength=1))
    with pytest.raises(cx.SetupError, match="faction 'order'"):
        CardDefinition("Monk", "order", (), cost=1)
    with pytest.raises(cx.SetupError, match="Give it a strength"):
        CardDefinition("Monk", "Order", (), cost=1, stealth=True)


def test_an_effect_that_takes_the_last_coin_closes_the_list(monkeypatch):
    toll = CardDefinition("Toll", "Shadow", (), cost=1, on_play=TakeCoins(3))
    monkeypatch.setitem(definitions._catalogue, toll.id, toll)
    state, events = play(duel(enemy_coins=2, hand="toll"), "toll")
    assert events == "paid(0, toll, 1), played(0, toll), lost(1, toll, 2), ended(1, 0)"
    assert state.players[0].discard == ["toll"]


def test_the_seed_shuffles_the_stock_decks_and_picks_the_starter():
    options = {"first_deck": "chaos", "second_deck": "order", "coins": 7}
    states = [state_of(game.start(seed=seed, options=options)) for seed in range(6)]
    assert states[0] == state_of(game.start(seed=0, options=options))
    assert (len(set(states)), {state.active_player for state in states}) == (6, {0, 1})
    for state in states:
        for seat, (player, deck) in enumerate(zip(state.players, ("chaos", "order"), strict=True)):
            held = Counter(state.cards[name].definition_id for name in player.deck + player.hand)
            assert held == Counter(STOCK_DECKS[deck])
            assert (len(player.hand), player.coins) == (4 + (seat == state.active_player), 7)


def test_markander_can_arrive_by_his_charges_in_the_stock_deck():
    table = game.start(seed=1, options={"coins": 40})
    while "markander" not in table.position()["board-0"]:
        hammerites = [
            action
            for action in table.legal_actions()
            if table.turn == 0
            and type(action).__name__ == "Play"
            and "Hammerite" in CARD_DEFINITIONS[table.card(action.card).code].categories
            and table.card(action.card).code != "markander"
        ]
        table.do((hammerites or table.legal_actions()[::-1])[0])
    state = state_of(table)
    assert state.cards[table.card("markander").ref].charges == 0

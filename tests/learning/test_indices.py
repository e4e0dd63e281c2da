"""An index keeps its meaning from one position to the next, whatever the action's fields hold."""

import itertools
from dataclasses import dataclass

import pytest

import cardecs as cx

pytest.importorskip("pettingzoo")

from cardecs.learning import AECEnv


@dataclass(frozen=True)
class Health:
    left: int


def game_with(offers, gesture=None, *, health=False):
    """Two seats take turns at an action whose one field is each of `offers(table, seat)`."""
    game = cx.Game("probe", seats=2)

    @game.setup
    def deal(table):
        pack = [c.having(Health(3)) if health else c for c in cx.standard_deck()[:4] * 3]
        table.pile("deck", cards=table.shuffled(pack))
        table.score(table.pick(dict.fromkeys(range(1000), 1)))
        for seat in range(2):
            table.deal(
                "deck", table.pile(f"hand-{seat}", cx.Owner(seat), cx.Private(), cx.Face()), 4
            )
            table.deal("deck", table.pile(f"row-{seat}", cx.Owner(seat), cx.Face()), 2)

    @game.action
    @dataclass(frozen=True)
    class Use(cx.Action):
        what: object

        @classmethod
        def offer(cls, table, seat):
            return [cls(what) for what in offers(table, seat)]

        def apply(self, table, seat):
            table.pass_turn()
            if seat == 1:
                table.finish()

        def gesture(self, table, seat):
            return gesture(table) if gesture else cx.Button("Use")

    return game


def positions(game):
    """In several deals: the table, each seat, and each legal index's name and field."""
    env = AECEnv(game, survey=90)
    for seed in range(6):
        env.reset(seed=seed)
        for seat in range(2):
            choices = env.choices()
            yield env.table, seat, {env.action_names[i]: use.what for i, use in choices.items()}
            env.step(min(choices))


def refs(pile):
    return [card.ref for card in pile]


def test_a_card_in_hand_goes_by_its_face_and_twins_are_numbered():
    game = game_with(lambda table, seat: refs(table[f"hand-{seat}"]), health=True)
    for table, seat, named in positions(game):
        expected, codes = {}, []
        for card in table[f"hand-{seat}"]:
            codes.append(card.code)
            twin = f" ({codes.count(card.code)})" if codes.count(card.code) > 1 else ""
            expected[f"use(what=my {card.code}{twin})"] = card.ref
        assert named == expected


def test_a_card_in_play_or_hidden_goes_by_its_place_from_either_seat():
    def offers(table, seat):
        return [table[f"row-{seat}"].top.ref, table[f"hand-{1 - seat}"].top.ref, f"row-{1 - seat}"]

    for table, seat, named in positions(game_with(offers, health=True)):
        names = "use(what=my row#1)", "use(what=+1 hand#3)", "use(what=+1 row)"
        assert named == dict(zip(names, offers(table, seat), strict=True))


def test_a_set_of_cards_goes_by_their_places():
    game = game_with(lambda table, seat: itertools.combinations(refs(table[f"hand-{seat}"]), 2))
    for _, seat, named in positions(game):
        assert len(named) == 6
        assert named["use(what.0=my hand#1, what.1=my hand#3)"] == (
            f"hand-{seat}#1",
            f"hand-{seat}#3",
        )


def test_an_amount_goes_by_its_preset_or_else_by_its_order():
    def amounts(table, seat=0):
        return [table.scores[0] + extra for extra in (900, 1, 50)]

    def slider(table):
        high, low, pot = amounts(table)
        return cx.Amount(cx.Button("Bet"), "what", low, high, presets=(("Pot", pot),))

    for gesture, labels in (
        (slider, ("most", "least", "Pot")),
        (None, ("choice 3", "choice 1", "choice 2")),
    ):
        for table, _, named in positions(game_with(amounts, gesture)):
            assert [named[f"use(what={label})"] for label in labels] == amounts(table)


def test_every_action_that_the_survey_missed_can_still_be_made():
    def offers(table, seat):
        return ["usual", *(f"word {n}" for n in range(80 if table.seed == 7 else 0))]

    env, reached = AECEnv(game_with(offers), survey=10), {}
    env.reset(seed=7)
    with pytest.warns(UserWarning, match="take spare ones"):
        env.choices()
    for _ in range(3):
        reached |= {use.what: index for index, use in env.choices().items() if use}
        env.step(env.action_names.index("more spares"))
    assert sorted(reached) == sorted(offers(env.table, 0))
    assert (env.agent_selection, env.table.actions) == ("player_0", [])
    env.step(reached["word 0"])
    assert [use.what for use in env.table.actions] == ["word 0"]

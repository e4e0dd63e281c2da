"""A guest that plays by itself, at random, from what any viewer is offered."""

import random
from collections.abc import Callable

from cardecs.errors import InputError, RefusedError
from cardecs.protocol.client import Client
from cardecs.protocol.gestures import Amount, Button, Form, PickAny
from cardecs.protocol.messages import Answer, Notice, Offer, Prompt
from cardecs.protocol.requests import Ask, Choose, Do, Vote
from cardecs.protocol.rooms import Roster
from cardecs.remote.connection import RemoteConnection

_REFUSALS_TO_A_HINT = 10
_MOST_REFUSALS = 100
_REST_AFTER_A_REFUSAL = 0.05


def play_at_random(
    connection: RemoteConnection, tell: Callable[[str], None], chance: random.Random
) -> str:
    """With no pauses, to the end of the game. Returns its result. With no seat, it only watches.

    It agrees to whatever the others ask. It raises RefusedError where it could never finish.
    """
    client = Client(connection)

    def listen() -> None:
        client.listen()
        client.updates.clear()
        for news in client.news:
            if isinstance(news, Notice):
                tell(news.text)
        client.news.clear()

    def ask(request: Ask) -> Answer:
        answers: list[Answer] = []
        client.ask(request, answers.append)
        while not answers:
            connection.wait(1)
            listen()
        return answers[0]

    hurried, refusals = None, 0
    while not (client.room and client.room.result):
        prompt, room = client.prompt, client.room or Roster()
        moves = moves_in(prompt)
        if prompt.stuck:
            raise InputError(prompt.stuck)
        if len(room.chairs) == 1 and prompt.seat is not None and not moves:
            raise RefusedError("The game is not over, but the bot has no move left.")
        if room.proposal is not None and room.asks_me:
            ask(Vote(room.proposal.number, agrees=True))
        # A move would put an end to another's request.
        elif room.proposal is not None or room.is_cut_off:
            connection.wait(1)
        elif moves:
            choice = choice_at_random(chance.choice(moves), chance)
            # Few sets of cards may be legal, and only the server knows which.
            if refusals and refusals % _REFUSALS_TO_A_HINT == 0:
                hint = ask(Do("hint")).hint
                if client.prompt is not prompt:
                    refusals = 0
                    continue
                if hint and hint.offer is not None:
                    choice = Choose(
                        hint.offer, hint.amount, is_sure=True, cards=hint.cards * bool(choice.cards)
                    )
            refusal = ask(choice).refusal
            is_in_vain = refusal and client.prompt is prompt and not prompt.is_racing
            refusals = refusals + 1 if is_in_vain else 0
            if refusals == _MOST_REFUSALS:
                raise RefusedError(f"{refusal} No move is accepted, so the bot gives up.")
            if refusal:
                connection.wait(_REST_AFTER_A_REFUSAL)
        elif prompt.computer is not None and prompt.seat is not None and hurried is not prompt:
            hurried = prompt
            ask(Do("hurry"))
        else:
            connection.wait(1)
        listen()
    return client.room.result


def moves_in(prompt: Prompt) -> list[Offer]:
    offers = () if prompt.why_not else prompt.offers
    return [offer for offer in offers if offer.refusal is None and _is_a_move(offer)]


def _is_a_move(offer: Offer) -> bool:
    """A tab or a form is a setting, which gets the game no further."""
    return not any(
        isinstance(way, Form) or (isinstance(way, Button) and way.is_tab) for way in offer.gestures
    )


def choice_at_random(offer: Offer, chance: random.Random) -> Choose:
    for way in offer.gestures:
        if isinstance(way, PickAny):
            count = chance.randint(way.least, min(way.most, len(way.cards)))
            return Choose(offer.id, is_sure=True, cards=tuple(chance.sample(way.cards, count)))
        if isinstance(way, Amount):
            return Choose(offer.id, way.value, is_sure=True)
    return Choose(offer.id, is_sure=True)

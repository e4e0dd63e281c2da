"""Picking several cards by typing them, in any order."""

from collections.abc import Sequence

from cardecs._util.text import quote
from cardecs.errors import InputError, RefusedError
from cardecs.protocol.gestures import Pick, PickAny
from cardecs.protocol.offers import why_not_these
from cardecs.terminal.choices import Choice
from cardecs.terminal.conversation import Conversation

_LONGEST_NAME = 6


def picked_by(talk: Conversation, typed: str, choices: Sequence[Choice]) -> Choice | None:
    """The Pick of just these cards, or None if the words are not a Pick's label and some cards."""
    codes, others = _read(talk, typed)
    for choice in choices:
        if (any_ := choice.gesture(PickAny)) is not None:
            words = others - set(any_.button.label.lower().split())
            return _any_picked(choice, any_, codes, words)
    picks = [
        (choice, pick)
        for choice in choices
        if (pick := choice.gesture(Pick)) is not None
        and others <= {*pick.button.label.lower().split(), (pick.button.key or "").lower()}
    ]
    if not codes or not picks:
        return None
    same = [choice for choice, _ in picks if sorted(choice.codes) == sorted(codes)]
    legal = [choice for choice in same if choice.refusal is None]
    if len({choice.effect for choice in legal}) > 1:
        return None
    if same:
        return (legal or same)[0]
    if not others and any(c.subject and not c.has(Pick) and not c.refusal for c in choices):
        # The cards may be meant for a move.
        return None
    raise RefusedError(why_not_these(len(codes), [pick for _, pick in picks]))


def _any_picked(choice: Choice, pick: PickAny, codes: list[str], words: set[str]) -> Choice | None:
    """A hidden card is typed as its place, counted from 1."""
    names = [code or str(place) for place, code in enumerate(choice.codes, 1)]
    left = dict(zip(pick.cards, names, strict=True))
    if not (codes or words) or not words - {"none"} <= set(names):
        return None
    for name in (*codes, *words - {"none"}):
        if (handle := next((each for each in left if left[each] == name), None)) is None:
            raise RefusedError(f"{name} is not a card that you can pick.")
        del left[handle]
    return choice._replace(picked=tuple(card for card in pick.cards if card not in left))


def pick_among(talk: Conversation, typed: str, choices: Sequence[Choice]) -> Choice:
    """For a line of the list that stands for many Picks. `typed` may already name the cards."""
    typed = typed or talk.console.ask("Which cards? Enter cancels.")
    if not typed:
        raise RefusedError("Cancelled.")
    if (choice := picked_by(talk, typed, choices)) is None:
        raise InputError(f"{quote(typed)} does not name cards that you can pick.")
    return choice


def _read(talk: Conversation, typed: str) -> tuple[list[str], set[str]]:
    """The codes of the cards that are named, each in as many words as it takes, and the rest."""
    words, codes, others = typed.replace(",", " ").split(), [], set()
    while words:
        for length in range(min(len(words), _LONGEST_NAME), 0, -1):
            if (card := talk.card_called(" ".join(words[:length]))) is not None:
                codes.append(card.code)
                break
        else:
            others.add(words[0].lower())
        del words[:length]
    return codes, others - {"and", "the"}

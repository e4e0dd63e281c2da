"""Picking several cards by typing them, in any order."""

from collections.abc import Sequence

from cardecs._util.text import quote
from cardecs.errors import InputError, RefusedError
from cardecs.protocol.gestures import Pick, PickAny
from cardecs.protocol.offers import why_not_these
from cardecs.terminal.choices import Choice, meant_by
from cardecs.terminal.conversation import Conversation

_LONGEST_NAME = 6


def picked_by(talk: Conversation, typed: str, choices: Sequence[Choice]) -> Choice | None:
    """The Pick of just these cards, or None if the words are not a Pick's label and some cards."""
    codes, others = _read(talk, typed)
    if any(choice.has(PickAny) for choice in choices):
        return _any_picked(talk, choices, codes, others)
    picks = [
        (choice, pick)
        for choice in choices
        if (pick := choice.gesture(Pick)) is not None
        and {*others} <= {*pick.button.label.lower().split(), (pick.button.key or "").lower()}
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


def _any_picked(
    talk: Conversation, choices: Sequence[Choice], codes: list[str], words: list[str]
) -> Choice | None:
    """A card that cannot be picked is sent all the same, so that the game says why."""
    choice, pick = next((c, pick) for c in choices if (pick := c.gesture(PickAny)))
    rest = [word for word in words if word not in (*pick.button.label.lower().split(), "pick")]
    is_named, left = rest != words, dict(zip(pick.cards, choice.names, strict=True))
    if not codes and rest in (["all"], ["none"]):
        return choice._replace(picked=pick.cards if rest == ["all"] else ())
    if not (codes or rest):
        return None
    others = (c for c in choices if c is not choice and not c.refusal)
    if not is_named and any(c.codes[:1] == codes for c in others):
        # One card alone is meant for a play.
        return None
    if unknown := [word for word in rest if word not in left.values()]:
        if not codes or meant_by(" ".join(words), [c for c in choices if c is not choice]):
            return None
        raise InputError(f"{quote(unknown[0])} is not a card that you can pick.")
    picked = []
    for name in (*codes, *rest):
        if (handle := next((each for each in left if left[each] == name), None)) is not None:
            del left[handle]
        elif name not in choice.names and (place := talk.place_of(name)) is not None:
            handle = place.view.handle
        else:
            raise RefusedError(f"You have named {name} more often than it can be picked.")
        picked.append(handle)
    return choice._replace(picked=tuple(picked))


def pick_among(talk: Conversation, typed: str, choices: Sequence[Choice]) -> Choice:
    """For a line of the list that stands for many Picks. `typed` may already name the cards."""
    typed = typed or talk.console.ask("Which cards? Enter cancels.")
    if not typed:
        raise RefusedError("Cancelled.")
    if (choice := picked_by(talk, typed, choices)) is None:
        raise InputError(f"{quote(typed)} does not name cards that you can pick.")
    return choice


def _read(talk: Conversation, typed: str) -> tuple[list[str], list[str]]:
    """The codes of the cards that are named, each in as many words as it takes, and the rest."""
    words, codes, others = typed.replace(",", " ").split(), [], []
    while words:
        for length in range(min(len(words), _LONGEST_NAME), 0, -1):
            if (card := talk.card_called(" ".join(words[:length]))) is not None:
                codes.append(card.code)
                break
        else:
            others.append(words[0].lower())
        del words[:length]
    return codes, [word for word in others if word not in ("and", "the")]

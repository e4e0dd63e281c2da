"""Saltmarket's computer, which plays by a few rules of thumb."""

import cardecs as cx

EARLY = {"corsair": 7, "ingot": 7, "clipper": 5, "pearl": 5, "palace": 6, "smuggler": 4}
LATE = {"palace": 9, "beacon": 8, "ingot": 2, "corsair": 2, "pearl": 1}
USELESS = ("beacon", "palace")
_LATE_IN_THE_STOCK = 24


def merchant(decision):
    """Buy money early and landmarks late, and part with the cards that do nothing."""
    view, question = decision.view, decision.question
    wanted = LATE if len(view["stock"].cards) < _LATE_IN_THE_STOCK else EARLY

    def worth(action):
        match action:
            case cx.Play(card) if question.startswith("Buy"):
                return wanted.get(card, -1)
            case cx.Play(card):
                return 2 if card == "clipper" else 1
            case cx.Answer(word):
                return 9 * word.startswith("show")
            case cx.Select(card) if card in USELESS:
                return 2
            case cx.Select("penny"):
                return -1 if question.startswith("Discard any") else 1
            case cx.Select(None):
                return 0
        return -2

    return max(decision.actions, key=worth)

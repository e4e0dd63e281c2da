"""What the game tells its bots."""

import cardecs as cx
from cardecs.games.goldkeeper.definitions import definition_of


def could_be(table: cx.Table, hidden: cx.TableCard, card: cx.TableCard) -> bool:
    """Each player has their own cards, and a hidden character is one that has stealth.

    A scenario may hide any character, so one that is on the board can always be there.
    """
    place, source = hidden.pile, card.pile
    if place.owner != source.owner:
        return False
    if place.group != "board" or source.group == "board":
        return True
    definition = definition_of(card)
    return definition is not None and definition.stealth

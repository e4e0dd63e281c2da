"""The stock decks, and what makes a deck legal."""

from collections import Counter
from collections.abc import Iterable

from cardecs.games.goldkeeper.cards import STOCK_CARDS
from cardecs.games.goldkeeper.definitions import CARD_DEFINITIONS

_MOST_COPIES = {"common": 2, "elite": 1}

STOCK_DECKS = {
    faction.lower(): tuple(
        card.id
        for card in STOCK_CARDS
        if card.faction in (faction, "Neutral")
        for _ in range(_MOST_COPIES[card.classification])
    )
    for faction in ("Order", "Chaos")
}


def check_deck(definition_ids: Iterable[str]) -> list[str]:
    """A sentence for each thing that makes this deck illegal. A legal one has none."""
    faults, factions = [], set()
    for card_id, count in Counter(definition_ids).items():
        if (card := CARD_DEFINITIONS.get(card_id)) is None:
            faults.append(f"There is no card {card_id!r}.")
            continue
        factions.add(card.faction)
        if count > (most := _MOST_COPIES[card.classification]):
            limit = f"a deck holds at most {most}, not {count}"
            faults.append(f"{card.name} is {card.classification}, so {limit}.")
    if len(mixed := sorted(factions - {"Neutral"})) > 1:
        faults.append(f"The deck mixes {' and '.join(mixed)}. Keep one faction, and Neutral cards.")
    return faults

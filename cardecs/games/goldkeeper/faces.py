"""A definition as a card that can go on a table."""

import functools
from pathlib import Path

import cardecs as cx
from cardecs.games.goldkeeper.components import Charges, Kind, Strength
from cardecs.games.goldkeeper.definitions import CARD_DEFINITIONS, CardDefinition
from cardecs.printing import Stat, Template

ART = Path(__file__).parent / "art"
_FRAMES = {"Order": "#7c2323", "Chaos": "#3d2352", "Shadow": "#23232b", "Neutral": "#33415a"}


@functools.cache
def printed(definition_id: str) -> cx.Card:
    definition = CARD_DEFINITIONS[definition_id]
    parts: list[object] = [Kind(definition_id), _template(definition)]
    if definition.strength is not None:
        parts.append(Strength(definition.strength))
    if definition.starting_charges is not None:
        parts.append(Charges(definition.starting_charges))
    return cx.Card(title=definition.name).having(*parts)


def _template(definition: CardDefinition) -> Template:
    own_emblem = ART / f"{definition.id}.jpg"
    kinds = " ".join(definition.categories)
    stats = []
    if definition.strength is not None:
        label = "Str." if definition.starting_charges else "Strength"
        stats.append(Stat("{Strength}", label=label, usual=definition.strength))
    if definition.starting_charges is not None:
        stats.append(Stat("{Charges}", label="Charge", color="#e8b422"))
    return Template(
        art=definition.art or (str(own_emblem) if own_emblem.exists() else None),
        cost=str(definition.cost),
        kind="★ " * (definition.classification == "elite")
        + (kinds if definition.strength else f"Instant · {kinds}"),
        text=definition.description,
        stats=tuple(stats),
        tags=("Stunned {Stunned}",),
        color=_FRAMES[definition.faction],
    )

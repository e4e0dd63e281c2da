"""The twelve figures as SVG files."""

from cardecs.art.courts.archive import COURTS
from cardecs.cards.card import Rank
from tools.courts import jacks, kings, queens
from tools.courts.page import document

_RANKS = {Rank.JACK: jacks, Rank.QUEEN: queens, Rank.KING: kings}


def svg_files() -> dict[str, str]:
    """Each file's text, by its name."""
    return {
        f"{court.id}.svg": document(court, getattr(_RANKS[court.rank], court.suit.name)())
        for court in COURTS
    }

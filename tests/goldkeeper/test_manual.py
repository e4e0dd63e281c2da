"""The manual's tables and examples are those of the game."""

import re

from support import ROOT

from cardecs.games.goldkeeper import STOCK_DECKS, read_scenario
from cardecs.games.goldkeeper.cards import STOCK_CARDS


def test_the_players_page_lists_every_card_with_its_numbers():
    page = (ROOT / "docs" / "goldkeeper.md").read_text(encoding="utf-8")
    for card in STOCK_CARDS:
        name = card.name + " ★" * (card.classification == "elite")
        cells = name, card.faction, card.cost, card.strength or "Instant", card.starting_charges
        start = "|" + "|".join(" " if cell is None else f" {cell} " for cell in cells) + "|"
        assert start in page.split("are **ours**")[card.ours]
    assert all(f"{len(deck)} cards" in page for deck in STOCK_DECKS.values())


def test_the_scenarios_in_the_manual_and_the_examples_load():
    page = (ROOT / "docs" / "goldkeeper-engine.md").read_text(encoding="utf-8")
    assert read_scenario(re.findall(r"```toml\n(.*?)```", page, re.S)[0]).players[0].coins == 8
    example = ROOT / "examples" / "goldkeeper" / "book-and-haunt.toml"
    assert read_scenario(example.read_text(encoding="utf-8")).turn == 9

"""The pages of Help."""

import cardecs as cx
from cardecs.pages import Page

_PAGES = (
    Page(
        "Goldkeeper",
        "Your coins are both your money and your life: with none left, you lose at once.\n"
        "Each turn you draw a card, and then do one of these things.",
        terms=(
            ("Play", "Pay for a card. Select it, then a gap in your row, then any target"),
            ("Attack", "Select a character, then a visible enemy. Both deal their strength"),
            ("Raid", "With no visible enemy, attack the enemy's coins instead"),
            ("Activate", "Spend a charge on a character's ability"),
            ("Earn (E)", "Gain a coin, while you have fewer than you began with"),
            ("Pass (P)", "Only when you can do nothing else"),
        ),
    ),
    Page(
        "Words on the cards",
        "After two passes in a row, or turn 200, the richer player wins.",
        terms=(
            ("Strength", "Both damage and health. Wounds and boosts last"),
            ("On play", "Happens when the card is played or summoned"),
            ("Summon", "Enter the board free, from a deck, a hand or a discard"),
            ("Hidden", "No target, and no shield. It may attack the enemy's coins at any time"),
            ("Stealth", "Enters hidden. Acting reveals it, and a turn of rest hides it again"),
            ("Stunned", "Cannot attack or activate, but still strikes back"),
        ),
    ),
    Page(
        "The table",
        terms=(
            ("Green, red glow", "It can be used. Red would spend your last coin"),
            ("Point at a card", "Enlarge it"),
            ("Tap a discard", "Look through it"),
            ("Esc, right click", "Cancel an arrow"),
            ("Arrows, Enter", "Choose a card, select it"),
            ("N", "A new duel: against the computer, for two people, or on the test table"),
            ("H, U, R", "Hint, undo, restart"),
        ),
    ),
)


def how_to_play(table: cx.Table) -> tuple[Page, ...]:
    return _PAGES

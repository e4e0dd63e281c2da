"""A declarative ECS framework for card games. Importing it loads no Panda3D."""

from cardecs.cards.card import CLUBS, DIAMONDS, HEARTS, RANKS, SPADES, SUITS, Card, Rank, Suit
from cardecs.cards.chance import Chance
from cardecs.cards.deck import standard_deck
from cardecs.components.layout import Face, Fan, Label, Mark, Messy, Position
from cardecs.components.looks import Back, Palette, Printing, Size
from cardecs.components.roles import Draws, Home, Owner, Private
from cardecs.components.secrecy import public, secret
from cardecs.components.templates import Picture, Stat, Template
from cardecs.errors import CardecsError, DisplayError, InputError, RefusedError, SetupError
from cardecs.rules.actions import Action, Button, Drag, Tap
from cardecs.rules.conditions import (
    Rule,
    ace,
    ace_of,
    any_card,
    king,
    of_rank,
    of_suit,
    one_down,
    one_up,
    other_color,
    same_color,
    same_rank,
    same_suit,
)
from cardecs.rules.draw import Draw
from cardecs.rules.entities import Entity, Pile, TableCard
from cardecs.rules.events import Acted, Event, Finished, Flipped, Moved, Redealt, Shuffled, Started
from cardecs.rules.game import Game
from cardecs.rules.moves import Move, Play
from cardecs.rules.pile_rules import Accepts, Gives
from cardecs.rules.table import Table, Undo
from cardecs.rules.views import View

__all__ = [
    "CLUBS",
    "DIAMONDS",
    "HEARTS",
    "RANKS",
    "SPADES",
    "SUITS",
    "Accepts",
    "Acted",
    "Action",
    "Back",
    "Button",
    "Card",
    "CardecsError",
    "Chance",
    "DisplayError",
    "Drag",
    "Draw",
    "Draws",
    "Entity",
    "Event",
    "Face",
    "Fan",
    "Finished",
    "Flipped",
    "Game",
    "Gives",
    "Home",
    "InputError",
    "Label",
    "Mark",
    "Messy",
    "Move",
    "Moved",
    "Owner",
    "Palette",
    "Picture",
    "Pile",
    "Play",
    "Position",
    "Printing",
    "Private",
    "Rank",
    "Redealt",
    "RefusedError",
    "Rule",
    "SetupError",
    "Shuffled",
    "Size",
    "Started",
    "Stat",
    "Suit",
    "Table",
    "TableCard",
    "Tap",
    "Template",
    "Undo",
    "View",
    "ace",
    "ace_of",
    "any_card",
    "king",
    "of_rank",
    "of_suit",
    "one_down",
    "one_up",
    "other_color",
    "public",
    "same_color",
    "same_rank",
    "same_suit",
    "secret",
    "standard_deck",
]

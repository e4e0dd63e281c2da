"""A declarative ECS framework for card games. Importing it loads no Panda3D.

This module is what a game needs. What only some need is in `cardecs.bots`, `cardecs.printing`,
`cardecs.pages`, `cardecs.scenes`, `cardecs.frames` and `cardecs.formats`.
"""

from cardecs import compiled  # noqa: F401 (it must come before any compiled module)
from cardecs.cards.card import CLUBS, DIAMONDS, HEARTS, RANKS, SPADES, SUITS, Card, Rank, Suit
from cardecs.cards.chance import Chance
from cardecs.cards.deck import standard_deck
from cardecs.components.bending import Bend, Riffle
from cardecs.components.box import TuckBox
from cardecs.components.chips import Chips
from cardecs.components.layout import (
    Browsable,
    Face,
    Fan,
    Hand,
    Label,
    Mark,
    Messy,
    Portrait,
    Position,
    Spotlight,
    Viewpoint,
)
from cardecs.components.looks import Size
from cardecs.components.motion import Toss
from cardecs.components.readouts import Badge, Figures, Log
from cardecs.components.roles import Draws, Home, Owner, Private
from cardecs.components.secrecy import public, secret
from cardecs.errors import CardecsError, InputError, RefusedError, SetupError
from cardecs.protocol.fields import Between
from cardecs.rules.actions import Action, Elapsed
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
from cardecs.rules.effects import Flash, Lunge
from cardecs.rules.entities import Entity, Pile, TableCard
from cardecs.rules.events import (
    Acted,
    Event,
    Finished,
    Flipped,
    Moved,
    Paid,
    Redealt,
    Shuffled,
    Sound,
    Started,
)
from cardecs.rules.game import Game
from cardecs.rules.gestures import After, Aim, Amount, Button, Drag, Form, Key, Pick, Slot, Tap
from cardecs.rules.history import Undo
from cardecs.rules.keeping import Saving, kept
from cardecs.rules.moves import Move, Play
from cardecs.rules.options import Color
from cardecs.rules.overlays import Caption
from cardecs.rules.pile_rules import Accepts, Gives
from cardecs.rules.seating import Seats
from cardecs.rules.table import Table
from cardecs.rules.viewer import Viewer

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
    "After",
    "Aim",
    "Amount",
    "Badge",
    "Bend",
    "Between",
    "Browsable",
    "Button",
    "Caption",
    "Card",
    "CardecsError",
    "Chance",
    "Chips",
    "Color",
    "Drag",
    "Draw",
    "Draws",
    "Elapsed",
    "Entity",
    "Event",
    "Face",
    "Fan",
    "Figures",
    "Finished",
    "Flash",
    "Flipped",
    "Form",
    "Game",
    "Gives",
    "Hand",
    "Home",
    "InputError",
    "Key",
    "Label",
    "Log",
    "Lunge",
    "Mark",
    "Messy",
    "Move",
    "Moved",
    "Owner",
    "Paid",
    "Pick",
    "Pile",
    "Play",
    "Portrait",
    "Position",
    "Private",
    "Rank",
    "Redealt",
    "RefusedError",
    "Riffle",
    "Rule",
    "Saving",
    "Seats",
    "SetupError",
    "Shuffled",
    "Size",
    "Slot",
    "Sound",
    "Spotlight",
    "Started",
    "Suit",
    "Table",
    "TableCard",
    "Tap",
    "Toss",
    "TuckBox",
    "Undo",
    "Viewer",
    "Viewpoint",
    "ace",
    "ace_of",
    "any_card",
    "kept",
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

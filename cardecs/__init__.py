"""A declarative ECS framework for card games. Importing it loads no Panda3D."""

import importlib
from typing import TYPE_CHECKING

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
)
from cardecs.components.looks import Back, Palette, Printing, Size
from cardecs.components.motion import Toss, Viewpoint
from cardecs.components.readouts import Badge, Figure, Figures, Log
from cardecs.components.roles import Draws, Home, Owner, Private
from cardecs.components.secrecy import public, secret
from cardecs.components.templates import Picture, Stat, Template
from cardecs.components.touches import Nudge, Tint
from cardecs.errors import CardecsError, DisplayError, InputError, RefusedError, SetupError
from cardecs.parsing import parse_toml
from cardecs.play.advice.solver import solve
from cardecs.play.scene import Scene, Show, Tapped
from cardecs.rules.actions import (
    Action,
    After,
    Aim,
    Amount,
    Button,
    Drag,
    Elapsed,
    Form,
    Key,
    Pick,
    Slot,
    Tap,
)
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
from cardecs.rules.decision import Decision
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
from cardecs.rules.formats import Moment, Transcript
from cardecs.rules.frames import Frame, Phase, Piece
from cardecs.rules.game import Game
from cardecs.rules.history import Undo
from cardecs.rules.keeping import kept
from cardecs.rules.moves import Move, Play
from cardecs.rules.option_files import FileText
from cardecs.rules.options import Between, Color
from cardecs.rules.pages import Chart, MenuItem, Page, Recall, Square
from cardecs.rules.pile_rules import Accepts, Gives
from cardecs.rules.table import Table
from cardecs.rules.views import CardView, PileView, Status, View

# These need numpy and Pillow, which a game's rules should not have to wait for.
_ON_DEMAND = {
    "seat_color": "backs",
    "Theme": "themes",
    "load_theme": "themes",
    "theme_names": "themes",
    "save_theme": "theme_saving",
    "load_deck": "deck_list",
    "write_sheet": "sheet",
}
if TYPE_CHECKING:
    from cardecs.art.backs import seat_color
    from cardecs.art.deck_list import load_deck
    from cardecs.art.sheet import write_sheet
    from cardecs.art.theme_saving import save_theme
    from cardecs.art.themes import Theme, load_theme, theme_names
else:

    def __getattr__(name: str) -> object:
        if name not in _ON_DEMAND:
            raise AttributeError(f"module 'cardecs' has no attribute {name!r}")
        return getattr(importlib.import_module(f"cardecs.art.{_ON_DEMAND[name]}"), name)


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
    "Back",
    "Badge",
    "Bend",
    "Between",
    "Browsable",
    "Button",
    "Card",
    "CardView",
    "CardecsError",
    "Chance",
    "Chart",
    "Chips",
    "Color",
    "Decision",
    "DisplayError",
    "Drag",
    "Draw",
    "Draws",
    "Elapsed",
    "Entity",
    "Event",
    "Face",
    "Fan",
    "Figure",
    "Figures",
    "FileText",
    "Finished",
    "Flash",
    "Flipped",
    "Form",
    "Frame",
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
    "MenuItem",
    "Messy",
    "Moment",
    "Move",
    "Moved",
    "Nudge",
    "Owner",
    "Page",
    "Paid",
    "Palette",
    "Phase",
    "Pick",
    "Picture",
    "Piece",
    "Pile",
    "PileView",
    "Play",
    "Portrait",
    "Position",
    "Printing",
    "Private",
    "Rank",
    "Recall",
    "Redealt",
    "RefusedError",
    "Riffle",
    "Rule",
    "Scene",
    "SetupError",
    "Show",
    "Shuffled",
    "Size",
    "Slot",
    "Sound",
    "Spotlight",
    "Square",
    "Started",
    "Stat",
    "Status",
    "Suit",
    "Table",
    "TableCard",
    "Tap",
    "Tapped",
    "Template",
    "Theme",
    "Tint",
    "Toss",
    "Transcript",
    "TuckBox",
    "Undo",
    "View",
    "Viewpoint",
    "ace",
    "ace_of",
    "any_card",
    "kept",
    "king",
    "load_deck",
    "load_theme",
    "of_rank",
    "of_suit",
    "one_down",
    "one_up",
    "other_color",
    "parse_toml",
    "public",
    "same_color",
    "same_rank",
    "same_suit",
    "save_theme",
    "seat_color",
    "secret",
    "solve",
    "standard_deck",
    "theme_names",
    "write_sheet",
]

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
    Grouped,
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
from cardecs.components.readouts import Badge, Figures, Log, Panel, PegBoard
from cardecs.components.roles import Draws, Home, Owner, Private
from cardecs.components.scoring import Round, RoundScore, ScoreSheet
from cardecs.components.seating import (
    Dealer,
    Dim,
    Intermission,
    Plate,
    PlayedBy,
    StandIn,
    Team,
    Waiting,
    Zone,
)
from cardecs.components.secrecy import public, secret
from cardecs.components.validation import Derived
from cardecs.errors import CardecsError, InputError, RefusedError, SetupError
from cardecs.protocol.fields import Between
from cardecs.rules.actions import Action, Elapsed
from cardecs.rules.announcing import Pause, RoundScored, Said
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
from cardecs.rules.entities import Entity, Pile, Player, TableCard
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
from cardecs.rules.flow.ask import Ask, OneOf, UntilDone
from cardecs.rules.flow.ordering import (
    Allowing,
    For,
    If,
    InTurn,
    Repeat,
    Rounds,
    Together,
    Turns,
    WaitFor,
)
from cardecs.rules.flow.picking import PickCards, Select
from cardecs.rules.flow.questions import Question
from cardecs.rules.flow.scoring import score_reaches
from cardecs.rules.flow.steps import Step, StepLike, Steps, Varying, option, value_of
from cardecs.rules.flow.values import Answer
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
    "Allowing",
    "Amount",
    "Answer",
    "Ask",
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
    "Dealer",
    "Derived",
    "Dim",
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
    "For",
    "Form",
    "Game",
    "Gives",
    "Grouped",
    "Hand",
    "Home",
    "If",
    "InTurn",
    "InputError",
    "Intermission",
    "Key",
    "Label",
    "Log",
    "Lunge",
    "Mark",
    "Messy",
    "Move",
    "Moved",
    "OneOf",
    "Owner",
    "Paid",
    "Panel",
    "Pause",
    "PegBoard",
    "Pick",
    "PickCards",
    "Pile",
    "Plate",
    "Play",
    "PlayedBy",
    "Player",
    "Portrait",
    "Position",
    "Private",
    "Question",
    "Rank",
    "Redealt",
    "RefusedError",
    "Repeat",
    "Riffle",
    "Round",
    "RoundScore",
    "RoundScored",
    "Rounds",
    "Rule",
    "Said",
    "Saving",
    "ScoreSheet",
    "Seats",
    "Select",
    "SetupError",
    "Shuffled",
    "Size",
    "Slot",
    "Sound",
    "Spotlight",
    "StandIn",
    "Started",
    "Step",
    "StepLike",
    "Steps",
    "Suit",
    "Table",
    "TableCard",
    "Tap",
    "Team",
    "Together",
    "Toss",
    "TuckBox",
    "Turns",
    "Undo",
    "UntilDone",
    "Varying",
    "Viewer",
    "Viewpoint",
    "WaitFor",
    "Waiting",
    "Zone",
    "ace",
    "ace_of",
    "any_card",
    "kept",
    "king",
    "of_rank",
    "of_suit",
    "one_down",
    "one_up",
    "option",
    "other_color",
    "public",
    "same_color",
    "same_rank",
    "same_suit",
    "score_reaches",
    "secret",
    "standard_deck",
    "value_of",
]

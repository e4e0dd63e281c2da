"""Whether a request still means what it meant at the revision that its sender was shown.

A request from an older revision stands only if the seat has had the move ever since, nothing has
been shuffled, and it was shown the face of each card that it plays or plays onto. One that names
no card must also have been on offer in the same words, with no card turned up and no luck taken.
An answer must be to the question that was shown.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from cardecs.cards.card import Card
from cardecs.components.roles import Owner, Private
from cardecs.components.structure import InPile
from cardecs.match.offers import OPEN_PICK, Offer, Offers
from cardecs.protocol.messages import Since
from cardecs.protocol.requests import NOTHING_SHOWN
from cardecs.rules.actions import Action
from cardecs.rules.draw import Draw
from cardecs.rules.engine import engine_of, history_of
from cardecs.rules.entities import Pile, TableCard
from cardecs.rules.flow.picking import PickCards
from cardecs.rules.flow.questions import Question, asked
from cardecs.rules.flow.values import Answer
from cardecs.rules.gestures import After, Aim, Amount, Button, Drag, Form, Gesture, Key, Pick, Tap
from cardecs.rules.history import took_luck
from cardecs.rules.journal import Beat
from cardecs.rules.moves import Move
from cardecs.rules.table import Table

_REAL_TIME = 2.0
"""A timed action that comes round within so many seconds leaves no rest to wait for."""


class _Wording(NamedTuple):
    """How an action that names no card is offered, and the revision since which it has been."""

    words: tuple[object, ...]
    is_legal: bool
    is_tab: bool
    since: int


class Revisions:
    """Numbers the positions that one viewer is offered, and notes when each thing last changed.

    It keeps no history, so it can answer for a revision of any age.
    """

    def __init__(self, table: Table, *, has_pace: bool) -> None:
        self.number = NOTHING_SHOWN
        self.is_real_time = False
        """Whether a rival in a race, or a quick timer, made this revision. Neither is news."""
        self._table = table
        self._has_pace = has_pace
        self._offers: Offers | None = None
        self._wordings: dict[object, _Wording] = {}
        self._faces: dict[TableCard, tuple[Card, int]] = {}
        """Each card in sight, with the revision that brought it there."""
        self._commands: dict[str, tuple[object, int]] = {}
        self._move_since = self._news_since = self._timed_since = self._asked_since = NOTHING_SHOWN
        self._questions: list[object] = []
        self._question = ""
        self._begin_revision()
        history_of(table).subscribe(self._note)

    def close(self) -> None:
        if self._note in history_of(self._table).listeners:
            history_of(self._table).unsubscribe(self._note)

    def advance(self, offers: Offers, *, can_finish: bool) -> int:
        """Return the revision of these offers, which is a new one if they are."""
        before, self._offers = self._offers, offers
        if offers is before:
            return self.number
        self.number += 1
        if before is None or before.seat != offers.seat:
            self._move_since, self._faces, before = self.number, {}, None
            self._look_at((card for pile in self._table.piles() for card in pile), self.number)
        else:
            self._weigh_changes(before, offers)
        self._note_the_question(offers.seat)
        is_own_doing = self._timed_since < self.number and all(
            seat == offers.seat for seat, _ in self._moves
        )
        self._begin_revision()
        for name, state in (("finish", can_finish), ("deal", self._table.over)):
            if self._commands.setdefault(name, (state, NOTHING_SHOWN))[0] != state:
                self._commands[name] = state, self.number
        self._reword(offers, is_own_doing=is_own_doing)
        return self.number

    def since(self, action: Action, gestures: Sequence[Gesture] | None = None) -> int:
        """The oldest revision at which it meant what it does now. The rules may yet refuse it."""
        is_an_answer = isinstance(action, Answer | PickCards)
        return max(
            self._offered_since(action, gestures),
            self._asked_since if is_an_answer else NOTHING_SHOWN,
        )

    def _offered_since(self, action: Action, gestures: Sequence[Gesture] | None) -> int:
        is_a_draw = isinstance(action, Draw)
        made = self._gestures_of(action) if gestures is None else gestures
        if cards := [card for each in made for card in self._named_by(each, is_a_draw=is_a_draw)]:
            in_sight = (self._faces[card][1] for card in cards if card in self._faces)
            return max([self._move_since, *in_sight])
        wording = self._wordings.get(repr(action)) or self._wordings.get(type(action))
        if wording is None:
            return self.number
        if wording.is_tab:
            return wording.since
        return max(self._move_since, self._news_since, wording.since)

    def oldest(self, handle_of: Callable[[TableCard], int]) -> Since:
        """The same for the commands, and for each card that is to be picked or selected."""
        move, (finish, deal) = self._move_since, (since for _, since in self._commands.values())
        cards = {handle_of(card): since for card, (_, since) in self._faces.items() if since > move}
        return Since(move, self._timed_since, finish, deal, dict(sorted(cards.items())))

    def _note_the_question(self, seat: int) -> None:
        """A card is played alike under a wording that only counts something, such as coins."""
        if (flow := self._table._transaction.flow) is not None:
            written: list[object] = [q._written_at for q in asked(self._table, seat, Question)]
            wording = flow.question_for(seat) if written else ""
            if written != self._questions:
                self._move_since = self.number
            if wording != self._question:
                self._asked_since = self.number
            self._questions, self._question = written, wording

    def _begin_revision(self) -> None:
        self._moves: set[tuple[int, type[Action] | None]] = set()
        self._has_news = self._has_shuffle = self._lost_the_turn = False

    def _note(self, beat: Beat, undoing: bool) -> None:
        if self._offers is None:
            return
        table, seat = self._table, self._offers.seat
        entry = None if undoing or not history_of(table).done else history_of(table).done[-1]
        self._moves.add((seat, None) if entry is None else (entry.seat, type(entry.action)))
        touched: set[TableCard] = set()
        for entity, kind, _, _ in beat.changes:
            if entity in engine_of(table).pieces.cards:
                touched.add(engine_of(table).pieces.cards[entity])
            elif kind in (Owner, Private) and entity in engine_of(table).pieces.directory.values():
                touched.update(engine_of(table).pieces.piles[entity])
        self._has_news |= self._look_at(touched, self.number + 1)
        self._has_news |= not undoing and took_luck([beat])
        # While all choose at once, another's own shuffle is nothing to this seat.
        self._has_shuffle |= beat.motion == "shuffle" and not (
            table.turn is None and all(c.pile.owner not in (None, seat) for c in touched)
        )
        self._lost_the_turn |= table.turn not in (None, seat)

    def _look_at(self, cards: Iterable[TableCard], revision: int) -> bool:
        """Note which of these cards are in sight. True if any has just come there."""
        assert self._offers is not None
        has_news = False
        for card in cards:
            if card.get(InPile) is None or not card.is_seen_by(self._offers.seat):
                self._faces.pop(card, None)
            elif card not in self._faces or self._faces[card][0] != card.card:
                self._faces[card], has_news = (card.card, revision), True
        return has_news

    def _weigh_changes(self, before: Offers, offers: Offers) -> None:
        timed = set(map(type, before.timed))
        quick = {type(action) for action, wait in offers.timed.items() if wait <= _REAL_TIME}
        self.is_real_time = bool(self._moves) and all(
            kind in timed & quick if seat == offers.seat else self._is_racing
            for seat, kind in self._moves
        )
        if any(seat == offers.seat and kind in timed for seat, kind in self._moves):
            self._timed_since = self.number
        if self._has_news and not self.is_real_time:
            self._news_since = self.number
        # With no turn, a seat has the move while it has a legal action.
        had_no_move = self._lost_the_turn or all(offer.refusal for offer in before)
        if had_no_move or (self._has_shuffle and not self.is_real_time):
            self._move_since = self.number

    def _reword(self, offers: Offers, *, is_own_doing: bool) -> None:
        """A player knows what their own action allows, so its refusal may have been lifted."""
        by_key: dict[object, list[Offer]] = defaultdict(list)
        for offer in offers:
            if not isinstance(offer.gesture, Drag | Pick | Aim | After):
                is_edited = isinstance(offer.gesture, Amount | Form)
                by_key[type(offer.action) if is_edited else repr(offer.action)].append(offer)
        old, self._wordings = self._wordings, {}
        for key, ways in by_key.items():
            is_legal = any(offer.refusal is None for offer in ways)
            words: tuple[object, ...] = tuple(dict.fromkeys(_words_of(o) for o in ways))
            buttons = [button for offer in ways if (button := _button_of(offer.gesture))]
            if is_legal and not buttons:
                words += (ways[0].action.wording(self._table, offers.seat),)
            was = old.get(key)
            if was is None or was.words != words:
                since = self.number
            else:
                since = self.number if is_legal > was.is_legal and not is_own_doing else was.since
            is_tab = any(button.style in ("tab", "chosen") for button in buttons)
            self._wordings[key] = _Wording(words, is_legal, is_tab, since)

    def _gestures_of(self, action: Action) -> Sequence[Gesture]:
        assert self._offers is not None
        meant = (action, OPEN_PICK) if isinstance(action, PickCards) else (action,)
        gestures = [offer.gesture for offer in self._offers if offer.action in meant]
        seat = self._offers.seat
        # A drop may be a legal move that the offer leaves out.
        if not gestures and isinstance(action, Move) and not self._table.refusal(action, seat):
            return [Move.gesture(action, self._table, seat)]
        return gestures

    def _named_by(self, gesture: Gesture, *, is_a_draw: bool) -> Sequence[TableCard]:
        match gesture:
            case Drag(cards, to) if to.top is not None and not self._is_racing:
                return (*cards, to.top)
            case Drag(cards) | Pick(cards):
                return cards
            case Aim(card, steps):
                return (card, *(step for step in steps if isinstance(step, TableCard)))
            case Tap(TableCard() as card):
                return (card,)
            case Tap(Pile() as stock) if is_a_draw and stock.top is not None:
                return (stock.top,)
        return ()

    @property
    def _is_racing(self) -> bool:
        return self._has_pace and self._table.turn is None and not self._table.over


def _button_of(gesture: Gesture) -> Button | None:
    if isinstance(gesture, Amount | Form):
        return gesture.button
    return gesture if isinstance(gesture, Button) else None


def _words_of(offer: Offer) -> object:
    """What a player knows it by. A button's style may change, and it is still the same button."""
    gesture = offer.gesture
    if isinstance(gesture, Amount):
        return gesture, offer.action
    if (button := _button_of(gesture)) is not None:
        return button.label, button.key
    return gesture.name if isinstance(gesture, Key) else gesture

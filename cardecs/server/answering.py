"""Doing what a guest asks: the room's own requests, and those that its match may be given."""

import functools
import secrets
from collections.abc import Callable

from msgspec.structs import replace

from cardecs._util.text import listed, printable
from cardecs.errors import InputError, RefusedError, SetupError
from cardecs.protocol import requests as asks
from cardecs.protocol.messages import Answer, Notice
from cardecs.protocol.requests import Request
from cardecs.protocol.rooms import ASKED_TO_AGREE, LONGEST_TALK
from cardecs.rules.history import Undo
from cardecs.server.play import Play
from cardecs.server.room import Room
from cardecs.server.visitor import Visitor
from cardecs.server.voting import Ballot

_CHANGING = ("undo", "redo", "finish", "restart")
_READABLE = ("help", "page", "deal", "news")
_NOT_HERE = "That cannot be done at a hosted table."
_RULE_FAILED = "A rule failed. The table is as it was."


def answer(visitor: Visitor, request: Request, room: Room) -> None:
    """A request that changes anything is stored with its id, so that it acts only once."""
    if visitor.is_leaving:
        return None
    ask, session = request.ask, visitor.session
    is_a_move = isinstance(ask, asks.Choose | asks.Send | asks.NewDeal) or (
        isinstance(ask, asks.Do) and ask.name in _CHANGING
    )
    changes = is_a_move or isinstance(ask, asks.RoomAsk)
    done = room.changes.done.get(session, room.stored.done.get(session))
    if changes and done is not None and request.id <= done:
        refusal = None if request.id == done else "That request has been dealt with already."
        return visitor.post(Answer(request.id, refusal, is_stale=refusal is not None))
    reply: Answer | None = Answer(request.id, _RULE_FAILED)
    try:
        if is_a_move and room.play and request.revision <= visitor.after:
            raise RefusedError("That was meant for the table as it was before. Choose again.")
        reply = _carried_out(room, visitor, request)
    except (RefusedError, InputError) as error:
        reply = Answer(request.id, str(error))
    finally:
        if reply is not None:
            if changes and reply.refusal in (None, ASKED_TO_AGREE) and reply.question is None:
                room.changes.done[session] = request.id
            visitor.post(reply)


def _carried_out(room: Room, visitor: Visitor, request: Request) -> Answer | None:
    """None for a request that will be answered later."""
    match request.ask:
        case asks.Say(text):
            _say(room, visitor, text)
        case asks.Sit(seat):
            _sit(room, visitor, seat)
        case asks.Start():
            _require_the_lobby(room)
            if _seat(room, visitor) != (host := room.host) and host is not None:
                raise RefusedError(f"{room.seating.people[host].name} starts the game.")
            room.start()
        case asks.Substitute(seat):
            _substitute(room, visitor, seat)
        case asks.Vote(number, agrees):
            _vote(room, visitor, number, agrees)
        case asks.Presence() | asks.Read("news") if room.play is None:
            pass
        case _ if room.play is None:
            raise RefusedError("The game has not begun.")
        case _:
            assert room.play is not None
            return _in_the_match(room, room.play, visitor, request)
    return Answer(request.id)


def _in_the_match(room: Room, play: Play, visitor: Visitor, request: Request) -> Answer | None:
    match, is_solitary = play.match, room.setup.seats == 1
    match request.ask:
        case asks.Presence() as presence:
            visitor.has_a_screen = True
            request = replace(request, ask=replace(presence, autoplays=False))
        case asks.Do("hurry") if room.ballot or any(
            each.has_a_screen and room.seat_of(each) not in (None, room.seat_of(visitor))
            for each in room.visitors
        ):
            # The pauses are also for the others, to follow the game or to answer a request.
            return Answer(request.id)
        case asks.NewDeal(options):
            _deal_again(
                room,
                play,
                visitor,
                request,
                room.hosted.read_options(options, is_solitary=is_solitary),
            )
            return Answer(request.id, ASKED_TO_AGREE if room.ballot else None)
        case asks.Do("restart") if not is_solitary:
            if match.history.undo_policy is Undo.NEVER:
                raise RefusedError("This game does not allow a deal to be played again.")
            _deal_again(room, play, visitor, request, {})
            return Answer(request.id, ASKED_TO_AGREE if room.ballot else None)
        case asks.Do("undo") if match.table.over and not is_solitary:
            raise RefusedError("The game is over, and its record shows every card.")
        case asks.Do("undo") if match.undoes_by_agreement:
            _ask_to_undo(room, play, visitor)
            return Answer(request.id, ASKED_TO_AGREE if room.ballot else None)
        case asks.Choose() | asks.Send() if len(play.store.steps) >= room.services.limits.actions:
            raise RefusedError(f"A game takes at most {room.services.limits.actions:,} actions.")
        case asks.Choose() | asks.Send() | asks.Preview() | asks.Why():
            pass
        case asks.Do(name) if name in (*_CHANGING, "hint", "hurry"):
            pass
        case asks.Read(what) if what in _READABLE:
            pass
        case _:
            raise RefusedError(_NOT_HERE)
    if (channel := visitor.channel) is None:
        raise RefusedError("The table cannot be shown. The server's log has the cause.")
    before = play.position
    has_failed = not room.guarded(functools.partial(channel.send, request))
    room.guarded(visitor.gather)
    if room.ballot is not None and play.position != before:
        room.ballot = None
        room.post(Notice(f"{room.name_of(visitor)} has played on."))
    last = visitor.outbox[-1] if visitor.outbox else None
    if not isinstance(last, Answer) or last.id != request.id:
        return None
    visitor.outbox.pop()
    if has_failed and last.refusal is not None:
        # The error's own words might name a hidden card.
        return Answer(request.id, _RULE_FAILED)
    if not last.fields:
        return last
    allowed = room.hosted.open_options(is_solitary=is_solitary)
    return replace(last, fields=tuple(field for field in last.fields if field.name in allowed))


def _say(room: Room, visitor: Visitor, text: str) -> None:
    if len(text := printable(" ".join(text.split()))) > LONGEST_TALK:
        raise InputError(f"A line of talk takes at most {LONGEST_TALK} characters.")
    if not text:
        raise InputError("There is nothing to say.")
    room.say(room.name_of(visitor), text)


def _sit(room: Room, visitor: Visitor, seat: int | None) -> None:
    _require_the_lobby(room)
    if seat is None:
        room.seating.put(_seat(room, visitor), None)
        return
    room.seating.sit(visitor.key, visitor.name, seat)
    visitor.only_watches = False
    if len(room.seating.people) >= room.setup.people:
        room.start()


def _substitute(room: Room, visitor: Visitor, seat: int) -> None:
    own = _seat(room, visitor)
    if seat not in room.seating.people or seat in room.present:
        raise RefusedError("Choose the seat of someone who is away.")
    if room.play is not None:
        room.seating.set_substitute(seat, True)
        room.play.match.substitute({*room.play.match.substitutes, seat})
    elif own == room.host:
        room.seating.put(seat, None)
    else:
        raise RefusedError("Only the host can free a seat.")


def _ask_to_undo(room: Room, play: Play, visitor: Visitor) -> None:
    seat, match = _seat(room, visitor), play.match
    seats = {seat, match.played_by(seat)}
    if reason := match.undo_refusal(seats, seat):
        raise RefusedError(reason)
    _propose(room, play, visitor, "to take back their last move", lambda: match.undo(seats, seat))


def _deal_again(
    room: Room, play: Play, visitor: Visitor, request: Request, options: dict[str, object]
) -> None:
    match, _ = play.match, _seat(room, visitor)
    if visitor.channel and request.revision < visitor.channel.catch_up().since.deal:
        raise RefusedError("The table has changed. Choose again.")
    try:
        table = match.next_table(options)
    except SetupError as error:
        raise InputError(str(error)) from None
    if table.seats != room.setup.seats:
        raise InputError(f"This table has {room.setup.seats} seats. Make a new one for others.")
    usual = match.next_options
    changed = listed(f"{name} {value}" for name, value in options.items() if value != usual[name])
    what = "for a rematch" if match.table.over else "to end this game and deal again"
    what += f", with {changed}" if changed else ""
    _propose(room, play, visitor, what, functools.partial(match.change_table, table))


def _propose(
    room: Room, play: Play, visitor: Visitor, what: str, carry_out: Callable[[], None]
) -> None:
    if room.ballot is not None:
        raise RefusedError(f"{room.ballot.text} That must be answered first.")
    seat, present, people = _seat(room, visitor), room.present, room.seating.people
    away = [
        guest.name for n, guest in people.items() if n not in present and not guest.has_substitute
    ]
    if away and not play.match.table.over:
        raise RefusedError(f"That needs {listed(away)} to agree. Wait for them to come back.")
    if voters := present - {seat}:
        text = f"{people[seat].name} asks {what}."
        room.ballot = Ballot(secrets.randbits(31), text, voters, carry_out, play.position)
    else:
        carry_out()


def _vote(room: Room, visitor: Visitor, number: int, agrees: bool) -> None:
    if (ballot := room.ballot) is None or ballot.number != number:
        raise RefusedError("There is nothing to agree to now.")
    ballot.count(_seat(room, visitor))
    if not agrees:
        room.ballot = None
        room.post(Notice(f"{room.name_of(visitor)} does not agree."))
    elif not ballot.awaited:
        room.ballot = None
        ballot.carry_out()
        room.post(Notice(f"{ballot.text} All agree."))


def _seat(room: Room, visitor: Visitor) -> int:
    if (seat := room.seat_of(visitor)) is None:
        raise RefusedError("You are watching, and have no seat.")
    return seat


def _require_the_lobby(room: Room) -> None:
    if room.play is not None:
        raise RefusedError("The game has begun.")

"""Doing what a request asks, as far as its viewer may."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from cardecs._util.text import quote, unknown
from cardecs.components.layout import Position
from cardecs.errors import InputError, RefusedError, SetupError
from cardecs.formats import Formats
from cardecs.match.autoplay import play_one_move
from cardecs.match.inspection import inspected
from cardecs.match.scene import Scene, Tapped
from cardecs.pages import MenuItem, Pages
from cardecs.protocol import requests as asks
from cardecs.protocol.fields import Field, Files, Option, Value, plain
from cardecs.protocol.messages import Answer, Tile
from cardecs.protocol.requests import Request
from cardecs.rules.actions import Action
from cardecs.rules.declaration import declaration_of, extension_of
from cardecs.rules.flow.picking import pick_of
from cardecs.rules.gestures import Amount, Form, PickAny
from cardecs.rules.options import describe_options, option_name

if TYPE_CHECKING:
    from cardecs.match.channel import Channel

T = TypeVar("T")

_SLOWEST, _FASTEST = 0.1, 10.0
_A_DAY = 86_400


class _StaleError(Exception):
    """The request no longer means what it meant on the player's screen."""


def answer(channel: Channel, request: Request) -> Answer | None:
    """None for a hint, which is answered once it has been thought out."""
    if isinstance(request.ask, asks.Presence):
        if not _SLOWEST <= request.ask.speed <= _FASTEST:
            raise InputError(f"A speed is from {_SLOWEST} to {_FASTEST:g}.")
        channel.presence = request.ask
        return Answer(request.id)
    channel.catch_up()
    if request.ask == asks.Do("hint"):
        channel.require_seat()
        if not declaration_of(channel.match.table.game).hints:
            raise RefusedError("This game gives no hints.")
        channel.hints.ask(request.id)
        return None
    try:
        return Answer(request.id, **_done(channel, request.ask, request.revision))
    except _StaleError:
        return Answer(request.id, "The table has changed. Choose again.", is_stale=True)


def _done(channel: Channel, ask: asks.Ask, shown: int) -> dict[str, Any]:
    """The fields of the answer."""
    match = channel.match
    match ask:
        case asks.Choose():
            return _make(channel, _chosen(channel, ask), shown, ask.is_sure, ask.seconds)
        case asks.Preview(choice):
            action, seat = _chosen(channel, choice), channel.require_seat()
            is_a_draft = bool(choice.fields) or choice.amount is None
            refusal = match.table.refusal(action, seat)
            wording = action.wording(match.table, seat) if is_a_draft or not refusal else ""
            return {"refusal": refusal, "text": wording}
        case asks.Send(card, to):
            _require_shown(channel.prompter.prompt.since.card(_in_view(channel, card)), shown)
            advisor = channel.hints.advisor
            offers, favourite = channel.offers, advisor.favourite if advisor else None
            move = offers.best_move(card, favourite) if to is None else offers.drop(card, to)
            if isinstance(move, str):
                raise RefusedError(move)
            return _make(channel, move, shown, ask.is_sure)
        case asks.Why(card, to):
            return {"refusal": channel.offers.why_not_move(_in_view(channel, card), to)}
        case asks.Do(name):
            _command(channel, name, shown)
        case asks.NewDeal(options):
            _require_a_person(channel)
            _require_shown(channel.prompter.prompt.since.deal, shown)
            try:
                match.new_deal(option_values(options, declaration_of(match.table.game).options))
            except SetupError as error:
                if not options:
                    raise
                # A typed number may be one that the game cannot deal.
                raise InputError(str(error)) from error
        case asks.Read(what, number):
            return _read(channel, what, number)
        case asks.Go(to, number):
            _go(channel, to, number)
        case asks.Inspect(pile, card, reveal):
            card = None if card is None else _in_view(channel, card)
            return {"rows": tuple(inspected(channel, pile, card, reveal=reveal))}
        case asks.RunScript(number):
            _scene(channel)
            match.scripts.start([_numbered(match.scripts.handlers.buttons, number)[1]])
        case asks.SetOption(name, value):
            match.scripts.set_options(
                option_values([(name, value)], declaration_of(_scene(channel)).options)
            )
        case asks.TapScene(x, y, pile, card):
            tapped = Tapped(
                Position(x, y),
                None if pile is None else match.table[pile],
                None if card is None else channel.offers.card(_in_view(channel, card)),
            )
            _scene(channel)
            match.scripts.start(match.scripts.handlers.on_tap, tapped)
        case _:
            raise RefusedError("Only a hosted table has guests. See `cardecs serve`.")
    return {}


def _chosen(channel: Channel, choice: asks.Choose) -> Action:
    channel.require_seat()
    if choice.offer not in channel.prompter.actions:
        raise _StaleError
    action, gestures = channel.prompter.actions[choice.offer]
    sliders = [gesture for gesture in gestures if isinstance(gesture, Amount)]
    if choice.amount is not None:
        if not sliders:
            raise InputError("That action takes no amount.")
        action = sliders[0]._setting(action, choice.amount)
    if any(isinstance(gesture, PickAny) for gesture in gestures):
        cards = [channel.offers.card(_in_view(channel, card)) for card in choice.cards]
        action = pick_of(cards, channel.require_seat())
    elif choice.cards:
        raise InputError("That action takes no cards.")
    if choice.fields:
        if not any(isinstance(gesture, Form) for gesture in gestures):
            raise InputError("That action has no form.")
        draft: Any = action
        action = dataclasses.replace(
            draft, **option_values(choice.fields, describe_options(type(draft)))
        )
    return action


def _make(
    channel: Channel, action: Action, shown: int, is_sure: bool, seconds: float | None = None
) -> dict[str, Any]:
    match, seat = channel.match, channel.require_seat()
    if match.is_played:
        _require_shown(channel.prompter.revisions.since(action), shown)
        if match.clocks.awaits_the_start:
            raise RefusedError("The race has not begun.")
        if reason := match.table.refusal(action, seat):
            raise RefusedError(reason)
        if not is_sure and (question := action.warning(match.table, seat)):
            return {"question": question}
    if seconds is not None and not (math.isfinite(seconds) and 0 <= seconds <= _A_DAY):
        seconds = None
    match.clocks.make(action, seat, seconds)
    return {}


def _command(channel: Channel, name: str, shown: int) -> None:
    match, since = channel.match, channel.prompter.prompt.since
    if name != "hurry" or any(other.seats for other in match.channels):
        _require_a_person(channel)
    if name == "undo":
        _require_shown(since.undo, shown)
        match.undo(channel.playing, channel.require_seat())
    elif name == "finish":
        _require_shown(since.finish, shown)
        match.finish_now()
    elif name == "redo":
        channel.require_seat()
        match.redo(channel.playing)
    elif name == "autoplay":
        play_one_move(channel)
    elif name == "cancel":
        match.seeking = None
    else:
        {
            "restart": match.restart,
            "hurry": match.clocks.hurry,
            "curtain": channel.draw_curtain,
            "hand-over": channel.hand_over,
            "end-practice": match.leave_sandbox,
        }[name]()


def _read(channel: Channel, what: str, number: int) -> dict[str, Any]:
    match = channel.match
    table, game = match.table, match.table.game
    pages, declared = extension_of(game, Pages), declaration_of(game)
    if what == "help":
        return {"pages": tuple(pages.help(table)) if pages.help else ()}
    if what == "news":
        return {"text": "\n".join(channel.take_news())}
    if what == "page":
        return {"pages": (_numbered(pages.tabs, number)[1](table),)}
    _require_a_person(channel)
    if what == "file":
        allowed = [
            kind for kind in extension_of(game, Formats).option_files if kind.when(table.options)
        ]
        return {"text": _numbered(allowed, number).write(table)}
    if what == "menu":
        title, items = _menu(channel)
        tiles = tuple(Tile(item.title, item.text, item.game.name == game.name) for item in items)
        return {"text": title, "tiles": tiles}
    if what == "earlier":
        return {"tiles": tuple(match.store.earlier_games())}
    values, options = match.next_options, {} if match.scene else declared.options
    # A file's text may tell where every card lies, so it goes only to one who plays alone.
    is_alone = len(channel.seats) == len(match.people)
    fields = tuple(
        Field.of(option, values[name])
        for name, option in options.items()
        if is_alone or option.choices is not Files
    )
    return {"fields": fields, "text": declared.deal_option or ""}


def _go(channel: Channel, to: str, number: int) -> None:
    match = channel.match
    _require_a_person(channel)
    if to == "earlier":
        match.change_table(match.store.load_earlier(number))
    else:
        match.leaving_for = to if to == "gallery" else _numbered(_menu(channel)[1], number).game


def _menu(channel: Channel) -> tuple[str, list[MenuItem]]:
    if (menu := extension_of(channel.match.table.game, Pages).menu) is None:
        raise RefusedError("This game has no menu.")
    return menu[0], list(menu[1](channel.match.store.recall))


def option_values(
    given: Iterable[tuple[str, Value]], options: Mapping[str, Option]
) -> dict[str, object]:
    values = {}
    for key, value in given:
        if (option := options.get(option_name(key, options))) is None:
            raise InputError(unknown("option", key, options))
        is_one_line = isinstance(value, str) and value.strip() and "\n" not in value
        if option.choices is Files and is_one_line:
            raise InputError(f"A match opens no file, such as {quote(value)}. Send its text.")
        choices = option.choices if isinstance(option.choices, tuple) else ()
        meant = [choice for choice in choices if repr(plain(choice)) == repr(value)]
        values[option.name] = meant[0] if meant else option.read(value)
    return values


def _require_shown(since: int, shown: int) -> None:
    if shown < since:
        raise _StaleError


def _require_a_person(channel: Channel) -> None:
    if not channel.seats:
        raise RefusedError(channel.why_not)


def _in_view(channel: Channel, handle: int) -> int:
    if not channel.offers.has_card(handle):
        raise _StaleError
    return handle


def _scene(channel: Channel) -> Scene:
    _require_a_person(channel)
    if channel.match.scene is None:
        raise RefusedError("This is a game, and not a scene.")
    return channel.match.scene


def _numbered(things: Sequence[T], number: int) -> T:
    if not 0 <= number < len(things):
        raise InputError(f"There is no number {number} here.")
    return things[number]

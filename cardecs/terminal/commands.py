"""The words that every game answers to in the terminal."""

import re
from collections.abc import Callable

from cardecs._util.text import quote, unknown
from cardecs.errors import InputError, RefusedError
from cardecs.protocol import scores
from cardecs.protocol.fields import plain
from cardecs.protocol.gestures import Pick, PickAny
from cardecs.protocol.messages import Hint
from cardecs.protocol.readouts import sentence
from cardecs.protocol.replica import Place
from cardecs.protocol.requests import Do, Go, Inspect, NewDeal, Read
from cardecs.terminal.asking import CANCELLED
from cardecs.terminal.button_box import label_of
from cardecs.terminal.choices import Choice, Group, listing, takes_numbers
from cardecs.terminal.console import Quit
from cardecs.terminal.conversation import Conversation
from cardecs.terminal.describing import card_lines, last_trick_lines, page_lines, pile_line

_NONE_EARLIER = "There is no earlier game. One is kept when a new game replaces it unfinished."
_NOT_HOSTED = ("earlier", "inspect")
_HELP = """\
Type an action's number, or some of its words: draw, 6D column-2, raise 40.
To pick several cards, type them in any order: AH 4C 8C.
Where the list has no numbers, type the answer itself: 3, 1NT, pass.
look: the table again. look PILE or look CARD: that one in full.
actions: the list again. brief: only what has changed, from now on, or all again.
scores: the score sheet, round by round. last: the last trick.
hint, undo, redo, finish, restart.
new, or new KEY=VALUE: another deal.
earlier: the unfinished games that a new one replaced. earlier NUMBER: go back to one.
press KEYS: the game's own keys, in turn.
inspect, inspect PILE or inspect CARD: components, and why moves are refused.
rules, help, quit. The game is saved after every action."""


def _find(talk: Conversation, name: str) -> str | Place:
    piles = {pile.lower(): pile for pile in talk.replica.piles}
    if name.lower() in piles:
        return piles[name.lower()]
    if (place := talk.place_of(name)) is not None:
        return place
    raise InputError(unknown("pile, or card in view, called", name, piles.values()))


def _look(talk: Conversation, rest: str) -> None:
    if not rest:
        talk.show_table()
    elif isinstance(found := _find(talk, rest), str):
        talk.console.say(pile_line(talk.view[found], talk.view, in_full=True))
    else:
        talk.console.say(*card_lines(found.view, found.pile, talk.view))


def _inspect(talk: Conversation, rest: str) -> None:
    found = _find(talk, rest) if rest else None
    ask = Inspect(card=found.view.handle) if isinstance(found, Place) else Inspect(found)
    rows = talk.ask(ask).rows
    talk.console.say(*(sentence(f"{term}: {text}" if text else term) for term, text, _ in rows))


def _brief(talk: Conversation, rest: str) -> None:
    talk.is_brief = not talk.is_brief
    talk.console.say(f"From now on, {'only changes' if talk.is_brief else 'the whole table'}.")


def _hint(talk: Conversation, rest: str) -> None:
    answer = talk.ask(Do("hint"))
    hint, how = answer.hint or Hint(), ""
    if hint.amount is not None:
        how = f" Type {hint.amount}." * any(choice.asks_for_a_number for choice in talk.legal)
    elif choice := next((c for c in talk.legal if c.offer.id == hint.offer), None):
        how = f" Type {typed}." if (typed := _typed(talk, choice, hint)) else _how_to(talk, choice)
    talk.console.say(f"Hint: {answer.text}{how}")


def _typed(talk: Conversation, choice: Choice, hint: Hint) -> str:
    """What to type for a choice that has no number in the list."""
    if (pick := choice.gesture(PickAny)) is not None:
        names = dict(zip(pick.cards, choice.names, strict=True))
        label = [pick.button.label.lower()] * (len(talk.legal) > 1)
        return " ".join([*label, *(names[card] for card in hint.cards)] if hint.cards else ["none"])
    if choice.cell:
        return label_of(choice)
    return choice.words if takes_numbers(talk.choices) else ""


def _how_to(talk: Conversation, choice: Choice) -> str:
    """What to type, since the same words may fit several actions."""
    whole = listing(talk.legal)
    for entries in (talk.numbered, whole):
        for number, entry in enumerate(entries, 1):
            ways = entry.choices if isinstance(entry, Group) else (entry,)
            effects = [way.effect for way in ways]
            if choice.effect not in effects:
                continue
            talk.numbered = entries
            if isinstance(entry, Choice):
                return f" That is {number}."
            if entry.is_typed and choice.has(Pick):
                return f" Type {' '.join(choice.codes)}."
            return f" That is {number}, and then {effects.index(choice.effect) + 1}."
    return ""


def _changing(change: Do, news: str) -> Callable[[Conversation, str], None]:
    def command(talk: Conversation, rest: str) -> None:
        talk.ask(change)
        talk.console.say(news)
        talk.is_stale = True

    return command


def _require_consent(talk: Conversation) -> None:
    is_under_way = talk.client.prompt.has_moves and not talk.replica.status.over
    if is_under_way and not talk.console.agrees("End the game in progress?"):
        raise RefusedError(CANCELLED)


def _restart(talk: Conversation, rest: str) -> None:
    if "restart" in talk.client.prompt.commands:
        _require_consent(talk)
    talk.ask(Do("restart"))
    is_dealt_afresh = talk.client.opening.restart_deals
    talk.console.say(
        "From the start, with a new deal." if is_dealt_afresh else "The same deal again."
    )


def _new(talk: Conversation, rest: str) -> None:
    options, values = {field.name: field.option for field in talk.ask(Read("deal")).fields}, []
    for key, _, value in (pair.partition("=") for pair in rest.split()):
        if (name := key.lower().replace("-", "_")) not in options:
            raise InputError(unknown("option", key, options))
        values.append((name, plain(options[name].read(value))))
    _require_consent(talk)
    talk.ask(NewDeal(tuple(values)))
    talk.await_the_deal()
    talk.console.say("A new deal.")


def _earlier(talk: Conversation, rest: str) -> None:
    games = talk.ask(Read("earlier")).tiles
    if not rest:
        lines = [f"{n}. {game.title}: {game.text}" for n, game in enumerate(games, 1)]
        ending = "Type earlier and a number to go back to one."
        talk.console.say(*([*lines, ending] if games else [_NONE_EARLIER]))
    elif number := re.fullmatch(r"([0-9]{1,9})\.?", rest):
        talk.ask(Go("earlier", int(number[1]) - 1))
        talk.console.say(f"Back to your earlier game. {games[int(number[1]) - 1].text}.")
    else:
        raise InputError("Type earlier alone for the list, or with a number from it.")


def _press(talk: Conversation, rest: str) -> None:
    if not rest:
        raise InputError("Name the keys too, such as: press 1 2 enter")
    for word in rest.lower().split():
        is_named = any(word in choice.keys for choice in talk.choices) or word.isalpha()
        for key in [word] if is_named else word:
            keyed = [choice for choice in talk.choices if key in choice.keys]
            if not keyed:
                raise RefusedError(f"The key {quote(key)} does nothing now.")
            talk.choose(min(keyed, key=lambda choice: choice.refusal is not None))


def _rules(talk: Conversation, rest: str) -> None:
    if talk.client.opening.has_help:
        for page in talk.ask(Read("help")).pages:
            talk.console.say(*page_lines(page))
    else:
        talk.console.say(talk.client.opening.rules or "This game has no written rules.")


def _page(talk: Conversation, rest: str) -> None:
    pages = [button.label.lower() for button in talk.client.opening.pages]
    if rest.lower() not in pages:
        raise InputError(unknown("page", rest, pages))
    talk.console.say(*page_lines(talk.ask(Read("page", pages.index(rest.lower()))).pages[0]))


def _scores(talk: Conversation, rest: str) -> None:
    if not scores.rounds_of(status := talk.replica.status):
        raise RefusedError("No round has been scored yet.")
    talk.console.say(*scores.grid_lines(scores.history(status, talk.seat)))


def _last(talk: Conversation, rest: str) -> None:
    talk.console.say(*([*last_trick_lines(talk.view)] or ["There is no last trick to look at."]))


def _help(talk: Conversation, rest: str) -> None:
    pages = (button.label.lower() for button in talk.client.opening.pages)
    is_hosted = talk.client.room is not None
    lines = (line for line in _HELP.split("\n") if not (is_hosted and line.startswith(_NOT_HOSTED)))
    talk.console.say(*lines, *(f"page {name}: the game's page of that name." for name in pages))


def _quit(talk: Conversation, rest: str) -> None:
    raise Quit


WITH_WORDS = {
    "look": _look,
    "inspect": _inspect,
    "new": _new,
    "earlier": _earlier,
    "press": _press,
    "page": _page,
}
ALONE: dict[str, Callable[[Conversation, str], None]] = {
    "actions": lambda talk, _: talk.show_choices(),
    "brief": _brief,
    "hint": _hint,
    "undo": _changing(Do("undo"), "Undone."),
    "redo": _changing(Do("redo"), "Redone."),
    "finish": _changing(Do("finish"), "Finishing."),
    "restart": _restart,
    "scores": _scores,
    "last": _last,
    "rules": _rules,
    "help": _help,
    "?": _help,
    "quit": _quit,
    "exit": _quit,
}

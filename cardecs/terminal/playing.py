"""Reading the player's lines, and doing what each one means."""

import contextlib
import functools
import re
from collections import Counter
from collections.abc import Callable

from cardecs._util.text import nearest, quote
from cardecs.authoring.faults import fault_of
from cardecs.components.roles import Owner
from cardecs.errors import CardecsError, InputError, RefusedError
from cardecs.host.reloading import Reloader
from cardecs.match.match import Match
from cardecs.match.scene import Scene
from cardecs.protocol.gestures import Amount, Drag, PickAny
from cardecs.protocol.requests import Why
from cardecs.rules.declaration import declaration_of
from cardecs.rules.table import Table
from cardecs.terminal.button_box import box_lines, cell_meant
from cardecs.terminal.choices import Choice, Group, listing, meant_by
from cardecs.terminal.commands import ALONE, WITH_WORDS
from cardecs.terminal.console import Console, Quit
from cardecs.terminal.conversation import Conversation
from cardecs.terminal.picking import pick_among, picked_by


def require_turns(table: Table) -> None:
    game = table.game
    if isinstance(game, Scene):
        raise InputError(f"{game.name} is a scene, which is only to look at. Leave out --text.")
    if declaration_of(game).seats_for(table.options).pace is not None:
        raise InputError(f"{game.name} is a race in real time, not in turns. Leave out --text.")


def play_in_text(match: Match, console: Console, reloader: Reloader | None = None) -> None:
    """Until the player quits or the input ends. With a `reloader`, a saved file is reloaded."""
    talk = Conversation(console, match.join(), functools.partial(_work, match))
    opening = "from where you left it" if talk.client.prompt.has_moves else "a new game"
    console.say(f"{talk.client.opening.title}, {opening}. Type help for the commands, or rules.")
    with contextlib.suppress(Quit):
        while True:
            if talk.is_stale:
                attempt(talk, talk.catch_up)
            is_shared = len(talk.client.opening.own) > 1
            line = console.ask(f"{talk.name_of(talk.seat)}>" if is_shared else ">")
            if reloader and reloader.sources.changed() and (new := _reload(talk, reloader, match)):
                match = new
                if line.lower() in ("quit", "exit"):
                    return
                # It was typed at the old list of actions.
                console.say(*[f"Type {quote(line)} again if you still mean it."] * bool(line))
            else:
                attempt(talk, functools.partial(obey, talk, line))


def attempt(talk: Conversation, work: Callable[[], None]) -> None:
    try:
        work()
    except Quit:
        raise
    except RefusedError as error:
        talk.console.say(str(error))
    except (Exception, SystemExit) as error:
        fault = fault_of(error)
        if fault.line is None and not isinstance(error, CardecsError):
            raise
        talk.console.say(str(fault))


def _work(match: Match) -> None:
    """No time passes in a terminal, where a wait is the player's to make."""
    if not match.seek():
        match.advance(0.0)


def _reload(talk: Conversation, reloader: Reloader, old: Match) -> Match | None:
    try:
        match, news, _ = reloader.reload(old)
    except (Exception, SystemExit) as error:
        talk.console.say(str(fault_of(error)), "It was not reloaded. The last good game goes on.")
        return None
    talk.console.say(news)
    talk.connect(match.join(), functools.partial(_work, match))
    return match


def obey(talk: Conversation, line: str) -> None:
    first, _, rest = line.partition(" ")
    if not line:
        _wait(talk)
    elif line.lower() in ALONE:
        ALONE[line.lower()](talk, "")
    elif talk.numbered and (number := re.fullmatch(r"([0-9]{1,9})\.?", first)):
        _take(talk, int(number[1]), rest, line)
    elif first.lower() in WITH_WORDS:
        try:
            WITH_WORDS[first.lower()](talk, rest)
        except InputError:
            # A game's own action may begin with the same word: "Look at the top card".
            if not (rest and meant_by(line, talk.legal)):
                raise
            _act_on_words(talk, line)
    else:
        _act_on_words(talk, line)


def _wait(talk: Conversation) -> None:
    if talk.client.prompt.computer is not None or talk.client.prompt.next_person is not None:
        talk.is_stale = True
    elif (wait := talk.soonest_wait(talk.legal)) is not None:
        talk.choose(wait)


def _take(talk: Conversation, number: int, rest: str, line: str) -> None:
    entry = talk.numbered[number - 1] if 1 <= number <= len(talk.numbered) else None
    if isinstance(entry, Group) and entry.is_typed:
        talk.choose(pick_among(talk, rest, talk.choices))
    elif rest and not (isinstance(entry, Choice) and entry.has(Amount)):
        _act_on_words(talk, line)
    elif entry is None:
        raise InputError(f"There is no action {number}. Give 1 to {len(talk.numbered)}.")
    elif isinstance(entry, Group):
        talk.console.say("Which? Type actions to go back.")
        talk.number(list(entry.choices))
    else:
        talk.choose(entry, rest)


def _act_on_words(talk: Conversation, line: str) -> None:
    if reason := talk.client.prompt.why_not:
        raise RefusedError(reason)
    choices = talk.choices
    legal = [choice for choice in choices if choice.refusal is None]
    if (answer := _answer_in(line, choices)) is not None:
        return talk.choose(answer, line * answer.asks_for_a_number)
    words = [_as_code(talk, word) for word in line.split()]
    sliders = [choice for choice in legal if choice.has(Amount)]
    for split in range(1, len(words)):
        if len(meant := meant_by(" ".join(words[:split]), sliders)) == 1:
            return talk.choose(meant[0], " ".join(line.split()[split:]))
    if (picked := picked_by(talk, line, choices)) is not None:
        return talk.choose(picked)
    if re.fullmatch("[0-9]{1,9}", line) and not any(line in (c.words, *c.keys) for c in choices):
        raise InputError(f"{line} is not one of your choices. Type actions for the list.")
    meant = meant_by(line, legal) or meant_by(" ".join(words), legal)
    if len({choice.effect for choice in meant}) == 1 and meant[0].has(PickAny):
        return talk.choose(pick_among(talk, "", choices))
    if len({choice.effect for choice in meant}) == 1:
        return talk.choose(meant[0])
    if meant and all(choice.cell for choice in meant):
        return talk.console.say(*box_lines(meant))
    if meant:
        talk.console.say("Which? Type actions for the whole list.")
        return talk.number(listing(meant))
    if refused := meant_by(" ".join(words), choices):
        # That a pile is another seat's is seldom what the player got wrong.
        likely = [choice for choice in refused if not _is_to_anothers_pile(talk, choice)]
        raise RefusedError(Counter(c.refusal for c in likely or refused).most_common(1)[0][0])
    _refuse_the_move(talk, line.split())
    guess = nearest(line, [*ALONE, *WITH_WORDS], closeness=0.7)
    mend = f"Did you mean {guess}?" if guess else "Type actions for the list, or help."
    raise InputError(f"{quote(line)} is not one of your actions. {mend}")


def _answer_in(line: str, choices: list[Choice]) -> Choice | None:
    """A label of the button box, a number that was asked for, or the first letter of an answer."""
    others = [choice for choice in choices if not choice.cell and choice.refusal is None]
    if re.fullmatch(r"-?[0-9][0-9,]*", line):
        if asking := [choice for choice in others if choice.asks_for_a_number]:
            return asking[0]
    elif meant_by(line, others):
        return None
    answers = [c for c in others if c.offer.kind == "answer" and not c.asks_for_a_number]
    begun = [c for c in answers if line.isalpha() and c.words.lower().startswith(line.lower())]
    return begun[0] if len(begun) == 1 else cell_meant(line, choices)


def _as_code(talk: Conversation, word: str) -> str:
    return word if (card := talk.card_called(word)) is None else card.code


def _is_to_anothers_pile(talk: Conversation, choice: Choice) -> bool:
    drag = choice.gesture(Drag)
    owner = None if drag is None else talk.replica.piles[drag.to].components.get(Owner)
    return owner is not None and owner.seat != talk.seat


def _refuse_the_move(talk: Conversation, words: list[str]) -> None:
    """A move that the piles refuse is not on offer, so they are asked why."""
    if places := [place for word in words if (place := talk.place_of(word)) is not None]:
        piles = [
            word for word in words if word in talk.replica.piles and word != places[0].pile.name
        ]
        piles += [place.pile.name for place in places[1:]]
        talk.ask(Why(places[0].view.handle, piles[0] if piles else None))

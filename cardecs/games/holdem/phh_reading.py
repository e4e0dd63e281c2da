"""Reading hands in the Poker Hand History format: each becomes a game of one hand."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any

import cardecs as cx
from cardecs.formats import Transcript, parse_toml
from cardecs.games.holdem.options import MOST_DIGITS, MOST_PLACES, MOST_SEATS, stakes_at
from cardecs.games.holdem.phh_actions import UNKNOWN, Line, Retelling, read_line
from cardecs.games.holdem.site_histories import why_not_phh
from cardecs.kits import Betting

MOST_ACTIONS = 2000
_NOTHING = Decimal(0)
_FLOAT_ERROR = Decimal("1e-9")
_COUNT_UNCALLED_BETS = ("PartyPoker",)
_NEEDED = ("variant", "antes", "blinds_or_straddles", "min_bet", "starting_stacks", "actions")
_HEADER = re.compile(r"^[ \t]*\[[ \t]*(\w+|'[^'\n]*'|\"[^\"\n]*\")[ \t]*\][ \t]*(?:#.*)?$", re.M)
_VARIANTS = {
    "FT": "fixed-limit Texas hold'em",
    "NS": "no-limit short-deck hold'em",
    "PO": "pot-limit Omaha",
    "FO/8": "fixed-limit Omaha high/low",
    "F7S": "fixed-limit seven-card stud",
    "F7S/8": "fixed-limit seven-card stud high/low",
    "FR": "fixed-limit razz",
    "N2L1D": "no-limit deuce-to-seven single draw",
    "F2L3D": "fixed-limit deuce-to-seven triple draw",
    "FB": "fixed-limit badugi",
}


def read_hands(game: cx.Game, text: str) -> Iterator[Transcript | cx.InputError]:
    """One hand, or one under each `[header]`. A hand that cannot be read costs no other."""
    if refusal := why_not_phh(text):
        yield refusal
        return
    is_empty = True
    for lines_before, part in _parts(text.rstrip("\x1a\n")):
        try:
            document = parse_toml(part, decimals=True, first_line=lines_before + 1)
        except cx.InputError as error:
            is_empty = False
            yield error
            continue
        tables = {f"Hand [{key[:40]}]: ": v for key, v in document.items() if isinstance(v, dict)}
        is_hand = document and (not tables or any(key in document for key in _NEEDED))
        for place, fields in ({"": document} if is_hand else tables).items():
            is_empty = False
            try:
                yield _transcript(game, fields)
            except cx.InputError as error:
                yield cx.InputError(f"{place}{error}")
    if is_empty:
        yield cx.InputError("There is no hand in it. A hand begins: variant = 'NT'")


def _parts(text: str) -> Iterator[tuple[int, str]]:
    """Parsed apart, so that files which were joined may repeat their numbers."""
    starts = [header.start() for header in _HEADER.finditer(text)]
    if not starts or re.search(r"^[ \t]*variant[ \t]*=", text[: starts[0]], re.M):
        starts = []
    lines = 0
    for start, end in zip([0, *starts[1:]], [*starts[1:], len(text)], strict=True):
        yield lines, text[start:end]
        lines += text.count("\n", start, end)


def _transcript(game: cx.Game, fields: dict[str, Any]) -> Transcript:
    _require_holdem(fields)
    written, stacks = fields["actions"], _amounts(fields, "starting_stacks")
    seats = len(stacks)
    if not 2 <= seats <= MOST_SEATS:
        raise cx.InputError(f"The table seats 2 to {MOST_SEATS}, and this hand has {seats}.")
    blinds, antes = (_amounts(fields, key, seats) for key in ("blinds_or_straddles", "antes"))
    min_bet, winnings = _amount(fields["min_bet"], "min_bet"), _optional(fields, "winnings", seats)
    if not isinstance(written, list) or len(written) > MOST_ACTIONS:
        raise cx.InputError(f"'actions' must be a list of at most {MOST_ACTIONS:,} strings.")
    lines = [read_line(index, words, seats) for index, words in enumerate(written)]
    raises = [_amount(line.amount, "actions") for line in lines if line.verb == "cbr"]
    board = [card for line in lines if line.verb == "db" for card in line.cards][:5]
    unknown = [f"stack-{seat}" for seat, stack in enumerate(stacks) if stack.is_infinite()]
    unknown += [f"board-{place}" for place, card in enumerate(board) if card == UNKNOWN]
    # An unknown stack is played as one that the hand cannot put all in.
    ample = int(100 * min_bet + max(antes) + max(map(abs, blinds)) + sum(raises)) + 1
    stacks = [s if s.is_finite() else Decimal(min(ample, 10**MOST_DIGITS - 1)) for s in stacks]
    amounts = *stacks, *blinds, *antes, min_bet, *raises, *winnings
    places = next(p for p in (0, 2, MOST_PLACES) if all(n == round(n, p) for n in amounts))

    def spelt(amounts: Iterable[Decimal]) -> str:
        return "/".join(f"{abs(amount):.{places}f}" for amount in amounts)

    options = {
        "seats": seats,
        "hands": 1,
        "stacks": spelt(stacks),
        "blinds": spelt(max(blind, _NOTHING) for blind in blinds),
        "antes": spelt(_as_posted(antes, fields.get("ante_trimming_status", False))),
        "min_bet": spelt([min_bet]),
        "names": "/".join(_names(fields.get("players"), seats)),
        "rebuy": False,
        "ask_to_show": True,
        "any_fold": True,
        "face_up": True,
        "posts": spelt(min(blind, _NOTHING) for blind in blinds) if min(blinds) < 0 else "",
        "winnings": spelt(winnings) if any(winnings) else "",
        "gross_winnings": fields.get("venue") in _COUNT_UNCALLED_BETS,
        "unknown": "/".join(unknown),
    }
    position = _position(lines, board, seats)

    def told(**more: object) -> Transcript:
        return Transcript(Retelling(lines).steps(), options=options | more, position=position)

    # PokerKit still has our old rules for these hands. Only the ending shows which were played.
    is_odd = min(stacks) < max(antes) + max(blinds) or blinds == blinds[:1] * 2
    ends = _optional(fields, "finishing_stacks", seats) if is_odd else []
    if ends and not _ends_with(ends, game, told()) and _ends_with(ends, game, told(old_blinds=1)):
        return told(old_blinds=1)
    return told()


def _ends_with(stacks: list[Decimal], game: cx.Game, hand: Transcript) -> bool:
    table = game.start(seed=0, options=hand.options, position=hand.position)
    try:
        for step in hand.steps:
            step(table)
    except cx.RefusedError:
        return False
    return list(map(stakes_at(table).amount, table.need(Betting).stacks)) == stacks


def _require_holdem(fields: dict[str, Any]) -> None:
    variant = fields.get("variant", "NT")
    if (code := str(variant).strip().upper()) != "NT":
        name = f" ({_VARIANTS[code]})" if code in _VARIANTS else ""
        raise cx.InputError(
            f"The variant is {variant!r:.40}{name}. Only 'NT', no-limit Texas hold'em, is played."
        )
    if missing := [key for key in _NEEDED if key not in fields]:
        raise cx.InputError(f"The hand lacks {', '.join(map(repr, missing))}, which PHH requires.")


def _amounts(fields: dict[str, Any], key: str, seats: int | None = None) -> list[Decimal]:
    given = fields[key]
    if not isinstance(given, list) or (seats is not None and len(given) != seats):
        players = "player" if seats is None else f"of the {seats} players"
        raise cx.InputError(f"{key!r} must be a list with an amount for each {players}.")
    return [_amount(value, key) for value in given]


def _optional(fields: dict[str, Any], key: str, seats: int) -> list[Decimal]:
    """Nothing, if the field is missing or is not as PHH has it. The actions do not need it."""
    try:
        return _amounts(fields, key, seats) if key in fields else []
    except cx.InputError:
        return []


def _amount(value: Any, key: str) -> Decimal:
    """A stack is `inf` if it is unknown, and a blind is negative if it is posted out of turn."""
    if type(value) in (int, Decimal):
        amount = Decimal(value)
        if key == "starting_stacks" and amount.is_infinite() and amount > 0:
            return amount
        least = 1 - 10**MOST_DIGITS if key == "blinds_or_straddles" else 0
        is_in_range = amount.is_finite() and least <= amount < 10**MOST_DIGITS
        if is_in_range and abs(amount - round(amount, MOST_PLACES)) < _FLOAT_ERROR:
            return round(amount, MOST_PLACES)
    shown = f"{value}" if isinstance(value, Decimal) else f"{value!r}"
    raise cx.InputError(
        f"{key!r} holds {shown:.40}. An amount is a number from 0 up, of at most {MOST_DIGITS} "
        f"digits and {MOST_PLACES} decimal places, without quotes."
    )


def _as_posted(antes: list[Decimal], is_trimmed: object) -> list[Decimal]:
    """One amount for an ante that all share, and a list for dead money, as the option has it."""
    if not isinstance(is_trimmed, bool):
        raise cx.InputError("'ante_trimming_status' must be true or false, without quotes.")
    if not is_trimmed:
        return antes
    *called, _ = sorted(antes)
    if len(set(called)) > 1:
        raise cx.InputError(
            "Unequal antes are played only as dead money. Set ante_trimming_status = false."
        )
    return called[:1]


def _names(players: object, seats: int) -> list[str]:
    given = players if isinstance(players, list) and len(players) == seats else [""] * seats
    names = (str(name).replace("/", " ").strip() for name in given)
    return [name or f"Player {seat}" for seat, name in enumerate(names, 1)]


def _position(lines: list[Line], board: list[str], seats: int) -> dict[str, list[str]]:
    """The deck is the board to come. Any spare card, face down, stands for an unknown one."""
    holes: list[list[str]] = [[] for _ in range(seats)]
    dealt: list[str] = []
    used: set[str] = set()
    for line in lines:
        pile = dealt if line.verb == "db" else holes[line.seat]
        for card in line.known:
            if card not in used and len(pile) < (5 if pile is dealt else 2):
                pile.append(card)
                used.add(card)
    spare = (f"-{card.code}" for card in cx.standard_deck() if card.code not in used)
    position = {
        f"hole-{seat}": [*cards, *(next(spare) for _ in range(2 - len(cards)))]
        for seat, cards in enumerate(holes)
    }
    deck = [f"-{card}" for card in dealt]
    for place, card in enumerate(board):
        if card == UNKNOWN:
            deck.insert(place, next(spare))
    return {**position, "deck": deck[::-1]}

"""Reading hands in the Poker Hand History format: each becomes a game of one hand."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

import cardecs as cx
from cardecs.formats import Transcript, parse_toml
from cardecs.games.holdem.options import MOST_DIGITS, MOST_PLACES, MOST_SEATS
from cardecs.games.holdem.phh_actions import Line, Retelling, read_line

MOST_ACTIONS = 2000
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


def read_hands(text: str) -> Iterator[Transcript | cx.InputError]:
    """One hand, or one under each `[header]`. A hand that cannot be read costs no other."""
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
                yield _transcript(fields)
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


def _transcript(fields: dict[str, Any]) -> Transcript:
    _require_holdem(fields)
    written, stacks = fields["actions"], _amounts(fields, "starting_stacks")
    seats = len(stacks)
    if not 2 <= seats <= MOST_SEATS:
        raise cx.InputError(f"The table seats 2 to {MOST_SEATS}, and this hand has {seats}.")
    blinds, antes = (_amounts(fields, key, seats) for key in ("blinds_or_straddles", "antes"))
    min_bet = _amount(fields["min_bet"], "min_bet")
    if not isinstance(written, list) or len(written) > MOST_ACTIONS:
        raise cx.InputError(f"'actions' must be a list of at most {MOST_ACTIONS:,} strings.")
    lines = [read_line(index, words, seats) for index, words in enumerate(written)]
    raises = [_amount(line.amount, "actions") for line in lines if line.verb == "cbr"]
    are_whole = all(n == int(n) for n in (*stacks, *blinds, *antes, min_bet, *raises))
    places = 0 if are_whole else MOST_PLACES

    def spelt(amounts: list[Decimal]) -> str:
        return "/".join(f"{amount:.{places}f}" for amount in amounts)

    options = {
        "seats": seats,
        "hands": 1,
        "stacks": spelt(stacks),
        "blinds": spelt(blinds),
        "antes": spelt(_as_posted(antes, fields.get("ante_trimming_status", False))),
        "min_bet": spelt([min_bet]),
        "names": "/".join(_names(fields.get("players"), seats)),
        "rebuy": False,
        "ask_to_show": True,
        "any_fold": True,
        "face_up": True,
    }
    position = _position(lines, seats)
    return Transcript(Retelling(lines).steps(), options=options, position=position)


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


def _amount(value: Any, key: str) -> Decimal:
    if type(value) in (int, Decimal):
        amount = Decimal(value)
        is_in_range = amount.is_finite() and 0 <= amount < 10**MOST_DIGITS
        if is_in_range and amount == round(amount, MOST_PLACES):
            return abs(amount)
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


def _position(lines: list[Line], seats: int) -> dict[str, list[str]]:
    """The deck is the board to come. Any spare card, face down, stands for an unknown one."""
    holes: list[list[str]] = [[] for _ in range(seats)]
    board: list[str] = []
    used: set[str] = set()
    for line in lines:
        pile = board if line.verb == "db" else holes[line.seat]
        for card in line.known:
            if card not in used and len(pile) < (5 if pile is board else 2):
                pile.append(card)
                used.add(card)
    spare = (f"-{card.code}" for card in cx.standard_deck() if card.code not in used)
    position = {
        f"hole-{seat}": [*cards, *(next(spare) for _ in range(2 - len(cards)))]
        for seat, cards in enumerate(holes)
    }
    return {**position, "deck": [f"-{card}" for card in reversed(board)]}

"""Reading Portable Bridge Notation: each board becomes a game of one hand."""

import itertools
import re
import warnings
from collections.abc import Callable, Iterator
from functools import partial

import cardecs as cx
from cardecs import kits
from cardecs.formats import Transcript
from cardecs.games.bridge import BIDS, SEATS, Contract, contract_of, declarer
from cardecs.games.bridge import pbn_values as values
from cardecs.games.bridge.pbn_tags import Board, Tag, boards_in, fault

COMPUTED = "dealer", "vulnerable", "deal", "declarer", "contract", "result", "score"
"""The tags that are written from the table. The option `tags` keeps the others, a line each."""
MADE_UP = "made up"
"""Among those lines, it lists what the file did not give: the auction, or a seat's hand."""

Play = tuple[int, str]
Step = Callable[[cx.Table], None]

_ANNOTATION = re.compile(r"=[0-9]+=|\$[0-9]+|[!?]+|(?<=\w)\*")
_CALLS = {
    **{bid: bid for bid in BIDS},
    **{bid[:2]: bid for bid in BIDS},
    **dict.fromkeys(["PASS", "P"], "pass"),
    **dict.fromkeys(["X", "D", "DBL", "DOUBLE"], "X"),
    **dict.fromkeys(["XX", "R", "RDBL", "REDBL", "REDOUBLE"], "XX"),
}
_IRREGULARITIES = {
    "^I": "an insufficient bid",
    "^S": "a call out of turn",
    "^R": "a revoke",
    "^L": "a lead out of turn",
}


def is_pbn(opening: str) -> bool:
    return bool(re.search(r'^\s*(% *PBN\b|\[(Board|Deal|Dealer|Vulnerable) +")', opening, re.M))


def read(text: str) -> Iterator[Transcript | cx.InputError]:
    """A board that cannot be read costs no other. Tags that tell of no board are passed over."""
    is_empty = True
    for board in boards_in(text):
        if board.error or board.words("auction") or board.known("deal") or board.known("contract"):
            is_empty = False
            try:
                yield board.error or _transcript(board)
            except cx.InputError as error:
                yield error
    if is_empty:
        yield cx.InputError('There is no board in it. A board has a tag such as [Deal "N:..."].')


def _transcript(board: Board) -> Transcript:
    hands = values.hands_of(board)
    made_up = [SEATS[seat] for seat, hand in enumerate(hands) if hand is None]
    dealer, calls = _auction(board)
    if not _is_over(calls) and (finished := _finished(board, dealer, calls)) is not None:
        is_replaced = finished[: len(calls)] != calls
        if is_replaced:
            _warn(board.tags["auction"], "does not reach the Contract, which stands for it")
        made_up += ["Auction"] * (is_replaced or not calls)
        calls = finished
    contract = _contract(dealer, calls)
    plays = _plays(board, contract) if _is_over(calls) and contract.level else []
    steps: list[Step] = [partial(_call, call) for call in calls]
    steps += [partial(_play, seat, card) for seat, card in plays]
    if _is_over(calls):
        steps += _ending(board, contract, plays)

    sides = values.vulnerability_of(board)
    if sides is None and contract.level:
        line = min(tag.line for tag in board.tags.values())
        raise fault(line, 'The score needs a tag such as [Vulnerable "None"], or a board number.')
    number = next(n for n in range(dealer + 1, 17, 4) if values.vulnerable_on(n) == (sides or 0))
    kept = [
        f"{tag.name}={tag.value}"
        for key, tag in board.tags.items()
        if key not in (*COMPUTED, "auction", "play") and not re.fullmatch(r".+table", key)
    ]
    tags = "\n".join([*kept, f"{MADE_UP}={' '.join(made_up)}"])
    options = {"hands": 1, "board": number, "claims": "anyone", "tags": tags}
    position = {f"hand-{seat}": hand for seat, hand in enumerate(_filled(hands, plays))}
    return Transcript(steps, options=options, position=position)


def _section(board: Board, name: str) -> Iterator[tuple[str, int]]:
    """Its words as far as the mark that ends it, without notes and other annotations."""
    for written, line in board.words(name):
        for word in _ANNOTATION.sub(" ", written).split():
            if word in ("*", "+"):
                return
            if irregularity := _IRREGULARITIES.get(word[:2].upper()):
                raise fault(line, f"{word[:2]} marks {irregularity}, which cannot be replayed.")
            yield word, line


def _auction(board: Board) -> tuple[int, list[str]]:
    """The dealer and the calls. Dashes stand for the seats that are listed before the dealer."""
    words, first = list(_section(board, "auction")), board.known("auction")
    said = list(itertools.dropwhile(lambda each: not each[0].strip("-"), words))
    if first is not None and (said or not board.known("dealer")):
        dealer = (values.seat_in(first) + len(words) - len(said)) % 4
    elif (named := board.known("dealer")) is not None:
        dealer = values.seat_in(named)
    elif (number := values.number_of(board)) is not None or not said:
        dealer = ((number or 1) - 1) % 4
    else:
        raise fault(said[0][1], 'The auction has no dealer. Begin it as [Auction "N"].')
    calls: list[str] = []
    for word, line in said:
        if word.upper() == "AP":
            calls = _passed_out(calls)
        elif not word.strip("-"):
            break
        elif (call := _CALLS.get(values.plain(word))) is None:
            raise fault(line, f"{word[:40]!r} is not a call. Give one such as 1NT, Pass, X or AP.")
        elif not (call == "pass" and _is_over(calls)):
            calls.append(call)
    return dealer, calls


def _is_over(calls: list[str]) -> bool:
    return len(calls) > 3 and calls[-3:] == ["pass"] * 3


def _passed_out(calls: list[str]) -> list[str]:
    return calls if _is_over(calls) else _passed_out([*calls, "pass"])


def _contract(dealer: int, calls: list[str]) -> Contract:
    return contract_of(kits.Auction(tuple((n % 4, call) for n, call in enumerate(calls, dealer))))


def _finished(board: Board, dealer: int, calls: list[str]) -> list[str] | None:
    """A whole auction for a board that was played, though its own is missing or cut short."""
    stated, passed = values.stated_contract(board), _passed_out(calls)
    is_played = any(_section(board, "play")) or board.known("result")
    if stated is None:
        return passed if calls and is_played else None
    if stated == _contract(dealer, passed):
        return passed if is_played or not (calls and stated.level) else None
    if calls and not is_played:
        return None
    before = ["pass"] * ((stated.declarer - dealer) % 4)
    bid = [f"{stated.level}{stated.strain}", *["X", "XX"][: stated.doubles]]
    return _passed_out([*before, *bid] if stated.level else [])


def _plays(board: Board, contract: Contract) -> list[Play]:
    """The cards in the order of play, as far as the first that is not known.

    A file lists each trick from the same seat, whoever led to it.
    """
    cards, leader = [_card(*each) for each in _section(board, "play")], (contract.declarer + 1) % 4
    first = leader if (tag := board.known("play")) is None or not cards else values.seat_in(tag)
    if any(cards[52:]):
        raise fault(board.tags["play"].line, "The play has more than 13 tricks of four cards.")
    plays: list[Play] = []
    for start in range(0, len(cards), 4):
        row = [*cards[start : start + 4], "", "", ""]
        for seat in range(leader, leader + 4):
            if not row[(seat - first) % 4]:
                return plays
            plays.append((seat % 4, row[(seat - first) % 4]))
        leader = values.winner_of(plays[-4:], contract.strain)
    return plays


def _card(word: str, line: int) -> str:
    """Its code, or nothing for a dash."""
    written = values.plain(word)
    for code in written[::-1], written:
        if code in values.PACK:
            return code
    if written.strip("-"):
        raise fault(line, f"{word[:40]!r} is not a card. Give one such as SA, HT or -.")
    return ""


def _ending(board: Board, contract: Contract, plays: list[Play]) -> list[Step]:
    """Where the play is cut short, the Result is claimed. Elsewhere the tags are only compared."""
    if not contract.level or len(plays) == 52:
        _warn_of_tags(board, contract, plays)
        return []
    _warn_of_tags(board, contract, [])
    tricks = values.stated_tricks(board, contract)
    return [] if tricks is None else [partial(_claim, tricks)]


def _warn_of_tags(board: Board, contract: Contract, plays: list[Play]) -> None:
    winners = [values.winner_of(plays[n : n + 4], contract.strain) for n in range(0, len(plays), 4)]
    made = sum(seat % 2 == contract.declarer % 2 for seat in winners)
    truths = {
        "contract": values.spelt(contract),
        "declarer": SEATS[contract.declarer][0] if contract.level else "",
        "result": str(made) if plays else "",
    }
    for name, truth in truths.items():
        tag = board.known(name)
        # Only the usual spellings are compared, since nothing rests on these tags.
        is_usual = tag and re.fullmatch(r"[1-7](NT|[SHDC])X*|Pass|[NESW]|[1-9]?[0-9]", tag.value)
        if tag and truth and is_usual and tag.value != truth:
            _warn(tag, f"says {tag.value}, but the board gives {truth}, which is what counts")


def _warn(tag: Tag, words: str) -> None:
    warnings.warn(f"Line {tag.line}: {tag.name} {words}.", stacklevel=1)


def _filled(hands: list[list[str] | None], plays: list[Play]) -> list[list[str]]:
    """Hands that are not given get the cards that they played, and others that they could hold."""
    unknown = [seat for seat, hand in enumerate(hands) if hand is None]
    filled = [list(hand or ()) for hand in hands]
    spare = [card for card in values.PACK if not any(card in hand for hand in filled)]
    voids = set()
    for index, (seat, card) in enumerate(plays):
        if seat in unknown and card in spare:
            spare.remove(card)
            filled[seat].append(card)
        if (led := plays[index - index % 4][1][1]) != card[1]:
            voids.add((seat, led))
    holders: dict[str, int] = {}

    def give(card: str, tried: set[int]) -> bool:
        """To a hand with room, or else to one that can pass another card on."""
        for seat in unknown:
            if seat not in tried and (seat, card[1]) not in voids:
                tried.add(seat)
                held = [other for other, holder in holders.items() if holder == seat]
                if len(filled[seat]) + len(held) < 13 or any(give(o, tried) for o in held):
                    holders[card] = seat
                    return True
        return False

    # A card that fits nowhere was revoked on, which the rules will refuse.
    astray = [card for card in spare if not give(card, set())]
    for card, seat in holders.items():
        filled[seat].append(card)
    for card in astray:
        min(filled, key=len).append(card)
    return filled


def _call(call: str, table: cx.Table) -> None:
    if not table.running(kits.Bidding):
        raise cx.RefusedError(f"The auction is over, so nobody can call {call}.")
    if reason := table.refusal(kits.Bid(call)):
        raise cx.RefusedError(f"{SEATS[table.turn or 0]} cannot call {call}. {reason}")
    table.do(kits.Bid(call))


def _play(seat: int, card: str, table: cx.Table) -> None:
    if not any(held.code == card for held in table.seat(seat).hand):
        raise cx.RefusedError(f"{SEATS[seat]} does not hold the {table.card(card).spoken}.")
    try:
        table.do(cx.Play(card))
    except cx.RefusedError as error:
        spoken = table.card(card).spoken
        raise cx.RefusedError(f"{SEATS[seat]} cannot play the {spoken}. {error}") from None


def _claim(tricks: int, table: cx.Table) -> None:
    """Whoever is to play claims what gives declarer this many in all, and the others agree."""
    side = declarer(table).team
    won, left = kits.tricks_won(table.teams[side]), 13 - kits.tricks_won(table.players)
    if not won <= tricks <= won + left:
        taken = f"Declarer has taken {won}, with {left} to play"
        raise cx.RefusedError(f"{taken}, so the Result cannot be {tricks}.")
    is_declarers = (table.turn or 0) % 2 == side
    table.do(kits.Claim(tricks - won if is_declarers else left - (tricks - won)))
    while table.get(kits.Claimed):
        table.do(cx.Answer(True))

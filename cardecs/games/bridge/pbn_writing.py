"""Writing boards in the export format of Portable Bridge Notation 2.1."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import cardecs as cx
from cardecs import kits
from cardecs.formats import Moment
from cardecs.games.bridge import SEATS, contract_of, is_vulnerable
from cardecs.games.bridge.pbn_reading import COMPUTED, MADE_UP
from cardecs.games.bridge.pbn_values import PACK, SUITS, VULNERABLE, spelt

_HEADER = "% PBN 2.1\n% EXPORT\n%Content-type: text/x-pbn; charset=UTF-8\n"
_MANDATORY = (
    *("Event", "Site", "Date", "Board", "West", "North", "East", "South"),
    *("Dealer", "Vulnerable", "Deal", "Scoring", "Declarer", "Contract", "Result"),
)


@dataclass
class _Board:
    """One board so far. The action that ends it deals the next, so it is gathered on the way."""

    round: int
    tags: dict[str, str]
    hands: list[set[str]]
    made_up: list[str]
    is_rubber: bool
    auction: kits.Auction = field(default_factory=kits.Auction)
    played: list[str] = field(default_factory=list)
    is_bid: bool = False
    score: cx.RoundScore | None = None


def write(moments: Iterable[Moment], suffix: str) -> str:
    return _HEADER + "\n".join("".join(f"{line}\n" for line in _lines(b)) for b in _boards(moments))


def results(table: cx.Table) -> dict[str, object]:
    """For `replay`, of a game of one board: its number, its contract, and declarer's tricks."""
    if table.options.hands != 1:
        return {}
    fields: dict[str, object] = {"board": _kept(table).get("Board", str(table.options.board))}
    if not table.running(kits.Bidding):
        contract = contract_of(kits.auction(table))
        fields["contract"] = spelt(contract)
        if contract.level:
            fields["declarer"] = SEATS[contract.declarer]
            fields["tricks"] = kits.tricks_won(table.teams[contract.declarer % 2])
    return fields


def _kept(table: cx.Table) -> dict[str, str]:
    tags = dict(line.partition("=")[::2] for line in table.options.tags.split("\n") if line)
    usual = {name.lower(): name for name in _MANDATORY}
    return {usual.get(name.lower(), name): value for name, value in tags.items()}


def _boards(moments: Iterable[Moment]) -> Iterator[_Board]:
    board = None
    for moment in moments:
        table = moment.table
        if board is not None and moment.action is not None:
            _follow(board, moment)
        if board is None or moment.action is None or table.round != board.round:
            if board is not None:
                yield board
            board = _dealt(table)
    if board is not None:
        yield board


def _dealt(table: cx.Table) -> _Board:
    kept = _kept(table)
    made_up = kept.pop(MADE_UP, "").split()
    hands = [{card.code for card in player.hand} for player in table.players]
    if any(len(hand) != 13 for hand in hands):
        raise cx.InputError("PBN holds only deals of 13 cards each. Write this game as .jsonl.")
    written = [
        "-" if SEATS[seat % 4] in made_up else _holdings(hands[seat % 4])
        for seat in range(table.dealer.seat, table.dealer.seat + 4)
    ]
    north, east = (is_vulnerable(table, team) for team in (0, 1))
    scoring = table.options.scoring
    tags = {
        **dict.fromkeys(_MANDATORY, "?"),
        "Scoring": "?" if scoring == "duplicate" else scoring.capitalize(),
        "Board": str(table.options.board + table.round - 1),
        **{k: v for k, v in kept.items() if re.fullmatch(r"\w+", k) and k.lower() not in COMPUTED},
        "Dealer": SEATS[table.dealer][0],
        "Vulnerable": VULNERABLE[north + 2 * east],
        "Deal": f"{SEATS[table.dealer][0]}:{' '.join(written)}",
    }
    return _Board(table.round, tags, hands, made_up, scoring == "rubber")


def _holdings(hand: set[str]) -> str:
    return ".".join("".join(c[0] for c in PACK if c in hand and c[1] == suit) for suit in SUITS)


def _follow(board: _Board, moment: Moment) -> None:
    table = moment.table
    scored = table.get(cx.ScoreSheet, cx.ScoreSheet()).rounds
    board.score = scored[board.round - 1] if len(scored) >= board.round else None
    board.is_bid = board.score is not None or not table.running(kits.Bidding)
    if isinstance(moment.action, kits.Bid):
        last_pass = kits.Auction((*board.auction.bids, (moment.seat, "pass")))
        board.auction = last_pass if board.score else kits.auction(table)
    elif isinstance(moment.action, cx.Play):
        held = set() if board.score else {card.code for p in table.players for card in p.hand}
        board.played += {*PACK} - held - {*board.played}


def _lines(board: _Board) -> Iterator[str]:
    contract, tags = contract_of(board.auction), dict(board.tags)
    if board.is_bid:
        tags["Contract"] = spelt(contract)
        tags["Declarer"] = SEATS[contract.declarer][0] if contract.level else ""
    if board.score is not None:
        tricks = dict(board.score.details)["Tricks"][contract.declarer]
        tags["Result"] = tricks if contract.level else ""
        if not board.is_rubber:
            tags["Score"] = f"NS {board.score.points[0]}"
    for name in [*_MANDATORY, *sorted(tags.keys() - {*_MANDATORY})]:
        yield _tag(name, tags[name])
    if board.auction.bids and "Auction" not in board.made_up:
        calls = [call.replace("pass", "Pass") for _, call in board.auction.bids]
        yield _tag("Auction", tags["Dealer"])
        yield from (" ".join(calls[start : start + 4]) for start in range(0, len(calls), 4))
        yield from ["*"] * (not board.is_bid)
    if board.played:
        leader = (contract.declarer + 1) % 4
        yield _tag("Play", SEATS[leader][0])
        for start in range(0, len(board.played), 4):
            trick, hands = board.played[start : start + 4], board.hands[leader:] + board.hands
            yield " ".join(next((c[::-1] for c in trick if c in hand), "-") for hand in hands[:4])
        yield from ["*"] * (len(board.played) < 52)


def _tag(name: str, value: str) -> str:
    escaped = re.sub(r'["\\]', r"\\\g<0>", " ".join(value.splitlines()))
    return f'[{name} "{escaped}"]'

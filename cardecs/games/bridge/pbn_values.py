"""What the values of PBN's tags mean: seats, hands, vulnerability, contracts and results."""

import re
from collections import Counter

from cardecs.games.bridge import SEATS, Contract
from cardecs.games.bridge.pbn_tags import Board, Tag, fault

SUITS = "SHDC"
RANKS = "AKQJT98765432"
PACK = tuple(rank + suit for suit in SUITS for rank in RANKS)
VULNERABLE = "None", "NS", "EW", "All"

_SIDES = {"none": 0, "love": 0, "-": 0, "ns": 1, "ew": 2, "all": 3, "both": 3}
_LETTERS = str.maketrans("♠♥♦♣", SUITS)


def plain(word: str) -> str:
    """In capitals, with a letter for each suit and for a ten."""
    return word.upper().translate(_LETTERS).replace("10", "T")


def seat_in(tag: Tag, word: str | None = None) -> int:
    name = (tag.value if word is None else word).strip().lstrip("^").capitalize()
    for number, seat in enumerate(SEATS):
        if name in (seat, seat[0]):
            return number
    raise tag.fault("A seat is N, E, S or W.")


def number_of(board: Board) -> int | None:
    tag = board.known("board")
    return int(tag.value) or None if tag and re.fullmatch(r"[0-9]{1,9}", tag.value) else None


def vulnerable_on(number: int) -> int:
    """The place in `VULNERABLE` of the sides that are so on the board of this number."""
    return (number - 1 + (number - 1) // 4) % 4


def vulnerability_of(board: Board) -> int | None:
    """A place in `VULNERABLE`: from its tag, or else from the board's number."""
    if (tag := board.known("vulnerable")) is None:
        return None if (number := number_of(board)) is None else vulnerable_on(number)
    if (sides := _SIDES.get(re.sub(r"(?<=\w)[-/ ]", "", tag.value.lower()))) is None:
        raise tag.fault("Give None, NS, EW or All.")
    return sides


def hands_of(board: Board) -> list[list[str] | None]:
    """Each seat's cards, or None where they are not given. Three hands give the fourth."""
    hands: list[list[str] | None] = [None] * 4
    if (tag := board.known("deal")) is None:
        return hands
    first, colon, rest = tag.value.partition(":")
    if not colon or len(written := plain(rest).split()) > 4:
        raise tag.fault('Give a seat and four hands, as in "N:AKQ.T98.765.5432 - - -".')
    for seat, hand in enumerate(written, seat_in(tag, first)):
        if hand.strip("-."):
            hands[seat % 4] = _hand(tag, hand, SEATS[seat % 4])
    dealt = Counter(card for hand in hands for card in hand or ())
    if twice := [card for card, count in dealt.items() if count > 1]:
        raise fault(tag.line, f"The deal has {twice[0][::-1]} twice. Give each card once.")
    if hands.count(None) == 1:
        hands[hands.index(None)] = [card for card in PACK if card not in dealt]
    return hands


def _hand(tag: Tag, written: str, whose: str) -> list[str]:
    holdings = [holding.strip("-") for holding in written.split(".")]
    if len(holdings) != 4 or not set("".join(holdings)) <= set(RANKS):
        mend = "Give the spades, hearts, diamonds and clubs, as in AKQ.T98.765.5432."
        raise fault(tag.line, f"{whose}'s hand cannot be {written[:40]!r}. {mend}")
    cards = [rank + suit for suit, ranks in zip(SUITS, holdings, strict=True) for rank in ranks]
    if len(cards) != 13:
        raise fault(tag.line, f'{whose} has {len(cards)} cards. Give 13, or "-" if unknown.')
    return cards


def stated_contract(board: Board) -> Contract | None:
    """What the tags say the contract was."""
    if (tag := board.known("contract")) is None or tag.value == "-":
        return None
    written = plain(tag.value).replace(" ", "")
    if written in ("PASS", "P", "AP", "PASSEDOUT", "ALLPASS"):
        return Contract()
    if (found := re.fullmatch(r"([1-7])(NT?|[SHDC])(X{0,2})", written)) is None:
        raise tag.fault("Give one such as 3NT, 4SX or Pass.")
    if named := board.known("declarer"):
        declarer = seat_in(named)
    elif leader := board.known("play"):
        declarer = (seat_in(leader) - 1) % 4
    else:
        raise fault(tag.line, 'The contract has no declarer. Add a tag such as [Declarer "S"].')
    return Contract(int(found[1]), "NT" if found[2] == "N" else found[2], len(found[3]), declarer)


def stated_tricks(board: Board, contract: Contract) -> int | None:
    """Declarer's tricks, from a Result such as "9", "EW 4" or "-1"."""
    if (tag := board.known("result")) is None or tag.value == "-":
        return None
    written, tricks = tag.value.upper().lstrip("^"), -1
    if found := re.fullmatch(r"(NS|EW)? *([0-9]{1,2})(?: +(?:NS|EW) *[0-9]{1,2})?", written):
        is_declarers = found[1] in (None, VULNERABLE[1 + contract.declarer % 2])
        tricks = int(found[2]) if is_declarers else 13 - int(found[2])
    elif re.fullmatch(r"=|[-+][0-9]{1,2}", written):
        tricks = contract.level + 6 + int(written.replace("=", "0"))
    if not 0 <= tricks <= 13:
        raise tag.fault("Give declarer's tricks, from 0 to 13.")
    return tricks


def spelt(contract: Contract) -> str:
    return (
        f"{contract.level}{contract.strain}{'X' * contract.doubles}" if contract.level else "Pass"
    )


def winner_of(trick: list[tuple[int, str]], strain: str) -> int:
    """The seat that takes a trick, which is each `(seat, card)` in the order of play."""
    led = trick[0][1][1]
    return max(trick, key=lambda p: (p[1][1] == strain, p[1][1] == led, -RANKS.index(p[1][0])))[0]

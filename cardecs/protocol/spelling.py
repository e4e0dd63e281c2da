"""Labels that have suit symbols, as a terminal prints them and as a player types them."""

import re

_SUITS = {"♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs"}
_TYPED = {
    **{name: name[0] for suit in _SUITS.values() for name in (suit, suit[:-1])},
    **dict.fromkeys(("notrump", "notrumps", "no-trump", "no-trumps", "n"), "nt"),
}


def in_letters(text: str) -> str:
    """'1♠' as '1S' and 'Q♥' as 'QH'. A symbol that stands alone is its suit's name."""
    text = re.sub(r"(?<=[0-9AKQJT])[♠♥♦♣]", lambda found: _SUITS[found[0]][0].upper(), text)
    return re.sub(r"[♠♥♦♣]", lambda found: _SUITS[found[0]], text)


def typed_form(text: str) -> str:
    """The same for each way of writing a label: '1♠', '1S' and '1 spade', or '♥' and 'Hearts'."""
    words = dict.fromkeys(in_letters(text).lower().split())
    joined = "".join(words).removesuffix(".")
    if found := re.fullmatch(r"(\d+)(\D+)", joined):
        return found[1] + _TYPED.get(found[2], found[2])
    return joined

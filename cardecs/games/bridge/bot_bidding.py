"""The computer's bidding: five-card majors, a strong no trump and weak twos, and little else.

The system is one list for each position: calls, best first, with what each shows. A bidder makes
the first that fits their hand, and everyone reads a call by looking it up in the same list.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from cardecs.games.bridge import BIDS
from cardecs.games.bridge.bot_hands import ACE, KING, MAJORS, MINORS, SUITS, Hand

# The points that two hands need between them.
_PART_SCORE, _TWO_LEVEL, _GAME, _MINOR_GAME, _SLAM, _GRAND = 18, 22, 25, 28, 31, 36
_FIT = 8
_ANY = 40


@dataclass(frozen=True)
class Shows:
    """The points and least lengths that a call promises. Its maker `also` needs what that asks."""

    low: int = 0
    high: int = _ANY
    lengths: Mapping[str, int] = field(default_factory=dict)
    trumps: str = ""
    is_balanced: bool = False
    asks: str = ""
    """What partner must do: "bid", or answer "stayman", "takeout" or "strong"."""
    also: Callable[[Hand], object] = lambda hand: True
    is_last_resort: bool = False

    def length(self, suit: str) -> int:
        return max(self.lengths.get(suit, 0), 2 * self.is_balanced)

    def fits(self, hand: Hand) -> bool:
        points = hand.honours() if self.is_balanced else hand.points(self.trumps)
        return (
            self.low <= points <= self.high
            and all(len(hand[suit]) >= least for suit, least in self.lengths.items())
            and (hand.is_balanced or not self.is_balanced)
            and bool(self.also(hand))
        )


Calls = Iterator[tuple[str, Shows]]


@dataclass(frozen=True)
class Position:
    """The calls so far, and what they have shown of the bidder's hand and each in turn after it."""

    calls: tuple[str, ...] = ()
    shown: tuple[Shows, ...] = (Shows(),) * 4

    def made_by(self, offset: int) -> list[str]:
        """The calls but passes of the bidder, with 0, or of partner, with 2."""
        return [c for c in self.calls[(len(self.calls) + offset) % 4 :: 4] if c != "pass"]

    @cached_property
    def highest(self) -> str:
        return next((call for call in reversed(self.calls) if call in BIDS), "")

    @cached_property
    def is_ours(self) -> bool:
        return self.highest in self.made_by(0) + self.made_by(2)

    @cached_property
    def their_suits(self) -> list[str]:
        return [s for s in SUITS if max(self.shown[1].length(s), self.shown[3].length(s)) > 3]

    @property
    def is_doubled(self) -> bool:
        return next((call for call in reversed(self.calls) if call != "pass"), "") in ("X", "XX")

    def allows(self, call: str) -> bool:
        if call == "X":
            return bool(self.highest) and not (self.is_ours or self.is_doubled)
        return call == "pass" or (call in BIDS and int(call[0]) >= self.level(call[1:]))

    def level(self, strain: str) -> int:
        """The lowest at which it can be bid."""
        if not self.highest:
            return 1
        return int(self.highest[0]) + (BIDS.index(f"1{strain}") <= BIDS.index(self.highest) % 5)

    def needs(self, total: int) -> int:
        """The bidder's share, if partner has the least that they have shown."""
        return total - self.shown[2].low

    def invites(self, total: int) -> int:
        """The least with which it is worth asking whether partner has more."""
        return max(self.needs(total) - 3, total - self.shown[2].high)

    def has_stoppers(self, hand: Hand) -> bool:
        return all(map(hand.stops, self.their_suits))

    def after(self, call: str) -> "Position":
        """A call that is not in the system is taken to show four cards and a few points."""
        before = self.shown[0]
        meant = [shows for each, shows in system(self) if each == call]
        meant = [s for s in meant if s.low <= before.high and s.high >= before.low] or meant
        meant = [shows for shows in meant if not shows.is_last_resort] or meant
        meant = meant or [Shows() if call == "pass" else Shows(6, lengths={call[1:]: 4})]
        low = max(before.low, min(shows.low for shows in meant))
        now = Shows(
            low,
            max(low, min(before.high, max(shows.high for shows in meant))),
            {s: max(before.length(s), min(m.length(s) for m in meant)) for s in SUITS},
            is_balanced=before.is_balanced or all(shows.is_balanced for shows in meant),
            asks=max(shows.asks for shows in meant),
        )
        return Position((*self.calls, call), (*self.shown[1:], now))


def position_after(calls: Sequence[str]) -> Position:
    position = Position()
    for call in calls:
        position = position.after(call)
    return position


def call_for(hand: Hand, calls: Sequence[str]) -> str:
    return next((call for call, shows in system(position_after(calls)) if shows.fits(hand)), "pass")


def system(at: Position) -> Calls:
    if not at.highest:
        calls = _openings()
    elif not (at.made_by(0) or at.made_by(2)):
        calls = _overcalls(at)
    else:
        calls = _answers(at)
    return ((call, shows) for call, shows in calls if at.allows(call))


def _is_longest(suit: str, among: Sequence[str], hand: Hand) -> bool:
    return all(len(hand[suit]) >= len(hand[other]) for other in among)


def _is_sound(suit: str, hand: Hand) -> bool:
    return _is_longest(suit, SUITS, hand) and hand.honours(suit) >= 3


def _openings() -> Calls:
    yield "1NT", Shows(15, 17, is_balanced=True)
    yield "2NT", Shows(20, 21, is_balanced=True)
    yield "2C", Shows(22, asks="strong", also=lambda hand: hand.honours() >= 21)
    for suit, length, rivals in ("S", 5, SUITS), ("H", 5, SUITS), ("D", 4, "C"), ("C", 3, ""):
        yield f"1{suit}", Shows(12, 25, {suit: length}, also=partial(_opens, suit, rivals))
    yield "1D", Shows(12, 25, {"D": 3}, also=partial(_opens, "D", ""))
    for level, length, suits in (3, 7, SUITS), (2, 6, "SHD"):
        for suit in suits:
            yield f"{level}{suit}", Shows(7, 12, {suit: length}, also=partial(_is_sound, suit))
    yield "pass", Shows(0, 12)


def _opens(suit: str, rivals: str, hand: Hand) -> bool:
    return _is_longest(suit, rivals, hand) and (hand.honours() >= 12 or hand.points() >= 13)


def _overcalls(at: Position) -> Calls:
    theirs = {*at.their_suits, at.highest[1:]}
    unbid = [suit for suit in "SHDC" if suit not in theirs]
    if (level := at.level("NT")) <= 2:
        yield f"{level}NT", Shows(14 + level, 18, is_balanced=True, also=at.has_stoppers)
    for suit in unbid:
        if (level := at.level(suit)) <= 4:
            low, lengths = (9, 12, 14, 16)[level - 1], {suit: 5 + (level > 2)}
            yield f"{level}{suit}", Shows(low, 21, lengths, also=partial(_is_sound, suit))
    if (level := int(at.highest[0])) <= 3 and at.highest[1:] != "NT":
        support = Shows(11 + level, lengths=dict.fromkeys(unbid, 3), asks="takeout")
        yield "X", replace(support, also=lambda hand: len(hand[at.highest[1:]]) <= 3)
    yield "pass", Shows(0, 16)


def _answers(at: Position) -> Calls:
    """Every call once the partnership has spoken."""
    partner, said, mine = at.shown[2], at.made_by(2), at.made_by(0)
    asked = partner.asks if at.calls[-1] == "pass" or at.calls[-1] == "X" else ""
    if "4NT" in said and not all(call.endswith("NT") for call in said + mine[:1]):
        yield from _blackwood(at)
    elif asked == "stayman":
        level = at.level("D")
        yield from ((f"{level}{suit}", Shows(lengths={suit: 4})) for suit in "HS")
        yield f"{level}D", Shows()
    elif asked == "strong":
        yield "2D", Shows(asks="bid")
    elif mine == ["2C"] and at.shown[0].low >= 22 and at.level("NT") == 2:
        yield "2NT", Shows(21, 24, is_balanced=True)
        for suit in "SHDC":
            longest = partial(_is_longest, suit, SUITS)
            shows = Shows(22, lengths={suit: 5}, asks="bid", also=longest)
            yield f"{at.level(suit)}{suit}", shows
        yield "3NT", Shows(24)
    else:
        yield from _natural(at, is_forced=bool(asked))


def _blackwood(at: Position) -> Calls:
    """Partner asks for aces, and then for kings, and places the contract."""
    if at.is_ours and (rank := {"4NT": ACE, "5NT": KING}.get(at.highest)):
        for step, suit in enumerate(SUITS):
            yield f"{at.level('C')}{suit}", Shows(also=partial(_holds, step, rank))
    yield "pass", Shows()


def _holds(count: int, rank: int, hand: Hand) -> bool:
    return hand.count(rank) % 4 == count


def _natural(at: Position, *, is_forced: bool) -> Calls:
    level, strain = int(at.highest[0]), at.highest[1:]
    is_game = level >= (3 if strain == "NT" else 4 if strain in MAJORS else 5)
    if not (at.is_ours and level >= 6):
        yield from _slams(at)
    if at.is_ours and is_game and at.highest != "3NT":
        yield "pass", Shows()
        return
    yield from _raises(at, MAJORS, 4, _GAME)
    if at.is_ours and is_game:
        yield "pass", Shows()
        return
    if at.highest in ("1NT", "2NT") and at.made_by(2) == [at.highest] and not at.made_by(0):
        yield from _over_no_trumps(at)
    else:
        yield from _new_suits(at)
        yield from _long_suits(at, MAJORS)
    yield "3NT", Shows(at.needs(_GAME), at.needs(_SLAM) + 3, also=partial(_suits_no_trumps, at))
    yield from _raises(at, MINORS, 5, _MINOR_GAME)
    yield from _long_suits(at, MINORS)
    yield from _no_trumps(at)
    yield from _preference(at)
    if not at.is_ours and (level >= 4 or at.highest == "3NT"):
        yield "X", Shows(max(10, at.needs(23)), also=lambda hand: hand.count(ACE) >= 1)
    if is_forced or (at.is_ours and at.shown[0].low >= at.needs(_GAME + 1) and level < 4):
        yield from ((call, replace(shows, is_last_resort=True)) for call, shows in _something(at))
    # Whoever cannot answer an opening bid has next to nothing.
    is_weak = at.is_ours and level == 1 and strain != "NT" and not at.made_by(0)
    yield "pass", Shows(0, at.needs(_PART_SCORE) - 1 if is_weak else _ANY)


def _support(at: Position, suit: str) -> int:
    """The cards that make a fit. A takeout double is answered as if it showed four."""
    partner = at.shown[2]
    return _FIT - max(1, partner.length(suit) + (partner.asks == "takeout"))


def _slams(at: Position) -> Calls:
    def has_aces(hand: Hand) -> bool:
        return hand.count(ACE) + at.shown[2].low // 7 >= 3

    for level, total in (7, _GRAND), (6, _SLAM):
        for suit in "SHDC":
            shows = Shows(at.needs(total), lengths={suit: _support(at, suit)}, trumps=suit)
            yield f"{level}{suit}", replace(shows, also=has_aces)
        low = at.needs(total + 2)
        yield f"{level}NT", Shows(low, also=partial(_has_honours, low))


def _has_honours(least: int, hand: Hand) -> bool:
    return hand.honours() >= least


def _raises(at: Position, suits: str, game: int, total: int) -> Calls:
    """With a fit: game, an invitation, or the cheapest bid that shows it or competes."""
    for suit in sorted(set(suits) - set(at.their_suits), key=lambda s: (_support(at, s), s)):
        support, level = _support(at, suit), at.level(suit)
        fit = partial(Shows, lengths={suit: support}, trumps=suit)
        enough, nearly = at.needs(total), at.invites(min(total, _GAME))
        yield f"{game}{suit}", fit(enough, at.needs(_SLAM) + 3)
        if at.shown[2].length(suit) <= 2:
            continue
        yield f"3{suit}", fit(nearly, enough - 1)
        is_known = at.shown[0].length(suit) >= support and at.highest[1:] == suit
        if level <= 2 and not is_known:
            yield f"{level}{suit}", fit(min(at.needs(_PART_SCORE), max(6, at.shown[0].low)), enough)
        elif level == 3 and not at.is_ours:
            yield f"3{suit}", Shows(6, enough, {suit: support + 1}, suit)


def _over_no_trumps(at: Position) -> Calls:
    level, enough, nearly = at.level("C"), at.needs(_GAME), at.invites(_GAME)
    for suit in MAJORS:
        yield f"3{suit}", Shows(enough, lengths={suit: 5}, asks="bid")
    if at.calls[-1] == "pass" and at.shown[2].is_balanced:
        yield f"{level}C", Shows(nearly, asks="stayman", also=_has_a_major)
    for suit in "SHD":
        yield f"2{suit}", Shows(0, nearly - 1, {suit: 5})
    yield from ((f"4{suit}", Shows(nearly, enough, {suit: 6})) for suit in MAJORS)


def _has_a_major(hand: Hand) -> bool:
    return any(len(hand[suit]) >= 4 for suit in MAJORS)


def _new_suits(at: Position) -> Calls:
    """The longest first: the higher of two with five cards, and the cheaper of two with four."""
    partner, mine = at.shown[2], at.made_by(0)
    taken = {*at.their_suits, *(call[1:] for call in mine + at.made_by(2))}
    unbid = [suit for suit in SUITS if suit not in taken]
    has_opened = bool(mine) and mine[0] == next(call for call in at.calls if call != "pass")
    is_answering = at.made_by(2)[:1] == [next(call for call in at.calls if call != "pass")]
    cheapest = sorted(unbid, key=lambda suit: (at.level(suit), suit not in MAJORS))
    for suit, length in [*((s, 5) for s in unbid[::-1]), *((s, 4) for s in cheapest)]:
        level, is_dear = at.level(suit), not mine or SUITS.find(mine[0][1:]) < SUITS.index(suit)
        needs_five = level > 1 and (partner.is_balanced or (suit in MAJORS and not mine))
        if level > 3 or len(mine) > 1 or (length == 4 and needs_five):
            continue
        if length == 4 and not (has_opened or is_answering):
            continue
        is_strong = level == 3 or (level == 2 and is_dear)
        low = at.needs(_GAME if level == 3 else _TWO_LEVEL if is_strong else _PART_SCORE)
        rivals = [s for s in unbid if at.level(s) <= level]
        also = partial(_is_worth_naming, suit, rivals, has_opened and level > 1)
        if is_strong or (is_answering and level == 1):
            yield f"{level}{suit}", Shows(low, lengths={suit: length}, asks="bid", also=also)
        else:
            yield f"{level}{suit}", Shows(low, at.needs(_GAME) - 1, {suit: length}, also=also)
            jump = Shows(at.needs(_GAME), lengths={suit: length}, asks="bid", also=also)
            yield f"{level + 1}{suit}", jump


def _is_worth_naming(suit: str, rivals: list[str], needs_shape: bool, hand: Hand) -> bool:
    return _is_longest(suit, rivals, hand) and not (needs_shape and hand.is_balanced)


def _long_suits(at: Position, suits: str) -> Calls:
    """A suit of six is bid again, but only once."""
    for suit in suits:
        if any(call[1:] == suit for call in at.made_by(0)) and 2 < at.shown[0].length(suit) < 6:
            enough, nearly = at.needs(_GAME + 1), at.invites(_GAME + 1)
            if suit in MAJORS:
                yield f"4{suit}", Shows(enough, at.needs(_SLAM) + 3, {suit: 6})
            yield f"3{suit}", Shows(nearly, enough + 3 * (suit in MINORS), {suit: 6})
            yield f"2{suit}", Shows(0, nearly - 1, {suit: 6})


def _suits_no_trumps(at: Position, hand: Hand) -> bool:
    is_stopped = at.has_stoppers(hand) or any("NT" in call for call in at.made_by(2))
    return is_stopped and hand.honours() >= at.needs(_GAME) - 1


def _no_trumps(at: Position) -> Calls:
    """An opener's show a balanced hand. A first answer of 1NT shows only a few points."""
    me, nearly = at.shown[0], at.invites(_GAME)
    is_balanced = bool(at.made_by(0)) and me.low >= 12
    shows = partial(Shows, is_balanced=is_balanced, also=at.has_stoppers)
    yield "2NT", shows(nearly, at.needs(_GAME))
    if at.made_by(2):
        yield "1NT", shows(at.needs(_PART_SCORE), nearly - 1)


def _preference(at: Position) -> Calls:
    """Partner has offered two suits, and is put back in the first unless the second is longer."""
    named = [call[1:] for call in at.made_by(2) if at.shown[2].length(call[1:]) > 2]
    if len({*named}) > 1 and at.is_ours and at.highest[1:] == named[-1] != named[0]:
        first, level = named[0], at.level(named[0])
        if level <= max(2, int(at.highest[0])):
            prefers = partial(_is_longest, first, named[-1:])
            yield f"{level}{first}", Shows(0, at.invites(_GAME), {first: 2}, also=prefers)


def _something(at: Position) -> Calls:
    """For a bidder who may not pass: the suit in which the two hands are longest, or no trumps."""
    suits = [suit for suit in "SHDC" if suit not in at.their_suits and at.level(suit) <= 5]
    if at.level("NT") == 3 == int(at.highest[0]):
        for suit in [suit for suit in suits if suit in MAJORS]:
            yield f"4{suit}", Shows(lengths={suit: _support(at, suit)})
        yield "3NT", Shows(also=at.has_stoppers)
    for total in _FIT, _FIT - 1, 0:
        if total == 0 and at.level("NT") <= 3:
            yield f"{at.level('NT')}NT", Shows(also=at.has_stoppers)
        for suit in sorted(suits, key=at.level):
            if suit != at.highest[1:] or total == _FIT or at.level(suit) == 2:
                length = max(2, total - at.shown[2].length(suit)) if total else 4
                yield f"{at.level(suit)}{suit}", Shows(lengths={suit: length})

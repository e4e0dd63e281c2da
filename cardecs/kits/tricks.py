"""Playing a hand out in tricks."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import cardecs as cx
from cardecs.kits.dealing import Opened, seat_piles, shared_pile
from cardecs.kits.inference import narrow_imagination
from cardecs.kits.obligations import Obligation, must_follow, note_play
from cardecs.kits.ranking import ACES_HIGH, AnyCard, Ranking, hand_order

Who = cx.Varying[cx.Player | int]
Codes = cx.Varying[Iterable[str]]

_SECONDS_ON_SHOW = 0.9


@dataclass(frozen=True, slots=True)
class Trick:
    """A finished trick: the `cards` as codes, the `seats` that played them, and its `winner`."""

    cards: tuple[str, ...]
    seats: tuple[int, ...]
    winner: int


@dataclass(frozen=True, slots=True)
class TrickPlay:
    """On the table, from the first lead until the next shuffle: how the play of the hand stands.

    `seats` play to this trick, in order, and `tricks` are finished. `dummy` is the seat whose hand
    is played by `declarer`. Once the suit that must be broken is, it `is_broken`.
    """

    seats: tuple[int, ...]
    tricks: tuple[Trick, ...] = ()
    is_broken: bool = False
    dummy: int | None = None
    declarer: int | None = None


def tricks_won(who: cx.Player | Iterable[cx.Player]) -> int:
    """How many tricks a player, or a team, has taken in this hand."""
    players = [who] if isinstance(who, cx.Player) else list(who)
    seats, play = [player.seat for player in players], players[0].table.get(TrickPlay)
    return 0 if play is None else sum(trick.winner in seats for trick in play.tricks)


def last_trick(table: cx.Table) -> list[cx.TableCard]:
    """The cards of the latest finished trick, in the order of play. Before one there are none."""
    play = table.get(TrickPlay)
    # One that was claimed has no cards.
    if play is None or not play.tricks or not play.tricks[-1].cards:
        return []
    return [card for card in table.seat(play.tricks[-1].winner).won if card.face_up]


class Tricks(cx.Step):
    """Play the hands out. Each trick goes to its winner's `player.won`, and the winner leads.

    `trumps` is a suit, its name or a card of it. `ranks` run from lowest to highest. `top_trumps`
    are codes, highest first, that leave their own suits and beat every other trump.

    The holder of `opens_with` leads that card. Otherwise `lead` does, by default on the dealer's
    left. Players follow suit unless `follow` is false. The suit `must_break` is not led until it,
    or a card of `broken_by`, has been played. `if_able` are more obligations, in order.

    Those for whom `sits_out` holds do not play. After the first lead the hand of `dummy` is opened,
    and `declarer`, by default the player across, plays it. `after_trick` is run for each winner.
    Plates show the tricks taken and, with `points`, what that function makes of their cards.
    With `stand_in`, a person who is dummy plays both hands where declarer is the computer.
    """

    def __init__(
        self,
        *,
        trumps: cx.Varying[cx.Suit | str | AnyCard | None] = None,
        ranks: cx.Varying[Iterable[int]] = ACES_HIGH,
        top_trumps: Codes = (),
        lead: Who | None = None,
        opens_with: cx.Varying[str | None] = None,
        follow: cx.Varying[bool] = True,
        must_break: cx.Varying[cx.Suit | None] = None,
        broken_by: Codes = (),
        if_able: Iterable[Obligation] = (),
        sits_out: Callable[..., object] | None = None,
        dummy: cx.Varying[cx.Player | int | None] = None,
        declarer: Who | None = None,
        stand_in: cx.Varying[bool] = True,
        after_trick: cx.StepLike = None,
        points: Callable[[cx.TableCard], int] | None = None,
        name: str = "tricks",
    ) -> None:
        self._trumps, self._top_trumps = trumps, top_trumps
        self._ranks: cx.Varying[Iterable[int]] = ranks if callable(ranks) else tuple(ranks)
        self._lead, self._opens_with, self._follow = lead, opens_with, follow
        self._must_break, self._broken_by, self._if_able = must_break, broken_by, tuple(if_able)
        self._sits_out, self._dummy, self._declarer = sits_out, dummy, declarer
        self._after_trick, self._points, self._phase = after_trick, points, name
        self._stand_in = stand_in

    def install(self, game: cx.Game) -> None:
        narrow_imagination(game)
        game.system(on=cx.Shuffled)(self._clear_away)
        game.overlay(on=cx.Moved)(_show)

    def prepare(self, table: cx.Table) -> None:
        shared_pile(table, "trick", cx.Zone("trick"), cx.Face())
        seat_piles(table, "won", cx.Zone("side"))
        if table.watched:
            self._sort_before_play(table)

    def parts(self) -> Iterable[cx.StepLike]:
        play = cx.Ask.play(
            _wording,
            _hand_to_play,
            to="trick",
            if_able=self._obligations,
            before=self._playing,
            then=self._played,
        )
        trick: list[Any] = [
            cx.Repeat(cx.For(_chooser, play), until=_is_complete),
            self._take,
            None if self._after_trick is None else cx.For(_last_winner, self._after_trick),
            self._next_trick,
        ]
        tricks = cx.Repeat(*trick, until=lambda table: not table.need(TrickPlay).seats)
        return self._begin, cx.Steps(tricks, name=self._phase), _end

    def _begin(self, table: cx.Table) -> None:
        ranking = Ranking(
            _suit_called(cx.value_of(self._trumps, table), table),
            tuple(cx.value_of(self._ranks, table)),
            _codes(self._top_trumps, table),
        )
        table.set(ranking)
        dummy = declarer = None
        if (named := cx.value_of(self._dummy, table)) is not None:
            player = table.seat(named)
            chooser: Any = player.across if self._declarer is None else self._declarer
            dummy, declarer = player.seat, table.seat(cx.value_of(chooser, table, player)).seat
            if cx.value_of(self._stand_in, table):
                player.set(cx.StandIn(declarer))
        seats = self._seats_from(self._first_leader(table))
        table.set(TrickPlay(seats, dummy=dummy, declarer=declarer))
        # A written position may have a trick under way.
        for card, seat in zip(table["trick"], seats, strict=False):
            card.set(cx.PlayedBy(seat))
        if table["trick"]:
            _open_dummy(table)
        if table.watched:
            _sort_hands(table, ranking)
            for player in table.players:
                if player.seat in seats:
                    self._show_takings(player)
                elif player.hand:
                    table.say("sit out", by=player)
                    player.show("Sits out", "")

    def _first_leader(self, table: cx.Table) -> cx.Player:
        if (opening := cx.value_of(self._opens_with, table)) is not None:
            for player in table.players:
                if any(card.code == opening for card in player.hand):
                    return player
        lead: Any = table.dealer.left if self._lead is None else self._lead
        return table.seat(cx.value_of(lead, table))

    def _seats_from(self, leader: cx.Player) -> tuple[int, ...]:
        table, players = leader.table, leader.table.players
        players = players[leader.seat :] + players[: leader.seat]
        if self._sits_out is not None:
            players = [each for each in players if not cx.value_of(self._sits_out, table, each)]
        played = len(table["trick"])
        return tuple([each.seat for n, each in enumerate(players) if n < played or each.hand])

    def _obligations(self, table: cx.Table) -> list[Obligation]:
        play, played, own = table.need(TrickPlay), len(table["trick"]), list[Obligation]()
        if played:
            own += [must_follow] if cx.value_of(self._follow, table) else []
        else:
            own += [self._open_rightly] if self._opens_with and not play.tricks else []
            own += [self._lead_no_unbroken_suit] if self._must_break and not play.is_broken else []
        own += self._if_able
        return list(map(_for_dummy, own)) if play.seats[played] == play.dummy else own

    def _open_rightly(self, table: cx.Table, player: cx.Player, card: cx.TableCard) -> str | None:
        opening = cx.value_of(self._opens_with, table)
        if opening is None or card.code == opening:
            return None
        held = next((each.spoken for each in player.hand if each.code == opening), "opening card")
        return f"You must lead the {held}."

    def _lead_no_unbroken_suit(
        self, table: cx.Table, player: cx.Player, card: cx.TableCard
    ) -> str | None:
        suit = cx.value_of(self._must_break, table)
        if suit is None or table.need(Ranking).suit_of(card) != suit:
            return None
        return f"You cannot lead {suit.name} until they are broken."

    def _playing(self, table: cx.Table, chooser: cx.Player, card: cx.TableCard) -> None:
        player = _to_play(table)
        note_play(card, self._obligations(table), player)
        card.set(cx.PlayedBy(player.seat))

    def _played(self, table: cx.Table, chooser: cx.Player, card: cx.TableCard) -> None:
        play = table.need(TrickPlay)
        if play.dummy is not None and not play.tricks:
            _open_dummy(table)
        if not play.is_broken and (suit := cx.value_of(self._must_break, table)) is not None:
            is_of_the_suit = table.need(Ranking).suit_of(card) == suit
            if is_of_the_suit or card.code in _codes(self._broken_by, table):
                table.update(TrickPlay, is_broken=True)
                table.say(f"{suit.name.capitalize()} are broken")

    def _take(self, table: cx.Table) -> None:
        play, cards = table.need(TrickPlay), table["trick"].cards
        best = table.need(Ranking).best(cards)
        winner = table.seat(best.need(cx.PlayedBy).seat)
        if table.watched:
            best.set(cx.Spotlight())
            table.say("take the trick", by=winner)
            table.emit(cx.Pause(_SECONDS_ON_SHOW))
            best.remove(cx.Spotlight)
        for card in last_trick(table):
            card.set(cx.Face(up=False))
        for card in cards:
            card.remove(cx.PlayedBy)
        trick = Trick(tuple([card.code for card in cards]), play.seats, winner.seat)
        table.update(TrickPlay, tricks=(*play.tricks, trick))
        table.move(table["trick"], winner.won, face_up=True)
        if table.watched:
            self._show_takings(winner)

    def _next_trick(self, table: cx.Table) -> None:
        table.update(TrickPlay, seats=self._seats_from(_last_winner(table)))

    def _clear_away(self, table: cx.Table, shuffled: cx.Shuffled) -> None:
        if table.get(TrickPlay) is None or table.running(Tricks) is not None:
            return
        table.remove(TrickPlay)
        table.remove(Ranking)
        if table.watched:
            self._sort_before_play(table)
            for player in table.players:
                player.show("Tricks", None)
                player.show("Sits out", None)
                if self._points is not None:
                    player.show("Points", None)

    def _sort_before_play(self, table: cx.Table) -> None:
        """Fixed ranks already hold while the players bid or pass."""
        _sort_hands(table, Ranking() if callable(self._ranks) else Ranking(ranks=(*self._ranks,)))

    def _show_takings(self, player: cx.Player) -> None:
        # Where one player chooses for two, it matters only which side took a trick.
        has_a_dummy = player.table.need(TrickPlay).dummy is not None
        side = player.table.teams[player.team] if has_a_dummy else [player]
        for each in side:
            each.show("Tricks", tricks_won(side))
        if self._points is not None:
            player.show("Points", sum(map(self._points, player.won)))


def _to_play(table: cx.Table) -> cx.Player:
    return table.seat(table.need(TrickPlay).seats[len(table["trick"])])


def _hand_to_play(table: cx.Table) -> cx.Pile:
    return _to_play(table).hand


def _chooser(table: cx.Table) -> int:
    play = table.need(TrickPlay)
    seat = play.seats[len(table["trick"])]
    return play.declarer if seat == play.dummy and play.declarer is not None else seat


def _for_dummy(obligation: Obligation) -> Obligation:
    return lambda table, chooser, card: obligation(table, _to_play(table), card)


def _is_complete(table: cx.Table) -> bool:
    return len(table["trick"]) >= len(table.need(TrickPlay).seats)


def _last_winner(table: cx.Table) -> cx.Player:
    return table.seat(table.need(TrickPlay).tricks[-1].winner)


def _wording(table: cx.Table, chooser: cx.Player) -> str:
    verb = "Play" if table["trick"] else "Lead"
    return f"{verb} a card." if _to_play(table) is chooser else f"{verb} from dummy."


def _codes(given: Codes, table: cx.Table) -> tuple[str, ...]:
    codes = cx.value_of(given, table)
    return tuple(codes.split() if isinstance(codes, str) else codes)


def _suit_called(given: cx.Suit | str | AnyCard | None, table: cx.Table) -> cx.Suit | None:
    if given is None or isinstance(given, cx.Suit):
        return given
    if isinstance(given, AnyCard):
        return given.suit if given.suit.name else None
    suits = {card.suit.name: card.suit for pile in table.piles() for card in pile}
    suits = {suit.name: suit for suit in cx.SUITS} | suits
    if given not in suits:
        raise cx.SetupError(f"Trumps cannot be {given!r}. Give a suit, its name, or None.")
    return suits[given]


def _open_dummy(table: cx.Table) -> None:
    dummy = table.need(TrickPlay).dummy
    if dummy is not None and (hand := table.seat(dummy).hand).get(cx.Private) is not None:
        hand.remove(cx.Private)
        hand.set(Opened())


def _sort_hands(table: cx.Table, ranking: Ranking) -> None:
    cards = [card for pile in table.piles() for card in pile]
    sequence = () if ranking == Ranking(ranking.trumps) else hand_order(ranking, cards)
    for pile in table.piles("hand", missing_ok=True):
        if (hand := pile.get(cx.Hand)) is not None and hand.sort == "suit":
            pile.set(replace(hand, sequence=sequence))


def _end(table: cx.Table) -> None:
    for player in table.players:
        player.remove(cx.StandIn)
        if not player.hand and player.hand.get(Opened) is not None:
            player.hand.remove(Opened)
            player.hand.set(cx.Private())


def _show(table: cx.Table, viewer: cx.Viewer) -> Iterator[tuple[cx.Entity, object]]:
    if (play := table.get(TrickPlay)) is None or table.running(Tricks) is None:
        return
    if (trumps := table.need(Ranking).trumps) is not None:
        # Half hidden by a card, a spade would look like a club.
        yield table["trick"], cx.Mark("" if table["trick"] else trumps, outline=False)
        if table.get(cx.Figures) is None:
            hand = {"Hand": table.round} if table.get(cx.Round) else {}
            yield table, cx.Figures({"Trumps": trumps.name.capitalize(), **hand})
    if cards := last_trick(table):
        title = f"Last trick, led by {viewer.name(play.tricks[-1].seats[0], lower=True)}"
        yield cards[0].pile, cx.Browsable(title, top=len(cards))
    for player in table.players:
        if player.seat not in play.seats:
            yield from ((card, cx.Dim()) for card in player.hand)

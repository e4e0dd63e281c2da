"""What happens in a duel. Beside a card, `player` is its owner.

A wording names a card only to a seat that can see it at that moment.
"""

from dataclasses import dataclass

import cardecs as cx


class DuelEvent(cx.Event):
    """`resolve_command` reports each of these, with ids in place of its cards."""


def who(player: int, seat: int) -> str:
    return "You" if player == seat else f"Player {player + 1}"


def whose(player: int, seat: int) -> str:
    return "your" if player == seat else f"player {player + 1}’s"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def _is_known(card: cx.TableCard, seat: int) -> bool:
    """The test table shows every card that is face up."""
    is_open = getattr(card.table.options, "mode", None) == "test"
    return card.face_up if is_open else card.is_seen_by(seat)


def _name(card: cx.TableCard, seat: int) -> str:
    return card.spoken if _is_known(card, seat) else "a hidden character"


def _owned(card: cx.TableCard, seat: int) -> str:
    """Both rows may hold a card of one name. An instant that is resolving is in neither."""
    if (owner := card.pile.owner) is None:
        return _name(card, seat)
    return f"{whose(owner, seat)} {card.spoken if _is_known(card, seat) else 'hidden character'}"


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def _if_seen(card: cx.TableCard, seat: int, news: str) -> str:
    return _sentence(f"{_owned(card, seat)} {news}") if _is_known(card, seat) else ""


@dataclass(frozen=True, slots=True)
class CoinEarned(DuelEvent):
    player: int
    amount: int

    def wording(self, seat: int) -> str:
        return f"{who(self.player, seat)} earned {counted(self.amount, 'coin')}."


@dataclass(frozen=True, slots=True)
class CoinsGained(DuelEvent):
    player: int
    source: cx.TableCard
    amount: int

    def wording(self, seat: int) -> str:
        return f"{who(self.player, seat)} gained {counted(self.amount, 'coin')}."


@dataclass(frozen=True, slots=True)
class CoinsPaid(DuelEvent):
    player: int
    card: cx.TableCard
    amount: int

    def wording(self, seat: int) -> str:
        return f"{who(self.player, seat)} paid {counted(self.amount, 'coin')}."


@dataclass(frozen=True, slots=True)
class CoinsLost(DuelEvent):
    player: int
    source: cx.TableCard
    amount: int

    def wording(self, seat: int) -> str:
        return f"{who(self.player, seat)} lost {counted(self.amount, 'coin')}."


@dataclass(frozen=True, slots=True)
class CardPlayed(DuelEvent):
    player: int
    card: cx.TableCard
    position: int | None

    def wording(self, seat: int) -> str:
        return f"{who(self.player, seat)} played {_name(self.card, seat)}."


@dataclass(frozen=True, slots=True)
class CardDrawn(DuelEvent):
    player: int
    card: cx.TableCard

    def wording(self, seat: int) -> str:
        drawn = self.card.spoken if _is_known(self.card, seat) else "a card"
        return f"{who(self.player, seat)} drew {drawn}."


@dataclass(frozen=True, slots=True)
class CharacterSummoned(DuelEvent):
    player: int
    card: cx.TableCard
    origin: str
    position: int

    def wording(self, seat: int) -> str:
        place = f"from {whose(self.player, seat)} {self.origin}"
        how = "as a copy" if self.origin == "copy" else place
        return _sentence(f"{_name(self.card, seat)} was summoned {how}")


@dataclass(frozen=True, slots=True)
class CopyCreated(DuelEvent):
    player: int
    source: cx.TableCard
    card: cx.TableCard

    def wording(self, seat: int) -> str:
        return f"{who(self.player, seat)} copied {_name(self.source, seat)}."


@dataclass(frozen=True, slots=True)
class StrengthBoosted(DuelEvent):
    player: int
    card: cx.TableCard
    amount: int

    def wording(self, seat: int) -> str:
        return _if_seen(self.card, seat, f"gained {self.amount} strength")


@dataclass(frozen=True, slots=True)
class DamageDealt(DuelEvent):
    source: cx.TableCard
    target: cx.TableCard
    amount: int

    def wording(self, seat: int) -> str:
        source, target = _owned(self.source, seat), _owned(self.target, seat)
        return _sentence(f"{source} dealt {self.amount} to {target}")


@dataclass(frozen=True, slots=True)
class CardDiscarded(DuelEvent):
    player: int
    card: cx.TableCard
    reason: str

    def wording(self, seat: int) -> str:
        fate = "was defeated" if self.reason == "defeated" else "was discarded"
        return f"{whose(self.player, seat).capitalize()} {self.card.spoken} {fate}."


@dataclass(frozen=True, slots=True)
class ChargeRemoved(DuelEvent):
    player: int
    card: cx.TableCard
    remaining: int

    def wording(self, seat: int) -> str:
        return _if_seen(self.card, seat, f"has {counted(self.remaining, 'charge')} left")


@dataclass(frozen=True, slots=True)
class CharacterStunned(DuelEvent):
    player: int
    card: cx.TableCard
    turns: int

    def wording(self, seat: int) -> str:
        return _if_seen(self.card, seat, "was stunned")


@dataclass(frozen=True, slots=True)
class StunExpired(DuelEvent):
    player: int
    card: cx.TableCard

    def wording(self, seat: int) -> str:
        return _if_seen(self.card, seat, "is no longer stunned")


@dataclass(frozen=True, slots=True)
class CharacterAttacked(DuelEvent):
    """A `target` of None is the enemy player."""

    player: int
    card: cx.TableCard
    target: cx.TableCard | None

    def wording(self, seat: int) -> str:
        target = self.target
        victim = who(1 - self.player, seat).lower() if target is None else _owned(target, seat)
        return _sentence(f"{_owned(self.card, seat)} attacked {victim}")


@dataclass(frozen=True, slots=True)
class AbilityActivated(DuelEvent):
    player: int
    card: cx.TableCard

    def wording(self, seat: int) -> str:
        return f"{who(self.player, seat)} activated {_name(self.card, seat)}."


@dataclass(frozen=True, slots=True)
class CharacterRevealed(DuelEvent):
    player: int
    card: cx.TableCard

    def wording(self, seat: int) -> str:
        return _if_seen(self.card, seat, "was revealed")


@dataclass(frozen=True, slots=True)
class CharacterHidden(DuelEvent):
    player: int
    card: cx.TableCard

    def wording(self, seat: int) -> str:
        unseen = _sentence(f"{whose(self.player, seat)} character hid")
        return _if_seen(self.card, seat, "hid") or unseen


@dataclass(frozen=True, slots=True)
class TurnPassed(DuelEvent):
    player: int

    def wording(self, seat: int) -> str:
        return f"{who(self.player, seat)} passed."


@dataclass(frozen=True, slots=True)
class TurnStarted(DuelEvent):
    player: int

    def wording(self, seat: int) -> str:
        return f"{whose(self.player, seat).capitalize()} turn."


@dataclass(frozen=True, slots=True)
class DuelEnded(DuelEvent):
    """Both are None after a draw."""

    loser: int | None
    winner: int | None

    def wording(self, seat: int) -> str:
        return "The duel is a draw." if self.loser is None else f"{who(self.loser, seat)} lost."

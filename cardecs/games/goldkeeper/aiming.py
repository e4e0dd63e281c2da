"""The targets of a card: listing the choices, refusing a wrong one, and reading a right one."""

from collections.abc import Iterator

import cardecs as cx
from cardecs.games.goldkeeper.definitions import Target, definition_of
from cardecs.games.goldkeeper.zones import named

Choice = tuple[str | None, str | None]
"""The refs of a target, and of the target of that card's own effect."""


def own_target(rule: Target, card: cx.TableCard | None) -> Target | None:
    """What must be picked next, once this card has been."""
    definition = definition_of(card) if rule.then_its_own and card is not None else None
    return None if definition is None else definition.target


def aims(rule: Target | None, table: cx.Table, seat: int) -> Iterator[Choice]:
    """Each way to aim. Where there is none it gives one unaimed, for its refusal to explain."""
    if rule is None or not (candidates := _worth_naming(rule, table, seat)):
        yield None, None
        return
    for card in candidates:
        following = own_target(rule, card)
        seconds = _worth_naming(following, table, seat) if following else []
        for second in [other.ref for other in seconds] or (None,):
            yield card.ref, second


def aim_refusal(rule: Target | None, table: cx.Table, seat: int, choice: Choice) -> str | None:
    if rule is None:
        return None
    if reason := _pick_refusal(rule, rule.candidates(table, seat), choice[0]):
        return reason
    if following := own_target(rule, picked(rule, table, seat, choice[0])):
        candidates = following.candidates(table, seat)
        if (candidates or choice[1] is not None) and (
            reason := _pick_refusal(following, candidates, choice[1])
        ):
            return f"The copy has an effect of its own. {reason}"
    return None


def picked(
    rule: Target | None, table: cx.Table, seat: int, name: str | None
) -> cx.TableCard | None:
    """The card that is named, or the first that will do if the target is automatic."""
    if rule is None:
        return None
    candidates = rule.candidates(table, seat)
    if name is not None:
        return named(candidates, name)
    return candidates[0] if candidates and rule.automatic else None


def _worth_naming(rule: Target, table: cx.Table, seat: int) -> list[cx.TableCard]:
    candidates = rule.candidates(table, seat)
    is_settled = rule.automatic and len(candidates) == 1 and not rule.then_its_own
    return [] if is_settled else candidates


def _pick_refusal(rule: Target, candidates: list[cx.TableCard], name: str | None) -> str | None:
    if name is not None:
        is_wrong = named(candidates, name) is None
        return f"That is not a legal target. Choose {rule.wanted}." if is_wrong else None
    if rule.automatic and len(candidates) <= 1:
        return None
    if candidates:
        return f"A target is needed. Choose {rule.wanted}."
    return f"There is no target. It needs {rule.wanted}."

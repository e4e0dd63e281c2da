"""A seat's view in words: what the table would show, a line for each pile."""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence

from cardecs._util.text import counted
from cardecs.art.placeholders import filled
from cardecs.components.chips import Chips
from cardecs.components.layout import Anchor, Browsable, Fan, Grouped, Hand, Spotlight
from cardecs.components.roles import Owner, Private
from cardecs.components.sorting import as_sorted
from cardecs.components.templates import Template
from cardecs.protocol.names import seat_name
from cardecs.protocol.pages import Page
from cardecs.protocol.readouts import notes_on, sentence, status_lines
from cardecs.protocol.views import CardView, Components, PileView, Status, View


def table_lines(view: View) -> list[str]:
    """Empty piles with nothing to say share a line."""
    lines, empty = list[str](), []
    for pile in view.piles:
        if pile.components.get(Anchor) is not None:
            lines += map(sentence, notes_on(pile.components))
        elif pile.cards or _chips(pile) or notes_on(pile.components):
            lines.append(pile_line(pile, view))
        elif pile.components.get(Chips) is None:
            empty.append(pile.name)
    if empty:
        lines.append(f"Empty: {', '.join(empty)}.")
    return [*lines, *status_lines(view)]


def pile_line(pile: PileView, view: View, *, in_full: bool = False) -> str:
    """Bottom card first. Of a squared pile only the top shows, as on the table."""
    parts, cards = pile.components, pile.cards
    fan, count = parts.get(Fan, Fan()), len(cards)
    if (hand := parts.get(Hand)) is not None:
        cards = tuple(as_sorted(hand, cards, lambda held: held.card, _group_of))
    if hand is not None or (in_full and parts.get(Browsable) is not None):
        showing = count
    else:
        showing = 1 if fan.direction == "none" else fan.showing or count
    if parts.get(Chips) is not None:
        held = _chips(pile) or "no chips"
        figures = re.findall(r"[0-9][0-9,]*", " ".join(notes_on(parts)))
        if f"{_amount(pile):,}" in figures or (notes_on(parts) and not _amount(pile)):
            held = ""
    elif count and all(card.card is None and not notes_on(card.components) for card in cards):
        held = counted(count, "hidden card")
    elif count > showing:
        held = f"{counted(count, 'card')}, with {_cards(cards[-showing:], parts, view)} on top"
    else:
        held = _cards(cards, parts, view) or "empty"
    owner = parts.get(Owner)
    name = pile.name
    if owner is not None and len(view.status.scores) > 1:
        name += (
            " (yours)" if owner.seat == view.seat else f" ({seat_name(view.status, owner.seat)})"
        )
    return f"{name}: {' '.join(map(sentence, filter(None, [held, *notes_on(parts)])))}"


def card_lines(card: CardView, pile: PileView, view: View) -> list[str]:
    """With its rules text, which a pile's line leaves out."""
    face = _face(card, pile.components, view)
    printed = [face.kind, face.text] if face is not None else []
    return [sentence(text) for text in (_card(card, pile.components, view), *printed) if text]


def page_lines(page: Page) -> Iterator[str]:
    yield sentence(page.title)
    yield from filter(None, page.text.splitlines())
    for chart in page.charts:
        yield sentence(chart.title)
        for heading, squares in chart.rows:
            pairs = zip(chart.columns, squares, strict=True)
            said = (f"{column} {square.text}" for column, square in pairs if square.text)
            yield f"{heading}: {', '.join(said)}."
    yield from (f"{term}: {meaning}" for term, meaning in page.terms)


def standings_lines(status: Status, standings: Sequence[int], own: Sequence[int]) -> Iterator[str]:
    """At the end of a game of several seats that has scores."""
    if len(scores := status.scores) > 1 and any(scores):
        places = (
            f"{'you' if [seat] == list(own) else seat_name(status, seat)} with {scores[seat]:,}"
            for seat in standings
        )
        yield f"Standings: {', '.join(places)}."


def _group_of(card: CardView) -> Grouped | None:
    return card.components.get(Grouped)


def _amount(pile: PileView) -> int:
    chips = pile.components.get(Chips, Chips())
    return 0 if chips.bank else chips.amount


def _chips(pile: PileView) -> str:
    return f"{_amount(pile):,} in chips" if _amount(pile) else ""


def _cards(cards: Iterable[CardView], pile: Components, view: View) -> str:
    said: list[str] = []
    for words, run in itertools.groupby(_card(card, pile, view) for card in cards):
        times = len(list(run))
        said += [f"{times} hidden"] if words == "hidden" else [words] * times
    return ", ".join(said)


def _card(card: CardView, pile: Components, view: View) -> str:
    name, details = "hidden" if card.card is None else card.card.spoken, []
    if (face := _face(card, pile, view)) is not None:
        name = face.title or name
        details += [f"cost {face.cost}"] if face.cost else []
        details += [f"{stat.label} {stat.value}".strip() for stat in face.stats]
        details += face.tags
    details += notes_on(card.components)
    is_concealed = card.card is not None and card.components.get(Private) is not None
    details += ["hidden from the others"] if is_concealed else []
    details += ["lit"] if card.components.get(Spotlight) is not None else []
    return f"{name} ({', '.join(details)})" if details else name


def _face(card: CardView, pile: Components, view: View) -> Template | None:
    parts = {type(part): part for part in (*view.status.components, *pile, *card.components)}
    template = parts.get(Template)
    if card.card is None or not isinstance(template, Template):
        return None
    return filled(template, parts.values())

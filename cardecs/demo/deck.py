"""Design a deck: start from a preset, change any colour, and watch the cards follow.

Save writes a theme file in the current folder, for --theme. Load reads the file of that name.
"""

from dataclasses import dataclass, replace

import cardecs as cx
from cardecs.demo import deck_styles as styles
from cardecs.demo.deck_styles import Options
from cardecs.printing import Theme, load_theme
from cardecs.scenes import Scene, Show


@cx.secret
@dataclass(frozen=True)
class Origin:
    """The theme that the editing began from, which Reset goes back to."""

    theme: Theme


@cx.secret
@dataclass(frozen=True)
class Printed:
    """The options and the player's own deck, as they were when the cards were last printed."""

    options: Options
    players_theme: Theme


scene = Scene("deck", options=Options)


@scene.setup
def lay_out(table: cx.Table) -> None:
    three = [cx.Card(cx.Rank.KING, cx.SPADES)] * 3
    table.pile("back", cx.Position(0, 0), cx.Messy(0.2), cx.Label("Back"), cards=three)
    for column, suit in enumerate(cx.SUITS, 1):
        caption = cx.Label(f"{suit.name.title()}\ncounts as {suit.color}")
        place = cx.Position(column * 1.08, 0), cx.Messy(0.2)
        table.pile(suit.name, *place, caption, cx.Face(), cards=three)
    table.set(cx.Viewpoint(width=5.5, height=2.2))


@scene.on_change
def follow_controls(show: Show) -> None:
    options, last = show.options, show.table.get(Printed)
    if last is None:
        # What was given with -o is kept, on top of the first deck.
        given = styles.edits(options)
        start_from(show, load_theme(options.preset) if "preset" in given else show.theme, **given)
    elif options.preset != last.options.preset:
        start_from(show, load_theme(options.preset))
    elif show.theme != last.players_theme and not is_edited(show):
        start_from(show, show.theme)
    else:
        if (options.diamonds, options.clubs) != (last.options.diamonds, last.options.clubs):
            show.set_options(four_inks=True)
        reprint(show)


def start_from(show: Show, theme: Theme, **edits: object) -> None:
    show.table.set(Origin(theme))
    show.set_options(**{**styles.options_of(theme), **edits})
    reprint(show)


def reprint(show: Show) -> None:
    table, theme = show.table, styles.theme_of(show.options, origin_of(show))
    table.set(Printed(show.options, show.theme))
    seen = styles.with_deuteranopia(theme) if show.options.deuteranopia else theme
    for component in (seen.palette, seen.back, seen.printing, cx.Label(styles.as_code(theme))):
        table.set(component)
    for suit in cx.SUITS:
        for card in table[suit.name]:
            card.set(cx.Card(cx.RANKS[styles.RANKS.index(show.options.rank)], suit))


def is_edited(show: Show) -> bool:
    begun = styles.options_of(origin_of(show))
    return any(getattr(show.options, name) != begun[name] for name in begun.keys() - {"preset"})


def origin_of(show: Show) -> Theme:
    return show.table.get(Origin, Origin(show.theme)).theme


@scene.button("Random deck", key="d")
def randomise(show: Show) -> None:
    show.set_options(**styles.random_options(show.table))
    reprint(show)


@scene.button("Reset", key="r")
def reset(show: Show) -> None:
    start_from(show, origin_of(show))


@scene.button("Save", key="s")
def save(show: Show) -> None:
    theme = replace(styles.theme_of(show.options, origin_of(show)), name=show.options.name)
    try:
        path = styles.save(theme)
    except cx.InputError as error:
        show.say(str(error))
    else:
        show.set_options(name=path.stem)
        show.say(f"Saved {path}. To play with it, give that file to --theme.")


@scene.button("Load", key="l")
def load(show: Show) -> None:
    try:
        start_from(show, styles.load(show.options.name))
    except cx.InputError as error:
        show.say(str(error))

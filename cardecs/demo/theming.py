"""A "Next theme" button's script, for the scenes that show off the printing."""

from dataclasses import dataclass

from cardecs.printing import Back, Palette, load_theme, theme_names
from cardecs.scenes import Show


@dataclass(frozen=True)
class Worn:
    """The name of the theme that the table wears."""

    name: str | None = None


def next_theme(show: Show) -> None:
    """Dress the whole table in each built-in theme in turn, and then in the player's own."""
    table, names = show.table, theme_names()
    worn = table.get(Worn, Worn()).name
    # The first is what most players see already, so it comes last.
    order = [None, *names[1:], names[0], None]
    name = order[order.index(worn) + 1]
    table.set(Worn(name))
    if name is None:
        table.remove(Palette)
        table.remove(Back)
    else:
        theme = load_theme(name)
        table.set(theme.palette)
        table.set(theme.back)
    show.say(name.replace("-", " ").capitalize() if name else "Your own deck")

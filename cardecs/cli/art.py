"""`cardecs sheet` and `cardecs art import`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cardecs.cli import flags
from cardecs.cli.console import show, tell


def sheet(
    out: Annotated[Path, Argument(metavar="OUT", help="A .png, or a .pdf to print and cut.")],
    theme: flags.Theme = None,
    face: flags.Face = None,
    courts: Annotated[
        str | None,
        Option(
            "--courts", metavar="DIR", help="A folder of twelve court SVGs, or an imported set."
        ),
    ] = None,
    cards: Annotated[
        Path | None,
        Option("--cards", metavar="LIST", help="A deck list of your own, as CSV or JSON."),
    ] = None,
) -> None:
    """Write a whole deck as one picture, or as a PDF with cut marks."""
    from cardecs.art.deck_list import load_deck
    from cardecs.art.sheet import write_sheet
    from cardecs.play.storage.preferences import Preferences

    preferences = Preferences()
    preferences.override(theme, face)
    chosen = preferences.theme
    if courts is not None:
        chosen = replace(chosen, printing=replace(chosen.printing, courts=courts))
    write_sheet(out, chosen, None if cards is None else load_deck(cards))
    show(f"Wrote {out}")


def import_art(
    folder: Annotated[Path, Argument(metavar="DIR", help="A folder of twelve court SVGs.")],
    name: Annotated[
        str | None,
        Option("--name", metavar="NAME", help="What to call the set. Default: the folder's name."),
    ] = None,
) -> None:
    """Take twelve court SVGs as a named set, recolourable under every theme."""
    from cardecs.art.courts import import_courts

    tell(f"Reading the courts in {folder}. This takes a few seconds.")
    imported = import_courts(folder, name)
    show(f"Imported the courts {imported!r}. Choose them under Settings in any game.")

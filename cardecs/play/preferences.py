"""The player's choice of theme, face and back, remembered across every game."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import msgspec

from cardecs.art.backs import require_design
from cardecs.art.courts import require_courts
from cardecs.art.themes import DEFAULT_THEME, Theme, load_theme, theme_names
from cardecs.components.looks import Back
from cardecs.errors import InputError
from cardecs.files import home, read_text
from cardecs.geometry.faces import require_face
from cardecs.play.stored import StoredFile

FORMAT = 1


class DeckChoice(msgspec.Struct, frozen=True, kw_only=True):
    """`theme` is a name or a path. Whatever else is None is as the theme has it."""

    format: int = FORMAT
    theme: str = DEFAULT_THEME.name
    face: str | None = None
    back: str | None = None
    back_color: str | None = None
    courts: str | None = None

    def resolve(self) -> Theme:
        theme = load_theme(self.theme)
        back = Back(self.back or theme.back.design, self.back_color or theme.back.color)
        face, courts = self.face or theme.printing.face, self.courts or theme.printing.courts
        require_design(back.design)
        require_face(face)
        require_courts(courts)
        return replace(theme, back=back, printing=replace(theme.printing, face=face, courts=courts))


class Preferences:
    """With no `report`, nothing is read or stored, so a picture is the same on every machine."""

    def __init__(self, report: Callable[[str], None] | None = None) -> None:
        self._file = StoredFile(home() / "settings.json", "settings", report) if report else None
        self.deck = (self._file.load(_read) if self._file else None) or DeckChoice()
        self.theme = DEFAULT_THEME
        self.speed = 1.0
        self.reduces_motion = False
        try:
            self.theme = self.deck.resolve()
        except InputError as error:
            # The settings are sound: a file that they name may only be on a drive not plugged in.
            if report:
                report(f"Your deck cannot be used, so this is the usual one. {error}")
            self.deck = DeckChoice()

    def override(self, theme: str | None, face: str | None) -> None:
        """Apply the command line's choice, for this run only."""
        if theme is not None:
            name = load_theme(theme).name
            is_built_in = name in theme_names() and not Path(theme).suffix
            self.deck = DeckChoice(
                theme=name if is_built_in else str(Path(theme).expanduser().resolve())
            )
        if face is not None:
            self.deck = msgspec.structs.replace(self.deck, face=face.strip().lower())
        self.theme = self.deck.resolve()

    def choose(self, deck: DeckChoice) -> None:
        self.theme, self.deck = deck.resolve(), deck
        if self._file is not None:
            self._file.store(msgspec.json.format(msgspec.json.encode(deck)) + b"\n")


def _read(path: Path) -> DeckChoice:
    try:
        deck = msgspec.json.decode(read_text(path, megabytes=1), type=DeckChoice)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{error}.") from None
    if deck.format > FORMAT:
        raise InputError(f"They are format {deck.format}, from a newer cardecs.")
    return deck

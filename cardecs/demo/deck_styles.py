"""The deck editor's options, and their way to and from a theme."""

import colorsys
import itertools
import re
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Literal, get_args

import cardecs as cx
from cardecs.printing import Back, Palette, Theme, load_theme, save_theme, seat_color

Preset = Literal[
    "press", "midnight", "halloween", "forest", "parchment", "arcade",
    "classic", "antique", "millionaire", "matrix", "neon", "four-color",
]  # fmt: skip
RankName = Literal["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
Design = Literal["classic", "press", "antique", "millionaire", "matrix", "neon"]
DESIGNS = get_args(Design)
PRESETS = get_args(Preset)
RANKS = get_args(RankName)

_INKS = ("paper", "highlight", "red_suits", "black_suits", "court_ink", "court_gold", "court_red")
_OWN_INKS = ("diamonds", "clubs")
_BACK_COLORS = (*map(seat_color, range(4)), "#1f3a5f", "#6b4a2a", "#0a1410", "#1b0a2b")
_PRESS = Palette()
_DEUTERANOPIA = ((0.625, 0.375, 0.0), (0.7, 0.3, 0.0), (0.0, 0.3, 0.7))


@dataclass(frozen=True)
class Options:
    preset: Preset = "press"
    rank: RankName = "K"
    paper: cx.Color = _PRESS.paper
    back: cx.Color = Back().color
    red_suits: cx.Color = _PRESS.red_suits
    black_suits: cx.Color = _PRESS.black_suits
    court_ink: cx.Color = _PRESS.court_ink
    court_gold: cx.Color = _PRESS.court_gold
    court_red: cx.Color = _PRESS.court_red
    highlight: cx.Color = _PRESS.highlight
    back_design: Design = "press"
    face: Literal["mobile", "standard", "jumbo"] = "mobile"
    deuteranopia: bool = False
    four_inks: bool = False
    diamonds: cx.Color = "#d97c00"
    clubs: cx.Color = "#0b62c4"
    name: str = "my-deck"


def edits(options: Options) -> dict[str, object]:
    """The options that are not at their defaults."""
    usual = asdict(Options())
    return {name: value for name, value in asdict(options).items() if value != usual[name]}


def options_of(theme: Theme) -> dict[str, object]:
    own = {suit: ink for suit, ink in theme.palette.suit_inks if suit in _OWN_INKS}
    usual = {"diamonds": theme.palette.red_suits, "clubs": theme.palette.black_suits}
    return {
        **{name: getattr(theme.palette, name) for name in _INKS},
        **({**usual, **own} if own else {}),
        **({"preset": theme.name} if theme.name in PRESETS else {}),
        "four_inks": bool(own),
        "back_design": theme.back.design if theme.back.design in DESIGNS else Options.back_design,
        "back": theme.back.color,
        "face": theme.printing.face,
    }


def theme_of(options: Options, origin: Theme) -> Theme:
    """What has no control, such as the set of courts, is as in the theme it began from."""
    suit_inks = [(suit, ink) for suit, ink in origin.palette.suit_inks if suit not in _OWN_INKS]
    suit_inks += [(suit, getattr(options, suit)) for suit in _OWN_INKS if options.four_inks]
    inks = {name: getattr(options, name) for name in _INKS}
    return Theme(
        origin.name,
        palette=Palette(suit_inks=tuple(suit_inks), **inks),
        back=Back(options.back_design, options.back),
        printing=replace(origin.printing, face=options.face),
    )


def as_code(theme: Theme) -> str:
    inks = [f'{name}="{getattr(theme.palette, name)}"' for name in _INKS]
    if theme.palette.suit_inks:
        inks.append(f"suit_inks={dict(theme.palette.suit_inks)}".replace("'", '"'))
    return f'Palette({", ".join(inks)}), Back("{theme.back.design}", "{theme.back.color}")'


def random_options(table: cx.Table) -> dict[str, object]:
    """Inks that go together, about one hue. One deck in four is dark."""

    def any_of(values: range) -> int:
        return table.shuffled(values)[0]

    hue, is_dark = any_of(range(360)), any_of(range(4)) == 0

    def ink(turn: int, saturation: int, lightness: int) -> str:
        return _hex(colorsys.hls_to_rgb((hue + turn) / 360, lightness / 100, saturation / 100))

    return {
        "paper": ink(0, 22, any_of(range(8, 17))) if is_dark else ink(0, 30, any_of(range(88, 99))),
        "red_suits": ink(0, 62, 64 if is_dark else 42),
        "black_suits": ink(190, 45, 78 if is_dark else 24),
        "court_ink": ink(210, 52, 28),
        "court_gold": ink(60, 62, 66),
        "court_red": ink(320, 56, 46),
        "highlight": ink(0, 18, 94),
        "back_design": table.shuffled(DESIGNS)[0],
        "back": table.shuffled(_BACK_COLORS)[0],
        "four_inks": False,
    }


def with_deuteranopia(theme: Theme) -> Theme:
    """Roughly as the deck looks to a player who lacks the cones for green."""
    inks = {name: _without_green(getattr(theme.palette, name)) for name in _INKS}
    suit_inks = tuple((suit, _without_green(ink)) for suit, ink in theme.palette.suit_inks)
    back = replace(theme.back, color=_without_green(theme.back.color))
    return replace(theme, palette=Palette(suit_inks=suit_inks, **inks), back=back)


def save(theme: Theme) -> Path:
    """Write a new file in the current folder. If the name is taken, it gets a number."""
    stem = _stem(theme.name)
    numbered = (f"{re.sub(r'-[0-9]+$', '', stem)}-{n}" for n in itertools.count(2))
    names = itertools.chain([stem], numbered)
    try:
        paths = (Path(f"{name}.toml").absolute() for name in names)
        path = next(path for path in paths if not path.exists())
    except OSError as error:
        raise cx.InputError(
            f"{stem}.toml cannot be written here: {error.strerror}. Run from another folder."
        ) from None
    save_theme(theme, path)
    return path


def load(name: str) -> Theme:
    """The file that `save` writes for this name, or else any theme file by its path."""
    is_path = name.strip().endswith(".toml")
    return load_theme(name.strip() if is_path else Path(f"{_stem(name)}.toml").absolute())


def _stem(name: str) -> str:
    words = re.findall(r"\w+", name.strip().removesuffix(".toml"))
    return "-".join(words)[:60] or Options.name


def _without_green(color: str) -> str:
    levels = [channel / 255 for channel in bytes.fromhex(color[1:])]
    light = [v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in levels]
    mixed = (sum(w * v for w, v in zip(row, light, strict=True)) for row in _DEUTERANOPIA)
    return _hex(
        tuple(v * 12.92 if v <= 0.0031308 else 1.055 * v ** (1 / 2.4) - 0.055 for v in mixed)
    )


def _hex(levels: tuple[float, ...]) -> str:
    return "#" + bytes(round(level * 255) for level in levels).hex()

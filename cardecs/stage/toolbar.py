"""The widgets round the table: title, figures, tools, a game's own buttons, and notices."""

from collections.abc import Callable, Iterator

from cardecs.rules.views import Status
from cardecs.stage import commands, dialogs
from cardecs.stage.chrome import Chrome
from cardecs.stage.commands import Command
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT, DeadEnd, FromGallery, Toast
from cardecs.stage.widget_art import BODY_SIZE, LINE, body_width, line_count
from cardecs.stage.widgets import Widget

_EDGE = 16
_GAP = 8
_BUTTON = 44.0
_LONGEST_TOAST = 640


def toolbar_widgets(stage: Stage, chrome: Chrome) -> Iterator[Widget]:
    tools = _tools(stage)
    if chrome.is_wide:
        right = chrome.width - 8
        for name, run, is_enabled in reversed(tools):
            width = body_width(name) + 48
            right -= width
            box = (right, 0.0, width, chrome.top_bar)
            yield Widget("tool", box, name, name.lower(), Command(run), is_enabled)
    else:
        right, top = chrome.width, chrome.height - chrome.bottom_bar
        yield Widget("bar", (0, top, chrome.width, chrome.bottom_bar))
        width = min(chrome.width / len(tools), 96)
        left = (chrome.width - width * len(tools)) / 2
        for index, (name, run, is_enabled) in enumerate(tools):
            box = (left + index * width, top, width, chrome.bottom_bar)
            yield Widget("tall-tool", box, name, name.lower(), Command(run), is_enabled)
    yield from _title_and_figures(stage, chrome, right - _GAP)


def notice_widgets(stage: Stage, chrome: Chrome) -> Iterator[Widget]:
    """Stacked upwards from the near edge: the game's buttons, a dead end, then a toast."""
    bottom = chrome.height - chrome.bottom_bar - 12
    if buttons := _game_buttons(stage):
        wanted = [max(96, body_width(label) + 36) for label, _, _ in buttons]
        room = chrome.width - _EDGE - _GAP * len(buttons)
        rows = [[0]]
        for index in range(1, len(buttons)):
            if sum(wanted[i] + _GAP for i in rows[-1]) + wanted[index] > chrome.width - _EDGE:
                rows.append([])
            rows[-1].append(index)
        for row in reversed(rows):
            x = (chrome.width - sum(min(wanted[i], room) + _GAP for i in row) + _GAP) / 2
            for index in row:
                label, command, is_enabled = buttons[index]
                box = (x, bottom - _BUTTON, min(wanted[index], room), _BUTTON)
                yield Widget("primary", box, label, "", command, is_enabled)
                x += box[2] + _GAP
            bottom -= _BUTTON + _GAP
    dead_end = stage.get(ROOT, DeadEnd)
    if dead_end is not None and not dead_end.is_dismissed:
        yield from _dead_end(stage, dead_end.text, chrome, bottom)
        bottom -= 104 + _GAP
    if (toast := stage.get(ROOT, Toast)) is not None:
        padding = 54 if toast.tone == "refusal" else 28
        width = min(body_width(toast.text) + padding + 12, chrome.width - _EDGE, _LONGEST_TOAST)
        height = min(line_count(toast.text, width - padding), 8) * BODY_SIZE * LINE + 22
        box = ((chrome.width - width) / 2, bottom - height, width, height)
        yield Widget("refusal" if toast.tone == "refusal" else "toast", box, toast.text)


def _tools(stage: Stage) -> list[tuple[str, Callable[..., None], bool]]:
    sitting = stage.sitting
    always = [("Deck", dialogs.ask_deck, True), ("Help", dialogs.show_help, True)]
    playing = [
        ("Undo", commands.undo, sitting.can_undo),
        ("Redo", commands.redo, sitting.can_redo),
        ("Hint", commands.hint, not sitting.table.over),
        ("Restart", commands.restart, sitting.can_restart),
        ("New", dialogs.ask_new_deal, not sitting.is_watching),
    ]
    back = [("Gallery", commands.back_to_gallery, True)] if stage.has(ROOT, FromGallery) else []
    return [*(playing if sitting.scene is None else []), *always, *back]


def _title_and_figures(stage: Stage, chrome: Chrome, right: float) -> Iterator[Widget]:
    status, seat = stage.need(ROOT, Status), stage.sitting.seat
    figures = [("Moves", status.moves), ("Score", status.scores[seat])]
    if stage.sitting.scene is not None:
        figures = []
    elif len(status.scores) > 1:
        names = ["You" if other == seat else f"P{other + 1}" for other in range(len(status.scores))]
        figures = list(zip(names, status.scores, strict=True))
    # Each has room for three digits, so that its neighbour does not shift as it counts.
    widths = [body_width(f"{name} {value:03}") + 14 for name, value in figures]
    title = dialogs.titled(stage.sitting.table.game.name)
    title_width = min(body_width(title) * 1.85 + 8, max(right - _EDGE - sum(widths) - 12, 90))
    yield Widget("title", (_EDGE, 0, title_width, chrome.top_bar), title)
    x = _EDGE + title_width + 20 if chrome.is_wide else right - sum(widths)
    x = max(min(x, right - sum(widths)), _EDGE + title_width + _GAP)
    for (name, value), width in zip(figures, widths, strict=True):
        if x + width <= right + 1:
            yield Widget("figure", (x, 0, width, chrome.top_bar), name, str(value))
        x += width


def _game_buttons(stage: Stage) -> list[tuple[str, Command, bool]]:
    buttons = [
        (
            button.label,
            Command(commands.act, (offer.refusal or offer.action,)),
            offer.refusal is None,
        )
        for button, offer in stage.sitting.offers.buttons()
    ]
    if (scene := stage.sitting.scene) is not None:
        buttons += [
            (b.label, Command(commands.run_script, (run,)), True) for b, run in scene._buttons
        ]
    if stage.sitting.finish is not None:
        buttons.append(("Finish", Command(commands.finish), True))
    return buttons


def _dead_end(stage: Stage, text: str, chrome: Chrome, bottom: float) -> Iterator[Widget]:
    width = min(400, chrome.width - _EDGE)
    left, top, each = (chrome.width - width) / 2, bottom - 104, (width - 28 - 2 * _GAP) / 3
    yield Widget("panel", (left, top, width, 104))
    yield Widget("paragraph", (left + 14, top + 10, width - 28, 34), text)
    answers = (
        ("New deal", commands.new_deal, not stage.sitting.is_watching),
        ("Undo", commands.undo, stage.sitting.can_undo),
        ("Close", commands.dismiss_dead_end, True),
    )
    for index, (label, run, is_enabled) in enumerate(answers):
        box = (left + 14 + index * (each + _GAP), top + 50, each, 40)
        yield Widget("button" if index else "primary", box, label, "", Command(run), is_enabled)

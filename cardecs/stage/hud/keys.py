"""Working the widgets by keyboard: a cursor over their stops, and typing in an entry."""

from cardecs.components.seating import Zone
from cardecs.errors import InputError
from cardecs.stage.dialogs.standard import close
from cardecs.stage.handling.commands import Command, say
from cardecs.stage.handling.focus import ARROWS, has_cursor, reading_order
from cardecs.stage.hud.button_box import ButtonBox, cell_towards, cell_typed, first_cell
from cardecs.stage.hud.buttons import dials_of, table_buttons
from cardecs.stage.hud.listing import front_dialog, stops, widgets_of
from cardecs.stage.hud.log import turn_log_page
from cardecs.stage.hud.plan import Plan
from cardecs.stage.inputs import Key
from cardecs.stage.selection import Aiming, LogView
from cardecs.stage.shown import GLANCE
from cardecs.stage.stage import Stage
from cardecs.stage.state import ROOT, Ending, Focus, Grip, Toast
from cardecs.stage.widgets.control import Control
from cardecs.stage.widgets.dials import turn_dial
from cardecs.stage.widgets.forms import turn_to
from cardecs.stage.widgets.model import Cursor, Dialog, Draft, Picking, Stop, Widgets
from cardecs.stage.widgets.picker import cancel_picker, open_picker

_MOVES = {"tab": 1, "down": 1, "right": 1, "shift+tab": -1, "up": -1, "left": -1}
_STEPS = {"right": 1, "left": -1, "page_up": 10, "page_down": -10}
_ENDS = {"home": 0.0, "end": 1.0}
_LONGEST_ENTRY = 400


def press_key(stage: Stage, key: str) -> bool:
    """False if the key is left for the cards."""
    if _comes_too_soon(stage, key):
        return True
    front, order, stop = front_dialog(stage), stops(stage), _stop_at_cursor(stage)
    if stage.get(ROOT, Cursor, Cursor("")).is_a_hint:
        stage.remove(ROOT, Cursor)
        stop = stop if key == "enter" else None
    if front is None and stage.has(ROOT, Aiming):
        return False
    if front is None and _work_box(stage, stop, key):
        return True
    if front is None and (_work_log(stage, key) or _work_dial(stage, stop, key)):
        return True
    if front is None and stop is None and key in ("left", "right") and _asks_by_buttons(stage):
        stage.remove(ROOT, Focus)
        move_cursor(stage, "table:0")
        return True
    if front is None and stop is None:
        if key not in ("tab", "shift+tab") or stage.has(ROOT, Grip):
            return False
        if _is_a_tool(order[0]) and _has_pile_to_come(stage, _MOVES[key]):
            return False
        stage.remove(ROOT, Focus)
        move_cursor(stage, order[0 if key == "tab" else -1].name)
        return True
    if front is not None and _work_dialog(stage, front[1], stop, key):
        return True
    if stop is None and order and key in ("left", "right") and isinstance(order[0].target, Control):
        move_cursor(stage, (stop := order[0]).name)
    control = stop.target if stop and isinstance(stop.target, Control) else None
    if control is not None and (_edit(stage, control, key) or _adjust(stage, control, key)):
        return True
    if key == "escape":
        _back_out(stage)
    elif key in _MOVES:
        return _move(stage, order, stop, key, is_in_dialog=front is not None)
    elif key in ("page_up", "page_down"):
        turn_page(stage, 1 if key == "page_down" else -1)
    elif key not in ("enter", "space"):
        return front is not None and front[1].dims
    elif stop is not None and isinstance(stop.target, Command):
        stop.target.run(stage)
    elif commit_draft(stage) and (front := front_dialog(stage)) and front[1].buttons:
        front[1].buttons[front[1].default][1].run(stage)
    return True


def is_in_entry(stage: Stage) -> bool:
    stop = _stop_at_cursor(stage)
    return stop is not None and _is_entry(stop.target)


def type_text(stage: Stage, text: str) -> bool:
    """False unless the cursor is in an entry."""
    if not is_in_entry(stage):
        return False
    draft = stage.get(ROOT, Draft, Draft("", 0))
    if len(draft.text) + len(text) <= _LONGEST_ENTRY:
        typed = draft.text[: draft.caret] + text + draft.text[draft.caret :]
        stage.set(ROOT, Draft(typed, draft.caret + len(text)))
    return True


def commit_draft(stage: Stage) -> bool:
    """Take what has been typed as the entry's value. False if it will not do, with the reason."""
    draft, stop = stage.get(ROOT, Draft), _stop_at_cursor(stage)
    if draft is not None and stop is not None and isinstance(stop.target, Control):
        try:
            setting = stop.target.setting(stop.target.read(draft.text))
            setting.function(stage, *setting.arguments)
        except InputError as error:
            say(stage, str(error), "refusal")
            return False
        stage.remove(ROOT, Toast)
    stage.remove(ROOT, Draft)
    return True


def move_cursor(stage: Stage, name: str) -> None:
    turn_to(stage, name)
    stage.remove(ROOT, Draft)
    stage.set(ROOT, Cursor(name))


def turn_page(stage: Stage, by: int) -> None:
    """Work the pager of the front form, if it has one."""
    words = "Next page" if by > 0 else "Previous page"
    for widget in reversed(widgets_of(stage).shown):
        if widget.kind == "panel":
            return
        if widget.kind == "stepper" and widget.text == words and widget.command:
            if widget.is_enabled and commit_draft(stage):
                widget.command.run(stage)
            return


def _comes_too_soon(stage: Stage, key: str) -> bool:
    """Whether it would answer a dialog that came unasked, or press what its own first press left.

    A player who opens a dialog by one key may answer it at once by another.
    """
    front, cursor = stage.shown.front, stage.get(ROOT, Cursor)
    is_new = stage.wall_clock < front.since + GLANCE
    is_unasked = is_new and front.cause is None and front.dialog is not None
    if key not in ("enter", "space"):
        # Backing out is safe, but nothing would bring the game's result back.
        return key == "escape" and is_unasked and stage.has(ROOT, Ending)
    if is_unasked or (is_new and front.cause == Key(key)):
        return True
    if cursor is None or not cursor.stop.startswith(("table:", "tab:", "box:")):
        return False
    now = next((w.name for w in widgets_of(stage).shown if w.stop == cursor.stop), None)
    return not stage.shown.was_at_stop(now, cursor.stop)


def _asks_by_buttons(stage: Stage) -> bool:
    """Whether a seated table has a question that no card can answer."""
    has_buttons = any(button.choice and button.is_enabled for button in table_buttons(stage))
    return has_buttons and stage.any(Zone) and not (stage.offers.uses_cards or stage.backlog)


def _work_box(stage: Stage, stop: Stop | None, key: str) -> bool:
    """Arrows go about the button box, a label that begins with a digit is typed, and Tab leaves."""
    if (box := stage.get(ROOT, ButtonBox)) is None or stage.offers.on_key(key) is not None:
        return False
    at = int(stop.name[4:]) if stop is not None and stop.name.startswith("box:") else None
    so_far = "" if at is None else stage.get(ROOT, Cursor, Cursor("")).typed
    is_free = stop is None and not stage.has(ROOT, Grip) and not stage.offers.uses_cards
    tries = [so_far + key] * bool(so_far) + [key] * key.isdigit()
    typed = next((t for t in tries if len(key) == 1 and cell_typed(box, t) is not None), "")
    if typed and (stop is None or not _is_entry(stop.target)):
        to = cell_typed(box, typed)
    elif at is not None and key in ARROWS:
        to = cell_towards(box, at, key)
    elif at is None and is_free and key in (*ARROWS, "tab", "enter", "space"):
        to = first_cell(box)
    else:
        # Not a shortcut: it was a slip in typing a label.
        return bool(so_far) and len(key) == 1 and key.isalpha()
    stage.remove(ROOT, Focus)
    stage.set(ROOT, Cursor(f"box:{to}", typed=typed))
    return True


def _work_log(stage: Stage, key: str) -> bool:
    plan = stage.need(ROOT, Plan)
    if plan.log is None:
        return False
    is_a_sheet = plan.log[0] < plan.right
    if key == "escape" and is_a_sheet:
        stage.set(ROOT, LogView())
    elif key in ("page_up", "page_down") and (is_a_sheet or not dials_of(table_buttons(stage))):
        turn_log_page(stage, plan.log, 1 if key == "page_down" else -1)
    else:
        return False
    return True


def _work_dial(stage: Stage, stop: Stop | None, key: str) -> bool:
    buttons = table_buttons(stage)
    if not (dials := dials_of(buttons)) or stage.offers.on_key(key) is not None:
        return False
    form, _, number = (stop.name if stop else "").partition(":")
    is_on_it = form == "dial" and number.isdigit()
    if stop is not None and _is_entry(stop.target):
        return False
    dial = dials[int(number) if is_on_it else 0]
    if key == "enter" and is_on_it:
        next(button for button in buttons if button.dial == dial).command.run(stage)
        return True
    has_arrows = is_on_it or (stop is None and (not has_cursor(stage) or _asks_by_buttons(stage)))
    if not turn_dial(stage, dial, key, has_arrows=has_arrows):
        return False
    # So that Enter makes the action.
    stage.remove(ROOT, Focus)
    move_cursor(stage, f"dial:{dials.index(dial)}")
    return True


def _work_dialog(stage: Stage, dialog: Dialog, stop: Stop | None, key: str) -> bool:
    """The keys that a game's own dialogs add. Arrows go round a menu's tiles, and no further."""
    if (shortcut := dict(dialog.shortcuts).get(key)) is not None:
        shortcut.run(stage)
    elif dialog.pages and key in ("left", "right"):
        turn_page(stage, _MOVES[key])
    elif dialog.cards and stop and stop.name.startswith("dialog:card") and key in ("up", "down"):
        shown = [w.box[1] for w in stage.need(ROOT, Widgets).shown if w.kind == "card"]
        index = int(stop.name.split()[-1]) + _MOVES[key] * max(map(shown.count, shown), default=1)
        move_cursor(stage, f"dialog:card {max(0, min(index, len(dialog.cards) - 1))}")
    elif dialog.tiles and key in ("left", "right", "up", "down"):
        names = [f"dialog-tile:{number}" for number in range(len(dialog.tiles))]
        index = names.index(stop.name) + _MOVES[key] if stop and stop.name in names else 0
        turn_to(stage, f"dialog:tile {index % len(names)}")
        stage.set(ROOT, Cursor(names[index % len(names)]))
    else:
        return False
    return True


def _stop_at_cursor(stage: Stage) -> Stop | None:
    cursor = stage.get(ROOT, Cursor)
    return next((s for s in stops(stage) if s.name == cursor.stop), None) if cursor else None


def _is_a_tool(stop: Stop) -> bool:
    return stop.name.startswith("tool:")


def _has_pile_to_come(stage: Stage, by: int) -> bool:
    """Where there are no buttons, Tab visits every pile before the tools."""
    if not stage.piles or not has_cursor(stage):
        return False
    focus = stage.get(ROOT, Focus)
    return by > 0 if focus is None else focus.pile != reading_order(stage)[-1 if by > 0 else 0]


def _is_entry(target: Control | Command) -> bool:
    return isinstance(target, Control) and target.kind in ("number", "text")


def _back_out(stage: Stage) -> None:
    if stage.has(ROOT, Draft):
        stage.remove(ROOT, Draft)
    elif stage.has(ROOT, Picking):
        cancel_picker(stage)
    else:
        close(stage)


def _move(
    stage: Stage, order: list[Stop], stop: Stop | None, key: str, *, is_in_dialog: bool
) -> bool:
    if not order or not commit_draft(stage):
        return True
    by = _MOVES[key]
    if (box := stage.get(ROOT, ButtonBox)) is not None:
        # The box is one stop.
        cell = stop.name if stop and stop.name.startswith("box:") else f"box:{first_cell(box)}"
        order = [each for each in order if not each.name.startswith("box:") or each.name == cell]
    if stop is not None and not key.endswith("tab"):
        order = [other for other in order if _is_a_tool(other) == _is_a_tool(stop)]
    index = min(by, 0) if stop is None else order.index(stop) + by
    is_past_the_end = key.endswith("tab") and not 0 <= index < len(order)
    if is_past_the_end and not is_in_dialog and has_cursor(stage):
        # Tab goes on to the cards.
        stage.remove(ROOT, Cursor)
        return False
    move_cursor(stage, order[index % len(order)].name)
    return True


def _adjust(stage: Stage, control: Control, key: str) -> bool:
    kind = control.kind
    if kind == "color" and key in ("enter", "space"):
        open_picker(stage, control)
    elif kind == "slider" and key in _ENDS:
        control.setting(control.at_share(_ENDS[key])).run(stage)
    elif kind in ("slider", "number") and key in _STEPS:
        stage.remove(ROOT, Draft)
        control.setting(control.stepped(_STEPS[key])).run(stage)
    elif control.values and key in ("left", "right"):
        control.setting(control.stepped(_STEPS[key])).run(stage)
    elif control.values and (key == "space" or (key == "enter" and not front_dialog(stage))):
        control.setting(control.stepped(1)).run(stage)
    else:
        return False
    return True


def _edit(stage: Stage, control: Control, key: str) -> bool:
    """Until something is typed the whole entry is selected, and arrows step a number."""
    if not _is_entry(control):
        return False
    draft = stage.get(ROOT, Draft)
    if draft is None and control.kind == "number" and key in _STEPS:
        return False
    text = control.words(control.value) if draft is None else draft.text
    start, end = (0, len(text)) if draft is None else (draft.caret - 1, draft.caret + 1)
    start, end = max(start, 0), min(end, len(text))
    carets = {"left": start, "right": end, "home": 0, "end": len(text)}
    if key in carets:
        stage.set(ROOT, Draft(text, carets[key]))
    elif key == "ctrl+a":
        commit_draft(stage)
    elif key in ("backspace", "delete"):
        if draft is not None:
            start, end = (start, draft.caret) if key == "backspace" else (draft.caret, end)
        stage.set(ROOT, Draft(text[:start] + text[end:], start))
    # Any other key makes a character or nothing, and must not work as a shortcut.
    return key not in ("escape", "enter", "tab", "shift+tab", "up", "down", "page_up", "page_down")

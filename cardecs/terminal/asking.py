"""The questions that finish an action: how much, and a form's fields."""

import re

from cardecs._util.text import listed, quote
from cardecs.errors import InputError, RefusedError
from cardecs.protocol.fields import Value, plain
from cardecs.protocol.gestures import Amount, Form
from cardecs.terminal.console import Console

CANCELLED = "Cancelled."


def ask_amount(console: Console, amount: Amount, typed: str) -> int:
    """`typed` may already say how much. If not, it is asked for."""
    presets = {label.lower(): value for label, value in amount.presets}
    steps = f", in steps of {amount.step:,}" if amount.step > 1 else ""
    wanted = f"a number from {amount.low:,} to {amount.high:,}{steps}"
    if amount.presets:
        wanted += f", or {listed((f'{k} ({v:,})' for k, v in amount.presets), 'or')}"
    if not typed and amount.low == amount.high:
        return amount.low
    answer = typed or console.ask(f"How much? Give {wanted}. Enter cancels.")
    if not answer:
        raise RefusedError(CANCELLED)
    value = presets.get(answer.lower())
    if value is None and re.fullmatch(r"[$£€]?-?([0-9]{1,18}|[0-9]{1,3}(,[0-9]{3}){1,5})", answer):
        value = int(re.sub(r"[^0-9-]", "", answer))
    if value is None or not amount.low <= value <= amount.high:
        raise InputError(f"{quote(answer)} cannot be the amount. Give {wanted}.")
    return value


def ask_fields(console: Console, form: Form) -> tuple[tuple[str, Value], ...]:
    console.say("Enter keeps a value as it is, and cancel leaves them all.")
    values = {}
    for field in form.fields:
        name, option, now = field.name, field.option, field.value
        shown = ("yes" if now else "no") if isinstance(now, bool) else now
        wanted = "yes or no" if option.kind is bool else option.wanted
        while name not in values:
            answer = console.ask(
                f"{name.replace('_', ' ').capitalize()} is {shown}. Give {wanted}:"
            )
            if answer.lower() == "cancel":
                raise RefusedError(CANCELLED)
            try:
                values[name] = plain(option.read(answer)) if answer else now
            except InputError as error:
                console.say(str(error))
    return tuple(values.items())

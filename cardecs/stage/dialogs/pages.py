"""The dialogs that a game fills: its pages, and a form for an action's fields."""

from msgspec.structs import replace

from cardecs._util.text import titled
from cardecs.protocol.fields import plain
from cardecs.protocol.gestures import Form
from cardecs.protocol.messages import Answer, Offer
from cardecs.protocol.requests import Choose, Preview, Read
from cardecs.stage.dialogs.opening import close, open_dialog
from cardecs.stage.handling.commands import Command, act, ask, say
from cardecs.stage.stage import Stage
from cardecs.stage.widgets.control import Control
from cardecs.stage.widgets.model import Dialog


def show_page(stage: Stage, number: int) -> None:
    def show(answer: Answer) -> None:
        buttons = (("Close", Command(close)),)
        open_dialog(stage, Dialog("", pages=answer.pages, buttons=buttons, width=900))

    ask(stage, Read("page", number), show)


def ask_form(stage: Stage, offer: Offer, form: Form) -> None:
    """`form` holds the draft. Nothing reaches the table until it is submitted."""
    draft = Choose(offer.id, fields=tuple((field.name, field.value) for field in form.fields))
    controls = tuple(
        Control(field.option, field.value, Command(_redraft, (offer, form, field.name)))
        for field in form.fields
    )

    def show(answer: Answer) -> None:
        submit = form.submit, Command(_save, (draft, answer.refusal))
        buttons = submit, ("Cancel", Command(close))
        title, text = titled(form.button.label), answer.text * offer.is_worded
        open_dialog(stage, Dialog(title, text, controls=controls, buttons=buttons, width=440))

    stage.ask(Preview(draft), show)


def _redraft(stage: Stage, offer: Offer, form: Form, name: str, value: object) -> None:
    fields = (replace(f, value=plain(value)) if f.name == name else f for f in form.fields)
    ask_form(stage, offer, replace(form, fields=tuple(fields)))


def _save(stage: Stage, draft: Choose, refusal: str | None) -> None:
    if refusal is not None:
        say(stage, refusal, "refusal")
        return
    close(stage)
    act(stage, draft, as_shown=False)

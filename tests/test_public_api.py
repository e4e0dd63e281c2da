"""What is listed in public_api.txt is promised. Add to it; change or remove nothing."""

import dataclasses
import enum
import inspect
from pathlib import Path

import cardecs
import cardecs.testing

PINNED = Path(__file__).with_name("public_api.txt")
MADE_BY_CARDECS = {"Table", "Entity", "Pile", "TableCard", "Show", "Decision"}


def parameters(function):
    shown = []
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind is parameter.KEYWORD_ONLY and not any(s.startswith("*") for s in shown):
            shown.append("*")
        stars = {parameter.VAR_POSITIONAL: "*", parameter.VAR_KEYWORD: "**"}.get(parameter.kind, "")
        shown.append(stars + parameter.name + "=" * (parameter.default is not parameter.empty))
    return f"({', '.join(name for name in shown if name != 'self')})"


def described(name, thing):
    if not inspect.isclass(thing):
        yield name + (parameters(thing) if inspect.isfunction(thing) else "")
        return
    is_made_for_you = name in MADE_BY_CARDECS or issubclass(thing, BaseException | enum.Enum)
    yield name + ("" if is_made_for_you else parameters(thing))
    fields = (
        {f.name for f in dataclasses.fields(thing)} if dataclasses.is_dataclass(thing) else set()
    )
    ours = [kind for kind in thing.__mro__ if kind.__module__.startswith("cardecs")]
    for member in sorted(
        {m for kind in ours for m in vars(kind) if not m.startswith("_")} - fields
    ):
        value = getattr(thing, member)
        yield f"{name}.{member}" + (
            parameters(value) if inspect.isroutine(value) and callable(value) else ""
        )


def public_api():
    modules = cardecs, cardecs.testing
    return [
        line
        for m in modules
        for name in sorted(m.__all__)
        for line in described(name, getattr(m, name))
    ]


def test_the_public_api_is_the_pinned_one():
    assert public_api() == PINNED.read_text(encoding="utf-8").splitlines()

"""What every command shares: how it prints, and how it fails."""

import io
import os
import sys
import warnings

import typer

from cardecs.errors import CardecsError, RefusedError
from cardecs.play.authoring.faults import authors_fault
from cardecs.text import printable

REFUSED = 1
BAD_INPUT = 2


def new_app(about: str | None = None) -> typer.Typer:
    return typer.Typer(
        help=about,
        add_completion=False,
        no_args_is_help=about is not None,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


def show(result: str) -> None:
    print(printable(result), flush=True)


def tell(news: str) -> None:
    print(printable(news), file=sys.stderr, flush=True)


def explained(error: Exception) -> str:
    """The error for a person to read. A fault of our own is raised again, with its traceback."""
    message = authors_fault(error) or (str(error) if isinstance(error, CardecsError) else None)
    if message is None or os.environ.get("CARDECS_DEBUG"):
        raise error
    return message


def run(app: typer.Typer, name: str) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    warnings.showwarning = lambda message, *_: tell(f"Warning: {message}")
    try:
        app(prog_name=name)
    except Exception as error:
        tell(explained(error))
        sys.exit(REFUSED if isinstance(error, RefusedError) else BAD_INPUT)

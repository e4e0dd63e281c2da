"""Lines in and lines out, for a person or a pipe."""

import io
import shutil
import sys
from typing import TextIO

from cardecs._util.reading import decode
from cardecs._util.text import printable

_LONGEST_LINE = 4096


class Quit(Exception):  # noqa: N818
    """The player has asked to leave, or the input has ended."""


class Console:
    def __init__(self, source: TextIO | None, sink: TextIO) -> None:
        self._source, self._sink = source, sink
        self.is_a_person = source is not None and source.isatty()

    @classmethod
    def standard(cls) -> "Console":
        """A script of moves reads the same however it was saved."""
        source = sys.stdin
        if isinstance(source, io.TextIOWrapper):
            encoding = source.encoding
            if not source.isatty() and isinstance(source.buffer, io.BufferedReader):
                _, encoding = decode(source.buffer.peek(), "Standard input", final=False)
            source.reconfigure(encoding=encoding, errors="replace", newline=None)
        return cls(source, sys.stdout)

    def say(self, *lines: str) -> None:
        for line in lines:
            print(printable(line), file=self._sink, flush=self.is_a_person)

    def ask(self, prompt: str) -> str:
        """A piped answer is echoed, so that the output reads as a conversation."""
        print(printable(prompt), end=" " * bool(prompt), file=self._sink, flush=True)
        try:
            line = self._read()
        except KeyboardInterrupt:
            line = ""
        if not line:
            self.say("")
            raise Quit
        answer = " ".join(line.replace("\ufeff", "").replace("\x1a", "").split())
        if not self.is_a_person:
            self.say(answer)
        return answer

    def agrees(self, question: str) -> bool:
        while (answer := self.ask(f"{question} (yes or no)").lower()) not in (
            "y",
            "yes",
            "n",
            "no",
        ):
            self.say("Type yes or no.")
        return answer.startswith("y")

    def scroll_away(self) -> None:
        """Put what one person has read out of the next one's sight."""
        self.say(*[""] * (shutil.get_terminal_size().lines if self._sink.isatty() else 1))

    def _read(self) -> str:
        if self._source is None:
            return ""
        line = rest = self._source.readline(_LONGEST_LINE)
        while len(rest) == _LONGEST_LINE and not rest.endswith("\n"):
            rest = self._source.readline(_LONGEST_LINE)
        return line

"""Seeded chance: the generator, shuffling and weighted picks."""

import hashlib
import secrets
from collections.abc import Iterable, Mapping
from typing import TypeVar

from cardecs._util.text import quote
from cardecs.errors import InputError

T = TypeVar("T")

_WORD = 2**32
_MASK = _WORD - 1
_STEP = 0x6D2B79F5
_SEED_BYTES = 32
_MOST_DRAWS = 2**63
_BLOCK = 64
_SMALLEST = 2.0**-32


class Chance:
    """A repeatable stream of random numbers, whose whole state is `seed` and `draws`.

    A seed below 2**32 runs mulberry32, so short deal numbers can be shared. 32 bits can be
    searched from one hand of cards, so a larger seed runs SHAKE-256 instead, and with no
    seed a secret one of 128 bits is drawn.
    """

    __slots__ = ("_block", "_bytes", "_is_short", "_start", "draws", "seed")

    def __init__(self, seed: int | None = None, draws: int = 0) -> None:
        if seed is None:
            seed = 1 << 128 | secrets.randbits(128)
        if type(seed) is not int or not 0 <= seed < 1 << 8 * _SEED_BYTES:
            raise InputError(
                f"The seed {quote(seed)} cannot be used. "
                "Give a whole number from 0 up, of at most 77 digits."
            )
        if type(draws) is not int or not 0 <= draws < _MOST_DRAWS:
            raise InputError(f"{quote(draws)} is no count of draws. Give a whole number from 0 up.")
        self.seed = seed
        self.draws = draws
        self._is_short, self._start = seed < _WORD, seed & _MASK
        self._block = _MOST_DRAWS
        self._bytes = b""

    def __reduce__(self) -> tuple[object, ...]:
        return Chance, (self.seed, self.draws)

    def random(self) -> float:
        """The next number, from 0 up to but not including 1."""
        return self._word() * _SMALLEST

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit - 1`."""
        return int(self._word() * _SMALLEST * limit)

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """A new list in random order."""
        order = list(items)
        for i in range(len(order) - 1, 0, -1):
            j = int(self._word() * _SMALLEST * (i + 1))
            order[i], order[j] = order[j], order[i]
        return order

    def pick(self, weights: Mapping[T, float] | Iterable[tuple[T, float]]) -> T | None:
        """One item, as likely as its weight. None, and no draw, if no weight is above 0."""
        pairs = weights.items() if isinstance(weights, Mapping) else weights
        live: list[tuple[T, float]] = [(item, weight) for item, weight in pairs if weight > 0]
        if not live:
            return None
        mark = self.random() * sum(weight for _, weight in live)
        running = 0.0
        for item, weight in live:
            running += weight
            if running > mark:
                return item
        return live[-1][0]

    def _word(self) -> int:
        draw = self.draws
        self.draws = draw + 1
        if self._is_short:
            state = (self._start + (draw + 1) * _STEP) & _MASK
            mixed = (state ^ state >> 15) * (state | 1) & _MASK
            mixed ^= (mixed + (mixed ^ mixed >> 7) * (mixed | 61)) & _MASK
            return mixed ^ mixed >> 14
        if draw // _BLOCK != self._block:
            self._block = draw // _BLOCK
            message = self.seed.to_bytes(_SEED_BYTES) + int(self._block).to_bytes(8)
            self._bytes = hashlib.shake_256(message).digest(4 * _BLOCK)
        at, word = draw % _BLOCK * 4, 0
        for place in range(at, at + 4):
            word = word << 8 | self._bytes[place]
        return word

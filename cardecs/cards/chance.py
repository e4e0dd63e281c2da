"""Seeded chance: the generator, shuffling and weighted picks."""

import hashlib
import secrets
import struct
from collections.abc import Iterable, Mapping
from typing import TypeVar

from cardecs.errors import InputError
from cardecs.text import quote

T = TypeVar("T")

_WORD = 1 << 32
_MASK = _WORD - 1
_STEP = 0x6D2B79F5
_SEED_BYTES = 32
_BLOCK = 64
_WORDS = struct.Struct(f">{_BLOCK}I")
_SMALLEST = 1 / _WORD


class Chance:
    """A repeatable stream of random numbers, whose whole state is `seed` and `draws`.

    A seed below 2**32 runs mulberry32, so short deal numbers can be shared. 32 bits can be
    searched from one hand of cards, so a larger seed runs SHAKE-256 instead, and with no
    seed a secret one of 128 bits is drawn.
    """

    __slots__ = ("_block", "_words", "draws", "seed")

    def __init__(self, seed: int | None = None, draws: int = 0) -> None:
        if seed is None:
            seed = 1 << 128 | secrets.randbits(128)
        if type(seed) is not int or not 0 <= seed < 1 << 8 * _SEED_BYTES:
            raise InputError(
                f"The seed {quote(seed)} cannot be used. "
                "Give a whole number from 0 up, of at most 77 digits."
            )
        self.seed = seed
        self.draws = draws
        self._block = -1
        self._words: tuple[int, ...] = ()

    def random(self) -> float:
        """The next number, from 0 up to but not including 1."""
        block, place = divmod(self.draws, _BLOCK)
        if block != self._block:
            if self.seed < _WORD:
                return self._numbers(1)[0]
            self._load(block)
        self.draws += 1
        return self._words[place] * _SMALLEST

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit - 1`."""
        return int(self.random() * limit)

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """A new list in random order."""
        order = list(items)
        places = range(len(order) - 1, 0, -1)
        for i, number in zip(places, self._numbers(len(places)), strict=True):
            j = int(number * (i + 1))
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

    def _numbers(self, count: int) -> list[float]:
        numbers: list[float] = []
        if self.seed < _WORD:
            first = self.seed + (self.draws + 1) * _STEP
            for unmasked in range(first, first + count * _STEP, _STEP):
                state = unmasked & _MASK
                mixed = (state ^ state >> 15) * (state | 1) & _MASK
                mixed ^= (mixed + (mixed ^ mixed >> 7) * (mixed | 61)) & _MASK
                numbers.append((mixed ^ mixed >> 14) / _WORD)
        while len(numbers) < count:
            block, place = divmod(self.draws + len(numbers), _BLOCK)
            self._load(block)
            words = self._words[place : place + count - len(numbers)]
            numbers += [word * _SMALLEST for word in words]
        self.draws += count
        return numbers

    def _load(self, block: int) -> None:
        message = self.seed.to_bytes(_SEED_BYTES) + block.to_bytes(8)
        self._block = block
        self._words = _WORDS.unpack(hashlib.shake_256(message).digest(_WORDS.size))

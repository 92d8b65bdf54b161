"""The random source of an author's `generate`. Its choices can be recorded, dictated and made simpler."""

from __future__ import annotations

import random
from collections.abc import Iterator

from .values import Fault

MOST_CHOICES = 1_000_000
# A loop that draws until it has something new never ends on the lowest choices.
MOST_WALKED_CHOICES = 300
FLOATS = 1 << 53
# A high `random()` is often the simpler one, as when it decides against an edge.
WALKED_FLOATS = (FLOATS - 1, 0, FLOATS // 3, FLOATS * 2 // 3)


class Tape(random.Random):
    """Records its choices, and can be told them. Past the end of those it goes on from its seed."""

    def __init__(self, seed: int, script: list[int]) -> None:
        super().__init__(seed)
        self.script = script
        self.made: list[int] = []
        # One case in four leans towards low or high choices, which gives it a density or a skew of its own.
        self.lean = {0: min, 1: max}.get(seed % 8)

    def __new__(cls, seed: int, script: list[int]) -> Tape:
        return super().__new__(cls)

    def _randbelow(self, bound: int) -> int:
        if len(self.made) < len(self.script):
            choice = min(self.script[len(self.made)], bound - 1)
        elif len(self.made) > MOST_CHOICES:
            raise Fault(f"`generate` made over {MOST_CHOICES} random choices; is it endless?")
        else:
            choice = self.uniform_below(bound)
            if self.lean:
                choice = self.lean(choice, self.uniform_below(bound))
        self.made.append(choice)
        return choice

    def uniform_below(self, bound: int) -> int:
        return super().getrandbits(bound.bit_length() + 64) % bound

    def getrandbits(self, count: int, /) -> int:
        return self._randbelow(1 << count)

    def random(self) -> float:
        return self._randbelow(FLOATS) / FLOATS


class WalkedTape(Tape):
    """Past the end of its script it takes the first option. It notes how many options each choice had."""

    def __init__(self, seed: int, script: list[int]) -> None:
        super().__init__(seed, script)
        self.options: list[int] = []

    def option(self, count: int) -> int:
        at = len(self.options)
        if at >= MOST_WALKED_CHOICES:
            raise Fault("these choices lead nowhere")
        self.options.append(min(count, 1 << 31))
        return min(self.script[at], count - 1) if at < len(self.script) else 0

    def _randbelow(self, bound: int) -> int:
        self.made.append(self.option(bound))
        return self.made[-1]

    def random(self) -> float:
        self.made.append(WALKED_FLOATS[self.option(len(WALKED_FLOATS))])
        return self.made[-1] / FLOATS


def simpler_choices(size: int, choices: list[int]) -> Iterator[tuple[int, list[int]]]:
    """Smaller sizes first, then fewer choices, then lower ones."""
    for smaller in range(1, size):
        yield smaller, choices
        for _ in range(8):
            yield smaller, []
    for at, choice in enumerate(choices):
        for length in (1, 2, 3):
            yield size, choices[:at] + choices[at + length :]
            yield max(1, size - 1), choices[:at] + choices[at + length :]
        for lower in (0, choice // 2, choice - 1, FLOATS):
            yield size, [*choices[:at], max(0, lower), *choices[at + 1 :]]
        for later in range(at + 1, min(at + 8, len(choices))):
            yield size, [*choices[:at], max(0, choice - 1), *choices[at + 1 : later], *choices[later + 1 :]]

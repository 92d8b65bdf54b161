"""Serves a proof file or a game to Reductio, in the JSON lines that docs/pipe.md describes.

The binary carries this file and runs it with `python3 -c`, so it uses the standard library alone.
"""

from __future__ import annotations

import sys

if __name__ == "__main__" and sys.path[:1] == [""]:
    del sys.path[0]  # A `random.py` in the working folder must not stand in for the library's.

import importlib.util
import json
import operator
import os
import random
import threading
import time
import traceback
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

MOST_MOVES = 100_000
MOST_CLAUSES = 5_000_000
MOST_CHOICES = 1_000_000
MOST_CANDIDATES = 400
LONGEST_QUOTE = 600
METHODS = ("moves", "goal", "mover", "winner", "encode", "solve", "show", "generate", "premise", "shrink")
ATTRIBUTES = ("wall", "floor", "agent", "symbols", "pieces")


class Fault(Exception):
    """What the author did wrong, in words that are ready to print."""


def whole_number(value: Any) -> int:
    """NumPy's integers are integers."""
    try:
        return operator.index(value)
    except TypeError:
        raise TypeError(f"it holds a {type(value).__name__}") from None


# Equal positions must have equal texts.
encoder = json.JSONEncoder(sort_keys=True, separators=(",", ":"), allow_nan=False, default=whole_number)


def require_text_keys(value: Any) -> None:
    """JSON would turn other keys into strings, and the author would get another value back."""
    if isinstance(value, dict):
        for key, item in value.items():
            if not isinstance(key, str):
                raise TypeError(f"a dict has the key {key!r}, which is no string")
            require_text_keys(item)
    elif isinstance(value, (list, tuple)):
        for item in value:
            require_text_keys(item)


def to_json(value: Any, function: str) -> str:
    try:
        text = encoder.encode(value)
        if "{" in text:
            require_text_keys(value)
    except (TypeError, ValueError, RecursionError) as error:
        raise Fault(f"`{function}` gave something that is not JSON: {error}") from None
    return text


def at_most(limit: int, items: Iterable[Any], function: str) -> list[Any]:
    if items is None or isinstance(items, (str, dict, bool, int)):
        raise Fault(f"`{function}` must give a list, not {items!r:.60}")
    listed = items if type(items) is list else list(islice(items, limit + 1))
    if len(listed) > limit:
        raise Fault(f"`{function}` gave over {limit} items; is it endless?")
    return listed


class Tape(random.Random):
    """Records its choices, and can be told them. Past the end of those it goes on from its seed."""

    def __init__(self, seed: int, script: list[int]) -> None:
        super().__init__(seed)
        self.script = script
        self.made: list[int] = []

    def __new__(cls, seed: int, script: list[int]) -> Tape:
        return super().__new__(cls)

    def _randbelow(self, bound: int) -> int:
        if len(self.made) < len(self.script):
            choice = min(self.script[len(self.made)], bound - 1)
        elif len(self.made) > MOST_CHOICES:
            raise Fault(f"`generate` made over {MOST_CHOICES} random choices; is it endless?")
        else:
            choice = super().getrandbits(bound.bit_length() + 64) % bound
        self.made.append(choice)
        return choice

    def getrandbits(self, count: int, /) -> int:
        return self._randbelow(1 << count)

    def random(self) -> float:
        return self._randbelow(1 << 53) / (1 << 53)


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
        # A high `random()` is often the simpler one, as when it decides against an edge.
        for lower in (0, choice // 2, choice - 1, 1 << 53):
            yield size, [*choices[:at], max(0, lower), *choices[at + 1 :]]
        for later in range(at + 1, min(at + 8, len(choices))):
            yield size, [*choices[:at], max(0, choice - 1), *choices[at + 1 : later], *choices[later + 1 :]]


class Host:
    def __init__(self, path: str) -> None:
        self.path = path
        self.module: Any = None
        # The author's function that is running, and the position that it has, for the message if it fails.
        self.function = "the file"
        self.index = 0

    def load(self) -> None:
        sys.path.insert(0, os.path.dirname(os.path.abspath(self.path)))
        sys.argv = [self.path]
        spec = importlib.util.spec_from_file_location("__proof__", self.path)
        assert spec and spec.loader
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        self.module = module

    def call(self, end: Any, function: str, *arguments: Any) -> Any:
        self.function = f"`{function}`"
        return getattr(end, function)(*arguments)

    def describe(self) -> str:
        def end(name: str) -> Any:
            value = getattr(self.module, name, None)
            if value is None or isinstance(value, (str, os.PathLike)):
                return value and os.fspath(value)
            if isinstance(value, type):
                raise Fault(f"{name} is a class; write `{name} = {value.__name__}()`")
            title = getattr(value, "name", None)
            return {
                "name": title if isinstance(title, str) else getattr(value, "__name__", type(value).__name__),
                "methods": [method for method in METHODS if callable(getattr(value, method, None))],
                "attributes": {key: getattr(value, key) for key in ATTRIBUTES if name == "GAME" and hasattr(value, key)},
            }

        names = vars(self.module)
        for slip, meant in (("SHAPE", "SHAPES"), ("CLAIMS", "CLAIM")):
            if slip in names and meant not in names:
                raise Fault(f"{slip} has no meaning; write {meant}")
        shapes = names.get("SHAPES") or []
        description = {name: end(name) for name in ("SOURCE", "TARGET", "GAME")}
        description |= {name: names.get(name) for name in ("CLAIM", "SIZE")}
        description |= {"SHAPES": [shapes] if isinstance(shapes, str) else list(shapes)}
        return to_json(description | {"reduce": callable(names.get("reduce"))}, "a constant")

    def turns(self, end: Any, positions: list[Any], is_bare: bool) -> str:
        goal, winner, mover = (None if is_bare else getattr(end, name, None) for name in ("goal", "winner", "mover"))
        turns = []
        for index, position in enumerate(positions):
            self.index = index
            won = to_move = None
            if goal and self.call(end, "goal", position):
                won = 0
            elif winner and (won := self.call(end, "winner", position)) is not None:
                won = player(won, "winner")
            elif mover:
                to_move = player(self.call(end, "mover", position), "mover")
            moves = at_most(MOST_MOVES, self.call(end, "moves", position), "moves") if won is None else []
            turns.append(f"[{'null' if won is None else won},{'null' if to_move is None else to_move},")
            turns[-1] += to_json(moves, "moves") + "]"
        return f"[{','.join(turns)}]"

    def generated(self, end: Any, seed: int, size: int, choices: list[int]) -> tuple[str, str]:
        """The instance, and the instance with the way that it was made."""
        tape = Tape(seed, choices)
        instance = self.call(end, "generate", tape, size)
        if instance is None:
            raise Fault("`generate` gave None; is its `return` missing?")
        text = to_json(instance, "generate")
        return text, f'{{"instance":{text},"origin":{{"size":{size},"choices":{tape.made}}}}}'

    def simpler(self, end: Any, instance: Any, size: int, choices: list[int]) -> str:
        current, found = to_json(instance, "generate"), {}
        for seed, (smaller, script) in enumerate(islice(simpler_choices(size, choices), 10 * MOST_CANDIDATES)):
            try:
                text, described = self.generated(end, seed, smaller, script)
            except Exception:  # noqa: BLE001, S112 - choices that no seed would make may break any generator.
                continue
            if (len(text), text) < (len(current), current):
                found[text] = described
        return f"[{','.join(found[text] for text in sorted(found, key=lambda it: (len(it), it))[:MOST_CANDIDATES])}]"

    def answer(self, request: dict[str, Any]) -> str:
        ask, instance = request["ask"], request.get("instance")
        end = getattr(self.module, request.get("of", ""), None)
        if ask == "describe":
            return self.describe()
        if ask == "reduce":
            return to_json(self.call(self.module, ask, instance), ask)
        if ask == "moves":
            return self.turns(end, request["positions"], request["bare"])
        if ask == "encode":
            clauses = at_most(MOST_CLAUSES, self.call(end, ask, instance), ask)
            return to_json([at_most(MOST_CLAUSES, clause, "encode") for clause in clauses], ask)
        if ask == "generate":
            return self.generated(end, request["seed"], request["size"], [])[1]
        if ask == "simpler":
            return self.simpler(end, instance, **request["origin"])
        if ask == "shrink":
            return to_json(list(islice(self.call(end, ask, instance), 10 * MOST_CANDIDATES)), ask)
        if ask == "solve":
            value = self.call(end, ask, instance)
            return to_json(value.item() if hasattr(value, "item") else value, ask)
        return to_json({"premise": bool, "show": str}[ask](self.call(end, ask, instance)), ask)

    def reply(self, line: bytes) -> str:
        self.function, self.index = "the file", 0
        try:
            if self.module is None:
                self.load()
            return f'{{"ok":{self.answer(json.loads(line))}}}'
        except (MemoryError, OverflowError) as error:
            if isinstance(error, MemoryError) or "index-sized" in str(error) or "ssize_t" in str(error):
                return '{"spent":true}'
            cause = f"{self.function} raised an exception:\n{self.trace(error)}"
        except Fault as fault:
            cause = str(fault)
        except BaseException as error:  # noqa: BLE001 - even `sys.exit()` costs only its case.
            cause = f"{self.function} raised an exception:\n{self.trace(error)}"
        # The author's code may have changed its argument, so the request is read again.
        request = json.loads(line)
        if "positions" in request:
            cause += f"\nin the position {json.dumps(request['positions'][self.index]):.{LONGEST_QUOTE}}"
        elif "instance" in request:
            cause += f"\non the instance {json.dumps(request['instance']):.{LONGEST_QUOTE}}"
        return json.dumps({"error": cause})

    @staticmethod
    def trace(error: BaseException) -> str:
        """The traceback, from the first frame that is the author's."""
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename.startswith("<"):
            frames = frames.tb_next
        return "".join(traceback.format_exception(type(error), error, frames, limit=-12)).rstrip()


def player(value: Any, function: str) -> int:
    # `True` would be player 1, which is seldom what its author meant of a winner.
    if value not in (0, 1) or (function == "winner" and isinstance(value, bool)):
        raise Fault(f"`{function}` must give the player 0 or 1, not {value!r:.60}")
    return int(value)


def end_with(parent: int) -> None:
    """Even in the middle of an endless loop."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def limit_memory(megabytes: int) -> None:
    if sys.platform == "linux":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_DATA)
        if megabytes < 1 << 40 and (most == resource.RLIM_INFINITY or megabytes << 20 < most):
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, most))


def serve(path: str, megabytes: int) -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # Whatever the author prints goes to standard error, and she can read nothing.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    threading.Thread(target=end_with, args=(os.getppid(),), daemon=True).start()
    limit_memory(megabytes)
    host = Host(path)
    for line in requests:
        replies.write(host.reply(line).encode() + b"\n")
        replies.flush()


if __name__ == "__main__":
    serve(sys.argv[1], int(sys.argv[2]))

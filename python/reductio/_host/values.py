"""An author's values: when two are the same, and how one is kept safe from her later changes."""

from __future__ import annotations

from collections import OrderedDict, deque
from collections.abc import Collection, Hashable, Iterable, Iterator
from copy import deepcopy
from enum import Enum
from itertools import chain, islice
from operator import length_hint
from typing import Any


class Fault(Exception):
    """What the author did wrong, in words that are ready to print."""


class Unusable(Exception):
    """Why a value cannot be an instance, a position or a name."""


class Row(list):  # type: ignore[type-arg]
    """An edge, a clause or the like in a data form. It is a list that also does for the tuple of its items."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return list.__eq__(self, as_list(other))

    def __ne__(self, other: object) -> bool:
        return list.__ne__(self, as_list(other))

    def __lt__(self, other: Any) -> bool:
        return list.__lt__(self, as_list(other))

    def __gt__(self, other: Any) -> bool:
        return list.__gt__(self, as_list(other))

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))


def as_list(value: Any) -> Any:
    return list(value) if isinstance(value, tuple) else value


def with_rows(data: Any) -> Any:
    """A data form in which each list of plain items that stands inside a list is a `Row`."""
    if isinstance(data, dict):
        return {key: with_rows(item) for key, item in data.items()}
    if isinstance(data, list) and not is_flat(data):
        return [Row(item) if isinstance(item, list) and is_flat(item) else with_rows(item) for item in data]
    return data


ATOMS = frozenset({type(None), bool, int, float, str, bytes})
SEQUENCES = frozenset({list, tuple, Row})


def is_flat(items: Iterable[Any]) -> bool:
    return ATOMS.issuperset(map(type, items))


def is_array(value: Any) -> bool:
    return type(value).__module__ == "numpy" and type(value).__name__ == "ndarray"


def compares_by_identity(value: Any) -> bool:
    kind: Any = type(value)
    return kind.__eq__ is object.__eq__


def fields_of(value: Any) -> dict[str, Any]:
    """The attributes of an object that is compared by value."""
    if compares_by_identity(value) or callable(value):
        raise Unusable(f"a `{type(value).__name__}` equals only itself; make it a dataclass, an Enum or a tuple")
    slots = [name for kind in type(value).__mro__ for name in vars(kind) if is_slot(vars(kind)[name])]
    if not slots and not hasattr(value, "__dict__"):
        raise Unusable(f"a `{type(value).__name__}` cannot be saved; make it a list, a tuple or a set")
    return {name: getattr(value, name) for name in slots if hasattr(value, name)} | getattr(value, "__dict__", {})


def is_slot(attribute: Any) -> bool:
    return type(attribute).__name__ == "member_descriptor"


def key_of(value: Any) -> Hashable:
    """Equal for equal values, and for a list and a tuple of equal items. Changing the value does not change it."""
    if type(value) in ATOMS:
        return value  # type: ignore[no-any-return]
    if isinstance(value, (list, tuple)):
        return keys_of(value)
    if isinstance(value, dict):
        pairs = zip(keys_of(value), keys_of(value.values()))
        return dict, tuple(pairs) if isinstance(value, OrderedDict) else frozenset(pairs)
    if isinstance(value, (set, frozenset)):
        return frozenset(keys_of(value))
    if isinstance(value, deque):
        return deque, keys_of(value)
    if isinstance(value, bytearray):
        return bytes(value)
    kind: Any = type(value)
    if is_array(value):
        return kind, value.shape, key_of(value.tolist())
    if hasattr(value, "__dataclass_fields__") and not compares_by_identity(value):
        compared = [name for name, field in value.__dataclass_fields__.items() if field.compare]
        return kind, keys_of([getattr(value, name, None) for name in compared])
    if isinstance(value, Enum):
        return value
    if isinstance(value, Hashable) and not compares_by_identity(value):
        return deepcopy(value)
    return kind, key_of(fields_of(value))


def keys_of(items: Collection[Any]) -> tuple[Hashable, ...]:
    # Most positions are rows of numbers or strings, which need no call for each item.
    kinds = set(map(type, items))
    if kinds <= ATOMS:
        return tuple(items)
    if kinds <= SEQUENCES and is_flat(chain.from_iterable(items)):
        return tuple(map(tuple, items))
    return tuple(map(key_of, items))


def copy_of(value: Any) -> Any:
    """A deep copy, which is quicker than the library's on the usual kinds."""
    kind = type(value)
    if kind in ATOMS:
        return value
    if kind is dict:
        return dict(zip(value, copies_of(value.values())))
    if kind in SEQUENCES or kind is set or kind is frozenset:
        return kind(copies_of(value))
    return deepcopy(value)


def copies_of(items: Collection[Any]) -> Iterable[Any]:
    kinds = set(map(type, items))
    if kinds <= ATOMS:
        return items
    if len(kinds) == 1 and kinds <= SEQUENCES and is_flat(chain.from_iterable(items)):
        return map(kinds.pop(), items)
    return map(copy_of, items)


def at_most(limit: int, items: Any, function: str) -> Iterator[Any]:
    """The items one by one, so that each can be taken before a generator resumes."""
    if isinstance(items, (str, dict)) or not hasattr(items, "__iter__"):
        raise Fault(f"`{function}` must give a list, not {items!r:.60}")
    rest = iter(items)
    yield from islice(rest, limit)
    for _ in rest:
        raise Fault(f"`{function}` gave over {limit} items; is it endless?")


def weight(key: Any) -> int:
    """It grows with the items of the first two levels."""
    if isinstance(key, (tuple, frozenset)):
        return 30 + 3 * len(key) + 2 * sum(len(it) for it in key if isinstance(it, (tuple, frozenset)))
    return 10 + length_hint(key) // 100


class Positions:
    """The positions of one search. Reductio knows each by its number, its handle."""

    # What comparing and copying have cost, in steps of the author's code.
    steps = 0

    @classmethod
    def take_steps(cls) -> int:
        steps, cls.steps = cls.steps, 0
        return steps

    def __init__(self) -> None:
        self.handles: dict[Hashable, int] = {}
        self.values: dict[int, Any] = {}

    def handle_of(self, value: Any) -> int:
        key = key_of(value)
        Positions.steps += weight(key)
        return self.handles.setdefault(key, len(self.handles))

    def keep(self, value: Any) -> int:
        """Of equal values, the first that the author made stands for all."""
        handle = self.handle_of(value)
        if handle not in self.values:
            self.values[handle] = copy_of(value)
        return handle

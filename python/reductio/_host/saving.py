"""Values as JSON. What JSON lacks is an object with a tag, such as `{"$tuple": [1, 2]}`; docs/proofs.md lists them.

Reading never runs what a file names: it only fills in classes that the author's code has loaded.
"""

from __future__ import annotations

import importlib
import json
import math
import os
import sys
from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from enum import Enum
from numbers import Number
from typing import Any

from .values import Fault, Row, Unusable, fields_of, is_array, key_of

# The name of the proof's module, which is the one that `multiprocessing` gives it in a new process.
PROOF = "__mp_main__"
LIBRARIES = ("collections", "decimal", "fractions", "numpy")
PLAIN = frozenset({type(None), bool, int, str})
BASES: tuple[type, ...] = (tuple, list, dict, set, frozenset, str, int, float)


def plain_item(value: Any) -> Any:
    if hasattr(value, "tolist"):  # NumPy's scalars and arrays.
        return value.tolist()
    if isinstance(value, (set, frozenset)):
        return sorted(value, key=key_of)  # type: ignore[arg-type]
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return list(value)
    raise TypeError(f"it holds a {type(value).__name__}")


# For what Reductio itself reads, to which every collection is a list.
plain = json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=plain_item).encode


def saved(value: Any) -> str:
    return plain(tagged(value))


def restored(text: str) -> Any:
    return json.loads(text, object_hook=untagged)


def tagged(value: Any) -> Any:
    kind = type(value)
    if kind in PLAIN:
        return value
    if kind is list:
        if value and set(map(type, value)) == {Row}:
            return {"$rows": list(map(tagged_items, value))}
        return tagged_items(value)
    if kind is tuple or kind is Row:
        return {"$tuple" if kind is tuple else "$row": tagged_items(value)}
    if kind is dict:
        if all(type(key) is str and not key.startswith("$") for key in value):
            return dict(zip(value, map(tagged, value.values())))
        return {"$dict": list(map(tagged_items, value.items()))}
    if kind is set or kind is frozenset:
        return {f"${kind.__name__}": sorted(tagged_items(value), key=plain)}
    if kind is float:
        return value if math.isfinite(value) else {"$float": str(value)}
    if kind is bytes or kind is bytearray:
        return {f"${kind.__name__}": value.hex()}
    if kind is range:
        return {"$range": [value.start, value.stop, value.step]}
    state, name = state_of(value), name_of(kind)
    if find_class(name) is kind:
        return {"$object": [name, tagged(state)]}
    raise Unusable(f"the class `{kind.__name__}` must be defined at the top of a file")


def tagged_items(items: Any) -> list[Any]:
    return list(items) if PLAIN.issuperset(map(type, items)) else list(map(tagged, items))


def state_of(value: Any) -> Any:
    """What `rebuilt` makes the value from."""
    if isinstance(value, Enum):
        return value.value
    if is_array(value):
        return [value.dtype.str, list(value.shape), value.ravel().tolist()]
    if type(value).__module__ == "numpy":
        return value.item()
    if isinstance(value, defaultdict):
        return [dict(value), None if value.default_factory is None else [value.default_factory()]]
    if isinstance(value, deque):
        return [list(value), value.maxlen]
    for base in BASES:
        if isinstance(value, base):
            return base(value)
    return str(value) if isinstance(value, Number) else fields_of(value)


def rebuilt(name: str, state: Any) -> Any:
    kind: Any = find_class(name)
    if kind is None:
        raise Fault(f"the instance holds a `{name}`, but there is no such class")
    if name == "numpy:ndarray":
        return sys.modules["numpy"].array(state[2], dtype=state[0]).reshape(state[1])
    if issubclass(kind, defaultdict):
        items, default = state
        return kind(default and (lambda: restored(saved(default[0]))), items)
    if issubclass(kind, deque):
        return kind(*state)
    if issubclass(kind, tuple) and not issubclass(kind, Enum):
        return tuple.__new__(kind, state)
    if issubclass(kind, (Enum, Number, *BASES)) or name in ("numpy:bool", "numpy:bool_"):
        return kind(state)
    if kind.__eq__ is object.__eq__:
        raise Fault(f"the instance holds a `{name}`, which is not compared by value")
    value = object.__new__(kind)
    for field, item in state.items():
        object.__setattr__(value, field, item)
    return value


TAGS: dict[str, Callable[[Any], Any]] = {
    "$tuple": tuple,
    "$row": Row,
    "$rows": lambda rows: list(map(Row, rows)),
    "$dict": dict,
    "$set": set,
    "$frozenset": frozenset,
    "$float": float,
    "$bytes": bytes.fromhex,
    "$bytearray": bytearray.fromhex,
    "$range": lambda bounds: range(*bounds),
    "$object": lambda parts: rebuilt(*parts),
}


def untagged(pairs: dict[str, Any]) -> Any:
    if len(pairs) != 1 or (tag := next(iter(pairs))) not in TAGS:
        return pairs
    try:
        return TAGS[tag](pairs[tag])
    except (TypeError, ValueError, AttributeError, LookupError) as error:
        raise Fault(f"the instance has a malformed `{tag}`: {error}") from None


def proof_name() -> str:
    return os.path.splitext(os.path.basename(sys.modules[PROOF].__file__ or ""))[0]


def name_of(kind: type) -> str:
    """The proof's own classes go by its file, as they do for another proof that imports it."""
    return f"{proof_name() if kind.__module__ == PROOF else kind.__module__}:{kind.__qualname__}"


def find_class(name: str) -> type | None:
    home, _, path = name.partition(":")
    if home in LIBRARIES:
        importlib.import_module(home)
    # A file that has been renamed since still has its classes.
    module = sys.modules[PROOF] if home == proof_name() else sys.modules.get(home, sys.modules[PROOF])
    found: Any = module
    for part in path.split("."):
        found = vars(found).get(part) if hasattr(found, "__dict__") else None
    if isinstance(found, type):
        return found
    # As in `Position = namedtuple("P", ...)`.
    return next((it for it in vars(module).values() if isinstance(it, type) and it.__qualname__ == path), None)

"""Names that are nearly right. Ignoring one would test another proof than the author meant.

A name that her code reads is a helper of her own, and no slip.
"""

from __future__ import annotations

import ast
from collections.abc import Iterable
from types import ModuleType
from typing import Any

from .instrument import OwnFile
from .values import Fault

CONSTANTS = ("SOURCE", "TARGET", "SHAPES", "CLAIM", "SIZE")
CLAIMS = ("equivalent", "opposite", "parsimonious")
# A problem that lacks `moves`, `encode` and `solve` is refused anyway.
OPTIONAL_METHODS = ("goal", "mover", "winner", "show", "generate", "premise", "shrink")
ATTRIBUTES = ("wall", "floor", "agent", "symbols", "pieces")


def refuse_slips(module: ModuleType, objects: dict[str, Any], files: list[OwnFile]) -> None:
    nodes = [node for file in files for node in ast.walk(file.tree)]
    read = {it.id for it in nodes if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Load)}
    read_attributes = {it.attr for it in nodes if isinstance(it, ast.Attribute) and isinstance(it.ctx, ast.Load)}
    defined = {it.id for it in nodes if isinstance(it, ast.Name)}
    defined |= {it.name for it in nodes if isinstance(it, ast.FunctionDef)}
    names = vars(module)
    missing = [name for name in CONSTANTS if name not in names and "reduce" in names]
    for name in sorted(defined.intersection(names)):
        is_unused = name not in read | read_attributes
        is_claim = isinstance(names[name], str) and names[name] in CLAIMS
        if (is_unused or is_claim) and not callable(names[name]) and (meant := nearest(name, missing)):
            raise Fault(f"`{name}` has no meaning; write {meant}")
        meant = nearest(name, OPTIONAL_METHODS) if is_unused and callable(names[name]) else None
        if meant and not any(hasattr(end, meant) for end in objects.values()):
            advice = "; to narrow a problem of the catalogue, let `reduce` give None" if meant == "premise" else ""
            raise Fault(f"`{name}` has no meaning outside an object; `{meant}` is a method of a problem{advice}")
    for role, end in objects.items():
        is_board = role == "GAME" or hasattr(end, "wall")
        lacking = [name for name in OPTIONAL_METHODS + ATTRIBUTES * is_board if not hasattr(end, name)]
        for name in sorted(defined.intersection(dir(end)) - read_attributes - read):
            if end is not module and name in missing:
                raise Fault(f"{role} has `{name}`, which has no meaning there; write it at the top of the file")
            is_known = name in OPTIONAL_METHODS + ATTRIBUTES + ("moves",)
            if not is_known and (meant := nearest(name, lacking)):
                raise Fault(f"{role} has `{name}`, which has no meaning; write `{meant}`")


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that differs at most in case, a prefix such as `is_`, and one slip of the hand."""
    word = name.lower().removeprefix("is_").removeprefix("get_").removeprefix("max_")
    for candidate in known:
        other = candidate.lower()
        is_swapped = sorted(word) == sorted(other) and sum(map(str.__ne__, word, other)) == 2
        if word == other or is_swapped or word in shortened(other) or other in shortened(word):
            return candidate
    return None


def shortened(word: str) -> set[str]:
    return {word[:at] + word[at + 1 :] for at in range(len(word))}

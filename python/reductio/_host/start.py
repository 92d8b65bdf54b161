"""Run by `python3 -c`. The first line of its input holds the other modules' source, by name."""

from __future__ import annotations

import sys

if __name__ == "__main__" and sys.path[:1] == [""]:
    del sys.path[0]  # A `random.py` in the working folder must not stand in for the library's.

import importlib
import importlib.machinery
import json
import os
from types import ModuleType

PACKAGE = "_reductio_host"


class Sent:
    """Finds and loads the modules that were sent. Each is compiled only if it is needed."""

    def __init__(self, sources: dict[str, str]) -> None:
        self.sources = {PACKAGE: ""} | {f"{PACKAGE}.{name}": source for name, source in sources.items()}

    def find_spec(self, name: str, path: object, target: object = None) -> importlib.machinery.ModuleSpec | None:
        if name not in self.sources:
            return None
        return importlib.machinery.ModuleSpec(name, self, is_package=name == PACKAGE)  # type: ignore[arg-type]

    def create_module(self, spec: object) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        exec(compile(self.sources[module.__name__], f"<{module.__name__}>", "exec"), vars(module))


if __name__ == "__main__":
    requests = os.fdopen(os.dup(0), "rb")
    sys.meta_path.insert(0, Sent(json.loads(requests.readline())))
    importlib.import_module(f"{PACKAGE}.serve").serve(requests, *sys.argv[1:])

"""The process: it reads requests, and turns whatever the author's code does into a reply."""

from __future__ import annotations

import ast
import json
import os
import sys
import threading
import time
from contextlib import suppress
from typing import NoReturn

from . import FOLDER
from .answers import Answers
from .instrument import OwnFiles, Steps
from .saving import restored
from .values import Fault, Positions, Unusable

LONGEST_QUOTE = 600
OUT_OF_MEMORY = '"spent":true'
OUT_OF_STEPS = '"spent":"steps"'


class Host:
    def __init__(self, path: str, mutant: tuple[int, int] | None) -> None:
        self.path = path
        self.own = OwnFiles(mutant)
        self.answers: Answers | None = None
        self.reported: set[int] = set()

    def reply(self, line: str) -> str:
        """Beside the answer it has the steps that were taken and the statements that ran for the first time."""
        steps = Steps()
        try:
            self.answers = self.answers or Answers(self.path, self.own)
            self.answers.function, self.answers.position = "the file", None
            request = restored(line)
            ask, steps = request.pop("ask"), Steps(request.pop("steps", sys.maxsize))
            if ask not in ("moves", "names"):
                self.answers.positions = Positions()
            outcome = f'"ok":{getattr(self.answers, ask)(**request)}'
        except BaseException as error:  # Even `sys.exit()` costs only its case.
            outcome = OUT_OF_STEPS if steps.is_overdrawn else self.failure(error, line)
        # The author's code may have caught the exception, and gone on to a wrong answer.
        if steps.is_overdrawn:
            outcome = OUT_OF_STEPS
        new = self.own.ran - self.reported
        self.reported |= new
        return f'{{{outcome},"steps":{steps.taken() + Positions.take_steps()},"ran":{list(new)}}}'

    def failure(self, error: BaseException, line: str) -> str:
        function, position = (self.answers.function, self.answers.position) if self.answers else ("the file", None)
        if self.answers:
            self.answers.positions = Positions()
        is_too_large = isinstance(error, OverflowError) and ("index-sized" in str(error) or "ssize_t" in str(error))
        if isinstance(error, MemoryError) or is_too_large:
            return OUT_OF_MEMORY
        if isinstance(error, Fault):
            cause = str(error)
        elif isinstance(error, Unusable):
            cause = f"{function} gave a value that cannot be kept: {error}"
        else:
            cause = f"{function} raised an exception:\n{trace(error)}"
        # The author's code may have changed its argument, so the request is read again.
        request = json.loads(line)
        if "positions" in request:
            cause += f"\nin the position {position!r:.{LONGEST_QUOTE}}"
        elif "instance" in request:
            cause += f"\non the instance {json.dumps(request['instance']):.{LONGEST_QUOTE}}"
        return f'"error":{json.dumps(cause)}'


def trace(error: BaseException) -> str:
    """The traceback, from the first frame that is the author's."""
    import traceback

    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename.startswith(("<", FOLDER, ast.__file__)):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames, limit=-12)).rstrip()


def end_with(parent: int) -> NoReturn:
    """Even in the middle of an endless loop."""
    while os.getppid() == parent:
        time.sleep(0.5)
    end()


def end() -> NoReturn:
    """Reductio has gone without stopping this process, and so without removing these files."""
    import shutil

    shutil.rmtree(FOLDER, ignore_errors=True)
    with suppress(OSError):
        os.rmdir(os.path.dirname(FOLDER))
    os._exit(1)


def limit_memory(megabytes: int) -> None:
    if sys.platform == "linux":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_DATA)
        if megabytes < 1 << 40 and (most == resource.RLIM_INFINITY or megabytes << 20 < most):
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, most))


def serve(path: str, megabytes: str, *mutant: str) -> NoReturn:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # Whatever the author prints goes to standard error, and she can read nothing.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    threading.Thread(target=end_with, args=(os.getppid(),), daemon=True).start()
    limit_memory(int(megabytes))
    host = Host(path, (int(mutant[0]), int(mutant[1])) if mutant else None)
    with suppress(BrokenPipeError):
        for line in requests:
            replies.write(host.reply(line.decode()).encode() + b"\n")
            replies.flush()
    end()

"""Running the manual's commands as they stand there."""

from __future__ import annotations

import os
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]


def bash(script: str, variables: dict[str, str], folder: Path = Path()) -> str:
    words = ["bash", "-euc", script]
    done = subprocess.run(words, cwd=folder, env=os.environ | variables, capture_output=True, text=True, check=False)
    assert done.returncode == 0, script + done.stdout + done.stderr
    return done.stdout


def documented(page: str, start: str) -> str:
    """The first command of the page that starts like this, in an indented block or else in a sentence."""
    text = (ROOT / page).read_text()
    commands = re.findall(r"^    (.*?)(?:  +#.*)?$", text, re.MULTILINE) + re.findall(r"`([^`\n]+)`", text)
    return next(command for command in commands if command.startswith(start))

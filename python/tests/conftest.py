import json
import os
import shlex
import subprocess
import sysconfig
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"])


@pytest.fixture
def run():
    """Runs a command line, and gives its exit code and all that it printed."""

    def run(line):
        done = subprocess.run(shlex.split(line), capture_output=True, text=True, check=False)
        return done.returncode, done.stdout + done.stderr

    return run


@pytest.fixture
def verify():
    """Verifies the text of a proof file, and gives the exit code and the report's summary."""

    def verify(text, flags="", name="proof.py"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
        words = ["reductio", "verify", name, "--seed", "1", "--format", "json", *shlex.split(flags)]
        done = subprocess.run(words, capture_output=True, text=True, check=False)
        assert done.stdout, done.stderr
        return done.returncode, json.loads(done.stdout)["reductions"][0]

    return verify

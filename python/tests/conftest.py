import os
import shlex
import subprocess
import sysconfig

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

"""`python -m reductio` is the command, with proof files run in this interpreter."""

import os
import subprocess
import sys

from . import Error, _command, _environment


def main() -> int:
    try:
        words = [_command(), *sys.argv[1:]]
    except Error as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    if os.name == "posix":
        # Signals must reach the command itself, so that it prints its partial report.
        os.execve(words[0], words, _environment())
    return subprocess.run(words, env=_environment(), check=False).returncode


if __name__ == "__main__":
    sys.exit(main())

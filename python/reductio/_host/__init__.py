"""Serves a proof file or a game to Reductio, in the JSON lines that docs/pipe.md describes.

The binary carries these files and unpacks them into a temporary folder, so they use the standard library alone.
"""

import os

FOLDER = os.path.dirname(__file__)

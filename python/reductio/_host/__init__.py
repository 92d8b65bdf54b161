"""Serves a proof file or a game to Reductio, in the JSON lines that docs/pipe.md describes.

The binary carries these files and sends them to `start.py`, so they use the standard library alone.
"""

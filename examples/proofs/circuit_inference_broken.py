"""Asks whether the output can be inferred to be a mine."""

import circuit_inference as sound

SOURCE, CLAIM, SIZE, TARGET = sound.SOURCE, sound.CLAIM, sound.SIZE, sound.TARGET


def reduce(circuit):
    return sound.reduce(circuit, doubt=0)

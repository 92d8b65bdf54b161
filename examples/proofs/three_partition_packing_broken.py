"""Lays the rows end to end, with nothing to keep a strip from lying across two of them."""

import three_partition_packing as sound

SOURCE, SHAPES, SIZE, TARGET = sound.SOURCE, sound.SHAPES, sound.SIZE, sound.TARGET


def reduce(instance):
    box = sound.reduce(instance)
    return box and box | {"skyline": box["skyline"] * box["height"], "height": 1}

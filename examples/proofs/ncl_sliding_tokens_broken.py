"""Its AND looks at only one of the two red edges."""

import ncl_sliding_tokens as sound

SOURCE, SHAPES, TARGET = sound.SOURCE, sound.SHAPES, sound.TARGET


def reduce(graph):
    return sound.reduce(graph, reds_that_count=1)

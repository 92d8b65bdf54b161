"""A wire feeds four gates. Any further gate gets a loose end, which may have either value."""

from collections import Counter

SOURCE = TARGET = "circuit-sat"


def reduce(circuit):
    loose, uses = sum(len(gate) - 1 for gate in circuit["gates"]), Counter()
    ends = iter(range(loose))

    def feed(wire):
        uses[wire] += 1
        return loose + wire if uses[wire] <= 4 else next(ends)

    gates = [[kind, *map(feed, wires)] for kind, *wires in circuit["gates"]]
    return {"inputs": loose + circuit["inputs"], "gates": gates, "output": loose + circuit["output"]}

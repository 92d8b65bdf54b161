"""SAT to 3-colouring (Karp 1972; Garey, Johnson and Stockmeyer 1976), with the textbook's chain of OR gadgets.

A triangle names the colours true, false and spare. Literals are true or false. An OR gadget is a triangle whose output
can be true only if one of its two inputs is, and can be made true whenever one is.
"""

from itertools import count

SOURCE = "sat"
TARGET = "colouring"
TRUE, FALSE, SPARE = range(3)


def vertex_of(literal):
    return 1 + 2 * abs(literal) + (literal < 0)


def reduce(formula):
    edges = [(TRUE, FALSE), (FALSE, SPARE), (SPARE, TRUE)]
    for x in range(1, formula["variables"] + 1):
        edges += [(vertex_of(x), vertex_of(-x)), (vertex_of(x), SPARE), (vertex_of(-x), SPARE)]
    fresh = count(3 + 2 * formula["variables"])
    for clause in formula["clauses"]:
        so_far = FALSE
        for literal in clause:
            left, right, output = next(fresh), next(fresh), next(fresh)
            edges += [(so_far, left), (vertex_of(literal), right), (left, right), (left, output), (right, output)]
            edges.append((output, SPARE))
            so_far = output
        edges.append((so_far, FALSE))
    return {"vertices": next(fresh), "edges": edges, "k": 3}

"""3-SAT to vertex cover (Garey and Johnson 1979), for clauses of any width.

An edge for each variable takes one vertex of the cover: the true literal. A clique for each clause takes all of its
vertices but one, and the edge from that one to its literal is covered only if the literal is true.
"""

from itertools import combinations

SOURCE = "sat"
TARGET = "vertex-cover"


def vertex_of(literal):
    return 2 * (abs(literal) - 1) + (literal < 0)


def reduce(formula):
    if [] in formula["clauses"]:
        return None
    count = formula["variables"]
    vertices, k = 2 * count, count
    edges = [(vertex_of(x), vertex_of(-x)) for x in range(1, count + 1)]
    for clause in formula["clauses"]:
        clique = range(vertices, vertices + len(clause))
        edges += combinations(clique, 2)
        edges += zip(clique, map(vertex_of, clause))
        vertices, k = vertices + len(clause), k + len(clause) - 1
    return {"vertices": vertices, "edges": edges, "k": k}

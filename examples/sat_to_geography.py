#!/usr/bin/env python3
"""SAT to Geography: reads DIMACS on standard input and prints a graph.

The first player walks through one diamond for each variable, and so picks its value. The second then names a
clause, and the first a literal of it. From there the only edge leads back to that literal's side of its diamond.
The second player is stuck exactly if the token has been there, that is, if the literal is true.

With --bug a literal's edge forgets its sign. Every satisfiable formula still passes.
"""
import itertools
import sys

header, *lines = [line.split() for line in sys.stdin if line.strip() and not line.startswith("c")]
variables = int(header[2])
clauses = [[int(word) for word in line[:-1]] for line in lines]

new_vertex = itertools.count().__next__
edges = []
side = {}

start = top = new_vertex()
for variable in range(1, variables + 1):
    side[variable], side[-variable], bottom = new_vertex(), new_vertex(), new_vertex()
    edges += [(top, side[variable]), (top, side[-variable]), (side[variable], bottom), (side[-variable], bottom)]
    top = bottom

challenge = new_vertex()
edges.append((top, challenge))
for clause in clauses:
    defence = new_vertex()
    edges.append((challenge, defence))
    for literal in clause:
        claim = new_vertex()
        edges += [(defence, claim), (claim, side[abs(literal) if "--bug" in sys.argv else literal])]

print("vertices", new_vertex())
print("start", start)
for tail, head in edges:
    print("edge", tail, head)

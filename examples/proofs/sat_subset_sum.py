"""3-SAT to subset sum (after Karp 1972), in the textbook's form with decimal digits.

Each literal is a number with a 1 in the digit of its variable and in those of its clauses. A clause's digit must reach
4, and two fillers can add up to 3. No digit can pass 9, so nothing carries.
"""

from itertools import count

SOURCE = "sat"
SHAPES = ["three-distinct"]
TARGET = "subset-sum"


def reduce(formula, fillers=(1, 2)):
    digits = (10**place for place in count())
    clauses = [(clause, next(digits)) for clause in formula["clauses"]]
    numbers = [filler * digit for _, digit in clauses for filler in fillers]
    target = sum(4 * digit for _, digit in clauses)
    for x in range(1, formula["variables"] + 1):
        own = next(digits)
        numbers += [own + sum(digit for clause, digit in clauses if literal in clause) for literal in (x, -x)]
        target += own
    return {"numbers": numbers, "target": target}

"""A clause's gadget asks for an odd number of true literals."""

SOURCE = "one-in-three"


class Parity:
    def encode(self, clauses):
        for j, clause in enumerate(clauses):
            yield [(f"{j},0", False)]
            yield [(f"{j},{len(clause)}", True)]
            for i, x in enumerate(clause):
                for odd in (False, True):
                    for true in (False, True):
                        yield [(f"{j},{i}", not odd), (abs(x), (x > 0) != true), (f"{j},{i + 1}", odd != true)]


TARGET = Parity()


def reduce(formula):
    return formula["clauses"]

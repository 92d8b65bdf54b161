"""An element that is in no set gets no clause."""

SOURCE, TARGET = "exact-cover", "one-in-three"


def reduce(cover):
    holders = {}
    for number, members in enumerate(cover["sets"], 1):
        for element in members:
            holders.setdefault(element, []).append(number)
    return {"variables": len(cover["sets"]), "clauses": list(holders.values())}

"""A large set is cut into pieces of five, and nothing ties the pieces together."""

SOURCE = TARGET = "exact-cover"


def reduce(cover):
    return {**cover, "sets": [members[at : at + 5] for members in cover["sets"] for at in range(0, len(members), 5)]}

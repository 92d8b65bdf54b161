"""Half of the total goes through a float."""

SOURCE, TARGET = "partition", "subset-sum"


def reduce(partition):
    total = sum(partition["numbers"])
    if total % 2:
        return {"numbers": [2], "target": 1}
    return {"numbers": partition["numbers"], "target": int(total / 2)}

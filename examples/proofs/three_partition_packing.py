"""3-partition to packing rectangles (Demaine and Demaine 2007), as we reconstruct it.

Each number becomes a strip of height 1, and the box has m rows. The strips are made longer than m, so that none can be
turned upright. Each lies strictly between a quarter and a half of a row, so a full row holds exactly three.
"""

SOURCE = "three-partition"
SHAPES = ["strict"]
SIZE = 3


class Packing:
    """Fill a box with rectangles, which may be turned. Each move lays one in the lowest, leftmost gap."""

    def moves(self, box):
        skyline, pieces = box["skyline"], box["pieces"]
        floor = min(skyline)
        left = skyline.index(floor)
        for piece in pieces:
            rest = pieces.copy()
            rest.remove(piece)
            for width, height in (piece, piece[::-1]):
                if skyline[left : left + width] == [floor] * width and floor + height <= box["height"]:
                    raised = skyline[:left] + [floor + height] * width + skyline[left + width :]
                    yield box | {"skyline": raised, "pieces": rest}

    def goal(self, box):
        return not box["pieces"]

    def show(self, box):
        pieces = " ".join(f"{width}x{height}" for width, height in box["pieces"])
        return f"a box of {len(box['skyline'])}x{box['height']}; left to lay: {pieces or 'none'}"


TARGET = Packing()


def reduce(instance):
    numbers = instance["numbers"]
    rows = len(numbers) // 3
    if rows == 0:
        return None
    width = sum(numbers) // rows + 3 * rows
    pieces = sorted([number + rows, 1] for number in numbers)
    return {"skyline": [0] * width, "height": rows, "pieces": pieces}

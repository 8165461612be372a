"""The loops that fill a chart of the course: distances, what a heading adds, and rivals."""

from math import cos, radians, sin

from pacenote.games.cirque.bots.model import Flags, Floats, Ints
from pacenote.kit.solving.compiled import kernel

HEADINGS = 24
STRIDE = 3.0
"""A move is reckoned in strides of so many inches."""
STRIDES = (0.0, 0.08, 0.17, 0.27, 0.26, 0.22)
"""It tells how often a move is of no strides, of one, and so on."""
STAGES = len(STRIDES)


@kernel
def flood(
    far: Floats,
    going: Floats,
    toll: Floats,
    steps: Ints,
    lengths: Floats,
    queue: Ints,
    queued: Flags,
) -> None:
    """Lower each point's `far` to the cheapest way to a point that already has one.

    `going` is the cost of an inch, and infinite round the border. A `toll` is paid on entering.
    Each step is an offset to a neighbour, and another to a point on the way there.
    """
    size = len(far)
    first = waiting = 0
    for point in range(size):
        queued[point] = far[point] < 1e12
        if queued[point]:
            queue[waiting] = point
            waiting += 1
    while waiting:
        point = queue[first]
        first, waiting = (first + 1) % size, waiting - 1
        queued[point] = False
        for step in range(len(lengths)):
            other = point + steps[step, 0]
            cost = far[point] + lengths[step] * max(going[other], going[point + steps[step, 1]])
            if toll[point] > toll[other]:
                cost += toll[point]
            if cost < far[other] - 0.01:
                far[other] = cost
                if queued[other]:
                    continue
                queued[other] = True
                # The nearer points go first, or most would be lowered many times over.
                if waiting and cost < far[queue[first]]:
                    first = (first + size - 1) % size
                    queue[first] = other
                else:
                    queue[(first + waiting) % size] = other
                waiting += 1


@kernel
def sweep(
    extra: Floats,
    order: Ints,
    corners: Ints,
    weights: Floats,
    regret: Floats,
    fits: Flags,
    turning: Floats,
    brake: float,
    manhandle: float,
) -> None:
    """Improve `extra[point, heading, turns left, strides left]`: the inches that will be wasted.

    One stride wastes `regret`, and ends among four `corners`. `turning` prices each size of turn.
    With no turns and no strides left a new move begins, so that entry is the chart's.
    """
    most = extra.shape[2] - 1
    for point in order:
        for heading in range(HEADINGS):
            for turns in range(most + 1):
                stopped = extra[point, heading, turns, 0] + brake
                for strides in range(1, STAGES):
                    onward = regret[point, heading]
                    for corner in range(4):
                        there = extra[corners[point, heading, corner], heading, turns, strides - 1]
                        onward += weights[point, heading, corner] * there
                    extra[point, heading, turns, strides] = min(onward, stopped + strides * STRIDE)
        for turns in range(1, most + 1):
            for heading in range(HEADINGS):
                extra[point, heading, turns, 0] = extra[point, heading, turns - 1, 0]
                for side in range(-1, 2, 2):
                    for swing in range(1, len(turning)):
                        swung = (heading + HEADINGS + side * swing) % HEADINGS
                        if not fits[point, swung]:
                            break
                        for strides in range(STAGES):
                            turned = extra[point, swung, turns - 1, strides] + turning[swing]
                            if turned < extra[point, heading, turns, strides]:
                                extra[point, heading, turns, strides] = turned
        least = 1e9
        for heading in range(HEADINGS):
            mean = 0.0
            for strides in range(1, STAGES):
                mean += STRIDES[strides] * extra[point, heading, most, strides]
            extra[point, heading, 0, 0] = mean
            least = min(least, mean)
        for heading in range(HEADINGS):
            extra[point, heading, 0, 0] = min(extra[point, heading, 0, 0], least + manhandle)


@kernel
def crowd(going: Floats, rivals: Floats, room: float, price: float) -> None:
    """Add a `price` to each point, an inch from the next, that has less `room` from a rival.

    A rival is x, y, heading, width and length.
    """
    for rival in range(len(rivals)):
        x, y = rivals[rival, 0], rivals[rival, 1]
        half, length = rivals[rival, 3] / 2, rivals[rival, 4]
        dx, dy = sin(radians(rivals[rival, 2])), -cos(radians(rivals[rival, 2]))
        reach = length + half + room
        for row in range(max(int(y - reach), 0), min(int(y + reach) + 1, going.shape[0])):
            for column in range(max(int(x - reach), 0), min(int(x + reach) + 1, going.shape[1])):
                ahead = (column - x) * dx + (row - y) * dy
                aside = (row - y) * dx - (column - x) * dy
                if -length - room < ahead < room and abs(aside) < half + room:
                    going[row, column] += price

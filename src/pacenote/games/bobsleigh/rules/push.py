"""Chapter 2 covers the push start."""

from pacenote.games.bobsleigh.orders import Push

STANDARD = 500  # 2.1
MOST_EASE = 20  # 2.4


def price(push: Push) -> int:
    """Return a push's points (2.2 to 2.4). Easing up has a negative price."""
    if push.kind == "ease":
        return -2 * push.hundredths
    return ((1 << push.hundredths) - 1) * (2 if push.kind == "permanent" else 1)


def push_time(cut_for_good: int, push: Push) -> int:
    return STANDARD - cut_for_good + (push.hundredths if push.kind == "ease" else -push.hundredths)


def affordable(points: int, most_ease: int) -> list[Push]:
    """Return every push that so many points can buy, the standard one first."""
    sizes = range(1, points.bit_length() + 1)
    cuts = [Push("cut", size) for size in sizes] + [Push("permanent", size) for size in sizes]
    eased = [Push("ease", size) for size in range(1, most_ease + 1)]
    return [Push(), *(cut for cut in cuts if price(cut) <= points), *eased]

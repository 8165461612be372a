"""Times as a timekeeper writes them."""


def clock(seconds: float) -> str:
    """`3:07`, or `0:44.88` where there are hundredths."""
    minutes, hundredths = divmod(round(abs(seconds) * 100), 6000)
    whole, fraction = divmod(hundredths, 100)
    return f"{'-' if round(seconds * 100) < 0 else ''}{minutes}:{whole:02}" + (
        f".{fraction:02}" * (fraction > 0)
    )

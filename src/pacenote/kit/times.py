"""Times as a timekeeper writes them."""


def clock(seconds: float, in_hundredths: bool = False) -> str:
    """Write a time as `3:07`, or as `0:44.88` where there are hundredths or they are wanted."""
    minutes, hundredths = divmod(round(abs(seconds) * 100), 6000)
    whole, fraction = divmod(hundredths, 100)
    sign = "-" if round(seconds * 100) < 0 else ""
    return f"{sign}{minutes}:{whole:02}" + (f".{fraction:02}" if fraction or in_hundredths else "")

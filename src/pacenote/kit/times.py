"""Times as a timekeeper writes them."""

from pacenote.core.language import figure


def clock(seconds: float, in_hundredths: bool = False) -> str:
    """Write a time as `3:07`, or as `0:44.88` where there are hundredths or they are wanted."""
    minutes, hundredths = divmod(round(abs(seconds) * 100), 6000)
    sign = "-" if round(seconds * 100) < 0 else ""
    spec = "05.2f" if hundredths % 100 or in_hundredths else "02.0f"
    return f"{sign}{minutes}:{figure(hundredths / 100, spec)}"

"""A balance report: what the races show, in words first and then in pictures."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    topic: str
    """It is `seat`, `bot`, `length`, `defeats`, `lead`, `skill`, `choices` or a game's own."""
    headline: str
    detail: str
    concern: bool = False
    """It says whether a designer should look into it."""
    advice: str = ""
    """It is a rule of thumb for what to change, which the races have not tested."""

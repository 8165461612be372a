from fractions import Fraction

from pacenote.core.chance import percent
from pacenote.core.wording import count, listed
from pacenote.games.grandprix.preview import Marker, Outlook, Pass

FLUKE = Fraction(1, 100)
"""A smaller chance of winning at once is no reason for a speed."""


def reason(outlook: Outlook, start: int) -> str:
    if outlook.wins == 1:
        return "It crosses the line with nothing left to chance."
    markers = [it for it in outlook.way if isinstance(it, Marker) and it.effect.kind != "clear"]
    cars = sum(len(it.rivals) for it in outlook.way if isinstance(it, Pass))
    spaces = outlook.spaces
    if halted := bool(markers) and markers[-1].effect.kind == "stop":
        spaces = markers.pop().space - start
    obstacles = [f"passing {count(cars, 'car')}"] * bool(cars)
    if markers:
        met = markers[0].name if len(markers) == 1 else count(len(markers), "hazard")
        obstacles.append(f"meeting {met}")
    words = f"It moves {count(spaces, 'space')}"
    if halted and spaces < outlook.spaces:
        words = f"It is stopped after {count(spaces, 'space')} of {outlook.spaces}"
    elif outlook.finishing and not halted:
        words = "It goes for the line"
    if not obstacles:
        return f"{words}, with no check and no wear."
    odds = (
        ("wins now", outlook.wins if outlook.wins >= FLUKE else Fraction(0)),
        ("crashes", outlook.crashes),
        ("loses Control", outlook.loses_control),
        ("pushes a rival home", outlook.beaten),
    )
    told = [f"{what} {percent(chance)}" for what, chance in odds if chance]
    upshot = f": it {listed(told)} of the time" if told else " at no risk"
    return f"{words}, {listed(obstacles)}{upshot}."

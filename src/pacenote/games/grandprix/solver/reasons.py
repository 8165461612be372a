from fractions import Fraction

from pacenote.core.chance import percent
from pacenote.core.language import tr, tr_later, tr_n, translated
from pacenote.core.wording import listed
from pacenote.games.grandprix.preview import Marker, Outlook, Pass

FLUKE = Fraction(1, 100)
"""A smaller chance of winning at once is no reason for a speed."""


def reason(outlook: Outlook, start: int) -> str:
    if outlook.wins == 1:
        return tr("It crosses the line with nothing left to chance.")
    markers = [it for it in outlook.way if isinstance(it, Marker) and it.effect.kind != "clear"]
    cars = sum(len(it.rivals) for it in outlook.way if isinstance(it, Pass))
    spaces = outlook.spaces
    if halted := bool(markers) and markers[-1].effect.kind == "stop":
        spaces = markers.pop().space - start
    obstacles = [tr_n("passing {n} car", "passing {n} cars", cars)] * bool(cars)
    if len(markers) == 1:
        obstacles.append(tr("meeting {marker}", marker=translated(markers[0].name)))
    elif markers:
        obstacles.append(tr_n("meeting {n} hazard", "meeting {n} hazards", len(markers)))
    move = tr_n("It moves {n} space", "It moves {n} spaces", spaces)
    if halted and spaces < outlook.spaces:
        move = tr_n(
            "It is stopped after {n} space of {die}",
            "It is stopped after {n} spaces of {die}",
            spaces,
            die=outlook.spaces,
        )
    elif outlook.finishing and not halted:
        move = tr("It goes for the line")
    if not obstacles:
        return tr("{move}, with no check and no wear.", move=move)
    odds = (
        (tr_later("wins now {chance}"), outlook.wins if outlook.wins >= FLUKE else Fraction(0)),
        (tr_later("crashes {chance}"), outlook.crashes),
        (tr_later("loses Control {chance}"), outlook.loses_control),
        (tr_later("pushes a rival home {chance}"), outlook.beaten),
    )
    said = {"move": move, "obstacles": listed(obstacles)}
    if told := [translated(what).format(chance=percent(it)) for what, it in odds if it]:
        return tr("{move}, {obstacles}: it {chances} of the time.", chances=listed(told), **said)
    return tr("{move}, {obstacles} at no risk.", **said)

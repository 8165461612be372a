"""A referee's rulings."""

import re

from pacenote.core.errors import IllegalMove, quoted
from pacenote.games.cirque import gallery
from pacenote.games.cirque import rulings as r
from pacenote.games.cirque.notation import builds
from pacenote.games.cirque.notation.figures import WHOLE, read_seat, tidy
from pacenote.games.cirque.notation.forms import Form, read_any
from pacenote.games.cirque.pack import SIZES, Pack

_REFIT = re.compile(rf"seat {WHOLE} races (.+)", re.IGNORECASE)
_BUILT = re.compile(rf"({'|'.join(SIZES)}) \w+ ?,", re.IGNORECASE)
_FORMS = (
    Form(r.RealTable, "real table"),
    Form(r.Gift, "give seat {seat} {energy} EP"),
    Form(r.CallCheck, "{called} check for seat {seat}"),
    Form(r.RuleCheck, "next check of seat {seat} is {verdict}"),
    Form(r.RuleForced, "ram by seat {seat} is forced"),
    Form(r.Place, "move seat {seat} to {pose}"),
    Form(r.PickSpoiler, "next joker is spoiler {spoiler}"),
    Form(r.CallSpoiler, "spoiler {spoiler} aims at seat {target}"),
    Form(r.CallRam, "seat {seat} rams seat {target}, {forced}"),
    Form(r.CallAttack, "seat {seat} attacks the {part} of seat {target}, {parried}"),
    Form(r.CallCad, "Cad check for seat {seat}"),
    Form(r.CallLightning, "Lightning next turn"),
    Form(r.CallFinish, "seat {seat} finishes"),
    Form(r.CallTime, "last turn"),
    Form(r.Amend, "amend {box} of seat {seat} to {value}"),
    Form(r.JoinLightning, "seat {seat} joins the Lightning turn"),
    Form(r.Undo, "undo"),
)


def write_ruling(ruling: r.Ruled) -> str:
    if isinstance(ruling, r.Refit):
        return f"seat {ruling.seat + 1} races {builds.write(ruling.conveyance)}"
    return next(form for form in _FORMS if isinstance(ruling, form.kind)).write(ruling)


def read_ruling(pack: Pack, text: str) -> r.Ruled:
    if refit := _REFIT.fullmatch(" ".join(text.split())):
        named = refit[2]
        conveyance = builds.read(pack, named) if _BUILT.match(named) else gallery.find(pack, named)
        return r.Refit(read_seat(refit[1]), gallery.checked(pack, conveyance))
    ruling: r.Ruled | None = read_any(_FORMS, tidy(text))
    if ruling is not None:
        return ruling
    cure = "Write such as 'give seat 2 3 EP' or 'hard check for seat 2'"
    raise IllegalMove(f"{quoted(text.strip())} is not a ruling", cure)

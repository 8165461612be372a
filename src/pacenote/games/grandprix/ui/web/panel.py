from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from pacenote.core.language import tr, translated
from pacenote.core.match import Match, Seat
from pacenote.core.wording import listed, ordinal
from pacenote.games.grandprix.effects import Speed
from pacenote.games.grandprix.events import StickerPlaced, Stopped
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.narration import FATES, SPEED_NAMES, narrate, where
from pacenote.games.grandprix.rules import checks
from pacenote.games.grandprix.rules.order import up_next
from pacenote.games.grandprix.rules.winning import ranking
from pacenote.games.grandprix.state import Checking, Failing, State, View
from pacenote.games.grandprix.ui.guidance import advice
from pacenote.kit.web.templating import render

_FACE_GROUPS = ((1,), (2, 3), (4, 5), (6,))


def controls(match: Match[GrandPrix], view: View, picked: Speed | None) -> Markup:
    rules, seats, race = match.rules, match.seats, view.race
    outlooks = rules.outlooks(race)
    return render(
        "grandprix/panel.html",
        race=race,
        phase=type(race.phase).__name__,
        seats=seats,
        length=rules.setup.length,
        mine=bool(rules.choices(view)),
        picked=picked,
        outlooks=outlooks,
        advice=advice(race, *outlooks) if outlooks else "",
        last_stop=_last_stop(match, view),
        check=_check(rules, [seat.name for seat in seats], race),
        speed_names={speed: translated(name) for speed, name in SPEED_NAMES.items()},
        where=where,
    )


def _last_stop(match: Match[GrandPrix], view: View) -> str:
    """Say why the driver's last turn was stopped, since rivals' lines have long covered it."""
    if view.race == match.state and match.rules.choices(view):
        for event in (each for step in reversed(match.steps) for each in reversed(step.events)):
            if isinstance(event, StickerPlaced | Stopped) and event.seat == view.seat:
                stopped = isinstance(event, Stopped)
                return narrate(match.rules, match.names, event) if stopped else ""
    return ""


def _check(rules: GrandPrix, names: Sequence[str], race: State) -> dict[str, Any] | None:
    if not isinstance(race.phase, Checking | Failing):
        return None
    turn, check = race.phase.turn, race.phase.check
    if check.reason == "hazard":
        cause = rules.setup.markers[race.spaces[check.seat]].label
    elif check.reason == "passing":
        rivals = listed([names[seat] for seat in check.waiting])
        cause = tr("passing {rivals}", rivals=rivals).strip()
    else:
        cause = tr("being passed by {name}", name=names[turn.driver])
    target, fates = race.control[check.seat] + check.modifier, checks.fates(check)
    return {
        "seat": check.seat,
        "cause": cause,
        "modifier": check.modifier,
        "target": target,
        "chance": checks.chance_to_pass(target),
        "table": [(faces, translated(FATES[fates[faces[0] - 1]])) for faces in _FACE_GROUPS],
    }


def tower(rules: GrandPrix, seats: Sequence[Seat], race: State) -> Markup:
    rows = [(seat, why, _place(rules, race, seat)) for seat, why in ranking(race) if why != "out"]
    title = tr("Round {n}", n=race.round) if race.round else tr("The grid")
    return render(
        "grandprix/tower.html",
        title=title if rules.counts_rounds else tr("This round"),
        race=race,
        rows=rows,
        seats=seats,
        following=up_next(race),
    )


def _place(rules: GrandPrix, race: State, seat: int) -> str:
    space = race.spaces[seat]
    queue, words = race.queue(space), where(space, rules.setup.length) if space else tr("grid")
    if seat in queue and len(queue) > 1:
        return f"{words}, {ordinal(queue.index(seat) + 1)}"
    return words

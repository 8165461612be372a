"""1.3: the course sheet."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

from pacenote.core.language import tr_as
from pacenote.core.match import Match
from pacenote.games.rallyman import events, shipped
from pacenote.games.rallyman.course import Stage, itinerary_of, known_zones
from pacenote.games.rallyman.drawing import outline_svg
from pacenote.games.rallyman.narration import RETIREMENTS
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.road import Road
from pacenote.games.rallyman.rules.standings import stage_winners
from pacenote.games.rallyman.ui.web.piles import Pile, piles


@dataclass
class SheetStage:
    number: int
    """It counts from 0."""
    stage: Stage
    piles: dict[int, Pile]
    road: Road
    outline: Markup
    winners: tuple[int, ...]
    snow: list[str] | None
    """These are the snowy zones, or None while the weather is still to be rolled."""
    published: str
    """It is the stage as players type it, if its zones have letters."""
    tyres: dict[int, str] = field(default_factory=dict)
    splits: dict[int, list[int]] = field(default_factory=dict)


def sheet(match: Match[Rallyman]) -> dict[str, Any]:
    setup, state = match.rules.setup, match.state
    weather = setup.options.weather
    entries, taken = [], piles(match)
    zones = known_zones(setup.rally.zones, shipped.zones())
    for number, (stage, road) in enumerate(zip(setup.rally.stages, setup.roads, strict=True)):
        snow = _named(road, {space.zone for space in road.spaces if space.part.snow})
        over = number < state.stage or match.finished
        winners = stage_winners(state, number) if over else ()
        known = {"fixed": snow, "dry": [], "variable": None}[weather]
        outline = Markup(outline_svg(road))
        typed = itinerary_of(stage.via, zones)
        entries.append(
            SheetStage(number, stage, taken[number], road, outline, winners, known, typed)
        )
    tallies: list[Counter[str]] = [Counter() for _ in match.seats]
    tyres: dict[int, str] = {}
    for step in match.steps:
        for event in step.events:
            if isinstance(event, events.CarEvent):
                tallies[event.seat][type(event).__name__] += 1
            match event:
                case events.TyresFitted():
                    tyres[event.seat] = event.tyres
                case events.StageStarted(stage_number, order):
                    entries[stage_number].tyres = {seat: tyres[seat] for seat in order}
                case events.WeatherRolled(stage_number, snowy):
                    entry = entries[stage_number]
                    entry.snow = _named(entry.road, {n for n, white in enumerate(snowy) if white})
                case events.SplitTimed(seat=seat, seconds=seconds):
                    entries[step.before.stage].splits.setdefault(seat, []).append(seconds)
    return {"entries": entries, "cars": state.cars, "tallies": tallies, "reasons": RETIREMENTS}


def _named(road: Road, zones: set[int]) -> list[str]:
    return [
        road.zones[zone].name or tr_as("where snow lies", "the stage") for zone in sorted(zones)
    ]

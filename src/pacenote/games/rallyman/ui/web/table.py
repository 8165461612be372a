"""What the shared pages ask of Rallyman."""

from collections.abc import Mapping, Sequence
from typing import Any

from markupsafe import Markup

from pacenote.core.chance import Die, Roll
from pacenote.core.language import cached_per_language
from pacenote.core.match import Match, Step
from pacenote.core.protocol import Event
from pacenote.games.rallyman.course import Rally
from pacenote.games.rallyman.drawing import board, outline_svg
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.random_rally import described
from pacenote.games.rallyman.road import roads
from pacenote.games.rallyman.rules.standings import places
from pacenote.games.rallyman.state import Over, View
from pacenote.games.rallyman.ui.web import beats, cockpit, overlay, real_dice, sheet
from pacenote.games.rallyman.ui.web.planning import Planner
from pacenote.kit.files import shipped_course
from pacenote.kit.web.overlay import poster
from pacenote.kit.web.table import Beat, BoardArt, Scene, TableUI
from pacenote.kit.web.templating import render


def _order(view: View) -> list[int]:
    """Sort by the result. Until there is one, finishers go by time and the rest as they start."""
    if isinstance(view.phase, Over):
        return sorted(range(len(view.cars)), key=places(view).__getitem__)

    def rank(seat: int) -> tuple[bool, bool, int]:
        car = view.cars[seat]
        home = car.status == "finished"
        return car.status == "retired", not home, car.times[-1].seconds if home else 0

    return sorted(view.order, key=rank)


@cached_per_language(8)
def _poster(course: str) -> Markup:
    road = roads(shipped_course(course).layout)[0]
    drawn = board(road)
    shortcut = next(space for space in road.spaces if space.kind == "shortcut")
    corner = road.places[shortcut.place]
    spaces = [shortcut.id + 2, shortcut.id, corner.id + 1, corner.id - 2]
    spots = [drawn.spots[space] for space in spaces]
    cars = [
        overlay.piece(seat, spot.lanes[seat % len(spot.lanes)], spot.heading).still()
        for seat, spot in enumerate(spots)
    ]
    apex = drawn.spots[corner.id]
    top_left = complex(apex.x - 450, apex.y - 150)
    return poster(top_left, 680 + 240j, drawn.art, *cars, align="xMidYMid")


class RallymanUI(TableUI[Rally, Rallyman]):
    quick_course = "first-gear"
    quick_bots: Sequence[str] = ("club", "novice")

    def poster(self) -> Markup:
        return _poster(self.quick_course)

    def thumbnails(self, layout: Rally) -> Sequence[Markup]:
        return [Markup(outline_svg(road)) for road in roads(layout)]

    def describe(self, layout: Rally) -> str:
        return described(layout)

    def die_label(self, match: Match[Rallyman], roll: Roll, die: Die) -> str:
        return real_dice.die_label(match.state, roll, die)

    def face_label(self, match: Match[Rallyman], roll: Roll, face: str) -> str:
        if roll.what == "lot":
            return match.names[int(face.removeprefix("seat ")) - 1]
        return real_dice.face_label(roll, face)

    def foregone(self, match: Match[Rallyman], view: View) -> str:
        return cockpit.foregone(match.rules, view)

    def board(self, match: Match[Rallyman], view: View) -> BoardArt:
        drawn = board(match.rules.setup.roads[view.stage], view.weather)
        key = f"{view.stage}/{view.weather}"
        return BoardArt(key, drawn.width, drawn.height, drawn.ground, drawn.art)

    def scene(self, match: Match[Rallyman], view: View, plan: Sequence[str]) -> Scene:
        rules = match.rules
        planner = Planner.of(rules, view, plan)
        road = rules.setup.roads[view.stage]
        drawn = board(road, view.weather)
        return Scene(
            overlay=overlay.draw(road, drawn, view, planner),
            panel=cockpit.panel(rules, match.seats, view, planner, "|".join(plan)),
            standings=render(
                "rallyman/tower.html", view=view, seats=match.seats, road=road, order=_order(view)
            ),
            labels=overlay.lowered_notes(road, view),
            focus=overlay.focus(road, drawn, view, planner),
            plan=planner.written if planner else plan,
            onward=planner.onward() if planner else None,
        )

    def beats(self, match: Match[Rallyman], step: Step, event: Event) -> Sequence[Beat]:
        return beats.beats(match, step.before, event)

    def sheet(self, match: Match[Rallyman]) -> Mapping[str, Any]:
        return sheet.sheet(match)

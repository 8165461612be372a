"""What the shared pages ask of Le Grand Cirque."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from markupsafe import Markup

from pacenote.core.chance import Die, Roll
from pacenote.core.errors import IllegalMove
from pacenote.core.language import (
    tr,
)
from pacenote.core.match import Match, Step
from pacenote.core.protocol import Decision, Event
from pacenote.core.wording import sentence
from pacenote.games.cirque import bots, drawing, phases, words
from pacenote.games.cirque.cards import card_symbol
from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.course import Circuit
from pacenote.games.cirque.moves import Manhandle, Move, Plot, Right
from pacenote.games.cirque.pack import CATEGORIES
from pacenote.games.cirque.packs import standard_pack
from pacenote.games.cirque.state import JOKER, State, View
from pacenote.games.cirque.turns import TURNS
from pacenote.games.cirque.ui.web import beats, choosing, crowds, field, plotting, shifting
from pacenote.games.cirque.ui.web.places import nose, on_board
from pacenote.games.cirque.ui.web.programme import programme
from pacenote.games.cirque.ui.web.viewer import Shown, Viewer
from pacenote.kit.web.table import Beat, BoardArt, Gesture, Scene, Sketch, TableUI

SUGGEST = "suggest"
SHEET = "sheet"
"""This grip asks for the sheet of the seat in its figures, on a page that is not a table."""


def _viewer(match: Match[Cirque], view: View, plan: Sequence[str]) -> Viewer:
    seat = _in_the_limelight(view) or 0
    return Viewer(match.rules, match.seats, view.race, seat, plan)


def _in_the_limelight(view: View) -> int | None:
    if view.seat is not None:
        return view.seat
    race = view.race
    if isinstance(race.phase, phases.Over):
        return None
    if isinstance(race.phase, phases.Own):
        return race.phase.seat
    return race.holder


def _dragged(viewer: Viewer) -> Plot | Manhandle | Right | None:
    """Return the move that the pilot is drawing out, if the decision is of that kind."""
    phase = viewer.race.phase
    if not isinstance(phase, phases.Acting | phases.Plotting | phases.Dashing):
        return None
    if viewer.pilot.crashed:
        return viewer.planned(Right) or Right()
    if isinstance(phase, phases.Acting):
        return viewer.planned(Manhandle)
    return viewer.planned(Plot) or Plot()


def _decision(viewer: Viewer) -> Shown:
    phase = viewer.race.phase
    match phase:
        case phases.Entering():
            return choosing.entering(viewer)
        case phases.Attacking():
            return choosing.attacking(viewer, phase)
        case phases.Quizzing():
            return choosing.question(viewer, phase, asked=True)
        case phases.Dashing() if not viewer.plan and _shares_the_screen(viewer):
            return Shown(viewer.render("hand_over"))
    advised: Move | None = None
    if SUGGEST in viewer.plan:
        advised = bots.suggest(viewer.rules, viewer.view)
        viewer = replace(viewer, plan=[viewer.rules.write_move(advised)])
    move = _dragged(viewer)
    if move is None:
        return choosing.acting(viewer, advised)
    return plotting.show(viewer, move) if isinstance(move, Plot) else shifting.show(viewer, move)


def _shares_the_screen(viewer: Viewer) -> bool:
    pilots = zip(viewer.race.pilots, viewer.seats, strict=False)
    return sum(pilot.racing and not seat.bot for pilot, seat in pilots) > 1


def _watching(viewer: Viewer, active: bool) -> Shown:
    race = viewer.race
    if isinstance(race.phase, phases.Quizzing):
        return choosing.question(viewer, race.phase, asked=False)
    if isinstance(race.phase, phases.Over) and race.pilots:
        return Shown(viewer.of(field.ranked(viewer.rules, race)[0]).sheet())
    return Shown(viewer.sheet() if active else viewer.render("interval"))


class CirqueUI(TableUI[Circuit, Cirque]):
    quick_course = "emerald-hell"
    quick_bots: Sequence[str] = ("club", "novice", "novice", "novice")

    def poster(self) -> Markup:
        return Markup(drawing.poster())

    def thumbnails(self, layout: Circuit) -> Sequence[Markup]:
        return [Markup(drawing.thumbnail(layout))]

    def gallery(self) -> Mapping[str, Sequence[tuple[str, str]]]:
        """Return what `seat.html` lets a bot be given to drive, by category, with its label."""
        gallery = standard_pack().gallery
        return {
            words.category(kind): [
                (each.name, words.shown(each.name)) for each in gallery if each.category == kind
            ]
            for kind in CATEGORIES
        }

    def refereed(self, match: Match[Cirque]) -> bool:
        return True

    def face_label(self, match: Match[Cirque], roll: Roll, face: str) -> str:
        match match.state.phase:
            case phases.CardTurning() if face != JOKER:
                holder = [pilot.card for pilot in match.state.pilots].index(face)
                return f"{card_symbol(face)} {match.names[holder]}"
            case phases.Dealing():
                return card_symbol(face)
        return face

    def roll_label(self, roll: Roll) -> str:
        return words.roll(roll.what)

    def die_label(self, match: Match[Cirque], roll: Roll, die: Die) -> str:
        name, is_die, number = die.name.partition(" die")
        label = tr("{roll} die", roll=words.roll(name)) + number if is_die else words.roll(name)
        return sentence(label)

    def dice_groups(self, roll: Roll) -> list[tuple[str, list[int]]]:
        """Group the dice by whose they are, each with its number in the roll."""
        groups = groupby(enumerate(roll.dice, 1), lambda die: die[1].name.partition(" die")[0])
        return [(words.roll(name), [number for number, _ in dice]) for name, dice in groups]

    def redraws(self, match: Match[Cirque], state: State) -> bool:
        """The models are set out before the wind is rolled. Answers and plots move none."""
        if isinstance(state.phase, phases.Dashing | phases.Quizzing):
            return False
        return TURNS.begins(state) or isinstance(state.phase, phases.WindRolling)

    def next_redraw(self, match: Match[Cirque], shown: int) -> int:
        if crowds.crowded(match):
            return crowds.next_redraw(self, match, shown)
        return super().next_redraw(match, shown)

    def live_beats(self, match: Match[Cirque], steps: Sequence[Step]) -> list[Beat]:
        if crowds.crowded(match):
            return crowds.abridged(self, match, steps)
        return super().live_beats(match, steps)

    def board(self, match: Match[Cirque], view: View) -> BoardArt:
        circuit = match.rules.setup.circuit
        size, ground = drawing.board_size(circuit), drawing.ground_colour(circuit)
        return BoardArt("table", size.real, size.imag, ground, drawing.board_art(circuit))

    def scene(self, match: Match[Cirque], view: View, plan: Sequence[str]) -> Scene:
        viewer, active = _viewer(match, view, plan), _in_the_limelight(view) is not None
        if place := shifting.placing(viewer):
            shown = shifting.show(viewer, place)
        elif view.seat is None or view.race.real:
            shown = _watching(viewer, active)
        else:
            shown = _decision(viewer)
        pilots = [viewer.pilot, *view.race.pilots] if active else view.race.pilots
        whole = [nose(pilot.pose) for pilot in pilots if pilot.pose]
        ruled = not (view.race.real or isinstance(view.race.phase, phases.Over))
        return Scene(
            overlay=field.overlay(viewer, shown.sketch, active),
            panel=shown.panel,
            standings=field.standings(viewer, active),
            focus=[on_board(place) for place in shown.focus or whole],
            close_up=bool(shown.focus),
            plan=shown.plan,
            rulings=viewer.render("drawer", placing=shifting.PLACE) if ruled else "",
        )

    def own_scene(self, match: Match[Cirque], view: View, plan: Sequence[str]) -> Scene:
        plotting_now = view.seat is not None and isinstance(view.race.phase, phases.Dashing)
        return self.scene(match, view, plan or (["open"] if plotting_now else []))

    def plan_of(self, match: Match[Cirque], sealed: Decision) -> Sequence[str]:
        return [match.rules.write_move(sealed.move)]

    def sketch(
        self, match: Match[Cirque], view: View, plan: Sequence[str], gesture: Gesture
    ) -> Sketch:
        viewer = _viewer(match, view, plan)
        if gesture.grip == SHEET:
            if (seat := gesture.figures.get("seat", -1)) not in range(len(view.race.pilots)):
                raise IllegalMove(tr("there is no such seat"), tr("Reload the page"))
            return Sketch(plan, {SHEET: viewer.of(int(seat)).sheet(None)}, {})
        move = shifting.placing(viewer) or (
            None if view.seat is None or view.race.real else _dragged(viewer)
        )
        if move is None:
            raise IllegalMove(tr("there is nothing to drag now"), tr("Reload the page"))
        if isinstance(move, Plot):
            return plotting.sketch(viewer, move, gesture)
        return shifting.sketch(viewer, move, gesture)

    def haste(self, match: Match[Cirque], step: Step, event: Event) -> float:
        return beats.haste(match, step, event)

    def beats(self, match: Match[Cirque], step: Step, event: Event) -> Sequence[Beat]:
        return beats.beats(match.names, event)

    def in_full(self, match: Match[Cirque], step: Step, event: Event) -> list[Beat]:
        return beats.sounded(event, super().in_full(match, step, event))

    def sheet(self, match: Match[Cirque]) -> Mapping[str, Any]:
        return programme(match)

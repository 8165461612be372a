"""Dragging out a move (rule 5): the plot on the board, and its odds in the panel."""

import re
from functools import partial

from msgspec.structs import replace

from pacenote.games.cirque.commentary import course_of
from pacenote.games.cirque.moves import Plot
from pacenote.games.cirque.outlook import of_plot
from pacenote.games.cirque.phases import Plotting
from pacenote.games.cirque.pose import INCH, Pose, inches
from pacenote.games.cirque.ui.guidance import plot_advice
from pacenote.games.cirque.ui.web.field import way_on, waypoint
from pacenote.games.cirque.ui.web.notes import notes
from pacenote.games.cirque.ui.web.places import along, kept_on_table, nose, on_table
from pacenote.games.cirque.ui.web.plot_builder import GRAIN, PlotBuilder
from pacenote.games.cirque.ui.web.viewer import Shown, Viewer
from pacenote.kit.web.table import Gesture, Sketch

_TURN_GRIP = re.compile(r"slide (\d)|aim (\d) (\d{1,5})")
_TEMPLATE_INCHES = 4


def _builder(viewer: Viewer) -> PlotBuilder:
    phase, build = viewer.race.phase, viewer.rules.setup.build(viewer.pilot)
    rolled = phase.inches if isinstance(phase, Plotting) else viewer.pilot.dash
    survey = partial(viewer.rules.table.survey, viewer.race, viewer.seat, rolled)
    turns = 0 if viewer.pilot.jammed else build.turns
    return PlotBuilder(viewer.pose, rolled * INCH, turns, build.free_turn, survey)


def show(viewer: Viewer, plot: Plot) -> Shown:
    builder = _builder(viewer)
    drawn = _drawn(viewer, builder, plot)
    panel = viewer.render(
        "plotting",
        builder=builder,
        outlook=drawn.parts["outlook"],
        figures=drawn.figures,
        advice=plot_advice(viewer.rules.setup, viewer.race, viewer.seat),
        way=way_on(viewer),
    )
    pose, rear = viewer.pose, viewer.rules.setup.build(viewer.pilot).length * INCH
    reach = max(builder.length, (_TEMPLATE_INCHES + 1) * INCH)
    fan = [nose(pose) + along(pose.heading + by, reach) for by in (0, -30, 30, -60, 60)]
    # A first move's run-up makes the fan so wide that much of it would be off the table.
    fan = [kept_on_table(viewer.rules.setup.circuit, at) for at in fan]
    around = [nose(pose), nose(pose) - along(pose.heading, rear), *fan]
    return Shown(panel, drawn.parts["sketch"], drawn.plan, around)


def sketch(viewer: Viewer, plot: Plot, gesture: Gesture) -> Sketch:
    builder, place = _builder(viewer), on_table(gesture.at)
    if not gesture.grip:
        # What is being typed is not written over.
        return replace(_drawn(viewer, builder, builder.typed(gesture.figures)), figures={})
    if gesture.grip == "brake":
        plot = builder.braked(plot, place)
    elif not (held := _TURN_GRIP.fullmatch(gesture.grip)):
        plot = builder.toward(place)
    elif held[1]:
        plot = builder.slid(plot, int(held[1]), place)
    else:
        plot = builder.aimed(plot, int(held[2]), int(held[3]), place)
    return _drawn(viewer, builder, plot)


def _figures(builder: PlotBuilder, plot: Plot) -> dict[str, str]:
    end = builder.length if plot.brake_at is None else plot.brake_at
    figures = {"stop": inches(end)}
    for index in range(builder.turns):
        turn = plot.turns[index] if index < len(plot.turns) else None
        figures[f"angle-{index + 1}"] = str(turn.degrees if turn else 0)
        figures[f"at-{index + 1}"] = inches(turn.at if turn else index and _midway(plot, end))
    return figures


def _midway(plot: Plot, end: int) -> int:
    """Return where one more turn would go."""
    last = plot.turns[-1].at if plot.turns else 0
    return max(last, (last + end) // 2 // GRAIN * GRAIN)


def _drawn(viewer: Viewer, builder: PlotBuilder, wanted: Plot) -> Sketch:
    """Only a hint plans a ram, which is then offered before the brake."""
    rules, plot = viewer.rules, replace(wanted, ram=False)
    look = partial(of_plot, rules.setup, rules.table, viewer.race, viewer.seat)
    outlook = look(plot)
    survey = outlook.survey
    ramming = replace(plot, ram=True)
    ram = look(ramming).ram if survey.met is not None and not viewer.race.lightning else None
    made = [mark for mark in survey.marks if mark.kind == "turn"]
    pivots = [Pose(m.pose.x, m.pose.y, (m.pose.heading - m.degrees) % 360) for m in made]
    told = notes(viewer, outlook)
    context = {"builder": builder, "plot": plot, "outlook": outlook, "ram": ram, "notes": told}
    board = viewer.render(
        "plot_sketch",
        **context,
        turns=list(zip(plot.turns, made, pivots, strict=False)),
        radius=_TEMPLATE_INCHES * INCH,
        midway=_midway(plot, survey.driven),
        waypoint=waypoint(viewer),
    )
    offer = {"ramming": ramming, "rams": ram and wanted.ram, "course": course_of(plot.turns)}
    words = viewer.render("plot_outlook", **context, **offer)
    parts = {"sketch": board, "outlook": words}
    return Sketch((rules.write_move(wanted),), parts, _figures(builder, plot))

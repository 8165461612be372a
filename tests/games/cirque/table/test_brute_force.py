"""The surveyor against a slow one, which lays the footprint down step by step with Shapely."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np
import pytest
import shapely
from msgspec.structs import replace

from pacenote.games.cirque.game import GAME
from pacenote.games.cirque.pack import SIZES
from pacenote.games.cirque.phases import Acting
from pacenote.games.cirque.state import State
from pacenote.games.cirque.table import Surveyor
from tests.games.cirque.table.tabletop import PACK, circuit_named, kinds, model, plot, pose

STEP = 0.02
COURSES = [
    GAME.default_course,
    *(pytest.param(name, marks=pytest.mark.slow) for name in (*GAME.courses[1:], 1)),
]


def footprints(build, x, y, heading):
    nose = np.asarray(x) + 1j * np.asarray(y)
    ahead = np.exp(1j * np.radians(np.asarray(heading) - 90))
    half, length = build.width / 2 * 1j, build.length
    spots = np.stack([nose + ahead * c for c in (-half, half, half - length, -half - length)], -1)
    return shapely.polygons(np.stack([spots.real, spots.imag], -1))


class Scene:
    def __init__(self, circuit):
        self.circuit, self.table = circuit, Surveyor(circuit, PACK, 9)
        self.areas = [(area.kind, shapely.Polygon(area.outline)) for area in circuit.terrain]
        walls = shapely.Polygon()
        for kind, shape in self.areas:
            walls = walls | shape if kind == "impassable" else walls - shape
        table = shapely.box(0, 0, circuit.width, circuit.depth)
        self.walls = walls | (table.buffer(50, join_style="mitre") - table)

    def set_out(self, chance):
        """A knot of models, anywhere."""
        x, y = chance.uniform(0, self.circuit.width), chance.uniform(0, self.circuit.depth)
        pilots, self.rivals = [], []
        for _ in range(chance.choice((2, 12, 30))):
            size, heading = chance.choice(SIZES), chance.randrange(360)
            pilot = model(x + chance.uniform(-12, 12), y + chance.uniform(-12, 12), heading, size)
            shape = footprints(PACK.build(size), pilot.pose.x / 100, pilot.pose.y / 100, heading)
            if shapely.distance(shape, [self.walls, *self.rivals]).min() > 0.01:
                pilots.append(pilot)
                self.rivals.append(shape)
        if not pilots:
            return self.set_out(chance)
        self.build = PACK.build(pilots[0].conveyance.size)
        self.things = shapely.union_all([self.walls, *self.rivals[1:]])
        shapely.prepare(self.things)
        self.state = State(pilots=tuple(pilots), agenda=(Acting(0),))
        return self.state

    def clear(self, x, y, heading, by=0.0):
        return ~shapely.dwithin(self.things, footprints(self.build, x, y, heading), by)

    def kind_at(self, x, y):
        found = np.full(len(x), "clear", dtype="U12")
        for kind, shape in self.areas:
            found[shapely.intersects_xy(shape, x, y)] = kind
        return found

    def straight(self, at, inches):
        """How far it goes, whether it is stopped, and the ground under each step."""
        steps = np.arange(0, inches + STEP, STEP)
        ahead = np.exp(1j * np.radians(at.heading - 90))
        x, y = at.x / 100 + steps * ahead.real, at.y / 100 + steps * ahead.imag
        ground = self.kind_at(x, y)
        afforded = np.cumsum(np.where(ground == "rough", 2, 1)) * STEP <= inches + STEP
        x, y = x[afforded], y[afforded]
        clear = self.clear(x, y, at.heading, 0.002)
        taken = len(x) if clear.all() else int(clear.argmin())
        return (taken - 1) * STEP, not clear.all(), ground[:taken]

    def narrowest(self, at, length):
        """Between what lies to the left of a drive and what lies to its right."""
        ahead, nose = np.exp(1j * np.radians(at.heading - 90)), complex(at.x, at.y) / 100
        sides = []
        for out in (-5j, 5j):
            spots = [nose + ahead * each for each in (0, length, length + out, out)]
            sides.append(self.things & shapely.Polygon([(s.real, s.imag) for s in spots]))
        return np.nan_to_num(shapely.distance(*sides), nan=np.inf)


@pytest.mark.parametrize("name", COURSES)
def test_a_straight_drive_agrees_with_one_made_in_small_steps(name):
    scene, chance, seen = Scene(circuit_named(name)), Random(name), set()
    for _ in range(150):
        state, inches = scene.set_out(chance), chance.randint(1, 24)
        start, survey = state.pilots[0].pose, scene.table.survey(state, 0, inches, plot())
        length, stopped, ground = scene.straight(start, inches)
        assert survey.driven / 100 == pytest.approx(length, abs=0.07)
        if abs(length + survey.rough / 100 - inches) > 0.1:
            assert (survey.stop != "spent") == stopped
        assert survey.rough / 100 == pytest.approx((ground == "rough").sum() * STEP, abs=0.09)
        inside = ground == "treacherous"
        assert kinds(survey).count("treacherous") == (inside[1:] & ~inside[:-1]).sum()
        if survey.driven:
            spare = scene.narrowest(start, survey.driven / 100) - scene.build.width
            assert ("squeeze" in kinds(survey)) == (spare < 1) or abs(spare - 1) < 0.02
        if survey.met is not None:
            end = scene.table.footprint(state.pilots[0], survey.end)
            assert end.distance(scene.rivals[survey.met]) < 0.04
        seen |= {survey.stop, *kinds(survey), *ground}
    assert seen >= {"spent", "edge", "terrain", "conveyance", "squeeze", "rough"}


@pytest.mark.parametrize("name", COURSES)
def test_a_swing_agrees_with_one_made_in_small_steps(name):
    scene, chance, cut_short = Scene(circuit_named(name)), Random(name), 0
    for _ in range(150):
        state, sign = scene.set_out(chance), chance.choice((-1, 1))
        start, angles = state.pilots[0].pose, np.arange(0, 90.1, 0.25)
        survey = scene.table.survey(state, 0, 5, plot((0, 90 * sign), brake=0))
        made = abs(sum(mark.degrees for mark in survey.marks))
        x, y, headings = start.x / 100, start.y / 100, start.heading + sign * angles
        assert scene.clear(x, y, headings[angles <= made]).all()
        if made < 90:
            cut_short += 1
            assert not scene.clear(x, y, headings[angles <= made + 1.05], 0.01).all()
    assert 30 < cut_short < 140


@pytest.mark.parametrize("name", COURSES)
def test_no_free_place_in_sight_is_nearer_than_the_one_found(name):
    scene, chance, moved = Scene(circuit_named(name)), Random(name), 0
    x, y = (axis.ravel() for axis in np.meshgrid(*[np.arange(-4, 4, 0.25)] * 2))
    for _ in range(40):
        state = scene.set_out(chance)
        wanted = replace(state.pilots[-1].pose, heading=chance.randrange(360))
        end = scene.table.settle(state, 0, wanted, True).pose
        assert scene.clear(end.x / 100, end.y / 100, end.heading)
        nearer = np.hypot(x, y) < np.hypot(end.x - wanted.x, end.y - wanted.y) / 100 - 0.05
        here = wanted.x / 100, wanted.y / 100
        xs, ys = here[0] + x[nearer], here[1] + y[nearer]
        free = scene.clear(xs, ys, wanted.heading, 0.03)
        for spot in zip(xs[free], ys[free], strict=True):
            assert shapely.LineString([here, spot]).intersects(scene.walls)
        moved += end != wanted
    assert moved > 15


@pytest.mark.parametrize("name", COURSES)
def test_the_way_left_never_falls_by_more_than_the_inches_driven(name):
    """A way that was not the shortest would be beaten by some short drive."""
    scene, chance = Scene(circuit_named(name)), Random(name)
    for _ in range(200):
        state = scene.set_out(chance)
        pilot, gate = state.pilots[0], chance.randrange(len(scene.circuit.lap))
        survey = scene.table.survey(state, 0, 6, plot())
        before, after = (
            scene.table.remaining_from(pilot, p, gate) for p in (pilot.pose, survey.end)
        )
        assert abs(before - after) <= survey.driven / 100 + scene.build.width + 0.1


def test_threads_that_share_a_surveyor_get_the_answers_that_one_would():
    circuit = replace(circuit_named(GAME.default_course), name="Not yet laid out")
    scene, chance = Scene(circuit), Random(1)
    states = [scene.set_out(chance) for _ in range(60)]

    def measured(table, state):
        survey = table.survey(state, 0, 20, plot((3, 40), ram=True))
        return survey, table.order(state), table.settle(state, 0, pose(48, 30), True)

    with ThreadPoolExecutor(6) as pool:
        together = list(pool.map(lambda state: measured(scene.table, state), states))
    alone = Surveyor(replace(circuit, name="Nor this"), PACK, 9)
    assert together == [measured(alone, state) for state in states]

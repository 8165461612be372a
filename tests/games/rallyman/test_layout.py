"""The layout, checked from the outlines of its spaces with geometry that it does not share."""

from itertools import combinations, pairwise, product
from math import dist

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from pacenote.games.rallyman.course import Part, Rally, Stage
from pacenote.games.rallyman.course_check import checked
from pacenote.games.rallyman.drawing import board, layout
from pacenote.games.rallyman.drawing.ribbon import ribbon_of, unrolled
from pacenote.games.rallyman.drawing.spots import drive, spot_of
from pacenote.games.rallyman.road import roads

HAIRPIN = Part(corner="left", inside=1)
EVERYTHING = Part(corner="left", inside=1, slide=2, slide_spaces=8, shortcut=2)


def road_of(*parts):
    return roads(checked(Rally("Test", (Stage("SS1", parts),))))[0]


@st.composite
def corners(draw):
    inside = draw(st.integers(1, 5))
    slides = draw(st.integers(0, 8)) if inside < 5 else 0
    return Part(
        corner=draw(st.sampled_from(["left", "right"])),
        inside=inside,
        slide=inside + 1 if slides else None,
        slide_spaces=slides or None,
        shortcut=draw(st.sampled_from([None, 3])),
        narrow=draw(st.booleans()),
    )


runs = st.one_of(
    st.builds(Part, straight=st.integers(1, 12), narrow=st.booleans()).map(lambda part: [part]),
    st.builds(lambda corner, times: [corner] * times, corners(), st.integers(1, 4)),
    st.just([Part(bump=3), Part(straight=3)]),
)
any_road = st.lists(runs, min_size=1, max_size=9).map(
    lambda drawn: road_of(*(part for run in drawn for part in run))
)


def gap(point, polygon):
    """Return the distance from a point to the nearest edge of a polygon."""
    return shapely.linearrings(polygon).distance(shapely.Point(point))


def within(point, polygon):
    return shapely.contains_xy(shapely.polygons(polygon), *point)


def spots_of(ribbon):
    return [spot_of(ribbon, space) for space in ribbon.road.spaces]


def assert_sound(ribbon):
    """No space overlaps another, and bits of road that do not join keep grass between them."""
    spaces, spots = ribbon.road.spaces, spots_of(ribbon)
    for spot in spots:
        assert all(within(lane, spot.outline) for lane in spot.lanes)
        assert gap((spot.x, spot.y), spot.outline) > 9
    shapes = [shapely.Polygon(spot.outline) for spot in spots]
    left, top, right, foot = shapely.total_bounds(shapes)
    assert 60 < left < right < ribbon.width - 60
    assert 60 < top < foot < ribbon.height - 60
    # Dense enough that two outlines cannot cross between their points.
    rims = [shapely.get_coordinates(shape.segmentize(12)) for shape in shapes]
    for a, b in shapely.STRtree(shapes).query(shapes, "dwithin", 12).T:
        assert abs(spaces[a].place - spaces[b].place) <= 1, (a, b)
        if a != b:
            inside = shapely.points(rims[a][shapely.contains_xy(shapes[b], rims[a])])
            assert all(shapely.distance(inside, shapes[b].exterior) < 0.5), (a, b)


def joins(road):
    """Every pair of spaces that one die or one loss of control might join, and a few more."""
    return [(a, b) for a, b in product(road.spaces, repeat=2) if 0 <= b.place - a.place <= 1]


@settings(max_examples=20, derandomize=True, deadline=None)
@given(any_road)
def test_no_road_touches_itself(road):
    assert_sound(ribbon_of(road))


@settings(max_examples=10, derandomize=True, deadline=None)
@given(any_road)
def test_the_last_resort_fits_any_road(road):
    assert_sound(unrolled(road, layout.level_layout(road)))


@settings(max_examples=8, derandomize=True, deadline=None)
@given(any_road)
def test_no_road_touches_itself_in_the_editor(road):
    assert_sound(unrolled(road, layout.steady_layout(road)))


def test_in_the_editor_a_change_leaves_the_road_well_before_it_where_it_was():
    bends = [
        Part(corner=side, inside=n)
        for side, n in zip(["left", "right"] * 2, (3, 2, 4, 3), strict=True)
    ]
    parts = [part for bend in bends * 2 for part in (Part(straight=3), bend)]
    first = layout.steady_layout(road_of(*parts))
    for more in (HAIRPIN, Part(straight=9)):
        then = layout.steady_layout(road_of(*parts, more))
        assert then.heading == pytest.approx(first.heading)
        assert then.shapes[:24] == first.shapes[:24]


def test_the_last_resort_is_taken_when_every_search_dies(monkeypatch):
    monkeypatch.setattr(layout, "_search", lambda *_: None)
    road = road_of(*[HAIRPIN] * 3)
    assert layout.lay_out(road) == layout.level_layout(road)


@pytest.mark.parametrize(
    "parts",
    [
        pytest.param([Part(straight=1)], id="one space"),
        pytest.param([EVERYTHING], id="one corner"),
        pytest.param([HAIRPIN] * 14, id="left hairpins"),
        pytest.param([HAIRPIN, Part(straight=2)] * 8, id="left hairpins and straights"),
        pytest.param([Part(straight=200)], id="a long straight"),
        pytest.param([Part(straight=1000)], id="the longest straight", marks=pytest.mark.slow),
        pytest.param([HAIRPIN] * 1000, id="the most hairpins", marks=pytest.mark.slow),
    ],
)
def test_awkward_roads_are_sound_and_landscape(parts):
    ribbon = ribbon_of(road_of(*parts))
    assert_sound(ribbon)
    assert 1.1 < ribbon.width / ribbon.height < 2.6


def turn_through(corner):
    """Degrees to the right, from the space before a corner to the space after it."""
    before, _, after = board(road_of(Part(straight=1), corner, Part(straight=1))).spots[1:4]
    return (after.heading - before.heading + 180) % 360 - 180


def test_corners_turn_their_own_way_and_lower_notes_turn_more():
    for side, sign in (("left", -1), ("right", 1)):
        turns = [sign * turn_through(Part(corner=side, inside=note)) for note in (1, 3, 5)]
        assert turns[0] > turns[1] > turns[2] > 15


@pytest.mark.parametrize("side", ["left", "right"])
def test_the_slide_is_outside_and_the_shortcut_inside(side):
    _, inside, _, slide, _, shortcut, _ = board(
        road_of(Part(corner=side, inside=2, slide=3, shortcut=3))
    ).spots
    inner, outer = (inside.left, inside.right) if side == "left" else (inside.right, inside.left)
    assert dist(shortcut.lanes[0], inner) < dist(shortcut.lanes[0], outer)
    assert dist(slide.lanes[0], outer) < dist(slide.lanes[0], inner)


def test_left_is_the_drivers_left():
    _, here, ahead, _ = board(road_of(Part(straight=2))).spots
    centre = complex(here.x, here.y)
    forward = complex(ahead.x, ahead.y) - centre
    assert ((complex(*here.left) - centre) / forward).imag < 0
    assert ((complex(*here.right) - centre) / forward).imag > 0


def test_a_space_has_a_lane_for_each_car_that_it_holds():
    parts = Part(bump=2), Part(straight=2), Part(straight=1, narrow=True), HAIRPIN
    spots = board(road_of(*parts)).spots
    assert [len(spot.lanes) for spot in spots] == [4, 2, 2, 2, 1, 1, 1]
    assert all(dist(a, b) > 20 for spot in spots for a, b in combinations(spot.lanes, 2))


@settings(max_examples=8, derandomize=True, deadline=None)
@given(any_road)
def test_paths_join_centres_and_keep_to_the_road(road):
    ribbon = ribbon_of(road)
    spots = spots_of(ribbon)
    shapes = [shapely.Polygon(spot.outline) for spot in spots]
    jumps = [(a, b) for a, b in zip(road.places, road.places[4:], strict=False)]
    for a, b in joins(road)[::3] + jumps[::3]:
        path = drive(ribbon, a.id, b.id)
        assert (path[0], path[-1]) == tuple((spots[n].x, spots[n].y) for n in (a.id, b.id))
        if "shortcut" not in (a.kind, b.kind):
            passed = [shapes[s.id] for s in road.spaces if a.place <= s.place <= b.place]
            for point in shapely.points(path[::3]):
                assert min(shapely.distance(point, passed)) < 1
        if a.place != b.place:
            assert all(dist(p, q) < 40 for p, q in pairwise(path))

import json
import re
from html import unescape
from math import dist
from random import Random

import pytest
import shapely

from pacenote.files.courses import parse_course, shipped_course
from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.course import Line
from pacenote.games.cirque.drawing import spot
from pacenote.games.cirque.game import GAME
from pacenote.games.cirque.options import Options
from pacenote.games.cirque.solver import practice
from pacenote.games.cirque.table.gates import Gate
from pacenote.games.cirque.table.ground import ground_of
from pacenote.games.cirque.table.watching import sight
from pacenote.games.cirque.ui.browser import BROWSER
from pacenote.games.cirque.ui.web.editor.presets import PAINTS
from pacenote.games.cirque.ui.web.editor.reaches import screened
from tests.editing import Editing, serving, words

BOX = [[10, 10], [20, 10], [20, 16], [10, 16]]


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with serving(tmp_path_factory) as client:
        yield client


@pytest.fixture
def editing(client):
    return Editing(client, "cirque")


def at(*places):
    return [(spot(*place).real, spot(*place).imag) for place in places]


def terrain(kind, outline):
    return f'\n[[terrain]]\nkind = "{kind}"  # why\noutline = {outline}\n'


@pytest.fixture
def boxed(client):
    return Editing(client, "cirque", BROWSER.editor.blank + terrain("rough", BOX))


def outline(editing, index=0):
    return editing.data["terrain"][index]["outline"]


def pins(editing):
    found = re.findall(r'translate\((\S+) (\S+)\)" data-pick="([^"]*)"', editing.view["pins"])
    return {path: (float(x), float(y)) for x, y, path in found}


def test_a_gate_joins_the_lap_where_it_is_put_and_faces_the_way_round(editing):
    editing.edit("gate", points=at((14, 30)))
    assert editing.edit("gate", points=at((95, 30)))["picked"] == "gates.0"
    found = [(gate["at"], gate["heading"]) for gate in editing.data["gates"]]
    assert found == [([88.5, 30], 0), ([48, 12], 270), ([14, 30], 180)]
    assert editing.view["sound"]


def test_a_line_is_dragged_turned_and_stretched_by_one_flag(editing):
    editing.edit("shift", "gates.0", points=at((48, 15), (38.1, 23)))
    editing.edit("turn", "gates.0", points=at((32, 20), (38, 2)))
    assert editing.data["gates"] == [{"at": [38, 20], "heading": 0, "width": 14}]
    editing.edit("flag", "gates.0", True, points=at((45, 20), (41, 30)))
    left, right = Gate.of(Line(**editing.data["gates"][0])).flags()
    assert dist(left, (31, 20)) < 0.02
    assert dist(right, (41, 30)) < 0.5


def test_a_finish_and_a_fortune_table_come_and_go(editing):
    before = editing.data
    editing.edit("finish")
    editing.edit("fortune")
    assert editing.view["sound"]
    assert (len(editing.data["fortune"]), editing.data["finish"]["width"]) == (6, 14)
    editing.edit("without", "finish")
    editing.edit("without", "fortune")
    assert editing.data == before


def test_people_suit_the_theme_and_never_share_a_name(editing):
    editing.edit("set", "theme", "west")
    for _ in range(5):
        editing.edit("person", "spoilers")
    spoilers = editing.data["spoilers"]
    assert [spoilers[n]["name"] for n in (0, 4)] == ["The Butterfingers Gang", "Spoiler 5"]
    assert len({tuple(each["at"]) for each in spoilers}) == 5
    editing.edit("factions", "spoilers.4.factions", " French,, <b>Swiss ")
    assert editing.data["spoilers"][4]["factions"] == ["French", "<b>Swiss"]
    assert editing.view["sound"]
    assert "<b>" not in editing.view["panel"] + editing.view["overlay"]


@pytest.mark.parametrize(
    ("shape", "places", "area"),
    [
        ("box", [(20, 16), (10, 10)], 60),
        ("oval", [(10, 10), (30, 20)], 150),
        ("outline", [(-2, -2), (10, 0), (0, 10)], 50),
        ("strip", [(10, 10), (30, 10)], 120),
    ],
)
def test_terrain_is_drawn_in_each_shape_like_the_picked_piece(boxed, shape, places, area):
    boxed.edit("paint", "terrain.0", "Crag")
    assert boxed.edit("draw", "terrain", shape, at(*places))["picked"] == "terrain.1"
    drawn = boxed.data["terrain"][1]
    assert shapely.Polygon(drawn.pop("outline")).area == pytest.approx(area, abs=2)
    assert drawn == PAINTS["Crag"].keys()


def test_a_river_drawn_to_near_the_edges_leaves_no_way_round(editing):
    editing.edit("draw", "terrain", "strip", at((1, 26), (50, 28), (95, 20)))
    assert "cannot get here from the start" in editing.faults


def test_terrain_moves_whole_as_far_as_the_edge_and_keeps_its_comments(boxed):
    boxed.edit("shift", "terrain.0", points=at((15, 12), (-30, 14)))
    assert outline(boxed) == [[x - 10, y + 2] for x, y in BOX]
    boxed.edit("twist", "terrain.0", [90, 200])
    assert shapely.Polygon(outline(boxed)).bounds == (0, 5, 12, 25)
    assert "# why" in boxed.text
    assert "would not fit" in boxed.refusal("twist", "terrain.0", [0, 360])


def test_corners_are_added_dragged_and_removed(boxed):
    assert boxed.edit("corner", "terrain.0.outline.3")["picked"] == "terrain.0.outline.4"
    boxed.edit("shift", "terrain.0.outline.4", points=at((10, 13), (6, 13)))
    boxed.edit("remove", "terrain.0.outline.0")
    assert outline(boxed) == [*BOX[1:], [6, 13]]
    boxed.edit("smooth", "terrain.0")
    assert len(outline(boxed)) == 8
    assert "next to no ground" in boxed.refusal("draw", "terrain", "box", at((5, 5), (9, 5)))


def test_all_faults_are_shown_at_once_each_at_its_place(client):
    text = BROWSER.editor.blank + "".join(
        (
            "[[gates]]\nat = [90, 2]\nheading = 90\nwidth = 10\n",
            '[[referees]]\nname = "Pym"\nat = [200, 30]\n',
            terrain("rough", [[60, 40], [68, 48], [68, 40], [60, 48]]),
            terrain("impassable", [[0, 26], [96, 26], [96, 30], [0, 30]]),
            terrain("impassable", [[30, 30], [40, 30], [40, 60], [30, 60]]),
            terrain("rough", [[5, 5], [5, 5], [5, 5]]),
        )
    )
    editing = Editing(client, "cirque", text)
    wanted = {
        "start": (48, 47),
        "gates.0": (48, 12),
        "gates.1": (90, 2),
        "referees.0.at": (97.5, 30),
        "terrain.0.outline": (64, 44),
        "terrain.3.outline": (5, 5),
    }
    assert pins(editing) == {path: at(place)[0] for path, place in wanted.items()}
    assert editing.view["faults"].count("<li") == len(wanted)
    for problem in ("no room behind", "cannot get here", "flag is off", "crosses or touches"):
        assert problem in editing.faults


def test_what_a_smaller_table_leaves_over_its_edge_is_brought_back(client):
    people = '[[referees]]\nname = "Pym"\nat = [90, 50]\n'
    pieces = [[70, 0], [90, 0], [90, 5], [70, 5]], [[85, 30], [95, 30], [95, 35]]
    text = BROWSER.editor.blank + people + "".join(terrain("rough", each) for each in pieces)
    editing = Editing(client, "cirque", text)
    editing.edit("gate", points=at((86, 20)))
    assert 'id="gather"' in editing.edit("set", "width", 80)["panel"]
    assert len(pins(editing)) == 4
    assert 'id="gather"' not in editing.edit("gather")["panel"]
    assert editing.view["sound"]
    assert shapely.Polygon(outline(editing)).bounds == (70, 0, 80, 5)
    assert outline(editing, 1) == [[70, 30], [80, 30], [80, 35]]


def test_the_shade_is_the_ground_that_the_rules_hide_from_a_referee():
    circuit, chance = shipped_course("dry-gulch").layout, Random(1)
    ground = ground_of(circuit)
    shades = [screened(ground, complex(*who.at)) for who in circuit.referees]
    places = [(chance.uniform(0, 96), chance.uniform(0, 60)) for _ in range(200)]
    unseen = [sight(ground, place).referee is None for place in places]
    assert unseen == [all(shapely.contains_xy(s, *place) for s in shades) for place in places]
    assert 0 < sum(unseen) < len(places)


@pytest.mark.parametrize("edits", [8, pytest.param(50, marks=pytest.mark.slow)])
def test_whatever_is_offered_is_done_or_refused_and_the_result_is_drawn(boxed, edits):
    chance = Random(edits)
    for _ in range(edits):
        page = boxed.view["panel"] + boxed.view["overlay"]
        offers = re.findall(r'data-(?:edit|drag|draw)="([^"]*)"', page)
        edit = json.loads(unescape(chance.choice(offers)))
        places = [(chance.uniform(-9, 105), chance.uniform(-9, 69)) for _ in range(5)]
        edit["points"] = at(*places[: chance.choice((0, 2, 2, 5))])
        if chance.random() < 0.15:
            edit["value"] = chance.choice([None, "x", -7, 10**30, [], [[]], {"a": 1}])
        answer = boxed.post("view", edit=edit)
        assert answer.status_code in (200, 400), edit
        assert "does not fit the way" not in answer.text, edit
        if answer.status_code == 200:
            boxed.view = answer.json()
            boxed.text, boxed.picked = boxed.view["text"], boxed.view["picked"]


@pytest.mark.slow
@pytest.mark.parametrize("name", GAME.courses)
def test_the_ideal_line_goes_through_every_gate_and_no_wall(name):
    circuit = shipped_course(name).layout
    legs = list(practice.ideal_line(Cirque(circuit, Options(), 2)))
    for leg, line in zip(legs, circuit.lap, strict=True):
        way = shapely.LineString([(each.real, each.imag) for each in leg])
        assert not way.crosses(ground_of(circuit).impassable)
        assert shapely.LineString(Gate.of(line).flags()).distance(way) < 0.05


@pytest.mark.slow
def test_the_ideal_line_lasts_a_long_lap():
    gates = (f"[[gates]]\nat = [{x}, 30]\nheading = 0\nwidth = 14\n" for x in (12, 84) * 4)
    circuit = parse_course((BROWSER.editor.blank + "".join(gates)).encode()).layout
    assert len(list(practice.ideal_line(Cirque(circuit, Options(), 2)))) == len(circuit.lap)


@pytest.mark.slow
def test_the_study_finds_the_bog_that_all_must_cross(client, monkeypatch):
    monkeypatch.setattr(practice, "MOST_RACES", 4)
    bog = terrain("treacherous", [[0, 24], [96, 24], [96, 34], [0, 34]])
    editing = Editing(client, "cirque", BROWSER.editor.blank + bog)
    study = editing.study()
    assert re.search(r"Par, estimated \d+ turns", words(study["figures"]))
    assert "estimates, from 4 races" in words(study["notes"])
    marked = re.findall(r'translate\(\S+ (\S+)\)"/><g [^>]*><g class="steady dan', study["overlay"])
    assert any(spot(0, 24).imag < float(y) < spot(0, 34).imag for y in marked)


def test_a_new_name_or_look_needs_no_new_study(boxed):
    def studied():
        return BROWSER.editor.studied(parse_course(boxed.text.encode()).layout, ())

    before = studied()
    boxed.edit("set", "name", "Other")
    boxed.edit("paint", "terrain.0", "Sand")
    assert studied() == before
    boxed.edit("paint", "terrain.0", "Scree")
    assert studied() != before

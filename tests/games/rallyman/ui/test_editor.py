import json
import re
from html import unescape
from random import Random

import pytest

from pacenote.files.courses import parse_course
from pacenote.files.toml_writer import write_toml
from pacenote.games.rallyman.options import Options
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.road import roads
from pacenote.games.rallyman.solver.coach import RallyCoach
from pacenote.games.rallyman.ui.web.editor import rally_edits, road_edits
from pacenote.games.rallyman.ui.web.editor.handles import end_of
from pacenote.games.rallyman.ui.web.editor.sketch import sketch_of
from pacenote.kit.times import clock
from tests.editing import Editing, serving, words

HEAD = 'format = 1\ngame = "rallyman"\nname = "Test"\n'
ROAD = "stages.0.road"
LEFT = {"corner": "left", "inside": 2}
HOME = """
[[stages]]
name = "Out"
via = [
  { zone = "home", route = "lane", reverse = true },  # backwards
  { zone = "Monte Corvo", route = "Gola" },
]

[[zones]]
name = "Home"

[[zones.routes]]
name = "Lane"
road = [{ straight = 3 }, { corner = "left", inside = 2 }, { straight = 1 }]
"""


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with serving(tmp_path_factory) as client:
        yield client


def point(at):
    return at.real, at.imag


def inline(part):
    return write_toml({"part": part}).removeprefix("part = ").strip()


def with_road(client, *parts):
    parts = [{"straight": part} if isinstance(part, int) else part for part in parts]
    rows = "".join(f"  {inline(part)},  # part {n}\n" for n, part in enumerate(parts))
    return Editing(client, "rallyman", f'{HEAD}[[stages]]\nname = "One"\nroad = [\n{rows}]\n')


def road(editing):
    return [p["straight"] if [*p] == ["straight"] else p for p in editing.data["stages"][0]["road"]]


def rally(editing):
    return parse_course(editing.text.encode()).layout


def driven(editing):
    return [(space.kind, space.part) for space in roads(rally(editing))[0].spaces]


def at(editing, place):
    return point(sketch_of(rally(editing), ()).at(place))


def test_a_road_is_called_part_by_part_and_a_bump_keeps_its_landing(client):
    editing = Editing(client, "rallyman")
    editing.edit("set", f"{ROAD}.0.snow", True)
    for kind, number in (("left", 2), ("bump", 4), ("straight", 7)):
        editing.edit("add", value=kind)
        editing.edit("call", value=number)
    parts = [{"straight": 4}, LEFT, {"bump": 4}, {"straight": 3}, {"straight": 7}]
    assert road(editing) == [part | {"snow": True} for part in parts]
    editing.pick(f"{ROAD}.1")
    assert "1 to 5" in editing.refusal("call", value=6)


def test_a_slide_stays_above_the_inside_and_takes_its_length_when_it_goes(client):
    editing = with_road(client, 1, LEFT | {"slide": 3, "slide_spaces": 2, "damage": [0, 1]})
    editing.edit("set", f"{ROAD}.1.inside", "4")
    assert road(editing)[1]["slide"] == 5
    editing.edit("set", f"{ROAD}.1.inside", "5")
    editing.edit("set", f"{ROAD}.1.damage.1", "0")
    assert road(editing)[1] == LEFT | {"inside": 5}


def test_a_part_changes_kind_in_the_same_country(client):
    editing = with_road(client, LEFT | {"slide": 3, "snow": True})
    editing.edit("become", f"{ROAD}.0", "right")
    assert road(editing) == [{"corner": "right", "inside": 2, "slide": 3, "snow": True}]
    editing.edit("become", f"{ROAD}.0", "straight")
    assert road(editing) == [{"straight": 3, "snow": True}]
    assert "# part 0" in editing.text


def test_a_straight_is_pulled_and_split_and_its_checkpoint_stays_at_the_end(client):
    editing = with_road(client, {"straight": 2, "checkpoint": True})
    sketch = sketch_of(rally(editing), ())
    end, step = end_of(sketch, sketch.spans[0])
    editing.edit("pull", f"{ROAD}.0", points=[point(end), point(end + step * (3.2 + 1j))])
    editing.edit("split", f"{ROAD}.0")
    assert road(editing) == [2, {"straight": 3, "checkpoint": True}]
    editing.edit("resize", f"{ROAD}.0", -9)
    assert "two spaces" in editing.refusal("split", f"{ROAD}.0")


@pytest.mark.parametrize("place", range(1, 10))
def test_a_corner_goes_to_the_space_that_it_is_dropped_on(client, place):
    right = {"corner": "right", "inside": 4}
    editing = with_road(client, 3, LEFT, 2, right, 2)
    wanted = [None] * 5 + ["right", None, None]
    wanted.insert(place - 1, "left")
    editing.edit("drop", f"{ROAD}.1", points=[(0, 0), at(editing, place)])
    assert [space.part.corner for space in roads(rally(editing))[0].places[1:-1]] == wanted
    parts = road(editing)
    assert parts[int(editing.picked.rpartition(".")[2])] == LEFT
    assert not re.search(r"\d, \d", str(parts)), "two straights are left side by side"


def test_a_stretch_takes_one_parts_country_and_is_copied_to_a_zone(client):
    editing = with_road(client, 1, {"straight": 2, "snow": True}, LEFT | {"narrow": True}, 3)
    editing.edit("spread", f"{ROAD}.1", {"last": "2", "key": "snow"})
    assert road(editing)[2] == LEFT | {"narrow": True, "snow": True}
    editing.edit("spread", f"{ROAD}.1", {"last": "2", "key": "narrow"})
    stretch = [{"straight": 2, "snow": True}, LEFT | {"snow": True}]
    assert road(editing) == [1, *stretch, 3]
    editing.edit("excerpt", f"{ROAD}.1", {"last": "2", "zone": ""})
    editing.edit("excerpt", f"{ROAD}.3", {"last": "3", "zone": "0"})
    assert [r["road"] for r in editing.data["zones"][0]["routes"]] == [stretch, [{"straight": 3}]]
    assert (editing.picked, editing.view["sound"]) == ("zones.0.routes.1", True)
    assert "not there" in editing.refusal("excerpt", f"{ROAD}.1", {"last": "0"})


def test_every_fault_is_pinned_at_once_and_mended_in_a_click(client):
    editing = with_road(
        client, {"bump": 3}, 1, LEFT | {"slide": 2}, {}, {"corner": "left"}, {"bump": 2}
    )
    assert editing.view["pins"].count("pin steady") == 5
    assert "The bump has 1 straight space after it" in editing.faults
    assert all(f'data-pick="{ROAD}.{n}"' in editing.view["overlay"] for n in range(6))
    for index in (5, 4, 3, 2, 0):
        editing.edit("mend", f"{ROAD}.{index}")
    assert road(editing) == [{"bump": 3}, 3, LEFT, 1, LEFT | {"inside": 3}, {"bump": 2}, 3]
    assert editing.view["sound"]


def test_a_bump_that_a_reversed_leg_leaves_no_landing_is_pinned_on_the_bump(client):
    editing = Editing(client, "rallyman", HEAD + HOME)
    lane = '[{ corner = "left", inside = 2 }, { bump = 3 }, { straight = 3 }]'
    editing.type(re.sub(r"road = .*", f"road = {lane}", editing.text).replace("Gola", "Gula"))
    assert "leg 1 : The bump has 0 straight spaces" in editing.faults
    assert "leg 2 : Monte Corvo has no route 'Gula'" in editing.faults
    x, y = editing.pick("stages.0.via.0")["focus"]
    assert f"translate({x} {y})" in editing.view["pins"]
    editing.type(editing.text.replace("{ straight = 3 }]", "{ straight = 5 }]"))
    assert editing.view["focus"] != [x, y], "the bump is further from the start now"


def test_legs_follow_a_zone_and_a_route_that_are_renamed(client):
    editing = Editing(client, "rallyman", HEAD + HOME)
    editing.edit("rename", "zones.0.name", "Dacha")
    editing.edit("rename", "zones.0.routes.0.name", "Drive")
    assert '{ zone = "Dacha", route = "Drive", reverse = true },  # backwards' in editing.text
    assert editing.edit("duplicate", "zones.0")["sound"]
    assert "already" in editing.refusal("rename", "zones.1.name", "dacha")
    editing.edit("reroute", "stages.0.via.1.zone", "Dacha")
    assert editing.data["stages"][0]["via"][1] == {"zone": "Dacha", "route": "Drive"}


def test_a_stage_drives_the_same_with_its_zone_adopted_as_one_road_and_as_a_zone(client):
    editing = Editing(client, "rallyman", HEAD + HOME)
    before = driven(editing)
    assert editing.edit("adopt", "stages.0.via.1")["picked"] == "zones.1.routes.1"
    for verb, key in (("to_road", "road"), ("to_zone", "via")):
        editing.edit(verb, "stages.0")
        assert key in editing.data["stages"][0]
        assert driven(editing) == before


def test_comments_follow_a_road_into_its_zone_and_outlive_the_legs(client):
    editing = with_road(client, 3, LEFT, 2)
    written = editing.text.partition("road = ")[2]
    editing.edit("to_zone", "stages.0")
    assert editing.text.partition("[[zones.routes]]")[2].endswith(written)
    editing.type(HEAD + HOME)
    editing.edit("to_road", "stages.0")
    assert "# backwards" in editing.text.partition("road = ")[0]


def test_a_road_that_is_far_too_long_is_drawn_only_to_the_limit(client, monkeypatch):
    monkeypatch.setattr("pacenote.games.rallyman.ui.web.editor.sketch.SPACES", 12)
    editing = with_road(client, 1000, LEFT, 1000)
    assert "over 1,000 spaces" in editing.faults
    assert "12 SPACES" in editing.view["board"]["art"]


@pytest.mark.parametrize("verb", [*road_edits.VERBS, *rally_edits.VERBS])
def test_a_stale_or_odd_request_is_done_or_refused(client, verb):
    editing = Editing(client, "rallyman", HEAD + HOME)
    for keys, value in (("", []), ("zones.0.routes.0.road.1", {"last": 1}), ("zones.7.name", "x")):
        answer = editing.post("view", edit={"do": verb, "keys": keys, "value": value})
        assert answer.status_code in (200, 400), keys


def test_names_stay_text(client):
    text = HEAD + re.sub("[hH]ome|[lL]ane|Out", "<i>x", HOME).replace("2 }", '2, name = "<i>x" }')
    editing = Editing(client, "rallyman", text)
    for path in ("stages.0.via.0", "zones.0.routes.0.road.1"):
        view = editing.pick(path)
        assert view["sound"]
        assert "<i>" not in view["panel"] + view["overlay"] + view["board"]["art"]
    assert "<i>" not in editing.post("picture").json()["svg"]


@pytest.mark.parametrize("steps", [12, pytest.param(120, marks=pytest.mark.slow)])
def test_whatever_the_page_offers_is_done_or_refused(client, steps):
    editing, chance = Editing(client, "rallyman", HEAD + HOME), Random(steps)
    for _ in range(steps):
        editing.pick(chance.choice(re.findall(r'data-pick="([^"]*)"', editing.view["panel"])))
        offers = re.findall(
            r'data-(?:edit|drag)="([^"]*)"', editing.view["panel"] + editing.view["overlay"]
        )
        edits = {edit["do"]: edit for edit in map(json.loads, map(unescape, offers))}
        edit = edits[chance.choice(sorted(edits))] | {"points": [[300, 300], [420, 350]]}
        answer = editing.post("view", edit=edit)
        assert answer.status_code in (200, 400), edit
        assert "does not fit" not in answer.text, (edit, editing.text)
        if answer.status_code == 200:
            editing.view = view = answer.json()
            editing.text, editing.picked = view["text"], view["picked"]


@pytest.mark.slow
def test_best_play_is_the_solvers_for_the_road_on_the_board(client):
    editing = Editing(client, "rallyman", HEAD + HOME)
    exact = RallyCoach(Rallyman(rally(editing), Options(), 1)).ask().figures[0].value
    study = editing.study()
    assert f"Par {clock(exact)} " in words(study["figures"])
    assert "ideal-line" in study["overlay"]
    assert "lose it" in study["overlay"]
    editing.pick("zones.0.routes.0.road.2")
    assert "Lane with best play" in words(editing.study()["notes"])
    editing.type(
        editing.text.replace("reverse = true", "snow = true").replace("straight = 1", "bump = 2")
    )
    assert "no landing" in editing.study()["failure"]

import pytest
from msgspec.structs import replace

from pacenote.files.courses import parse_course
from pacenote.games.grandprix.course import Hazard, Track
from pacenote.games.grandprix.drawing.markers import plate_for
from pacenote.games.grandprix.drawing.oval import Oval
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.options import Options
from pacenote.games.grandprix.solver import coach, practice
from tests.editing import Editing, serving, words

OVAL = Oval(24)


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with serving(tmp_path_factory) as client:
        yield client


def at(space):
    point = OVAL.at(OVAL.middle(space))
    return point.real, point.imag


@pytest.fixture
def editing(client):
    return Editing(client, "grandprix")


def test_markers_go_where_they_are_put_in_order_and_like_the_picked_one(editing):
    editing.edit("place", points=[at(9)])
    editing.edit("set", "hazards.0.high", "stop")
    assert editing.edit("place", points=[at(4)])["picked"] == "hazards.0"
    editing.edit("add", value={"name": "Ramp", "high": "clear", "controlled": "check"})
    found = [(each["space"], each["high"]) for each in editing.data["hazards"]]
    assert found == [(4, "stop"), (5, "clear"), (9, "stop")]
    assert editing.view["sound"]


def test_a_marker_is_dragged_by_its_plate_but_not_onto_another(editing):
    for space in (3, 12):
        editing.edit("place", points=[at(space)])
    plate = plate_for(OVAL, Hazard(7, "Ruts", "wear", "clear")).centre
    editing.edit("drop", "hazards.0", points=[at(3), (plate.real, plate.imag)])
    assert editing.data["hazards"][0]["space"] == 7
    assert "has a marker already" in editing.refusal("drop", "hazards.0", points=[at(7), at(12)])


def test_a_full_track_takes_no_more(editing):
    editing.edit("set", "length", 1)
    editing.edit("add")
    assert "lengthen the track" in editing.refusal("add")


@pytest.mark.slow
def test_the_study_agrees_with_solve_and_warns_of_the_deadly_marker(editing):
    editing.edit("set", "length", 6)
    editing.edit("add", value={"name": "Pit", "high": "check-9", "controlled": "check-9"})
    study, track = editing.study(), parse_course(editing.text.encode()).layout
    score = coach(GrandPrix(track, Options(), 2)).ask().figures[0].value
    assert f"Pole scores {score:.1%}" in words(study["figures"])
    point = Oval(6).at(Oval(6).middle(1))
    assert f"translate({round(point.real, 1):g} {round(point.imag, 1):g})" in study["overlay"]


@pytest.mark.slow
def test_practice_holds_back_for_a_marker_that_punishes_speed(monkeypatch):
    monkeypatch.setattr(practice, "_MOST_DUELS", 60)
    clear = Track(name="T", length=20)
    rough = replace(clear, hazards=tuple(Hazard(n, "X", "check-9", "clear") for n in (1, 2, 3)))
    fast = [done.fast[1] / done.entered[1] for done in map(practice.practise, (clear, rough))]
    assert fast[0] > 0.6
    assert fast[1] < 0.1


@pytest.mark.slow
def test_a_track_too_long_to_solve_at_once_has_no_score_for_pole(editing, monkeypatch):
    monkeypatch.setattr(practice, "LONGEST_SOLVED", 4)
    editing.edit("set", "length", 5)
    study = editing.study()
    assert "Pole" not in study["figures"]
    assert "too long to solve" in study["notes"]

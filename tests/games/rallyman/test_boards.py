"""One's own boards, and stages typed as players publish them."""

import json
from pathlib import Path
from random import Random

import pytest

import pacenote
from pacenote.core.errors import BadInput
from pacenote.core.game import course_data
from pacenote.files.courses import parse_course, write_course
from pacenote.games.rallyman import shipped
from pacenote.games.rallyman.course import Leg, itinerary_of, known_zones
from pacenote.games.rallyman.game import GAME
from pacenote.games.rallyman.itinerary import TypedLeg, read_itinerary, write_itinerary
from pacenote.games.rallyman.road import roads
from pacenote.kit.kept_courses import on_the_grid, stored_id

SAMPLE = Path(__file__).parents[2] / "formats" / "course-boards-1.toml"
HEAD = 'format = 1\ngame = "rallyman"\nname = "R"\n'
BOARDS = "[[zones]]" + SAMPLE.read_text().partition("[[zones]]")[2]
OURS = [TypedLeg(z.letter, r.ends) for z in shipped.zones() for r in z.routes]


def stage(typed):
    return f'[[stages]]\nname = "S"\nitinerary = "{typed}"\n'


def course(typed, boards=BOARDS):
    return parse_course((HEAD + stage(typed) + boards).encode())


def driven(typed, boards=BOARDS):
    (road,) = roads(course(typed, boards).layout)
    return [(space.part.corner, space.part.damage) for space in road.places[1:-1]]


@pytest.mark.parametrize(
    "typed",
    [
        "C8-C3 / J1-J4",
        "C8 C3 ; J1 J4",
        "c8-c3/j1-j4",
        "C8 – C3,\u00a0J1 — J4.",
        "C8-C3-J1-J4",
        "C8C3 J1J4",
        "C8-3 + J1-4",
        "C 8 -> C 3\nJ01 → J04",
        "Ｃ８－Ｃ３／Ｊ１－Ｊ４",  # noqa: RUF001
        "ES1 : C8-C3 / J1-J4",
    ],
)
def test_the_ways_that_a_stage_is_written(typed):
    assert read_itinerary(typed) == (TypedLeg("C", (8, 3)), TypedLeg("J", (1, 4)))


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        (" / ", "there is no leg"),
        ("C8-C3 / J1", "J1 is not joined to another end"),
        ("C8-C3-C5 / C4-C2-C1", "C5 is not joined to another end"),
        ("C3-L9-L8-C4", "C3 and L9 are ends of different zones"),
        ("C83", "C83 is not joined"),
        ("C8-C3 : J1-J4", "':' is not"),
        ("C8 <- C3", "C8 is not joined"),
        ("C8-C3 gravel", "'GRAVEL' is not"),
        ("C8-C3 " * 400, "2,400 characters"),
    ],
    ids=range(9),
)
def test_what_is_doubtful_is_not_guessed(typed, problem):
    with pytest.raises(BadInput, match=problem):
        read_itinerary(typed)


def test_the_sample_opens_with_the_legs_that_it_types():
    out, back = pacenote.load_course(SAMPLE).layout.stages
    assert out.via == (Leg("Chalk", "Pit"), Leg("Juniper", "Ride", reverse=True))
    assert back.via == (
        Leg("Juniper", "Ride", snow=True, checkpoint=True),
        Leg("Chalk", "Pit", reverse=True),
        Leg("Val des Vignes", "Grand Cru"),
    )


def test_from_the_other_end_corners_change_hand_and_the_verges_change_sides():
    assert driven("C8-C3") == [(None, (0, 2))] * 4 + [("left", (1, 0))] + [(None, (0, 0))] * 2
    assert driven("C3-C8") == [(None, (0, 0))] * 2 + [("right", (0, 1))] + [(None, (2, 0))] * 4


def test_a_route_that_is_entered_both_ways_is_driven_as_entered():
    both = BOARDS.replace("[0, 1]", "[3, 8]")
    assert course("C3-C8", both).layout.stages[0].via == (Leg("Chalk", "Leap"),)
    known = known_zones(course("C3-C8", both).layout.zones, ())
    assert itinerary_of([Leg("Chalk", "Pit", reverse=True)], known) == ""


@pytest.mark.parametrize("seed", range(20))
def test_any_stage_reads_back_as_it_was_typed_and_backwards_is_its_mirror(seed):
    rng = Random(seed)
    legs = [
        TypedLeg(leg.letter, leg.ends[:: rng.choice((1, -1))], *rng.choices((False, True), k=2))
        for leg in rng.choices(OURS, k=rng.randint(1, 5))
    ]
    rally = course(typed := write_itinerary(legs), "").layout
    assert itinerary_of(rally.stages[0].via, known_zones(rally.zones, shipped.zones())) == typed
    back = write_itinerary(leg._replace(ends=leg.ends[::-1]) for leg in reversed(legs))
    other = {"left": "right", "right": "left", None: None}
    assert driven(back, "") == [(other[hand], sides[::-1]) for hand, sides in driven(typed)[::-1]]


@pytest.mark.parametrize(
    ("typed", "boards", "message"),
    [
        ("V2-V3", BOARDS, r"line 6, stage 1, V2-V3: no zone has the letter V\. Use C \(Chalk\), G"),
        ("C8-C4", BOARDS, "Chalk has no route C8-C4. Use C8-C3, C0-C1, either way round"),
        ("C1-C0", BOARDS, "stage 1, C1-C0: the bump has 1 straight space after it"),
        ("C8", BOARDS, "line 6, stage 1, itinerary: C8 is not joined"),
        ("C8-C3", BOARDS.replace('"J"', '"c"'), "zone 2: two zones have the letter C"),
        ("C8-C3", BOARDS.replace('"J"', '"J1"'), "zone 2: 'J1' is not a zone's letter"),
        ("C8-C3", BOARDS.replace("[0, 1]", "[8, 3]"), "route 2: two routes run from end 8 to"),
        ("C8-C3", "road = [{ straight = 1 }]", "both 'road' and 'itinerary'"),
        ("W1-W2", 'via = "W1-W2"', "name the key 'itinerary'"),
    ],
    ids=range(9),
)
def test_a_fault_says_where_it_is_and_what_is_known(typed, boards, message):
    with pytest.raises(BadInput, match=message):
        course(typed, boards)


def test_our_zones_all_have_ends_and_leave_the_boxs_letters_free():
    assert len({leg.code for leg in OURS}) == 16
    assert {leg.letter for leg in OURS}.isdisjoint({"C", "J", "L", "V", ""})


def test_an_own_letter_hides_ours_whose_zone_is_still_there_by_name():
    rally = course("w8-w3", BOARDS.replace('"C"', '"w"')).layout
    known = known_zones(rally.zones, shipped.zones())
    assert itinerary_of(rally.stages[0].via, known) == "W8-W3"
    assert itinerary_of([Leg("Val des Vignes", "Village")], known) == ""


def test_a_downloaded_course_still_knows_our_letters():
    saved = write_course(pacenote.load_course("salt-coast"))
    stages = parse_course((saved + stage("G1-G2 checkpoint / G3-G4")).encode()).layout.stages
    assert stages[-1].via == stages[0].via


def test_letters_have_not_changed_the_ids_under_which_best_times_are_stored():
    courses = pacenote.load_course("sea-to-summit"), GAME.course_from_seed(7)
    ids = [stored_id(on_the_grid(each, GAME.options({}))) for each in courses]
    assert ids == ["41a749866ab1ea9fcdb9d3a1", "2870f5a02bd979f52819398d"]


@pytest.fixture
def rally_file(tmp_path):
    (tmp_path / "box.toml").write_bytes((HEAD + BOARDS).encode("utf-16"))
    (path := tmp_path / "rally.toml").write_text(HEAD + 'boards = "box.toml"\n' + stage("C3-C8"))
    return path


def test_a_rally_takes_what_it_drives_from_a_file_of_boards_and_then_needs_none(rally_file):
    found = pacenote.load_course(rally_file)
    rally_file.with_name("box.toml").unlink()
    (zone,) = found.layout.zones
    assert (zone.letter, [route.name for route in zone.routes]) == ("C", ["Pit"])
    record = json.loads(pacenote.Race(found, ["you"], seed=1).record())
    assert record["course"] == course_data(found)
    assert parse_course(write_course(found).encode()) == found


def test_a_fault_in_the_file_of_boards_gives_both_places(rally_file):
    rally_file.with_name("box.toml").write_text(HEAD + BOARDS.replace("inside = 2", "inside = 9"))
    with pytest.raises(BadInput, match=r"rally\.toml, line 4, boards, box\.toml, line 13, zone 1"):
        pacenote.load_course(rally_file)
    rally_file.with_name("box.toml").unlink()
    with pytest.raises(BadInput, match=r"box\.toml: there is no such"):
        pacenote.load_course(rally_file)


def test_an_upload_never_reads_a_file(rally_file, monkeypatch):
    monkeypatch.chdir(rally_file.parent)
    with pytest.raises(BadInput, match="cannot be read from here"):
        parse_course(rally_file.read_bytes())

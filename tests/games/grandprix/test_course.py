import pytest

from pacenote.core.errors import BadInput
from pacenote.core.game import Course
from pacenote.files.courses import parse_course, write_course
from pacenote.games.grandprix.course import checked
from pacenote.games.grandprix.game import GAME
from pacenote.games.grandprix.random_track import random_track


def read(*hazards, keys="length = 10"):
    rows = "".join(
        f'  {{ space = {space}, name = "Gravel", high = "{high}", controlled = "clear" }},\n'
        for space, high in hazards
    )
    text = f'format = 1\ngame = "grandprix"\nname = "T"\n{keys}\nhazards = [\n{rows}]\n'
    return parse_course(text.encode()).layout


@pytest.mark.parametrize(
    ("written", "read_as"),
    [
        ("check-2", "check-2"),
        ("Check + 1", "check+1"),
        ("check \u22122", "check-2"),
        ("CHECK \u2013 3", "check-3"),
        ("check+0", "check"),
        (" Wear", "wear"),
    ],
)
def test_effects_are_read_as_people_type_them(written, read_as):
    assert read((3, written)).hazards[0].high == read_as


def test_hazards_are_put_in_order_and_control_is_9_unless_given():
    track = read((7, "stop"), (2, "wear"))
    assert ([hazard.space for hazard in track.hazards], track.control) == ([2, 7], 9)


@pytest.mark.parametrize(
    ("hazards", "message"),
    [
        ([(0, "stop")], "line 6, hazard 1, space: 0 is not a space.*from 1 to 10"),
        ([(11, "stop")], "11 is not a space.*raise 'length'"),
        ([(3, "stop"), (3, "wear")], "line 7, hazard 2, space: .*already has.*Move one"),
        ([(3, "check 2")], "hazard 1, high: 'check 2' is not an effect.*with its sign"),
        ([(3, "spin")], "'spin' is not an effect. Write clear, wear, stop"),
        ([(3, "check-11")], "too large. Keep it between"),
    ],
)
def test_a_bad_hazard_is_refused_with_its_place_and_the_cure(hazards, message):
    with pytest.raises(BadInput, match=message):
        read(*hazards)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("length = 0", "from 1 to 1,000"),
        ("length = 1001", "from 1 to 1,000"),
        ("length = 9\ncontrol = 2", "line 5, control: .*from 3 to 12"),
        ("length = 9\ncontrol = 13", "from 3 to 12"),
        ("", "'length' is missing"),
    ],
)
def test_length_and_control_have_limits(keys, message):
    with pytest.raises(BadInput, match=message):
        read(keys=keys)


def test_random_tracks_are_sound_varied_and_repeatable():
    tracks = [random_track(seed) for seed in range(-5, 45)]
    assert len(set(tracks)) == len(tracks)
    assert [checked(track) for track in tracks] == [random_track(seed) for seed in range(-5, 45)]
    course = Course(GAME, tracks[0])
    assert parse_course(write_course(course).encode()) == course

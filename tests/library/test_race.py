import json
from fractions import Fraction

import pytest

import pacenote
from pacenote import BadInput, IllegalMove, Race


@pytest.fixture
def race():
    race = Race("first-gear", ["you:Ann", "random"], seed=1)
    race.play("tyres asphalt")
    return race


def finish(race):
    while race.turn:
        race.play(race.choices()[0])
    return race


@pytest.mark.parametrize(
    ("seats", "names"),
    [
        ("you", ("Driver",)),
        ("YOU, Club,", ("Driver", "Club")),
        ("you,you,club,club", ("Driver 1", "Driver 2", "Club 3", "Club 4")),
        ("you:club,club", ("club", "Club 2")),
        (["you: Smith,  Zoë "], ("Smith, Zoë",)),
    ],
)
def test_seats_are_named(seats, names):
    assert Race("first-gear", seats).drivers == names


@pytest.mark.parametrize("seats", ["", [], "you,,club", "you:", "club:Ann", "you:" + "x" * 61])
def test_seats_that_make_no_sense_are_refused(seats):
    with pytest.raises(BadInput, match=r"^seat"):
        Race("first-gear", seats)


def test_play_gives_what_the_narration_gains(race):
    before = race.narration
    assert before + race.play("1") == race.narration != before


def test_previews_and_illegal_moves_change_nothing(race):
    before = race.record(private=True)
    assert race.preview("1", "2", "3") == pacenote.Preview(risk=Fraction(1, 108), seconds=30)
    for move in ("5", "fly"):
        with pytest.raises(IllegalMove):
            race.play(move)
    assert race.record(private=True) == before


def test_a_finished_race_has_standings_and_takes_no_moves(race):
    assert race.standings == ()
    race.play("resign")
    assert (race.finished, race.turn, race.choices()) == (True, None, [])
    assert {row.name: row.reason for row in race.standings}["Ann"] == "resigned"
    with pytest.raises(IllegalMove, match="over"):
        race.play("1")


def test_a_save_races_on_exactly_and_an_export_keeps_the_seed_back(race, tmp_path):
    race.save(tmp_path / "race.json")
    assert "seed" not in json.loads(race.record())["dice"]
    assert finish(pacenote.replay(tmp_path / "race.json")).record() == finish(race).record()


def test_replay_stands_where_the_record_ends_until_it_is_resumed(race, tmp_path):
    record = json.loads(race.record())
    record["steps"].append("seat 1: 1")
    (tmp_path / "race.json").write_text(json.dumps(record))
    again = pacenote.replay(tmp_path / "race.json")
    assert (again.turn, again.finished, again.narration) == (None, False, race.narration)
    with pytest.raises(IllegalMove, match="resume"):
        again.play("2")
    assert again.resume()[0].startswith("Ann plays gear 1")
    assert again.turn == "Ann"

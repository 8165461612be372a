import pytest

from tests.games.grandprix.table import DOUBLE_ONE, FAIL, HOLD, Table


def test_the_log_says_why_a_car_stopped():
    table = Table(1, 3, hazards={2: "wear", 3: "check-2"}).high(5).roll(DOUBLE_ONE, FAIL, 2, HOLD)
    assert table.told == [
        "Ann rolls 5 and 1.",
        "Ann takes 5 at High Speed: the Sticker goes to space 6.",
        "Ann drives to space 2.",
        "Ann meets Marker 2: wear, and Control falls to 8.",
        "Ann drives to space 3.",
        "Ann meets Marker 3: check −2.",
        "Ann needs 6 or less, rolls double 1, and holds it, gaining 1 Control.",
        "Ann must pass Bo.",
        "Ann needs 9 or less to pass, rolls 12, and fails.",
        "Ann rolls 2: stopped, and Control falls to 8.",
        "Bo needs 9 or less while being passed, rolls 3, and holds it.",
        "Ann is stopped at space 3, 3 short of the Sticker, by a failed check.",
    ]


@pytest.mark.parametrize(("die", "where"), [(5, "3 short of"), (2, "on")])
def test_the_last_line_of_a_stop_names_the_marker_and_the_speed(die, where):
    told = Table(0, hazards={2: "stop"}).high(die).told
    assert f"Ann is stopped at space 2, {where} the Sticker, by Marker 2 at High Speed." in told


def test_a_record_reads_like_the_table():
    match = Table(0, hazards={2: "check"}).high(5).roll(FAIL, 4).match
    steps = ["roll speed: 5, 1", "seat 1: high", "roll check: 6, 6", "roll failure: 4"]
    assert list(map(match.text, match.steps)) == steps


@pytest.mark.parametrize(
    ("text", "speed"), [(" HIGH  Speed", "high"), ("h", "high"), ("Controlled", "controlled")]
)
def test_a_speed_may_be_written_loosely(text, speed):
    assert Table(0).rules.read_move(text) == speed

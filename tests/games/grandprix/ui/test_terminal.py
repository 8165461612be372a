import pytest
from rich.console import Console

from pacenote.core.errors import IllegalMove
from pacenote.kit.registry import game_of
from tests.games.grandprix.table import Table, new_match, track


def shown(match, width=100):
    console = Console(width=width, color_system=None)
    with console.capture() as capture:
        console.print(game_of(match).screen(match.rules, match.names).board(match.view(0), width))
    return capture.get().splitlines()


@pytest.fixture
def table():
    return Table(2, 2, 9, controls=(9, 8, 10), hazards={5: "check-2"}).roll((5, 2))


def test_the_board_shows_the_queue_the_sticker_the_field_and_the_odds(table):
    lines = shown(table.match)
    assert [line.index("#") for line in lines[3:5]] == [lines[1].index("2")] * 2
    assert [line.split() for line in lines[3:6]] == [["#2", "#3"], ["#1"], ["C", "H"]]
    assert abs(lines[5].index("H") - lines[1].index("7")) <= 1
    rows = [" ".join(line.split()) for line in lines]
    assert "5 Marker 5: high check-2, controlled clear" in rows
    assert "#3 Cy space 9 10 goes next" in rows
    assert any(row.startswith("high 5 space 7") and "pass Bo; Marker 5" in row for row in rows)


def test_a_narrow_terminal_still_shows_both_stickers():
    lines = shown(Table(500, length=1000).roll((6, 1)).match, width=40)
    assert ["C", "H"] in [line.split() for line in lines]


def test_a_name_is_never_markup():
    match = new_match(track(), 1, names=["[red]Ann[/]"])
    match.play_text("roll speed: 1, 2")
    assert any("[red]Ann[/]" in line for line in shown(match))


@pytest.mark.parametrize(("text", "speed"), [("H", "high"), ("5", "high"), ("2", "controlled")])
def test_a_speed_is_typed_by_name_or_by_its_die(table, text, speed):
    assert game_of(table.match).screen(table.match.rules, table.match.names).read_plan(
        table.view, text
    ) == [speed]


def test_a_die_that_was_not_rolled_is_refused(table):
    with pytest.raises(IllegalMove, match="'6' is not a speed"):
        game_of(table.match).screen(table.match.rules, table.match.names).read_plan(table.view, "6")


def test_a_likely_crash_is_previewed_and_warned_of():
    table = Table(0, control=3, hazards={3: "wear"}).roll((4, 2))
    screen = game_of(table.match).screen(table.match.rules, table.match.names)
    assert "100% to crash" in screen.preview(table.view, "high")
    assert [bool(screen.warning(table.view, [it])) for it in ("high", "controlled")] == [
        True,
        False,
    ]

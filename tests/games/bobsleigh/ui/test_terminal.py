import pytest
from rich.console import Console

from pacenote.core.errors import IllegalMove
from pacenote.games.bobsleigh.ui.terminal import BobsleighScreen
from tests.games.bobsleigh.ice import Ice

TWO_CORNERS = "standard low"


def screen(ice):
    return BobsleighScreen(ice.rules, ice.names)


def printed(renderable):
    console = Console(width=80)
    with console.capture() as captured:
        console.print(renderable)
    return [" ".join(line.split()) for line in captured.get().splitlines()]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("p1! 3s 25t", "P1! 3S 25T"),
        ("push 1 permanent | 3 safe | 2 5 tight", "P1! 3S 25T"),
        ("3S 2S; bob 2 ease 2 | 3 4 tight | 1 safe", "3S 2S; bob 2 E2 34T 1S"),
        ("Bob 3: 4S 2S, bob 1: 3S 2S", "3S 2S; bob 3 4S 2S"),
        ("same", "3S 3S"),
        ("nmr", "nmr"),
    ],
)
def test_orders_are_typed_short_or_long(typed, meant):
    ice = Ice(TWO_CORNERS)
    assert screen(ice).read_plan(ice.view(0), typed) == [ice.rules.read_move(meant)]


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("3S 7S", "names 7"),
        ("P4 3S 2S", "Spend 2 fewer"),
        ("3 safe | 2 tihgt", "Write 'tight'"),
        ("3S 2S; bob 1 3S 2S", "two sets"),
        ("3S 2S; bob 4 3S 2S", "no bob 4"),
        ("3S 2S; bob 2", "bob 2"),
    ],
)
def test_a_slip_is_refused_with_its_cause(typed, why):
    ice = Ice(TWO_CORNERS)
    with pytest.raises(IllegalMove, match=why):
        screen(ice).read_plan(ice.view(0), typed)


def test_a_preview_gives_the_time_the_risk_and_the_points():
    ice = Ice()
    assert screen(ice).preview(ice.view(0), "1 tight") == (
        "1T. Bob 1: 11.683 s expected, crash risk 16.7%, points left 14."
    )


@pytest.mark.parametrize(
    ("typed", "warning"),
    [
        ("P3! 3S", ""),
        ("P3! 1T", "Bob 1 has a crash risk of 17%."),
        ("3S", "Bob 1 leaves 14 points unspent, and they are lost."),
        ("bob 2 3S", "Bob 1 has no orders, so it runs as an NMR."),
    ],
)
def test_a_probable_slip_is_warned_of(typed, warning):
    ice = Ice()
    view = ice.view(0)
    assert screen(ice).warning(view, screen(ice).read_plan(view, typed)) == warning


def test_the_board_shows_the_standings_the_odds_and_what_is_fixed():
    ice = Ice(TWO_CORNERS, ("Ann", "[bold]Bo")).race("3 1", "P1! 3S 2S", "3S 4S")
    lines = printed(screen(ice).board(ice.view(0), 80))
    assert "2 [bold]Bo 15.02 15.02 +0.05" in lines
    assert "1. Bend 1 standard 17% 17% 17% 17% 17% 17% 3" in lines
    assert "Bob 1 has 15 points, and a push of 4.99 s." in lines
    assert "P2! 4.97 6 for good" in printed(screen(ice).choices(ice.view(0)))

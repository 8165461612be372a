import io
from random import Random

import pytest
from rich.console import Console

from pacenote.core.errors import IllegalMove
from pacenote.core.protocol import Decision
from pacenote.files.courses import parse_course
from pacenote.games.rallyman.ui.terminal import RallymanScreen
from pacenote.library.matches import person_to_move, start

STAGE = """
[[stages]]
name = "Lane"
assistance = false
road = [
  { straight = 2, damage = [1, 0] },
  { corner = "left", inside = 2, slide = 3, shortcut = 3, name = "Mill" },
  { straight = 1, narrow = true, checkpoint = true },
  { bump = 3 },
  { straight = 3, snow = true },
]
"""
COURSE = parse_course(f'format = 1\ngame = "rallyman"\nname = "R"\n{STAGE * 2}'.encode())
ROLLING = ("seat 1: tyres asphalt", "seat 1: 1", "roll die 1: clear")


def seen(*steps):
    match = start(COURSE, "you:Ann", 1, {})
    for step in steps:
        match.play_text(step)
    return RallymanScreen(match.rules, match.names), match.view(0)


def printed(renderable, width=80):
    console = Console(file=io.StringIO(), width=width, color_system=None)
    console.print(renderable)
    return "\n".join(line.rstrip() for line in console.file.getvalue().splitlines())


def test_the_board_shows_the_road_its_notes_and_the_car():
    screen, view = seen(*ROLLING)
    assert printed(screen.board(view, 80)).splitlines()[1:10] == [
        "space         1   2   3  cp   5   6   7   8",
        "left          1   1",
        "road     GO  ═══ ═══ L2  ─── ^3  ═*═ ═*═ ═*═ END",
        "slide                 3",
        "shortcut              3",
        "cars          A",
        "ahead    in 2, left 2, slide 3 over 3, shortcut 3 (Mill)",
        "         in 4, bump 3",
        "         in 8, the finish",
    ]


def test_tyres_are_chosen_knowing_every_stage_that_they_must_last():
    screen, view = seen()
    assert printed(screen.board(view, 80)).count("Lane: 8 spaces, 3 under snow") == 2


def test_a_line_of_dice_is_read_as_several_moves():
    screen, view = seen(*ROLLING)
    plan = screen.read_plan(view, "2, 3 Cut g stop")
    assert list(map(screen.rules.write_move, plan)) == ["2", "3 shortcut", "gas", "stop"]


@pytest.mark.parametrize("text", ["", "cut", "2 4", "2 stop 3", "2 attack 3", "snow"])
def test_a_line_with_any_fault_is_refused_whole(text):
    screen, view = seen(*ROLLING)
    with pytest.raises(IllegalMove):
        screen.read_plan(view, text)


def test_in_an_attack_plain_gas_means_the_one_that_is_left():
    attack = "seat 1: attack 1 gas gas", "roll attack: clear, hazard, clear"
    screen, view = seen(ROLLING[0], *attack)
    assert "In hand: 1, gas, gas (hazard)." in printed(screen.board(view, 100), 100)
    plan = screen.read_plan(view, "1 gas gas")
    assert list(map(screen.rules.write_move, plan)) == ["1", "gas", "gas hazard"]


def test_a_preview_gives_the_end_the_card_and_the_exact_risk():
    screen, view = seen(ROLLING[0])
    assert screen.preview(view, "1 2 3") == (
        "1 2 3: slide 1 of Mill, in gear 3; 30 s for the turn; "
        "0.9% (1/108) to lose control, or 0% with Sisu."
    )
    assert screen.preview(view, "attack 1 gas 2").startswith("In that order: the inside of Mill")


def test_only_a_certain_loss_is_warned_of():
    screen, view = seen(*ROLLING)
    assert not screen.warning(view, screen.read_plan(view, "2 3"))
    assert "too fast for the corner" in screen.warning(view, screen.read_plan(view, "2 3 4"))


def test_a_line_does_not_run_on_into_the_next_turn():
    screen, before = seen(*ROLLING)
    _, after = seen(*ROLLING, "seat 1: stop")
    assert screen.interruption(before, after, screen.read_plan(before, "2")) == "The turn is over."


@pytest.mark.parametrize("seed", range(4))
def test_every_decision_is_shown_and_every_choice_can_be_typed(seed):
    options = {"shortcut_cards": {"flat": 9}, "weather": ("variable", "dry")[seed % 2]}
    match, chance = start(COURSE, "you,you,random", seed, options), Random(seed)
    screen = RallymanScreen(match.rules, match.names)
    list(match.run())
    while (seat := person_to_move(match)) is not None:
        view = match.view(seat)
        assert "Type" in printed(screen.board(view, 40), 40)
        move = chance.choice(match.rules.choices(view))
        text = match.rules.write_move(move)
        assert screen.read_plan(view, text) == [move]
        assert screen.preview(view, text)
        match.play(Decision(seat, move))
        list(match.run())
    assert match.finished

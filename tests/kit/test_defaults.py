"""A game that is only its rules has a screen, reports and environments."""

import csv
import re
from io import StringIO

import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test
from rich.console import Console

import pacenote
from pacenote.cli.results import print_standings
from pacenote.cli.terminal_race import TerminalRace
from pacenote.core.errors import BadInput, IllegalMove
from pacenote.core.game import NoOptions
from pacenote.core.match import Dice, Match, Seat
from pacenote.envs import gymnasium_env, openspiel_game, pettingzoo_env
from pacenote.kit import Progress
from pacenote.kit.encoding import PlainEncoding
from pacenote.kit.terminal.screen import Screen
from pacenote.kit.track import Track
from tests import toys
from tests.regatta import Options, Regatta, River
from tests.toys import Dash, Lane, State


def shown(rules, view, width=60):
    console = Console(file=(page := StringIO()), width=width)
    console.print(Screen(rules, ["Ann", "[bold]Bo"]).board(view, width))
    return [" ".join(line.split()) for line in page.getvalue().splitlines()[1:]]


def test_the_board_has_a_lane_for_each_seat_and_the_choices():
    assert shown(Dash(Lane("Lane", 4), None, 2), State((1, 3)))[:5] == [
        "Ann ·●··| 1 of 4",
        "[bold]Bo ···●| 3 of 4",
        "",
        "walk",
        "dash risk 50.0%",
    ]


def test_a_long_track_is_drawn_to_scale():
    class Marked(Dash):
        def progress(self, view):
            return Progress(1000, view.spaces, ("dry", "wet"), {900: "ford"})

    lines = shown(Marked(Lane("Lane", 1000), None, 2), State((-5, 1200)), 80)
    assert lines[:3] == [
        f"Ann ●{'·' * 35}!···| -5 of 1000, dry",
        f"[bold]Bo {'·' * 36}!···● 1200 of 1000, wet",
        "! ford at 900",
    ]


def test_each_kind_of_mark_has_its_own_sign_and_colour_and_the_caption_its_own_line():
    marked = Progress(4, (0, 0), marks={1: "inn", 2: "scree", 3: "inn"}, caption="2 at risk")

    class Marked(Dash):
        def progress(self, view):
            return marked

    lines = shown(Marked(Lane("Lane", 4), None, 2), State((0, 0)))
    assert (lines[0], lines[2:4]) == ("Ann ●!*!| 0 of 4", ["! inn at 1, 3", "* scree at 2"])
    assert lines[-2:] == ["2 at risk", "Type a move, or help."]
    _, inn, scree, other_inn, _ = re.findall(r'<circle[^>]* fill="(#\w+)"', Track(marked).art())
    assert inn == other_inn != scree


def test_first_letters_of_a_move_that_is_not_legal_are_told_so():
    class Tired(Dash):
        def choices(self, view):
            return ("walk",)

    with pytest.raises(IllegalMove, match="'dash' is not allowed now"):
        Screen(Tired(Lane("Lane", 4), None, 1), ["Ann"]).read_plan(State((0,)), "da")


def test_the_terminal_shows_the_dice_and_where_a_loser_stopped():
    seats = [Seat("Ann", "random"), Seat("Bo", "random")]
    match = Match(toys.course(Dash, 9), NoOptions(), seats, Dice.seeded(1))
    console = Console(file=(page := StringIO()), width=80)
    TerminalRace(match, None, False, console, hints=False).run()
    print_standings(match, console)
    assert re.search(r"Ann rolls: the die shows far\.\nAnn goes 3", page.getvalue())
    assert re.search(r"finished\n.* \d of 9\n", page.getvalue())


def test_without_a_track_the_view_is_listed():
    rules = Regatta(River("Reach", 9), Options(), 2)
    assert "Places 0, 0" in shown(rules, rules.view(rules.opening(), 0))


def test_a_move_is_read_from_its_first_letters_if_they_tell():
    screen = Screen(toys.Dawdle(Lane("Lane", 4), None, 1), ["Ann"])
    assert screen.read_plan(State((0,)), "WAL") == ["walk"]
    assert screen.preview(State((0,)), "wai") == "wait: allowed."
    with pytest.raises(IllegalMove, match="'wa' is not a move"):
        screen.read_plan(State((0,)), "wa")


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "leads"), [(Dash, True), (toys.Blindfold, False)])
def test_a_report_claims_only_what_the_rules_tell(rules, leads, tmp_path):
    course, raw = toys.course(rules, 6), tmp_path / "raw.csv"
    result = pacenote.simulate(course, "random,random", 8, seed=1, workers=1, raw=raw, report=True)
    topics = [finding.topic for finding in result.report.findings]
    assert topics == ["seat", "length", *["lead"] * leads, "skill", "choices"]
    row = next(csv.DictReader(raw.read_text().splitlines()))
    assert (row["setbacks"], bool(row["lead_changes"]), int(row["length"]) > 1) == ("", leads, True)


def test_compare_measures_only_what_the_rules_tell():
    game = toys.game(toys.Blindfold)
    short, long = (pacenote.Course(game, toys.Lane("Lane", length)) for length in (3, 9))
    result = pacenote.compare(short, long, bots="random,random", races=20, seed=1, workers=1)
    found = {each.measure: each for each in result.differences}
    assert list(found) == ["seat 1 wins", "starters put out", "moves"]


@pytest.mark.filterwarnings("error::UserWarning", "ignore:Action mask numpy array is all zeros")
def test_the_environments_pass_their_libraries_checks():
    api_test(pettingzoo_env(toys.course(Dash, 9), players=3), num_cycles=40)
    check_env(gymnasium_env(toys.course(Dash, 4)), skip_render_check=True, skip_close_check=True)


def test_an_agent_sees_its_view_by_name_and_is_paid_its_seconds():
    env = gymnasium_env(toys.course(toys.Sprint, 2))
    env.reset(seed=1)
    seen, first, *_ = env.step(env.action_names.index("walk"))
    assert seen["observation"][env.features["view.spaces.0"]].tolist() == [1]
    _, second, over, *_ = env.step(env.action_names.index("walk"))
    assert (first + second, over) == (-20, True)


def test_what_cannot_be_offered_is_refused():
    with pytest.raises(BadInput, match="no encoding made for OpenSpiel"):
        openspiel_game(toys.course(Dash, 4))
    with pytest.raises(BadInput, match="List them all"):
        PlainEncoding(Regatta(River("Reach", 9), Options(), 2))

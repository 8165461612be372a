from random import Random

import pytest
from rich.console import Console

from pacenote.core.errors import IllegalMove
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.protocol import Decision
from pacenote.files.courses import shipped_course
from pacenote.games.cirque import phases
from pacenote.games.cirque.game import GAME
from pacenote.kit.registry import game_of
from tests.games.cirque.rules.paddock import ANN, BO, Paddock, area

TERRAIN = [
    area("rough", 36, 4, 40, 8),
    area("treacherous", 42, 4, 46, 8),
    area("impassable", 48, 4, 54, 8),
    area("clear", 50, 4, 52, 8, look="bridge"),
]


def printed(shown, width=80):
    console = Console(width=width, color_system=None, markup=False)
    with console.capture() as capture:
        console.print(shown)
    return capture.get()


class Keyboard:
    def __init__(self, paddock, seat=ANN):
        self.screen, self.view = (
            game_of(paddock.match).screen(paddock.match.rules, paddock.match.names),
            paddock.match.view(seat),
        )
        self.rules = paddock.rules

    def board(self):
        return printed(self.screen.board(self.view, 80))

    def words(self):
        return " ".join(self.board().split())

    def page(self, word, width=80):
        return printed(self.screen.page(self.view, [word], width), width)

    def reads(self, text):
        (move,) = self.screen.read_plan(self.view, text)
        return self.rules.write_move(move)

    def preview(self, text):
        return " ".join(printed(self.screen.preview(self.view, text)).split())


def test_the_map_puts_everything_where_it_stands():
    paddock = Paddock("medium steam", "large steam", course={"terrain": TERRAIN})
    paddock.put(BO, 40, 21, heading=270).mark(BO, crashed=True).put(ANN, 29.9, 11).card(ANN)
    rows = [row[1:] for row in Keyboard(paddock).page("map", 242).splitlines()[1:]]
    assert rows[2][36:54] == "::::  ~~~~  ##==##"
    assert rows[2][60] == "S"
    assert rows[29][40] == "R"
    assert rows[5][25:31] == " @@1→ "
    assert rows[10][39:48] == " ←2xxxxx "
    assert "".join(row[200] for row in rows[4:27]) == " a" + "+" * 19 + "a "
    assert [rows[row][230] for row in (5, 15, 25)] == ["F", " ", "F"]


@pytest.mark.parametrize("width", [40, 80, 200])
def test_the_whole_table_fits_the_terminal(width):
    top, *_ = Keyboard(Paddock().card(ANN)).page("map", width).splitlines()
    assert (top[0], top[-1], len(top)) == ("┌", "┐", width)


def test_the_sheet_gives_each_action_with_its_dice_and_risk_or_why_not():
    paddock = Paddock().mark(ANN, energy=3, gained=1, wear=2, damaged=True, stressed_on=0)
    words = Keyboard(paddock.card(ANN)).words()
    assert "EP 3/21 +1 · Wear 2 · Wounds 0/4 · Cad marks 0/3 · needs mending" in words
    assert "2 Steam ahead -2 2 - " in words
    assert "3 Strain -3 4 42.1% stress, saving throw" in words
    assert "4 Redline -5 6 - not now: costs 5 EP" in words
    assert "5 mend" in words


@pytest.mark.parametrize(
    ("typed", "move"),
    [("3", "Coast 2"), ("coast", "Coast"), ("COAST S", "Coast stop"), ("pedal x", "Pedal x2")],
)
def test_an_action_is_typed_by_its_number_or_its_start(typed, move):
    paddock = Paddock("medium muscle").mark(ANN, moved_on=0).card(ANN)
    assert Keyboard(paddock).reads(typed) == move


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ("st", "starts 'Stoke', 'Steam ahead' and 'Strain'"),
        ("0", "there is no choice '0'"),
        ("4", "Redline costs 5 EP"),
        ("left 30", "an action comes first"),
        ("manhandle far", "manhandle 3 toward 90"),
        ("giddy up", "an action's first letters"),
    ],
)
def test_a_line_that_is_no_action_says_what_would_be(typed, refusal):
    with pytest.raises(IllegalMove, match=refusal):
        Keyboard(Paddock().mark(ANN, energy=4).card(ANN)).reads(typed)


def test_a_plot_is_previewed_with_its_path_its_checks_and_its_odds():
    paddock = Paddock(course={"terrain": TERRAIN}).put(ANN, 34, 6).act("strain", "44444")
    preview = Keyboard(paddock).preview("straight")
    assert "@1→*****" in preview
    assert 'easy check (bad ground); rough costs 4"; stopped by terrain at 14", 1 EP' in preview
    assert preview.endswith("Chance of tipping over: 28.2%.")


def test_a_ram_is_offered_only_where_it_meets_somebody_and_a_last_mark_is_warned_of():
    paddock = Paddock().mark(ANN, cad_marks=2).act("steam ahead", "334")
    assert "ram" not in Keyboard(paddock).words()
    keyboard = Keyboard(paddock.put(BO, 42, 10))
    assert "rams 2 Bo: 29.3% to go through; 33.3% DISQUALIFIED" in keyboard.words()
    warnings = [
        keyboard.screen.warning(keyboard.view, keyboard.screen.read_plan(keyboard.view, text))
        for text in ("straight, ram", "straight")
    ]
    assert warnings == ["If a referee sees this, you are disqualified.", ""]


def test_an_attack_is_typed_by_the_rivals_number():
    keyboard = Keyboard(Paddock().put(BO, 40, 12.5).drive())
    assert '2 Bo, 0.5" any part 1 die against 1, 13.9% to hit' in keyboard.words()
    read = [keyboard.reads(text) for text in ("2 w", "2 pilot", "attack 2 engine", "pass")]
    assert read == ["attack 2 wheels", "attack 2 pilot", "attack 2 engine", "pass"]
    with pytest.raises(IllegalMove, match="seat 3 is out of reach"):
        keyboard.reads("3 wheels")


def test_a_question_is_answered_by_number_or_in_words_and_never_by_the_suggestion():
    paddock = Paddock().rule("Lightning next turn").idle().draw("1")
    offered = paddock.rules.setup.pack.questions[0].offered
    keyboard = Keyboard(paddock)
    assert f"2 {offered[1]}" in keyboard.words()
    assert keyboard.reads("2") == keyboard.reads(offered[1].upper()) == "answer 2"
    with pytest.raises(IllegalMove):
        keyboard.reads("s")


def test_the_field_is_listed_leader_first():
    paddock = Paddock().put(BO, 50, 22).mark(BO, wounds=2).card(ANN)
    rows = [" ".join(row.split()) for row in Keyboard(paddock).page("field").splitlines()[1:]]
    assert rows == [
        '2 Bo medium steam 150" to a 21/21 2 wounds, to move',
        '1 Ann medium steam 170" to a 21/21',
    ]


@pytest.mark.parametrize("seed", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_every_decision_can_be_shown_and_every_line_is_a_move_or_a_refusal(seed):
    chance = Random(seed)
    seats = [Seat(f"[bold]{number}[/]") for number in range(2 + 2 * seed)]
    options = GAME.options({"lightning": True, "turn_limit": 4})
    match = Match(shipped_course(GAME.courses[seed]), options, seats, Dice.seeded(seed))
    screen, met = game_of(match).screen(match.rules, match.names), set()
    lines = ["s", "s", "1", "2", "3", "4", "9", "17", "pass", "r 90", "2 p", "right", "²", ":"]
    while list(match.run()) is not None and not match.finished:
        seat = match.pending.seats[0]
        view = match.view(seat)
        met.add(type(match.state.phase))
        shown = [screen.board(view, 60), *(screen.page(view, [w], 60) for w in ("map", "field"))]
        assert max(len(line) for each in shown for line in printed(each, 60).splitlines()) <= 60
        for line in chance.sample(lines, len(lines)):
            try:
                (move,) = screen.read_plan(view, line)
            except IllegalMove:
                continue
            assert printed(screen.preview(view, line)).strip()
            match.play(Decision(seat, move))
            break
        else:
            pytest.fail("no line was a move")
    assert met >= {phases.Entering, phases.Acting, phases.Plotting, phases.Quizzing}

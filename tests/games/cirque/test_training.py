"""Le Grand Cirque's first lesson, and the names of its habits."""

import pytest

from pacenote.analysis.training import lines
from pacenote.core.errors import IllegalMove
from pacenote.core.match import Dice, Match, Seat
from pacenote.files.courses import own_course
from pacenote.games.cirque.game import GAME

ANSWERS = {
    "Energy buys dice": ("strain", "steam ahead", "redline", "manhandle 3 toward 90"),
    "Steering": ("left 15", "straight", "straight, ram", "right 60", "left 15, brake at 18"),
    "Stress": ("steam ahead", "strain", "redline", "stoke"),
    "Gates": ("right 30", "straight", "right 30, brake at 3"),
    "Rough ground": ("right 25", "straight", "right 85", "left 54"),
    "The coloured zone": ("left 40", "left 50", "left 20", "straight"),
    "Getting up steam": ("stoke", "steam ahead", "manhandle"),
    "Manhandling": ("manhandle 3 toward 270 facing 340", "steam ahead", "manhandle 3 toward 270"),
    "Fair blows": ("attack 2 wheels", "attack 2 pilot", "pass"),
}
LESSON = {exercise.title: exercise for exercise in GAME.trainer.lesson}


def posed(title):
    exercise, seats = LESSON[title], [Seat("Ann"), Seat("Bo")]
    course, options = own_course(GAME, exercise.course), GAME.options(exercise.options)
    return lines.at_moment(Match(course, options, seats, Dice.seeded(0)), exercise.moment)


@pytest.mark.parametrize("title", LESSON)
def test_each_exercise_can_be_passed_and_failed(title):
    match = posed(title)
    assert match.pending.seats == (0,)
    right, *wrong = (
        LESSON[title].check(match, [match.rules.read_move(text)]) for text in ANSWERS[title]
    )
    assert right == ""
    assert all(wrong)


@pytest.mark.parametrize("title", LESSON)
def test_a_move_for_another_decision_is_refused(title):
    match = posed(title)
    with pytest.raises(IllegalMove):
        LESSON[title].check(match, [match.rules.read_move("answer 1")])


def test_the_energy_that_an_exercise_quotes_is_on_the_sheet():
    in_hand = posed("Getting up steam").state.pilots[0].in_hand
    assert f"You have {in_hand} EP" in LESSON["Getting up steam"].task


@pytest.mark.parametrize(
    ("title", "played", "best", "words"),
    [
        ("Stress", "strain", "steam ahead", "risk a Bad Thing"),
        ("Stress", "stoke", "steam ahead", "hold back"),
        ("Getting up steam", "steam ahead", "stoke", "spend energy"),
        ("Steering", "straight", "left 15", "brake where"),
        ("Steering", "straight, ram", "left 15", "ram where"),
        ("Steering", "right 30", "left 15", "badly placed for the next"),
        ("Rough ground", "straight", "right 25", "rough ground"),
        ("The coloured zone", "left 50", "left 40", "risk a check"),
        ("The coloured zone", "left 28", "left 40", "miss a gate"),
        ("Manhandling", "stoke", "manhandle 3 toward 270", "where manhandling pays"),
        ("Manhandling", "manhandle", "stoke", "you manhandle"),
        ("Manhandling", "manhandle", "manhandle 3 toward 270", "set the conveyance down"),
        ("Fair blows", "pass", "attack 2 wheels", "pass up"),
        ("Fair blows", "attack 2 pilot", "attack 2 wheels", "strike the pilot"),
        ("Fair blows", "attack 2 steering", "attack 2 wheels", "another blow"),
    ],
)
def test_a_mistake_is_named(title, played, best, words):
    match = posed(title)
    moves = map(match.rules.read_move, (played, best))
    assert words in GAME.trainer.habit(match, match.view(0), *moves).words

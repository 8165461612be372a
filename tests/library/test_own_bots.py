import multiprocessing
import threading

import pytest

import pacenote
from tests.plugins import SMALL_GAMES, installed


class Timid:
    def choose(self, turn):
        return min(turn.choices(), key=lambda move: turn.preview(move).risk)


class Parrot:
    def choose(self, turn):
        return turn.ask("novice")


def answering(answer):
    return type("Odd", (), {"choose": lambda self, turn: answer()})


@pytest.mark.parametrize(
    "name", ["first-gear", "grandprix", "bobsleigh", pytest.param("cirque", marks=pytest.mark.slow)]
)
def test_a_class_drives_as_the_bot_that_it_copies(name, tmp_path):
    ours, theirs = (pacenote.Race(name, [bot, "random"], seed=2) for bot in (Parrot, "novice"))
    assert ours.finished
    assert ours.record().partition('"steps"')[2] == theirs.record().partition('"steps"')[2]
    ours.save(tmp_path / "race.json")
    assert "Parrot" in [row.bot for row in pacenote.replay(tmp_path / "race.json").standings]


def test_each_seat_of_each_race_has_an_instance_of_its_own():
    seats = {}

    class Counting(Timid):
        def choose(self, turn):
            seats.setdefault(self, set()).add(turn.seat)
            return super().choose(turn)

    pacenote.simulate("harvest-mile", [Counting, Counting], 2, seed=1, workers=1)
    assert sorted(map(tuple, seats.values())) == [(1,), (1,), (2,), (2,)]


def test_it_takes_no_other_bots_name_and_stays_out_of_other_races():
    best, twin = type("Best", (Timid,), {}), type("Timid", (Timid,), {})
    result = pacenote.simulate("grandprix", [best, Timid, twin, Timid], 1, seed=1)
    assert [seat.bot for seat in result.seats] == ["Best (2)", "Timid", "Timid (2)", "Timid"]
    with pytest.raises(pacenote.BadInput, match="no bot 'timid'"):
        pacenote.simulate("grandprix", "timid", 1)


@pytest.mark.slow
def test_a_local_class_reaches_other_processes():
    class Wild:
        def choose(self, turn):
            return turn.chance.choice(turn.choices())

    one, two = (pacenote.simulate("grandprix", [Wild, Timid], 8, seed=1, workers=n) for n in (1, 2))
    assert one == two


@pytest.mark.slow
def test_a_worker_that_dies_ends_the_run_with_what_it_had():
    others = set(multiprocessing.active_children())

    def kill(done):
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()  # Loky's processes have no `kill`.

    result = pacenote.simulate("grandprix", [Timid], 10**6, seed=1, workers=2, progress=kill)
    assert result.stopped == "a worker process died"
    assert 0 < result.races < 10**6


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (answering(lambda: 1 / 0), r"the bot Odd \(.*test_own_bots.py, line \d+\): .*ZeroDivision"),
        (answering(lambda: None), "which is not a move. Return one as text"),
        (answering(lambda: "fly"), "race 1, the bot Odd, its move 'fly'"),
        (answering(lambda: "5"), "the bot Odd, its move '5'"),
        (dict, "the class 'dict' is not a bot"),
        (Timid(), "not an instance"),
        ((Timid, "steam"), "no choice of what to drive"),
        ("tests.library.test_own_bots:Timid", "has no bot"),
    ],
)
def test_a_faulty_bot_is_named_with_its_fault(bot, words):
    with pytest.raises(pacenote.BadInput, match=words):
        pacenote.simulate("first-gear", [bot], 1, seed=1)


def test_one_that_cannot_travel_says_so():
    locked = type("Locked", (Timid,), {"lock": threading.Lock()})
    with pytest.raises(pacenote.BadInput, match="Locked cannot be sent"):
        pacenote.simulate("grandprix", [locked], 4, workers=2)


def test_a_bot_knows_its_seat_where_the_view_is_the_bare_state():
    seen = set()

    class Roller:
        def choose(self, turn):
            seen.add((self, turn.seat, turn.view.to_play + 1))
            return turn.choices()[-1]

    with installed(pig=SMALL_GAMES["pig"]):
        assert pacenote.Race("pig", [Roller, Roller], seed=1).finished
    assert sorted(seats for _, *seats in seen) == [[1, 1], [2, 2]]

"""Whole turns, sent at once."""

import pytest

from pacenote.core.errors import BadInput, IllegalMove
from pacenote.core.protocol import Decide, Decision
from pacenote.core.turn_starts import turn_began
from pacenote.games.cirque import phases
from pacenote.games.grandprix.turns import TURNS as GRAND_PRIX
from pacenote.games.rallyman.turns import RallymanTurns
from pacenote.hosting import controls, moves, plans
from pacenote.kit.web.access import Access
from pacenote.store.store import Stale
from tests.by_post import shipped_match
from tests.consulting import steps_of
from tests.distance import THE_HOST, move
from tests.games.grandprix.table import Table as Oval
from tests.hosts import NO_HAZARDS, bob_match, new_match, settle

STRAIGHT = "{ straight = 30, damage = [0, 0] },"
ALL_HAZARDS = {"gear_hazards": [6] * 5, "gas_hazards": 6}
LINE = "1", "2", "3", "gas"


def solo(office, road=STRAIGHT, **options):
    seats = office.open(new_match(road=road, **options))
    settle(office.host, seats.id)
    move(office.host, seats.id, 0, "tyres asphalt")
    return seats


def played(office, seats, seat=0):
    steps = (step.partition(f"seat {seat + 1}: ") for step in steps_of(office.host, seats.id))
    return [text for _, mine, text in steps if mine and not text.startswith(("tyres", "enter"))]


@pytest.mark.parametrize(
    ("dice", "conditions", "expected"),
    [
        (NO_HAZARDS, ["stop at 1 hazard"], [*LINE, "stop"]),
        (ALL_HAZARDS, ["Stop at 1 hazard"], ["1", "stop"]),
        (ALL_HAZARDS, ["stop at 2 hazards"], ["1", "2", "stop"]),
        (ALL_HAZARDS, [], ["1", "2", "stop"]),
        (ALL_HAZARDS, ["never stop", "keep sisu"], ["1", "2", "3", "keep sisu"]),
    ],
)
def test_a_rallyman_plan_is_these_dice_until_so_many_hazards(office, dice, conditions, expected):
    seats = solo(office, sisu=True, **dice)
    assert office.plan(seats, 0, *LINE, *conditions) is None
    assert played(office, seats) == expected


def test_a_time_attack_is_driven_in_its_planned_order(office):
    seats = solo(office, **NO_HAZARDS)
    assert office.plan(seats, 0, "attack 1 2 gas", "1", "gas", "2") is None
    assert played(office, seats) == ["attack 1 2 gas", "1", "gas", "2"]


@pytest.mark.parametrize(
    ("road", "options", "lines", "why"),
    [
        ("{ straight = 2, damage = [0, 0] }, { corner = 'left', inside = 1 }, { straight = 5 },",
         NO_HAZARDS, ["1", "2", "3"], "die 3 would be too fast"),
        (STRAIGHT, NO_HAZARDS, ["1", "2", "5"], "gear"),
        (STRAIGHT, ALL_HAZARDS | {"sisu": True}, ["1", "2", "3", "never stop"], "Sisu"),
    ],
)  # fmt: skip
def test_a_plan_that_no_longer_fits_stops_and_leaves_the_turn(office, road, options, lines, why):
    seats = solo(office, road, **options)
    office.wait(3)
    assert why in office.plan(seats, 0, *lines).stopped
    assert played(office, seats)[:2] == ["1", "2"]
    assert (office.table(seats).awaited(), office.hours_left(seats)) == ([0], 21)


def test_a_plan_that_is_sent_twice_drives_one_turn(office):
    seats = solo(office, **NO_HAZARDS)
    with office.host.table(seats.id) as table:
        seen = table.version
        plans.send(table, seen, 0, ["1"])
        with pytest.raises(Stale):
            plans.send(table, seen, 0, ["1"])
    assert played(office, seats) == ["1", "stop"]


def test_a_move_by_hand_takes_the_place_of_a_saved_plan(office):
    seats = solo(office, **NO_HAZARDS)
    office.plan(seats, 0, *LINE, saved=True)
    move(office.host, seats.id, 0, "1")
    assert office.table(seats).meta.plans == {}


def test_a_plan_does_not_lie_in_wait_while_a_bot_has_the_seat(office):
    seats = office.open(new_match(("Ann", "Bo")))
    office.plan(seats, 1, "1")
    with office.host.table(seats.id) as table:
        controls.hand_over(table, THE_HOST, 1, "novice")
        assert table.meta.plans == {}


def test_a_saved_plan_that_stops_at_the_deadline_is_finished_by_the_bot(office):
    seats = solo(office, **NO_HAZARDS)
    office.plan(seats, 0, "1", "gas", "5", saved=True)
    office.wait(24)
    settle(office.host, seats.id)
    assert played(office, seats)[:2] == ["1", "gas"]
    assert len(played(office, seats)) > 2
    assert (office.table(seats).meta.clock.turn, office.hours_left(seats)) == (3, 24)


def test_a_plan_that_breaks_does_not_spoil_anything_else(office, monkeypatch):
    seats = solo(office, **NO_HAZARDS)
    office.plan(seats, 0, "1", saved=True)
    monkeypatch.setattr(RallymanTurns, "follow", lambda *_: 1 / 0)
    office.wait(24)
    settle(office.host, seats.id)
    assert office.table(seats).meta.clock.turn == 3


@pytest.mark.parametrize(
    "lines", [[], [" "], ["1"] * 21, ["7"], ["1", "stop at 9 hazards"], ["1\x00"], ["5"]]
)
def test_a_bad_plan_is_refused_and_the_saved_one_kept(office, lines):
    seats = solo(office)
    kept = office.plan(seats, 0, "1", saved=True)
    with pytest.raises(BadInput, match=r"^plan: "):
        office.plan(seats, 0, *lines)
    assert office.table(seats).meta.plans == {0: kept}


def test_orders_that_are_withdrawn_are_not_sent_again_by_their_plan(office):
    seats = office.open(bob_match(["Ann", "Bo"]))
    office.plan(seats, 0, "3S 3S")
    with pytest.raises(IllegalMove, match="sealed already"):
        office.plan(seats, 0, "4S 4S")
    with office.host.table(seats.id) as table:
        moves.take_back(table, table.version, Access(seats=(0,)))
        assert table.awaited() == [0, 1]


def test_a_grand_prix_plan_answers_the_next_choice_and_no_other(office):
    seats = office.open(shipped_match("county-fair"))
    settle(office.host, seats.id)
    (now,) = office.table(seats).awaited()
    office.plan(seats, 1 - now, "controlled")
    while office.table(seats).awaited() == [now]:
        move(office.host, seats.id, now, "controlled")
    assert played(office, seats, 1 - now) == ["controlled"]
    assert office.table(seats).meta.plans == {}


@pytest.mark.parametrize(
    ("hazards", "lines", "speed"),
    [
        ({9: ("check-3", "clear")}, ["high"], "high"),
        ({9: ("check-3", "clear")}, ["high", "unless crash over 5%"], "controlled"),
        ({9: ("check-3", "clear")}, ["high", "unless crash over 20%"], "high"),
        ({9: ("wear", "clear")}, ["high", "unless crash over 0%"], "high"),
        ({9: ("wear", "clear")}, ["high", "unless wear over 50%"], "controlled"),
        ({6: ("check", "check-3")}, ["high", "unless crash over 0%"], "high"),
    ],
)
def test_standing_answers_take_the_other_speed_only_where_it_is_safer(hazards, lines, speed):
    match = Oval(5, hazards=hazards).roll((6, 2)).match
    assert GRAND_PRIX.follow(match.rules, match.view(0), tuple(lines))[0] == speed


def at_an_activation(office):
    seats = office.open(shipped_match("dry-gulch"))
    for seat in 0, 1:
        move(office.host, seats.id, seat, "enter steam")
    table = office.table(seats)
    assert isinstance(table.match.state.phase, phases.Acting)
    (seat,) = table.awaited()
    return seats, seat, table.match.rules.choices(table.match.view(seat))[0].action


@pytest.mark.slow
def test_a_cirque_plan_is_an_action_a_plot_and_an_attack(office):
    seats, seat, action = at_an_activation(office)
    assert office.plan(seats, seat, action, "straight, brake at 1", "attack nearest wheels") is None
    assert played(office, seats, seat) == [
        action,
        "straight, brake at 1",
        f"attack {2 - seat} wheels",
    ]


@pytest.mark.slow
def test_a_plot_that_the_dice_carry_into_something_is_not_driven(office):
    seats, seat, action = at_an_activation(office)
    assert "run into something" in office.plan(seats, seat, action, "left 90 at 0").stopped
    assert played(office, seats, seat) == [action]


@pytest.mark.parametrize("course", ["first-gear", "county-fair", "larch-hollow", "dry-gulch"])
def test_a_turn_never_spans_two_peoples_own_decisions(course):
    match, deciders = shipped_match(course, ("Ann", "Bo", "Cy")), {}
    while not match.finished and len(match.steps) < 250:
        if not isinstance(match.pending, Decide):
            match.routine()
            continue
        seats = set(match.pending.seats)
        assert seats <= deciders.setdefault(turn_began(match), seats)
        seat = min(seats)
        match.play(Decision(seat, match.rules.choices(match.view(seat))[0]))
    assert len(deciders) >= 4

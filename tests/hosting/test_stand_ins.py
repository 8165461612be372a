"""Whoever drives in a seat's place drives sensibly, and the table and the record say so."""

import json
from threading import Event

import pytest

from pacenote.core.errors import BadInput
from pacenote.core.protocol import Decision, StandIn
from pacenote.core.record import read_record, write_record
from pacenote.games.rallyman.game import GAME
from pacenote.hosting import controls, moves
from pacenote.kit.registry import find_game
from pacenote.kit.web.access import Access
from pacenote.workers.worker import limit_time
from tests.consulting import steps_of
from tests.distance import THE_HOST, move, seated
from tests.hosts import NO_HAZARDS, bob_match, new_match, settle


def exported(host, table_id):
    with host.table(table_id) as table:
        return json.loads(write_record(table.match))


def story(record):
    match = read_record(record, find_game)
    return [line for step in match.steps for line in match.narrate(step)]


def decisions(record):
    return [s.given for s in read_record(record, find_game).steps if isinstance(s.given, Decision)]


@pytest.fixture
def stuck(monkeypatch):
    """Makes `club` hang at the decisions with these numbers, and time out at once when it does."""
    released, club, asked = Event(), GAME.bots["club"], []

    def at(*numbers):
        class Stuck:
            def __init__(self, rules):
                self._club = club(rules)

            def choose(self, view, chance):
                asked.append(view)
                if len(asked) in numbers:
                    limit_time(0)
                    released.wait()
                return self._club.choose(view, chance)

        monkeypatch.setitem(GAME.bots, "club", Stuck)

    yield at
    released.set()


def test_one_slow_thought_costs_a_bot_that_decision_only(host, stuck):
    stuck(3)
    table_id = host.create(new_match(("bot:club",), **NO_HAZARDS))
    settle(host, table_id)
    record = exported(host, table_id)
    made = [each.stand_in for each in decisions(record)]
    assert len(made) > 10
    assert made == [None, None, StandIn("slow", "novice"), *[None] * (len(made) - 3)]
    assert (
        story(record).count("Bot 1 takes too long to think, so the novice bot makes this move.")
        == 1
    )


def test_the_stand_in_for_a_bot_that_never_answers_drives_well(host, stuck):
    stuck(*range(1000))
    table_id = host.create(new_match(("bot:club",), road="{ straight = 6 }"))
    settle(host, table_id)
    list((alone := new_match(("bot:novice",), road="{ straight = 6 }")).run())
    assert steps_of(host, table_id) == [alone.text(step) for step in alone.steps]


def test_the_record_says_from_which_step_a_bot_had_a_persons_seat(office):
    host, made = office.host, seated(office.host, new_match(("Ann", "Bo"), **NO_HAZARDS))
    move(host, made.id, 0, "tyres asphalt")
    move(host, made.id, 1, "tyres asphalt")
    move(host, made.id, 0, "1")
    own = len(steps_of(host, made.id))
    for bot in ("club", None):
        with host.table(made.id) as table:
            controls.hand_over(table, THE_HOST, 0, bot)
        settle(host, made.id)
    record = exported(office.another(), made.id)
    last = max(n for n, text in enumerate(record["steps"], 1) if text.startswith("seat 1"))
    stint = {"seat": 1, "from_step": own + 1, "to_step": last, "why": "handed", "bot": "club"}
    assert (record["format"], record["stand_ins"]) == (2, [stint])
    assert story(record).count("The club bot takes over for Ann.") == 1
    assert json.loads(write_record(read_record(record, find_game))) == record


def test_a_seat_is_still_its_persons_in_the_record_while_a_bot_has_it(host):
    made = seated(host, new_match(("Ann", "Bo")))
    with host.table(made.id) as table:
        controls.hand_over(table, THE_HOST, 1, "club")
    record = exported(host, made.id)
    assert (record["format"], [seat["bot"] for seat in record["seats"]]) == (1, [None, None])


def test_each_missed_deadline_is_in_the_record_once(office):
    made = office.open(new_match(("Ann", "Bo"), **NO_HAZARDS))
    for seat in (0, 1):
        move(office.host, made.id, seat, "tyres asphalt")
    for _ in range(2):
        office.wait(24)
        settle(office.host, made.id)
    record = exported(office.host, made.id)
    assert [(s["seat"], s["from_step"], s["why"]) for s in record["stand_ins"]] == [
        (1, 3, "deadline")
    ]
    assert sum("Ann missed the deadline" in line for line in story(record)) == 2


def test_a_withdrawal_keeps_the_mark_on_orders_that_came_after_it(office):
    host, made = office.host, seated(office.host, bob_match(["Ann", "Bo", "Cy"]))
    move(host, made.id, 0, "3S 3S")
    with host.table(made.id) as table:
        controls.hand_over(table, THE_HOST, 1, "novice")
    settle(host, made.id)
    with host.table(made.id) as table:
        moves.take_back(table, table.version, Access(seats=(0,)))
    assert "stand_ins" not in exported(host, made.id)  # They are still sealed.
    with office.another().table(made.id) as table:
        assert [step.given.stand_in for step in table.match.steps] == [StandIn("handed", "novice")]


def test_a_stand_in_at_a_step_that_is_not_that_seats_is_refused():
    list((match := new_match(("bot:novice",))).run())
    stint = {"seat": 2, "from_step": 1, "to_step": 4, "why": "slow", "bot": "club"}
    with pytest.raises(BadInput, match="stand_ins: step 1 is not a decision of seat 2"):
        read_record(json.loads(write_record(match)) | {"stand_ins": [stint]}, find_game)

import json
import re
from pathlib import Path

import pytest

from pacenote.core.dice import commitment
from pacenote.core.record import write_record
from tests.consulting import raced
from tests.hosts import new_match

SAMPLES = Path(__file__).parents[1] / "formats"


@pytest.fixture
def record():
    match = new_match(gear_hazards=[2] * 5, stages=2)
    match.reseed(7)
    match.sit_down(0, match.names[0], "Zoë’s words")
    return json.loads(write_record(raced(match)))


@pytest.fixture
def verified(run, tmp_path):
    def verified(record, *more):
        (tmp_path / "race.json").write_text(json.dumps(record))
        ran = run("verify race.json --json", *more)
        return ran.code, json.loads(ran.out)

    return verified


def rolls(record):
    return [number for number, text in enumerate(record["steps"]) if text.startswith("roll")]


def test_a_true_record_is_fair(run, verified, record):
    code, found = verified(record, "--commitment", f" {commitment('7').upper()} ")
    assert (code, found["fair"], found["checked"]) == (0, True, len(rolls(record)))
    assert "Seat 1 added: Zoë’s words" in run("verify race.json").out


@pytest.mark.parametrize(
    "dice",
    [{"seed": "8"}, {"seed": "8", "commitment": commitment("8")}, {"entropy": ["other words"]}],
)
def test_other_dice_are_not(verified, record, dice):
    record["dice"] |= dice
    code, found = verified(record)
    assert (code, found["fair"], bool(found["faults"])) == (1, False, True)


def test_a_commitment_that_is_not_the_noted_one_is_not(verified, record):
    assert verified(record, "--commitment", commitment("8"))[0] == 1


def test_one_altered_roll_is_named(run, verified, record):
    first = rolls(record)[0]
    head, face = record["steps"][first].split(": ")
    record["steps"][first:] = [f"{head}: {'clear' if face == 'hazard' else 'hazard'}"]
    assert verified(record)[0] == 1
    assert f"Step {first + 1}, " in run("verify race.json").out


def test_typed_and_copied_rolls_are_counted_apart(run, verified, record):
    last = rolls(record)[-1]
    total = len(rolls(record))
    record["steps"][last] = record["steps"][last].replace("roll", "typed")
    record["dice"]["first_roll"] = 2
    code, found = verified(record)
    assert (code, found["checked"], found["typed"], found["copied"]) == (3, total - 3, 1, 2)
    assert (found["fair"], found["faults"]) == (False, [])
    assert run("verify race.json").out.count("Not checked") == 2


@pytest.mark.parametrize("cover", ["typed", "first_roll"])
def test_an_altered_roll_that_is_put_out_of_reach_is_not_called_fair(run, verified, record, cover):
    first = rolls(record)[0]
    head, face = record["steps"][first].split(": ")
    if cover == "typed":
        head = head.replace("roll", "typed")
    else:
        record["dice"]["first_roll"] = 1
    record["steps"][first:] = [f"{head}: {'clear' if face == 'hazard' else 'hazard'}"]
    code, found = verified(record)
    assert (code, found["fair"]) == (3, False)
    assert "cannot be shown to be fair" in run("verify race.json").out


def test_a_bots_typed_roll_is_a_fault(verified, record):
    first = rolls(record)[0]
    record["steps"][first] = record["steps"][first].replace("roll", "typed")
    record["seats"][0]["bot"] = "club"
    code, found = verified(record)
    assert (code, found["fair"]) == (1, False)
    assert f"Step {first + 1}, " in found["faults"][0]


@pytest.fixture
def cirque():
    return json.loads((SAMPLES / "cirque-finished-1.json").read_bytes())


def last(record, head):
    return max(n for n, text in enumerate(record["steps"]) if text.startswith(head))


def test_a_typed_card_is_a_fault_since_the_program_draws_them_all(verified, cirque):
    cirque["seats"] = [{"name": seat["name"]} for seat in cirque["seats"]]
    card = last(cirque, "roll card")
    cirque["steps"][card] = cirque["steps"][card].replace("roll", "typed")
    assert verified(cirque)[0] == 1


def test_measurements_on_screen_are_made_again(verified, cirque):
    code, found = verified(cirque)
    assert (code, found["measured"]) == (0, sum(s.startswith("table") for s in cirque["steps"]))
    head, order = cirque["steps"][number := last(cirque, "table order")].split(": ")
    cirque["steps"][number] = f"{head}: {'; '.join(reversed(order.split('; ')))}"
    code, found = verified(cirque)
    assert (code, len(found["faults"])) == (1, 1)
    assert found["faults"][0].endswith(f"measuring again gives {order}.")


@pytest.mark.parametrize(("inches", "code"), [(0.01, 0), (0.05, 1)])
def test_a_measurement_may_differ_by_a_rounding_and_no_more(verified, cirque, inches, code):
    grid = last(cirque, "table grid")
    moved = re.sub(
        r"[\d.]+", lambda x: f"{float(x[0]) + inches:.2f}", cirque["steps"][grid], count=1
    )
    cirque["steps"][grid:] = [moved]
    assert verified(cirque)[0] == code


def test_what_a_referee_measured_by_hand_cannot_be_checked(verified):
    code, found = verified(json.loads((SAMPLES / "cirque-console-1.json").read_bytes()))
    assert (code, found["by_hand"], found["faults"]) == (3, 82, [])


def test_an_export_without_its_seed_cannot_be_checked_yet(run, tmp_path):
    (tmp_path / "race.json").write_text(write_record(new_match()))
    ran = run("verify race.json")
    assert (ran.code, "race.json" in ran.err, "not revealed" in ran.err) == (2, True, True)

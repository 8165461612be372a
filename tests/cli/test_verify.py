import json

import pytest

from pacenote.core.dice import commitment
from pacenote.core.match import Dice
from pacenote.core.record import write_record
from tests.consulting import raced
from tests.hosting import new_match


@pytest.fixture
def record():
    match = new_match(gear_hazards=[2] * 5, stages=2)
    match.dice = Dice(commitment("7"), "7", entropy=("Zoë’s words",))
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
    assert (code, found["checked"], found["typed"], found["copied"]) == (0, total - 3, 1, 2)
    assert run("verify race.json").out.count("Not checked") == 2


def test_an_export_without_its_seed_cannot_be_checked_yet(run, tmp_path):
    (tmp_path / "race.json").write_text(write_record(new_match()))
    ran = run("verify race.json")
    assert (ran.code, "race.json" in ran.err, "not revealed" in ran.err) == (2, True, True)

"""A hint's line is typed, and then only Enter, to the end of the turn."""

from pathlib import Path

from pacenote.analysis.hints import tips
from pacenote.core.record import write_record
from pacenote.files.records import load_record
from tests.following import (
    assert_cost_only,
    every_game_and_seed,
    in_fifth_on_space_eight,
    somewhere,
    turn_goes_on,
)


def typed_into(run, match, *lines):
    Path("r.json").write_text(write_record(match, private=True))
    return run("play r.json", typed=lines).out, load_record(Path("r.json"))


def test_a_time_attack_keeps_the_order_of_its_hint(run):
    match = in_fifth_on_space_eight(0)
    out, after = typed_into(run, match, "hint", "", "")
    assert "The co-driver calls, exact:\n5 4 gas" in out
    played = [after.text(step).removesuffix(" hazard") for step in after.steps[-4:]]
    assert played == [f"seat 1: {die}" for die in ("5", "4", "gas", "gas")]


@every_game_and_seed
def test_following_any_hint_to_the_end_of_its_turn_loses_nothing_more(run, name, seed):
    match = somewhere(name, seed)
    found = tips(match.coach, match.view(0))
    tip = found[seed % 3 % len(found)]
    line = " ".join((tip.move, *tip.then))
    out, after = typed_into(run, match, "hint", line, *[""] * 9)
    assert f"\n{line}: " in out
    assert name == "bobsleigh" or not turn_goes_on(after, len(match.steps))
    assert_cost_only(tip, after, len(match.steps))

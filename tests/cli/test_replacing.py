import json
import os
import shutil
import stat
from pathlib import Path

import pytest

import pacenote
from pacenote.kit.terminal import targets

pytestmark = pytest.mark.usefixtures("lane")

SIMULATE = "simulate lane.toml --bots novice --races 2 --workers 1"
REPORT = "bobsleigh report gm.json"
BOTS = "play lane.toml --seats club --out r.json"
REMADE = {
    "course draw lane.toml --out out.svg": "course draw county-fair --out out.svg",
    f"{SIMULATE} --seed 1 --csv out.csv": f"{SIMULATE} --seed 2 --csv out.csv",
    f"{SIMULATE} --seed 1 --raw out.csv": f"{SIMULATE} --seed 2 --raw out.csv",
    **{
        f"{REPORT} --out {out}": f"{REPORT} --deadline May --out {out}"
        for out in ("out.txt", "out.md", "out.html", "out.csv")
    },
}
WRITERS = [
    *REMADE,
    f"{SIMULATE} --report out.html",
    "play lane.toml --seats club --out out.json",
    "course random --seed 1 --out out.toml",
    "cirque pack --out out.toml",
    "bobsleigh new --course silver-horn out.json",
]


@pytest.fixture(autouse=True)
def competition(run):
    assert run("bobsleigh new gm.json --course silver-horn --players Ann --set runs=1").code == 0


def target(command):
    return Path(command.split()[-1])


def refused(run, command, path):
    before = path.read_bytes()
    return "--force" in run(command).refusal and path.read_bytes() == before


@pytest.mark.parametrize("command", WRITERS)
def test_no_command_replaces_a_file_of_yours(run, command):
    target(command).write_text("player,bob,push\nAnn,1,2\n")
    assert refused(run, command, target(command))


@pytest.mark.parametrize(("first", "again"), REMADE.items())
def test_an_output_is_made_again_until_somebody_edits_it(run, first, again):
    path = target(first)
    assert run(first).code == 0
    before = path.read_bytes()
    assert run(again).code == 0
    assert path.read_bytes() != before
    path.write_bytes(path.read_bytes() + b"A word from the editor")
    assert refused(run, again, path)
    assert run(again, "--force").code == run(again).code == 0


@pytest.mark.slow
def test_a_balance_report_is_made_again(run):
    assert [run(f"{SIMULATE} --seed {n} --report out.html").code for n in (1, 2)] == [0, 0]


def test_one_commands_output_is_not_anothers_to_replace(run):
    run(f"{SIMULATE} --raw out.csv")
    assert refused(run, f"{SIMULATE} --csv out.csv", Path("out.csv"))
    assert refused(run, "bobsleigh report gm.json --out out.csv", Path("out.csv"))


def test_the_oldest_outputs_are_forgotten(run, monkeypatch):
    monkeypatch.setattr(targets, "_REMEMBERED", 2)
    commands = [f"{SIMULATE} --seed {n} --csv {n}.csv" for n in range(3)]
    assert [run(command).code for command in commands] == [0, 0, 0]
    assert [run(command).code for command in reversed(commands)] == [0, 0, 2]


def test_a_finished_postal_competition_is_not_replaced_by_a_race(run):
    assert run("bobsleigh run gm.json --force --json").json["finished"]
    assert refused(run, "play silver-horn --seats club --out gm.json", Path("gm.json"))


def test_bots_repeat_a_race_but_replace_no_other(run):
    first = run(f"{BOTS} --seed 1 --json").json
    assert run(f"{BOTS} --seed 1 --json").json == first
    for other in ("--seed 2", "", "--seed 1 --set sisu=off", "--seed 1 --seats novice"):
        assert refused(run, f"{BOTS} {other}", Path("r.json"))


def test_a_rerun_that_comes_out_differently_leaves_the_record(run):
    race = pacenote.Race("lane.toml", "you", seed=1)
    race.play("resign")
    run(f"{BOTS} --seed 1")
    record = {**json.loads(Path("r.json").read_text()), "steps": json.loads(race.record())["steps"]}
    Path("r.json").write_text(json.dumps(record))
    ran = run(f"{BOTS} --seed 1 --json")
    assert (ran.code, ran.out) == (2, "")
    assert "another race" in ran.err
    assert json.loads(Path("r.json").read_text()) == record


def test_a_copy_that_has_gone_further_is_kept(run):
    run("play lane.toml --seats you --out a.json", typed=["snow"])
    shutil.copy("a.json", "b.json")
    assert run("play a.json --out b.json", typed=["resign"]).code == 0
    assert refused(run, "play a.json --out b.json", Path("b.json"))


def mode(name):
    return stat.S_IMODE(Path(name).stat().st_mode)


@pytest.fixture
def open_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


@pytest.mark.usefixtures("open_umask")
@pytest.mark.parametrize("loose_before", [False, True])
def test_a_private_record_is_its_owners_alone(run, loose_before):
    names = "play.json", "postal.json", "library.json"
    for name in names * loose_before:
        Path(name).touch(0o644)
    run("play lane.toml --seats you --out play.json")
    run("bobsleigh new postal.json --course silver-horn")
    pacenote.Race("lane.toml", "you").save("library.json")
    kept = run("play lane.toml --seats you --json").json["record"]
    assert [mode(name) for name in (*names, kept)] == [0o600] * 4


@pytest.mark.usefixtures("open_umask")
def test_a_loose_record_is_closed_by_its_next_change_and_exports_are_not(run):
    Path("gm.json").chmod(0o664)
    assert run("bobsleigh report gm.json --deadline May --out report.md").code == 0
    pacenote.Race("lane.toml", "you").save("export.json", private=False)
    assert [mode(name) for name in ("gm.json", "report.md", "export.json")] == [0o600, 0o644, 0o644]

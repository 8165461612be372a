import csv
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest


def test_json_is_alone_on_standard_output(run, lane):
    ran = run("simulate lane.toml --bots random,random --races 6 --seed 1 --json")
    assert (ran.json["races"], ran.json["seed"]) == (6, 1)
    assert ran.json["steps"] > 6
    assert [seat["bot"] for seat in ran.json["seats"]] == ["random", "random"]
    assert sum(seat["win_rate"] for seat in ran.json["seats"]) == pytest.approx(1)
    assert {"mean_seconds", "stderr_seconds", "finish_rate"} <= ran.json["seats"][0].keys()
    assert "6/6" in ran.err


def test_options_reach_the_rules(run, lane):
    free = "--set card_seconds=0,0,0,0,0 --set loss_seconds=0 --set time_attack=false"
    ran = run(f"simulate lane.toml --bots novice --races 3 --seed 1 {free}")
    assert "0:00 ± 0.0 s" in ran.out


def test_the_sheet_keeps_a_name_as_text(run, lane):
    lane.write_text(lane.read_text().replace("Lane", "=Côte()"), encoding="utf-8")
    run("simulate lane.toml --bots random,novice --races 2 --csv out.csv")
    rows = list(csv.DictReader(Path("out.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["course"], row["bot"]) for row in rows] == [
        ("'=Côte()", "random"),
        ("'=Côte()", "novice"),
    ]


def test_a_report_is_saved_and_its_findings_told(run):
    command = "simulate grandprix --bots novice,random --races 4 --seed 1 --workers 1"
    data = run(f"{command} --report r.html --json").json
    assert list(data["report"]) == ["findings", "win_rates", "never_taken"]
    assert data["report"]["findings"][0]["headline"] in Path("r.html").read_text(encoding="utf-8")
    assert data["seats"] == run(f"{command} --rotate --json").json["seats"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--bots club,nocive", "seat 2: Rallyman has no bot 'nocive'. Write 'novice'"),
        ("--bots you", "no bot 'you'"),
        ("--bots club,club,club,club,club --workers 2", "1 to 4 drivers"),
        ("--bots club --races 0", "races: 0 is not possible"),
        ("--bots club --workers 0", "workers: 0 is not possible"),
        ("--bots club --set weather", "key=value"),
        ("--bots club --csv lane.toml", "is not a sheet of seats"),
        ("--bots club --report lane.toml", "is not a balance report"),
        ("--bots club --report nowhere/r.html", "no such folder"),
        ("--bots club --csv a.csv --raw ./a.csv", "two outputs would share"),
    ],
)
def test_refusals(run, lane, arguments, words):
    assert words in run(f"simulate lane.toml {arguments}").refusal


@pytest.mark.slow
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_stops_every_worker_and_tells_what_there_is(lane, how):
    script = (
        "import sys, pacenote; from pacenote.cli import main;"
        "report = lambda done: print(done, file=sys.stderr, flush=True);"
        "simulate = pacenote.simulate;"
        "pacenote.simulate = lambda *a, **k: simulate(*a, **k | {'progress': report}); main()"
    )
    arguments = ["simulate", lane, "--bots", "random", "--races", "100000000", "--workers", "2"]
    arguments += ["--json", "--raw", "raw.csv"]
    with subprocess.Popen(
        [sys.executable, "-c", script, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        assert process.stderr.readline()
        (os.killpg if how == signal.SIGINT else os.kill)(process.pid, how)
        # The pipes close only once the workers, which share them, have gone too.
        out, errors = process.communicate()
    assert (process.returncode, b"Traceback" in errors) == (130, False)
    races = json.loads(out)["races"]
    assert f"Stopped after {races:,} of 100,000,000 races".encode() in errors
    assert len(Path("raw.csv").read_text().splitlines()) == 1 + races


def test_a_small_error_is_not_rounded_to_nothing(run):
    ran = run("simulate bobsleigh --bots club --races 12 --seed 1 --workers 1")
    assert 0 < float(ran.out.partition("± ")[2].split()[0]) < 0.1


def test_a_race_for_places_does_not_call_those_still_running_finishers(run):
    printed = run("simulate grandprix --bots random,random --races 4 --workers 1").out
    assert ("Not out" in printed, "Finishes" in printed) == (True, False)

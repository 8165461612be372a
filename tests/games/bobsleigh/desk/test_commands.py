import io
import json
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from pacenote.cli import main
from pacenote.files.records import load_record
from tests.games.bobsleigh.desk.desks import CASES, EISKANAL, LINES, LONG, PLAIN, SHORT, stored

RUNS = json.loads((CASES / "postal" / "expected.json").read_bytes())["runs"]
CRASH = "3S 3S 3S 1T 3S 3S 3S 3S"
HIGH = "3,3,2,5+5,4,2,4,5"


@pytest.fixture
def gm(tmp_path, monkeypatch, capsys):
    """Runs `pacenote bobsleigh VERB gm.json ...`. A refusal must leave the file as it was."""
    monkeypatch.chdir(tmp_path)

    def gm(command, *more, sent=None, code=0):
        verb, *words = command.split()
        file = Path("gm.json")
        before = file.exists() and file.read_bytes()
        if sent is not None:
            monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(sent.encode())))
            words.append("-")
        with pytest.raises(SystemExit) as stopped:
            main(["bobsleigh", verb, str(file), *words, *map(str, more)])
        out, err = capsys.readouterr()
        assert stopped.value.code == code, err
        if code:
            assert (out, file.exists() and file.read_bytes()) == ("", before)
        return SimpleNamespace(out=out, err=err, json="--json" in words and out and json.loads(out))

    return gm


@pytest.fixture
def opened(gm):
    gm("new --players Ann,Bo --seed 1 --course", EISKANAL)
    return gm


def column(ran, key):
    return [bob[key] for bob in ran.json["bobs"]]


@pytest.mark.parametrize("players", ["", "--players Ann,Bo,Zoë,Dev"])
def test_the_worked_competition_is_reproduced_to_the_hundredth(gm, players):
    gm(f"new {players} --course", EISKANAL)
    for number, run in enumerate(RUNS, 1):
        got = gm(f"run --json --lines {run['lines']}", CASES / "postal" / run["orders"]).json
        assert got["run"] == number
        for bob, expected in zip(got["bobs"], run["bobs"], strict=True):
            assert bob.items() >= expected.items()
    for number, run in enumerate(RUNS, 1):
        totals = column(gm(f"report --json --run {number}"), "total_seconds")
        assert totals == [bob["total_seconds"] for bob in run["bobs"]]
    assert "the competition is over" in gm("run --force", code=2).err


def test_new_never_overwrites_unless_forced(opened):
    assert "--force" in opened("new", code=2).err
    assert opened("new --force --set runs=2 --json").json["runs"] == 2


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--course rallyman", "Choose one for Bobsleigh"),
        ("--players Ann,ANN", "two players"),
        ("--players Ann/2", "could not start"),
        ("--set points=3", "cannot cover"),
        ("--players " + ",".join(f"P{n}" for n in range(501)), "500 players"),
    ],
    ids=range(5),
)
def test_new_refuses(gm, words, message):
    assert message in gm(f"new {words}", code=2).err


def test_orders_are_echoed_stored_and_replaced(opened):
    out = opened("orders", sent=f"ann: {SHORT}").out
    assert f"Ann: {LONG}\n" in out
    assert out.endswith("Still missing for run 1: Bo.\n")
    again = opened("orders --json", sent=f"Ann: {PLAIN}\nBo/2: {PLAIN}").json
    assert again["missing"] == ["Bo"]
    assert "replace the orders sent before" in again["receipts"][0]["text"]
    assert stored(load_record("gm.json")) == {"Ann": PLAIN, "Bo/2": PLAIN}


def test_every_fault_is_listed_and_the_run_waits(opened):
    sent = f"Ann: {PLAIN}\nBo: 7S {PLAIN[3:]}\nBoo: {PLAIN}"
    err = opened("run lost.txt --lines 1,3,2,3,4,2,4+4,5", sent=sent, code=2).err
    assert [line.split(":")[0] for line in err.splitlines()] == [
        "lost.txt",
        "standard input, line 2 (Bo)",
        "standard input, line 3 (Boo)",
        *["best lines"] * 3,
        "6 faults, so nothing has changed. To go on without a player's orders, add --nmr NAME.",
    ]
    assert "'Gate', cannot give '1'" in err
    assert column(opened("run --json --nmr bo --nmr Boo", sent=sent), "nmr") == [False, True]


def test_nmr_sets_stored_orders_aside_for_a_player_or_one_bob(opened):
    everyone = f"Ann: {PLAIN}\nAnn/2: {PLAIN}\nBo: {PLAIN}"
    opened(f"run --lines {LINES}", sent=everyone)
    opened("orders", sent=everyone)
    assert "Write 'Ann'" in opened("run --nmr Anne", code=2).err
    assert column(opened("run --json --nmr Ann/2,Bo"), "nmr") == [False, True, True]


def test_a_second_bob_whose_first_orders_are_set_aside_can_be_entered_later(opened):
    assert "Ann/2" in opened("run --nmr Ann", sent=f"Bo: {PLAIN}\nAnn/2: 3S").err
    assert column(opened("amend --run 1 --json", sent=f"Ann/2: {PLAIN}"), "bob") == [1, 2, 1]


def test_an_empty_run_needs_force_and_a_run_is_not_raced_twice(opened):
    assert "--force" in opened("run", code=2).err
    assert column(opened(f"run --force --run 1 --json --lines {LINES}"), "nmr") == [True, True]
    assert "the next run is run 2" in opened("run --force --run 1", code=2).err
    assert "8 corners" in opened("run --force --lines 3,3", code=2).err


def test_a_seed_repeats_and_typed_rolls_are_marked(opened):
    first = opened("run --force --json").json
    opened("new --force --players Ann,Bo --seed 1 --course", EISKANAL)
    assert opened("run --force --json").json == first
    opened(f"run --force --lines {LINES}")
    steps = json.loads(Path("gm.json").read_bytes())["steps"]
    assert [step.split()[0] for step in steps if "corner" in step] == ["roll"] * 8 + ["typed"] * 8


def test_a_player_with_a_near_name_is_entered_by_the_game_master(opened):
    opened("orders", sent=f"Anne: {PLAIN}", code=2)
    assert "Anne" in column(opened("run --json --enter Anne", sent=f"Anne: {PLAIN}"), "player")
    assert "entries closed" in opened("orders --enter Eve", code=2).err


def test_an_amendment_revives_a_bob_whose_missing_runs_are_nmrs(opened):
    opened(f"run --lines {HIGH}", sent=f"Ann: {CRASH}")
    assert "out of the competition" in opened("orders", sent=f"Ann: {PLAIN}", code=2).err
    assert column(opened(f"run --json --force --lines {LINES}"), "total_seconds")[0] is None
    amended = opened("amend --run 1 --json", sent=f"Ann: {PLAIN}")
    ann, bo = amended.json["bobs"]
    assert (ann["total_seconds"], ann["nmr"]) == (bo["total_seconds"], True)
    assert "Run 1 was amended for Ann." in opened("report").out
    assert "has not been raced" in opened("amend --run 3", sent=f"Ann: {PLAIN}", code=2).err


def test_an_amendment_that_spoils_later_orders_lists_them(opened):
    opened(f"run --lines {LINES}", sent=f"Ann: {PLAIN}")
    opened("run --lines 4,3,2,3+3,4,2,4,5", sent=f"Ann: -S {PLAIN[3:]}")
    opened("orders", sent=f"Ann: tight {PLAIN[3:]}")
    err = opened("amend --run 1", sent=f"Ann: 2S {PLAIN[3:]}", code=2).err
    assert "orders for run 2 illegal" in err
    assert "orders for run 3 illegal" in err


def test_the_deadline_and_the_saved_report(opened):
    opened("run --force --deadline", "Friday 8 May", "--lines", LINES)
    assert "Orders for run 2: Friday 8 May." in opened("report").out
    opened("report --out zine.html --deadline Sunday")
    assert "<p>Orders for run 2: Sunday.</p>" in Path("zine.html").read_text(encoding="utf-8")
    assert "own file" in opened("report --force --out gm.json", code=2).err
    assert "Write 'html'" in opened("report --format htm", code=2).err


def test_an_interrupted_save_leaves_the_file_whole(opened, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", interrupt)
        opened("run --force", code=130)
    assert opened("run --force --json").json["run"] == 1


@pytest.mark.slow
def test_commands_at_once_lose_no_orders_and_race_a_run_once(gm):
    def at_once(commands):
        start = [sys.executable, "-m", "pacenote", "bobsleigh"]
        running = [
            subprocess.Popen([*start, *each], stdout=subprocess.DEVNULL) for each in commands
        ]
        return sorted(process.wait() for process in running)

    # A large field makes each command hold the file for long enough to meet the others.
    names = [f"Player {n}" for n in range(300)]
    gm("new --course", EISKANAL)
    gm("orders", sent="\n".join(f"{name}: {PLAIN}" for name in names))
    for name in names[:5]:
        Path(name).write_text(f"{name}: {SHORT}")
    assert at_once(["orders", "gm.json", name] for name in names[:5]) == [0] * 5
    assert list(stored(load_record("gm.json")).values()).count(SHORT) == 5
    assert at_once([["run", "gm.json", "--run", "1"]] * 2) == [0, 2]


def test_nmr_is_offered_only_where_it_helps(opened):
    for sent in ("Hello", f"Hello\n{PLAIN}"):
        assert "--nmr" not in opened("run", sent=sent, code=2).err
    sent = f"Ann: {PLAIN}\nBo - 3S 3S 3S 3S\n3S 3S 3S"
    assert "--nmr" in opened("run", sent=sent, code=2).err
    assert column(opened("run --json --nmr Bo", sent=sent), "nmr") == [False, True]


def test_a_mistyped_roll_is_corrected_and_the_report_says_so(opened):
    wrong = opened(f"run --json --lines {HIGH}", sent=f"Ann: {CRASH}\nBo: {PLAIN}")
    assert column(wrong, "out") == [True, False]
    assert "nothing to correct" in opened("amend --run 1", code=2).err
    opened("orders", sent="Bo: -S 3S 3S 3S 3S 3S 3S 3S")
    spoilt = opened(f"amend --run 1 --lines 4{LINES[1:]}", code=2).err
    assert "best lines (Bo): this makes the orders for run 2 illegal" in spoilt
    right = opened(f"amend --run 1 --json --lines {LINES}")
    assert (right.json["lines"], column(right, "out")) == (LINES.split(","), [False, False])
    assert "The best lines of run 1 were corrected." in opened("report").out
    opened("run")
    assert "the program rolled run 2" in opened(f"amend --run 2 --lines {LINES}", code=2).err


def test_a_player_who_drops_out_is_out_from_then_on(opened):
    for _ in range(2):
        opened(f"run --force --lines {LINES}")
    opened("orders", sent=f"Bo: {PLAIN}")
    assert opened("resign bo").out == "Bo has resigned.\n"
    assert "no orders at all" in opened("run", code=2).err
    assert "already out" in opened("resign Bo", code=2).err
    assert opened("orders --json").json["missing"] == ["Ann"]
    assert "resigned after run 2" in opened("report").out
    assert column(opened("report --run 1 --json"), "out") == [False, False]


@pytest.mark.parametrize(
    ("players", "head", "cure"),
    [
        ("Ann Smith,Bo", "Ann Smyth:", "Write 'Ann Smith'"),
        ("Ann Smith,Bo", "Hal:", "enter a new player first (--enter)"),
        ("Ann Smith,Bo", "My orders for run 1:\n", "the player's name and a colon"),
        ("", "Ann:", "'Ann' is nearly 'Ann Smith'"),
        ("", "Your name:", "does not look like a player's name"),
    ],
)
def test_a_heading_that_is_no_players_gets_the_cure_that_fits(gm, players, head, cure):
    gm("new --players", players, "--course", EISKANAL)
    gm("orders", sent=f"Ann Smith: {PLAIN}")
    assert cure in gm("orders", sent=f"{head} {SHORT}", code=2).err


def test_the_opening_reports_example_is_read_as_orders(opened):
    example = opened("report").out.partition("Your name")[2].partition("For a second")[0]
    assert "Ann: push 1 | 2 5 tight | 3 safe" in opened("orders", sent=f"Ann{example}").out


def test_orders_sent_ahead_wait_for_their_run_and_are_checked_again(opened):
    fixed = f"-S {PLAIN[3:]}"
    sent = f"Ann: {PLAIN}\nAnn (run 2): {SHORT}\nBo: 2S {PLAIN[3:]}\nBo, run 2: {fixed}"
    opened("orders", sent=sent)
    assert stored(load_record("gm.json"))["Ann"] == PLAIN
    assert "new ones are needed: Bo" in opened(f"run --lines {LINES}").err
    assert stored(load_record("gm.json")) == {"Ann": SHORT}
    assert "Bo: a letter waits: corner 1" in opened("run", code=2).err
    assert column(opened("run --json", sent=f"Bo: {PLAIN}"), "nmr") == [False, False]


def test_a_condition_is_shown_when_it_comes_and_stops_its_own_run_alone(opened):
    opened("run", sent=(sent := f"Ann: {PLAIN}\nIf Bo is out, take it steady."), code=2)
    sent = sent.replace("Ann:", f"Bo: {PLAIN}\nAnn (run 2):")
    assert 'before run 2. Ann wrote: "If Bo is out' in opened("orders", sent=sent).out
    opened(f"run --lines {LINES}")
    assert "take it steady" in opened("run", code=2).err
    assert "take it steady" in opened(f"run --force --lines {LINES}").err
    assert "steady" not in opened("orders").out


def test_a_confirmed_address_outlasts_a_renaming_and_is_in_no_report(opened):
    letter = f"From: work@example.org\nSubject: Bobsleigh\n\n{PLAIN}"
    assert "no player is known as 'work@example.org'" in opened("orders", sent=letter, code=2).err
    opened("player Ann --address Work@example.org")
    assert "two players" in opened("player Ann --rename BO", code=2).err
    assert opened("player ann --json --rename Anne").json["addresses"] == ["work@example.org"]
    ran = opened(f"run --json --lines {LINES}", sent=letter)
    assert (column(ran, "player"), column(ran, "nmr")) == (["Anne", "Bo"], [False, True])
    assert "example.org" not in ran.out + opened("report").out
    for _ in range(3):
        opened("run --force")
    assert "example.org" not in Path("gm.json").read_text(encoding="utf-8")


def test_a_latecomer_is_told_that_entries_have_closed(opened):
    opened("run --force")
    assert "entries closed with the first run" in opened("orders", sent=f"Hal: {PLAIN}", code=2).err


def test_a_csv_report_tells_excel_its_encoding(opened):
    assert opened("report --format csv").out.startswith("run,")
    opened("player Bo --rename Zoë")
    opened("report --out zine.csv")
    assert Path("zine.csv").read_bytes().startswith(b"\xef\xbb\xbfrun,")
    assert opened("report --format csv").out.startswith("\ufeffrun,")

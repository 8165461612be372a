import json
import sys
from pathlib import Path

import pytest

BOT = """
from dataclasses import dataclass
from pathlib import Path

from pit_wall import ORDER

Path("loaded").touch()


@dataclass
class Bold:
    def choose(self, turn):
        return ORDER if ORDER in turn.choices() else turn.ask("random")
"""


@pytest.fixture(autouse=True)
def garage(data_folder, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    Path("my bots").mkdir()
    Path("my bots/json.py").write_text(BOT)  # Which must not hide the real one.
    Path("my bots/pit_wall.py").write_text("ORDER = 'high'")
    yield
    sys.modules.pop("pit_wall", None)


@pytest.mark.slow
def test_a_file_takes_a_seat_with_any_number_of_workers(run):
    command = "simulate grandprix --races 6 --seed 1 --json --bots"
    one, two = (run(command, "my bots/json.py:Bold,random", "--workers", n).json for n in (1, 2))
    assert one == two
    assert one["seats"][0]["bot"] == "Bold"
    assert sys.modules["json"] is json


@pytest.mark.slow
def test_it_may_name_its_conveyance(run):
    ran = run(
        "simulate cirque --races 1 --seed 1 --json --bots", "my bots/json.py:Bold:wind,random"
    )
    assert ran.json["seats"][0]["bot"] == "Bold:wind"


def test_a_saved_race_goes_on_only_when_the_bot_is_given_again(run):
    seats = "you,my bots/json.py:Bold"
    ran = run("play grandprix --seed 1 --out race.json --seats", seats, typed=["quit"])
    assert f"--seats '{seats}'" in ran.out
    assert "json.py" not in Path("race.json").read_text()
    assert "no bot 'Bold'. If it is your own" in run("play race.json").refusal
    assert run("play race.json --json --seats", seats, typed=["high"] * 40).json["finished"]


def test_a_record_never_has_code_run(run):
    run("play grandprix --seed 1 --out race.json --seats you,club", typed=["quit"])
    record = Path("race.json")
    record.write_text(record.read_text().replace('"club"', '"my bots/json.py:Bold"'))
    assert "has no bot" in run("play race.json").refusal
    assert run("replay race.json").code == 0
    assert not Path("loaded").exists()


@pytest.mark.parametrize(
    ("seat", "words"),
    [
        ("nothing.py:Bold", "seat 2, nothing.py: there is no such file"),
        ("my bots/json.py", "Write my bots/json.py:Bold"),
        ("my bots/json.py:Blod", "no class 'Blod'. Write 'Bold'"),
        ("my bots/json.py:Path", "'Path' is not a bot"),
        ("no.such:Bold", "there is no such module"),
        ("broken.py:Bold", "broken.py, line 2): it raised NameError"),
    ],
)
def test_refusals(run, seat, words):
    Path("broken.py").write_text("\noops\n")
    assert words in run("simulate grandprix --bots", f"club,{seat}").refusal

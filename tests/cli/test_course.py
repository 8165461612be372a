from pathlib import Path
from xml.etree import ElementTree

import pytest

import pacenote


def test_list_gives_names_that_other_commands_take(run):
    listed = run("course list --json").json["courses"]
    assert {"name": "first-gear", "game": "rallyman"}.items() <= listed[0].items()
    text = run("course list").out
    for course in listed:
        assert course["name"] in text
        assert run("course check --json", course["name"]).json["title"] == course["title"]


def test_check_sums_up_a_course(run, lane):
    assert run("course check", lane).out == "Lane is a valid Rallyman course: 1 stage, 12 spaces.\n"


def test_a_fault_gets_one_message_with_the_file_the_place_and_the_cure(run, lane):
    lane.write_text(lane.read_text().replace("inside", "insdie"))
    assert run("course check lane.toml --json").refusal == (
        "lane.toml, line 8, stage 1, road part 2: the key 'insdie' is unknown. "
        "Write 'inside', if that is what you meant."
    )


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("course check frist-gear", "Write 'first-gear'"),
        ("course check nowhere.toml", "nowhere.toml: there is no such file"),
        ("course check ./", "cannot be read"),
        (f"course check {'x' * 5000}.toml", "cannot be read"),
        ("course check first-gear --set sissu=false", "Write 'sisu'"),
        ("course list --game ralyman", "Write 'rallyman'"),
        ("course draw first-gear --out nowhere/a.svg", "nowhere: there is no such folder"),
        ("course random --seed 1 --out .", "cannot be written"),
    ],
    ids=lambda text: text[:40],
)
def test_refusals(run, command, words):
    assert words in run(command).refusal


def test_draw_saves_svg_and_replaces_no_course(run, lane):
    for _ in range(2):
        assert run("course draw lane.toml --out lane.svg --json").json["out"] == "lane.svg"
    assert ElementTree.parse("lane.svg").getroot().tag.endswith("svg")
    assert "--force" in run("course draw lane.toml --out lane.toml").refusal
    assert pacenote.load_course(lane).name == "Lane"


def test_random_saves_a_course_and_keeps_one_that_differs(run):
    for _ in range(2):
        assert run("course random --seed 7 --out r.toml").code == 0
    assert "already exists" in run("course random --seed 8 --out r.toml").refusal
    assert pacenote.load_course("r.toml") == pacenote.random_course(7)
    run("course random --seed 8 --out r.toml --force")
    assert pacenote.load_course("r.toml") == pacenote.random_course(8)


def test_a_files_name_stays_text(run):
    refusal = run("course check", Path("[red]\x1b[2J:smile:\n.toml")).refusal
    assert refusal.startswith("[red]\ufffd[2J:smile: .toml: ")

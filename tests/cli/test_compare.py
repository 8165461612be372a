import pytest

BOTS = "--bots random,random --seed 1 --workers 1"


def test_it_says_in_words_what_differs(run):
    ran = run(f"compare larch-hollow -a runs=1 -b runs=2 --races 20 {BOTS} --set crash=penalty")
    assert "B: Larch Hollow, runs=2" in ran.out
    assert "Runs: 1.00 with A, and 2.00 with B. Beyond doubt." in ran.out


def test_and_when_nothing_does(run):
    ran = run(f"compare grandprix -b vehicle=bikes --races 5 {BOTS}")
    assert "Every pair of races came out the same." in ran.out


def test_json(run):
    data = run(f"compare county-fair boneshaker --races 6 {BOTS} --json").json
    assert (data["course_b"], data["races"], data["stopped"]) == ("Boneshaker", 6, None)
    for each in data["differences"]:
        assert each["low"] <= each["change"] == pytest.approx(each["b"] - each["a"])


def test_one_side_is_nothing_to_compare(run):
    assert "nothing to compare" in run("compare grandprix --set grid=seats").refusal

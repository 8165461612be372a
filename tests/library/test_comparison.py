import csv
from statistics import fmean

import pytest
from scipy import stats

import pacenote


def compared(*courses, races=40, bots="novice,random", **more):
    result = pacenote.compare(*courses, bots=bots, races=races, seed=1, workers=1, **more)
    return {each.measure: each for each in result.differences}


def test_an_option_that_only_changes_the_look_changes_no_pair():
    found = compared("county-fair", options_b={"vehicle": "bikes"})
    assert {each.verdict for each in found.values()} == {"same"}
    assert {"novice wins", "seat 1 wins", "rounds", "lead changes"} <= found.keys()


def test_the_figures_are_the_paired_differences_of_two_simulations(tmp_path):
    lengths = []
    for name in ("county-fair", "harvest-mile"):
        raw = tmp_path / "raw.csv"
        pacenote.simulate(name, "novice,random", 40, seed=1, rotate=True, raw=raw, workers=1)
        rows = csv.DictReader(raw.read_text().splitlines())
        lengths.append([int(row["length"]) for row in rows if row["seat"] == "1"])
    rounds, known = (
        compared("county-fair", "harvest-mile")["rounds"],
        stats.ttest_rel(*lengths[::-1]),
    )
    assert (rounds.a, rounds.b) == pytest.approx(tuple(map(fmean, lengths)))
    assert (rounds.low, rounds.high) == pytest.approx(known.confidence_interval())
    assert known.pvalue < rounds.p
    assert rounds.verdict == "differs"


def test_a_handful_of_pairs_is_never_sure():
    found = compared("larch-hollow", races=4, options={"runs": 1}, options_b={"runs": 2})
    assert (found["runs"].a, found["runs"].b, found["runs"].verdict) == (1, 2, "no sign")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"b": "cirque"}, "two courses of one game"),
        ({"races": 1}, "races: 1 is too few"),
        ({"options_b": {"gird": "seats"}}, "side B, options: the key 'gird'"),
        ({"workers": 2, "scheduler": "tcp://127.0.0.1:1"}, "workers of its own"),
    ],
)
def test_refusals(arguments, words):
    with pytest.raises(pacenote.BadInput, match=words):
        pacenote.compare("county-fair", **arguments)

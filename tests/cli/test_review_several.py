"""`pacenote review` of several records."""

import pytest

from pacenote.core.record import write_record
from tests.consulting import raced
from tests.hosts import new_match


@pytest.fixture
def records(tmp_path):
    paths = [tmp_path / f"{seed}.json" for seed in (1, 2)]
    for seed, path in enumerate(paths):
        path.write_text(write_record(raced(new_match(seed=seed))))
    return paths


def test_the_form_is_the_sum_of_the_reviews(run, records):
    both = run("review --json", *records).json
    assert both["reviews"] == [run("review --json", each).json for each in records]
    (form,), own = both["form"], [each["seats"][0] for each in both["reviews"]]
    assert (form["name"], form["races"]) == ("Ann", 2)
    assert form["luck"] == pytest.approx(sum(each["luck"] for each in own))
    lost = form["lost_per_decision"] * form["decisions"]
    assert lost == pytest.approx(sum(each["lost"] for each in own))
    assert 0 < 2 * sum(each["cost"] for each in form["habits"]) <= lost + 1e-9
    told = " ".join(run("review", *records).out.split())
    assert "Ann, over 2 races of Rallyman" in told
    assert f"{form['habits'][0]['habit'][1:]}: {form['habits'][0]['cost']:.1f} s a stage" in told


def test_a_record_that_is_named_twice_counts_once(run, records):
    assert run("review --json", *records, records[0]).json["form"][0]["races"] == 2

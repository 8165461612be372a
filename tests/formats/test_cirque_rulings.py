"""A referee's stored corrections keep their meaning. Never rewrite a sample."""

from pathlib import Path

from pacenote.files.records import load_record

HERE = Path(__file__).parent


def test_a_released_amendment_of_wounds_and_a_latecomer_in_lightning_replay_as_they_were():
    match = load_record(HERE / "cirque-amended-1.json")
    ann = match.state.pilots[0]
    assert (ann.wounds, ann.serious_wounds) == (2, 0)
    assert [match.names[row.seat] for row in match.pending.standings] == ["Ann", "Cy", "Bo"]


def test_a_record_with_corrected_entries_opens():
    match = load_record(HERE / "cirque-corrected-2.json")
    ann, bo, _ = match.state.pilots
    assert (ann.wounds, ann.serious_wounds, bo.conveyance.name) == (3, 1, "The Tin Hare")
    assert [match.names[row.seat] for row in match.pending.standings] == ["Anne", "Cy", "Bo"]

import pytest

from pacenote import BadInput, Race
from pacenote.core.limits import RECORD_BYTES
from pacenote.core.record import write_record
from pacenote.files.records import parse_record


@pytest.fixture(scope="module")
def text():
    race = Race("first-gear", "you:Zoë,random", seed=1)
    race.play("resign")
    return race.record()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_record_survives_an_editor(text, encoding):
    assert write_record(parse_record(text.replace("\n", "\r\n").encode(encoding))) == text


FAULTS = {
    "cut off": (lambda text: text[:-40], r"^line \d+, column \d+: .* cut off"),
    "twice": (
        lambda text: text.replace('"rules"', '"rules": 1, "rules"'),
        "'rules' is given twice",
    ),
    "deep": (lambda _: '{"a":' + "[" * 33 + "]" * 33 + "}", "nested more than 32"),
    "very deep": (lambda _: '{"a":' + "[" * 500_000, "nested more than 32"),
    "digits": (lambda _: '{"a":\n' + "1" * 5000 + "}", "^line 2: a number has thousands"),
    "size": (lambda text: text + " " * RECORD_BYTES, "over the limit of 20 MB"),
    "half a pair": (lambda text: text.replace("Zoë", "\\ud800"), "seat 1, name: .*U.D800"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_faults(text, fault):
    damage, message = FAULTS[fault]
    with pytest.raises(BadInput, match=message):
        parse_record(damage(text).encode())

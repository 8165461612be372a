"""Whatever a file holds, it either opens and can be raced, or raises `BadInput`."""

import json
import re
import tomllib
from itertools import islice
from pathlib import Path

import tomlrt
from hypothesis import given, settings
from hypothesis import strategies as st

from pacenote import BadInput
from pacenote.core.record import write_record
from pacenote.files.courses import parse_course, write_course
from pacenote.files.records import parse_record
from pacenote.library.matches import start

FORMATS = Path(__file__).parents[1] / "formats"
COURSE = (FORMATS / "course-1.toml").read_text(encoding="utf-8")
RECORD = (FORMATS / "private-1.json").read_text(encoding="utf-8")
WORDS = sorted(set(re.findall(r'"([^"\n]*)"', RECORD)))

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=250)
text = st.sampled_from(WORDS) | st.text(max_size=8)
values = st.recursive(
    st.integers(-1, 7) | st.integers() | st.booleans() | st.floats() | text,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(text, inner, max_size=3),
    max_leaves=5,
)


def slots(data):
    if isinstance(data, dict | list):
        for key in list(data) if isinstance(data, dict) else range(len(data)):
            yield data, key
            yield from slots(data[key])


@st.composite
def altered(draw, source, parse, values):
    data = parse(source)
    for _ in range(draw(st.integers(1, 2))):
        places = list(slots(data))
        holder, key = places[draw(st.integers(0, len(places) - 1))]
        if draw(st.integers(0, 4)):
            holder[key] = draw(values)
        else:
            del holder[key]
    return data


@st.composite
def scribbled(draw, source):
    data = source.encode(draw(st.sampled_from(["utf-8", "utf-8", "utf-16"])))
    at = draw(st.integers(0, len(data)))
    marks = st.text("[]{}=.,:\"'#\\\n 1a", max_size=4).map(str.encode)
    return data[:at] + draw(marks | st.binary(max_size=4)) + data[at + draw(st.integers(0, 9)) :]


def opened(parse, data):
    try:
        return parse(data)
    except BadInput as error:
        refusal = error
    assert refusal.cure
    assert str(refusal).isprintable()
    assert len(str(refusal)) < 600
    return None


@seeded
@given(
    scribbled(COURSE)
    | altered(COURSE, tomllib.loads, values).map(lambda data: tomlrt.dumps(data).encode())
)
def test_a_fuzzed_course(data):
    if course := opened(parse_course, data):
        assert parse_course(write_course(course).encode()) == course
        assert list(islice(start(course, "random", 1, {}).run(), 50))


@seeded
@given(
    scribbled(RECORD)
    | altered(RECORD, json.loads, values | st.none()).map(lambda data: json.dumps(data).encode())
)
def test_a_fuzzed_record(data):
    if match := opened(parse_record, data):
        assert parse_record(write_record(match, private=True).encode()).state == match.state

import json
import tomllib

import pytest

from pacenote.files.lines import line_of

# Every whole number is that of the line that it stands on.
TOML = '''a = 1  # b = [
"quoted key" = 2
text = """
[[not]] a = "table"
"""
Dotted.key = 6
real = 1.5
when = 1979-05-27 07:32:00
list = [
  10, [10, { x = 10 }],  # ]
  '#', {}, [],
  { y = [12,
    13], z.w = 13 },
]
[[stages]]
n = 16
[[stages.road]]
n = 18
[[stages]]
[[stages.road]]
[[ stages . road ]]
n = 22
[stages.more]
n = 24'''
JSON = '{"a": 1, "b": [\n2, {"c":\n3, "d": "\\"[", "e": {}},\n[], -1.5e3, [4]], "f":\n5}'


def numbers(data, keys=()):
    if isinstance(data, int):
        yield keys, data
    elif isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from numbers(value, (*keys, key))


@pytest.mark.parametrize(("text", "parse"), [(TOML, tomllib.loads), (JSON, json.loads)])
def test_every_value_is_found_on_its_line(text, parse):
    lines = dict(numbers(parse(text)))
    assert len(lines) >= 5
    assert {keys: line_of(text, keys) for keys in lines} == lines


def test_a_missing_key_is_placed_at_what_should_hold_it():
    assert line_of(TOML, ("stages", 1, "name")) == 19
    assert line_of(TOML, ("name",)) is None
    assert line_of(TOML, ()) is None

import re
import tomllib
from copy import deepcopy
from importlib.resources import files
from random import Random

import pytest

from pacenote.core.errors import BadInput
from pacenote.kit.editor.draft import Draft
from pacenote.kit.registry import all_games

LINES = """\
# Our club's run.
name = "Club"  # as on the trophy
corners = [  # from the top
  # The scary one.
  { name = "A", kind = "easy" },  # first
  { name = "B", kind = "low" },
  { name = "C", kind = "high" }  # no comma
]
"""

SECTIONS = """\
name = "Rally"

# Day one.
[[stages]]
name = "A"  # short
road = [
  { straight = 3 },
]

# Day two.
[[stages]]
name = "B"

[[stages.road]]
straight = 4
# Too long?

# Boards.
[[zones]]
name = "Z"
"""

ODD = """\
Name = 'Odd'
start.at = [1, 2]
start.width = 3
list = [{a = 1}, {a = 2, b = [1, 2]}, # shared
  {a = 3}]
[[gates]]
at = [1, 2]
[[terrain]]
outline = [[1, 2], [3, 4],
           [5, 6]]
[[gates]]
  at = [3, 4]
[finish]
at = [5, 6]"""


def comments(text):
    return sorted(re.findall("#.*", text))


def test_a_value_changes_and_nothing_else():
    draft = Draft(LINES)
    draft.put(("name",), 'The "Club"')
    draft.put(("corners", 0, "kind"), "high")
    expected = LINES.replace('"Club"', r'"The \"Club\""').replace('"easy"', '"high"')
    assert draft.text == expected


def test_an_entry_moves_with_its_comments():
    draft = Draft(LINES)
    draft.move(("corners", 0), 2)
    assert draft.text.splitlines()[3:] == [
        '  { name = "B", kind = "low" },',
        '  { name = "C", kind = "high" },  # no comma',
        "  # The scary one.",
        '  { name = "A", kind = "easy" }  # first',
        "]",
    ]


def test_a_new_entry_does_not_come_between_another_and_its_comment():
    draft = Draft(LINES)
    draft.insert(("corners", 0), {"name": "N", "kind": "low"})
    assert '  { name = "N", kind = "low" },\n  # The scary one.\n' in draft.text


def test_a_new_key_goes_above_the_long_lists():
    draft = Draft(LINES)
    draft.put(("description",), "Fast")
    draft.put(("corners", 1, "snow"), True)
    assert 'trophy\ndescription = "Fast"\ncorners' in draft.text
    assert '{ name = "B", kind = "low", snow = true },' in draft.text


def test_a_new_key_joins_the_short_ones_across_a_blank_line():
    draft = Draft("a = 1\n\nb = [[1]]\n\nc = [[2]]\n")
    draft.put(("new",), 2)
    assert draft.text == "a = 1\nnew = 2\n\nb = [[1]]\n\nc = [[2]]\n"


def test_a_section_moves_with_its_heading_and_all_that_it_holds():
    draft = Draft(SECTIONS)
    draft.move(("stages", 1), 0)
    first, one, two, road, zones = SECTIONS.split("\n\n")
    assert draft.text == "\n\n".join([first, two, road, one, zones])


def test_removing_a_section_spares_the_next_ones_heading():
    draft = Draft(SECTIONS)
    draft.remove(("stages", 1))
    assert "# Boards.\n[[zones]]" in draft.text
    assert [stage["name"] for stage in draft.data["stages"]] == ["A"]


def test_lists_that_hold_lists_are_written_as_sections():
    draft = Draft(SECTIONS)
    draft.insert(("zones", 0, "routes", 0), {"name": "R", "road": [{"straight": 2}]})
    assert draft.text.endswith(
        'name = "Z"\n\n[[zones.routes]]\nname = "R"\nroad = [\n  { straight = 2 },\n]\n'
    )


OUTLINE = """\
about = '''
# No comment.
'''
outline = [  # clockwise
  [1, 2],  # the mill
  [3, 4], [5, 6],  # the bank
  [7, 8],  # the ford
]
"""


def test_a_list_that_is_written_anew_keeps_each_comment_at_its_entry():
    draft = Draft(OUTLINE)
    draft.put(("outline",), [[2, 2], [4, 4], [6, 6], [8, 8]])
    assert draft.text == re.sub(r"\[\d, (\d)\]", r"[\1, \1]", OUTLINE)


@pytest.mark.parametrize(
    "change",
    [
        lambda draft: draft.put(("outline",), [[0, 0]]),
        lambda draft: draft.put(("outline",), [[0, 0]] * 9),
        lambda draft: draft.put(("outline",), "gone"),
        lambda draft: draft.remove(("outline",)),
    ],
)
def test_comments_that_lose_their_entry_are_put_back(change):
    draft = Draft(OUTLINE)
    change(draft)
    assert (comments(draft.text), tomllib.loads(draft.text)) == (comments(OUTLINE), draft.data)


@pytest.mark.parametrize("end", ["", ","])
def test_a_list_whose_last_line_is_shared_and_has_a_comment_can_change_anywhere(end):
    text = f"outline = [  # top\n  [1, 2], [3, 4],  # north\n  [5, 6], [7, 8]{end}  # south\n]\n"
    changes = [lambda draft: draft.put(("outline",), [[0, 0]] * 8)]
    changes += [lambda draft, n=n: draft.insert(("outline", n), [0, 0]) for n in range(5)]
    changes += [lambda draft, n=n: draft.remove(("outline", n), True) for n in range(4)]
    for change in changes:
        change(draft := Draft(text))
        assert draft.text != text
        assert comments(draft.text) == comments(text)


def test_a_comment_is_not_put_back_inside_a_long_string():
    draft = Draft("list = ['''\nOne\nTwo''', 2  # ours\n]\n")
    draft.remove(("list", 1))
    assert (draft.data, comments(draft.text)) == ({"list": ["One\nTwo"]}, ["# ours"])


def test_an_entry_may_take_its_own_comments_but_not_the_heading_over_it():
    draft = Draft(LINES)
    draft.remove(("corners", 0), with_comments=True)
    assert draft.text == LINES.replace('  { name = "A", kind = "easy" },  # first\n', "")
    draft = Draft(SECTIONS)
    draft.remove(("stages", 0), with_comments=True)
    assert comments(draft.text) == ["# Boards.", "# Day one.", "# Day two.", "# Too long?"]


def test_any_character_is_written_so_that_it_reads_back():
    draft, name = Draft(LINES), "".join(map(chr, range(160)))
    draft.put(("name",), name)
    assert tomllib.loads(draft.text)["name"] == name


def test_removing_an_entry_spares_the_comment_on_a_line_that_it_shares():
    draft = Draft(OUTLINE)
    draft.remove(("outline", 2), with_comments=True)
    assert comments(draft.text) == comments(OUTLINE)


def test_keys_match_in_any_case_and_keep_their_spelling():
    draft = Draft(ODD)
    draft.put(("name",), "Even")
    assert draft.text.startswith('Name = "Even"\n')


@pytest.mark.parametrize(
    "change",
    [
        lambda draft: draft.put(("corners", 9, "name"), "X"),
        lambda draft: draft.insert(("corners", 9), {}),
        lambda draft: draft.insert(("name", 0), {}),
        lambda draft: draft.move(("corners", 0), 3),
        lambda draft: draft.move(("name",), 0),
        lambda draft: draft.put(("name",), "x" * 2**20),
    ],
)
def test_a_change_that_cannot_be_made_loses_nothing(change):
    draft = Draft(LINES)
    with pytest.raises(BadInput):
        change(draft)
    assert draft.text == LINES


def places(data, keys=()):
    for key, value in enumerate(data) if isinstance(data, list) else data.items():
        yield (*keys, key), data, value
        if isinstance(value, dict | list):
            yield from places(value, (*keys, key))


def filled(data):
    if isinstance(data, dict):
        return {key: filled(value) for key, value in data.items() if value != []}
    return list(map(filled, data)) if isinstance(data, list) else data


SHIPPED = [
    (files(game.package) / "courses" / f"{game.default_course}.toml").read_text(encoding="utf-8")
    for game in all_games()
]


@pytest.mark.parametrize("text", [LINES, SECTIONS, ODD, *SHIPPED], ids=range(7))
def test_random_changes_do_to_the_text_what_they_do_to_plain_data(text):
    chance, draft, model = Random(0), Draft(text), tomllib.loads(text)
    for _ in range(8 if text in SHIPPED else 40):
        depth = chance.randint(1, 4)
        keys, holder, value = chance.choice([p for p in places(model) if len(p[0]) <= depth])
        key, act, before = keys[-1], chance.randrange(4), comments(draft.text)
        if act == 0 and len(holder) > 1:
            draft.remove(keys)
            del holder[key]
        elif act == 1 and isinstance(holder, list):
            to = chance.randint(0, len(holder))
            draft.insert((*keys[:-1], to), value)
            holder.insert(to, deepcopy(value))
        elif act == 2 and isinstance(holder, list):
            to = min(max(key + chance.randint(-2, 2), 0), len(holder) - 1)
            draft.move(keys, to)
            holder.insert(to, holder.pop(key))
        else:
            new = chance.choice([7, 1.5, True, 'é "x" \\ [y]\nz'])
            if isinstance(value, dict):
                keys, holder = (*keys, f"key{chance.randrange(3)}"), value
            elif isinstance(value, list):
                continue
            draft.put(keys, new)
            holder[keys[-1]] = new
        assert filled(tomllib.loads(draft.text)) == filled(model)
        assert comments(draft.text) == before

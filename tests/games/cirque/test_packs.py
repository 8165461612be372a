import json
import re
import tomllib
from itertools import islice
from pathlib import Path
from typing import get_args

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pacenote
from pacenote import BadInput
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.shape import shape_of
from pacenote.files.courses import parse_course, write_course
from pacenote.files.options import parse_option
from pacenote.files.records import parse_record
from pacenote.games.cirque.effects import Effect
from pacenote.games.cirque.game import GAME
from pacenote.games.cirque.options import PACK_FILE
from pacenote.games.cirque.pack import CATEGORIES, Pack
from pacenote.games.cirque.packs import sample, standard_pack
from pacenote.games.cirque.packs.reading import changes, read_pack
from tests.files.test_fuzz import altered, opened

MANUAL = (Path(__file__).parents[3] / "docs/designing/cirque-packs.md").read_text(encoding="utf-8")
HEAD = 'format = 1\ngame = "cirque"\nname = "Ours"\n'
REST = 'name = "Rest", energy = 2, dice = 0'
GO = 'name = "Go", energy = -1, dice = 3, basic = true'
CAB = 'category = "steam", size = "small", weapon = "fists"'
CANE = f"dice = 1, reach = 1, chart = {['nothing'] * 6}"


def parse_pack(data):
    return GAME.options({"pack": parse_option(PACK_FILE, data)}).pack


def pack(body):
    return parse_pack((HEAD + body).encode())


def rows(key, *entries):
    """With one entry to a line."""
    return f"{key} = [\n" + "".join(f"{{ {entry} }},\n" for entry in entries) + "]\n"


def actions(*entries, sheet="steam"):
    """The list is on line 5, and its first action on line 6."""
    return f"[{sheet}]\n" + rows("actions", *entries)


def named(name):
    return actions(REST, GO, f'name = "{name}", energy = 0, dice = 1')


def bad_things(*entries):
    cells = (f'least = {least}, effect = "{effect}"' for least, effect in entries)
    return "[wind]\n" + rows("bad_things", *cells)


def crash_chart(last):
    return f"[charts]\ncrash = {['nothing'] * 5 + [last]}"


def test_the_file_to_start_from_is_the_standard_pack():
    assert parse_pack(sample().encode()) == standard_pack()


def test_a_table_is_merged_key_by_key_and_a_list_is_replaced_whole():
    ours = pack(f"[FIGURES]\nHit-Points = 9\n[wind.wind]\nupwind = 12\n{actions(REST, GO)}")
    assert changes(ours) == ["steam.actions", "wind.wind.upwind", "figures.hit_points"]
    assert [action.name for action in ours.steam.actions] == ["Rest", "Go"]
    assert (ours.name, ours.figures.hit_points, ours.wind.wind.upwind) == ("Ours", 9, 12)


def test_a_gallerys_weapon_is_spelled_as_the_pack_spells_it():
    ours = pack(rows("gallery", f'name = "Cab", {CAB.replace("fists", "FISTS")}'))
    assert ours.gallery[0].weapon == "fists"


@pytest.mark.parametrize(
    ("body", "place", "problem"),
    [
        ("[steam]\nenegry = 3", "line 5, steam", "Write 'energy'"),
        ("[steam]\nenergy = 3\nEnergy = 4", "line 5, steam", "given twice"),
        ("steam = 3", "line 4, steam", "not a table"),
        ("[small]\nwidth = 3\nlength = 2", "line 5, small", "wider than"),
        (actions(REST, GO.replace("true", "false")), "line 5, steam, actions", "none of them is"),
        (actions(f"{REST}, basic = true", GO), "line 5, steam, actions", "2 of them are"),
        (actions(REST, GO.replace("3", "0")), "line 7, steam, action 2", "goes nowhere"),
        (actions(GO, REST), "line 6, steam, action 1", "costs energy"),
        (actions(f"{REST}, coasting = true", GO), "line 6, steam, action 1", "needs movement"),
        (
            actions(f'{REST}, reserve = "empty"', GO, sheet="clockwork"),
            "line 6, clockwork, action 1",
            "needs the reserve",
        ),
        (named("GO!"), "line 8, steam, action 3", "too like the name of action 2"),
        (
            actions(REST, GO.replace("Go", "STOKE"), sheet="wind"),
            "line 7, wind, action 2",
            "same capitals",
        ),
        (named("Mend"), "line 8, steam, action 3", "read as the move 'mend'"),
        (named("Ram it"), "line 8, steam, action 3", "read as the move 'ram'"),
        (named("Huff, puff"), "line 8, steam, action 3", "holds ','"),
        (named("42"), "line 8, steam, action 3", "no letter"),
        (actions(REST, f"{GO}, by_wind = true"), "line 7, steam, action 2", "no wind dice"),
        (actions(REST, f'{GO}, reserve = "spend"'), "line 7, steam, action 2", "has none"),
        (actions(f"{REST}, lands = true", GO), "line 6, steam, action 1", "does not fly"),
        (actions(REST, f"{GO}, fatigue = 1"), "line 4, steam, fatigue_per_die", "costs nothing"),
        (actions(REST, GO, sheet="flying"), "line 5, flying, actions", "no action lands"),
        (
            actions(REST, f"{GO}, lands = true", sheet="flying"),
            "line 7, flying, action 2",
            "both lands and moves",
        ),
        (actions(REST, GO, sheet="clockwork"), "line 5, clockwork, actions", "reserve = 0"),
        (
            actions(REST, f'{GO}, reserve = "spend"', sheet="clockwork"),
            "line 5, clockwork, actions",
            "never refilled",
        ),
        ('[clockwork]\nreserve_name = ""', "line 5, clockwork, reserve_name", "no name"),
        (bad_things((3, "crash")), "line 6, wind, bad_things, entry 1", "least = 2"),
        (bad_things((2, "crash"), (2, "dodge")), "line 7, wind, bad_things, entry 2", "follows"),
        (bad_things((2, "bad things")), "line 6, wind, bad_things, entry 1", "for ever"),
        (crash_chart("crash"), "line 5, charts, crash, entry 6", "for ever"),
        (crash_chart("hard check"), "line 5, charts, crash, entry 6", "does nothing"),
        (crash_chart("dodge"), "line 5, charts, crash, entry 6", "does nothing"),
        (
            rows("weapons", f'name = "cane", {CANE}', f'name = "Cane", {CANE}'),
            "line 6, weapon 2",
            "too like",
        ),
        (rows("weapons", f'name = "cane", {CANE}'), "conveyance 1", "leaves out 'gallery'"),
        (
            rows("gallery", f'name = "The Cab", {CAB}', f'name = "cab", {CAB}'),
            "line 6, conveyance 2",
            "too like",
        ),
        (rows("gallery", f'name = "The Wind", {CAB}'), "line 5, conveyance 1", "as a category"),
        (rows("gallery", f'name = "?!", {CAB}'), "line 5, conveyance 1", "no letter"),
        (
            rows("gallery", f'name = "Cab", {CAB.replace("fists", "fits")}'),
            "line 5, conveyance 1",
            "Write 'fists'",
        ),
        (
            rows("questions", 'ask = "Who?", answer = "Me", wrong = ["You", "me"]'),
            "line 5, question 1",
            "among the wrong",
        ),
        (
            rows("questions", 'ask = "Who?", answer = "Me", wrong = ["You", "you"]'),
            "line 5, question 1",
            "given twice",
        ),
        (
            rows("questions", 'ask = " ", answer = "Me", wrong = ["You"]'),
            "line 5, question 1",
            "asks nothing",
        ),
    ],
    ids=lambda value: value if "\n" not in value else "",
)
def test_a_bad_pack_is_refused_with_its_place_and_cure(body, place, problem):
    with pytest.raises(BadInput) as refusal:
        pack(body)
    assert refusal.value.place == place
    assert problem in str(refusal.value)
    assert refusal.value.cure


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (write_course(pacenote.load_course("cirque")), "this is a course, not a rules pack"),
        (write_course(pacenote.load_course("rallyman")), "this file is for 'rallyman'"),
        ('{"format": 1}', "as a race's record is"),
        (HEAD.replace("= 1", "= 2"), "Upgrade Pacenote"),
        (HEAD.replace('name = "Ours"', ""), "'name' is missing"),
    ],
    ids=["course", "another game", "record", "newer", "nameless"],
)
def test_a_file_that_is_no_pack_says_what_it_is(text, problem):
    with pytest.raises(BadInput, match=problem):
        parse_pack(text.encode())


@pytest.mark.parametrize("text", [sample(), HEAD + "[figures]\nhit_points = 2"], ids=len)
def test_a_pack_given_as_a_course_says_so(text):
    with pytest.raises(BadInput, match="this is a rules pack, not a course"):
        parse_course(text.encode())


@pytest.fixture
def record(tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text(HEAD + actions(REST, GO))
    race = pacenote.Race("cirque", "you:steam,you:wind", seed=1, options={"pack": path})
    race.play(race.choices()[0])
    return json.loads(race.record(private=True))


def test_a_record_holds_its_whole_options(record, tmp_path):
    (tmp_path / "ours.toml").unlink()
    assert "questions" in record["options"]["pack"]
    assert parse_record(json.dumps(record).encode()).options.pack == pack(actions(REST, GO))


def test_a_records_pack_is_checked(record):
    record["options"]["pack"]["steam"]["actions"].reverse()
    with pytest.raises(BadInput, match=r"line \d+, options, pack, steam, action 1: 'Go' costs"):
        parse_record(json.dumps(record, indent=1).encode())


def test_a_record_cannot_have_a_path_read(record, tmp_path):
    record["options"]["pack"] = str(tmp_path / "ours.toml")
    with pytest.raises(BadInput, match="is not a table"):
        parse_record(json.dumps(record).encode())


@pytest.mark.slow
@settings(derandomize=True, database=None, deadline=None, max_examples=40)
@given(
    altered(
        json.dumps(tomllib.loads(sample())),
        json.loads,
        st.integers(-1, 12) | st.booleans() | st.sampled_from(get_args(Effect)),
    )
)
def test_a_fuzzed_pack_is_refused_or_can_be_raced(keys):
    if ours := opened(read_pack, keys):
        options = GAME.options({"pack": msgspec.to_builtins(ours)})
        seats = [Seat(category, "random") for category in CATEGORIES]
        match = Match(pacenote.load_course("cirque"), options, seats, Dice.seeded(1))
        assert len(list(islice(match.run(), 120))) == 120 or match.finished


def test_the_manuals_example_opens_and_its_refusal_is_real():
    (text,) = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)
    assert parse_pack(text.encode()).steam.basic.name == "Chuff along"
    with pytest.raises(BadInput) as refusal:
        parse_pack(text.replace("energy = 5", "energy = -5").encode())
    assert f"mine.toml, {refusal.value}" in MANUAL


def structs(shape):
    if shape.kind == "table":
        yield shape
    for inner in [shape.entry] if shape.entry else shape.fields.values():
        yield from structs(inner)


def documented(heading):
    """Each key of a section's table, with what the next column says of it."""
    sections = {part.split("\n")[0]: part for part in MANUAL.split("\n### ")}
    (section,) = (
        text for title, text in sections.items() if heading == title.title().replace(" ", "")
    )
    cells = re.findall(r"^\| (`.*?) \| (.*?) \|", section.split("\n## ")[0], re.MULTILINE)
    return {key: says for keys, says in cells for key in re.findall("`(.*?)`", keys)}


STRUCTS = {shape.struct.__name__: shape for shape in structs(shape_of(Pack))}


@pytest.mark.parametrize("name", STRUCTS)
def test_the_manual_gives_every_key_with_its_bounds_and_choices(name):
    manual = documented(name)
    assert set(manual) == set(STRUCTS[name].fields)
    for key, field in STRUCTS[name].fields.items():
        least, most = field.least, field.most
        match field.kind:
            case "whole" | "measure":
                assert manual[key] == f"{least:g} to {most:g}"
            case "list":
                assert manual[key].startswith(f"{least} to {most} " if least < most else "6")
            case "choice" if key != "effect":
                assert set(re.findall("`(.*?)`", manual[key])) == set(field.choices)


def test_the_manual_gives_every_effect():
    assert set(documented("Effects")) == set(get_args(Effect))

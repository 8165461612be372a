import codecs

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import pacenote
from pacenote import BadInput
from pacenote.core.limits import COURSE_BYTES
from pacenote.files.courses import parse_course, write_course
from tests.shipped import NAMES

CLEAN = """format = 1
game = "rallyman"
name = "Forêt d’Écouves"

[[stages]]
name = "Côte"
road = [
  { straight = 4, damage = [0, 1] },
  { corner = "left", inside = 2, slide = 3, snow = true },
  { straight = 3 },
]
"""
HEAD = 'format = 1\ngame = "rallyman"\nname = "x"\n'
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"]


def refusal(text):
    with pytest.raises(BadInput) as refused:
        parse_course(text if isinstance(text, bytes) else text.encode())
    assert refused.value.cure
    return str(refused.value)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_any_editors_save_reads_like_a_clean_one(encoding, ending):
    course = parse_course(CLEAN.replace("\n", ending).encode(encoding))
    assert course == parse_course(CLEAN.encode())
    assert course.name == "Forêt d’Écouves"


def test_big_endian_with_a_mark():
    data = codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be")
    assert parse_course(data) == parse_course(CLEAN.encode())


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.text("aeÀÉÖßàäåçèéêñôöøüŒœŠž€’", min_size=1, max_size=12), st.sampled_from(ENCODINGS))
def test_accents_come_out_right_in_a_tiny_file(name, encoding):
    # A few runs of Windows-1252 letters are also sound UTF-8, which is then the better guess.
    assume(encoding != "cp1252" or "\ufffd" in name.encode(encoding).decode(errors="replace"))
    text = f'format=1\ngame="rallyman"\nname="{name}"\nstages=[{{name="a",road=[{{straight=1}}]}}]'
    assert parse_course(text.encode(encoding)).name == name


def test_sound_utf_8_is_never_read_as_anything_else():
    assert "Forêt" in refusal(CLEAN.replace("ves", "ves\\u001b[0m\\u001b[32m"))


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ('"left"', '"Left"'),
        ('"left"', '" LEFT "'),
        ('"rallyman"', '"Rallyman"'),
        ("format", "Format"),
        ("inside = 2", 'Inside = "2"'),
        ("slide = 3", "slide = 3.0"),
        ("true", '"yes"'),
        (" = ", "\xa0=\xa0"),
        ("ê", "e\u0302"),
    ],
)
def test_loose_typing_reads_like_a_clean_one(clean, typed):
    assert parse_course(CLEAN.replace(clean, typed).encode()) == parse_course(CLEAN.encode())


@pytest.mark.parametrize(
    ("clean", "typed", "place", "cure"),
    [
        ("slide", "slid", "line 9, stage 1, road part 2:", "Write 'slide'"),
        ("[[stages]]", "[[stage]]", "line 5:", "Write 'stages'"),
        ("[[stages]]", "[stages]", "line 5, stages:", "[[double brackets]]"),
        ("inside = 2", "inside = 6", "line 9, stage 1, road part 2, inside:", "from 1 to 5"),
        ("inside = 2", "inside = 3", "line 9, stage 1, road part 2:", "higher than 'inside'"),
        ("[0, 1]", "[0, 3]", "line 8, stage 1, road part 1, damage, entry 2:", "from 0 to 2"),
        ('"left"', '"lfet"', "line 9, stage 1, road part 2, corner:", "Write 'left'"),
        ('"left"', "left", "line 9, column 14:", "straight quotes"),
        ('"left"', "“left”", "line 9, column 14:", "straight quotes"),
        ("1] },", "1] }", "line 9, column 3:", "Add the comma"),
        ("format = 1", "format = 2\nnew = 1", "line 1, format:", "Upgrade Pacenote"),
        ("format = 1", "", "the key 'format' is missing", "format = 1"),
        ("format = 1", "format = 1\nFormat = 1", "'format' or 'game' is given twice", "Keep one"),
        ("rallyman", "rallymen", "line 2, game:", "Write 'rallyman'"),
        ("Côte", "x" * 61, "line 6, stage 1, name:", "Shorten it to 60"),
        ("Côte", "\\u001b[2J", "line 6, stage 1, name: '\\x1b[2J'", "Remove it"),
        ("straight = 4", "straight = 997", "line 5, stage 1:", "Shorten it"),
    ],
)
def test_a_fault_is_named_with_its_place_and_cure(clean, typed, place, cure):
    message = refusal(CLEAN.replace(clean, typed))
    assert message.startswith(place)
    assert cure in message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_off_anywhere_is_refused(encoding):
    data = CLEAN.rstrip().encode(encoding)
    assert all(refusal(data[:length]) for length in range(len(data)))
    assert refusal(CLEAN[:-20].encode(encoding)).startswith("line 9: the file ends in the middle")


PAST_THE_LIMITS = {
    "size": ("#" * (COURSE_BYTES + 1), "over the limit of 1 MB"),
    "dotted key": (HEAD + "a." * 400_000 + "a = 1", "line 4: it is nested more than 32"),
    "heading": (HEAD + "[" + '"a".' * 200_000 + "a]", "line 4: it is nested"),
    "both": (HEAD + f"[{'a.' * 20}a]\n{'b.' * 20}b = 1", "line 5: it is nested"),
    "brackets": (HEAD + "a = " + "[" * 900_000, "line 4: it is nested"),
    "digits": (HEAD + "a = " + "1" * 5000, "line 4: a number has thousands of digits"),
    "hex": (HEAD + f"description = [0x{'f' * 5000}]", "line 4, description: a list is not text"),
    "via": (HEAD + f"[[stages]]\nvia = [{'{},' * 1001}]", "line 5, stage 1, via: the list has"),
    "picture": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\0\x81", "not a whole text file"),
}


@pytest.mark.parametrize("case", PAST_THE_LIMITS)
def test_past_the_limits(case):
    text, words = PAST_THE_LIMITS[case]
    assert words in refusal(text)


def test_dots_and_brackets_in_text_and_comments_are_not_nesting():
    noise = ".[{" * 40
    text = CLEAN.replace("\n\n", f"\n# {noise}\ndescription = '''\n{noise}'''\n")
    assert parse_course(text.encode()).summary == parse_course(CLEAN.encode()).summary


def test_a_written_course_reads_back_the_same():
    awkward = parse_course(CLEAN.replace("Côte", "\\\" \\\\ ''' # 雪").encode())
    for course in (awkward, pacenote.random_course(3), *pacenote.courses().values()):
        assert parse_course(write_course(course).encode()) == course
    assert "\n  { straight = 4, damage = [0, 1] },\n" in write_course(awkward)


@pytest.mark.parametrize("game", NAMES)
def test_every_games_courses_are_written_as_files_that_read_back(game):
    for course in (*pacenote.courses(game).values(), pacenote.random_course(1, game=game)):
        assert parse_course(write_course(course).encode()) == course

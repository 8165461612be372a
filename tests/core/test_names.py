import pytest

from pacenote.core.errors import BadInput
from pacenote.core.names import clean_name, printable, spreadsheet_cell


@pytest.mark.parametrize("name", ["<b>[red]", "雪", "👩\u200d🔬", "x" * 60])
def test_any_visible_text_is_a_name(name):
    assert clean_name(name) == name


def test_spacing_and_accents_have_one_form():
    assert clean_name(" Zoe\u0308\t\n Lee ") == "Zoë Lee"


@pytest.mark.parametrize("name", [" ", "\u200b", "x" * 61, "a\x1b", "a\x9b", "a\u202e", "\ud800"])
def test_names_that_are_refused(name):
    with pytest.raises(BadInput) as refused:
        clean_name(name)
    assert str(refused.value).isprintable()


def test_printable_leaves_nothing_that_a_terminal_obeys():
    assert printable("é\x1b[2J\r\udcff") == "é\ufffd[2J\ufffd\ufffd"


def test_a_spreadsheet_never_sees_a_formula():
    cells = [spreadsheet_cell(text) for text in ("=1", " +1", "-1", "@a", "a=1")]
    assert cells == ["'=1", "' +1", "'-1", "'@a", "a=1"]

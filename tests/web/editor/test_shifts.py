import pytest

from pacenote.kit.editor.draft import Draft
from pacenote.kit.editor.shifts import between

NAMES = list("abcd")


def text_of(names):
    return "corners = [" + ", ".join(f'{{ name = "{name}" }}' for name in names) + "]\n"


def followed(shifts, draft):
    """The names that stand where each of the first entries is said to have gone."""
    places = list(range(len(NAMES)))
    for shift in shifts:
        assert shift.keys == ("corners",)
        places = [None if place is None else shift.order[place] for place in places]
    return "".join("-" if n is None else draft.get(("corners", n, "name")) for n in places)


@pytest.mark.parametrize("index", range(4))
@pytest.mark.parametrize("to", range(4))
def test_every_entry_is_found_after_a_move_an_insertion_and_a_removal(index, to):
    draft = Draft(text_of(NAMES))
    draft.move(("corners", index), to)
    draft.insert(("corners", index), {"name": "new"})
    assert followed(draft.shifts, draft) == "abcd"
    gone = draft.get(("corners", to, "name"))
    draft.remove(("corners", to))
    assert followed(draft.shifts, draft) == "abcd".replace(gone, "-")


@pytest.mark.parametrize(
    ("now", "found"),
    [("abcd", "abcd"), ("axbcd", "abcd"), ("acd", "a-cd"), ("aBcd", "aBcd"), ("acbd", "a--d")],
)
def test_after_other_changes_an_entry_is_found_or_else_counts_as_gone(now, found):
    draft = Draft(text_of(now))
    assert followed(between(Draft(text_of(NAMES)).data, draft.data), draft) == found

import pytest

from pacenote.core.errors import BadInput
from pacenote.files.text import decode


def test_a_stray_zero_byte_is_damage_and_not_utf_16():
    with pytest.raises(BadInput, match="not a whole text file"):
        decode(b"Ann: P2 3S 3S 2S 25S 5S 3S 4S\x003T\n\n")


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_wide_text_is_read(encoding):
    assert decode("\ufeffZoë: P2 3S 3S\n".encode(encoding)) == "Zoë: P2 3S 3S\n"


@pytest.mark.parametrize(
    "data",
    [
        "Zoë: P2".encode("utf-16-le"),
        "Zoë: P2".encode("utf-16")[:-1],
        "名前は「東京」です。よろしくお願いします。".encode("shift_jis"),
    ],
)
def test_other_bytes_are_refused_and_not_guessed_at(data, caplog):
    with pytest.raises(BadInput, match="Save it as plain text, in UTF-8"):
        decode(data)
    assert not caplog.records

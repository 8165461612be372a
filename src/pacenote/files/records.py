"""Records in files and uploads."""

from pathlib import Path

from pacenote.core.errors import BadInput, at
from pacenote.core.language import tr
from pacenote.core.limits import RECORD_BYTES
from pacenote.core.match import Match
from pacenote.core.names import printable
from pacenote.core.record import read_record, write_record
from pacenote.files.disk import check_size, is_file, read_bytes, save_text
from pacenote.files.lines import numbering_lines
from pacenote.files.plugins import installed_game
from pacenote.files.text import decode, is_json, parse_json


def parse_record(data: bytes) -> Match:
    check_size(len(data), RECORD_BYTES)
    text = decode(data)
    if not is_json(text):
        raise BadInput(
            tr("this is not the record of a race"), tr("Choose a .json that Pacenote saved")
        )
    keys = parse_json(text)
    with numbering_lines(text):
        return read_record(keys, installed_game)


def looks_like_record(path: Path) -> bool:
    """Tell a record's file from a course's. A damaged record still looks like one."""
    if path.suffix.casefold() == ".json":
        return True
    try:
        return is_file(path) and is_json(decode(read_bytes(path, RECORD_BYTES)))
    except BadInput:
        return False


def load_record(path: str | Path) -> Match:
    with at(printable(str(path))):
        return parse_record(read_bytes(Path(path), RECORD_BYTES))


def save_record(match: Match, path: Path, private: bool = True) -> None:
    """A record that holds an unrevealed seed or sealed orders is readable by its owner alone."""
    save_text(path, write_record(match, private), private and not match.finished)

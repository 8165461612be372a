"""Records from files and uploads."""

from pathlib import Path

from pacenote.core.errors import at
from pacenote.core.limits import RECORD_BYTES
from pacenote.core.match import Match
from pacenote.core.record import read_record
from pacenote.files.disk import check_size, read_bytes
from pacenote.files.text import decode, parse_json
from pacenote.games import find_game


def parse_record(data: bytes) -> Match:
    check_size(len(data), RECORD_BYTES)
    return read_record(parse_json(decode(data)), find_game)


def load_record(path: str | Path) -> Match:
    with at(str(path)):
        return parse_record(read_bytes(Path(path), RECORD_BYTES))

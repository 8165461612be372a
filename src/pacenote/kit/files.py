"""Reading and writing files, for a game's own pages and commands."""

from pacenote.files.courses import load_course, shipped_course
from pacenote.files.disk import is_file, read_bytes, save_text
from pacenote.files.options import load_options
from pacenote.files.records import load_record, parse_record, save_record
from pacenote.files.text import decode, toml_file

__all__ = [
    "decode",
    "is_file",
    "load_course",
    "load_options",
    "load_record",
    "parse_record",
    "read_bytes",
    "save_record",
    "save_text",
    "shipped_course",
    "toml_file",
]

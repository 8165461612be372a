"""Plain data as TOML, laid out as the shipped courses are."""

from typing import Any

import tomlkit

_PAIRS_TO_A_LINE = 6


def write_toml(data: dict[str, Any]) -> str:
    return "\n".join([*_body([], data), ""])


def _lists_tables(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(entry, dict) for entry in value)


def _nests(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(entry, dict | list) for entry in value)


def wants_sections(value: Any) -> bool:
    """Whether it lists tables that are too much for a line each."""
    return _lists_tables(value) and all(
        isinstance(entry, dict) and any(map(_nests, entry.values())) for entry in value
    )


def inline(value: Any) -> str:
    if isinstance(value, dict):
        return braced({key: inline(each) for key, each in value.items() if each is not None})
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e9:
        value = int(value)
    return str(tomlkit.item(value).as_string())


def braced(written: dict[str, str]) -> str:
    pairs = ", ".join(f"{tomlkit.key(key).as_string()} = {text}" for key, text in written.items())
    return f"{{ {pairs} }}" if pairs else "{}"


def spread(value: Any) -> str:
    """With a line for each table of a list, and for every few points of a long outline."""
    if not _nests(value) or not (_lists_tables(value) or len(value) > _PAIRS_TO_A_LINE):
        return inline(value)
    step = 1 if _lists_tables(value) else _PAIRS_TO_A_LINE
    rows = (", ".join(map(inline, value[n : n + step])) for n in range(0, len(value), step))
    return "[\n" + "".join(f"  {row},\n" for row in rows) + "]"


def pair(key: str, value: Any) -> list[str]:
    return f"{tomlkit.key(key).as_string()} = {spread(value)}".split("\n")


def section(names: list[str], table: dict[str, Any]) -> list[str]:
    """The lines of one `[[entry]]`, and of those that it holds."""
    return [f"[[{tomlkit.key(names).as_string()}]]", *_body(names, table)]


def _body(names: list[str], table: dict[str, Any]) -> list[str]:
    """Short keys come first, where a reader finds them before the long lists."""
    lines, inner = [], []
    for key, value in sorted(table.items(), key=lambda each: _lists_tables(each[1])):
        if wants_sections(value):
            inner += sections([*names, key], value)
        elif value is not None:
            lines += pair(key, value)
    return lines + inner


def sections(names: list[str], tables: list[dict[str, Any]]) -> list[str]:
    return [line for table in tables for line in ("", *section(names, table))]

"""Plain data as TOML, laid out as the shipped courses are."""

from typing import Any

import tomlrt

_POINTS_TO_A_LINE = 6


def write_toml(data: dict[str, Any]) -> str:
    return tomlrt.dumps(section(plain(data)))


def plain(value: Any) -> Any:
    """Return the data as it will be read back: TOML has no null and no tuple."""
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items() if each is not None}
    if isinstance(value, list | tuple):
        return [plain(each) for each in value if each is not None]
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    return int(value) if isinstance(value, float) and value.is_integer() else value


def nests(value: object) -> bool:
    """Return whether it is a list of lists or of tables."""
    return isinstance(value, list) and any(isinstance(entry, dict | list) for entry in value)


def section(table: dict[str, Any]) -> dict[str, Any]:
    """Lay out a table with its short keys first, where a reader finds them."""
    return {key: laid_out(table[key]) for key in sorted(table, key=lambda key: nests(table[key]))}


def laid_out(value: Any) -> Any:
    """Give a list's tables a line each, or a section each if they hold such lists themselves."""
    if isinstance(value, dict):
        return tomlrt.Table.inline(value)
    if not nests(value):
        return value
    if all(isinstance(entry, dict) and any(map(nests, entry.values())) for entry in value):
        return tomlrt.AoT(map(section, value))
    if any(isinstance(entry, dict) for entry in value):
        return tomlrt.Array(value, multiline=True, indent=2)
    if len(value) <= _POINTS_TO_A_LINE:
        return value
    rows = (value[n : n + _POINTS_TO_A_LINE] for n in range(0, len(value), _POINTS_TO_A_LINE))
    written = (tomlrt.dumps({"v": row}).removeprefix("v = [").removesuffix("]\n") for row in rows)
    return tomlrt.loads("v = [\n" + "".join(f"  {row},\n" for row in written) + "]")["v"]

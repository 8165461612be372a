"""This parses a spreadsheet with a row for each bob."""

import csv
import re
from dataclasses import dataclass

from pacenote.core.errors import BadInput, quoted
from pacenote.games.bobsleigh.course import Track
from pacenote.games.bobsleigh.desk.letters import Parsed
from pacenote.games.bobsleigh.desk.parser.orders import corner_title, parse_orders, says_same
from pacenote.games.bobsleigh.desk.parser.tokens import LONGEST, figure, name_key, tokenize

_HEADINGS = {
    "player": "players?|(?:player )?name",
    "bob": "bob(?: no| number)?",
    "push": r"push(?:[ -]start| hundredths)?(?: ?\(.*\))?",
    "run": "run",
}
_NOTHING = ("", "-", "0", "n", "no", "none", "false", "standard", "normal")
_MONTH = "(?:jan|feb|mar|apr|may|jun)[a-z]*"
_MANGLED = re.compile(
    rf"#.*|[0-9]{{4}}-[0-9]{{2}}-.*|[0-9]+[./-][0-9]+[./-][0-9]{{2,4}}|[0-9]+:[0-9]{{2}}.*"
    rf"|[0-9]+[ .-]+{_MONTH}.*|{_MONTH}[ -][0-9].*|4[3-6][0-9]{{3}}"
)
_KEY_COLUMN = re.compile(r"(?i)(?:players?|name|push)[\s\"*:.#]{0,9}(?:[\t;,|]|$)")


def _cells(text: str, delimiter: str) -> list[str]:
    text = text.replace("\0", "")[:LONGEST] if delimiter != "\t" else text
    cells = text.split("\t") if delimiter == "\t" else next(csv.reader([text], delimiter=delimiter))
    return [cell.strip().strip('"') for cell in cells]


def corners_headed(key: str, track: Track) -> list[int]:
    meant = list(range(len(track.corners))) if key else []
    if named := [i for i in meant if name_key(track.corners[i].name) == key]:
        return named
    for word in tokenize(key, track):
        if word.kind == "named":
            meant = [i for i in meant if name_key(track.corners[i].name) == word.text]
        elif word.kind != "dash":
            number = figure(word.text) if word.kind in ("label", "numbers") else 0
            meant = [i for i in meant if i + 1 == number]
    return meant


def _typed(cell: str) -> str:
    """Return what was typed, before a spreadsheet made it a number or kept it from a formula."""
    return re.sub(r"^([0-9]+)[.,]0+$", r"\1", name_key(cell).lstrip("'=").strip('"'))


@dataclass
class Columns:
    delimiter: str
    heads: list[str]
    places: dict[str | int, int]
    """It gives the column of each of `_HEADINGS`, and of each corner from 0."""

    def row(self, text: str) -> tuple[dict[str | int, str], list[str]]:
        """Return a row's cells by their headings, and whatever stands in other columns."""
        cells = dict(enumerate(_cells(text, self.delimiter)))
        known = {head: cells.pop(column, "") for head, column in self.places.items()}
        heads = dict(enumerate(self.heads))
        filled = ((heads.get(n), cell) for n, cell in cells.items() if _typed(cell) not in _NOTHING)
        return known, [f"{head}: {cell}" if head else cell for head, cell in filled]


def read_columns(text: str, track: Track) -> Columns | None:
    """Return a sheet's columns, if this line heads them."""
    for delimiter in "\t;,|" if _KEY_COLUMN.search(text) else "":
        heads, twice = _cells(text, delimiter), ""
        places: dict[str | int, int] = {}
        for column, cell in enumerate(heads):
            key = name_key(cell[:200].replace("_", " ")).strip(" :.#*")
            named = [head for head, pattern in _HEADINGS.items() if re.fullmatch(pattern, key)]
            meant: list[str | int] = [*(named or corners_headed(key, track))]
            if free := [each for each in meant if each not in places]:
                places[free[0]] = column
            twice = cell if meant and not free else twice
        missing = [n for n in range(len(track.corners)) if n not in places]
        others = [n for n, cell in enumerate(heads) if cell and n not in places.values()]
        named_in_part = places.keys() & {"bob", "push"} or len(missing) * 2 <= len(track.corners)
        if not (named_in_part if "player" in places else "push" in places and not missing):
            continue
        if twice:
            raise BadInput(f"two columns are headed {quoted(twice)}", "Keep one of them")
        if len(missing) == len(others) == len(track.corners):
            places.update(enumerate(others))
        elif missing:
            names = ", ".join(quoted(track.corners[n].name) for n in missing)
            raise BadInput(f"there is no column for {names}", "Head one with its name or number")
        return Columns(delimiter, heads, places)
    return None


def read_row(parsed: Parsed, cells: dict[str | int, str], track: Track) -> None:
    for head in ("bob", "run"):
        if given := _typed(cells.get(head, "")):
            number = re.fullmatch(rf"(?:{head} ?|/|#)?([0-9]{{1,3}})", given)
            if number and (head == "run" or parsed.bob in (1, int(number[1]))):
                setattr(parsed, head, int(number[1]))
            else:
                parsed.refuse(f"the {head} is given as {quoted(given)}", "Write its number, once")
    push, *takes = (_typed(cells.get(head, "")) for head in ("push", *range(len(track.corners))))
    if says_same(whole := " ".join([push, *takes]), track):
        return parse_orders(parsed, [(parsed.line, whole)], track)
    lines = [] if push in _NOTHING else [f"push {push}" if push[0] in "-+0123456789" else push]
    if lines and [word.kind for word in tokenize(lines[0])] not in (["push"], ["steady"]):
        return parsed.refuse(f"{quoted(push)} is not a push", "Write 'P2', 'P1!' or 'E2'")
    for index, take in enumerate(takes):
        if _MANGLED.fullmatch(take):
            made = "an error" if take[0] == "#" else "a date or a time"
            problem = f"{corner_title(track, index)} has been turned into {made}, {quoted(take)}"
            parsed.refuse(problem, "Format the column as text, and type it again")
        # Typed where the comma is the decimal mark, `2,5` is saved as the number 2.5.
        take = re.sub(r"^([1-9]+)[.,]([1-9]+)0*$", r"\1 \2", take)
        lines.append(f"| corner {index + 1}: {'-' if _MANGLED.fullmatch(take) else take}")
    return parse_orders(parsed, [(parsed.line, line) for line in lines], track)

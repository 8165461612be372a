"""The gallery, as a table."""

from rich.table import Table

from pacenote.games.cirque.pack import Conveyance, Pack
from pacenote.kit.terminal.output import table


def kind(conveyance: Conveyance) -> str:
    return f"{conveyance.size} {conveyance.category}"


def fittings(conveyance: Conveyance) -> str:
    return conveyance.weapon + ", one wheel" * conveyance.one_wheel


def gallery_table(pack: Pack, numbered: bool) -> Table:
    headings = ("#", "Conveyance", "Kind", "Fitted with", "Faction")
    rows = [
        (str(number), each.name, kind(each), fittings(each), each.faction)
        for number, each in enumerate(pack.gallery, 1)
    ]
    first = 0 if numbered else 1
    return table(headings[first:], (row[first:] for row in rows), figures=("#",))

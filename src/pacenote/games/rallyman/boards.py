"""One's own boards: zones that are kept in one file, for any other rally to cross."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from pacenote.core.errors import BadInput, at, quoted
from pacenote.core.game import COURSE_FORMAT, Beside, file_body
from pacenote.core.language import tr
from pacenote.core.schema import convert, fold
from pacenote.games.rallyman import shipped
from pacenote.games.rallyman.course import Rally, Zone, Zones
from pacenote.games.rallyman.course_check import checked, zone_faults


class _Boards(Struct, frozen=True):
    zones: Zones = ()


def read_boards(data: Mapping[str, object]) -> tuple[Zone, ...]:
    """Return the checked zones of a course file, whose stages may be faulty or missing."""
    game, body = file_body(data, COURSE_FORMAT, "course")
    if fold(game) != "rallyman":
        raise BadInput(
            tr("that file is for {game}", game=quoted(game)), tr("Choose one for Rallyman")
        )
    zones = convert({key: body[key] for key in body if fold(key) == "zones"}, _Boards).zones
    for fault in zone_faults(zones):
        raise fault
    if not zones:
        raise BadInput(
            tr("that file has no zones"), tr("Choose one in which boards have been entered")
        )
    return zones


def with_boards(rally: Rally, boards: tuple[Zone, ...]) -> Rally:
    """Return the rally checked, with those routes of the boards that it drives written into it.

    Entering another route then changes no rally, and so divides no list of best times.
    """
    names = {zone.name.casefold() for zone in rally.zones}
    letters = {zone.letter.upper() for zone in rally.zones} - {""}
    lent = tuple(
        zone
        for zone in boards
        if zone.name.casefold() not in names and zone.letter.upper() not in letters
    )
    whole = checked(replace(rally, boards="", zones=rally.zones + lent), shipped.zones())
    legs = (leg for stage in whole.stages for leg in stage.via)
    driven = {(leg.zone.casefold(), leg.route.casefold()) for leg in legs}

    def trimmed(zone: Zone) -> Zone:
        routes = (r for r in zone.routes if (zone.name.casefold(), r.name.casefold()) in driven)
        return replace(zone, routes=tuple(routes))

    zones = (trimmed(zone) if zone in lent else zone for zone in whole.zones)
    return replace(whole, zones=tuple(zone for zone in zones if zone.routes))


def with_its_boards(rally: Rally, beside: Beside) -> Rally:
    """Return the rally with what it drives of the file that its `boards` names."""
    if not rally.boards:
        return rally
    with at("boards", "boards"), beside(rally.boards) as data:
        boards = read_boards(data)
    return with_boards(rally, boards)

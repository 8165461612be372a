"""Changes to stages, zones, routes and the legs that join them. Each gives what is then picked."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from pacenote.core.errors import BadInput, Keys, quoted
from pacenote.core.limits import NAME_LENGTH, SPACES
from pacenote.core.schema import Name, convert
from pacenote.games.rallyman.course import (
    Leg,
    Part,
    Rally,
    Route,
    Stage,
    Zone,
    find_zone,
    leg_parts,
)
from pacenote.games.rallyman.ui.web.editor.roadworks import GONE, last_of, part_at, plain
from pacenote.games.rallyman.ui.web.editor.sketch import (
    crossing,
    holder_of,
    known_zones,
    route_keys,
    stage_at,
)
from pacenote.web.editor.easel import Easel
from pacenote.web.editor.edits import insist_on_room
from pacenote.web.editor.marks import fresh_name
from pacenote.web.editor.room import Edit

FIRST_ROAD = (Part(straight=4),)


def legs_of(rally: Rally) -> Iterator[tuple[Keys, Leg]]:
    for number, stage in enumerate(rally.stages):
        for index, leg in enumerate(stage.via):
            yield ("stages", number, "via", index), leg


def _leg_at(rally: Rally, keys: Keys) -> Leg:
    if (leg := dict(legs_of(rally)).get(keys)) is None:
        raise BadInput(*GONE)
    return leg


def _append(easel: Easel, keys: Keys, entry: object) -> Keys:
    insist_on_room(easel, keys)
    keys = (*keys, easel.draft.count(keys))
    easel.draft.insert(keys, plain(entry))
    return keys


def _named(stem: str, others: Iterable[Stage | Zone | Route]) -> str:
    return fresh_name(stem[: NAME_LENGTH - 4], (other.name for other in others))


def new_stage(easel: Easel, edit: Edit) -> Keys:
    """A road to build on or, given a leg, a way through zones."""
    name = _named("Stage", easel.layout.stages)
    if edit.value is None:
        return _append(easel, ("stages",), Stage(name, FIRST_ROAD))
    return (*_append(easel, ("stages",), Stage(name, via=(convert(edit.value, Leg),))), "via", 0)


def new_zone(easel: Easel, edit: Edit) -> Keys:
    zone = Zone(_named("Zone", easel.layout.zones), (Route("Route 1", FIRST_ROAD),))
    return _append(easel, ("zones",), zone)


def new_route(easel: Easel, edit: Edit) -> Keys:
    return _with_route(easel, str(edit.value), FIRST_ROAD)


def _with_route(easel: Easel, position: str, road: tuple[Part, ...]) -> Keys:
    for index, zone in enumerate(easel.layout.zones):
        if str(index) == position:
            route = Route(_named("Route", zone.routes), road)
            return _append(easel, ("zones", index, "routes"), route)
    raise BadInput(*GONE)


def excerpt(easel: Easel, edit: Edit) -> Keys:
    """Copy a stretch of road to a new route, in one of the rally's zones or a new one."""
    road, parts, first = part_at(easel, edit.keys)
    stretch = parts[first : last_of(parts, first, edit.value) + 1]
    if position := edit.value.get("zone"):
        return _with_route(easel, str(position), stretch)
    name, scenery = _named("Zone", easel.layout.zones), stage_at(easel.layout, road[:-1]).scenery
    return _append(easel, ("zones",), Zone(name, (Route("Route 1", stretch),), scenery))


def to_zone(easel: Easel, edit: Edit) -> Keys:
    """A stage's road becomes a zone's route, and the stage's first leg."""
    holder = holder_of(easel.layout, edit.keys)
    stage = stage_at(easel.layout, holder)
    if holder[0] != "stages" or stage.via or not stage.road:
        raise BadInput("only a stage that is one road can become a zone", "Pick such a stage")
    zone = Zone(_named("Zone", easel.layout.zones), (Route(stage.name, stage.road),), stage.scenery)
    road = (*_append(easel, ("zones",), zone), "routes", 0, "road")
    easel.draft.put(road, easel.draft.get((*holder, "road")))
    easel.draft.transcribe((*holder, "road"), road)
    easel.draft.insert((*holder, "via", 0), plain(Leg(zone.name, stage.name)))
    for key in ("road", "scenery"):
        easel.draft.remove((*holder, key))
    return (*holder, "via", 0)


def to_road(easel: Easel, edit: Edit) -> Keys:
    """A stage's legs are written out as its own road, in the first one's scenery."""
    holder = holder_of(easel.layout, edit.keys)
    stage, known = stage_at(easel.layout, holder), known_zones(easel.layout)
    if stage.road or not stage.via:
        raise BadInput("only a stage of legs can become one road", "Pick such a stage")
    zones = [find_zone(known, leg.zone) for leg in stage.via]
    road: list[Part] = []
    for leg, zone in zip(stage.via, zones, strict=True):
        road += leg_parts(leg, zone)
        if len(road) > SPACES:
            raise BadInput(f"it is over {SPACES:,} spaces long", "Remove some legs first")
    easel.draft.put((*holder, "scenery"), zones[0].scenery)
    easel.draft.remove((*holder, "road"))
    easel.draft.put((*holder, "road"), plain(road))
    easel.draft.remove((*holder, "via"))
    return holder


def adopt(easel: Easel, edit: Edit) -> Keys:
    """Copy the shipped zone that a leg crosses into the file, where it takes the other's place."""
    rally: Rally = easel.layout
    leg = _leg_at(rally, edit.keys)
    zone = find_zone(known_zones(rally), leg.zone)
    if zone not in rally.zones:
        _append(easel, ("zones",), zone)
        rally = replace(rally, zones=(*rally.zones, zone))
    return route_keys(rally, leg) or edit.keys


def reroute(easel: Easel, edit: Edit) -> Keys:
    """Send a leg through another zone, by its first route unless it has one of the same name."""
    leg = _leg_at(easel.layout, edit.keys[:-1])
    zone = find_zone(known_zones(easel.layout), convert(edit.value, Name))
    easel.draft.put((*edit.keys[:-1], "zone"), zone.name)
    if not crossing(easel.layout, replace(leg, zone=zone.name)):
        easel.draft.put((*edit.keys[:-1], "route"), zone.routes[0].name)
    return edit.keys[:-1]


def _fellows(rally: Rally, keys: Keys) -> tuple[Any, ...]:
    """The list of stages, zones or routes that the keys lead into."""
    fellows: tuple[Any, ...] = ()
    match keys:
        case ("stages", int()):
            fellows = rally.stages
        case ("zones", int()):
            fellows = rally.zones
        case ("zones", int(zone), "routes", int()) if zone < len(rally.zones):
            fellows = rally.zones[zone].routes
    if not fellows or int(keys[-1]) >= len(fellows):
        raise BadInput(*GONE)
    return fellows


def rename(easel: Easel, edit: Edit) -> Keys:
    """A zone or a route, and with it every leg that names it."""
    rally, keys, name = easel.layout, edit.keys[:-1], convert(edit.value, Name)
    what = "route" if "routes" in keys else "zone"
    for index, fellow in enumerate(_fellows(rally, keys)):
        if index != keys[-1] and fellow.name.casefold() == name.casefold():
            raise BadInput(f"there is a {what} named {quoted(name)} already", "Choose another name")
    easel.draft.put((*keys, "name"), name)
    for leg_keys, leg in legs_of(rally):
        if route_keys(rally, leg)[: len(keys)] == keys:
            easel.draft.put((*leg_keys, what), name)
    return easel.picked


def duplicate(easel: Easel, edit: Edit) -> Keys:
    """A stage, a zone or a route, under a name of its own."""
    fellows, index = _fellows(easel.layout, edit.keys), int(edit.keys[-1])
    insist_on_room(easel, edit.keys[:-1])
    name = _named(fellows[index].name.rstrip("0123456789 ") or "Copy", fellows)
    easel.draft.insert(keys := (*edit.keys[:-1], index + 1), easel.draft.get(edit.keys))
    easel.draft.put((*keys, "name"), name)
    return keys


VERBS = {
    verb.__name__: verb
    for verb in (
        *(new_stage, new_zone, new_route, excerpt),
        *(to_zone, to_road, adopt, reroute, rename, duplicate),
    )
}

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
from pacenote.games.rallyman.ui.web.editor.road_edits import last_of, part_at
from pacenote.games.rallyman.ui.web.editor.sketch import (
    crossing,
    holder_of,
    route_keys,
    stage_at,
    zones_of,
)
from pacenote.kit.editor.draft import GONE
from pacenote.kit.editor.interface import Edit, verbs
from pacenote.kit.editor.marks import fresh_name
from pacenote.kit.editor.state import EditorState

FIRST_ROAD = (Part(straight=4),)


def legs_of(rally: Rally) -> Iterator[tuple[Keys, Leg]]:
    for number, stage in enumerate(rally.stages):
        for index, leg in enumerate(stage.via):
            yield ("stages", number, "via", index), leg


def _leg_at(rally: Rally, keys: Keys) -> Leg:
    if (leg := dict(legs_of(rally)).get(keys)) is None:
        raise BadInput(*GONE)
    return leg


def named(stem: str, others: Iterable[Stage | Zone | Route]) -> str:
    return fresh_name(stem[: NAME_LENGTH - 4], (other.name for other in others))


def new_stage(editing: EditorState[Rally], edit: Edit) -> Keys:
    """Add a road to build on or, given a leg, a way through zones."""
    name = named("Stage", editing.layout.stages)
    if edit.value is None:
        return editing.append(("stages",), Stage(name, FIRST_ROAD))
    return (*editing.append(("stages",), Stage(name, via=(convert(edit.value, Leg),))), "via", 0)


def new_zone(editing: EditorState[Rally], edit: Edit) -> Keys:
    zone = Zone(named("Zone", editing.layout.zones), (Route("Route 1", FIRST_ROAD),))
    return editing.append(("zones",), zone)


def new_route(editing: EditorState[Rally], edit: Edit) -> Keys:
    return _with_route(editing, str(edit.value), FIRST_ROAD)


def _with_route(editing: EditorState[Rally], position: str, road: tuple[Part, ...]) -> Keys:
    for index, zone in enumerate(editing.layout.zones):
        if str(index) == position:
            route = Route(named("Route", zone.routes), road)
            return editing.append(("zones", index, "routes"), route)
    raise BadInput(*GONE)


def excerpt(editing: EditorState[Rally], edit: Edit) -> Keys:
    """Copy a stretch of road to a new route, in one of the rally's zones or a new one."""
    road, parts, first = part_at(editing, edit.keys)
    stretch = parts[first : last_of(parts, first, edit.value) + 1]
    if position := edit.value.get("zone"):
        return _with_route(editing, str(position), stretch)
    return _with_zone(editing, Route("Route 1", stretch), stage_at(editing.layout, road[:-1]))


def _with_zone(editing: EditorState[Rally], route: Route, like: Stage) -> Keys:
    zone = Zone(named("Zone", editing.layout.zones), (route,), like.scenery)
    return editing.append(("zones",), zone)


def to_zone(editing: EditorState[Rally], edit: Edit) -> Keys:
    """A stage's road becomes a zone's route, and the stage's first leg."""
    holder = holder_of(editing.layout, edit.keys)
    stage = stage_at(editing.layout, holder)
    if holder[0] != "stages" or stage.via or not stage.road:
        raise BadInput("only a stage that is one road can become a zone", "Pick such a stage")
    zone = _with_zone(editing, Route(stage.name, stage.road), stage)
    editing.draft.transfer((*holder, "road"), (*zone, "routes", 0, "road"))
    editing.draft.remove((*holder, "scenery"))
    return editing.insert((*holder, "via", 0), Leg(editing.draft.get((*zone, "name")), stage.name))


def to_road(editing: EditorState[Rally], edit: Edit) -> Keys:
    """A stage's legs are written out as its own road, in the first one's scenery."""
    holder = holder_of(editing.layout, edit.keys)
    stage, known = stage_at(editing.layout, holder), zones_of(editing.layout)
    if stage.road or not stage.via:
        raise BadInput("only a stage of legs can become one road", "Pick such a stage")
    zones = [find_zone(known, leg.zone) for leg in stage.via]
    road: list[Part] = []
    for leg, zone in zip(stage.via, zones, strict=True):
        road += leg_parts(leg, zone)
        if len(road) > SPACES:
            raise BadInput(f"it is over {SPACES:,} spaces long", "Remove some legs first")
    editing.draft.put((*holder, "scenery"), zones[0].scenery)
    editing.draft.put((*holder, "road"), road)
    editing.draft.remove((*holder, "via"))
    return holder


def adopt(editing: EditorState[Rally], edit: Edit) -> Keys:
    """Copy the shipped zone that a leg crosses into the file, where it takes the other's place."""
    rally = editing.layout
    leg = _leg_at(rally, edit.keys)
    zone = find_zone(zones_of(rally), leg.zone)
    if zones_of(rally).index(zone) >= len(rally.zones):
        editing.append(("zones",), zone)
        rally = replace(rally, zones=(*rally.zones, zone))
    return route_keys(rally, leg) or edit.keys


def reroute(editing: EditorState[Rally], edit: Edit) -> Keys:
    """Send a leg through another zone, by its first route unless it has one of the same name."""
    leg = _leg_at(editing.layout, edit.keys[:-1])
    zone = find_zone(zones_of(editing.layout), convert(edit.value, Name))
    editing.draft.put((*edit.keys[:-1], "zone"), zone.name)
    if not crossing(editing.layout, replace(leg, zone=zone.name)):
        editing.draft.put((*edit.keys[:-1], "route"), zone.routes[0].name)
    return edit.keys[:-1]


def _fellows(rally: Rally, keys: Keys) -> tuple[Any, ...]:
    """Return the list of stages, zones or routes that the keys lead into."""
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


def rename(editing: EditorState[Rally], edit: Edit) -> Keys:
    """Rename a zone or a route, and with it every leg that names it."""
    rally, keys, name = editing.layout, edit.keys[:-1], convert(edit.value, Name)
    what = "route" if "routes" in keys else "zone"
    for index, fellow in enumerate(_fellows(rally, keys)):
        if index != keys[-1] and fellow.name.casefold() == name.casefold():
            raise BadInput(f"there is a {what} named {quoted(name)} already", "Choose another name")
    editing.draft.put((*keys, "name"), name)
    for leg_keys, leg in legs_of(rally):
        if route_keys(rally, leg)[: len(keys)] == keys:
            editing.draft.put((*leg_keys, what), name)
    return editing.picked


def duplicate(editing: EditorState[Rally], edit: Edit) -> Keys:
    """Copy a stage, a zone or a route, under a name of its own and with no letter or ends."""
    fellows, index = _fellows(editing.layout, edit.keys), int(edit.keys[-1])
    name = named(fellows[index].name.rstrip("0123456789 ") or "Copy", fellows)
    keys = editing.insert((*edit.keys[:-1], index + 1), editing.draft.get(edit.keys))
    editing.draft.put((*keys, "name"), name)
    for key in ("letter", "ends"):
        editing.draft.remove((*keys, key))
    return keys


VERBS = verbs(
    new_stage, new_zone, new_route, excerpt, to_zone, to_road, adopt, reroute, rename, duplicate
)

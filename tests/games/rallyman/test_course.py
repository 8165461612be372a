import pytest

from pacenote.core.errors import BadInput
from pacenote.core.schema import convert
from pacenote.games.rallyman.course import MOST_ZONES, Leg, Part, Rally, Zone, leg_parts
from pacenote.games.rallyman.course_check import checked

STRAIGHT = {"straight": 3}
RIDGE = [STRAIGHT, {"corner": "left", "inside": 2, "damage": [0, 2]}, {"bump": 3}, {"straight": 4}]
HILL = {"name": "Hill", "routes": [{"name": "Ridge", "road": RIDGE}]}
LEG = {"zone": "hill", "route": "RIDGE"}
SHIPPED = (convert(HILL, Zone),)


def rally(zones=(), **stage):
    data = {"name": "R", "stages": [{"name": "S", **stage}], "zones": zones}
    return checked(convert(data, Rally), SHIPPED)


def zone(name, *roads):
    return {"name": name, "routes": [{"name": "Ridge", "road": road} for road in roads]}


def test_a_borrowed_zone_is_written_into_the_rally_once():
    whole = rally(via=[LEG, LEG])
    assert whole.zones == SHIPPED
    assert checked(whole) == whole


def test_a_rallys_own_zone_hides_a_shipped_one():
    (own,) = rally([zone("HILL", [STRAIGHT])], via=[LEG]).zones
    assert own.routes[0].road == (Part(straight=3),)


def test_a_leg_may_be_reversed_snowy_and_timed():
    parts = leg_parts(Leg("Hill", "Ridge", reverse=True, snow=True, checkpoint=True), SHIPPED[0])
    assert parts[2:] == (
        Part(corner="right", inside=2, damage=(2, 0), snow=True),
        Part(straight=3, snow=True, checkpoint=True),
    )


def test_a_stage_may_reach_the_limit_and_a_run_out_may_span_parts():
    road = [{"bump": 1}, {"straight": 1}, {"straight": 998}]
    assert len(rally(road=road).stages[0].road) == 3


@pytest.mark.parametrize(
    ("part", "problem"),
    [
        ({}, "does not say what it is"),
        ({"straight": 1, "bump": 2}, "a straight and a bump"),
        ({"straight": 1, "inside": 2}, "a straight has no 'inside'"),
        ({"corner": "left"}, "has no note"),
        ({"corner": "left", "inside": 3, "slide": 3}, "not above"),
        ({"corner": "left", "inside": 3, "slide_spaces": 2}, "but no slide"),
        ({"bump": 3}, "has 2 straight spaces after it"),
    ],
)
def test_impossible_parts(part, problem):
    with pytest.raises(BadInput, match=f"^stage 1, road part 2: .*{problem}") as refused:
        rally(road=[STRAIGHT, part, {"straight": 2}])
    assert refused.value.keys == ("stages", 0, "road", 1)


MANY = [zone(f"Zone {number}", [STRAIGHT]) for number in range(MOST_ZONES)]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({}, "stage 1: it has no road"),
        ({"road": RIDGE, "via": [LEG]}, "stage 1: it has both"),
        ({"via": [LEG, LEG | {"zone": "Hil"}]}, "stage 1, leg 2: .*Write 'Hill'"),
        ({"via": [LEG | {"route": "Rige"}]}, "stage 1, leg 1: .*Write 'Ridge'"),
        ({"via": [LEG | {"reverse": True}]}, "stage 1, leg 1: the bump has 0"),
        ({"via": [LEG] * 1000}, "stage 1: it is over 1,000 spaces"),
        ({"road": RIDGE, "zones": [HILL, HILL]}, "two zones are named 'Hill'"),
        ({"road": RIDGE, "zones": [zone("Z", RIDGE, RIDGE)]}, "zone 1: two routes are named"),
        ({"road": RIDGE, "zones": [zone("Z", [])]}, "zone 1, route 1: its road is empty"),
        ({"via": [LEG], "zones": MANY}, "zones: with those that it borrows"),
    ],
)
def test_impossible_stages_and_zones(keys, message):
    with pytest.raises(BadInput, match=f"^{message}"):
        rally(**keys)

"""The analysis board, and the API that gives the same figures."""

import re
from html import unescape
from urllib.parse import parse_qs

import pytest

import pacenote
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.protocol import Decision
from pacenote.kit.registry import all_games
from tests.consulting import quick_match, raced, words
from tests.distance import bearer, move, seated
from tests.hosts import HOSTILE, bob_match, course_text, new_match
from tests.shipped import NAMES
from tests.training import frame, shown

FIRST_GEAR = {"game": "rallyman", "course": "first-gear"}
VIGNES = pacenote.load_course("tour-des-vignes")
AT = "space=11,gear=4,markers=3"
WITH_CODES = [game for game in all_games() if game.positions]


def link(html, name):
    """The fields of the address that a link of the page leads to."""
    fields = parse_qs(unescape(re.search(rf'id="{name}"[^>]*href="\?([^"]*)"', html)[1]))
    return {key: values if key == "then" else values[0] for key, values in fields.items()}


def test_the_board_the_api_and_the_library_agree(client):
    library = pacenote.solve("first-gear", position=AT)
    solved = client.post("/api/solve", json={"course": "first-gear", "position": AT}).json()
    assert solved["expected_seconds"] == library.expected_seconds
    assert solved["moves"] == library.details["moves"]
    board = shown(client, **FIRST_GEAR, at=AT)
    assert f"{library.expected_seconds:.1f} s" in words(board["head"])
    costs = {move["move"]: move["cost"] for move in solved["moves"]}
    listed = re.findall(r'class="cost[^>]*>\+([\d.]+) s<.*?then=([^"]*)"', board["panel"], re.S)
    assert len(listed) > 10
    for cost, line in listed:
        assert float(cost) == pytest.approx(costs[line.replace("+", " ")], abs=0.051)
    assert board["overlay"].count('class="trace option') == board["panel"].count("data-option")


def test_a_line_is_stepped_into_with_any_fall_of_the_dice_and_back(client):
    start = {**FIRST_GEAR, "at": "space=20,gear=3,tyres=asphalt"}
    rolling = shown(client, **start, then=["4"])
    assert re.findall(r'name="face" value="(\w+)"', rolling["panel"]) == ["clear", "hazard"]
    assert "then" not in link(rolling["head"], "step-back")
    ended = shown(client, **start, then=["4", "hazard", "stop"])
    assert 'value="space=21,gear=4,tyres=asphalt"' in ended["foot"]
    assert "hazard" in words(ended["foot"])


def test_a_turn_with_no_trouble_is_one_step(client):
    start = {**FIRST_GEAR, "at": "space=20,gear=3,damage=3,sisu=no,tyres=asphalt"}
    calm = link(shown(client, **start, then=["4", "clear"])["panel"], "calm")
    assert calm["then"][2:]
    assert "hazard" not in calm["then"]
    assert 'id="dial-space"' in shown(client, **FIRST_GEAR, **calm)["head"]


@pytest.mark.parametrize("game", WITH_CODES, ids=lambda game: game.name)
def test_every_dial_and_every_tap_gives_a_position(client, game):
    course = game.ui.table.quick_course
    layout, options = pacenote.load_course(course).layout, game.options({})
    rules, state = game.positions.set_up(layout, options, game.positions.first)
    dials = ",".join(f"{it.name}={it.value}" for it in game.positions.dials(rules, state, 0))
    assert game.positions.set_up(layout, options, dials)[1] == state
    board = shown(client, game=game.name, course=course)
    assert 'id="dials"' in board["head"]
    for code in map(unescape, re.findall(r'data-at="([^"]*)"', board["overlay"])):
        rules, state = game.positions.set_up(layout, options, code)
        written = game.positions.write(rules, state, 0)
        assert game.positions.set_up(layout, options, written)[1] == state


@pytest.mark.parametrize(
    ("address", "told"),
    [
        ({"at": "space=14,gear=5"}, "position, gear: no car is on the inside"),
        ({"at": "space=99"}, "position, space: 99 is out of range. Give 0 to 40"),
        ({"at": "space=9,tyres=choose"}, "position, tyres: they are chosen only on the start"),
        ({"at": "space=9,snow=1 2"}, "Join a field's numbers with +"),
        ({"at": AT, "then": ["1"]}, "step 1 of the line"),
        ({"at": AT, "then": ["4", "six"]}, "step 2 of the line: die 4 cannot show 'six'"),
        ({"at": AT, "then": ["stop"] * 401}, "at most 400"),
    ],
)
def test_what_is_impossible_is_refused_with_its_place(client, address, told):
    answer = frame(client, **FIRST_GEAR, **address)
    assert answer.status_code == 400
    assert told in answer.json()["error"]


def test_the_heat_map_holds_the_card_and_the_value_of_each_position(client):
    heat = shown(client, **FIRST_GEAR, at="space=30,gear=2,tyres=asphalt", tab="heat")["panel"]
    cells = re.findall(r'data-at="([^"]*)">(\d+)<', heat)
    assert len(cells) > 30
    for code, seconds in cells[::7]:
        card = 60 - 10 * int(re.search(r"gear=(\d)", code)[1])
        assert int(seconds) == round(
            card + pacenote.solve("first-gear", position=code).expected_seconds
        )


def test_the_board_charts_the_chance_of_each_target(client):
    panel = shown(client, **FIRST_GEAR, at="space=33,gear=3", tab="targets")["panel"]
    assert 'class="curve"' in panel


def test_a_course_of_ones_own_opens_and_its_name_stays_text(client):
    course = {"file": ("own.toml", course_text(name=HOSTILE))}
    page = client.post("/games/rallyman/analysis", data={"source": "file"}, files=course)
    board = shown(client, game="rallyman", course=page.url.path.split("/")[-1])
    assert "<img src=x" not in page.text + str(board)
    assert "onerror" in board["standings"]


@pytest.mark.parametrize("name", NAMES)
def test_moments_of_a_race_open_with_the_values_of_its_coach(client, host, name):
    match = raced(quick_match(name, ("Ann", "bot:club")), steps=40)
    table_id = host.create(match, hints=True)
    own = [n for n, step in enumerate(match.steps) if getattr(step.given, "seat", None) == 0]
    for step in own[0], own[-1]:
        value = match.coach.value(match.state_at(step), 0)
        board = shown(client, table=table_id, step=step)
        assert match.coach.worded(value.amount) in words(board["head"])


def test_a_moment_of_a_race_leads_to_a_link_that_does_not_name_the_table(client, host):
    table_id = host.create(raced(quick_match("rallyman", ("Ann",))))
    foot = shown(client, table=table_id, step=1)["foot"]
    page = client.get(unescape(re.search(r'href="(/tables/[^"]*/position[^"]*)"', foot)[1]))
    assert page.url.path == "/games/rallyman/analysis/first-gear"
    assert page.url.params["at"] == "space=0,tyres=asphalt"


@pytest.mark.parametrize("kind", ["analysis", "puzzle"])
def test_a_table_without_hints_is_not_advised_on_until_it_is_over(client, host, kind):
    racing, over = (host.create(raced(new_match(), steps=steps)) for steps in (3, None))
    for answer in client.get(f"/tables/{racing}/{kind}"), frame(client, kind, table=racing):
        assert answer.status_code == 400
        assert "once it is over" in answer.text
    assert client.post(f"/position/answer?table={racing}", json={"move": "", "then": []}).is_error
    assert shown(client, kind, table=over, step=1)["panel"]


def test_a_driver_without_hints_sets_up_no_position_on_that_course(client, host):
    first_gear = pacenote.load_course("first-gear")
    options, seats = first_gear.definition.options({}), [Seat("Ann")]
    made = seated(host, Match(first_gear, options, seats, Dice.seeded(1)))
    asked = {"course": "first-gear", "position": AT}
    client.post(f"/tables/{made.id}/join", json={"secret": made.invitation}).raise_for_status()
    assert shown(client, **FIRST_GEAR, at=AT)

    refusals = [client.post("/api/solve", json=asked, headers=bearer(made.seats[0]))]
    client.post(f"/tables/{made.id}/join", json={"secret": made.seats[0]}).raise_for_status()
    refusals += [frame(client, kind, **FIRST_GEAR, at=AT) for kind in ("analysis", "puzzle")]
    for answer in *refusals, client.post("/api/solve", json=asked):
        assert answer.status_code == 403
        assert "racing First Gear without hints" in answer.text
    assert shown(client, "puzzle", game="rallyman", lesson=1)
    assert client.get("/games/rallyman/analysis/salt-coast").is_success

    move(host, made.id, 0, "resign")
    assert shown(client, **FIRST_GEAR, at=AT)


def test_exploring_shows_no_sealed_orders(client, host):
    def explored(orders):
        match = bob_match(["Ann", "Bo"])
        match.play(Decision(1, match.rules.choices(match.view(1))[orders]))
        own = match.rules.write_move(match.rules.choices(match.view(0))[0])
        table_id = host.create(match, hints=True)
        board = shown(client, table=table_id, step=9, then=[own, "3", "3"])
        return str(board).replace(table_id, "")

    assert explored(0) == explored(4)


def test_the_api_gives_a_seat_its_position(client, host):
    made = seated(host, new_match(("Ann",)))
    seat, link = f"/api/tables/{made.id}/seats/1", bearer(made.seats[0])
    asked = client.get(seat, headers=link).json()
    assert asked["position"] == "space=0,tyres=choose"
    sent = {"version": asked["version"], "move": "tyres snow"}
    client.post(f"{seat}/moves", json=sent, headers=link).raise_for_status()
    asked = client.get(seat, headers=link).json()
    sent = {"course": course_text(), "position": asked["position"]}
    solved = client.post("/api/solve", json=sent).json()
    assert solved["tyres"] == "snow"
    assert {each["move"] for each in solved["moves"]} == set(asked["choices"])


def test_a_whole_rally_can_be_followed(client):
    match = raced(Match(VIGNES, VIGNES.definition.options({}), [Seat("Ann")], Dice.seeded(1)))
    ends = (
        n for n in range(120, 400) if match.game.positions.write(match.rules, match.state_at(n), 0)
    )
    steps = match.steps[: next(ends)]
    line = [match.text(step).partition(": ")[2] for step in steps]
    board = shown(client, game="rallyman", course="tour-des-vignes", at="tyres=choose", then=line)
    assert board["query"] == "?at=" + match.game.positions.write(
        match.rules, match.state_at(len(steps)), 0
    )


def test_a_rivals_roll_has_the_rivals_figures(client, host):
    match = raced(new_match(("Ann", "Bo")))
    step = next(n for n, it in enumerate(match.steps) if getattr(it.pending, "seat", None) == 1)
    board = shown(client, table=host.create(match), step=step)
    value = match.coach.value(match.state_at(step), 1)
    assert f"{match.coach.worded(value.amount)} Bo:" in words(board["head"])


def test_a_code_may_be_typed_with_other_marks_and_has_no_second_seat(client):
    tidy = shown(client, **FIRST_GEAR, at="Space = 20; gear=3&markers=1", seat=2)["query"]
    assert "at=space=20,gear=3,markers=1" in tidy
    assert shown(client, **FIRST_GEAR, at="space=20,gear=3", then=["4"], seat=2)["panel"]

import re

from markupsafe import Markup

from pacenote.games.grandprix.course import Hazard, Track
from pacenote.games.grandprix.ui.browser import BROWSER
from pacenote.web.templating import render
from tests.games.grandprix.table import FAIL, HOLD, Table, new_match, random_race
from tests.hosts import HOSTILE


def scene(table, seat=0, plan=()):
    return BROWSER.table.scene(table.match, table.match.view(seat), plan)


def words(html):
    return Markup(re.sub("<", " <", str(html))).striptags()


def test_the_driver_sees_each_speeds_sticker_way_and_odds():
    panel = words(scene(Table(0, 3, hazards={2: "check-2"}).roll((3, 1))).panel)
    assert "High Speed to space 3 H Arrive 79.2% Stopped short 13.9% Crash 6.9%" in panel
    assert "2 Marker 2 check −2" in panel
    assert "Controlled Speed to space 1 C Arrive 100% Stopped short 0% Crash 0% Open track" in panel


def test_a_watcher_sees_the_odds_but_has_nothing_to_press():
    shown = scene(Table(0, 3).roll((3, 1)), seat=None, plan=["high"])
    assert "Arrive" in shown.panel
    assert not re.search("data-(move|plan)", shown.panel + shown.overlay)


def test_pointing_at_a_sticker_picks_it_and_pointing_again_takes_it():
    table = Table(0).roll((3, 1))
    assert "data-move" not in scene(table, plan=["nonsense"]).overlay
    picked = scene(table, plan=["high"])
    actions = set(re.findall(r'data-(move|plan)="(\w+)"', picked.overlay))
    assert (picked.plan, actions) == (("high",), {("move", "high"), ("plan", "controlled")})


def test_the_tower_gives_the_queue_everyones_control_and_who_is_next():
    tower = words(scene(Table(4, 4, 1, controls=(9, 7, 8))).standings)
    assert "Bo space 4, 1st Control 7 1 Ann space 4, 2nd now Control 9" in tower
    assert "Cy space 1 next Control 8" in tower


def test_a_check_shows_its_cause_its_target_and_the_right_column_of_failures():
    table = Table(0, 2, hazards={2: "check-2"}).high(4)
    assert "Ann : Marker 2 7 or less Control 9 − 2" in words(scene(table).panel)
    assert "and stop" in words(scene(table).panel)
    panel = words(scene(table.roll(HOLD, HOLD, FAIL)).panel)
    assert "Check failed 2 Bo : being passed by Ann" in panel
    assert "back of the queue" in panel


def test_a_checks_dice_are_thrown_with_their_pips_and_the_verdict():
    match = Table(0, hazards={2: "check-2"}).high(4).roll((5, 3)).match
    (beat,) = BROWSER.table.beats(match, match.steps[-1], match.steps[-1].events[0])
    assert (beat.html.count("<circle"), words(beat.html)) == (8, "Fails 8, needing 7 or less")


def test_every_position_of_any_race_can_be_shown_and_animated():
    for seed in range(10):
        for match in random_race(seed, resigning=0.02):
            shown = BROWSER.table.scene(match, match.view(match.state.driver), ())
            assert shown.overlay.count("data-piece") == len(match.state.order)
        for step in match.steps:
            for beat in (
                beat for event in step.events for beat in BROWSER.table.beats(match, step, event)
            ):
                assert not beat.piece or int(beat.piece[-1]) in step.before.order


def test_the_programme_counts_what_each_driver_did():
    table = Table(4, 4, hazards={5: "stop"}).high(3).roll(HOLD, FAIL, 4, (2, 2), HOLD, HOLD)
    ann, bo = BROWSER.table.sheet(table.match)["tallies"]
    assert ann == {"high": 1, "passes": 1, "checks": 2, "held": 2, "stops": 1}
    assert bo == {"controlled": 1, "passes": 1, "checks": 2, "held": 1}


def test_names_are_escaped_everywhere():
    hazards = tuple(Hazard(space, HOSTILE, "check", "check") for space in (1, 2, 3))
    layout = Track(name=HOSTILE, description=HOSTILE, length=6, hazards=hazards)
    match = new_match(layout, 2, bots=("random",) * 2, names=(HOSTILE, HOSTILE + "2"))
    pages = []
    for _ in match.run():
        shown = BROWSER.table.scene(match, match.view(match.state.driver), ())
        pages += [shown.overlay, shown.panel, shown.standings]
    pages.append(render("grandprix/sheet.html", match=match, sheet=BROWSER.table.sheet(match)))
    assert "&lt;img" in "".join(pages)
    assert "<img" not in "".join(pages)


def test_the_reason_for_a_stop_stays_until_the_driver_next_chooses():
    table = Table(0, 9, hazards={2: "stop"}).high(5).roll((1, 1), (3, 1))
    table.take("controlled").roll((3, 1))  # Bo leads, and so has two turns running.
    assert "by Marker 2 at High Speed" in words(scene(table).panel)
    table.take("high").roll((1, 1), (3, 1))
    assert "High Speed to space" in words(scene(table).panel)
    assert "Last turn" not in scene(table).panel


def test_a_car_pulls_away_once_in_a_turn_and_the_finish_has_the_horn():
    match = Table(0, length=4, hazards={2: "wear"}).high(5).match
    beats = BROWSER.table.replayed_beats(match, match.steps)
    sounds = [(beat.kind, beat.sound) for beat in beats if beat.sound]
    assert sounds == [("drive", "gear"), ("banner", "horn")]

"""Games that give only their rules, a course and narration, at the plain table."""

import re

import pytest
from fastapi.routing import iter_route_contexts

from pacenote.core.language import Language, language, speaking
from pacenote.core.options import list_options
from pacenote.core.protocol import Decision, Outcome, Progress
from pacenote.files.courses import shipped_course
from pacenote.kit import Struct
from pacenote.kit.commentary import Commentary
from pacenote.kit.registry import find_game
from pacenote.kit.track import Track
from pacenote.kit.web.templating import render
from pacenote.web import languages
from pacenote.web.coaching.calls import _advice
from tests.by_post import shipped_match
from tests.consulting import raced, waited, words
from tests.distance import bearer, move, seated
from tests.hosts import HOSTILE, settle
from tests.languages import french
from tests.plugins import EACH_SMALL_GAME, SMALL_GAMES, installed

COURSES = {"regatta": "heron-reach", "pig": "sty"}
each_game = pytest.mark.parametrize("game", EACH_SMALL_GAME)


@pytest.fixture(autouse=True, scope="module")
def small_games():
    with installed(**SMALL_GAMES):
        yield


def frame(client, table_id, link=None, **query):
    headers = bearer(link) if link else {}
    return client.get(f"/tables/{table_id}/page/frame", params=query, headers=headers).json()


def offered_moves(shown):
    return re.findall(r'data-move="(\w+)"', shown["scene"]["panel"] + shown["actions"])


@each_game
def test_every_link_leads_to_a_page(client, host, game):
    finished = raced(shipped_match(COURSES[game], (HOSTILE[:28], "Bo")), "random")
    tables = host.create(finished, hints=True), host.create(shipped_match(COURSES[game]))
    ours = re.compile(rf"/(games/{game}|tables|static)/")
    seen, to_visit = set(), ["/"]
    while to_visit:
        answer = waited(client, path := to_visit.pop())
        assert answer.status_code == 200, path
        assert "<img src=x" not in answer.text or "html" not in answer.headers["content-type"], path
        assert "<Sty>" not in answer.text or "html" not in answer.headers["content-type"], path
        links = set(filter(ours.match, re.findall(r'href="([^"#]+)', answer.text))) - seen
        seen |= links
        to_visit += links
    assert {f"/tables/{tables[0]}/{page}" for page in ("sheet", "results", "review")} <= seen
    assert (f"/games/{game}/rules" in seen) == (game == "regatta")


def test_the_plain_table_translates_moves_and_marks_but_not_notation(client, host, monkeypatch):
    own = {("", "jib"): ("foc",), ("", "shoal"): ("haut-fond",)}
    with french():
        spoken = Language("fr", {**language().messages, **own})
    monkeypatch.setattr(languages, "language_named", lambda _: spoken)
    client.headers["accept-language"] = "fr"
    made = seated(host, match := shipped_match("heron-reach", ("Ann", "Bo")))
    shown = frame(client, made.id, made.seats[0])
    assert offered_moves(shown)[0] == "jib"
    assert ">Foc<" in shown["scene"]["panel"]
    assert all(f">{word}<" in shown["board"]["art"] for word in ("départ", "haut-fond", "arrivée"))
    game, view = find_game("regatta"), match.view(0)
    with speaking(spoken):
        assert game.ui.coaching.trace(match, view, "jib", None).words == "Foc"
        assert Commentary(match).move(view, "jib") == "Foc"


def test_choices_stay_on_the_screen_while_others_seal_theirs(client, host):
    made = seated(host, shipped_match("heron-reach", ("Ann", "Bo", "Cy")))
    before = frame(client, made.id, made.seats[0])
    for seat in 1, 2:
        move(host, made.id, seat, "jib")
    after = frame(client, made.id, made.seats[0], shown=before["step"], version=before["version"])
    assert "jib" in offered_moves(after)
    assert after["question"] == before["question"]


def test_a_game_with_no_lesson_says_how_to_play_in_words(client, host):
    page = client.get(f"/tables/{host.create(shipped_match('heron-reach'))}").text
    assert re.search(r'<summary>How to play</summary>\s*<div lang="en">\s*<p>\w', page)


def test_a_missing_part_answers_404(client, host):
    table_id = host.create(shipped_match("sty"))
    for path in ("rules", "editor", "editor/drafts", "print", "print/course", "pack"):
        assert client.get(f"/games/pig/{path}").status_code == 404, path
    for path in ("print", "editor/start"):
        assert client.post(f"/games/pig/{path}").status_code == 404, path
    assert client.get(f"/tables/{table_id}/print").status_code == 404
    setup = client.get("/games/pig/setup").text
    assert 'value="shipped"' in setup
    assert 'name="source" value="random"' not in setup
    refused = client.post("/games/pig/preview", data={"source": "random", "seed": "1"})
    assert "Pig has no random courses" in refused.text


@pytest.mark.slow
@each_game
def test_no_route_crashes(client, host, game):
    """They are asked by a seat, which cannot close or delete the table."""
    routes = [route for route in iter_route_contexts(client.app.routes) if route.methods]
    assert len(routes) > 80
    made = seated(host, shipped_match(COURSES[game]), "correspondence", hints=True)
    for route in routes:
        known = {"name": game, "table_id": made.id}
        path = re.sub(r"\{(\w+)}", lambda part, known=known: known.get(part[1], "1"), route.path)
        body = {"version": 0, "seat": 0, "plan": [], "fields": {}, "moves": [], "faces": []}
        for method in route.methods:
            answer = client.request(method, path, json=body, headers=bearer(made.seats[0]))
            assert answer.status_code < 500, (method, path)
    assert client.get(f"/api/tables/{made.id}").json()["status"] == "racing"


@each_game
def test_a_quick_race_is_played_by_its_buttons_with_a_hint(client, host, game):
    table_id = client.post(f"/games/{game}/quick-race").url.path.rpartition("/")[2]
    page, hinted = f"/tables/{table_id}/page", False
    while settle(host, table_id) or (shown := frame(client, table_id))["seat"] is not None:
        sent = {"version": shown["version"], "seat": 0}
        assert ("resign" in offered_moves(shown)) == (game == "regatta")
        if hinted:
            client.post(f"{page}/move", json=sent | {"move": offered_moves(shown)[0]})
        hinted = hinted or client.post(f"{page}/hint", json=sent).is_success
    assert re.search("wins|share the win", shown["actions"])
    assert "takes a hint" in client.get(f"/tables/{table_id}/log").text


def test_sealed_orders_are_covered_at_a_shared_screen_and_shown_to_nobody_else(client, host):
    shared = host.create(shipped_match("heron-reach"))
    assert "Pass to Ann" in frame(client, shared)["scene"]["panel"]
    assert "jib" not in offered_moves(frame(client, shared))
    assert "jib" in offered_moves(frame(client, shared, plan="uncovered"))

    made = seated(host, shipped_match("heron-reach"))
    assert "jib" in offered_moves(frame(client, made.id, made.seats[0]))
    move(host, made.id, 0, "spinnaker")
    assert "spinnaker" in frame(client, made.id, made.seats[0])["whose"]
    assert "spinnaker" not in str(frame(client, made.id, made.host)).lower()
    for page in ("sheet", "results"):
        seen = client.get(f"/tables/{made.id}/{page}", headers=bearer(made.seats[1]))
        assert "spinnaker" not in seen.text.lower()


def test_a_roll_is_thrown_and_the_pieces_slide(client, host):
    table_id = host.create(shipped_match("heron-reach"))
    move(host, table_id, 0, "jib")
    move(host, table_id, 1, "mainsail")
    beats = frame(client, table_id, shown=2, version=2)["beats"]
    assert [beat["kind"] for beat in beats] == ["dice", "slide", "slide", "say", "say", "say"]
    scene = frame(client, table_id)["scene"]
    x, y, _ = beats[1]["poses"][-1]
    assert f'"car-0" transform="translate({x:g} {y:g})"' in scene["overlay"]


def test_the_last_roll_says_whose_it_was(client, host):
    match = shipped_match("sty")
    match.play(Decision(0, "roll"))
    match.play(Outcome(("1",)))
    panel = words(frame(client, host.create(match))["scene"]["panel"])
    assert ("Bo to move" in panel, "Ann rolled" in panel) == (True, True)


def test_a_sampled_hint_says_once_how_it_was_made_and_calls_no_close_move_worse(host):
    table_id = host.create(shipped_match("heron-reach"), hints=True)
    with host.table(table_id) as table:
        cards = words(_advice(table.transcript(), 0, None).cards)
    assert cards.count("played on at random") == 1
    assert ("Best guess" in cards, "Too close" in cards) == (True, True)


def test_a_move_that_is_not_drawn_has_one_board_in_its_lesson(client, host):
    match = raced(shipped_match("sty"), "random")
    page = waited(client, f"/tables/{host.create(match)}/review").text
    assert page.count('class="diagram"') == page.count('class="lesson"') > 0


def test_options_are_folded_away_only_if_others_are_in_sight():
    class Figures(Struct, frozen=True):
        carrots: int = 1

    class Mixed(Figures, frozen=True):
        inns: bool = True

    for kind, is_open in (Figures, True), (Mixed, False):
        form = render("options_picker.html", game=find_game("pig"), options=list_options(kind))
        assert bool(re.search(r"<details\s+open", form)) == is_open


def test_a_game_without_a_track_lists_its_view(client, host):
    shown = frame(client, host.create(shipped_match("sty")))
    assert words(shown["scene"]["overlay"]) == "Scores 0, 0 To play 0 At stake 0 Rolling no"
    assert offered_moves(shown) == ["roll"]
    assert "The &lt;Sty&gt;" in shipped_course("sty").draw()


def test_a_saved_choice_is_played_at_the_deadline_and_a_bot_makes_a_missing_one(office):
    made = office.open(shipped_match("heron-reach"))
    office.plan(made, 0, "Spinnaker", saved=True)
    office.wait(25)
    settle(office.host, made.id)
    match = office.table(made).match
    assert (match.steps[0].given.seat, match.steps[0].given.move) == (0, "spinnaker")
    assert match.steps[1].given.stand_in.why == "deadline"
    assert office.hours_left(made) == 24


def test_the_form_plans_a_move_for_the_next_turn(client, host):
    made = seated(host, shipped_match("sty"), "correspondence")
    with host.table(made.id) as table:
        link = table.meta.links[1]
    assert '<option value="roll">' in frame(client, made.id, link)["actions"]
    fields = {"seat": "1", "how": "send", "move": "roll"}
    sent = {"version": 0, "plan": [], "fields": fields}
    client.post(f"/tables/{made.id}/page/plan", json=sent, headers=bearer(link))
    assert "Planned for your next turn" in frame(client, made.id, link)["actions"]


@pytest.mark.parametrize("length", [1, 7, 120, 121, 10**6])
def test_a_track_of_any_length_holds_every_piece_apart(length):
    track = Track(Progress(length, ()))
    spots = [at for at, _ in track.spots([-3, 0, length - 1, length, length + 9])]
    assert len(set(spots)) == 5
    assert all(0 < at.real < track.size.real and 0 < at.imag < track.size.imag for at in spots)
    assert len(track.art()) < 30_000

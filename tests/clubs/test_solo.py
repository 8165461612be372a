"""Solo rounds, real boards, and what is kept from whom while a round is open."""

import csv
import json
import re

import pytest
from fastapi.routing import iter_route_contexts
from starlette.websockets import WebSocketDisconnect

import pacenote
from pacenote.kit.registry import find_game
from tests.hosts import HOSTILE, course_text, new_match
from tests.league import RALLY, a_stage_done, ok, refusal


def test_an_attempt_is_timed_stage_by_stage_and_its_dice_can_be_checked(league, tmp_path):
    ann, bo, *_ = league.people
    round_id = league.round(options={})
    table_id = league.drive(bo, round_id, until=a_stage_done)
    line = league.lines(round_id)["Bo"]
    assert (line["status"], line["place"], line["stage_seconds"][1]) == ("driving", None, None)
    assert league.drive(bo, round_id) == table_id
    league.drive(ann, round_id, "novice")
    lines = league.lines(round_id)
    assert lines["Bo"]["seconds"] == league.table(table_id).match.pending.standings[0].seconds
    assert lines["Bo"]["seconds"] == sum(lines["Bo"]["stage_seconds"])
    (record := tmp_path / "race.json").write_text(bo.get(f"/tables/{table_id}/record").text)
    assert pacenote.verify(record).fair


def test_after_the_close_each_time_is_par_and_decisions_and_dice(league, tmp_path):
    round_id = league.round(options={})
    for person, bot in zip(league.people, ("club", "novice"), strict=False):
        league.drive(person, round_id, bot)
    assert league.lines(round_id)["Ann"]["luck"] is None
    league.close(round_id)
    league.settle(round_id)
    (course := tmp_path / "lane.toml").write_text(RALLY)
    par = pacenote.solve(course).expected_seconds
    for line in league.lines(round_id).values():
        assert par + line["lost"] + line["luck"] == pytest.approx(line["seconds"])
    assert "Both are exact" in league.ann.get(f"/rounds/{round_id}").text
    assert "## With luck removed" in league.ann.get(f"/rounds/{round_id}/results.md").text


def test_bobsleigh_is_raced_alone_in_hundredths(league):
    ann, bo, *_ = league.people
    round_id = league.round("larch-hollow", options={"runs": 2}, rejoin=10)
    league.drive(ann, round_id)
    ok(league.put(round_id, bo, 20.01, 20.02))
    lines = league.lines(round_id)
    assert (lines["Bo"]["seconds"], lines["Ann"]["place"]) == (40.03, 2)
    assert lines["Ann"]["seconds"] == pytest.approx(sum(lines["Ann"]["stage_seconds"]))


@pytest.mark.parametrize("rejoin", [0, 1800])
def test_a_retirement_ends_the_attempt_unless_the_organiser_lets_drivers_rejoin(league, rejoin):
    course = course_text(
        "{ straight = 4 }, { corner = 'left', inside = 1 }, { straight = 2 }", stages=2
    )
    round_id = league.round(course, rejoin=rejoin, options={"shakedown": True})
    table_id = league.ann.start(round_id)
    for move in "tyres asphalt", "1", "2", "3", "4", "5":
        ok(league.move(league.ann, table_id, move=move))
    league.drive(league.ann, round_id)
    line = league.lines(round_id)["Ann"]
    if rejoin:
        assert (line["place"], line["stage_seconds"][0] >= rejoin) == (1, True)
        assert "rejoined" in league.ann.get(f"/rounds/{round_id}").text
    else:
        assert (line["place"], line["status"], line["points"]) == (None, "retired", 0)
        assert "Retired on Lane (too fast)" in league.ann.get(f"/rounds/{round_id}").text


def test_an_attempt_cannot_be_deleted_restarted_paused_or_handed_to_a_bot(league):
    ann, round_id = league.ann, league.round()
    table_id = league.drive(ann, round_id, until=a_stage_done)
    api, version = f"/api/tables/{table_id}", league.table(table_id).version
    tries = [
        ann.delete(api),
        ann.post(f"{api}/close"),
        ann.post(f"{api}/rematch"),
        ann.put(f"{api}/paused", json={"paused": True}),
        ann.put(f"{api}/seats/1/bot", json={"bot": "club"}),
        ann.post(f"{api}/seats/1/holiday", json={"days": 1}),
        ann.post(f"/tables/{table_id}/practice"),
        ann.post(f"/tables/{table_id}/page/hint", json={"version": version, "seat": 0}),
        ann.form(f"/rounds/{round_id}/claim", **{"stage-1": "60", "stage-2": "60"}),
        ann.form(f"/rounds/{round_id}/sit-out", out="yes"),
    ]
    assert [each.status_code in (400, 403) for each in tries] == [True] * len(tries)
    browser = league.browser(ann)
    ok(browser.post(f"/tables/{table_id}/forget"))
    assert ok(browser.post(f"/rounds/{round_id}/start")).url.path == f"/tables/{table_id}"
    assert league.table(table_id).version == version
    ok(league.move(browser, table_id))


def test_a_round_is_driven_only_while_it_is_open(league):
    round_id = league.round(opens=league.in_hours(2))
    assert "not opened" in refusal(league.ann.post(f"/api/rounds/{round_id}/start"))
    assert "not opened" in refusal(league.people[1].get(f"/rounds/{round_id}/course"), 403)
    league.office.run_for(48)
    assert "has closed" in refusal(league.ann.post(f"/api/rounds/{round_id}/start"))


def test_nobody_who_has_still_to_drive_sees_anothers_moves_by_any_route(league):
    ann, bo, cy, di = league.people
    round_id = league.round()
    table_id = league.drive(bo, round_id)
    league.drive(cy, round_id, until=a_stage_done)
    routes = [r for r in iter_route_contexts(league.app.routes) if "{table_id}" in r.path]
    reads = [r.path for r in routes if r.methods and "GET" in r.methods and "join" not in r.path]
    assert len(reads) > 20
    for reader in ann, cy, league.browser():
        for path in reads:
            known = {"table_id": table_id, "name": "rallyman"}
            path = re.sub(r"\{(\w+)}", lambda part, known=known: known.get(part[1], "1"), path)
            assert reader.get(path).status_code in (400, 403, 404), path
        socket = f"ws://127.0.0.1:8000/api/tables/{table_id}/socket?since=0"
        with reader.websocket_connect(socket) as opened, pytest.raises(WebSocketDisconnect):
            opened.receive_text()
    assert league.lines(round_id)["Bo"]["table"] is None
    assert table_id not in ann.get(f"/rounds/{round_id}").text
    league.drive(cy, round_id)
    ok(di.form(f"/rounds/{round_id}/sit-out", out="yes"))
    for reader in cy, di:
        ok(reader.get(f"/tables/{table_id}/replay"))
    assert "without you" in refusal(di.form(f"/rounds/{round_id}/sit-out", out="no"))
    assert "sitting this round out" in refusal(di.post(f"/api/rounds/{round_id}/start"))
    league.close(round_id)
    ok(ann.get(f"/tables/{table_id}/replay"))
    assert "private" in refusal(league.browser().get(f"/tables/{table_id}/replay"), 403)


def advice(browser):
    """Ask in every way for advice on the first stage, under another name."""
    files = {"file": ("mine.toml", course_text(name="Mine"))}

    def ask(path, **fields):
        return browser.post(
            f"/games/rallyman/{path}", data={"source": "file", **fields}, files=files
        )

    table = ask("tables", hints="on", **{"driver-1": "person"}).url.path
    return [
        ask("notes"),
        ask("report", races="2"),
        ask("analysis"),
        browser.get(f"{table}/analysis"),
        browser.get(f"/position/puzzle?table={table.split('/')[-1]}"),
        browser.post("/api/solve", json={"course": files["file"][1], "position": "space=1"}),
        ask("tables", **{"driver-1": "best"}),
        browser.get(f"{table}/notes"),
        browser.get(f"{table}/review"),
        browser.post(f"{table}/page/hint", json={"version": 0, "seat": 0}),
        browser.post(f"{table}/page/line", json={"version": 0, "seat": 0}),
        browser.form(f"{table}/stand-in", seat=0, bot="best"),
        browser.post("/games/rallyman/editor/study", json={"text": files["file"][1]}),
    ]


def test_entrants_get_no_advice_on_the_course_until_the_close(league):
    bo, round_id = league.people[1], league.round()
    browser, table_id = league.browser(bo), league.drive(bo, round_id)
    assert all("keeps quiet" in refusal(each, 403) for each in advice(browser))
    link = {"Authorization": f"Bearer {league.table(table_id).meta.links[0]}"}
    for path in "review", "notes", "analysis", "puzzle":
        refusal(league.browser().get(f"/tables/{table_id}/{path}", headers=link))
    league.close(round_id)
    assert 403 not in [each.status_code for each in advice(browser)]
    ok(browser.get(f"/tables/{table_id}/review"))


def frame(person, table_id):
    return json.dumps(ok(person.get(f"/tables/{table_id}/page/frame")).json(), ensure_ascii=False)


@pytest.mark.parametrize("splits", [True, False])
def test_a_driver_sees_where_they_stand_and_more_only_if_the_round_allows(league, splits):
    ann, bo, cy, _ = league.people
    round_id = league.round(splits=splits)
    league.drive(ann, round_id)
    leader = league.lines(round_id)["Ann"]["stage_seconds"]
    table_id = bo.start(round_id)
    assert ("phantom" in frame(bo, table_id)) == ("leader’s time" in frame(bo, table_id)) == splits
    league.drive(bo, round_id, "novice", until=a_stage_done)
    assert "<strong>2nd</strong> of 2" in frame(bo, table_id)
    seen = [league.lines(round_id, reader)["Ann"] for reader in (bo, cy)]
    hidden = [[leader[0], None], [None, None]]
    assert [line["stage_seconds"] for line in seen] == ([leader, leader] if splits else hidden)
    assert [line["seconds"] is None for line in seen] == [not splits] * 2


def test_times_from_a_real_board_count_once_accepted_and_are_marked(league):
    ann, bo, *_ = league.people
    round_id = league.round()

    def answer(accept="yes"):
        page = ann.get(f"/rounds/{round_id}/organise").text
        sent = re.search(r'name="sent" value="([^"]+)"', page)[1]
        path = f"/rounds/{round_id}/organise/claims/{league.member(bo)}"
        return lambda: ann.form(path, sent=sent, accept=accept)

    def claim(*times):
        league.office.run_for(1)
        return bo.form(f"/rounds/{round_id}/claim", **{"stage-1": times[0], "stage-2": times[1]})

    assert refusal(claim("5.32", "250")).startswith("Lane: '5.32' could be")
    ok(claim("5'32", "250"))
    assert league.places(round_id) == {"Bo": (None, 0)}
    assert "Check the times" in league.browser(ann).get("/").text
    refusal(bo.post(f"/api/rounds/{round_id}/start"))
    stale = answer()
    ok(claim("0:32", "250"))
    assert "changed since" in refusal(stale())
    ok(answer("no")())
    ok(claim("5:32", "4:10"))
    league.close(round_id)
    ok(answer()())
    line = league.lines(round_id)["Bo"]
    assert (line["place"], line["seconds"], line["real_board"]) == (1, 582, True)
    assert "real board" in bo.get(f"/rounds/{round_id}").text


def test_an_online_result_is_replaced_only_with_a_reason_that_everyone_sees(league):
    bo, round_id = league.people[1], league.round()
    table_id = league.drive(bo, round_id, until=a_stage_done)
    assert "needs a reason" in refusal(league.put(round_id, bo, 60, 60))
    assert "needs a reason" in refusal(league.correct(round_id, bo, "seconds", "10", reason=" "))
    ok(league.put(round_id, bo, 60, 60, reason="His phone died"))
    assert league.table(table_id).over
    assert league.lines(round_id)["Bo"]["seconds"] == 120
    assert "<q>His phone died</q>" in league.people[2].get(f"/rounds/{round_id}").text


@pytest.mark.parametrize(
    "seconds", [(60,), (60, 60, 60), (None, 60), (0, 60), (60.5, 60), (1e9, 1)]
)
def test_impossible_times_are_refused(league, seconds):
    round_id = league.round()
    refusal(league.put(round_id, league.ann, *seconds))
    assert league.lines(round_id) == {}


def test_a_pasted_sheet_is_previewed_and_entered_whole_or_not_at_all(league):
    round_id = league.round()
    path, text = f"/rounds/{round_id}/organise/times", "Results\nBo\t5:32\t250\nCy\t5'00\t4.10"
    preview = ok(league.ann.form(f"{path}/preview", times=text)).json()["html"]
    assert all(words in preview for words in ("9:42", "Cell C3", "<q>Results</q>"))
    assert refusal(league.ann.form(path, times=text)).startswith("cell C3")
    assert league.lines(round_id) == {}
    ok(league.ann.form(path, times=text.replace("4.10", "4:10")))
    assert league.places(round_id) == {"Cy": (1, 10), "Bo": (2, 6)}


def test_names_stay_text_in_pages_and_exports(league):
    names = HOSTILE, "=1+1", "[url=x]a|b[/url]"
    people = list(map(league.join, names))
    round_id = league.raced(*((person, 60 + n, 60) for n, person in enumerate(people)))
    ok(league.correct(round_id, people[0], "points", "2", reason=HOSTILE))
    teams = {f"team-{league.member(people[0])}": HOSTILE}
    league.round(name=HOSTILE)
    ok(league.ann.form(f"/clubs/{league.club}/teams", **teams))
    club = f"/clubs/{league.club}"
    pages = "", "/members", "/ratings", f"/members/{league.member(people[0])}"
    for path in *(club + each for each in pages), f"/rounds/{round_id}/organise", "/", "/driver":
        assert "<img src=x" not in ok(league.ann.get(path)).text
    for path in f"/rounds/{round_id}", f"/seasons/{league.season}":
        assert "<img src=x" not in ok(league.ann.get(path)).text
        rows = list(csv.reader(league.ann.get(f"{path}/results.csv").text.splitlines()))
        assert "'=1+1" in [row[1] for row in rows]
        assert "\\[url=x\\]a\\|b" in league.ann.get(f"{path}/results.md").text
        bbcode = league.ann.get(f"{path}/results.bbcode").text
        assert set(re.findall(r"\[/?(\w+)", bbcode)) == {"b", "code"}


def test_to_resign_saves_no_rating(league):
    round_id, (ann, bo, *_) = league.round(), league.people
    ok(league.put(round_id, ann, 100, 100))
    ok(league.move(bo, league.drive(bo, round_id, until=a_stage_done), move="resign"))
    league.close(round_id)
    assert league.ratings()["Ann"] > 1500 > league.ratings()["Bo"]


def notes_on(browser, game, course):
    sent = {"data": {"source": "file"}, "files": {"file": ("mine.toml", course)}}
    return browser.post(f"/games/{game}/notes", **sent)


@pytest.mark.parametrize(
    ("game", "name"), [("bobsleigh", "larch-hollow"), ("rallyman", "first-gear")]
)
def test_a_course_under_other_names_gets_no_advice_either(league, game, name):
    round_id, browser = league.round(name), league.browser(league.ann)
    renamed = browser.get(f"/rounds/{round_id}/course").text.replace('name = "', 'name = "My ')
    assert "keeps quiet" in refusal(notes_on(browser, game, renamed), 403)


def test_the_daily_stage_gets_no_advice_before_anybody_has_started(league):
    browser = league.browser(league.ann)
    course = browser.get(browser.get("/daily").url.path + "/course").text
    assert "Drive it first" in refusal(notes_on(browser, "rallyman", course), 403)


def test_an_old_table_gives_no_sight_of_the_best_bot_in_an_open_round(league):
    table_id = league.host.create(new_match(("Ann", "bot:best"), stages=2))
    league.round()
    practice = league.browser(league.ann).form(f"/tables/{table_id}/practice")
    assert "keeps quiet" in refusal(practice, 403)


def test_no_puzzle_is_set_on_the_course_of_an_open_round(league):
    browser = league.browser(league.ann)
    for name in find_game("rallyman").trainer.courses:
        league.round(name)
    assert "every course" in refusal(browser.get("/games/rallyman/puzzles"), 403)
    assert "keeps quiet" in refusal(browser.get("/games/rallyman/puzzle/first-gear"), 403)
    ok(browser.get("/games/rallyman/lesson/1"))

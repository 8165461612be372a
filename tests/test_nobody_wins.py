"""A race from which everyone is out has no winner anywhere, and a closed one is not still on."""

import csv
import io
import json

import pytest
from fastapi.testclient import TestClient
from rich.console import Console

from pacenote.analysis.tally import win_shares
from pacenote.cli import main
from pacenote.cli.results import print_standings, race_json
from pacenote.core.protocol import Resignation
from pacenote.core.record import write_record
from pacenote.games.bobsleigh.desk.adjudication import adjudicate
from pacenote.games.bobsleigh.desk.formats import FORMATS
from pacenote.games.bobsleigh.desk.report import Report
from pacenote.games.bobsleigh.ui.timekeeping import running_order
from pacenote.hosting import controls, moves
from pacenote.kit.places import winners
from pacenote.web.app import create_app
from tests.alerting import open_office
from tests.consulting import quick_match, raced, words
from tests.distance import THE_HOST, move, seated
from tests.games.bobsleigh.desk.desks import LINES, competition, read
from tests.games.cirque.ui.console.refereeing import Referee
from tests.hosts import new_match
from tests.shipped import NAMES

every_game = pytest.mark.parametrize("game", NAMES)


@pytest.fixture
def client(host):
    with TestClient(create_app(host), base_url="http://127.0.0.1") as client:
        yield client


def deserted(game):
    match = raced(quick_match(game, ("Ann", "Bo")), "random", steps=6)
    for seat in match.rules.running(match.state):
        match.play(Resignation(seat))
        list(match.run())
    assert match.finished
    return match


@every_game
def test_no_page_shows_a_place_when_everyone_is_out(client, host, game):
    table_id = host.create(deserted(game))
    page = client.get(f"/tables/{table_id}/results").text
    assert "Nobody wins" in words(page)
    assert 'class="podium"' not in page
    assert "Ann Out: resigned" in words(page)
    assert "Nobody wins" in words(client.get(f"/tables/{table_id}/page/frame").json()["actions"])
    rows = client.get(f"/api/tables/{table_id}").json()["standings"]
    assert [row["place"] for row in rows] == [None, None]


@every_game
def test_nor_does_the_terminal_or_its_json(game):
    match, printed = deserted(game), io.StringIO()
    print_standings(match, Console(file=printed))
    *_, first, second, verdict = printed.getvalue().splitlines()
    assert [first.split()[0], second.split()[0], verdict] == ["–", "–", "Nobody wins."]
    assert [row["place"] for row in race_json(match)["standings"]] == [None, None]
    assert win_shares(match.pending.standings) == [0, 0]


def test_a_driver_who_is_out_keeps_a_place_behind_a_winner():
    match = new_match(("Ann", "Bo"))
    match.play(Resignation(0))
    rows = race_json(raced(match))["standings"]
    assert [(row["name"], row["place"]) for row in rows] == [("Bo", 1), ("Ann", 2)]


def test_nor_does_an_alert(host):
    with open_office(host) as office:
        table = seated(host, new_match(("Ann", "Bo")), "correspondence")
        office.sign_up(table.id)
        for seat in (0, 1):
            move(host, table.id, seat, "resign")
        (letter,) = office.mail(after=3600)
    assert "Everyone is out, so nobody wins:\n• Ann, resigned\n• Bo, resigned" in letter.body


def test_nor_does_a_postal_report(client, host):
    match = competition(("Ann", "Bo"))
    wild = " ".join(["6T"] * 8)
    adjudicate(match, [read(match, f"Ann: {wild}\nBo: {wild}")], lines=LINES)
    report = Report(match)
    assert match.finished
    assert [bob["place"] for bob in report.results()] == [None, None]
    assert [row.place for row in running_order(match.state)] == [None, None]
    sheet = csv.DictReader(io.StringIO(FORMATS["csv"].write(report)))
    assert [row["place"] for row in sheet] == ["", ""]
    (final,) = (each for each in report.sections() if each.heading == "Final standings")
    assert [row[0] for row in final.rows] == ["-", "-"]
    assert "– 1 Ann Crashed" in words(client.get(f"/tables/{host.create(match)}/sheet").text)


def test_nor_does_a_simulation(tmp_path, capsys):
    sheet = tmp_path / "races.csv"
    command = "simulate grandprix --bots random,random --races 60 --seed 3 --workers 1 --json"
    with pytest.raises(SystemExit):
        main([*command.split(), "--raw", str(sheet)])
    rows = list(csv.DictReader(sheet.read_text(encoding="utf-8").splitlines()))
    races = list(zip(rows[::2], rows[1::2], strict=True))
    unwon = [race for race in races if all(row["out"] for row in race)]
    assert {row["place"] for race in unwon for row in race} == {""}
    rates = [seat["win_rate"] for seat in json.loads(capsys.readouterr().out)["seats"]]
    assert sum(rates) == pytest.approx(1 - len(unwon) / len(races))


def test_a_pilot_who_leads_at_the_turn_limit_is_hailed_as_the_winner(client, host):
    match = raced(quick_match("cirque", ("Ann", "Bo"), turn_limit=1), "random")
    (winner,) = winners(match.pending.standings)
    flag = client.get(f"/tables/{host.create(match)}/page/frame").json()["actions"]
    assert words(flag).startswith(f"{match.names[winner.seat]} wins")


@every_game
def test_a_table_that_is_not_racing_does_not_say_that_it_is(client, host, game):
    table = seated(host, quick_match(game, ("Ann", "Bo")))

    def results(table_id=table.id):
        return words(client.get(f"/tables/{table_id}/results").text)

    assert "Still racing" in results()
    with host.table(table.id) as held:
        controls.pause(held, THE_HOST, True)
    assert "Paused ·" in results()
    with host.table(table.id) as held:
        controls.close(held, THE_HOST)
        record = write_record(held.match)
    upload = client.post("/records", files={"file": ("race.json", record)}).url.path.split("/")[2]
    for page, heading in ((results(), "Closed unfinished"), (results(upload), "Unfinished record")):
        assert heading in page
        assert not any(false in page for false in ("Still racing", "not over", "Back to the race"))


def test_the_console_agrees_with_its_log_when_nobody_is_put_first(client, host):
    referee = Referee(client, host)
    referee.tap("Call time")
    referee.until(phase="Ranking", turn=1)
    referee.tap("Declare the result")
    assert "A dead heat!" in referee.projected()
    assert "share the cup" in referee.match.narrate(referee.match.steps[-1])[-1]


def test_the_projector_hails_nobody_when_all_withdraw(client, host):
    referee = Referee(client, host)
    with host.table(referee.id) as table:
        for seat in range(3):
            moves.play(table, table.version, Resignation(seat))
    assert "Nobody wins" in referee.projected()
    assert "1st" not in referee.projected()

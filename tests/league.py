"""A club on a server whose clock the tests turn by hand."""

from datetime import UTC, datetime

from fastapi.testclient import TestClient

from pacenote.clubs.records import club_ratings
from pacenote.core.protocol import Decide
from pacenote.kit.terms import HOUR
from pacenote.web.app import create_app
from tests.hosts import NO_HAZARDS, course_text, eventually

RALLY = course_text(stages=2)
SITE = "http://127.0.0.1:8000"


def ok(answer):
    assert answer.status_code < 400, answer.text
    return answer


def refusal(answer, status=400):
    assert answer.status_code == status, answer.text
    return answer.json()["error"]


class Person(TestClient):
    """A program with a driver's secret or, with no name, a guest's browser."""

    def __init__(self, app, name=None):
        super().__init__(app, base_url=SITE, headers={"accept": "application/json"})
        if name is not None:
            made = ok(self.post("/api/drivers", json={"name": name})).json()
            self.id, self.name, self.secret = made["id"], made["name"], made["secret"]
            self.headers["Authorization"] = f"Bearer {self.secret}"

    def form(self, path, **fields):
        return self.post(path, data=fields)

    def start(self, round_id):
        return ok(self.post(f"/api/rounds/{round_id}/start")).json()["table"]


class League:
    """Ann organises it."""

    def __init__(self, office, names=("Ann", "Bo", "Cy", "Di"), **scoring):
        self.office, self.host, self.app = office, office.host, create_app(office.host)
        self.ann = Person(self.app, names[0])
        club = ok(self.ann.post("/api/clubs", json={"name": "Thursday Club"})).json()
        self.club, self.invitation = club["id"], club["invitation"]["secret"]
        self.people = [self.ann, *map(self.join, names[1:])]
        self.season = self.new_season(**scoring)

    def join(self, name):
        person, sent = Person(self.app, name), {"invitation": self.invitation}
        ok(person.post(f"/api/clubs/{self.club}/members", json=sent))
        return person

    def browser(self, person=None):
        browser = Person(self.app)
        if person:
            ok(browser.post("/driver/join", json={"secret": person.secret}))
        return browser

    def member(self, person):
        with self.host.store.clubs.reading() as books:
            return books.members.one(club_id=self.club, driver_id=person.id).id

    def new_season(self, **scoring):
        sent = {"name": "Winter Cup", "points": [10, 6, 4, 3], **scoring}
        return ok(self.ann.post(f"/api/clubs/{self.club}/seasons", json=sent)).json()["id"]

    def in_hours(self, hours):
        return datetime.fromtimestamp(self.office.now + hours * HOUR, UTC).isoformat()

    def ask_for_round(self, course=RALLY, hours=48, **more):
        usual = {"options": NO_HAZARDS} if course == RALLY else {}
        sent = {"course": course, "closes": self.in_hours(hours), **usual, **more}
        return self.ann.post(f"/api/seasons/{self.season}/rounds", json=sent)

    def round(self, course=RALLY, hours=48, **more):
        return ok(self.ask_for_round(course, hours, **more)).json()["id"]

    def put(self, round_id, person, *seconds, **more):
        path = f"/api/rounds/{round_id}/results/{person.id}"
        return self.ann.put(path, json={"stage_seconds": seconds, **more})

    def close(self, round_id):
        self.office.run_for(1)
        ok(self.ann.post(f"/api/rounds/{round_id}/close"))

    def raced(self, *results):
        """Close a round in which each of these people set these times."""
        round_id = self.round()
        for person, *seconds in results:
            ok(self.put(round_id, person, *seconds))
        self.close(round_id)
        return round_id

    def correct(self, round_id, person, kind, amount="", reason="A stated reason"):
        fields = {"member": self.member(person), "kind": kind, "amount": amount, "reason": reason}
        return self.ann.form(f"/rounds/{round_id}/organise/correct", **fields)

    def lines(self, round_id, reader=None):
        state = ok((reader or self.ann).get(f"/api/rounds/{round_id}")).json()
        return {line["name"]: line for line in state["classification"]}

    def places(self, round_id):
        return {name: (row["place"], row["points"]) for name, row in self.lines(round_id).items()}

    def standings(self):
        rows = ok(self.ann.get(f"/api/seasons/{self.season}")).json()["standings"]
        return [(row["name"], row["place"], row["points"]) for row in rows]

    def ratings(self):
        with self.host.store.clubs.reading() as books:
            (rated,) = club_ratings(books, self.club, self.office.now).values()
        return {each.member.name: each.rating for each in rated}

    def table(self, table_id):
        with self.host.table(table_id) as table:
            return table

    def next_move(self, table_id, seat=0, bot="club"):
        with self.host.table(table_id) as table:
            move = table.match.bot_decision(seat, bot).move
            return {"version": table.version, "move": table.match.rules.write_move(move)}

    def move(self, person, table_id, seat=0, bot="club", **instead):
        sent = self.next_move(table_id, seat, bot) | instead
        return person.post(f"/api/tables/{table_id}/seats/{seat + 1}/moves", json=sent)

    def drive(self, person, round_id, bot="club", until=lambda match: False):
        """Drive a solo attempt as a bot would, and return its table."""
        table_id = person.start(round_id)
        while not ((match := self.table(table_id).match).finished or until(match)):
            ok(self.move(person, table_id, 0, bot))
        return table_id

    def race(self, table_id):
        """Race a heat to its end, with everybody in it moving as `club` would."""
        by_name = {person.name: person for person in self.people}
        while not (table := self.table(table_id)).over:
            if isinstance(table.match.pending, Decide) and (seats := table.awaited()):
                ok(self.move(by_name[table.match.names[seats[0]]], table_id, seats[0]))

    def settle(self, round_id):
        """Let the server do all that a round is owed."""

        def settled():
            self.office.wait(1 / 3600)
            with self.host.store.clubs.reading() as books:
                return books.rounds.one(id=round_id).wake is None

        eventually(settled)


def a_stage_done(match):
    return bool(match.state.cars[0].times)

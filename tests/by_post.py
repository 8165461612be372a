"""Correspondence tables on a calendar that the tests turn by hand."""

from datetime import datetime
from math import inf
from zoneinfo import ZoneInfo

from pacenote.core.match import Dice, Match, Seat
from pacenote.files.courses import shipped_course
from pacenote.hosting import deadlines, plans
from pacenote.hosting.host import Host
from pacenote.kit.terms import HOUR, Terms
from pacenote.store.database import open_database
from pacenote.store.store import Store
from pacenote.store.uptime import Uptime
from tests.distance import THE_HOST, seated


def instant(text, zone="UTC"):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone)).timestamp()


def local(seconds, zone):
    return f"{datetime.fromtimestamp(seconds, ZoneInfo(zone)):%a %d %b %H:%M}"


def shipped_match(course, names=("Ann", "Bo"), seed=1, **options):
    course = shipped_course(course)
    seats = [Seat(name) for name in names]
    return Match(course, course.definition.options(options), seats, Dice.seeded(seed))


class Office:
    """One database, its server processes, and their time."""

    def __init__(self, database, bots=None):
        self.database, self.now, self.hosts = database, instant("2026-03-02 12:00"), []
        self.host = self.another(bots)
        self.host.scheduler.go_round()

    def another(self, bots=None):
        self.hosts.append(Host(Store(open_database(self.database)), bots, lambda: self.now))
        return self.hosts[-1]

    def close(self):
        for host in self.hosts:
            host.close()

    def run_for(self, hours):
        """The server is up all the while, and the scheduler has yet to go round."""
        Uptime(self.host.store).beat(self.now + hours * HOUR, inf)
        self.now += hours * HOUR

    def wait(self, hours):
        self.run_for(hours)
        self.host.scheduler.go_round()

    def sleep(self, hours):
        self.now += hours * HOUR

    def open(self, match, turn_hours=24, hints=False, **terms):
        seats = seated(self.host, match, "correspondence", hints=hints)
        with self.host.table(seats.id) as table:
            deadlines.set_terms(table, THE_HOST, Terms(turn_hours, **terms))
        return seats

    def table(self, seats):
        """To be read only, and only while no bot is thinking."""
        with self.host.table(seats.id) as table:
            return table

    def hours_left(self, seats):
        due = self.table(seats).deadline
        return None if due is None else (due - self.now) / HOUR

    def told(self, seats):
        return [remark.text for remark in self.table(seats).remarks]

    def plan(self, seats, seat, *lines, saved=False):
        with self.host.table(seats.id) as table:
            plans.send(table, table.version, seat, lines, saved)
            return table.meta.plans.get(seat)


class Desk:
    """A postal competition, as its game master's browser has it."""

    def __init__(self, client, office, path):
        self.client, self.office, self.path = client, office, path
        self.id = path.rpartition("/")[2]

    def post(self, job, **fields):
        return self.client.post(f"{self.path}/{job}", data=fields)

    def paste(self, text, **fields):
        run = self.office.table(self).match.state.run + 1
        answer = self.post("orders", text=text, run=run, **fields)
        assert answer.status_code == 200
        return answer

    def link(self, seat):
        return self.office.table(self).meta.links[seat]


def open_desk(client, office, players="Ann, Bo", **terms):
    """On Larch Hollow, and open to the web. With `clock`, a run takes two days."""
    fields = {"course": "larch-hollow", "players": players}
    desk = Desk(client, office, client.post("/games/bobsleigh/desk", data=fields).url.path)
    assert desk.post("web", **{"turn-length": "2"} | terms).status_code == 200
    return desk

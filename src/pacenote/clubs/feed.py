"""A club's rounds as a calendar, to which a member's own calendar subscribes."""

import secrets
from datetime import timedelta

from pacenote.clubs.results import in_order
from pacenote.core.language import tr
from pacenote.hosting.bulletins import moment
from pacenote.store.clubs.books import Books, NotFound


def calendar_of(books: Books, member_id: str, secret: str, site: str, now: float) -> bytes:
    from icalendar import Alarm, Calendar, Event

    member = books.members.first(id=member_id, left=None)
    if member is None or not secrets.compare_digest(member.feed.encode(), secret.encode()):
        raise NotFound(
            tr("There is no such calendar. Copy its address again from the club's page.")
        )
    club = books.clubs.one(id=member.club_id)
    calendar = Calendar(version="2.0", prodid="-//Pacenote//Clubs//EN")
    calendar.add("x-wr-calname", club.name)
    for round_ in in_order(books.rounds.all(club_id=club.id, cancelled=False)):
        event = Event(uid=f"{round_.id}@pacenote")
        event.add("summary", tr("{club}: {round}", club=club.name, round=round_.name))
        event.add("url", address := f"{site}/rounds/{round_.id}")
        event.add("description", address)
        event.add("transp", "TRANSPARENT")
        for name, when in ("dtstamp", now), ("dtstart", round_.opens), ("dtend", round_.closes):
            event.add(name, moment(when))
        alarm = Alarm(action="DISPLAY")
        alarm.add("description", tr("{round} closes in a day", round=round_.name))
        alarm.add("trigger", timedelta(days=-1), parameters={"RELATED": "END"})
        event.add_component(alarm)
        calendar.add_component(event)
    return bytes(calendar.to_ical())

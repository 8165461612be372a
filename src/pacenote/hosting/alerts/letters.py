"""The words of each message. They are plain text, and draw only on what a watcher may see."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from itertools import islice
from zoneinfo import ZoneInfo

from pacenote.core.match import Match
from pacenote.core.protocol import Result
from pacenote.core.wording import ordinal
from pacenote.hosting.alerts.delivery import Letter
from pacenote.hosting.alerts.news import News
from pacenote.hosting.alerts.signing_up import CONFIRM_DAYS, ROUNDS
from pacenote.hosting.alerts.typed import for_chat, for_mail
from pacenote.hosting.deadlines import MOST_NAMED, some_of
from pacenote.hosting.table import Table
from pacenote.kit.places import places, winners
from pacenote.kit.terms import HOUR, span, zone_words
from pacenote.kit.times import clock
from pacenote.store.alerts import CHANNEL, Message, Subscription

_LINES_IN_MAIL, _LINES_IN_CHAT = 20, 6
_LINE_LENGTH = 200
_DESERTED = (
    "The deadline passed with nobody playing, so the race is paused. Any player may resume it."
)

Escape = Callable[[str], str]


def confirmation(site: str, secret: str) -> Letter:
    """It may reach a stranger, so it carries no word that a player wrote."""
    body = (
        f"A player at {site} has asked for a race’s alerts to go to this address.",
        f"If it was you, open this link within {CONFIRM_DAYS} days and press the button:\n"
        f"{site}/alerts/confirm#{secret}",
        "If not, you need do nothing: no alerts will come. The same page lets you say no.",
    )
    return Letter("Confirm your address for Pacenote alerts", "\n\n".join(body) + "\n")


def message(site: str, sent: Message) -> Letter:
    stop = f"{site}/alerts/stop#{ROUNDS}.{sent.secret}"
    parts = [[sent.text], [f"{site}{sent.path}"], ["-- ", f"Stop these emails: {stop}"]]
    return Letter(sent.subject, _paragraphs(parts), stop)


def alert(site: str, table: Table, to: Subscription, news: News) -> Letter | None:
    if not news:
        return None
    return (_to_channel if to.seat == CHANNEL else _to_seat)(site, table, to, news)


def _to_seat(site: str, table: Table, to: Subscription, news: News) -> Letter:
    match, address = table.match, f"{site}/tables/{table.id}"
    title = _title(match, for_mail)
    headlines = [
        (news.over, _ending(table)),
        (news.deserted, "The race is paused"),
        (news.missed and news.to_move, "You missed a deadline, and it is your turn again"),
        (news.missed, "You missed a deadline"),
        (news.reminded, "Your deadline is near"),
        (news.started and news.to_move, "The race has started, and it is your turn"),
        (news.to_move, "Your turn"),
        (news.started, "The race has started"),
        (news.rematch, "Your seat is waiting in a rematch"),
    ]
    headline = next(words for true, words in headlines if true)
    said = [f"{for_mail(match.names[to.seat])}, this is {title}."]
    if news.rematch:
        said.append("There is a rematch, which starts when you have all taken your seats.")
    if news.started:
        said.append("The race has started.")
    if news.missed:
        said.append(f"You missed a deadline, so {match.game.turns.absence}.")
    if news.deserted:
        said.append(_DESERTED)
    if news.over:
        said.append(f"{_ending(table)}.")
    if news.to_move:
        said.append("It is still your turn." if headline.endswith("near") else "It is your turn.")
        said += _deadline(table, to.zone, "Your")
    link = f"{address}/join#{to.link}" if to.sends_link else address
    stop = f"{site}/alerts/stop#{table.id}.{to.secret}"
    footer = ["-- ", f"Stop these emails: {stop}"]
    if to.sends_link:
        footer.insert(1, "The first link opens your seat, so do not forward this message.")
    parts = [
        said,
        ["Take your turn:" if news.to_move else "Go to the table:", link],
        _standings(match, for_mail, to.seat) if news.over else [],
        _lately(match, news.since, _LINES_IN_MAIL, for_mail),
        footer,
    ]
    return Letter(f"{headline}: {title}", _paragraphs(parts), stop)


def _to_channel(site: str, table: Table, to: Subscription, news: News) -> Letter:
    match, address = table.match, f"{site}/tables/{table.id}"
    said = []
    if news.rematch:
        said.append("There is a rematch. Players, take your seats.")
    if news.started:
        said.append("The race has started.")
    if news.missed:
        said.append(f"{_names(match, news.missed)} missed a deadline.")
    if news.deserted:
        said.append(_DESERTED)
    if news.over:
        said.append(f"{_ending(table)}.")
    if to_move := [seat for seat in news.to_move if seat not in news.reminded]:
        said.append(f"Waiting for {_names(match, to_move)}.")
    if news.reminded:
        said.append(f"Time is running out for {_names(match, news.reminded)}.")
    if news.to_move:
        said += _deadline(table, to.zone, "The")
    parts = [
        [*said, address],
        _standings(match, for_chat, None) if news.over else [],
        _lately(match, news.since, _LINES_IN_CHAT, for_chat),
        [f"The host can stop these at {address}/seats"],
    ]
    return Letter(_title(match, for_chat), _paragraphs(parts))


def _paragraphs(parts: list[list[str]]) -> str:
    return "\n\n".join("\n".join(lines) for lines in parts if lines) + "\n"


def _title(match: Match, escape: Escape) -> str:
    return f"{match.game.title} at {escape(match.course.name)}"


def _ending(table: Table) -> str:
    if table.match.finished:
        return "The race is over"
    return "The round has closed" if table.meta.round else "The host has closed the table"


def _names(match: Match, seats: Sequence[int]) -> str:
    return some_of([for_chat(match.names[seat]) for seat in seats])


def _deadline(table: Table, zone: str, whose: str) -> list[str]:
    terms, when = table.meta.terms, table.deadline
    if terms is None or when is None:
        return []
    due = datetime.fromtimestamp(when, ZoneInfo(zone))
    grace = f", with {span(terms.grace_hours * HOUR)} of grace" if terms.grace_hours else ""
    day = f"{due:%A} {due.day} {due:%B}"
    return [f"{whose} deadline is {day} at {due:%H:%M}, {zone_words(zone)}{grace}."]


def _standings(match: Match, escape: Escape, own: int | None) -> list[str]:
    if not isinstance(match.pending, Result):
        return []
    rows = match.pending.standings
    lines = ["The result:" if winners(rows) else "Everyone is out, so nobody wins:"]
    for number, (place, row) in enumerate(places(rows)):
        if number < MOST_NAMED or row.seat == own:
            how = row.reason or ("" if row.seconds is None else clock(row.seconds))
            who = f"{ordinal(place)} {match.names[row.seat]}" if place else match.names[row.seat]
            line = f"{who}, {how}" if how else who
            lines.append(f"• {escape(line)}")
    return lines


def _lately(match: Match, since: int, most: int, escape: Escape) -> list[str]:
    def latest_first() -> Iterator[str]:
        for step in reversed(match.steps[since : match.sealed_from()]):
            yield from reversed(match.narrate(step))

    lines = list(islice(latest_first(), most + 1))
    heading = "Lately, with more at the table:" if len(lines) > most else "Lately:"
    cut = (
        each if len(each) <= _LINE_LENGTH else f"{each[:_LINE_LENGTH]}…" for each in lines[:most]
    )
    return [heading, *reversed([f"• {escape(each)}" for each in cut])] if lines else []

"""The words of each message. They are plain text, and draw only on what a watcher may see."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from itertools import islice
from zoneinfo import ZoneInfo

from babel.dates import format_date

from pacenote.core.language import language, tr, translated
from pacenote.core.match import Match
from pacenote.core.protocol import Result
from pacenote.core.wording import ordinal
from pacenote.hosting.alerts.delivery import Letter
from pacenote.hosting.alerts.news import News
from pacenote.hosting.alerts.signing_up import CONFIRM_DAYS, ROUNDS
from pacenote.hosting.alerts.typed import for_chat, for_mail, for_push
from pacenote.hosting.announcements import MOST_NAMED, some_of
from pacenote.hosting.table import Table
from pacenote.kit.places import places, winners
from pacenote.kit.terms import HOUR, span, zone_words
from pacenote.kit.times import clock
from pacenote.store.alerts import AboutRound, Kind, Message, Subscription

_LINES_IN_MAIL, _LINES_IN_CHAT, _LINES_IN_PUSH = 20, 6, 2
_LINE_LENGTH = 200

Escape = Callable[[str], str]


def confirmation(site: str, secret: str) -> Letter:
    """It may reach a stranger, so it carries no word that a player wrote."""
    parts = [
        [tr("A player at {site} has asked for a race’s alerts to go to this address.", site=site)],
        [
            tr(
                "If it was you, open this link within {n} days and press the button:",
                n=CONFIRM_DAYS,
            ),
            f"{site}/alerts/confirm#{secret}",
        ],
        [tr("If not, you need do nothing: no alerts will come. The same page lets you say no.")],
    ]
    return Letter(tr("Confirm your address for Pacenote alerts"), _paragraphs(parts))


def message(site: str, sent: Message, about: AboutRound, kind: Kind) -> Letter:
    escape, path = for_push if kind == "push" else for_mail, f"/rounds/{sent.round_id}"
    name, closes = escape(about.name), _moment(about.closes, about.zone)
    match sent.kind:
        case "opens":
            subject, club = tr("{round} is open", round=name), escape(about.club)
            text = tr(
                "{round} is open at {club}. It closes on {closes}.",
                round=name,
                club=club,
                closes=closes,
            )
        case "closes":
            subject = tr("{round} closes soon", round=name)
            text = tr(
                "You have yet to finish {round}, which closes on {closes}.",
                round=name,
                closes=closes,
            )
        case "final":
            subject = tr("You are in the final of {round}", round=name)
            text = tr(
                "The final of {round} is drawn. It closes on {closes}.", round=name, closes=closes
            )
    if kind == "push":
        return Letter(subject, text, path=path)
    stop = f"{site}/alerts/stop#{ROUNDS}.{sent.secret}"
    return Letter(subject, _paragraphs([[text], [f"{site}{path}"], ["-- ", _stopping(stop)]]), stop)


def alert(
    site: str, table: Table, to: Subscription, news: News, kind: Kind | None
) -> Letter | None:
    """A channel has no address, and so no `kind`."""
    if not news:
        return None
    if kind == "push":
        return _to_device(table, to, news)
    return (_by_mail if kind else _to_channel)(site, table, to, news)


def _headline(table: Table, news: News, escape: Escape) -> str:
    headlines = [
        (news.over, _ending(table)),
        (news.deserted, tr("The race is paused")),
        (news.missed and news.to_move, tr("You missed a deadline, and it is your turn again")),
        (news.missed, tr("You missed a deadline")),
        (news.reminded, tr("Your deadline is near")),
        (news.started and news.to_move, tr("The race has started, and it is your turn")),
        (news.to_move, tr("Your turn")),
        (news.started, tr("The race has started")),
        (news.rematch, tr("Your seat is waiting in a rematch")),
    ]
    headline = next(words for true, words in headlines if true)
    return tr("{headline}: {race}", headline=headline, race=_title(table.match, escape))


def _to_device(table: Table, to: Subscription, news: News) -> Letter:
    """A locked screen may show it. Its path opens no seat, which the browser's cookie does."""
    match = table.match
    said = _deadline(table, to.zone, own=True) if news.to_move else []
    said += (
        _standings(match, for_push, to.seat)
        or _lately(match, news.since, _LINES_IN_PUSH, for_push)[1:]
    )
    return Letter(_headline(table, news, for_push), "\n".join(said), path=f"/tables/{table.id}")


def _by_mail(site: str, table: Table, to: Subscription, news: News) -> Letter:
    match, address = table.match, f"{site}/tables/{table.id}"
    name = for_mail(match.names[to.seat])
    said = [tr("{name}, this is {race}.", name=name, race=_title(match, for_mail))]
    if news.rematch:
        said.append(tr("There is a rematch, which starts when you have all taken your seats."))
    if news.started:
        said.append(tr("The race has started."))
    if news.missed:
        absence = translated(match.game.turns.absence)
        said.append(tr("You missed a deadline, so {absence}.", absence=absence))
    said += _halts(table, news)
    if news.to_move:
        still = news.reminded and not (news.over or news.deserted or news.missed)
        said.append(tr("It is still your turn.") if still else tr("It is your turn."))
        said += _deadline(table, to.zone, own=True)
    link = f"{address}/join#{to.link}" if to.sends_link else address
    stop = f"{site}/alerts/stop#{table.id}.{to.secret}"
    footer = ["-- ", _stopping(stop)]
    if to.sends_link:
        footer.insert(1, tr("The first link opens your seat, so do not forward this message."))
    parts = [
        said,
        [tr("Take your turn:") if news.to_move else tr("Go to the table:"), link],
        _standings(match, for_mail, to.seat) if news.over else [],
        _lately(match, news.since, _LINES_IN_MAIL, for_mail),
        footer,
    ]
    return Letter(_headline(table, news, for_mail), _paragraphs(parts), stop)


def _to_channel(site: str, table: Table, to: Subscription, news: News) -> Letter:
    match, address = table.match, f"{site}/tables/{table.id}"
    said = []
    if news.rematch:
        said.append(tr("There is a rematch. Players, take your seats."))
    if news.started:
        said.append(tr("The race has started."))
    if news.missed:
        said.append(tr("{names} missed a deadline.", names=_names(match, news.missed)))
    said += _halts(table, news)
    if to_move := [seat for seat in news.to_move if seat not in news.reminded]:
        said.append(tr("Waiting for {names}.", names=_names(match, to_move)))
    if news.reminded:
        said.append(tr("Time is running out for {names}.", names=_names(match, news.reminded)))
    if news.to_move:
        said += _deadline(table, to.zone, own=False)
    parts = [
        [*said, address],
        _standings(match, for_chat, None) if news.over else [],
        _lately(match, news.since, _LINES_IN_CHAT, for_chat),
        [tr("The host can stop these at {link}", link=f"{address}/seats")],
    ]
    return Letter(_title(match, for_chat), _paragraphs(parts))


def _paragraphs(parts: list[list[str]]) -> str:
    return "\n\n".join("\n".join(lines) for lines in parts if lines) + "\n"


def _stopping(link: str) -> str:
    return tr("Stop these emails: {link}", link=link)


def _title(match: Match, escape: Escape) -> str:
    return tr("{game} at {course}", game=match.game.title, course=escape(match.course.name))


def _ending(table: Table) -> str:
    if table.match.finished:
        return tr("The race is over")
    return tr("The round has closed") if table.meta.round else tr("The host has closed the table")


def _halts(table: Table, news: News) -> Iterator[str]:
    if news.deserted:
        yield tr(
            "The deadline passed with nobody playing, so the race is paused. "
            "Any player may resume it."
        )
    if news.over:
        yield f"{_ending(table)}."


def _names(match: Match, seats: Sequence[int]) -> str:
    return some_of([for_chat(match.names[seat]) for seat in seats])


def _moment(seconds: float, zone: str) -> str:
    due, locale = datetime.fromtimestamp(seconds, ZoneInfo(zone)), language().locale
    return tr(
        "{weekday} {day} {month} at {time}, {zone}",
        weekday=format_date(due, "EEEE", locale),
        day=due.day,
        month=format_date(due, "MMMM", locale),
        time=f"{due:%H:%M}",
        zone=zone_words(zone),
    )


def _deadline(table: Table, zone: str, own: bool) -> list[str]:
    terms, when = table.meta.terms, table.deadline
    if terms is None or when is None:
        return []
    due = _moment(when, zone)
    if terms.grace_hours:
        due = tr("{moment}, with {span} of grace", moment=due, span=span(terms.grace_hours * HOUR))
    if own:
        return [tr("Your deadline is {moment}.", moment=due)]
    return [tr("The deadline is {moment}.", moment=due)]


def _standings(match: Match, escape: Escape, own: int | None) -> list[str]:
    if not isinstance(match.pending, Result):
        return []
    rows = match.pending.standings
    lines = [tr("The result:") if winners(rows) else tr("Everyone is out, so nobody wins:")]
    for number, (place, row) in enumerate(places(rows)):
        if number < MOST_NAMED or row.seat == own:
            how = translated(row.reason) or ("" if row.seconds is None else clock(row.seconds))
            who = f"{ordinal(place)} {match.names[row.seat]}" if place else match.names[row.seat]
            line = f"{who}, {how}" if how else who
            lines.append(f"• {escape(line)}")
    return lines


def _lately(match: Match, since: int, most: int, escape: Escape) -> list[str]:
    def latest_first() -> Iterator[str]:
        for step in reversed(match.steps[since : match.sealed_from()]):
            yield from reversed(match.narrate(step))

    lines = list(islice(latest_first(), most + 1))
    heading = tr("Lately, with more at the table:") if len(lines) > most else tr("Lately:")
    cut = (
        each if len(each) <= _LINE_LENGTH else f"{each[:_LINE_LENGTH]}…" for each in lines[:most]
    )
    return [heading, *reversed([f"• {escape(each)}" for each in cut])] if lines else []

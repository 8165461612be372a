"""A club's page, its members and their records."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from pacenote.clubs import feed, membership, open_tables
from pacenote.clubs.access import DAILY, as_member, as_reader
from pacenote.clubs.records import club_ratings, record_of
from pacenote.clubs.results import in_order, season_sheet
from pacenote.clubs.waiting import waiting_in
from pacenote.core.errors import at
from pacenote.core.language import ENGLISH, language, speaking, tr, tr_as
from pacenote.core.names import clean_name
from pacenote.files.catalogues import language_codes, language_named
from pacenote.kit.web.forms import TheForm, see
from pacenote.store.clubs.books import Books, NotFound
from pacenote.store.clubs.rows import Club, Member, Notice, Round, Season
from pacenote.web.clubs.common import club_page, club_part, count_new, driver_from, reading
from pacenote.web.visitor import TheVisitor, Visitor

router = APIRouter(prefix="/clubs", include_in_schema=False)

_NOTICES_SHOWN, _NEWCOMERS_SHOWN = 100, 5
_Language = Annotated[str, Query(alias="language")]


def _read(books: Books, club_id: str, visitor: Visitor) -> tuple[Club, Member | None]:
    if club_id == DAILY:
        raise NotFound(tr("The daily stage is on the front page."))
    club = books.clubs.one(id=club_id)
    return club, as_reader(books, club, visitor.driver)


@router.get("/new")
def new_club(visitor: TheVisitor) -> Response:
    return club_page(visitor, "new_club")


@router.post("")
def found(visitor: TheVisitor, form: TheForm) -> Response:
    with at(tr_as("field", "the club's name")):
        name = clean_name(form.fields.get("club", ""))
    count_new(visitor, "clubs")
    driver, once = driver_from(visitor, form), form.fields.get("once", "")
    return see(f"/clubs/{membership.found(visitor.host, driver, name, once).id}")


def _current(seasons: list[Season], rounds: list[Round], now: float) -> Season | None:
    """Return the season whose round closed last, or else the newest."""
    closed = max((r for r in rounds if r.closes <= now), key=lambda r: r.closes, default=None)
    latest = (each for each in seasons if closed is None or each.id == closed.season_id)
    return next(latest, None)


@router.get("/{club_id}")
def home(club_id: str, visitor: TheVisitor) -> Response:
    host, now = visitor.host, visitor.host.now()
    with reading(visitor) as books:
        club, me = _read(books, club_id, visitor)
        seasons = sorted(books.seasons.all(club_id=club.id), key=lambda each: -each.created)
        rounds = in_order(books.rounds.all(club_id=club.id))
        current = _current(seasons, rounds, now)
        sheet = current and season_sheet(books, current.id, visitor.driver, now)
        inside = me and {
            "waiting": waiting_in(books, club, me, now),
            "notices": _latest(books.notices.all(club_id=club.id)),
        }
        members = {each.id: each for each in books.members.all(club_id=club.id)}
    hosted = {t.id: t for t, meta, a in visitor.tables() if a.host and open_tables.has_room(meta)}
    return club_page(
        visitor,
        "club",
        club=club,
        me=me,
        seasons=seasons,
        rounds=rounds,
        sheet=sheet,
        members=members,
        hosted=hosted,
        tables=open_tables.listed(host, club.id, visitor.driver) if me else [],
        **_links(visitor, club, me),
        **inside or {},
    )


def _latest(notices: list[Notice]) -> list[Notice]:
    """Newcomers do not push an organiser's deeds off the list."""
    notices.sort(key=lambda each: -each.at)
    joined = [each.id for each in notices if each.kind == "joined"][:_NEWCOMERS_SHOWN]
    return [each for each in notices if each.kind != "joined" or each.id in joined][:_NOTICES_SHOWN]


def _links(visitor: Visitor, club: Club, me: Member | None) -> dict[str, object]:
    own = f"{visitor.site}/clubs/{club.id}"
    query = "" if language() is ENGLISH else f"?language={language().code}"
    return {
        "invitation": f"{own}/join#{club.invitation}" if me and me.organiser else "",
        "feed": f"{own}/calendar/{me.id}/{me.feed}.ics{query}" if me else "",
        "only_here": visitor.only_here,
    }


@router.get("/{club_id}/join")
def join_page(club_id: str, visitor: TheVisitor) -> Response:
    return club_page(visitor, "join", club_id=club_id)


@router.post("/{club_id}/join/preview")
def invitation_preview(club_id: str, visitor: TheVisitor, form: TheForm) -> dict[str, str]:
    """Not even a private club's name is shown until the invitation has been."""
    with reading(visitor) as books:
        club = membership.invited_to(books, club_id, form.fields.get("invitation", ""))
        size = books.members.count(club_id=club.id, left=None)
    return {"html": club_part(visitor, "invited", club=club, size=size)}


@router.post("/{club_id}/join")
def join(club_id: str, visitor: TheVisitor, form: TheForm) -> Response:
    invitation, name = form.fields.get("invitation", ""), form.fields.get("name", "")
    if visitor.driver is None:
        membership.check_welcome(visitor.host, club_id, invitation, name)
    membership.join(visitor.host, club_id, driver_from(visitor, form), invitation, name)
    return see(f"/clubs/{club_id}")


@router.get("/{club_id}/members")
def members_page(club_id: str, visitor: TheVisitor) -> Response:
    with reading(visitor) as books:
        club, _ = _read(books, club_id, visitor)
        me = as_member(books, club_id, visitor.driver)
        members = sorted(books.members.all(club_id=club.id), key=lambda m: m.name.casefold())
    links = _links(visitor, club, me)
    return club_page(visitor, "members", club=club, me=me, members=members, **links)


@router.get("/{club_id}/ratings")
def ratings_page(club_id: str, visitor: TheVisitor) -> Response:
    with reading(visitor) as books:
        club, me = _read(books, club_id, visitor)
        ratings = club_ratings(books, club.id, visitor.host.now())
    return club_page(visitor, "ratings", club=club, me=me, ratings=ratings)


@router.get("/{club_id}/members/{member_id}")
def member_page(club_id: str, member_id: str, visitor: TheVisitor) -> Response:
    with reading(visitor) as books:
        (club, me), now = _read(books, club_id, visitor), visitor.host.now()
        member = books.members.one(club_id=club.id, id=member_id)
        record, ratings = record_of(books, member, now), club_ratings(books, club.id, now)
    own = {
        game: (number, len(rated), each)
        for game, rated in ratings.items()
        for number, each in enumerate(rated, 1)
        if each.member.id == member.id
    }
    return club_page(visitor, "member", club=club, me=me, member=member, record=record, ratings=own)


@router.post("/{club_id}/edit")
def edit(club_id: str, visitor: TheVisitor, form: TheForm) -> Response:
    name, published = form.fields.get("club", ""), "published" in form.fields
    membership.edit_club(visitor.host, club_id, visitor.driver, name, published)
    return see(f"/clubs/{club_id}/members")


@router.post("/{club_id}/invitation")
def replace_invitation(club_id: str, visitor: TheVisitor) -> Response:
    membership.replace_invitation(visitor.host, club_id, visitor.driver)
    return see(f"/clubs/{club_id}/members")


@router.post("/{club_id}/teams")
def set_teams(club_id: str, visitor: TheVisitor, form: TheForm) -> Response:
    fields = form.fields.items()
    teams = {key.removeprefix("team-"): team for key, team in fields if key.startswith("team-")}
    membership.set_teams(visitor.host, club_id, visitor.driver, teams)
    return see(f"/clubs/{club_id}/members")


@router.post("/{club_id}/members/{member_id}/organiser")
def set_organiser(club_id: str, member_id: str, visitor: TheVisitor, form: TheForm) -> Response:
    on = form.fields.get("on") == "yes"
    membership.set_organiser(visitor.host, club_id, visitor.driver, member_id, on)
    return see(f"/clubs/{club_id}/members")


@router.post("/{club_id}/members/{member_id}/move")
def move_place(club_id: str, member_id: str, visitor: TheVisitor) -> Response:
    """This answer is the only place where an organiser sees somebody else's link."""
    count_new(visitor, "drivers")
    new = membership.move_place(visitor.host, club_id, visitor.driver, member_id)
    with reading(visitor) as books:
        club, me = _read(books, club_id, visitor)
    shown = {"link": visitor.drivers_link(new), "only_here": visitor.only_here}
    return club_page(visitor, "moved", club=club, me=me, name=new.name, **shown)


@router.post("/{club_id}/members/{member_id}/remove")
def remove(club_id: str, member_id: str, visitor: TheVisitor, form: TheForm) -> Response:
    strike = form.fields.get("strike") == "yes"
    membership.remove(visitor.host, club_id, visitor.driver, member_id, strike)
    return see(f"/clubs/{club_id}/members")


@router.post("/{club_id}/leave")
def leave(club_id: str, visitor: TheVisitor) -> Response:
    membership.leave(visitor.host, club_id, visitor.driver)
    return see("/driver")


@router.post("/{club_id}/tables/{table_id}")
def list_table(club_id: str, table_id: str, visitor: TheVisitor, form: TheForm) -> Response:
    with visitor.at(table_id) as (_, access):
        access.need_host()
    on = form.fields.get("on") == "yes"
    open_tables.offer(visitor.host, club_id, visitor.driver, table_id, on)
    return see(f"/clubs/{club_id}")


@router.post("/{club_id}/tables/{table_id}/join")
def join_table(club_id: str, table_id: str, visitor: TheVisitor) -> Response:
    link = open_tables.invitation(visitor.host, club_id, visitor.driver, table_id)
    visitor.remember(table_id, link)
    return see(f"/tables/{table_id}/seats")


@router.get("/{club_id}/calendar/{member_id}/{secret}.ics")
def calendar(
    club_id: str, member_id: str, secret: str, visitor: TheVisitor, code: _Language = ""
) -> Response:
    """A calendar sends no cookie, so its address has its language, and a secret to dates alone."""
    spoken = language_named(code) if code in language_codes() else language()
    with reading(visitor) as books, speaking(spoken):
        data = feed.calendar_of(books, member_id, secret, visitor.site, visitor.host.now())
    return Response(data, media_type="text/calendar")

"""The desk's requests. A file's name in one is only ever shown."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from msgspec.structs import replace
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException

from pacenote.core.errors import BadInput, at
from pacenote.core.limits import RECORD_BYTES
from pacenote.core.match import Match
from pacenote.core.record import write_record
from pacenote.core.wording import count
from pacenote.files.records import parse_record
from pacenote.files.text import decode
from pacenote.games.bobsleigh.desk import adjudication, competition, inbox
from pacenote.games.bobsleigh.desk.formats import find_format
from pacenote.games.bobsleigh.desk.mail import ORDERS_BYTES, open_post
from pacenote.games.bobsleigh.desk.reading import Letter, Refused
from pacenote.games.bobsleigh.desk.receipts import Receipt
from pacenote.games.bobsleigh.ui import GAME
from pacenote.games.bobsleigh.ui.desk import online
from pacenote.games.bobsleigh.ui.desk.cards import read_sheets
from pacenote.games.bobsleigh.ui.desk.pages import DESK, Answer, desk_page, opening_page
from pacenote.hosting import deadlines
from pacenote.hosting.host import new_meta
from pacenote.hosting.table import Table
from pacenote.kit.terms import terms_from
from pacenote.kit.web.access import Access
from pacenote.kit.web.forms import TheForm, download, see, whole_number
from pacenote.kit.web.setup import chosen_course, chosen_options
from pacenote.web.visitor import TheVisitor, Visitor

router = APIRouter(prefix="/desk")


@dataclass
class Sent:
    """A form of the desk's, which may hold many files of orders."""

    fields: dict[str, str]
    files: list[tuple[str, bytes]]

    def text(self, key: str) -> str:
        return self.fields.get(key, "").strip()

    def run(self) -> int:
        return whole_number(self.fields, "run")

    def post(self) -> list[list[Letter]]:
        pasted = [("Pasted text", self.fields["text"].encode())] if self.text("text") else []
        return [open_post(name, data, decode) for name, data in (*self.files, *pasted)]


async def _sent(request: Request) -> Sent:
    async with request.form(max_part_size=RECORD_BYTES) as form:
        files = [
            (upload.filename[:100], await upload.read(ORDERS_BYTES + 1))
            for upload in form.getlist("file")
            if isinstance(upload, UploadFile) and upload.filename
        ]
        return Sent({key: text for key, text in form.items() if isinstance(text, str)}, files)


TheSent = Annotated[Sent, Depends(_sent)]
Done = tuple[str, Sequence[Receipt]]


@contextmanager
def _postal(visitor: Visitor, table_id: str) -> Iterator[tuple[Table, Access]]:
    with visitor.at(table_id) as (table, access):
        if table.read_only or not competition.is_postal(table.match):
            raise HTTPException(404)
        access.need_referee()
        competition.check_postal(table.match, changing=False)
        yield table, access


def _answer(
    visitor: Visitor, table_id: str, form: str, sent: Sent, job: Callable[[Match], Done]
) -> Response:
    """A job names its run, so it needs no version to tell that the page was stale."""

    def act() -> Answer:
        online.check_open(table, racing=form == "run")
        if form == "run":
            deadlines.play_saved(table, "The game master races the run")
        first = len(table.match.steps)
        with deadlines.with_papers(table):
            done = Answer("inbox" if form.startswith("item") else form, *job(table.match))
        online.note_post(table, first)
        online.give_links(table)
        return done

    with _postal(visitor, table_id) as (table, access):
        try:
            answer = table.change(act)
        except BadInput as error:
            faults = error.faults if isinstance(error, Refused) else [error]
            answer = Answer(form, faults=faults, typed=sent.fields)
        return desk_page(visitor, table, access, answer)


def _names(text: str) -> list[str]:
    return list(filter(str.strip, re.split("[,\n]", text)))


def _nothing_sent() -> BadInput:
    return BadInput("there is nothing to read", "Paste some orders, or choose a file")


@router.get("")
def opening() -> Response:
    return opening_page()


@router.post("")
def open_competition(form: TheForm, visitor: TheVisitor) -> Response:
    course, options = (
        chosen_course(GAME, form),
        chosen_options(GAME, form),
    )
    match = competition.open_competition(course, options, _names(form.fields.get("players", "")))
    if deadline := form.fields.get("deadline", "").strip():
        competition.set_deadline(match, deadline)
    return see(f"{DESK}/{visitor.create(match)}")


@router.post("/import")
def import_file(form: TheForm, visitor: TheVisitor) -> Response:
    name, data = form.file("a game master's file")
    with at(name):
        match = parse_record(data)
        competition.check_postal(match, changing=True)
    meta = replace(new_meta(match), file_taken=True, papers=match.papers)
    return see(f"{DESK}/{visitor.create(match, meta=meta)}")


@router.get("/{table_id}")
def desk(table_id: str, visitor: TheVisitor, run: int | None = None) -> Response:
    with _postal(visitor, table_id) as (table, access):
        return desk_page(visitor, table, access, Answer(), run)


@router.post("/{table_id}/web")
def open_to_the_web(table_id: str, visitor: TheVisitor, form: TheForm) -> Response:
    with _postal(visitor, table_id) as (table, _):
        online.open_to_the_web(table, visitor, terms_from(form.fields))
    return see(f"{DESK}/{table_id}")


@router.post("/{table_id}/orders")
def take_orders(table_id: str, visitor: TheVisitor, sent: TheSent) -> Response:
    def job(match: Match) -> Done:
        enter = _names(sent.text("enter"))
        if not (post or enter):
            raise _nothing_sent()
        adjudication.check_run(match, sent.run())
        tray = inbox.drop_in(match, post, enter)
        told = [
            f"Stored the orders of {count(len(tray.staged), 'bob')}." * bool(tray.staged),
            f"{count(len(tray.held), 'letter')} to look at, below." * bool(tray.held),
            f"Passed over {count(tray.repeats, 'letter')} read before." * bool(tray.repeats),
        ]
        return " ".join(filter(None, told)) or ("Entered." if enter else "Nothing has changed."), ()

    post = sent.post()
    return _answer(visitor, table_id, "orders", sent, job)


@router.post("/{table_id}/inbox")
def deal_with(table_id: str, visitor: TheVisitor, sent: TheSent) -> Response:
    item, deed = whole_number(sent.fields, "item"), sent.text("do")

    def job(match: Match) -> Done:
        if deed == "accept":
            player = sent.text("player") or sent.text("newcomer")
            sheets = read_sheets(sent.fields, competition.setup_of(match).track)
            inbox.accept(match, item, player, sheets, remember="remember" in sent.fields)
            return f"Stored the orders of {player}.", ()
        if deed == "tick":
            inbox.tick_off(match, item)
            return "", ()
        inbox.set_aside(match, item, deed == "aside")
        return "The letter is set aside." if deed == "aside" else "The letter is back.", ()

    return _answer(visitor, table_id, f"item-{item}", sent, job)


@router.post("/{table_id}/player")
def edit_player(table_id: str, visitor: TheVisitor, sent: TheSent) -> Response:
    def job(match: Match) -> Done:
        addresses = re.split(r"[,;\s]+", sent.text("addresses"))
        name, _ = adjudication.edit_player(match, sent.text("player"), sent.text("new"), addresses)
        return f"Saved {name}.", ()

    return _answer(visitor, table_id, f"player-{whole_number(sent.fields, 'seat')}", sent, job)


@router.post("/{table_id}/run")
def adjudicate(table_id: str, visitor: TheVisitor, sent: TheSent) -> Response:
    def job(match: Match) -> Done:
        adjudication.adjudicate(
            match,
            lines=sent.text("lines") if sent.text("dice") == "typed" else None,
            nmr=_names(sent.text("nmr")),
            force="force" in sent.fields,
            shown=whole_number({"shown": "0"} | sent.fields, "shown"),
            run=sent.run(),
            deadline=sent.text("deadline") or None,
        )
        return f"Run {match.state.run} has been raced.", ()

    return _answer(visitor, table_id, "run", sent, job)


@router.post("/{table_id}/deadline")
def set_deadline(table_id: str, visitor: TheVisitor, sent: TheSent) -> Response:
    def job(match: Match) -> Done:
        competition.set_deadline(match, sent.text("deadline"))
        return "The deadline is set.", ()

    return _answer(visitor, table_id, "deadline", sent, job)


@router.post("/{table_id}/amend")
def amend(table_id: str, visitor: TheVisitor, sent: TheSent) -> Response:
    def job(match: Match) -> Done:
        post, lines = sent.post(), sent.text("lines")
        if not (post or lines):
            raise _nothing_sent()
        if lines:
            adjudication.amend_lines(match, sent.run(), lines)
        receipts = adjudication.amend(match, sent.run(), post)
        return f"Run {sent.run()} is corrected, and the times are worked out again.", receipts

    return _answer(visitor, table_id, "amend", sent, job)


@router.post("/{table_id}/resign")
def resign(table_id: str, visitor: TheVisitor, sent: TheSent) -> Response:
    def job(match: Match) -> Done:
        return f"{adjudication.resign(match, sent.text('player'))} has resigned.", ()

    return _answer(visitor, table_id, "resign", sent, job)


@router.get("/{table_id}/report/{form}")
def download_report(
    table_id: str, form: str, visitor: TheVisitor, run: int | None = None
) -> Response:
    chosen = find_format(form)
    with _postal(visitor, table_id) as (table, _):
        report = online.report_of(table, run)
        text = chosen.mark + chosen.write(report)
        return download(text, report.title, chosen.suffix, chosen.media_type)


@router.get("/{table_id}/file")
def download_file(table_id: str, visitor: TheVisitor) -> Response:
    with _postal(visitor, table_id) as (table, _):
        online.note_file_taken(table)
        match = table.snapshot()
        match.papers = table.meta.papers
        return download(write_record(match, private=True), f"{match.course.name} private", "json")

"""These are the desk's routes. A file's name in a request is only ever shown."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from starlette.datastructures import UploadFile

from pacenote.core.errors import BadInput, at
from pacenote.core.language import tr_later
from pacenote.core.limits import RECORD_BYTES
from pacenote.core.match import Match
from pacenote.core.wording import count
from pacenote.games.bobsleigh.desk import adjudication, competition, inbox
from pacenote.games.bobsleigh.desk.formats import find_format
from pacenote.games.bobsleigh.desk.letters import Letter, Refused
from pacenote.games.bobsleigh.desk.mail import ORDERS_BYTES, open_post
from pacenote.games.bobsleigh.ui import GAME
from pacenote.games.bobsleigh.ui.desk.cards import read_sheets
from pacenote.games.bobsleigh.ui.desk.pages import DESK, FormResult, desk_page, note_post, report_of
from pacenote.kit.files import parse_record
from pacenote.kit.terms import terms_from
from pacenote.kit.web.access import Access
from pacenote.kit.web.forms import TheForm, download, see, whole_number
from pacenote.kit.web.pages import IN_ENGLISH, Link, Pages, RefereedTable, TheVisitor, Visitor, page
from pacenote.kit.web.setup import chosen_course, chosen_options, form_context

router = APIRouter(prefix="/desk", dependencies=IN_ENGLISH)

_COPIED = tr_later("The game master takes a copy of the private file before run {n}.")
_OPENED = tr_later(
    "The game master takes orders on the web as well as by post, and can read them before the run."
)


def _home(table_id: str, match: Match, access: Access) -> str | None:
    return f"{DESK}/{table_id}" if match.state.postal and access.referee else None


PAGES = Pages(router, [Link(tr_later("Run it by post: the game master's desk"), DESK)], _home)


@contextmanager
def _postal(visitor: Visitor, table_id: str) -> Iterator[RefereedTable]:
    with visitor.referee(GAME, table_id) as table:
        competition.check_postal(table.match, changing=False)
        yield table


@dataclass
class DeskForm:
    """One of a competition's forms has been sent. It may hold many files of orders."""

    visitor: Visitor
    table_id: str
    fields: dict[str, str]
    files: list[tuple[str, bytes]]

    def text(self, key: str) -> str:
        return self.fields.get(key, "").strip()

    def run(self) -> int:
        return whole_number(self.fields, "run")

    def post(self) -> list[list[Letter]]:
        pasted = [("Pasted text", self.fields["text"].encode())] if self.text("text") else []
        return [open_post(name, data) for name, data in (*self.files, *pasted)]

    def answer(self, form: str, task: Callable[[Match], FormResult]) -> Response:
        """Do a form's task. It names its run, so it needs no version to tell that it is stale."""

        def act(match: Match) -> FormResult:
            first, done = len(match.steps), task(match)
            note_post(match, first)
            return replace(done, form=done.form or form)

        with _postal(self.visitor, self.table_id) as table:
            try:
                answer = table.close_round(act) if form == "run" else table.change(act)
            except BadInput as error:
                faults = error.faults if isinstance(error, Refused) else [error]
                answer = FormResult(form=form, faults=faults, typed=self.fields)
            return desk_page(table, answer)


async def _sent(request: Request, visitor: TheVisitor, table_id: str) -> DeskForm:
    async with request.form(max_part_size=RECORD_BYTES) as form:
        fields = {key: text for key, text in form.items() if isinstance(text, str)}
        files = [
            (upload.filename[:100], await upload.read(ORDERS_BYTES + 1))
            for upload in form.getlist("file")
            if isinstance(upload, UploadFile) and upload.filename
        ]
        return DeskForm(visitor, table_id, fields, files)


TheDeskForm = Annotated[DeskForm, Depends(_sent)]


def _names(text: str) -> list[str]:
    return list(filter(str.strip, re.split("[,\n]", text)))


def _nothing_sent() -> BadInput:
    return BadInput("there is nothing to read", "Paste some orders, or choose a file")


@router.get("")
def opening() -> Response:
    return page("bobsleigh/desk_opening.html", desk=DESK, **form_context(GAME))


@router.post("")
def open_competition(form: TheForm, visitor: TheVisitor) -> Response:
    course, options = chosen_course(GAME, form), chosen_options(GAME, form)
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
    return see(f"{DESK}/{visitor.adopt(match)}")


@router.get("/{table_id}")
def desk(table_id: str, visitor: TheVisitor, run: int | None = None) -> Response:
    with _postal(visitor, table_id) as table:
        return desk_page(table, FormResult(), run)


@router.post("/{table_id}/web")
def open_to_the_web(table_id: str, visitor: TheVisitor, form: TheForm) -> Response:
    with _postal(visitor, table_id) as table:
        terms = terms_from(form.fields)
        if not table.links():  # An imported file may hold orders that the desk has not noted.
            table.change(lambda match: note_post(match, match.sealed_from()))
        table.open_to_players(terms, _OPENED)
    return see(f"{DESK}/{table_id}")


@router.post("/{table_id}/orders")
def take_orders(sent: TheDeskForm) -> Response:
    def task(match: Match) -> FormResult:
        enter = _names(sent.text("enter"))
        if not (post or enter):
            raise _nothing_sent()
        adjudication.check_run(match, sent.run())
        intake = inbox.receive(match, post, enter)
        told = [
            f"Stored the orders of {count(len(intake.staged), 'bob')}." * bool(intake.staged),
            f"{count(len(intake.held), 'letter')} to look at, below." * bool(intake.held),
            f"Passed over {count(intake.repeats, 'letter')} read before." * bool(intake.repeats),
        ]
        otherwise = "Entered." if enter else "Nothing has changed."
        return FormResult(" ".join(filter(None, told)) or otherwise)

    post = sent.post()
    return sent.answer("orders", task)


@router.post("/{table_id}/inbox")
def deal_with(sent: TheDeskForm) -> Response:
    item, deed = whole_number(sent.fields, "item"), sent.text("do")

    def task(match: Match) -> FormResult:
        if deed == "accept":
            player = sent.text("player") or sent.text("newcomer")
            sheets = read_sheets(sent.fields, competition.setup_of(match).track)
            inbox.accept(match, item, player, sheets, remember="remember" in sent.fields)
            return FormResult(f"Stored the orders of {player}.", form="inbox")
        if deed == "tick":
            inbox.tick_off(match, item)
            return FormResult(form="inbox")
        inbox.set_aside(match, item, deed == "aside")
        where = "set aside" if deed == "aside" else "back"
        return FormResult(f"The letter is {where}.", form="inbox")

    return sent.answer(f"item-{item}", task)


@router.post("/{table_id}/player")
def edit_player(sent: TheDeskForm) -> Response:
    def task(match: Match) -> FormResult:
        addresses = re.split(r"[,;\s]+", sent.text("addresses"))
        name, _ = adjudication.edit_player(match, sent.text("player"), sent.text("new"), addresses)
        return FormResult(f"Saved {name}.")

    return sent.answer(f"player-{whole_number(sent.fields, 'seat')}", task)


@router.post("/{table_id}/run")
def adjudicate(sent: TheDeskForm) -> Response:
    def task(match: Match) -> FormResult:
        adjudication.adjudicate(
            match,
            lines=sent.text("lines") if sent.text("dice") == "typed" else None,
            nmr=_names(sent.text("nmr")),
            force="force" in sent.fields,
            shown=whole_number({"shown": "0"} | sent.fields, "shown"),
            run=sent.run(),
            deadline=sent.text("deadline") or None,
        )
        return FormResult(f"Run {match.state.run} has been raced.")

    return sent.answer("run", task)


@router.post("/{table_id}/deadline")
def set_deadline(sent: TheDeskForm) -> Response:
    def task(match: Match) -> FormResult:
        competition.set_deadline(match, sent.text("deadline"))
        return FormResult("The deadline is set.")

    return sent.answer("deadline", task)


@router.post("/{table_id}/amend")
def amend(sent: TheDeskForm) -> Response:
    def task(match: Match) -> FormResult:
        post, lines = sent.post(), sent.text("lines")
        if not (post or lines):
            raise _nothing_sent()
        if lines:
            adjudication.amend_lines(match, sent.run(), lines)
        receipts = adjudication.amend(match, sent.run(), post)
        done = f"Run {sent.run()} is corrected, and the times are worked out again."
        return FormResult(done, receipts)

    return sent.answer("amend", task)


@router.post("/{table_id}/resign")
def resign(sent: TheDeskForm) -> Response:
    def task(match: Match) -> FormResult:
        return FormResult(f"{adjudication.resign(match, sent.text('player'))} has resigned.")

    return sent.answer("resign", task)


@router.get("/{table_id}/report/{form}")
def download_report(
    table_id: str, form: str, visitor: TheVisitor, run: int | None = None
) -> Response:
    chosen = find_format(form)
    with _postal(visitor, table_id) as table:
        report = report_of(table, run)
        text = chosen.mark + chosen.write(report)
        return download(text, report.title, chosen.suffix, chosen.media_type)


@router.get("/{table_id}/file")
def download_file(table_id: str, visitor: TheVisitor) -> Response:
    with _postal(visitor, table_id) as table:
        match = table.match
        told = _COPIED.format(n=match.state.run + 1)
        return download(table.private_record(told), f"{match.course.name} private", "json")

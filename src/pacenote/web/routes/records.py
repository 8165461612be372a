"""Records and courses, down and up."""

from functools import partial

from fastapi import APIRouter, Response

from pacenote.core.errors import at
from pacenote.core.language import tr
from pacenote.core.record import write_record
from pacenote.files.courses import write_course
from pacenote.hosting import attempts
from pacenote.hosting.host import read_upload
from pacenote.kit.web.forms import TheForm, download, see
from pacenote.kit.web.pages import HEAVY
from pacenote.web.jobs import in_worker
from pacenote.web.visitor import TheVisitor

router = APIRouter()


@router.get("/tables/{table_id}/record", summary="A table's record, less what is still secret")
def download_record(table_id: str, visitor: TheVisitor) -> Response:
    with visitor.at(table_id) as (table, access):
        attempts.before_taking(table, access)
        match = table.match
        record = write_record(match, abandoned=table.meta.closed, whole_options=access.referee)
        return download(record, f"{match.course.name} {match.date}", "json")


@router.get("/tables/{table_id}/course", summary="A table's course, as a course file")
def download_course(table_id: str, visitor: TheVisitor) -> Response:
    with visitor.at(table_id) as (table, _):
        return download(write_course(table.match.course), table.match.course.name, "toml")


@router.post("/records", include_in_schema=False, dependencies=HEAVY)
def upload_record(form: TheForm, visitor: TheVisitor) -> Response:
    name, data = form.file(tr("a record"))
    with at(name):
        table = in_worker(visitor.request, partial(read_upload, data))
    return see(f"/tables/{visitor.upload(table)}/replay")

"""Records and courses, down and up."""

import re
import unicodedata

from fastapi import APIRouter, Response

from pacenote.core.errors import at
from pacenote.core.record import write_record
from pacenote.files.courses import write_course
from pacenote.files.records import parse_record
from pacenote.web.routes.common import TheForm, TheHost, see

router = APIRouter()


def _download(text: str, title: str, kind: str) -> Response:
    """Only plain letters and digits of a user's title reach the header."""
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    name = "-".join(re.findall("[a-z0-9]+", plain)) or "pacenote"
    disposition = {"Content-Disposition": f'attachment; filename="{name}.{kind}"'}
    return Response(text, headers=disposition, media_type=f"application/{kind}")


@router.get("/tables/{table_id}/record", summary="A table's record, less what is still secret")
def download_record(table_id: str, host: TheHost) -> Response:
    with host.table(table_id) as table:
        match = table.match
        return _download(write_record(match), f"{match.course.name} {match.date}", "json")


@router.get("/tables/{table_id}/course", summary="A table's course, as a course file")
def download_course(table_id: str, host: TheHost) -> Response:
    with host.table(table_id) as table:
        return _download(write_course(table.match.course), table.match.course.name, "toml")


@router.post("/records", include_in_schema=False)
def upload_record(form: TheForm, host: TheHost) -> Response:
    name, data = form.file("a record")
    with at(name):
        match = parse_record(data)
    return see(f"/tables/{host.create(match, origin='uploaded')}/replay")

"""Reading a posted form, and answering it."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import UploadFile

from pacenote.core.errors import BadInput, at
from pacenote.core.language import tr, translated
from pacenote.core.names import printable
from pacenote.core.schema import convert


@dataclass(frozen=True)
class Form:
    """A posted form has text fields, and uploads by the names of their fields."""

    fields: dict[str, str]
    uploads: dict[str, tuple[str, bytes]]
    every_upload: Sequence[tuple[str, tuple[str, bytes]]] = ()
    """A field may take several files."""

    def file(self, what: str) -> tuple[str, bytes]:
        """Return the upload's name, which is only ever shown, and its bytes."""
        if "file" not in self.uploads:
            raise BadInput(tr("no file was chosen"), tr("Choose {what}", what=translated(what)))
        return self.uploads["file"]

    def files(self, field: str) -> list[tuple[str, bytes]]:
        return [upload for key, upload in self.every_upload if key == field]


async def _form(request: Request) -> Form:
    async with request.form(max_files=64, max_fields=1100) as form:  # A season, or a club's teams.
        uploads = [
            (key, (printable(upload.filename[:100]), await upload.read()))
            for key, upload in form.multi_items()
            if isinstance(upload, UploadFile) and upload.filename
        ]
        fields = {key: text for key, text in form.items() if isinstance(text, str)}
        return Form(fields, dict(uploads), uploads)


TheForm = Annotated[Form, Depends(_form)]


def whole_number(fields: Mapping[str, str], name: str) -> int:
    with at(name):
        number: int = convert(fields.get(name, "").strip(), int)
    return number


def see(path: str) -> RedirectResponse:
    return RedirectResponse(path, 303)


def download(text: str, title: str, kind: str, media_type: str = "") -> Response:
    """Answer with a file. Only plain letters and digits of its title reach the header."""
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    name = "-".join(re.findall("[a-z0-9]+", plain)) or "pacenote"
    disposition = {"Content-Disposition": f'attachment; filename="{name}.{kind}"'}
    return Response(text, headers=disposition, media_type=media_type or f"application/{kind}")

"""What several routes need."""

import re
import unicodedata
from typing import Annotated

from fastapi import Depends, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException

from pacenote.core.errors import BadInput
from pacenote.core.game import Game
from pacenote.core.names import printable
from pacenote.games import NAMES, find_game
from pacenote.tables.host import Host


def _host(request: Request) -> Host:
    host: Host = request.app.state.host
    return host


def _game(name: str) -> Game:
    if name not in NAMES:
        raise HTTPException(404)
    return find_game(name)


class Form:
    """A posted form: its text fields, and its one file."""

    def __init__(self, fields: dict[str, str], file: tuple[str, bytes] | None) -> None:
        self.fields = fields
        self._file = file

    def file(self, what: str) -> tuple[str, bytes]:
        """The upload's name, which is only ever shown, and its bytes."""
        if self._file is None:
            raise BadInput("no file was chosen", f"Choose {what}")
        return self._file


async def _form(request: Request) -> Form:
    async with request.form(max_files=1) as form:
        upload, file = form.get("file"), None
        if isinstance(upload, UploadFile) and upload.filename:
            file = printable(upload.filename[:100]), await upload.read()
        return Form({key: text for key, text in form.items() if isinstance(text, str)}, file)


TheHost = Annotated[Host, Depends(_host)]
TheGame = Annotated[Game, Depends(_game)]
TheForm = Annotated[Form, Depends(_form)]


def see(path: str) -> RedirectResponse:
    return RedirectResponse(path, 303)


def download(text: str, title: str, kind: str, media_type: str = "") -> Response:
    """Only plain letters and digits of a user's title reach the header."""
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    name = "-".join(re.findall("[a-z0-9]+", plain)) or "pacenote"
    disposition = {"Content-Disposition": f'attachment; filename="{name}.{kind}"'}
    return Response(text, headers=disposition, media_type=media_type or f"application/{kind}")

"""The server's copies of a browser's drafts. Only that browser, or its driver, reaches them."""

import time
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path, Request
from msgspec import structs
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from pacenote.core.errors import BadInput
from pacenote.core.limits import COURSE_BYTES, NAME_LENGTH
from pacenote.core.names import printable
from pacenote.files.disk import check_size
from pacenote.store.drafts import Listed
from pacenote.web.rate_limits import address_of
from pacenote.web.routes.common import TheGame, TheHost
from pacenote.web.visitor import TheVisitor

router = APIRouter(prefix="/drafts")

_LEAST_BYTES = 16 * 1024
"""Any draft counts for this among an address's uploads, so that tiny ones cannot flood."""


class Sent(BaseModel):
    text: str
    name: str
    changed: Annotated[int, Field(ge=0, le=2**53)]


def _browser(visitor: TheVisitor) -> str:
    known_as = visitor.browser
    visitor.recognise()
    if visitor.browser != known_as:
        raise BadInput("this browser sent no cookie", "Allow cookies here, and reload the page")
    return visitor.owner


TheBrowser = Annotated[str, Depends(_browser)]
DraftId = Annotated[str, Path(pattern="^[0-9A-Za-z_-]{1,32}$")]


@router.get("")
def list_drafts(game: TheGame, browser: TheBrowser, host: TheHost) -> list[dict[str, Any]]:
    host.store.drafts.visit(browser, time.time())
    return [structs.asdict(draft) for draft in host.store.drafts.listed(browser, game.name)]


@router.get("/{draft_id}")
def read_draft(
    game: TheGame, draft_id: DraftId, browser: TheBrowser, host: TheHost
) -> dict[str, Any]:
    if (found := host.store.drafts.read(browser, game.name, draft_id)) is None:
        raise HTTPException(404)
    return structs.asdict(found[0]) | {"text": found[1].decode()}


@router.post("/{draft_id}", status_code=204)
def keep_draft(
    game: TheGame,
    draft_id: DraftId,
    browser: TheBrowser,
    host: TheHost,
    request: Request,
    sent: Sent,
) -> None:
    data = sent.text.encode(errors="replace")
    check_size(len(data), COURSE_BYTES)
    request.app.state.limiter.upload(address_of(request), _LEAST_BYTES)
    draft = Listed(draft_id, printable(sent.name[:NAME_LENGTH]), sent.changed)
    host.store.drafts.keep(browser, game.name, draft, data, time.time())


@router.post("/{draft_id}/delete", status_code=204)
def delete_draft(game: TheGame, draft_id: DraftId, browser: TheBrowser, host: TheHost) -> None:
    host.store.drafts.delete(browser, game.name, draft_id)

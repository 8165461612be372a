"""Answers are msgspec structs, which FastAPI neither writes nor describes by itself."""

from typing import Any

import msgspec
from fastapi import FastAPI, Response
from fastapi.openapi.utils import get_openapi

from pacenote.web.api.shapes import Problem

_SCHEMAS = "#/components/schemas/{name}"
_described: set[type] = set()


def answer(struct: object, status: int = 200) -> Response:
    # Markup is a kind of str, which msgspec will not take for one.
    body = msgspec.json.encode(struct, enc_hook=str.__str__)
    return Response(body, status, media_type="application/json")


def _response(kind: type, description: str) -> dict[str, Any]:
    _described.add(kind)
    schema = {"$ref": _SCHEMAS.format(name=kind.__name__)}
    return {"description": description, "content": {"application/json": {"schema": schema}}}


def gives(kind: type, status: int = 200) -> dict[int | str, dict[str, Any]]:
    return {status: _response(kind, "Done.")}


REFUSALS: dict[int | str, dict[str, Any]] = {
    status: _response(Problem, why)
    for status, why in {
        400: "Bad input, or a move that the rules do not allow. Nothing has changed.",
        403: "Your link does not allow it.",
        404: "There is no such table, club, season or round.",
        409: "The table has moved on, or the seat is taken. Look again.",
        413: "The body is too large.",
        422: "The table is damaged.",
        429: "Too many at once. Wait for as long as Retry-After says.",
        503: "The database refused, so nothing has changed. Try again.",
    }.items()
}


def describe(app: FastAPI) -> None:
    def openapi() -> dict[str, Any]:
        if app.openapi_schema is None:
            found = get_openapi(title=app.title, version=app.version, routes=app.routes)
            kinds = sorted(_described, key=lambda kind: kind.__name__)
            found["components"]["schemas"] |= msgspec.json.schema_components(
                kinds, ref_template=_SCHEMAS
            )[1]
            found["components"]["securitySchemes"] = {"link": {"type": "http", "scheme": "bearer"}}
            found["security"] = [{"link": []}, {}]
            app.openapi_schema = found
        return app.openapi_schema

    app.openapi = openapi  # type: ignore[method-assign]

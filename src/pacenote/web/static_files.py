"""Static files, with types that do not depend on the computer that serves them."""

from mimetypes import MimeTypes
from typing import Any

from fastapi.staticfiles import StaticFiles
from starlette.responses import FileResponse, Response

_TYPES = MimeTypes().types_map[True] | {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".webmanifest": "application/manifest+json",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}
"""A new `MimeTypes` has only Python's own list. Windows's registry may call a script plain text."""


class TypedFiles(StaticFiles):
    def __init__(self, package: str, folder: str) -> None:
        super().__init__(packages=[(package, folder)])

    def file_response(self, full_path: Any, *others: Any, **named: Any) -> Response:
        response = super().file_response(full_path, *others, **named)
        if isinstance(response, FileResponse):
            suffix = "." + str(full_path).rpartition(".")[2].lower()
            response.headers["Content-Type"] = _TYPES.get(suffix, "application/octet-stream")
        return response

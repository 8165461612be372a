"""What a home screen and a chat's preview need: the manifest, and the site's own address."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from pacenote.core.language import language as spoken
from pacenote.core.language import speaking, tr
from pacenote.files.catalogues import language_codes, language_named
from pacenote.kit.web.site import find_site
from pacenote.web.visitor import Visitor

router = APIRouter(include_in_schema=False)

_ICONS = ("192", 192, "any"), ("512", 512, "any"), ("maskable", 512, "maskable")


@router.get("/manifest.webmanifest")
def manifest(language: str = "") -> Response:
    with speaking(language_named(language) if language in language_codes() else spoken()):
        described = {
            "id": "/",
            "name": "Pacenote",
            "description": tr(
                "Tabletop racing games in your browser, with friends or against bots."
            ),
            "lang": spoken().tag,
            "start_url": "/",
            "scope": "/",
            "display": "standalone",
            "theme_color": "#1f1b17",
            "background_color": "#ece5d3",
            "icons": [
                {
                    "src": f"/static/icons/{name}.png",
                    "sizes": f"{size}x{size}",
                    "type": "image/png",
                    "purpose": purpose,
                }
                for name, size, purpose in _ICONS
            ],
        }
    return JSONResponse(described, media_type="application/manifest+json")


class SiteMiddleware:
    """It lets any template, an error's too, give its picture an absolute address."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        token = find_site.set(lambda: Visitor(Request(scope)).site)
        try:
            await self.app(scope, receive, send)
        finally:
            find_site.reset(token)

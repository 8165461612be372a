"""Ways in which a page's scripts can fail to start."""

from starlette.responses import Response

from pacenote.web.static_files import TypedFiles

SCRIPT = "text/javascript"
FAULTS = {
    "every script is plain text": (".js", "", "text/plain", 200),
    "a script is blocked": ("/table.js", "", SCRIPT, 403),
    "an import is missing": ("/camera.js", "", SCRIPT, 404),
    "an import is plain text": ("/camera.js", "", "text/plain", 200),
    "the syntax is too new": ("/camera.js", "export class Camera { @@ }", SCRIPT, 200),
    "an export is missing": ("/camera.js", "", SCRIPT, 200),
    "a feature is too new": ("/table.js", "navigator.tomorrow();", SCRIPT, 200),
}


def spoil(monkeypatch, fault):
    ending, text, kind, status = FAULTS[fault]
    sound = TypedFiles.file_response

    def spoiled(self, path, *others):
        if str(path).endswith(ending):
            return Response(text, status, media_type=kind)
        return sound(self, path, *others)

    monkeypatch.setattr(TypedFiles, "file_response", spoiled)

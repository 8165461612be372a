"""A game's own struct, such as a view, as plain words."""

from typing import Any

import msgspec

from pacenote.core.language import tr, translated
from pacenote.core.wording import sentence


def view_fields(view: Any) -> list[tuple[str, str]]:
    """Return a label and a text for each field of a view, but for the seat whose view it is."""
    data = msgspec.to_builtins(view, enc_hook=str)
    fields = data if isinstance(data, dict) else {"position": data}
    fields.pop("seat", None)
    return [
        (sentence(translated(str(name).replace("_", " "))), _text(value))
        for name, value in fields.items()
    ]


def _text(value: object, nested: bool = False) -> str:
    match value:
        case bool():
            return tr("yes") if value else tr("no")
        case None | "" | [] | {} if not value:
            return "–"
        case dict():
            text = ", ".join(f"{key} {_text(each, True)}" for key, each in value.items())
        case list() | tuple():
            text = ", ".join(_text(each, True) for each in value)
        case _:
            return str(value)
    return f"({text})" if nested else text

"""What a struct's type asks of plain data. Readers, forms and the editor all go by this."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import NODEFAULT, Struct, inspect
from msgspec.structs import replace

from pacenote.core.errors import Keys
from pacenote.core.language import tr, translated

_VAST = 1e9
"""This bounds a measure that has no bounds of its own."""


class Shape(Struct, frozen=True):
    """This says what plain data may stand for one type, and for each of its parts."""

    kind: Literal["text", "switch", "whole", "measure", "choice", "list", "table", "any"]
    least: Any = None
    most: Any = None
    """These bound a number, or the length of a text or a list."""
    choices: tuple[str, ...] = ()
    entry: "Shape | None" = None
    fields: Mapping[str, "Shape"] = {}
    struct: type = dict
    nullable: bool = False
    required: bool = True
    default: Any = None
    notes: Mapping[str, Any] = {}
    """These are its `Meta`'s `title`, `description` and `extra`."""

    def at(self, keys: Keys) -> "Shape | None":
        """Return the shape of the value at these keys, or None if there can be none."""
        if not keys:
            return self
        inner = self.entry if isinstance(keys[0], int) else self.fields.get(keys[0])
        return inner.at(keys[1:]) if inner else None

    def place(self, keys: Keys) -> str:
        """Return the keys in words, such as `stage 1, road part 4, inside`."""
        words: list[str] = []
        for depth, key in enumerate(keys):
            if isinstance(key, str):
                words.append(key)
            elif (holder := self.at(keys[:depth])) and "each" in holder.notes:
                words[-1:] = [f"{translated(holder.notes['each'])} {key + 1}"]
            else:
                words.append(tr("entry {number}", number=key + 1))
        return ", ".join(words)


_KNOWN: dict[type, Shape] = {}


def shape_of(kind: type) -> Shape:
    return _KNOWN.get(kind) or _KNOWN.setdefault(kind, _shape(inspect.type_info(kind)))


def _field(field: inspect.Field) -> Shape:
    default = None if field.default is NODEFAULT else field.default
    return replace(_shape(field.type), required=field.required, default=default)


def _shape(info: inspect.Type) -> Shape:
    match info:
        case inspect.Metadata():
            notes = (info.extra_json_schema or {}) | (info.extra or {})
            return replace(inner := _shape(info.type), notes={**inner.notes, **notes})
        case inspect.UnionType(types=(some, inspect.NoneType()) | (inspect.NoneType(), some)):
            return replace(_shape(some), nullable=True)
        case inspect.StructType():
            fields = {field.name: _field(field) for field in info.fields}
            return Shape("table", fields=fields, struct=info.cls)
        case inspect.VarTupleType():
            return Shape("list", info.min_length, info.max_length, entry=_shape(info.item_type))
        case inspect.LiteralType():
            return Shape("choice", choices=tuple(map(str, info.values)))
        case inspect.IntType(gt=None, lt=None):
            return Shape("whole", info.ge, info.le)
        case inspect.FloatType(gt=None, lt=None):
            least = -_VAST if info.ge is None else info.ge
            return Shape("measure", least, _VAST if info.le is None else info.le)
        case inspect.BoolType():
            return Shape("switch")
        case inspect.StrType():
            return Shape("text", most=info.max_length)
        case inspect.AnyType():
            return Shape("any")
    raise TypeError(f"no reader for {info}: write a list as tuple[X, ...], and bounds as ge and le")

"""A course's struct from a faulty file: all its faults, and a stand-in for each bad value.

Entries keep their positions, so that what is drawn can be pointed at and mended.
"""

from typing import Any

import msgspec
from msgspec import inspect

from pacenote.core.errors import BadInput, Keys, nearest, quoted
from pacenote.core.schema import bare, convert_part, describe, fold

UNKNOWN = "?"
"""Stands in for text."""


def salvage(body: dict[str, Any], kind: type) -> tuple[Any, list[BadInput]]:
    faults: list[BadInput] = []
    return _read(body, describe(kind), (), faults), faults


def _read(data: Any, info: inspect.Type, keys: Keys, faults: list[BadInput]) -> Any:
    shape = bare(info)
    if isinstance(shape, inspect.StructType) and isinstance(data, dict):
        return _struct(data, shape, keys, faults)
    try:
        return convert_part(data, info)
    except BadInput as error:
        if not error.keys:
            faults.append(BadInput(error.problem, error.cure, keys=keys))
    if isinstance(shape, inspect.VarTupleType) and isinstance(data, list):
        kept = enumerate(data[: shape.max_length])
        entries = tuple(_read(each, shape.item_type, (*keys, n), faults) for n, each in kept)
        return entries + _stand_in(shape)[len(entries) :]
    if isinstance(shape, inspect.IntType | inspect.FloatType) and isinstance(data, int | float):
        return shape.le if shape.le is not None and data > shape.le else _stand_in(shape)
    return _stand_in(shape)


def _struct(
    data: dict[str, Any], info: inspect.StructType, keys: Keys, faults: list[BadInput]
) -> Any:
    fields, values = {field.name: field for field in info.fields}, {}
    for key, value in data.items():
        if (name := fold(key)) not in fields:
            problem = f"the key {quoted(key)} is unknown"
            faults.append(BadInput(problem, nearest(key, fields), keys=(*keys, key)))
        elif name in values:
            problem = f"the key {quoted(name)} is given twice"
            faults.append(BadInput(problem, "Keep one of them", keys=(*keys, name)))
        else:
            values[name] = _read(value, fields[name].type, (*keys, name), faults)
    for name, field in fields.items():
        if field.required and name not in values:
            faults.append(BadInput("it is missing", "Add it", keys=(*keys, name)))
            values[name] = _stand_in(bare(field.type))
    return info.cls(**values)


def _stand_in(info: inspect.Type) -> Any:
    match info:
        case inspect.StructType():
            needed = (field for field in info.fields if field.default is msgspec.NODEFAULT)
            return info.cls(**{field.name: _stand_in(bare(field.type)) for field in needed})
        case inspect.VarTupleType():
            return (_stand_in(bare(info.item_type)),) * (info.min_length or 0)
        case inspect.LiteralType():
            return info.values[0]
        case inspect.IntType() | inspect.FloatType():
            return info.ge or 0
        case inspect.BoolType():
            return False
    return UNKNOWN

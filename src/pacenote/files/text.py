"""Bytes into text and text into data, however an editor saved them."""

import json
import re
import tomllib
from typing import Any

from charset_normalizer import from_bytes

from pacenote.core.errors import BadInput
from pacenote.core.limits import NESTING

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_TOO_DEEP = f"it is nested more than {NESTING} deep", "Use a file as Pacenote describes it"
_CUT_OFF = "The file may be cut off: finish that entry, or use a whole copy"


def decode(data: bytes) -> str:
    if not data.strip():
        raise BadInput("the file is empty", "Use one that was saved whole")
    best = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if best is None:
        raise BadInput("this is not a text file", "Save it as plain text, in UTF-8")
    return str(best).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def parse_toml(text: str) -> dict[str, Any]:
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        found = re.fullmatch(r"(.*) \(at (.*)\)", str(error), re.DOTALL)
        problem, place = found.groups() if found else (str(error), "")
        cure = _CUT_OFF if "end of" in place else "Check the quotes, commas and brackets there"
        raise BadInput(f"this is not TOML ({problem.lower()})", cure, place) from None
    except RecursionError:
        raise BadInput(*_TOO_DEEP) from None
    except ValueError:
        raise BadInput("a number has thousands of digits", "Shorten it") from None
    _check_depth(data)
    return data


def parse_json(text: str) -> Any:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BadInput(f"this is not JSON ({error.msg.lower()})", _CUT_OFF, place) from None
    except RecursionError:
        raise BadInput(*_TOO_DEEP) from None
    except ValueError:
        raise BadInput("a number has thousands of digits", "Shorten it") from None
    _check_depth(data)
    return data


def _check_depth(data: object) -> None:
    level = [data]
    for _ in range(NESTING + 1):
        nests = [each for each in level if isinstance(each, dict | list)]
        if not nests:
            return
        level = [x for nest in nests for x in (nest.values() if isinstance(nest, dict) else nest)]
    raise BadInput(*_TOO_DEEP)

"""Finds the text that a package marks for translation, and holds a catalogue to it."""

import ast
import re
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from string import Formatter
from typing import Any

from babel.messages import Catalog, Message
from babel.messages.extract import extract_javascript
from jinja2 import Environment, nodes

from pacenote.core.errors import BadInput, quoted
from pacenote.files.catalogues import SCRIPT, forms_of

_LITERALS = {"tr": 1, "tr_later": 1, "tr_as": 2, "tr_n": 2}
_TOML_KEYS = re.compile(r"^# Translate: (.+)$", re.MULTILINE)

_Call = tuple[int, str, Sequence[Any]]
"""A call has a line, a function's name and arguments, which are None unless they are literal."""


def _python(path: Path) -> Iterator[_Call]:
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            literals = [
                each.value if isinstance(each, ast.Constant) else None for each in node.args
            ]
            yield node.lineno, node.func.id, literals


def _template(path: Path) -> Iterator[_Call]:
    for node in Environment().parse(path.read_text("utf-8")).find_all(nodes.Call):
        if isinstance(node.node, nodes.Name):
            literals = [each.value if isinstance(each, nodes.Const) else None for each in node.args]
            yield node.lineno, node.node.name, literals


def _script(path: Path) -> Iterator[_Call]:
    names, options = dict.fromkeys(("tr", "trN")), {"jsx": False, "parse_template_string": True}
    with path.open("rb") as file:
        for line, name, found, _ in extract_javascript(file, names, (), options):  # type: ignore[arg-type]
            literals = found if isinstance(found, tuple) else (found,)
            yield line, "tr_n" if name == "trN" else "tr", literals


def _toml(path: Path) -> Iterator[_Call]:
    """A course's description is marked, as are the keys that a line `# Translate:` lists.

    It may give the key's table too, as in `spoilers.name`.
    """
    text = path.read_text("utf-8")
    keys = {key for line in _TOML_KEYS.findall(text) for key in line.split(", ")}
    keys |= {"description"} if path.parent.name == "courses" else set()
    values: list[tuple[str, Any]] = [("", tomllib.loads(text))]
    for key, value in values:
        if isinstance(value, dict):
            values += ((f"{key}.{inner}", each) for inner, each in value.items())
        elif isinstance(value, list):
            values += ((key, each) for each in value)
        elif isinstance(value, str) and key.endswith(tuple(f".{each}" for each in keys)):
            yield 1, "tr_later", [value]


_READERS = {".py": _python, ".html": _template, ".js": _script, ".toml": _toml}


def marked_in(package: Path) -> Catalog:
    """Return the messages in a package's folder, each with the files that use it."""
    found = Catalog()
    for path in sorted(each for each in package.rglob("*") if each.suffix in _READERS):
        place = path.relative_to(package).as_posix()
        calls = sorted(_READERS[path.suffix](path), key=lambda call: call[0])
        for line, name, arguments in (call for call in calls if call[1] in _LITERALS):
            texts = list(arguments[: _LITERALS[name]])
            if path.suffix == ".js" and not any(texts):
                continue  # Babel takes a function's definition for a call.
            if len(texts) < _LITERALS[name] or not all(isinstance(t, str) and t for t in texts):
                cure = "Write the text out, with a {field} for each part that varies"
                raise BadInput(f"{name} is not given literal text", cure, f"{place}, line {line}")
            context = texts.pop(0) if name == "tr_as" else SCRIPT if path.suffix == ".js" else None
            english = tuple(texts) if name == "tr_n" else texts[0]
            if (known := found.get(texts[0], context)) and known.id != english:
                problem = f"{quoted(texts[0])} has another plural in {known.locations[0][0]}"
                raise BadInput(problem, "Word one of them differently", f"{place}, line {line}")
            found.add(english, locations=[(place, 0)], context=context).flags.clear()
    return found


def faults(catalogue: Catalog, marked: Catalog) -> Iterator[str]:
    """Yield what is missing from a catalogue, stale in it, or would break a page."""
    for wanted in filter(lambda each: each.id, marked):
        found = catalogue.get(wanted.id, wanted.context)
        if found is None or found.id != wanted.id or not all(forms_of(found.string or "")):
            yield f"{_named(wanted)} is not translated"
        elif found.fuzzy:
            yield f"{_named(wanted)} is marked fuzzy: check it, and remove the mark"
        elif not all(_fits(form, forms_of(wanted.id)) for form in forms_of(found.string or "")):
            yield f"{_named(wanted)} must keep its {{fields}} and <tags>, and add no straight quote"
    for each in catalogue:
        if each.id and marked.get(each.id, each.context) is None:
            yield f"{_named(each)} is no longer used"


def _named(message: Message) -> str:
    return quoted(forms_of(message.id)[0])


def _fits(form: str, english: Sequence[str]) -> bool:
    """A plural's form may leave the number out, as in "a flat"."""
    try:
        spare = {("n", "")} if len(english) > 1 else set()
        return any(_fields(form) | spare == _fields(each) | spare for each in english) and any(
            _tags(form) == _tags(each) and form.count('"') <= each.count('"') for each in english
        )
    except ValueError:
        return False


def _fields(text: str) -> set[tuple[str, str]]:
    return {(name, spec or "") for _, name, spec, _ in Formatter().parse(text) if name is not None}


def _tags(text: str) -> list[str]:
    return sorted(re.findall(r"<[^<>]*>|<", text))

"""`mybot.py:Careful` among the seats. This is the only place where a name is run as code."""

import importlib.util
import re
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType

from pacenote.core.errors import BadInput, at, nearest, quoted
from pacenote.core.names import printable
from pacenote.files.disk import is_file
from pacenote.library.own_bots import failure
from pacenote.library.seats import PERSON, SeatGiven, split_seats

_FILE = re.compile(r"(?P<source>.+?\.py)(?::(?P<name>[^:]*)(?::(?P<pick>.*))?)?", re.IGNORECASE)
_MODULE = re.compile(r"(?P<source>\w+(?:\.\w+)+):(?P<name>[^:]*)(?::(?P<pick>.*))?")


def with_own_bots(seats: str) -> list[SeatGiven]:
    """Return the seats of an argument, with a class for each that names one."""
    found = []
    for number, text in enumerate(split_seats(seats), 1):
        with at(f"seat {number}"):
            found.append(own_bot_or_name(text))
    return found


def own_bot_or_name(text: str) -> SeatGiven:
    named = _FILE.fullmatch(text.strip()) or _MODULE.fullmatch(text.strip())
    if not named or text.partition(":")[0].strip().casefold() == PERSON:
        return text
    source, name = named["source"], (named["name"] or "").strip()
    with at(printable(source)):
        module = _run(source, is_path=named.re is _FILE)
        classes = {key: value for key, value in vars(module).items() if isinstance(value, type)}
        bots = [key for key, value in classes.items() if hasattr(value, "choose")]
        if name not in classes:
            problem = f"it has no class {quoted(name)}" if name else "no class is named"
            cure = nearest(name, bots) if bots else "Write one with a method choose(self, turn)"
            if bots and not name:
                cure = f"Write {source}:{bots[-1]}"
            raise BadInput(problem, cure)
    return classes[name] if named["pick"] is None else (classes[name], named["pick"])


def _run(source: str, is_path: bool) -> ModuleType:
    if is_path and not is_file(Path(source).expanduser()):
        raise BadInput("there is no such file", "Check its name and folder")
    try:
        return _from_file(Path(source).expanduser()) if is_path else importlib.import_module(source)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{source}.".startswith(f"{error.name}."):
            raise BadInput("there is no such module", "Install it, or name its file") from None
        raise failure(error, "on loading") from None


def _from_file(path: Path) -> ModuleType:
    """Load a file as Python would, so that it may import its neighbours, hiding no module."""
    path = path.resolve()
    for module in list(sys.modules.values()):
        if getattr(module, "__dict__", {}).get("__file__") == str(path):
            return module
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    name = path.stem
    there = None if name in sys.modules or "." in name else importlib.util.find_spec(name)
    if not there or there.origin != str(path):
        name = f"_own_bots_{len(sys.modules)}"
    loader = SourceFileLoader(name, str(path))
    spec = importlib.util.spec_from_file_location(name, path, loader=loader)
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise
    return module

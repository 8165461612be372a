import io
import json
from dataclasses import dataclass

import pytest

from pacenote.cli import main, saves


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)

    @property
    def refusal(self):
        """The one line that bad input prints."""
        assert (self.code, self.out) == (2, "")
        (line,) = self.err.splitlines()
        return line


class Keys(io.StringIO):
    """Typed lines. `^C` is Ctrl-C, and `watch` is called whenever a line is wanted."""

    def __init__(self, lines, keyboard, watch):
        super().__init__("".join(f"{line}\n" for line in lines))
        self.keyboard = keyboard
        self.watch = watch

    def isatty(self):
        return self.keyboard

    def readline(self, *_):
        self.watch()
        line = super().readline()
        if line == "^C\n":
            raise KeyboardInterrupt
        return line


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(saves, "user_data_path", lambda *_, **__: tmp_path / "data")
    return tmp_path / "data"


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def run(command, *more, typed=(), keyboard=False, watch=lambda: None):
        monkeypatch.setattr("sys.stdin", Keys(typed, keyboard, watch))
        with pytest.raises(SystemExit) as stopped:
            main([*command.split(), *map(str, more)])
        return Ran(stopped.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def lane(tmp_path):
    path = tmp_path / "lane.toml"
    path.write_text(
        'format = 1\ngame = "rallyman"\nname = "Lane"\n[[stages]]\nname = "SS1"\nroad = [\n'
        '{ straight = 3 },\n{ corner = "left", inside = 2 },\n{ straight = 8 },\n]\n'
    )
    return path

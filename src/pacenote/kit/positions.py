"""Positions with no race behind them, written as short codes such as `space=5,gear=3`."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic

from msgspec import Struct

from pacenote.core.errors import BadInput, at, nearest, quoted
from pacenote.core.game import C, P, R

_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}


class Dial(Struct, frozen=True):
    """This is one field of a position's code, as the analysis board offers it."""

    name: str
    label: str
    value: str
    choices: Mapping[str, str] = {}
    """It gives the words for each value. Without any, the value is typed."""
    codes: Mapping[str, str] = {}
    """It gives the whole code for each value that other fields must follow."""


class Positions(ABC, Generic[C, P, R]):
    """A game says here how a position is set up and written. None of it may need the coach."""

    first: str
    """The analysis board opens at this code, which must suit every course."""

    @abstractmethod
    def set_up(self, layout: C, options: P, code: str) -> tuple[R, Any]:
        """Return rules for as many seats as the code has, and its state, or raise `BadInput`."""

    @abstractmethod
    def write(self, rules: R, state: Any, seat: int) -> str | None:
        """Return the code of where a seat stands, or None at a moment that no code gives."""

    @abstractmethod
    def dials(self, rules: R, state: Any, seat: int) -> Sequence[Dial]:
        """Return the fields of a state that has a code. Their values together make that code."""


def numbers(least: int, most: int) -> dict[str, str]:
    """Return a dial's choices for a run of numbers."""
    return {str(number): str(number) for number in range(least, most + 1)}


def read_code(
    code: str, readers: Mapping[str, Callable[[str], object]], example: str
) -> dict[str, Any]:
    """Return the fields that a code gives, each read by its own reader, or raise `BadInput`."""
    fields: dict[str, object] = {}
    with at("position"):
        for pair in re.findall(r"[^\s,;&]+", "=".join(map(str.strip, code.casefold().split("=")))):
            name, equals, value = pair.partition("=")
            if not (name and equals and value):
                cure = f"Write one such as {example!r}"
                if fields and pair.isdecimal():
                    cure = "Join a field's numbers with +, which in an address is %2B"
                raise BadInput(f"{quoted(pair)} is not a field with its value", cure)
            if name not in readers:
                meant = [f"{name}1"] if f"{name}1" in readers else readers
                raise BadInput(f"there is no field {quoted(name)}", nearest(name, meant))
            if name in fields:
                raise BadInput("it is given twice", "Give it once", name)
            with at(name):
                fields[name] = readers[name](value)
    return fields


def read_number(value: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,9}", value):
        raise BadInput(f"{quoted(value)} is not a small whole number", "Write one such as 2")
    return int(value)


def read_numbers(value: str) -> tuple[int, ...]:
    """Read numbers that are joined by `+`, or `no` for none."""
    return () if value == "no" else tuple(map(read_number, value.split("+")))


def read_answer(value: str) -> bool:
    if value not in _ANSWERS:
        raise BadInput(f"{quoted(value)} is neither yes nor no", "Write yes or no")
    return _ANSWERS[value]


def write_value(value: object) -> str:
    if isinstance(value, tuple):
        return "+".join(map(str, value)) or "no"
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def write_code(fields: Mapping[str, object]) -> str:
    return ",".join(f"{name}={write_value(value)}" for name, value in fields.items())


def within(name: str, value: int, least: int, most: int) -> None:
    """Raise `BadInput` unless a field's value is in its range."""
    if not least <= value <= most:
        cure = f"Give {least} to {most}" if least < most else f"Give {least}"
        raise BadInput(f"{quoted(value)} is out of range", cure, name)

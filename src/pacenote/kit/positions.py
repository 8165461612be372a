"""Positions with no race behind them, written as short codes such as `space=5,gear=3`."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic

from msgspec import Struct

from pacenote.core.errors import BadInput, at, nearest, quoted
from pacenote.core.game import C, P, R
from pacenote.core.language import tr

_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}


class Dial(Struct, frozen=True):
    """This is one field of a position's code, as the analysis board offers it.

    Its label and the words for its choices are translated.
    """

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
                cure = tr("Write one such as {example}", example=repr(example))
                if fields and pair.isdecimal():
                    cure = tr("Join a field's numbers with +, which in an address is %2B")
                raise BadInput(tr("{text} is not a field with its value", text=quoted(pair)), cure)
            if name not in readers:
                meant = [f"{name}1"] if f"{name}1" in readers else readers
                raise BadInput(
                    tr("there is no field {name}", name=quoted(name)), nearest(name, meant)
                )
            if name in fields:
                raise BadInput(tr("it is given twice"), tr("Give it once"), name)
            with at(name):
                fields[name] = readers[name](value)
    return fields


def read_number(value: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,9}", value):
        raise BadInput(
            tr("{text} is not a small whole number", text=quoted(value)),
            tr("Write one such as {example}", example=2),
        )
    return int(value)


def read_numbers(value: str) -> tuple[int, ...]:
    """Read numbers that are joined by `+`, or `no` for none."""
    return () if value == "no" else tuple(map(read_number, value.split("+")))


def read_answer(value: str) -> bool:
    if value not in _ANSWERS:
        raise BadInput(
            tr("{text} is neither yes nor no", text=quoted(value)), tr("Write yes or no")
        )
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
        cure = (
            tr("Give {least} to {most}", least=least, most=most)
            if least < most
            else tr("Give {least}", least=least)
        )
        raise BadInput(tr("{value} is out of range", value=quoted(value)), cure, name)

"""An author's slips, found in a trial race so that no real race pays for the checks."""

from random import Random
from typing import Any

from pacenote.core.chance import Die, Roll
from pacenote.core.errors import BadInput
from pacenote.core.protocol import Decide, Pending, Result, fields_of
from pacenote.kit.rules import SimpleRules

AnySimpleRules = SimpleRules[Any, Any, Any]

_MOST_STEPS = 300


class Slip(BadInput):
    """A method of a game's rules gives the wrong kind of thing."""

    @classmethod
    def of(cls, method: Any, gives: str, cure: str) -> "Slip":
        code = getattr(method, "__code__", None)
        place = f"{code.co_filename}, line {code.co_firstlineno}" if code else ""
        return cls(f"`{getattr(method, '__name__', method)}` gives {gives}", cure, place)


def try_out(rules: AnySimpleRules, seed: int = 0) -> None:
    """Play the start of a race at random, and raise `Slip` at the first that is found."""
    chance, state = Random(seed), _value(rules.opening, rules.opening())
    for _ in range(_MOST_STEPS):
        pending = _pending(rules, state)
        _check_progress(rules, _value(rules.view, rules.view(state, None)))
        if isinstance(pending, Decide):
            seat = chance.choice(pending.seats)
            moves = rules.choices(_value(rules.view, rules.view(state, seat)))
            if isinstance(moves, str) or not hasattr(moves, "__getitem__") or not moves:
                raise Slip.of(rules.choices, repr(moves), "Give a tuple of at least one move")
            if rules.takes_resignations:
                _next_state(rules.resigned, state, seat)
            state = _next_state(rules.decided, state, seat, chance.choice(moves))
        elif isinstance(pending, Roll):
            faces = tuple(chance.choice(die.faces) for die in pending.dice)
            state = _next_state(rules.rolled, state, faces)
        else:
            return


def _pending(rules: AnySimpleRules, state: Any) -> Pending:
    pending, cure = rules.pending(state), ""
    if isinstance(pending, Decide):
        if not _several(pending.seats, int) or not {*pending.seats} <= {*range(rules.seats)}:
            cure = "Give it a tuple of seats, counted from 0, such as Decide((seat,))"
    elif isinstance(pending, Roll):
        if not _several(pending.dice, Die):
            cure = "Give it a tuple of dice, such as Roll(what, seat, (die,))"
        elif odd := [die for die in pending.dice if not _several(die.faces, str)]:
            cure = 'Write each face as text, such as "1", and read it with int(faces[0])'
            raise Slip.of(rules.pending, f"{odd[0].name} with the faces {odd[0].faces}", cure)
    elif not isinstance(pending, Result):
        cure = "Return a Decide, a Roll or ranking(scores)"
    if cure:
        raise Slip.of(rules.pending, repr(pending), cure)
    return pending


def _several(given: object, kind: type) -> bool:
    """Say whether this is a sequence of one or more of a kind."""
    listed = given if isinstance(given, tuple | list | range) else ()
    return bool(listed) and all(isinstance(each, kind) for each in listed)


def _next_state(method: Any, *arguments: object) -> Any:
    match given := method(*arguments):
        case (state, [*_]):
            return _value(method, state)
    cure = "Return the next state and a list of events, such as `return state, []`"
    raise Slip.of(method, repr(given), cure)


def _value(method: Any, value: Any) -> Any:
    if part := mutable_part(value):
        raise Slip.of(method, part, "Build states and views of frozen structs and tuples")
    return value


def mutable_part(value: Any, path: str = "") -> str:
    """Name the part of a state or a view that can be changed, if one can."""
    try:
        hash(value)
    except TypeError:
        path, items = path or type(value).__name__, value if isinstance(value, tuple) else ()
        parts = [(each, f"{path}.{name}") for name, each in fields_of(value).items()]
        parts += [(each, f"{path}[{index}]") for index, each in enumerate(items)]
        within = filter(None, (mutable_part(*part) for part in parts))
        return next(within, f"a changeable {type(value).__name__} as {path}")
    return ""


def _check_progress(rules: AnySimpleRules, view: Any) -> None:
    if progress := rules.progress(view):
        if not _several(progress.spaces, int) or len(progress.spaces) != rules.seats:
            cure = "Give a tuple with a whole number for each seat"
            raise Slip.of(rules.progress, f"the spaces {progress.spaces!r}", cure)
        if progress.notes and not _several(progress.notes, str):
            cure = "Give a tuple with a text for each seat"
            raise Slip.of(rules.progress, f"the notes {progress.notes!r}", cure)

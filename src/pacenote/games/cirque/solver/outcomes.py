"""The ways that a roll can fall, with those that the rules treat alike taken together."""

from collections.abc import Callable, Hashable

from pacenote.core.chance import Roll
from pacenote.games.cirque import phases

Faces = tuple[str, ...]


def outcomes(roll: Roll, phase: phases.Task) -> list[tuple[Faces, float]]:
    """Return one outcome of each kind, with the chance of that kind."""
    kind = _what_matters(phase)
    so_far: dict[Hashable, tuple[Faces, float]] = {(): ((), 1.0)}
    for die in roll.dice:
        before, so_far, total = so_far.values(), {}, sum(die.weights)
        for faces, chance in before:
            for face, weight in zip(die.faces, die.weights, strict=True):
                longer = (*faces, face)
                sample, already = so_far.get(kind(longer), (longer, 0.0))
                so_far[kind(longer)] = sample, already + chance * weight / total
    return list(so_far.values())


def _what_matters(phase: phases.Task) -> Callable[[Faces], Hashable]:
    match phase:
        case phases.MoveRolling() | phases.Fuelling() | phases.BadThingRolling():
            return lambda faces: sum(map(int, faces))
        case phases.Checking() | phases.FortuneRolling():
            return lambda faces: (min(faces), max(faces))
        case phases.Saving():
            return lambda faces: "1" in faces
        case phases.Ramming(dice=dice) | phases.Fighting(dice=dice):
            return lambda faces: ("6" in faces[:dice], "6" in faces[dice:])
        case phases.QuestionDrawing():
            return lambda faces: None
    return lambda faces: faces

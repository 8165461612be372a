"""This reads best lines that a game master rolled with real dice: `3,4,2,1+6,5,3,2,4`."""

import re

from pacenote.core.errors import BadInput, quoted
from pacenote.core.wording import count
from pacenote.games.bobsleigh.course import Track
from pacenote.games.bobsleigh.desk.parser.orders import corner_title
from pacenote.games.bobsleigh.desk.parser.tokens import name_key
from pacenote.games.bobsleigh.rules.best_lines import DICE, can_give

Faces = tuple[str, ...]


def example_rolls(track: Track) -> str:
    return ",".join("+".join("34"[: len(DICE[corner.kind])]) for corner in track.corners)


def read_rolls(text: str, track: Track) -> tuple[list[Faces], list[BadInput]]:
    """Return each corner's roll, and every fault."""
    parts = re.split(r" ?[,;|] ?| ", re.sub(r" ?\+ ?", "+", name_key(text)).strip(",;| "))
    rolls = [tuple(part.split("+")) for part in parts]
    if len(rolls) != len(track.corners):
        example = example_rolls(track)
        given = count(len(rolls) if text.strip() else 0, "roll")
        problem = f"{given} given, and the course has {count(len(track.corners), 'corner')}"
        return [], [BadInput(problem, f"Give one for each, as in {example}", "best lines")]
    faults = []
    for index, (faces, corner) in enumerate(zip(rolls, track.corners, strict=True)):
        if not can_give(corner.kind, faces):
            dice = DICE[corner.kind]
            span = f"from {dice[0].faces[0]} to {dice[0].faces[-1]}"
            cure = f"It takes {dice[0].name}: give one number {span}"
            if len(dice) > 1:
                cure = f"It is a combination: give two numbers {span}, as in 1+6"
            problem = f"{corner_title(track, index)} cannot give {quoted(parts[index])}"
            faults.append(BadInput(problem, cure, "best lines"))
    return rolls, faults

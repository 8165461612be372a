"""A pilot's moves.

enter The Iron Duchess      steam ahead      left 30 at 4.5, brake at 12, ram      attack 3 wheels
"""

import re

from pacenote.core.errors import IllegalMove, nearest, quoted
from pacenote.core.language import (
    tr,
    tr_later,
    translated,
)
from pacenote.games.cirque import gallery, moves
from pacenote.games.cirque.moves import PARTS, Move, Part
from pacenote.games.cirque.notation import builds
from pacenote.games.cirque.notation.figures import (
    LENGTH,
    WHOLE,
    read_heading,
    read_length,
    read_seat,
    tidy,
)
from pacenote.games.cirque.pack import CATEGORIES, Pack
from pacenote.games.cirque.pose import inches

_FACING = rf"(?:,? facing {WHOLE})?"
_MANHANDLE = re.compile(rf"manhandle(?: {LENGTH} towards? {WHOLE})?{_FACING}")
_RIGHT = re.compile(rf"right{_FACING}")
_ATTACK = re.compile(rf"attack (?:seat )?{WHOLE} (\w+)")
_ANSWER = re.compile(rf"answer {WHOLE}")
_CLAUSE = re.compile(
    rf"(?:(left|right|l|r) ?{WHOLE}°?(?: ?(?:at|@) ?{LENGTH})?"
    rf"|brake(?: at)? {LENGTH}|(ram)|straight)"
    r"(?:[,;] ?| |$)(?:then |and )?"
)
_PLOT_CURE = tr_later("Write such as 'straight' or 'left 30 at 4.5, brake at 12, ram'")
_CURES = {
    "manhandle": tr_later("Write such as 'manhandle 3 toward 90 facing 45'"),
    "attack": tr_later("Write such as 'attack 3 wheels'"),
    "answer": tr_later("Write such as 'answer 2'"),
} | dict.fromkeys(("left", "right", "straight", "brake", "ram"), _PLOT_CURE)


def write_move(pack: Pack, move: Move) -> str:
    match move:
        case moves.Enter(conveyance) if conveyance in pack.gallery:
            return f"enter {conveyance.name}"
        case moves.Enter(conveyance):
            return f"build {builds.write(conveyance)}"
        case moves.Act(action):
            return action
        case moves.Mend():
            return "mend"
        case moves.Manhandle(toward, distance, facing):
            way = f" {inches(distance)} toward {toward}" if distance or toward else ""
            return f"manhandle{way}{_facing(facing)}"
        case moves.Right(facing):
            return f"right{_facing(facing)}"
        case moves.Plot():
            return _write_plot(move)
        case moves.Attack(target, part):
            return f"attack {target + 1} {part}"
        case moves.Pass():
            return "pass"
        case moves.Answer(choice):
            return f"answer {choice + 1}"


def _facing(heading: int | None) -> str:
    return "" if heading is None else f" facing {heading}"


def _write_plot(plot: moves.Plot) -> str:
    clauses = [
        f"{'right' if turn.degrees > 0 else 'left'} {abs(turn.degrees)} at {inches(turn.at)}"
        for turn in plot.turns
    ] or ["straight"]
    if plot.brake_at is not None:
        clauses.append(f"brake at {inches(plot.brake_at)}")
    return ", ".join(clauses + ["ram"] * plot.ram)


def read_move(pack: Pack, text: str) -> Move:
    words = tidy(text)
    first, _, rest = " ".join(text.split()).partition(" ")
    actions = [action.name for each in CATEGORIES for action in pack.sheet(each).actions]
    if action := next((name for name in actions if tidy(name) == words), None):
        return moves.Act(action)
    if words in ("mend", "pass"):
        return moves.Mend() if words == "mend" else moves.Pass()
    if first.casefold() == "enter":
        return moves.Enter(gallery.checked(pack, gallery.find(pack, rest)))
    if first.casefold() == "build":
        return moves.Enter(gallery.checked(pack, builds.read(pack, rest)))
    if move := _read_figures(words):
        return move
    cure = translated(_CURES.get(first.casefold(), ""))
    cure = cure or nearest(text.strip(), [*actions, "mend", "pass"])
    raise IllegalMove(tr("{text} is not a move", text=quoted(text.strip())), cure)


def _read_figures(words: str) -> Move | None:
    if found := _MANHANDLE.fullmatch(words):
        distance, toward, facing = found.groups()
        way, length = read_heading(toward or "0"), read_length(distance or "0")
        return moves.Manhandle(way, length, _turned(facing))
    if found := _RIGHT.fullmatch(words):
        return moves.Right(_turned(found[1]))
    if found := _ANSWER.fullmatch(words):
        return moves.Answer(int(found[1]) - 1)
    if found := _ATTACK.fullmatch(words):
        return moves.Attack(read_seat(found[1]), read_part(found[2]))
    return _read_plot(words)


def read_part(word: str) -> Part:
    if word not in PARTS:
        raise IllegalMove(tr("{text} cannot be attacked", text=quoted(word)), nearest(word, PARTS))
    return PARTS[PARTS.index(word)]


def _turned(facing: str | None) -> int | None:
    return None if facing is None else read_heading(facing)


def _read_plot(words: str) -> moves.Plot | None:
    turns, brake_at, ram, position = [], None, False, 0
    while found := _CLAUSE.match(words, position):
        side, degrees, at, brake, rams = found.groups()
        if side:
            sign = 1 if side[0] == "r" else -1
            turns.append(moves.Turn(read_length(at or "0"), sign * int(degrees)))
        elif brake and brake_at is not None:
            return None
        elif brake:
            brake_at = read_length(brake)
        ram, position = ram or bool(rams), found.end()
    return moves.Plot(tuple(turns), brake_at, ram) if words and position == len(words) else None

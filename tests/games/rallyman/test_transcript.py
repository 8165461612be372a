"""One whole race, step by step and in words, so that any change to either shows in a diff.

The steps are replayed from the transcript itself, so it outlives changes to the bots. To reword it
after a change that was meant: python -m tests.games.rallyman.test_transcript
"""

from pathlib import Path

from pacenote.core.game import read_course
from pacenote.core.match import Dice, Match, Seat
from pacenote.files.text import parse_toml
from pacenote.games.rallyman.options import Options
from pacenote.kit.registry import find_game

FOLDER = Path(__file__).parent / "golden"
TRANSCRIPT = FOLDER / "two-valleys.txt"


def new_match():
    seats = [Seat(name) for name in ("Ada", "Bo", "Cy")]
    keys = parse_toml((FOLDER / "two-valleys.toml").read_text(encoding="utf-8"))
    return Match(read_course(keys, find_game), Options(start_order="lot"), seats, Dice.seeded(0))


def replayed():
    match = new_match()
    for line in TRANSCRIPT.read_text(encoding="utf-8").splitlines():
        if not line.startswith(" "):
            match.play_text(line)
    return match


def transcript(match):
    lines = []
    for step in match.steps:
        lines += [match.text(step), *(f"    {line}" for line in match.narrate(step))]
    for row in match.pending.standings:
        outcome = f"{row.seconds} s" if row.finished else f"retired, {row.reason}"
        lines.append(f"  {row.place}. {match.names[row.seat]}: {outcome}")
    return "\n".join(lines) + "\n"


def test_the_golden_race_reads_as_it_did():
    assert transcript(replayed()) == TRANSCRIPT.read_text(encoding="utf-8")


if __name__ == "__main__":
    TRANSCRIPT.write_text(transcript(replayed()), encoding="utf-8")

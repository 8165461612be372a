from collections.abc import Sequence

from rich.text import Text

from pacenote.games.grandprix.effects import SPEEDS
from pacenote.games.grandprix.preview import Outlook
from pacenote.games.grandprix.rules.race import Setup
from pacenote.games.grandprix.state import State

_CELL = 5
_BEHIND = 3
_MARKERS_LISTED = 3


def track_strip(setup: Setup, race: State, outlooks: Sequence[Outlook], width: int) -> Text:
    beyond, cells = setup.length + 1, max(width // _CELL, 1)
    here = 0 if race.driver is None else race.spaces[race.driver]
    first = max(0, min(here - min(_BEHIND, max(cells - 7, 0)), beyond + 1 - cells))
    shown = range(first, min(first + cells, beyond + 1))
    stickers = dict.fromkeys(shown, "")
    for each in outlooks:
        space = min(each.sticker, beyond)
        stickers[space] = stickers.get(space, "") + each.speed[0].upper()
    queues = [race.queue(space) for space in shown]
    rows = [
        ([{0: "grid", beyond: "flag"}.get(space, str(space)) for space in shown], "dim"),
        (["==!==" if space in setup.markers else "-----" for space in shown], "yellow"),
        *(
            ([f"#{queue[place] + 1}" if queue[place:] else "" for queue in queues], "bold")
            for place in range(max(map(len, queues)))
        ),
        ([stickers[space] for space in shown], "bold cyan"),
    ]
    lines = (
        Text("".join(cell.center(_CELL) for cell in row).rstrip(), style) for row, style in rows
    )
    return Text("\n", no_wrap=True).join(lines)


def markers_ahead(setup: Setup, race: State) -> Text:
    here = 0 if race.driver is None else race.spaces[race.driver]
    lines = [
        f"{hazard.space:>4}  {hazard.name}: "
        + ", ".join(f"{speed} {hazard.effect(speed)}" for speed in SPEEDS)
        for hazard in [each for each in setup.track.hazards if each.space > here][:_MARKERS_LISTED]
    ]
    return Text("\n".join(lines) or "No markers between here and the flag.")

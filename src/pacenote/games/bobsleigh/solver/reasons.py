from pacenote.core.chance import percent
from pacenote.core.wording import count
from pacenote.games.bobsleigh.notation import write_time
from pacenote.games.bobsleigh.odds import RunOdds, number_chances
from pacenote.games.bobsleigh.orders import Orders, Push
from pacenote.games.bobsleigh.solver.planner import Planner
from pacenote.games.bobsleigh.state import Bob


def _push(start: Push, segments: int, later: int) -> str:
    size, worth = start.hundredths, start.hundredths * segments
    if start.kind == "standard":
        return "The standard push leaves every point for the corners"
    if start.kind == "ease":
        return f"Easing up costs {write_time(worth)} s and brings {2 * size} points"
    if start.kind == "permanent" and later:
        saved = f"{write_time(worth)} s in this run and {write_time(worth * later)} s later"
        return f"A permanent cut of {size} saves {saved}"
    return f"A cut of {size} saves {write_time(worth)} s in this run"


def reason(planner: Planner, bob: Bob, orders: Orders, odds: RunOdds) -> str:
    later = planner.setup.options.runs - len(bob.descents) - 1
    named = zip(planner.setup.track.corners, orders.corners, strict=True)
    bought = [number_chances(corner.kind)[n - 1] for corner, take in named for n in take.numbers]
    lines = sum(take.tight for take in orders.corners)
    tight = count(lines, "tight line") if lines else "only safe lines"
    corners = f"it buys {count(len(bought), 'number') if bought else 'no number'}"
    if later and bought:
        corners += f" (about {float(sum(bought)):.1f} will become fixed)"
    risk = f"crashes {percent(odds.crash)} of the time" if odds.crash else "cannot crash"
    return f"{_push(orders.push, planner.segments, later)}; {corners}, takes {tight} and {risk}."

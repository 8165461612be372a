from pacenote.core.chance import percent
from pacenote.core.language import tr, tr_n
from pacenote.games.bobsleigh.notation import write_time
from pacenote.games.bobsleigh.odds import RunOdds, number_chances
from pacenote.games.bobsleigh.orders import Orders, Push
from pacenote.games.bobsleigh.solver.planner import Planner
from pacenote.games.bobsleigh.state import Bob


def _push(start: Push, segments: int, later: int) -> str:
    size, worth = start.hundredths, start.hundredths * segments
    said = {"size": size, "time": write_time(worth)}
    if start.kind == "standard":
        return tr("The standard push leaves every point for the corners")
    if start.kind == "ease":
        return tr("Easing up costs {time} s and brings {n} points", n=2 * size, **said)
    if start.kind == "permanent" and later:
        said["later"] = write_time(worth * later)
        return tr(
            "A permanent cut of {size} saves {time} s in this run and {later} s later", **said
        )
    return tr("A cut of {size} saves {time} s in this run", **said)


def reason(planner: Planner, bob: Bob, orders: Orders, odds: RunOdds) -> str:
    later = planner.setup.options.runs - len(bob.descents) - 1
    named = zip(planner.setup.track.corners, orders.corners, strict=True)
    bought = [number_chances(corner.kind)[n - 1] for corner, take in named for n in take.numbers]
    lines = sum(take.tight for take in orders.corners)
    tight = tr_n("takes {n} tight line", "takes {n} tight lines", lines)
    numbers = tr_n("buys {n} number", "buys {n} numbers", len(bought))
    if later and bought:
        numbers += " " + tr("(about {mean:.1f} will become fixed)", mean=float(sum(bought)))
    risk = tr("crashes {chance} of the time", chance=percent(odds.crash))
    return tr(
        "{push}; it {numbers}, {lines} and {risk}.",
        push=_push(orders.push, planner.segments, later),
        numbers=numbers if bought else tr("buys no number"),
        lines=tight if lines else tr("takes only safe lines"),
        risk=risk if odds.crash else tr("cannot crash"),
    )

"""Events in words."""

from collections.abc import Sequence

from pacenote.core.protocol import Event
from pacenote.core.wording import listed
from pacenote.games.rallyman import events
from pacenote.games.rallyman.hand import GAS, dice_in, die_name
from pacenote.games.rallyman.notation import write_die
from pacenote.games.rallyman.road import Road
from pacenote.games.rallyman.rules.engine import Engine
from pacenote.kit.times import clock

_CAUSES = {
    "hazards": "has one hazard too many",
    "jump": "lands the jump badly",
    "corner": "is too fast for the corner",
    "bump": "flies far too long",
}
_CARDS = {
    "clean": "gets through the shortcut cleanly",
    "dirt": "drags dirt onto the corner: it is slower for those who follow",
    "flat": "picks up a flat on the shortcut",
}
RETIREMENTS = {
    "too fast": "crashed out at a corner",
    "damage": "five damage",
    "flats": "a third flat",
    "resigned": "resigned",
}


def where(road: Road, space: int) -> str:
    spot = road.spaces[space]
    if corner := spot.corner:
        name = spot.part.name or f"the {corner.turns} corner at {spot.place}"
        if spot.kind == "slide":
            return f"slide {corner.slide.index(space) + 1} of {name}"
        return f"the {spot.kind} of {name}"
    names = {"start": "the start", "finish": "the finish", "bump": f"the bump at {spot.place}"}
    return names.get(spot.kind, f"space {spot.place}")


def narrate(engine: Engine, names: Sequence[str], event: Event) -> str:
    if isinstance(event, events.CarEvent):
        return f"{names[event.seat]} {_deed(engine, event)}."
    roads = engine.setup.roads
    match event:
        case events.LotsDrawn(order):
            return f"The lot gives the order: {', '.join(names[seat] for seat in order)}."
        case events.WeatherRolled(stage, snowy):
            zones = zip(roads[stage].zones, snowy, strict=True)
            white = [zone.name or "the whole stage" for zone, snow in zones if snow]
            return f"Snow is falling on {listed(white)}." if white else "The skies are clear."
        case events.StageStarted(stage, order):
            starters = ", ".join(names[seat] for seat in order)
            return f"Stage {stage + 1}, {roads[stage].name}. Starting order: {starters}."
        case events.StageEnded(stage, winners):
            return _won(names, winners, f"stage {stage + 1}")
        case events.RallyEnded(winners):
            return _won(names, winners, "the rally")
        case events.Serviced():
            return "Assistance: damage and flats are mended, and the spare is restored."
    raise TypeError(f"no words for {event!r}")


def _won(names: Sequence[str], winners: Sequence[int], what: str) -> str:
    if not winners:
        return f"Nobody finishes {what}."
    verb = "completes" if len(names) == 1 else "wins" if len(winners) == 1 else "share"
    return f"{listed([names[seat] for seat in winners])} {verb} {what}."


def _deed(engine: Engine, event: events.CarEvent) -> str:
    match event:
        case events.TyresFitted(tyres=tyres):
            return f"fits {tyres} tyres"
        case events.Mended(seconds=seconds):
            return "fits the spare" + (f": {seconds} s" if seconds else "")
        case events.AttackRolled(hand=hand, showing=showing):
            hazards = [die_name(die) for die in dice_in(showing)]
            seen = f"a hazard on {listed(hazards)}" if hazards else "no hazards"
            return f"attacks with {' '.join(map(write_die, dice_in(hand)))}, and rolls {seen}"
        case events.Drove(die=die, face=face):
            verb = "secures" if face == "secured" else "plays"
            played = "gas" if die == GAS else f"gear {die}"
            target = where(engine.setup.roads[event.stage], event.target)
            return f"{verb} {played} to {target}" + (": a hazard" if face == "hazard" else "")
        case events.SisuPlayed():
            return "plays Sisu, and holds it together"
        case events.CardDrawn(card="flat") if engine.setup.options.shakedown:
            return "draws a flat, which a shakedown ignores"
        case events.CardDrawn(card=card):
            return _CARDS[card]
        case events.GasGivenUp(hazard=hazard):
            return "gives up a gas die" + (", with its hazard" if hazard else "")
        case events.LostControl(cause=cause, seconds=seconds):
            cost = "one damage, over the line" if event.finishing else f"{seconds} s"
            return f"{_CAUSES[cause]}, and loses control: {cost}"
        case events.Spun():
            return "spins"
        case events.WentOff(side=side, damage=damage):
            return f"goes off to the {side}: {damage or 'no'} damage"
        case events.Thrown(onto_shortcut=onto):
            return "is thrown onto the shortcut" if onto else "is thrown back onto the corner"
        case events.CardTaken(gear=gear, seconds=seconds, moved=moved):
            return f"{'ends the turn' if moved else 'is held up'} in gear {gear}: {seconds} s"
        case events.SplitTimed(checkpoint=checkpoint, seconds=seconds):
            return f"is timed at checkpoint {checkpoint + 1}: {clock(seconds)}"
        case events.Finished(seconds=seconds, markers=markers):
            made = f" ({clock(seconds + markers)} of cards, less {markers} s of markers)"
            return f"finishes the stage in {clock(seconds)}{made if markers else ''}"
        case events.Retired(reason=reason):
            return "resigns" if reason == "resigned" else f"retires: {RETIREMENTS[reason]}"
        case events.Rejoined(stage=stage, seconds=seconds):
            penalty = clock(engine.setup.options.rejoin_seconds)
            timed = f"takes a penalty of {penalty}, for a stage time of {clock(seconds)}"
            if stage + 1 == len(engine.setup.roads):
                return timed
            return f"{timed}, and will rejoin with a repaired car"
    raise TypeError(f"no words for {event!r}")

"""Events in words."""

from collections.abc import Sequence

from pacenote.core.language import tr, tr_as, tr_later, tr_n, translated
from pacenote.core.protocol import Event
from pacenote.core.wording import listed, ordinal
from pacenote.games.rallyman import events
from pacenote.games.rallyman.hand import GAS, dice_in
from pacenote.games.rallyman.road import Road, Space
from pacenote.games.rallyman.rules.engine import Engine
from pacenote.kit.times import clock

RETIREMENTS = {
    "too fast": tr_later("crashed out at a corner"),
    "damage": tr_later("five damage"),
    "flats": tr_later("a third flat"),
    "resigned": tr_later("resigned"),
}


def gear_name(gear: int) -> str:
    """Name a gear as it follows "in". A gear's ordinal need not be a place's."""
    if gear < 2:
        return tr_as("after 'in'", "1st") if gear else tr_as("after 'in'", "neutral")
    return tr_as("after 'in'", "{nth}", nth=ordinal(gear))


def die_word(die: int) -> str:
    return tr_as("a die in a line", "gas") if die == GAS else str(die)


def gear_words(gear: int) -> str:
    """Name a gear as it follows "in"."""
    if gear < 2:
        return tr_as("after 'in'", "gear 1") if gear else tr_as("after 'in'", "gear 0")
    return tr_as("after 'in'", "gear {gear}", gear=gear)


def where(road: Road, space: int) -> str:
    spot = road.spaces[space]
    match spot.kind:
        case "start":
            return tr_as("a place", "the start")
        case "finish":
            return tr_as("a place", "the finish")
        case "bump":
            return tr("the bump at {space}", space=spot.place)
        case "inside":
            return tr("the inside of {corner}", corner=_corner(spot))
        case "shortcut":
            return tr("the shortcut of {corner}", corner=_corner(spot))
        case "slide" if spot.corner:
            number = spot.corner.slide.index(space) + 1
            return tr("slide {number} of {corner}", number=number, corner=_corner(spot))
    return tr_as("a place", "space {space}", space=spot.place)


def _corner(spot: Space) -> str:
    if spot.part.name:
        return tr_as("a corner, after 'of'", "{name}", name=spot.part.name)
    if spot.part.corner == "left":
        return tr_as("a corner, after 'of'", "the left corner at {space}", space=spot.place)
    return tr_as("a corner, after 'of'", "the right corner at {space}", space=spot.place)


def narrate(engine: Engine, names: Sequence[str], event: Event) -> str:
    if isinstance(event, events.CarEvent):
        return _deed(engine, names[event.seat], event)
    roads = engine.setup.roads
    match event:
        case events.LotsDrawn(order):
            return tr("The lot gives the order: {names}.", names=", ".join(names[s] for s in order))
        case events.WeatherRolled(stage, snowy):
            zones = zip(roads[stage].zones, snowy, strict=True)
            white = listed([zone.name or tr("the whole stage") for zone, snow in zones if snow])
            if white:
                return tr("Snow is falling on {zones}.", zones=white)
            return tr("The skies are clear.")
        case events.StageStarted(stage, order):
            return tr(
                "Stage {number}, {stage}. Starting order: {names}.",
                number=stage + 1,
                stage=roads[stage].name,
                names=", ".join(names[seat] for seat in order),
            )
        case events.StageEnded(stage, winners):
            return _won(names, winners, tr_as("what is won", "stage {number}", number=stage + 1))
        case events.RallyEnded(winners):
            return _won(names, winners, tr_as("what is won", "the rally"))
        case events.Serviced():
            return tr("Assistance: damage and flats are mended, and the spare is restored.")
    raise TypeError(f"no words for {event!r}")


def _won(names: Sequence[str], winners: Sequence[int], race: str) -> str:
    who = listed([names[seat] for seat in winners])
    if not winners:
        return tr("Nobody finishes {race}.", race=race)
    if len(names) == 1:
        return tr("{name} completes {race}.", name=who, race=race)
    if len(winners) == 1:
        return tr("{name} wins {race}.", name=who, race=race)
    return tr("{names} share {race}.", names=who, race=race)


def _deed(engine: Engine, name: str, event: events.CarEvent) -> str:
    match event:
        case events.TyresFitted(tyres="snow"):
            return tr("{name} fits snow tyres.", name=name)
        case events.TyresFitted():
            return tr("{name} fits asphalt tyres.", name=name)
        case events.Mended(seconds=0):
            return tr("{name} fits the spare.", name=name)
        case events.Mended(seconds=seconds):
            return tr("{name} fits the spare: {seconds} s.", name=name, seconds=seconds)
        case events.AttackRolled():
            return _attacked(name, event)
        case events.Drove():
            return _drove(engine.setup.roads[event.stage], name, event)
        case events.SisuPlayed():
            return tr("{name} plays Sisu, and holds it together.", name=name)
        case events.CardDrawn():
            return _drew(name, event.card, engine.setup.options.shakedown)
        case events.GasGivenUp(hazard=True):
            return tr("{name} gives up a gas die, with its hazard.", name=name)
        case events.GasGivenUp():
            return tr("{name} gives up a gas die.", name=name)
        case events.LostControl():
            return _lost_control(name, event)
        case events.Spun():
            return tr_as("in a rally", "{name} spins.", name=name)
        case events.WentOff(side=side, damage=damage):
            harm = tr_n("{n} damage", "{n} damage", damage) if damage else tr("no damage")
            if side == "left":
                return tr("{name} goes off to the left: {damage}.", name=name, damage=harm)
            return tr("{name} goes off to the right: {damage}.", name=name, damage=harm)
        case events.Thrown(onto_shortcut=True):
            return tr("{name} is thrown onto the shortcut.", name=name)
        case events.Thrown():
            return tr("{name} is thrown back onto the corner.", name=name)
    return _timed(engine, name, event)


def _attacked(name: str, event: events.AttackRolled) -> str:
    dice = " ".join(map(die_word, dice_in(event.hand)))
    if not event.showing:
        return tr("{name} attacks with {dice}, and rolls no hazards.", name=name, dice=dice)
    hazards = [
        tr_as("a die", "gas") if die == GAS else tr_as("a die", "die {die}", die=die)
        for die in dice_in(event.showing)
    ]
    return tr(
        "{name} attacks with {dice}, and rolls a hazard on {hazards}.",
        name=name,
        dice=dice,
        hazards=listed(hazards),
    )


def _drove(road: Road, name: str, event: events.Drove) -> str:
    die = tr_as("a die", "gas") if event.die == GAS else tr_as("a die", "gear {die}", die=event.die)
    fields = {"name": name, "die": die, "place": where(road, event.target)}
    if event.face == "secured":
        return tr("{name} secures {die} to {place}.", **fields)
    if event.face == "hazard":
        return tr("{name} plays {die} to {place}: a hazard.", **fields)
    return tr("{name} plays {die} to {place}.", **fields)


def _drew(name: str, card: events.Card, shakedown: bool) -> str:
    if card == "clean":
        return tr("{name} gets through the shortcut cleanly.", name=name)
    if card == "dirt":
        return tr(
            "{name} drags dirt onto the corner: it is slower for those who follow.", name=name
        )
    if shakedown:
        return tr("{name} draws a flat, which a shakedown ignores.", name=name)
    return tr("{name} picks up a flat on the shortcut.", name=name)


def _lost_control(name: str, event: events.LostControl) -> str:
    cost = tr("one damage, over the line") if event.finishing else f"{event.seconds} s"
    fields = {"name": name, "cost": cost}
    match event.cause:
        case "hazards":
            return tr("{name} has one hazard too many, and loses control: {cost}.", **fields)
        case "jump":
            return tr("{name} lands the jump badly, and loses control: {cost}.", **fields)
        case "corner":
            return tr("{name} is too fast for the corner, and loses control: {cost}.", **fields)
    return tr("{name} flies far too long, and loses control: {cost}.", **fields)


def _timed(engine: Engine, name: str, event: events.CarEvent) -> str:
    """Tell of the end of a turn, of a stage, or of a car's rally."""
    fields: dict[str, object]
    match event:
        case events.CardTaken(gear=gear, seconds=seconds, moved=moved):
            fields = {"name": name, "gear": gear_words(gear), "seconds": seconds}
            if moved:
                return tr("{name} ends the turn in {gear}: {seconds} s.", **fields)
            return tr("{name} is held up in {gear}: {seconds} s.", **fields)
        case events.SplitTimed(checkpoint=checkpoint, seconds=seconds):
            fields = {"name": name, "number": checkpoint + 1, "time": clock(seconds)}
            return tr("{name} is timed at checkpoint {number}: {time}.", **fields)
        case events.Finished(seconds=seconds, markers=0):
            return tr("{name} finishes the stage in {time}.", name=name, time=clock(seconds))
        case events.Finished(seconds=seconds, markers=markers):
            return tr(
                "{name} finishes the stage in {time} "
                "({cards} of cards, less {markers} s of markers).",
                name=name,
                time=clock(seconds),
                cards=clock(seconds + markers),
                markers=markers,
            )
        case events.Retired(reason="resigned"):
            return tr("{name} resigns.", name=name)
        case events.Retired(reason=reason):
            return tr("{name} retires: {why}.", name=name, why=translated(RETIREMENTS[reason]))
        case events.Rejoined(stage=stage, seconds=seconds):
            penalty = clock(engine.setup.options.rejoin_seconds)
            fields = {"name": name, "penalty": penalty, "time": clock(seconds)}
            if stage + 1 == len(engine.setup.roads):
                return tr(
                    "{name} takes a penalty of {penalty}, for a stage time of {time}.", **fields
                )
            return tr(
                "{name} takes a penalty of {penalty}, for a stage time of {time}, "
                "and will rejoin with a repaired car.",
                **fields,
            )
    raise TypeError(f"no words for {event!r}")

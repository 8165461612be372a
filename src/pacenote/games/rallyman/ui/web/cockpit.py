"""The panel beside the board: a car's dashboard, the road ahead, and the driver's controls."""

from collections.abc import Sequence
from math import ceil
from typing import Literal

from msgspec import Struct

from pacenote.core.language import tr, tr_as
from pacenote.core.match import Seat
from pacenote.games.rallyman.hand import GAS, GAS_DICE, GEARS, dice_in, gas_in, holds
from pacenote.games.rallyman.moves import FitTyres, Move, Play, Spare, Stay, Stop
from pacenote.games.rallyman.narration import die_word, gear_words, where
from pacenote.games.rallyman.notation import write_move
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.road import START, Road, Space
from pacenote.games.rallyman.rules import corners, driving, weather
from pacenote.games.rallyman.rules.attack import shows_hazard
from pacenote.games.rallyman.rules.choices import decider
from pacenote.games.rallyman.rules.dice import card_seconds, hazard_faces
from pacenote.games.rallyman.state import ChoosingTyres, Turn, View
from pacenote.games.rallyman.ui.web.planning import UNROLLED, Offer, Planner, written
from pacenote.kit.web.coaching import CALLED
from pacenote.kit.web.templating import render


class TrayDie(Struct, frozen=True):
    id: str
    die: int
    offer: Offer
    used: Literal["", "played", "planned"]
    caption: str
    hazard: bool = False
    key: str = ""


class Call(Struct, frozen=True):
    """A pace note is a corner, a bump or the finish, and how many spaces lie before it."""

    gap: int
    space: Space
    inside: int = 0
    slide: int = 0
    snow: bool = False


def foregone(rules: Rallyman, view: View) -> str:
    """Snow tyres only lose a gas die where no snow can lie before the next change."""
    if not isinstance(view.phase, ChoosingTyres):
        return ""
    dry = all(white == 0 for _, white in weather.snow_ahead(rules.setup, view))
    return write_move(FitTyres("asphalt")) if dry else ""


def panel(
    rules: Rallyman, seats: Sequence[Seat], view: View, planner: Planner | None, kept: str
) -> str:
    """`kept` is the plan to take up again once a question has been answered."""
    setup = rules.setup
    seat = view.driver if view.to_move else decider(view)
    if seat is None:
        return ""
    road, car = setup.roads[view.stage], view.cars[seat]
    turn = getattr(view.phase, "turn", None) or Turn()
    moves: Sequence[Move] = rules.choices(view)
    return render(
        "rallyman/cockpit.html",
        view=view,
        phase=type(view.phase).__name__,
        seat=seat,
        driver=seats[seat],
        car=car,
        turn=turn,
        road=road,
        options=setup.options,
        limit=driving.hazard_limit(setup, view, car, car.space),
        calls=_calls(road, view, car.space),
        snow_ahead=[
            (ahead.name, white and ceil(100 * white / ahead.length))
            for ahead, white in weather.snow_ahead(setup, view)
        ],
        foregone=foregone(rules, view),
        planner=planner,
        tray=_tray(planner) if planner else (),
        shortcuts=_shortcuts(planner) if planner else (),
        can={"stop": Stop() in moves, "stay": Stay() in moves, "spare": Spare() in moves},
        card=lambda gear: card_seconds(setup.options, gear),
        where=lambda space: where(road, space),
        shows_hazard=shows_hazard,
        last_stage=_last_stage(view, seats) if car.space == START else (),
        kept=kept,
        call=kept.partition("|")[0] if kept.endswith(f"|{CALLED}") else "",
        unrolled=UNROLLED,
        write=write_move,
        written=written,
        die_word=die_word,
        gear_words=gear_words,
    )


def _last_stage(view: View, seats: Sequence[Seat]) -> list[tuple[int, str]]:
    timed = zip(view.cars, seats, strict=True) if view.stage else ()
    stage = view.stage - 1
    return sorted((car.times[stage].seconds, seat.name) for car, seat in timed if car.times[stage:])


def _calls(road: Road, view: View, space: int) -> list[Call]:
    calls: list[Call] = []
    last = road.spaces[space].place
    for ahead in road.calls(last):
        dirt, snow = view.dirt.count(ahead.place), road.snowy(ahead.id, view.weather)
        notes = corners.notes(ahead.corner, dirt) if ahead.corner else (0, 0)
        calls.append(Call(ahead.place - last - 1, ahead, *notes, snow))
        last = ahead.place
    return calls


def _tray(planner: Planner) -> list[TrayDie]:
    turn = planner.turn
    dice = dice_in(turn.played + turn.hand) if turn.attack else (*GEARS, *(GAS,) * GAS_DICE)
    planned = list(planner.plan)
    tray: list[TrayDie] = []
    for die in dice:
        gas_number = sum(each.die == GAS for each in tray)
        if die == GAS:
            played = gas_number < gas_in(turn.played)
            hazard = gas_number >= dice.count(GAS) - gas_in(turn.showing)
        else:
            played, hazard = holds(turn.played, die), holds(turn.showing, die)
        play = Play(die, hazard=hazard and die == GAS)
        mine = next((p for p in planned if (p.die, p.hazard) == (die, play.hazard)), None)
        name = f"die-{die}" if die else f"gas-{gas_number + 1}"
        key = str(die) if die else "h" if hazard else "g"
        if played or mine:
            if mine and not played:
                planned.remove(mine)
            why = (
                tr("That die has been played.")
                if played
                else tr("That die is already in the line.")
            )
            used: Literal["played", "planned"] = "played" if played else "planned"
            caption = tr_as("under a die", "played") if played else tr_as("under a die", "planned")
            tray.append(
                TrayDie(name, die, Offer(why=why), used, caption, hazard, key if die else "")
            )
            continue
        offer = planner.adding(play)
        if offer.why and not (other := planner.adding(Play(die, True, False, play.hazard))).why:
            offer = other
        tray.append(TrayDie(name, die, offer, "", _caption(planner, die, offer), hazard, key))
    return tray


def _caption(planner: Planner, die: int, offer: Offer) -> str:
    """Return what is special about where a die lands, or else its odds of a hazard."""
    setup = planner.rules.setup
    if landing := offer.landing:
        spaces = setup.roads[planner.view.stage].spaces
        if landing.trouble:
            troubles = {
                "jump": tr_as("under a die", "big jump"),
                "crash": tr_as("under a die", "crash"),
            }
            return troubles.get(landing.trouble, tr_as("under a die", "too fast"))
        kinds = {
            "bump": tr_as("under a die", "bump"),
            "inside": tr_as("under a die", "inside"),
            "slide": tr_as("under a die", "slide"),
            "shortcut": tr_as("under a die", "shortcut"),
            "finish": tr_as("under a die", "finish"),
        }
        if (kind := spaces[landing.space].kind) in kinds:
            return kinds[kind]
        if spaces[landing.space].place > spaces[planner.line.end.car.space].place + 1:
            return tr_as("under a die", "jump")
    if planner.turn.attack:
        return ""
    return tr_as("under a die", "{faces} in 6", faces=hazard_faces(setup.options, die))


def _shortcuts(planner: Planner) -> list[tuple[Play, Offer]]:
    plays = [Play(die, True) for die in (*GEARS, GAS)] + [Play(GAS, True, hazard=True)]
    return [(play, offer) for play in plays if not (offer := planner.adding(play)).why]

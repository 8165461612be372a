"""A slow second reading of where dice may go, with no cache and no horizon."""

from msgspec.structs import replace

from pacenote.games.rallyman.hand import GAS
from pacenote.games.rallyman.moves import Play


def lands(rules, view, car, gear, shortcut):
    """Sections 5 and 6: the space, the car's dirt and whether it is too fast, or None."""
    road = rules.setup.roads[view.stage]
    here = road.spaces[car.space]
    sliding = here.kind == "slide" and here.id != here.corner.slide[-1]
    there = here if sliding else road.places[here.place + 1]
    bend, dirt = there.corner, car.dirt if sliding else view.dirt.count(there.place)
    if shortcut:
        fits = bend and not sliding and gear <= (there.part.shortcut or 0)
        return (road.spaces[bend.shortcut], dirt, False) if fits else None
    if bend and bend.slide and gear == max(2, there.part.slide - dirt):
        return road.spaces[here.id + 1 if sliding else bend.slide[0]], dirt, False
    if bend:
        return road.spaces[bend.inside], dirt, gear > max(1, there.part.inside - dirt)
    past = min(3, max(0, gear - there.part.bump + 1)) if there.part.bump else 0
    return road.places[there.place + past], 0, past == 3


def has_room(rules, view, car, space, gear):
    """Section 9."""
    road, options = rules.setup.roads[view.stage], rules.setup.options
    within_a_corner = road.spaces[car.space].place == space.place
    if not options.traffic or (within_a_corner and car.posture in ("road", "spun")):
        return True
    rivals = [
        rival
        for seat, rival in enumerate(view.cars)
        if seat != view.seat
        and rival.status == "running"
        and rival.posture in ("road", "spun")
        and road.spaces[rival.space].place == space.place
        and (road.spaces[rival.space].kind == "shortcut") == (space.kind == "shortcut")
    ]
    if options.overtake_gear and any(rival.gear > gear for rival in rivals):
        return False
    return len(rivals) < (1 if space.corner or space.part.narrow else 2)


def steps(rules, view, car, dice):
    """Each of these dice that can be played, with the car after it and whether it is too fast."""
    if car.space == rules.setup.roads[view.stage].finish:
        return
    for die in set(dice):
        gear = die or car.gear
        if gear < 1 or abs(gear - car.gear) > 1:
            continue
        for shortcut in (False, True):
            landing = lands(rules, view, car, gear, shortcut)
            if landing and has_room(rules, view, car, landing[0], gear):
                after = replace(
                    car, space=landing[0].id, dirt=landing[1], gear=gear, posture="road"
                )
                yield Play(die, shortcut), after, landing[2]


def less(dice, die):
    index = dice.index(die)
    return dice[:index] + dice[index + 1 :]


def clean_lines(rules, view, car, dice):
    yield ()
    for play, after, too_fast in steps(rules, view, car, dice):
        if not too_fast:
            for line in clean_lines(rules, view, after, less(dice, play.die)):
                yield (play, *line)


def unplayed(car, played):
    """Section 2."""
    gears = [die for die in (1, 2, 3, 4, 5) if die not in played]
    gas = (1 if car.tyres == "snow" else 2) - car.flats - played.count(GAS)
    return (*(gears if len(gears) > car.damage else ()), *(GAS,) * gas)

"""Chapter 3 covers a turn. A function that returns None has ended the turn."""

from pacenote.games.grandprix.effects import Speed
from pacenote.games.grandprix.events import Dice, Drove, HazardMet, Rolled, StickerPlaced, Stopped
from pacenote.games.grandprix.rules import hazards, passing, winning
from pacenote.games.grandprix.rules.race import Race
from pacenote.games.grandprix.state import Check, Checking, Choosing, Phase, Turn


def roll(race: Race, driver: int, dice: Dice) -> Phase | None:  # Rule 3.1
    race.events.append(Rolled(driver, dice))
    if dice[0] == dice[1]:
        return place_sticker(race, driver, "controlled", dice[0])
    return Choosing(driver, max(dice), min(dice))


def place_sticker(race: Race, driver: int, speed: Speed, spaces: int) -> Phase | None:  # Rule 3.2
    sticker = race.spaces[driver] + spaces
    race.events.append(StickerPlaced(driver, speed, spaces, sticker))
    return drive(race, Turn(driver, speed, sticker))


def drive(race: Race, turn: Turn, has_passed: bool = False) -> Phase | None:
    """Rule 3.3: step on, as far as the next check or the end of the turn."""
    seat = turn.driver
    while not turn.stopped and race.spaces[seat] < turn.sticker:
        if not has_passed and (check := passing.begin(race, seat)):
            return Checking(turn, check)
        has_passed = False
        _step(race, seat, free=False)
        if over := winning.over_the_line(race, seat):
            return over
        met = hazards.meet(race, turn)
        if isinstance(met, Checking):
            return met
        if seat not in race.order:
            return None
        turn = met
    if turn.stopped:
        space, last = race.spaces[seat], race.events[-1] if race.events else None
        marker_at = turn.speed if isinstance(last, HazardMet) else None
        race.events.append(Stopped(seat, space, turn.sticker + turn.free - space, marker_at))
        return None
    return _free_spaces(race, turn)


def after_check(race: Race, turn: Turn, check: Check) -> Phase | None:
    if over := winning.over_the_line(race, check.seat):
        return over
    if turn.driver not in race.order:
        return None
    if following := passing.next_check(race, check):
        return Checking(turn, following)
    return drive(race, turn, has_passed=check.reason != "hazard")


def _free_spaces(race: Race, turn: Turn) -> Phase | None:  # Rule 5.3
    for _ in range(turn.free):
        _step(race, turn.driver, free=True)
        if over := winning.over_the_line(race, turn.driver):
            return over
    return None


def _step(race: Race, seat: int, free: bool) -> None:
    """Steps with nothing between them are told as one drive."""
    source = race.spaces[seat]
    race.join_queue(seat, source + 1)
    last = race.events[-1] if race.events else None
    if isinstance(last, Drove) and last.free == free:
        source = last.source
        race.events.pop()
    race.events.append(Drove(seat, source, race.spaces[seat], free))

"""Rule 11.4: a human referee's rulings and requests."""

from pacenote.core.errors import IllegalMove, quoted
from pacenote.core.language import tr, tr_later
from pacenote.games.cirque import events, phases, rulings
from pacenote.games.cirque.rules import (
    amending,
    attacks,
    balance,
    finish,
    harm,
    legality,
    lightning,
    ramming,
    sheet,
)
from pacenote.games.cirque.rules.race import Race
from pacenote.games.cirque.state import Pilot

MOST_GIVEN = 20


def rule(race: Race, ruling: object) -> None:
    """Apply any ruling but Undo."""
    if not isinstance(ruling, rulings.Ruled):
        raise IllegalMove(f"{quoted(ruling)} is not a ruling")
    race.tell(events.Overruled(ruling))
    match ruling:
        case rulings.RealTable():
            if race.state.real or any(pilot.status != "entering" for pilot in race.pilots):
                raise IllegalMove("a race moves to a real table only before anything else")
            race.note(real=True)
        case rulings.Gift(seat, energy):
            _pilot(race, seat)
            legality.within(energy, 1, MOST_GIVEN, tr_later("a gift cannot be {value} EP"))
            sheet.give(race, seat, energy)
        case rulings.CallCheck():
            _call_check(race, ruling)
        case rulings.RuleCheck(seat, verdict):
            _pilot(race, seat)
            race.mark(seat, verdict=verdict)
        case rulings.RuleForced(seat):
            _pilot(race, seat)
            race.mark(seat, excused=True)
        case rulings.Place():
            _place(race, ruling)
        case rulings.PickSpoiler(spoiler):
            legality.check_spoiler(race.setup, spoiler)
            if race.state.jokers:
                legality.check_idle(race.setup, race.state, spoiler)
            race.note(picked=spoiler)
        case rulings.CallSpoiler(spoiler, target):
            legality.check_spoiler(race.setup, spoiler)
            _pilot(race, target)
            race.soon(phases.Spoiling(target, spoiler))
        case rulings.CallRam() | rulings.CallAttack():
            _call_blow(race, ruling)
        case rulings.CallCad(seat):
            _pilot(race, seat)
            race.soon(phases.Sighting(seat))
        case rulings.CallLightning():
            race.note(lightning_called=True)
        case rulings.CallFinish(seat):
            _at_a_real_table(race, "the finish")
            _pilot(race, seat)
            finish.leave(race, seat, "finished")
        case rulings.CallTime():
            race.note(last_turn=True)
        case rulings.Amend():
            _amend(race, ruling)
        case rulings.Refit(seat, conveyance):
            if not race.state.real:
                raise IllegalMove("on screen, each pilot chooses a conveyance for good")
            _pilot(race, seat)
            amending.refit(race, seat, conveyance)
        case rulings.JoinLightning(seat):
            lightning.let_join(race, seat)


def _pilot(race: Race, seat: int) -> Pilot:
    if seat not in race.racing():
        raise IllegalMove(
            tr("seat {seat} is not on the course", seat=seat + 1), tr("Name a pilot who is racing")
        )
    return race.pilots[seat]


def _at_a_real_table(race: Race, what: str) -> None:
    if not race.state.real:
        raise IllegalMove(f"on screen, {what} is measured and not called", "Let the pilot plot it")


def _call_check(race: Race, ruling: rulings.CallCheck) -> None:
    seat, called = ruling.seat, ruling.called
    pilot = _pilot(race, seat)
    if pilot.crashed:
        raise IllegalMove(
            tr("a conveyance on its side takes no check"), tr("Wait until it is righted")
        )
    if called == "easy" or called == "hard":
        race.soon(phases.Checking(seat, called == "hard", "referee"))
    elif check := balance.check_for(race.setup, pilot, called):
        race.soon(phases.Checking(seat, check == "hard", called))
    else:
        size = pilot.conveyance.size.capitalize()
        raise IllegalMove(f"a {size} conveyance squeezes through with no check", "Wave it on")


def _place(race: Race, ruling: rulings.Place) -> None:
    if race.state.real:
        raise IllegalMove("these models stand on a real table", "Move that one by hand")
    _pilot(race, ruling.seat)
    legality.check_pose(race.setup, ruling.pose)
    race.soon(phases.Settling(ruling.seat, ruling.pose, lands=False))


def _call_blow(race: Race, ruling: rulings.CallRam | rulings.CallAttack) -> None:
    _at_a_real_table(race, "a ram or an attack")
    seat, pilot, target = ruling.seat, _pilot(race, ruling.seat), _pilot(race, ruling.target)
    if ruling.seat == ruling.target:
        raise IllegalMove("a pilot cannot be their own target", "Name a rival")
    if race.state.lightning:
        raise IllegalMove("a Lightning turn has no collisions or attacks", "Wait for the next turn")
    if pilot.crashed:
        raise IllegalMove("a conveyance on its side can do no harm", tr("Wait until it is righted"))
    if isinstance(ruling, rulings.CallRam):
        if pilot.aloft or target.aloft:
            raise IllegalMove("a flyer aloft neither rams nor is rammed", "Let the move go on")
        harm.end_move(race, seat)
        ramming.ram(race, seat, ruling.target, ruling.forced)
    elif attacks.can_strike(race.setup, pilot, target):
        race.next(attacks.attack(race, seat, ruling.target, ruling.part, ruling.parried))
    else:
        raise IllegalMove(
            "only thrown things reach a flyer aloft, or leave it", "Wait for it to land"
        )


def _amend(race: Race, ruling: rulings.Amend) -> None:
    seat, box = ruling.seat, ruling.box
    if box in amending.REAL_ONLY:
        _at_a_real_table(race, f"whether a conveyance is {box}")
    if not (box == "racing" and seat in race.state.exits and race.pilots[seat].lined_up):
        _pilot(race, seat)
    amending.amend(race, seat, box, ruling.value)

"""What a move would come to, with its exact odds, before it is made."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from pacenote.core.protocol import Preview
from pacenote.games.cirque import odds
from pacenote.games.cirque.facts import Quadrant, Shift, Sight, Survey
from pacenote.games.cirque.moves import Act, Attack, Manhandle, Move, Part, Plot, Right
from pacenote.games.cirque.pack import Action
from pacenote.games.cirque.phases import Attacking, Cause
from pacenote.games.cirque.pose import Pose
from pacenote.games.cirque.rules import attacks, balance, flying, movement, ramming, sheet
from pacenote.games.cirque.rules.race import Setup
from pacenote.games.cirque.state import Pilot, State
from pacenote.games.cirque.table import Surveyor

NEVER = Fraction(0)


class Check(Struct, frozen=True):
    pose: Pose
    cause: Cause
    hard: bool
    fails: Fraction
    """This is the chance of failing once the model gets this far, or 0 if it is waived."""
    waived: bool = False


class Brake(Struct, frozen=True):
    """The move stops short. That is free in a Lightning turn."""

    cost: int
    """It is in EP, as the sheet stands now. With none in hand it is 0, and a check is taken."""
    check: Fraction
    """This is that check's chance once there, since staying up on the way may use the last EP."""


class Cad(Struct, frozen=True):
    """This is a deed that calls for a Cad check."""

    sight: Sight | None
    """It is None at a real table, where `seen` supposes that a referee has a view."""
    seen: Fraction
    disqualifies: bool
    """One more mark is the last."""


class Ram(Struct, frozen=True):
    target: int
    dice: int
    target_dice: int
    through: Fraction
    forced: bool
    cad: Cad | None


class Drift(Struct, frozen=True):
    inches: int
    pose: Pose
    chance: Fraction


class PlotOutlook(Preview, frozen=True):
    """`risk` is the chance that a check ends the move, with a tip or a displacement."""

    survey: Survey
    checks: tuple[Check, ...] = ()
    """They are in the order met. A brake's is among them only when it is sure to be taken."""
    rough_cost: int = 0
    """These are the hundredths of an inch that rough ground takes from the move."""
    brake: Brake | None = None
    ram: Ram | None = None
    drifts: tuple[Drift, ...] = ()
    """They tell where a flyer may be blown from the move's end, the shortest first."""


class ActOutlook(Preview, frozen=True):
    """`risk` is the chance of a failed saving throw, and so of a roll on Bad Things."""

    action: Action
    dice: int
    energy: int
    """This is what it would gain under the ceiling, or below 0 what it costs."""
    saves: bool
    """It calls for a saving throw."""


class ShiftOutlook(Preview, frozen=True):
    """It previews a Manhandle or a Right, which risk nothing."""

    shift: Shift | None
    """It is None at a real table."""


class AttackOutlook(Preview, frozen=True):
    """`risk` is the chance of being struck back or marked as a cad."""

    target: int
    part: Part
    dice: int
    target_dice: int
    hits: Fraction
    struck_back: Fraction
    cad: Cad | None


def outlook(setup: Setup, table: Surveyor, state: State, seat: int, move: Move) -> Preview:
    """Preview a legal move. One that needs no dice and no room has a bare `Preview`."""
    match move:
        case Plot():
            return of_plot(setup, table, state, seat, move)
        case Act(name):
            action = sheet.action_named(setup.sheet(state.pilots[seat]), name)
            return of_action(setup, state, seat, action)
        case Manhandle() | Right():
            return of_shift(table, state, seat, move)
        case Attack():
            return of_attack(setup, table, state, seat, move)
    return Preview(NEVER)


def of_action(setup: Setup, state: State, seat: int, action: Action) -> ActOutlook:
    pilot = state.pilots[seat]
    saves = sheet.calls_for_save(state, pilot, action)
    dice = sheet.dice_for(setup, state, seat, action)
    energy = min(action.energy, pilot.ceiling - pilot.energy)
    return ActOutlook(odds.failed_save() if saves else NEVER, action, dice, energy, saves)


def of_shift(table: Surveyor, state: State, seat: int, move: Manhandle | Right) -> ShiftOutlook:
    pose = state.pilots[seat].pose
    if pose is None:
        return ShiftOutlook(NEVER, None)
    if isinstance(move, Manhandle):
        return ShiftOutlook(NEVER, table.carry(state, seat, move))
    if move.facing is None:
        return ShiftOutlook(NEVER, Shift(pose))
    return ShiftOutlook(NEVER, table.settle(state, seat, replace(pose, heading=move.facing), True))


def of_attack(
    setup: Setup, table: Surveyor, state: State, seat: int, move: Attack
) -> AttackOutlook:
    pilot, target, phase = state.pilots[seat], state.pilots[move.target], state.phase
    rivals = phase.rivals if isinstance(phase, Attacking) else ()
    parried = all(attacks.parries(setup, target, n) for n in rivals if n.seat == move.target)
    dice, against = attacks.attack_dice(setup, pilot, target, parried)
    cad, struck_back = None, NEVER
    if move.part == "pilot":
        cad = _cad(setup, table, pilot, pilot.pose)
        if attacks.can_strike(setup, target, pilot):
            struck_back = odds.prevails(against, dice)
    risk = 1 - (1 - struck_back) * (1 - (cad.seen if cad else NEVER))
    hits = odds.prevails(dice, against)
    return AttackOutlook(risk, move.target, move.part, dice, against, hits, struck_back, cad)


def of_plot(setup: Setup, table: Surveyor, state: State, seat: int, plot: Plot) -> PlotOutlook:
    pilot = state.pilots[seat]
    if pilot.pose is None:
        return PlotOutlook(NEVER, Survey())
    survey = table.survey(state, seat, state.rolled(seat), plot)
    assert survey.end is not None
    checks: list[Check] = []
    for mark in survey.marks:
        if mark.kind != "gate" and (hardness := balance.check_at(setup, pilot, mark)):
            checks.append(_check(setup, pilot, checks, mark.pose, mark.kind, hardness == "hard"))
    upright, penniless = _getting_through(setup, pilot, checks)
    brake, ram = None, None
    if plot.ram and survey.met is not None:
        ram = _ram(setup, table, state, seat, survey)
    elif survey.stop in ("spent", "finish"):
        pass
    elif state.lightning:
        brake = Brake(0, NEVER)
    else:
        brake = Brake(min(movement.BRAKING_COST, pilot.in_hand), penniless / upright)
        check = _check(setup, pilot, checks, survey.end, "brake", hard=False)
        upright -= penniless * check.fails
        if not pilot.in_hand:
            checks.append(check)
    rough_cost = survey.rough * (setup.pack.figures.rough_cost - 1)
    drifts = tuple(_drifts(setup, table, state, seat, survey))
    return PlotOutlook(1 - upright, survey, tuple(checks), rough_cost, brake, ram, drifts)


def _check(
    setup: Setup, pilot: Pilot, before: list[Check], pose: Pose, cause: Cause, hard: bool
) -> Check:
    verdict = None if before else pilot.verdict
    if verdict == "waived":
        return Check(pose, cause, hard, NEVER, waived=True)
    hard = verdict == "hard" if verdict else hard
    return Check(pose, cause, hard, odds.check(hard, setup.options.check_die))


def _getting_through(setup: Setup, pilot: Pilot, checks: list[Check]) -> tuple[Fraction, Fraction]:
    """Return the chance of failing none of them, and the part of that which leaves no EP."""
    in_hand = {pilot.in_hand: Fraction(1)}
    for check in checks:
        if not check.waived:
            stays = odds.check(check.hard, setup.options.check_die, "stayed up")
            before, in_hand = in_hand, {}
            for energy, chance in before.items():
                left = max(energy - balance.STAYING_UP, 0)
                in_hand[energy] = in_hand.get(energy, NEVER) + chance * (1 - check.fails - stays)
                in_hand[left] = in_hand.get(left, NEVER) + chance * stays
    return sum(in_hand.values(), NEVER), in_hand.get(0, NEVER)


def _ram(setup: Setup, table: Surveyor, state: State, seat: int, survey: Survey) -> Ram:
    assert survey.met is not None
    pilot = state.pilots[seat]
    dice = ramming.ram_dice(setup, pilot, state.pilots[survey.met])
    forced = survey.forced or pilot.excused
    cad = None if forced else _cad(setup, table, pilot, survey.end)
    return Ram(survey.met, *dice, odds.prevails(*dice), forced, cad)


def _cad(setup: Setup, table: Surveyor, pilot: Pilot, pose: Pose | None) -> Cad:
    last = pilot.cad_marks + 1 >= setup.pack.figures.cad_marks
    if pose is None:
        return Cad(None, max(map(odds.seen, get_args(Quadrant))), last)
    sight = table.sight(pose)
    return Cad(sight, odds.seen(sight.quadrant), last)


def _drifts(
    setup: Setup, table: Surveyor, state: State, seat: int, survey: Survey
) -> Iterator[Drift]:
    pilot = state.pilots[seat]
    if (own := setup.sheet(pilot)).flies and survey.end and survey.stop != "finish":
        for inches, faces in Counter(flying.drift_for(own, die) for die in odds.FACES).items():
            pose = table.blown(pilot, survey.end, state.wind, inches)
            yield Drift(inches, pose, Fraction(faces, len(odds.FACES)))

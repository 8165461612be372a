"""The kinds of mistake that a Rallyman driver makes."""

from typing import TYPE_CHECKING

from pacenote.core.language import tr_later
from pacenote.games.rallyman.bots import coach
from pacenote.games.rallyman.moves import FitTyres, GiveUpGas, Move, Play, Sisu, Spare, Stop
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.state import Attacking, Driving, View
from pacenote.kit.training import Habit

if TYPE_CHECKING:
    from pacenote.games.rallyman.solver.line import Call


_UNSPENT = tr_later("you leave markers unspent")


def _either(theme: str, first: bool, one: str, other: str) -> Habit:
    return Habit(theme, one if first else other)


def habit(rules: Rallyman, view: View, played: Move, best: Move) -> Habit | None:
    if isinstance(played, Sisu):
        early, late = tr_later("you spend Sisu too soon"), tr_later("you hoard Sisu")
        return _either("sisu", played.use, early, late)
    if isinstance(played, FitTyres):
        return Habit("tyres", tr_later("you fit the wrong tyres"))
    if Spare() in (played, best):
        early = tr_later("you fit the spare when it does not pay")
        return _either("tyres", played == Spare(), early, tr_later("you drive on with a flat"))
    if isinstance(played, GiveUpGas):
        return None
    ours, theirs = (coach(rules).line(view, move) for move in (played, best))
    assert ours is not None
    assert theirs is not None
    if isinstance(view.phase, Attacking):
        return Habit("attack", tr_later("you play an attack's dice in the wrong order"))
    if ours.loses and not theirs.loses:
        return Habit("braking", tr_later("you brake too late"))
    secures = [isinstance(move, Play) and move.secured for move in (played, best)]
    if any(secures):
        wasted = tr_later("you secure dice that you could roll")
        return _either("securing", secures[0], wasted, _UNSPENT)
    if isinstance(view.phase, Driving) and view.phase.turn.hazards and Stop() in (played, best):
        timid = tr_later("you stop where rolling on pays")
        rash = tr_later("you roll on where stopping pays")
        return _either("hazards", played == Stop(), timid, rash)
    return _of_the_line(rules, view, ours, theirs)


def _of_the_line(rules: Rallyman, view: View, ours: "Call", theirs: "Call") -> Habit:
    cuts, best_cuts = (sum(step.shortcut for step in call.steps) for call in (ours, theirs))
    if cuts != best_cuts:
        greedy = tr_later("you take shortcuts that do not pay")
        shy = tr_later("you pass up shortcuts that pay")
        return _either("shortcut", cuts > best_cuts, greedy, shy)
    if ours.attack and any(step.secured for step in theirs.steps):
        return Habit("securing", _UNSPENT)
    if ours.attack != theirs.attack:
        rash = tr_later("you attack where die by die pays")
        timid = tr_later("you go die by die where an attack pays")
        return _either("attack", ours.attack, rash, timid)
    spaces = rules.setup.roads[view.stage].spaces
    here, there = (spaces[(c.steps or [view.car])[-1].space].place for c in (ours, theirs))
    if here < there:
        return Habit("braking", tr_later("you end turns short of where they could go"))
    return Habit("braking", tr_later("you end turns badly placed for the road ahead"))

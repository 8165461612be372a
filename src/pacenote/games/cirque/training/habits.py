"""The kind of mistake that a move is, from the outlooks that the commentary compares too."""

from pacenote.core.language import tr_later
from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.moves import Manhandle, Mend, Move, Pass, Right
from pacenote.games.cirque.outlook import ActOutlook, AttackOutlook, PlotOutlook
from pacenote.games.cirque.state import View
from pacenote.kit.training import Habit


def habit(rules: Cirque, view: View, played: Move, best: Move) -> Habit:
    ours, theirs = (rules.preview(view, [move]) for move in (played, best))
    if isinstance(ours, PlotOutlook) and isinstance(theirs, PlotOutlook):
        return Habit("driving", _driving(ours, theirs))
    if isinstance(ours, ActOutlook) and isinstance(theirs, ActOutlook):
        return Habit("energy", _spending(ours, theirs))
    if isinstance(played, Pass):
        return Habit("attacks", tr_later("you pass up a blow that pays"))
    if isinstance(ours, AttackOutlook):
        if ours.risk > theirs.risk:
            return Habit("attacks", tr_later("you strike the pilot where it is not worth the risk"))
        return Habit("attacks", tr_later("you strike where another blow would hurt more"))
    return Habit("setbacks", _recovering(played, best))


def _driving(ours: PlotOutlook, theirs: PlotOutlook) -> str:
    if ours.risk > theirs.risk:
        return tr_later("you risk a check that you could steer round")
    if ours.ram and not theirs.ram:
        return tr_later("you ram where it does not pay")
    if ours.brake and not theirs.brake and not theirs.ram:
        return tr_later("you brake where there is a way through")
    if ours.survey.gates < theirs.survey.gates:
        return tr_later("you miss a gate that is in reach")
    if ours.rough_cost > theirs.rough_cost:
        return tr_later("you drive through rough ground where the way round is quicker")
    return tr_later("you end a move badly placed for the next")


def _spending(ours: ActOutlook, theirs: ActOutlook) -> str:
    if ours.risk > theirs.risk:
        return tr_later("you risk a Bad Thing where it does not pay")
    if ours.dice < theirs.dice:
        return tr_later("you hold back where more dice pay")
    return tr_later("you spend energy that is worth more later")


def _recovering(played: Move, best: Move) -> str:
    if isinstance(best, Mend):
        return tr_later("you leave damage unmended")
    if isinstance(played, Mend):
        return tr_later("you stop to mend where it does not pay")
    if isinstance(played, Right) or type(played) is type(best):
        return tr_later("you set the conveyance down badly placed")
    if isinstance(best, Manhandle):
        return tr_later("you take an action where manhandling pays")
    return tr_later("you manhandle where an action pays")

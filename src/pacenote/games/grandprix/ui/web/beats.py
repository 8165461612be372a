from collections.abc import Sequence
from itertools import pairwise

from pacenote.core.language import tr, tr_as, translated
from pacenote.core.match import Step
from pacenote.core.protocol import Event, Hint
from pacenote.core.wording import sentence
from pacenote.games.grandprix import events
from pacenote.games.grandprix.drawing import board
from pacenote.games.grandprix.drawing.queues import Slot, route, slot
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.narration import FATES, needed
from pacenote.games.grandprix.state import State
from pacenote.games.grandprix.ui.web.overlay import slot_of, wreck_slot
from pacenote.kit import svg
from pacenote.kit.web.beats import thrown
from pacenote.kit.web.table import Beat


def beats(rules: GrandPrix, names: Sequence[str], step: Step, event: Event) -> list[Beat]:
    match event:
        case events.GridRolled(dice=dice) | events.Rolled(dice=dice):
            return [thrown(dice)]
        case events.Checked():
            verdict = "holds" if event.passed else "fails"
            words = tr_as("a check", "holds") if event.passed else tr_as("a check", "fails")
            note = tr("{roll}, needing {target}", roll=sum(event.dice), target=needed(event.target))
            return [thrown(event.dice, words, note, kind=verdict)]
        case events.Failed():
            return [
                thrown([event.face], note=sentence(translated(FATES[event.fate])), kind="failure")
            ]
        case events.Drove() | events.Pushed():
            return [_drive(rules, step, event)]
        case events.Crashed(seat=seat, space=space):
            oval, piece = board(rules.setup.track).oval, f"car-{seat}"
            verge = wreck_slot(oval, space, seat)
            ends = oval.at(oval.middle(space)), oval.at(verge.distance, verge.offset)
            way = [svg.point(end) for end in ends]
            return [Beat("drive", piece=piece, points=way), Beat("spin", piece=piece)]
        case events.GridSet():
            return [Beat("banner", tr("{name} on pole", name=names[event.order[0]]), sound="horn")]
        case events.Won():
            return [Beat("banner", tr("{name} wins", name=names[event.seat]), sound="horn")]
        case events.NobodyWon():
            return [Beat("banner", tr("Nobody wins"))]
    return []


def _drive(rules: GrandPrix, step: Step, event: events.Drove | events.Pushed) -> Beat:
    oval = board(rules.setup.track).oval

    def spot(race: State, space: int) -> Slot:
        """In the middle of a step the car is in no state's queue, and takes the middle."""
        there = event.seat in race.queue(space)
        return slot_of(oval, race, event.seat) if there else slot(oval, space, 0, 1)

    assert not isinstance(step.given, Hint)
    after, _ = rules.apply(step.before, step.given)
    way = route(oval, spot(step.before, event.source), spot(after, event.target))
    pulls_away = any(
        isinstance(last, events.StickerPlaced) and it is event for last, it in pairwise(step.events)
    )
    points = [svg.point(each) for each in way]
    return Beat(
        "drive", piece=f"car-{event.seat}", points=points, sound="gear" if pulls_away else ""
    )

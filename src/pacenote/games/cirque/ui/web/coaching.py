"""What the co-driver's pages ask of Le Grand Cirque."""

from collections.abc import Sequence

from pacenote.core.language import (
    tr_later,
)
from pacenote.core.match import Match
from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.commentary import move_name
from pacenote.games.cirque.moves import Attack, Move
from pacenote.games.cirque.outlook import PlotOutlook, ShiftOutlook, outlook
from pacenote.games.cirque.pose import INCH
from pacenote.games.cirque.state import View
from pacenote.games.cirque.ui.web.places import along, nose, on_board, transform
from pacenote.games.cirque.ui.web.viewer import Viewer
from pacenote.kit import svg
from pacenote.kit.web.coaching import CoachUI, Trace


class CirqueCoachUI(CoachUI[Cirque]):
    risk = tr_later("risk")
    label_size = 16

    def trace(
        self, match: Match[Cirque], view: View, move: Move, then: Sequence[Move] | None
    ) -> Trace:
        rules, race, seat = match.rules, view.race, view.seat
        assert seat is not None
        written = rules.write_move(move)
        words = move_name(match.names, view, move)
        start = race.pilots[seat].pose if race.pilots else None
        if start is None:
            return Trace(words)
        match outlook(rules.setup, rules.table, race, seat, move):
            case PlotOutlook(survey=survey):
                turns = (mark.pose for mark in survey.marks if mark.kind == "turn")
                poses = [start, *turns, survey.end or start]
            case ShiftOutlook(shift=shift) if shift:
                poses = [start, shift.pose]
            case _:
                pilot = race.pilots[move.target if isinstance(move, Attack) else seat]
                pose, length = pilot.pose or start, rules.setup.build(pilot).length * INCH
                tail = nose(pose) - along(pose.heading, length)
                x, _ = on_board((nose(pose) + tail) / 2)
                top = min(on_board(end)[1] for end in (nose(pose), tail))
                return Trace(words, labels=[((x, top - 44), words)])
        ghost = Viewer(rules, match.seats, race, seat).model(poses[-1])
        return Trace(
            words,
            route=[on_board(nose(pose)) for pose in poses],
            piece=svg.tag("g", ghost, transform=transform(poses[-1])),
            plan=[written],
        )

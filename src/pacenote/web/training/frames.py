"""What the page of a position is sent, whether it is the analysis board or a puzzle."""

from collections.abc import Mapping, Sequence

from msgspec import Struct, structs

from pacenote.analysis.training.lines import decider
from pacenote.core.match import Match
from pacenote.kit.registry import game_of
from pacenote.kit.web.table import BoardArt, Gesture, Point, Scene, Sketch
from pacenote.web.training.address import Source, reached


class Frame(Struct, frozen=True):
    query: str
    """This is the position's own address, which may be tidier than the one asked for."""
    board: BoardArt
    """Its art is large, and is left out unless the page lacks it."""
    overlay: str
    standings: str
    labels: Mapping[int, str]
    focus: Sequence[Point]
    plan: Sequence[str]
    head: str
    panel: str
    foot: str


def frame_of(match: Match, scene: Scene, query: str, head: str, foot: str) -> Frame:
    board = game_of(match).ui.table.board(match, match.view(None))
    return Frame(
        query=query,
        board=structs.replace(board, art=""),
        overlay=scene.overlay,
        standings=scene.standings,
        labels=scene.labels,
        focus=scene.focus,
        plan=scene.plan,
        head=head,
        panel=scene.panel,
        foot=foot,
    )


def scene_of(match: Match, seat: int | None, plan: Sequence[str] = ()) -> Scene:
    return game_of(match).ui.table.scene_at(match, len(match.steps), seat, plan, own_device=True)


def art_of(source: Source) -> str:
    match, _ = reached(source)
    return game_of(match).ui.table.board(match, match.view(None)).art


def sketch_of(source: Source, plan: Sequence[str], gesture: Gesture) -> Sketch:
    match, _ = reached(source)
    view = match.view(decider(match, source.seat))
    return game_of(match).ui.table.sketch(match, view, plan, gesture)

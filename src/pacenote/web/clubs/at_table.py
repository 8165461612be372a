"""What a round adds to its tables' frames: the leader's ghost, and where the driver stands."""

from msgspec.structs import replace

from pacenote.clubs.classification import on_stage, overall_after
from pacenote.clubs.results import results_of
from pacenote.clubs.wording import stage_names
from pacenote.core.language import cached_per_language
from pacenote.hosting.meta import InRound
from pacenote.hosting.table import Table
from pacenote.kit.registry import game_of
from pacenote.kit.web.contests import Pacing
from pacenote.store.store import Store
from pacenote.web.templating import render

_FRESH_SECONDS = 20


def round_pacing(table: Table, in_round: InRound, steps: range) -> Pacing:
    match, pacing = table.match, Pacing()
    game = game_of(match)
    if in_round.ghost:
        pacing = game.ui.contests.with_ghost(match, in_round.ghost, steps)
    if game.stages is None or len(match.seats) > 1 or steps.stop < len(match.steps):
        return pacing
    done, lately = len(game.stages.times(match, 0)), table.now() // _FRESH_SECONDS * _FRESH_SECONDS
    return replace(pacing, verdict=_standing(table.store, in_round.id, table.id, done, lately))


@cached_per_language(1024)
def _standing(store: Store, round_id: str, table_id: str, done: int, now: float) -> str:
    """Every frame shows this, so it is worked out only for a new stage, or now and then."""
    with store.clubs.reading() as books:
        round_ = books.rounds.one(id=round_id)
        lines = results_of(books, [round_], now)[round_id]
    mine = next((line for line in lines if line.drive.table_id == table_id), None)
    if mine is None or len(mine.times) < done:
        return ""
    stage = on_stage(lines, done - 1) if done else []
    overall = overall_after(lines, done) if done > 1 else []
    leading = lines[0] if round_.format.splits and lines[0].place else None
    split = (
        leading.times[done] if leading and leading is not mine and leading.times[done:] else None
    )
    shown = {"mine": mine, "done": done, "stage": stage, "overall": overall, "split": split}
    return render("clubs/at_table.html", names=stage_names(round_), **shown)

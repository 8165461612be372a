"""What the co-driver adds to a table's frames: hints, the ideal line, a ghost, and its progress."""

from functools import partial

from msgspec import Struct, structs

from pacenote.core.stand_ins import moves_for_bots
from pacenote.hosting.co_driver import BEST, STAND_IN, fingerprint
from pacenote.hosting.table import Table
from pacenote.hosting.work import Job
from pacenote.kit.registry import game_of
from pacenote.kit.web.access import Access
from pacenote.kit.web.contests import Pacing
from pacenote.kit.web.table import Beat, Scene
from pacenote.web.coaching.calls import Advised
from pacenote.web.templating import render


class Coached(Struct, frozen=True):
    scene: Scene
    beats: list[Beat]
    ask: str
    tips: str


def ideal_line(table: Table, step: int) -> Job[str]:
    match = table.snapshot()
    view = match.rules.view(match.state_at(step), None)
    board = game_of(match).ui.table.board(match, view).key
    key = "line", fingerprint(match.course, match.options), board
    line = partial(game_of(match).ui.coaching.line, match, view)
    return table.co_driver.workshop.job(key, line, for_table=True)


def _shows_line(table: Table, seat: int | None, access: Access) -> bool:
    """Between the turns of people who share a screen, it shows only if they have all asked."""
    people = {n for n, each in enumerate(table.match.seats) if access.drives(n) and not each.bot}
    looking = people if seat is None else {seat}
    return bool(looking) and looking <= table.co_driver.line_for and not table.over


def coached(table: Table, scene: Scene, steps: range, seat: int | None, access: Access) -> Coached:
    """`seat` is who may move at this screen, and so the only one whose hint can show."""
    match, co_driver, ui = table.match, table.co_driver, game_of(table.match).ui.coaching
    job = co_driver.prepare(match) if table.needs_coach or table.attempt else None
    pacing = Pacing()
    if table.attempt and job:
        par = job.result.par if job.result else None
        pacing = game_of(match).ui.contests.pacing(match, table.attempt, par, steps)
    may_ask = table.hints and seat is not None
    advised: Advised | None = co_driver.kept(match, seat) if seat is not None else None
    line = ideal_line(table, steps.stop) if _shows_line(table, seat, access) else None
    under = "".join(((line and line.result) or "", pacing.overlay))
    scene = structs.replace(
        scene,
        overlay="".join((under, scene.overlay, advised.overlay if advised else "")),
        standings="".join((scene.standings, pacing.standings)),
    )
    ask = render("coaching/ask.html", ui=ui, line=bool(line), advised=advised) if may_ask else ""
    status = render(
        "coaching/status.html",
        job=next((each for each in (job, line) if each and each.result is None), None),
        waiting_bots=not table.over and any(each.bot == BEST for each in match.seats),
        unready=bool(job and job.result is None),
        stood_in=moves_for_bots((step.given for step in match.steps), match.names),
        bots=(BEST, STAND_IN),
    )
    parts = status, advised.cards if advised else "", pacing.verdict
    return Coached(scene, list(pacing.beats), ask, "".join(parts).strip())

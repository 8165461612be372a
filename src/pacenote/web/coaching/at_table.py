"""What the co-driver adds to a table's frames: hints, the ideal line, a ghost, and its progress."""

from functools import partial
from typing import Any

from msgspec import Struct, structs

from pacenote.core.stand_ins import moves_for_bots
from pacenote.hosting.coaching import BEST, STAND_IN, on_grid
from pacenote.hosting.table import Table
from pacenote.kit.registry import game_of
from pacenote.kit.web.access import Access
from pacenote.kit.web.contests import Pacing
from pacenote.kit.web.table import Beat, Scene
from pacenote.web.clubs.at_table import round_pacing
from pacenote.web.coaching.calls import advice_for
from pacenote.web.templating import render
from pacenote.workers.job import Job


class Coached(Struct, frozen=True):
    scene: Scene
    beats: list[Beat]
    ask: str
    tips: str


def ideal_line(table: Table, step: int) -> Job[str]:
    match, topic = table.match, table.coaching.topic
    view = match.rules.view(match.state_at(step), None)
    board = game_of(match).ui.table.board(match, view).key
    work = partial(_line, table.coaching.grid, view)
    return table.jobs.ask(("line", topic, board), work, str, lane="race", topic=topic, worded=False)


def _line(grid: str, view: Any) -> str:
    match = on_grid(grid)
    return game_of(match).ui.coaching.line(match, view)


def _shows_line(table: Table, seat: int | None, access: Access) -> bool:
    """Between the turns of people who share a screen, it shows only if they have all asked."""
    people = {n for n, each in enumerate(table.match.seats) if access.drives(n) and not each.bot}
    looking = people if seat is None else {seat}
    return bool(looking) and looking <= table.meta.ideal_line and not table.over


def coached(table: Table, scene: Scene, steps: range, seat: int | None, access: Access) -> Coached:
    """`seat` is who may move at this screen, and so the only one whose hint can show."""
    match, ui = table.match, game_of(table.match).ui.coaching
    job = table.coaching.prepare() if table.needs_coach or table.attempt else None
    pacing = Pacing()
    if table.attempt and job:
        pacing = game_of(match).ui.contests.pacing(match, table.attempt, job.result, steps)
    elif table.meta.round:
        pacing = round_pacing(table, table.meta.round, steps)
    may_ask = table.hints and seat is not None
    advised = advice_for(table, seat) if seat is not None else None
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

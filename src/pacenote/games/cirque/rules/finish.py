"""Rules 1.2 and 1.6: gates, leaving the race, and its result."""

from pacenote.core.language import tr_later
from pacenote.core.protocol import Result, Standing
from pacenote.games.cirque import events, phases
from pacenote.games.cirque.rules.race import Race
from pacenote.games.cirque.state import Exit, Pilot, State

_REASONS = {
    "wrecked": tr_later("wrecked"),
    "wounded": tr_later("too hurt to go on"),
    "disqualified": tr_later("disqualified as a cad"),
    "resigned": tr_later("resigned"),
    "crowded out": tr_later("crowded out"),
}


def pass_gate(race: Race, seat: int) -> None:
    lap, line = divmod(race.pilots[seat].gates, len(race.setup.circuit.lap))
    if race.mark(seat, gates=race.pilots[seat].gates + 1).gates < len(race.setup.lines):
        race.tell(events.GatePassed(seat, line, lap + 1))
    else:
        leave(race, seat, "finished")


def leave(race: Race, seat: int, reason: Exit) -> None:
    """Take a pilot off the table and out of the deck."""
    race.mark(seat, status=reason, pose=None, aloft=False, lifted=False)
    state = race.state
    race.note(exits=(*state.exits, seat), deck=tuple(s for s in state.deck if s != seat))
    race.drop(seat, phases.Own)
    # A grid that was about to be laid out is asked for again, without this seat.
    race.agenda = [task for task in race.agenda if not isinstance(task, phases.LiningUp)]
    race.tell(events.Left(seat, reason, len(finishers(race)) if reason == "finished" else 0))
    if not any(map(still_in, race.pilots)):
        end(race, ())


def crowd_out(race: Race, task: phases.Task) -> None:
    """Put out a pilot who has no free place at all (rule 1.1). A grid loses its last."""
    assert isinstance(task, phases.LiningUp | phases.Own)
    leave(race, task.seats[-1] if isinstance(task, phases.LiningUp) else task.seat, "crowded out")


def still_in(pilot: Pilot) -> bool:
    return pilot.status in ("entering", "racing")


def finishers(race: Race) -> list[int]:
    return [seat for seat in race.state.exits if race.pilots[seat].status == "finished"]


def is_last_turn(race: Race) -> bool:
    state = race.state
    return state.last_turn or state.turn >= race.setup.options.turn_limit or bool(finishers(race))


def end(race: Race, order: tuple[int, ...]) -> None:
    home = finishers(race)
    race.agenda = [phases.Over(order)]
    winner = next(iter((*home, *order)), None)
    dead_heat = winner is None and any(map(still_in, race.pilots))
    race.tell(events.RaceEnded(winner, bool(order) and not home, dead_heat))


def result(state: State, over: phases.Over) -> Result:
    """Rank the finishers, then the rest by progress, then those who are out, the latest first."""
    pilots = state.pilots
    home = [seat for seat in state.exits if pilots[seat].status == "finished"]
    rows = [Standing(seat, n, seat in home) for n, seat in enumerate((*home, *over.order), 1)]
    unranked = [s for s, pilot in enumerate(pilots) if still_in(pilot) and s not in over.order]
    shared = len(rows) + 1
    rows += [Standing(seat, shared, False) for seat in unranked]
    for seat in reversed(state.exits):
        if seat not in home:
            rows.append(Standing(seat, len(rows) + 1, False, reason=_REASONS[pilots[seat].status]))
    return Result(tuple(rows))

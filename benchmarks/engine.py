"""Steps a second of random play through the rules engine, beside OpenSpiel's Python tic-tac-toe.

    pip install -e ".[bench]" && python benchmarks/engine.py

A step is one decision (pending, view, choices, apply) or one roll (pending, a draw, apply). The
contenders take turns in short rounds on one core, timed by the process's CPU clock, and each ratio
is the median over the rounds. So a busy machine slows them all alike.
"""

import argparse
import time
from collections.abc import Iterator
from importlib import import_module
from itertools import islice
from random import Random
from statistics import median, quantiles

from pacenote.core.chance import Roll
from pacenote.core.protocol import AnyRules, Decide, Decision, Outcome
from pacenote.files.courses import shipped_course
from pacenote.games.rallyman.course import Part, Rally, Stage
from pacenote.games.rallyman.course_check import checked
from pacenote.games.rallyman.options import Deck, Options
from pacenote.games.rallyman.rallyman import Rallyman

BATCH = 100
"""Steps to each turn of a generator, so that the harness costs next to nothing."""
TARGET = 3.0
BASELINE = "python_tic_tac_toe"

# Random drivers must reach the end of the long stage, so nothing here does damage.
TWENTY_SPACES = (
    Part(straight=6),
    Part(corner="left", inside=3, slide=4, shortcut=4),
    Part(straight=3, narrow=True),
    Part(bump=3),
    Part(straight=5),
    Part(corner="right", inside=2, slide=3),
    Part(straight=3),
)


def random_play(rules: AnyRules) -> Iterator[None]:
    chance, state = Random(1), rules.opening()
    while True:
        steps = BATCH
        while steps:
            pending = rules.pending(state)
            if type(pending) is Decide:
                seat = pending.seats[0]
                move = chance.choice(rules.choices(rules.view(state, seat)))
                state, _events = rules.apply(state, Decision(seat, move))
            elif type(pending) is Roll:
                faces = tuple([die.face_at(chance.getrandbits(30)) for die in pending.dice])
                state, _events = rules.apply(state, Outcome(faces))
            else:
                state = rules.opening()
                continue
            steps -= 1
        yield


def tic_tac_toe() -> Iterator[None]:
    import_module("open_spiel.python.games.tic_tac_toe")
    game = import_module("pyspiel").load_game(BASELINE)
    chance, state = Random(1), game.new_initial_state()
    while True:
        for _ in range(BATCH):
            if state.is_terminal():
                state = game.new_initial_state()
            state.apply_action(chance.choice(state.legal_actions()))
        yield


def _repeated(times: int, seats: int) -> Rallyman:
    rally = checked(Rally("Benchmark", (Stage("SS1", TWENTY_SPACES * times),)))
    return Rallyman(rally, Options(shortcut_cards=Deck(flat=0)), seats)


def rate(player: Iterator[None], steps: int) -> float:
    started = time.process_time()
    batches = sum(1 for _ in islice(player, steps // BATCH))
    return batches * BATCH / (time.process_time() - started)


def _ratio(rates: list[float], others: list[float]) -> str:
    ratios = [ours / other for ours, other in zip(rates, others, strict=True)]
    low, middle, high = quantiles(ratios, n=4)
    return f"{middle:.2f} (quartiles {low:.2f} to {high:.2f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--course", default="tour-des-vignes", help="a shipped rally")
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--steps", type=int, default=20_000, help="for each contender in a round")
    args = parser.parse_args()

    rally = shipped_course(args.course).layout
    fields = {"solo": 1, "four cars": 4}
    players = {BASELINE: tic_tac_toe()}
    for field, seats in fields.items():
        players[field] = random_play(Rallyman(rally, Options(), seats))
        players[f"{field}, 100 spaces"] = random_play(_repeated(5, seats))
        players[f"{field}, 1,000 spaces"] = random_play(_repeated(50, seats))
    rates: dict[str, list[float]] = {name: [] for name in players}
    for _ in range(args.rounds):
        for name, player in players.items():
            rates[name].append(rate(player, args.steps))

    for name, measured in rates.items():
        print(f"{name:<26}{median(measured):>10,.0f} steps/s")
    print(f"\nTimes the speed of {BASELINE}, on {args.course} (target {TARGET:.0f}):")
    for field in fields:
        print(f"  {field:<11}{_ratio(rates[field], rates[BASELINE])}")
    print("Cost of a step on a stage ten times as long (target 1):")
    for field in fields:
        short, long = rates[f"{field}, 100 spaces"], rates[f"{field}, 1,000 spaces"]
        print(f"  {field:<11}{_ratio(short, long)}")


if __name__ == "__main__":
    main()

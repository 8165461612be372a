"""Train an agent on a small Rallyman stage, and measure how far it ends from perfect play.

    pip install -e ".[research]" && python examples/learn_a_stage.py

The agent learns a table of what each action has led to, and plans on that. The solver knows the
stage's exact optimum, and what each of the agent's moves gave away against it.
"""

import argparse
import math
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean, stdev

import numpy as np

import pacenote
from pacenote.envs import gymnasium_env

STAGE = Path(__file__).with_name("short-stage.toml")
# A small game suits a table. The agent still chooses each die, and when to stop.
OPTIONS = {"time_attack": False, "securing": False, "sisu": False}
# The clock is left out: time that has gone does not change what is best.
WATCHED = ("asked", "space", "gear", "played", "hazards", "snow_tyres")


CURIOSITY = 150


class Learner:
    """A situation is what it watches, with the actions that are legal there."""

    def __init__(self, env, seed):
        self.env = env
        self.columns = np.r_[tuple(env.features[name] for name in WATCHED)]
        self.outcomes = defaultdict(Counter)  # What has come of each action in each situation.
        self.value = defaultdict(float)
        env.reset(seed=seed)

    def situation(self, seen):
        actions = tuple(seen["action_mask"].nonzero()[0].tolist())
        return seen["observation"][self.columns].tobytes(), actions

    def choose(self, here, curiosity):
        """The best action so far, with a bonus in seconds for those that it knows little about."""

        def promise(action):
            if not (tries := self.outcomes[here, action].total()):
                return math.inf if curiosity else -math.inf
            return self.worth(here, action) + curiosity / math.sqrt(tries)

        return max(here[1], key=promise)

    def worth(self, here, action):
        seen = self.outcomes[here, action]
        return (
            sum(n * (reward + self.value[then]) for (reward, then), n in seen.items())
            / seen.total()
        )

    def race(self, curiosity=0):
        """Drive the stage once, and give the steps."""
        here, steps, over = self.situation(self.env.reset()[0]), [], False
        while not over:
            action = self.choose(here, curiosity)
            seen, reward, over, _, _ = self.env.step(action)
            steps.append((here, action, reward, here := self.situation(seen)))
        return steps

    def learn(self):
        """From the finish backwards, so that one race tells the start what it found."""
        for here, action, reward, then in reversed(self.race(CURIOSITY)):
            self.outcomes[here, action][reward, then] += 1
            self.value[here] = self.worth(here, self.choose(here, 0))


def given_away(learner, races):
    """Seconds lost to best play in each of some races. The review leaves the dice's luck out."""
    with tempfile.TemporaryDirectory() as folder:
        record = Path(folder, "race.json")
        for _ in range(races):
            learner.race()
            record.write_text(learner.env.record(), encoding="utf-8")
            yield pacenote.replay(record).review().seats[0].lost


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--races", type=int, default=2_000, help="to learn from")
    parser.add_argument("--trials", type=int, default=100, help="races in each measurement")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    optimum = pacenote.solve(STAGE, options=OPTIONS).expected_seconds
    print(f"Exact optimum: {optimum:.2f} s")
    learner, done = Learner(gymnasium_env(STAGE, **OPTIONS), args.seed), 0
    for goal in (args.races // 100, args.races // 10, args.races):
        for _ in range(goal - done):
            learner.learn()
        done, lost = goal, list(given_away(learner, args.trials))
        gap, margin = mean(lost), 1.96 * stdev(lost) / len(lost) ** 0.5
        off = f"{gap:.2f} ± {margin:.2f} s off the optimum ({gap / optimum:.1%})"
        print(f"After {done:,} races: {off}")


if __name__ == "__main__":
    main()

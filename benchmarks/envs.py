"""Steps a second of the PettingZoo environments, beside PettingZoo's own connect_four_v3.

    pip install -e ".[bench]" && python benchmarks/envs.py

A step is `last`, a random legal action and `step`. Resets and the steps that retire agents are
timed but not counted. Both sides are run bare, under OrderEnforcingWrapper, and under all three of
the classic games' wrappers. An environment that does nothing shows what the wrappers alone cost,
and so the most that any game could reach. The contenders take turns in short rounds, timed by the
process's CPU clock, and each ratio is the median over the rounds.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from itertools import islice
from random import Random
from statistics import median

import numpy as np
from gymnasium.spaces import Discrete
from pettingzoo import AECEnv
from pettingzoo.classic.connect_four.connect_four import raw_env as connect_four_v3
from pettingzoo.utils import wrappers

from pacenote.envs import pettingzoo_env

TARGET = 1.0
BASELINE = "connect_four_v3"
IDLE = "doing nothing"


def classic(env: AECEnv) -> AECEnv:
    env = wrappers.TerminateIllegalWrapper(env, illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(env))


WRAPPINGS: dict[str, Callable[[AECEnv], AECEnv]] = {
    "bare": lambda env: env,
    "order enforced": wrappers.OrderEnforcingWrapper,
    "all three": classic,
}


class Idle(AECEnv):
    def reset(self, seed=None, options=None):
        self.agents, self.agent_selection, self.infos = ["player_0"], "player_0", {"player_0": {}}
        self.terminations = self.truncations = self._cumulative_rewards = {"player_0": False}
        self._seen, self._space = {"action_mask": np.ones(2, np.int8)}, Discrete(2)

    def action_space(self, agent):
        return self._space

    def observe(self, agent):
        return self._seen

    def step(self, action):
        pass


def random_play(env: AECEnv, seed: int) -> Iterator[None]:
    chance = Random(seed)
    env.reset(seed=seed + 100)
    while True:
        for _ in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                legal = seen["action_mask"].nonzero()[0]
                env.step(legal[int(chance.random() * len(legal))])
                yield
        env.reset()


def _rate(player: Iterator[None], steps: int) -> float:
    started = time.process_time()
    return sum(1 for _ in islice(player, steps)) / (time.process_time() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=21)
    parser.add_argument("--steps", type=int, default=2000, help="for each contender in a round")
    args = parser.parse_args()

    makers: dict[str, Callable[[], AECEnv]] = {
        BASELINE: connect_four_v3,
        "Rallyman, two cars": lambda: pettingzoo_env("rallyman", players=2),
        "Grand Prix, two cars": lambda: pettingzoo_env("grandprix", players=2),
        IDLE: Idle,
    }
    players = {
        (name, wrapping): random_play(wrap(make()), seed)
        for seed, (wrapping, wrap) in enumerate(WRAPPINGS.items())
        for name, make in makers.items()
    }
    rates: dict[tuple[str, str], list[float]] = {key: [] for key in players}
    for _ in range(args.rounds):
        for key, player in players.items():
            rates[key].append(_rate(player, args.steps))

    print(f"Steps a second, and times the speed of {BASELINE} (target {TARGET:.0f})\n")
    print(" " * 22 + "".join(f"{wrapping:>20}" for wrapping in WRAPPINGS))
    for name in makers:
        cells = []
        for wrapping in WRAPPINGS:
            ours, theirs = rates[name, wrapping], rates[BASELINE, wrapping]
            ratio = median(a / b for a, b in zip(ours, theirs, strict=True))
            cells.append(f"{median(ours):>12,.0f}{ratio:>8.2f}")
        print(f"{name:<22}" + "".join(cells))


if __name__ == "__main__":
    main()

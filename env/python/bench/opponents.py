"""What it costs to play an opponent in Python. It needs no peer."""

import time
from contextlib import ExitStack, closing
from functools import partial

import numpy as np
import psutil
from numpy.typing import NDArray

from skirmish_gym import VectorEnv, random_actions

from .measure import CORES, Plan, Results, Row, medians, short
from .stepping import server

# Long enough for the games to drift out of step, so that some opponent has a whole turn in every step.
WARM_UP_STEPS = 150


def opponents(plan: Plan, results: Results) -> None:
    """The function plays at random too, so that both sides time the same kind of game."""
    rng = np.random.default_rng(0)

    def function(_: NDArray[np.float32], mask: NDArray[np.bool_]) -> NDArray[np.int32]:
        return random_actions(mask, rng)

    measure = f'A Python opponent, against "random", in {plan.opponent_games} games'
    for scenario in plan.scenarios:
        with ExitStack() as stack:
            pid, address = stack.enter_context(server(CORES))
            rivals = {}
            for opponent in (function, "random"):
                envs = VectorEnv(scenario, plan.opponent_games, opponent=opponent, address=address)
                stack.enter_context(closing(envs)).reset(seed=0)
                for _ in range(round(WARM_UP_STEPS * plan.seconds)):
                    envs.step(random_actions(envs.action_masks(), rng))
                rivals[opponent] = partial(_rate, envs, rng, psutil.Process(pid), plan.seconds / 2)
            python, built_in = medians(rivals, plan.repeats).values()
        text = f"{short(python)} and {short(built_in)} steps a CPU second"
        results.rows.append(Row(measure, scenario, text, python / built_in))


def _rate(envs: VectorEnv, rng: np.random.Generator, served: psutil.Process, seconds: float) -> float:
    """Counts the CPU time of both processes."""

    def used() -> float:
        return time.process_time() + float(sum(served.cpu_times()[:2]))

    start, steps = used(), 0
    while (spent := used() - start) < seconds:
        for _ in range(10):
            envs.step(random_actions(envs.action_masks(), rng))
        steps += 10 * envs.num_envs
    return steps / spent

"""EnvPool's CartPole and OpenSpiel's backgammon, each driven as cheaply as Python can."""

import itertools
import multiprocessing
import random
import warnings
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any

import envpool
import numpy as np
import pyspiel
from open_spiel.python.observation import make_observation

from .measure import CORES, Entrant, Timing, per_second

CARTPOLE_SIZES = (256, 1024, 4096, 16384)

warnings.filterwarnings("ignore", ".*precision lowered by casting")  # EnvPool gives its bounds in float64


def cartpole() -> Entrant:
    settings: dict[str, Timing] = {}
    for size, threads, shares in itertools.product(CARTPOLE_SIZES, (1, CORES), (1, 3)):
        mode = "synchronous" if shares == 1 else f"{shares} batches"
        settings[f"{mode} of {size:,}, threads={threads}"] = partial(_time_cartpole, size, shares, threads)
    return Entrant(settings, _cartpole_length())


def _time_cartpole(size: int, shares: int, threads: int, seconds: float) -> float:
    """Counts the steps that only reset a game too, which favours EnvPool by about one in twenty."""
    pool = envpool.make_gymnasium("CartPole-v1", num_envs=size * shares, batch_size=size, num_threads=threads)
    actions = itertools.cycle(np.random.default_rng(0).integers(0, 2, (61, size), np.int32))

    def step() -> int:
        info = pool.recv()[-1]
        pool.send(next(actions), info["env_id"])
        return size

    pool.async_reset()
    for _ in range(2 * shares):
        step()
    rate = per_second(step, seconds)
    for _ in range(shares):
        pool.recv()
    pool.close()
    return rate


def _cartpole_length(games: int = 1024) -> float:
    pool = envpool.make_gymnasium("CartPole-v1", num_envs=games)
    rng, playing, decisions = np.random.default_rng(0), np.ones(games, np.bool_), 0
    pool.reset()
    while playing.any():
        decisions += int(playing.sum())
        _, _, terminated, truncated, _ = pool.step(rng.integers(0, 2, games, np.int32))
        playing &= ~(terminated | truncated)
    pool.close()
    return decisions / games


class _Backgammon:
    """Plays whole games. The observation is written straight into NumPy, and the mask is set from the legal list."""

    def __init__(self) -> None:
        self.game: Any = pyspiel.load_game("backgammon")
        self.observation = make_observation(self.game)
        self.mask = np.zeros(self.game.num_distinct_actions(), np.bool_)

    def play(self) -> int:
        state, decisions = self.game.new_initial_state(), 0
        observe, mask, draw, chance = self.observation.set_from, self.mask, random.random, int(pyspiel.PlayerId.CHANCE)
        while (player := state.current_player()) >= chance:
            legal = state.legal_actions()
            if player != chance:  # rolls are drawn evenly, which is cheaper than by their odds
                observe(state, player)
                mask.fill(False)
                mask[legal] = True
                decisions += 1
            state.apply_action(legal[int(draw() * len(legal))])
        return decisions


def _time_backgammon(seconds: float) -> float:
    return per_second(_Backgammon().play, seconds)


@contextmanager
def backgammon() -> Iterator[Entrant]:
    """pyspiel has no batches, so it gets a process on each core, with nothing sent between them."""
    with ProcessPoolExecutor(CORES, multiprocessing.get_context("spawn")) as pool:

        def timing(seconds: float) -> float:
            return sum(pool.map(_time_backgammon, [seconds] * CORES))

        timing(0.5)  # starts the processes
        player, games = _Backgammon(), 200
        yield Entrant({f"{CORES} processes": timing}, sum(player.play() for _ in range(games)) / games)

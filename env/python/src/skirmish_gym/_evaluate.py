"""Plays the match that `skirmish eval` would, between any two agents."""

import math
import operator
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._agents import Agent, is_function, is_name, is_seating, policy_bytes
from ._batch import Batch, Config
from ._connection import Connection
from ._forces import Forces, read_forces
from ._function import Function
from ._games import Probe
from ._replies import Encoding, Outcome
from ._server import Program

MAX_GAMES = 1 << 30
Z95 = NormalDist().inv_cdf(0.975)

# How many games are played at once, and so the most rows that a function is given.
BLOCK = 512


@dataclass(frozen=True)
class Estimate:
    """A score with its uncertainty."""

    games: int
    score: float
    """The mean share of the win: 1 for a win, and 1/k when k seats tie for first."""
    stderr: float
    ci95: tuple[float, float]


@dataclass(frozen=True)
class SeatRecord(Estimate):
    """The agent's games in one seat, with the fractions that it won alone, tied for first, and lost."""

    win: float
    draw: float
    loss: float


@dataclass(frozen=True)
class Match(Estimate):
    """The result of `evaluate`, from the agent's side."""

    mean_return: float
    by_seat: Mapping[str, SeatRecord]


def evaluate(
    scenario: str,
    agent: Agent | Function,
    opponent: Agent | Function,
    games: int = 1000,
    seed: int = 0,
    config: Config | None = None,
    encoding: Encoding | None = None,
    *,
    forces: Forces | None = None,
    address: str | None = None,
    program: Program | None = None,
    token: str | None = None,
    timeout: float | None = None,
) -> Match:
    """Plays each seed once with `agent` in each seat and `opponent` in the rest, just as `skirmish eval` does.

    Either is a name, a policy file, a Policy, or a `function(obs, mask) -> actions`, which reads `encoding`. `games` is
    rounded up to a multiple of the seats. There is no `timeout` by default, since one request plays many whole games.
    """
    if not 1 <= (games := operator.index(games)) <= MAX_GAMES:
        raise ValueError(f"games must be from 1 to {MAX_GAMES}, not {games}")
    if not 0 <= (seed := operator.index(seed)) < 1 << 64:
        raise ValueError(f"seed must be from 0 to 2^64-1, not {seed}")
    ours, theirs = _settled(agent), _settled(opponent)
    options: dict[str, Any] = {"config": config, "encoding": encoding, "forces": read_forces(forces)}
    with Connection(address, program=program, token=token, timeout=timeout) as link:
        with Probe(scenario, connection=link, **options) as probe:
            seats = probe.spec.seats
        count = -(-games // len(seats))
        shares, returns = np.zeros((len(seats), count)), 0.0
        with Batch(scenario, min(count, BLOCK), spectate=True, autoreset="off", connection=link, **options) as batch:
            seatings = [dict.fromkeys(seats, theirs) | {seat: ours} for seat in seats]
            for seating in seatings[:0:-1]:  # a policy that lacks a role is refused before any game is played
                batch.configure(opponents=seating)
            for k, seat in enumerate(seats):
                batch.configure(opponents=seatings[k])
                for first in range(0, count, BLOCK):
                    outcomes = _play(batch, _game_seeds(seed, first, min(BLOCK, count - first)))
                    shares[k, first : first + BLOCK] = [outcome.score(seat) for outcome in outcomes]
                    returns += math.fsum(outcome.returns[seat] for outcome in outcomes)
    by_seat = {seat: _record(own) for seat, own in zip(seats, shares, strict=True)}
    return Match(**vars(_sampled(shares.mean(0), len(seats))), mean_return=returns / shares.size, by_seat=by_seat)


def estimate(seeds: int, games_each: int, score: float, squares: float) -> Estimate:
    """Returns the arena's estimate, from the mean and the sum of squares of the seeds' scores.

    The interval is Agresti and Coull's: a normal one, after adding z²/2 seeds wholly lost and as many wholly won.
    """
    stderr = math.sqrt(max(squares / seeds - score**2, 0) / (seeds - 1)) if seeds > 1 else 0.0
    added = Z95**2 / 2
    padded = seeds + 2 * added
    centre = (score * seeds + added) / padded
    margin = Z95 * math.sqrt(((squares + added) / padded - centre**2) / padded)
    ci95 = max(min(centre - margin, score), 0.0), min(max(centre + margin, score), 1.0)
    return Estimate(seeds * games_each, score, stderr, ci95)


def _settled(agent: Any) -> Any:
    """Reads a file or Policy once, so that one version plays the whole match while training goes on."""
    if is_seating(agent):
        raise TypeError("evaluate seats each agent itself, so it takes one agent and not a map of them by seat")
    return agent if is_function(agent) or is_name(agent) else policy_bytes(agent)


def _play(batch: Batch, seeds: list[int]) -> list[Outcome]:
    return [final.outcome for final in batch.reset(seeds=seeds, only=np.arange(len(seeds))).final]


def _sampled(scores: NDArray[np.float64], games_each: int) -> Estimate:
    return estimate(len(scores), games_each, float(scores.mean()), float(scores @ scores))


def _record(shares: NDArray[np.float64]) -> SeatRecord:
    win, draw, loss = (float(kind.mean()) for kind in (shares == 1, (shares > 0) & (shares < 1), shares == 0))
    return SeatRecord(**vars(_sampled(shares, 1)), win=win, draw=draw, loss=loss)


def _game_seeds(seed: int, first: int, count: int) -> list[int]:
    """Is Go's `env.GameSeed` for so many games of a run."""
    run = _mix(np.array([seed ^ int.from_bytes(b"game", "big") << 32], np.uint64))
    seeds: list[int] = _mix(run + np.arange(first, first + count, dtype=np.uint64)).tolist()
    return seeds


def _mix(z: NDArray[Any]) -> NDArray[Any]:
    """One step of SplitMix64, on uint64."""
    z = z + np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ z >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ z >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.asarray(z ^ z >> np.uint64(31))

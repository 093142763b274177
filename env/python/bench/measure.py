"""What every row shares: the sizes of a run, its results, and how rivals take turns."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from skirmish_gym import _server

CORES = 2
WARBANDS = ("assassin", "assassination", "ratrace")
SCENARIOS = (*WARBANDS, "snatch")
LEARNT = "assassin"
"""The scenario that the trainers race on."""

Key = TypeVar("Key")


@dataclass(frozen=True)
class Plan:
    """The sizes of a run. The defaults are those of the published table."""

    scenarios: tuple[str, ...] = SCENARIOS
    repeats: int = 3
    seconds: float = 1.0
    """Every timing is a multiple of this."""
    batch_sizes: tuple[int, ...] = (512, 2048)
    usual_games: int = 512
    few_games: int = 4096
    many_games: int = 40960
    memory_games: int = 4096
    opponent_games: int = 256
    curve_games: int = 64
    training_cap: float = 45.0


Timing = Callable[[float], float]
"""Plays for so many seconds, and returns the decisions a second."""


@dataclass(frozen=True)
class Entrant:
    settings: Mapping[str, Timing]
    decisions_per_game: float


@dataclass(frozen=True)
class Progress:
    """Where a trainer stands after an iteration, and how that iteration's games against random went."""

    seconds: float
    steps: int
    games: int
    score: float


Run = Generator[Progress, None, None]


@dataclass(frozen=True)
class Row:
    """A figure, most often a ratio to a peer."""

    measure: str
    scenario: str
    text: str
    """What the figure was worked out from."""
    value: float | None = None
    unit: str = "x"


@dataclass(frozen=True)
class Rate:
    """How fast something steps from Python, in its best setting."""

    name: str
    setting: str
    decisions_per_second: float
    decisions_per_game: float
    timings: list[float]


@dataclass(frozen=True)
class Point:
    """The cost of a decision on one core, with so many models or terrain pieces."""

    scenario: str
    axis: str
    count: float
    microseconds: float


@dataclass
class Results:
    machine: str
    measured: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    rates: list[Rate] = field(default_factory=list)
    curve: list[Point] = field(default_factory=list)

    @classmethod
    def parse(cls, text: str) -> "Results":
        fields = json.loads(text)
        for name, kind in (("rows", Row), ("rates", Rate), ("curve", Point)):
            fields[name] = [kind(**item) for item in fields[name]]
        return cls(**fields)


def take_turns(rivals: Mapping[Key, Callable[[], float]], repeats: int) -> dict[Key, list[float]]:
    """Times each rival once a round, so that a machine's slow minute falls on all of them."""
    timings: dict[Key, list[float]] = {name: [] for name in rivals}
    for _ in range(repeats):
        for name, timing in rivals.items():
            timings[name].append(timing())
    return timings


def medians(rivals: Mapping[Key, Callable[[], float]], repeats: int) -> dict[Key, float]:
    return {name: statistics.median(timings) for name, timings in take_turns(rivals, repeats).items()}


def per_second(work: Callable[[], int], seconds: float) -> float:
    """Repeats work, which returns how much it did, for at least so long."""
    start, done = time.perf_counter(), 0
    while True:
        done += work()
        if (elapsed := time.perf_counter() - start) >= seconds:
            return done / elapsed


def command(*args: object, program: Path | None = None) -> list[str]:
    return [_server.binary(program), *map(str, args)]


def skirmish(*args: object, program: Path | None = None, debug: str | None = None) -> str:
    """Runs a command. `debug` is for GODEBUG."""
    env = os.environ | ({} if debug is None else {"GODEBUG": debug})
    done = subprocess.run(command(*args, program=program), capture_output=True, text=True, env=env, check=False)
    if done.returncode:
        raise RuntimeError(f"skirmish {args[0]} failed: {done.stderr.strip()}")
    return done.stdout


def in_process(scenario: str, part: str, seconds: float, *flags: object, **how: Any) -> dict[str, Any]:
    """Returns one part of `skirmish bench`."""
    seed = () if part.endswith("update") else ("--seed", 1)  # an update plays no game, so the command refuses one
    options = ("--json", *seed, "--workers", CORES, "--measure", part, "--duration", f"{seconds:f}s")
    report: dict[str, Any] = json.loads(skirmish("bench", scenario, *options, *flags, **how))["scenarios"][0]
    return report | dict(report[part])


def decisions_per_second(scenario: str, part: str, seconds: float, envs: int, *flags: object, **how: Any) -> float:
    return float(in_process(scenario, part, seconds, "--envs", envs, *flags, **how)["decisions_per_second"])


def ratio(measure: str, scenario: str, rate: float, rival: float) -> Row:
    return Row(measure, scenario, f"{short(rate)} and {short(rival)} decisions/s", rate / rival)


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def short(rate: float) -> str:
    """Writes a rate to three figures, as 1.23M or 45.6k."""
    rounded = float(f"{rate:.3g}")
    for size, suffix in ((1e6, "M"), (1e3, "k")):
        if rounded >= size:
            return f"{rounded / size:g}{suffix}"
    return f"{rounded:g}"

"""The work of one Ray task. Files travel with the job and its result, so the nodes need share no disk."""

import json
import os
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .._agents import POLICY_FILE
from .._server import binary

YARDSTICKS = ("random", "scripted")
SCENARIO_FILE = "scenario.yaml"
BAD_INPUT = 2


class JobError(Exception):
    """The skirmish command failed, and would again."""


class InputError(Exception):
    """Something that the user gave cannot work. Each argument is a line of the message."""

    def __str__(self) -> str:
        return "\n".join(self.args)


class KilledError(Exception):
    """The skirmish command was stopped from outside, so it is worth another try."""


@dataclass(frozen=True)
class Inputs:
    """A whole config, and the policy files that a job names, by the names that it uses for them."""

    config: str
    files: Mapping[str, bytes]


def skirmish(
    *args: object, cwd: Path | None = None, env: Mapping[str, str] | None = None
) -> "subprocess.CompletedProcess[str]":
    """Runs a command that ends with this process, however that ends."""
    lifeline, held = os.pipe()
    try:
        command = [binary(), *map(str, args), "--exit-with-stdin"]
        done = subprocess.run(command, stdin=lifeline, capture_output=True, encoding="utf-8", cwd=cwd, env=env)
    finally:
        os.close(lifeline)
        os.close(held)
    if done.returncode == 0:
        return done
    if done.returncode < 0 or done.returncode > 128:
        raise KilledError(f"skirmish {args[0]} was killed")
    lines = done.stderr.strip().splitlines() or [f"skirmish {args[0]} exited with status {done.returncode}"]
    causes = (k for k, line in enumerate(lines) if line.startswith(("skirmish:", "panic:", "fatal error:")))
    cause = [line.removeprefix("skirmish: ") for line in lines[next(causes, -1) :]]
    raise InputError(*cause) if done.returncode == BAD_INPUT else JobError(cause[0])


def train(
    inputs: Inputs, flags: Sequence[str], seed: int, games: int, workers: int
) -> tuple[dict[str, Any], dict[str, bytes]]:
    """Returns a run's match against each yardstick, on the same games for every job, and its run folder."""
    with _workplace(inputs) as folder:
        _run(folder, "train", *flags, "--out", "run", "--seed", seed, "--workers", workers)
        matches = {"random": _matches(folder, [f"run/{POLICY_FILE}", "random"], games, 0, workers)[0]}
        with suppress(InputError):  # all else has just been accepted, so the scenario has no script
            matches["scripted"] = _matches(folder, [f"run/{POLICY_FILE}", "scripted"], games, 0, workers)[0]
        run = folder / "run"
        return matches, {
            path.relative_to(run).as_posix(): path.read_bytes() for path in run.rglob("*") if path.is_file()
        }


def evaluate(inputs: Inputs, agents: Sequence[str], games: int, seed: int, workers: int) -> list[dict[str, Any]]:
    """Returns the `pairs` of `skirmish eval`."""
    with _workplace(inputs) as folder:
        return _matches(folder, agents, games, seed, workers)


@contextmanager
def _workplace(inputs: Inputs) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="skirmish-job-") as name:
        folder = Path(name)
        for file, data in {SCENARIO_FILE: inputs.config.encode(), **inputs.files}.items():
            (folder / file).write_bytes(data)
        yield folder


def _run(folder: Path, command: str, *flags: object) -> str:
    # The config is already whole, and a node's own variables would override it.
    env = {name: value for name, value in os.environ.items() if not name.startswith("SKIRMISH_")}
    return skirmish(command, SCENARIO_FILE, *flags, cwd=folder, env=env).stdout


def _matches(folder: Path, agents: Sequence[str], games: int, seed: int, workers: int) -> list[dict[str, Any]]:
    flags = "--agents", ",".join(agents), "--games", games, "--seed", seed, "--workers", workers, "--json"
    pairs: list[dict[str, Any]] = json.loads(_run(folder, "eval", *flags))["pairs"]
    return pairs

"""What the train and eval subcommands share."""

import argparse
import hashlib
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from .._agents import policy_file
from . import jobs

# What comes before the guide in a search's name. The guide may be a policy file.
_SEARCH = re.compile(r"^search:(\d+(:|$))?", re.IGNORECASE)
_BUILT_IN = (*jobs.YARDSTICKS, "champion", "search")


def resolve(args: argparse.Namespace, settings: Iterable[str], *, warn: bool = False) -> str:
    """Returns the whole config, so that a slip in it shows before Ray starts. `warn` passes on its warnings."""
    forces = (f"--force={file}" for file in args.force)
    done = jobs.skirmish("config", args.scenario, *forces, *(f"--set={setting}" for setting in settings))
    if warn:
        sys.stderr.write(done.stderr)
    return done.stdout


def pack_agents(agents: Iterable[str]) -> tuple[list[str], dict[str, bytes]]:
    """Returns what a job should call each agent, and the policy files among them."""
    names, files = [], {}
    for given in agents:
        agent = _SEARCH.sub("", given, count=1)
        prefix = given.removesuffix(agent)
        if not (agent.endswith(".safetensors") or Path(agent).name != agent or _is_file_agent(agent)):
            names.append(given)
            continue
        path = policy_file(agent)
        data = path.read_bytes()
        file = f"{hashlib.sha256(bytes(path) + data).hexdigest()[:16]}.safetensors"
        names.append(prefix + file)
        files[file] = data
    return names, files


def _is_file_agent(agent: str) -> bool:
    """As in the skirmish command, a built-in name wins over a file or run folder of that name."""
    return bool(agent) and Path(agent).exists() and agent not in _BUILT_IN


def try_agents(inputs: jobs.Inputs, names: Sequence[str], given: Sequence[str]) -> None:
    """Plays a game, so that an agent that cannot play shows before Ray starts, under the name that the user gave it."""
    try:
        jobs.evaluate(inputs, names, games=1, seed=0, workers=1)
    except jobs.InputError as refusal:
        lines = list(refusal.args)
        for name, agent in zip(names, given, strict=True):
            lines = [line.replace(name, agent) for line in lines]
        raise jobs.InputError(*lines) from None


def interval(estimate: Mapping[str, Any]) -> str:
    low, high = estimate["ci95"]
    return f"{estimate['score']:.3f} [{low:.3f}, {high:.3f}]"


def printable(text: str) -> str:
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def table(rows: Sequence[Sequence[object]]) -> str:
    """Lines up rows in columns. A short row's last cell runs on."""
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max((len(row[i]) for row in cells if i < len(row) - 1), default=0) for i in range(len(cells[0]))]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)

"""skirmish-ray train: a run for each combination of settings and seed."""

import argparse
import hashlib
import itertools
import json
import re
from pathlib import Path
from typing import Any

from .._agents import POLICY_FILE
from .._errors import needs_extra
from .._files import check_writable, write_folder
from .._server import binary_digest
from . import jobs, shared, tasks

RESULT_FILE = "result.json"
MAX_JOBS = 10_000


def run(args: argparse.Namespace) -> tuple[dict[str, Any], str, int]:
    """Returns the results, their table, and how many jobs failed."""
    seeds = list(dict.fromkeys(args.seeds or [0]))
    varied = _grid(args.vary, len(seeds))
    shorthands = {"steps": args.steps, "time": args.time, "against": args.against}
    given = {name: value for name, value in shorthands.items() if value is not None}
    for key in varied[0]:
        if (name := re.sub(r"[-_ ]", "", key.lower()).removeprefix("training.")) in given:
            raise jobs.InputError(f"--{name} would override each value of --vary {key}")
    budget = {name: given[name] for name in ("steps", "time") if name in given}
    shared.resolve(args, [*args.set, *(f"training.{name}={value}" for name, value in budget.items())], warn=True)
    flags = [f"--{name}={value}" for name, value in budget.items()]  # not settings: --steps also lifts the time cap
    against = [f"training.against={json.dumps(args.against)}"] if "against" in given else []

    rows: dict[str, dict[str, Any]] = {}
    calls = {}
    build = binary_digest()
    for settings in varied:
        inputs = _inputs(args, [*args.set, *(f"{key}={value}" for key, value in settings.items()), *against])
        # All that decides a result, so that a sweep can be run again, or widened, in the same folder.
        digest = _digest(f"{build} {args.games} {args.workers} {flags} {inputs.config}".encode())
        for seed in seeds:
            name = f"{digest[:8]}-seed{seed}"
            folder = args.out / name
            if name in rows:
                raise jobs.InputError(f"{rows[name]['settings']} and {settings} with seed {seed} are the same run")
            rows[name] = {"run": str(folder), "settings": settings, "seed": seed}
            if folder.exists():
                rows[name]["against"] = _stored_scores(folder)
            else:
                calls[name] = inputs, flags, seed, args.games

    if calls:
        check_writable(args.out)
    for name, result, error in tasks.run(jobs.train, calls, args):
        if error:
            rows[name]["error"] = error
            continue
        rows[name]["against"], run_files = result
        stored = {**rows[name], "policy_sha256": _digest(run_files[POLICY_FILE])}
        write_folder(args.out / name, {**run_files, RESULT_FILE: json.dumps(stored, indent=2).encode()})

    yardsticks = next((row["against"] for row in rows.values() if "against" in row), jobs.YARDSTICKS)
    lines: list[list[object]] = [["run", *varied[0], "seed", *(f"against {name}" for name in yardsticks)]]
    for row in rows.values():
        scores = [f"failed: {row['error']}"] if "error" in row else map(shared.interval, row["against"].values())
        lines.append([row["run"], *row["settings"].values(), row["seed"], *scores])
    return {"runs": list(rows.values())}, shared.table(lines), sum("error" in row for row in rows.values())


def _inputs(args: argparse.Namespace, settings: list[str]) -> jobs.Inputs:
    """Returns a config whose policy files are named by their contents, and travel with it."""
    with needs_extra("ray"):
        import yaml

    config = shared.resolve(args, settings)
    training = yaml.load(config, yaml.BaseLoader)["training"]
    given = {key: training[key] for key in ("start", "against") if training[key]}
    if not given:
        return jobs.Inputs(config, {})
    names, files = shared.pack_agents(given.values())
    packed = [f"training.{key}={json.dumps(name)}" for key, name in zip(given, names, strict=True)]
    inputs = jobs.Inputs(shared.resolve(args, [*settings, *packed]), files)
    for name, agent in zip(names, given.values(), strict=True):
        shared.try_agents(inputs, [name] * 2, [agent] * 2)
    return inputs


def _stored_scores(folder: Path) -> Any:
    try:
        stored = json.loads((folder / RESULT_FILE).read_bytes())
        if stored["policy_sha256"] == _digest((folder / POLICY_FILE).read_bytes()):
            return stored["against"]
        cause = f"its {POLICY_FILE} has changed since it was scored"
    except (OSError, ValueError, KeyError, TypeError) as error:
        cause = f"its result cannot be read ({error})"
    raise jobs.InputError(f"{folder} is in the way, and {cause}: move it, or give another --out")


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _grid(vary: list[str], seeds: int) -> list[dict[str, str]]:
    axes: dict[str, list[str]] = {}
    count = seeds
    for axis in vary:
        key, _, values = axis.partition("=")
        if not key or not values or key in axes:
            raise jobs.InputError(f"--vary takes each key once, as key=value,value,..., not {axis!r}")
        axes[key] = split_values(values)
        count *= len(axes[key])
    if count > MAX_JOBS:
        raise jobs.InputError(f"that is {count} runs, and a sweep has at most {MAX_JOBS}")
    return [dict(zip(axes, values, strict=True)) for values in itertools.product(*axes.values())]


def split_values(text: str) -> list[str]:
    """Splits at the commas outside brackets, since a value may be a YAML list or map."""
    values, depth = [""], 0
    for part in re.split(r"([\[\]{},])", text):
        depth += (part in ("[", "{")) - (part in ("]", "}"))
        if part == "," and depth == 0:
            values.append("")
        else:
            values[-1] += part
    return [value.strip() for value in values]

"""skirmish-ray train: a run for each combination of settings and seed."""

import argparse
import hashlib
import itertools
import json
import re
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from . import jobs, shared, tasks

RESULT_FILE = "result.json"
MAX_JOBS = 10_000


def run(args: argparse.Namespace) -> tuple[dict[str, Any], str, int]:
    """Returns the results, their table, and how many jobs failed."""
    varied = _grid(args.vary, len(args.seeds))
    against, files = shared.pack_agents([args.against] if args.against else [])
    shorthands = {"steps": args.steps, "time": args.time, "against": next(iter(against), None)}
    given = {name: value for name, value in shorthands.items() if value is not None}
    for name in given:
        if f"training.{name}" in varied[0]:
            raise jobs.InputError(f"--{name} would override each value of --vary training.{name}")
    whole = shared.resolve(args.scenario, [*args.set, *(f"training.{name}={value}" for name, value in given.items())])
    if against:
        shared.try_agents(jobs.Inputs(whole, files), against * 2, [args.against] * 2)
    flags = [f"--{name}={value}" for name, value in given.items()]  # not settings: --steps also lifts the time cap

    rows: dict[str, dict[str, Any]] = {}
    calls = {}
    for settings in varied:
        config = shared.resolve(args.scenario, [*args.set, *(f"{key}={value}" for key, value in settings.items())])
        inputs = jobs.Inputs(config, files)
        for seed in args.seeds:
            name = _name(config, flags, seed, args)
            folder = args.out / name
            if name in rows:
                raise jobs.InputError(f"{rows[name]['settings']} and {settings} with seed {seed} are the same run")
            rows[name] = {"run": str(folder), "settings": settings, "seed": seed}
            if (folder / RESULT_FILE).exists():
                rows[name]["against"] = json.loads((folder / RESULT_FILE).read_text())["against"]
            else:
                calls[name] = inputs, flags, seed, args.games

    args.out.mkdir(parents=True, exist_ok=True)
    for name, result, error in tasks.run(jobs.train, calls, args):
        if error:
            rows[name]["error"] = error
            continue
        rows[name]["against"], run_files = result
        _write_folder(args.out / name, {**run_files, RESULT_FILE: json.dumps(rows[name], indent=2).encode()})

    lines: list[list[object]] = [["run", *varied[0], "seed", *(f"against {name}" for name in jobs.YARDSTICKS)]]
    for row in rows.values():
        scores = [f"failed: {row['error']}"] if "error" in row else map(shared.interval, row["against"].values())
        lines.append([row["run"], *row["settings"].values(), row["seed"], *scores])
    return {"runs": list(rows.values())}, shared.table(lines), sum("error" in row for row in rows.values())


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


def _name(config: str, flags: list[str], seed: int, args: argparse.Namespace) -> str:
    """Names a run by all that decides its result, so that a sweep can be run again, or widened, in the same folder."""
    digest = hashlib.sha256(f"{args.games} {args.workers} {flags} {config}".encode()).hexdigest()
    return f"{digest[:8]}-seed{seed}"


def _write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """Writes a run folder whole or not at all."""
    draft = folder.with_name(f".{folder.name}.partial")
    shutil.rmtree(draft, ignore_errors=True)
    for name, data in files.items():
        (draft / name).parent.mkdir(parents=True, exist_ok=True)
        (draft / name).write_bytes(data)
    draft.rename(folder)

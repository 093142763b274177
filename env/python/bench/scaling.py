"""How Skirmish's cost grows with the encoding, forces, cores, games, models and terrain. It needs no peer."""

import json
import statistics
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import psutil

from skirmish_gym import Batch, random_actions

from .measure import CORES, Plan, Point, Results, Row, decisions_per_second, medians, ratio
from .stepping import server

TERRAIN = (0, 6, 16, 32, 64)
# Large enough to take the most terrain that a config may ask for.
TERRAIN_TABLE = {"table.width": 144, "table.depth": 96}


def variants(plan: Plan, results: Results) -> None:
    """Times the ways of stepping that are each set against the usual one: flat, with stock forces, on two workers."""
    rows: list[tuple[Row, ...]] = []
    for scenario in plan.scenarios:
        timing = partial(decisions_per_second, scenario, "all_cores", plan.seconds / 2, plan.usual_games)
        rivals = {
            "usual": timing,
            "entities": partial(timing, "--encoding", "entities"),
            "random": partial(timing, "--set", "random_forces=true"),
            "alone": partial(decisions_per_second, scenario, "one_core", plan.seconds / 2, plan.usual_games),
        }
        usual, entities, random, alone = medians(rivals, plan.repeats).values()
        rows.append(
            (
                ratio("Entities against flat, in process", scenario, entities, usual),
                ratio("Random forces against stock, in process", scenario, random, usual),
                ratio("Two workers against one, in process", scenario, usual, alone),
            )
        )
    results.rows += [row for measure in zip(*rows, strict=True) for row in measure]


def games(plan: Plan, results: Results) -> None:
    measure = f"Time per decision at {plan.many_games:,} games, against {plan.few_games:,}"
    for scenario in plan.scenarios:
        sizes = (plan.few_games, plan.many_games)
        timing = partial(decisions_per_second, scenario, "all_cores", plan.seconds * 0.75)
        rivals = {size: partial(timing, size) for size in sizes}
        few, many = medians(rivals, plan.repeats).values()
        text = f"{1e9 / many:,.0f} and {1e9 / few:,.0f} ns"
        results.rows.append(Row(measure, scenario, text, few / many))


def memory(plan: Plan, results: Results) -> None:
    for scenario in plan.scenarios:
        with server(CORES) as (pid, address):
            process = psutil.Process(pid)
            idle, full = (_peak_memory(process, address, scenario, envs) for envs in (1, plan.memory_games))
        text = f"{full / 2**20:.0f} MiB with {plan.memory_games:,} games, {idle / 2**20:.0f} MiB with one"
        each = (full - idle) / plan.memory_games / 1024
        results.rows.append(Row("Memory per game in the server", scenario, text, each, " KiB"))


def _peak_memory(process: psutil.Process, address: str, scenario: str, envs: int) -> int:
    """Returns the server's largest resident size, garbage included, until as many games have ended as it holds."""
    rng, peak, ended = np.random.default_rng(0), 0, 0
    with Batch(scenario, envs, address=address) as batch:
        step = batch.reset(1)
        while ended < envs:
            step = batch.step(random_actions(step.mask, rng))
            peak, ended = max(peak, process.memory_info().rss), ended + int(step.terminated.sum())
    return peak


def _warbands(count: int, size: int) -> dict[str, Any]:
    bowmen = size // 2
    warriors: list[dict[str, Any]] = [
        {"type": "captain", "gear": ["sword"]},
        {"type": "marksman", "count": bowmen, "gear": ["bow"]},
        {"type": "warrior", "count": size - bowmen - 1, "gear": ["club"]},
    ]
    return {"warbands": count, "forces": [{"warriors": [w for w in warriors if w.get("count", 1)]}] * count}


def _armies(units: int) -> dict[str, Any]:
    kinds = ("chaos marine", "warrior")
    return {"forces": [{"units": [{"warriors": [{"type": kind, "count": 5}]}] * units} for kind in kinds]}


def _tables() -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Gives a scenario of each engine, the list in its view that is to grow, and the settings that grow it."""
    for count, size in ((2, 2), (2, 5), (2, 10), (2, 20), (4, 20)):
        yield "ratrace", "models", _warbands(count, size)
    for units in (1, 2, 4, 8, 12):
        yield "snatch", "models", _armies(units)
    for scenario in ("ratrace", "snatch"):
        for pieces in TERRAIN:
            yield scenario, "terrain", TERRAIN_TABLE | {"table.scatter": pieces}


def _count(scenario: str, axis: str, config: dict[str, Any], games: int = 8) -> float:
    """Counts what is really on the table: a piece for which there is no room is left out."""
    with Batch(scenario, games, config=config) as batch:
        batch.reset(1)
        return statistics.fmean(len(batch.view(game)["view"][axis] or ()) for game in range(games))


def curve(plan: Plan, results: Results) -> None:
    rivals = {}
    for scenario, axis, config in _tables():
        if scenario in plan.scenarios:
            flags = [f"--set={key}={json.dumps(value)}" for key, value in config.items()]
            timing = partial(decisions_per_second, scenario, "one_core", plan.seconds / 4, plan.curve_games, *flags)
            rivals[scenario, axis, _count(scenario, axis, config)] = timing
    results.curve = [Point(*table, 1e6 / rate) for table, rate in medians(rivals, plan.repeats).items()]

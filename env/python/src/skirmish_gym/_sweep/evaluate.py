"""skirmish-ray eval: one large match, in shards."""

import argparse
import hashlib
import math
from collections.abc import Mapping, Sequence
from typing import Any

from .._evaluate import estimate
from . import jobs, shared, tasks

MAX_SHARDS = 100_000


def run(args: argparse.Namespace) -> tuple[dict[str, Any], str, int]:
    """Returns the results, their table, and how many shards failed."""
    if args.games > args.shard * MAX_SHARDS:
        raise jobs.InputError(f"that is more than {MAX_SHARDS} shards: raise --shard")
    agents, files = shared.pack_agents(args.agents)
    given = dict(zip(agents, args.agents, strict=True))
    inputs = jobs.Inputs(shared.resolve(args, args.set, warn=True), files)
    shared.try_agents(inputs, agents, args.agents)

    calls = {
        f"shard {k}": (inputs, agents, min(args.shard, args.games - first), shard_seed(args.seed, k))
        for k, first in enumerate(range(0, args.games, args.shard))
    }
    finished = {name: (pairs, error) for name, pairs, error in tasks.run(jobs.evaluate, calls, args)}
    errors = {name: error for name in calls if (error := finished[name][1])}
    shards = [finished[name][0] for name in calls if name not in errors]
    pairs = [merge(parts) | {side: given[parts[0][side]] for side in "ab"} for parts in zip(*shards, strict=True)]

    lines: list[list[object]] = [["agent", "against", "seat", "games", "score"]]
    for pair in pairs:
        for seat, record in [("all", pair), *pair["by_seat"].items()]:
            lines.append([pair["a"], pair["b"], seat, record["games"], shared.interval(record)])
    lines += [[f"{name} failed, and is left out: {error}"] for name, error in errors.items()]
    return {"pairs": pairs, "errors": errors}, shared.table(lines), len(errors)


def shard_seed(seed: int, shard: int) -> int:
    """The first shard plays what `skirmish eval` would. The rest are hashed, so neighbouring seeds share none."""
    return int.from_bytes(hashlib.sha256(f"{seed} {shard}".encode()).digest()[:8], "big") if shard else seed


def merge(parts: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """Returns the pair that one `skirmish eval` over all the parts' games would have given."""
    by_seat = {}
    for seat, first in parts[0]["by_seat"].items():
        records = [part["by_seat"][seat] for part in parts]
        by_seat[seat] = {
            **first,
            **_estimate(records, 1),
            **{key: _mean(records, key) for key in ("win", "draw", "loss")},
        }
    overall = _estimate(parts, len(by_seat))
    return {**parts[0], **overall, "mean_return": _mean(parts, "mean_return"), "by_seat": by_seat}


def _mean(parts: Sequence[Mapping[str, Any]], key: str) -> float:
    return math.fsum(part[key] * part["games"] for part in parts) / math.fsum(part["games"] for part in parts)


def _estimate(parts: Sequence[Mapping[str, Any]], games_per_seed: int) -> dict[str, Any]:
    """Pools the moments of the seeds' scores."""
    games, score = sum(part["games"] for part in parts), _mean(parts, "score")
    seeds, squares = games // games_per_seed, 0.0
    for part in parts:
        n = part["games"] // games_per_seed
        squares += n * (part["stderr"] ** 2 * (n - 1) + part["score"] ** 2)
    pooled = estimate(seeds, games_per_seed, score, squares)
    return {**vars(pooled), "ci95": list(pooled.ci95)}

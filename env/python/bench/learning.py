"""Training: `skirmish train` beside MaskablePPO, and its update beside PyTorch's."""

import json
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from functools import cache, partial
from pathlib import Path
from typing import Any

from .measure import CORES, LEARNT, Plan, Progress, Results, Row, Run, command, in_process, medians, say, short

TARGET = 0.8
SCORED_GAMES = 1000


def ours(seed: int, *flags: object) -> Run:
    """Trains until it is closed. The budget is so large that the learning rate stays level, as MaskablePPO's does."""
    with tempfile.TemporaryDirectory() as folder:
        train = command("train", LEARNT, "--out", f"{folder}/run", "--seed", seed, "--workers", CORES, *flags)
        train += ["--against", "random", "--set", "training.clone.share=0", "--steps", "1e11", "--exit-with-stdin"]
        with (
            Path(folder, "log").open("w+") as log,
            subprocess.Popen(train, stdin=subprocess.PIPE, stdout=log, stderr=log) as process,
        ):
            games = 0
            for record in _follow(Path(folder, "run", "metrics.jsonl"), process):
                played, games = round(record["run/games"]) - games, round(record["run/games"])
                yield Progress(record["run/seconds"], record["step"], played, record["score/against"])
            log.seek(0)
            raise RuntimeError(f"skirmish train stopped: {log.read().strip()}")


def _follow(path: Path, writer: "subprocess.Popen[bytes]") -> Iterator[dict[str, Any]]:
    read = 0
    while writer.poll() is None:
        time.sleep(0.25)
        lines = path.read_bytes().split(b"\n")[:-1] if path.exists() else []
        yield from map(json.loads, lines[read:])
        read = len(lines)


def steps_per_second(run: Run, seconds: float) -> float:
    """Leaves out the first iteration, in which either trainer is still warming up."""
    with closing(run):
        first = next(run)
        last = next(now for now in run if now.seconds - first.seconds >= seconds)
    return (last.steps - first.steps) / (last.seconds - first.seconds)


def time_to_target(run: Run, cap: float) -> tuple[float | None, str]:
    """Returns when the mean score of the latest training games first reached the target, and the same in words."""
    recent: list[Progress] = []
    best = 0.0
    with closing(run):
        for now in run:
            if now.seconds > cap:
                break
            recent.append(now)
            while sum(p.games for p in recent[1:]) >= SCORED_GAMES:
                del recent[0]
            if (games := sum(p.games for p in recent)) >= SCORED_GAMES:
                best = max(best, sum(p.games * p.score for p in recent) / games)
            if best >= TARGET:
                return now.seconds, f"{now.seconds:.1f} s ({short(now.steps)} steps)"
    return None, f"not within {cap:g} s" + (f" (best {best:.2f})" if best else "")


@cache
def _best_maskable_ppo(seconds: float) -> tuple[int, int]:
    from .peer_learners import maskable_ppo

    settings = [(envs, threads) for envs in (128, 512) for threads in (1, CORES)]
    tried = {setting: steps_per_second(maskable_ppo(0, *setting), seconds) for setting in settings}
    say("  MaskablePPO: " + "; ".join(f"{n} games, threads={t}: {short(rate)}" for (n, t), rate in tried.items()))
    return max(tried, key=tried.__getitem__)


def train(plan: Plan, results: Results) -> None:
    from .peer_learners import maskable_ppo

    envs, threads = _best_maskable_ppo(plan.seconds)
    rivals = {
        "ours": lambda: steps_per_second(ours(1), 3 * plan.seconds),
        "theirs": lambda: steps_per_second(maskable_ppo(1, envs, threads), 3 * plan.seconds),
    }
    fast, peer = medians(rivals, plan.repeats).values()
    text = f"{short(fast)} and {short(peer)} steps/s"
    results.rows.append(Row("Training, against MaskablePPO", LEARNT, text, fast / peer))


def score(plan: Plan, results: Results) -> None:
    from .peer_learners import maskable_ppo

    _, threads = _best_maskable_ppo(plan.seconds)
    seconds, text = time_to_target(ours(1), plan.training_cap)
    # More games would leave each too few steps in a batch for a reward to travel back along.
    peer_seconds, peer_text = time_to_target(maskable_ppo(1, 128, threads), plan.training_cap)
    ratio = peer_seconds / seconds if seconds and peer_seconds else None
    measure = f"Speed to a score of {TARGET:.2f}, against MaskablePPO"
    results.rows.append(Row(measure, LEARNT, f"{text} and {peer_text}", ratio))


def update(plan: Plan, results: Results) -> None:
    from .peer_learners import torch_update

    def fused(scenario: str, debug: str) -> float:
        return float(in_process(scenario, "update", plan.seconds / 2, debug=debug)["samples_per_second"])

    rows = []
    for scenario in plan.scenarios:
        shape = in_process(scenario, "update", 0.001)
        kernels = {shape["kernel"]: ""} | ({"avx2": "cpu.avx512f=off"} if shape["kernel"] == "avx512" else {})
        rivals = {kernel: partial(fused, scenario, debug) for kernel, debug in kernels.items()}
        rates = medians(rivals | {"torch": partial(torch_update(shape), plan.seconds / 2)}, plan.repeats)
        for kernel in kernels:
            text = f"{short(rates[kernel])} and {short(rates['torch'])} samples/s"
            measure = f"PPO update with {kernel}, against PyTorch"
            rows.append(Row(measure, scenario, text, rates[kernel] / rates["torch"]))
    results.rows += sorted(rows, key=lambda row: row.measure, reverse=True)


def entity_update(plan: Plan, results: Results) -> None:
    from .peer_learners import torch_entity_update

    def fused(scenario: str) -> float:
        return float(in_process(scenario, "entity_update", plan.seconds / 2)["samples_per_second"])

    for scenario in plan.scenarios:
        peer = torch_entity_update(in_process(scenario, "entity_update", 0.001))
        rivals = {"ours": partial(fused, scenario), "torch": partial(peer, plan.seconds / 2)}
        fast, slow = medians(rivals, plan.repeats).values()
        text = f"{short(fast)} and {short(slow)} samples/s"
        results.rows.append(Row("Entity update, against PyTorch", scenario, text, fast / slow))

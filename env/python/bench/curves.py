"""The learning curves on the opponents page: each scenario's default preset, from three seeds."""

import argparse
import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from skirmish_gym._server import binary_digest

from .measure import CORES, SCENARIOS, command

SEEDS = {1: "#1f6fb2", 2: "#d9730d", 3: "#3a8f5c"}
POINTS = 12
"""A batch has too few games for a steady score, so a curve is averaged down to so many points."""


def train(scenario: str, seed: int, run: Path) -> None:
    """Goes on from where an earlier call was stopped. The time cap is lifted, so that the seed fixes the curve."""
    flags = ["--resume"] if (run / "checkpoint.zip").exists() else ["--set", "training.time=0s"]
    if "scoring" not in read(run):
        subprocess.run(command("train", scenario, "--out", run, "--seed", seed, "--workers", 1, *flags), check=True)


def read(run: Path) -> dict[str, list[dict[str, float]]]:
    """Returns a run's metrics by stage."""
    stages: dict[str, list[dict[str, float]]] = {}
    if (path := run / "metrics.jsonl").exists():
        for record in map(json.loads, path.read_text().splitlines()):
            stages.setdefault(record["stage"], []).append(record)
    return stages


def plot(axes: Axes, run: Path, seed: int) -> None:
    stages, colour = read(run), SEEDS[seed]
    batches = np.array([(r["step"] / 1e6, r["score/scripted"]) for r in stages["ppo"] if "score/scripted" in r])
    curve = np.array([part.mean(axis=0) for part in np.array_split(batches, POINTS)])
    axes.plot(*curve.T, color=colour, label=f"seed {seed}")
    last = stages["scoring"][-1]
    axes.plot(last["step"] / 1e6, last["final/scripted"], "D", color=colour, clip_on=False)
    axes.axvspan(0, batches[0, 0], color="#eeeeee", zorder=0)
    print(f"{run.name}: {last['final/random']:.3f} against random, {last['final/scripted']:.3f} against scripted")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", type=Path, help="the folder for the runs")
    parser.add_argument("picture", type=Path)
    args = parser.parse_args()
    build = args.runs / binary_digest()[:8]  # another build's runs would give its curves
    runs = {(scenario, seed): build / f"{scenario}-{seed}" for scenario in SCENARIOS for seed in SEEDS}
    with ThreadPoolExecutor(CORES) as pool:
        for job in [pool.submit(train, scenario, seed, run) for (scenario, seed), run in runs.items()]:
            job.result()

    figure = Figure(figsize=(12, 3.2), layout="constrained")
    panels = figure.subplots(1, len(SCENARIOS), sharey=True)
    for axes, scenario in zip(panels, SCENARIOS, strict=True):
        for seed in SEEDS:
            plot(axes, runs[scenario, seed], seed)
        axes.axhline(0.5, color="#9aa0a6", linewidth=0.8, zorder=1)
        axes.set(title=scenario, xlabel="Millions of steps", xlim=(0, None))
        axes.spines[["top", "right"]].set_visible(False)
    panels[0].set(ylabel="Score against scripted")
    panels[0].legend(frameon=False, loc="upper left")
    figure.savefig(args.picture, dpi=110, metadata={"Software": None})


if __name__ == "__main__":
    main()

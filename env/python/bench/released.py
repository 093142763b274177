"""Stepping in process, beside the released program, which is built from this repository's history."""

import io
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from functools import partial
from pathlib import Path

from .measure import Plan, Results, decisions_per_second, medians, ratio, say

COMMIT = "cbd2e4b"
REPOSITORY = Path(__file__).parents[3]
TOOLS = Path(__file__).parents[1] / ".venv" / "tools"


def released(plan: Plan, results: Results) -> None:
    measure, program = "Stepping in process, against the released program", build(COMMIT)
    for scenario in plan.scenarios:
        timing = partial(decisions_per_second, scenario, "all_cores", plan.seconds / 2, plan.usual_games)
        now, then = medians({"now": timing, "then": partial(timing, program=program)}, plan.repeats).values()
        results.rows.append(ratio(measure, scenario, now, then))


def build(commit: str) -> Path:
    """Returns a commit's program. It is built once, as the package builds today's."""
    program = TOOLS / f"skirmish-{commit}"
    if program.exists():
        return program
    archive = ["git", "-C", str(REPOSITORY), "archive", commit]
    if not shutil.which("git") or (source := subprocess.run(archive, capture_output=True, check=False)).returncode:
        sys.exit(
            f"bench: the row 'released' builds commit {commit}, which git cannot find here: "
            "use a clone with its history (git fetch --unshallow), or name the other rows in ROWS"
        )
    say(f"  building {commit}")
    TOOLS.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=TOOLS) as folder, tarfile.open(fileobj=io.BytesIO(source.stdout)) as files:
        files.extractall(folder, filter="data")
        go = ["go", "build", "-trimpath", "-buildvcs=false", "-o", program.name, "./cmd/skirmish"]
        subprocess.run(go, cwd=folder, env=os.environ | {"CGO_ENABLED": "0"}, check=True)
        return Path(folder, program.name).rename(program)

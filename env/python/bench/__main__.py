"""Measures Skirmish beside its peers, or writes the results of the last run into the speed page."""

import argparse
import importlib.metadata
import json
import os
import platform
import re
import sys
import time
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from skirmish_gym._files import check_writable, write_file

from . import learning, opponents, released, report, scaling, stepping
from .measure import CORES, Plan, Results, say, skirmish

ROWS = {
    "released": released.released,  # first, since it may lack the history that it needs
    "steps": stepping.steps,
    "variants": scaling.variants,
    "train": learning.train,
    "score": learning.score,
    "update": learning.update,
    "entity_update": learning.entity_update,
    "games": scaling.games,
    "opponents": opponents.opponents,
    "memory": scaling.memory,
    "curve": scaling.curve,
}
PEERS = ("envpool", "open-spiel", "sb3-contrib", "torch", "numpy")


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench", description=__doc__)
    parser.add_argument("rows", nargs="*", help=f"any of {', '.join(ROWS)}; default: all")
    parser.add_argument("--results", type=Path, required=True, help="the JSON file to write, or with --page to read")
    parser.add_argument("--page", type=Path, help="measure nothing, and rewrite this page's tables and chart")
    args = parser.parse_args()
    rows = " ".join(args.rows).replace(",", " ").split() or list(ROWS)
    if unknown := [row for row in rows if row not in ROWS]:
        parser.error(f"there is no row {unknown[0]!r}: choose from {', '.join(ROWS)}")
    if args.page and args.rows:
        parser.error("--page measures nothing, so it takes no rows")
    if args.page:
        publish(args.results, args.page)
    else:
        confine()
        print("\n\n".join(report.sections(run(rows, Plan(), args.results)).values()))


def confine() -> None:
    """Holds this process and all that it starts to two cores, and to the shipped settings."""
    for name in [name for name in os.environ if name.startswith("SKIRMISH_")]:
        del os.environ[name]
    if sys.platform == "linux":
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])
    else:
        say(f"This system cannot hold a process to {CORES} cores, so each side is held only to its thread count.")
    if (load := os.getloadavg()[0]) > (os.cpu_count() or CORES) - CORES + 1:
        say(f"The load average is {load:.1f}: other work will spoil the figures.")


def run(rows: list[str], plan: Plan, path: Path) -> Results:
    """Saves after each row, so that a run cut short keeps what it has measured."""
    results = Results(describe_machine())
    check_writable(path.parent)
    for name in filter(rows.__contains__, ROWS):
        say(f"measuring {name}")
        start = time.perf_counter()
        ROWS[name](plan, results)
        results.measured.append(name)
        write_file(path, f"{json.dumps(asdict(results), indent=1)}\n".encode())
        say(f"  took {time.perf_counter() - start:.0f} s")
    return results


def describe_machine() -> str:
    processor = platform.machine()
    with suppress(OSError):
        if model := re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()):
            processor = model[1]
    probe = json.loads(skirmish("bench", "assassin", "--json", "--measure", "update", "--duration", "1ms"))
    versions = [probe["go"], f"Python {platform.python_version()}"]
    for peer in PEERS:
        with suppress(importlib.metadata.PackageNotFoundError):
            versions.append(f"{peer} {importlib.metadata.version(peer)}")
    kernel = probe["scenarios"][0]["update"]["kernel"]
    return f"Two cores of {processor} ({kernel}), {probe['platform']}.\n{', '.join(versions)}."


def publish(path: Path, page: Path) -> None:
    if not path.exists():
        sys.exit(f"bench: there are no results in {path}: run make bench first")
    results = Results.parse(path.read_text(encoding="utf-8"))
    if missing := [name for name in ROWS if name not in results.measured]:
        sys.exit(f"bench: the page shows one whole run, and the last left out {', '.join(missing)}")
    from . import chart

    text = report.fill(page.read_text(encoding="utf-8"), results)
    chart.draw(results, page.with_suffix(".png"))
    write_file(page, text.encode())


if __name__ == "__main__":
    main()

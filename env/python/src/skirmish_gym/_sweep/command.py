"""The flags of skirmish-ray."""

import argparse
import json
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from pathlib import Path

from . import evaluate, jobs, shared, train

FAILED, INTERRUPTED = 1, 130


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    args = parser.parse_args(argv)
    if args.address is not None and args.cpus is not None:
        parser.error("--cpus sizes a local Ray, and cannot be given with --address")
    try:
        with redirect_stdout(sys.stderr):  # Ray prints its notices, such as of a lost worker, among the results
            results, table, failures = args.run(args)
    except (ConnectionError, ModuleNotFoundError, jobs.JobError, jobs.KilledError) as error:
        return _complain(error, FAILED)
    except (OSError, ValueError, jobs.InputError) as error:
        return _complain(error, jobs.BAD_INPUT)
    except KeyboardInterrupt:
        return _complain("interrupted", INTERRUPTED)
    print(json.dumps(results, indent=2) if args.json else table)
    return FAILED if failures else 0


def _complain(error: object, status: int) -> int:
    for line in error.args if isinstance(error, jobs.InputError) else [str(error)]:
        print(f"skirmish-ray: {shared.printable(line)}", file=sys.stderr)
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "skirmish-ray", description="Run skirmish jobs as Ray tasks, and gather one table."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    sweep = commands.add_parser("train", help="train a policy for each combination of settings and seed")
    sweep.set_defaults(run=train.run)
    flag = sweep.add_argument
    flag("--seeds", type=_seeds, action="extend", metavar="A,B,C-D", help="a run for each (default: 0)")
    flag("--vary", action="append", default=[], metavar="KEY=A,B", help="a run for each value (repeatable)")
    flag("--steps", metavar="N", help="as in skirmish train")
    flag("--time", metavar="5m", help="as in skirmish train")
    flag("--against", metavar="AGENT", help="as in skirmish train")
    flag("--games", type=_whole(1), default=4000, metavar="N", help="games behind each score (default: %(default)s)")
    flag("--out", type=Path, default=Path("runs/sweep"), metavar="DIR", help="for run folders (default: %(default)s)")

    match = commands.add_parser("eval", help="play a large match in shards")
    match.set_defaults(run=evaluate.run)
    flag = match.add_argument
    flag("--agents", type=_names, action="extend", required=True, metavar="A,B", help="names or policy files")
    flag("--games", type=_whole(1), default=120_000, metavar="N", help="for each pair (default: %(default)s)")
    flag("--shard", type=_whole(1), default=12_000, metavar="N", help="games in one task (default: %(default)s)")
    flag("--seed", type=_whole(0), default=0, metavar="N", help="the same seed and --shard give the same games")

    for flag in (sweep.add_argument, match.add_argument):
        flag("scenario", metavar="SCENARIO", help="a name from skirmish list, or a YAML file")
        flag("--force", action="append", default=[], metavar="FILE", help="the next seat's force (repeatable)")
        flag("--set", action="append", default=[], metavar="KEY=VALUE", help="change a setting (repeatable)")
        flag("--address", help="the Ray cluster to use (default: start a local one)")
        flag("--cpus", type=_whole(1), metavar="N", help="cores of the local Ray (default: all)")
        flag("--workers", type=_whole(1), default=1, metavar="N", help="cores for each task (default: %(default)s)")
        flag(
            "--retries", type=_whole(0), default=3, metavar="N", help="of a task that is killed (default: %(default)s)"
        )
        flag("--json", action="store_true", help="print JSON in place of the table")
    return parser


def _whole(least: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.strip().isdecimal() or not least <= int(text) < 1 << 64:
            raise argparse.ArgumentTypeError(f"expected a whole number, {least} or more, found {text!r}")
        return int(text)

    return parse


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


def _seeds(text: str) -> list[int]:
    seeds: list[int] = []
    for part in text.split(","):
        first, dash, last = part.partition("-")
        low, high = _whole(0)(first), _whole(0)(last if dash else first)
        if not 0 <= high - low < train.MAX_JOBS:
            raise argparse.ArgumentTypeError(f"expected a rising range of at most {train.MAX_JOBS}, found {part!r}")
        seeds += range(low, high + 1)
    return seeds

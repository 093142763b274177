"""Runs jobs as Ray tasks."""

import argparse
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from .. import cluster
from .jobs import InputError, KilledError


def run(
    job: Callable[..., Any], calls: Mapping[str, tuple[Any, ...]], args: argparse.Namespace
) -> Iterator[tuple[str, Any, str | None]]:
    """Calls job with each named tuple of arguments, and yields (name, result, error) as they finish."""
    if not calls:
        return
    with cluster.connect(args.address, cpus=args.cpus):
        import ray

        if args.address in (None, "local") and args.workers > (cpus := ray.cluster_resources()["CPU"]):
            raise InputError(
                f"--workers is {args.workers}, but the local Ray has {cpus:g} CPUs"
            )  # or it waits for ever
        task = ray.remote(job).options(num_cpus=args.workers, max_retries=args.retries, retry_exceptions=[KilledError])
        stored: dict[int, Any] = {}  # the inputs, which may hold policies, are stored once however many jobs use them
        pending = {}
        for name, (inputs, *rest) in calls.items():
            if id(inputs) not in stored:
                stored[id(inputs)] = ray.put(inputs)
            pending[task.remote(stored[id(inputs)], *rest, args.workers)] = name
        while pending:
            (finished,), _ = ray.wait(list(pending))
            name = pending.pop(finished)
            result, error = None, None
            try:
                result = ray.get(finished)
            except ray.exceptions.RayError as failure:
                error = str(getattr(failure, "cause", None) or failure).strip().partition("\n")[0] or repr(failure)
            status = "failed" if error else "done"
            with suppress(OSError):  # a closed terminal must not cost the result
                print(f"[{len(calls) - len(pending)}/{len(calls)}] {name} {status}", file=sys.stderr, flush=True)
            yield name, result, error

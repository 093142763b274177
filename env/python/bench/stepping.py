"""Random play from Python: Skirmish through its socket, beside EnvPool and OpenSpiel."""

import statistics
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial

import numpy as np

from skirmish_gym import Batch, random_actions
from skirmish_gym._replies import Encoding

from .measure import (
    CORES,
    WARBANDS,
    Entrant,
    Plan,
    Rate,
    Results,
    Timing,
    command,
    in_process,
    per_second,
    ratio,
    say,
    short,
    take_turns,
)

CARTPOLE, BACKGAMMON = "EnvPool CartPole", "OpenSpiel backgammon"
ENTITIES = ", entities"


@contextmanager
def server(workers: int) -> Iterator[tuple[int, str]]:
    """Starts a server like the package's own, and gives its process id and address."""
    with tempfile.TemporaryDirectory() as folder:
        serve = command("serve", "--listen", f"unix:{folder}/socket", "--workers", workers, "--exit-with-stdin")
        with subprocess.Popen(serve, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
            assert process.stdout is not None
            yield process.pid, process.stdout.readline().removeprefix("listening on ").strip()


def play(batches: Sequence[Batch], rng: np.random.Generator, seconds: float) -> float:
    """Steps batches in turn. With several, the server works on one while Python chooses for another."""

    def lap() -> int:
        for batch in batches:
            batch.send(random_actions(batch.recv().mask, rng))
        return sum(batch.envs for batch in batches)

    for batch in batches:
        batch.send(np.full(batch.envs, -1))
    lap()  # every lap that is timed both starts and ends with a step under way
    rate = per_second(lap, seconds)
    for batch in batches:
        batch.recv()
    return rate


def stagger(batch: Batch, length: float, rng: np.random.Generator) -> None:
    """Plays on, restarting each game at a time of its own, so that the batch holds every stage of a game."""
    step = batch.reset(int(rng.integers(1 << 62)))
    for group in np.array_split(np.arange(batch.envs), min(batch.envs, round(length))):
        batch.step(random_actions(step.mask, rng))
        step = batch.reset(only=group)


def ours(
    scenario: str, sizes: Sequence[int], addresses: Mapping[int, str], stack: ExitStack, encoding: Encoding
) -> Entrant:
    rng = np.random.default_rng(0)
    length = in_process(scenario, "all_cores", 0.001, "--envs", max(sizes), "--encoding", encoding)[
        "decisions_per_game"
    ]
    settings: dict[str, Timing] = {}
    for workers, address in addresses.items():
        count = 3 if workers == 1 else 2  # enough to keep both cores busy
        for size in sizes:
            batches = [
                stack.enter_context(Batch(scenario, size, encoding=encoding, address=address)) for _ in range(count)
            ]
            with ThreadPoolExecutor() as pool:
                list(pool.map(stagger, batches, [length] * count, rng.spawn(count)))
            settings[f"{count} batches of {size:,}, workers={workers}"] = partial(play, batches, rng)
    return Entrant(settings, length)


def race(entrants: Mapping[str, Entrant], plan: Plan) -> list[Rate]:
    """Finds each entrant's best setting, and then times those afresh: the best of many timings would flatter."""
    best = {}
    for name, entrant in entrants.items():
        trials = {setting: partial(timing, plan.seconds / 4) for setting, timing in entrant.settings.items()}
        tried = {setting: max(rates) for setting, rates in take_turns(trials, 2).items()}  # noise only slows
        best[name] = max(tried, key=tried.__getitem__)
        say(f"  {name}: " + "; ".join(f"{setting}: {short(rate)}" for setting, rate in tried.items()))
    finalists = {name: partial(entrants[name].settings[setting], plan.seconds / 2) for name, setting in best.items()}
    return [
        Rate(name, best[name], statistics.median(timings), entrants[name].decisions_per_game, timings)
        for name, timings in take_turns(finalists, 3 * plan.repeats).items()
    ]


def race_ours(plan: Plan, peers: Mapping[str, Entrant]) -> list[Rate]:
    with ExitStack() as stack:
        addresses = {workers: stack.enter_context(server(workers))[1] for workers in (1, CORES)}
        flat = {name: ours(name, plan.batch_sizes, addresses, stack, "flat") for name in plan.scenarios}
        # Its rows are several times as long, so the smallest batch is large enough.
        wide = {name + ENTITIES: ours(name, plan.batch_sizes[:1], addresses, stack, "entities") for name in flat}
        return race(flat | wide | dict(peers), plan)


def steps(plan: Plan, results: Results) -> None:
    from . import peer_envs

    with peer_envs.backgammon() as backgammon:
        results.rates = race_ours(plan, {CARTPOLE: peer_envs.cartpole(), BACKGAMMON: backgammon})
    rates = {rate.name: rate.decisions_per_second for rate in results.rates}
    for peer, scenarios in ((CARTPOLE, plan.scenarios), (BACKGAMMON, [s for s in plan.scenarios if s in WARBANDS])):
        results.rows += [ratio(f"Stepping, against {peer}", name, rates[name], rates[peer]) for name in scenarios]
    measure = "Entities against flat, into NumPy"
    results.rows += [ratio(measure, name, rates[name + ENTITIES], rates[name]) for name in plan.scenarios]

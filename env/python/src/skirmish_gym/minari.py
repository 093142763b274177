"""Minari datasets of any agent's games. Needs the `minari` extra."""

import json
import operator
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any, TypeAlias

import numpy as np
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils import seeding
from numpy.typing import NDArray

from ._agents import Agent, is_function, is_name, is_seating, policy_bytes
from ._batch import Batch, Config, read_config
from ._errors import needs_extra
from ._files import new_folder
from ._forces import Forces, read_forces
from ._function import Function, FunctionAgent, Rows
from ._games import Games, Opponent, Options, Probe, playable
from ._replies import Encoding, Step
from ._server import Program

with needs_extra("minari"):
    import h5py  # noqa: F401 - Minari would miss these two only once it came to write
    import minari
    import PIL  # noqa: F401
    from minari.data_collector import EpisodeBuffer
    from minari.dataset.minari_dataset import DATASET_ID_RE
    from minari.dataset.minari_storage import MinariStorage
    from minari.namespace import create_namespace, list_local_namespaces
    from minari.storage.datasets_root_dir import get_dataset_path

__all__ = ["collect"]

# How many games are played, and held in memory, at once.
BLOCK = 256

_Chooser: TypeAlias = Callable[[Step, NDArray[np.intp], Rows], NDArray[np.int32]]
"""Returns an action for each of the games that are on, given those and whose decisions they are."""


def collect(
    dataset_id: str,
    scenario: str,
    agent: Agent | Function,
    opponent: Opponent | None = None,
    games: int = 1000,
    seed: int = 0,
    *,
    seat: str | None = None,
    config: Config | None = None,
    encoding: Encoding | None = None,
    forces: Forces | None = None,
    address: str | None = None,
    program: Program | None = None,
    token: str | None = None,
    timeout: float | None = None,
) -> minari.MinariDataset:
    """Writes a new dataset in Minari's folder, whole or not at all, with an episode for each of an agent's games.

    `agent` is as for `evaluate`, and `seat` and `opponent` are as for `Env`. An episode is what that `Env` gives after
    `reset` with the episode's seed, and its `infos` have the `action_mask` of each observation. If the opponents are
    built in, `recover_environment` makes the `Env`, and takes the server's options.
    """
    if not (match := DATASET_ID_RE.fullmatch(dataset_id)) or match["version"] is None:
        raise ValueError(f"a dataset's id is NAME-vN or NAMESPACE/NAME-vN, not {dataset_id!r}")
    if (games := operator.index(games)) < 1:
        raise ValueError(f"games must be at least 1, not {games}")
    if not 0 <= (seed := operator.index(seed)) < 1 << 64:
        raise ValueError(f"seed must be from 0 to 2^64-1, not {seed}")
    folder = get_dataset_path(dataset_id)
    if folder.exists():
        raise FileExistsError(f"the dataset {dataset_id} exists, in {folder}: give another version, or delete it")

    settings: Options = {"config": read_config(config), "encoding": encoding, "forces": read_forces(forces)}
    server: Options = {"address": address, "program": program, "token": token, "timeout": timeout}
    table, index = Games.for_seat(scenario, min(games, BLOCK), {**settings, **server}, seat, opponent)
    with closing(table):
        spec, choose = table.spec, _chooser(agent, table.batch)
        env_spec = _env_spec(scenario, spec.seats[index], opponent, settings, table.batch)
        if match["namespace"] and match["namespace"] not in list_local_namespaces():
            create_namespace(match["namespace"])
        with new_folder(folder) as draft:
            storage = MinariStorage.new(draft / "data", table.observation_space(), table.action_space(), env_spec)
            storage.update_metadata(
                {
                    "dataset_id": dataset_id,
                    "minari_version": minari.__version__,
                    "algorithm_name": _describe(agent),
                    "description": f"{_describe(agent)} as {spec.seats[index]} in {spec.id}",
                    "rules_revision": spec.rules_revision,
                    "obs_layout": spec.obs_layout,
                    "action_names": spec.action_names,
                }
            )
            # They are hashed, so that datasets with nearby seeds share no game.
            seeds = np.random.SeedSequence([seed, index]).generate_state(games, np.uint64).tolist()
            for first in range(0, games, BLOCK):
                storage.update_episodes(_episodes(table, index, choose, seeds[first : first + BLOCK]))
    return minari.MinariDataset(folder / "data")


def _episodes(table: Games, seat: int, choose: _Chooser, seeds: list[int]) -> Iterator[EpisodeBuffer]:
    """Plays a game for each seed."""
    step = table.reset((seeding.np_random(seed)[0] for seed in seeds), only=list(range(len(seeds))))
    rows: list[list[tuple[Any, ...]]] = [[] for _ in seeds]
    first, chance = True, [np.random.default_rng([seed, 1]) for seed in seeds]  # apart from the games' own seeds
    while (on := np.flatnonzero(step.seat >= 0)).size:
        actions = np.full(len(step.seat), -1, np.int32)
        luck = np.array([chance[game].integers(1 << 53) for game in on], np.uint64)
        ids = on.astype(np.int64) + table.batch._remotes.first_id
        whose = Rows(ids, step.seat[on].astype(np.int64), np.full(len(on), first), luck)
        actions[on], first = choose(step, on, whose), False
        obs, mask, step = step.obs[on], step.mask[on], table.batch.step(actions)
        for game, *row in zip(on, obs, mask, actions[on], step.reward[on, seat], strict=True):
            rows[game].append(tuple(row))
        for final in step.final:
            rows[final.env].append((final.obs[seat], step.mask[final.env].copy(), 0, 0.0))
    for seed, episode in zip(seeds, rows, strict=True):
        obs, mask, actions, rewards = (np.array(column) for column in zip(*episode, strict=True))
        steps = len(episode) - 1
        columns: dict[str, Any] = {
            "observations": table.spec.scale(obs),
            "actions": actions[:steps].astype(np.int64),
            "rewards": rewards[:steps].astype(np.float64),
            "terminations": np.arange(steps) == steps - 1,
            "truncations": np.zeros(steps, np.bool_),
        }
        yield EpisodeBuffer(seed=seed, infos={"action_mask": playable(mask)}, **columns)


def _chooser(agent: Any, batch: Batch) -> _Chooser:
    if is_function(agent):
        function = FunctionAgent(agent)
        return lambda step, on, rows: function(batch.spec.scale(step.obs[on]), step.mask[on], rows)
    if is_seating(agent):
        raise TypeError("a dataset holds one seat's games, so it takes one agent and not a map of them by seat")
    if not is_name(agent):
        batch.load("collector", policy_bytes(agent))  # once, so that one version plays while training goes on
        agent = "collector"
    return lambda step, on, rows: batch.act(agent)[on]


def _env_spec(scenario: str, seat: str, opponent: Any, settings: Options, batch: Batch) -> EnvSpec | None:
    """Returns the environment, with no file to find, or None if JSON cannot hold an opponent."""
    opponent = dict(opponent) if is_seating(opponent) else opponent
    if opponent is not None and not all(map(is_name, opponent.values() if isinstance(opponent, dict) else [opponent])):
        return None
    options: dict[str, Any] = {**settings}
    with Probe(scenario, record=True, connection=batch.connection, **options) as probe:
        probe.reset(0)
        config = json.loads(probe.record())["config"]  # every setting, and the forces
    kwargs = {"scenario": scenario, "seat": seat, "opponent": opponent, "encoding": batch.spec.encoding}
    return EnvSpec(f"Skirmish/{batch.spec.id}", entry_point="skirmish_gym:Env", kwargs=kwargs | {"config": config})


def _describe(agent: Any) -> str:
    if is_name(agent):
        return str(agent)
    return str(getattr(agent, "__name__", type(agent).__name__)) if is_function(agent) else "a policy"

import re
import sys

import minari
import numpy as np
import pytest

import skirmish_gym
from skirmish_gym import Batch, RequestError
from skirmish_gym.minari import collect
from skirmish_gym.policy import Policy

from support import greedy_policy, last_legal, run

SHORT = {"turn_limit": 3}


@pytest.fixture(autouse=True)
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path / "datasets"))
    return tmp_path / "datasets"


@pytest.fixture(autouse=True)
def small_blocks(request, monkeypatch):
    if "run_example" not in request.fixturenames:
        monkeypatch.setattr(skirmish_gym.minari, "BLOCK", 2)


def actions(dataset):
    return [episode.actions.tolist() for episode in dataset]


@pytest.mark.parametrize(
    ("scenario", "options"),
    [
        ("assassin-patrol", {"seat": "defender", "config": SHORT}),
        ("assassination", {"encoding": "entities", "config": SHORT | {"random_forces": True}}),
        ("ratrace", {"config": "warbands: 3", "forces": [{"preset": "skaven_pack"}], "opponent": "random"}),
        ("snatch", {"config": SHORT}),
    ],
)
def test_each_episode_is_what_the_recovered_environment_gives_from_its_seed(scenario, options):
    collect("war/games-v0", scenario, "scripted", games=3, **options)
    dataset = minari.load_dataset("war/games-v0")
    assert (dataset.total_episodes, dataset.total_steps) == (3, sum(map(len, actions(dataset))))
    with dataset.recover_environment() as env:
        assert (env.observation_space, env.action_space) == (dataset.observation_space, dataset.action_space)
        for episode, metadata in zip(dataset, dataset.storage.get_episode_metadata(range(3)), strict=True):
            obs, info = env.reset(seed=metadata["seed"])
            for t, action in enumerate(episode.actions):
                assert np.array_equal(episode.observations[t], obs)
                assert np.array_equal(episode.infos["action_mask"][t], info["action_mask"])
                assert env.unwrapped.batch.act("scripted") == [action]
                obs, *results, info = env.step(action)
                assert [episode.rewards[t], episode.terminations[t], episode.truncations[t]] == results
            assert "outcome" in info
            assert np.array_equal(episode.observations[t + 1 :], [obs])
            assert np.array_equal(episode.infos["action_mask"][t + 1 :], [info["action_mask"]])


def test_a_file_a_policy_and_a_function_that_play_alike_give_one_dataset(tmp_path):
    with Batch("assassin") as batch:
        (path := tmp_path / "greedy.safetensors").write_bytes(greedy_policy(batch.spec))
    agents = [str(path), Policy.load(path), last_legal]
    made = [collect(f"greedy-v{k}", "assassin", agent, agent, games=3, config=SHORT) for k, agent in enumerate(agents)]
    assert actions(made[0]) == actions(made[1]) == actions(made[2])
    assert [dataset.env_spec for dataset in made] == [None] * 3  # and not one with another opponent


def test_a_function_with_memory_is_told_each_episodes_start():
    counts, lengths = {}, []

    def agent(obs, mask, rows):
        for game, seat, first in zip(rows.game, rows.seat, rows.first, strict=True):
            if first:
                counts[game, seat] = [0]
            if first and seat == 0:
                lengths.append(counts[game, seat])
            counts[game, seat][0] += 1
        return last_legal(obs, mask)

    dataset = collect("mine-v0", "ratrace", agent, agent, games=3, config=SHORT)
    assert lengths == [[len(episode)] for episode in dataset]


def test_a_function_that_takes_its_chances_from_luck_gives_the_same_dataset_again():
    def agent(obs, mask, rows):
        return [np.flatnonzero(legal)[int(luck) % legal.sum()] for legal, luck in zip(mask, rows.luck, strict=True)]

    first, again = (collect(f"lucky-v{k}", "assassin", agent, agent, games=3, config=SHORT) for k in range(2))
    assert actions(first) == actions(again)


def test_no_two_episodes_share_a_seed_across_nearby_seeds_and_seats():
    cases = [(0, "attacker"), (1, "attacker"), (0, "defender")]
    made = [
        collect(f"{seat}-v{k}", "assassin", "random", games=3, seed=k, seat=seat, config=SHORT) for k, seat in cases
    ]
    assert len({episode["seed"] for dataset in made for episode in dataset.storage.get_episode_metadata(range(3))}) == 9


def test_minari_alone_lists_and_reads_it():
    steps = collect("war/games-v0", "assassin", "random", games=2, config=SHORT).total_steps
    script = """
import sys
sys.modules["skirmish_gym"] = None
import minari
(name,) = minari.list_local_datasets()
print(name, sum(len(episode.infos["action_mask"]) - 1 for episode in minari.load_dataset(name)))
"""
    assert run(sys.executable, "-W", "error", "-c", script) == f"war/games-v0 {steps}\n"


def test_a_dataset_shows_only_when_whole_and_a_failure_leaves_nothing(root):
    blocks = 0

    def agent(obs, mask, rows):
        nonlocal blocks
        blocks += rows.first.any()
        assert minari.list_local_datasets() == {}
        if blocks == 2:
            raise KeyboardInterrupt
        return last_legal(obs, mask)

    with pytest.raises(KeyboardInterrupt):
        collect("mine-v0", "assassin", agent, games=4, config=SHORT)
    assert list(root.iterdir()) == []


def test_a_dataset_is_never_replaced_even_by_one_that_was_begun_first(root):
    made = []

    def agent(obs, mask):
        made[:] = made or [collect("mine-v0", "assassin", "random", games=1, config=SHORT)]
        return last_legal(obs, mask)

    for _ in range(2):
        with pytest.raises(OSError, match="mine-v0"):
            collect("mine-v0", "assassin", agent, games=2, config=SHORT)
        assert minari.load_dataset("mine-v0").total_episodes == 1
        assert [path.name for path in root.iterdir()] == ["mine-v0"]


@pytest.mark.parametrize(
    ("mistake", "kind", "words"),
    [
        ({"dataset_id": "mine"}, ValueError, "NAME-vN"),
        ({"dataset_id": "../mine-v0"}, ValueError, "NAME-vN"),
        ({"games": 0}, ValueError, "at least 1"),
        ({"seed": -1}, ValueError, "seed"),
        ({"seat": "nobody"}, ValueError, "no seat"),
        ({"agent": "scirpted"}, RequestError, "scripted"),
        ({"agent": {"attacker": "random"}}, TypeError, "one agent"),
        ({"agent": lambda obs, mask: mask.argmin(axis=1)}, ValueError, "not legal"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(root, mistake, kind, words):
    with pytest.raises(kind, match=words):
        collect(**{"dataset_id": "mine-v0", "scenario": "assassin", "agent": "random", "games": 1, **mistake})
    assert list(root.glob("*")) == []


def test_the_cloning_example_beats_random_and_replaces_nothing_unasked(run_example):
    status, output = run_example("minari_cloning.py", "--games", 40)
    assert status == 0
    assert float(re.search(r"against random: \S+ \((\S+) to", output)[1]) > 0.5
    assert "give --overwrite" in run_example("minari_cloning.py")[1]
    assert "give another --name" in run_example("minari_cloning.py", "--overwrite")[1]

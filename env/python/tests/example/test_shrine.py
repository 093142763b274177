"""A scenario from outside the checkout, with no script, champion or flat encoding. SHRINE is its program."""

import os
import pickle
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

import skirmish_gym
from skirmish_gym import Batch, Env, RequestError, random_actions

SHRINE = Path(os.environ["SHRINE"])


def play(env):
    rng = np.random.default_rng(0)
    _, info = env.reset(seed=1)
    while "outcome" not in info:
        *_, info = env.step(random_actions(info["action_mask"], rng))
    return info


def test_only_its_own_program_knows_it():
    with Batch("shrine", program=SHRINE) as batch:
        assert batch.spec.vocabulary["markers"]["altar"]["size"] == 3
        with pytest.raises(RequestError, match="shrine"):
            Batch("shrine")


def test_it_is_registered_from_hello_and_played_to_its_end(monkeypatch, tmp_path):
    monkeypatch.chdir(SHRINE.parent)
    assert skirmish_gym.register(f"./{SHRINE.name}") == ["Skirmish/Shrine-v0"]
    monkeypatch.chdir(tmp_path)
    with gymnasium.make("Skirmish/Shrine-v0", config={"favour": 1}) as env:
        play(env)
        assert env.unwrapped.last_outcome.details["favour"].keys() == set(env.unwrapped.batch.spec.seats)
    envs = gymnasium.make_vec("Skirmish/Shrine-v0", num_envs=4)
    _, info = envs.reset(seed=1)
    obs, *_ = envs.step(random_actions(info["action_mask"], np.random.default_rng(0)))
    envs.close()
    assert obs in envs.observation_space


def test_a_copy_finds_the_program_from_another_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(SHRINE.parent)
    with Env("shrine", program=f"./{SHRINE.name}") as env:
        monkeypatch.chdir(tmp_path)
        with pickle.loads(pickle.dumps(env)) as copy:
            assert data_equivalence(play(copy), play(env))


def test_the_variable_serves_every_adapter(monkeypatch):
    monkeypatch.setenv("SKIRMISH_PROGRAM", str(SHRINE))
    env = skirmish_gym.aec("shrine")
    env.reset(seed=1)
    returns = {}
    for agent in env.agent_iter():
        obs, returns[agent], over, _, _ = env.last()
        env.step(None if over else env.action_space(agent).sample(obs["action_mask"]))
    env.close()
    assert returns.keys() == {"south", "north"}
    assert sum(returns.values()) == 0

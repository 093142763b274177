"""Copies of environments, as planners make them."""

from contextlib import closing
from copy import deepcopy

import numpy as np
import pytest
from gymnasium import make
from gymnasium.utils.env_checker import data_equivalence

from skirmish_gym import Batch, ServerError, VectorEnv, aec, random_actions

from support import IDS, fingerprint, last_legal, play_randomly


@pytest.mark.parametrize("opponent", ["scripted", last_legal])
def test_a_copy_has_the_game_and_the_seed_and_outlives_the_original(opponent):
    def future(env):
        history = []
        for _ in range(60):
            history.append(env.step(last_legal(None, env.unwrapped.action_masks()[None])[0]))
            if history[-1][2]:
                history.append(env.reset())
        assert len(history) > 60
        return history

    with make(IDS["assassin"], opponent=opponent, shaping=0.5) as env:
        env.reset(seed=1)
        env.unwrapped.batch.configure(config={"minor_victory": 0.5})
        early = deepcopy(env)
        expected = future(env)
    with early, deepcopy(early) as second:
        assert data_equivalence(future(early), expected, exact=True)
        assert data_equivalence(future(second), expected, exact=True)


def test_a_vector_environment_is_copied_with_its_finished_games():
    with closing(VectorEnv("assassin", 8)) as envs:
        envs.reset(seed=1)
        rng = np.random.default_rng(0)
        while not envs.step(random_actions(envs.action_masks(), rng))[2].any():
            pass
        with closing(deepcopy(envs)) as twin:
            for _ in range(30):
                actions = random_actions(envs.action_masks(), rng)
                assert data_equivalence(twin.step(actions), envs.step(actions), exact=True)


def test_a_copied_batch_has_the_history_and_the_last_to_close_closes_the_connection():
    with Batch("ratrace", 2, record=True, max_steps=20, opponents={"warband_1": "scripted"}) as batch:
        step = play_randomly(batch, batch.reset(1), 12)[-1]
        with deepcopy(batch) as twin:
            assert twin.record(1) == batch.record(1)
            np.testing.assert_equal(twin.act("scripted"), batch.act("scripted"))
            expected = fingerprint(*play_randomly(twin, step, 30))
        assert fingerprint(*play_randomly(batch, step, 30)) == expected
    with pytest.raises(ServerError, match="closed"):
        batch.connection.call("hello")


def test_pettingzoo_is_copied_before_and_after_a_reset():
    with closing(aec("ratrace")) as env, closing(deepcopy(env)) as fresh:
        for each in (env, fresh):
            each.reset(seed=1)
            each.step(0)
        with closing(deepcopy(env)) as twin:
            for each in (env, fresh, twin):
                each.step(0)
            np.testing.assert_equal([twin.last(), fresh.last()], [env.last()] * 2)

"""The entities encoding, through each light adapter."""

from contextlib import closing

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test

from skirmish_gym import Batch, RequestError, VectorEnv, aec, random_actions

from support import IDS, SCENARIOS


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_batch_has_a_row_for_each_option_whatever_its_agents_read(scenario):
    with Batch(scenario, 4, encoding="entities") as batch:
        assert (batch.spec.id, batch.spec.encoding) == (f"{scenario}-entities", "entities")
        step = batch.reset(1)
        for agent in ["scripted", "champion", "random"] * 20:
            blocks = batch.spec.unpack(step.obs)
            assert list(blocks) == ["game", "entities", "options"]
            assert np.array_equal(blocks["options"][..., 0] == 127, step.mask)
            step = batch.step(batch.act(agent))


def test_the_default_is_flat_and_a_slip_is_named():
    with Batch("ratrace") as batch:
        assert batch.spec.encoding == "flat"
    with pytest.raises(RequestError, match="flat, entities"):
        Batch("ratrace", encoding="entity")


@pytest.mark.filterwarnings("ignore:action .* is not legal here")
def test_gymnasium_takes_it():
    with gymnasium.make(IDS["ratrace"], encoding="entities") as env:
        assert env.unwrapped.batch.spec.encoding == "entities"
        check_env(env.unwrapped)
    with closing(VectorEnv("snatch", 3, encoding="entities", opponent="champion")) as envs:
        obs, info = envs.reset(seed=1)
        for _ in range(100):
            obs, *_, info = envs.step(random_actions(info["action_mask"]))
        assert obs.shape == (3, envs.batch.spec.obs_size)
        assert envs.batch.spec.encoding == "entities"


@pytest.mark.filterwarnings("ignore:We recommend agents to be named", "ignore:Action mask numpy array is all zeros")
def test_pettingzoo_takes_it():
    with closing(aec("assassination", encoding="entities")) as env:
        assert env.batch.spec.encoding == "entities"
        api_test(env, num_cycles=200)

"""Values as config libraries and NumPy hand them over."""

from contextlib import closing
from types import MappingProxyType

import numpy as np
import pytest
from ml_collections import ConfigDict
from omegaconf import OmegaConf

from skirmish_gym import Batch, VectorEnv, aec

from support import fingerprint

WRAPPERS = [OmegaConf.create, ConfigDict, MappingProxyType]
CONFIG = {"warbands": 3, "table": {"terrain": [{"kind": "woods", "at": [24, 24], "size": [4, 4]}]}}


@pytest.mark.parametrize("wrap", WRAPPERS)
def test_a_batch_plays_the_same_games_from_wrapped_options(wrap):
    options = {"config": CONFIG, "opponents": {"warband_1": "random"}, "extras": ["all_obs"]}
    request = {"seeds": [5, 6], "only": [1, 0]}
    with Batch("ratrace", 2, **options) as plain, Batch("ratrace", np.int8(2), **wrap(options)) as wrapped:
        assert fingerprint(wrapped.reset(**wrap(request))) == fingerprint(plain.reset(**request))
        players = {"warband_0": "random", "warband_2": "scripted"}
        assert fingerprint(wrapped.rollout(wrap(players), np.int64(9))) == fingerprint(plain.rollout(players, 9))


@pytest.mark.parametrize("wrap", WRAPPERS)
def test_environments_play_the_same_games_from_wrapped_options(wrap):
    options = {"config": CONFIG, "opponent": {"warband_1": "random", "warband_2": "scripted"}}
    with (
        closing(VectorEnv("ratrace", 2, **options)) as plain,
        closing(VectorEnv("ratrace", np.int64(2), timeout=np.float32(30), **wrap(options))) as wrapped,
    ):
        np.testing.assert_equal(wrapped.reset(**wrap({"seed": [5, 6]})), plain.reset(seed=np.array([5, 6])))
    with closing(aec("ratrace", **wrap({"config": CONFIG, "opponents": {"warband_1": "random"}}))) as env:
        assert env.possible_agents == ["warband_0", "warband_2"]


def test_games_can_be_chosen_by_any_collection():
    with Batch("assassin", 3) as batch:
        expected = fingerprint(batch.reset(seeds=[1, 2, 1]))
        for only in ({0, 2}, range(0, 3, 2), (env for env in (0, 2))):
            batch.reset(seeds=[3, 2, 3])
            assert fingerprint(batch.reset(seeds=(1 for _ in "ab"), only=only)) == expected
        assert fingerprint(batch.reset(only=[])) == expected

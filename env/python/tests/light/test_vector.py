from contextlib import closing

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv

from skirmish_gym import VectorEnv, random_actions

from support import IDS, SCENARIOS, is_numeric

ENVS = 4

pytestmark = pytest.mark.filterwarnings("ignore:action .* is not legal here")


def twins(scenario, mode, **options):
    native = gymnasium.make_vec(IDS[scenario], ENVS, autoreset_mode=mode, **options)
    assert isinstance(native, VectorEnv)
    sync = SyncVectorEnv([lambda: gymnasium.make(IDS[scenario], **options)] * ENVS, autoreset_mode=mode)
    return closing(native), closing(sync)


def same(ours, theirs):
    assert data_equivalence(ours, theirs, exact=True), f"native: {ours}\nsync: {theirs}"
    return ours


def play_in_step(native, sync, episodes):
    """Plays both, with the odd illegal action, until every slot has ended so many episodes."""
    rng = np.random.default_rng(0)
    same(native.reset(seed=7), sync.reset(seed=7))
    ends = np.zeros((2, ENVS), int)
    while ends.sum(axis=0).min() < episodes:
        mask = same(native.action_masks(), np.array(sync.call("action_masks")))
        actions = random_actions(mask | (rng.random(mask.shape) < 0.02), rng)
        _, _, terminated, truncated, info = same(native.step(actions), sync.step(actions))
        assert is_numeric(info.get("final_info", info))
        assert tuple(native.last_outcomes) == sync.get_attr("last_outcome")
        ends += terminated, truncated
        over = terminated | truncated
        if native.metadata["autoreset_mode"] is AutoresetMode.DISABLED and over.any():
            over[over.argmin()] = True  # and one that is still on
            same(native.reset(options={"reset_mask": over}), sync.reset(options={"reset_mask": over}))
            ends[0] += over & ~terminated & ~truncated
    return ends.sum(axis=1)


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_native_batch_equals_sync_vector_env(scenario, mode):
    native, sync = twins(scenario, mode)
    with native as native, sync as sync:
        assert native.observation_space == sync.observation_space
        assert native.action_space == sync.action_space
        assert native.metadata == sync.metadata
        play_in_step(native, sync, episodes=3)


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("seat", ["attacker", "defender"])
def test_a_step_limit_and_shaping_work_as_in_single_environments(mode, seat):
    with closing(VectorEnv("assassin", 64, seat=seat, autoreset_mode="same_step")) as probe:
        probe.reset(seed=0)
        ended, limit = 0, 0
        while ended < 32:  # the median length, so that games end by the rules, by the limit, and by both at once
            ended += probe.step(random_actions(probe.action_masks(), np.random.default_rng(limit)))[2].sum()
            limit += 1
    native, sync = twins("assassin", mode, seat=seat, max_episode_steps=limit, shaping=0.5)
    with native as native, sync as sync:
        assert play_in_step(native, sync, episodes=8).min() > 0


def test_some_games_can_be_reseeded_and_the_rest_go_on_to_their_next_episode():
    native, sync = twins("assassin", AutoresetMode.NEXT_STEP, render_mode="ansi")
    with native as native, sync as sync:
        for seed in (3, [9, None, 2**64 - 1, None], None):
            same(native.reset(seed=seed), sync.reset(seed=seed))
            same(native.render(), sync.render())
        mask = np.array([True, False, True, False])
        same(native.reset(seed=5, options={"reset_mask": mask}), sync.reset(seed=5, options={"reset_mask": mask}))


def test_a_finished_game_must_be_reset_when_autoreset_is_disabled():
    with closing(VectorEnv("assassin", 2, autoreset_mode="disabled", max_episode_steps=1)) as envs:
        envs.reset(seed=0)
        envs.step([0, 0])
        with pytest.raises(gymnasium.error.ResetNeeded, match=r"games \[0, 1\]"):
            envs.step([0, 0])


def test_gymnasiums_vector_wrappers_count_episodes_rightly():
    with closing(gymnasium.wrappers.vector.RecordEpisodeStatistics(gymnasium.make_vec(IDS["assassin"], 8))) as envs:
        _, info = envs.reset(seed=0)
        while "episode" not in info:
            *_, info = envs.step(random_actions(info["action_mask"], np.random.default_rng(0)))
        game = info["_episode"].argmax()
        assert info["episode"]["r"][game] == pytest.approx(info["returns"][game, 0], abs=1e-6)
        assert info["outcome"][game] == envs.unwrapped.last_outcomes[game].score("attacker")


@pytest.mark.parametrize(
    ("options", "message"),
    [({"autoreset_mode": "never"}, "next_step"), ({"max_episode_steps": 0}, "at least 1")],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        VectorEnv("assassin", 2, **options)


def test_each_game_has_the_np_random_that_it_would_in_sync_vector_env():
    native, sync = twins("assassin", AutoresetMode.NEXT_STEP, render_mode="ansi")
    with native as native, sync as sync:
        same(native.reset(), sync.reset(seed=list(native.np_random_seed)))
        same(native.reset(seed=np.int64(3)), sync.reset(seed=3))
        assert native.np_random_seed == sync.np_random_seed == (3, 4, 5, 6)
        native.np_random = np.random.default_rng(1)
        sync.set_attr("np_random", np.random.default_rng(1))
        same(native.reset(), sync.reset())
        same(native.render(), sync.render())
        same([rng.random() for rng in native.np_random], [rng.random() for rng in sync.np_random])


def test_an_option_of_reset_is_refused():
    with closing(VectorEnv("assassin", 2)) as envs, pytest.raises(ValueError, match="no option 'config'"):
        envs.reset(options={"reset_mask": np.ones(2, bool), "config": {"turn_limit": 5}})


def test_call_and_get_attr_see_each_game_as_an_env():
    native, sync = twins("assassin", AutoresetMode.NEXT_STEP, render_mode="ansi")
    with native as native, sync as sync:
        same(native.reset(seed=1), sync.reset(seed=1))
        for name in ("action_masks", "render", "seat", "np_random_seed", "last_outcome", "render_mode"):
            same(native.call(name), sync.call(name))
        assert native.get_attr("action_space") == sync.get_attr("action_space")
        with pytest.raises(AttributeError, match="no 'gravity'"):
            native.get_attr("gravity")

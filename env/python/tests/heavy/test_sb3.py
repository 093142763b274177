import re
from contextlib import closing

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from sb3_contrib.common.maskable.utils import get_action_masks, is_masking_supported
from stable_baselines3.common.vec_env import DummyVecEnv, VecMonitor

from skirmish_gym import random_actions, sb3

from support import IDS, SCENARIOS, evaluate, example


@pytest.mark.filterwarnings("ignore:action .* is not legal here")
@pytest.mark.parametrize(("scenario", "limit"), [*((name, None) for name in SCENARIOS), ("assassin", 5)])
def test_it_equals_dummy_vec_env(scenario, limit):
    native = sb3.VecEnv(scenario, 3, max_episode_steps=limit)
    dummy = DummyVecEnv([lambda: gymnasium.make(IDS[scenario], max_episode_steps=limit)] * 3)
    with closing(native), closing(dummy):
        assert native.seed(1) == dummy.seed(1)
        assert is_masking_supported(native)
        history = [(native.reset(), dummy.reset())]
        rng, ends = np.random.default_rng(0), 0
        while ends < 6:
            history.append((list(native.reset_infos), list(dummy.reset_infos)))
            history.append([[masks() for masks in env.get_attr("action_masks", [2, 0])] for env in (native, dummy)])
            history.append((get_action_masks(native), get_action_masks(dummy)))
            actions = random_actions(history[-1][0] | (rng.random(history[-1][0].shape) < 0.02), rng)
            history.append((native.step(actions), dummy.step(actions)))
            ends += history[-1][0][2].sum()
        for ours, theirs in history:  # compared late, as MaskablePPO stores them, to catch a buffer that is used twice
            assert data_equivalence(ours, theirs, exact=True), f"native: {ours}\ndummy: {theirs}"
        for name in ("seat", "np_random_seed", "last_outcome", "observation_space", "render_mode", "metadata"):
            assert native.get_attr(name) == dummy.get_attr(name)
        assert not native.has_attr("num_envs")


def test_an_option_of_reset_is_refused():
    with closing(sb3.VecEnv("assassin", 2)) as env:
        env.set_options({"config": {"turn_limit": 5}})
        with pytest.raises(ValueError, match="no option 'config'"):
            env.reset()


def test_it_renders_and_works_with_sb3s_own_evaluation():
    with closing(VecMonitor(sb3.VecEnv("assassin", 2, render_mode="rgb_array"))) as env:
        returns, lengths = evaluate_policy(MaskablePPO("MlpPolicy", env), env, 4, return_episode_rewards=True)
        assert len(returns) == len(lengths) == 4
        assert env.render().shape[2] == 3


def test_the_example_beats_random_even_at_a_small_size_and_its_policy_plays_as_well_in_the_server(tmp_path):
    output = example("maskable_ppo.py", "--steps", 250_000, "--games", 1000, cwd=tmp_path)
    scores = {name: float(score) for name, score in re.findall(r"^(random|MaskablePPO) +(\S+)$", output, re.MULTILINE)}
    assert scores["MaskablePPO"] > scores["random"] + 0.1
    served = evaluate("ratrace", tmp_path / "runs/maskable_ppo.safetensors", "random", 3000)
    assert served["by_seat"]["warband_0"]["score"] == pytest.approx(scores["MaskablePPO"], abs=0.06)

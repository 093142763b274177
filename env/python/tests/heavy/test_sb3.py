import re
from contextlib import closing

import gymnasium
import numpy as np
import pytest
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from sb3_contrib.common.maskable.utils import get_action_masks, is_masking_supported
from stable_baselines3.common.vec_env import DummyVecEnv, VecMonitor

from skirmish_gym import random_actions, sb3

from support import IDS, SCENARIOS, evaluate, example


@pytest.mark.parametrize(("scenario", "limit"), [*((name, None) for name in SCENARIOS), ("assassin", 5)])
def test_it_equals_dummy_vec_env(scenario, limit):
    native = sb3.VecEnv(scenario, 3, max_episode_steps=limit)
    dummy = DummyVecEnv([lambda: gymnasium.make(IDS[scenario], max_episode_steps=limit)] * 3)
    with closing(native), closing(dummy):
        dummy._seeds = list(native.seed(1))
        assert is_masking_supported(native)
        history = [(native.reset(), dummy.reset())]
        rng, ends = np.random.default_rng(0), 0
        while ends < 6:
            history.append((get_action_masks(native), get_action_masks(dummy)))
            actions = random_actions(history[-1][0], rng)
            (*ours, infos), (*theirs, expected) = native.step(actions), dummy.step(actions)
            for info in expected:
                del info["action_mask"]
            history += [(ours, theirs), (infos, expected)]
            ends += ours[2].sum()
        for ours, theirs in history:  # compared late, as MaskablePPO stores them, to catch a buffer that is used twice
            np.testing.assert_equal(ours, theirs)


def test_runs_with_neighbouring_seeds_share_no_game():
    with closing(sb3.VecEnv("assassin", 16)) as env:
        assert len({*env.seed(1), *env.seed(2)}) == 32


def test_it_renders_and_works_with_sb3s_own_evaluation():
    with closing(VecMonitor(sb3.VecEnv("assassin", 2, render_mode="rgb_array"))) as env:
        returns, lengths = evaluate_policy(MaskablePPO("MlpPolicy", env), env, 4, return_episode_rewards=True)
        assert len(returns) == len(lengths) == 4
        assert env.render().shape[2] == 3


def test_a_model_becomes_a_policy_with_the_same_logits_and_values():
    with closing(sb3.VecEnv("assassin", 8)) as env, torch.no_grad():
        network = {"net_arch": {"pi": [20, 12], "vf": [9, 5]}, "activation_fn": torch.nn.ReLU}
        model = MaskablePPO("MlpPolicy", env, policy_kwargs=network, device="cpu")
        for parameter in model.policy.parameters():
            parameter.normal_(std=0.2)
        obs = torch.from_numpy(env.reset())
        logits, values = sb3.to_policy(model, env.batch.spec)["attacker"](obs)
        torch.testing.assert_close(logits.log_softmax(-1), model.policy.get_distribution(obs).distribution.logits)
        torch.testing.assert_close(values, model.policy.predict_values(obs)[:, 0])
        with pytest.raises(ValueError, match="ReLU"):
            sb3.to_policy(MaskablePPO("MlpPolicy", env), env.batch.spec)


def test_the_example_beats_random_even_at_a_small_size_and_its_policy_plays_as_well_in_the_server(tmp_path):
    output = example("maskable_ppo.py", "--steps", 250_000, "--games", 1000, cwd=tmp_path)
    scores = {name: float(score) for name, score in re.findall(r"^(random|MaskablePPO) +(\S+)$", output, re.MULTILINE)}
    assert scores["MaskablePPO"] > scores["random"] + 0.1
    served = evaluate("ratrace", tmp_path / "runs/maskable_ppo.safetensors", "random", 3000)
    assert served["by_seat"]["warband_0"]["score"] == pytest.approx(scores["MaskablePPO"], abs=0.06)

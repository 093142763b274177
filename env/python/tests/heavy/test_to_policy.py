from contextlib import closing

import gymnasium
import pytest
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3 import DQN
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.vec_env import VecMonitor, VecNormalize

from skirmish_gym import Batch, sb3

from support import IDS


@pytest.fixture
def env():
    with closing(sb3.VecEnv("assassin", 8, seat="defender")) as env:
        yield env


def trained(env, **policy_kwargs):
    network = {"net_arch": {"pi": [20, 12], "vf": [9, 5]}, "activation_fn": torch.nn.ReLU, **policy_kwargs}
    model = MaskablePPO("MlpPolicy", env, n_steps=8, batch_size=8, n_epochs=1, policy_kwargs=network, device="cpu")
    return model.learn(1)


def reloaded(model, folder, **options):
    model.save(folder / "model")
    return MaskablePPO.load(folder / "model", device="cpu", **options)


class Linear(BaseFeaturesExtractor):
    def __init__(self, space):
        super().__init__(space, space.shape[0])
        self.layer = torch.nn.Linear(*space.shape * 2)

    def forward(self, obs):
        return self.layer(obs)


class Doubling(BaseFeaturesExtractor):
    def __init__(self, space):
        super().__init__(space, space.shape[0])

    def forward(self, obs):
        return 2 * obs


@pytest.mark.parametrize("activation", [torch.nn.ReLU, lambda: torch.nn.ReLU(inplace=True)])
def test_a_model_becomes_a_policy_with_the_same_logits_and_values(env, activation):
    model = trained(env, activation_fn=activation)
    with torch.no_grad():
        for parameter in model.policy.parameters():
            parameter.normal_(std=0.2)
        obs = torch.from_numpy(env.reset())
        logits, values = sb3.to_policy(model, env.batch.spec)["defender"](obs)
        torch.testing.assert_close(logits.log_softmax(-1), model.policy.get_distribution(obs).distribution.logits)
        torch.testing.assert_close(values, model.policy.predict_values(obs)[:, 0])


def test_a_compiled_model_gives_the_same_policy(env):
    model = trained(env)
    expected = sb3.to_policy(model, env.batch.spec).state_dict()
    model.policy = torch.compile(model.policy, backend="eager")
    torch.testing.assert_close(sb3.to_policy(model, env.batch.spec).state_dict(), expected)


@pytest.mark.parametrize(
    ("policy_kwargs", "message"),
    [
        ({"activation_fn": torch.nn.Tanh}, "ReLU"),
        ({"activation_fn": torch.nn.ReLU6}, "ReLU"),
        ({"features_extractor_class": Linear}, "no place for features_extractor.layer.weight"),
        ({"features_extractor_class": Doubling}, "features extractor"),
        ({"net_arch": {"pi": [8], "vf": [8, 8]}}, "must be equal"),
    ],
)
def test_a_network_that_a_policy_file_cannot_hold_is_refused(env, policy_kwargs, message):
    with pytest.raises(ValueError, match=message):
        sb3.to_policy(trained(env, **policy_kwargs), env.batch.spec)


def test_another_algorithm_or_scenario_is_refused(env):
    with pytest.raises(ValueError, match="not a DQNPolicy"):
        sb3.to_policy(DQN("MlpPolicy", env, buffer_size=8), env.batch.spec)
    with Batch("snatch") as other, pytest.raises(ValueError, match="snatch-v1"):
        sb3.to_policy(trained(env), other.spec)


def test_normalised_observations_are_refused_however_the_model_is_loaded(env, tmp_path):
    model = trained(VecNormalize(env))
    for copy in (model, reloaded(model, tmp_path), reloaded(model, tmp_path, env=env)):
        with pytest.raises(ValueError, match="VecNormalize"):
            sb3.to_policy(copy, env.batch.spec, seat="defender")


def test_normalised_rewards_alone_are_accepted(env, tmp_path):
    wrapped = VecNormalize(env, norm_obs=False)
    model = trained(wrapped)
    for copy in (model, reloaded(model, tmp_path), reloaded(model, tmp_path, env=wrapped)):
        assert list(sb3.to_policy(copy, env.batch.spec, seat="defender")) == ["defender"]


def test_a_policy_has_only_the_seat_that_it_was_trained_in_unless_told_otherwise(env, tmp_path):
    model, spec = trained(VecMonitor(env)), env.batch.spec
    assert list(sb3.to_policy(model, spec)) == ["defender"]
    assert list(sb3.to_policy(model, spec, seat=spec.seats)) == ["attacker", "defender"]
    with pytest.raises(ValueError, match="say which seat"):
        sb3.to_policy(reloaded(model, tmp_path), spec)
    with gymnasium.make(IDS["assassin"]) as single:
        assert list(sb3.to_policy(trained(single), spec)) == ["attacker"]


def test_a_role_that_plays_every_seat_needs_none_named(tmp_path):
    with closing(sb3.VecEnv("ratrace")) as env:
        assert list(sb3.to_policy(reloaded(trained(env), tmp_path), env.batch.spec)) == ["policy"]

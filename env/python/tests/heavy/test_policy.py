import numpy as np
import pytest
import safetensors.torch
import torch

import skirmish_gym
from skirmish_gym import Batch, Env
from skirmish_gym.policy import Network, Policy

from support import SCENARIOS, TINY_TRAINING, evaluate, example, fingerprint, skirmish


def assert_the_server_agrees_with_pytorch(scenario, path):
    policy = Policy.load(path)
    with Batch(scenario, 32) as batch, torch.no_grad():
        batch.reset(1)
        rollout, spec = batch.rollout(path, 100), batch.spec
        for seat, role in enumerate(spec.roles):
            rows = rollout.seat == seat
            assert rows.any()
            logits, value = policy[role](
                torch.from_numpy(spec.scale(rollout.obs[rows])), torch.tensor(rollout.mask[rows])
            )
            logp = logits.log_softmax(-1).numpy()[np.arange(rows.sum()), rollout.actions[rows]]
            np.testing.assert_allclose(logp, rollout.logp[rows], atol=1e-4)
            np.testing.assert_allclose(value.numpy(), rollout.value[rows], atol=1e-4)


@pytest.fixture
def policy():
    torch.manual_seed(0)
    with Batch("assassin") as batch:
        return Policy.new(batch.spec, hidden=[24])


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_policy_saved_from_python_plays_in_skirmish_eval(scenario, tmp_path):
    torch.manual_seed(0)
    path = tmp_path / "new" / "policy.safetensors"
    with Batch(scenario) as batch:
        Policy.new(batch.spec, hidden=[33, 20, 7]).save(path)
    assert_the_server_agrees_with_pytorch(scenario, path)
    assert evaluate(scenario, path, "random", 20)["games"] == 20


def test_a_policy_from_skirmish_train_gives_the_same_numbers_in_pytorch_and_survives_a_round_trip(tmp_path):
    skirmish("train", "assassin", "--out", tmp_path / "run", *TINY_TRAINING)
    trained, saved = tmp_path / "run/policy.safetensors", tmp_path / "saved.safetensors"
    assert_the_server_agrees_with_pytorch("assassin", trained)
    Policy.load(trained).save(saved)
    assert Policy.load(saved).metadata == Policy.load(trained).metadata != {}
    assert (
        evaluate("assassin", saved, "random", 100)["by_seat"] == evaluate("assassin", trained, "random", 100)["by_seat"]
    )


def test_a_policy_file_can_be_an_opponent_and_is_read_again_when_it_changes(policy, tmp_path):
    path = tmp_path / "policy.safetensors"
    policy.save(path)
    with Env("assassin", opponent=str(path)) as env:
        env.reset(seed=1)
        for action in np.flatnonzero(env.action_masks())[:2]:
            with torch.no_grad():
                policy["attacker"].logits.bias.zero_()[action] = 100
            policy.save(path)
            assert env.batch.act(path) == [action]


def compiled(module):
    return torch.compile(module, backend="eager")


@pytest.mark.parametrize(
    "wrap",
    [
        lambda policy: policy,
        compiled,
        torch.nn.DataParallel,
        lambda policy: Policy(policy.scenario, {role: compiled(network) for role, network in policy.items()}),
        lambda policy: Policy(policy.scenario, {role: torch.nn.DataParallel(net) for role, net in policy.items()}),
    ],
)
def test_a_policy_plays_as_its_file_does_however_it_is_wrapped(policy, wrap, tmp_path):
    policy.save(tmp_path / "policy.safetensors")
    games = []
    for agent in (tmp_path / "policy.safetensors", wrap(policy)):
        with Env("assassin", opponent=agent) as env:
            env.reset(seed=1)
            env.batch.load("mine", agent)
            games.append(fingerprint(env.batch.rollout(agent, 30), env.batch.rollout("mine", 30)))
    assert games[0] == games[1]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda policy: policy["attacker"].body.__setitem__(1, torch.nn.Tanh()), "followed by a ReLU"),
        (lambda policy: policy["attacker"].body.append(torch.nn.LayerNorm(24)), "only the layers of a Network"),
        (lambda policy: policy.metadata.update(scenario="mine"), "key 'scenario'"),
    ],
)
def test_what_a_file_would_lose_is_refused(policy, change, message):
    change(policy)
    with pytest.raises(ValueError, match=message):
        bytes(policy)


@pytest.mark.parametrize("name", ["maskable_ppo", "rllib_ppo", "rollout_ppo"])
def test_an_example_does_not_replace_a_file_unasked(name, tmp_path):
    (tmp_path / "mine").write_text("mine")
    with pytest.raises(AssertionError, match="exists: give --overwrite"):
        example(f"{name}.py", "--out", "mine", cwd=tmp_path)
    assert (tmp_path / "mine").read_text() == "mine"


def test_sampling_survives_extreme_logits_on_both_sides(policy):
    with torch.no_grad():
        for network in policy.values():
            network.logits.bias.copy_(torch.randn_like(network.logits.bias) * 1e30)
    with Batch("assassin", 64) as batch:
        batch.load("extreme", policy)
        batch.reset(1)
        rollout = batch.rollout("extreme", 50)
        assert np.take_along_axis(rollout.mask, rollout.actions[..., None], -1).all()
        assert np.isfinite(rollout.logp).all()
        mask = torch.from_numpy(rollout.mask)
        logits, _ = policy["attacker"](torch.from_numpy(batch.spec.scale(rollout.obs)), mask)
        choice = torch.distributions.Categorical(logits=logits)
        assert mask.gather(-1, choice.sample()[..., None]).all()
        assert choice.entropy().isfinite().all()


def test_unscaled_observations_are_refused():
    with pytest.raises(TypeError, match="scaled"):
        Network(4, [4], 2)(torch.zeros(1, 4, dtype=torch.int8))


def test_a_save_that_fails_leaves_the_old_file(policy, tmp_path):
    path = tmp_path / "policy.safetensors"
    policy.save(path)
    before = path.read_bytes()
    with torch.no_grad():
        policy["defender"].value.bias[0] = torch.nan
    with pytest.raises(ValueError, match=r"defender\.value\.bias holds NaN"):
        policy.save(path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [before]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda tensors, metadata: metadata.update(format="2"), "format is '2'"),
        (lambda tensors, metadata: metadata.pop("scenario"), "no 'scenario'"),
        (lambda tensors, metadata: tensors.pop("attacker.logits.weight"), "no 'attacker.logits.weight'"),
        (lambda tensors, metadata: tensors.update({"attacker.value.bias": torch.zeros(2)}), "attacker.value.bias"),
    ],
)
def test_a_damaged_file_is_named(policy, damage, message, tmp_path):
    tensors, metadata = policy.state_dict(), {"format": "1", "arch": "mlp", "scenario": "assassin-v1"}
    damage(tensors, metadata)
    safetensors.torch.save_file(tensors, tmp_path / "bad", metadata)
    with pytest.raises(ValueError, match=f"(?s)bad is not a Skirmish policy.*{message}"):
        Policy.load(tmp_path / "bad")


def test_one_policy_always_gives_the_same_bytes(policy):
    policy.metadata.update(dict.fromkeys("abcdef", "é"))
    assert len({bytes(policy) for _ in range(5)}) == 1


def test_a_file_that_is_cut_short_is_named(policy, tmp_path):
    (tmp_path / "short").write_bytes(bytes(policy)[:-1])
    with pytest.raises(ValueError, match="short is not a Skirmish policy"):
        Policy.load(tmp_path / "short")


def test_the_rollout_example_learns_to_beat_random(tmp_path):
    example("rollout_ppo.py", "--updates", 20, cwd=tmp_path)
    assert evaluate("ratrace", tmp_path / "runs/rollout_ppo.safetensors", "random", 1000)["ci95"][0] > 0.5


@pytest.mark.parametrize("encoding", ["flat", "entities"])
def test_evaluate_rates_a_policy_object_as_the_command_rates_its_file(encoding, tmp_path):
    with Batch("assassin", encoding=encoding) as batch:
        policy = Policy.new(batch.spec, [8, 8, 8])
    policy.save(path := tmp_path / "policy.safetensors")
    for ours, theirs in [((policy, "random"), (path, "random")), (("random", policy), ("random", path))]:
        match, pair = skirmish_gym.evaluate("assassin", *ours, games=16), evaluate("assassin", *theirs, 16)
        assert (match.score, match.mean_return) == pytest.approx((pair["score"], pair["mean_return"]), abs=1e-6)
        assert match.by_seat["attacker"].win == pair["by_seat"]["attacker"]["win"]

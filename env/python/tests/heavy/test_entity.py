"""The entity network in PyTorch, and the entities encoding through the adapters."""

import shutil
from contextlib import closing

import numpy as np
import pytest
import torch
from sb3_contrib import MaskablePPO

from skirmish_gym import Batch, RequestError, _server, sb3
from skirmish_gym.policy import EntityNetwork, Network, Policy
from skirmish_gym.rllib import MultiAgentEnv

from support import SCENARIOS, last_legal, skirmish


@pytest.fixture(scope="module")
def spec():
    with Batch("assassin", encoding="entities") as batch:
        return batch.spec


def assert_go_agrees(policy, agent):
    with Batch(policy.scenario, 6) as batch, torch.no_grad():
        batch.reset(1)
        rollout, spec = batch.rollout(agent, 80), batch.spec
        for seat, role in enumerate(spec.roles):
            logits, value = policy[role](torch.from_numpy(spec.scale(rollout.obs)), torch.from_numpy(rollout.mask))
            logp = np.take_along_axis(logits.log_softmax(-1).numpy(), rollout.actions[..., None], -1)[..., 0]
            rows = rollout.seat == seat
            assert rows.any()
            np.testing.assert_allclose(logp[rows], rollout.logp[rows], rtol=0, atol=1e-4)
            np.testing.assert_allclose(value.numpy()[rows], rollout.value[rows], rtol=0, atol=1e-4)


def opinionated(policy):
    torch.manual_seed(0)
    for layer in policy.modules():
        if isinstance(layer, torch.nn.Linear):
            torch.nn.init.kaiming_normal_(layer.weight)
    return policy


@pytest.mark.parametrize(("scenario", "hidden"), [*zip(SCENARIOS, [None, [5, 7, 3], [8] * 5, None], strict=True)])
def test_go_plays_a_network_from_pytorch_with_the_same_numbers(scenario, hidden):
    with Batch(scenario, encoding="entities") as batch:
        policy = opinionated(Policy.new(batch.spec, hidden))
    assert_go_agrees(policy, policy)


def test_features_are_found_by_name(spec, tmp_path):
    features = {block: names[::-2] for block, names in EntityNetwork(spec).features.items()}
    networks = {role: EntityNetwork(spec, features=features) for role in spec.roles}
    opinionated(Policy(spec.id, networks)).save(tmp_path / "few.safetensors")
    assert_go_agrees(Policy.load(tmp_path / "few.safetensors", spec), tmp_path / "few.safetensors")
    with pytest.raises(ValueError, match="feature 'height' of game"):
        EntityNetwork(spec, features=features | {"game": ["height"]})


def test_a_network_from_go_gives_the_same_numbers_and_survives_a_round_trip(tmp_path):
    settings = ("network=entity", "batch=512", "minibatch=256", "selections=1", "selection_games=2", "final_games=2")
    skirmish(
        "train", "assassin", "--out", tmp_path / "run", "--steps", 1024, *(f"--set=training.{s}" for s in settings)
    )
    policy = Policy.load(tmp_path / "run")
    assert_go_agrees(policy, tmp_path / "run")
    policy.save(tmp_path / "again")
    assert bytes(Policy.load(tmp_path / "again")) == bytes(policy)


def test_what_does_not_fit_is_named(spec, tmp_path):
    mixed = {"attacker": EntityNetwork(spec), "defender": Network(spec.obs_size, [4], spec.actions)}
    with pytest.raises(ValueError, match="one architecture"):
        bytes(Policy(spec.id, mixed))
    with pytest.raises(ValueError, match="numbers, not 3"):
        mixed["attacker"](torch.zeros(3))
    with Batch("assassin") as flat, pytest.raises(ValueError, match='encoding="entities"'):
        Policy.new(flat.spec, arch="entity")
    Policy("shrine-entities", {"policy": mixed["attacker"]}).save(tmp_path / "shrine")
    with pytest.raises(RequestError, match=r"give Policy\.load its spec="):
        Policy.load(tmp_path / "shrine")
    with pytest.raises(ValueError, match="for assassin-entities: it is one for shrine-entities"):
        Policy.load(tmp_path / "shrine", spec)


@pytest.fixture
def program(tmp_path):
    return shutil.copy(_server.binary(), tmp_path / "mine")


def test_sb3_trains_every_layer_and_its_saved_model_plays_alike_in_go(program, tmp_path):
    with closing(sb3.VecEnv("assassin", 4, encoding="entities", opponent=last_legal, program=program)) as env:
        assert env.batch.connection._server.process.args[0] == str(program)
        spec = env.batch.spec
        model = MaskablePPO(sb3.EntityPolicy, env, n_steps=32, batch_size=64, n_epochs=1, policy_kwargs={"spec": spec})
        before = sb3.to_policy(model, spec)["attacker"].state_dict()
        model.learn(1).save(tmp_path / "model")
    model = MaskablePPO.load(tmp_path / "model")
    policy = sb3.to_policy(model, spec, seat=spec.seats)
    after = policy["attacker"].state_dict()
    assert not [name for name in before if name.endswith("weight") and before[name].equal(after[name])]
    assert_go_agrees(policy, policy)
    model.policy.save(tmp_path / "alone")
    assert sb3.EntityPolicy.load(tmp_path / "alone").network.value.weight.equal(after["value.weight"])


def test_rllib_takes_the_encoding_a_program_and_a_function(program, spec):
    options = {"encoding": "entities", "program": program, "opponents": {"defender": last_legal}}
    with MultiAgentEnv({"scenario": "assassin", **options}) as env:
        assert env.batch.connection._server.process.args[0] == str(program)
        obs, over = env.reset(seed=1)[0], {"__all__": False}
        while not over["__all__"]:
            assert obs["attacker"] in env.observation_spaces["attacker"]
            assert obs["attacker"]["observations"].shape == (spec.obs_size,)
            obs, _, over, *_ = env.step({"attacker": 0})

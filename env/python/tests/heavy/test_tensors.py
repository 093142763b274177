"""Environments among PyTorch's tensors."""

from contextlib import closing

import gymnasium
import pytest
import torch

from skirmish_gym import Batch, random_actions

from support import IDS, SCENARIOS, fingerprint


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_numpy_to_torch_plays_an_episode_to_its_end(scenario):
    with gymnasium.wrappers.NumpyToTorch(gymnasium.make(IDS[scenario])) as env:
        _, info = env.reset(seed=1)
        while "outcome" not in info:
            *_, info = env.step(torch.multinomial(info["action_mask"].float(), 1)[0])
        assert all(torch.is_tensor(value) for value in info.values())


def test_numpy_to_torch_plays_a_batch_past_an_ending():
    with closing(gymnasium.wrappers.vector.NumpyToTorch(gymnasium.make_vec(IDS["assassin"], 4))) as envs:
        _, info = envs.reset(seed=1)
        while "outcome" not in info:
            *_, info = envs.step(torch.multinomial(info["action_mask"].float(), 1)[:, 0])
        assert all(torch.is_tensor(value) for value in info.values())
        assert torch.is_tensor(envs.step(torch.zeros(4, dtype=torch.int64))[0])


def test_a_batch_takes_tensors_wherever_it_takes_numbers():
    with Batch("assassin", 2, config={"turn_limit": torch.tensor(5)}) as batch:
        step = batch.reset(seeds=[3, 4])
        assert fingerprint(
            batch.reset(seeds=torch.tensor([3, 4]), only=torch.ones(2, dtype=torch.bool))
        ) == fingerprint(step)
        assert (batch.spec.scale(torch.from_numpy(step.obs)) == batch.spec.scale(step.obs)).all()
        batch.step(torch.from_numpy(random_actions(torch.from_numpy(step.mask).float().requires_grad_())))
        assert batch.view(torch.tensor(1))["view"]["turn_limit"] == 5

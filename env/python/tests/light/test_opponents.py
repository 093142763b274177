"""Policy files as agents."""

import os

import numpy as np
import pytest

from skirmish_gym import Batch

from support import policy_file


@pytest.fixture(scope="module")
def spec():
    with Batch("ratrace") as batch:
        return batch.spec


def futures(batch):
    """Returns what each slot sees over its next decisions."""
    return [slot.tobytes() for slot in batch.rollout("scripted", 20).obs.swapaxes(0, 1)]


def test_a_rewritten_file_changes_only_the_named_slots_from_their_next_episode(spec, tmp_path):
    path, old, new = (tmp_path / f"{name}.safetensors" for name in ("latest", "old", "new"))
    for file, seed in ((path, 1), (old, 1), (new, 2)):
        file.write_bytes(policy_file(spec, seed))
    with (
        Batch("ratrace", 2, opponents={"warband_1": path}) as batch,
        Batch("ratrace", 2, opponents={"warband_1": old}) as before,
        Batch("ratrace", 2, opponents={"warband_1": new}) as after,
    ):
        batch.reset(1)
        before.reset(1)
        path.write_bytes(new.read_bytes())
        batch.configure(opponents={"warband_1": path}, only=[1])
        assert futures(batch) == futures(before)

        for each in (batch, before, after):
            each.reset(2)
        olds, news = futures(before), futures(after)
        assert olds[1] != news[1]
        assert futures(batch) == [olds[0], news[1]]


def test_self_play_outlasts_the_servers_limit_on_policies_and_spares_a_slot_with_the_first(spec, tmp_path):
    path = tmp_path / "latest.safetensors"
    path.write_bytes(policy_file(spec, 0))
    with Batch("ratrace", 2, opponents={"warband_1": path}) as batch:
        batch.reset(1)
        first = futures(batch)
        for version in range(1, batch.connection.hello["limits"]["policies"] + 10):
            path.write_bytes(policy_file(spec, version))
            batch.configure(opponents={"warband_1": path}, only=[1])
        batch.reset(1)
        assert [now == then for now, then in zip(futures(batch), first, strict=True)] == [True, False]


def test_a_file_is_read_again_though_its_size_and_time_are_as_they_were(spec, tmp_path):
    path = tmp_path / "policy.safetensors"
    with Batch("ratrace", 32) as batch:
        batch.reset(1)
        for seed in (1, 2):
            path.write_bytes(policy_file(spec, seed))
            os.utime(path, (0, 0))
            batch.load("expected", policy_file(spec, seed))
            for agent in (path, tmp_path):  # a run folder stands for its policy
                np.testing.assert_equal(batch.act(agent), batch.act("expected"))

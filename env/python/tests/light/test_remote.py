"""Functions as opponents."""

import gc
import weakref
from contextlib import closing

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode

from skirmish_gym import Batch, Env, RequestError, VectorEnv, aec, random_actions

from support import TABLES, fingerprint, greedy_policy, last_legal, play_randomly


def twin_of_last_legal(scenario, config=None):
    with Batch(scenario, config=config) as batch:
        return batch.spec.seats, greedy_policy(batch.spec)


def everything(steps):
    finals = [[(f.env, f.seed, f.obs.tobytes(), f.outcome) for f in step.final] for step in steps]
    return fingerprint(*steps), finals, [(step.all_obs.tobytes(), step.full_obs.tobytes()) for step in steps]


@pytest.mark.parametrize("autoreset", ["same_step", "next_step"])
@pytest.mark.parametrize(("scenario", "config"), TABLES)
def test_a_batch_steps_as_if_the_server_had_played_the_function(scenario, config, autoreset):
    seats, policy = twin_of_last_legal(scenario, config)
    options = {"shaping": 0.5, "discount": 0.9, "max_steps": 30, "extras": ["all_obs", "full_obs"], "record": True}
    histories = []
    for agent in (last_legal, policy):
        opponents = dict.fromkeys(seats[:-1], agent) | dict.fromkeys(seats[1:-2], "scripted")
        with Batch(scenario, 5, config=config, opponents=opponents, autoreset=autoreset, **options) as batch:
            histories.append(everything(play_randomly(batch, batch.reset(1), 45)))
    assert histories[0] == histories[1]
    assert any(histories[0][1])


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("seat", ["attacker", "defender"])
def test_the_vector_environment_does_too_in_every_autoreset_mode(mode, seat):
    options = {"seat": seat, "autoreset_mode": mode, "shaping": 0.5, "max_episode_steps": 25}
    with (
        closing(VectorEnv("assassin", 4, opponent=last_legal, **options)) as ours,
        closing(VectorEnv("assassin", 4, opponent=twin_of_last_legal("assassin")[1], **options)) as theirs,
    ):
        assert data_equivalence(ours.reset(seed=1), theirs.reset(seed=1), exact=True)
        rng = np.random.default_rng(0)
        for _ in range(60):
            actions = random_actions(ours.action_masks(), rng)
            result = ours.step(actions)
            assert data_equivalence(result, theirs.step(actions), exact=True)
            if mode is AutoresetMode.DISABLED and (over := result[2] | result[3]).any():
                resets = [env.reset(options={"reset_mask": over}) for env in (ours, theirs)]
                assert data_equivalence(*resets, exact=True)


def test_a_function_is_told_each_rows_game_and_seat_and_when_an_episode_starts():
    calls = []

    def agent(obs, mask, rows):
        assert (obs.dtype, mask.dtype) == (np.float32, np.bool_)
        assert np.abs(obs).max() <= 1
        calls.append(rows)
        return last_legal(obs, mask)

    options = {"config": {"warbands": 3}, "opponents": dict.fromkeys(["warband_0", "warband_1"], agent)}
    with Batch("ratrace", 6, autoreset="off", **options) as batch, Batch("ratrace", 6, **options) as other:
        for _ in range(2):
            play_randomly(batch, batch.reset(1), 60)
        assert len(calls[0].game) > 1
        assert all(len(set(rows.game)) == len(rows.game) for rows in calls)
        firsts = {}
        for rows in calls:
            for game, seat, first in zip(rows.game, rows.seat, rows.first, strict=True):
                firsts.setdefault((game, seat), []).append(first)
        assert len(firsts) == 12
        assert all(flags[0] and sum(flags) == 2 < len(flags) for flags in firsts.values())
        calls.clear()
        other.reset(1)
        assert not {game for game, _ in firsts} & set(calls[0].game)


def test_configure_changes_functions_from_the_next_episode_and_lets_go_of_the_old():
    class Counted:
        rows = 0

        def __call__(self, obs, mask):
            self.rows += len(obs)
            return last_legal(obs, mask)

    old, new = Counted(), Counted()
    with Batch("ratrace", 2, opponents={"warband_0": old}, autoreset="off") as batch:
        step = batch.reset(1)
        batch.configure(opponents={"warband_0": new})
        play_randomly(batch, step, 60)
        assert new.rows == 0
        play_randomly(batch, batch.reset(only=[1]), 60)
        assert new.rows > 0
        batch.reset(1)
        batch.configure(opponents={"warband_0": new})
        old = weakref.ref(old)
        gc.collect()
        assert old() is None


def test_an_environment_needs_a_reset_after_its_opponent_fails():
    failing = False
    with Env("ratrace", opponent=lambda obs, mask: last_legal(obs, mask) + 999 * failing) as env:
        first = env.reset(seed=1)
        failing = True
        with pytest.raises(ValueError, match="not legal there"):
            [env.step(0) for _ in range(100)]
        failing = False
        with pytest.raises(gymnasium.error.ResetNeeded, match="opponent has failed"):
            env.step(0)
        np.testing.assert_equal(env.reset(seed=1), first)


def test_a_batch_goes_on_after_its_opponent_fails():
    failing = True
    opponents = {"warband_0": lambda obs, mask: last_legal(obs, mask) + 999 * failing}
    with Batch("ratrace", 8, opponents=opponents) as batch:
        with pytest.raises(ValueError, match="not legal there"):
            batch.reset(1)
        failing = False
        with pytest.raises(RequestError, match="waits for its remote opponent"):
            batch.step([0] * 8)
        assert fingerprint(batch.observe()) == fingerprint(batch.reset(1))
        with pytest.raises(RequestError, match="rollout cannot stop"):
            batch.rollout("random", 1)
        batch.send([0] * 8)
        with pytest.raises(RuntimeError, match="recv first"):
            batch.send([0] * 8)
        assert (batch.recv().seat == 1).all()


def test_pettingzoo_takes_a_function():
    outcomes = []
    for agent in (last_legal, twin_of_last_legal("ratrace")[1]):
        with closing(aec("ratrace", opponents={"warband_0": agent})) as env:
            env.reset(seed=1)
            for _ in env.agent_iter():
                env.step(None if env.last()[2] else 0)
            outcomes.append(env.last_outcome)
    assert outcomes[0] == outcomes[1] is not None

from contextlib import closing

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from skirmish_gym import Env, aec, random_actions

from support import TABLES, is_numeric


def play(env, seed):
    """Plays randomly to the end, and returns what last() paid each agent, and its last flags and info."""
    rng = np.random.default_rng(seed)
    env.reset(seed=seed)
    paid, last = dict.fromkeys(env.agents, 0.0), {}
    for agent in env.agent_iter():
        obs, reward, terminated, truncated, info = env.last()
        paid[agent] += reward
        last[agent] = terminated, truncated, info
        env.step(None if terminated or truncated else random_actions(obs["action_mask"], rng))
    return paid, last


# These are PettingZoo's advice on style: seats have the rulebook's names, and a finished one has no legal action.
@pytest.mark.filterwarnings("ignore:We recommend agents to be named", "ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize(("scenario", "config"), TABLES)
def test_api_test_and_seed_test_pass(scenario, config):
    with closing(aec(scenario, config=config)) as env:
        api_test(env, num_cycles=1000)
    seed_test(lambda: aec(scenario, config=config))


def test_render_test_passes():
    render_test(lambda render_mode: aec("assassin", render_mode=render_mode))


@pytest.mark.parametrize(("scenario", "config"), TABLES)
def test_rewards_earned_off_turn_add_up_to_each_seats_return(scenario, config):
    with closing(aec(scenario, config=config)) as env:
        returns = []
        for seed in range(5):
            paid, last = play(env, seed)
            assert all(terminated for terminated, _, _ in last.values())
            assert paid == pytest.approx(env.last_outcome.returns, abs=1e-6)
            for agent, (_, _, info) in last.items():
                assert is_numeric(info)
                assert info["outcome"] == env.last_outcome.score(agent)
            returns += paid.values()
        assert any(returns)


def test_a_waiting_seat_sees_the_table_but_has_no_legal_action():
    with closing(aec("assassin")) as env:
        env.reset(seed=1)
        for agent in env.agents:
            obs = env.observe(agent)
            assert obs["observation"].any()
            assert obs["action_mask"].any() == (agent == env.agent_selection)


def test_seats_given_to_opponents_are_not_agents():
    with closing(aec("ratrace", config={"warbands": 3}, opponents={"warband_1": "scripted"})) as env:
        assert list(play(env, 1)[0]) == ["warband_0", "warband_2"]


def test_max_steps_truncates_every_seat():
    with closing(aec("assassin", max_steps=3)) as env:
        assert [flags[:2] for flags in play(env, 1)[1].values()] == [(False, True)] * 2


def test_one_agent_plays_the_games_that_a_gymnasium_env_does():
    with closing(aec("assassin", opponents={"defender": "scripted"})) as env, Env("assassin") as single:
        for seed in (np.int64(4), None):
            env.reset(seed=seed)
            obs, _ = single.reset(seed=seed)
            over = False
            while not over:
                obs, reward, over, _, info = single.step(0)
                env.step(0)
            del info["action_mask"]
            seen, *rest = env.last()
            np.testing.assert_equal([seen["observation"], *rest], [obs, reward, True, False, info])


def test_an_option_of_reset_is_refused():
    with closing(aec("assassin")) as env, pytest.raises(ValueError, match="no option 'config'"):
        env.reset(options={"config": {"turn_limit": 5}})


@pytest.mark.parametrize("encoding", ["flat", "entities"])
def test_the_state_shows_what_is_hidden_from_the_seat_to_act(encoding):
    env, rng, differs = aec("assassin", encoding=encoding), np.random.default_rng(0), False
    env.reset(seed=1)
    for _ in env.agent_iter():
        obs, _, over, *_ = env.last()
        assert env.state() in env.state_space
        differs |= not over and (env.state() != obs["observation"]).any()
        env.step(None if over else random_actions(obs["action_mask"], rng))
    env.close()
    assert differs

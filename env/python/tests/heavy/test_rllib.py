import sys

import numpy as np
import pytest
from ray.rllib.env.multi_agent_episode import MultiAgentEpisode
from ray.rllib.utils.pre_checks.env import check_multiagent_environments

from skirmish_gym import random_actions
from skirmish_gym.rllib import MaskedModule, MultiAgentEnv

from support import PACKAGE, TABLES, descendants, evaluate, is_numeric, started


@pytest.mark.filterwarnings("ignore:action .* is not legal here")
@pytest.mark.parametrize(("scenario", "config"), TABLES)
def test_only_the_seat_to_act_observes_and_rllib_credits_each_with_its_return(scenario, config):
    rng = np.random.default_rng(0)
    with MultiAgentEnv({"scenario": scenario, "config": config}) as env:
        check_multiagent_environments(env)
        for seed in range(3):
            obs, infos = env.reset(seed=seed)
            episode = MultiAgentEpisode(agent_to_module_mapping_fn=lambda *_: "module")
            episode.add_env_reset(observations=obs, infos=infos)
            while not episode.is_done:
                ((seat, seen),) = obs.items()
                assert seen in env.observation_spaces[seat]
                actions = {seat: random_actions(seen["action_mask"], rng)}
                obs, rewards, terminateds, truncateds, infos = env.step(actions)
                episode.add_env_step(obs, actions, rewards, infos, terminateds=terminateds, truncateds=truncateds)
            assert list(obs) == env.possible_agents
            credited = {seat: own.get_return() for seat, own in episode.agent_episodes.items()}
            assert credited == pytest.approx(env.last_outcome.returns, abs=1e-6)
            assert all(is_numeric(info) for info in infos.values())
            assert all(info["outcome"] == env.last_outcome.score(seat) for seat, info in infos.items())


@pytest.mark.filterwarnings("ignore:action .* is not legal here")
def test_an_illegal_action_is_flagged_in_the_episode_of_the_seat_that_took_it():
    rng = np.random.default_rng(0)
    with MultiAgentEnv("ratrace") as env:
        obs, infos = env.reset(seed=1)
        episode = MultiAgentEpisode(agent_to_module_mapping_fn=lambda *_: "module")
        episode.add_env_reset(observations=obs, infos=infos)
        expected = {seat: [False] for seat in env.possible_agents}
        while not episode.is_done:
            ((seat, seen),) = obs.items()
            mask, cheats = seen["action_mask"], seat == "warband_0"
            actions = {seat: mask.argmin() if cheats else random_actions(mask, rng)}
            expected[seat].append(cheats)
            obs, rewards, terminateds, truncateds, infos = env.step(actions)
            episode.add_env_step(obs, actions, rewards, infos, terminateds=terminateds, truncateds=truncateds)
        for seat, own in episode.agent_episodes.items():
            assert [info["illegal_action"] for info in own.get_infos()] == expected[seat]


def test_np_random_governs_the_games():
    with MultiAgentEnv("ratrace") as env:
        first = env.reset()
        np.testing.assert_equal(env.reset(seed=env.np_random_seed), first)


def test_a_setting_that_would_have_no_effect_is_refused():
    with MultiAgentEnv("ratrace") as env:
        with pytest.raises(ValueError, match="no option 'config'"):
            env.reset(options={"config": {}})
        spaces = {
            "observation_space": env.observation_spaces["warband_0"],
            "action_space": env.action_spaces["warband_0"],
        }
        with pytest.raises(ValueError, match="not fcnet_hiddens"):
            MaskedModule(**spaces, model_config={"fcnet_hiddens": [8]})


def test_opponents_and_a_step_limit():
    with MultiAgentEnv("assassin", opponents={"attacker": "random"}, max_steps=1) as env:
        assert list(env.reset(seed=1)[0]) == env.possible_agents == ["defender"]
        with pytest.raises(ValueError, match="defender is to act"):
            env.step({"attacker": 0})
        assert env.step({"defender": 0})[3] == {"defender": True, "__all__": True}


def test_the_example_trains_with_a_server_for_each_env_runner(tmp_path):
    example = PACKAGE / "examples/rllib_ppo.py"
    with started(sys.executable, "-u", example, "--iterations", 2, "--batch", 512, cwd=tmp_path) as process:
        assert any(line.startswith("iteration 1:") for line in process.stdout)
        owners = [server.ppid() for server in descendants(process.pid, "serve")]
        assert len(set(owners) - {process.pid}) == 2
        process.stdout.read()
        assert process.wait() == 0
    assert evaluate("assassin", tmp_path / "runs/rllib_ppo.safetensors", "random", 20)["games"] == 20

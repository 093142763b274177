import pickle
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from skirmish_gym import Env, RequestError, random_actions, register, shipped

from support import IDS, SCENARIOS, is_numeric


def episode(env, seed):
    """Plays randomly to the end, and returns every observation and reward, and the last info."""
    rng = np.random.default_rng(0)
    obs, info = env.reset(seed=seed)
    seen, rewards, over = [obs], [], False
    while not over:
        obs, reward, over, _, info = env.step(random_actions(info["action_mask"], rng))
        seen.append(obs)
        rewards.append(reward)
    return np.array(seen), rewards, info


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_check_env_passes_in_every_seat_without_a_complaint(scenario):
    with Env(scenario) as probe:
        seats = probe.batch.spec.seats
    for seat in seats:
        with gymnasium.make(IDS[scenario], seat=seat) as env, warnings.catch_warnings():
            warnings.simplefilter("error")
            warnings.filterwarnings("ignore", "action .* is not legal here")  # check_env takes no notice of the mask
            check_env(env.unwrapped)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_an_episode_stays_in_bounds_and_pays_the_seats_return(scenario):
    with Env(scenario, opponent="random") as env:
        seen, rewards, info = episode(env, 3)
        assert seen.dtype == np.float32
        assert np.abs(seen).max() <= 1
        assert seen[-1].any()
        outcome = env.last_outcome
        assert sum(rewards) == pytest.approx(outcome.returns[env.seat], abs=1e-6)
        assert is_numeric(info)
        assert (info["outcome"], info["turns"]) == (outcome.score(env.seat), outcome.turns)
        assert info["returns"] == pytest.approx([outcome.returns[seat] for seat in env.batch.spec.seats])
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.step(0)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_reset_leaves_no_residue(scenario):
    with Env(scenario) as used, Env(scenario) as new:
        episode(used, 1)
        used.reset()
        used.step(0)
        again, first = episode(used, 2), episode(new, 2)
        assert again[0].tobytes() == first[0].tobytes()
        assert used.last_outcome == new.last_outcome


def test_unseeded_environments_and_episodes_play_different_games():
    with Env("assassin") as a, Env("assassin") as b:
        assert len({episode(env, None)[0].tobytes() for env in (a, a, b, b)}) == 4


def test_an_illegal_action_plays_action_0_is_flagged_and_warns_once():
    with Env("assassin") as env, Env("assassin") as twin:
        env.reset(seed=1)
        twin.reset(seed=1)
        with pytest.warns(UserWarning, match="action 0 was played") as caught:
            results = [env.step(int(env.action_masks().argmin())) for _ in range(3)]
        assert len(caught) == 1
        for obs, *_, info in results:
            held, *_, held_info = twin.step(0)
            assert (info["illegal_action"], held_info["illegal_action"]) == (True, False)
            assert (obs == held).all()


@pytest.mark.parametrize(
    ("action", "error"), [(-1, ValueError), (9999, ValueError), (1.0, TypeError), (None, TypeError)]
)
def test_what_is_not_an_action_is_an_error(action, error):
    with Env("assassin") as env:
        env.reset(seed=1)
        with pytest.raises(error, match="action"):
            env.step(action)


def test_the_mask_is_in_info_and_behind_the_wrappers():
    with gymnasium.make(IDS["assassin"]) as env:
        _, info = env.reset(seed=1)
        assert info["action_mask"].dtype == np.int8
        assert (env.get_wrapper_attr("action_masks")() == info["action_mask"]).all()
        assert info["action_mask"][env.action_space.sample(info["action_mask"])]


@pytest.mark.parametrize("mode", ["ansi", "rgb_array"])
def test_rendering_shows_the_seats_own_view(mode):
    with Env("assassin", seat="defender", render_mode=mode) as env:
        env.reset(seed=1)
        key = "text" if mode == "ansi" else "image"
        mine, everything = (env.batch.view(0, seat, image="rgb")[key] for seat in ("defender", "all"))
        assert np.array_equal(env.render(), mine)
        assert not np.array_equal(env.render(), everything)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"seat": "sentry"}, ValueError, "its seats are attacker, defender"),
        ({"opponent": "scriptd"}, RequestError, "scripted"),
        ({"opponent": {"attacker": "random"}}, ValueError, "one for each of defender"),
        ({"opponent": "missing.safetensors"}, FileNotFoundError, "missing.safetensors"),
        ({"config": {"turn_limt": 3}}, RequestError, "turn_limit"),
        ({"render_mode": "human"}, ValueError, "rgb_array"),
        ({"opponent": 3}, TypeError, "a name, a policy file or a Policy"),
        ({"token": "secret"}, ValueError, "pass address too"),
        ({"confg": {}}, TypeError, "unknown option 'confg'"),
    ],
)
def test_a_bad_option_is_named(options, error, message):
    with pytest.raises(error, match=message):
        Env("assassin", **options)


def test_a_pickled_environment_starts_afresh():
    with Env("assassin", seat="defender") as env:
        first, _ = env.reset(seed=5)
        with pickle.loads(pickle.dumps(env)) as copy:
            with pytest.raises(gymnasium.error.ResetNeeded):
                copy.step(0)
            assert (copy.reset(seed=5)[0] == first).all()


def test_np_random_and_its_seed_govern_the_games():
    def two_games(env, seed=None):
        return [episode(env, seed)[0].tobytes(), episode(env, None)[0].tobytes()]

    with Env("assassin") as env, Env("assassin") as twin:
        assert two_games(env) == two_games(twin, env.np_random_seed)
        env.np_random = np.random.default_rng(5)
        assert two_games(env) == two_games(twin, np.int64(5))
        state = env.np_random.bit_generator.state
        next_games = two_games(env)
        env.np_random.bit_generator.state = state
        assert two_games(env) == next_games


def test_new_opponents_may_not_change_which_seats_the_learner_plays():
    with Env("ratrace", config={"warbands": 3}) as env:
        env.batch.configure(opponents={"warband_2": "random", "warband_1": "random"})
        with pytest.raises(ValueError, match=r"exactly \['warband_1', 'warband_2'\]"):
            env.batch.configure(opponents={"warband_1": "random"})


def test_an_option_of_reset_is_refused():
    with Env("assassin") as env, pytest.raises(ValueError, match=r"no option 'config'.*configure"):
        env.reset(options={"config": {"turn_limit": 5}})


def test_the_ids_that_import_registers_are_those_of_the_bundled_program():
    assert register() == []  # it has no scenario that they lack
    for name, gymnasium_id in shipped.IDS.items():
        with gymnasium.make(gymnasium_id) as env:
            assert env.unwrapped.batch.spec.id == f"{name}-v{env.spec.version}"
            assert env.unwrapped.batch.spec.vocabulary["title"]

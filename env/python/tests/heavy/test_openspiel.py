import copy
import json
import os
import pickle
from itertools import pairwise
from urllib.parse import quote_from_bytes

import msgpack
import numpy as np
import pyspiel
import pytest
from open_spiel.python import observation, rl_environment
from open_spiel.python.algorithms import ismcts, mcts

from skirmish_gym import Batch, RequestError, ServerError, _positions, openspiel

from support import SCENARIOS, serve

SHORT = {"turn_limit": 2}
ATTACKER, DEFENDER = 0, 1


def roll(state, rng):
    while state.is_chance_node():
        state.apply_action(rng.integers(256))
    return state


def walk(game, seed, decisions=10**6):
    """Yields a copy of each decision of a random game, and of its end."""
    rng = np.random.default_rng(seed)
    state = roll(game.new_initial_state(), rng)
    for _ in range(decisions):
        yield state.clone()
        if state.is_terminal():
            return
        state.apply_action(rng.choice(state.legal_actions()))
        roll(state, rng)


def known(state, player):
    return state.information_state_string(player), state.observation_string(player), state.observation_tensor(player)


def lines(state, player):
    return [json.loads(line) for line in state.information_state_string(player).splitlines()]


def events(state, player):
    return [line for line in lines(state, player) if "type" in line]


@pytest.mark.parametrize(
    ("scenario", "options"),
    [
        ("assassin", {"config": SHORT}),
        ("assassination", {"config": SHORT | {"random_forces": True}, "encoding": "entities"}),
        ("ratrace", {"config": "warbands: 4  # (a=b, c)\nturn_limit: 1\n"}),
        ("snatch", {"config": SHORT}),
    ],
)
def test_openspiels_random_simulation_test_passes(scenario, options):
    pyspiel.random_sim_test(openspiel.load(scenario, **options), num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize("scenario", ["assassin", "assassination"])
def test_the_is_mcts_bot_plays_a_whole_game_in_the_dark(scenario):
    game, rng = openspiel.load(scenario, config=SHORT), np.random.RandomState(1)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng, max_length=4), 2.0, 4, random_state=rng)
    state, dice = game.new_initial_state(), np.random.default_rng(1)
    while not roll(state, dice).is_terminal():
        state.apply_action(bot.step(state) if state.current_player() == DEFENDER else rng.choice(state.legal_actions()))
    assert sum(state.returns()) == 0
    assert any(move.player == DEFENDER for move in state.full_history())


def test_it_is_an_rl_environment_with_the_batchs_observations():
    game = pyspiel.load_game("skirmish(scenario=ratrace,encoding=entities)")
    state = game.new_initial_state()
    for byte in (1234).to_bytes(8, "big"):
        state.apply_action(byte)
    with Batch("ratrace", encoding="entities") as batch:
        step = batch.reset(seeds=[1234])
        assert state.observation_tensor() == batch.spec.scale(step.obs[0]).tolist()
        assert state.legal_actions_mask() == step.mask[0].tolist()
    env = rl_environment.Environment(game)
    env.reset()
    assert len(env.step([0]).observations["info_state"][1]) == game.spec.obs_size


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_seat_forgets_nothing_that_it_saw_or_did(scenario):
    states = list(walk(openspiel.load(scenario), 1, 30))
    last = states[-1]
    for player in range(2):
        done = [line for line in lines(last, player) if "observed" in line]
        assert [line["action"] for line in done] == [m.action for m in last.full_history() if m.player == player]
        for state in states[::5]:
            assert events(state, player) == events(last, player)[: len(events(state, player))]
        assert known(pickle.loads(pickle.dumps(last)), player) == known(last, player)
    state = last.get_game().new_initial_state()
    for k, action in enumerate(last.history()):  # asking on the way changes nothing
        state.information_state_string(k // 4 % 2)
        state.apply_action(action)
    assert [known(state, player) for player in range(2)] == [known(last, player) for player in range(2)]


@pytest.mark.parametrize("scenario", ["assassin", "assassination"])
def test_twin_games_that_differ_in_a_secret_choice_are_one_to_the_defender(scenario):
    twins = 0
    for state in walk(openspiel.load(scenario), 2, 20):
        if state.current_player() != ATTACKER or len(state.legal_actions()) < 2:
            continue
        one, other = (state.child(action) for action in state.legal_actions()[-2:])
        assert known(one, DEFENDER) == known(state, DEFENDER)
        assert one.information_state_string(ATTACKER) != other.information_state_string(ATTACKER)
        one, other = one.child(0), other.child(1)
        if events(one, DEFENDER) == events(other, DEFENDER):
            assert known(one, DEFENDER) == known(other, DEFENDER)
            twins += events(one, ATTACKER) != events(other, ATTACKER)
    assert twins


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_sample_keeps_what_its_player_knows_at_every_kind_of_node(scenario):
    game, rng = openspiel.load(scenario, config=SHORT), np.random.default_rng(3)
    decisions = list(walk(game, 3))
    rolling = [state.child(state.legal_actions()[-1]) for state in decisions[:-1:9]]
    for state in [game.new_initial_state().child(7), *decisions[::7], *rolling, decisions[-1]]:
        for player in range(2):
            sample = state.resample_from_infostate(player, rng.random)
            assert known(sample, player) == known(state, player)
            assert sample.current_player() == state.current_player()
            assert state.is_chance_node() or sample.legal_actions(player) == state.legal_actions(player)


@pytest.mark.parametrize("scenario", ["assassin", "assassination"])
def test_samples_vary_the_secrets_and_hold_no_trace_of_the_true_ones(scenario):
    rng = np.random.default_rng(4)
    state = next(
        state
        for state in walk(openspiel.load(scenario), 4)
        if state.current_player() == DEFENDER and lines(state, DEFENDER)[-1]["turn"] > 0
    )
    assert any(event not in events(state, DEFENDER) for event in events(state, ATTACKER))
    samples = [state.resample_from_infostate(DEFENDER, rng.random) for _ in range(4)]
    assert len({sample.information_state_string(ATTACKER) for sample in samples}) > 1
    for sample in samples:
        assert sample.history() == []
        assert all(line in events(state, DEFENDER) for line in lines(sample, ATTACKER)[:-1])
        assert known(pickle.loads(pickle.dumps(sample)), ATTACKER) == known(sample, ATTACKER)
    twins = [sample.resample_from_infostate(DEFENDER, lambda: 0.5) for sample in (state, *samples)]
    assert len({twin.information_state_string(ATTACKER) for twin in twins}) == 1


def test_the_dice_are_fair_and_come_from_the_chance_node_so_a_clone_cannot_foresee_them():
    states = walk(openspiel.load("ratrace"), 5)
    before = next(states)
    for after in states:
        if any(event["type"] == "roll" for event in events(after, 0)[len(events(before, 0)) :]):
            break
        before = after
    seen, rolling = len(events(before, 0)), before.child(after.history()[-2])

    def first_die(state, outcome):
        return next(event for event in events(state.child(outcome), 0)[seen:] if event["type"] == "roll")["dice"][0]

    dice = [first_die(rolling, outcome) for outcome in range(90)]
    assert np.bincount(dice)[1:].tolist() == pytest.approx([15] * 6, abs=11)
    assert [first_die(rolling.clone(), outcome) for outcome in range(12)] == dice[:12]
    sample = rolling.resample_from_infostate(before.current_player(), lambda: 0.5)
    assert [first_die(sample, outcome) for outcome in range(12)] != dice[:12]


def test_any_number_of_states_live_in_a_few_slots(monkeypatch):
    monkeypatch.setattr(_positions, "SLOTS", 3)
    with serve("--max-games", 3) as address:
        game = openspiel.load("ratrace", config=SHORT, address=address)
        states = list(walk(game, 6))
        assert len(states) > 20
        for before, after in list(pairwise(states))[::6]:
            action, outcome = after.history()[-2:]
            assert str(copy.deepcopy(before).child(action).child(outcome)) == str(after)


def test_dropped_states_free_their_slots_and_a_dropped_game_its_server():
    game = openspiel.load("ratrace", config=SHORT)
    state = roll(game.new_initial_state(), np.random.default_rng(7))
    mcts.RandomRolloutEvaluator(2, np.random.RandomState(7)).evaluate(state)
    state.information_state_string()
    assert len(game._positions._slots) == 3
    connection = game._positions._slots[0].connection._socket
    del game, state
    assert connection.fileno() == -1


def test_states_outlive_their_server_and_follow_a_fork():
    game = openspiel.load("ratrace", config=SHORT)
    *_, before, after = walk(game, 8, 5)
    action, outcome = after.history()[-2:]
    expected, rolling = str(after), before.child(action)
    if (pid := os.fork()) == 0:
        try:
            os._exit(str(rolling.child(outcome)) != expected)
        finally:
            os._exit(2)
    assert os.waitpid(pid, 0)[1] == 0
    server = game._positions._slots[0].connection._server.process
    server.kill()
    server.wait()
    with pytest.raises(ServerError):
        rolling.apply_action(outcome)
    assert str(rolling.child(outcome)) == expected


def test_a_game_string_holds_the_files_that_it_was_made_from(tmp_path):
    (tmp_path / "my.yaml").write_text("warbands: 3\n", encoding="utf-16")
    force = {"name": "Al (the first), a=b", "preset": "skaven_pack"}
    game = openspiel.load("ratrace", config=tmp_path / "my.yaml", forces=[force])
    (tmp_path / "my.yaml").unlink()
    for twin in (pyspiel.load_game(str(game)), pickle.loads(pickle.dumps(game))):
        assert (twin, twin.num_players()) == (game, 3)
        assert str(next(walk(twin, 9))) == str(next(walk(game, 9)))
    assert str(next(walk(openspiel.load("ratrace", config={"warbands": 3}), 9))) != str(next(walk(game, 9)))


def test_mistakes_are_named_and_change_nothing():
    game = openspiel.load("assassin")
    state = next(walk(game, 1))
    history, masked = state.history(), state.legal_actions_mask().index(0)
    for mistake, kind, words in [
        (lambda: state.apply_action(masked), ValueError, "not legal"),
        (lambda: game.new_initial_state().apply_action(256), ValueError, "not legal"),
        (lambda: state.resample_from_infostate(-1, lambda: 0.5), ValueError, "from 0 to 1"),
        (lambda: pyspiel.load_game("skirmish"), ValueError, "name a scenario"),
        (lambda: pyspiel.load_game("skirmish(scenario=asassin)"), RequestError, "assassin"),
        (lambda: pyspiel.load_game("skirmish(scenario=assassin,options=x)"), ValueError, "load wrote it"),
        (lambda: observation.make_observation(game, params={"a": 1}), ValueError, "no parameters"),
        (
            lambda: str(openspiel.load("assassin", config=SHORT).deserialize_state(state.serialize())),
            ValueError,
            "elsewh",
        ),
    ]:
        with pytest.raises(kind, match=words):
            mistake()
    assert state.history() == history


@pytest.mark.parametrize("option", ["program", "address"])
def test_a_game_string_names_no_program_or_server(option, tmp_path):
    options = quote_from_bytes(msgpack.packb({option: str(tmp_path / "absent")}))
    with pytest.raises(ValueError, match="must be as"):
        openspiel.Game({"scenario": "ratrace", "options": options})

import pickle

import numpy as np
import pytest

from skirmish_gym import Batch, RequestError, random_actions

from support import SCENARIOS, TABLES, fingerprint, play_randomly, skirmish


def test_arrays_are_new_writable_and_aligned_at_any_size():
    with Batch("assassin", 2, extras=["all_obs", "full_obs"]) as small, Batch("assassin", 20_000) as large:
        few, many = small.reset(1), large.reset(1)
        before = fingerprint(few, many)
        small.step([0, 0])
        large.step(np.zeros(large.envs, int))
        assert fingerprint(few, many) == before
        assert (many.obs[:2] == few.obs).all()
        assert (few.all_obs[[0, 1], few.seat] == few.obs).all()
        for array in (few.obs, few.mask, few.reward, few.full_obs, many.obs, many.mask, many.reward):
            assert array.flags.writeable
            assert array.flags.aligned


def test_the_layout_names_every_part_of_an_observation():
    with Batch("assassin", 3) as batch:
        obs = batch.reset(1).obs
        blocks = batch.spec.unpack(obs)
        assert all(len(block) == 3 for block in blocks.values())
        assert sum(np.count_nonzero(block) for block in blocks.values()) == np.count_nonzero(obs)


def test_send_and_recv_play_the_games_that_step_does():
    with Batch("assassin", 8) as split, Batch("assassin", 8) as whole:
        split.reset(1)
        whole.reset(1)
        hold = np.zeros(8, int)
        split.send(hold)
        split.send_rollout("scripted", 5)
        split.send(hold)
        assert split.view(0)["text"]  # a request in between takes nobody else's reply
        expected = fingerprint(whole.step(hold), whole.rollout("scripted", 5), whole.step(hold))
        with pytest.raises(RuntimeError, match="the next is to a step"):
            split.recv_rollout()
        assert fingerprint(split.recv(), split.recv_rollout(), split.recv()) == expected
        with pytest.raises(RuntimeError, match="nothing to receive"):
            split.recv()


@pytest.mark.parametrize("timeout", [60, None])
def test_a_pipeline_deeper_than_the_sockets_buffers_does_not_deadlock(timeout):
    with Batch("assassin", 8192, timeout=timeout) as batch:
        first = batch.reset(1)
        for _ in range(40):
            batch.send(np.full(batch.envs, -1))
        assert all((batch.recv().obs == first.obs).all() for _ in range(40))


def test_a_rollout_is_what_act_and_step_would_give():
    with Batch("assassin", 4, max_steps=30) as inside, Batch("assassin", 4, max_steps=30) as outside:
        inside.reset(1)
        step = outside.reset(1)
        rollout = inside.rollout({"attacker": "scripted", "defender": "scripted"}, 100)
        ended = []
        for t in range(100):
            actions = outside.act("scripted")
            assert (rollout.obs[t] == step.obs).all()
            assert (rollout.actions[t] == actions).all()
            step = outside.step(actions)
            assert (rollout.reward[t] == step.reward).all()
            ended += [(t, final.env, final.outcome) for final in step.final]
        assert ended
        assert [(final.step, final.env, final.outcome) for final in rollout.final] == ended
        assert (rollout.last_obs[range(4), step.seat] == inside.observe().obs).all()
        assert rollout.logp is None


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_game_played_by_structured_actions_is_saved_and_goes_on_elsewhere(scenario, tmp_path):
    with Batch(scenario, record=True, autoreset="off") as first, Batch(scenario, autoreset="off") as second:
        first.reset(1)
        for _ in range(5):
            step = first.play(0, first.act("scripted", structured=True)[0])
        assert (second.reset(replay=first.record()).obs == step.obs).all()
        while not step.final:
            actions = first.act("scripted")
            step = first.step(actions)
            assert fingerprint(second.step(actions)) == fingerprint(step)
        assert first.view(0)["events"]
        (tmp_path / "game.jsonl").write_text(first.record())
    skirmish("replay", tmp_path / "game.jsonl", "--verify")


def test_a_view_has_the_legal_actions_and_a_picture():
    with Batch("assassin") as batch:
        step = batch.reset(1)
        view = batch.view(0, batch.spec.seats[step.seat[0]], image="rgb")
        assert [legal["index"] for legal in view["legal"]] == np.flatnonzero(step.mask[0]).tolist()
        assert view["image"].shape[2] == 3
        assert view["image"].std() > 0
        assert batch.view(0, image="png")["image"].startswith(b"\x89PNG")


def test_settings_may_be_a_mapping_text_or_a_file_and_change_between_episodes(tmp_path):
    path = tmp_path / "short.yaml"
    path.write_text("\ufeffturn_limit: 5\r\n")
    for config in ({"turn_limit": np.int64(5)}, "turn_limit: 5", path, str(path)):
        with Batch("assassin", 2, config=config) as batch:
            batch.reset(1)
            batch.configure(config={"turn_limit": 7}, only=np.array([False, True]))
            assert [batch.view(env)["view"]["turn_limit"] for env in (0, 1)] == [5, 5]
            batch.reset()
            assert [batch.view(env)["view"]["turn_limit"] for env in (0, 1)] == [5, 7]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
def test_a_config_file_is_read_as_the_command_reads_it(encoding, tmp_path):
    path = tmp_path / "SHORT.YAML"
    path.write_text("scenario: assassin\r\nturn_limit: 5 # caf\u00e9\r\n", encoding)
    assert "turn_limit: 5" in skirmish("config", path)
    with Batch("assassin", config=str(path)) as batch:
        batch.reset(1)
        assert batch.view()["view"]["turn_limit"] == 5


def test_a_resampled_copy_of_a_recorded_game_keeps_the_events_that_its_seat_saw():
    with Batch("assassin", record=True) as game, Batch("assassin", record=True, connection=game.connection) as copy:
        seat = game.spec.seats[play_randomly(game, game.reset(1), 8)[-1].seat[0]]
        copy.clone(game, as_seat=seat, seed=1)
        assert copy.view(0, seat)["events"] == game.view(0, seat)["events"] != []


def test_closing_a_batch_spares_the_one_whose_connection_it_shares():
    with Batch("assassin") as owner:
        with Batch("assassin", connection=owner.connection) as guest:
            guest.reset(1)
        guest.close()
        with pytest.raises(RequestError, match="not_found"):
            guest.reset(1)
        assert owner.reset(1).mask.any()


def test_a_refusal_names_the_game_changes_nothing_and_can_be_pickled():
    with Batch("assassin", 3) as batch:
        step = batch.reset(1)
        with pytest.raises(RequestError) as refusal:
            batch.step([0, 0, step.mask[2].argmin()])
        error = pickle.loads(pickle.dumps(refusal.value))
        assert (error.code, error.env) == ("illegal_action", 2)
        assert fingerprint(batch.observe()) == fingerprint(step)


@pytest.mark.parametrize(
    ("request_", "error", "message"),
    [
        (lambda batch: batch.step([0.0, 0.9]), TypeError, "integers"),
        (lambda batch: batch.step([0]), ValueError, r"shape \(2,\)"),
        (lambda batch: batch.step([0, 2**32]), ValueError, "4294967296 is out of range"),
        (lambda batch: batch.reset(-1), RequestError, "seed"),
        (lambda batch: batch.reset(2**64), ValueError, "64 bits"),
        (lambda batch: batch.reset(only=[True]), ValueError, r"shape \(2,\)"),
        (lambda batch: batch.configure(opponents="random"), TypeError, "map seats to agents"),
        (lambda batch: batch.configure(config={"turn_limit": object()}), TypeError, "cannot be sent"),
        (lambda batch: batch.load("junk", b"junk"), RequestError, "bad_config"),
        (lambda batch: batch.load("huge", bytes(65 << 20)), RequestError, "limit"),
        (lambda batch: batch.clone(Batch("assassin")), ValueError, "share a connection"),
        (lambda batch: Batch("assassin", connection=batch.connection, timeout=5), ValueError, "its own address"),
        (lambda batch: batch.clone(batch, seed=1), RequestError, "as_seat"),
        (lambda batch: batch.reset(1, seeds=[1, 2]), RequestError, "seed"),
        (lambda batch: batch.act("search:8:mine.safetensors"), RequestError, "mine"),
        (pickle.dumps, TypeError, "cannot be pickled"),
    ],
)
def test_a_bad_request_is_named_and_loses_no_game(request_, error, message):
    with Batch("assassin", 2) as batch:
        step = batch.reset(1)
        with pytest.raises(error, match=message):
            request_(batch)
        assert fingerprint(batch.observe()) == fingerprint(step)


def test_slots_episodes_and_runs_with_neighbouring_seeds_share_no_game():
    seeds = []
    for seed in (1, 2):
        with Batch("assassin", 32, max_steps=2) as batch:
            batch.reset(seed)
            seeds += [final.seed for final in batch.rollout("random", 20).final]
    assert len(set(seeds)) == len(seeds) >= 640


@pytest.mark.parametrize(("scenario", "config"), TABLES)
def test_each_seats_rewards_add_up_to_its_return(scenario, config):
    with Batch(scenario, 8, config=config, autoreset="off") as batch:
        step, paid, outcomes = batch.reset(1), 0, {}
        while len(outcomes) < batch.envs:
            step = batch.step(batch.act("scripted"))
            paid += step.reward
            outcomes |= {final.env: final.outcome for final in step.final}
        for env, outcome in outcomes.items():
            assert dict(zip(batch.spec.seats, paid[env], strict=True)) == pytest.approx(outcome.returns, abs=1e-6)
            assert sum(outcome.score(seat) for seat in batch.spec.seats) == pytest.approx(1)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_mask_bit_is_set_exactly_when_the_action_is_accepted(scenario):
    rng = np.random.default_rng(0)
    with Batch(scenario, 256, on_illegal="hold") as batch:
        step = batch.reset(1)
        for _ in range(200):
            any_action = rng.integers(batch.spec.actions, size=batch.envs)
            actions = np.where(rng.random(batch.envs) < 0.5, any_action, random_actions(step.mask, rng))
            allowed = step.mask[range(batch.envs), actions]
            step = batch.step(actions)
            assert (step.illegal != allowed).all()


def test_plain_clones_share_the_coming_dice_and_resampled_ones_do_not():
    with Batch("assassin") as game, Batch("assassin", 16, connection=game.connection) as copies:
        step = play_randomly(game, game.reset(1), 5)[-1]
        futures = []
        for resampling in ({}, {"as_seat": game.spec.seats[step.seat[0]], "seed": 1}):
            assert (copies.clone(game, **resampling).obs == step.obs).all()
            holds = np.stack([copies.step(np.zeros(16, int)).obs for _ in range(8)], axis=1)
            futures.append(len({future.tobytes() for future in holds}))
        assert futures[0] == 1 < futures[1]


def test_games_that_differ_only_in_secrets_look_the_same_to_the_defender():
    with (
        Batch("assassination", opponents={"attacker": "scripted"}) as game,
        Batch("assassination", 8, extras=["full_obs"], connection=game.connection) as twins,
    ):
        step, secrets_differed = game.reset(1), 0
        for _ in range(15):
            samples = twins.clone(game, as_seat="defender", seed=1)
            assert (samples.obs == step.obs).all()
            assert (samples.mask == step.mask).all()
            assert all(twins.view(env, "defender") == game.view(0, "defender") for env in range(8))
            secrets_differed += len(np.unique(samples.full_obs, axis=0)) > 1
            step = game.step([0])
        assert secrets_differed


def test_random_actions_are_legal_and_uniform():
    mask = np.array([[1, 0, 1, 0, 0, 1], [0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 1, 0], [0, 0, 0, 0, 0, 0]], np.int8)
    draws = random_actions(np.tile(mask, (30_000, 1, 1)), np.random.default_rng(0))
    assert np.bincount(draws[:, 0]) / 30_000 == pytest.approx(mask[0] / 3, abs=0.01)
    assert (draws[:, 1:] == [0, 4, 0]).all()
    for rows in (1, 8, 9):  # few rows are drawn for in another way, to the same effect
        assert (random_actions(np.tile(mask, (rows, 1, 1)), np.random.default_rng(0)) == draws[:rows]).all()
    assert random_actions(mask[1]) == 0
    assert random_actions(mask[2]) == 4


def test_a_large_reply_ends_the_same_games_as_a_small_one():
    def endings(envs):
        with Batch("assassin", envs, max_steps=2) as batch:
            batch.reset(seed=1)
            batch.step(np.zeros(envs, int))
            return [(f.env, f.seed, f.obs.tobytes(), f.outcome) for f in batch.step(np.zeros(envs, int)).final]

    small, large = endings(4), endings(400)
    assert (len(small), len(large)) == (4, 400)
    assert large[:4] == small


def test_advice_can_be_previewed_and_played():
    with Batch("ratrace", 1) as batch:
        batch.reset(seed=1)
        best = batch.advise(0, "champion")["options"][0]
        assert batch.advise(0, "champion", [best["action"]])["options"] == [best]
        end = batch.preview(0, best["action"])["end"]
        actor = batch.view(0)["view"]["decision"]["actor"]
        batch.play(0, best["action"])
        assert batch.view(0)["view"]["models"][actor]["at"] == end

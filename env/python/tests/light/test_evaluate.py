from dataclasses import asdict

import pytest

import skirmish_gym
from skirmish_gym import Batch, RequestError, _evaluate

from support import evaluate, greedy_policy, last_legal, policy_file


def flattened(pair):
    """Returns the numbers of a match by their paths."""
    numbers = {}
    for seat, record in [("all", pair), *pair["by_seat"].items()]:
        numbers |= {(seat, key): value for key, value in record.items() if isinstance(value, int | float)}
        numbers[seat, "low"], numbers[seat, "high"] = record["ci95"]
    return numbers


def assert_same(match, pair):
    assert flattened(asdict(match)) == pytest.approx(flattened(pair), abs=1e-7)


@pytest.mark.parametrize(("scenario", "seats", "games"), [("assassin", 2, 45), ("ratrace", 3, 40), ("snatch", 2, 1)])
def test_named_agents_score_as_in_the_command(scenario, seats, games, monkeypatch):
    monkeypatch.setattr(_evaluate, "BLOCK", 8)
    config, flags = ({"warbands": 3}, ["--set", "warbands=3"]) if seats == 3 else (None, [])
    match = skirmish_gym.evaluate(scenario, "scripted", "random", games=games, seed=2**64 - 1, config=config)
    assert_same(match, evaluate(scenario, "scripted", "random", games, "--seed", 2**64 - 1, *flags))


def test_a_function_scores_as_the_policy_file_that_chooses_alike(tmp_path):
    path, other = tmp_path / "first.safetensors", tmp_path / "other.safetensors"
    with Batch("ratrace") as batch:
        path.write_bytes(greedy_policy(batch.spec))
        other.write_bytes(policy_file(batch.spec, 1))
    for ours, theirs in [((last_legal, other), (path, other)), (("random", last_legal), ("random", path))]:
        assert_same(skirmish_gym.evaluate("ratrace", *ours, games=40), evaluate("ratrace", *theirs, 40))
    both = skirmish_gym.evaluate("ratrace", last_legal, lambda obs, mask: last_legal(obs, mask), games=20)
    assert_same(both, evaluate("ratrace", path, path, 20))


def test_a_function_reads_the_encoding_that_is_named():
    widths = set()

    def agent(obs, mask):
        widths.add(obs.shape[1])
        return last_legal(obs, mask)

    assert skirmish_gym.evaluate("assassin", agent, "random", games=4, encoding="entities").games == 4
    with Batch("assassin", encoding="entities") as batch:
        assert widths == {batch.spec.obs_size}


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"games": 0}, ValueError, "games must be from 1"),
        ({"seed": -1}, ValueError, "seed must be from 0"),
        ({"agent": "scriptd"}, RequestError, "scriptd"),
        ({"agent": 3}, TypeError, "not a int"),
        ({"opponent": {"defender": "random"}}, TypeError, "not a map"),
    ],
)
def test_a_bad_argument_is_named(options, error, message):
    with pytest.raises(error, match=message):
        skirmish_gym.evaluate("assassin", **{"agent": "random", "opponent": "random", **options})

"""The parts of skirmish-ray that need no Ray."""

import json
import sys
from pathlib import Path

import pytest

from skirmish_gym import Batch
from skirmish_gym._sweep import tasks, train
from skirmish_gym._sweep.command import main
from skirmish_gym._sweep.evaluate import merge, shard_seed
from skirmish_gym._sweep.shared import pack_agents, table
from skirmish_gym._sweep.train import split_values

from support import TINY_TRAINING, descendants, evaluate, eventually, gone, policy_file, started


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("train asassin", '"assassin"'),
        ("train assassin --vary training.entrpy=0.1,0.2", '"entropy"'),
        ("train assassin --vary training.epochs=1,two", "two"),
        ("train assassin --vary training.epochs", "key=value,value"),
        ("train assassin --vary training.epochs=2,2", "the same run"),
        ("train assassin --seeds 0-9999 --vary training.epochs=1,2", "20000 runs"),
        ("train assassin --against missing.safetensors", "missing.safetensors"),
        ("train assassin --against scriptd", '"scripted"'),
        ("train assassin --time soon", "soon"),
        ("train assassin --steps 9 --vary training.steps=1,2", "would override"),
        ("train assassin --steps 9 --vary Training.Steps=1,2", "would override"),
        ("train assassin --set training.start=junk.safetensors", "junk.safetensors"),
        ("train assassin --out junk.safetensors/runs", "junk.safetensors/runs"),
        ("eval assassin --agents scriptd,random --agents random,scripted", '"scripted"'),
        ("eval assassin --agents scriptd,random", '"scripted"'),
        ("eval assassin --agents junk.safetensors,random", "junk.safetensors"),
        ("eval assassin --agents \x1b[2J,random", "2J"),
    ],
)
def test_bad_input_is_named_before_ray_starts(command, message, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "junk.safetensors").write_text("junk")
    assert main(command.split()) == 2
    complaint = capsys.readouterr().err
    assert message in complaint
    assert "\x1b" not in complaint
    assert not (tmp_path / "runs").exists()


@pytest.fixture
def sweep(tmp_path, monkeypatch, capsys):
    """Runs a tiny sweep in this process, and returns its status and the runs that it trained."""
    trained = []

    def in_process(job, calls, args):
        for name, call in calls.items():
            trained.append(Path("runs/sweep", name))
            yield name, job(*call, args.workers), None

    def run(*flags):
        trained.clear()
        return main(["train", "assassin", *TINY_TRAINING, "--steps", "2e3", "--games", "2", *flags]), list(trained)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tasks, "run", in_process)
    return run


def test_a_stored_run_is_reused_only_while_its_inputs_and_the_program_are_the_same(sweep, monkeypatch):
    with Batch("assassin") as batch:
        spec = batch.spec
    rival, flags = Path("rival #1.safetensors"), ["--set", "training.against='rival #1.safetensors'"]
    rival.write_bytes(policy_file(spec, 1))
    status, (first,) = sweep(*flags)
    assert (status, sweep(*flags), sweep("--against", str(rival))) == (0, (0, []), (0, []))
    rival.write_bytes(policy_file(spec, 2))
    _, (second,) = sweep(*flags)
    monkeypatch.setattr(train, "binary_digest", lambda: "another build")
    _, (third,) = sweep(*flags)
    assert set(Path("runs/sweep").iterdir()) == {first, second, third}


@pytest.mark.parametrize(("file", "cause"), [("policy.safetensors", "has changed"), ("result.json", "cannot be read")])
def test_a_run_folder_that_has_changed_is_neither_trusted_nor_replaced(sweep, file, cause, capsys):
    _, (folder,) = sweep()
    (folder / file).write_bytes(b"mine")
    assert sweep() == (2, [])
    assert cause in capsys.readouterr().err
    assert (folder / file).read_bytes() == b"mine"


def test_every_slip_in_a_config_or_a_variable_is_passed_on(sweep, capsys, monkeypatch):
    assert sweep("--set", "turn_limt=3", "--set", "table.wdth=3") == (2, [])
    first, second = capsys.readouterr().err.splitlines()
    assert "turn_limt" in first
    assert "wdth" in second
    monkeypatch.setenv("SKIRMISH_TURN_LIMT", "3")
    sweep()
    assert capsys.readouterr().err.count("SKIRMISH_TURN_LIMT") == 1


def test_seeds_given_in_two_flags_all_run(sweep):
    assert [run.name[-5:] for run in sweep("--seeds", "1", "--seeds", "2,1")[1]] == ["seed1", "seed2"]


def test_a_trainer_ends_when_the_worker_that_runs_it_is_killed(tmp_path):
    worker = "from skirmish_gym._sweep import jobs; jobs.skirmish('train', 'assassin', '--time=10m', '--workers=1')"
    with started(sys.executable, "-c", worker, cwd=tmp_path) as process:
        (trainer,) = eventually(lambda: descendants(process.pid, "train"))
    eventually(lambda: gone(trainer))


def test_a_varied_value_may_be_a_list_or_a_map():
    assert split_values("[64,64], [128],{a: 1, b: [2,3]},x") == ["[64,64]", "[128]", "{a: 1, b: [2,3]}", "x"]


def test_a_table_shows_control_characters_as_text():
    assert table([["a", "b"], ["\x1b[2J", 1]]) == "a        b\n\\x1b[2J  1"


def test_runs_with_neighbouring_seeds_share_no_shard():
    assert len({shard_seed(seed, shard) for seed in range(10) for shard in range(10)}) == 100


def rounded(pair):
    return json.loads(json.dumps(pair), parse_float=lambda text: round(float(text), 9))


@pytest.mark.parametrize("table", [["assassin"], ["ratrace", "--set", "warbands=3"]])
def test_merging_one_shard_gives_back_the_arenas_own_intervals(table):
    pair = evaluate(table[0], "scripted", "scripted", 60, *table[1:])
    assert rounded(merge([pair])) == rounded(pair)


def test_shards_are_pooled_by_their_games():
    def shard(scores):
        n, mean = len(scores), sum(scores) / len(scores)
        stderr = (sum((score - mean) ** 2 for score in scores) / (n - 1) / n) ** 0.5
        seat = {"games": n, "score": mean, "stderr": stderr, "win": mean, "draw": 0, "loss": 1 - mean}
        return {"games": 2 * n, "score": mean, "stderr": stderr, "mean_return": mean, "by_seat": {"x": seat, "y": seat}}

    first, second = [1, 1, 0], [0, 0, 0, 1, 0, 0, 1]
    assert rounded(merge([shard(first), shard(second)])) == rounded(merge([shard(first + second)]))


def test_a_policy_file_that_guides_a_search_travels_with_the_job(tmp_path):
    guide = tmp_path / "guide.safetensors"
    guide.write_bytes(b"weights")
    built_in = ["search", "search:8", "search:8:champion:easy", "search:scripted"]
    names, files = pack_agents([*built_in, f"search:8:{guide}", f"search:{guide}"])
    ((file, data),) = files.items()
    assert names == [*built_in, f"search:8:{file}", f"search:{file}"]
    assert data == b"weights"

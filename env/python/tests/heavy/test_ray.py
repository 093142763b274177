import ipaddress
import json
import os
import shlex
import sys
from pathlib import Path

import psutil
import pytest
import ray

from skirmish_gym import cluster
from skirmish_gym._sweep import evaluate as sharded
from skirmish_gym._sweep.command import main

from support import PACKAGE, TINY_TRAINING, descendants, evaluate, eventually, gone, run, snippets, started

SKIRMISH_RAY = Path(sys.executable).with_name("skirmish-ray")

# Python imports this as it starts, so it runs in each of Ray's processes. It stops the attempt as well as noting it.
WATCHDOG = """
import sys

def watch(event, args):
    if event in ("socket.connect", "socket.sendto") and isinstance(args[1], tuple):
        host = args[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = args[0]
    else:
        return
    if host not in (None, "127.0.0.1", "::1", "localhost"):
        with open({log!r}, "a") as log:
            print("contacted", host, file=log)
        raise OSError("not loopback")

sys.addaudithook(watch)
with open({log!r}, "a") as log:
    print("watching", *sys.orig_argv[:3], file=log)
"""


def test_a_local_ray_stays_on_loopback_and_leaves_nothing_behind(tmp_path, monkeypatch):
    log = tmp_path / "log"
    (tmp_path / "sitecustomize.py").write_text(WATCHDOG.format(log=str(log)))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    variables, others = dict(os.environ), set(psutil.Process().children(recursive=True))
    with cluster.connect(cpus=1):
        assert ray.get(ray.remote(lambda: ray.util.get_node_ip_address()).remote()) == "127.0.0.1"
        assert {name.partition(":")[0] for name in ray.cluster_resources()} == {
            "CPU",
            "memory",
            "node",
            "object_store_memory",
        }
        usage_log = Path(ray._private.worker._global_node.get_logs_dir_path(), "dashboard.log")
        eventually(lambda: "Usage reporting is disabled" in usage_log.read_text())  # logged after the cloud is settled
        processes = set(psutil.Process().children(recursive=True)) - others
        sockets = [found for process in processes if not gone(process) for found in process.net_connections()]
        hosts = {ipaddress.ip_address(end.ip) for found in sockets for end in (found.laddr, found.raddr) if end}
        assert hosts
        assert all((getattr(host, "ipv4_mapped", None) or host).is_loopback for host in hosts)
    assert "dashboard.py" in log.read_text()
    assert "contacted" not in log.read_text()
    assert variables.items() <= os.environ.items()
    eventually(lambda: all(gone(process) for process in processes))


def test_a_killed_worker_or_trainer_costs_a_retry_and_a_finished_run_is_not_repeated(tmp_path, capsys):
    flags = ["train", "assassin", "--seeds", "1", "--vary", "training.hidden=[16,16],[32]", *TINY_TRAINING]
    flags += ["--steps", "200000", "--games", "20", "--out", str(tmp_path), "--cpus", "1", "--json"]
    with started(SKIRMISH_RAY, *flags) as sweep:
        (first,) = eventually(lambda: descendants(sweep.pid, "train"))
        first.parent().kill()
        eventually(lambda: gone(first))
        (second,) = eventually(lambda: descendants(sweep.pid, "train"))
        second.kill()
        results = json.load(sweep.stdout)
        assert sweep.wait() == 0

    assert [row["settings"] for row in results["runs"]] == [{"training.hidden": "[16,16]"}, {"training.hidden": "[32]"}]
    for row in results["runs"]:
        again = evaluate("assassin", Path(row["run"], "policy.safetensors"), "scripted", 20)
        assert row["against"]["scripted"]["by_seat"] == again["by_seat"]
    assert main(flags) == 0
    repeated = capsys.readouterr()
    assert (json.loads(repeated.out), repeated.err) == (results, "")


def test_a_job_that_runs_out_of_retries_fails_alone(tmp_path):
    flags = ["--seeds", "1-2", *TINY_TRAINING, "--steps", "200000", "--games", "20", "--retries", "0", "--cpus", "1"]
    with started(SKIRMISH_RAY, "train", "assassin", *flags, cwd=tmp_path) as sweep:
        eventually(lambda: descendants(sweep.pid, "train"))[0].kill()
        _, *rows = sweep.stdout.read().splitlines()
        assert sweep.wait() == 1
    assert sorted("failed: skirmish train was killed" in row for row in rows) == [False, True]
    assert len(list(tmp_path.glob("runs/sweep/*/policy.safetensors"))) == 1


def test_an_eval_on_a_cluster_by_address_adds_up_its_shards(tmp_path):
    scenario = tmp_path / "short.yaml"
    scenario.write_text("scenario: assassin\nturn_limit: 8\n")
    flags = ["--agents", "scripted,random", "--games", 500, "--shard", 200, "--seed", 4, "--json"]
    with cluster.connect(cpus=2):
        output = run(SKIRMISH_RAY, "eval", scenario, *flags, "--address", ray.get_runtime_context().gcs_address)
    shards = [
        evaluate(scenario, "scripted", "random", games, "--seed", sharded.shard_seed(4, k))
        for k, games in enumerate([200, 200, 100])
    ]
    (pair,) = json.loads(output)["pairs"]
    assert pair == sharded.merge(shards)
    assert pair["games"] == 500


def test_the_sweep_example_gathers_one_table(tmp_path):
    env = {**os.environ, "PATH": f"{SKIRMISH_RAY.parent}{os.pathsep}{os.environ['PATH']}"}
    table = run("sh", PACKAGE / "examples/sweep.sh", *TINY_TRAINING, "--games", 20, cwd=tmp_path, env=env)
    assert table.split()[:3] == ["run", "training.entropy", "seed"]
    assert len(table.splitlines()) == 1 + len(list(tmp_path.glob("runs/sweep/*/metrics.jsonl"))) == 5


@pytest.mark.parametrize("snippet", snippets("docs/ray.md", "sh"))
def test_a_documented_command_runs_at_a_small_size(snippet, tmp_path):
    program, subcommand, *flags = shlex.split(snippet.replace("\\\n", ""))
    assert program == "skirmish-ray"
    smaller = ["--games", 24, *(TINY_TRAINING if subcommand == "train" else [])]
    assert "[0." in run(SKIRMISH_RAY, subcommand, *flags, *smaller, cwd=tmp_path)

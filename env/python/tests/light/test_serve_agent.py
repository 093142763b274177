import shlex
import subprocess
import sys

import pytest

import skirmish_gym
from skirmish_gym import _server

from support import evaluate

REMEMBERING = """
import numpy as np

counts = {}

def agent(obs, mask, rows):
    assert obs.dtype == np.float32 and mask.dtype == bool and abs(obs).max() <= 1
    actions = []
    for seen, legal, game, seat, first, luck in zip(obs, mask, rows.game, rows.seat, rows.first, rows.luck.tolist()):
        counts[game, seat] = 0 if first else counts[game, seat] + 1
        options = np.flatnonzero(legal)
        choice = counts[game, seat] + int(seat) + int((seen * 4096).astype(int).sum()) + luck
        actions.append(options[choice % len(options)])
    return np.array(actions)
"""


def child(folder, source):
    path = folder / "my bot, the first.py"
    path.write_text(f"import skirmish_gym\n{source}")
    return "exec:" + shlex.join([sys.executable, str(path)])


def play(agent):
    command = [_server.binary(), "play", "assassin", "--quiet", "--set", "turn_limit=1", "--agents", agent]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_stray_prints_go_to_standard_error(tmp_path):
    source = """
import ctypes, os, sys

print("a banner", flush=True)
print("still buffered")

def agent(obs, mask):
    print("from Python")
    os.write(1, b"from a descriptor\\0")
    ctypes.CDLL(None).puts(b"from C")
    ctypes.CDLL(None).fflush(None)
    assert sys.stdin.read() == ""
    return mask.argmax(axis=1)

skirmish_gym.serve_agent(agent)
"""
    done = play(child(tmp_path, source))
    assert done.returncode == 0, done.stderr
    for text in ("a banner", "still buffered", "from Python", "from a descriptor", "from C"):
        assert text in done.stderr
        assert text not in done.stdout


def test_an_exception_ends_the_command_with_its_traceback(tmp_path):
    done = play(child(tmp_path, "skirmish_gym.serve_agent(lambda obs, mask: 1 / 0)"))
    assert done.returncode == 1
    assert "it ended with no answer (exit status 1)" in done.stderr
    assert done.stderr.endswith("skirmish:   ZeroDivisionError: division by zero\n")


@pytest.mark.parametrize(
    ("scenario", "encoding", "config"),
    [
        ("ratrace", None, {"warbands": 3}),
        ("assassination", "entities", {}),
        ("assassination", None, {"random_forces": "true"}),
    ],
)
def test_a_function_with_memory_and_luck_scores_the_same_as_through_evaluate(tmp_path, scenario, encoding, config):
    agent = child(tmp_path, f"{REMEMBERING}\nskirmish_gym.serve_agent(agent, encoding={encoding!r})")
    theirs = evaluate(scenario, agent, "random", 24, "--seed", 3, *(f"--set={k}={v}" for k, v in config.items()))
    exec(REMEMBERING, names := {})
    ours = skirmish_gym.evaluate(scenario, names["agent"], "random", games=24, seed=3, config=config, encoding=encoding)
    assert 0 < ours.score < 1
    for seat, record in ours.by_seat.items():
        assert (record.win, record.loss) == (theirs["by_seat"][seat]["win"], theirs["by_seat"][seat]["loss"])
    assert (ours.score, *ours.ci95) == pytest.approx((theirs["score"], *theirs["ci95"]), abs=1e-12)

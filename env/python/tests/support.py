import json
import re
import struct
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import psutil
import pytest

from skirmish_gym import _server, random_actions

PACKAGE = Path(__file__).parent.parent
REPOSITORY = PACKAGE.parent.parent

PAGES = ["docs/python.md", "docs/ray.md", "env/python/README.md"]

IDS = {
    "assassin": "skirmish_gym:Skirmish/Assassin-v1",
    "assassination": "skirmish_gym:Skirmish/Assassination-v1",
    "ratrace": "skirmish_gym:Skirmish/RatRace-v1",
    "snatch": "skirmish_gym:Skirmish/Snatch-v1",
}
SCENARIOS = list(IDS)
TABLES = [*((name, None) for name in SCENARIOS), ("ratrace", {"warbands": 3}), ("ratrace", {"warbands": 4})]
"""Each scenario, and each number of seats."""

TINY_TRAINING = [
    *("--steps", "8000"),
    *(f"--set=training.{setting}" for setting in ("hidden=[32]", "batch=2000", "selection_games=20", "final_games=20")),
]


def run(*command, **options):
    """Returns a command's output, and fails with all that it printed."""
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, f"{command} exited with {done.returncode}:\n{done.stdout}\n{done.stderr}"
    return done.stdout


def skirmish(*args, **options):
    return run(_server.binary(), *args, **options)


def evaluate(scenario, agent, opponent, games, *flags):
    output = skirmish("eval", scenario, "--agents", f"{agent},{opponent}", "--games", games, "--json", *flags)
    return json.loads(output)["pairs"][0]


def example(name, *args, cwd):
    return run(sys.executable, PACKAGE / "examples" / name, *args, cwd=cwd)


def snippets(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (REPOSITORY / page).read_text(), re.DOTALL | re.MULTILINE)


def python_snippets(*, heavy):
    """Returns, as test parameters, the documents' snippets that do or do not need a heavy extra."""
    return [
        pytest.param(snippet, id=f"{page}:{k}")
        for page in PAGES
        for k, snippet in enumerate(snippets(page, "python"))
        if bool(re.search(r"import .*(torch|sb3|cluster|openspiel)|skirmish_gym\.(policy|rllib|minari)", snippet))
        == heavy
    ]


def play_randomly(batch, step, steps, seed=0):
    """Returns the given Step and those that follow it."""
    rng = np.random.default_rng(seed)
    history = [step]
    for _ in range(steps):
        history.append(batch.step(random_actions(history[-1].mask, rng)))
    return history


def fingerprint(*steps):
    fields = ("obs", "mask", "seat", "reward", "terminated", "truncated")
    return [getattr(step, field).tobytes() for step in steps for field in fields]


def policy_file(spec, seed):
    """Returns the bytes of a small policy with strong, arbitrary tastes, made without PyTorch."""
    rng = np.random.default_rng(seed)
    return _policy_of(spec, lambda _, size: rng.normal(size=size))


def last_legal(obs, mask):
    """An agent that takes the last legal action."""
    return mask.shape[1] - 1 - mask[:, ::-1].argmax(axis=1)


def greedy_policy(spec):
    """Returns the bytes of a policy that plays as `last_legal` does."""
    return _policy_of(spec, lambda name, size: np.arange(*size) * 1e3 if "logits.bias" in name else np.zeros(size))


def _policy_of(spec, numbers):
    header, data = {}, b""
    layers = {"body.0": (8, spec.obs_size), "logits": (spec.actions, 8), "value": (1, 8)}
    for role in dict.fromkeys(spec.roles):
        for layer, shape in layers.items():
            for name, size in ((f"{role}.{layer}.weight", shape), (f"{role}.{layer}.bias", shape[:1])):
                start, data = len(data), data + numbers(name, size).astype("<f4").tobytes()
                header[name] = {"dtype": "F32", "shape": size, "data_offsets": [start, len(data)]}
    text = json.dumps({"__metadata__": {"format": "1", "arch": "mlp", "scenario": spec.id}, **header}).encode()
    return struct.pack("<Q", len(text)) + text + data


def is_numeric(info):
    """Reports whether an info holds only numbers and arrays of them."""
    return all(np.asarray(value).dtype.kind in "biuf" for value in info.values())


def eventually(condition, seconds=120):
    """Returns the first true value of a condition. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.05)
    return value


def gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def descendants(pid, subcommand):
    """Returns the live `skirmish SUBCOMMAND` processes below a process."""
    found = []
    for child in psutil.Process(pid).children(recursive=True):
        try:
            if child.name() == "skirmish" and child.cmdline()[1:2] == [subcommand]:
                found.append(child)
        except psutil.NoSuchProcess:
            continue
    return found


@contextmanager
def started(*command, **options):
    """Runs a command for the length of a with block."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([str(word) for word in command], **pipes, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def serve(*flags, **options):
    """Yields the address of a server that the user might have started."""
    with started(
        _server.binary(), "serve", "--listen", "127.0.0.1:0", "--exit-with-stdin", *flags, **options
    ) as server:
        yield server.stdout.readline().split()[-1]

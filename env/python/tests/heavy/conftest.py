import os
import runpy
import sys

import pytest

from support import PACKAGE

# skirmish_gym.cluster sets these for the Ray that it starts. Here they also cover a test that merely imports Ray.
os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
os.environ.pop("RAY_ADDRESS", None)

# The networks here are small, and on a busy machine PyTorch's threads spend their time waiting for each other.
os.environ["OMP_NUM_THREADS"] = "1"


@pytest.fixture
def run_example(tmp_path, monkeypatch, capfd):
    """Runs an example in this process, which has already paid for importing PyTorch. Returns its status and output."""
    monkeypatch.chdir(tmp_path)

    def run(name, *args):
        monkeypatch.setattr(sys, "argv", [name, *map(str, args)])
        status = 0
        try:
            runpy.run_path(str(PACKAGE / "examples" / name), run_name="__main__")
        except SystemExit as stop:
            status = stop.code
        return status, "".join(capfd.readouterr())

    return run

"""Replies that a local server writes into shared memory."""

import contextlib
import gc
import multiprocessing
import os
import sys
from pathlib import Path

import numpy as np
import psutil
import pytest

from skirmish_gym import Batch, Connection, RequestError, _shared

from support import eventually, fingerprint, play_randomly, serve, started

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has memfd")

GAMES = 512


def is_shared(array):
    while isinstance(array, np.ndarray):
        array = array.base
    return isinstance(getattr(array, "obj", None), _shared._Mapping)


def files_held(pid):
    """Returns the inodes of the shared files that a process has mapped or open."""
    mapped = Path(f"/proc/{pid}/maps").read_text().splitlines()
    held = {int(line.split()[4]) for line in mapped if "memfd:skirmish" in line}
    for link in Path(f"/proc/{pid}/fd").iterdir():
        with contextlib.suppress(FileNotFoundError):  # closed since it was listed
            if "memfd" in str(link.readlink()):
                held.add(link.stat().st_ino)
    return held


def hold(batch):
    return batch.step(np.zeros(batch.envs, int))


def test_steps_that_are_kept_never_change_and_equal_those_over_tcp():
    with serve() as address, Batch("assassin", GAMES, address=address) as far, Batch("assassin", GAMES) as near:
        ours, theirs = (play_randomly(batch, batch.reset(1), 8) for batch in (near, far))
        assert fingerprint(*ours) == fingerprint(*theirs)
        assert [is_shared(step.obs) for step in ours] == [True] * 4 + [False] * 5
        assert not any(is_shared(step.obs) for step in theirs)


def test_a_slice_holds_its_file_and_what_is_written_to_one_never_shows_in_a_later_step():
    with Batch("assassin", GAMES, max_steps=3) as batch:
        row = batch.reset(1).obs[7, 5:]
        before = row.copy()
        for _ in range(10):
            step = hold(batch)
            assert is_shared(step.obs)
            assert step.mask[:, 0].all()
            assert len(step.final) == step.truncated.sum()
            step.mask[:] = False
        assert (row == before).all()
        with pytest.raises(RequestError, match="illegal_action"):
            batch.step(np.full(GAMES, 9999))


def test_batches_of_many_sizes_and_requests_sent_ahead_share_a_connection():
    with Connection() as connection:
        batches = [Batch("assassin", GAMES * k, connection=connection) for k in (1, 8, 1, 2)]
        firsts = [fingerprint(batch.reset(k)) for k, batch in enumerate(batches)]
        for _ in range(3):
            for batch in batches:
                batch.send(np.full(batch.envs, -1))
            assert [fingerprint(batch.recv()) for batch in batches] == firsts
            assert [fingerprint(batch.observe()) for batch in batches] == firsts


def test_neither_side_of_a_fork_changes_the_others_arrays():
    def child():
        kept.obs[:] = 0
        pipe.recv()
        assert fingerprint(dropped) == before

    fork = multiprocessing.get_context("fork")
    with Batch("assassin", GAMES) as batch:
        kept, dropped, (pipe, go) = batch.reset(1), hold(batch), fork.Pipe()
        before, first = fingerprint(dropped), fingerprint(kept)
        process = fork.Process(target=child)
        process.start()
        dropped = None
        assert all(is_shared(batch.reset(seed).obs) for seed in range(8))
        go.send(None)
        process.join()
        assert process.exitcode == 0
        assert fingerprint(kept) == first


def test_steps_that_are_kept_from_many_connections_do_not_use_up_descriptors():
    def first_step():
        with Batch("assassin", GAMES) as batch:
            return batch.reset(1)

    with Connection():  # keeps the server running
        before = psutil.Process().num_fds()
        kept = [first_step() for _ in range(_shared.MAX_ALIVE + 8)]
        assert psutil.Process().num_fds() - before <= 2 * _shared.MAX_ALIVE
        assert fingerprint(kept[0]) == fingerprint(kept[-1])
        del kept
        gc.collect()
        assert is_shared(first_step().obs)


def test_frames_serve_where_the_system_refuses_shared_memory(monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(os, "memfd_create", refuse)
    with Batch("assassin", GAMES) as batch:
        assert batch.reset(1).mask.any()


CLIENT = """
import sys, skirmish_gym
step = (batch := skirmish_gym.Batch("assassin", 512, address=sys.argv[1])).reset(1)
print(flush=True)
sys.stdin.read()
"""


def test_the_memory_has_no_name_and_goes_whichever_end_is_killed(tmp_path):
    with serve("--listen", f"unix:{tmp_path}/s") as address:
        (server,) = (child for child in psutil.Process().children() if address in child.cmdline())
        with started(sys.executable, "-c", CLIENT, address) as client:
            client.stdout.readline()
            assert files_held(server.pid) == files_held(client.pid) != set()
        eventually(lambda: not files_held(server.pid))

        with Batch("assassin", GAMES, address=address) as batch:
            step = batch.reset(1)
            before, inodes = fingerprint(step), files_held(server.pid)
            assert [os.fstat(file.descriptor).st_nlink for file in batch.connection._pool._files] == [0]
            server.kill()
        assert fingerprint(step) == before
        del step
        gc.collect()
        assert not inodes & files_held(os.getpid())

"""The on-demand server, and what happens when either end dies, stalls, forks or is interrupted."""

import functools
import multiprocessing
import os
import signal
import socket
import struct
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import gymnasium
import msgpack
import numpy as np
import psutil
import pytest

from skirmish_gym import Batch, Connection, Env, RequestError, ServerError, VectorEnv, _connection, _server, aec

from support import IDS, descendants, eventually, fingerprint, gone, play_randomly, serve, started


@pytest.fixture(autouse=True)
def _servers_of_its_own(monkeypatch):
    """These tests kill servers, and must not find one that another test's garbage is holding open."""
    monkeypatch.setattr(_server, "_running", weakref.WeakSet())


def server_of(batch):
    return psutil.Process(batch.connection._server.process.pid)


def freeze(server):
    server.suspend()
    os.waitpid(server.pid, os.WUNTRACED)  # its threads stop one by one, and the last could still answer


def test_one_server_starts_on_demand_and_stops_with_its_last_user():
    with Batch("assassin") as first:
        server, socket_file = server_of(first), Path(first.connection.address.removeprefix("unix:"))
        with Batch("assassin") as second:
            assert server_of(second) == server
        assert socket_file.exists()
    assert gone(server)
    assert not socket_file.exists()
    with pytest.raises(ServerError, match="closed"):
        first.reset()


def test_a_batch_that_is_dropped_unclosed_takes_its_server_with_it():
    batch = Batch("assassin")
    server = server_of(batch)
    del batch
    assert gone(server)


@pytest.mark.parametrize("busy", [False, True])
def test_a_dropped_batch_gives_back_its_games_on_a_shared_connection(busy):
    with serve("--max-games", "8") as address, Connection(address) as connection:
        for _ in range(3):
            batch = Batch("assassin", 8, connection=connection)
            batch.reset(1)
            if busy:
                batch.send_rollout("random", 10)
            del batch
        if not busy:  # no further request is needed
            Batch("assassin", 8, address=address).close()


def test_a_dropped_batch_gives_back_its_games_though_a_guest_keeps_its_connection():
    with serve("--max-games", "8") as address:
        owner = Batch("assassin", 7, address=address)
        guest = Batch("assassin", connection=owner.connection)
        del owner
        Batch("assassin", 7, address=address).close()
        assert guest.reset(1).mask.any()


@pytest.mark.parametrize("make", [Env, VectorEnv, aec])
def test_an_environment_that_is_dropped_unclosed_takes_its_server_with_it(make):
    env = make("assassin")
    env.reset(seed=1)
    server = server_of(env.batch)
    del env
    assert gone(server)


@pytest.mark.parametrize("timeout", [float("inf"), 1e12])
def test_a_timeout_may_be_as_long_as_you_like(timeout):
    with Batch("assassin", timeout=timeout) as batch:
        assert batch.reset(1).mask.any()


def test_a_temporary_folder_too_deep_for_a_socket_falls_back_on_loopback(tmp_path, monkeypatch):
    deep = tmp_path / ("x" * 100)
    deep.mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(deep))
    with Batch("assassin") as batch:
        assert batch.connection.address.startswith("127.0.0.1:")
        with pytest.raises(RequestError, match="unauthorized"):
            Connection(batch.connection.address)


PARENT = """
import os, sys, skirmish_gym
batch = skirmish_gym.Batch("assassin", 256)
batch.reset(1)
if os.fork() == 0:
    sys.stdin.read()  # outlives its parent
    os._exit(0)
batch.send_rollout("random", 100)
print(batch.connection.address, flush=True)
sys.stdin.read()
"""


def test_the_server_dies_with_a_parent_killed_in_mid_reply_though_a_forked_child_lives_on():
    with started(sys.executable, "-c", PARENT) as parent:
        socket_file = Path(parent.stdout.readline().strip().removeprefix("unix:"))
        (server,) = descendants(parent.pid, "serve")
        (child,) = set(psutil.Process(parent.pid).children()) - {server}
        parent.send_signal(signal.SIGKILL)
        eventually(lambda: gone(server))
        assert not gone(child)
        assert not socket_file.exists()


def test_a_killed_server_is_reported_and_a_new_batch_gets_a_new_one():
    with Batch("assassin", 256) as batch:
        batch.reset(1)
        batch.send_rollout("random", 100)  # more than the socket holds, so the reply cannot be finished
        server_of(batch).kill()
        for request in (batch.recv_rollout, batch.reset):
            with pytest.raises(ServerError, match="lost during 'rollout': it was killed by signal 9"):
                request()
        with Batch("assassin") as fresh:
            assert fresh.reset(1).mask.any()


def test_a_stuck_server_times_out_and_is_not_used_again():
    with Batch("assassin") as bystander, Batch("assassin", timeout=2) as batch:
        stuck = server_of(batch)
        freeze(stuck)
        with pytest.raises(ServerError, match="did not answer 'reset' within 2 s"):
            batch.reset(1)
        with Batch("assassin") as fresh:
            assert server_of(fresh) != server_of(bystander)
    assert gone(stuck)


def test_a_server_that_cannot_start_says_why(tmp_path, monkeypatch):
    broken = tmp_path / "skirmish"
    broken.write_text("#!/bin/sh\necho no room >&2\nexit 3\n")
    broken.chmod(0o755)
    monkeypatch.setenv("SKIRMISH_PROGRAM", str(broken))
    with pytest.raises(ServerError, match="exited with status 3: no room"):
        Batch("assassin")


def test_a_program_that_is_not_there_is_named(tmp_path, monkeypatch):
    with pytest.raises(ServerError, match=r"program: 'not-built' is not on PATH .*\./not-built"):
        Env("assassin", program="not-built")
    with pytest.raises(ValueError, match="pass one of them"):
        Batch("assassin", program=_server.binary(), address="127.0.0.1:1")
    monkeypatch.setenv("SKIRMISH_PROGRAM", str(tmp_path))
    with pytest.raises(ServerError, match=r"SKIRMISH_PROGRAM: .* is not an executable file"):
        Batch("assassin")


def test_each_build_of_each_program_has_a_server_of_its_own(tmp_path):
    mine = tmp_path / "mine"
    mine.write_text(f'#!/bin/sh\nexec "{_server.binary()}" "$@"\n')
    mine.chmod(0o755)
    with Batch("assassin") as bundled, Batch("assassin", program=mine) as first:
        with Batch("assassin", program=mine) as second:
            assert server_of(bundled) != server_of(first) == server_of(second)
        os.utime(mine, (0, 0))
        with Batch("assassin", program=mine) as rebuilt:
            assert server_of(rebuilt) != server_of(first)


def test_a_server_at_an_address_takes_a_token_and_frees_what_a_client_leaves():
    with serve("--max-games", "8", env={**os.environ, "SKIRMISH_TOKEN": "correct horse battery"}) as address:
        make = functools.partial(Batch, "assassin", 8, address=address, token="correct horse battery")
        with pytest.raises(RequestError, match="unauthorized"):
            make(token="wrong")
        with make() as batch:
            assert batch.connection._server is None
            with pytest.raises(RequestError, match="limit"):
                make()
            batch.reset(1)
            batch.send_rollout("random", 5000)

        def has_room():
            try:
                return make()
            except RequestError:
                return None

        eventually(has_room).close()


def test_a_full_server_says_so():
    with serve("--max-connections", "1") as address, Connection(address), pytest.raises(RequestError, match="limit"):
        Connection(address)


@contextmanager
def impostor(answer):
    """Yields the address of a listener that answers one request with these bytes, and hangs up."""

    def respond():
        with listener.accept()[0] as peer:
            peer.recv(1024)
            peer.sendall(answer)

    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as pool:
        pool.submit(respond)
        yield f"127.0.0.1:{listener.getsockname()[1]}"


def frame(body):
    return struct.pack(">I", len(body)) + body


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (frame(bytes(100))[:50], "lost during 'hello': it hung up"),
        (b"HTTP/1.1 400 Bad Request\r\n\r\n", "not in Skirmish's protocol"),
        (frame(b"\xc1"), "not in Skirmish's protocol"),
        (frame(b"\x81\xa1a\xc6" + struct.pack(">I", 1 << 30) + bytes(1 << 16)), "not in Skirmish's protocol"),
        (frame(msgpack.packb({"protocol": 2})), "speaks protocol 2"),
    ],
    ids=["cut short", "HTTP", "not msgpack", "tensor longer than its frame", "newer protocol"],
)
def test_a_reply_that_is_cut_short_or_foreign_is_a_clear_error(answer, message):
    with impostor(answer) as address, pytest.raises(ServerError, match=message):
        Connection(address)


def test_a_bad_address_is_named(tmp_path):
    with pytest.raises(ServerError, match="could not reach"):
        Connection(f"unix:{tmp_path}/none")
    with pytest.raises(ValueError, match="HOST:PORT or unix:PATH"):
        Connection("7777")


@pytest.mark.parametrize("context", ["fork", "spawn", "forkserver"])
def test_async_vector_env_works_and_its_workers_exit_spares_the_parents_server(context):
    with closing(gymnasium.make_vec(IDS["assassin"], 2)) as native:
        expected, _ = native.reset(seed=1)
        workers = gymnasium.make_vec(IDS["assassin"], 2, "async", vector_kwargs={"context": context})
        with closing(workers):
            assert (workers.reset(seed=1)[0] == expected).all()
            expected, *_ = workers.step([0, 0])
        assert (native.step([0, 0])[0] == expected).all()


def test_after_a_fork_an_environment_starts_afresh_and_a_batch_refuses():
    def child():
        with pytest.raises(ServerError, match="belongs to the parent"):
            batch.reset()
        batch.close()
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.step(0)
        assert (env.reset(seed=1)[0] == first).all()
        env.close()

    with Env("assassin") as env, Batch("assassin") as batch:
        first, _ = env.reset(seed=1)
        step = batch.reset(1)
        process = multiprocessing.get_context("fork").Process(target=child)
        process.start()
        process.join()
        assert process.exitcode == 0
        assert fingerprint(batch.observe()) == fingerprint(step)
        env.step(0)


def test_threads_may_share_a_connection():
    def play(connection):
        with Batch("assassin", 4, connection=connection) as batch:
            return fingerprint(*play_randomly(batch, batch.reset(1), 100))

    with Connection() as connection, ThreadPoolExecutor(4) as pool:
        assert list(pool.map(play, [connection] * 4)) == [play(connection)] * 4


def test_closing_wakes_a_thread_that_is_waiting_for_a_reply():
    with Batch("assassin") as bystander, Batch("assassin", timeout=None) as batch, ThreadPoolExecutor() as pool:
        freeze(server_of(bystander))
        waiting = pool.submit(batch.reset)
        eventually(lambda: batch.connection._queue)
        batch.close()
        assert str(waiting.exception()) == "the connection is closed"
        server_of(bystander).resume()


INTERRUPTED = """
import signal, sys, time, skirmish_gym
signal.signal(signal.SIGINT, signal.default_int_handler)
batch = skirmish_gym.Batch("assassin")
try:
    print("ready", flush=True)
    for _ in range(6000):  # one long sleep would miss a signal that came just before it
        time.sleep(0.05)
except KeyboardInterrupt:
    time.sleep(0.5)  # for the server to die in, if it had the signal too
    print(batch.reset(1).mask.any(), flush=True)
"""


def test_ctrl_c_at_the_terminal_does_not_reach_the_server():
    with started(sys.executable, "-c", INTERRUPTED, start_new_session=True) as session:
        assert session.stdout.readline() == "ready\n"
        os.killpg(session.pid, signal.SIGINT)
        assert session.stdout.readline() == "True\n"


@pytest.mark.parametrize("interruption", [KeyboardInterrupt(), TimeoutError("mine"), OSError(62, "Timer expired")])
def test_ctrl_c_or_the_callers_own_alarm_while_waiting_loses_no_reply(interruption):
    def interrupt(*_):
        raise interruption

    with Batch("assassin", 4) as batch, Batch("assassin", 4) as twin:
        batch.reset(1)
        twin.reset(1)
        freeze(server_of(batch))
        batch.send([0] * 4)
        previous = signal.signal(signal.SIGUSR1, interrupt)
        timer = threading.Timer(0.2, signal.pthread_kill, [threading.get_ident(), signal.SIGUSR1])
        try:
            with pytest.raises(type(interruption)) as caught:  # noqa: PT012 - the signal may come at once
                timer.start()
                batch.recv()
        finally:
            signal.signal(signal.SIGUSR1, previous)
            server_of(batch).resume()
        assert caught.value is interruption
        assert fingerprint(batch.recv()) == fingerprint(twin.step([0] * 4))


def test_ctrl_c_between_any_two_instructions_of_a_request_leaves_the_connection_in_step():
    countdown = 0

    def interrupt(frame, event, _):
        nonlocal countdown
        if frame.f_code.co_filename != _connection.__file__:
            return None
        frame.f_trace_opcodes = True
        countdown -= event == "opcode"
        if countdown == 0:
            raise KeyboardInterrupt
        return interrupt

    with Batch("assassin", 1024) as batch:  # its replies take several reads
        first = batch.reset(1)
        untouched = np.full(batch.envs, -1)
        tracer = sys.gettrace()
        for instruction in range(1, 10_000):
            countdown = instruction
            sys.settrace(interrupt)
            try:
                batch.step(untouched)
                break
            except KeyboardInterrupt:
                pass
            finally:
                sys.settrace(tracer)
            assert batch.connection.call("hello") == batch.connection.hello
        assert instruction > 100
        assert fingerprint(batch.observe()) == fingerprint(first)


def test_with_no_unix_sockets_their_addresses_are_refused_and_a_private_server_uses_tcp(monkeypatch, tmp_path):
    monkeypatch.delattr(socket, "AF_UNIX")
    with pytest.raises(ServerError, match=r"no Unix sockets.*HOST:PORT"):
        Connection(f"unix:{tmp_path}/socket")
    assert _server.Server(_server.binary()).address.startswith("127.0.0.1:")

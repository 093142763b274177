"""Requests and replies over one socket."""

import os
import selectors
import socket
import struct
import sys
import threading
import traceback
import weakref
from collections import deque
from contextlib import suppress
from typing import Any, NoReturn

import numpy as np

from . import _codec, _server
from ._errors import RequestError, ServerError, SkirmishError
from ._shared import Lease, Pool

DEFAULT_TIMEOUT = 60.0
PROTOCOL = 1
MAX_REQUEST = 64 << 20
MAX_REPLY = 256 << 20

# A reply of up to this size is read in one call, header and all.
_FIRST_READ = 1 << 16


class Exchange:
    """A request and its reply. All progress is kept here, so whoever next uses the connection can carry it on.

    Progress is noted as `list.extend(map(move, ...))`. That runs in C, so KeyboardInterrupt cannot fall between moving
    bytes and counting them.
    """

    __slots__ = ("answered", "body", "head", "lease", "op", "received", "request", "sent")

    def __init__(self, op: str, request: bytes) -> None:
        self.op = op
        self.request = request
        self.sent: list[int] = []
        self.lease: Lease | None = None
        self.head: list[bytes] = []  # the reply's header, and whatever came with it
        self.body: memoryview | None = None
        self.received: list[int] = []
        self.answered = False

    def begin_body(self, head: bytes) -> None:
        (size,), start = _codec.HEADER.unpack_from(head), memoryview(head)[_codec.HEADER.size :]
        if not len(start) <= size <= MAX_REPLY:
            raise EOFError("what it sent is not in Skirmish's protocol")
        body = start
        if len(start) < size:
            body = np.empty(size, np.uint8).data
            body[: len(start)] = start
        self.received = [len(start)]
        self.body = body

    def reply(self, defer: str | None = None) -> dict[str, Any]:
        body = self.body
        assert body is not None
        try:
            if self.lease and (size := _codec.shared_size(body)):
                body = self.lease.read(size)
            reply = _codec.decode(body, defer)
        except (ValueError, IndexError, TypeError) as error:
            raise ServerError(f"the reply to {self.op!r} is not in Skirmish's protocol: {error}") from error
        if refusal := reply.get("error"):
            raise RequestError(refusal["code"], refusal["message"], refusal.get("env"))
        return reply


class Connection:
    """A connection to a server. Batches that share one can clone each other's games and use the same loaded policies.

    `address` is `HOST:PORT` or `unix:PATH`; without it, this process's own server is used, and started if need be.
    That one is `program`, which defaults to `$SKIRMISH_PROGRAM` and then to the bundled command. `token` defaults to
    `$SKIRMISH_TOKEN`. `timeout` is the seconds of silence after which the server is given up for dead, or None or
    infinity to wait for ever.
    """

    def __init__(
        self,
        address: str | None = None,
        *,
        program: _server.Program | None = None,
        token: str | None = None,
        timeout: float | None = DEFAULT_TIMEOUT,
    ) -> None:
        if timeout is not None and not timeout > 0:
            raise ValueError(f"timeout must be above 0 or None, not {timeout}")
        if address is None and token is not None:
            raise ValueError("token is for the server at an address: pass address too, or neither")
        if address is not None and program is not None:
            raise ValueError("program starts a server, and address names one that is running: pass one of them")
        self._server = None
        if address is None:
            self._server = _server.shared(program)
            address, token = self._server.address, self._server.token
        self.address = address
        self._timeout = _FOR_EVER if timeout is None else min(float(timeout), _FOR_EVER)
        self._socket = _connect(address, self._timeout)
        self._close_socket = weakref.finalize(self, self._socket.close)
        self._lock = threading.RLock()
        self._queue: deque[Exchange] = deque()
        self._pool = Pool()
        self._failure: str | None = None
        self._uploads: list[str] = []  # the names of the policies that were given as agents, oldest first
        self._dropped: deque[int] = deque()  # batches that nobody holds, which the server has yet to be told of
        _open.add(self)
        try:
            self.hello = self.call("hello", token=token or os.environ.get("SKIRMISH_TOKEN") or None)
            """The server's `protocol`, `version`, `scenarios` and `limits`."""
            if (protocol := self.hello.get("protocol")) != PROTOCOL:
                raise ServerError(f"the server at {address} speaks protocol {protocol!r}; this client, {PROTOCOL}")
        except BaseException:
            self.close()
            raise

    def call(self, op: str, /, **fields: Any) -> dict[str, Any]:
        """Makes any request of the protocol, and returns its reply with tensors as buffers."""
        return self._send(op, _codec.encode({"op": op, **fields}), wait=True).reply()

    def close(self) -> None:
        """Frees the connection's batches and policies. The process's own server stops with its last connection."""
        self._failure = self._failure or "the connection is closed"
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)  # wakes a thread that is waiting for a reply
        self._shut(self._failure)

    def __enter__(self) -> "Connection":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Connection or Batch cannot be pickled: make one in the process that will use it")

    def _send(self, op: str, frame: bytes, room: int = 0, *, wait: bool) -> Exchange:
        """Sends a request. A local server is offered `room` bytes of shared memory for the reply."""
        if (size := len(frame) - _codec.HEADER.size) > MAX_REQUEST:  # the server would hang up
            raise RequestError("limit", f"the request is {size} bytes, and the limit is {MAX_REQUEST}")
        exchange = Exchange(op, frame)
        with self._lock:
            self._check()
            while self._dropped:
                self._queue.append(Exchange("close", _codec.encode({"op": "close", "batch": self._dropped.popleft()})))
            # The server would spend the offer on an earlier request that it had yet to begin.
            if room and not self._queue and self.address.startswith("unix:"):
                exchange.lease = self._pool.lease(min(room, MAX_REPLY))
            self._queue.append(exchange)
            self._pump(exchange, wait=wait)
        return exchange

    def _drop(self, batch: int) -> None:
        """Frees a batch for the garbage collector, which may run in the midst of a request: then the next does it."""
        if not self._lock.acquire(blocking=False):
            self._dropped.append(batch)
            return
        try:
            if self._queue:
                self._dropped.append(batch)
            else:
                with suppress(SkirmishError):  # whichever it is, the server no longer has the batch
                    self.call("close", batch=batch)
        finally:
            self._lock.release()

    def _wait(self, exchange: Exchange) -> None:
        with self._lock:
            if not exchange.answered:
                self._check()
                self._pump(exchange, wait=True)

    def _check(self) -> None:
        if self._failure is not None:
            raise ServerError(self._failure)

    def _pump(self, exchange: Exchange, *, wait: bool) -> None:
        """Moves bytes until the request is out or its reply is in. Every step can be interrupted and taken again."""
        try:
            if sum(exchange.sent) < len(exchange.request):
                for queued in tuple(self._queue):
                    self._write(queued)
            while wait and not exchange.answered:
                self._read()
        except (OSError, EOFError) as error:
            if not _is_the_sockets(error):
                raise
            if isinstance(error, TimeoutError):
                if self._server:
                    self._server.stuck = True
                self._fail(f"did not answer {exchange.op!r} within {self._timeout:g} s (for long work, raise timeout=)")
            self._check()  # closed by another thread
            cause = self._server.post_mortem() if self._server else ""
            self._fail(f"was lost during {exchange.op!r}: {cause or error}")

    def _write(self, exchange: Exchange) -> None:
        while (sent := sum(exchange.sent)) < len(exchange.request):
            # The server takes no more requests while its replies go unread.
            if exchange is not self._queue[0] and not self._await_room():
                self._read()
                continue
            try:
                if sent:
                    exchange.sent.extend(map(self._socket.send, (memoryview(exchange.request)[sent:],)))
                elif exchange.lease:
                    offer = socket.SOL_SOCKET, socket.SCM_RIGHTS, struct.pack("i", exchange.lease.descriptor)
                    exchange.sent.extend(map(self._socket.sendmsg, ([exchange.request],), ([offer],)))
                else:
                    exchange.sent.extend(map(self._socket.send, (exchange.request,)))
            except (BrokenPipeError, ConnectionResetError):
                while not exchange.answered:  # a server that hangs up says why first
                    self._read()
                self._shut(f"the Skirmish server at {self.address} hung up after refusing {exchange.op!r}")
                return

    def _await_room(self) -> bool:
        """Waits until the socket can be read or written, and reports whether it can be written."""
        with getattr(selectors, "PollSelector", selectors.SelectSelector)() as selector:
            selector.register(self._socket, selectors.EVENT_READ | selectors.EVENT_WRITE)
            for _, events in selector.select(self._timeout):
                return bool(events & selectors.EVENT_WRITE)
        raise TimeoutError("timed out")

    def _read(self) -> None:
        """Takes in the oldest reply."""
        exchange = self._queue[0]
        while exchange.body is None:
            if len(head := b"".join(exchange.head)) >= _codec.HEADER.size:
                exchange.begin_body(head)
                continue
            most = _FIRST_READ if len(self._queue) == 1 else _codec.HEADER.size  # never into the next reply
            exchange.head.extend(map(self._socket.recv, (most - len(head),)))
            if not exchange.head[-1]:
                raise EOFError("it hung up")
        while (received := sum(exchange.received)) < len(exchange.body):
            exchange.received.extend(map(self._socket.recv_into, (exchange.body[received:],)))
            if not exchange.received[-1]:
                raise EOFError("it hung up")
        exchange.answered = True
        self._queue.popleft()

    def _fail(self, what: str) -> NoReturn:
        self._shut(f"the Skirmish server at {self.address} {what}")
        raise ServerError(self._failure) from None

    def _shut(self, reason: str) -> None:
        self._failure = self._failure or reason
        self._close_socket()
        self._pool.retire()
        self._server = None


def _is_the_sockets(error: BaseException) -> bool:
    """Tells the socket's errors from the caller's, which a signal handler raises, or a watchdog with no arguments."""
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    return bool(error.args) and frame.f_globals.get("__name__") in (__name__, "socket", "selectors")


def _connect(address: str, timeout: float) -> socket.socket:
    host, _, port = address.rpartition(":")
    try:
        if address.startswith("unix:"):
            return _connect_unix(address.removeprefix("unix:"), timeout)
        if not (host and port.isdecimal() and int(port) < 1 << 16):
            raise ValueError(f"address must be HOST:PORT or unix:PATH, not {address!r}")
        stream = socket.create_connection((host.strip("[]"), int(port)), timeout)
    except OSError as error:
        if not _is_the_sockets(error):
            raise
        raise ServerError(f"could not reach a Skirmish server at {address}: {error}") from error
    stream.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return stream


def _connect_unix(path: str, timeout: float) -> socket.socket:
    if not hasattr(socket, "AF_UNIX"):
        raise ServerError(f"this Python has no Unix sockets, so it cannot reach unix:{path}: serve on HOST:PORT")
    stream = socket.socket(socket.AF_UNIX)
    try:
        stream.settimeout(timeout)
        stream.connect(path)
    except BaseException:
        stream.close()
        raise
    return stream


# A socket with no timeout blocks in send until all is written, where it should turn to reading replies.
_FOR_EVER = 2e6

_open: "weakref.WeakSet[Connection]" = weakref.WeakSet()


def _after_fork() -> None:
    """Closes the child's copy of each socket, so that the two processes cannot take each other's replies."""
    for connection in _open:
        connection._lock = threading.RLock()
        connection._shut("this connection belongs to the parent process: make a new Batch after forking")


def _retire_memory() -> None:
    """A child may go on reading the arrays that it inherits, so the parent must not have those written over."""
    for connection in list(_open):
        connection._pool.retire()


if sys.platform != "win32":  # twice, since other threads run between the first call and the fork
    os.register_at_fork(before=_retire_memory, after_in_parent=_retire_memory, after_in_child=_after_fork)

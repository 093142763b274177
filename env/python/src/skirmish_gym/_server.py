"""The server that a process starts for itself."""

import hashlib
import importlib.metadata
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import weakref
from functools import cache
from pathlib import Path
from typing import IO, TypeAlias

from ._errors import ServerError

START_TIMEOUT = 30.0
STOP_TIMEOUT = 2.0
BANNER = "listening on "
MAX_SOCKET_PATH = 100  # sun_path holds 104 bytes on macOS

# The limits that shield a shared server from its clients would only be in its owner's way.
LIMITS = ("--max-games", str(1 << 24), "--max-connections", str(1 << 16), "--stall-timeout", "8760h")

Program: TypeAlias = str | os.PathLike[str]
"""A Go program whose `main` calls `cli.Main`: its path, or its name on PATH."""


def binary(program: Program | None = None) -> str:
    """Returns the absolute path of `program`, or else of `$SKIRMISH_PROGRAM`, or else of the bundled command."""
    source = "program"
    if program is None:
        source, program = "SKIRMISH_PROGRAM", os.environ.get("SKIRMISH_PROGRAM")
        if not program:
            return _bundled()
    path = Path(program).expanduser().absolute()
    on_path = isinstance(program, str) and Path(program).name == program
    if found := shutil.which(os.fspath(program if on_path else path)):
        return str(Path(found).absolute())
    if not on_path:
        raise ServerError(f"{source}: {path} is not an executable file (build it with go build)")
    raise ServerError(f"{source}: {program!r} is not on PATH (for a file in this folder, write ./{program})")


@cache
def _bundled() -> str:
    """Returns the skirmish command that came with this package, whether or not its environment is activated."""
    name = "skirmish.exe" if sys.platform == "win32" else "skirmish"
    try:
        installed = importlib.metadata.files("skirmish-gym") or []
    except importlib.metadata.PackageNotFoundError:
        installed = []
    candidates = [Path(str(file.locate())) for file in installed if file.name == name]
    candidates.insert(0, Path(__file__).parent.parent / "bin" / name)  # pip install --target
    found = next((str(path.resolve()) for path in candidates if path.is_file()), None) or shutil.which(name)
    if found is None:
        raise ServerError("the skirmish command is missing: reinstall skirmish-gym, or pass address= to use a server")
    return found


def binary_digest() -> str:
    """Names the build of the skirmish command, for whatever stores its results."""
    return hashlib.sha256(Path(binary()).read_bytes()).hexdigest()


class Server:
    """A `skirmish serve` that lasts as long as this object.

    It exits when its standard input closes, which the kernel sees to however this process ends.
    """

    def __init__(self, program: str) -> None:
        self.build = _build(program)
        self.token = secrets.token_hex(16)
        self.stuck = False  # keeps new connections away
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 - a pipe that nobody reads would block the server
        socket_file = _socket_file()
        listen = f"unix:{socket_file}" if socket_file else "127.0.0.1:0"
        env = {**os.environ, "SKIRMISH_TOKEN": self.token}
        env.pop("SKIRMISH_TOKEN_FILE", None)
        try:
            self.process = subprocess.Popen(
                [program, "serve", "--listen", listen, "--exit-with-stdin", *LIMITS],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log,
                bufsize=0,
                env=env,
                # Ctrl-C at the terminal is for Python, which may well carry on.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            self._log.close()
            raise ServerError(f"could not start the Skirmish server: {error}") from error
        self._stop = weakref.finalize(self, _stop, self.process, self._log, socket_file)
        _running.add(self)
        try:
            self.address = self._await_address()
        except BaseException:
            self._stop()
            raise

    def _await_address(self) -> str:
        stdout = self.process.stdout
        assert stdout is not None
        lines: list[bytes] = []
        reader = threading.Thread(target=lambda: lines.append(stdout.readline()), daemon=True)
        reader.start()  # Windows cannot wait on a pipe with a timeout
        reader.join(START_TIMEOUT)
        line = b"".join(lines).decode(errors="replace").strip()
        if not line.startswith(BANNER):
            cause = self.post_mortem() or f"it gave no address within {START_TIMEOUT:g} s"
            raise ServerError(f"could not start the Skirmish server: {cause}")
        return line.removeprefix(BANNER)

    def post_mortem(self) -> str:
        """Says how the server died, or nothing if it lives."""
        try:
            status = self.process.wait(0.5)
        except subprocess.TimeoutExpired:
            return ""
        self._log.seek(0)
        words = self._log.read(2000).decode(errors="replace").strip()
        cause = f"it was killed by signal {-status}" if status < 0 else f"it exited with status {status}"
        return f"{cause}: {words}" if words else cause

    def disown(self) -> None:
        """Lets go of the parent's server in a forked child, whose copy of the pipe would keep it alive."""
        self._stop.detach()
        self.process.returncode = 0  # not this process's to wait for
        for file in (self.process.stdin, self.process.stdout, self._log):
            if file is not None:
                file.close()


def _build(program: str) -> tuple[str, int, int]:
    """Changes when the program is built again, after which a running server would play the old rules."""
    stat = Path(program).stat()
    return program, stat.st_ino, stat.st_mtime_ns


def _socket_file() -> Path | None:
    path = Path(tempfile.gettempdir(), f"skirmish-{secrets.token_hex(8)}.sock")
    return path if hasattr(socket, "AF_UNIX") and len(bytes(path)) <= MAX_SOCKET_PATH else None


def _stop(process: "subprocess.Popen[bytes]", log: IO[bytes], socket_file: Path | None) -> None:
    assert process.stdin is not None
    assert process.stdout is not None
    process.stdin.close()
    try:
        process.wait(STOP_TIMEOUT)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
    process.stdout.close()
    log.close()
    if socket_file:
        socket_file.unlink(missing_ok=True)


_lock = threading.RLock()
_running: "weakref.WeakSet[Server]" = weakref.WeakSet()


def shared(program: Program | None = None) -> Server:
    """Returns this process's server for a program, starting one if need be. It stops when the last holder lets go."""
    path = binary(program)
    with _lock:
        for server in _running:
            if server.build == _build(path) and not server.stuck and server.process.poll() is None:
                return server
        return Server(path)


def _after_fork() -> None:
    for server in _running:
        server.disown()
    _running.clear()
    _lock.release()


if sys.platform != "win32":
    os.register_at_fork(before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_after_fork)

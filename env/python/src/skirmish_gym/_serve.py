"""Makes a function an agent for the command line's `exec:COMMAND`."""

import io
import os
import sys
from typing import Any, BinaryIO

import msgpack

from ._codec import HEADER, encode
from ._function import Function, FunctionAgent
from ._replies import Encoding, read_spec


def serve_agent(function: Function, *, encoding: Encoding | None = None) -> None:
    """Plays `function(obs, mask) -> actions` for the `skirmish` that started this program, until that has finished.

    The function is called as by `evaluate`. `encoding` is `flat` by default, where the scenario has one.
    From here on, whatever is printed goes to standard error, and standard input is empty.
    """
    agent = FunctionAgent(function)
    if os.isatty(0):
        raise RuntimeError('serve_agent is for a program that skirmish starts, as by --agents "exec:python bot.py"')
    frames, answers = _take_streams()
    with frames, answers:
        _send(answers, op="hello", encoding=encoding)
        while frame := _receive(frames):
            if "spec" in frame:  # the first always has it
                spec = read_spec(frame["spec"])
            _send(answers, actions=agent.answer(frame, spec))


def _take_streams() -> tuple[BinaryIO, BinaryIO]:
    """Moves the descriptors themselves, so that C code and subprocesses cannot reach the frames either."""
    streams = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    empty = os.open(os.devnull, os.O_RDONLY)
    os.dup2(empty, 0)
    os.close(empty)
    if isinstance(sys.stdout, io.TextIOWrapper):  # or a print would show only at the exit, and never after a hang
        sys.stdout.reconfigure(line_buffering=True)
    return streams


def _send(stream: BinaryIO, **fields: Any) -> None:
    stream.write(encode(fields))
    stream.flush()


def _receive(stream: BinaryIO) -> dict[str, Any] | None:
    """Returns the next frame, or None once there are no more."""
    header = stream.read(HEADER.size)
    if len(header) < HEADER.size:
        return None
    frame: dict[str, Any] = msgpack.unpackb(stream.read(*HEADER.unpack(header)))
    return frame

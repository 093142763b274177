"""Frames to and from Python values."""

import struct
from collections.abc import Mapping
from typing import Any

import msgpack

from ._values import plain

HEADER = struct.Struct(">I")

# Below this, copying a reply's tensors costs less than finding them in place.
IN_PLACE_SIZE = 1 << 16

_FIXMAP, _MAP16, _FIXSTR, _UINT32 = 0x80, 0xDE, 0xA0, 0xCE
_BIN_DIGITS = {0xC4: 1, 0xC5: 2, 0xC6: 4}  # the bytes in the length of each kind of bin


def encode(request: Mapping[str, Any]) -> bytes:
    """Returns the frame of a request, less the fields that are None."""
    body: bytes = msgpack.packb({key: value for key, value in request.items() if value is not None}, default=plain)
    return HEADER.pack(len(body)) + body


def without_actions(request: Mapping[str, Any]) -> bytes:
    """Returns the start of a request that is made too often to be encoded each time, for `with_actions` to finish."""
    empty: bytes = msgpack.packb({**request, "actions": b""})
    return empty[:-2] + b"\xc6"  # a bin whose length takes four bytes


def with_actions(start: bytes, actions: bytes) -> bytes:
    return HEADER.pack(len(start) + 4 + len(actions)) + start + len(actions).to_bytes(4, "big") + actions


def shared_size(body: memoryview) -> int:
    """Returns the length of the reply in shared memory that a frame stands for, or 0 if the frame is the reply."""
    return int.from_bytes(body[1:], "big") if body[0] == _UINT32 else 0


def decode(body: memoryview, defer: str | None = None) -> dict[str, Any]:
    """Decodes a reply. A large one's tensors come out as slices of body, so the socket has written straight into them.

    If its last field is named `defer`, that is left as bytes, for `undefer` to decode if it is ever wanted.
    """
    if len(body) < IN_PLACE_SIZE:
        reply = msgpack.unpackb(body)
        if not isinstance(reply, dict):
            raise ValueError("not a map")
        return reply

    if body[0] & 0xF0 == _FIXMAP:
        fields, at = body[0] & 0x0F, 1
    elif body[0] == _MAP16:
        fields, at = int.from_bytes(body[1:3], "big"), 3
    else:
        raise ValueError("not a map")
    reply = {}
    for left in reversed(range(fields)):
        if body[at] & 0xE0 == _FIXSTR:
            start, at = at + 1, at + 1 + (body[at] & 0x1F)
            key = str(body[start:at], "utf-8")
        else:
            key, at = _value(body, at)
        if digits := _BIN_DIGITS.get(body[at]):
            start = at + 1 + digits
            at = start + int.from_bytes(body[at + 1 : start], "big")
            reply[key] = body[start:at]
        elif left:
            reply[key], at = _value(body, at)
        else:  # the last value ends with the frame, so it needs no Unpacker
            reply[key], at = bytes(body[at:]) if key == defer else msgpack.unpackb(body[at:]), len(body)
    if at != len(body):
        raise ValueError("the map does not fill the frame")
    return reply


def undefer(value: Any) -> Any:
    return msgpack.unpackb(value) if isinstance(value, bytes) else value


def _value(body: memoryview, start: int) -> tuple[Any, int]:
    """Returns the value at start and where it ends. An Unpacker copies what it is fed, so it is fed little."""
    size = 1024
    unpacker = msgpack.Unpacker(read_size=size, max_buffer_size=len(body))
    end = start
    while end < len(body):
        unpacker.feed(body[end : end + size])
        end, size = end + size, size * 4
        try:
            return unpacker.unpack(), start + unpacker.tell()
        except msgpack.OutOfData:
            continue
    raise ValueError("the frame ends inside a value")

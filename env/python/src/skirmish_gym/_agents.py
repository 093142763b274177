"""Gives the server the policies that requests name, since it opens no files."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, SupportsBytes, TypeAlias, cast

from ._connection import Connection
from ._values import is_map

Agent: TypeAlias = str | os.PathLike[str] | SupportsBytes
"""A built-in name, a name given to `Batch.load`, a Policy, or a policy file: a Path, or a string `*.safetensors`."""

POLICY_FILE = "policy.safetensors"

# How many uploads stay loaded in case they are named again. The server keeps an older one while a game seats it.
KEPT = 4


def policy_file(path: str | os.PathLike[str]) -> Path:
    """Returns the path itself, or the policy in a run folder."""
    return Path(path, POLICY_FILE) if Path(path).is_dir() else Path(path)


def policy_bytes(policy: Any) -> bytes:
    """Returns the file of a Policy, compiled or not, or the contents of a path or buffer."""
    if isinstance(policy, str | os.PathLike):
        return policy_file(policy).read_bytes()
    if isinstance(policy, bytes | bytearray | memoryview):
        return bytes(policy)
    if (source := _policy_in(policy)) is None:
        raise TypeError(f"an agent must be a name, a policy file or a Policy, not a {type(policy).__name__}")
    data: bytes = source.__bytes__()  # bytes() would ask a wrapper's class, which forwards nothing
    return data


def _policy_in(value: Any) -> Any:
    while value is not None and not hasattr(value, "__bytes__"):
        value = getattr(value, "module", None)  # where DataParallel and its like keep what they wrap
    return value


def is_name(agent: object) -> bool:
    return isinstance(agent, str) and (agent.startswith("search:") or not agent.lower().endswith(".safetensors"))


def is_function(agent: object) -> bool:
    """Tells an agent that Python plays from one that the server does. A Policy is callable too."""
    return callable(agent) and _policy_in(agent) is None


def is_seating(value: object) -> bool:
    """Tells a map of seats to agents from one agent. A Policy has keys too."""
    return is_map(value) and _policy_in(value) is None


@contextmanager
def named(connection: Connection, agents: Any) -> Iterator[str | dict[str, str] | None]:
    """Yields the server's name for an agent, or for each of a seating, to use in a request made within the block.

    A policy is named by its contents, so a new version of a file never takes the place of the old in any game.
    """
    with connection._lock:  # or another thread could unload them first
        if agents is None:
            yield None
            return
        while len(connection._uploads) > KEPT:
            connection.call("unload", name=connection._uploads.pop(0))
        if is_seating(agents):
            yield {seat: _name(connection, agent) for seat, agent in dict(agents).items()}
        else:
            yield _name(connection, agents)


def _name(connection: Connection, agent: Agent) -> str:
    if is_name(agent):
        return cast(str, agent)
    data = policy_bytes(agent)
    name = "file-" + hashlib.sha256(data).hexdigest()[:16]
    if name in connection._uploads:
        connection._uploads.remove(name)
    else:
        connection.call("load", name=name, policy=data)
    connection._uploads.append(name)
    return name

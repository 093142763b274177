"""Forces from files. The server reads their bytes, so that Python takes all that the command line does."""

import json
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from ._errors import RosterWarning
from ._values import is_map, plain

# More than the server takes, so that it refuses a huge file which was never read whole.
_ENOUGH = 8 << 20


class ForceFile(NamedTuple):
    """A force that has been read. A copy of an environment in another process then needs no file."""

    name: str | None
    file: bytes


Force: TypeAlias = str | os.PathLike[str] | bytes | Mapping[str, Any] | ForceFile
"""A roster or one entry of `forces`: a path, a file's bytes, text of several lines, or a mapping."""

Forces: TypeAlias = Force | Sequence[Force]


def read_forces(forces: Forces | None) -> list[ForceFile] | None:
    if forces is None:
        return None
    given: Any = forces
    alone = isinstance(forces, str | bytes | os.PathLike | ForceFile) or is_map(forces)
    return [_read(force) for force in ([given] if alone else given)]


def _read(force: Any) -> ForceFile:
    if isinstance(force, ForceFile):
        return force
    if isinstance(force, bytes | bytearray | memoryview):
        return ForceFile(None, bytes(force))
    if isinstance(force, str) and "\n" in force:
        return ForceFile(None, force.encode())
    if is_map(force):
        return ForceFile(None, json.dumps(force, default=plain).encode())
    if not isinstance(force, str | os.PathLike):
        raise TypeError(f"a force is a path, a file's bytes or a mapping, not {type(force).__name__}")
    with Path(force).expanduser().open("rb") as file:
        return ForceFile(os.fsencode(force).decode(errors="replace")[-200:], file.read(_ENOUGH))


def for_request(forces: Forces | None) -> list[dict[str, Any]] | None:
    return [force._asdict() for force in read_forces(forces) or ()] or None


def warn(notes: Iterable[str]) -> None:
    if text := "\n".join(notes):
        warnings.warn(text, RosterWarning, stacklevel=4)

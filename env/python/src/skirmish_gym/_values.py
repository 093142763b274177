"""Takes the caller's values by what they can do, since config and tensor libraries wrap the built-in types."""

import enum
import os
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray


def is_map(value: object) -> bool:
    """Reports whether `dict(value)` reads the value as a mapping."""
    return hasattr(value, "keys") and hasattr(value, "__getitem__")


def as_array(value: Any, dtype: DTypeLike | None = None) -> NDArray[Any]:
    """Is `np.asarray`, but also takes a tensor that is on a GPU or has a gradient."""
    return np.asarray(value.detach().cpu() if hasattr(value, "detach") else value, dtype)


def plain(value: Any) -> object:
    """Returns what msgpack should write for a value that it does not know."""
    if isinstance(value, int):
        raise ValueError(f"{value} does not fit in 64 bits")
    if is_map(value):
        return dict(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, enum.Enum):
        return value.value
    if isinstance(value, Iterable):
        return list(value)
    if hasattr(value, "__index__"):
        return int(value)
    if hasattr(value, "__float__"):
        return float(value)
    raise TypeError(f"a {type(value).__name__} cannot be sent to the server")

"""Calls an agent that is a Python function of a batch."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._values import as_array

Function: TypeAlias = Callable[..., Any]
"""`function(obs, mask) -> actions`: float32 [n, obs_size] and bool [n, actions] in, and n legal integers out.

If it has a parameter named `rows`, that is given the batch's `Rows`.
"""


@dataclass(frozen=True, eq=False)
class Rows:
    """Whose decision each row of a batch is, for an agent with memory."""

    game: NDArray[np.int64]
    """An id that is stable for the episode, and distinct among the games under way."""
    seat: NDArray[np.int64]
    """Who is to act, as an index into `spec.seats`."""
    first: NDArray[np.bool_]
    """It is that seat's first decision of the episode, so what was remembered for this game and seat is stale."""


class FunctionAgent:
    """A user's function, whose answers are checked."""

    def __init__(self, function: Function) -> None:
        if not callable(function):
            raise TypeError(f"an agent must be a function(obs, mask) -> actions, not a {type(function).__name__}")
        self.function = function
        self._name = getattr(function, "__name__", type(function).__name__)
        self._takes_rows = "rows" in _parameters(function)

    def __call__(self, obs: NDArray[np.float32], mask: NDArray[np.bool_], rows: Rows) -> NDArray[np.int32]:
        """Returns a legal action for each row. `obs` is already scaled. It and `rows` are the function's to keep."""
        extra = {"rows": rows} if self._takes_rows else {}
        answer = self.function(obs, mask.copy(), **extra)  # a copy, so that it cannot make an action seem legal
        return self._check(answer, mask, rows)

    def _check(self, answer: Any, mask: NDArray[np.bool_], rows: Rows) -> NDArray[np.int32]:
        count, width = mask.shape
        wanted = f"agent {self._name} must return one integer for each row, as shape ({count},)"
        try:
            actions = as_array(answer)
        except ValueError as error:  # ragged, such as the (actions, state) of a library's predict
            raise TypeError(f"{wanted}, not a {type(answer).__name__} of unlike parts") from error
        if actions.dtype.kind not in "iu":
            raise TypeError(f"{wanted}, not {type(answer).__name__ if actions.dtype == object else actions.dtype}")
        if actions.shape != (count,):
            raise ValueError(f"{wanted}, not shape {actions.shape}")
        legal = mask & (actions[:, None] == np.arange(width))
        if np.count_nonzero(legal) < count:
            row = int(legal.any(axis=1).argmin())
            raise ValueError(
                f"agent {self._name} chose action {actions[row]} in row {row} (game {rows.game[row]}), which is not "
                f"legal there: the mask allows {np.flatnonzero(mask[row]).tolist()}"
            )
        return actions.astype(np.int32)


def _parameters(function: Function) -> set[str]:
    try:
        return set(inspect.signature(getattr(function, "forward", function)).parameters)  # a torch module's are there
    except ValueError:  # compiled code may have no signature
        return set()

"""Calls an agent that is a Python function of a batch."""

import inspect
import struct
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._replies import Spec
from ._values import as_array

Function: TypeAlias = Callable[..., Any]
"""`function(obs, mask) -> actions`: float32 [n, obs_size] and bool [n, actions] in, and n legal integers out.

If it has a parameter named `rows`, that is given the batch's `Rows`.
"""


@dataclass(frozen=True, eq=False)
class Rows:
    """Whose decision each row of a batch is, for an agent with memory or chance."""

    game: NDArray[np.int64]
    """An id that is stable for the episode, and distinct among the games under way."""
    seat: NDArray[np.int64]
    """Who is to act, as an index into `spec.seats`."""
    first: NDArray[np.bool_]
    """It is that seat's first decision of the episode, so what was remembered for this game and seat is stale."""
    luck: NDArray[np.uint64] = field(default_factory=lambda: np.empty(0, np.uint64))
    """Random bits, below 2^53. An agent that takes all its chance from them plays alike however rows are batched."""

    def __post_init__(self) -> None:
        if not len(self.luck):  # rows that a training loop made for itself
            object.__setattr__(self, "luck", np.random.default_rng().integers(1 << 53, size=len(self.game), dtype="u8"))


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
        return np.array(self._ask(obs, mask.tobytes(), mask.shape[1], lambda: rows), np.int32)

    def answer(self, frame: Mapping[str, Any], spec: Spec, first_id: int = 0) -> bytes:
        """Does the same from the tensors of a frame, as docs/agents.md gives them, to the tensor of actions."""
        obs = spec.scale(np.ndarray((len(frame["seat"]), spec.obs_size), np.int8, frame["obs"]))
        actions = self._ask(obs, frame["mask"], spec.actions, lambda: _rows(frame, first_id))
        return struct.pack(f"<{len(actions)}i", *actions)

    def _ask(self, obs: NDArray[np.float32], legal: bytes, width: int, rows: Callable[[], Rows]) -> list[int]:
        """A step makes dozens of calls of a few rows each, for which a loop costs less than NumPy does."""
        count = len(obs)
        mask = np.ndarray((count, width), np.bool_, bytearray(legal))  # a copy, so it cannot make an action seem legal
        answer = self.function(obs, mask, rows=rows()) if self._takes_rows else self.function(obs, mask)
        try:
            array = as_array(answer)
        except ValueError as error:  # ragged, such as the (actions, state) of a library's predict
            raise TypeError(self._wanted(count, f"a {type(answer).__name__} of unlike parts")) from error
        if array.dtype.kind not in "iu":
            raise TypeError(self._wanted(count, type(answer).__name__ if array.dtype == object else array.dtype))
        if array.shape != (count,):
            raise ValueError(self._wanted(count, f"shape {array.shape}"))
        actions: list[int] = array.tolist()
        for row, action in enumerate(actions):
            if not (0 <= action < width and legal[row * width + action]):
                raise ValueError(
                    f"agent {self._name} chose action {action} in row {row} (game {rows().game[row]}), which is not "
                    f"legal there: the mask allows {[i for i in range(width) if legal[row * width + i]]}"
                )
        return actions

    def _wanted(self, count: int, given: object) -> str:
        return f"agent {self._name} must return one integer for each row, as shape ({count},), not {given}"


def _rows(frame: Mapping[str, Any], first_id: int) -> Rows:
    return Rows(
        game=np.frombuffer(frame["game"], "<i4").astype(np.int64) + first_id,
        seat=np.frombuffer(frame["seat"], np.int8).astype(np.int64),
        first=np.frombuffer(frame["first"], np.bool_).copy(),
        luck=np.frombuffer(frame["luck"], "<u8").astype(np.uint64),
    )


def _parameters(function: Function) -> set[str]:
    try:
        return set(inspect.signature(getattr(function, "forward", function)).parameters)  # a torch module's are there
    except ValueError:  # compiled code may have no signature
        return set()

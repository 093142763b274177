"""The server's replies, as Python values. Every array is new, writable and the caller's to keep."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._codec import undefer
from ._values import as_array

_Scalar = TypeVar("_Scalar", bound=np.generic)

Encoding: TypeAlias = Literal["flat", "entities"]


@dataclass(frozen=True)
class Spec:
    """The shape of a scenario's observations and actions."""

    id: str
    """The encoding, as `NAME-v1` or `NAME-entities`."""
    encoding: Encoding
    rules_revision: int
    seats: tuple[str, ...]
    roles: tuple[str, ...]
    """For each seat, the network that plays it in a policy file."""
    obs_size: int
    obs_scale: float
    obs_layout: tuple[Mapping[str, Any], ...] = field(repr=False)
    """The observation's blocks: `name`, `offset`, `shape` and `features`."""
    actions: int
    action_names: tuple[str, ...] = field(repr=False)
    vocabulary: Mapping[str, Any] = field(repr=False, kw_only=True, default_factory=dict)
    """How to word and draw what the scenario adds to its base game."""

    def scale(self, obs: NDArray[np.int8]) -> NDArray[np.float32]:
        """Returns observations as a network reads them: float32 in [-1, 1]."""
        scaled = as_array(obs).astype(np.float32)
        scaled *= np.float32(self.obs_scale)
        return scaled

    def unpack(self, obs: NDArray[_Scalar]) -> dict[str, NDArray[_Scalar]]:
        """Splits the last axis of observations into the named blocks of `obs_layout`."""
        blocks = {}
        for block in self.obs_layout:
            start, shape = block["offset"], block["shape"]
            blocks[block["name"]] = obs[..., start : start + math.prod(shape)].reshape(*obs.shape[:-1], *shape)
        return blocks


@dataclass(frozen=True)
class Outcome:
    """How a game ended."""

    winners: list[str]
    """Every seat tied for first; nobody in a truncated game."""
    result: str
    returns: dict[str, float]
    turns: int
    details: dict[str, Any]
    """The scenario's own aftermath."""

    def score(self, seat: str) -> float:
        """Returns the seat's share of the win, as `skirmish eval` counts it: 1, 0, or 1/k when k seats tie."""
        if seat not in self.returns:
            raise ValueError(f"no seat {seat!r}; the seats are {', '.join(self.returns)}")
        return 1 / len(self.winners) if seat in self.winners else 0.0


@dataclass(frozen=True, eq=False)
class Final:
    """A game that has just ended."""

    env: int
    seed: int
    """Starts the same game when given in `seeds`."""
    obs: NDArray[np.int8]
    """[seats, obs_size]: each seat's last observation."""
    outcome: Outcome
    step: int | None
    """In a rollout, the row that ended it."""


class _Rows:
    """What a Step and a Rollout share. A Step's arrays start with [envs], and a Rollout's with [steps, envs]."""

    def __init__(self, reply: Mapping[str, Any], spec: Spec, *rows: int) -> None:
        seats, size = len(spec.seats), spec.obs_size
        self._final = reply.get("final") or ()
        self._seats = seats
        self.obs = tensor(reply["obs"], np.int8, *rows, size)
        """[..., obs_size]: what the seat to act sees."""
        self.mask = tensor(reply["mask"], np.bool_, *rows, spec.actions)
        """[..., actions]: which actions are legal."""
        self.seat = tensor(reply["seat"], np.int8, *rows)
        """Who is to act, as an index into `spec.seats`, or -1 in a finished game."""
        self.reward = tensor(reply["reward"], np.float32, *rows, seats)
        """[..., seats]: what every seat earned."""
        self.terminated = tensor(reply["terminated"], np.bool_, *rows)
        self.truncated = tensor(reply["truncated"], np.bool_, *rows)
        self.all_obs = _optional(reply.get("all_obs"), np.int8, *rows, seats, size)
        """[..., seats, obs_size], if in `extras`: what every seat sees."""
        self.full_obs = _optional(reply.get("full_obs"), np.int8, *rows, size)
        """[..., obs_size], if in `extras`: `obs` with nothing hidden."""

    @cached_property
    def final(self) -> list[Final]:
        """The games that ended."""
        return [
            Final(
                game["env"],
                game["seed"],
                tensor(game["obs"], np.int8, self._seats, -1),
                _outcome(game["outcome"]),
                game.get("step"),
            )
            for game in undefer(self._final)
        ]


class Step(_Rows):
    """Where every game of a batch stands, and what the request brought about."""

    def __init__(self, reply: Mapping[str, Any], spec: Spec, envs: int) -> None:
        super().__init__(reply, spec, envs)
        illegal = _optional(reply.get("illegal"), np.bool_, envs)
        self.illegal = np.zeros(envs, np.bool_) if illegal is None else illegal
        """With `on_illegal="hold"`: the action was illegal, and action 0 was played."""


class Rollout(_Rows):
    """Trajectories. Row t holds the decision that `actions[t]` answered, and the reward and flags that followed."""

    def __init__(self, reply: Mapping[str, Any], spec: Spec, envs: int) -> None:
        super().__init__(reply, spec, -1, envs)
        seats = len(spec.seats)
        self.actions = tensor(reply["actions"], np.int32, -1, envs)
        self.logp = _optional(reply.get("logp"), np.float32, -1, envs)
        """If a policy played: each action's log-probability."""
        self.value = _optional(reply.get("value"), np.float32, -1, envs)
        """If a policy played: the acting seat's expected return."""
        self.last_obs = tensor(reply["last_obs"], np.int8, envs, seats, spec.obs_size)
        """[envs, seats, obs_size]: what every seat sees after the last row."""
        self.last_value = _optional(reply.get("last_value"), np.float32, envs, seats)
        """[envs, seats], if a policy played: the value of `last_obs`."""


def read_spec(spec: Mapping[str, Any]) -> Spec:
    values: dict[str, Any] = {name: spec[name] for name in Spec.__dataclass_fields__ if name in spec}
    return Spec(**{name: tuple(value) if isinstance(value, list) else value for name, value in values.items()})  # type: ignore[arg-type]


def _outcome(fields: Mapping[str, Any]) -> Outcome:
    winners, details = fields.get("winners") or [], fields.get("details") or {}
    return Outcome(winners, fields["result"], fields["returns"], fields["turns"], details)


def tensor(data: bytes | memoryview, dtype: type[_Scalar], *shape: int) -> NDArray[_Scalar]:
    array = np.frombuffer(data, dtype).reshape(shape)
    return array if array.flags.writeable and array.flags.aligned else array.copy()


def _optional(data: bytes | memoryview | None, dtype: type[_Scalar], *shape: int) -> NDArray[_Scalar] | None:
    return None if data is None else tensor(data, dtype, *shape)

"""What the adapters to other libraries share."""

import copy
import operator
import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias, TypedDict

import gymnasium
import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._agents import Agent, is_seating
from ._batch import Batch, Config, Indices, integer_actions
from ._connection import DEFAULT_TIMEOUT, Connection
from ._errors import RequestError
from ._forces import Forces, read_forces
from ._function import Function
from ._remote import Opponents
from ._replies import Encoding, Outcome, Step
from ._server import Program, binary
from ._values import as_array

RENDER_MODES = ("ansi", "rgb_array")
RENDER_FPS = 4

Opponent: TypeAlias = Agent | Function | Opponents
Frame: TypeAlias = str | NDArray[np.uint8]


class Options(TypedDict, total=False):
    """What every adapter takes. All but `render_mode` are as in `Batch`."""

    encoding: Encoding | None
    config: Config | None
    forces: Forces | None
    render_mode: str | None
    shaping: float | None
    discount: float | None
    record: bool
    address: str | None
    program: Program | None
    token: str | None
    timeout: float | None


class Probe(Batch):
    """Only asks about a scenario. The batch that plays it gives the warnings."""

    def _note(self, reply: Mapping[str, Any]) -> None:
        pass


class _SeatedBatch(Batch):
    """Keeps the caller's seats, since an environment that was handed another would play it as its own."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options, on_illegal="hold", autoreset="off")
        self._taken = set(dict(options.get("opponents") or {}))
        self.started = False

    def configure(
        self,
        *,
        config: Config | None = None,
        forces: Forces | None = None,
        opponents: Opponents | None = None,
        only: Indices | None = None,
    ) -> None:
        if opponents is not None and is_seating(opponents) and dict(opponents).keys() != self._taken:
            raise ValueError(f"an environment keeps its seats, so opponents must name exactly {sorted(self._taken)}")
        super().configure(config=config, forces=forces, opponents=opponents, only=only)

    def _answered(self, reply: dict[str, Any]) -> Step:
        if "waiting" not in reply:
            return super()._answered(reply)
        # If a function raises, the step's rewards and endings are lost, so the environment cannot go on.
        started, self.started = self.started, False
        step = super()._answered(reply)
        self.started = started
        return step


class Games:
    """A batch behind an environment. It holds on an illegal action, and is made anew in another process.

    The server restarts no game by itself, since each one's seed must come from its environment's `np_random`.
    """

    def __init__(self, scenario: str, envs: int, options: Options, **fixed: Any) -> None:
        """`options` are the user's, and `fixed` are the further options of Batch that the adapter sets."""
        if unknown := options.keys() - Options.__annotations__.keys():
            raise TypeError(
                f"unknown option {min(unknown)!r}; the shared ones are {', '.join(Options.__annotations__)}"
            )
        self._options = {"scenario": scenario, "envs": envs, **options, **fixed}
        self._options["forces"] = read_forces(options.get("forces"))
        if (program := options.get("program")) is not None:
            self._options["program"] = binary(program)  # a copy may be made in another folder
        self.render_mode: str | None = self._options.pop("render_mode", None)
        if self.render_mode is not None and self.render_mode not in RENDER_MODES:
            raise ValueError(f"render_mode must be 'ansi', 'rgb_array' or None, not {self.render_mode!r}")
        self._batch: _SeatedBatch | None = None
        self._pid = os.getpid()
        self._closed = False
        self._warned = False
        self.spec = self.batch.spec

    @classmethod
    def for_seat(
        cls, scenario: str, envs: int, options: Options, seat: str | None, opponent: Opponent | None
    ) -> tuple["Games", int]:
        """Returns games in which the caller has one seat, by default the first, and that seat's index."""
        program, timeout = options.get("program"), options.get("timeout", DEFAULT_TIMEOUT)
        options = {**options, "forces": read_forces(options.get("forces"))}
        # Held open, so that one server serves both batches.
        with Connection(options.get("address"), program=program, token=options.get("token"), timeout=timeout) as link:
            with Probe(scenario, config=options.get("config"), forces=options["forces"], connection=link) as probe:
                seats = probe.spec.seats
                given: Any = _default_opponent(probe) if opponent is None else opponent
            seat = seats[0] if seat is None else seat
            if seat not in seats:
                raise ValueError(f"{scenario} has no seat {seat!r}; its seats are {', '.join(seats)}")
            others = [other for other in seats if other != seat]
            opponents = dict(given) if is_seating(given) else dict.fromkeys(others, given)
            if set(opponents) != set(others):
                raise ValueError(f"opponent must be one agent, or name one for each of {', '.join(others)}")
            return cls(scenario, envs, options, opponents=opponents), seats.index(seat)

    @property
    def batch(self) -> _SeatedBatch:
        if self._batch is None or (self._pid != os.getpid() and not self._closed):
            self._batch = _SeatedBatch(**self._options)
            self._pid = os.getpid()
        return self._batch

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_batch": None}

    def __deepcopy__(self, memo: dict[int, Any]) -> "Games":
        twin = copy.copy(self)
        if self._pid == os.getpid() and not self._closed:
            twin._batch = copy.deepcopy(self._batch, memo)
        return twin

    def reset(self, generators: Iterable[np.random.Generator], only: list[int] | None = None) -> Step:
        """Starts the games in `only`, or all, each with a seed drawn from its generator."""
        step = self.batch.reset(seeds=_seeds(generators), only=only)
        self.batch.started = True
        return step

    def begin(self, generators: Iterable[np.random.Generator], only: list[int]) -> None:
        """Is `reset` just before a `step`, in whose calls an opponent that is a function makes its opening moves."""
        self.batch._ask("reset", seeds=_seeds(generators), only=only)

    def running(self) -> Batch:
        batch = self.batch
        if not batch.started:
            raise gymnasium.error.ResetNeeded(
                "call reset() first; games do not follow a fork or pickle, nor go on after an opponent has failed"
            )
        return batch

    def check(self, actions: ArrayLike) -> NDArray[np.integer[Any]]:
        chosen = integer_actions(actions, self.running().envs)
        if chosen.min() < 0 or chosen.max() >= self.spec.actions:
            outside = chosen[(chosen < 0) | (chosen >= self.spec.actions)][0]
            raise ValueError(f"action {outside} is outside Discrete({self.spec.actions})")
        return chosen

    def step(self, actions: ArrayLike, untouched: NDArray[np.bool_] | None = None) -> Step:
        chosen = self.check(actions)
        step = self.batch.step(chosen if untouched is None else np.where(untouched, -1, chosen.astype(np.int32)))
        if not self._warned and step.illegal.any():
            self._warned = True
            warnings.warn(
                f"action {chosen[step.illegal][0]} is not legal here, so action 0 was played: choose from the action "
                "mask. From now on this is only flagged, as info['illegal_action'].",
                stacklevel=3,
            )
        return step

    def step_one(self, action: Any) -> Step:
        return self.step(as_array(action).ravel())

    def render(self, env: int, seat: str) -> Frame | None:
        if self.render_mode is None:
            gymnasium.logger.warn("render() needs a render_mode, given when the environment is made")
            return None
        picture = self.render_mode == "rgb_array"
        view = self.running().view(env, seat, image="rgb" if picture else None, words=not picture)
        frame: Frame = view["image" if picture else "text"]
        return frame

    def close(self) -> None:
        self._closed = True
        if self._batch is not None:
            self._batch.close()

    def observation_space(self) -> gymnasium.spaces.Box:
        return gymnasium.spaces.Box(-1, 1, (self.spec.obs_size,), np.float32)

    def action_space(self) -> "gymnasium.spaces.Space[Any]":
        return gymnasium.spaces.Discrete(self.spec.actions)

    def callers_seats(self) -> list[str]:
        return [seat for seat in self.spec.seats if seat not in dict(self._options.get("opponents") or {})]

    def ending(self, outcome: Outcome, seat: str) -> dict[str, Any]:
        """Returns what a seat's last info adds. It is all numbers, so that it can be made into tensors, or stored."""
        returns = np.array([outcome.returns[each] for each in self.spec.seats], np.float32)
        return {"outcome": outcome.score(seat), "returns": returns, "turns": outcome.turns}


def _seeds(generators: Iterable[np.random.Generator]) -> list[int]:
    return [int(generator.integers(1 << 64, dtype=np.uint64)) for generator in generators]


def _default_opponent(probe: Batch) -> str:
    """Returns the scenario's script, or `random` if it has none, as the commands do."""
    try:
        probe.configure(opponents={probe.spec.seats[0]: "scripted"})
    except RequestError as refusal:
        if refusal.code == "not_found":
            return "random"
    return "scripted"  # any other refusal was of this seating, and the real one is judged when it is made


def whole_seed(seed: Any) -> int | None:
    """Returns a seed as the Python int that Gymnasium insists on."""
    return None if seed is None else operator.index(seed)


def refuse_options(options: Mapping[str, Any] | None, *, but: str | None = None) -> None:
    """Refuses the options of a reset, which would otherwise seem to have taken effect."""
    if unknown := [name for name in dict(options or {}) if name != but]:
        raise ValueError(
            f"reset has no option {unknown[0]!r}: to change the games, call "
            "env.unwrapped.batch.configure(config=..., opponents=...) before it"
        )


def playable(mask: NDArray[np.bool_]) -> NDArray[np.int8]:
    """Returns masks that allow action 0 in finished games too: a softmax over no action at all gives NaN."""
    fresh = mask.astype(np.int8)
    fresh[..., 0] = 1
    return fresh

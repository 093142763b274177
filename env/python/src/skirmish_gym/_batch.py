"""The protocol's batch, with a method for each op."""

import copy
import os
import weakref
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from types import EllipsisType
from typing import Any, Literal, SupportsBytes, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._agents import Agent, named, policy_bytes
from ._codec import encode, undefer, with_actions, without_actions
from ._connection import DEFAULT_TIMEOUT, Connection, Exchange
from ._errors import RequestError, ServerError
from ._forces import Forces, for_request, warn
from ._remote import Opponents, Remotes
from ._replies import Encoding, Rollout, Spec, Step, read_spec, tensor
from ._server import Program
from ._shared import LEAST_SIZE
from ._values import as_array

Config: TypeAlias = Mapping[str, Any] | str | bytes | os.PathLike[str]
"""Settings that override the scenario's: a mapping, YAML text, or a file given as a Path or as `*.yaml`."""

Indices: TypeAlias = Sequence[int] | NDArray[np.integer[Any]] | NDArray[np.bool_]
"""Games of a batch, by index or as a boolean mask."""

_OUTCOME_BYTES = 2048


class Batch:
    """Many games of one scenario, stepped together on all of the server's cores.

    The caller plays every seat that `opponents` does not name. The options are those of the protocol's `make`. Pass
    `connection` to share one with another batch; otherwise `address`, `program`, `token` and `timeout` open one.

    An opponent may be a `function(obs, mask) -> actions`, which is called within a request, once for all the games that
    wait on it. `copy.deepcopy` gives a batch of the same games on the same connection, with the same opponents.

    A request cut short by Ctrl-C still takes effect, and the batch stays usable: `observe` says where it stands.
    """

    def __init__(
        self,
        scenario: str,
        envs: int = 1,
        *,
        encoding: Encoding | None = None,
        config: Config | None = None,
        forces: Forces | None = None,
        opponents: Opponents | None = None,
        spectate: bool = False,
        autoreset: Literal["same_step", "next_step", "off"] = "same_step",
        max_steps: int | None = None,
        on_illegal: Literal["error", "hold"] = "error",
        shaping: float | None = None,
        discount: float | None = None,
        record: bool = False,
        extras: Sequence[Literal["all_obs", "full_obs"]] = (),
        connection: Connection | None = None,
        address: str | None = None,
        program: Program | None = None,
        token: str | None = None,
        timeout: float | EllipsisType | None = ...,
    ) -> None:
        if connection and (address is not None or program is not None or token is not None or timeout is not ...):
            raise ValueError("a connection has its own address, program, token and timeout: pass either it or them")
        timeout = DEFAULT_TIMEOUT if timeout is ... else timeout
        self.connection = connection or Connection(address, program=program, token=token, timeout=timeout)
        # A connection that a batch opened is closed by the last of that batch and its copies.
        self._owners: weakref.WeakSet[Batch] | None = weakref.WeakSet() if connection is None else None
        self._remotes = Remotes()
        try:
            with named(self.connection, self._remotes.seat(opponents)) as names:
                reply = self.connection.call(
                    "make",
                    scenario=scenario,
                    envs=envs,
                    encoding=encoding,
                    config=read_config(config),
                    forces=for_request(forces),
                    opponents=names,
                    spectate=spectate or None,
                    autoreset=autoreset,
                    max_steps=max_steps,
                    on_illegal=on_illegal,
                    shaping=shaping,
                    discount=discount,
                    record=record,
                    extras=[extras] if isinstance(extras, str) else extras,
                )
        except BaseException:
            if connection is None:
                self.connection.close()
            raise
        self._hold(reply["batch"])
        self.envs = int(envs)
        self.spec = read_spec(reply["spec"])
        self._room = _room(self.spec, self.envs)
        self._note(reply)

    def reset(
        self,
        seed: int | None = None,
        *,
        seeds: Iterable[int] | None = None,
        only: Indices | None = None,
        replay: str | None = None,
    ) -> Step:
        """Starts new games in the slots in `only`, or in all.

        `seed` is hashed with each game's index; `seeds` has one for every game being reset; `replay` goes on from a
        line that `record` gave. With none of them, each slot moves on to its next episode.
        """
        return self._step("reset", seed=seed, seeds=seeds, only=self._indices(only), replay=replay)

    def step(self, actions: ArrayLike) -> Step:
        """Plays an action in each game. Action -1 leaves a game untouched."""
        return self._step("step", actions=self._actions(actions))

    def observe(self) -> Step:
        """Returns where the games stand. Under `next_step` autoreset, it also restarts those that are over."""
        return self.step(np.full(self.envs, -1))

    def send(self, actions: ArrayLike) -> None:
        """Starts a `step` and returns at once. `recv` collects it."""
        if self._sent and self._remotes.agents:
            raise RuntimeError("recv first: it is there that an opponent which is a function answers the last send")
        self._sent.append(self._send("step", {"actions": self._actions(actions)}, self._room))

    def recv(self) -> Step:
        """Waits for the oldest `send`. If interrupted, it can be called again."""
        return self._answered(self._receive("step"))

    def rollout(self, agent: Agent | Mapping[str, Agent], steps: int) -> Rollout:
        """Has an agent, or one for each of the caller's seats, make `steps` decisions in every game."""
        with named(self.connection, agent) as names:
            return Rollout(self._call("rollout", agent=names, steps=steps), self.spec, self.envs)

    def send_rollout(self, agent: Agent | Mapping[str, Agent], steps: int) -> None:
        """Starts a `rollout` and returns at once. `recv_rollout` collects it."""
        with named(self.connection, agent) as names:
            self._sent.append(self._send("rollout", {"agent": names, "steps": steps}))

    def recv_rollout(self) -> Rollout:
        """Waits for the oldest `send_rollout`. If interrupted, it can be called again."""
        return Rollout(self._receive("rollout"), self.spec, self.envs)

    def play(self, env: int, action: Mapping[str, Any]) -> Step:
        """Plays a structured action, such as `{"kind": "move", "to": [12.5, 30]}`, in one game."""
        return self._step("play", env=env, action=action)

    @overload
    def act(self, agent: Agent, *, structured: Literal[False] = False) -> NDArray[np.int32]: ...
    @overload
    def act(self, agent: Agent, *, structured: Literal[True]) -> list[dict[str, Any] | None]: ...
    def act(self, agent: Agent, *, structured: bool = False) -> NDArray[np.int32] | list[dict[str, Any] | None]:
        """Returns what the agent would do now in each game: -1, or None if structured, in a finished one."""
        with named(self.connection, agent) as name:
            actions = self._call("act", agent=name, structured=structured)["actions"]
        return list(actions) if structured else tensor(actions, np.int32, self.envs)

    def view(
        self,
        env: int = 0,
        seat: str = "all",
        *,
        since: int | None = None,
        image: Literal["rgb", "png"] | None = None,
        words: bool = True,
    ) -> dict[str, Any]:
        """Returns what a seat knows of a game: `view`, `legal`, any `events` recorded, and `text` and other words.

        `words=False` leaves out all that is for people, which is most of the cost.
        `image` adds a picture under that key: uint8 [height, width, 3] for `rgb`, or the bytes of a PNG file.
        """
        reply = self._call("view", env=env, seat=seat, since=since, image=image, words=words)
        if image is not None:
            data, height, width = (reply["image"][key] for key in ("data", "height", "width"))
            reply["image"] = tensor(data, np.uint8, height, width, 3) if image == "rgb" else data
        return reply

    def preview(self, env: int, action: Mapping[str, Any]) -> dict[str, Any]:
        """Returns where a structured action would end, its `path` and its `odds`, and changes nothing."""
        return self._call("preview", env=env, action=action)

    def advise(self, env: int, agent: str, actions: Sequence[Mapping[str, Any]] | None = None) -> dict[str, Any]:
        """Returns a built-in or loaded agent's `options`, or else `actions`, best first, and its `value`."""
        return self._call("advise", env=env, agent=agent, actions=actions)

    def record(self, env: int = 0) -> str:
        """Returns a game so far as one line of a replay file. The batch must have been made with `record=True`."""
        replay: str = self._call("record", env=env)["replay"]
        return replay

    def clone(
        self,
        source: "Batch",
        env: int = 0,
        *,
        only: Indices | None = None,
        as_seat: str | None = None,
        seed: int | None = None,
    ) -> Step:
        """Copies a game of `source`, which may be this batch, over the games in `only`, or over all.

        Exact copies will all roll alike. With `as_seat` and `seed`, each keeps what that seat knows and redraws the
        rest: for `all`, only the dice.
        """
        if source.connection is not self.connection:
            raise ValueError("batches must share a connection to clone: make one with connection=source.connection")
        origin = {"from": {"batch": source._id, "env": env}}
        return self._step("clone", only=self._indices(only), as_seat=as_seat, seed=seed, **origin)

    def configure(
        self,
        *,
        config: Config | None = None,
        forces: Forces | None = None,
        opponents: Opponents | None = None,
        only: Indices | None = None,
    ) -> None:
        """Changes the settings, forces or opponents of the games in `only`, or of all, from their next episode on."""
        with named(self.connection, self._remotes.seat(opponents)) as names:
            changes = {"config": read_config(config), "forces": for_request(forces), "opponents": names}
            reply = self._call("configure", only=self._indices(only), **changes)
        self._remotes.keep(reply.get("remotes", ()))
        self._note(reply)

    def load(self, name: str, policy: bytes | SupportsBytes | str | os.PathLike[str]) -> None:
        """Makes `name` an agent on this connection, from a Policy, a policy file or its bytes.

        Loading a name again replaces the agent at once, in the games under way too.
        """
        self.connection.call("load", name=name, policy=policy_bytes(policy))

    def close(self) -> None:
        """Frees the games, and closes the connection if this batch opened it. Closing twice is harmless."""
        was_open = self._free.detach()
        if self._owners is not None:
            self._owners.discard(self)
        if self._owners is not None and not self._owners:
            self.connection.close()
        elif was_open:
            with suppress(ServerError, RequestError):  # either way, the server no longer has the batch
                self._call("close")

    def __enter__(self) -> "Batch":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Batch({self.spec.id!r}, envs={self.envs})"

    def __deepcopy__(self, memo: dict[int, Any]) -> "Batch":
        if self._sent:
            raise RuntimeError("a batch cannot be copied between a send and its recv")
        number = self._call("copy")["batch"]
        twin = copy.copy(self)
        twin._remotes = Remotes(self._remotes.agents)
        twin._hold(number)
        return twin

    def _hold(self, number: int) -> None:
        """Makes this the handle of a batch in the server."""
        self._id = number
        self._answer = without_actions({"op": "answer", "batch": number})
        self._sent: deque[Exchange] = deque()
        self._free = weakref.finalize(self, self.connection._drop, number)
        self._free.atexit = False
        if self._owners is not None:
            self._owners.add(self)

    def _note(self, reply: Mapping[str, Any]) -> None:
        warn(reply.get("notes", ()))

    def _call(self, op: str, **fields: Any) -> dict[str, Any]:
        return self.connection.call(op, batch=self._id, **fields)

    def _step(self, op: str, **fields: Any) -> Step:
        return self._answered(self._ask(op, **fields))

    def _ask(self, op: str, **fields: Any) -> dict[str, Any]:
        return self._send(op, fields, self._room, wait=True).reply("final")

    def _answered(self, reply: dict[str, Any]) -> Step:
        """Returns the Step that a reply leads to, once the opponents that are functions have made their moves."""
        finals = []
        while "waiting" in reply:
            finals += undefer(reply["final"])
            frame = with_actions(self._answer, self._remotes.answer(reply, self.spec))
            reply = self.connection._send("answer", frame, wait=True).reply("final")  # too small to share, mostly
        if finals:
            reply["final"] = sorted(finals + undefer(reply["final"]), key=lambda final: final["env"])
        return Step(reply, self.spec, self.envs)

    def _send(self, op: str, fields: Mapping[str, Any], room: int = 0, *, wait: bool = False) -> Exchange:
        return self.connection._send(op, encode({"op": op, "batch": self._id, **fields}), room, wait=wait)

    def _receive(self, op: str) -> dict[str, Any]:
        if not self._sent:
            raise RuntimeError("there is nothing to receive: send first")
        if (oldest := self._sent[0].op) != op:
            raise RuntimeError(f"replies come in order, and the next is to a {oldest}, not a {op}")
        self.connection._wait(self._sent[0])
        return self._sent.popleft().reply(defer="final")

    def _actions(self, actions: ArrayLike) -> bytes:
        array = integer_actions(actions, self.envs)
        packed = array.astype("<i4", copy=False)
        if packed is not array and (packed != array).any():
            raise ValueError(f"action {array[packed != array][0]} is out of range")
        return packed.tobytes()

    def _indices(self, only: Indices | None) -> list[int] | None:
        if only is None:
            return None
        array = as_array(only if hasattr(only, "shape") else list(only))
        if array.dtype == np.bool_:
            if array.shape != (self.envs,):
                raise ValueError(f"a mask of games must have shape ({self.envs},), not {array.shape}")
            array = np.flatnonzero(array)
        indices: list[int] = array.tolist()
        return indices


def integer_actions(actions: ArrayLike, envs: int) -> NDArray[np.integer[Any]]:
    array = as_array(actions)
    if array.dtype.kind not in "iu":
        raise TypeError(f"actions must be integers, not {array.dtype}")
    if array.shape != (envs,):
        raise ValueError(f"actions must have shape ({envs},), one for each game, not {array.shape}")
    return array


def _room(spec: Spec, envs: int) -> int:
    """Returns how much shared memory to offer for a Step: none, or enough for every extra and for every game to end.

    Only the part that is written to takes up memory.
    """
    if envs * (spec.obs_size + spec.actions) < LEAST_SIZE:
        return 0
    return envs * (2 * (1 + len(spec.seats)) * spec.obs_size + spec.actions + _OUTCOME_BYTES)


def read_config(config: Config | None) -> Config | None:
    """Returns a file as its bytes, for the server to decode as the command line would."""
    if isinstance(config, str) and config.lower().endswith((".yaml", ".yml", ".json")) and ": " not in config:
        config = Path(config)
    return Path(config).read_bytes() if isinstance(config, os.PathLike) else config

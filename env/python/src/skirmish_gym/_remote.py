"""Seats Python functions as a batch's opponents, which the protocol calls remote."""

import itertools
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np

from ._agents import Agent, is_function, is_seating
from ._function import Function, FunctionAgent
from ._replies import Spec

Opponents: TypeAlias = Mapping[str, Agent | Function]

_PREFIX = "remote:"
_MAX_GAMES = 1 << 16
_BY_ROW = ("game", "seat", "first", "luck", "obs", "mask")

# Each batch has its own range of game ids, so that one function with memory can serve many environments.
_first_ids = itertools.count(0, _MAX_GAMES)


class Remotes:
    """The functions that have a seat in one batch, by the number that the server knows each by."""

    def __init__(self, agents: Mapping[int, FunctionAgent] | None = None) -> None:
        self.agents = dict(agents or {})
        self.first_id = next(_first_ids)

    def seat(self, opponents: Opponents | None) -> dict[str, Any] | None:
        """Returns a seating with a name in the place of each function."""
        if opponents is None:
            return None
        if not is_seating(opponents):
            raise TypeError(f'opponents must map seats to agents, as in {{"defender": "scripted"}}, not {opponents!r}')
        return {seat: self._name(agent) for seat, agent in dict(opponents).items()}

    def keep(self, numbers: Iterable[int]) -> None:
        """Lets go of the rest, since self-play may seat a new network at every update."""
        self.agents = {number: self.agents[number] for number in numbers}

    def answer(self, reply: dict[str, Any], spec: Spec) -> bytes:
        """Returns the tensor of an action for each game that waits, from one call of each function."""
        reply["game"] = reply["waiting"]
        if len(self.agents) == 1:
            (agent,) = self.agents.values()
            return agent.answer(reply, spec, self.first_id)
        numbers = np.frombuffer(reply["remote"], "<i4")
        rows = {name: np.frombuffer(reply[name], np.uint8).reshape(len(numbers), -1) for name in _BY_ROW}
        actions = np.empty(len(numbers), "<i4")
        for number in np.unique(numbers).tolist():
            own = numbers == number
            frame = {name: tensor[own].tobytes() for name, tensor in rows.items()}
            actions[own] = np.frombuffer(self.agents[number].answer(frame, spec, self.first_id), "<i4")
        return actions.tobytes()

    def _name(self, agent: Any) -> Any:
        if isinstance(agent, str) and agent.startswith(_PREFIX):
            raise ValueError(f"{agent!r} is the protocol's name for a function: give the function itself")
        if not is_function(agent):
            return agent
        number = next((number for number, known in self.agents.items() if known.function == agent), None)
        if number is None:
            number = max(self.agents, default=-1) + 1
            self.agents[number] = FunctionAgent(agent)
        return f"{_PREFIX}{number}"

"""Seats Python functions as a batch's opponents, which the protocol calls remote."""

import itertools
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._agents import Agent, is_function, is_seating
from ._function import Function, FunctionAgent, Rows
from ._replies import Spec

Opponents: TypeAlias = Mapping[str, Agent | Function]

_PREFIX = "remote:"
_MAX_GAMES = 1 << 16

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

    def answer(self, reply: Mapping[str, Any], spec: Spec) -> NDArray[np.int32]:
        """Returns an action for each game that waits, from one call of each function."""
        games = np.frombuffer(reply["waiting"], "<i4").astype(np.int64) + self.first_id
        seat, first = np.frombuffer(reply["seat"], np.int8).astype(np.int64), np.frombuffer(reply["first"], np.bool_)
        obs = spec.scale(np.frombuffer(reply["obs"], np.int8).reshape(len(games), -1))
        mask = np.frombuffer(reply["mask"], np.bool_).reshape(len(games), -1)
        if len(self.agents) == 1:
            (agent,) = self.agents.values()
            return agent(obs, mask, Rows(games, seat, first.copy()))
        actions, numbers = np.empty(len(games), np.int32), np.frombuffer(reply["remote"], "<i4")
        for number in np.unique(numbers).tolist():
            own = numbers == number
            actions[own] = self.agents[number](obs[own], mask[own], Rows(games[own], seat[own], first[own]))
        return actions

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

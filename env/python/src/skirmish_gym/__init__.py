"""Tabletop wargame environments for reinforcement learning.

Importing the package registers the shipped scenarios with Gymnasium, and `register` adds those of your own program.
The modules `sb3`, `rllib`, `policy`, `cluster`, `openspiel` and `minari` need extras, and are imported when first used.
"""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING, Any

from ._batch import Batch
from ._connection import Connection
from ._env import Env
from ._errors import RequestError, RosterWarning, ServerError, SkirmishError, needs_extra
from ._evaluate import Match, evaluate
from ._function import Rows
from ._registry import register, register_shipped
from ._replies import Final, Outcome, Rollout, Spec, Step
from ._sampling import random_actions
from ._serve import serve_agent
from ._vector import VectorEnv

if TYPE_CHECKING:
    from ._aec import AECEnv

__all__ = [
    "Batch",
    "Connection",
    "Env",
    "Final",
    "Match",
    "Outcome",
    "RequestError",
    "Rollout",
    "RosterWarning",
    "Rows",
    "ServerError",
    "SkirmishError",
    "Spec",
    "Step",
    "VectorEnv",
    "aec",
    "evaluate",
    "random_actions",
    "register",
    "serve_agent",
]

register_shipped()


def aec(scenario: str, **options: Any) -> "AECEnv":
    """Returns a PettingZoo AEC environment with an agent for each seat.

    It takes `opponents` and `max_steps` as `Batch` does, and the options of `Env` but for `seat` and `opponent`.
    """
    with needs_extra("pettingzoo"):
        from ._aec import AECEnv

    return AECEnv(scenario, **options)


def __getattr__(name: str) -> ModuleType:
    if name in ("cluster", "minari", "openspiel", "policy", "rllib", "sb3"):
        return importlib.import_module(f".{name}", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

"""The PettingZoo environment."""

from typing import TYPE_CHECKING, Any, TypeAlias

import gymnasium
import numpy as np
import pettingzoo
from gymnasium.utils import seeding
from numpy.typing import NDArray

from ._batch import Batch
from ._games import RENDER_FPS, RENDER_MODES, Games, Options, refuse_options, whole_seed
from ._remote import Opponents
from ._replies import Outcome, Step

if TYPE_CHECKING:
    from typing_extensions import Unpack

Observation: TypeAlias = dict[str, NDArray[Any]]


class AECEnv(pettingzoo.AECEnv[str, Observation, int | np.integer[Any] | None]):
    """One game, with an agent for each seat that `opponents` does not name. A seat may move many times running.

    An observation has `observation` and `action_mask`, which is all zeros for a seat that is not to move. Rendering
    hides nothing. Its `human` mode prints the `ansi` text after each move, as PettingZoo's board games do.
    """

    metadata = {"render_modes": [*RENDER_MODES, "human"], "render_fps": RENDER_FPS, "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        scenario: str,
        *,
        opponents: Opponents | None = None,
        max_steps: int | None = None,
        **options: "Unpack[Options]",
    ) -> None:
        self.render_mode = options.get("render_mode")
        if self.render_mode == "human":
            options["render_mode"] = "ansi"
        games = Games(scenario, 1, options, opponents=opponents, max_steps=max_steps, extras=["all_obs", "full_obs"])
        self._games = games
        self.np_random: np.random.Generator | None = None
        """Gives each game its seed. The first reset makes it, as does any with a seed."""
        self.np_random_seed: int | None = None
        self.last_outcome: Outcome | None = None
        """How the last game to finish ended, in full."""
        self.metadata = {**self.metadata, "name": games.spec.id.replace("-", "_")}
        self.possible_agents = games.callers_seats()
        self.agents = []
        self.state_space = games.observation_space()
        self.action_spaces = {agent: games.action_space() for agent in self.possible_agents}
        self.observation_spaces = {
            agent: gymnasium.spaces.Dict(
                observation=games.observation_space(),
                action_mask=gymnasium.spaces.Box(0, 1, (games.spec.actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def batch(self) -> Batch:
        """The batch of one behind this environment, for its `spec`, `view`, `act`, `record` and `configure`."""
        return self._games.batch

    def observation_space(self, agent: str) -> "gymnasium.spaces.Space[Any]":
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "gymnasium.spaces.Space[Any]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        refuse_options(options, but="options")  # which PettingZoo's api_test passes, and which names no setting
        if seed is not None or self.np_random is None:
            self.np_random, self.np_random_seed = seeding.np_random(whole_seed(seed))
        step = self._games.reset([self.np_random])
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos = {agent: {"illegal_action": False} for agent in self.agents}
        self._absorb(step)

    def step(self, action: int | np.integer[Any] | None) -> None:
        if not self.agents:
            raise gymnasium.error.ResetNeeded("no game is on: call reset()")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        step = self._games.step_one(action)
        self._cumulative_rewards[agent] = 0.0
        self.infos[agent] = {"illegal_action": bool(step.illegal[0])}
        self._absorb(step)

    def observe(self, agent: str) -> Observation:
        self._games.running()
        seat = self._games.spec.seats.index(agent)
        mask = self._step.mask[0] & (self._step.seat[0] == seat)
        return {"observation": self._games.spec.scale(self._obs[seat]), "action_mask": mask.astype(np.int8)}

    def state(self) -> NDArray[np.float32]:
        """Returns the observation of the seat to act, or that moved last, with nothing hidden: for a central critic."""
        self._games.running()
        assert self._step.full_obs is not None
        return self._games.spec.scale(self._step.full_obs[0])

    def render(self) -> Any:
        frame = self._games.render(0, "all")
        return print(frame) if self.render_mode == "human" else frame

    def close(self) -> None:
        self._games.close()

    def _absorb(self, step: Step) -> None:
        assert step.all_obs is not None
        seats = self._games.spec.seats
        self._step, self._obs = step, step.all_obs[0]
        self.rewards = {agent: float(step.reward[0, seats.index(agent)]) for agent in self.agents}
        self.terminations = dict.fromkeys(self.agents, bool(step.terminated[0]))
        self.truncations = dict.fromkeys(self.agents, bool(step.truncated[0]))
        self._accumulate_rewards()
        self.agent_selection = self.agents[0] if step.final else seats[step.seat[0]]
        for final in step.final:
            self._obs, self.last_outcome = final.obs, final.outcome
            self.infos = {agent: info | self._games.ending(final.outcome, agent) for agent, info in self.infos.items()}
        if self.render_mode == "human":
            self.render()

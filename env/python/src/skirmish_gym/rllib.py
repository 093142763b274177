"""RLlib. Needs the `rllib` extra."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import gymnasium
import numpy as np

from ._batch import Batch
from ._errors import needs_extra
from ._games import RENDER_FPS, RENDER_MODES, Games, playable, refuse_options, whole_seed
from ._replies import Outcome, Step

with needs_extra("rllib"):
    import torch
    from ray.rllib.core.columns import Columns
    from ray.rllib.core.rl_module.apis import ValueFunctionAPI
    from ray.rllib.core.rl_module.torch import TorchRLModule
    from ray.rllib.env import multi_agent_env

from .policy import Network

__all__ = ["MaskedModule", "MultiAgentEnv"]

BySeat: TypeAlias = dict[Any, Any]


class MultiAgentEnv(multi_agent_env.MultiAgentEnv):
    """One game, with an agent for each seat that `opponents` does not name.

    It takes RLlib's `env_config`, or a scenario's name, and keywords: `scenario` and the options of `aec`. Only the
    seat to act is given an observation, `{"observations", "action_mask"}`, until the end gives every seat its last.
    A seat's info comes with its observation, so `illegal_action` tells of that seat's own last action.
    Each process that builds one starts its own server, unless given `address`.
    """

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": RENDER_FPS}  # noqa: RUF012

    def __init__(self, env_config: Mapping[str, Any] | str | None = None, **options: Any) -> None:
        given = {"scenario": env_config} if isinstance(env_config, str) else env_config or {}
        merged: Any = {**given, **options}
        if "scenario" not in merged:
            raise TypeError('the scenario is missing, as in env_config={"scenario": NAME}')
        fixed = {name: merged.pop(name, None) for name in ("opponents", "max_steps")}
        self._games = games = Games(merged.pop("scenario"), 1, merged, **fixed)
        self._to_act: str | None = None
        self._illegal: dict[str, bool] = {}  # for each seat that has acted since it last observed
        self.last_outcome: Outcome | None = None
        """How the last game to finish ended, in full."""
        self.render_mode = games.render_mode
        self.possible_agents = list(games.callers_seats())
        self.agents = list(self.possible_agents)
        self.action_spaces = {agent: games.action_space() for agent in self.agents}
        self.observation_spaces = {
            agent: gymnasium.spaces.Dict(
                observations=games.observation_space(),
                action_mask=gymnasium.spaces.Box(0, 1, (games.spec.actions,), np.float32),
            )
            for agent in self.agents
        }
        super().__init__()  # type: ignore[no-untyped-call]

    @property
    def batch(self) -> Batch:
        """The batch of one behind this environment, for its `spec`, `view`, `act`, `record` and `configure`."""
        return self._games.batch

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[BySeat, BySeat]:
        refuse_options(options)
        super().reset(seed=whole_seed(seed))
        self._illegal.clear()
        obs = self._observe(self._games.reset([self.np_random]))
        return obs, {agent: {"illegal_action": False} for agent in obs}

    def step(self, action_dict: BySeat) -> tuple[BySeat, BySeat, BySeat, BySeat, BySeat]:  # type: ignore[override]
        if self._to_act is None:
            raise gymnasium.error.ResetNeeded("no game is on: call reset()")
        if self._to_act not in action_dict:
            raise ValueError(f"{self._to_act} is to act, but the actions are for {list(action_dict)}")
        step = self._games.step_one(action_dict[self._to_act])
        self._illegal[self._to_act] = bool(step.illegal[0])
        obs = self._observe(step)
        rewards = zip(self._games.spec.seats, step.reward[0].tolist(), strict=True)
        infos: BySeat = {agent: {"illegal_action": self._illegal.pop(agent, False)} for agent in obs}
        for final in step.final:
            self.last_outcome = final.outcome
            infos = {agent: info | self._games.ending(final.outcome, agent) for agent, info in infos.items()}
        return (
            obs,
            {seat: reward for seat, reward in rewards if seat in self.agents and (reward or seat in obs)},
            dict.fromkeys([*obs, "__all__"], bool(step.terminated[0])),
            dict.fromkeys([*obs, "__all__"], bool(step.truncated[0])),
            infos,
        )

    def render(self) -> Any:
        return self._games.render(0, "all")

    def close(self) -> None:
        self._games.close()

    def _observe(self, step: Step) -> BySeat:
        spec = self._games.spec
        if step.final:
            self._to_act = None
            seen = {seat: obs for seat, obs in zip(spec.seats, step.final[0].obs, strict=True) if seat in self.agents}
        else:
            self._to_act = spec.seats[step.seat[0]]
            seen = {self._to_act: step.obs[0]}
        mask = playable(step.mask[0])
        return {
            seat: {"observations": spec.scale(obs), "action_mask": mask.astype(np.float32)}
            for seat, obs in seen.items()
        }


class MaskedModule(TorchRLModule, ValueFunctionAPI):
    """An RLModule for PPO, APPO and IMPALA that obeys the mask. Its `network` can be saved in a Policy.

    `model_config={"hidden": [128, 128]}` sets the widths of its layers.
    """

    def setup(self) -> None:
        spaces: Any = self.observation_space
        (obs_size,), (actions,) = spaces["observations"].shape, spaces["action_mask"].shape
        config: Any = self.model_config
        if unknown := dict(config).keys() - {"hidden", "vf_share_layers"}:  # PPO adds the second by itself
            raise ValueError(f"MaskedModule's model_config takes only 'hidden', not {', '.join(sorted(unknown))}")
        self.network = Network(obs_size, config.get("hidden", (128, 128)), actions)

    def _forward(self, batch: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
        logits, _ = self._run(batch)
        return {Columns.ACTION_DIST_INPUTS: logits}

    def compute_values(self, batch: dict[str, Any], embeddings: Any = None) -> torch.Tensor:
        _, values = self._run(batch)
        return values

    def _run(self, batch: dict[str, Any]) -> tuple[torch.Tensor, torch.Tensor]:
        obs = batch[Columns.OBS]
        return self.network.forward(obs["observations"], obs["action_mask"])

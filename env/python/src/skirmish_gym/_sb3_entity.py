"""The entity network as a policy of MaskablePPO."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import torch
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor, nn

from ._entity import HIDDEN, EntityNetwork, Features
from ._replies import Spec


class EntityPolicy(MaskableActorCriticPolicy):
    """For `MaskablePPO(EntityPolicy, env, policy_kwargs={"spec": env.batch.spec})`, with `encoding="entities"`.

    `hidden` and `features` are those of its `network`, an `EntityNetwork`.
    """

    def __init__(
        self,
        observation_space: "gymnasium.spaces.Space[Any]",
        action_space: "gymnasium.spaces.Space[Any]",
        lr_schedule: Schedule,
        *,
        spec: Spec,
        hidden: Sequence[int] = HIDDEN,
        features: Features | None = None,
        optimizer_class: type[torch.optim.Optimizer] = torch.optim.Adam,
        optimizer_kwargs: dict[str, Any] | None = None,
    ) -> None:
        if observation_space.shape != (spec.obs_size,):
            raise ValueError(f"the model must read the observations of {spec.id} as they are, not {observation_space}")
        self._design: dict[str, Any] = {"spec": spec, "hidden": hidden, "features": features}
        optimizer: dict[str, Any] = {"optimizer_class": optimizer_class, "optimizer_kwargs": optimizer_kwargs}
        super().__init__(observation_space, action_space, lr_schedule, **optimizer)

    @property
    def network(self) -> EntityNetwork:
        network: EntityNetwork = self.get_submodule("mlp_extractor.network")  # type: ignore[assignment]
        return network

    def _build(self, lr_schedule: Schedule) -> None:
        network = EntityNetwork(**self._design)
        self.init_weights(network.logits, gain=0.01)  # so that it starts by trying every option, as MlpPolicy does
        self.mlp_extractor = _Towers(network)  # type: ignore[assignment]
        self.action_net = self.value_net = nn.Identity()  # type: ignore[assignment]
        self.optimizer = self.optimizer_class(self.parameters(), lr=lr_schedule(1), **self.optimizer_kwargs)  # type: ignore[call-arg]

    def _get_constructor_parameters(self) -> dict[str, Any]:
        taken = ("observation_space", "action_space", "lr_schedule", "optimizer_class", "optimizer_kwargs")
        inherited = super()._get_constructor_parameters()
        return {name: inherited[name] for name in taken} | self._design


class _Towers(nn.Module):
    """Stands where an MlpExtractor would, and gives the logits and the value themselves."""

    def __init__(self, network: EntityNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, obs: Tensor) -> tuple[Tensor, Tensor]:
        return self.forward_actor(obs), self.forward_critic(obs)

    def forward_actor(self, obs: Tensor) -> Tensor:
        return self.network.actor(obs)

    def forward_critic(self, obs: Tensor) -> Tensor:
        return self.network.critic(obs)[:, None]

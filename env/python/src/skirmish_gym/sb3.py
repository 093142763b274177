"""Stable-Baselines3, for MaskablePPO. Needs the `sb3` extra."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ._batch import Batch
from ._errors import needs_extra
from ._replies import Spec
from ._vector import VectorEnv

with needs_extra("sb3"):
    import torch
    from stable_baselines3.common import vec_env
    from stable_baselines3.common.base_class import BaseAlgorithm
    from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn
    from torch import nn

from .policy import Network, Policy

__all__ = ["VecEnv", "to_policy"]


class VecEnv(vec_env.VecEnv):
    """One server batch as a VecEnv. It takes the options of `VectorEnv`, but for `autoreset_mode`.

    Seeds are hashed with each game's index, so runs with neighbouring seeds share no games.
    """

    def __init__(self, scenario: str, num_envs: int = 1, **options: Any) -> None:
        self._envs = VectorEnv(scenario, num_envs, autoreset_mode=gymnasium.vector.AutoresetMode.SAME_STEP, **options)
        self.seat = self._envs.seat
        self.render_mode = self._envs.render_mode
        self._actions = np.zeros(num_envs, np.int64)
        super().__init__(num_envs, self._envs.single_observation_space, self._envs.single_action_space)
        self.metadata["render_fps"] = self._envs.metadata["render_fps"]

    @property
    def batch(self) -> Batch:
        """The batch behind this environment, for its `spec`, `view`, `act`, `record` and `configure`."""
        return self._envs.batch

    def seed(self, seed: int | None = None) -> Sequence[int | None]:
        self._seeds = [int(word) for word in np.random.SeedSequence(seed).generate_state(self.num_envs, np.uint64)]
        return self._seeds

    def reset(self) -> NDArray[np.float32]:
        obs, _ = self._envs.reset(seed=self._seeds)
        self._reset_seeds()
        self._reset_options()
        return obs

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        obs, reward, terminated, truncated, info = self._envs.step(self._actions)
        done = terminated | truncated
        infos: list[dict[str, Any]] = [
            {"illegal_action": illegal, "TimeLimit.truncated": False} for illegal in info["illegal_action"].tolist()
        ]
        for env in np.flatnonzero(done).tolist():
            final = info["final_info"]
            infos[env]["illegal_action"] = bool(final["illegal_action"][env])
            infos[env]["terminal_observation"] = info["final_obs"][env]
            if terminated[env]:
                infos[env]["outcome"] = final["outcome"][env]
            else:
                infos[env]["TimeLimit.truncated"] = True
        return obs, reward.astype(np.float32), done, infos

    def action_masks(self) -> NDArray[np.bool_]:
        """Returns which actions are legal now, as [num_envs, actions]."""
        return self._envs.action_masks()

    def get_images(self) -> Sequence[NDArray[Any] | None]:
        return self._envs.render()

    def close(self) -> None:
        self._envs.close()

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        raise AttributeError(f"the games are in the server and have no {attr_name!r}: use batch.configure")

    def env_method(
        self, method_name: str, *method_args: Any, indices: VecEnvIndices = None, **method_kwargs: Any
    ) -> list[Any]:
        if method_name not in ("action_masks", "render"):
            raise AttributeError(f"the games have the methods action_masks and render, but no {method_name!r}")
        results = getattr(self._envs, method_name)(*method_args, **method_kwargs)
        return [results[env] for env in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: type[Any], indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]


def to_policy(model: BaseAlgorithm, spec: Spec) -> Policy:
    """Returns a PPO model's actor and critic as a Policy that has them in every role.

    The model must be an `MlpPolicy` with `activation_fn=torch.nn.ReLU`, on observations that no wrapper has changed.
    Its two towers, which must be equally deep, are laid side by side in one network.
    """
    source: Any = model.policy
    if getattr(source, "activation_fn", None) is not nn.ReLU:
        raise ValueError('a policy file holds ReLU layers: train with policy_kwargs={"activation_fn": torch.nn.ReLU}')
    if model.get_vec_normalize_env() is not None or source.observation_space.shape != (spec.obs_size,):
        raise ValueError(f"the model must read the observations of {spec.id} as they are, with no VecNormalize")
    actor, critic = list(source.mlp_extractor.policy_net[::2]), list(source.mlp_extractor.value_net[::2])
    if len(actor) != len(critic):
        raise ValueError(f"the actor has {len(actor)} hidden layers and the critic {len(critic)}: they must be equal")

    towers = list(zip(actor, critic, strict=True))
    network = Network(spec.obs_size, [a.out_features + c.out_features for a, c in towers], spec.actions)
    tensors: dict[str, torch.Tensor] = {}
    for depth, (a, c) in enumerate(towers):
        weight = torch.block_diag(a.weight, c.weight) if depth else torch.cat([a.weight, c.weight])
        tensors |= {f"body.{2 * depth}.weight": weight, f"body.{2 * depth}.bias": torch.cat([a.bias, c.bias])}
    heads = torch.block_diag(source.action_net.weight, source.value_net.weight)
    tensors |= {"logits.weight": heads[:-1], "logits.bias": source.action_net.bias}
    tensors |= {"value.weight": heads[-1:], "value.bias": source.value_net.bias}
    network.load_state_dict(tensors)
    return Policy(spec.id, dict.fromkeys(spec.roles, network), {"trainer": type(model).__name__})

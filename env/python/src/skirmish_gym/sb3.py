"""Stable-Baselines3, for MaskablePPO. Needs the `sb3` extra."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ._batch import Batch
from ._errors import needs_extra
from ._games import refuse_options
from ._vector import Info, VectorEnv

with needs_extra("sb3"):
    from stable_baselines3.common import vec_env
    from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn

    from ._sb3_entity import EntityPolicy

from ._sb3_policy import to_policy

__all__ = ["EntityPolicy", "VecEnv", "to_policy"]


class VecEnv(vec_env.VecEnv):
    """One server batch as a VecEnv. It takes the options of `VectorEnv`, but for `autoreset_mode`.

    It returns what a `DummyVecEnv` of single environments would, and `get_attr` and `env_method` see each as an `Env`.
    """

    def __init__(self, scenario: str, num_envs: int = 1, **options: Any) -> None:
        self._envs = VectorEnv(scenario, num_envs, autoreset_mode=gymnasium.vector.AutoresetMode.SAME_STEP, **options)
        self.seat = self._envs.seat
        self.render_mode = self._envs.render_mode
        self.spec = None
        self._actions = np.zeros(self._envs.num_envs, np.int64)
        super().__init__(self._envs.num_envs, self._envs.single_observation_space, self._envs.single_action_space)
        self.metadata = dict(VectorEnv.metadata)

    @property
    def batch(self) -> Batch:
        """The batch behind this environment, for its `spec`, `view`, `act`, `record` and `configure`."""
        return self._envs.batch

    def reset(self) -> NDArray[np.float32]:
        given, self._options = self._options, [{} for _ in self._options]
        for options in given:
            refuse_options(options)
        obs, info = self._envs.reset(seed=self._seeds)
        self.reset_infos = [_info_of(info, env) for env in range(self.num_envs)]
        self._reset_seeds()
        return obs

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        obs, reward, terminated, truncated, info = self._envs.step(self._actions)
        done = terminated | truncated
        infos: list[Info] = [
            {"action_mask": mask, "illegal_action": illegal, "TimeLimit.truncated": False}
            for mask, illegal in zip(info["action_mask"], info["illegal_action"].tolist(), strict=True)
        ]
        for env in np.flatnonzero(done).tolist():
            self.reset_infos[env] = _info_of(info, env)
            infos[env] = _info_of(info["final_info"], env)
            infos[env] |= {"TimeLimit.truncated": not terminated[env], "terminal_observation": info["final_obs"][env]}
        return obs, reward.astype(np.float32), done, infos

    def action_masks(self) -> NDArray[np.bool_]:
        """Returns which actions are legal now, as [num_envs, actions]."""
        return self._envs.action_masks()

    def get_images(self) -> Sequence[NDArray[Any] | None]:
        if self.render_mode != "rgb_array":
            gymnasium.logger.warn(f"images need render_mode='rgb_array', not {self.render_mode!r}")
            return [None] * self.num_envs
        return self._envs.render()

    def close(self) -> None:
        self._envs.close()

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [self._envs._attribute(attr_name, env) for env in self._chosen(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        if attr_name != "np_random":
            raise AttributeError(f"the games are in the server and have no {attr_name!r}: use batch.configure")
        for env in self._chosen(indices):
            self._envs._slots[env].np_random = value

    def env_method(
        self, method_name: str, *method_args: Any, indices: VecEnvIndices = None, **method_kwargs: Any
    ) -> list[Any]:
        if method_name == "action_masks" and not (method_args or method_kwargs):  # asked for at every step
            return list(self.action_masks()[self._chosen(indices)])
        return [method(*method_args, **method_kwargs) for method in self.get_attr(method_name, indices)]

    def env_is_wrapped(self, wrapper_class: type[Any], indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._chosen(indices)]

    def _chosen(self, indices: Any) -> list[int]:
        every = range(self.num_envs)
        return list(every) if indices is None else [every[env] for env in np.ravel(indices)]


def _info_of(batched: Info, env: int) -> Info:
    """Returns one game's part of a batched info, as its Env would have given it."""
    keys = ("action_mask", "illegal_action", "outcome", "returns", "turns")
    values = {key: batched[key][env] for key in keys if key in batched and batched[f"_{key}"][env]}
    return {key: value.copy() if value.ndim else value.item() for key, value in values.items()}

"""The Gymnasium vector environment."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._batch import Batch, integer_actions
from ._games import RENDER_FPS, RENDER_MODES, Games, Opponent, Options, playable
from ._replies import Step

if TYPE_CHECKING:
    from typing_extensions import Unpack

Flags: TypeAlias = NDArray[np.bool_]
Info: TypeAlias = dict[str, Any]

_AUTORESET = {AutoresetMode.NEXT_STEP: "next_step", AutoresetMode.SAME_STEP: "same_step", AutoresetMode.DISABLED: "off"}


class VectorEnv(gymnasium.vector.VectorEnv[NDArray[np.float32], ArrayLike, NDArray[Any]]):
    """Many copies of `Env` in one server batch. It returns what a `SyncVectorEnv` of them would, info included."""

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": RENDER_FPS}  # noqa: RUF012

    def __init__(
        self,
        scenario: str,
        num_envs: int = 1,
        *,
        seat: str | None = None,
        opponent: Opponent = "scripted",
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        **options: "Unpack[Options]",
    ) -> None:
        self.closed = True  # until there is something to close
        self.autoreset_mode = _mode(autoreset_mode)
        if max_episode_steps is not None and max_episode_steps < 1:
            raise ValueError(f"max_episode_steps must be at least 1, not {max_episode_steps}")
        autoreset = _AUTORESET[self.autoreset_mode]
        self._games, self._seat = Games.for_seat(scenario, num_envs, options, seat, opponent, autoreset)
        self.closed = False
        self.seat = self._games.spec.seats[self._seat]
        self.num_envs = num_envs
        self.render_mode = self._games.render_mode
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.single_observation_space = self._games.observation_space()
        self.single_action_space = self._games.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

        # The time limit is kept here, not by the server's max_steps, to leave the game and its mask as TimeLimit does.
        self._max_episode_steps = max_episode_steps
        self._elapsed = np.zeros(num_envs, np.int64)
        self._ended = np.zeros(num_envs, np.bool_)  # and not yet reset
        self._cut_short = np.zeros(num_envs, np.bool_)  # of those, the ones still going on in the server
        self._mask = np.zeros((num_envs, self._games.spec.actions), np.bool_)

    @property
    def batch(self) -> Batch:
        """The batch behind this environment, for its `spec`, `view`, `act`, `record` and `configure`."""
        return self._games.batch

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], Info]:
        """Seeds game i with `seed + i`, or from a list. `options["reset_mask"]` picks the games to reset."""
        seeds = self._seeds(seed)
        chosen = np.ones(self.num_envs, np.bool_)
        if options and "reset_mask" in options:
            chosen = np.array(options["reset_mask"])
            if chosen.dtype != np.bool_ or chosen.shape != (self.num_envs,) or not chosen.any():
                raise ValueError(f"reset_mask must be a bool array of shape ({self.num_envs},) with at least one True")
            if not chosen.all():
                self._games.running()
        if isinstance(seed, int):
            super().reset(seed=seed)

        envs: list[int] = np.flatnonzero(chosen).tolist()
        seeded = {env: given for env in envs if (given := seeds[env]) is not None}
        if len(seeded) < len(envs):
            step = self._games.reset(only=None if chosen.all() else envs)
        if seeded:
            step = self._games.reset(list(seeded.values()), list(seeded))

        self._elapsed[chosen] = 0
        self._ended[chosen] = self._cut_short[chosen] = False
        return self._observe(step), _info(playable(step.mask), step.illegal, chosen)

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.float64], Flags, Flags, Info]:
        restarting = self._ended
        step = self._advance(integer_actions(actions, self.num_envs))
        reward = step.reward[:, self._seat].astype(np.float64)
        terminated = step.terminated.copy()
        truncated = np.zeros_like(terminated)
        if self._max_episode_steps is not None:
            self._elapsed += ~restarting
            truncated = self._elapsed >= self._max_episode_steps
            self._elapsed[terminated | truncated] = 0
        ended, cut_short = terminated | truncated, truncated & ~terminated

        if self.autoreset_mode is AutoresetMode.SAME_STEP:
            endings = self._endings(step, ended, terminated) if ended.any() else {}
            illegal = step.illegal & ~ended
            if cut_short.any():
                step = self._games.reset(only=np.flatnonzero(cut_short).tolist())
        else:
            endings, illegal = _outcomes(step), step.illegal
            self._ended, self._cut_short = ended, cut_short
        info = _info(playable(step.mask), illegal, np.ones(self.num_envs, np.bool_)) | endings
        return self._observe(step), reward, terminated, truncated, info

    def action_masks(self) -> Flags:
        """Returns which actions are legal now, as [num_envs, actions]."""
        self._games.running()
        return playable(self._mask).view(np.bool_)

    def render(self) -> tuple[Any, ...]:
        return tuple(self._games.render(env, self.seat) for env in range(self.num_envs))

    def close_extras(self, **kwargs: Any) -> None:
        self._games.close()

    def _seeds(self, seed: int | Sequence[int | None] | None) -> Sequence[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, int | np.integer):
            return range(int(seed), int(seed) + self.num_envs)
        if len(seed) != self.num_envs:
            raise ValueError(f"a list of seeds must have one for each of the {self.num_envs} games, not {len(seed)}")
        return seed

    def _advance(self, actions: NDArray[np.integer[Any]]) -> Step:
        """Steps the games that are on, and restarts those that ended in the last step."""
        if not self._ended.any():
            return self._games.step(actions)
        if self.autoreset_mode is AutoresetMode.DISABLED:
            over = np.flatnonzero(self._ended).tolist()
            raise gymnasium.error.ResetNeeded(f"games {over} are over: reset them with options={{'reset_mask': ...}}")
        actions = np.where(self._ended, 0, actions)
        if not self._cut_short.any():
            return self._games.step(actions)
        self._games.check(actions)  # a refused step must not use up an episode
        self._games.reset(only=np.flatnonzero(self._cut_short).tolist())
        return self._games.step(actions, untouched=self._cut_short)

    def _observe(self, step: Step) -> NDArray[np.float32]:
        self._mask = step.mask
        return self._games.spec.scale(step.obs)

    def _endings(self, step: Step, ended: Flags, terminated: Flags) -> Info:
        """Returns the `final_obs` and `final_info` of same-step mode."""
        last_obs = {final.env: final.obs[self._seat] for final in step.final}
        final_obs = np.full(self.num_envs, None, object)
        for env in np.flatnonzero(ended).tolist():
            final_obs[env] = self._games.spec.scale(last_obs.get(env, step.obs[env]))
        final_info = _info(playable(step.mask & ~terminated[:, None]), step.illegal, ended) | _outcomes(step)
        return {"final_obs": final_obs, "_final_obs": ended, "final_info": final_info, "_final_info": ended.copy()}


def _mode(mode: AutoresetMode | str) -> AutoresetMode:
    for known, wire_name in _AUTORESET.items():
        if mode in (known, known.value, known.name.lower(), wire_name):
            return known
    raise ValueError(f"autoreset_mode must be an AutoresetMode, 'next_step', 'same_step' or 'disabled', not {mode!r}")


def _info(mask: NDArray[np.int8], illegal: Flags, present: Flags) -> Info:
    """Returns the info that every Env gives, batched as Gymnasium does it, for the games that are present."""
    mask[~present] = 0
    return {
        "action_mask": mask,
        "_action_mask": present.copy(),
        "illegal_action": illegal & present,
        "_illegal_action": present.copy(),
    }


def _outcomes(step: Step) -> Info:
    if not step.final:
        return {}
    outcomes = np.full(len(step.seat), None, object)
    for final in step.final:
        outcomes[final.env] = final.outcome
    return {"outcome": outcomes, "_outcome": step.terminated.copy()}

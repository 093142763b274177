"""The Gymnasium vector environment."""

import operator
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._batch import Batch, integer_actions
from ._games import RENDER_FPS, RENDER_MODES, Games, Opponent, Options, playable, refuse_options, whole_seed
from ._replies import Outcome, Step
from ._values import as_array

if TYPE_CHECKING:
    from typing_extensions import Unpack

Flags: TypeAlias = NDArray[np.bool_]
Info: TypeAlias = dict[str, Any]


class VectorEnv(gymnasium.vector.VectorEnv[NDArray[np.float32], ArrayLike, NDArray[Any]]):
    """Many copies of `Env` in one server batch. It returns what a `SyncVectorEnv` of them would, info included."""

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": RENDER_FPS}  # noqa: RUF012

    def __init__(
        self,
        scenario: str,
        num_envs: int = 1,
        *,
        seat: str | None = None,
        opponent: Opponent | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        **options: "Unpack[Options]",
    ) -> None:
        self.closed = True  # until there is something to close
        self.autoreset_mode = _mode(autoreset_mode)
        if max_episode_steps is not None and operator.index(max_episode_steps) < 1:
            raise ValueError(f"max_episode_steps must be at least 1, not {max_episode_steps}")
        self._games, self._seat = Games.for_seat(scenario, num_envs, options, seat, opponent)
        self.closed = False
        self.seat = self._games.spec.seats[self._seat]
        self.num_envs = num_envs = int(num_envs)
        self.render_mode = self._games.render_mode
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.single_observation_space = self._games.observation_space()
        self.single_action_space = self._games.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

        # The time limit is kept here, not by the server's max_steps, to leave the game and its mask as TimeLimit does.
        self._max_episode_steps = max_episode_steps and int(max_episode_steps)
        self._elapsed = np.zeros(num_envs, np.int64)
        self._ended = np.zeros(num_envs, np.bool_)  # and not yet reset
        self._mask = playable(np.zeros((num_envs, self._games.spec.actions), np.bool_))
        # A bare Env for each game keeps its np_random by Gymnasium's own rules.
        self._slots: list[gymnasium.Env[Any, Any]] = [gymnasium.Env() for _ in range(num_envs)]
        self.last_outcomes: list[Outcome | None] = [None] * num_envs
        """For each slot, how the last game to finish there ended, in full."""

    @property  # type: ignore[override]
    def np_random(self) -> tuple[np.random.Generator, ...]:
        """For each slot, what gives its games their seeds. It can be set to one generator for all, or one for each."""
        return tuple(slot.np_random for slot in self._slots)

    @np_random.setter
    def np_random(self, value: np.random.Generator | Sequence[np.random.Generator]) -> None:
        generators = value if isinstance(value, Sequence) else [value] * self.num_envs
        for slot, generator in zip(self._slots, self._one_each(generators, "generators"), strict=True):
            slot.np_random = generator

    @property
    def np_random_seed(self) -> tuple[int, ...]:  # type: ignore[override]
        """For each slot, the seed of its `np_random`."""
        return tuple(slot.np_random_seed for slot in self._slots)

    @property
    def batch(self) -> Batch:
        """The batch behind this environment, for its `spec`, `view`, `act`, `record` and `configure`."""
        return self._games.batch

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], Info]:
        """Seeds game i with `seed + i`, or from a list. `options["reset_mask"]` picks the games to reset."""
        refuse_options(options, but="reset_mask")
        seeds = self._seeds(seed)
        chosen = np.ones(self.num_envs, np.bool_)
        if options and "reset_mask" in options:
            chosen = as_array(options["reset_mask"])
            if chosen.dtype != np.bool_ or chosen.shape != (self.num_envs,) or not chosen.any():
                raise ValueError(f"reset_mask must be a bool array of shape ({self.num_envs},) with at least one True")
            if not chosen.all():
                self._games.running()
        for env in np.flatnonzero(chosen).tolist():
            self._slots[env].reset(seed=seeds[env])
        step = self._restart(chosen)
        self._ended = self._ended & ~chosen
        return self._observe(step), _info(self._mask, step.illegal, chosen)

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.float64], Flags, Flags, Info]:
        restarting = self._ended
        step = self._advance(integer_actions(actions, self.num_envs))
        reward = step.reward[:, self._seat].astype(np.float64)
        terminated = step.terminated.copy()
        truncated = np.zeros_like(terminated)
        if self._max_episode_steps is not None:
            self._elapsed += ~restarting
            truncated = self._elapsed >= self._max_episode_steps
        ended, illegal, endings = terminated | truncated, step.illegal, self._outcomes(step)
        for final in step.final:
            step.obs[final.env] = final.obs[self._seat]

        if self.autoreset_mode is not AutoresetMode.SAME_STEP:
            self._ended = ended
        elif ended.any():
            endings = self._last_words(step, ended, endings)
            step, illegal = self._restart(ended), illegal & ~ended
        obs = self._observe(step)
        return obs, reward, terminated, truncated, _info(self._mask, illegal, np.ones_like(ended)) | endings

    def action_masks(self) -> Flags:
        """Returns which actions are legal now, as [num_envs, actions]."""
        self._games.running()
        return self._mask.astype(np.bool_)

    def render(self) -> tuple[Any, ...]:
        return tuple(self._games.render(env, self.seat) for env in range(self.num_envs))

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """Returns an attribute of each game's `Env`, or if that is a method, its result."""
        found = (self._attribute(name, env) for env in range(self.num_envs))
        return tuple(value(*args, **kwargs) if callable(value) else value for value in found)

    def get_attr(self, name: str) -> tuple[Any, ...]:
        """Is `call` with no arguments, as in `SyncVectorEnv`."""
        return self.call(name)

    def close_extras(self, **kwargs: Any) -> None:
        self._games.close()

    def _attribute(self, name: str, env: int) -> Any:
        """Returns what one game's `Env` would have by a name."""
        if name in ("batch", "render_mode", "seat", "spec"):
            return getattr(self, name)
        if name in ("action_space", "observation_space"):
            return getattr(self, f"single_{name}")
        if name in ("np_random", "np_random_seed"):
            return getattr(self._slots[env], name)
        if name == "metadata":
            return dict(VectorEnv.metadata)
        if name == "last_outcome":
            return self.last_outcomes[env]
        if name == "action_masks":
            return partial(self._action_mask, env)
        if name == "render":
            return partial(self._games.render, env, self.seat)
        raise AttributeError(f"the games are in the server and have no {name!r}")

    def _action_mask(self, env: int) -> Flags:
        self._games.running()
        return np.array(self._mask[env], np.bool_)

    def _seeds(self, seed: Any) -> Sequence[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if np.ndim(seed) == 0:
            return range(operator.index(seed), operator.index(seed) + self.num_envs)
        return [whole_seed(each) for each in self._one_each(seed, "seeds")]

    def _one_each(self, values: Sequence[Any], what: str) -> Sequence[Any]:
        if len(values) != self.num_envs:
            raise ValueError(f"a list of {what} must have one for each of the {self.num_envs} games, not {len(values)}")
        return values

    def _restart(self, chosen: Flags) -> Step:
        envs: list[int] = np.flatnonzero(chosen).tolist()
        step = self._games.reset((self._slots[env].np_random for env in envs), envs)
        self._elapsed[chosen] = 0
        return step

    def _advance(self, actions: NDArray[np.integer[Any]]) -> Step:
        """Steps the games that are on, and restarts those that ended in the last step."""
        if not self._ended.any():
            return self._games.step(actions)
        if self.autoreset_mode is AutoresetMode.DISABLED:
            over = np.flatnonzero(self._ended).tolist()
            raise gymnasium.error.ResetNeeded(f"games {over} are over: reset them with options={{'reset_mask': ...}}")
        actions = self._games.check(np.where(self._ended, 0, actions))  # a refused step must not use up an episode
        envs: list[int] = np.flatnonzero(self._ended).tolist()
        self._games.begin((self._slots[env].np_random for env in envs), envs)
        self._elapsed[self._ended] = 0
        return self._games.step(actions, untouched=self._ended)

    def _observe(self, step: Step) -> NDArray[np.float32]:
        self._mask = playable(step.mask)
        return self._games.spec.scale(step.obs)

    def _outcomes(self, step: Step) -> Info:
        """Returns what the games that ended add to info, batched as Gymnasium does it."""
        info: Info = {}
        for final in step.final:
            self.last_outcomes[final.env] = final.outcome
            for key, value in self._games.ending(final.outcome, self.seat).items():
                if key not in info:
                    info[key] = np.zeros((self.num_envs, *np.shape(value)), np.asarray(value).dtype)
                    info[f"_{key}"] = step.terminated.copy()
                info[key][final.env] = value
        return info

    def _last_words(self, step: Step, ended: Flags, outcomes: Info) -> Info:
        """Returns the `final_obs` and `final_info` of same-step mode."""
        final_obs = np.full(self.num_envs, None, object)  # as Gymnasium's wrappers need, to change an entry's shape
        for env, obs in zip(np.flatnonzero(ended).tolist(), self._games.spec.scale(step.obs[ended]), strict=True):
            final_obs[env] = obs
        final_info = _info(playable(step.mask), step.illegal, ended) | outcomes
        return {"final_obs": final_obs, "_final_obs": ended, "final_info": final_info, "_final_info": ended.copy()}


def _mode(mode: AutoresetMode | str) -> AutoresetMode:
    for known in AutoresetMode:
        if mode in (known, known.value, known.name.lower()):
            return known
    raise ValueError(f"autoreset_mode must be an AutoresetMode, 'next_step', 'same_step' or 'disabled', not {mode!r}")


def _info(mask: NDArray[np.int8], illegal: Flags, present: Flags) -> Info:
    """Returns the info that every Env gives, batched as Gymnasium does it, for the games that are present."""
    return {
        "action_mask": mask * present[:, None],
        "_action_mask": present.copy(),
        "illegal_action": illegal & present,
        "_illegal_action": present.copy(),
    }

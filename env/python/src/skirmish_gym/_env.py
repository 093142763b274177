"""The Gymnasium environment."""

from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ._batch import Batch
from ._games import RENDER_FPS, RENDER_MODES, Games, Opponent, Options, playable, refuse_options, whole_seed
from ._replies import Outcome, Step

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Env(gymnasium.Env[NDArray[np.float32], int | np.integer[Any]]):
    """One seat of one game, against built-in agents, policy files or functions.

    `seat` defaults to the first. `opponent` is one agent for every other seat, or a mapping that names each; it
    defaults to `scripted`, or to `random` where there is no script. `info` has `action_mask`, `illegal_action` (the
    action was masked, so action 0 was played) and, at the end, `outcome` (the seat's share of the win), `returns` and
    `turns`. Rendering shows only what the seat knows.
    """

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": RENDER_FPS}  # noqa: RUF012

    def __init__(
        self, scenario: str, *, seat: str | None = None, opponent: Opponent | None = None, **options: "Unpack[Options]"
    ) -> None:
        self._games, self._seat = Games.for_seat(scenario, 1, options, seat, opponent)
        self.seat = self._games.spec.seats[self._seat]
        self.render_mode = self._games.render_mode
        self.observation_space = self._games.observation_space()
        self.action_space = self._games.action_space()
        self._mask = playable(np.zeros(self._games.spec.actions, np.bool_))
        self._over = False
        self.last_outcome: Outcome | None = None
        """How the last game to finish ended, in full."""

    @property
    def batch(self) -> Batch:
        """The batch of one behind this environment, for its `spec`, `view`, `act`, `record` and `configure`."""
        return self._games.batch

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        refuse_options(options)
        super().reset(seed=whole_seed(seed))
        return self._observe(self._games.reset([self.np_random]))

    def step(self, action: int | np.integer[Any]) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        if self._over:
            raise gymnasium.error.ResetNeeded("the game is over: call reset()")
        step = self._games.step_one(action)
        obs, info = self._observe(step)
        return obs, float(step.reward[0, self._seat]), bool(step.terminated[0]), bool(step.truncated[0]), info

    def action_masks(self) -> NDArray[np.bool_]:
        """Returns which actions are legal now."""
        self._games.running()
        return self._mask.astype(np.bool_)

    def render(self) -> Any:
        return self._games.render(0, self.seat)

    def close(self) -> None:
        self._games.close()

    def _observe(self, step: Step) -> tuple[NDArray[np.float32], dict[str, Any]]:
        self._mask = playable(step.mask[0])
        self._over = bool(step.seat[0] < 0)
        obs = step.obs[0]
        info: dict[str, Any] = {"action_mask": self._mask.copy(), "illegal_action": bool(step.illegal[0])}
        for final in step.final:
            obs, self.last_outcome = final.obs[self._seat], final.outcome
            info |= self._games.ending(final.outcome, self.seat)
        return self._games.spec.scale(obs), info

"""OpenSpiel. Importing it registers the game `skirmish`. Needs the `openspiel` extra.

The server rolls its own dice, as many as an action calls for, so a chance node stands for all of them: one follows each
decision, and its outcome seeds the dice that resolve it. A state thus holds no coming dice for a clone to foresee, and
its history fixes it, as OpenSpiel's tests and algorithms expect. The outcomes themselves are in no information state.
"""

import hashlib
import struct
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import quote_from_bytes, unquote_to_bytes

import msgpack
import numpy as np

from ._batch import Config, read_config
from ._errors import needs_extra
from ._forces import ForceFile, Forces, read_forces
from ._positions import MAX_DECISIONS, REFEREE, Move, Position, Positions
from ._replies import Encoding, Spec
from ._server import Program
from ._values import plain

with needs_extra("openspiel"):
    import pyspiel

__all__ = ["Game", "State", "load"]

# Every chance node draws a byte. The first eight spell the game's seed, since 256 tables would be learnt by heart.
_OUTCOMES = tuple((byte, 1 / 256) for byte in range(256))
_SEED_BYTES = 8

_PARAMETERS = {"scenario": "", "encoding": "", "options": ""}

_TYPE = pyspiel.GameType(
    short_name="skirmish",
    long_name="Skirmish",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=4,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_PARAMETERS,
    default_loadable=False,
)


def load(
    scenario: str,
    *,
    encoding: Encoding | None = None,
    config: Config | None = None,
    forces: Forces | None = None,
    address: str | None = None,
    program: Program | None = None,
) -> "Game":
    """Returns a game, with the options of `Batch`. Its `str` holds them, files included, for `pyspiel.load_game`.

    The server is left out of that, since a string from elsewhere must not start a program or call a host.
    """
    options = {"config": read_config(config), "forces": read_forces(forces)}
    given = {name: value for name, value in options.items() if value is not None}
    packed = quote_from_bytes(msgpack.packb(given, default=plain)) if given else ""  # a game string has no escapes
    return Game({"scenario": scenario, "encoding": encoding or "", "options": packed}, address, program)


class Game(pyspiel.Game):  # type: ignore[misc]
    """A scenario, whose players are the seats of `spec`. For more than `scenario` and `encoding`, see `load`."""

    def __init__(self, params: Mapping[str, str], address: str | None = None, program: Program | None = None) -> None:
        params = {name: value for name, value in params.items() if value}
        if "scenario" not in params:
            raise ValueError('name a scenario, as in "skirmish(scenario=NAME)"')
        self._server = address, program
        options = {"encoding": params.get("encoding"), "address": address, "program": program, **_unpack(params)}
        self._positions = Positions(params["scenario"], **options)
        self.spec = self._positions.spec
        info = pyspiel.GameInfo(
            num_distinct_actions=self.spec.actions,
            max_chance_outcomes=len(_OUTCOMES),
            num_players=len(self.spec.seats),
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=MAX_DECISIONS,
        )
        super().__init__(_TYPE, info, params)

    def new_initial_state(self) -> "State":
        return State(self)

    def max_chance_nodes_in_history(self) -> int:
        return _SEED_BYTES + MAX_DECISIONS

    def make_py_observer(self, iig_obs_type: Any = None, params: Mapping[str, Any] | None = None) -> "_Observer":
        if isinstance(iig_obs_type, Mapping):  # how C++ asks for the default
            iig_obs_type, params = None, iig_obs_type
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if params or not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            raise ValueError("an observation holds all that one seat knows, and has no parameters")
        return _Observer(self.spec, kind.perfect_recall)

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self.get_parameters(), *self._server)


class State(pyspiel.State):  # type: ignore[misc]
    """A game in progress. It is a value, which holds nothing in the server: keep, clone or pickle any number."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._seed = b""
        self._position: Position | None = None  # once the seed is whole
        self._action: int | None = None  # one that waits for its dice

    def current_player(self) -> int:
        if self._position is None or self._action is not None:
            return int(pyspiel.PlayerId.CHANCE)
        return int(pyspiel.PlayerId.TERMINAL) if self.is_terminal() else self._position.seat

    def is_terminal(self) -> bool:
        return self._position is not None and self._position.seat < 0

    def returns(self) -> list[float]:
        return [0.0] * int(self.num_players()) if self._position is None else list(self._position.returns)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return list(_OUTCOMES)

    def resample_from_infostate(self, player_id: int, sampler: Callable[[], float]) -> "State":
        """Returns a state that the player cannot tell from this one, with all that he does not know drawn anew.

        It has no `history`, which would tell the truth, and the other players remember only what he saw them see.
        """
        seat = self._seat(player_id)
        if self.is_terminal():
            finished: State = self.clone()
            return finished
        sample = State(self.get_game())
        if self._position is None:
            return sample
        position = sample._position = self._positions().after(self._position, Move(seat, int(sampler() * 2**53)))
        if self._action is not None:
            guess = position.legal[int(sampler() * len(position.legal)) % len(position.legal)]
            sample._action = self._action if self._position.seat == player_id else guess
        return sample

    def _legal_actions(self, player: int) -> list[int]:
        return [] if self._position is None else self._position.legal

    def _apply_action(self, action: int) -> None:
        position, chance = self._position, self.is_chance_node()
        if action not in (range(len(_OUTCOMES)) if chance else self._legal_actions(self.current_player())):
            raise ValueError(f"action {action} is not legal here: choose from legal_actions()")
        if position is None:
            seed = self._seed + bytes([action])
            if len(seed) == _SEED_BYTES:
                self._position = self._positions().start(int.from_bytes(seed, "big"))
            self._seed = seed
        elif self._action is None:
            self._action = action
        else:
            # With the past mixed in, each node has its own 256 throws, and no face is favoured over a game.
            past = position.moves[-1].seed if position.moves else position.start
            digest = hashlib.blake2b(struct.pack("<3Q", past, self._action, action), digest_size=_SEED_BYTES).digest()
            move = Move(REFEREE, int.from_bytes(digest, "big"), self._action)
            self._position, self._action = self._positions().after(position, move), None

    def _action_to_string(self, player: int, action: int) -> str:
        return f"dice_{action}" if player == pyspiel.PlayerId.CHANCE else self._positions().spec.action_names[action]

    def __str__(self) -> str:
        if self._position is None:
            return f"Drawing the seed: {self._seed.hex()}"
        text = self._positions().sight(self._position, REFEREE).text
        return text if self._action is None else f"{text}\nRolling for {self._action_to_string(0, self._action)}"

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.get_game(), self.serialize())

    def _positions(self) -> Positions:
        game: Game = self.get_game()
        return game._positions

    def _seat(self, player: int) -> str:
        seats = self._positions().spec.seats
        if not 0 <= player < len(seats):
            raise ValueError(f"player must be from 0 to {len(seats) - 1}, not {player}")
        return seats[player]


class _Observer:
    """A seat's observation, as a tensor or its view's text.

    With perfect recall it is JSON Lines, and has no tensor: the seat's events, its decisions, and last its view.
    """

    def __init__(self, spec: Spec, perfect_recall: bool) -> None:
        self._spec = spec
        self.tensor = None if perfect_recall else np.zeros(spec.obs_size, np.float32)
        self.dict = {} if self.tensor is None else {"observation": self.tensor}

    def set_from(self, state: State, player: int) -> None:
        state._seat(player)
        if self.tensor is not None:
            self.tensor[:] = 0 if state._position is None else self._spec.scale(state._position.obs[player])

    def string_from(self, state: State, player: int) -> str:
        seat, position, positions = state._seat(player), state._position, state._positions()
        if position is None:
            return seat
        sight = positions.sight(position, seat)
        if self.tensor is not None:
            return sight.text
        decisions = position.decisions.get(seat, "")
        if state._action is not None and position.seat == player:
            decisions += positions.decision(position, state._action)
        return sight.events + decisions + sight.view


def _unpack(params: Mapping[str, str]) -> dict[str, Any]:
    if "options" not in params:
        return {}
    try:
        options = dict(msgpack.unpackb(unquote_to_bytes(params["options"])))
        forces = [ForceFile(*force) for force in options.pop("forces", ())]
        config = options.pop("config", None)
        if options:
            raise ValueError(f"it has the options {list(options)}")
    except (ValueError, TypeError) as error:
        raise ValueError("the parameter `options` must be as skirmish_gym.openspiel.load wrote it") from error
    return {"config": config.encode() if isinstance(config, str) else config, "forces": forces}  # never a path


def _restore(game: Game, serialized: str) -> Any:
    return game.deserialize_state(serialized)


pyspiel.register_game(_TYPE, Game)

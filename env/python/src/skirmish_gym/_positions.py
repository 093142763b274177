"""Games as values, for a planner that holds any number of them. The server's slots are only a cache."""

import copy
import hashlib
import json
import os
import sys
import threading
import weakref
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._batch import Batch
from ._errors import ServerError
from ._replies import Step

# A search holds a few positions at a time. Any beyond this many are played again when they are next needed.
SLOTS = 64

# Only its config bounds a game, so one is truncated at the most that a replay could hold.
MAX_DECISIONS = 250_000

REFEREE = "all"

_WIN = 360  # a return is a whole number of these parts


class Move(NamedTuple):
    """Redraws from `seed` the dice and all that `knower` does not know, and then plays any `action`."""

    knower: str
    seed: int
    action: int | None = None


class Sight(NamedTuple):
    """What a seat knows of a position."""

    text: str
    view: str
    """As JSON."""
    events: str
    """A line of JSON for each."""


@dataclass(eq=False)
class Position:
    """A point in a game, and the way to it. Only its caches change, so copies of a state share it."""

    start: int
    """The game's seed."""
    moves: tuple[Move, ...]
    seat: int
    """Who is to act, or -1 at the end."""
    legal: list[int]
    obs: NDArray[np.int8]
    """[seats, obs_size]"""
    returns: list[float]
    decisions: Mapping[str, str] = field(default_factory=dict)
    """By seat, a line for each that it has taken."""
    sights: dict[str, Sight] = field(default_factory=dict)
    earlier_events: Mapping[str, str] = field(default_factory=dict)
    """By seat, those that were fetched on the way here."""

    def __deepcopy__(self, memo: dict[int, Any]) -> "Position":
        return self

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "sights": {}, "earlier_events": {}}


class Positions:
    """Plays out the positions of one scenario and config, in batches of one game that it makes as they are needed."""

    def __init__(self, scenario: str, **options: Any) -> None:
        """`options` are those of Batch."""
        fixed = {"autoreset": "off", "record": True, "extras": ["all_obs"], "max_steps": MAX_DECISIONS}
        self._options = {"scenario": scenario, **options, **fixed}
        self._forget()
        self._slots.append(Batch(**self._options))
        self.spec = self._slots[0].spec

    def start(self, seed: int) -> Position:
        with self._turn():
            slot = self._vacate()
            position = self._position(seed, (), slot.reset(seeds=[seed]))
            self._held[position] = slot
        return position

    def after(self, before: Position, move: Move) -> Position:
        with self._turn():
            source = self._slot(before)
            slot = self._vacate()
            position = self._position(before.start, (*before.moves, move), _play(slot, source, move))
            self._held[position] = slot
        # The others' memories would tell the secrets that were redrawn.
        kept = self.spec.seats if move.knower == REFEREE else [move.knower]
        events = {**before.earlier_events, **{seat: sight.events for seat, sight in before.sights.copy().items()}}
        position.earlier_events = {seat: events.get(seat, "") for seat in kept}
        position.decisions = decisions = {seat: before.decisions.get(seat, "") for seat in kept}
        if move.action is not None:
            decisions[self.spec.seats[before.seat]] += self.decision(before, move.action)
        return position

    def decision(self, position: Position, action: int) -> str:
        """Returns a line for the seat's memory: a digest of what it observed and was offered, and what it chose."""
        observed = hashlib.blake2b(position.obs[position.seat].tobytes() + str(position.legal).encode(), digest_size=8)
        return f'{{"observed":"{observed.hexdigest()}","action":{action}}}\n'

    def sight(self, position: Position, seat: str) -> Sight:
        """Returns what a seat knows, or all but the events for the referee. It costs more than a move does."""
        if seat not in position.sights:
            events = position.earlier_events.get(seat, "")
            with self._turn():
                reply = self._slot(position).view(0, seat, since=sys.maxsize if seat == REFEREE else events.count("\n"))
            events += "".join(_line({**event, "audience": None}) for event in reply["events"])
            position.sights[seat] = Sight(reply["text"], _line(reply["view"]), events)
        return position.sights[seat]

    def _position(self, start: int, moves: tuple[Move, ...], step: Step) -> Position:
        assert step.all_obs is not None
        returns = [round(reward * _WIN) / _WIN for reward in step.reward[0].tolist()]  # float32 would not sum to 0
        return Position(start, moves, int(step.seat[0]), step.mask[0].nonzero()[0].tolist(), step.all_obs[0], returns)

    def _slot(self, position: Position) -> Batch:
        """Returns the slot that holds a position, which is then the last to be vacated."""
        slot = self._held.pop(position, None)
        if slot is None:
            slot = self._vacate()
            step = slot.reset(seeds=[position.start])
            for move in position.moves:
                step = _play(slot, slot, move)
            if step.all_obs is None or not np.array_equal(step.all_obs[0], position.obs):
                raise ValueError("this state's moves lead elsewhere: it is from other settings, or another release")
        self._held[position] = slot
        return slot

    def _vacate(self) -> Batch:
        """Returns a slot whose position is gone, or else a new one, or else the longest unused."""
        held = {slot: position for position, slot in self._held.items()}
        for slot in self._slots:
            if slot not in held:
                return slot
        if len(self._slots) == SLOTS:
            return self._held.pop(next(iter(held.values())))
        self._slots.append(copy.deepcopy(self._slots[0]) if self._slots else Batch(**self._options))
        return self._slots[-1]

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Gives this thread the slots. Positions outlive them, so a new process or server starts with none."""
        if self._pid != os.getpid():
            self._forget()
        with self._lock:
            try:
                yield
            except ServerError:
                self._held.clear()
                self._slots.clear()
                raise

    def _forget(self) -> None:
        self._pid, self._lock = os.getpid(), threading.Lock()
        self._slots: list[Batch] = []
        self._held: weakref.WeakKeyDictionary[Position, Batch] = weakref.WeakKeyDictionary()


def _play(slot: Batch, source: Batch, move: Move) -> Step:
    step = slot.clone(source, as_seat=move.knower, seed=move.seed)
    return step if move.action is None else slot.step([move.action])


def _line(fields: Mapping[str, Any]) -> str:
    given = {name: value for name, value in fields.items() if value is not None}
    return json.dumps(given, separators=(",", ":"), sort_keys=True) + "\n"

"""The entity network in PyTorch. docs/policy-files.md defines it, and agents/network is Go's."""

import operator
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import TypeAlias

import torch
from torch import Tensor, nn

from ._replies import Spec

Features: TypeAlias = Mapping[str, Sequence[str]]
"""The names that a network reads in the blocks `game`, `entities` and `options`, and its `sides`."""

HIDDEN = (32, 64, 64, 32)
POOL_WEIGHT = 1 / 8

# These columns of a row are structure, not input.
FLAG_COLUMN = 0  # positive in an entity that is present, and in an option that is legal
ENTITY_COLUMN = 1  # 1 more than the slot of the entity that an option concerns, or 0


class EntityNetwork(nn.Module):
    """The network of one role, for the `entities` encoding. It computes only for the rows that are in use.

    `hidden` has the width of an entity, of the pooled context, and then of each layer over the options. `features`
    defaults to all that the spec has.
    """

    def __init__(self, spec: Spec, hidden: Sequence[int] = HIDDEN, features: Features | None = None) -> None:
        super().__init__()
        if spec.encoding != "entities":
            raise ValueError(f'an entity network needs encoding="entities", and {spec.id} is not that')
        self.hidden = tuple(operator.index(width) for width in hidden)
        if len(self.hidden) < 3:
            raise ValueError(f"an entity network needs widths for an entity, the context and an option, not {hidden}")
        self.spec = spec
        given = _all_features(spec) if features is None else features
        self.features = {name: list(given[name] or ()) for name in ("game", "entities", "options", "sides")}
        game, entities, options, sides = self.features.values()
        row, pooled, *widths = self.hidden
        pools = 2 * (len(sides) + 1) * row

        self.entity = _Reader(spec, "entities", entities, row)
        self.game = _Reader(spec, "game", game, pooled)
        self.pooled = nn.Linear(pools + row, pooled)
        self.option = _Reader(spec, "options", options, widths[0])
        self.target = nn.Linear(row, widths[0])
        self.context = nn.Linear(pooled, widths[0])
        self.body = nn.Sequential()
        for inputs, outputs in pairwise(widths):
            self.body.append(nn.Linear(inputs, outputs)).append(nn.ReLU())
        self.logits = nn.Linear(widths[-1], 1)

        self.critic_entity = _Reader(spec, "entities", _impartial(entities), row)
        self.critic_game = _Reader(spec, "game", _impartial(game), pooled)
        self.critic_pooled = nn.Linear(pools, pooled)
        self.critic_body = nn.Linear(pooled, pooled)
        self.value = nn.Linear(pooled, 1)

        self._acting, *self._sides = _columns(spec, "entities", ["acting", *sides])

    def forward(self, obs: Tensor, mask: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """Returns logits [..., actions] and values [...] for scaled observations, as `Network` does."""
        logits = self.actor(obs)
        if mask is not None:
            logits = logits.masked_fill(mask == 0, torch.finfo(logits.dtype).min)
        return logits, self.critic(obs)

    def actor(self, obs: Tensor) -> Tensor:
        """Returns the logits alone. An option that the observation does not offer gets the lowest finite one."""
        game, entities, options = self._blocks(obs)
        games, slots = entities.shape[:2]
        owner, slot, rows = _in_use(entities)
        e = self.entity(rows).relu()
        acting = e.new_zeros(games, e.shape[1]).index_add(0, owner, e * (rows[:, self._acting, None] > 0))
        context = (self.pooled(torch.cat([self._pool(e, owner, rows, games), acting], 1)) + self.game(game)).relu()

        targets = e.new_zeros(games, slots + 1, e.shape[1]).index_put((owner, slot + 1), e)
        asker, action, legal = _in_use(options)
        concerned = (legal[:, ENTITY_COLUMN] / self.spec.obs_scale).round().long()
        concerned = concerned * ((concerned > 0) & (concerned <= slots))
        x = (self.option(legal) + self.target(targets[asker, concerned]) + self.context(context)[asker]).relu()
        scores: Tensor = self.logits(self.body(x)).squeeze(1)
        logits = scores.new_full(options.shape[:2], torch.finfo(scores.dtype).min).index_put((asker, action), scores)
        return logits.reshape(*obs.shape[:-1], self.spec.actions)

    def critic(self, obs: Tensor) -> Tensor:
        """Returns the values alone."""
        game, entities, _ = self._blocks(obs)
        owner, _, rows = _in_use(entities)
        pooled = self._pool(self.critic_entity(rows).relu(), owner, rows, len(game))
        context = (self.critic_pooled(pooled) + self.critic_game(game)).relu()
        values: Tensor = self.value(self.critic_body(context).relu())
        return values.reshape(obs.shape[:-1])

    def _blocks(self, obs: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        if not obs.is_floating_point():
            raise TypeError(f"observations must be scaled, as by spec.scale(obs), not {obs.dtype}")
        if obs.shape[-1] != self.spec.obs_size:
            raise ValueError(f"an observation of {self.spec.id} has {self.spec.obs_size} numbers, not {obs.shape[-1]}")
        flat = obs.reshape(-1, self.spec.obs_size)
        game, entities, options = (
            flat[:, block["offset"] :][:, : torch.Size(block["shape"]).numel()].unflatten(1, block["shape"])
            for block in self.spec.obs_layout
        )
        return game, entities, options

    def _pool(self, e: Tensor, owner: Tensor, rows: Tensor, games: int) -> Tensor:
        """Returns, for each side of each game and then for the rest, the weighted sum and the maximum of `e`."""
        pools, width = len(self._sides) + 1, e.shape[1]
        side = (rows[:, self._sides] <= 0).cumprod(1).sum(1)  # how many it is not on, before the first that it is
        pool, zeros = owner * pools + side, e.new_zeros(games * pools, width)
        sums = zeros.index_add(0, pool, e * POOL_WEIGHT)
        maxima = zeros.scatter_reduce(0, pool[:, None].expand_as(e), e, "amax")
        return torch.cat([sums, maxima], 1).reshape(games, 2 * pools * width)


class _Reader(nn.Linear):
    """A linear layer over the named features of a block's rows."""

    columns: Tensor

    def __init__(self, spec: Spec, block: str, names: Sequence[str], width: int) -> None:
        super().__init__(len(names), width)
        # Never on the meta device, since no file will fill it in.
        device = "cpu" if self.weight.is_meta else self.weight.device
        self.register_buffer("columns", torch.tensor(_columns(spec, block, names), device=device), persistent=False)

    def forward(self, input: Tensor) -> Tensor:
        return super().forward(input.index_select(1, self.columns))


def _in_use(block: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Returns the game, slot and features of each row that is flagged."""
    game, slot = (block[..., FLAG_COLUMN] > 0).nonzero(as_tuple=True)
    return game, slot, block[game, slot]


def _names(spec: Spec, block: str) -> list[str]:
    return next(list(each["features"]) for each in spec.obs_layout if each["name"] == block)


def _all_features(spec: Spec) -> Features:
    entities = _names(spec, "entities")[FLAG_COLUMN + 1 :]
    return {
        "game": _names(spec, "game"),
        "entities": entities,
        "options": _names(spec, "options")[ENTITY_COLUMN + 1 :],
        "sides": [side for side in ("own", "enemy") if side in entities],
    }


def _columns(spec: Spec, block: str, names: Sequence[str]) -> list[int]:
    known = _names(spec, block)
    if missing := [name for name in names if name not in known]:
        raise ValueError(f"it reads the feature {missing[0]!r} of {block}, which {spec.id} lacks in this build")
    return [known.index(name) for name in names]


def _impartial(names: Sequence[str]) -> list[str]:
    return [name for name in names if name != "acting" and not name.startswith("actor_")]

"""The entity network in PyTorch. docs/policy-files.md defines it, and agents/network is Go's."""

import operator
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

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


class Table(NamedTuple):
    """The features that the actor or the critic reads of each game, and of each entity that is present."""

    game: Tensor
    entities: Tensor
    pools: Tensor
    """For each entity, the pool of its game and side."""


class Choices(NamedTuple):
    """What only the actor reads."""

    acting: Tensor
    """The entities that act, as rows of the table."""
    acting_games: Tensor
    options: Tensor
    """The features of each option that is legal."""
    option_games: Tensor
    targets: Tensor
    """1 more than the table's row for the entity that each concerns, or 0."""
    places: Tensor
    """Where each goes among all the games' logits."""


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
            self.body.append(nn.Linear(inputs, outputs)).append(nn.ReLU(inplace=True))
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
        return self.packed_actor(*self.pack_for_actor(obs)).reshape(*obs.shape[:-1], self.spec.actions)

    def critic(self, obs: Tensor) -> Tensor:
        """Returns the values alone."""
        return self.packed_critic(self.pack_for_critic(obs)).reshape(obs.shape[:-1])

    def pack_for_actor(self, obs: Tensor) -> tuple[Table, Choices]:
        """Picks out the rows in use. No weight has a part in that, so it may be done once for many passes."""
        game, entities, options = self._blocks(obs)
        games, slots = entities.shape[:2]
        owner, slot, rows = _in_use(entities)
        (acting,) = (rows[:, self._acting] > 0).nonzero(as_tuple=True)
        numbers = torch.arange(1, len(rows) + 1, device=rows.device)
        row_of = owner.new_zeros(games, slots + 1).index_put((owner, slot + 1), numbers)
        asker, action, legal = _in_use(options)
        concerned = (legal[:, ENTITY_COLUMN] / self.spec.obs_scale).round().long()
        targets = row_of[asker, concerned * ((concerned > 0) & (concerned <= slots))]
        return (
            Table(self.game.pick(game), self.entity.pick(rows), self._pools(owner, rows)),
            Choices(acting, owner[acting], self.option.pick(legal), asker, targets, asker * options.shape[1] + action),
        )

    def pack_for_critic(self, obs: Tensor) -> Table:
        game, entities, _ = self._blocks(obs)
        owner, _, rows = _in_use(entities)
        return Table(self.critic_game.pick(game), self.critic_entity.pick(rows), self._pools(owner, rows))

    def packed_actor(self, table: Table, choices: Choices) -> Tensor:
        games, e = len(table.game), self.entity(table.entities).relu_()
        acting = e.new_zeros(games, e.shape[1]).index_add(0, choices.acting_games, e.index_select(0, choices.acting))
        context = (self.pooled(torch.cat([self._pool(e, table), acting], 1)) + self.game(table.game)).relu_()
        targets = nn.functional.pad(e, (0, 0, 1, 0)).index_select(0, choices.targets)
        x = self.option(choices.options) + self.target(targets)
        x = (x + self.context(context).index_select(0, choices.option_games)).relu_()
        scores: Tensor = self.logits(self.body(x)).squeeze(1)
        logits = scores.new_full((games * self.spec.actions,), torch.finfo(scores.dtype).min)
        return logits.index_copy(0, choices.places, scores).view(games, self.spec.actions)

    def packed_critic(self, table: Table) -> Tensor:
        pooled = self._pool(self.critic_entity(table.entities).relu_(), table)
        context = (self.critic_pooled(pooled) + self.critic_game(table.game)).relu_()
        values: Tensor = self.value(self.critic_body(context).relu_())
        return values.squeeze(1)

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

    def _pools(self, owner: Tensor, rows: Tensor) -> Tensor:
        side = (rows[:, self._sides] <= 0).cumprod(1).sum(1)  # how many it is not on, before the first that it is
        return owner * (len(self._sides) + 1) + side

    def _pool(self, e: Tensor, table: Table) -> Tensor:
        """Returns, for each side of each game and then for the rest, the weighted sum and the maximum of `e`."""
        games, pools, width = len(table.game), len(self._sides) + 1, e.shape[1]
        pool, zeros = table.pools[:, None].expand_as(e), e.new_zeros(games * pools, width)
        sums, maxima = zeros.scatter_add(0, pool, e), zeros.scatter_reduce(0, pool, e, "amax")
        return torch.cat([POOL_WEIGHT * sums, maxima], 1).view(games, 2 * pools * width)


class _Reader(nn.Linear):
    """A linear layer over the named features of a block's rows."""

    columns: Tensor

    def __init__(self, spec: Spec, block: str, names: Sequence[str], width: int) -> None:
        super().__init__(len(names), width)
        # Never on the meta device, since no file will fill it in.
        device = "cpu" if self.weight.is_meta else self.weight.device
        self.register_buffer("columns", torch.tensor(_columns(spec, block, names), device=device), persistent=False)

    def pick(self, rows: Tensor) -> Tensor:
        """Returns the layer's input."""
        return rows.index_select(1, self.columns)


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

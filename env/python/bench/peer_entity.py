"""The entity network in eager PyTorch. Like ours, it computes only the entities present and the options legal."""

import itertools
from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from skirmish_gym import Spec

POOLS = 3  # own, enemy and the rest
POOL_WEIGHT = 1 / 8


class EntityNetwork(nn.Module):
    """Holds one minibatch, whose rows are packed and linked beforehand. Ours does that on the clock."""

    def __init__(self, spec: Spec, obs: NDArray[np.int8], hidden: Sequence[int]) -> None:
        super().__init__()
        game, entities, options = (torch.from_numpy(block) for block in spec.unpack(spec.scale(obs)).values())
        game_names, entity_names, _ = (list(block["features"]) for block in spec.obs_layout)
        present, self.legal = entities[..., 0] > 0, options[..., 0] > 0
        entities, options = entities[present], options[self.legal]
        entity_games, self.option_games = present.nonzero()[:, 0], self.legal.nonzero()[:, 0]
        self.option_places = self.legal.flatten().nonzero()[:, 0]

        def flag(name: str) -> torch.Tensor:
            return entities[:, entity_names.index(name)] > 0

        def impartial(rows: torch.Tensor, names: Sequence[str]) -> torch.Tensor:
            return rows[:, [i for i, name in enumerate(names) if name != "acting" and not name.startswith("actor_")]]

        self.pools = POOLS * entity_games + torch.where(flag("own"), 0, torch.where(flag("enemy"), 1, 2))
        # Row 0 of the entities' values stands for no entity.
        self.actors = torch.zeros(len(obs), dtype=torch.long)
        self.actors[entity_games[flag("acting")]] = 1 + flag("acting").nonzero()[:, 0]
        rows = nn.functional.pad(present.flatten().cumsum(0).view_as(present) * present, (1, 0))
        self.targets = rows[self.option_games, (options[:, 1] / spec.obs_scale).round().long()]
        entities = entities[:, 1:].contiguous()
        self.inputs = (game, entities, options[:, 2:].contiguous())
        self.critic_inputs = (impartial(game, game_names), impartial(entities, entity_names[1:]))

        row, pooled, option = hidden[:3]
        widths = (pooled, row, option, pooled, row)
        self.embed = nn.ModuleList(
            nn.Linear(x.shape[1], width) for x, width in zip(self.inputs + self.critic_inputs, widths, strict=True)
        )
        self.pooled = nn.Linear((2 * POOLS + 1) * row, pooled)
        self.critic_pooled = nn.Linear(2 * POOLS * row, pooled)
        self.target, self.context = nn.Linear(row, option), nn.Linear(pooled, option)
        body = (layer for size in itertools.pairwise(hidden[2:]) for layer in (nn.Linear(*size), nn.ReLU(inplace=True)))
        self.logits = nn.Sequential(*body, nn.Linear(hidden[-1], 1))
        self.value = nn.Sequential(nn.Linear(pooled, pooled), nn.ReLU(inplace=True), nn.Linear(pooled, 1))

    def _pool(self, entities: torch.Tensor) -> torch.Tensor:
        empty = entities.new_zeros(POOLS * len(self.legal), entities.shape[1])
        pools = self.pools[:, None].expand_as(entities)
        total, most = empty.scatter_add(0, pools, entities), empty.scatter_reduce(0, pools, entities, "amax")
        return torch.cat([POOL_WEIGHT * total, most], 1).view(len(self.legal), -1)

    def forward(self) -> tuple[torch.Tensor, torch.Tensor]:
        game, entities, options, critic_game, critic_entities = (
            layer(x) for layer, x in zip(self.embed, self.inputs + self.critic_inputs, strict=True)
        )
        entities = entities.relu_()
        or_none = nn.functional.pad(entities, (0, 0, 1, 0))
        context = (
            game + self.pooled(torch.cat([self._pool(entities), or_none.index_select(0, self.actors)], 1))
        ).relu_()
        options = options + self.target(or_none.index_select(0, self.targets))
        options = (options + self.context(context).index_select(0, self.option_games)).relu_()
        logits = options.new_zeros(self.legal.numel()).index_copy(0, self.option_places, self.logits(options)[:, 0])
        value = self.value((critic_game + self.critic_pooled(self._pool(critic_entities.relu_()))).relu_())
        return logits.view_as(self.legal), value

"""Copies a Stable-Baselines3 model into a Policy, faithfully or not at all."""

import copy
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import gymnasium
import numpy as np
import torch
from stable_baselines3.common.base_class import BaseAlgorithm

from ._replies import Spec
from ._sb3_entity import EntityPolicy
from .policy import EntityNetwork, Network, Policy, _networks, _relu_layers, _unwrapped

_COPIED = ("mlp_extractor", "action_net", "value_net")


def to_policy(model: BaseAlgorithm, spec: Spec, *, seat: str | Iterable[str] | None = None) -> Policy:
    """Returns a PPO model's actor and critic as a Policy for the seat that it was trained in.

    `seat` is read from the model's environment. Give it for a model that has none, or list several seats to play.

    The model must read observations that no wrapper has changed, with an `EntityPolicy`, or an `MlpPolicy` with
    `activation_fn=torch.nn.ReLU`, whose two towers must be equally deep and are laid side by side in one network.
    """
    source = _unwrapped(model.policy)
    _check_inputs(model, spec)
    network = _copy_entity(source, spec) if type(source) is EntityPolicy else _copy(source)
    if isinstance(network, Network):
        _check_outputs(source, network, spec)
    return Policy(spec.id, dict.fromkeys(_roles(model, spec, seat), network), {"trainer": type(model).__name__})


def _check_inputs(model: BaseAlgorithm, spec: Spec) -> None:
    if model.action_space != gymnasium.spaces.Discrete(spec.actions):
        raise ValueError(f"{spec.id} has {spec.actions} actions, but the model has {model.action_space}")
    as_they_are = f"the model must read the observations of {spec.id} as they are"
    if model.observation_space != gymnasium.spaces.Box(-1, 1, (spec.obs_size,), np.float32):
        raise ValueError(f"{as_they_are}, not {model.observation_space}")
    normaliser = model.get_vec_normalize_env()
    if normaliser is not None and normaliser.norm_obs:
        raise ValueError(f"{as_they_are}: give VecNormalize norm_obs=False")

    # A saved model loses its wrappers but keeps what it last saw, which unless changed is whole numbers, scaled.
    if model._last_obs is not None:
        seen = np.asarray(model._last_obs) / spec.obs_scale
        if not np.allclose(seen, seen.round(), rtol=0, atol=1e-3):
            raise ValueError(f"{as_they_are}, but VecNormalize or another wrapper changed them")
    elif model._last_original_obs is not None and normaliser is None:
        raise ValueError(f"{as_they_are}, and it was trained under VecNormalize: load it without env= to check")


def _copy_entity(source: EntityPolicy, spec: Spec) -> EntityNetwork:
    if source.network.spec.id != spec.id:
        raise ValueError(f"the model plays {source.network.spec.id}, not {spec.id}")
    return copy.deepcopy(source.network).cpu()


def _copy(source: Any) -> Network:
    if not all(hasattr(source, part) for part in _COPIED):
        raise ValueError(f"a policy file holds the MlpPolicy of PPO or A2C, not a {type(source).__name__}")
    if extra := [name for name, _ in source.named_parameters() if not name.startswith(_COPIED)]:
        raise ValueError(f"a policy file has no place for {extra[0]}: use net_arch, and no features extractor")
    towers = _unwrapped(source.mlp_extractor)
    try:
        actor, critic = _relu_layers(towers.policy_net), _relu_layers(towers.value_net)
    except ValueError:
        raise ValueError(
            'a policy file holds ReLU layers: train with policy_kwargs={"activation_fn": torch.nn.ReLU}'
        ) from None
    if len(actor) != len(critic) or not actor:
        raise ValueError(
            f"the actor has {len(actor)} hidden layers and the critic {len(critic)}: they must be equal, and not 0"
        )

    tensors: dict[str, torch.Tensor] = {}
    for depth, (a, c) in enumerate(zip(actor, critic, strict=True)):
        weight = torch.block_diag(a.weight, c.weight) if depth else torch.cat([a.weight, c.weight])
        tensors |= {f"body.{2 * depth}.weight": weight, f"body.{2 * depth}.bias": torch.cat([a.bias, c.bias])}
    logits, value = _unwrapped(source.action_net), _unwrapped(source.value_net)
    heads = torch.block_diag(logits.weight, value.weight)
    tensors |= {"logits.weight": heads[:-1], "logits.bias": logits.bias}
    tensors |= {"value.weight": heads[-1:], "value.bias": value.bias}
    copies = {f"copy.{name}": tensor.detach().cpu().float() for name, tensor in tensors.items()}
    network: Network = _networks(copies)["copy"]
    return network


@torch.no_grad()
def _check_outputs(source: Any, network: Network, spec: Spec) -> None:
    """Catches what has no weights to give it away, such as an extractor that rescales, or a subclass's own forward."""
    obs = torch.rand(64, spec.obs_size, generator=torch.Generator().manual_seed(0)) * 2 - 1
    if network.body[0].in_features == spec.obs_size:
        logits, values = network(obs)
        theirs = source.get_distribution(obs.to(source.device)).distribution.logits.cpu()
        if _close(logits - logits.mean(1, keepdim=True), theirs - theirs.mean(1, keepdim=True)) and _close(
            values, source.predict_values(obs.to(source.device))[:, 0].cpu()
        ):
            return
    raise ValueError("the model's layers alone do not give its outputs: a policy file has no features extractor")


def _close(ours: torch.Tensor, theirs: torch.Tensor) -> bool:
    """Leaves room for the short floats that a GPU may multiply in."""
    return bool((ours - theirs).abs().max() <= 1e-5 + 1e-2 * theirs.abs().max())


def _roles(model: BaseAlgorithm, spec: Spec, seat: str | Iterable[str] | None) -> list[str]:
    seats = _seats_played(model) if seat is None else [seat] if isinstance(seat, str) else list(seat)
    if unknown := [name for name in seats if name not in spec.seats]:
        raise ValueError(f"{spec.id} has no seat {unknown[0]!r}; its seats are {', '.join(spec.seats)}")
    if not seats and len(set(spec.roles)) > 1:
        raise ValueError(f"say which seat the model was trained in, as seat=: one of {', '.join(spec.seats)}")
    return [role for name, role in zip(spec.seats, spec.roles, strict=True) if name in seats or not seats]


def _seats_played(model: BaseAlgorithm) -> list[str]:
    env = model.get_env()
    with suppress(OSError, EOFError):  # its workers have been closed
        if env is not None and env.has_attr("seat"):
            return env.get_attr("seat")
    return []

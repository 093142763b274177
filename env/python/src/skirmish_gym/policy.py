"""Policy files as PyTorch modules. Needs the `torch` extra."""

import operator
import os
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from ._agents import policy_file
from ._errors import needs_extra
from ._files import write_file
from ._replies import Spec

with needs_extra("torch"):
    import safetensors
    import safetensors.torch
    import torch
    from torch import nn

__all__ = ["Network", "Policy"]

_LAYOUT = {"format": "1", "arch": "mlp"}

# What torch.compile, and DataParallel and its like, call the module that they wrap.
_WRAPPED = ("_orig_mod", "module")


class Network(nn.Module):
    """The network of one role: ReLU layers under a head for logits and one for the value."""

    def __init__(self, obs_size: int, hidden: Sequence[int], actions: int) -> None:
        super().__init__()
        hidden = [operator.index(width) for width in hidden]
        if not hidden:
            raise ValueError("a network needs at least one hidden layer")
        self.body = nn.Sequential()
        for inputs, outputs in pairwise([obs_size, *hidden]):
            self.body.append(nn.Linear(inputs, outputs)).append(nn.ReLU())
        self.logits = nn.Linear(hidden[-1], actions)
        self.value = nn.Linear(hidden[-1], 1)

    def forward(self, obs: torch.Tensor, mask: torch.Tensor | None = None) -> tuple[torch.Tensor, torch.Tensor]:
        """Returns logits [..., actions] and values [...] for scaled observations.

        Actions that the mask rules out get the lowest finite logit, since -inf would make the entropy NaN.
        """
        if not obs.is_floating_point():
            raise TypeError(f"observations must be scaled, as by spec.scale(obs), not {obs.dtype}")
        features = self.body(obs)
        logits = self.logits(features)
        if mask is not None:
            logits = logits.masked_fill(mask == 0, torch.finfo(logits.dtype).min)
        return logits, self.value(features).squeeze(-1)


class Policy(nn.ModuleDict):
    """A `Network` for each role of a scenario. `bytes(policy)` is its file, so `Batch.load` takes it as it is.

    `scenario` is the versioned name, `spec.id`. `metadata` is free-form provenance, saved with the file.
    """

    def __init__(
        self, scenario: str, networks: Mapping[str, Network], metadata: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(dict(networks))
        self.scenario = scenario
        self.metadata = dict(metadata or {})

    @classmethod
    def new(cls, spec: Spec, hidden: Sequence[int] = (128, 128)) -> "Policy":
        """Returns an untrained policy for every role of a scenario."""
        return cls(spec.id, {role: Network(spec.obs_size, hidden, spec.actions) for role in dict.fromkeys(spec.roles)})

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Policy":
        """Reads a policy file, such as the one that `skirmish train` writes, or the one in a run folder."""
        try:
            with safetensors.safe_open(policy_file(path), "pt") as file:
                metadata = dict(file.metadata() or {})
                tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118 - not a dict
            if metadata.get("arch") != "entity":
                for key, expected in _LAYOUT.items():
                    if (found := metadata.pop(key, None)) != expected:
                        raise ValueError(f"its {key} is {found!r}, and this version reads {expected!r}")
                return cls(metadata.pop("scenario"), _networks(tensors), metadata)
        except KeyError as error:
            raise ValueError(f"{path} is not a Skirmish policy: it has no {error}") from error
        except (safetensors.SafetensorError, IndexError, RuntimeError, ValueError) as error:
            raise ValueError(f"{path} is not a Skirmish policy: {error}") from error
        raise ValueError(
            f"{path} is an entity network, and Policy reads only an mlp. Play it with Batch.load or as an opponent, "
            "run it as ONNX from `skirmish export`, or train with --set training.network=mlp"
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the policy file, whole or not at all."""
        write_file(path, bytes(self))

    def __getitem__(self, role: str) -> Network:
        return super().__getitem__(role)  # type: ignore[return-value]

    def __bytes__(self) -> bytes:
        if reserved := self.metadata.keys() & {*_LAYOUT, "scenario"}:
            raise ValueError(f"metadata may not have the key {min(reserved)!r}, which the file's layout uses")
        tensors = {}
        for role, network in self.items():
            for name, tensor in network.state_dict().items():
                name = ".".join([role, *(part for part in name.split(".") if part not in _WRAPPED)])
                # A copy, because roles may share a network and safetensors refuses tensors that share memory.
                tensors[name] = tensor.to("cpu", torch.float32, copy=True).contiguous()
                if not tensors[name].isfinite().all():
                    raise ValueError(f"{name} holds NaN or infinity, which a policy file may not")
        try:
            _networks(tensors)
        except (KeyError, RuntimeError) as error:
            raise ValueError(f"a policy file holds only the layers of a Network: {error}") from error
        for network in self.values():
            _relu_layers(_unwrapped(network).body)
        metadata = {key: str(value) for key, value in self.metadata.items()}
        return safetensors.torch.save(tensors, {**metadata, **_LAYOUT, "scenario": self.scenario})


def _unwrapped(module: Any) -> Any:
    for name in _WRAPPED:
        if hasattr(module, name):
            return _unwrapped(getattr(module, name))
    return module


def _relu_layers(stack: nn.Module) -> list[Any]:
    """Returns the linear layers of a Sequential, having checked that what follows each acts as a ReLU."""
    layers = [_unwrapped(layer) for layer in _unwrapped(stack)]
    probe = torch.tensor([-1e3, -1, 0.5, 1e3])
    if len(layers) % 2 or not all(
        not layer.state_dict() and layer(probe.clone()).equal(probe.relu()) for layer in layers[1::2]
    ):
        raise ValueError(f"a policy file holds linear layers, each followed by a ReLU, not {stack}")
    return layers[::2]


def _networks(tensors: Mapping[str, torch.Tensor]) -> dict[str, Network]:
    """Returns the networks that a file's tensors make up, which must use them all."""
    roles = sorted({name.partition(".")[0] for name in tensors})
    with torch.device("meta"):  # the shapes take no memory, nor random numbers, before they are checked
        networks = {role: _shaped_for(role, tensors) for role in roles}
    nn.ModuleDict(networks).load_state_dict({name: tensor.clone() for name, tensor in tensors.items()}, assign=True)
    return networks


def _shaped_for(role: str, tensors: Mapping[str, torch.Tensor]) -> Network:
    obs_size = tensors[f"{role}.body.0.weight"].shape[1]
    hidden: list[int] = []
    while (weight := tensors.get(f"{role}.body.{2 * len(hidden)}.weight")) is not None:
        hidden.append(weight.shape[0])
    return Network(obs_size, hidden, tensors[f"{role}.logits.weight"].shape[0])

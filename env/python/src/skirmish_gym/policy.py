"""Policy files as PyTorch modules. Needs the `torch` extra."""

import json
import operator
import os
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, Literal

from ._agents import policy_file
from ._batch import Batch
from ._errors import RequestError, needs_extra
from ._files import write_file
from ._replies import Spec

with needs_extra("torch"):
    import safetensors
    import safetensors.torch
    import torch
    from torch import nn

from ._entity import EntityNetwork, Features

__all__ = ["EntityNetwork", "Network", "Policy"]

_FORMAT = "1"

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
    """A network for each role of a scenario. `bytes(policy)` is its file, so `Batch.load` takes it as it is.

    `scenario` is the versioned name, `spec.id`. `metadata` is free-form provenance, saved with the file.
    """

    def __init__(
        self, scenario: str, networks: Mapping[str, Network | EntityNetwork], metadata: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(dict(networks))
        self.scenario = scenario
        self.metadata = dict(metadata or {})

    @classmethod
    def new(
        cls, spec: Spec, hidden: Sequence[int] | None = None, arch: Literal["mlp", "entity"] | None = None
    ) -> "Policy":
        """Returns an untrained policy for every role of a scenario: by default an `mlp`, if the encoding is flat."""
        if arch not in (None, "mlp", "entity"):
            raise ValueError(f"arch must be 'mlp' or 'entity', not {arch!r}")

        def network() -> Network | EntityNetwork:
            if arch == "mlp" or (arch is None and spec.encoding == "flat"):
                return Network(spec.obs_size, (128, 128) if hidden is None else hidden, spec.actions)
            return EntityNetwork(spec) if hidden is None else EntityNetwork(spec, hidden)

        return cls(spec.id, {role: network() for role in dict.fromkeys(spec.roles)})

    @classmethod
    def load(cls, path: str | os.PathLike[str], spec: Spec | None = None) -> "Policy":
        """Reads a policy file, such as the one that `skirmish train` writes, or the one in a run folder.

        An entity network finds its features in `spec`, which by default is asked of this process's server.
        """
        try:
            with safetensors.safe_open(policy_file(path), "pt") as file:
                metadata = dict(file.metadata() or {})
                tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118 - not a dict
            if (found := metadata.pop("format", None)) != _FORMAT:
                raise ValueError(f"its format is {found!r}, and this version reads {_FORMAT!r}")
            if (arch := metadata.pop("arch", None)) not in ("mlp", "entity"):
                raise ValueError(f"its arch is {arch!r}, and this version reads 'mlp' and 'entity'")
            scenario = metadata.pop("scenario")
            if spec is not None and spec.id != scenario:
                raise ValueError(f"it is one for {scenario}")
            reads = (spec or _spec_of(scenario), json.loads(metadata.pop("features"))) if arch == "entity" else None
            return cls(scenario, _networks(tensors, reads), metadata)
        except KeyError as error:
            raise ValueError(f"{path} is not a Skirmish policy: it has no {error}") from error
        except (safetensors.SafetensorError, IndexError, RuntimeError, TypeError, ValueError) as error:
            raise ValueError(f"{path} is not a Skirmish policy{f' for {spec.id}' if spec else ''}: {error}") from error

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the policy file, whole or not at all."""
        write_file(path, bytes(self))

    def __getitem__(self, role: str) -> Network | EntityNetwork:
        return super().__getitem__(role)  # type: ignore[return-value]

    def __bytes__(self) -> bytes:
        reads = _common_reads([_unwrapped(network) for network in self.values()])
        layout = {"format": _FORMAT, "arch": "entity" if reads else "mlp", "scenario": self.scenario}
        if reads:
            layout["features"] = json.dumps(reads[1], separators=(",", ":"))
        if reserved := self.metadata.keys() & layout.keys():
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
            _networks(tensors, reads)
        except (KeyError, RuntimeError) as error:
            raise ValueError(f"a policy file holds only the layers of a Network: {error}") from error
        for network in self.values():
            _relu_layers(_unwrapped(network).body)
        metadata = {key: str(value) for key, value in self.metadata.items()}
        return _with_sorted_header(safetensors.torch.save(tensors, metadata | layout))


def _with_sorted_header(file: bytes) -> bytes:
    """Makes one policy always give the same bytes: the library writes metadata in a new order each time."""
    end = 8 + int.from_bytes(file[:8], "little")
    header = json.dumps(json.loads(file[8:end]), sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()
    header += b" " * (-len(header) % 8)
    return len(header).to_bytes(8, "little") + header + file[end:]


def _spec_of(scenario: str) -> Spec:
    try:
        with Batch(scenario) as batch:
            return batch.spec
    except RequestError as error:
        message = f"{error.message}; for a scenario of your own program, give Policy.load its spec="
        raise RequestError(error.code, message) from None


def _common_reads(networks: Sequence[nn.Module]) -> tuple[Spec, Features] | None:
    """Returns what entity networks read, or None for those of an mlp."""
    reads = [(each.spec, each.features) if isinstance(each, EntityNetwork) else None for each in networks]
    if any(each != reads[0] for each in reads):
        raise ValueError("the networks of a policy file must have one architecture, and read the same features")
    return reads[0] if reads else None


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


def _networks(tensors: Mapping[str, torch.Tensor], reads: tuple[Spec, Features] | None = None) -> dict[str, Any]:
    """Returns the networks that a file's tensors make up, which must use them all."""
    roles = sorted({name.partition(".")[0] for name in tensors})
    with torch.device("meta"):  # the shapes take no memory, nor random numbers, before they are checked
        networks = {role: _shaped_for(role, tensors, reads) for role in roles}
    nn.ModuleDict(networks).load_state_dict({name: tensor.clone() for name, tensor in tensors.items()}, assign=True)
    return networks


def _shaped_for(role: str, tensors: Mapping[str, torch.Tensor], reads: tuple[Spec, Features] | None) -> nn.Module:
    body: list[int] = []
    while (weight := tensors.get(f"{role}.body.{2 * len(body)}.weight")) is not None:
        body.append(weight.shape[0])
    if reads is None:
        return Network(tensors[f"{role}.body.0.weight"].shape[1], body, tensors[f"{role}.logits.weight"].shape[0])
    spec, features = reads
    stem = [tensors[f"{role}.{layer}.weight"].shape[0] for layer in ("entity", "pooled", "option")]
    return EntityNetwork(spec, stem + body, features)

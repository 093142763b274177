"""MaskablePPO and eager PyTorch, given the network and settings of `skirmish train`."""

import itertools
import statistics
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from functools import cache
from typing import Any

import gymnasium
import numpy as np
import torch
import yaml
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from torch import nn

from skirmish_gym import Batch, sb3
from skirmish_gym.policy import EntityNetwork

from .measure import CORES, LEARNT, Progress, Run, per_second, skirmish

ADAM: dict[str, Any] = {"betas": (0.9, 0.99), "eps": 1e-7, "fused": True}
LEAST_SPREAD = 8 / 127

# It costs MaskablePPO time, and finds nothing here.
torch.distributions.Distribution.set_default_validate_args(False)


def _body(inputs: int, hidden: Sequence[int]) -> nn.Sequential:
    sizes = itertools.pairwise([inputs, *hidden])
    return nn.Sequential(*(layer for size in sizes for layer in (nn.Linear(*size), nn.ReLU(inplace=True))))


class _SharedBody(BaseFeaturesExtractor):
    """One body under both heads, on standardised inputs. MlpPolicy's own two towers would double its work."""

    def __init__(self, space: gymnasium.Space[Any], hidden: Sequence[int], sample: torch.Tensor) -> None:
        super().__init__(space, hidden[-1])
        self.body = _body(sample.shape[1], hidden)
        self.scale = 1 / sample.std(0).clamp(min=LEAST_SPREAD)
        self.shift = -sample.mean(0) * self.scale

    def forward(self, obs: torch.Tensor) -> torch.Tensor:
        features: torch.Tensor = self.body(torch.addcmul(self.shift, obs, self.scale))
        return features


class _Scores(BaseCallback):
    def __init__(self) -> None:
        super().__init__()
        self.scores: list[float] = []

    def _on_step(self) -> bool:
        infos = self.locals["infos"]
        self.scores += [infos[game]["outcome"] for game in np.flatnonzero(self.locals["dones"])]
        return True


@cache
def _samples() -> dict[str, torch.Tensor]:
    """Returns what each seat sees in random play."""
    with Batch(LEARNT, 32) as batch:
        batch.reset(0)
        rows, spec = batch.rollout("random", 256), batch.spec
    return {seat: torch.from_numpy(spec.scale(rows.obs[rows.seat == i])) for i, seat in enumerate(spec.seats)}


def maskable_ppo(seed: int, envs: int, threads: int) -> Run:
    """Trains until it is closed. As in `skirmish train`, each seat has a network, and they share the batch."""
    torch.set_num_threads(threads)
    config = yaml.safe_load(skirmish("config", LEARNT))["training"]
    with ExitStack() as stack:
        learners = []
        for seat, sample in _samples().items():
            env = sb3.VecEnv(LEARNT, envs, seat=seat, opponent="random")
            stack.callback(env.close)
            model = MaskablePPO(
                "MlpPolicy",
                env,
                n_steps=config["batch"] // len(_samples()) // envs,
                batch_size=config["minibatch"],
                n_epochs=config["epochs"],
                learning_rate=float(config["learning_rate"]),
                gamma=config["gamma"],
                gae_lambda=config["lambda"],
                clip_range=config["clip"],
                ent_coef=config["entropy"],
                vf_coef=config["value"] / 2,  # ours weighs half the squared error
                max_grad_norm=config["max_grad_norm"],
                policy_kwargs={
                    "net_arch": [],
                    "features_extractor_class": _SharedBody,
                    "features_extractor_kwargs": {"hidden": config["hidden"], "sample": sample},
                    "optimizer_kwargs": dict(ADAM),
                },
                seed=seed * envs,  # game i gets seed + i
                device="cpu",
            )
            model.set_logger(Logger(None, []))
            learners.append((model, _Scores()))

        start = time.perf_counter()
        while True:
            for model, tally in learners:
                model.learn(1, tally, log_interval=1 << 30, reset_num_timesteps=False)
            games, score = 0, 0.0
            if all(tally.scores for _, tally in learners):  # the seats count equally
                games = sum(len(tally.scores) for _, tally in learners)
                score = statistics.fmean(statistics.fmean(tally.scores) for _, tally in learners)
                for _, tally in learners:
                    tally.scores.clear()
            steps = sum(model.num_timesteps for model, _ in learners)
            yield Progress(time.perf_counter() - start, steps, games, score)


def torch_update(shape: Mapping[str, Any]) -> Callable[[float], float]:
    """Returns a timing of the update that `skirmish bench` reported: forward, loss, backward, clipping and Adam.

    Its minibatch is already shuffled, standardised and in float32, all of which ours does on the clock.
    """
    rows, actions, hidden = shape["minibatch"], shape["actions"], shape["hidden"]
    torch.manual_seed(0)
    net = nn.Sequential(_body(shape["obs_size"], hidden), nn.Linear(hidden[-1], actions + 1))
    obs, legal = torch.rand(rows, shape["obs_size"]) * 2 - 1, torch.rand(rows, actions) < 0.5
    legal[:, 0] = True
    return _timed_update(net, lambda: net(obs).split(actions, 1), legal)


def torch_entity_update(shape: Mapping[str, Any]) -> Callable[[float], float]:
    """The same for the entity network, on observations from random play. Its rows in use are packed beforehand."""
    rows = shape["minibatch"]
    with Batch(shape["scenario"], 8, encoding="entities") as batch:
        batch.reset(0)
        played, spec = batch.rollout("random", rows), batch.spec
    drawn = np.random.default_rng(0).permutation(played.seat.size)[:rows]
    obs = torch.from_numpy(spec.scale(played.obs.reshape(-1, spec.obs_size)[drawn]))
    legal = torch.from_numpy(played.mask.reshape(-1, spec.actions)[drawn])
    net = EntityNetwork(spec, shape["hidden"])
    actor, critic = net.pack_for_actor(obs), net.pack_for_critic(obs)
    return _timed_update(net, lambda: (net.packed_actor(*actor), net.packed_critic(critic)[:, None]), legal)


def _timed_update(
    net: nn.Module, forward: Callable[[], Sequence[torch.Tensor]], legal: torch.Tensor
) -> Callable[[float], float]:
    rows, weights = len(legal), list(net.parameters())
    adam = torch.optim.Adam(weights, lr=1e-5, **ADAM)
    chosen = torch.multinomial(legal.float(), 2, replacement=True)  # the action, and the teacher's
    old_logp = 0.2 * torch.randn(rows) - legal.sum(1).log()
    advantage, target, illegal = torch.randn(rows), torch.randn(rows), ~legal

    def step() -> int:
        logits, value = forward()
        logp = logits.masked_fill(illegal, -1e9).log_softmax(1)
        taken, taught = logp.gather(1, chosen).unbind(1)
        ratio = (taken - old_logp).exp()
        surrogate = torch.min(ratio * advantage, ratio.clamp(0.8, 1.2) * advantage)
        entropy = -(logp.softmax(1) * logp).sum(1)  # exp is far slower than softmax on the masked logits
        loss = 0.25 * (value[:, 0] - target).square() - surrogate - 0.01 * entropy - 0.1 * taught
        adam.zero_grad()
        loss.mean().backward()
        nn.utils.clip_grad_norm_(weights, 1.0, foreach=True)
        adam.step()
        return rows

    def timing(seconds: float) -> float:
        torch.set_num_threads(CORES)
        per_second(step, seconds / 5)
        return per_second(step, seconds)

    return timing

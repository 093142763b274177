"""Trains one seat with Stable-Baselines3's MaskablePPO, and compares it with random play in that seat."""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecMonitor

import skirmish_gym
from skirmish_gym import sb3

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--scenario", default="ratrace")
parser.add_argument("--seat", help="default: the first")
parser.add_argument("--random-forces", action="store_true")
parser.add_argument("--opponent", default="random")
parser.add_argument("--steps", type=int, default=1_500_000)
parser.add_argument("--shaping", type=float, default=1.0, help="weight of the dense reward; 0 for only the result")
parser.add_argument("--games", type=int, default=2000, help="games that each score is taken over")
parser.add_argument("--seed", type=int, default=0)
parser.add_argument("--out", type=Path, default="runs/maskable_ppo.safetensors")
parser.add_argument("--overwrite", action="store_true", help="replace --out if it exists")
args = parser.parse_args()
if args.out.exists() and not args.overwrite:
    parser.error(f"{args.out} exists: give --overwrite, or another --out")
args.out.parent.mkdir(parents=True, exist_ok=True)
tempfile.TemporaryFile(dir=args.out.parent).close()  # fails now, not after training, if the folder is read-only

ENVS, GAMMA = 128, 0.99
GAME = {"seat": args.seat, "opponent": args.opponent, "config": {"random_forces": True} if args.random_forces else None}
FIRST_SEED = args.seed * (ENVS + args.games)  # game i gets seed + i, so runs are kept apart


def score(choose: Callable[[np.ndarray, np.ndarray], Any]) -> float:
    """Returns the mean share of the win over the first game of each slot: later ones would favour short games."""
    envs = skirmish_gym.VectorEnv(args.scenario, args.games, **GAME)
    obs, info = envs.reset(seed=FIRST_SEED + ENVS)  # none of the games trained on
    scores: dict[int, float] = {}
    while len(scores) < args.games:
        obs, _, terminated, _, info = envs.step(choose(obs, envs.action_masks()))
        for game in np.flatnonzero(terminated):
            scores.setdefault(game, info["outcome"][game])
    envs.close()
    return float(np.mean(list(scores.values())))


env = sb3.VecEnv(args.scenario, ENVS, shaping=args.shaping, discount=GAMMA, **GAME)
model = MaskablePPO(
    "MlpPolicy",
    VecMonitor(env),
    n_steps=64,
    batch_size=1024,
    n_epochs=3,
    learning_rate=1e-3,
    gamma=GAMMA,
    ent_coef=0.01,
    policy_kwargs={"net_arch": [128, 128], "activation_fn": torch.nn.ReLU},  # a policy file holds ReLU layers
    seed=FIRST_SEED,
    device="cpu",
    verbose=1,
)
model.learn(args.steps, log_interval=20)
sb3.to_policy(model, env.batch.spec).save(args.out)
env.close()

rng = np.random.default_rng(args.seed)
print(f"Scores as {env.seat} against {args.opponent}, over {args.games} games:")
print(f"random       {score(lambda _, mask: skirmish_gym.random_actions(mask, rng)):.3f}")
print(f"MaskablePPO  {score(lambda obs, mask: model.predict(obs, action_masks=mask)[0]):.3f}")
print(f"Saved {args.out}")

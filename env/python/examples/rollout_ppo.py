"""Self-play PPO in PyTorch. The server plays the next trajectories while Python learns from the last."""

import argparse
import tempfile
from pathlib import Path

import numpy as np
import torch

from skirmish_gym import Batch, Rollout
from skirmish_gym.policy import Policy

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--scenario", default="ratrace")
parser.add_argument("--envs", type=int, default=128)
parser.add_argument("--updates", type=int, default=100)
parser.add_argument("--seed", type=int, default=0)
parser.add_argument("--out", type=Path, default="runs/rollout_ppo.safetensors")
parser.add_argument("--overwrite", action="store_true", help="replace --out if it exists")
args = parser.parse_args()
if args.out.exists() and not args.overwrite:
    parser.error(f"{args.out} exists: give --overwrite, or another --out")
args.out.parent.mkdir(parents=True, exist_ok=True)
tempfile.TemporaryFile(dir=args.out.parent).close()  # fails now, not after training, if the folder is read-only

STEPS, EPOCHS, MINIBATCH = 128, 2, 1024
LAMBDA, CLIP, ENTROPY = 0.95, 0.2, 0.01


def estimate_advantages(rollout: Rollout) -> np.ndarray:
    """Undiscounted GAE along each seat's own decisions: a seat may move many times running, and is paid off-turn."""
    games = np.arange(args.envs)
    advantages = np.zeros_like(rollout.value)
    target = rollout.last_value.copy()  # [envs, seats]: each seat's lambda-return from here on
    for t in reversed(range(STEPS)):
        target[rollout.terminated[t]] = 0
        target += rollout.reward[t]
        advantages[t] = target[games, rollout.seat[t]] - rollout.value[t]
        target[games, rollout.seat[t]] = rollout.value[t] + LAMBDA * advantages[t]
    return advantages


def learn(rollout: Rollout) -> None:
    advantages = estimate_advantages(rollout)
    columns = spec.scale(rollout.obs), rollout.mask, rollout.actions, rollout.logp, rollout.value, advantages
    for role in policy:
        played = np.array([seat_role == role for seat_role in spec.roles])[rollout.seat]
        obs, mask, actions, old_logp, old_value, advantage = (torch.from_numpy(column[played]) for column in columns)
        returns = old_value + advantage
        advantage = (advantage - advantage.mean()) / (advantage.std(correction=0) + 1e-8)
        for _ in range(EPOCHS):
            for rows in torch.randperm(len(obs)).tensor_split(1 + len(obs) // MINIBATCH):
                logits, value = policy[role](obs[rows], mask[rows])
                choice = torch.distributions.Categorical(logits=logits, validate_args=False)
                ratio = (choice.log_prob(actions[rows]) - old_logp[rows]).exp()
                gain = torch.min(ratio * advantage[rows], ratio.clamp(1 - CLIP, 1 + CLIP) * advantage[rows])
                loss = (-gain + 0.5 * (value - returns[rows]) ** 2 - ENTROPY * choice.entropy()).mean()
                optimiser.zero_grad()
                loss.backward()
                torch.nn.utils.clip_grad_norm_(policy.parameters(), 0.5)
                optimiser.step()


torch.manual_seed(args.seed)
torch.set_num_threads(max(1, torch.get_num_threads() // 2))  # the server needs cores too
with Batch(args.scenario, args.envs, shaping=1.0) as batch:  # a dense reward speeds up the start
    spec = batch.spec
    policy = Policy.new(spec, hidden=[128, 128])
    optimiser = torch.optim.Adam(policy.parameters(), lr=1e-3)
    batch.reset(args.seed)
    batch.load("learner", policy)
    batch.send_rollout("learner", STEPS)
    for update in range(1, args.updates + 1):
        rollout = batch.recv_rollout()
        if update < args.updates:
            batch.load("learner", policy)
            batch.send_rollout("learner", STEPS)  # one update stale, which the ratio corrects for
        learn(rollout)
        print(f"update {update}: {len(rollout.final)} games ended")

policy.save(args.out)
print(f"Now try: skirmish eval {args.scenario} --agents {args.out},random")

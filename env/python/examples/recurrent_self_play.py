"""Trains a GRU by self-play PPO, rates it, and sends it through the gauntlet. With --play it is the exec: agent."""

import argparse
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.distributions import Categorical
from torch.nn.utils.rnn import pad_sequence

import skirmish_gym

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--scenario", default="ratrace")
parser.add_argument("--updates", type=int, default=30)
parser.add_argument("--envs", type=int, default=128, help="whole games in each update")
parser.add_argument("--games", type=int, default=200, help="games that each score is taken over")
parser.add_argument("--seed", type=int, default=0)
parser.add_argument("--out", type=Path, default="runs/recurrent_self_play.pt")
parser.add_argument("--overwrite", action="store_true", help="replace --out if it exists")
parser.add_argument("--play", type=Path, metavar="FILE", help="play these weights for the skirmish that started this")
args = parser.parse_args()

HIDDEN, EPOCHS, MINIBATCH = 64, 2, 32  # a minibatch is of whole trajectories
LAMBDA, CLIP, ENTROPY = 0.9, 0.2, 0.01


class Network(nn.Module):
    def __init__(self, obs_size: int, actions: int) -> None:
        super().__init__()
        self.read, self.gru = nn.Linear(obs_size, HIDDEN), nn.GRU(HIDDEN, HIDDEN)
        self.logits, self.value = nn.Linear(HIDDEN, actions), nn.Linear(HIDDEN, 1)

    def forward(self, obs: Tensor, mask: Tensor, memory: Tensor | None = None) -> tuple[Categorical, Tensor, Tensor]:
        """Takes [time, trajectories, ...], and returns the policy, the value and the memory that it leaves."""
        seen = self.read(obs).relu()
        recalled, memory = self.gru(seen, memory)
        logits = self.logits(seen + recalled).masked_fill(~mask, -1e9)
        return Categorical(logits=logits, validate_args=False), self.value(seen + recalled)[..., 0], memory


class Agent:
    """The network as a function(obs, mask, rows), with a memory for each seat of each game."""

    def __init__(self, network: Network) -> None:
        self.network, self.memory = network, {}

    @torch.no_grad()
    def __call__(self, obs: np.ndarray, mask: np.ndarray, rows: skirmish_gym.Rows) -> np.ndarray:
        keys = list(zip(rows.game.tolist(), rows.seat.tolist(), strict=True))
        blank = np.zeros(HIDDEN, np.float32)
        memory = np.array([blank if first else self.memory[key] for key, first in zip(keys, rows.first, strict=True)])
        choice, _, memory = self.network(*(torch.from_numpy(array)[None] for array in (obs, mask, memory)))
        self.memory.update(zip(keys, memory[0].numpy(), strict=True))
        return choice.sample()[0].numpy()


def play(batch: skirmish_gym.Batch, agent: Agent, step: skirmish_gym.Step) -> list[list[Tensor]]:
    """Finishes every game, and returns each seat's own trajectory: it may move many times running."""
    decisions, earned = defaultdict(list), np.zeros_like(step.reward)
    while (games := np.flatnonzero(step.seat >= 0)).size:
        seats, obs, mask = step.seat[games], batch.spec.scale(step.obs[games]), step.mask[games]
        keys = list(zip(games.tolist(), seats.tolist(), strict=True))
        actions = np.full(batch.envs, -1)
        actions[games] = agent(obs, mask, skirmish_gym.Rows(games, seats, np.array([k not in decisions for k in keys])))
        for key, *decision in zip(keys, obs, mask, actions[games], earned[games, seats], strict=True):
            decisions[key].append(decision)
        step = batch.step(actions)
        earned += step.reward
    trajectories = []
    for key, rows in decisions.items():
        obs, mask, actions, so_far = (np.array(column) for column in zip(*rows, strict=True))
        rewards = np.diff(so_far, append=earned[key])  # all that came before its next decision, off-turn too
        trajectories.append([torch.from_numpy(column) for column in (obs, mask, actions, rewards)])
    return trajectories


@torch.no_grad()
def prepare(network: Network, trajectories: list[list[Tensor]]) -> tuple[Tensor, ...]:
    """Pads a minibatch, and adds undiscounted GAE. Only the padding has no legal action."""
    obs, mask, actions, rewards = (pad_sequence(list(column)) for column in zip(*trajectories, strict=True))
    choice, value, _ = network(obs, mask)
    value, returns, target = value * mask.any(dim=-1), torch.zeros_like(rewards), 0.0
    for t in reversed(range(len(obs))):
        returns[t] = rewards[t] + target
        target = value[t].lerp(returns[t], LAMBDA)
    return obs, mask, actions, choice.log_prob(actions), returns, returns - value


def learn(network: Network, optimiser: torch.optim.Optimizer, trajectories: list[list[Tensor]]) -> None:
    trajectories.sort(key=lambda trajectory: len(trajectory[0]))  # less padding
    minibatches = [prepare(network, trajectories[i : i + MINIBATCH]) for i in range(0, len(trajectories), MINIBATCH)]
    spread = torch.cat([advantage[mask.any(dim=-1)] for _, mask, *_, advantage in minibatches]).std() + 1e-8
    for i in torch.cat([torch.randperm(len(minibatches)) for _ in range(EPOCHS)]):
        obs, mask, actions, old_logp, returns, advantage = minibatches[i]
        choice, value, _ = network(obs, mask)
        ratio = (choice.log_prob(actions) - old_logp).exp()
        gain = torch.min(ratio * advantage, ratio.clamp(1 - CLIP, 1 + CLIP) * advantage) / spread
        loss = -gain + 0.5 * (value - returns) ** 2 - ENTROPY * choice.entropy()
        optimiser.zero_grad()
        loss[mask.any(dim=-1)].mean().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 0.5)
        optimiser.step()


torch.manual_seed(args.seed)
torch.set_num_threads(1)  # a network this small gains nothing from more
if args.play:
    weights = torch.load(args.play, weights_only=True)
    network = Network(weights["read.weight"].shape[1], len(weights["logits.bias"]))
    network.load_state_dict(weights)
    skirmish_gym.serve_agent(Agent(network))
    sys.exit()

if args.out.exists() and not args.overwrite:
    parser.error(f"{args.out} exists: give --overwrite, or another --out")
args.out.parent.mkdir(parents=True, exist_ok=True)
tempfile.TemporaryFile(dir=args.out.parent).close()  # fails now, not after training, if the folder is read-only

with skirmish_gym.Batch(args.scenario, args.envs, autoreset="off", shaping=1.0) as batch:  # shaping speeds the start
    network = Network(batch.spec.obs_size, batch.spec.actions)
    optimiser = torch.optim.Adam(network.parameters(), lr=2e-3)
    for update in range(1, args.updates + 1):
        trajectories = play(batch, Agent(network), batch.reset(args.seed if update == 1 else None))
        learn(network, optimiser, trajectories)
        print(f"update {update}: {sum(len(obs) for obs, *_ in trajectories)} decisions")
with tempfile.TemporaryDirectory(dir=args.out.parent) as folder:  # so that --out is never half-written
    torch.save(network.state_dict(), draft := Path(folder, "weights"))
    draft.replace(args.out)

match = skirmish_gym.evaluate(args.scenario, Agent(network), "random", games=args.games, seed=args.seed + 1)
print(f"against random: {match.score:.3f} ({match.ci95[0]:.3f} to {match.ci95[1]:.3f})")

skirmish = shutil.which("skirmish", path=sysconfig.get_path("scripts")) or "skirmish"
child = "exec:" + shlex.join([sys.executable, str(Path(__file__).resolve()), "--play", str(args.out.resolve())])
print("To play against it:", shlex.join([skirmish, "view", args.scenario, "--agents", child]), flush=True)
sys.exit(subprocess.call([skirmish, "gauntlet", child, "--scenario", args.scenario, "--games", str(args.games)]))

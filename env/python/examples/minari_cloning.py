"""Records an agent's games as Minari datasets, clones it from them in PyTorch, and rates the clone."""

import argparse
import tempfile
from pathlib import Path

import minari
import numpy as np
import torch

import skirmish_gym
from skirmish_gym.minari import collect
from skirmish_gym.policy import Policy

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--scenario", default="ratrace")
parser.add_argument("--teacher", default="scripted", help="a built-in agent or a policy file")
parser.add_argument("--games", type=int, default=500, help="games to rate over, and to record a seat (0.2 MB each)")
parser.add_argument("--epochs", type=int, default=8)
parser.add_argument("--seed", type=int, default=0)
parser.add_argument("--name", default="cloning", help="the datasets are skirmish/NAME/SEAT-v0")
parser.add_argument("--out", type=Path, default="runs/minari_cloning.safetensors")
parser.add_argument("--overwrite", action="store_true", help="replace --out if it exists")
args = parser.parse_args()
if args.out.exists() and not args.overwrite:
    parser.error(f"{args.out} exists: give --overwrite, or another --out")
args.out.parent.mkdir(parents=True, exist_ok=True)
tempfile.TemporaryFile(dir=args.out.parent).close()  # fails now, not after training, if the folder is read-only

with skirmish_gym.Batch(args.scenario) as batch:
    spec = batch.spec
datasets = {seat: f"skirmish/{args.name}/{seat}-v0" for seat in spec.seats}
if taken := set(datasets.values()) & set(minari.list_local_datasets()):
    parser.error(f"the dataset {min(taken)} exists: give another --name, or run minari delete")
for seat, name in datasets.items():
    collect(name, args.scenario, args.teacher, games=args.games, seed=args.seed, seat=seat)

torch.manual_seed(args.seed)
policy = Policy.new(spec, hidden=[128, 128])
for role, network in policy.items():
    seats = [seat for seat, its_role in zip(spec.seats, spec.roles, strict=True) if its_role == role]
    # From here on it is plain Minari. An episode ends with an observation that no action answers.
    episodes = (episode for seat in seats for episode in minari.load_dataset(datasets[seat]))
    columns = zip(*((e.observations[:-1], e.infos["action_mask"][:-1] > 0, e.actions) for e in episodes), strict=True)
    obs, mask, actions = (torch.from_numpy(np.concatenate(column)) for column in columns)
    optimiser = torch.optim.Adam(network.parameters(), lr=2e-3)
    for epoch in range(1, args.epochs + 1):
        agreed = 0
        for rows in torch.randperm(len(obs)).split(256):
            logits, _ = network(obs[rows], mask[rows])
            optimiser.zero_grad()
            torch.nn.functional.cross_entropy(logits, actions[rows]).backward()
            optimiser.step()
            agreed += (logits.argmax(dim=1) == actions[rows]).sum().item()
        print(f"{role}, epoch {epoch}: agrees with {agreed / len(obs):.0%} of {len(obs)} decisions")

policy.save(args.out)
for opponent in ("random", args.teacher):
    match = skirmish_gym.evaluate(args.scenario, policy, opponent, games=args.games, seed=args.seed)
    print(f"against {opponent}: {match.score:.3f} ({match.ci95[0]:.3f} to {match.ci95[1]:.3f})")
print(f"Saved {args.out}")

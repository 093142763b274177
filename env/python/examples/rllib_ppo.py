"""Self-play PPO in RLlib, with a policy for each role. Each env runner starts a server of its own."""

import argparse
import tempfile
from pathlib import Path

from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.core.rl_module import RLModuleSpec

from skirmish_gym import Batch, cluster
from skirmish_gym.policy import Policy
from skirmish_gym.rllib import MaskedModule, MultiAgentEnv

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--scenario", default="assassin")
parser.add_argument("--runners", type=int, default=2)
parser.add_argument("--iterations", type=int, default=20)
parser.add_argument("--batch", type=int, default=4096, help="decisions gathered for each iteration")
parser.add_argument("--address", help="a Ray cluster; default: start a local one")
parser.add_argument("--out", type=Path, default="runs/rllib_ppo.safetensors")
parser.add_argument("--overwrite", action="store_true", help="replace --out if it exists")
args = parser.parse_args()
if args.out.exists() and not args.overwrite:
    parser.error(f"{args.out} exists: give --overwrite, or another --out")
args.out.parent.mkdir(parents=True, exist_ok=True)
tempfile.TemporaryFile(dir=args.out.parent).close()  # fails now, not after training, if the folder is read-only

with Batch(args.scenario) as batch:
    spec = batch.spec
roles = dict(zip(spec.seats, spec.roles, strict=True))

config = (
    PPOConfig()
    .environment(MultiAgentEnv, env_config={"scenario": args.scenario})
    .env_runners(num_env_runners=args.runners, batch_mode="complete_episodes")
    .multi_agent(policies=set(spec.roles), policy_mapping_fn=lambda seat, *_, **__: roles[seat])
    .rl_module(rl_module_spec=RLModuleSpec(MaskedModule, model_config={"hidden": [128, 128]}))
    .training(train_batch_size_per_learner=args.batch, minibatch_size=256, num_epochs=3, lr=5e-4, gamma=0.999)
)

with cluster.connect(args.address, cpus=None if args.address else args.runners):
    algorithm = config.build_algo()
    for iteration in range(1, args.iterations + 1):
        sampled = algorithm.train()["env_runners"]
        returns = ", ".join(f"{seat} {mean:+.2f}" for seat, mean in sampled["agent_episode_returns_mean"].items())
        print(f"iteration {iteration}: mean returns {returns}")
    Policy(spec.id, {role: algorithm.get_module(role).network for role in spec.roles}).save(args.out)
    algorithm.stop()

print(f"Now try: skirmish eval {args.scenario} --agents {args.out},random")

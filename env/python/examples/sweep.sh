#!/bin/sh
# Trains four policies as Ray tasks, for two seeds and two entropy bonuses, and prints one table of their scores.
# Further flags are passed on: --address names a cluster, and --steps shortens the runs.
exec skirmish-ray train assassin --seeds 1,2 --vary training.entropy=0.01,0.05 "$@"

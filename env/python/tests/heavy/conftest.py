import os

# skirmish_gym.cluster sets these for the Ray that it starts. Here they also cover a test that merely imports Ray.
os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
os.environ.pop("RAY_ADDRESS", None)

# The networks here are small, and on a busy machine PyTorch's threads spend their time waiting for each other.
os.environ["OMP_NUM_THREADS"] = "1"

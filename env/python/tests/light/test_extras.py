import sys

from support import run

# Whether or not they are installed here, this notes each try to import one, and fails it.
WITHOUT_EXTRAS = """
import sys

LIBRARIES = "h5py minari open_spiel pettingzoo PIL pyspiel ray safetensors sb3_contrib stable_baselines3 torch yaml"
tried = []

class Refuser:
    def find_spec(name, path=None, target=None):
        if name in LIBRARIES.split():
            tried.append(name)
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)

sys.meta_path.insert(0, Refuser)
import skirmish_gym
"""


def test_the_base_package_plays_without_trying_to_import_any_extra():
    script = """
skirmish_gym.Env("assassin").reset(seed=1)
skirmish_gym.evaluate("assassin", lambda obs, mask: mask.argmax(axis=1), "random", games=2)
print(tried)
"""
    assert run(sys.executable, "-c", WITHOUT_EXTRAS + script) == "[]\n"


def test_each_missing_extra_is_named():
    uses = {
        "aec('assassin')": "pettingzoo",
        "cluster.connect().__enter__()": "ray",
        "minari": "minari",
        "openspiel": "openspiel",
        "policy": "torch",
        "rllib": "rllib",
        "sb3": "sb3",
    }
    script = "".join(f"try: skirmish_gym.{use}\nexcept ModuleNotFoundError as error: print(error)\n" for use in uses)
    messages = run(sys.executable, "-c", WITHOUT_EXTRAS + script).splitlines()
    assert [message.partition("as in ")[2] for message in messages] == [
        f'pip install "./env/python[{extra}]"' for extra in uses.values()
    ]

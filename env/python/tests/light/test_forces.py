import pickle

import gymnasium
import pytest

import skirmish_gym
from skirmish_gym import Batch, RequestError, RosterWarning

ROSTER = """warband: Ferry Guard
heros:
- hero: Jöst (Captain)
  stats: M4, WS4, BS4, S3, T3, W1, I4, A1, Ld8
  weapons: Swrod
"""


@pytest.fixture
def roster(tmp_path):
    path = tmp_path / "mine.yml"
    path.write_text(ROSTER, "utf-16")
    return path


def names(batch):
    return [model["name"] for model in batch.view()["view"]["models"]]


@pytest.mark.parametrize(
    "make",
    [
        lambda **options: gymnasium.make("Skirmish/RatRace-v1", **options).unwrapped,
        lambda **options: gymnasium.make_vec("Skirmish/RatRace-v1", num_envs=2, **options),
        lambda **options: skirmish_gym.aec("ratrace", **options).unwrapped,
    ],
)
def test_an_environment_takes_rosters_and_warns_once(make, roster):
    with pytest.warns(RosterWarning, match='mine.yml:5: "Swrod" is unknown') as caught:
        env = make(forces=[roster, str(roster), {"warriors": [{"type": "ghoul"}]}])
    env.reset(seed=1)
    assert [str(warning.message).count("Swrod") for warning in caught] == [1]
    assert names(env.batch)[:3] == ["Jöst", "Jöst", "Ghoul"]
    env.close()


@pytest.mark.filterwarnings("ignore::skirmish_gym.RosterWarning")
def test_a_copy_needs_no_file(roster):
    with skirmish_gym.Env("ratrace", forces=roster) as env:
        roster.unlink()
        with pickle.loads(pickle.dumps(env)) as copy:
            copy.reset(seed=1)
            assert names(copy.batch)[0] == "Jöst"


def test_forces_can_be_configured_from_text_or_bytes():
    with Batch("ratrace") as batch:
        with pytest.warns(RosterWarning):
            batch.configure(forces=[ROSTER, b"warriors: [{type: zombie}]"])
        batch.reset(seed=1)
        assert names(batch)[:2] == ["Jöst", "Zombie"]


def test_a_bad_force_is_refused(tmp_path):
    with pytest.raises(FileNotFoundError):
        Batch("ratrace", forces=[tmp_path / "missing.ros"])
    with pytest.raises(RequestError, match="larger than the limit"):
        Batch("ratrace", forces=[b" " * (5 << 20)])

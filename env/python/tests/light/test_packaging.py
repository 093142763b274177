"""Each way of installing, into a fresh environment outside the checkout."""

import os
import shutil
import site
import sys
import venv
import zipfile

import pytest

from support import PACKAGE, REPOSITORY, run

USE = """
import importlib.metadata, sys, gymnasium
env = gymnasium.make("skirmish_gym:Skirmish/Assassin-v1")
env.reset(seed=1)
env.step(0)
import skirmish_gym._server
assert skirmish_gym.__file__.startswith(sys.argv[1]), skirmish_gym.__file__
assert skirmish_gym._server.binary().startswith(sys.argv[1]), skirmish_gym._server.binary()
assert not {"pettingzoo", "ray", "stable_baselines3", "torch"} & set(sys.modules)
"""


@pytest.fixture
def prefix(tmp_path):
    """A new environment that borrows this one's libraries, so that nothing is downloaded, but not its skirmish-gym."""
    prefix = tmp_path.resolve() / "venv"
    venv.create(prefix, symlinks=True)
    libraries = tmp_path / "libraries"
    libraries.mkdir()
    for entry in os.scandir(site.getsitepackages()[0]):
        if "skirmish" not in entry.name:
            (libraries / entry.name).symlink_to(entry.path)
    (next(prefix.glob("lib/*/site-packages")) / "borrowed.pth").write_text(f"{libraries}\n")
    return prefix


def install(prefix, *what, **options):
    run(prefix / "bin/python", "-m", "pip", "install", "--no-index", "--no-build-isolation", *what, **options)


def check(prefix):
    without_go = {"cwd": prefix, "env": {"PATH": str(prefix / "bin")}}
    assert "ratrace" in run("skirmish", "list", **without_go)
    assert "train" in run("skirmish-ray", "--help", **without_go)
    run(prefix / "bin/python", "-c", USE, prefix, cwd=prefix, env={"PATH": ""})


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built by way of an sdist, as a release is."""
    dist = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", dist, PACKAGE)
    (wheel,) = dist.glob("*.whl")
    return wheel


def test_the_wheel_is_for_one_platform_is_typed_and_requires_little(wheel):
    assert not wheel.name.endswith("-any.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert "skirmish_gym/py.typed" in archive.namelist()
        metadata = next(archive.read(name) for name in archive.namelist() if name.endswith("/METADATA")).decode()
    required = [line for line in metadata.splitlines() if line.startswith("Requires-Dist") and "extra ==" not in line]
    assert [line.split()[1].partition(">")[0] for line in required] == ["gymnasium", "msgpack", "numpy"]


def test_the_wheel_has_the_licence_of_go_and_of_each_module_in_its_program(wheel, tmp_path):
    with zipfile.ZipFile(wheel) as archive:
        paths = {name.rpartition("/")[2]: name for name in archive.namelist()}
        assert paths["THIRD_PARTY_NOTICES"].endswith(".dist-info/extra_metadata/THIRD_PARTY_NOTICES")
        notices = archive.read(paths["THIRD_PARTY_NOTICES"]).decode(errors="replace")  # they are copied as they are
        program = archive.extract(paths["skirmish"], tmp_path)
    (_, go), *lines = (line.split() for line in run("go", "version", "-m", program).splitlines())
    modules = [f"{line[1]} {line[2]}" for line in lines if line[0] == "dep"]
    assert any(module.startswith("github.com/spf13/cobra") for module in modules)
    assert [name for name in (go, *modules) if f"======== {name}: " not in notices] == []


def test_it_installs_from_the_wheel_with_no_go(wheel, prefix):
    install(prefix, wheel, env={"PATH": str(prefix / "bin")})
    check(prefix)


def test_it_installs_into_a_target_folder(wheel, prefix, tmp_path):
    target = tmp_path.resolve() / "target"
    install(prefix, "--no-deps", "--target", target, wheel)
    run(prefix / "bin/python", "-c", USE, target, cwd=prefix, env={"PYTHONPATH": str(target)})


def test_it_installs_from_the_checkout(prefix):
    install(prefix, "./env/python", cwd=REPOSITORY)
    check(prefix)


def test_it_installs_from_a_git_url(prefix, tmp_path):
    clone = tmp_path / "skirmish"  # of the working tree, which may be ahead of the last commit
    shutil.copytree(REPOSITORY, clone, ignore=shutil.ignore_patterns(".*", "bin", "runs", "node_modules"))
    run("git", "init", "--quiet", cwd=clone)
    run("git", "add", ".", cwd=clone)
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false")
    run("git", *identity, "commit", "--quiet", "--message", "Snapshot", cwd=clone)
    install(prefix, f"git+{clone.as_uri()}#subdirectory=env/python")
    check(prefix)

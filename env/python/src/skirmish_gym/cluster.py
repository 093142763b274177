"""Starts Ray, or joins a cluster. Needs the `ray` extra."""

import logging
import os
import secrets
import site
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ._errors import needs_extra

__all__ = ["connect"]

_PRIVATE = {
    "RAY_USAGE_STATS_ENABLED": "0",
    # Despite its name, this holds on Linux too: the node takes the loopback address, and listens only there. Otherwise
    # Ray finds its address by opening a socket towards a public DNS server.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
}


@contextmanager
def connect(address: str | None = None, *, cpus: int | None = None, gpus: int = 0) -> Iterator[None]:
    """Joins the Ray cluster at `address` for the length of a `with` block, or starts a local one and then stops it.

    A local Ray listens on loopback and contacts no other host: it has no dashboard, sends no usage statistics, and
    does not ask which cloud or TPU it is on. Its workers get an empty home directory. It uses `cpus`, by default all.
    """
    with needs_extra("ray"):
        import ray

    if ray.is_initialized():
        raise RuntimeError("this process is already connected to Ray")
    if address is not None and (cpus is not None or gpus):
        raise ValueError("cpus and gpus size a local Ray, and cannot be given with a cluster's address")
    with ExitStack() as stack:
        try:
            if address in (None, "local"):
                _start_local(stack, cpus, gpus)
            else:
                stack.callback(ray.shutdown)
                ray.init(address, logging_level=logging.WARNING)
        except Exception as error:  # Ray raises a plain Exception when a busy machine makes it late
            raise ConnectionError(f"could not {f'join {address}' if address else 'start Ray'}: {error}") from error
        yield


def _start_local(stack: ExitStack, cpus: int | None, gpus: int) -> None:
    import ray
    from ray._private import accelerators, ray_constants
    from ray._raylet import AuthenticationTokenLoader  # type: ignore[attr-defined]

    stack.enter_context(_variables(_PRIVATE))
    stack.callback(setattr, ray_constants, "ENABLE_RAY_CLUSTER", ray_constants.ENABLE_RAY_CLUSTER)
    ray_constants.ENABLE_RAY_CLUSTER = False  # Ray read its variable when it was imported

    # Even with usage statistics and the dashboard off, Ray asks three clouds' metadata services which one it is on,
    # unless ~/ray_bootstrap_config.yaml says so. That file has no other setting than HOME.
    home = stack.enter_context(tempfile.TemporaryDirectory(prefix="skirmish-ray-"))
    Path(home, "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")

    # Ray's processes would look for their token under that HOME, and this one under the real one.
    if not os.environ.keys() & {"RAY_AUTH_TOKEN", "RAY_AUTH_TOKEN_PATH"}:
        stack.enter_context(_variables({"RAY_AUTH_TOKEN": secrets.token_hex(32)}))
        AuthenticationTokenLoader.instance().reset_cache()
        stack.callback(AuthenticationTokenLoader.instance().reset_cache)

    stack.callback(ray.shutdown)
    with _variables({"HOME": home, "USERPROFILE": home, "PYTHONUSERBASE": site.getuserbase()}):
        ray.init(
            "local",
            num_cpus=cpus,
            num_gpus=gpus,
            # Ray looks for each accelerator that is not given a count, and asks a metadata service about TPUs.
            resources=dict.fromkeys(accelerators.get_all_accelerator_resource_names() - {"GPU"}, 0),
            include_dashboard=False,
            logging_level=logging.WARNING,
        )


@contextmanager
def _variables(values: dict[str, str]) -> Iterator[None]:
    before = {name: os.environ.get(name) for name in values}
    os.environ.update(values)
    try:
        yield
    finally:
        for name, value in before.items():
            if value is None:
                os.environ.pop(name, None)
            else:
                os.environ[name] = value

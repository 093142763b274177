"""Gymnasium's IDs."""

import re

import gymnasium

from . import _server, shipped
from ._batch import Batch
from ._connection import Connection


def register(program: _server.Program | None = None, *, address: str | None = None) -> list[str]:
    """Registers with Gymnasium the scenarios that a program, or the server at an address, adds, and returns their IDs.

    `holy_well` becomes `Skirmish/HolyWell-v0`, or has the version of its flat encoding if it has one.
    """
    # The program is pinned now, so that the IDs hold in any folder and whatever the variable later says.
    server = {"program": _server.binary(program)} if address is None else {"address": address}
    ids = []
    with Connection(address, program=program) as connection:
        for name in connection.hello["scenarios"]:
            with Batch(name, connection=connection) as probe:
                scenario, _, encoding = probe.spec.id.rpartition("-")
            if scenario == name and name not in shipped.IDS:  # a variant is given to its scenario's ID
                version = encoding if re.fullmatch(r"v\d+", encoding) else "v0"
                ids.append(f"Skirmish/{''.join(word.capitalize() for word in name.split('_'))}-{version}")
                _register(ids[-1], scenario=name if version == "v0" else probe.spec.id, **server)
    return ids


def register_shipped() -> None:
    for name, gymnasium_id in shipped.IDS.items():
        _register(gymnasium_id, scenario=f"{name}-{gymnasium_id.rpartition('-')[2]}")


def _register(gymnasium_id: str, **options: str) -> None:
    gymnasium.register(
        gymnasium_id, entry_point="skirmish_gym:Env", vector_entry_point="skirmish_gym:VectorEnv", kwargs=options
    )

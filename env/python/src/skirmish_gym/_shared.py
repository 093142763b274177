"""Memory that a local server writes large replies into, which saves copying them through the socket.

Each file is anonymous, so no other user can open it, and it goes when its last holder does, however that one ends.
"""

import mmap
import os
import sys
import weakref
from contextlib import suppress

MAX_FILES = 4
"""As many as the server keeps mapped. While the caller holds arrays in all of them, replies come as frames."""

MAX_ALIVE = 64
"""In the whole process, since arrays that outlive their connection hold a file, and with it two descriptors."""

LEAST_SIZE = 1 << 18
"""A smaller reply is copied sooner than it is mapped."""


class _File:
    def __init__(self, size: int) -> None:
        assert sys.platform == "linux"
        import fcntl

        self.descriptor = os.memfd_create("skirmish", os.MFD_CLOEXEC | os.MFD_ALLOW_SEALING)
        weakref.finalize(self, os.close, self.descriptor).atexit = False
        os.ftruncate(self.descriptor, size)
        fcntl.fcntl(self.descriptor, fcntl.F_ADD_SEALS, fcntl.F_SEAL_SHRINK)
        self.size = size
        self.leases: weakref.WeakSet[Lease] = weakref.WeakSet()
        _alive.add(self)


_alive: weakref.WeakSet[_File] = weakref.WeakSet()


class Lease:
    """Keeps a file for one reply, for as long as the request or any array of the reply is alive."""

    def __init__(self, file: _File) -> None:
        self._file = file
        self.descriptor = file.descriptor
        file.leases.add(self)

    def read(self, size: int) -> memoryview:
        # Copy on write, so that neither side of a fork sees what the other writes to an array.
        mapping = _Mapping(self.descriptor, size, access=mmap.ACCESS_COPY)
        mapping.lease = self
        return memoryview(mapping)


class _Mapping(mmap.mmap):
    lease: Lease


class Pool:
    """A connection's files."""

    def __init__(self) -> None:
        self._files: list[_File] = []

    def lease(self, size: int) -> Lease | None:
        """Returns a file of at least that size which nothing reads, if there can be one."""
        files = self._files
        for file in files:
            if not file.leases and file.size >= size:
                return Lease(file)
        files[:] = [file for file in files if file.leases]
        if len(files) < MAX_FILES and len(_alive) < MAX_ALIVE and hasattr(os, "memfd_create"):
            with suppress(OSError):  # a sandbox or a limit forbids it, and frames will do
                files.append(_File(size))
                return Lease(files[-1])
        return None

    def retire(self) -> None:
        """Never uses the present files again. Each lasts as long as its arrays."""
        self._files = []

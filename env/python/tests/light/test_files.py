import errno
import os
import stat

import pytest

from skirmish_gym._files import write_file, write_folder


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_new_files_obey_the_umask(tmp_path):
    before = os.umask(0o027)
    try:
        write_file(tmp_path / ("x" * 255), b"")
        write_folder(tmp_path / "run", {"file": b""})
    finally:
        os.umask(before)
    assert [mode(tmp_path / name) for name in ("x" * 255, "run", "run/file")] == [0o640, 0o750, 0o640]


def test_a_file_that_is_replaced_keeps_its_permissions_and_its_link(tmp_path):
    private, link = tmp_path / "private", tmp_path / "link"
    private.touch(0o600)
    link.symlink_to(private)
    write_file(link, b"new")
    assert (link.is_symlink(), private.read_bytes(), mode(private)) == (True, b"new", 0o600)


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with os.fdopen(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_file(tmp_path / "pipe", b"policy")
        assert reader.read() == b"policy"


def test_a_full_disk_leaves_what_was_there_and_nothing_else(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "old").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        write_file(tmp_path / "old", b"new")
    with pytest.raises(OSError, match="No space"):
        write_folder(tmp_path / "run", {"file": b"new"})
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]

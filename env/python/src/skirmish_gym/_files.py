"""Writes files whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path


def write_file(path: str | os.PathLike[str], data: bytes) -> None:
    """Like a plain write, it follows a link, keeps the permissions of a file that it replaces, and feeds a pipe."""
    target = Path(path)
    if target.exists() and not target.is_file():
        target.write_bytes(data)
        return
    target = target.resolve()
    draft = _draft(target)
    try:
        _create(draft, data, like=target)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """Writes a new folder. It fails rather than replace one that has anything in it."""
    with new_folder(folder) as draft:
        for name, data in files.items():
            _create(draft / name, data)


@contextmanager
def new_folder(folder: Path) -> Iterator[Path]:
    """Is `write_folder` for files that a library writes, in the hidden folder that it yields."""
    draft = _draft(folder)
    draft.mkdir(parents=True)
    try:
        yield draft
        for path in draft.rglob("*"):
            if path.is_file():
                with path.open("rb+") as file:
                    os.fsync(file.fileno())
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def check_writable(folder: Path) -> None:
    """Makes a folder if need be, and raises the error that writing a file in it would."""
    draft = _draft(folder / "probe")
    try:
        _create(draft, b"\n")
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(folder)) from None
    draft.unlink()


def _draft(target: Path) -> Path:
    return target.with_name(f".{secrets.token_hex(8)}.partial")


def _create(path: Path, data: bytes, like: Path | None = None) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        if like and like.exists():
            shutil.copymode(like, path)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())

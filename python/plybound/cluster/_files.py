"""Keeps files from being lost to a crash or to another manager."""

import os
import sys
from pathlib import Path


def lock(descriptor: int) -> bool:
    """Whether no other process holds it."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        except OSError:
            # Some cluster file systems have no locks.
            pass
    return True


def sync_names(folder: Path) -> None:
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def replace(path: Path, text: str, draft: Path) -> None:
    """Writes `path` whole or not at all, by way of `draft`."""
    draft.unlink(missing_ok=True)
    try:
        with draft.open("xb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)

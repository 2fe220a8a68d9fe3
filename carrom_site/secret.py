"""The secret key that an installation makes for itself."""

import os
import secrets
import tempfile
from pathlib import Path

from filelock import FileLock


def stored_key(path: Path) -> str:
    """Read the key at `path`, making it on first use. Processes that race get the same key."""
    if not path.exists():  # otherwise with no lock, whose file a full disk may have no room for
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                _make(path)
    return path.read_text("utf-8").strip()


def _make(path: Path) -> None:
    """The draft is private to this user, and takes the key's name only once it is whole."""
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
        draft.write(secrets.token_urlsafe(50).encode())
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(path)

"""Replacing a file so that a crash leaves either the old content or the new."""

import os
import tempfile
from pathlib import Path


def replace_file(path: Path, content: bytes, *, secret: bool = False) -> None:
    """Write ``content`` to ``path`` atomically. Only its owner may read a ``secret`` file."""
    target = path.resolve()  # A link keeps pointing at the file.
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".truc-") as folder:
            draft = Path(folder) / target.name
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if secret:
                draft.chmod(0o600)
            elif target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error

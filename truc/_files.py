"""Writing files safely: whole or not at all, and never over what something else has written.

Every ``OSError`` raised here has the caller's path as its ``filename``.
"""

import errno
import os
import stat
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

_T = TypeVar("_T")
#: Seconds to wait, each time, for another program to let go of a file.
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.6)


def require_free(path: Path) -> None:
    """Fail now as :func:`write_file` would fail later, so that no work is done in vain.

    Raises:
        FileExistsError: Something is at ``path``.
        OSError: Its folder is missing or cannot be written to, or it is a looping link.
    """
    with _draft(path, b"") as (_, target), suppress(FileNotFoundError):
        target.stat()
        raise _error(errno.EEXIST)


def write_file(
    path: Path, content: bytes, *, over: bytes | None = None, secret: bool = False
) -> None:
    """Write a file so that a crash leaves either all of ``content`` or what was there before.

    A crash may also leave a hidden draft beside it, which the next write of that file removes.

    Args:
        path: Where. A link is followed, and goes on pointing at the file.
        content: What to write.
        over: What the caller last wrote or read there, which is all that may be replaced.
        secret: Whether only the file's owner may read it. Windows has no such mode: there a file
            is as private as its folder.

    Raises:
        FileExistsError: The file holds anything but ``over``, or is read-only. It is left alone.
    """
    if over is not None and _patiently(lambda: _is_replaceable(path, content)):
        return  # Nothing has changed, or Ctrl-C came before the caller knew that it was written.
    with _draft(path, content, 0o600 if secret else 0o666) as (draft, target):
        _patiently(lambda: _place(draft, target, over))
        # Any other draft of this file is dead, or its writer would be refused now.
        with suppress(OSError):
            for left in target.parent.glob(_draft_name(target, "?" * 16)):
                left.unlink()
        _sync_folder(target.parent)


def remove_file(path: Path, content: bytes) -> None:
    """Remove a file that the caller wrote, unless it is now read-only or not this ``content``."""
    if _patiently(lambda: _is_replaceable(path, content)):
        _patiently(path.unlink)


def _patiently(step: Callable[[], _T]) -> _T:
    """Windows denies access to a file while another program, such as a virus scanner, has it."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return step()
        time.sleep(pause)
    return step()


def _place(draft: Path, target: Path, over: bytes | None) -> None:
    if over is not None and _is_replaceable(target, over):
        draft.replace(target)
    else:
        _create(target, draft)


def _is_replaceable(path: Path, content: bytes) -> bool:
    try:
        found = path.stat()
    except FileNotFoundError:
        return False
    is_writable = bool(found.st_mode & stat.S_IWUSR) and os.access(path, os.W_OK)
    return is_writable and found.st_size == len(content) and path.read_bytes() == content


def _create(target: Path, draft: Path) -> None:
    """Give the draft a name that is free. Unlike renaming, a hard link refuses one that is not."""
    try:
        os.link(draft, target)
    except OSError:  # Or else the disk has no hard links, as on most memory sticks.
        if os.path.lexists(target):
            raise _error(errno.EEXIST) from None
        draft.rename(target)


def _sync_folder(folder: Path) -> None:
    """Make a new name survive a power cut. Windows and some network disks have no way to."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def _draft(path: Path, content: bytes, mode: int = 0o600) -> Iterator[tuple[Path, Path]]:
    """A temporary file that holds ``content`` on disk, and the file beside it that is meant."""
    try:
        target = Path(os.path.realpath(path))
        draft = target.parent / _draft_name(target, os.urandom(8).hex())
        try:
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            yield draft, target
        finally:
            with suppress(OSError):
                draft.unlink()
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error


def _draft_name(target: Path, unique: str) -> str:
    """It tells the target by a checksum, since the target's own name may be as long as any can."""
    return f".truc-{zlib.crc32(os.fsencode(target.name)):08x}-{unique}"


def _error(code: int) -> OSError:
    return OSError(code, os.strerror(code))

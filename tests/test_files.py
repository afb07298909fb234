"""A file is written whole or not at all, and never over somebody else's."""

import errno
import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from tests.platforms import WINDOWS, needs_links, needs_modes
from truc._files import remove_file, require_free, write_file


@pytest.fixture(params=["hard links", "no hard links"])
def path(request, tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    if request.param == "no hard links":
        monkeypatch.setattr("os.link", refuse)
    return tmp_path / "file"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_file_is_made_then_replaced_then_removed(path):
    require_free(path)
    assert contents(path.parent) == {}
    write_file(path, b"one")
    write_file(path, b"two", over=b"one")
    assert contents(path.parent) == {"file": b"two"}
    remove_file(path, b"two")
    assert contents(path.parent) == {}


@pytest.mark.parametrize("over", [None, b"ours"])
@pytest.mark.parametrize("theirs", [b"", b"mine", b"precious"])
def test_somebody_else_s_file_is_left_alone(path, theirs, over):
    path.write_bytes(theirs)
    with pytest.raises(FileExistsError) as caught:
        write_file(path, b"new", over=over)
    remove_file(path, b"ours")
    assert (caught.value.filename, contents(path.parent)) == (str(path), {"file": theirs})


def test_so_is_one_that_appears_while_ours_is_written(path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: path.write_bytes(b"precious"))
    with pytest.raises(FileExistsError):
        write_file(path, b"new")
    assert contents(path.parent) == {"file": b"precious"}


def test_so_is_our_own_once_it_is_read_only(path):
    write_file(path, b"ours")
    path.chmod(0o444)
    with pytest.raises(FileExistsError):
        write_file(path, b"new", over=b"ours")
    remove_file(path, b"ours")
    assert contents(path.parent) == {"file": b"ours"}


def test_the_content_is_on_disk_before_its_name_and_then_the_folder_is_synced(path, monkeypatch):
    synced = []

    def note(descriptor):
        is_folder = stat.S_ISDIR(os.fstat(descriptor).st_mode)
        synced.append(("folder" if is_folder else "file", path.exists() and path.read_bytes()))

    monkeypatch.setattr("os.fsync", note)
    write_file(path, b"whole")
    assert synced == [("file", False), *[("folder", b"whole")] * (not WINDOWS)]


@pytest.mark.parametrize("over", [None, b"one"])
def test_the_draft_of_a_killed_writer_goes_at_the_next_write_of_that_file(path, over):
    if over:
        write_file(path, over)
    killed = "import os, sys, pathlib, truc._files as f; os.fsync = lambda _: os._exit(0)\n"
    killed += "f.write_file(pathlib.Path(sys.argv[1]), sys.argv[2].encode())"
    for target, content in (path, "dead"), (path.with_name("other"), "another's"):
        subprocess.run([sys.executable, "-c", killed, target, content], check=True)
    assert b"dead" in contents(path.parent).values()
    write_file(path, b"two", over=over)
    assert sorted(contents(path.parent).values()) == [b"another's", b"two"]


def test_of_two_writers_at_once_the_later_is_refused(path, monkeypatch):
    def the_other_finishes(_):
        monkeypatch.setattr("os.fsync", lambda _: None)
        write_file(path, b"theirs", over=b"one")

    write_file(path, b"one")
    monkeypatch.setattr("os.fsync", the_other_finishes)
    with pytest.raises(FileExistsError):
        write_file(path, b"ours", over=b"one")
    assert contents(path.parent) == {"file": b"theirs"}


def test_a_file_that_another_program_has_open_for_a_moment_is_still_replaced(path, monkeypatch):
    write_file(path, b"one")
    with path.open("rb") as scanner:
        monkeypatch.setattr("time.sleep", lambda _: scanner.close())
        write_file(path, b"two", over=b"one")
    assert contents(path.parent) == {"file": b"two"}


def denied(*_):
    raise PermissionError(errno.EACCES, "Access is denied")


def test_what_that_program_writes_meanwhile_is_left_alone(path, monkeypatch):
    write_file(path, b"one")
    monkeypatch.setattr("os.replace", denied)
    monkeypatch.setattr("time.sleep", lambda _: path.write_bytes(b"its own"))
    with pytest.raises(FileExistsError):
        write_file(path, b"two", over=b"one")
    assert contents(path.parent) == {"file": b"its own"}


def test_it_is_waited_for_only_a_few_seconds(path, monkeypatch):
    write_file(path, b"one")
    monkeypatch.setattr("os.replace", denied)
    monkeypatch.setattr("time.sleep", (pauses := []).append)
    with pytest.raises(PermissionError):
        write_file(path, b"two", over=b"one")
    assert (2 < sum(pauses) < 5, contents(path.parent)) == (True, {"file": b"one"})


@needs_links
def test_a_link_goes_on_pointing_at_the_file(path):
    (link := path.with_name("link")).symlink_to(path)
    write_file(link, b"one")
    write_file(link, b"two", over=b"one")
    assert (link.is_symlink(), path.read_bytes()) == (True, b"two")


@needs_modes
def test_only_its_owner_reads_a_secret(path):
    write_file(path, b"hands", secret=True)
    (usual := path.with_name("usual")).touch()
    write_file(public := path.with_name("public"), b"record")
    assert (path.stat().st_mode & 0o077, public.stat().st_mode) == (0, usual.stat().st_mode)


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("taken", errno.EEXIST),
        (".", errno.EEXIST),
        ("no/where", errno.ENOENT),
        ("taken/below", errno.ENOENT if WINDOWS else errno.ENOTDIR),
        pytest.param("loop", errno.ELOOP, marks=needs_links),
        ("what?", errno.EINVAL) if WINDOWS else ("x" * 300, errno.ENAMETOOLONG),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_path_that_will_not_do_is_refused_at_once(tmp_path, monkeypatch, name, code):
    monkeypatch.chdir(tmp_path)
    Path("taken").touch()
    if name == "loop":
        Path("loop").symlink_to("loop")
    with pytest.raises(OSError, match=f"Errno {code}") as caught:
        require_free(Path(name))
    assert caught.value.filename == str(Path(name))

"""Atomic file writes."""

import errno
import os
import sys
from pathlib import Path

import pytest

from teeter.errors import InputError
from teeter.files import write_atomically

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs links, modes and pipes")


@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
@pytest.mark.parametrize("step", ["os.fsync", "os.replace", "shutil.copymode"])
def test_failed_write_preserves_the_file_and_removes_the_temporary_file(
    tmp_path, monkeypatch, step, error
):
    def fail(*_arguments):
        raise error

    (file := tmp_path / "a.png").write_bytes(b"old")
    monkeypatch.setattr(step, fail)
    with pytest.raises(InputError if isinstance(error, OSError) else KeyboardInterrupt):
        write_atomically(file, b"new")
    assert (list(tmp_path.iterdir()), file.read_bytes()) == ([file], b"old")


def test_read_only_directory_error_names_the_target_file(tmp_path, monkeypatch):
    def raise_permission_error(path, _mode):  # a mode would not stop root, or anyone on Windows
        raise PermissionError(errno.EACCES, "Permission denied", str(path))

    monkeypatch.setattr(Path, "open", raise_permission_error)
    with pytest.raises(InputError, match=r"a\.png: Permission denied\. Check that its folder"):
        write_atomically(tmp_path / "a.png", b"new")


@posix_only
def test_write_preserves_symlink_and_permissions(tmp_path):
    (real := tmp_path / ("long" * 63)).write_bytes(b"old")
    real.chmod(0o640)
    (link := tmp_path / "link").symlink_to(real)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (b"new", 0o640)


@posix_only
def test_only_a_regular_file_is_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(InputError, match="not an ordinary file"):
        write_atomically(pipe, b"new")
    assert pipe.is_fifo()

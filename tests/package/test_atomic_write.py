"""A failure or a kill at any point loses no data, and the next run cleans up."""

import errno
import itertools
import os
import shutil
import socket
import subprocess
import time
import urllib.request
from contextlib import suppress
from pathlib import Path

import pytest

from teeter.errors import InputError
from teeter.package import find_drift, write_output
from teeter.package.atomic_write import write_files
from tests.package.directory_helpers import read_all_files, read_files_except_manifest
from tests.tools import require_tool

OLD = {"init.luau": b"1", "Model.rbxm": b"\0old", "A/Gone.luau": b"gone"}
NEW = {"init.luau": b"2", "Model.rbxm": b"\0new", "B/New.luau": b"new"}
LATER = {"init.luau": b"3", "Model.rbxm": b"\0later"}
USER_FILES = {"Mine.luau": b"mine"}


def hook_file_system_writes(monkeypatch, action):
    """Call `action` before each operation that changes the disk, but not for its own."""
    busy = []

    def hooked(function):
        def call(*arguments, **options):
            if not busy:
                busy.append(True)
                try:
                    action()
                finally:
                    busy.clear()
            return function(*arguments, **options)

        return call

    for name in ("mkdir", "rename", "replace", "rmdir", "unlink"):
        monkeypatch.setattr(os, name, hooked(getattr(os, name)))
    monkeypatch.setattr(Path, "write_bytes", hooked(Path.write_bytes))


def snapshot_each_kill_point(tmp_path, monkeypatch, earlier, files, user_files):
    """A kill runs no clean-up, so what it leaves is the disk as it was at that moment."""
    game, copies = tmp_path / "game", []
    write_files(game / "out", user_files)
    write_output(game / "out", earlier)

    def copy():
        copies.append(shutil.copytree(game, tmp_path / f"killed-{len(copies)}") / "out")

    with monkeypatch.context() as patch:
        hook_file_system_writes(patch, copy)
        write_output(game / "out", files)
    assert len(copies) > 5
    return copies


def assert_next_run_cleans_up(out, user_files):
    write_output(out, LATER)
    assert read_files_except_manifest(out) == LATER | user_files
    assert list(out.parent.iterdir()) == [out]


def test_a_kill_leaves_one_changed_file_old_or_new(tmp_path, monkeypatch):
    retuned = OLD | {"init.luau": b"2"}
    for out in snapshot_each_kill_point(tmp_path, monkeypatch, OLD, retuned, USER_FILES):
        assert read_files_except_manifest(out) in (OLD | USER_FILES, retuned | USER_FILES)
        assert_next_run_cleans_up(out, USER_FILES)


@pytest.mark.parametrize("user_files", [{}, USER_FILES])
def test_kill_leaves_no_partial_file_and_mixed_versions_are_reported(
    tmp_path, monkeypatch, user_files
):
    for out in snapshot_each_kill_point(tmp_path, monkeypatch, OLD, NEW, user_files):
        assert (
            read_files_except_manifest(out).items()
            <= OLD.items() | NEW.items() | user_files.items()
        )
        assert (
            read_files_except_manifest(out).keys() >= (OLD.keys() & NEW.keys()) | user_files.keys()
        )
        assert bool(find_drift(out, NEW)) == (read_files_except_manifest(out) != NEW | user_files)
        assert_next_run_cleans_up(out, user_files)


@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
def test_a_failure_at_any_step_is_rolled_back(tmp_path, monkeypatch, error):
    rolled_back = 0
    for step in itertools.count():
        out, countdown = tmp_path / str(step) / "out", iter(range(step, -1, -1))
        write_output(out, OLD)
        before = read_all_files(out)

        def fail_once(countdown=countdown):
            if next(countdown, None) == 0:
                raise error

        with monkeypatch.context() as patch:
            hook_file_system_writes(patch, fail_once)
            try:
                write_output(out, NEW)
            except InputError:
                assert read_all_files(out) == before
            except KeyboardInterrupt:
                assert read_files_except_manifest(out) in (OLD, NEW)
            else:
                assert read_files_except_manifest(out) == NEW
        rolled_back += read_all_files(out) == before
        if next(countdown, None) is not None:
            break
    assert rolled_back > 5


def test_a_running_rojo_serve_follows_an_upgrade(tmp_path):
    out, project = tmp_path / "src" / "Teeter", b'{"name": "Game", "tree": {"$path": "src"}}'
    write_files(tmp_path, {"default.project.json": project})
    write_output(out, {"init.luau": b"-- first", "Retired/Deep/Gone.luau": b"-- first"})
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])

    def wait_for(present, absent):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _ in range(200):
            assert rojo.poll() is None, "Rojo crashed"
            with suppress(OSError), direct.open(f"http://127.0.0.1:{port}/show-instances") as page:
                text = page.read().decode()
                if present in text and absent not in text:
                    return
            time.sleep(0.1)
        pytest.fail(f"Rojo never showed {present!r} without {absent!r}")

    command = [require_tool("rojo"), "serve", "--address", "127.0.0.1", "--port", port]
    with subprocess.Popen(command, cwd=tmp_path) as rojo:
        try:
            wait_for("-- first", "-- second")
            write_output(out, {"init.luau": b"-- second", "Added/New.luau": b"-- second"})
            wait_for("Added", "Retired")
            write_output(out, {"init.luau": b"-- third", "Added/New.luau": b"-- third"})
            wait_for("-- third", "-- second")
        finally:
            rojo.kill()

"""The downloads in dist/ match a build of the current sources."""

import gzip
import io
import runpy
import tarfile
from pathlib import Path

import pytest

from teeter.config import parse_config
from teeter.errors import CheckFailed
from teeter.package.npm import build_npm_tarball
from tests.tools import require_tool

ROOT = Path(__file__).parents[2]
downloads = runpy.run_path(str(ROOT / "scripts/write-dist"))["files"]


def decompress_tarball(name, content):
    """Builds of zlib compress the same bytes differently, so tarballs compare decompressed."""
    return gzip.decompress(content) if name.endswith(".tgz") else content


def test_the_downloads_are_not_stale():
    require_tool("rojo")
    paths = [*ROOT.glob("dist/*.rbx*"), *ROOT.glob("dist/*.tgz")]
    actual = {f"dist/{p.name}": decompress_tarball(p.name, p.read_bytes()) for p in paths}
    expected = {name: decompress_tarball(name, content) for name, content in downloads().items()}
    assert sum(name.endswith(".tgz") for name in expected) == 1
    stale = sorted(name for name in actual | expected if actual.get(name) != expected.get(name))
    assert stale == [], "run `python scripts/write-dist`, with the Rojo that rokit.toml names"


def test_tarball_bytes_depend_on_neither_time_nor_system_nor_file_order():
    config, package = parse_config(""), {"init.luau": b"return 1", "A.luau": b"return 2"}
    [tarball] = build_npm_tarball(config, package).values()
    assert [tarball] == [*build_npm_tarball(config, dict(reversed(package.items()))).values()]
    # RFC 1952: no flags, a modification time of 0, maximum compression, an unknown system.
    assert tarball[:10] == bytes.fromhex("1f8b 08 00 00000000 02 ff")
    with tarfile.open(fileobj=io.BytesIO(tarball)) as archive:
        assert {(entry.mtime, entry.uid, entry.uname) for entry in archive} == {(0, 0, "")}


def test_missing_rojo_error_includes_install_instructions(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(CheckFailed, match="install-tools rojo"):
        downloads()

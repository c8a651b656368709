"""Builds the npm tarball for roblox-ts: the package and its typings."""

import gzip
import io
import tarfile

from ..config import Config
from .public.typescript import build_typings_context
from .templates import TEMPLATES, Files, prefix_paths, render_directory

# A roblox-ts project syncs and trusts this one scope unless it is told of others.
NAME = "@rbxts/teeter"


def render_npm_files(config: Config, package: Files) -> Files:
    """Return the contents of `node_modules/@rbxts/teeter`."""
    context = {"name": NAME, "package": config.package, **build_typings_context(config)}
    licence = (TEMPLATES / "wally/LICENSE").read_text(encoding="utf-8").encode()
    files = render_directory(TEMPLATES / "npm", context) | {"LICENSE": licence}
    return files | prefix_paths("Teeter", package)


def build_npm_tarball(config: Config, package: Files) -> Files:
    """Return the tarball, keyed by its file name. It holds no timestamps."""
    archive = io.BytesIO()
    # Unlike `gzip.compress`, GzipFile writes the same header on every system and Python version.
    with (
        gzip.GzipFile(fileobj=archive, mode="wb", mtime=0) as compressed,
        tarfile.open(fileobj=compressed, mode="w") as tar,
    ):
        for name, content in sorted(
            prefix_paths("package", render_npm_files(config, package)).items()
        ):
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            tar.addfile(entry, io.BytesIO(content))
    return {get_tarball_name(config): archive.getvalue()}


def get_tarball_name(config: Config) -> str:
    """Return the file name that `npm pack` would use for the version in `config`."""
    return f"{NAME[1:].replace('/', '-')}-{config.package.version}.tgz"

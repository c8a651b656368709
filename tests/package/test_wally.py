"""The package as real Wally zips it, and installs it from a registry on loopback."""

import io
import json
import os
import subprocess
import threading
import tomllib
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest

from teeter.config import parse_config
from teeter.package import build_artifacts, render_package
from teeter.package.atomic_write import write_files
from teeter.package.render import render_wally_project
from teeter.package.tools import run_wally_package
from tests.package.directory_helpers import read_all_files
from tests.tools import require_tool

ROOT = Path(__file__).parents[2]
CONFIG = parse_config('[package]\nname = "studio/reactions"\nversion = "1.2.3"\n')
PROJECT_FILE_NAMES = {"LICENSE", "default.project.json", "wally.toml"}


def read_zip_files(archive):
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist() if not name.endswith("/")}


@pytest.fixture(scope="module")
def package():
    return render_package(CONFIG)


@pytest.fixture(scope="module")
def built(package):
    require_tool("wally")
    return build_artifacts(CONFIG, package).files


@pytest.fixture
def api(tmp_path):
    """The address of a server for the files under `tmp_path / "api"`."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "api")
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_the_files_at_the_top_of_the_repository_match_their_templates():
    for name, content in render_wally_project(parse_config("")).items():
        assert (ROOT / name).read_text(encoding="utf-8") == content.decode(), name


def test_description_is_escaped_in_wally_toml(tmp_path):
    text = 'a "quote", {{ braces }}, ]], \\, é\n\t[dependencies]'
    config = parse_config(f"[package]\ndescription = {json.dumps(text)}\n")
    files = render_wally_project(config)
    assert tomllib.loads(files["wally.toml"].decode())["package"]["description"] == text
    require_tool("wally")
    write_files(tmp_path / "project", files)
    assert (
        read_zip_files(run_wally_package(tmp_path / "project", tmp_path / "x.zip")).keys()
        == PROJECT_FILE_NAMES
    )


def test_the_zip_holds_the_package_and_three_files_beside_it(built, package):
    files = read_zip_files(built["studio_reactions@1.2.3.zip"])
    assert files.keys() == PROJECT_FILE_NAMES | {f"luau_out/{name}" for name in package}


def test_the_repository_itself_packages_to_the_same_names(package, tmp_path):
    require_tool("wally")
    files = read_zip_files(run_wally_package(ROOT, tmp_path / "repository.zip"))
    assert files.keys() == PROJECT_FILE_NAMES | {f"luau_out/{name}" for name in package}


def test_installed_package_is_at_the_path_of_its_wally_link(built, package, api, tmp_path):
    wally, rojo = require_tool("wally"), require_tool("rojo")
    index, game = tmp_path / "index", tmp_path / "game"
    manifest = tomllib.loads(built["package/wally.toml"].decode())
    manifest["package"]["registry"] = index.as_uri()
    files = {
        "api/v1/package-contents/studio/reactions/1.2.3": built["studio_reactions@1.2.3.zip"],
        "index/config.json": json.dumps({"api": api}).encode(),
        "index/studio/reactions": json.dumps(manifest).encode(),
        "game/default.project.json": b'{"name": "Packages", "tree": {"$path": "Packages"}}',
        "game/wally.toml": f"""
            [package]
            name = "studio/game"
            version = "0.1.0"
            registry = "{index.as_uri()}"
            realm = "shared"
            [dependencies]
            Teeter = "studio/reactions@1.2.3"
        """.encode(),
    }
    write_files(tmp_path, files)
    git = [require_tool("git"), "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for step in ("init -q -b main", "add .", "commit -q --no-gpg-sign -m Index"):
        subprocess.run([*git, *step.split()], cwd=index, check=True)

    isolated = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "no_proxy": "127.0.0.1"}
    subprocess.run([wally, "install"], cwd=game, env=os.environ | isolated, check=True)

    assert (
        read_all_files(game / "Packages/_Index/studio_reactions@1.2.3/reactions/luau_out")
        == package
    )
    link = (game / "Packages/Teeter.lua").read_text()
    assert '_Index["studio_reactions@1.2.3"]["reactions"]' in link
    node = json.loads(subprocess.check_output([rojo, "sourcemap"], cwd=game))
    for name in ("_Index", "studio_reactions@1.2.3", "reactions"):
        node = next(child for child in node["children"] if child["name"] == name)
    assert node["className"] == "ModuleScript"
    assert [child["name"] for child in node["children"]] == ["_Internal"]

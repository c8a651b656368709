"""The built wheel, installed and used away from the checkout."""

import json
import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from teeter.config import load_config
from teeter.package import render_package
from tests.package.directory_helpers import read_files_except_manifest

ROOT = Path(__file__).parents[2]


def test_init_and_build_work_from_the_wheel_with_no_roblox_tool(tmp_path):
    home, game = tmp_path / "venv", tmp_path / "a game é"
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def run(*command, cwd=tmp_path):
        done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
    venv.create(home, symlinks=os.name != "nt")
    install = ["install", "--no-index", "--no-deps", "--no-compile", *tmp_path.glob("*.whl")]
    run(sys.executable, "-m", "pip", "--python", home, *install)
    # Borrow the dependencies, so that no network is needed. The wheel's own Teeter comes first,
    # and an editable install is not followed from a folder that is added this way.
    borrowed = [path for path in sys.path if path.endswith(("site-packages", "dist-packages"))]
    Path(paths["purelib"], "borrowed.pth").write_text("\n".join(borrowed), encoding="utf-8")

    environment["PATH"] = paths["scripts"]
    teeter = Path(paths["scripts"], "teeter")
    game.mkdir()
    run(teeter, "init", cwd=game)
    result = json.loads(run(teeter, "build", "--json", cwd=game))

    assert result["left_out"].keys() == {"rojo", "wally"}
    assert (game / "build/Teeter.rbxmx").is_file()
    assert (game / "build/package/LICENSE").is_file()
    assert Path(paths["purelib"], "teeter/selftest/StudioLauncher.luau").is_file()
    assert read_files_except_manifest(
        game / "build/Showcase/battlegrounds"
    ) == read_files_except_manifest(ROOT / "examples/battlegrounds")
    package = render_package(load_config(game / "teeter.toml"))
    assert (
        read_files_except_manifest(game / "luau_out")
        == read_files_except_manifest(game / "build/package/luau_out")
        == package
    )

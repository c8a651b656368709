"""A small roblox-ts game installs the tarball, goes through the real compiler, and is played."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from teeter.config import parse_config
from teeter.package import render_package
from teeter.package.atomic_write import write_files
from teeter.package.npm import build_npm_tarball
from teeter.package.tools import run_rojo_build
from tests.docs.manual import blocks
from tests.tools import require_tool

HERE = Path(__file__).parent
CONFIG = parse_config('[poise.Boss]\nMaxPoise = 400\n[presets."Odd \\"name\\" */"]\n')


def run(folder, program, *arguments):
    command = [require_tool(program), *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")


def install(game, *packages):
    options = ["--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund"]
    require_tool("node")
    return run(game, "npm", "install", *options, *packages)


def compile_game(game):
    return run(game, "node", "node_modules/roblox-ts/out/CLI/cli.js")


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("typescript")
    game = shutil.copytree(HERE / "game", folder / "game")
    if (compiler := install(game)).returncode != 0:
        pytest.fail(f"Check that npm can reach its registry:\n{compiler.stderr}", pytrace=False)
    tarball = build_npm_tarball(CONFIG, render_package(CONFIG))
    write_files(folder, tarball)
    installed = install(game, *(folder / name for name in tarball))
    assert installed.returncode == 0, installed.stderr
    return game


def test_the_game_compiles_and_its_dummy_falls_and_gets_up_on_a_client(game):
    lune, _ = require_tool("lune"), require_tool("rojo")
    for place, example in enumerate(code for page in blocks("ts").values() for code in page):
        (game / f"src/shared/manual{place}.ts").write_text(example, encoding="utf-8")
    compiled = compile_game(game)
    assert compiled.returncode == 0, compiled.stdout + compiled.stderr
    run_rojo_build(game, game / "game.rbxl")
    command = [lune, "run", HERE / "play", game / "game.rbxl"]
    played = subprocess.run(command, cwd=HERE.parents[1], capture_output=True, encoding="utf-8")
    assert played.returncode == 0, played.stdout + played.stderr
    printed = json.loads(played.stdout)
    assert printed["server"] == [
        "range 0, missteps 0.75",
        "Crack by 5",
        "connected false, first tier Crack",
        "Held with 300",
        "disturbed true",
        "Broke Knockdown, down true",
        "Dummy can act true",
    ]
    assert printed["client"] == [
        "Dummy is Staggering",
        "Dummy is Ragdoll",
        "saw Dummy fall",
        "Dummy is Recovering",
        "Dummy is Idle",
    ]


def test_the_typings_are_sound_and_refuse_mistakes(game):
    shutil.copy(HERE / "mistakes.ts", game / "src")
    try:
        checked = run(game, "node", "node_modules/typescript/bin/tsc", "--noEmit")
    finally:
        (game / "src/mistakes.ts").unlink()
    faults = set(re.findall(r"^(\S+)\((\d+),\d+\): error", checked.stdout, re.M))
    lines = (HERE / "mistakes.ts").read_text(encoding="utf-8").splitlines()
    refused = [str(number) for number, line in enumerate(lines, 1) if line.endswith("// refused")]
    ours = {fault for fault in faults if "teeter" in fault[0] or fault[0].startswith("src")}
    assert ours == {("src/mistakes.ts", number) for number in refused}, checked.stdout

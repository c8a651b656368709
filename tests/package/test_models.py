"""The model files and places, as real Rojo builds them and real Lune reads them."""

import json
import subprocess
from pathlib import Path

import pytest

from teeter.config import parse_config
from teeter.errors import CheckFailed
from teeter.package import build, build_artifacts, render_package, write_output
from teeter.package.atomic_write import write_files
from teeter.package.rbxmx import serialize_model_xml
from teeter.package.tools import run_rojo_build
from tests.tools import require_tool

CONFIG = parse_config("[poise.Boss]\nMaxPoise = 400\n")
PROJECT = b'{"name": "Teeter", "tree": {"$path": "out"}}'


def read_model(*files):
    reader = Path(__file__).with_name("read_model.luau")
    command = [require_tool("lune"), "run", reader, *files]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.fixture(scope="module")
def package():
    return render_package(CONFIG)


@pytest.fixture(scope="module")
def built(package, tmp_path_factory):
    require_tool("rojo")
    directory = tmp_path_factory.mktemp("build")
    write_output(directory, build_artifacts(CONFIG, package).files)
    return directory


def test_rojo_model_contains_exactly_the_modules_and_start_script(built, package):
    tree = read_model(built / "Teeter.rbxm")
    assert tree.pop("Teeter/StartOnClients")["class"] == "Script"
    sources = {path: node["source"] for path, node in tree.items() if node["class"] != "Folder"}
    assert sources == {
        f"Teeter/{name}".removesuffix(".luau").removesuffix("/init"): content.decode()
        for name, content in package.items()
    }
    assert {node["class"] for node in tree.values()} == {"Folder", "ModuleScript"}


def test_xml_model_matches_rojo_model(built):
    assert read_model(built / "Teeter.rbxmx") == read_model(built / "Teeter.rbxm")


@pytest.mark.parametrize("model", ["Teeter.rbxm", "Teeter.rbxmx"])
def test_the_modules_in_a_model_run(built, package, model, tmp_path):
    modules = [name.removesuffix(".luau") for name in package if "/Model/" in name]
    script = "".join(f'require("./Teeter/{module}")\n' for module in modules)
    script += """
        local Poise = require("./Teeter/_Internal/Poise")
        local Tuning = require("./Teeter/_Internal/Tuning")
        local boss = Poise.new("Boss")
        local icy = Tuning.RegisterPreset("Icy", "Default", { MisstepChance = 0.75 })
        return { boss:AddPoiseDamage(399).Outcome, boss:AddPoiseDamage(21), icy.MisstepChance }
    """
    (tmp_path / "Use.luau").write_text(script)
    first, second, misstep_chance = read_model(built / model, tmp_path / "Use.luau")
    assert (first, second["TierName"], second["Overshoot"]) == ("Held", "Stagger", 20)
    assert misstep_chance == 0.75


def test_model_writers_agree_on_special_characters_and_manifest(tmp_path):
    require_tool("rojo")
    files = {
        "init.luau": '\n\t-- ]]> <a href="x"> &amp; é 😀 \n\n'.encode(),
        "Empty.luau": b"",
        "Nested/init.luau": b"return 1\n",
        "Nested/Plain/R&D.luau": b"return 2",
    }
    write_output(tmp_path / "out", files)
    write_files(
        tmp_path, {"default.project.json": PROJECT, "a.rbxmx": serialize_model_xml("Teeter", files)}
    )
    run_rojo_build(tmp_path, tmp_path / "b.rbxm")
    tree = read_model(tmp_path / "a.rbxmx")
    assert tree == read_model(tmp_path / "b.rbxm")
    assert tree["Teeter"]["source"].encode() == files["init.luau"]


def test_place_rebuilds_identically_from_its_emitted_sources(package, tmp_path, monkeypatch):
    require_tool("rojo")
    storage = {"Teeter": {"$path": "../package"}, "Arena": {"$path": "src"}}
    project = {"name": "Arena", "tree": {"$className": "DataModel", "ReplicatedStorage": storage}}
    sources = {
        "default.project.json": json.dumps(project).encode(),
        "src/Plain.luau": b"return {{ 1 }}\r\n",
        "src/Filled.luau.j2": b"return {{ config.poise['Boss'].max_poise }}\n",
    }
    write_files(tmp_path / "places" / "Arena", sources)
    monkeypatch.setattr(build, "PLACES", tmp_path / "places")

    files = build_artifacts(CONFIG, package, {"Arena": {"src/Traces.luau": b"return 3\n"}}).files
    assert files["Arena/src/Plain.luau"] == b"return {{ 1 }}\n"
    assert files["Arena/src/Filled.luau"] == b"return 400.0\n"
    write_output(tmp_path / "build", files)
    assert run_rojo_build(tmp_path / "build/Arena", tmp_path / "again.rbxl") == files["Arena.rbxl"]
    as_xml = run_rojo_build(tmp_path / "build/Arena", tmp_path / "again.rbxlx")
    assert b"return 3" in as_xml
    assert b"_Internal" in as_xml


def test_rojo_error_output_is_reported(tmp_path):
    require_tool("rojo")
    write_files(tmp_path, {"default.project.json": PROJECT})
    with pytest.raises(CheckFailed, match=r"(?s)`rojo build` failed.*\$path"):
        run_rojo_build(tmp_path, tmp_path / "model.rbxm")

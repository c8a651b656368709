"""Each snippet of install.md matches the layout that its section describes."""

import json
import re
import subprocess

import pytest

from teeter.config import load_config, parse_config
from teeter.package.atomic_write import write_files
from teeter.package.build import build_model_file
from teeter.package.npm import get_tarball_name
from tests.docs.manual import ROOT, TEXT
from tests.tools import require_tool

SECTIONS = dict(re.findall(r"^## (.*?)\n(.*?)(?=^## |\Z)", TEXT["install.md"], re.M | re.S))
PACKAGE = {"init.luau": b"return {}", "_Internal/Module.luau": b"return {}"}


def get_block(section, language):
    [code] = re.findall(rf"^```{language}\n(.*?)^```$", SECTIONS[section], re.M | re.S)
    return code


def get_files(section):
    """Return the files of a game that has followed `section`, and the `tree` of its project."""
    if section == "The model file":
        tree = {"ReplicatedStorage": {"Teeter": {"$path": "Teeter.rbxmx"}}}
        return {"Teeter.rbxmx": build_model_file(PACKAGE)}, tree
    tree = json.loads(get_block(section, "json"))
    if section == "Wally":  # tests/package/test_wally.py checks this path with Wally itself
        [alias] = re.findall(r'^(\w+) = ".*/teeter@', SECTIONS[section], re.M)
        return {f"Packages/{alias}.lua": b"return {}"}, tree
    [output_directory] = set(re.findall(r"--out (\S+)", SECTIONS[section]))
    return {f"{output_directory}/{name}": content for name, content in PACKAGE.items()}, tree


def assert_require_resolves(section, project_directory):
    command = [require_tool("rojo"), "sourcemap"]
    node = json.loads(subprocess.check_output(command, cwd=project_directory))
    pattern = r'local Teeter = require\(game:GetService\("(\w+)"\)\.([\w.]+)\)\n'
    service, path = re.fullmatch(pattern, get_block(section, "lua")).groups()
    for name in (service, *path.split(".")):
        node = {child["name"]: child for child in node["children"]}[name]
    assert (node["name"], node["className"]) == ("Teeter", "ModuleScript")


@pytest.mark.parametrize("section", ["The model file", "Rojo", "Wally"])
def test_require_path_resolves_in_its_sections_layout(section, tmp_path):
    files, tree = get_files(section)
    project = {"name": "Game", "tree": {"$className": "DataModel", **tree}}
    write_files(tmp_path, files | {"default.project.json": json.dumps(project).encode()})
    assert_require_resolves(section, tmp_path)


def test_rojo_require_path_resolves_in_a_project_from_rojo_init(tmp_path):
    subprocess.run([require_tool("rojo"), "init"], cwd=tmp_path, check=True)
    write_files(tmp_path, get_files("Rojo")[0])
    assert_require_resolves("Rojo", tmp_path)


def test_page_has_no_other_luau_snippet():
    assert TEXT["install.md"].count("```lua") == 3


def test_npm_commands_name_the_downloaded_and_the_built_tarball():
    assert re.findall(r"^npm install (\S+)", SECTIONS["roblox-ts"], re.M) == [
        f"./{get_tarball_name(load_config(ROOT / 'teeter.toml'))}",
        f"./build/{get_tarball_name(parse_config(''))}",
    ]

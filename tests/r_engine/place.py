"""Builds the Rojo project in which the cases of one file run."""

import json
from functools import cache

from teeter.config import parse_config
from teeter.package import render_projects
from teeter.package.atomic_write import write_files
from teeter.package.dummy import render_dummy_files
from tests.docs.manual import ROOT, blocks

# The pages whose scripts the cases start, by their directory under ServerStorage.Manual.
PAGES = {"Readme": "README.md", "Tutorial": "tutorial.md"}
PACKAGES = {"luau_out": ROOT / "luau_out", "dist": ROOT / "dist" / "Teeter.rbxmx"}


def _create_block(class_name, size, height, **properties):
    cframe = [0, height, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1]
    properties |= {"Anchored": True, "Size": size, "CFrame": cframe, "TopSurface": "Smooth"}
    return {"$className": class_name, "$properties": properties}


def _create_baseplate_tree():
    return {
        "$className": "DataModel",
        "Workspace": {
            "$properties": {"StreamingEnabled": False},
            "Floor": _create_block("Part", [2048, 4, 2048], -2),
            "Spawn": _create_block("SpawnLocation", [12, 1, 12], -0.5, Duration=0),
        },
        "ReplicatedStorage": {},
        "StarterPlayer": {
            "$properties": {"AvatarJointUpgrade": "Enabled", "GameSettingsAvatar": "R15"}
        },
    }


@cache
def _render_showcase():
    return {
        name.removeprefix("Showcase/"): content
        for name, content in render_projects(parse_config(""), {}).items()
        if name.startswith("Showcase/")
    }


def _extract_manual_scripts():
    return {
        f"Manual/{directory}/{index}.server.luau": source.encode()
        for directory, page in PAGES.items()
        for index, source in enumerate(blocks("lua")[page], start=1)
    }


def write_project(directory, options):
    """Write the place that `options` describes into `directory`, and return its project file."""
    files = render_dummy_files() | _extract_manual_scripts()
    package = {"$path": str(PACKAGES[options.package])}
    if options.place == "Showcase":
        files |= _render_showcase()
        tree = json.loads(files["default.project.json"])["tree"]
        tree["ReplicatedStorage"]["Packages"]["Teeter"] = package
    else:
        tree = _create_baseplate_tree()
        tree["ReplicatedStorage"]["Teeter"] = package
    tree["ReplicatedStorage"]["TestLib"] = {"$path": str(ROOT / "tests" / "r_engine" / "lib")}
    tree["ServerStorage"] = {
        "Manual": {"$path": "Manual"},
        "Examples": {"$path": str(ROOT / "examples")},
        **{name.removesuffix(".model.json"): {"$path": name} for name in render_dummy_files()},
    }
    # Without this, each R15 player spawns 2 s late, after a failed request for its appearance.
    tree["StarterPlayer"]["$properties"]["LoadCharacterAppearance"] = False
    for service, properties in options.properties.items():
        tree.setdefault(service, {}).setdefault("$properties", {}).update(properties)
    files["default.project.json"] = json.dumps({"name": "Cases", "tree": tree}).encode()
    write_files(directory, files)
    return directory / "default.project.json"

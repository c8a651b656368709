"""Python and the shipped Luau hold tunings to the same checks, in the same words."""

import json
import random
import subprocess
from dataclasses import replace
from math import inf, nan, nextafter

import pytest
import tomlkit

from teeter.config import (
    IMPACTS,
    POISE,
    PRESETS,
    TUNING_TYPES,
    ConfigError,
    format_register_call,
    get_fields,
    parse_config,
)
from teeter.config.luau import format_literal
from teeter.package import render_package
from teeter.package.atomic_write import write_files
from tests.tools import require_tool

AWKWARD_NAMES = [
    'say "hi"',
    "a\\n`{b}`",
    "]]>--[[",
    "end",
    "type",
    "{{ 1 }}",
    "é😀\u2028",
    "é" * 64,
]


def tier(**fields):
    return {"Tiers": [{"Name": "A", **fields}]}


BAD = [
    (PRESETS, "A", {"MistepChance": 0.5}),
    (PRESETS, "A", {"lurch": 1, "zzz": [], "a b\n": {"c": 1}, "x" * 200: "y" * 200}),
    (PRESETS, "A", {"MisstepChance": 0.5, "misstep_chance": 0.5}),
    (PRESETS, "A", {"misstep_chance": 2, "LurchSpeed": -1, "RagdollInAir": 1}),
    (PRESETS, "A", {"MinDuration": 7}),
    (PRESETS, "A", {"MaxDuration": 0.1}),
    *((PRESETS, name, {}) for name in ("", "x" * 65, "a\nb", "a\n", "\0", "\x7f")),
    (POISE, "A", {"Tiers": []}),
    (POISE, "A", {"Tiers": {"Name": "A"}}),
    (POISE, "A", {"Tiers": [{"Name": "A"}] * 33}),
    (POISE, "A", {"Tiers": [3, {}]}),
    (POISE, "A", tier(StaggerSeconds=-1, MinOvershoot=nan)),
    (POISE, "A", tier(Reaction="flinch")),
    (POISE, "A", tier(Preset="Hevy")),
    (POISE, "A", tier(Name="a\n")),
    (POISE, "A", tier(Stager=1)),
    (IMPACTS, "A", {"MaxPoise": 1}),
]
# Random keys, to hold the two searches for the nearest name together.
_letters = random.Random(1)
BAD += [
    (POISE, "A", tier(**{"".join(_letters.choices("aceimnorstv", k=n)): 1})) for n in range(1, 40)
]
GOOD = [
    (PRESETS, "Slippery", {"MisstepChance": 0.8, "StepMomentumKeep": 0.85, "RagdollDuration": 0}),
    (
        PRESETS,
        "Suspended",
        {
            "StartBalance": 0.85,
            "LurchSpeed": 7,
            "BalanceDrain": 0.2,
            "StepBalanceGain": 0.01,
            "RecoverBalance": 2,
            "MaxDuration": inf,
            "RagdollDuration": 0,
        },
    ),
    (PRESETS, "A", {"step_interval": 0.1, "MINDURATION": 6}),
    (POISE, "A", {"Tiers": [{"name": "A", "Reaction": "Knockdown", "Preset": "Drunk"}] * 32}),
    *((IMPACTS, name, {}) for name in AWKWARD_NAMES),
]
for kind in TUNING_TYPES:
    for field in get_fields(kind.record):
        wrong = ["1", [1], nan, 0 if field.shape == "boolean" else True]
        if field.shape == "number":
            wrong += [field.low - 0.001, -inf]
            wrong += [nextafter(field.high, inf), inf] if field.high < inf else []
            if field.key not in ("MinDuration", "MaxDuration"):
                GOOD += [(kind, "A", {field.key: end}) for end in (field.low, field.high)]
        BAD += [(kind, "A", {field.key: value}) for value in wrong]

PRELUDE = """
local Teeter = require("./package/_Internal/Tuning") -- the rest of the package needs an engine
local serde = require("@lune/serde")
local nan, inf = 0 / 0, math.huge
local function same(a, b)
    if type(a) ~= "table" or type(b) ~= "table" then return a == b end
    for key in a do if not same(a[key], b[key]) then return false end end
    for key in b do if a[key] == nil then return false end end
    return true
end
"""


@pytest.fixture(scope="module")
def config():
    section = {name: {"MisstepChance": 1 / 3} for name in AWKWARD_NAMES}
    tiers = {name: tier(Name=name, Preset=name) for name in AWKWARD_NAMES}
    return parse_config(tomlkit.dumps({"presets": section, "poise": tiers}))


@pytest.fixture(scope="module")
def evaluate(config, tmp_path_factory):
    """Gives the values of Luau expressions, run against a package built from `config`."""
    lune, folder = require_tool("lune"), tmp_path_factory.mktemp("tuning")
    write_files(folder / "package", render_package(config))

    def run(expressions):
        lines = (f'print(serde.encode("json", ({each})))\n' for each in expressions)
        (folder / "main.luau").write_text(PRELUDE + "".join(lines), encoding="utf-8")
        result = subprocess.run([lune, "run", "main"], cwd=folder, capture_output=True)
        assert result.returncode == 0, result.stderr.decode()
        return [json.loads(line) for line in result.stdout.splitlines()]

    return run


def in_python(kind, name, fields):
    tunings = getattr(parse_config(tomlkit.dumps({kind.section: {name: fields}})), kind.section)
    return tunings[name]


def in_luau(kind, name, fields):
    arguments = ", ".join(map(format_literal, (name, kind.default, fields)))
    return f"pcall(Teeter.Register{kind.record.__name__}, {arguments})"


def test_bad_tunings_are_refused_in_the_same_words(evaluate):
    messages = evaluate(f"select(2, {in_luau(*case)})" for case in BAD)
    for case, message in zip(BAD, messages, strict=True):
        with pytest.raises(ConfigError) as caught:
            in_python(*case)
        # Only a file has the key "extends".
        in_toml = str(ConfigError(caught.value.error_messages)).replace(', "extends"', "")
        assert message == in_toml.replace("= []:", "= {}:").replace("= [...]:", "= {...}:")


def test_good_tunings_come_out_the_same(evaluate):
    checks = (
        f"same({format_literal(in_python(*case))}, select(2, {in_luau(*case)}))" for case in GOOD
    )
    assert evaluate(checks) == [True] * len(GOOD)


def test_the_package_holds_every_tuning_of_the_config_under_any_name(config, evaluate):
    tables = {"Presets": config.presets, "PoiseProfiles": config.poise, "Impacts": config.impacts}
    checks = [f"same(Teeter.{key}, {format_literal(dict(table))})" for key, table in tables.items()]
    assert evaluate(checks) == [True] * 3
    names = evaluate(
        f"Teeter.PoiseProfiles[{format_literal(n)}].Tiers[1].Name" for n in AWKWARD_NAMES
    )
    assert names == AWKWARD_NAMES


def test_the_call_to_paste_gives_the_tuning_back(config, evaluate):
    heavy = config.presets["Heavy"]
    mine = replace(heavy, max_duration=inf, ragdoll_in_air=False)
    call = format_register_call("Mine", mine, "Heavy", heavy)
    assert call == (
        'Teeter.RegisterPreset("Mine", "Heavy", {\n'
        "\tMaxDuration = math.huge,\n\tRagdollInAir = false,\n})"
    )
    assert evaluate([f"same({call}, {format_literal(mine)})"]) == [True]

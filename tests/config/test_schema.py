"""The editor schema and the reference page."""

import json
import re
import runpy
import tomllib
from pathlib import Path

import jsonschema
import pytest

from teeter.config import parse_config
from teeter.config.schema import render_schema

ROOT = Path(__file__).parents[2]
SCHEMA = json.loads(render_schema())


def is_valid_against_schema(text):
    return jsonschema.Draft7Validator(SCHEMA).is_valid(tomllib.loads(text))


def test_the_committed_schema_and_reference_are_up_to_date():
    for name, text in runpy.run_path(str(ROOT / "scripts/write-reference"))["files"]().items():
        assert (ROOT / name).read_text("utf-8") == text, "run: python scripts/write-reference"


def test_schema_is_valid_and_accepts_valid_configs():
    jsonschema.Draft7Validator.check_schema(SCHEMA)
    manual = re.search(
        r"```toml\n(.*?)```", (ROOT / "docs/reference/config.md").read_text("utf-8"), re.S
    )
    for text in (
        manual[1],
        (ROOT / "teeter.toml").read_text("utf-8"),
        (ROOT / "generator/teeter/config/starter.toml").read_text("utf-8"),
        "presets.A = { misstep_chance = 1, maxDuration = inf }",
        'poise.A.tiers = [{ name = "A", min_overshoot = 1 }]',
    ):
        parse_config(text)
        assert is_valid_against_schema(text)


@pytest.mark.parametrize(
    "text",
    [
        "format = 2",
        "presets.A.misstep_chance = 2",
        "presets.A.Mistep = 1",
        "poise.A.Tiers = []",
        'poise.A.Tiers = [{ Name = "A", Reaction = "Dance" }]',
        'package.name = "Me"',
    ],
)
def test_schema_rejects_invalid_config(text):
    assert not is_valid_against_schema(text)

"""Saving fields back to teeter.toml."""

import codecs
import random
import tomllib
from math import inf
from pathlib import Path

import pytest
import tomlkit

from teeter.config import POISE, PRESETS, ConfigError, load_config, set_fields
from teeter.model.tuning.tunings import Response, Tier

ORIGINAL_TOML = """\
# Mine, café.
[Presets.Icy]   # slippery
  misstep_chance   =  0.8   # keep high

# About the boss.
[poise.Boss]
MaxPoise = 400
"""


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "teeter.toml"
    path.write_bytes(ORIGINAL_TOML.encode())
    return path


@pytest.mark.parametrize(
    ("bom", "encoding", "newline"),
    [
        (b"", "utf-8", "\n"),
        (codecs.BOM_UTF8, "utf-8", "\r\n"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n"),
    ],
)
def test_edit_preserves_encoding_and_all_other_text(file, bom, encoding, newline):
    text = ORIGINAL_TOML.replace("\n", newline)
    file.write_bytes(bom + text.encode(encoding))
    config = set_fields(file, PRESETS, "Icy", {"MisstepChance": 0.25})
    assert file.read_bytes() == bom + text.replace("0.8", "0.25").encode(encoding)
    assert config == load_config(file)


def test_new_key_is_inserted_before_the_next_tables_comment(file):
    set_fields(file, PRESETS, "Icy", {"max_duration": inf})
    assert file.read_text("utf-8") == ORIGINAL_TOML.replace("high\n", "high\n  MaxDuration = inf\n")


def test_new_tuning_is_appended(file):
    set_fields(file, PRESETS, 'My "own"', {"ArmFlail": 1.5}, extends="Icy")
    added = '\n[Presets."My \\"own\\""]\nextends = "Icy"\nArmFlail = 1.5\n'
    assert file.read_text("utf-8") == ORIGINAL_TOML + added


@pytest.mark.parametrize("name", ["A", "B", "New"])
@pytest.mark.parametrize(
    "text",
    [
        "presets = { A = { KneeBend = 1 }, B = {} } # note",
        "presets.A.KneeBend = 1 # note\npresets.B.Steering = 1\npresets.A.Steering = 1",
        "[presets]\nA = { KneeBend = 1 } # note\nB.Steering = 1",
        "[presets.A]\nKneeBend = 1 # note\n[poise.P]\n[presets.B]",
        "[presets.B]\n\n# note\n[presets.A]\nKneeBend = 1",
    ],
)
def test_every_table_syntax_can_be_edited(file, text, name):
    file.write_text(text)
    before = load_config(file).presets
    after = set_fields(file, PRESETS, name, {"KneeBend": 2, "RagdollInAir": False}).presets
    assert (after[name].knee_bend, after[name].ragdoll_in_air) == (2, False)
    assert all(after[other] == before[other] for other in before if other != name)
    assert "# note" in file.read_text()


def test_tiers_can_be_saved(file):
    tiers = [Tier("Nod"), Tier("Drop", 5.0, 1.0, reaction=Response.KNOCKDOWN, preset="Icy")]
    assert set_fields(file, POISE, "Boss", {"Tiers": tiers}).poise["Boss"].tiers == tiers


def test_missing_file_is_created(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    set_fields(None, PRESETS, "Heavy", {"ArmFlail": 1})
    assert Path("teeter.toml").read_text() == "[presets.Heavy]\nArmFlail = 1\n"


@pytest.mark.parametrize("changes", [{"MisstepChance": 2}, {"Mistep": 1}, {"MaxDuration": 0}])
def test_invalid_change_writes_nothing(file, changes):
    with pytest.raises(ConfigError):
        set_fields(file, PRESETS, "Icy", changes)
    assert file.read_text("utf-8") == ORIGINAL_TOML


INTERLEAVED_TABLES_TOML = """\
[poise.Boss]
MaxPoise = 400

[[poise.Boss.Tiers]]
Name = "Flinch"

[presets.Icy]
KneeBend = 1 # note

[[poise.Boss.Tiers]]
Name = "Stagger"
"""


def test_repeated_edits_preserve_interleaved_tables(file):
    file.write_bytes(INTERLEAVED_TABLES_TOML.encode())
    for bend in (2, 0.5):
        set_fields(file, PRESETS, "Icy", {"KneeBend": bend})
        assert file.read_text() == INTERLEAVED_TABLES_TOML.replace("= 1 #", f"= {bend} #")


def test_edit_preserves_other_lines_for_any_table_order(file):
    tables = [
        "[presets.A] # a\nKneeBend = 1\n",
        "  [presets.B]\n\n# b\n",
        '[[poise.P.Tiers]]\nName = "[x]"\n',
        '[[poise.P.Tiers]]\nName = "y"\n',
        "[poise.Q]\nTiers = [\n  { Name = 'z' },\n]\n",
        '[package]\ndescription = """\n[presets.A]\nKneeBend = 0\n"""\n',
    ]
    edits = [(PRESETS, name, "ArmFlail") for name in ("A", "B", "New")]
    edits += [(POISE, name, "MaxPoise") for name in "PQ"]
    rng = random.Random(1)
    for tuning_type, name, key in edits * 12:
        text = "".join(rng.sample(tables, len(tables)))
        file.write_bytes(text.encode())
        expected = tomllib.loads(text)
        expected[tuning_type.section].setdefault(name, {})[key] = 2
        set_fields(file, tuning_type, name, {key: 2})
        assert tomllib.loads(file.read_text()) == expected
        lines = iter(file.read_text().splitlines())
        assert all(line in lines for line in text.splitlines())


@pytest.mark.parametrize("corruption", ["Steering = 1\n", "[Presets.Extra]\n", "= =\n"])
def test_edit_that_changes_other_values_is_rejected(file, monkeypatch, corruption):
    as_string = tomlkit.TOMLDocument.as_string
    monkeypatch.setattr(
        tomlkit.TOMLDocument, "as_string", lambda self: as_string(self) + corruption
    )
    with pytest.raises(ConfigError, match="without changing other values; set misstep_chance"):
        set_fields(file, PRESETS, "Icy", {"MisstepChance": 0.1})
    assert file.read_text("utf-8") == ORIGINAL_TOML


def test_negative_zero_is_saved_as_zero(file):
    set_fields(file, PRESETS, "Icy", {"MisstepChance": -0.0})
    assert file.read_text("utf-8") == ORIGINAL_TOML.replace("0.8", "0.0")

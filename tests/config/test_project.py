"""Reading teeter.toml."""

import codecs
from dataclasses import replace
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from teeter.config import TUNING_TYPES, ConfigError, get_fields, load_config, parse_config
from teeter.config.validator import Validator
from teeter.model.tuning.tunings import Preset, Response, Tier

VALID_TOML = """\
[presets."Glacé"]
extends = "Heavy"
MisstepChance = 1.0
[poise.Boss]
Tiers = [{ Name = "Bow", MinOvershoot = 2.0, Reaction = "Stagger", Preset = "Glacé" }]
"""


def collect_error_messages(text):
    with pytest.raises(ConfigError) as exception_info:
        parse_config(text)
    return list(exception_info.value.error_messages)


def test_load_config_reads_working_directory_or_defaults_to_built_ins(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert list(load_config().presets) == ["Default", "Light", "Heavy", "Drunk"]
    (tmp_path / "teeter.toml").write_text("[presets.Mine]")
    assert load_config().presets["Mine"] == Preset()
    with pytest.raises(ConfigError, match=r"absent\.toml: cannot be read"):
        load_config("absent.toml")


@pytest.mark.parametrize("tuning_type", TUNING_TYPES, ids=lambda tuning_type: tuning_type.section)
def test_built_in_tunings_pass_validation(tuning_type):
    validator = Validator()
    for name, tuning in tuning_type.built_in.items():
        fields = [field for field in get_fields(tuning_type.record) if field.shape != "list"]
        table = {f.key: value for f in fields if (value := getattr(tuning, f.name)) is not None}
        validator.validate_tuning(name, table, tuning_type, tuning)
    assert validator.error_messages == []


@pytest.mark.parametrize(
    "content",
    [
        VALID_TOML.encode(),
        VALID_TOML.encode("utf-8-sig"),
        VALID_TOML.replace("\n", "\r\n").encode(),
        codecs.BOM_UTF16_LE + VALID_TOML.replace("\n", "\r\n").encode("utf-16-le"),
        codecs.BOM_UTF16_BE + VALID_TOML.encode("utf-16-be"),
        VALID_TOML.encode("utf-16-le"),
        VALID_TOML.encode("utf-32"),
        VALID_TOML.replace(".0", "").encode(),
        VALID_TOML.replace("MisstepChance", "misstep_chance").replace("Name", "NAME").encode(),
        VALID_TOML.replace("presets", "Presets").replace("extends", "Extends").encode(),
    ],
    ids=range(10),
)
def test_encoding_line_endings_and_key_spelling_do_not_affect_config(tmp_path, content):
    (tmp_path / "t.toml").write_bytes(content)
    config = load_config(tmp_path / "t.toml")
    assert config.presets["Glacé"] == replace(config.presets["Heavy"], misstep_chance=1.0)
    assert type(config.presets["Glacé"].misstep_chance) is float
    assert config.poise["Boss"].tiers == [Tier("Bow", 2.0, 0.0, 0.0, Response.STAGGER, "Glacé")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\n" + VALID_TOML.encode("cp1252"), "line 2 is not UTF-8 text; save the file as UTF-8"),
        (b"#" * (2**20 + 1), "over the limit of 1 MB"),
        (b"a = " + b"[" * 5000, "nested too deeply"),
        (b"a = " + b"9" * 5000, "too many digits"),
    ],
    ids=["legacy", "large", "deep", "long"],
)
def test_unreadable_file_error_names_the_cause(tmp_path, content, message):
    (tmp_path / "t.toml").write_bytes(content)
    with pytest.raises(ConfigError, match=message):
        load_config(tmp_path / "t.toml")


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("MisstepChance = 0,8", "decimal point"),
        ("MisstepChance = .8", "digit on both sides"),
        ("MisstepChance = 0.8,", "leave out the comma"),
        ("MaxDuration = math.huge", "infinity as inf"),
        ("RagdollInAir = True", "lower case"),
        ("extends = Heavy", "put text in quotes"),
        ("extends = \u201cHeavy\u201d", "straight quotes"),
        ("-- slippery", "comment with #"),
        ("MisstepChance =\xa01", "invisible character"),
        ("```toml", "remove the ``` lines"),
    ],
)
def test_syntax_error_includes_line_number_and_hint(line, hint):
    [message] = collect_error_messages(f"[presets.A]\n{line}\n")
    assert "line 2" in message
    assert hint in message


def test_all_errors_are_reported_together_with_the_file_name():
    text = """
        [preset.A]
        [package]
        name = "Me"
        [presets.B]
        extends = "Hevy"
        lurch_speed = -1
        [poise]
        C = 3
        [impacts.D]
        extend = "Melee"
    """
    with pytest.raises(ConfigError) as exception_info:
        parse_config(text)
    assert str(exception_info.value).split("\n  ") == [
        "teeter.toml has 6 problems:",
        'preset = {...}: unknown key; the nearest is "presets"',
        'package.name = "Me": must be "scope/name", each part 1 to 64 lower-case letters, digits'
        " or hyphens",
        'presets.B.extends = "Hevy": no preset is named "Hevy"; the nearest is "Heavy"',
        "presets.B.lurch_speed = -1: must be a number from 0 to 100 (studs/s)",
        "poise.C = 3: must be a table",
        'impacts.D.extend = "Melee": unknown key; the nearest is "extends"',
    ]


def test_built_in_overrides_are_inherited():
    presets = parse_config("""
        presets.Later = { extends = "Heavy" }
        presets.Heavy = { ArmFlail = 2 }
        presets.Default = { extends = "Default", KneeBend = 2 }
        presets.Plain = {}
    """).presets
    assert (presets["Later"].lurch_speed, presets["Later"].arm_flail) == (22, 2)
    assert (presets["Plain"].knee_bend, presets["Light"].knee_bend) == (2, 0.9)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('presets.A.extends = "A"', 'circle: "A" extends "A"'),
        ('presets.A.extends = "B"\npresets.B.extends = "A"', '"A" extends "B" extends "A"'),
        (
            'presets.Default.extends = "A"\npresets.A = {}',
            '"Default" extends "A" extends "Default"',
        ),
        ("presets.A.extends = 3", "must be the name of another preset"),
        ('presets.A = { extends = "Light", Extends = "Light" }', 'the same key as "Extends"'),
        ("presets.heavy.ArmFlail = 1", 'write "Heavy" to adjust the built-in'),
        ("format = 2\nnovel = true", "format = 2: this Teeter reads format 1; upgrade Teeter"),
        ('format = "1"', "must be 1"),
        ("[[presets]]", "presets = [...]: must be a table"),
        ('package.version = "1.0"', "semantic version"),
        ("presets.A.LurchSpeed = 2024-01-01", "2024-01-01: must be a number"),
        ("presets.A.MaxDuration = 0x" + "f" * 5000, "must be a number"),
    ],
    ids=lambda value: value[:30],
)
def test_single_error_produces_one_message(text, message):
    [error_message] = collect_error_messages(text)
    assert message in error_message


def test_extends_chain_resolves_up_to_the_tuning_limit():
    chain = "".join(f'presets.P{i}.extends = "P{i + 1}"\n' for i in range(999))
    text = f"{chain}presets.P999.MaxDuration = inf\n"
    assert parse_config(text).presets["P0"].max_duration == inf
    assert collect_error_messages(f"{text}presets.More = {{}}") == [
        "presets has 1001 entries: the limit is 1000"
    ]


def test_unknown_name_raises_key_error_with_suggestion():
    impacts = parse_config("").impacts
    with pytest.raises(ConfigError) as exception_info:
        impacts["shot"]
    assert str(exception_info.value) == 'no impact is named "shot"; the nearest is "Shotgun"'
    assert impacts.get("shot") is None


KEYS = st.sampled_from(["format", "package", "presets", "poise", "Tiers", "Name", "extends", "A"])
VALUES = st.recursive(
    st.sampled_from(["1", "-1.5", "nan", "true", '"A"', '""', "07:32:00"]),
    lambda inner: (
        st.lists(inner, max_size=3).map(lambda items: f"[{', '.join(items)}]")
        | st.dictionaries(KEYS, inner, max_size=3).map(
            lambda table: "{" + ", ".join(f"{k} = {v}" for k, v in table.items()) + "}"
        )
    ),
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(KEYS, min_size=1, max_size=3), VALUES)
def test_arbitrary_toml_parses_or_raises_config_error(keys, value):
    try:
        assert "Default" in parse_config(f"{'.'.join(keys)} = {value}").presets
    except ConfigError as error:
        assert str(error).startswith("teeter.toml")

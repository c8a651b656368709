"""A full disk, links that lead nowhere and -0.0, for every command that can meet them."""

import json
import sys
from contextlib import contextmanager
from math import copysign
from pathlib import Path

import pytest
from click.testing import CliRunner

import teeter
from teeter.cli import main
from teeter.config import TUNING_TYPES, get_fields, load_config
from teeter.package import render_package
from tests.package.directory_helpers import read_all_files

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs links and size limits")

SWEEP = "sweep --preset Light --intensity 1 --seeds 5"
TUNE = "tune --fall-rate 0 --intensity 0 --write"
FIGHT = "hits = [{ at = 0, damage = 1 }]"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TEETER_DEBUG", raising=False)
    Path("fight.toml").write_text(FIGHT)
    return tmp_path


def run(line):
    return CliRunner().invoke(main, line.split(), catch_exceptions=False)


@contextmanager
def full_disk():
    """No file can grow past 8 bytes."""
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "dont_write_bytecode", True)
        resource.setrlimit(resource.RLIMIT_FSIZE, (8, limits[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@posix_only
@pytest.mark.parametrize(
    ("line", "earlier"),
    [
        ("init", None),
        ("generate", None),
        (TUNE, "teeter.toml"),
        ("fight fight.toml --plot a.svg", "a.svg"),
        (f"{SWEEP} --plot a.png", "a.png"),
        ("preview --intensity 0 --out a.png", "a.png"),
    ],
)
def test_a_full_disk_changes_no_file(folder, line, earlier):
    import matplotlib.font_manager  # noqa: F401 (it saves a cache when first imported)

    if earlier:
        Path(earlier).write_text("# as it was before")
    before = read_all_files(folder)
    with full_disk():
        result = run(line)
    assert result.exit_code == 2
    assert "the disk has room" in result.stderr
    assert read_all_files(folder) == before


@posix_only
@pytest.mark.parametrize("loop", [False, True])
@pytest.mark.parametrize(
    ("line", "link"),
    [
        *((line, "teeter.toml") for line in ("init", "simulate", "generate", "verify", TUNE)),
        ("init", "teeter.schema.json"),
        ("simulate --config sub/a.toml", "sub"),
        ("fight other.toml", "other.toml"),
        ("fight fight.toml --plot a.png", "a.png"),
        (f"{SWEEP} --plot sub/a.png", "sub"),
        ("preview", "preview.gif"),
        ("generate", "luau_out"),
        ("generate --out sub/Teeter", "sub"),
        ("generate", "luau_out/_Internal"),
        ("generate", "luau_out/.teeter-files"),
        ("generate --check", "luau_out/init.luau"),
        ("verify", "luau_out"),
        ("build", "build"),
    ],
)
def test_a_link_that_leads_nowhere_is_named(line, link, loop):
    path = Path(link)
    path.parent.mkdir(exist_ok=True)
    path.symlink_to(path.name if loop else "gone")
    result = run(line)
    assert result.exit_code == 2
    assert f"{link} is a link to" in result.stderr
    assert ("in a loop" if loop else "does not exist") in result.stderr
    assert path.is_symlink()


def test_minus_zero_in_any_field_builds_the_same_package_as_zero():
    def package(zero):
        lines = []
        for kind in TUNING_TYPES:
            zeroes = (f for f in get_fields(kind.record) if f.shape == "number" and f.low == 0)
            lines += [f"[{kind.section}.Z]", *(f"{field.key} = {zero}" for field in zeroes)]
        lines += ["[[poise.Z.Tiers]]", 'Name = "A"', f"StaggerSeconds = {zero}"]
        Path("teeter.toml").write_text("\n".join(lines))
        config = load_config()
        return repr([config.presets["Z"], config.poise["Z"]]), render_package(config)

    assert package("-0.0") == package("-1e-999") == package("0")


@pytest.mark.parametrize(
    "line",
    [
        "sweep --json --seeds 5 --intensity={0}",
        "simulate --json --frames --intensity={0} --direction={0},1",
    ],
)
def test_minus_zero_in_a_flag_prints_the_same_as_zero(line):
    assert run(line.format("-0.0")).stdout == run(line.format("0")).stdout != ""


def test_minus_zero_in_a_fight_script_and_in_the_python_api():
    Path("fight.toml").write_text(FIGHT.replace("0", "-0.0"))
    [hit] = json.loads(run("fight fight.toml --json").stdout)["hits"]
    [row] = teeter.sweep("Light", intensity=-0.0, seeds=5)
    assert copysign(1, hit["at"]) == copysign(1, row.intensity) == 1


def test_a_number_too_large_for_a_float_is_refused_by_the_python_api():
    with pytest.raises(teeter.InputError, match="finite"):
        teeter.simulate(intensity=10**400)
    with pytest.raises(teeter.InputError, match="from 0 to 100"):
        teeter.simulate(changes={"LurchSpeed": 10**400})

"""Programs and files that were written for 0.1.0 work unchanged. See README.md."""

import csv
import json
import re
import tomllib
from dataclasses import FrozenInstanceError

import pytest

import teeter
from tests.promises import observe
from tests.tools import require_tool

# A root is where physics left it, which may be a tick before or after the verdict.
ONE_TICK_OF_TRAVEL = 0.5  # block-rig studs

# Removed on purpose, each with an upgrade step in CHANGELOG.md. They had no effect.
REMOVED_FLAGS = [("simulate", "--fps"), ("preview", "--fps")]
# Changed on purpose. The recorded teeter.toml sets its own value for Bullet.
RETUNED_POISE_DAMAGE = {"Arrow": 44.0, "Shotgun": 65.0}


def recorded(name):
    return json.loads((observe.RECORDED / f"{name}.json").read_text(encoding="utf-8"))


def known_part(now, then):
    """`now` without the keys that `then` lacks, since a release may add some."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: known_part(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [known_part(*pair) for pair in zip(now, then, strict=True)]
    return now


def assert_kept(now, then):
    assert known_part(now, then) == then


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return observe.new_project(tmp_path_factory.mktemp("project"))


@pytest.fixture
def game(project):
    require_tool("lune")
    require_tool("rojo")
    return project


@pytest.mark.parametrize("signals", ["Deferred", "Immediate"])
def test_the_game_runs_to_its_end(game, signals):
    observe.play(game, "play_game", signals)


def test_the_games_types_are_exported(project):
    script = (observe.HERE / "game/server.luau").read_text(encoding="utf-8")
    package = (project / "luau_out/init.luau").read_text(encoding="utf-8")
    used = set(re.findall(r": Teeter\.(\w+)", script))
    assert len(used) == 18
    assert used <= set(re.findall(r"^export type (\w+)", package, re.MULTILINE))


def test_the_config_file_gives_the_same_tunings(project):
    expected = recorded("tunings")
    for name, damage in RETUNED_POISE_DAMAGE.items():
        expected["impacts"][name]["poise_damage"] = damage
    assert_kept(observe.tunings(project), expected)


def test_the_config_file_gives_a_game_the_same_tunings(game):
    expected = recorded("luau_tunings")
    for name, damage in RETUNED_POISE_DAMAGE.items():
        expected[f"Impacts.{name}"]["PoiseDamage"] = damage
    assert_kept(observe.luau_tunings(game), expected)


@pytest.mark.parametrize("preset", observe.BUILT_IN + observe.CUSTOM)
def test_every_seed_has_the_same_outcome(project, preset):
    rows = recorded("outcomes").items()
    then = {name: row for name, row in rows if name.startswith(f"{preset} at ")}
    assert observe.outcomes(project, preset) == then


def test_sweeps_give_the_same_rows(project):
    assert_kept(observe.sweeps(project), recorded("sweeps"))


def test_stumbles_in_a_game_end_as_they_did(game):
    trials, endings = zip(*recorded("stumbles"), strict=True)
    for trial, then, now in zip(trials, endings, observe.stumbles(game, trials), strict=True):
        assert (now["state"], now["frames"]) == (then["state"], then["frames"]), trial
        place = pytest.approx((then["x"], then["z"]), abs=ONE_TICK_OF_TRAVEL)
        assert (now["x"], now["z"]) == place, trial


def test_python_functions_take_the_same_arguments():
    assert_kept(observe.signatures(), recorded("signatures"))


def test_python_results_and_errors_are_of_the_same_types(project):
    config = teeter.load_config(str(project / "teeter.toml"))
    reaction = teeter.simulate(config=config)
    [row] = teeter.sweep("Light", intensity=1, seeds=1, config=config)
    assert isinstance(config, teeter.Config)
    assert isinstance(reaction, teeter.Reaction)
    assert isinstance(row, teeter.SweepRow)
    with pytest.raises(FrozenInstanceError):
        reaction.steps = 0
    with pytest.raises(teeter.InputError) as refusal:
        teeter.simulate("Hevy", config=config)
    assert isinstance(refusal.value, ValueError)


def test_commands_take_the_same_flags():
    actual, expected = observe.flags(), recorded("flags")
    for command, flag in REMOVED_FLAGS:
        del expected[command][flag]
        assert flag not in actual[command]
    assert_kept(actual, expected)


@pytest.mark.parametrize("line", observe.EXACT)
def test_a_command_prints_the_same_json(project, line):
    arguments = line
    for command, flag in REMOVED_FLAGS:
        if line.startswith(command):
            arguments = re.sub(rf" {flag} \S+", "", arguments)
    actual = json.loads(observe.run(project, f"{arguments} --json"))
    assert_kept(actual, recorded("commands")[line])


def test_frames_and_generate_print_the_same_keys(project):
    now = {line: observe.command(project, line) for line in observe.SHAPED}
    assert_kept(now, {line: recorded("commands")[line] for line in observe.SHAPED})


def test_csv_starts_with_the_same_columns(project):
    header, _ = csv.reader(
        observe.run(project, "sweep --preset Light --intensity 1 --seeds 9 --csv").splitlines()
    )
    columns = list(recorded("sweeps")[0])
    assert header[: len(columns)] == columns


def test_exit_codes_mean_the_same(project):
    observe.run(project, "generate --check --out missing", exit_code=1)
    observe.run(project, "simulate --preset Hevy", exit_code=2)


def test_build_and_verify_print_the_same_keys(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))  # without Lune, Rojo and Wally, which are slow
    (tmp_path / "teeter.toml").write_text('[package]\nname = "old/teeter"\nversion = "1.2.3"\n')
    built = json.loads(observe.run(tmp_path, "build --json"))
    assert built.keys() >= {"verified", "built", "left_out", "failed"}
    assert {"build/Teeter.rbxmx", "build/package/"} <= set(built["built"])
    assert built["verified"]["python"] > 0
    manifest = tomllib.loads((tmp_path / "build/package/wally.toml").read_text(encoding="utf-8"))
    assert_kept(manifest["package"], {"name": "old/teeter", "version": "1.2.3"})

    verified = json.loads(observe.run(tmp_path, "verify --seeds 1 --out luau_out --json"))
    assert_kept(verified, {"drift": False, "failures": []})
    assert isinstance(verified["skipped"], list)
    assert_kept(verified["runtimes"][0], {"name": "python", "mismatches": 0})
    assert verified["runtimes"][0]["scenarios"] > 0

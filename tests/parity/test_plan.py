"""Plans reach every tuning and every rule, and the quick one stays quick."""

import json
import os
import subprocess
import sys
from pathlib import Path

import teeter
from teeter.config import TUNING_TYPES, apply_changes, diff_fields, parse_config
from teeter.model.tuning.tunings import Tier
from teeter.parity import count_runs, full_plan, quick_plan
from teeter.parity.odd_tunings import ODD_TUNINGS
from teeter.parity.scenarios import body_life, every_field, poise_fight, stumble

REHEARSAL = """
from teeter.config import parse_config
from teeter.parity import full_plan

for scenario, tunings in full_plan(parse_config("")).items():
    for seed, tuning in enumerate(tunings):
        record = scenario.start(seed, tuning)
        while scenario.step(record, tuning):
            pass
"""


def config_with(count):
    return parse_config(
        "".join(f"[{k.section}.T{n}]\n" for k in TUNING_TYPES for n in range(count))
    )


def names(runs, kind):
    return {getattr(tuning, f"{kind}_name") for tuning in runs} - {""}


def test_one_seed_gives_every_scenario_every_tuning():
    config = config_with(7)
    for runs in full_plan(config, 1).values():
        assert names(runs, "preset") == set(config.presets)
        assert names(runs, "profile") == set(config.poise)
        assert names(runs, "impact") == set(config.impacts)
        assert all(odd in runs for odd in ODD_TUNINGS)


def test_a_quick_sample_stumbles_and_fights_with_each_tuning_and_no_more():
    config = config_with(20)
    plan = quick_plan(config)
    assert names(plan[stumble], "preset") == set(config.presets)
    assert names(plan[poise_fight], "profile") == set(config.poise)
    assert names(plan[poise_fight], "impact") == set(config.impacts)
    assert len(plan[body_life]) == len(quick_plan(config_with(0))[body_life])


def test_at_the_limit_a_quick_sample_is_bounded_and_still_checks_every_value():
    config = config_with(1000)
    plan = quick_plan(config)
    assert names(plan.pop(every_field), "impact") == set(config.impacts)
    assert count_runs(plan) < 250


def test_a_game_could_register_each_odd_tuning():
    for odd in ODD_TUNINGS:
        for kind, tuning in zip(TUNING_TYPES, (odd.preset, odd.profile, odd.impact), strict=True):
            table = diff_fields(tuning, kind.record())
            if "Tiers" in table:
                table["Tiers"] = [diff_fields(tier, Tier("")) for tier in tuning.tiers]
            assert apply_changes(kind, kind.record(), table) == tuning


def test_the_default_plan_runs_every_rule_and_all_but_the_rarest_motion(tmp_path):
    (tmp_path / "rehearsal.py").write_text(REHEARSAL)
    environment = os.environ | {"PYTHONPATH": str(Path(teeter.__file__).parents[1])}
    for arguments in (["run", "--source=teeter.model", "rehearsal.py"], ["json"]):
        command = [sys.executable, "-m", "coverage", *arguments]
        subprocess.run(command, cwd=tmp_path, env=environment, check=True)
    report = json.loads((tmp_path / "coverage.json").read_text())
    missed = {
        name: file["missing_lines"]
        for name, file in report["files"].items()
        if Path(name).parent.name not in ("motion", "skeleton")
    }
    assert {Path(name).parent.name for name in missed} >= {"maths", "rules", "sync", "character"}
    missed = {name: lines for name, lines in missed.items() if lines}
    assert missed == {}, "no parity scenario reaches these lines; see docs/internals/parity.md"
    assert report["totals"]["percent_covered"] > 99.5

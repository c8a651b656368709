"""Each known difference that a self-test row claims is shown by a script that has no Teeter."""

import json
import re
from pathlib import Path

import pytest

from teeter.selftest.r_engine import run_place

ROOT = Path(__file__).parents[2]
CHECKS = ROOT / "templates/places/SelfTest/SelfTest/Checks"
SCRIPTS = sorted(Path(__file__).with_name("differences").glob("*.server.luau"))


def test_each_known_difference_cites_one_script():
    source = "".join(path.read_text(encoding="utf-8") for path in CHECKS.glob("*.luau"))
    cited = re.findall(r"tests/r_engine/differences/([\w.]+\.luau)", source)
    assert len(cited) == len(re.findall(r"\bLabels =", source))
    assert set(cited) == {script.name for script in SCRIPTS}


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.name)
def test_r_engine_still_differs_from_roblox(script, tmp_path):
    tree = {"$className": "DataModel", "ServerScriptService": {"Main": {"$path": str(script)}}}
    project = tmp_path / "default.project.json"
    project.write_text(json.dumps({"name": "Difference", "tree": tree}))
    result = run_place(project, duration=5, timeout=300)
    assert result.get_messages("error") == []
    assert "@differs" in result.get_messages("print"), "remove the row's REngineDifference"

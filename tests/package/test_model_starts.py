"""The model files start themselves on clients. The cases are in start_model.luau."""

import re
import subprocess
from pathlib import Path

import pytest

from teeter.config import parse_config
from teeter.package import build_artifacts, render_package
from teeter.package.atomic_write import write_files
from tests.tools import require_tool

SCRIPT = Path(__file__).with_name("start_model.luau")
CASES = re.findall(r'^cases\["(.+)"\] =', SCRIPT.read_text(encoding="utf-8"), re.MULTILINE)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    require_tool("rojo")
    directory, config = tmp_path_factory.mktemp("build"), parse_config("")
    write_files(directory, build_artifacts(config, render_package(config)).files)
    return directory


@pytest.mark.parametrize(
    ("model", "case"),
    [
        *(("Teeter.rbxmx", case) for case in CASES),
        ("Teeter.rbxm", CASES[0]),
        (SCRIPT.parents[2] / "dist/Teeter.rbxmx", CASES[0]),
    ],
)
def test_model_start_case_passes_in_an_empty_place(built, model, case):
    command = [require_tool("lune"), "run", SCRIPT, built / model, case]
    done = subprocess.run(command, cwd=SCRIPT.parents[2], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_package_that_rojo_and_wally_install_has_only_modules(built):
    sources = [path.name for path in (built / "package/luau_out").rglob("*.*")]
    assert sources
    assert [name for name in sources if not re.fullmatch(r"\w+\.luau", name)] == []

"""What all commands have in common, and `teeter init`."""

import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from click.testing import CliRunner

import teeter
from teeter.cli import main
from teeter.config import load_config
from teeter.errors import CheckFailed, InputError


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TEETER_DEBUG", raising=False)


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


@pytest.mark.parametrize(
    ("error", "code", "message"),
    [
        (CheckFailed("drift"), 1, "drift"),
        (InputError("too big"), 2, "Error: too big"),
        (PermissionError(13, "Permission denied", "a.toml"), 2, "Error: a.toml: Permission denied"),
        (ZeroDivisionError(), 3, "TEETER_DEBUG=1"),
        (KeyboardInterrupt(), 130, "Interrupted."),
    ],
)
def test_a_failure_is_one_line_and_an_exit_code(monkeypatch, error, code, message):
    def fail():
        raise error

    monkeypatch.setattr("teeter.config.schema.render_schema", fail)
    result = run("init")
    assert (result.exit_code, result.stdout) == (code, "")
    [line] = result.stderr.splitlines()
    assert message in line


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send one process a SIGINT")
def test_ctrl_c_stops_a_long_command():
    # A shell starts background jobs with SIGINT ignored, and a child would inherit that.
    script = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from teeter.cli import main; main(['sweep', '--seeds', '1000000000'])"
    )
    source, pipes = Path(teeter.__file__).parents[1], subprocess.PIPE
    command = [sys.executable, "-c", script]
    with subprocess.Popen(command, cwd=source, stdout=pipes, stderr=pipes, text=True) as sweep:
        try:
            assert sweep.stderr.readline().startswith("Playing")
            time.sleep(1)  # into the Lua
            sweep.send_signal(signal.SIGINT)
            assert sweep.communicate(timeout=60) == ("", "Interrupted.\n")
        finally:
            sweep.kill()
    assert sweep.returncode == 130


def test_an_unknown_name_says_when_no_file_was_read():
    Path("fight.toml").write_text('poise = "Boss"\nhits = [{ at = 0, damage = 1 }]')
    lines = [("simulate", "--preset", "Icy"), ("fight", "fight.toml")]
    assert all("There is no teeter.toml in" in run(*line).stderr for line in lines)
    Path("teeter.toml").touch()
    assert all(run(*line).stderr.endswith('"\n') for line in lines)


def test_version_and_an_unknown_command():
    assert run("--version").stdout == f"teeter, version {teeter.__version__}\n"
    result = run("biuld")
    assert result.exit_code == 2
    assert "build" in result.stderr


def test_help_imports_nothing_of_the_lab_extra():
    script = (
        "import sys; from teeter.cli import main; main(['--help'], standalone_mode=False);"
        "sys.exit(sorted({'numpy', 'matplotlib', 'mujoco', 'viser'} & set(sys.modules)) or 0)"
    )
    source = Path(teeter.__file__).parents[1]
    result = subprocess.run([sys.executable, "-c", script], cwd=source, capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")


def test_init_writes_a_config_that_loads_and_overwrites_nothing():
    assert run("init").exit_code == 0
    assert load_config().presets["Slippery"].misstep_chance == 0.8
    Path("teeter.toml").write_text("# mine")
    Path("teeter.schema.json").unlink()
    result = run("init")
    assert "Kept teeter.toml" in result.stdout
    assert Path("teeter.toml").read_text() == "# mine"
    assert Path("teeter.schema.json").exists()

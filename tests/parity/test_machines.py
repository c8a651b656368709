"""Values reach each machine and come back with every bit."""

import math

import pytest

from teeter.model.maths import rng
from teeter.parity import LuaError, Lune, Lupa, fastest_machine
from tests.compiler.package_fixture import (
    IMPORTS,
    RUNTIMES,
    create_runtime,
    import_test_module,
    write_package,
)
from tests.tools import require_tool, write_refusing_tool

ECHO = """
class Mood(StrEnum):
    CALM = "Calm"

@dataclass
class Empty:
    nothing: float | None = None

@dataclass
class Bag:
    numbers: list[float]
    count: int
    text: str
    mood: Mood
    no: bool
    empties: list[Empty]

def echo(absent: Bag | None, bag: Bag) -> tuple[Bag | None, Bag]:
    return absent, bag

def fail() -> None:
    assert 1 > 2
"""
AWKWARD = [0.0, -0.0, 3.0, 0.1 + 0.2, 5e-324, 1.7976931348623157e308, math.inf, -math.inf, math.nan]


@pytest.mark.parametrize("runtime", RUNTIMES)
def test_awkward_values_make_the_round_trip_and_errors_surface(tmp_path, runtime):
    root = write_package(tmp_path, {"echo.py": IMPORTS + ECHO})
    with import_test_module(root, "echo") as echo, create_runtime(runtime, root) as machine:
        text = 'é "]]`{\\\n\x001 𝄞'
        bag = echo.Bag(AWKWARD, 2**53, text, echo.Mood.CALM, False, [echo.Empty()])
        assert repr(machine.call(echo.echo, None, bag)) == repr((None, bag))
        with pytest.raises(LuaError, match="1 > 2"):
            machine.call(echo.fail)
        with pytest.raises(TypeError, match="by position"):
            machine.call(echo.echo, None, bag=bag)


def test_native_code_is_on_only_where_asked_for():
    require_tool("lune")
    with Lune({}, native=True) as native, Lune({}, native=False) as interpreted:
        assert native.runs_native_code()
        assert not interpreted.runs_native_code()


@pytest.mark.parametrize(
    ("lune", "name"), [("real", "lune-native"), ("absent", "lupa"), ("refusing", "lupa")]
)
def test_without_luajit_the_next_fastest_machine_runs(tmp_path, monkeypatch, lune, name):
    if lune == "real":
        require_tool("lune")
    else:
        monkeypatch.setenv("PATH", str(tmp_path))
    if lune == "refusing":
        write_refusing_tool(tmp_path, "lune")
    monkeypatch.setattr(Lupa, "has_jit", lambda: False)
    with fastest_machine([rng]) as machine:
        assert machine.name == name
        assert machine.call(rng.seeded, 7) == rng.seeded(7)

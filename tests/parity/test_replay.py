"""Replay.luau notices every kind of difference, and says where it is."""

import pytest

from teeter.compiler import Dialect, compile_package
from teeter.config import parse_config
from teeter.parity import Lune, Lupa
from teeter.parity.plan import tuning_for
from teeter.parity.traces import MAX_TICKS, Recorder, shape_of
from teeter.parity.values import luau_literal
from tests.compiler.package_fixture import IMPORTS, import_test_module, write_package
from tests.tools import require_tool

TUNING = tuning_for(parse_config(""), 0)
SCENARIO = """
@dataclass
class Unused:
    pass_: bool

@dataclass
class Limb:
    angle: float

@dataclass
class World:
    limbs: list[Limb]
    ticks: int = 0
    zero: float = 0.0
    odd: float = 0.0
    calm: bool = True
    word: str = "one"
    held: Limb | None = None

def start(seed: int, tuning: Unused) -> World:
    return World([Limb(0.5), Limb(0.25)])

def step(world: World, tuning: Unused) -> bool:
    world.ticks += 1
    world.odd = inf - inf
    if world.ticks == 3:
        world.zero = abs(world.zero)
        world.limbs[1].angle = 0.1
        world.calm = False
        world.word = "two"
        world.held = Limb(7.0)
        world.limbs.append(Limb(8.0))
    if world.ticks == 4:
        world.held = None
    return world.ticks < 5
"""

CHANGES = [
    ("Angle = 0.5", "Angle = 0.75", 0, "Limbs[1].Angle", "0.5", "0.75"),
    ("math.abs(world.Zero)", "-world.Zero", 3, "Zero", "0", "-0"),
    ("math.huge - math.huge", "math.huge", 1, "Odd", "nan", "inf"),
    (
        "= 0.1",
        "= 0.10000000000000002",
        3,
        "Limbs[2].Angle",
        "0.10000000000000001",
        "0.10000000000000002",
    ),
    ("Calm = false", "Calm = nil", 3, "Calm", "false", "nil"),
    ('"two"', '"too"', 3, "Word", "two", "too"),
    ("{ Angle = 7.0 }", "nil", 3, "Held", "a record", "nil"),
    ("world.Held = nil", "world.Held = 1", 4, "Held", "nil", "1"),
    ("{ Angle = 8.0 }", "nil", 3, "Limbs (length)", "3", "2"),
    ("< 5", "< 4", 4, "(still running)", "true", "false"),
    ("< 5", "< 6", 5, "(still running)", "false", "true"),
    ('"two"', 'error("oops", 0)', 3, "(error)", "no error", "oops"),
]


@pytest.fixture
def root(tmp_path):
    return write_package(tmp_path, {"walk.py": IMPORTS + SCENARIO})


def replay(root, dialect, old="", new=""):
    if dialect is Dialect.LUAU:
        require_tool("lune")
    sources = {k: v.replace(old, new) for k, v in compile_package(root, dialect).items()}
    machine = Lupa(sources) if dialect is Dialect.LUA51 else Lune(sources, native=True)
    with import_test_module(root, "walk") as walk, machine:
        traces = [Recorder(walk).record(9, TUNING)]
        return machine.run("Parity/Replay", "run", walk, shape_of(walk), traces)[0]


@pytest.mark.parametrize("dialect", Dialect)
def test_the_same_code_has_no_difference(root, dialect):
    assert replay(root, dialect) == []


@pytest.mark.parametrize("dialect", Dialect)
@pytest.mark.parametrize(("old", "new", "tick", "field", "expected", "actual"), CHANGES)
def test_a_difference_is_found(root, dialect, old, new, tick, field, expected, actual):
    [found] = replay(root, dialect, old, new)
    assert expected in found.pop("Expected")  # C libraries print NaN as nan, -nan or -nan(ind)
    assert found == {"Seed": 9, "Tick": tick, "Field": field, "Actual": actual}


def test_a_trace_written_as_luau_replays_without_python(root):
    require_tool("lune")
    with import_test_module(root, "walk") as walk:
        traces = [Recorder(walk).record(seed, TUNING) for seed in range(2)]
        traces[1].numbers[-1] = 1.0
        arguments = ", ".join(map(luau_literal, [walk, shape_of(walk), traces]))
    test = f'return {{ run = function() return require("./Parity/Replay").run({arguments}) end }}'
    with Lune({**compile_package(root, Dialect.LUAU), "Test.luau": test}, native=False) as machine:
        [[found]] = machine.run("Test", "run")
    assert (found["Seed"], found["Tick"]) == (1, 5)


def test_an_endless_scenario_is_cut_short(tmp_path):
    root = write_package(tmp_path, {"walk.py": IMPORTS + SCENARIO.replace("< 5", "> 0")})
    with import_test_module(root, "walk") as walk:
        assert max(Recorder(walk).record(0, TUNING).numbers) == MAX_TICKS

"""The compiler applies its optimizations only where they preserve behaviour."""

import textwrap

import pytest

from teeter.compiler import Dialect, compile_package
from tests.compiler.package_fixture import (
    IMPORTS,
    RUNTIMES,
    VECTOR_IMPORTS,
    VECTORS,
    create_runtime,
    import_test_module,
    write_package,
)

PARTS = """
_GAIN = 2.0
_TABLE = [1.0]

class Side(IntEnum):
    LEFT = 0

@dataclass
class Part:
    size: float
    at: Vec2
    spare: "Part | None" = None

def grow(part: Part) -> None:
    part.size += 1.0

def move(part: Part) -> None:
    part.at = -part.at

def lerp(a: float, b: float, share: float) -> float:
    return a + (b - a) * share * _GAIN

def looked_up(n: int) -> float:
    return _TABLE[n]
"""


def write_function_package(tmp_path, body):
    names = "Part, Side, grow, lerp, looked_up, move"
    header = f"from .parts import {names}\ndef f(p: Part, q: Part, ps: list[Part]) -> float:\n"
    main = IMPORTS + VECTOR_IMPORTS + header + textwrap.indent(body, "    ")
    files = {"vectors.py": VECTORS, "parts.py": IMPORTS + VECTOR_IMPORTS + PARTS, "main.py": main}
    return write_package(tmp_path, files)


CASES = {
    "a field is read once": (
        "move(q)\ny = p.size + 1.0\nmove(q)\nreturn y * p.size",
        "move(q); local size = p.Size; local y = size + 1.0; move(q); return y * size",
    ),
    "a call that may write a field invalidates its cache": (
        "y = p.size + 1.0\ngrow(q)\nreturn y * p.size",
        "local y = p.Size + 1.0; grow(q); return y * p.Size",
    ),
    "a store through a possible alias invalidates the cache": (
        "y = p.size\nq.size = 0.0\nreturn y * p.size",
        "local y = p.Size; q.Size = 0.0; return y * p.Size",
    ),
    "a stored value is not reloaded": (
        "p.size *= 3.0\nreturn p.size",
        "local size = p.Size * 3.0; p.Size = size; return size",
    ),
    "an unchanged component is not stored": (
        "p.at = replace(p.at, z=1.0)\nq.at -= Vec2(0.0, 2.0)\nreturn 0.0",
        "p.AtZ = 1.0; q.AtZ -= 2.0; return 0.0",
    ),
    "adding or multiplying by zero is kept": (
        "return (p.at * 0.0 + Vec2(0.0, 1.0)).x",
        "return p.AtX * 0.0 + 0.0",
    ),
    "a guarded read stays behind its guard": (
        "return ps[0].size * ps[0].size if len(ps) > 0 else 0.0",
        "return if #ps > 0 then ps[1].Size * ps[1].Size else 0.0",
    ),
    "a small imported function is inlined": (
        "return lerp(p.size, 1.0, q.size)",
        "local size = p.Size; return size + (1.0 - size) * q.Size * GAIN",
    ),
    "a function that uses a private table is not inlined": (
        "return looked_up(0)",
        "return lookedUp(0)",
    ),
    "an enum member is a named constant": (
        "return ps[Side.LEFT].size",
        "return ps[SIDE_LEFT + 1].Size",
    ),
}


@pytest.mark.parametrize(("python", "luau"), CASES.values(), ids=CASES)
def test_optimized_function_body_matches_expected_luau(tmp_path, python, luau):
    compiled = compile_package(write_function_package(tmp_path, python), Dialect.LUAU)["Main.luau"]
    body = compiled.partition("): number\n")[2].partition("\nend\n")[0]
    assert "; ".join(line.strip() for line in body.splitlines()) == luau


@pytest.mark.parametrize("runtime", RUNTIMES)
def test_load_caching_respects_the_local_limit(tmp_path, runtime):
    names = [f"x{n}" for n in range(190)]
    lines = [f"{name} = ps[{n}].size * ps[{n}].size" for n, name in enumerate(names)]
    total = ["total = 0.0", *(f"total += {name}" for name in names), "return total"]
    root = write_function_package(tmp_path, "\n".join(lines + total))
    with import_test_module(root, "main") as main, create_runtime(runtime, root) as machine:
        parts = [main.Part(n / 7, main.ZERO2) for n in range(190)]
        assert machine.call(main.f, *parts[:2], parts) == main.f(*parts[:2], parts)

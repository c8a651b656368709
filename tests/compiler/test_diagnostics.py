"""Each diagnostic has a fixture that triggers it at the position marked with a caret."""

import ast
import re
from pathlib import Path

import pytest

import teeter.compiler
from teeter.compiler import CompileError, Dialect, compile_package
from tests.compiler.package_fixture import IMPORTS, VECTOR_IMPORTS, VECTORS, write_package

OTHER_SOURCE = (
    IMPORTS
    + """
_SECRET = sqrt(2.0)

@dataclass
class Point:
    x: float = 0.0

@dataclass
class Shy:
    x: float = _SECRET

def nudge(p: Point) -> float:
    p.x += 1.0
    return p.x

def two(a: float, b: float) -> tuple[float, float]:
    return a, b
"""
)
PRELUDE = IMPORTS + VECTOR_IMPORTS + "from .other import Point, Shy, nudge, two\nLIMIT = 1.0\n"
CONSTANT_NAMES = [f"C{n}" for n in range(201)]
VALUE_TYPE_HEADER = "@dataclass(frozen=True)\nclass A:\n    x: float\n    "

# In the body of a function whose parameters are x, n, ok, text, xs, p and v.
FUNCTION_BODY_CASES = [
    ("y = ^x ** 2.0", "`**` rounds differently"),
    ("y = ^n & 1", "no bit or matrix operators"),
    ("y = ^x % 2.0", "`%` on floats"),
    ("y = ^x // 2", "`//` on floats"),
    ("y = ^ok + 1", "bool is not a number"),
    ("y = ^x / 0.0", "division by zero"),
    ("y = ^9007199254740993", "above 2^53"),
    ("y = ^-0.0", "constant -0.0"),
    ("y = ^0.0 * -2.0", "constant -0.0"),
    ("y = ^1e999", "overflows"),
    ("p.x = ^1", "write `1.0` or `float(n)`"),
    ("y = max(^0, x)", "write `1.0` or `float(n)`"),
    ("n = ^x", "expected int, got float"),
    ("^n /= 2", "expected int, got float"),
    ("y = xs[^x]", "float is not a valid index"),
    ("if ^x: pass", "float is not a condition; write `x != 0.0`"),
    ("y = not ^xs", "write `len(xs) > 0`"),
    ("y = ok and ^p", "write `p is not None`"),
    ("y = ^xs * 2", "lists have no operators"),
    ("y = ^two(x, x)", "not one value"),
    ("y = xs[^-1]", "no negative index"),
    ("y = xs[^1:]", "a slice"),
    ("y = ^[v for v in xs]", "a comprehension"),
    ("y = ^{1: 2}", "a dict"),
    ("y = ^(x, x)", "a tuple can only be returned or unpacked"),
    ("y = ^lambda: 1", "this expression is not in the subset"),
    ("y = len(^text)", "str is not a sequence"),
    ("y = ^nudge", "`nudge` is not a value"),
    ("y: Callable[[Point], None] = ^nudge", "`nudge` is not a value"),
    ("y: Callable[^[float], None] = nudge", "a callback takes one record"),
    ("^x(p)", "this cannot be called"),
    ("y = ^p.z", "Point has no field `z`"),
    ("y = ^x in xs", "`in` requires a tuple literal"),
    ("y = ^text < 'a'", "only numbers can be ordered"),
    ("y = ^ok == 1", "cannot compare bool with int"),
    ("y = ^p == p", "`==` on records or lists"),
    ("y = ^x is x", "`is` on numbers"),
    ("y = ^x if ok else text", "branch types float and str differ"),
    ("y = ^[]", "an empty list has no type"),
    ("y = ^[None]", "a Lua list cannot contain None"),
    ("y = f'{^x}'", "only plain strings in an f-string"),
    ("^xs.sort()", "this cannot be called"),
    ("y = ^nudge()", "the arguments do not match `nudge`; pass p"),
    ("y = ^Point(z=1.0)", "the arguments do not match `Point`"),
    ("y = ^round(x)", "`round` has no bit-identical Luau equivalent"),
    ("y = ^min(x, x, x)", "pass two positional arguments"),
    ("y = ^int(x)", "`int` rounds towards zero"),
    ("if ok: y = 1.0\nx = ^y", "`y` may be unassigned here"),
    ("for i in range(n): pass\nn = ^i", "`i` may be unassigned here"),
    ("for ^a, b in xs: pass", "a loop target must be a name"),
    ("for ^n in range(3): pass", "`n` is already a variable"),
    ("for i in range(3): ^i = 2", "`i` is a loop variable"),
    ("for i in range(0, 9, ^n): pass", "use a nonzero literal"),
    ("^while ok: pass\nelse: pass", "a loop has no `else`"),
    ("return\n^x = 1.0", "unreachable statement"),
    ("^raise ValueError", "this statement is not in the subset"),
    ("y, z = ^x", "2 values are expected"),
    ("^return x", "write a bare `return`"),
    ("^y = None", "None has no type"),
    ("^v.x = 1.0", "Vec2 is immutable"),
    ("y = ^v @ v", "Vec2 has no such operator; use one"),
    ("y = ^x * ZERO3", "write it on the left of `*`"),
    ("y = ^v * 2", "write `1.0` or `float(n)`"),
    ("y = ^v + ZERO3", "expected Vec2, got Vec3"),
    ("y = ^v.turn()", "this cannot be called"),
    ("y = ^v is v", "`is` on numbers, strings or values"),
    ("y = ^v < v", "only numbers can be ordered"),
    ("y = ^replace(p, z=1.0)", "invalid `replace` arguments"),
]

MODULE_LEVEL_CASES = [
    ("def f(^: pass", "fix the Python syntax error"),
    ("^import numpy", "`numpy` cannot be imported"),
    ("^from .missing import x", "no such module"),
    ("^from ..outside import x", "no such module"),
    ("^from . import main", "circular import, main -> main"),
    ("from .other import ^_SECRET", "defines no public `_SECRET`"),
    ("^print(1)", "only imports and definitions"),
    ("^LIMIT = 2.0", "`LIMIT` is defined twice"),
    ("^_LIMIT = 2.0", "the Luau name `LIMIT` is a duplicate"),
    ("A = ^B\nB = 1.0", "`B` is not a value here"),
    ("^class A(Point): pass", "this class is not in the subset"),
    (
        "@dataclass\nclass A:\n    ^def f(self) -> None: pass",
        "a record may contain only typed fields",
    ),
    ("@dataclass\nclass A:\n    x: float = ^sqrt(2.0)", "evaluates this default once"),
    ("@dataclass\nclass A:\n    a_1: int\n    ^a1: int", "the Luau name `A1` is a duplicate"),
    ("class A(IntEnum):\n    ^ONE = 'one'", "write `NAME = <int literal>`"),
    ("^def f(x: float = 1.0) -> None: pass", "use plain parameters"),
    ("def f(^x) -> None: pass", "`x` has no type"),
    ("^def f(): pass", "`f` has no return type"),
    ("def f(x: ^dict) -> None: pass", "`dict` is not a type of the subset"),
    ("def f(x: ^tuple[int, int]) -> None: pass", "a tuple can only be returned; use"),
    ("def f(x: ^list[int | None]) -> None: pass", "a Lua list cannot contain None"),
    ("^def f(ok: bool) -> int:\n    if ok: return 1", "`f` can end without a value"),
    ("^def f() -> None: g()\ndef g() -> None: f()", "`f` and `g` depend on each other"),
    ("from . import other\nfrom math import e\nA = ^e", "`e` is not a value"),
    ("import math\ndef f() -> None: ^math.pi = 3.0", "cannot assign to a constant"),
    (
        VALUE_TYPE_HEADER + "^n: int\n    def f(self) -> float: return 1.0",
        "may contain only floats and earlier value",
    ),
    (
        VALUE_TYPE_HEADER + "^a: 'A'\n    def f(self) -> float: return 1.0",
        "may contain only floats and earlier value",
    ),
    (VALUE_TYPE_HEADER + "^def __abs__(self) -> float: return 1.0", "plain methods of `self`"),
    (
        VALUE_TYPE_HEADER + "def f(self) -> float:\n        ^while True: pass",
        "a method may only assign variables",
    ),
    (VALUE_TYPE_HEADER + "def f(self) -> float: return ^self.f()", "it cannot be recursive"),
    ("@dataclass\nclass A:\n    v: Vec2\n    ^v_x: float", "the Luau name `VX` is a duplicate"),
    ("^def f(x: float) -> float: return " + " + ".join(["x"] * 250), "200 locals; split it"),
    ("UP_X = 1.0\n^UP = ZERO2", "the Luau name `UP_X` is a duplicate"),
    (
        "@dataclass\nclass A:\n    more: 'list[A]'\ndef f(a: A) -> A: return ^deepcopy(a)",
        "A is a recursive type",
    ),
    (
        "^def f(" + ", ".join(f"{c.lower()}: Rot" for c in CONSTANT_NAMES[:23]) + ") -> None: pass",
        "200 locals; split it",
    ),
    (
        "".join(f"{c} = 1\n" for c in CONSTANT_NAMES) + "^Z = 1",
        "this module exceeds Lua's limit of 200",
    ),
    (
        "".join(f"{c} = abs(1)\n" for c in CONSTANT_NAMES[:61])
        + f"^def f() -> int: return {'+'.join(CONSTANT_NAMES[:61])}",
        "limit of 60 upvalues",
    ),
]


def wrap_in_function(body):
    parameters = "x: float, n: int, ok: bool, text: str, xs: list[float], p: Point, v: Vec2"
    header = f"def f({parameters}) -> None:"
    return "\n    ".join([header, *body.splitlines()])


FIXTURES = [
    *(
        ({"main.py": PRELUDE + wrap_in_function(body)}, cause)
        for body, cause in FUNCTION_BODY_CASES
    ),
    *(({"main.py": PRELUDE + text}, cause) for text, cause in MODULE_LEVEL_CASES),
    ({"__init__.py": '"""Fine."""\n^X = 1'}, "may contain only a docstring"),
    (
        {
            "other.py": OTHER_SOURCE.replace("= _SECRET", "= ^_SECRET"),
            "main.py": PRELUDE + "A = Shy()",
        },
        "another module, which needs `_SECRET`",
    ),
]
SUPPORT_FILES = {"other.py": OTHER_SOURCE, "vectors.py": VECTORS}


def capture_compile_error(directory, files):
    unmarked = {name: text.replace("^", "") + "\n" for name, text in files.items()}
    with pytest.raises(CompileError) as exception_info:
        compile_package(write_package(directory, {**SUPPORT_FILES, **unmarked}), Dialect.LUAU)
    return exception_info


@pytest.mark.parametrize(("files", "cause"), FIXTURES, ids=[cause for _, cause in FIXTURES])
def test_diagnostic_reports_position_cause_and_suggestion(tmp_path, files, cause):
    error = capture_compile_error(tmp_path, files).value
    name, text = next((name, text) for name, text in files.items() if "^" in text)
    before = text[: text.index("^")].split("\n")
    assert cause in error.message
    assert str(error).startswith(
        f"{tmp_path / 'subject' / name}:{len(before)}:{len(before[-1]) + 1}: "
    )
    assert re.search(r"; \S", error.message)


def test_every_diagnostic_has_a_fixture(tmp_path):
    raise_sites = {
        (file.name, node.lineno)
        for file in Path(teeter.compiler.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.Raise) and "AssertionError" not in ast.unparse(node)
    }
    triggered_sites = set()
    for index, (files, _) in enumerate(FIXTURES):
        last_frame = capture_compile_error(tmp_path / str(index), files).traceback[-1]
        triggered_sites.add((Path(last_frame.path).name, last_frame.lineno + 1))
    assert raise_sites == triggered_sites

"""The format of the generated Luau, and the behaviour of features that random programs omit."""

import shutil
import subprocess
import textwrap
from pathlib import Path

import pytest

from teeter.compiler import Dialect, compile_package, to_camel_case, to_pascal_case
from tests.compiler.package_fixture import (
    IMPORTS,
    RUNTIMES,
    create_runtime,
    import_test_module,
    write_package,
)
from tests.compiler.test_value_types import FILES as WITH_VALUES
from tests.tools import require_tool

PROJECT = Path(__file__).parents[2]

CHECKERS = [["selene"]]
if shutil.which("luau-lsp"):  # only Rokit installs it, so CI may lack it
    CHECKERS += [["luau-lsp", "analyze", f"--flag:LuauSolverV2={new}"] for new in ("false", "true")]

PACKAGE = {
    "__init__.py": '"""Emits nothing."""',
    "kinds.py": '''
        """Kinds of limb."""

        from dataclasses import dataclass, field
        from enum import IntEnum, StrEnum
        from typing import Annotated, Final

        REACH: Final = 2.5  # studs


        class Joint(IntEnum):
            """Where a limb hangs."""

            NONE = -1
            LEFT_HIP = 0  # first
            RIGHT_HIP = 1


        class Pace(StrEnum):
            WALK = "Walk"
            """Slow."""
            RUN = "Run"


        def no_marks() -> list[int]:
            return []


        @dataclass(slots=True)
        class Limb:
            """One limb."""

            joint: Joint
            reach: Annotated[float, "studs"] = REACH
            """From the hip."""

            pace: Pace = Pace.WALK  # at first
            marks: list[int] = field(default_factory=no_marks)
            other: "Limb | None" = None
        ''',
    "body/__init__.py": "",
    "body/measure.py": """
        from ..kinds import Limb


        def doubled(limb: Limb) -> float:
            return 2.0 * limb.reach
        """,
    "body/left_foot.py": '''
        from ..kinds import Joint, Limb, Pace
        from . import measure


        def _limb(at: Joint) -> Limb:
            return Limb(at, reach=_TOE)


        _TOE = 0.1
        LIMBS = [
            # The usual one.
            Limb(Joint.LEFT_HIP),  # left
            _limb(Joint.RIGHT_HIP),
        ]


        def stride(end: float, unused: bool) -> tuple[float, int, Pace]:
            """How far a step goes."""
            # Uses functions defined below.
            factorial = _factorial(4)

            if end > 1.0:  # far
                pace = Pace.RUN
                # Nothing more to do.
            else:
                pace = Pace.WALK
            for index, limb in enumerate(LIMBS):
                end += measure.doubled(limb) * index  # noqa: E501
            assert end >= 0.0
            return end, factorial, pace


        def _factorial(n: int) -> int:
            return 1 if n == 0 else n * _factorial(n - 1)
        ''',
}


# Expressions in which Luau cannot infer a record or a StrEnum from its literal.
UNINFERABLE_TYPES_SOURCE = """
class Mood(StrEnum):
    CALM = "Calm"
    WILD = "Wild"
    SAD = "Sad"

@dataclass
class Note:
    mood: Mood
    size: float | None = None
    next: "Note | None" = None

@dataclass
class Book:
    notes: list[Note]
    moods: list[Mood]
    last: Note | None = None

FIRST = Mood.CALM
MOODS = [Mood.CALM, Mood.SAD]

def take(mood: Mood) -> Mood:
    return Mood.SAD if mood == FIRST else Mood.WILD

def both(ok: bool) -> tuple[Mood, Note | None]:
    return Mood.CALM, Note(Mood.SAD) if ok else None

def swap(note: Note, moods: list[Mood], a: Mood, b: Mood) -> Mood:
    a, b = b, a
    if note.mood != moods[0]:
        moods.append(take(note.mood))
        note.mood = take(moods[0])
        return note.mood
    return a if moods[0] == b else moods[0]

def fill(book: Book, ok: bool) -> float:
    book.notes.append(Note(Mood.CALM))
    book.notes.append(Note(Mood.CALM, 1.0) if ok else Note(Mood.WILD))
    book.moods.append(Mood.WILD)
    book.moods.append(Mood.WILD if ok else Mood.SAD)
    book.moods[0] = Mood.SAD
    for mood in [Mood.CALM, Mood.SAD]:
        book.moods.append(take(mood))
    for note in [Note(Mood.CALM), Note(Mood.SAD, 2.0)]:
        book.last = note
    best: Note | None = None
    for note in book.notes:
        if best is None or note.mood == best.mood:
            best = note
    book.last = best
    book.last = Note(Mood.SAD)
    book.notes[0].next = book.notes.pop()
    book.notes[len(book.notes) - 1] = Note(book.notes.pop().mood)
    book.moods[len(book.moods) - 1], book.notes[0].mood = Mood.SAD, book.moods.pop()
    book.notes[len(book.notes) - 1].next = Note(Mood.CALM, fill(book, False))
    m, n = both(ok)
    if n is not None and n.size is not None:
        n.mood = m
        return n.size
    return 0.0
"""


def compile_to_luau(tmp_path, text):
    root = write_package(tmp_path, {"main.py": IMPORTS + textwrap.dedent(text)})
    return compile_package(root, Dialect.LUAU)["Main.luau"]


def normalize_indentation(text):
    return textwrap.dedent(text).strip("\n").replace("    ", "\t")


@pytest.fixture
def root(tmp_path):
    return write_package(tmp_path, PACKAGE)


@pytest.mark.parametrize(
    ("name", "pascal", "camel"),
    [
        ("step_length", "StepLength", "stepLength"),
        ("LEFT_KNEE", "LeftKnee", "leftKnee"),
        ("PoiseProfile", "PoiseProfile", "poiseProfile"),
        ("_atan2", "Atan2", "atan2"),
        ("end", "End", "end_"),
    ],
)
def test_names_convert_to_pascal_and_camel_case(name, pascal, camel):
    assert (to_pascal_case(name), to_camel_case(name)) == (pascal, camel)


def test_types_keep_their_docstrings_and_comments(root):
    assert compile_package(root, Dialect.LUAU)["Kinds.luau"].strip() == normalize_indentation("""
        --!strict
        --!native
        --!optimize 2
        -- Compiled from kinds.py. Edit that file, not this one.

        -- Kinds of limb.

        local REACH = 2.5 -- studs

        --- Where a limb hangs.
        export type Joint = number
        local Joint = table.freeze({
            None = -1,
            LeftHip = 0, -- first
            RightHip = 1,
        })

        export type Pace =
            --- Slow.
            | "Walk"
            | "Run"

        local function noMarks(): { number }
            return {}
        end

        --- One limb.
        export type Limb = {
            Joint: Joint,
            --- From the hip.
            Reach: number,

            Pace: Pace, -- at first
            Marks: { number },
            Other: Limb?,
        }

        return table.freeze({ REACH = REACH, Joint = Joint, noMarks = noMarks })
    """)


def test_code_is_sorted_scoped_wrapped_and_commented(root):
    luau = compile_package(root, Dialect.LUAU)["Body/LeftFoot.luau"]
    assert luau[luau.index("local Kinds") :].strip() == normalize_indentation("""
        local Kinds = require("../Kinds")

        local JOINT_LEFT_HIP = 0 -- Joint.LeftHip
        local JOINT_RIGHT_HIP = 1 -- Joint.RightHip
        local REACH = 2.5 -- Kinds.REACH

        local TOE = 0.1

        local function limb(at: Kinds.Joint): Kinds.Limb
            return { Joint = at, Reach = TOE, Pace = "Walk", Marks = {}, Other = nil }
        end

        local LIMBS: { Kinds.Limb } = {
            -- The usual one.
            { Joint = JOINT_LEFT_HIP, Reach = REACH, Pace = "Walk", Marks = {}, Other = nil }, -- left
            limb(JOINT_RIGHT_HIP),
        }

        local function factorial(n: number): number
            return if n == 0 then 1 else n * factorial(n - 1) + 0
        end

        --- How far a step goes.
        local function stride(end_: number, _unused: boolean): (number, number, Kinds.Pace)
            -- Uses functions defined below.
            local factorial_ = factorial(4)

            -- far
            local pace: Kinds.Pace
            if end_ > 1.0 then
                pace = "Run"
                -- Nothing more to do.
            else
                pace = "Walk"
            end
            for indexFromOne, limb_ in ipairs(LIMBS) do
                local index = indexFromOne - 1
                end_ += limb_.Reach * 2.0 * index
            end
            assert(end_ >= 0.0, "end >= 0.0")
            return end_, factorial_, pace
        end

        return table.freeze({ LIMBS = LIMBS, stride = stride })
    """)  # noqa: E501


def test_lua51_drops_a_require_that_only_types_need(root):
    sources = compile_package(root, Dialect.LUA51)
    assert list(sources) == ["Body/LeftFoot.lua", "Body/Measure.lua", "Kinds.lua"]
    assert "require" not in sources["Body/Measure.lua"]


def test_an_imported_number_is_copied_so_that_luau_can_fold_it(tmp_path):
    clock = "from math import sqrt\nRATE = 8\nTICK = -1.0 / RATE\nROOT = sqrt(2.0)"
    user = "from .clock import {0}\ndef twice() -> float:\n    return {0} + {0}"
    files = {"clock.py": clock, "copied.py": user.format("TICK"), "read.py": user.format("ROOT")}
    sources = compile_package(write_package(tmp_path, files), Dialect.LUAU)
    assert "local TICK = -0.125 -- Clock.TICK\n" in sources["Copied.luau"]
    assert "require" not in sources["Copied.luau"]
    assert "local ROOT = Clock.ROOT\n" in sources["Read.luau"]


@pytest.mark.parametrize("runtime", RUNTIMES)
def test_compiled_package_matches_python(root, runtime):
    with (
        import_test_module(root, "body.left_foot") as foot,
        create_runtime(runtime, root) as machine,
    ):
        assert machine.call(foot.stride, 1.5, True) == foot.stride(1.5, True) == (1.7, 24, "Run")


@pytest.mark.parametrize(
    ("python", "luau"),
    [
        ("a + (b + c)", "a + (b + c)"),
        ("(a + b) + c", "a + b + c"),
        ("a / (b * c)", "a / (b * c)"),
        ("1.0 + 0.5 * a * b", "a * 0.5 * b + 1.0"),
        ("2.0 * (1.0 - a) + 1.0 / b", "(1.0 - a) * 2.0 + 1.0 / b"),
        ("- -a", "-(-a)"),
        ("a if not a == b else c", "if not (a == b) then a else c"),
        ("a if a < b <= c else inf", "if a < b and b <= c then a else math.huge"),
        ("(a if a < b else b) * c", "(if a < b then a else b) * c"),
        ("xs[0] + xs[i] + xs[i - 1] + xs[i + 1]", "xs[1] + xs[i + 1] + xs[i] + xs[i + 2]"),
        ("xs[i * i + floor(a)]", "xs[i * i + 0 + math.floor(a) + 1]"),
    ],
)
def test_expression_compiles_to_expected_luau(tmp_path, python, luau):
    header = "def f(a: float, b: float, c: float, i: int, xs: list[float]) -> float:"
    assert f"\treturn {luau}\n" in compile_to_luau(tmp_path, f"{header} return {python}")


def test_discarded_values_need_no_declaration(tmp_path):
    luau = compile_to_luau(
        tmp_path,
        """
        def three() -> tuple[float, bool, int]: return 1.0, True, 2
        def f() -> float:
            x, _, _ = three()
            return x
        """,
    )
    assert "\tlocal x, _, _ = three()\n\treturn x\n" in luau


def test_long_code_wraps(tmp_path):
    name = "a_rather_long_name_for_a_number"
    total = " + ".join([name] * 5)
    luau = compile_to_luau(
        tmp_path,
        f"""
        def f({name}: float) -> float:
            while {name} > 1.0 and {total} > 2.0:
                {name} = min({total}, 3.0 * ({total})) if {name} > 5.0 else f({total})
            return {name}
        """,
    )
    assert max(len(line.expandtabs(4)) for line in luau.splitlines()) <= 100


def test_a_long_list_of_results_wraps(tmp_path):
    three = "def three() -> tuple[float, float, float]: return 1.0, 2.0, 3.0"
    names = ", ".join(f"a_rather_long_name_for_the_result_numbered_{n}" for n in range(3))
    luau = compile_to_luau(
        tmp_path, f"{three}\ndef f() -> list[float]: {names} = three(); return [{names}]"
    )
    assert max(len(line.expandtabs(4)) for line in luau.splitlines()) <= 100
    assert " =\n\t\tthree()\n" in luau


def test_crlf_and_bom_do_not_affect_output(root):
    before = compile_package(root, Dialect.LUAU)
    for file in root.rglob("*.py"):
        file.write_bytes(b"\xef\xbb\xbf" + file.read_text("utf-8").replace("\n", "\r\n").encode())
    assert compile_package(root, Dialect.LUAU) == before


@pytest.mark.parametrize("command", CHECKERS, ids=" ".join)
def test_output_passes_static_analysis(root, tmp_path, command):
    write_package(tmp_path, {"hidden.py": IMPORTS + UNINFERABLE_TYPES_SOURCE, **WITH_VALUES})
    for path, text in compile_package(root, Dialect.LUAU).items():
        (tmp_path / "out" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "out" / path).write_text(text, encoding="utf-8")
    arguments = [require_tool(command[0]), *command[1:], tmp_path / "out"]
    process = subprocess.run(arguments, cwd=PROJECT, capture_output=True, text=True, check=False)
    assert process.returncode == 0, process.stdout + process.stderr
    assert ".luau" not in process.stdout + process.stderr  # warnings alone do not fail luau-lsp

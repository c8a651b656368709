"""Generates random programs in the subset.

The programs exercise the differences between Python and Lua: signed zeros, block scope, `continue`,
value types, and calls with side effects inside expressions. Each program logs its values as floats,
which exposes a -0 in an int.
"""

import random

from tests.compiler.package_fixture import IMPORTS, VECTOR_IMPORTS

SHARED_SOURCE = (
    IMPORTS
    + VECTOR_IMPORTS
    + """
TILT = Rot(Vec3(0.0, 1.0, 0.0), -Vec3(1.0, 0.0, 0.0), raised(unit(Vec2(3.0, 4.0)), 0.5))

class Side(IntEnum):
    LEFT = 0
    RIGHT = 1

class Mood(StrEnum):
    CALM = "Calm"
    WILD = "Wild"

@dataclass(slots=True)
class Cell:
    x: float = 0.5
    n: int = 0
    v: Vec2 = Vec2(0.25, -1.0)

def new_float_list() -> list[float]:
    return [0.0, 1.5, -2.25]

@dataclass(slots=True)
class State:
    cell: Cell = field(default_factory=Cell)
    other: Cell = field(default_factory=lambda: Cell(n=-3))
    spare: Cell | None = None
    xs: list[float] = field(default_factory=new_float_list)
    log: list[float] = field(default_factory=list)
    flag: bool = False
    mood: Mood = Mood.CALM
    side: Side = Side.LEFT
    text: str = ""
    rot: Rot = TILT
    aim: Vec2 | None = None
    vs: list[Vec2] = field(default_factory=lambda: [ZERO2, Vec2(1.0, -2.0)])

def bound_float(x: float) -> float:
    return fmod(x, 1000.0) if abs(x) < 1e12 else 1.0

def safe_divide(a: float, b: float) -> float:
    return a / b if abs(b) > 0.001 else a

def mutate_state(s: State, x: float) -> float:
    s.log.append(x)
    s.cell, s.other = s.other, s.cell
    s.cell.x = bound_float(s.cell.x - x)
    s.cell.n = (s.cell.n + 5) % 7 - 3
    s.xs[1] = -s.xs[0]
    s.cell.v, s.vs[0] = s.vs[0], -s.cell.v
    return s.other.x

def bound_vector(v: Vec2) -> Vec2:
    return Vec2(bound_float(v.x), bound_float(v.z))

def mutate_vectors(s: State, v: Vec2) -> tuple[Vec2, float]:
    s.other.v = bound_vector(v - s.other.v)
    return s.cell.v, mutate_state(s, bound_float(v.z))

def mutate_and_get_vector(v: Vec2, s: State) -> Vec2:
    turned, _ = mutate_vectors(s, v)
    return turned

def toggle_flag(s: State) -> bool:
    s.flag = not s.flag
    return s.flag

def make_pair(a: float, b: float) -> tuple[float, float]:
    return bound_float(a - b), bound_float(a * b)
"""
)

_EXPRESSIONS = {
    "f": [
        *(
            "({f} + {f})",
            "({f} - {f})",
            "(({F} - {f}) * {f})",
            "({f} * {F})",
            "(-{F})",
            "({F} * {i})",
            "(({I} - {i}) / -4)",
        ),
        *(
            "safe_divide({f}, {f})",
            "safe_divide(b={F}, a={F})",
            "abs({f})",
            "min({f}, {f})",
            "max({f}, {f})",
        ),
        *("sqrt(abs({f}))", "fmod({f}, 2.5)", "float({i})", "({f} if {b} else {f})"),
        *(
            "mutate_state(s, bound_float({f}))",
            "s.xs[{i} % 3]",
            "s.xs[s.side + 1]",
            "Cell(n={i}, x={f}).x",
        ),
        *("(s.spare.x if s.spare is not None else {f})", "{v}.x", "{v}.z", "{v}.dot({v})"),
        *("{v}.length()", "safe_divide(b={f}, a={f})", "deepcopy(s).cell.x"),
    ],
    "v": [
        *("({v} + {v})", "({v} - {v})", "(-{v})", "({v} * {f})", "({f} * {v})", "({v} / 3.0)"),
        *("Vec2({f}, {f})", "Vec2(z={f}, x={f})", "Vec2({V}.z, {V}.x)", "({v} if {b} else {v})"),
        *(
            "bound_vector({v})",
            "mutate_and_get_vector({v}, s)",
            "unit({v})",
            "s.vs[{i} % 2]",
            "replace({v}, z={f})",
        ),
        *("(s.aim if s.aim is not None else {v})", "(s.rot * raised({v}, {f})).level()"),
        *("cross(raised({v}, {f}), s.rot.up).level()", "replace(s.cell, x={f}).v"),
    ],
    "i": [
        *("({I} + {i})", "({i} - {I})", "({I} * {I})", "({I} * {I} + {I} * {I})", "(-{I})"),
        *(
            "({I} * {I} - {i})",
            "({I} * -2)",
            "({i} % 5)",
            "({i} % -3)",
            "({i} // 2)",
            "({i} // -3)",
        ),
        *("floor(bound_float({f}))", "abs({i})", "min({i}, {i})", "max({i}, {i})", "len(s.xs)"),
        *("({i} if {b} else {i})", "(-{I} + -{I})"),
    ],
    "b": [
        *("({f} < {f})", "({f} >= {i})", "({i} == {i})", "({i} != {i})", "({f} <= {F} < {f})"),
        *("({b} and {b})", "({b} or {b})", "(not {b})", "({b} == {b})", "({b} if {b} else {b})"),
        *("toggle_flag(s)", "(s.mood == Mood.WILD)", "(s.spare is s.cell)", "({I} in (0, 2, {I}))"),
        *("({I} not in (1, -1))", "(s.spare is None)", "({f} < {f} <= {f})", "({i} in ({i}, 1))"),
        *("({v} == {v})", "({V} != s.aim)", "(s.aim is not None and s.aim.length() > {f})"),
    ],
}
_FIELDS = {
    "f": ["s.cell.x", "s.other.x", "s.xs[0]"],
    "i": ["s.cell.n", "s.other.n"],
    "b": ["s.flag"],
    "v": ["s.cell.v", "s.other.v", "s.vs[0]"],
}
_LITERALS = {
    "f": ["0.0", "0.1", "1.0", "3.7", "1e-07", "pi"],
    "i": ["1", "2", "7"],
    "b": ["True", "False"],
    "v": ["ZERO2", "Vec2(0.0, 2.0)"],
}
_BOUNDED_TEMPLATES = {
    "f": "bound_float({f})",
    "i": "{i} % 19 - 9",
    "b": "{b}",
    "v": "bound_vector({v})",
}
_STATEMENTS = [
    *("s.log.append({f})", "s.log.append(float({i}))", "s.log.append(1.0 if {b} else 0.0)"),
    *(
        "s.cell.x = bound_float({f})",
        "s.xs[{i} % 3] = bound_float({f})",
        "s.cell.x -= bound_float({f})",
    ),
    *("s.xs[s.cell.n % 3] += bound_float({f})", "s.cell.n *= {i} % 3 - 1", "s.other.n //= -2"),
    *("s.cell.x, s.other.x = make_pair({f}, {f})", "s.xs[{I} % 3], s.xs[{I} % 3] = {F}, {F}"),
    *("s.cell, s.cell.x = Cell(), {F}", "s.other = s.cell if {b} else Cell({F})"),
    *("s.spare = None if {b} else s.cell", "s.mood = Mood.WILD if {b} else Mood.CALM"),
    *("s.side = Side({i} % 2)", "s.text = f'{{s.mood}}`{{{{' + ('é\\n' if {b} else '\"')"),
    *("s.xs.append(bound_float({f})); s.xs[0] = s.xs.pop()", "mutate_state(s, bound_float({f}))"),
    *(
        "s.log.append({v}.z)",
        "s.cell.v = bound_vector({v})",
        "s.cell.v += bound_vector({v})",
        "mutate_and_get_vector({v}, s)",
    ),
    *("s.vs[{i} % 2] -= bound_vector({v})", "s.cell.v = Vec2(s.other.v.z, s.cell.v.x)"),
    *("s.aim = None if {b} else bound_vector({v})", "s.aim, s.cell.x = mutate_vectors(s, {v})"),
    *("s.vs[1], s.other.x = bound_vector({v}).split()", "s.rot = s.rot.inverse() @ TILT"),
    *("s.vs.append(bound_vector({v})); s.other.v = s.vs.pop()", "s.spare = deepcopy(s.spare)"),
    *("s.cell.v = replace(s.other.v, z={F})", "s.other.v -= Vec2(0.0, {F}) * 1.0"),
    *("s.cell.x = {F}", "s.xs[s.side] = {F}", "s.cell = s.other"),
    *("s.cell.v, s.cell, s.other.v = {V}, s.other, {V}", "s.xs[{i} % 3] -= bound_float({f})"),
]
_LOOPS = ["range({i} % 4)", "range(-1, {i} % 3)", "range({i} % 5, -2, -2)", "range(0, 5, 3)"]
_NAMES = {
    "f": ["a", "end", "local", "top_x"],
    "i": ["n", "until", "table"],
    "b": ["ok", "nil"],
    "v": ["top", "then"],
}


class _ProgramGenerator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.loop_count = 0

    def fill_template(self, template, scope, depth=3):
        """Replace {f}, {i}, {b} and {v} in `template` with expressions; capitals with variables."""
        generator = self

        class Placeholders(dict):
            def __missing__(self, placeholder):
                kind = placeholder.lower()
                if placeholder.islower() and depth > 0 and generator.random.random() < 0.7:
                    return generator.fill_template(
                        generator.random.choice(_EXPRESSIONS[kind]), scope, depth - 1
                    )
                names = sorted(
                    name for name, variable_kind in scope.items() if variable_kind == kind
                )
                literals = _LITERALS[kind] if placeholder.islower() else []
                return generator.random.choice(names + _FIELDS[kind] + literals)

        return template.format_map(Placeholders())

    def generate_block(self, scope, depth, in_loop):
        lines = []
        for _ in range(self.random.randint(1, 4)):
            lines += self.generate_statement(scope, depth, in_loop)
        return lines

    def generate_assignment(self, scope, kind, name):
        line = f"{name} = {self.fill_template(_BOUNDED_TEMPLATES[kind], scope)}"
        scope[name] = kind
        return line

    def generate_statement(self, scope, depth, in_loop):
        roll = self.random.random() * (1.0 if depth else 0.65)
        if roll < 0.04:
            kind = self.random.choice("fiv")
            name = self.random.choice(_NAMES[kind])
            scope[name] = kind
            return [f"{name} = {self.random.choice(_FIELDS[kind])}"]
        if roll < 0.2:
            kind = self.random.choice("ffibvv")
            return [self.generate_assignment(scope, kind, self.random.choice(_NAMES[kind]))]
        if roll < 0.23 and (names := [name for name in _NAMES["v"] if name in scope]):
            update = self.random.choice(
                ["@ = Vec2(@.z, @.x)", "@ -= bound_vector({v})", "@ = -unit(@)"]
            )
            return [self.fill_template(update.replace("@", self.random.choice(names)), scope)]
        if roll < 0.25:
            first, second = self.random.sample(_NAMES["f"], 2)
            line = f"{first}, {second} = {self.fill_template('make_pair({f}, {f})', scope)}"
            scope.update({first: "f", second: "f"})
            return [line]
        if roll < 0.65:
            return [self.fill_template(self.random.choice(_STATEMENTS), scope)]
        if roll < 0.85:
            return self.generate_if(scope, depth, in_loop)
        return self.generate_loop(scope, depth)

    def generate_if(self, scope, depth, in_loop):
        lines, paths = [], []
        kind = self.random.choice("fv")
        shared = self.random.choice(_NAMES[kind])
        for header in ["if {b}:", *["elif {b}:"] * self.random.randint(0, 1), "else:"]:
            inner = dict(scope)
            body = self.generate_block(inner, depth - 1, in_loop)
            if header != "else:" and self.random.random() < 0.4:
                body.append(self.random.choice(["break", "continue"]) if in_loop else "return")
            else:
                body.append(self.generate_assignment(inner, kind, shared))
                paths.append(inner)
            lines += [self.fill_template(header, scope), *(f"    {line}" for line in body)]
        scope.update({k: v for k, v in paths[0].items() if all(k in path for path in paths)})
        return lines

    def generate_loop(self, scope, depth):
        self.loop_count += 1
        index, item = f"i{self.loop_count}", f"x{self.loop_count}"
        range_call = self.fill_template(self.random.choice(_LOOPS), scope)
        condition = self.fill_template(f"{{b}} and {index} < 3", scope)
        header, variables = self.random.choice(
            [
                ([f"for {index} in {range_call}:"], {index: "i"}),
                ([f"for {item} in s.xs:"], {item: "f"}),
                ([f"for {index}, {item} in enumerate(s.xs):"], {index: "i", item: "f"}),
                ([f"{index} = 0", f"while {index} < 3:", f"    {index} += 1"], {index: "i"}),
                ([f"{index} = 0", f"while {condition}:", f"    {index} += 1"], {index: "i"}),
                ([f"for {item} in s.vs:"], {item: "v"}),
            ]
        )
        return header + [
            f"    {line}" for line in self.generate_block(scope | variables, depth - 1, True)
        ]


def generate_module(seeds):
    """Return a module whose `run(a, n)` returns the final state of one program per seed."""
    names = (
        "TILT, Cell, Mood, Side, State, bound_float, bound_vector, make_pair, "
        "mutate_and_get_vector, mutate_state, mutate_vectors, safe_divide, toggle_flag"
    )
    lines = [IMPORTS, VECTOR_IMPORTS, f"from .shared import {names}"]
    for seed in seeds:
        generator, scope = _ProgramGenerator(seed), {"a": "f", "n": "i"}
        body = [line for _ in range(3) for line in generator.generate_block(scope, 3, False)]
        body += [f"s.log.append(float({name}))" for name, kind in scope.items() if kind in "fi"]
        body += [f"s.log.append({name}.x)" for name, kind in scope.items() if kind == "v"]
        lines += [f"def program_{seed}(s: State, a: float, n: int) -> None:"]
        lines += [f"    {line}" for line in body]
    lines += ["def run(a: float, n: int) -> list[State]:", "    states: list[State] = []"]
    for seed in seeds:
        lines += [f"    s = State(); program_{seed}(s, a, n); states.append(s)"]
    return "\n".join([*lines, "    return states\n"])

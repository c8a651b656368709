"""Value types compile to scalars, and `deepcopy` behaves as in Python."""

import pytest

from teeter.compiler import Dialect, compile_package, get_flat_fields
from tests.compiler.package_fixture import (
    IMPORTS,
    RUNTIMES,
    VECTOR_IMPORTS,
    VECTORS,
    create_runtime,
    import_test_module,
    write_package,
)

BODIES = '''
_UP = Vec3(0.0, 1.0, 0.0)  # studs
SLANT = cross(_UP + Vec3(1.0, 0.0, 0.0), Vec3(0.5, 0.5, 2.0) * 3.0)

@dataclass
class Body:
    """Something that moves."""

    velocity: Vec3  # studs/s
    rot: Rot
    aim: Vec2 | None = None
    path: list[Vec2] = field(default_factory=list)
    drift: Vec2 = ZERO2

def knock(body: Body, point: Vec3, way: Vec3) -> float:
    # About the upright axis.
    lever = point - body.velocity
    torque = cross(lever, way) * 2.0
    return torque.y

def turn(body: Body, way: Vec3) -> tuple[Vec2, float]:
    body.velocity = cross(body.velocity, way)
    body.drift += way.level() * _UP.y
    body.path.append(body.drift)
    if body.aim is not None and (body.aim - body.drift).length() > 1.0:
        body.aim = unit(body.aim)
    return body.drift if way.y > 0.0 else -body.drift, way.y

def distance(body: Body) -> float:
    if body.aim is None or (body.aim - body.drift).length() < 1.0:
        return 0.0
    return body.aim.x

def turned(body: Body, way: Vec3) -> Body:
    body.aim, _ = turn(body, way + SLANT)
    body.rot = body.rot @ body.rot.inverse()
    return body
'''

COPIES = """
from .bodies import Body

@dataclass(frozen=True)
class Tuning:
    gain: float

@dataclass
class Pair:
    tuning: Tuning
    first: Body
    second: Body | None
    crowd: list[list[Body]]

def copy_then_change(body: Body, shared: bool) -> tuple[Pair, Pair]:
    pair = Pair(Tuning(2.0), body, body if shared else None, [[body, deepcopy(body)]])
    copy = deepcopy(pair)
    copy.first.velocity = ZERO3
    copy.first.path.append(ZERO2)
    copy.crowd[0][1].path[0] = ZERO2
    copy.crowd.append([replace(body, drift=Vec2(5.0, 6.0))])
    return pair, copy
"""

FILES = {
    "vectors.py": VECTORS,
    "bodies.py": IMPORTS + VECTOR_IMPORTS + BODIES,
    "copies.py": IMPORTS + VECTOR_IMPORTS + COPIES,
}


@pytest.fixture
def root(tmp_path):
    return write_package(tmp_path, FILES)


def make_body(module):
    vec2, vec3 = module.Vec2, module.Vec3
    rot = module.Rot(vec3(0.1, 0.2, 0.3), vec3(-0.4, 0.5, 0.6), vec3(0.7, -0.8, 0.9))
    return module.Body(vec3(1.5, -2.0, 0.1), rot, vec2(9.0, -0.0), [vec2(1.0, 2.0)])


def test_value_compiles_to_one_scalar_per_used_component(root):
    luau = compile_package(root, Dialect.LUAU)["Bodies.luau"]
    assert "local UP_Y = 1.0" in luau
    assert "\tVelocityX: number, -- studs/s\n\tVelocityY: number,\n" in luau
    assert "\tRotBackZ: number,\n\tAim: Vectors.Vec2?,\n\tPath: { Vectors.Vec2 },\n" in luau
    assert "\t_pointY: number,\n" in luau
    assert (
        "\t-- About the upright axis.\n"
        "\tlocal leverX = pointX - body.VelocityX\n"
        "\tlocal leverZ = pointZ - body.VelocityZ\n"
        "\tlocal torqueY = (leverZ * wayX - leverX * wayZ) * 2.0\n"
        "\treturn torqueY\n"
    ) in luau


def test_value_type_module_exports_its_table_type(root):
    luau = compile_package(root, Dialect.LUAU)["Vectors.luau"]
    assert "export type Vec2 = {\n\tX: number,\n\tZ: number,\n}" in luau
    assert "}\n-- level: The part that lies in the ground plane.\n" in luau
    assert "export type Rot = {\n\tRightX: number,\n" in luau


def test_flat_fields_match_the_luau_type(root):
    luau = compile_package(root, Dialect.LUAU)["Bodies.luau"]
    declared = luau.partition("export type Body = {\n")[2].partition("\n}")[0]
    with import_test_module(root, "bodies") as bodies:
        fields = get_flat_fields(bodies.Body)
    assert [field.key for field in fields] == [
        line.split(":")[0].strip() for line in declared.splitlines()
    ]
    assert fields[4] == ("rot.right.y", "RotRightY", float)


@pytest.mark.parametrize("runtime", RUNTIMES)
def test_value_arguments_and_results_are_bit_identical(root, runtime):
    with import_test_module(root, "bodies") as bodies, create_runtime(runtime, root) as machine:
        direction = bodies.Vec3(0.3, -0.7, 1.1)
        for function in (bodies.turn, bodies.turned):
            actual = machine.call(function, make_body(bodies), direction)
            assert repr(actual) == repr(function(make_body(bodies), direction))


@pytest.mark.parametrize("runtime", RUNTIMES)
def test_deepcopy_is_independent_and_preserves_aliasing(root, runtime):
    with import_test_module(root, "copies") as copies, create_runtime(runtime, root) as machine:
        for shared in (False, True):
            pair, copy = machine.call(copies.copy_then_change, make_body(copies), shared)
            assert pair.first == make_body(copies) != copy.first == copy.crowd[0][0]
            assert repr((pair, copy)) == repr(copies.copy_then_change(make_body(copies), shared))


NONE_ARGUMENT_FILES = {
    "vectors.py": VECTORS,
    "boxes.py": IMPORTS
    + VECTOR_IMPORTS
    + """
@dataclass
class Box:
    size: float

def size_of(box: Box | None) -> float:
    return 1.0 if box is None else box.size

@dataclass(frozen=True)
class Scale:
    by: float

    def of(self, box: Box | None) -> float:
        return self.by if box is None else self.by * box.size
""",
    "user.py": """
from .boxes import Box, Scale, size_of

def sizes(x: float) -> float:
    return size_of(None) + size_of(Box(x)) + Scale(x).of(None)
""",
}


@pytest.mark.parametrize("runtime", RUNTIMES)
def test_inlined_function_accepts_none_argument(tmp_path, runtime):
    root = write_package(tmp_path, NONE_ARGUMENT_FILES)
    with import_test_module(root, "user") as user, create_runtime(runtime, root) as machine:
        assert machine.call(user.sizes, 3.0) == 7.0

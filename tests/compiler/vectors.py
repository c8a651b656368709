"""Value types for the compiler's tests, which copy this file into their packages."""

from __future__ import annotations

from dataclasses import dataclass
from math import sqrt

_TINY = 1e-9


@dataclass(frozen=True, slots=True)
class Vec2:
    """A vector in a plane, which is the ground unless something says otherwise."""

    x: float
    z: float

    def __add__(self, other: Vec2) -> Vec2:
        return Vec2(self.x + other.x, self.z + other.z)

    def __sub__(self, other: Vec2) -> Vec2:
        return Vec2(self.x - other.x, self.z - other.z)

    def __neg__(self) -> Vec2:
        return Vec2(-self.x, -self.z)

    def __mul__(self, factor: float) -> Vec2:
        return Vec2(self.x * factor, self.z * factor)

    def __truediv__(self, divisor: float) -> Vec2:
        return Vec2(self.x / divisor, self.z / divisor)

    def dot(self, other: Vec2) -> float:
        return self.x * other.x + self.z * other.z

    def length(self) -> float:
        return sqrt(self.dot(self))

    def __rmul__(self, factor: float) -> Vec2:
        return self * factor

    def split(self) -> tuple[Vec2, float]:
        """Its direction and its length."""
        size = self.length()
        if size < _TINY:
            return ZERO2, 0.0
        direction = self
        direction /= size
        return direction, size


@dataclass(frozen=True, slots=True)
class Vec3:
    """A point, a direction or a size."""

    x: float
    y: float
    z: float

    def __add__(self, other: Vec3) -> Vec3:
        return Vec3(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: Vec3) -> Vec3:
        return Vec3(self.x - other.x, self.y - other.y, self.z - other.z)

    def __neg__(self) -> Vec3:
        return Vec3(-self.x, -self.y, -self.z)

    def __mul__(self, factor: float) -> Vec3:
        return Vec3(self.x * factor, self.y * factor, self.z * factor)

    def __truediv__(self, divisor: float) -> Vec3:
        return Vec3(self.x / divisor, self.y / divisor, self.z / divisor)

    def dot(self, other: Vec3) -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def length(self) -> float:
        return sqrt(self.dot(self))

    def level(self) -> Vec2:
        """The part that lies in the ground plane."""
        return Vec2(self.x, self.z)


@dataclass(frozen=True, slots=True)
class Rot:
    """A rotation, as the three axes that it turns X, Y and Z to."""

    right: Vec3
    up: Vec3
    back: Vec3

    def __mul__(self, vector: Vec3) -> Vec3:
        return self.right * vector.x + self.up * vector.y + self.back * vector.z

    def __matmul__(self, inner: Rot) -> Rot:
        return Rot(self * inner.right, self * inner.up, self * inner.back)

    def inverse(self) -> Rot:
        right, up, back = self.right, self.up, self.back
        return Rot(
            Vec3(right.x, up.x, back.x), Vec3(right.y, up.y, back.y), Vec3(right.z, up.z, back.z)
        )


ZERO2 = Vec2(0.0, 0.0)
ZERO3 = Vec3(0.0, 0.0, 0.0)


def cross(a: Vec3, b: Vec3) -> Vec3:
    """The vector at right angles to both, by the right-hand rule."""
    return Vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)


def raised(level: Vec2, y: float) -> Vec3:
    """A vector of the ground plane, with an upward part."""
    return Vec3(level.x, y, level.z)


def unit(vector: Vec2) -> Vec2:
    direction, _ = vector.split()
    return direction

"""A place or a direction."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Vector:
    """In metres, with y up."""
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0

    def __add__(self, other: "Vector") -> "Vector":
        return Vector(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: "Vector") -> "Vector":
        return Vector(self.x - other.x, self.y - other.y, self.z - other.z)

    def __mul__(self, factor: float) -> "Vector":
        return Vector(self.x * factor, self.y * factor, self.z * factor)

    @property
    def length(self) -> float:
        return math.hypot(self.x, self.y, self.z)

    @property
    def yaw(self) -> float:
        """That which faces this way."""
        return math.atan2(self.x, self.z)

"""Flat-shaded, skinned shapes, made of rings."""

import math
from dataclasses import dataclass, field

from skeleton import REST_IN_WORLD
from space import Quat, Vec

Weights = dict[str, float]


@dataclass(frozen=True)
class Ring:
    """A cross-section of a shape. Its colour holds up to the next one."""

    y: float
    half_width: float
    half_depth: float
    colour: str
    z: float = 0
    shared: Weights = field(default_factory=dict)  # what other bones take from the shape's own


@dataclass(frozen=True)
class Corner:
    position: Vec
    weights: Weights


@dataclass(frozen=True)
class Face:
    corners: list[Corner]
    colour: str

    def normal(self) -> Vec:
        points = [corner.position for corner in self.corners]
        area = Vec()
        for before, after in zip(points[1:], points[2:]):
            area += (before - points[0]).cross(after - points[0])
        return area.unit()


def outline(sides: int) -> list[Vec]:
    """A polygon around the unit circle, with a flat side to the front."""
    angles = [(index + 0.5) * math.tau / sides for index in range(sides)]
    return [Vec(math.sin(a), 0, math.cos(a)) * (1 / math.cos(math.pi / sides)) for a in angles]


def ring_weights(bone: str, ring: Ring, across: float) -> Weights:
    """The name "thighs" stands for both, each by how near it is."""
    weights = {bone: 1 - sum(ring.shared.values()), **ring.shared}
    if thighs := weights.pop("thighs", 0):
        left = min(max(0.5 + across, 0), 1)
        weights |= {"left_thigh": thighs * left, "right_thigh": thighs * (1 - left)}
    return weights


def loft(bone: str, rings: list[Ring], sides: int = 8, at: Vec = Vec(),
         turned: Quat = Quat()) -> list[Face]:
    """A closed shape through rings that are listed upwards, placed relative to its bone."""
    origin = REST_IN_WORLD[bone].position + at

    def corner(ring: Ring, point: Vec) -> Corner:
        local = Vec(point.x * ring.half_width, ring.y, point.z * ring.half_depth + ring.z)
        return Corner(origin + turned.turn(local), ring_weights(bone, ring, point.x))

    loops = [[corner(ring, point) for point in outline(sides)] for ring in rings]
    faces = [Face(loops[0][::-1], rings[0].colour), Face(loops[-1], rings[-1].colour)]
    for ring, low, high in zip(rings, loops, loops[1:]):
        faces += [Face([low[i - 1], low[i], high[i], high[i - 1]], ring.colour)
                  for i in range(sides)]
    return faces


def box(bone: str, at: Vec, size: Vec, colour: str, turned: Quat = Quat()) -> list[Face]:
    rings = [Ring(size.y * end, size.x / 2, size.z / 2, colour) for end in (-0.5, 0.5)]
    return loft(bone, rings, 4, at, turned)

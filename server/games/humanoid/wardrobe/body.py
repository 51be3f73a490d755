"""The body's measurements at rest, which clothes are cut to, and the bones that move each part."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from mesh import Weights
from space import Vec, ease, mix
from wardrobe.shapes import Grid, bearing, shares


class Section(NamedTuple):
    y: float
    half_width: float
    front: float
    back: float
    x: float = 0
    power: float = 2  # an ellipse at 2, and squarer above

    def point(self, degrees: float, slack: float = 0) -> Vec:
        way = bearing(degrees)
        reach = math.pow(abs(way.x) ** self.power + abs(way.z) ** self.power, -1 / self.power)
        half_depth = (self.front - self.back) / 2
        return Vec(self.x + way.x * reach * (self.half_width + slack), self.y,
                   self.back + half_depth + way.z * reach * (half_depth + slack))


class Form:
    """Sections, from the top down."""

    def __init__(self, *sections: Section) -> None:
        self.sections = sections

    def at(self, y: float) -> Section:
        pairs = list(zip(self.sections, self.sections[1:]))
        upper, lower = next((pair for pair in pairs if y >= pair[1].y), pairs[-1])
        share = (upper.y - y) / (upper.y - lower.y)
        return Section(*(mix(start, end, share) for start, end in zip(upper, lower)))

    def front(self, x: float, y: float, lift: float = 0) -> Vec:
        """The point of its front that is seen at x and y."""
        section = self.at(y)
        across = min(abs(x - section.x) / section.half_width, 1)
        depth = math.pow(1 - across ** section.power, 1 / section.power)
        return Vec(x, y, mix(section.back, section.front, (1 + depth) / 2) + lift)

    def cut(self, rows: Sequence[tuple[float, float, float]], sides: int) -> Grid:
        """Each row is a height, its slack, and the degrees left open on each side of the front."""
        return [[self.at(y).point(mix(gap, 360 - gap, share), slack) for share in shares(sides)]
                for y, slack, gap in rows]

    def wrap(self, top: float, bottom: float, sides: int, slack: float = 0) -> Grid:
        between = [section.y for section in self.sections if bottom < section.y < top]
        return self.cut([(y, slack, 0) for y in (top, *between, bottom)], sides)


NECK = Form(Section(1.56, 0.038, 0.04, -0.04), Section(1.48, 0.036, 0.032, -0.042),
            Section(1.43, 0.05, 0.045, -0.055))

# The builds differ only above the waist, so that all below it fits both.
WAIST = (Section(1.07, 0.112, 0.082, -0.074, power=2.2),
         Section(1.01, 0.128, 0.088, -0.088, power=2.2))
BUILDS = {
    "broad": Form(Section(1.462, 0.044, 0.036, -0.05),
                  Section(1.425, 0.155, 0.055, -0.07, power=2.2),
                  Section(1.37, 0.175, 0.095, -0.092, power=2.4),
                  Section(1.29, 0.162, 0.116, -0.096, power=2.4),
                  Section(1.22, 0.146, 0.108, -0.088, power=2.4),
                  Section(1.15, 0.126, 0.094, -0.078, power=2.3), *WAIST),
    "slim": Form(Section(1.458, 0.042, 0.034, -0.048),
                 Section(1.42, 0.14, 0.046, -0.062),
                 Section(1.37, 0.152, 0.078, -0.078, power=2.2),
                 Section(1.29, 0.132, 0.128, -0.08, power=2.7),
                 Section(1.22, 0.12, 0.104, -0.072, power=2.5),
                 Section(1.15, 0.102, 0.078, -0.064, power=2.2), *WAIST),
}
HIPS = Form(WAIST[1], Section(0.93, 0.166, 0.092, -0.112, power=2.4),
            Section(0.86, 0.16, 0.07, -0.09, power=2.4), Section(0.825, 0, 0, 0))
SKIRT = Form(Section(1.05, 0.122, 0.089, -0.084, power=2.2),
             Section(0.94, 0.185, 0.122, -0.137, power=2.3),
             Section(0.74, 0.245, 0.165, -0.185, power=2.2),
             Section(0.3, 0.31, 0.22, -0.27))
CAPE = Form(Section(1.475, 0.075, 0.05, -0.07), Section(1.435, 0.19, 0.09, -0.12, power=2.5),
            Section(1.2, 0.23, 0.06, -0.165, power=2.5), Section(0.6, 0.31, -0.04, -0.34))

# Of the left side.
ARM = Form(Section(1.428, 0, -0.004, -0.004, 0.14), Section(1.408, 0.044, 0.04, -0.046, 0.158),
           Section(1.35, 0.048, 0.047, -0.05, 0.176), Section(1.24, 0.039, 0.042, -0.042, 0.197),
           Section(1.14, 0.032, 0.034, -0.034, 0.214), Section(1.1, 0.032, 0.032, -0.036, 0.22),
           Section(1.03, 0.037, 0.039, -0.039, 0.22), Section(0.84, 0.021, 0.026, -0.026, 0.22))
LEG = Form(Section(0.93, 0.07, 0.075, -0.09, 0.088), Section(0.82, 0.082, 0.084, -0.088, 0.094),
           Section(0.57, 0.054, 0.06, -0.052, 0.1), Section(0.5, 0.048, 0.056, -0.046, 0.1),
           Section(0.44, 0.048, 0.046, -0.055, 0.1), Section(0.35, 0.053, 0.044, -0.068, 0.1),
           Section(0.15, 0.031, 0.032, -0.036, 0.1), Section(0.08, 0.032, 0.036, -0.04, 0.1))


def ramp(value: float, start: float, end: float) -> float:
    return ease((value - start) / (end - start))


def blended(first: Weights, second: Weights, share: float) -> Weights:
    return {bone: mix(first.get(bone, 0), second.get(bone, 0), share) for bone in first | second}


def chain(y: float, first: str, *joints: tuple[float, float, str]) -> Weights:
    """Each joint hands over to its bone between two heights."""
    weights = {first: 1.0}
    for start, end, bone in joints:
        weights = blended(weights, {bone: 1}, ramp(y, start, end))
    return weights


def spine_skin(point: Vec) -> Weights:
    return chain(point.y, "hips", (1.02, 1.14, "spine"), (1.14, 1.29, "chest"),
                 (1.44, 1.5, "neck"), (1.48, 1.55, "head"))


def trunk_skin(point: Vec) -> Weights:
    shoulder = "left_shoulder" if point.x > 0 else "right_shoulder"
    share = ramp(abs(point.x), 0.06, 0.19) * ramp(point.y, 1.22, 1.38)
    return blended(spine_skin(point), {shoulder: 1}, share)


def arm_skin(point: Vec) -> Weights:
    return chain(point.y, "left_shoulder", (1.45, 1.31, "left_upper_arm"),
                 (1.33, 1.25, "left_biceps"), (1.23, 1.15, "left_upper_arm"),
                 (1.15, 1.05, "left_forearm"), (1.08, 0.88, "left_forearm_twist"),
                 (0.87, 0.79, "left_hand"))


def leg_skin(point: Vec) -> Weights:
    return chain(point.y, "hips", (1, 0.82, "left_thigh"), (0.57, 0.43, "left_shin"),
                 (0.16, 0.06, "left_foot"))


def skirt_skin(point: Vec) -> Weights:
    """Cloth that hangs around both legs goes with the nearer."""
    left = ramp(point.x, -0.09, 0.09)
    legs = blended({"right_thigh": 1 - left, "left_thigh": left},
                   {"right_shin": 1 - left, "left_shin": left}, 0.5 * ramp(point.y, 0.56, 0.3))
    return blended(spine_skin(point), legs, 0.92 * ramp(point.y, 1.04, 0.8))

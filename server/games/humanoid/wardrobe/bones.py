"""Bones that are only seen. The rig lacks them, so they cost a server nothing.

art/secondary/wardrobe.json says how they move.
"""

import math
from dataclasses import dataclass

from mesh import Weights
from skeleton import BONES, SIDES, Bone, rest_position
from space import UP, Vec, mix
from wardrobe.body import CAPE, SKIRT, blended, ramp
from wardrobe.shapes import bearing
from wardrobe.skull import EYEBALL, grown, scalp


@dataclass(frozen=True)
class Chain:
    """Bones that hang one from another. The last only marks the tip."""

    name: str
    parent: str
    points: list[Vec]

    def bone(self, index: int) -> str:
        return f"{self.name}_{index}" if index >= 0 else self.parent

    def skin(self, point: Vec) -> Weights:
        """By its height. Bones meet halfway at each joint but the first."""
        weights = {self.parent: 1.0}
        for index, (top, bottom) in enumerate(zip(self.points, self.points[1:])):
            reach = 0.4 * (top.y - bottom.y)
            share = ramp(point.y, top.y + (reach if index else 0), top.y - reach)
            weights = blended(weights, {self.bone(index): 1}, share)
        return weights

    def mirrored(self) -> "Chain":
        return Chain(self.name.replace("left", "right"), self.parent,
                     [point.sided(-1) for point in self.points])


def degrees_of(point: Vec) -> float:
    return math.degrees(math.atan2(point.x, point.z)) % 360


class Curtain:
    """Chains side by side, from the left round the back to the right."""

    def __init__(self, name: str, parent: str, columns: list[list[Vec]]) -> None:
        self.chains = [Chain(f"{name}_{letter}", parent, points)
                       for letter, points in zip("abcdefgh", columns)]

    def skin(self, point: Vec) -> Weights:
        """Between the two chains that pass nearest at its height."""
        bearings = [degrees_of(min(chain.points, key=lambda joint: abs(joint.y - point.y)))
                    for chain in self.chains]
        weights = self.chains[0].skin(point)
        for chain, before, own in zip(self.chains[1:], bearings, bearings[1:]):
            share = min(max((degrees_of(point) - before) / (own - before), 0), 1)
            weights = blended(weights, chain.skin(point), share)
        return weights


@dataclass(frozen=True)
class Course:
    """Of a tail of hair, which arches outward and falls."""

    root: Vec
    outward: Vec
    length: float

    def path(self, share: float = 1) -> list[Vec]:
        long = self.length * share
        steps = [(0, 0), (0.04, 0.026), (0.082, 0.008), (0.11, -0.14 * long),
                 (0.116, -0.42 * long), (0.096, -0.75 * long), (0.13, -long)]
        return [self.root + self.outward * out + UP * up for out, up in steps]

    def chain(self, name: str) -> Chain:
        return Chain(name, "head", [grown(point) for point in self.path()[2:]])


def streamer(name: str, x: float, y: float) -> Chain:
    return Chain(name, "chest", [Vec(0.02, 1.48, -0.08), Vec(mix(0.02, x, 0.3), 1.38, -0.15),
                                 Vec(mix(0.02, x, 0.6), mix(1.38, y, 0.5), -0.19),
                                 Vec(x, y, -0.23)])


PONYTAIL_COURSE = Course(scalp(180, 0.8), bearing(180), 0.52)
TWIN_TAIL_COURSE = Course(scalp(112, 0.66), bearing(115) * 0.85, 0.42)
PONYTAIL = PONYTAIL_COURSE.chain("ponytail")
TWIN_TAIL = TWIN_TAIL_COURSE.chain("left_tail")
LOCK = Chain("left_lock", "head", [grown(scalp(64, drop, 0.008)) for drop in (1, 1.4, 1.9)])
LONG_HAIR = Curtain("hair", "head", [[grown(scalp(degrees, drop, lift)) for drop, lift in
                                      ((1.2, 0.012), (1.9, 0.02), (2.6, 0.03), (3.5, 0.05))]
                                     for degrees in (125, 180, 235)])
CAPE_BONES = Curtain("cape", "chest", [[CAPE.at(y).point(degrees) for y in (1.42, 1.2, 0.9, 0.6)]
                                       for degrees in (110, 155, 205, 250)])
COAT = Curtain("coat", "hips", [[SKIRT.at(y).point(degrees, 0.015) for y in (1.02, 0.78, 0.48)]
                                for degrees in (50, 100, 153, 207, 260, 310)])
SASH_END = Chain("sash", "hips", [Vec(0.1, 1.05, 0.085), Vec(0.15, 0.95, 0.12),
                                  Vec(0.165, 0.83, 0.16), Vec(0.18, 0.72, 0.18)])
STREAMERS = [streamer("long_streamer", 0.13, 0.98), streamer("short_streamer", -0.03, 1.1)]
CHAINS = [PONYTAIL, TWIN_TAIL, TWIN_TAIL.mirrored(), LOCK, LOCK.mirrored(), *LONG_HAIR.chains,
          *CAPE_BONES.chains, *COAT.chains, SASH_END, *STREAMERS]
# Of the left side: each with its parent and its place at rest.
PAIRED = {"eye": ("head", grown(EYEBALL)),
          "biceps": ("left_upper_arm", Vec(0.197, 1.24, 0)),
          "forearm_twist": ("left_forearm", Vec(0.22, 0.95, 0)),
          "pauldron": ("left_shoulder", Vec(0.15, 1.42, 0))}


def all_bones() -> dict[str, Bone]:
    bones = dict(BONES)

    def add(name: str, parent: str, place: Vec) -> None:
        bones[name] = Bone(parent, place - rest_position(parent, bones))

    for side, sign in SIDES.items():
        for name, (parent, place) in PAIRED.items():
            add(f"{side}_{name}", parent.replace("left", side), place.sided(sign))
    for chain in CHAINS:
        for index, place in enumerate(chain.points):
            add(chain.bone(index), chain.bone(index - 1), place)
    return bones


ALL_BONES = all_bones()


def rig_bone(name: str) -> str:
    """The bone itself, or its nearest ancestor that the rig has."""
    return name if name in BONES else rig_bone(ALL_BONES[name].parent)

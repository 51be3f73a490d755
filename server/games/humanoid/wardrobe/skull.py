"""The head's measurements, which its skin, its hair and its hats are cut to."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeVar

from space import Vec
from wardrobe.body import Form, Section
from wardrobe.shapes import Grid, Shape, bearing, bent, mapped

HEAD = Form(Section(1.765, 0, -0.005, -0.005), Section(1.715, 0.088, 0.092, -0.096, power=2.1),
            Section(1.65, 0.104, 0.108, -0.102, power=2.45),
            Section(1.595, 0.102, 0.108, -0.096, power=2.45),
            Section(1.557, 0.092, 0.109, -0.072, power=2.3),
            Section(1.527, 0.07, 0.105, -0.045, power=2.05),
            Section(1.505, 0.035, 0.098, 0.01, power=1.9), Section(1.492, 0, 0.088, 0.088))

HEAD_SCALE = 1.13
EYE_LEVEL = 1.598
EYEBALL = Vec(0.0465, EYE_LEVEL + 0.001, 0.0625)  # as far forward as lets the lids shut over it
MOUTH_LEVEL = 1.534
SEAM_LEVEL = 1.566  # all heads are alike below it, and each face has its own skin above
# Each row of skin has ten points across the left of the face, and then these bearings.
BEHIND_THE_FACE = (68, 95, 135, 180)
SEAM_XS = (0, 0.009, 0.018, 0.026, 0.033, 0.04, 0.052, 0.064, 0.073, 0.078)

CENTRE = Vec(0, 1.655, -0.005)  # of the scalp, as are the radii
RADII = Vec(0.117, 0.127, 0.125)

Look = TypeVar("Look")


def scalp(degrees: float, drop: float, lift: float = 0) -> Vec:
    """`drop` is 0 at the crown and 1 at the brow. From there hair hangs, 0.2 m for each 1 more."""
    slope, way = bearing(90 * min(drop, 1)), bearing(degrees)
    return CENTRE + Vec(way.x * slope.x * (RADII.x + lift),
                        slope.z * (RADII.y + lift) - 0.2 * max(drop - 1, 0),
                        way.z * slope.x * (RADII.z + lift))


def row_at(y: float, xs: tuple[float, ...] = SEAM_XS, level: float = SEAM_LEVEL) -> list[Vec]:
    """The left half of a row of skin. `xs` are as at `level`, and narrow with the head."""
    share = HEAD.at(y).half_width / HEAD.at(level).half_width
    if share < 1e-6:
        return [HEAD.at(y).point(0)] * (len(xs) + len(BEHIND_THE_FACE))
    return [HEAD.front(x * share, y) for x in xs] + behind_the_face(y)


def behind_the_face(y: float) -> list[Vec]:
    return [HEAD.at(y).point(degrees) for degrees in BEHIND_THE_FACE]


def whole(left: Grid) -> Grid:
    """Rows that start in the middle, with their mirror images."""
    return [[*(point.sided(-1) for point in row[:0:-1]), *row] for row in left]


def as_face(shape: Shape) -> Shape:
    """Lit as an upright cylinder that is flatter in front, and painted as seen from ahead."""
    lit = bent(shape, lambda point: Vec(point.x * 0.8, 0.022, point.z + 0.015))
    return mapped(lit, lambda point: (0.5 + point.x / 0.24, (1.73 - point.y) / 0.24))


def with_morphs(make: Callable[[Look], Shape], rest: Look, targets: Mapping[str, Look]) -> Shape:
    shown = {name: make(target) for name, target in targets.items()}
    return [replace(patch, morphs={
        name: [moved - point for moved, point in zip(shape[index].points, patch.points)]
        for name, shape in shown.items()}) for index, patch in enumerate(make(rest))]


def grown(point: Vec) -> Vec:
    """All that is on the head is drawn to life, and then grown from the chin."""
    return Vec(0, 1.5, 0).towards(point, HEAD_SCALE)


def enlarged(shape: Shape) -> Shape:
    return [replace(patch, points=[grown(point) for point in patch.points],
                    morphs={name: [move * HEAD_SCALE for move in moves]
                            for name, moves in patch.morphs.items()}) for patch in shape]

"""The upper half of each face: skin with two openings, lids, lashes, brows and eyeballs."""

import math
from dataclasses import dataclass

from space import Vec, mix
from wardrobe.shapes import Shape, bearing, bent, mapped, mirrored, paired, shares, sheet, skinned
from wardrobe.skull import (EYE_LEVEL, EYEBALL, HEAD, SEAM_LEVEL, as_face, behind_the_face,
                            enlarged, row_at, whole, with_morphs)

# Across the left eye from the nose: x, and the heights of the upper and the lower lid.
LIDS = [(0.022, -0.003, -0.003), (0.0245, 0.006, -0.0095), (0.029, 0.0135, -0.015),
        (0.039, 0.0205, -0.0202), (0.053, 0.023, -0.022), (0.067, 0.0185, -0.0185),
        (0.076, 0.01, -0.01), (0.08, 0.001, 0.001)]
LASH = [0.1, 0.4, 0.62, 0.9, 1, 1.1, 1.2, 0.9]
LASH_LAYER = 0.0015
BETWEEN_THE_EYES = (0, 0.012)
EYEBALL_RADIUS = 0.034


@dataclass(frozen=True)
class Features:
    eye_height: float
    eye_tilt: float  # how far the outer corner is raised
    iris: float
    lash: float
    brow: float


@dataclass(frozen=True)
class Expression:
    upper_lid: float = 0  # each from open at 0 to shut at 1
    lower_lid: float = 0
    glare: float = 0  # lowers the inner end of the upper lid
    inner_brow: float = 0
    outer_brow: float = 0
    knit: float = 0  # draws the brows together


FACES = {
    "face_bright": Features(1, 0.001, 0.0175, 0.0062, 0.0038),
    "face_keen": Features(0.8, 0.005, 0.016, 0.0062, 0.0042),
    "face_bold": Features(0.74, 0.003, 0.0145, 0.0044, 0.0062),
    "face_calm": Features(0.6, 0.001, 0.013, 0.004, 0.0055),
    "face_feral": Features(0.7, 0.011, 0.009, 0.007, 0.004),
}
EXPRESSIONS = {
    "blink": Expression(upper_lid=1, lower_lid=1, inner_brow=-0.002, outer_brow=-0.002),
    "look_up": Expression(upper_lid=-0.15, lower_lid=0.3, inner_brow=0.002, outer_brow=0.002),
    "eye_wide": Expression(upper_lid=-0.2, lower_lid=-0.2),
    "eye_squint": Expression(upper_lid=0.25, lower_lid=0.9),
    "brow_raise": Expression(upper_lid=-0.05, inner_brow=0.011, outer_brow=0.011),
    "brow_lower": Expression(glare=0.42, inner_brow=-0.018, outer_brow=0.002, knit=0.004),
    "brow_inner_raise": Expression(upper_lid=0.2, glare=-0.2, inner_brow=0.011, outer_brow=-0.007,
                                   knit=0.002),
    "pain": Expression(upper_lid=0.8, lower_lid=1, glare=-0.15, inner_brow=0.007,
                       outer_brow=-0.011, knit=0.003),
    "smile": Expression(lower_lid=0.5, inner_brow=0.003, outer_brow=0.002),
}


def across(layer: float, xs: list[float], heights: list[float]) -> list[Vec]:
    return [HEAD.front(x, y, layer) for x, y in zip(xs, heights, strict=True)]


def strip(material: str, layer: float, xs: list[float], *lines: list[float]) -> Shape:
    """Between lines across the face, each a height for every x."""
    return sheet(material, [across(layer, xs, line) for line in lines])


def lid_lines(features: Features, expression: Expression) -> tuple[list[float], list[float]]:
    uppers, lowers = [], []
    for x, upper, lower in LIDS:
        outward = (x - LIDS[0][0]) / (LIDS[-1][0] - LIDS[0][0])
        level = EYE_LEVEL + features.eye_tilt * (2 * outward - 1)
        shut = mix(lower, upper, 0.25)
        upper = mix(upper, shut, expression.upper_lid + expression.glare * (1 - outward))
        lower = mix(lower, shut, expression.lower_lid)
        uppers.append(level + upper * features.eye_height)
        lowers.append(level + lower * features.eye_height)
    return uppers, lowers


def skin(upper: list[float], lower: list[float]) -> Shape:
    xs = [*BETWEEN_THE_EYES, *(x for x, _, _ in LIDS)]

    def along(lid: list[float]) -> list[Vec]:
        return across(0, xs, [lid[0]] * len(BETWEEN_THE_EYES) + lid) + behind_the_face(lid[-1])

    above = [row_at(y, tuple(xs), EYE_LEVEL) for y in (1.765, 1.715, 1.645)] + [along(upper)]
    return as_face(sheet("face", whole(above))
                   + sheet("face", whole([along(lower), row_at(SEAM_LEVEL)])))


def evenly_lit(shape: Shape) -> Shape:
    """So that no shadow's edge parts an eyeball from its socket."""
    return bent(shape, lambda _: Vec(0, 0.2, 1))


def socket(upper: list[float], lower: list[float]) -> Shape:
    """White walls from the lids back to the eyeball, which is rounder than the face."""
    xs = [x for x, _, _ in LIDS]
    rim = across(0, xs, upper) + across(0, xs, lower)[-2::-1]
    deep = [Vec(point.x, point.y, EYEBALL.z).towards(EYEBALL, 0.1) for point in rim]
    return evenly_lit(sheet("eye_white", [rim, deep]))


def lashes(features: Features, upper: list[float], lower: list[float]) -> Shape:
    xs = [x for x, _, _ in LIDS]
    wing = upper[-1] + features.lash * 0.9
    over = strip("lash", LASH_LAYER, [*xs, xs[-1] + features.lash],
                 [*(y + features.lash * share for y, share in zip(upper, LASH)), wing],
                 [*(y - 0.0008 for y in upper[:-1]), upper[-1] - 0.004, wing])
    depths = (0.0002, 0.001, 0.0014, 0.0002)
    under = strip("lash", LASH_LAYER, xs[3:7], [y + 0.0002 for y in lower[3:7]],
                  [y - depth for y, depth in zip(lower[3:7], depths)])
    return over + under


def brow(features: Features, expression: Expression) -> Shape:
    level = EYE_LEVEL + 0.019 + 0.021 * features.eye_height
    line = [level + arch + features.eye_tilt * (2 * share - 1)
            + mix(expression.inner_brow, expression.outer_brow, share)
            for arch, share in zip((0, 0.003, 0.0045, 0.0035, -0.002), shares(4))]
    top = [y + features.brow * share for y, share in zip(line, (0.7, 1, 0.95, 0.7, 0.1))]
    xs = [mix(0.021 - expression.knit, 0.08, share) for share in shares(4)]
    return strip("brow", 0.004, xs, top, line)


def on_eyeball(x: float, y: float, lift: float = 0) -> Vec:
    """The point that is seen from ahead at x and y from its centre."""
    return EYEBALL + Vec(x, y, math.sqrt((EYEBALL_RADIUS + lift) ** 2 - x * x - y * y))


def eyeball(features: Features) -> Shape:
    half_height = 0.006 + 0.016 * features.eye_height
    ways = [bearing(-360 * share) for share in shares(14)]
    rings = [[on_eyeball(way.x * features.iris * share, way.z * half_height * share)
              for way in ways] for share in (0, 0.6, 1)]
    iris = mapped(sheet("iris", rings),
                  lambda point: (0.5 + (point.x - EYEBALL.x) / (2 * features.iris),
                                 0.5 - (point.y - EYEBALL.y) / (2 * half_height)))
    white = [[EYEBALL + Vec(way.x * slope.x, way.z * slope.x, slope.z) * EYEBALL_RADIUS
              for way in ways] for slope in (bearing(62), bearing(125))]
    return evenly_lit(iris + sheet("eye_white", [rings[-1], *white]))


def glint(features: Features, side: float) -> Shape:
    """On the left eye, for the given side: the light is to the right of both."""
    centre = Vec(-0.4 * features.iris * side, 0.008 * features.eye_height)
    rim = [centre + Vec(way.x, way.z) * (0.27 * features.iris)
           for way in (bearing(-360 * share) for share in shares(7))]
    return sheet("eye_white", [[on_eyeball(point.x, point.y, 0.0003) for point in row]
                               for row in ([centre] * len(rim), rim)])


def face(features: Features) -> Shape:
    def showing(expression: Expression) -> Shape:
        upper, lower = lid_lines(features, expression)
        return skin(upper, lower) + paired(socket(upper, lower) + lashes(features, upper, lower)
                                           + brow(features, expression))

    left, right = (skinned(eyeball(features) + glint(features, side), "left_eye")
                   for side in (1, -1))
    return enlarged(skinned(with_morphs(showing, Expression(), EXPRESSIONS), "head")
                    + left + mirrored(right))


def faces() -> dict[str, Shape]:
    return {name: face(features) for name, features in FACES.items()}

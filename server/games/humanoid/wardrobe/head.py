"""The head, and faces with their expressions. The features lie on the skin in thin layers."""

from dataclasses import dataclass, replace

from space import LEFT, Vec, mix
from wardrobe.body import NECK, Form, Section, spine_skin
from wardrobe.shapes import (Shape, bearing, bent, mapped, paired, shares, sheet, skinned, tube)

HEAD = Form(Section(1.765, 0, -0.005, -0.005), Section(1.715, 0.088, 0.092, -0.096, power=2.1),
            Section(1.65, 0.104, 0.108, -0.102, power=2.45),
            Section(1.595, 0.102, 0.108, -0.096, power=2.45),
            Section(1.557, 0.092, 0.109, -0.072, power=2.3),
            Section(1.527, 0.07, 0.105, -0.045, power=2.05),
            Section(1.505, 0.035, 0.098, 0.01, power=1.9), Section(1.492, 0, 0.088, 0.088))

HEAD_SCALE = 1.13
EYE_LEVEL = 1.598
MOUTH_LEVEL = 1.534
# Across the left eye from the nose: x, and the heights of the upper and the lower lid.
LIDS = [(0.022, -0.003, -0.003), (0.027, 0.011, -0.013), (0.038, 0.02, -0.02),
        (0.053, 0.023, -0.022), (0.068, 0.018, -0.018), (0.077, 0.009, -0.009),
        (0.08, 0.001, 0.001)]
LASH = [0.1, 0.55, 0.9, 1, 1.1, 1.2, 0.9]
WHITE_LAYER, IRIS_LAYER, GLINT_LAYER, LID_LAYER, LASH_LAYER = 0.0004, 0.0014, 0.002, 0.003, 0.0038


@dataclass(frozen=True)
class Features:
    eye_height: float
    eye_tilt: float  # how far the outer corner is raised
    iris: float
    lash: float
    brow: float
    mouth: float
    fang: float = 0


@dataclass(frozen=True)
class Expression:
    upper_lid: float = 0  # each from open at 0 to shut at 1
    lower_lid: float = 0
    glare: float = 0  # lowers the inner end of the upper lid
    inner_brow: float = 0
    outer_brow: float = 0
    mouth_width: float = 1
    mouth_corners: float = 0.0012
    jaw: float = 0
    teeth: float = 0  # the share of the open mouth that they fill


FACES = {
    "face_bright": Features(1, 0.001, 0.0175, 0.0068, 0.0038, 0.013),
    "face_keen": Features(0.8, 0.005, 0.016, 0.0068, 0.0042, 0.013),
    "face_bold": Features(0.74, 0.003, 0.0145, 0.0046, 0.0062, 0.017),
    "face_calm": Features(0.56, 0.001, 0.013, 0.0042, 0.0055, 0.018),
    "face_feral": Features(0.7, 0.011, 0.009, 0.007, 0.004, 0.036, fang=0.007),
}
EXPRESSIONS = {
    "blink": Expression(upper_lid=1, lower_lid=1, inner_brow=-0.003, outer_brow=-0.003),
    "smile": Expression(lower_lid=0.7, inner_brow=0.004, outer_brow=0.003, mouth_width=1.45,
                        mouth_corners=0.007, jaw=0.011, teeth=0.3),
    "anger": Expression(upper_lid=0.08, lower_lid=0.4, glare=0.42, inner_brow=-0.019,
                        outer_brow=0.005, mouth_width=1.3, mouth_corners=-0.005, jaw=0.007,
                        teeth=0.85),
    "pain": Expression(upper_lid=0.8, lower_lid=1, glare=-0.15, inner_brow=0.007,
                       outer_brow=-0.013, mouth_width=1.45, mouth_corners=-0.007, jaw=0.011,
                       teeth=0.6),
    "open_mouth": Expression(mouth_width=0.95, mouth_corners=-0.005, jaw=0.02, teeth=0.15),
}


def as_face(shape: Shape) -> Shape:
    """Lit as an upright cylinder that is flatter in front, and painted as seen from ahead."""
    lit = bent(shape, lambda point: Vec(point.x * 0.8, 0.022, point.z + 0.015))
    return mapped(lit, lambda point: (0.5 + point.x / 0.24, (1.73 - point.y) / 0.24))


def head() -> Shape:
    skull = sheet("face", HEAD.wrap(1.765, 1.492, 16))
    bridge, tip, base = HEAD.front(0, 1.59), HEAD.front(0, 1.563, 0.012), HEAD.front(0, 1.549)
    nose = sheet("face", [[bridge] * 3, [HEAD.front(-0.009, 1.56, -0.002), tip,
                                         HEAD.front(0.009, 1.56, -0.002)], [base] * 3])
    ear = tube("skin", [Vec(0.109, 1.618, -0.004), Vec(0.111, 1.605, -0.004),
                        Vec(0.104, 1.575, 0.002), Vec(0.092, 1.562, 0.008)],
               [0, 0.017, 0.013, 0], 4, 0.5, LEFT + Vec(0, 0, 0.6))
    # The chin's shadow is the forehead's, borrowed from the face's texture.
    neck = mapped(sheet("face", NECK.wrap(1.56, 1.43, 8)),
                  lambda point: (0.5, 0.3 + 2 * (1.468 + 0.5 * abs(point.x) - point.y)))
    above_neck = enlarged(as_face(skull + nose) + paired(ear))
    return skinned(above_neck, "head") + skinned(neck, spine_skin)


def strip(material: str, layer: float, xs: list[float], *lines: list[float]) -> Shape:
    """Between lines across the face, each a height for every x."""
    return sheet(material, [[HEAD.front(x, y, layer) for x, y in zip(xs, line)] for line in lines])


def lid_lines(features: Features, expression: Expression) -> tuple[list[float], list[float]]:
    uppers, lowers = [], []
    for (_, upper, lower), outward in zip(LIDS, shares(len(LIDS) - 1)):
        level = EYE_LEVEL + features.eye_tilt * (2 * outward - 1)
        shut = mix(lower, upper, 0.25)
        upper = mix(upper, shut, expression.upper_lid + expression.glare * (1 - outward))
        uppers.append(level + upper * features.eye_height)
        lowers.append(level + mix(lower, shut, expression.lower_lid) * features.eye_height)
    return uppers, lowers


def iris(features: Features) -> Shape:
    half_height = 0.006 + 0.017 * features.eye_height
    centre = Vec(0.0485, EYE_LEVEL + 0.001)
    ways = [bearing(-360 * share) for share in shares(12)]
    rim = [HEAD.front(centre.x + way.x * features.iris, centre.y + way.z * half_height, IRIS_LAYER)
           for way in ways]
    disc = sheet("iris", [[HEAD.front(centre.x, centre.y, IRIS_LAYER)] * len(rim), rim])
    painted = mapped(disc, lambda point: (0.5 + (point.x - centre.x) / (2 * features.iris),
                                          0.5 - (point.y - centre.y) / (2 * half_height)))
    return paired(painted) + glint(centre, features) + glint(centre.sided(-1), features)


def glint(iris_centre: Vec, features: Features) -> Shape:
    centre = iris_centre + Vec(-0.4 * features.iris, 0.009 * features.eye_height)
    rim = [centre + Vec(way.x, way.z) * (0.29 * features.iris)
           for way in (bearing(-360 * share) for share in shares(6))]
    return sheet("eye_white", [[HEAD.front(point.x, point.y, GLINT_LAYER) for point in row]
                               for row in ([centre] * len(rim), rim)])


def eye(features: Features, expression: Expression) -> Shape:
    """The white and the iris stay, and the lids close over them."""
    xs = [x for x, _, _ in LIDS]
    top, bottom = lid_lines(features, Expression())
    upper, lower = lid_lines(features, expression)
    white = strip("eye_white", WHITE_LAYER, xs, top, bottom)
    lids = (strip("face", LID_LAYER, xs, [y + 0.01 for y in top], upper)
            + strip("face", LID_LAYER, xs, lower, [y - 0.008 for y in bottom]))
    wing = upper[-1] + features.lash * 0.9
    lash = strip("lash", LASH_LAYER, [*xs, xs[-1] + features.lash],
                 [*(y + features.lash * share for y, share in zip(upper, LASH)), wing],
                 [*(y - 0.0006 for y in upper[:-1]), upper[-1] - 0.005, wing])
    under = strip("lash", LASH_LAYER, xs[2:6], lower[2:6],
                  [y - depth for y, depth in zip(lower[2:6], (0.0002, 0.0012, 0.0016, 0.0002))])
    return white + as_face(lids) + lash + under


def brow(features: Features, expression: Expression) -> Shape:
    level = EYE_LEVEL + 0.019 + 0.021 * features.eye_height
    line = [level + arch + features.eye_tilt * (2 * share - 1)
            + mix(expression.inner_brow, expression.outer_brow, share)
            for arch, share in zip((0, 0.004, 0.004, -0.002), shares(3))]
    top = [y + features.brow * share for y, share in zip(line, (0.7, 1, 0.8, 0.1))]
    return strip("brow", LASH_LAYER + 0.0006, [0.021, 0.04, 0.061, 0.08], top, line)


def mouth(features: Features, expression: Expression) -> Shape:
    across = [-1, -0.75, -0.3, 0.3, 0.75, 1]
    xs = [share * features.mouth * expression.mouth_width for share in across]
    line = [MOUTH_LEVEL + (expression.mouth_corners + features.fang) * x * x for x in across]
    gaps = [(expression.jaw + 0.0021 + features.fang) * (1.02 - x * x) ** 0.5 for x in across]
    top = [y + gap * 0.25 for y, gap in zip(line, gaps)]
    inside = strip("mouth", IRIS_LAYER, xs, top, [y - gap for y, gap in zip(top, gaps)])
    bites = [gap * expression.teeth * 0.8 + features.fang * point + 0.0001
             for gap, point in zip(gaps, (0, 1, 0.2, 0.2, 1, 0))]
    teeth = strip("teeth", LID_LAYER, [x * 0.94 for x in xs], [y - 0.0007 for y in top],
                  [y - 0.0007 - bite for y, bite in zip(top, bites)])
    return inside + teeth


def face(features: Features) -> Shape:
    def showing(expression: Expression) -> Shape:
        side = eye(features, expression) + brow(features, expression)
        return paired(side) + mouth(features, expression)

    shown = {name: showing(expression) for name, expression in EXPRESSIONS.items()}
    moving = [replace(patch, morphs={
        name: [moved - point for moved, point in zip(shape[index].points, patch.points)]
        for name, shape in shown.items()}) for index, patch in enumerate(showing(Expression()))]
    return skinned(enlarged(moving + iris(features)), "head")


def enlarged(shape: Shape) -> Shape:
    """All that is on the head is drawn to life, and then grown from the chin."""
    chin = Vec(0, 1.5, 0)
    return [replace(patch, points=[chin.towards(point, HEAD_SCALE) for point in patch.points],
                    morphs={name: [move * HEAD_SCALE for move in moves]
                            for name, moves in patch.morphs.items()}) for patch in shape]


def heads() -> dict[str, Shape]:
    return {"head": head()} | {name: face(features) for name, features in FACES.items()}

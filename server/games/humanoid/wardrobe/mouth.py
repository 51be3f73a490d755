"""The lower half of the head: jaw, lips, teeth and tongue, with the shapes of speech."""

import math
from dataclasses import dataclass, replace

from space import Vec, mix
from wardrobe.body import ramp
from wardrobe.shapes import Grid, Shape, ball, mapped, placed, scaled, sheet
from wardrobe.skull import (HEAD, MOUTH_LEVEL, SEAM_LEVEL, as_face, behind_the_face, row_at, whole,
                            with_morphs)

HALF_WIDTH = 0.022
CORNER = 5  # among these
XS = (0, 0.006, 0.0115, 0.0165, 0.0203, HALF_WIDTH, 0.033, 0.044, 0.054, 0.061)
JAW_DROP = Vec(0, -0.023, -0.005)
LIP_TEXELS = (0.03, 0.97)  # where the face's texture has the lips' tint


@dataclass(frozen=True)
class Mouth:
    """In metres, except for `width`, `jaw` and `square`."""

    width: float = 1
    upper: float = 0  # how far each lip is drawn from the other
    lower: float = 0
    square: float = 0  # from an oval opening at 0 to one that is as tall at its corners
    corners: float = 0
    pout: float = 0
    tuck: float = 0  # draws the lower lip back
    press: float = 0  # thins the lips
    jaw: float = 0
    tongue: Vec = Vec()
    fangs: float = 0


SHAPES = {
    "mouth_pbm": Mouth(width=1.08, press=0.002, pout=-0.0006),
    "mouth_fv": Mouth(width=1.05, upper=0.0045, lower=-0.0005, square=0.4, tuck=0.004),
    "mouth_th": Mouth(upper=0.0035, lower=0.003, tongue=Vec(0, 0.007, 0.011)),
    "mouth_td": Mouth(width=1.05, upper=0.0035, lower=0.003, tongue=Vec(0, 0.009, 0.003)),
    "mouth_kg": Mouth(upper=0.0028, lower=0.0028),
    "mouth_ss": Mouth(width=1.18, upper=0.004, lower=0.0052, square=0.5),
    "mouth_sh": Mouth(width=0.76, upper=0.0048, lower=0.0058, square=0.6, pout=0.006),
    "mouth_aa": Mouth(width=1.04, upper=0.0052, lower=0.002, square=0.25),
    "mouth_eh": Mouth(width=1.17, upper=0.0042, lower=0.002, corners=0.001),
    "mouth_ee": Mouth(width=1.33, upper=0.0038, lower=0.004, corners=0.002, square=0.3),
    "mouth_oh": Mouth(width=0.66, upper=0.0042, lower=0.001, pout=0.005),
    "mouth_oo": Mouth(width=0.42, upper=0.0018, lower=0.003, pout=0.009),
    "jaw_open": Mouth(width=0.94, jaw=1),
    "smile": Mouth(width=1.3, corners=0.0075, upper=0.0004),
    "frown": Mouth(width=1.04, corners=-0.0065, pout=0.001),
    "sneer": Mouth(width=1.15, upper=0.005, lower=0.0035, square=1, corners=-0.002),
    "pain": Mouth(width=1.35, upper=0.004, lower=0.005, square=1, corners=-0.005, jaw=0.1),
    "fangs": Mouth(width=1.55, upper=0.004, lower=0.004, square=0.5, corners=0.007, fangs=0.007),
}


def fullness(x: float, square: float = 0) -> float:
    """1 in the middle of the mouth, and 0 from its corners on."""
    return math.sqrt(max(1 - (abs(x) / HALF_WIDTH) ** (2 + 4 * square), 0))


def jaw_share(point: Vec) -> float:
    """How much of the jaw's drop the skin takes, away from the lips."""
    return 0.75 * ramp(point.y, 1.556, 1.514) * ramp(point.z, 0, 0.08)


def moved(point: Vec, mouth: Mouth, is_upper: bool, nearness: float) -> Vec:
    """A point of the left side. `nearness` is 1 on the lips' rows and 0 far from them."""
    if point.z < 0.06 or nearness == 0:
        return point + JAW_DROP * (mouth.jaw * jaw_share(point))
    pull = nearness * ramp(point.x, 0.058, HALF_WIDTH)
    opening = nearness * fullness(point.x, mouth.square)
    aside = min(point.x, HALF_WIDTH)
    x = point.x + aside * (mouth.width - 1) * pull
    rise = ((mouth.upper if is_upper else -mouth.lower) * opening
            + mouth.corners * (aside / HALF_WIDTH) ** 2 * pull)
    depth = (HEAD.front(x, point.y).z - HEAD.front(point.x, point.y).z + mouth.pout * pull
             - (0 if is_upper else mouth.tuck * opening))
    drop = mix(jaw_share(point), 0 if is_upper else 1, nearness * fullness(point.x))
    return Vec(x, point.y + rise, point.z + depth) + JAW_DROP * (mouth.jaw * drop)


def lip_row(mouth: Mouth, is_upper: bool, height: float, lift: float) -> list[Vec]:
    """`height` from the line between the lips and `lift` from the face, in the middle."""
    height -= math.copysign(min(mouth.press, abs(height) / 2), height) if abs(height) > 0.002 else 0
    bow = [0.8 if is_upper and height > 0.002 else 1] + [1] * (len(XS) - 1)
    rest = [HEAD.front(x, MOUTH_LEVEL + height * dip * fullness(x) ** 1.5, lift * fullness(x))
            + Vec(0, 0.0009 * ramp(x, 0, HALF_WIDTH) * ramp(x, 0.04, HALF_WIDTH))
            for x, dip in zip(XS, bow)]
    return [moved(point, mouth, is_upper, 1) for point in rest + behind_the_face(MOUTH_LEVEL)]


def skin_row(mouth: Mouth, y: float, nearness: float) -> list[Vec]:
    return [moved(point, mouth, y > MOUTH_LEVEL, nearness) for point in row_at(y, XS, MOUTH_LEVEL)]


def lips_only(rows: Grid) -> Grid:
    return whole([row[:CORNER + 1] for row in rows])


def inside(mouth: Mouth, upper: list[Vec], lower: list[Vec]) -> Shape:
    """A dark bag behind the lips."""
    top, bottom = lips_only([upper, lower])
    rim = top + bottom[-2::-1]
    middle = Vec(0, MOUTH_LEVEL, 0.05)
    count = len(top) - 1
    wall = [Vec(-0.031 * math.cos(angle), MOUTH_LEVEL + 0.002 + 0.017 * math.sin(angle), 0.078)
            for angle in (math.pi * step / count for step in range(2 * count + 1))]
    wall = [point + JAW_DROP * (mouth.jaw * jaw_share(point)) for point in wall]
    return sheet("mouth", [rim, wall, [middle] * len(rim)])


def teeth(mouth: Mouth) -> Shape:
    def row(y: float, lift: float, fang: float = 0) -> list[Vec]:
        return [HEAD.front(x, MOUTH_LEVEL, lift - 3 * x * x) + Vec(0, y + fang * (index == 3))
                for index, x in enumerate((0, 0.008, 0.0125, 0.016, 0.0195, 0.028))]

    upper = sheet("teeth", whole([row(0.011, -0.004), row(0.0008, -0.004, -mouth.fangs)]))
    lower = sheet("teeth", whole([row(-0.0016, -0.0065), row(-0.0095, -0.0075)]))
    return upper + placed(lower, JAW_DROP * (mouth.jaw * 0.95) - Vec(0, 0, mouth.tuck))


def tongue(mouth: Mouth) -> Shape:
    body = scaled(ball("tongue", 1, 8, 3), Vec(0.0125, 0.0036, 0.016))
    at = Vec(0, MOUTH_LEVEL - 0.006, 0.081) + JAW_DROP * (mouth.jaw * 0.5)
    return [replace(patch, points=[at + point + mouth.tongue * ramp(point.z, -0.016, 0.012)
                                   for point in patch.points]) for patch in body]


def showing(mouth: Mouth) -> Shape:
    upper = [lip_row(mouth, True, *each)
             for each in ((0.0043, 0.0006), (0.0016, 0.002), (0, 0.001))]
    lower = [lip_row(mouth, False, *each) for each in ((0, 0.001), (-0.0025, 0.0022), (-0.0052, 0))]
    above = [row_at(SEAM_LEVEL), skin_row(mouth, 1.551, 0.35), upper[0]]
    below = [lower[-1], skin_row(mouth, 1.518, 0.4), skin_row(mouth, 1.505, 0.1),
             skin_row(mouth, 1.492, 0)]
    lips = as_face(sheet("face", lips_only(upper[:2])) + sheet("face", lips_only(lower)))
    return (as_face(sheet("face", whole(above)) + sheet("face", whole(below)))
            + mapped(lips, lambda _: LIP_TEXELS) + sheet("mouth", lips_only(upper[1:]))
            + inside(mouth, upper[-1], lower[0]) + teeth(mouth) + tongue(mouth))


def lower_head() -> Shape:
    return with_morphs(showing, Mouth(), SHAPES)


def on_the_jaw(shape: Shape) -> Shape:
    """For what is worn over the chin."""
    return [replace(patch, morphs={"jaw_open": [JAW_DROP * jaw_share(point)
                                                for point in patch.points]}) for patch in shape]

"""Arms, hands, legs and feet. Clothes stand in for the skin that they cover."""

from mesh import Weights
from space import LEFT, Vec
from wardrobe.body import ARM, HIPS, LEG, Form, arm_skin, blended, leg_skin, ramp
from wardrobe.shapes import (Shape, bearing, mirrored, paired, placed, shares, sheet, skinned,
                             trimmed, tube)

SIDES = 8
WRIST = Vec(0.22, 0.83, 0)


def stripes(form: Form, *bands: tuple[float, float, str]) -> Shape:
    """Each band is its top, its bottom and its material."""
    return [patch for top, bottom, material in bands
            for patch in sheet(material, form.wrap(top, bottom, SIDES))]


def cuff(form: Form, material: str, top: float, bottom: float, slack: tuple[float, float]) -> Shape:
    """A ring around a limb, closed against it above and below."""
    rows = [(top, 0.0, 0.0), (top + 0.001, slack[0], 0), (bottom, slack[1], 0), (bottom, 0, 0)]
    return sheet(material, form.cut(rows, SIDES))


def arms() -> dict[str, Shape]:
    puff = ARM.cut([(1.428, 0, 0), (1.42, 0.018, 0), (1.36, 0.024, 0), (1.29, 0.022, 0),
                    (1.262, 0.006, 0), (1.245, 0.006, 0)], SIDES)
    bell = ARM.cut([(1.22, 0.004, 0), (1.19, 0.006, 0), (1.1, 0.018, 0), (1, 0.034, 0),
                    (0.87, 0.066, 0)], SIDES)
    left = {
        "arms_bare": stripes(ARM, (1.428, 0.82, "skin")),
        "sleeves": stripes(ARM, (1.428, 0.84, "cloth"))
        + cuff(ARM, "trim", 0.92, 0.84, (0.016, 0.009)),
        "sleeves_short": trimmed("cloth", "trim", puff, 0.016) + stripes(ARM, (1.26, 0.82, "skin")),
        "sleeves_puffed": trimmed("linen", "trim", puff, 0.016)
        + stripes(ARM, (1.26, 0.84, "linen")) + cuff(ARM, "cloth", 0.93, 0.84, (0.014, 0.007)),
        "sleeves_sheer": trimmed("gauze", "trim", bell, 0.022)
        + cuff(ARM, "trim", 1.235, 1.21, (0.007, 0.007)),
        "bracers": cuff(ARM, "leather", 1.03, 0.85, (0.012, 0.009))
        + cuff(ARM, "gold", 1.045, 1.025, (0.016, 0.015)),
        "wraps": cuff(ARM, "linen", 1.0, 0.83, (0.007, 0.007)),
    }
    return {name: paired(skinned(shape, arm_skin)) for name, shape in left.items()}


def finger(path: list[Vec], radius: float, claw: float) -> Shape:
    along = (path[-1] - path[-2]).unit()
    flesh = tube("skin", [*path, path[-1] + along * 0.005],
                 [radius * 1.1, *[radius] * (len(path) - 2), radius * 0.85, 0], 4)
    across = Vec(0, 0, 1) - along * along.z
    outward = across.cross(along).unit()
    bed = path[-1] + outward * (radius * 0.95)
    half = across.unit() * (radius * 0.62)
    sunk = outward * (-radius * 0.3)
    nail = [[middle - half * wide + sunk, middle, middle + half * wide + sunk]
            for middle, wide in ((bed - along * 0.011 + outward * 0.001, 1),
                                 (bed + along * (0.004 + claw), 0.1 if claw else 0.8))]
    return flesh + sheet("nail", nail)


def hand(material: str, curl: float, claw: float = 0) -> Shape:
    """The left. Curled by 1, it grips what runs forwards through the palm's bone."""
    palm = tube(material, [Vec(0, 0.02), Vec(0.008, -0.025), Vec(0.02, -0.07), Vec(0.02, -0.08)],
                [0.026, 0.038, 0.04, 0], 6, 0.55, LEFT)
    fingers: Shape = []
    for z, length in ((0.028, 0.95), (0.0095, 1), (-0.0095, 0.95), (-0.027, 0.8)):
        path = [Vec(0.022, -0.062, z)]
        for joint, bone in ((40, 0.038), (115, 0.03), (175, 0.022)):
            way = bearing(joint * curl)
            path.append(path[-1] + Vec(-way.x, -way.z, z * 3 * (1 - curl)) * (bone * length))
        fingers += finger(path, 0.0105, claw)
    tip = Vec(-0.012, -0.085, 0.062).towards(Vec(-0.028, -0.07, 0.03), curl)
    thumb = finger([Vec(0, -0.015, 0.018), Vec(-0.016, -0.046, 0.044), tip], 0.012, claw)
    return skinned(placed(palm + fingers + thumb, WRIST), "left_hand")


def hands() -> dict[str, Shape]:
    return {"hands": paired(hand("skin", 0.35)),
            "fists": paired(hand("skin", 1)),
            "gloves": hand("leather", 0.8) + mirrored(hand("leather", 1)),
            "claws": paired(hand("skin", 0.3, 0.06))}


def hip_skin(point: Vec) -> Weights:
    thigh = "left_thigh" if point.x > 0 else "right_thigh"
    return blended({"hips": 1}, {thigh: 1}, ramp(point.y, 1, 0.82) * ramp(abs(point.x), 0, 0.08))


def legs() -> dict[str, Shape]:
    baggy = LEG.cut([(0.93, 0, 0), (0.82, 0.008, 0), (0.58, 0.03, 0), (0.5, 0.036, 0),
                     (0.42, 0.034, 0), (0.3, 0.03, 0), (0.25, 0, 0)], SIDES)
    left = {
        "trousers": stripes(LEG, (0.93, 0.1, "under")),
        "trousers_loose": sheet("under", baggy) + stripes(LEG, (0.26, 0.1, "linen")),
        "stockings": stripes(LEG, (0.93, 0.78, "under"), (0.78, 0.66, "skin"), (0.66, 0.64, "trim"),
                             (0.64, 0.1, "under")),
    }
    seat = skinned(sheet("under", HIPS.wrap(1.01, 0.825, 12)), hip_skin)
    return {name: seat + paired(skinned(shape, leg_skin)) for name, shape in left.items()}


def foot(material: str, toe_cap: str) -> Shape:
    """Sections from the heel forwards, each a place, a half width and a height."""
    sections = [(-0.062, 0, 0.05), (-0.052, 0.033, 0.1), (0.025, 0.039, 0.125),
                (0.075, 0.042, 0.072), (0.125, 0.043, 0.052), (0.168, 0.027, 0.04), (0.19, 0, 0.02)]
    outline = [(0, 0), (-1, 0), (-1.04, 0.014), (-0.72, 0.8), (0, 1), (0.72, 0.8), (1.04, 0.014),
               (1, 0), (0, 0)]
    grid = [[Vec(0.1 + across * width, up if up < 0.1 else up * height, z)
             for across, up in outline] for z, width, height in sections]

    def paint(row: int, column: int) -> str:
        return "sole" if column in (0, 1, 6, 7) else toe_cap if row > 3 else material

    return skinned(sheet(paint, grid), lambda point: blended(
        {"left_foot": 1}, {"left_toe": 1}, ramp(point.z, 0.09, 0.17)))


def shaft(material: str, top: float) -> Shape:
    return sheet(material, LEG.wrap(top, 0.08, SIDES, 0.008))


def footwear() -> dict[str, Shape]:
    knee = [[Vec(0.1, y, 0) + bearing(arc * (share - 0.5)) * reach for share in shares(4)]
            for y, reach, arc in ((0.595, 0.085, 0), (0.53, 0.074, 150), (0.47, 0.074, 150),
                                  (0.415, 0.062, 45))]
    uppers = {
        "shoes": ("leather", "leather", cuff(LEG, "leather", 0.145, 0.08, (0.008, 0.006))),
        "boots": ("leather", "leather",
                  shaft("leather", 0.36) + cuff(LEG, "trim", 0.4, 0.335, (0.024, 0.014))),
        "boots_tall": ("leather", "gold",
                       shaft("leather", 0.57) + cuff(LEG, "gold", 0.6, 0.57, (0.016, 0.011))),
        "greaves": ("steel", "gold", shaft("steel", 0.45) + trimmed("steel", "gold", knee, 0.02)
                    + cuff(LEG, "gold", 0.15, 0.125, (0.014, 0.016))),
    }
    return {name: paired(foot(material, toe_cap) + skinned(upper, leg_skin))
            for name, (material, toe_cap, upper) in uppers.items()}

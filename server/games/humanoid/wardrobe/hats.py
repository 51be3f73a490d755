"""What is worn on the head, over any hair that is not tied up."""

from dataclasses import replace

from space import LEFT, UP, Vec, about, euler
from wardrobe.clothes import bow, ribbon
from wardrobe.mouth import on_the_jaw
from wardrobe.shapes import (Shape, ball, bearing, gem, lathe, paired, placed, plate, scaled,
                             shares, sheet, skinned, trimmed, tube)
from wardrobe.skull import CENTRE, EYE_LEVEL, HEAD, enlarged, scalp


def worn(hat: Shape, tilt: Vec) -> Shape:
    return placed(hat, CENTRE + UP * 0.062, euler(tilt))


def pointed_hat() -> Shape:
    brim = lathe([(0.065, 0.122, "team"), (0.015, 0.15, "cloth"), (-0.012, 0.27, "trim"),
                  (-0.018, 0.285, "under"), (0, 0.11, "")], 14)
    path = [Vec(0, 0.055), Vec(0, 0.16, -0.01), Vec(0.01, 0.25, -0.045), Vec(0.04, 0.29, -0.12),
            Vec(0.07, 0.24, -0.19)]
    cone = tube("cloth", path[::-1], [0, 0.026, 0.048, 0.08, 0.128], 10, front=LEFT)
    charm = placed(gem("magic", Vec(0.018, 0.03, 0.018)), path[-1] - UP * 0.03)
    return worn(brim + cone + charm, Vec(-14, 0, -6))


def brimmed_hat(material: str) -> Shape:
    hat = lathe([(0.115, 0, material), (0.13, 0.095, material), (0.045, 0.126, "team"),
                 (0.012, 0.14, material), (-0.012, 0.225, material), (-0.006, 0.11, "")], 14)
    curled = [replace(patch, points=[Vec(point.x, point.y + 9 * max(abs(point.x) - 0.13, 0) ** 2.2,
                                         point.z * 1.08) for point in patch.points])
              for patch in hat]
    return worn(curled, Vec(-11, 0, 4))


def beret() -> Shape:
    hat = lathe([(0.09, 0, "cloth"), (0.078, 0.11, "cloth"), (0.04, 0.17, "cloth"),
                 (0.014, 0.141, "trim"), (-0.006, 0.145, "")], 12)
    plume = tube("linen", [Vec(0.13, 0.02, 0.05), Vec(0.16, 0.09, -0.02), Vec(0.16, 0.13, -0.12),
                           Vec(0.14, 0.09, -0.22)], [0.005, 0.03, 0.036, 0], 4, 0.3, LEFT)
    return worn(hat + plume + placed(ball("gold", 0.018, 5, 3), Vec(0.145, 0.025, 0.05)),
                Vec(-12, 0, 12))


def helmet() -> Shape:
    rims = [0.8, 0.82, 0.95, 1.35, 1.45, 1.45, 1.45]
    dome = [[scalp(30 * index, drop * down, 0.032)
             for index, drop in enumerate(rims + rims[-2::-1])] for down in shares(6)]
    visor = [[scalp(degrees, drop, lift) for degrees in range(-66, 67, 22)]
             for drop, lift in ((0.62, 0.032), (0.8, 0.05), (0.92, 0.046))]
    ear = placed(lathe([(0.02, 0, "magic"), (0.02, 0.02, "iron"), (0.016, 0.04, "iron"),
                        (-0.01, 0.046, "")]), Vec(0.146, 1.63, -0.01), euler(Vec(0, 0, -90)))
    crest = tube("team", [scalp(0, drop, 0.037) for drop in (0.62, 0.3, 0, -0.3, -0.6, -0.9, -1)],
                 [0.012, 0.026, 0.03, 0.03, 0.028, 0.022, 0], 4, 0.7, UP)
    return trimmed("shell", "team", dome, 0.016) + sheet("visor", visor) + paired(ear) + crest


def band(material: str, top: float, bottom: float) -> Shape:
    return sheet(material, [[scalp(360 * share, drop, 0.025) for share in shares(14)]
                            for drop in (top, bottom)])


def headband() -> Shape:
    knot = scalp(180, 0.74, 0.025)
    end = ribbon("team", [knot, knot + Vec(0.04, -0.03, -0.07), knot + Vec(0.07, -0.16, -0.11),
                          knot + Vec(0.1, -0.24, -0.16)], 0.02)
    return band("team", 0.66, 0.8) + paired(end)


def circlet() -> Shape:
    wing = placed(plate("gold", [(0, -0.02), (0.07, 0), (0.05, 0.015), (0.11, 0.05), (0.06, 0.05),
                                 (0.1, 0.11), (0, 0.035)], 0.014),
                  scalp(82, 0.82, 0.024), about(UP, 70))
    jewel = placed(gem("team", Vec(0.016, 0.026, 0.012)), scalp(0, 0.74, 0.026), about(LEFT, -20))
    return band("gold", 0.72, 0.77) + paired(wing) + jewel


def glasses() -> Shape:
    centre = Vec(0.05, EYE_LEVEL, 0.119)
    ring = [centre + Vec(way.x * 0.036, way.z * 0.03, -0.008 * way.x)
            for way in (bearing(360 * share) for share in shares(10))]
    arm = [Vec(0.086, EYE_LEVEL, 0.111), Vec(0.108, 1.61, 0.04), Vec(0.108, 1.615, -0.01)]
    bridge = [Vec(0, 1.605, 0.126), Vec(0.015, 1.602, 0.126)]
    wires = [tube("gold", path, [0.0022] * len(path), 3, front=Vec(0.1, 0.1, 1))
             for path in (ring, arm, bridge)]
    return paired(sum(wires, []))


def mask() -> Shape:
    grid = HEAD.cut([(1.56, 0.009, 0), (1.527, 0.013, 0), (1.505, 0.012, 0), (1.492, 0.012, 0)], 16)
    for column in (0, -1):
        grid[0][column] = HEAD.front(0, 1.574, 0.022)
    return on_the_jaw(sheet("under", grid))


def hats() -> dict[str, Shape]:
    horn = tube("nail", [Vec(0.06, 1.74, 0.04), Vec(0.12, 1.8, 0.05), Vec(0.15, 1.88, 0.02),
                         Vec(0.12, 1.97, -0.02)], [0.034, 0.028, 0.018, 0], 5)
    long_ear = tube("skin", [Vec(0.095, 1.59, 0), Vec(0.14, 1.61, -0.015), Vec(0.22, 1.66, -0.05)],
                    [0.018, 0.024, 0], 4, 0.35)
    shapes = {
        "hat_pointed": pointed_hat(), "hat_brimmed": brimmed_hat("leather"),
        "hat_straw": scaled(brimmed_hat("straw"), Vec(1.04, 1, 1.04)), "beret": beret(),
        "helmet": helmet(), "headband": headband(), "circlet": circlet(), "glasses": glasses(),
        "mask": mask(), "horns": paired(horn), "long_ears": paired(long_ear),
        "hair_bow": placed(bow("team", 0.085), scalp(180, 0.55, 0.04), about(LEFT, 20)),
    }
    return {name: skinned(enlarged(shape), "head") for name, shape in shapes.items()}

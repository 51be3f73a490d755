"""What is worn on the trunk, and what hangs from it."""

from space import FORWARD, LEFT, UP, Vec, about, mix
from wardrobe.body import (BUILDS, CAPE, NECK, SKIRT, Form, Section, skirt_skin, spine_skin,
                           trunk_skin)
from wardrobe.bones import CAPE_BONES, COAT, SASH_END, STREAMERS
from wardrobe.shapes import (Grid, Shape, ball, gem, lathe, paired, placed, plate, scaled, shares,
                             sheet, skinned, tiled, trimmed, tube)

SIDES = 12
SHOULDERS = Form(Section(1.485, 0.062, 0.052, -0.068), Section(1.445, 0.17, 0.075, -0.092),
                 Section(1.39, 0.238, 0.115, -0.115, power=2.5),
                 Section(1.27, 0.272, 0.15, -0.13, power=2.5))


def collar(material: str, slack: float, gap: float) -> Shape:
    rows = [(1.445, slack, gap), (1.488, slack * 1.6 + 0.006, gap * 1.3)]
    grid = [row[::-1] for row in NECK.cut(rows, 8)]
    return trimmed(material, "trim", grid, 0.012)


def buttons(build: Form, x: float, slack: float) -> Shape:
    return [patch for y in (1.34, 1.25, 1.16)
            for patch in placed(ball("gold", 0.011, 4, 2), build.front(x, y, slack))]


def tops(build: Form) -> dict[str, Shape]:
    """A shirt or a tunic is the trunk itself, and the rest go over either."""
    top = build.sections[0].y
    heights = [section.y for section in build.sections]
    trunk = build.wrap(top, 1.01, SIDES)
    jacket = build.cut([(y, 0.021, gap) for y, gap in zip(heights, (55, 30, 24, 17, 15, 19, 27))],
                       SIDES)
    placket = sheet("trim", [[build.front(x, y, 0.003) for x in (-0.013, 0.013)]
                             for y in heights]) + buttons(build, 0, 0.004)
    bodice = build.cut([(1.29, 0.009, 0), (1.22, 0.008, 0), (1.15, 0.008, 0), (1.07, 0.008, 0)],
                       SIDES)
    return {
        "shirt": sheet("linen", trunk) + placket + collar("linen", 0.003, 0),
        "tunic": sheet("cloth", trunk) + placket + collar("cloth", 0.003, 0),
        "jacket": trimmed("cloth", "trim", jacket, 0.018, sides=True) + collar("cloth", 0.022, 42)
        + paired(buttons(build, 0.075, 0.023)),
        "bodice": trimmed("leather", "gold", [row[::-1] for row in bodice[::-1]], 0.012),
        "breastplate": breastplate(build),
    }


def breastplate(build: Form) -> Shape:
    grid = build.cut([(1.44, 0.012, 0), (1.425, 0.014, 0), (1.37, 0.018, 0), (1.29, 0.022, 0),
                      (1.22, 0.02, 0), (1.17, 0.016, 0)], SIDES)
    for column in (0, SIDES):
        grid[-1][column] = build.front(0, 1.12, 0.022)
    badge = placed(gem("gold", Vec(0.042, 0.058, 0.012)) + gem("team", Vec(0.026, 0.038, 0.022)),
                   build.front(0, 1.3, 0.022), about(LEFT, -6))
    return tiled(trimmed("steel", "gold", grid, 0.018), 4, 1) + badge


def pleated(grid: Grid, depth: float) -> Grid:
    """Every other column is drawn in, the more the lower."""
    return [[point.towards(Vec(0, point.y, 0), depth * down * (column % 2))
             for column, point in enumerate(row)]
            for row, down in zip(grid, shares(len(grid) - 1))]


def skirt(material: str, hem: float, slack: float, gap: float = 0, pleats: float = 0.1) -> Shape:
    heights = [1.05, 0.94, *(y for y in (0.8, 0.6) if y > hem + 0.06), hem]
    rows = [(y, mix(0.002, slack, down ** 0.7), gap * mix(0.4, 1, down))
            for y, down in zip(heights, shares(len(heights) - 1))]
    return trimmed(material, "trim", pleated(SKIRT.cut(rows, 20), pleats), 0.026, sides=gap > 0)


def flap(material: str, degrees: float, half_angle: float, hem: float) -> Shape:
    """A panel that hangs from the belt and ends in a point."""
    grid = [[SKIRT.at(y).point(degrees + half_angle * (2 * share - 1), slack)
             for share in shares(4)]
            for y, slack in ((1.05, 0.008), (0.94, 0.022), (0.8, 0.028), (hem, 0.032))]
    grid[-1] = [point - UP * drop for point, drop in zip(grid[-1], (0, 0.025, 0.05, 0.025, 0))]
    return tiled(trimmed(material, "trim", grid, 0.018, sides=True), 2, 3)


def skirts() -> dict[str, Shape]:
    tassets = [patch for degrees in (62, 118) for patch in trimmed("steel", "gold", [
        [SKIRT.at(y).point(degrees + across, slack) for across in (-26, 0, 26)]
        for y, slack in ((1.03, 0.016), (0.94, 0.024), (0.83, 0.03))], 0.018)]
    shapes = {
        "hem": skirt("cloth", 0.84, 0, pleats=0.03),
        "skirt": tiled(skirt("pattern", 0.75, 0.03, pleats=0.16), 10, 2),
        "skirt_long": skirt("cloth", 0.4, 0.02),
        "tabard": flap("pattern", 0, 25, 0.64) + flap("pattern", 180, 28, 0.64),
        "apron": flap("linen", 0, 36, 0.62),
        "tassets": paired(tassets),
    }
    return {name: skinned(shape, skirt_skin) for name, shape in shapes.items()} | {
        "coat_tails": skinned(skirt("cloth", 0.5, 0.025, 52, 0.06), COAT.skin),
        "overskirt": skinned(skirt("veil", 0.42, 0.1, 44), COAT.skin)}


def ribbon(material: str, path: list[Vec], width: float) -> Shape:
    return tube(material, path, [width * 0.5, *[width] * (len(path) - 2), width * 0.15], 4, 0.18)


def bow(material: str, size: float) -> Shape:
    loop = plate(material, [(0, 0), (0.9, -0.45), (1.05, 0.1), (0.85, 0.55)], 0.4)
    end = plate(material, [(0, 0), (0.2, -1.2), (0.62, -1.05)], 0.15)
    return scaled(paired(loop + end) + ball("gold", 0.22, 5, 3), Vec(size, size, size))


def waistband(material: str, top: float, bottom: float) -> Shape:
    rows = [(top + 0.002, -0.004, 0), (top, 0.02, 0), (bottom, 0.022, 0), (bottom, 0, 0)]
    return sheet(material, BUILDS["broad"].cut(rows, SIDES))


def belts() -> dict[str, Shape]:
    buckle = placed(gem("gold", Vec(0.042, 0.036, 0.014)), Vec(0, 1.052, 0.108))
    knot = placed(ball("team", 0.03, 5, 3), Vec(0.095, 1.05, 0.085))
    bag = lathe([(0.005, 0, "leather"), (0, 0.03, "gold"), (-0.025, 0.018, "leather"),
                 (-0.08, 0.05, "leather"), (-0.125, 0.04, "leather"), (-0.14, 0, "")], 6)
    cord = tube("gold", [Vec(0.1, 1.04, -0.08), Vec(0.145, 0.94, -0.185)], [0.005, 0.005], 3)
    return {
        "belt": skinned(waistband("leather", 1.075, 1.03) + buckle, spine_skin),
        "sash": skinned(waistband("team", 1.1, 1.025) + knot, skirt_skin)
        + skinned(ribbon("team", SASH_END.points, 0.032), SASH_END.skin),
        "back_bow": skinned(placed(bow("team", 0.13), Vec(0, 1.06, -0.125), about(LEFT, 22)),
                            "hips"),
        "pouch": skinned(placed(bag, Vec(0.145, 0.94, -0.185)), "pouch")
        + skinned(cord, lambda point: {"hips" if point.y > 1 else "pouch": 1}),
    }


def neckwear() -> dict[str, Shape]:
    roll = NECK.cut([(1.5, 0.006, 0), (1.495, 0.042, 0), (1.455, 0.056, 0), (1.41, 0.036, 0)], 10)
    sagging = [[point - UP * (0.35 * point.z) for point in row] for row in roll]
    streamers = [patch for bones in STREAMERS
                 for patch in skinned(ribbon("team", bones.points, 0.045), bones.skin)]
    cape = CAPE.cut([(1.475, 0, 50), (1.435, 0, 80), (1.2, 0, 108), (1.05, 0, 108), (0.9, 0, 108),
                     (0.75, 0, 107), (0.6, 0, 105)], 10)
    cloth = tiled(trimmed("pattern", "trim", pleated(cape, 0.12), 0.028, sides=True), 5, 6)
    mantle = SHOULDERS.cut([(1.485, 0, 8), (1.445, 0, 8), (1.39, 0, 12), (1.29, 0, 22)], 14)
    clasp = placed(gem("magic", Vec(0.022, 0.03, 0.016)), Vec(0, 1.425, 0.092))
    return {
        "scarf": skinned(sheet("team", sagging), trunk_skin) + streamers,
        "cape": skinned(cloth, lambda point: trunk_skin(point) if point.y > 1.4
                        else CAPE_BONES.skin(point)),
        "mantle": skinned(trimmed("team", "trim", mantle, 0.02, sides=True) + clasp, trunk_skin),
        "cravat": skinned(placed(bow("team", 0.055), Vec(0, 1.425, 0.066), about(LEFT, -32)),
                          trunk_skin),
    }


def pauldrons() -> Shape:
    def shell(drop: float, size: float) -> Shape:
        dome = lathe([(0.062, 0, "steel"), (0.05, 0.05, "steel"), (0.008, 0.082, "gold"),
                      (-0.01, 0.088, "")])
        return placed(scaled(dome, Vec(size, size, size)), Vec(0.188 + drop * 0.4, 1.395 - drop),
                      about(FORWARD, -28))

    return paired(skinned(shell(0, 1), "left_pauldron")
                  + skinned(shell(0.055, 0.8),
                            lambda _: {"left_shoulder": 0.3, "left_upper_arm": 0.7}))


def jet_pack() -> Shape:
    tank = lathe([(0.19, 0, "team"), (0.15, 0.045, "team"), (0.09, 0.06, "steel"),
                  (-0.1, 0.06, "iron"), (-0.13, 0.035, "iron"), (-0.2, 0.058, "magic"),
                  (-0.18, 0, "")])
    fin = plate("team", [(0.03, -0.06), (0.27, 0.02), (0.33, 0.2), (0.03, 0.08)], 0.03)
    return skinned(paired(placed(tank + fin, Vec(0.075, 1.29, -0.165), about(UP, 20))), "chest")


def clothes() -> dict[str, Shape]:
    fitted = {f"{name}_{build}": skinned(shape, trunk_skin)
              for build, form in BUILDS.items() for name, shape in tops(form).items()}
    return fitted | skirts() | belts() | neckwear() | {"pauldrons": pauldrons(),
                                                       "jet_pack": jet_pack()}

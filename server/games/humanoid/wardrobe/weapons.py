"""What is held. Each is drawn upright, with its grip at the origin and its edge along x."""

from collections.abc import Sequence

from skeleton import REST_IN_WORLD
from space import FORWARD, LEFT, UP, Vec, about
from wardrobe.shapes import (Shape, ball, bearing, faceted, gem, lathe, mirrored, paired, placed,
                             plate, scaled, shares, sheet, skinned, trimmed, tube)

# Upright becomes forwards, and x becomes up.
INTO_HAND = about(FORWARD, 90) * about(LEFT, 90)
SIDEWAYS = about(FORWARD, 90)


def held(weapon: Shape) -> Shape:
    return skinned(placed(weapon, REST_IN_WORLD["sword"].position, INTO_HAND), "sword")


def held_left(weapon: Shape) -> Shape:
    return skinned(mirrored(held(weapon)), "left_hand")


def blade(material: str, steps: Sequence[tuple[float, float]], thinness: float = 0.22) -> Shape:
    """From the point: heights and half widths."""
    rhombic = lathe([(y, width, material) for y, width in steps], 4)
    return faceted(scaled(rhombic, Vec(1, 1, thinness)))


def hilt(end: float) -> Shape:
    return lathe([(0.06, 0.015, "leather"), (end, 0.014, "gold"), (end - 0.02, 0.027, "gold"),
                  (end - 0.05, 0, "")], 6)


def quillons(reach: float) -> Shape:
    arm = plate("gold", [(0, 0.045), (reach * 0.6, 0.06), (reach, 0.125), (reach * 0.55, 0.098),
                         (0, 0.11)], 0.04)
    return paired(arm) + placed(gem("team", Vec(0.022, 0.034, 0.026)), UP * 0.085)


def sword() -> Shape:
    rune = blade("magic", [(0.6, 0), (0.2, 0.011), (0.1, 0.008)], 1.1)
    return (blade("blade", [(0.92, 0), (0.8, 0.044), (0.2, 0.036), (0.09, 0.046)]) + rune
            + quillons(0.14) + hilt(-0.15))


def rapier() -> Shape:
    cup = lathe([(0.125, 0, "gold"), (0.11, 0.04, "gold"), (0.065, 0.062, "leather"),
                 (0.09, 0, "")])
    bow = tube("gold", [Vec(-0.055, 0.07), Vec(-0.075, 0), Vec(-0.055, -0.075), Vec(0, -0.11)],
               [0.006] * 4, 4)
    bar = tube("gold", [Vec(-0.11, 0.09), Vec(0, 0.06), Vec(0.11, 0.03)], [0.009, 0.005, 0.009], 4)
    return blade("blade", [(0.95, 0), (0.86, 0.011), (0.1, 0.017)], 0.5) + cup + bow + bar + hilt(
        -0.1)


def dagger() -> Shape:
    edge = plate("blade", [(0.018, 0.08), (0.03, 0.26), (0.075, 0.44), (-0.015, 0.33),
                           (-0.04, 0.2), (-0.022, 0.08)], 0.016)
    return faceted(edge) + quillons(0.06) + hilt(-0.055)


def pole(top: float, bottom: float) -> Shape:
    return lathe([(top, 0.022, "gold"), (top - 0.07, 0.016, "wood"), (bottom + 0.07, 0.014, "gold"),
                  (bottom + 0.04, 0.023, "gold"), (bottom, 0, "")], 6)


def spear() -> Shape:
    tassel = lathe([(0.93, 0.02, "team"), (0.87, 0.045, "team"), (0.77, 0.03, "team"),
                    (0.76, 0, "")], 6)
    head = blade("blade", [(1.36, 0), (1.08, 0.052), (0.98, 0.016)], 0.3)
    return head + placed(quillons(0.1), UP * 0.89) + tassel + pole(0.96, -0.6)


def staff() -> Shape:
    ways = [bearing(28 + 304 * share) for share in shares(10)]
    crescent = tube("gold", [Vec(way.x * 0.115, 0.86 + way.z * 0.115) for way in ways],
                    [0.024 * (1 - (2 * share - 1) ** 2) for share in shares(10)], 4, 0.7)
    return crescent + placed(ball("magic", 0.062, 8, 6), UP * 0.87) + pole(0.74, -0.5)


def hammer() -> Shape:
    half = lathe([(0.21, 0, "steel"), (0.21, 0.095, "gold"), (0.185, 0.13, "gold"),
                  (0.15, 0.13, "steel"), (0.05, 0.1, "magic"), (0.03, 0.1, "iron"),
                  (0, 0.115, "")])
    head = paired(placed(faceted(half), UP * 0.76, SIDEWAYS))
    return head + blade("gold", [(0.97, 0), (0.86, 0.04)], 1) + pole(0.67, -0.28)


def slab(material: str, steps: Sequence[tuple[float, float, float]], thickness: float) -> Shape:
    """A gun's part. From the muzzle: how far ahead, and the heights of its underside and top."""
    corners = [(0, 1), (1, 1), (1, -1), (0, -1), (0, 1)]
    grid = [[Vec((low, high)[upper], y, way * thickness / 2) for upper, way in corners]
            for y, low, high in steps]
    ends = [[(row[0] + row[2]) * 0.5] * len(row) for row in (grid[0], grid[-1])]
    return faceted(sheet(material, [ends[0], *grid, ends[1]]))


def pistol() -> Shape:
    barrel = lathe([(0.33, 0, "iron"), (0.34, 0.017, "gold"), (0.315, 0.014, "blade"),
                    (0.14, 0.015, "gold"), (0.135, 0.029, "iron"), (0.075, 0.029, "gold"),
                    (0.06, 0, "")], 6)
    stock = slab("wood", [(0.07, -0.01, 0.045), (0, -0.02, 0.016), (-0.06, -0.05, -0.005),
                          (-0.085, -0.075, -0.04)], 0.028)
    return placed(barrel, LEFT * 0.035) + stock + slab(
        "iron", [(0.28, 0.012, 0.025), (0.06, -0.008, 0.025)], 0.018)


def rifle() -> Shape:
    barrel = lathe([(0.69, 0, "magic"), (0.7, 0.022, "iron"), (0.63, 0.022, "iron"),
                    (0.62, 0.012, "iron"), (0.45, 0.012, "")], 6)
    return (placed(barrel, LEFT * 0.04)
            + slab("shell", [(0.5, 0.02, 0.06), (0.44, -0.005, 0.075), (0.05, -0.015, 0.08)], 0.05)
            + slab("iron", [(0.05, -0.015, 0.04), (-0.13, -0.015, 0.02), (-0.25, -0.06, 0.04)],
                   0.032)
            + slab("team", [(0.21, -0.11, 0), (0.14, -0.125, 0)], 0.03)
            + slab("magic", [(0.42, 0.03, 0.045), (0.24, 0.03, 0.045)], 0.054)
            + slab("iron", [(0.22, 0.08, 0.115), (0.1, 0.08, 0.105)], 0.026))


def shield() -> Shape:
    """On the outside of the left forearm."""
    half = [(0, 0.25), (0.1, 0.2), (0.19, 0.21), (0.185, 0), (0.12, -0.18)]
    outline = [*half, (0, -0.31), *((-x, y) for x, y in half[::-1])][::-1]
    rings = [[Vec(x * size, y * size, z) for x, y in outline]
             for size, z in ((0, 0.045), (0.6, 0.03), (1, 0))]
    back = trimmed("team", "gold", [[Vec()] * len(outline), rings[-1][::-1]], 0.028)
    star = plate("gold", [(way.x * reach, way.z * reach * 1.3) for way, reach in (
        (bearing(-45 * index), 0.035 if index % 2 else 0.11) for index in range(8))], 0.05)
    front = trimmed("team", "gold", rings, 0.028)
    whole = front + back + placed(faceted(star), FORWARD * 0.042)
    return skinned(placed(whole, Vec(0.275, 0.97, 0), about(UP, 90)), "left_forearm")


def knuckles() -> Shape:
    dome = scaled(ball("gold", 1, 6, 3), Vec(0.022, 0.04, 0.046))
    return paired(skinned(placed(dome, Vec(0.25, 0.775, 0)), "left_hand"))


def weapons() -> dict[str, Shape]:
    right = {"sword": sword(), "rapier": rapier(), "dagger": dagger(), "spear": spear(),
             "staff": staff(), "hammer": hammer(), "pistol": pistol(), "rifle": rifle()}
    return {f"held_{name}": held(shape) for name, shape in right.items()} | {
        "left_dagger": held_left(dagger()), "left_pistol": held_left(pistol()),
        "shield": shield(), "knuckles": knuckles()}

"""The mimic's true form. It has no rig, and is built around the pawn's hit boxes."""

from space import FORWARD, LEFT, UP, Vec, about
from wardrobe.shapes import (Shape, ball, bearing, curved, gem, paired, placed, scaled, shares,
                             sheet, tiled, trimmed, tube)


def talons(palm: Vec, reach: Vec) -> Shape:
    return [patch for aside in (-0.09, 0, 0.09) for patch in tube(
        "nail", [palm + LEFT * (aside * 0.6), palm + reach * 0.6 + Vec(aside, 0.03, 0.05),
                 palm + reach + LEFT * aside], [0.05, 0.035, 0], 4, front=LEFT)]


def mimic_head() -> Shape:
    """A civilian's face, stretched into a mask."""
    skull = scaled(ball("bone", 1, 14, 8), Vec(0.22, 0.28, 0.22))
    eye = placed(gem("ember", Vec(0.075, 0.03, 0.03)), Vec(0.095, 0.05, 0.185),
                 about(UP, 26) * about(FORWARD, 24))
    ways = [bearing(150 * share - 75) for share in shares(10)]
    grin = [[Vec(way.x * reach, y + 0.09 * way.x ** 2 + zig * (index % 2) * way.z, way.z * reach)
             for index, way in enumerate(ways)]
            for y, reach, zig in ((-0.05, 0.23, -0.045), (-0.155, 0.205, -0.035))]
    horn = tube("nail", *curved([Vec(0.11, 0.17, 0), Vec(0.3, 0.26, 0), Vec(0.36, 0.46, -0.08),
                                 Vec(0.24, 0.62, -0.14)], [0.07, 0.065, 0.04, 0]))
    return placed(skull + paired(eye + horn) + sheet("mouth", grin), Vec(0, 2.1, 0.55),
                  about(LEFT, 10))


def flesh(*sections: tuple[float, float, float, float]) -> Shape:
    """Each section is a centre and a radius. It darkens towards its end."""
    path, radii = curved([Vec(x, y, z) for x, y, z, _ in sections],
                         [section[3] for section in sections])
    return tube(lambda row, _: "hide" if row < len(path) - 5 else "under", path, radii, 10, 0.88)


def mimic() -> Shape:
    trunk = flesh((0, 2.28, 0.18, 0), (0, 2.2, 0.16, 0.4), (0, 1.75, 0.1, 0.66),
                  (0, 1.35, -0.03, 0.28), (0, 0.95, -0.05, 0.38), (0, 0.72, -0.03, 0))
    arm = flesh((0.46, 2.16, 0.08, 0), (0.52, 2.06, 0.1, 0.27), (0.66, 1.72, 0.12, 0.22),
                (0.76, 1.38, 0.2, 0.07), (0.82, 1.05, 0.44, 0.24), (0.85, 0.66, 0.58, 0.13),
                (0.85, 0.56, 0.6, 0))
    leg = flesh((0.14, 1.05, -0.03, 0.16), (0.32, 0.6, 0.16, 0.2), (0.35, 0.3, -0.18, 0.07),
                (0.35, 0.04, -0.02, 0.19), (0.35, 0, -0.01, 0))
    spines = [patch for x, y, z in ((0.6, 2.02, 0.05), (0.34, 2.1, -0.05), (0.76, 1.38, 0.18))
              for patch in tube("nail", [Vec(x, y, z), Vec(x + 0.16, y + 0.3, z - 0.2)], [0.08, 0])]
    rags = [[bearing(20 * index) * radius + Vec(0, y - tear * (index % 2), -0.03)
             for index in range(19)]
            for y, radius, tear in ((1.24, 0.31, 0), (1.05, 0.43, 0), (0.82, 0.55, 0.24))]
    core = placed(tiled(ball("magic", 0.28, 12, 8), 2, 1), Vec(0, 1.85, -0.4))
    claws = (talons(Vec(0.85, 0.66, 0.6), Vec(0, -0.38, 0.1))
             + talons(Vec(0.35, 0.07, 0.02), Vec(0, -0.06, 0.28)))
    return (trunk + paired(arm + leg + spines + claws) + trimmed("cloth", "linen", rags, 0.05)
            + core + mimic_head())

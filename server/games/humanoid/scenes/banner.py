"""A standard whose flag flies by baked vertex animation: a morph target for each moment."""

from dataclasses import replace

from space import UP, Vec, wave
from wardrobe.export import model
from wardrobe.shapes import gem, lathe, placed, shares, sheet

MOMENTS = 10
COLUMNS, ROWS = 10, 4
TOP = 3.5


def flag_point(out: float, down: float, phase: float) -> Vec:
    """It flies towards +x, and ends in a swallow's tail."""
    length = 1.9 - 0.45 * (1 - abs(2 * down - 1))
    ripple = wave(1.3 * out + 0.25 * down - phase)
    return Vec(0.04 + out * length * (1 - 0.02 * wave(2 * phase)),
               TOP - down - 0.22 * out * out + 0.05 * out * wave(out - phase + 0.2),
               0.22 * out * ripple)


def banner() -> bytes:
    cells = [(out, down) for down in shares(ROWS) for out in shares(COLUMNS)]
    still = [[replace(flag_point(out, down, 0), z=0) for out in shares(COLUMNS)]
             for down in shares(ROWS)]
    [flag] = sheet(lambda _, column: "gilt" if column == 1 else "silk", still)
    moments = {f"moment_{index}": [flag_point(out, down, index / MOMENTS) - point
                                   for (out, down), point in zip(cells, flag.points)]
               for index in range(MOMENTS)}
    pole = lathe([(TOP + 0.1, 0, "bronze"), (TOP + 0.1, 0.035, "wrought"), (0.12, 0.04, "bronze"),
                  (0.08, 0.24, "bronze"), (0, 0.28, "")])
    finial = placed(gem("bronze", Vec(0.08, 0.2, 0.08)), UP * (TOP + 0.25))
    return model({"flag": [replace(flag, morphs=moments)], "pole": pole + finial}, {"silk"})

"""A dove, whose clip begins with its wings level, as it glides."""

from audience.puppet import Loop, Posture, Puppet
from space import Vec, wave

SIDES = {"left": 1, "right": -1}


def hoop(forward: float, height: float, radius: float) -> tuple[str, list[Vec]]:
    spokes = [(1, 0), (0, 1), (-1, 0), (0, -1)] if radius else [(0, 0)]
    return "body", [Vec(x * radius, height + y * radius, forward) for x, y in spokes]


def add_wing(puppet: Puppet, name: str, side: int) -> None:
    wing, tip = f"wing_{name}", f"tip_{name}"
    puppet.bone(wing, "body", Vec(0.03 * side, 0.02, 0))
    puppet.bone(tip, wing, Vec(0.17 * side, 0.02, 0))
    outline = [("body", 0.02, 0.07), ("body", 0.02, -0.07), (wing, 0.17, 0.1), (wing, 0.17, -0.07),
               (tip, 0.29, 0.06), (tip, 0.28, -0.07), (tip, 0.39, -0.05)]
    triangles = [(0, 2, 1), (1, 2, 3), (2, 4, 3), (3, 4, 5), (4, 6, 5)]
    puppet.surface("feathers", [(bone, Vec(x * side, 0.02, z)) for bone, x, z in outline],
                   [(a, b, c) if side > 0 else (a, c, b) for a, b, c in triangles])


def flap(phase: float) -> Posture:
    angles = {}
    for name, side in SIDES.items():
        angles[f"wing_{name}"] = Vec(0, 0, side * (10 - 46 * wave(phase - 0.25)))
        angles[f"tip_{name}"] = Vec(0, 0, side * (-14 - 26 * wave(phase - 0.33)))
    return Posture(Vec(0, 0.015 * wave(phase - 0.25), 0), angles)


def dove() -> bytes:
    puppet = Puppet()
    puppet.bone("body", "", Vec())
    puppet.tube("feathers", [hoop(-0.16, 0, 0), hoop(0.02, 0, 0.062), hoop(0.11, 0.025, 0.032),
                             hoop(0.15, 0.04, 0.034), hoop(0.19, 0.035, 0)])
    puppet.tube("feathers", [hoop(0.175, 0.035, 0.012), hoop(0.215, 0.028, 0)], "#f09a50")
    tail = [(0, -0.06), (0.085, -0.24), (0, -0.28), (-0.085, -0.24)]
    puppet.surface("feathers", [("body", Vec(x, 0.005, z)) for x, z in tail],
                   [(0, 1, 2), (0, 2, 3)])
    for name, side in SIDES.items():
        add_wing(puppet, name, side)
    return puppet.glb({"flap": Loop(0.32, flap)})

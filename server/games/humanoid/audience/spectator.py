"""A spectator. At rest its arms point up, so a hand's y axis, which a stick follows, leads on."""

import math

from audience.puppet import Loop, Posture, Puppet
from space import UP, Vec, about, wave

SIDES = {"left": 1, "right": -1}
SHOULDER, HIP = 0.23, 0.1  # from the middle


def ring(bone: str, centre: Vec, radius: float, sides: int, depth: float = 1,
         tilt: float = 0) -> tuple[str, list[Vec]]:
    spokes = [about(UP, 360 * (side + 0.5) / sides).turn(Vec(0, 0, radius))
              for side in range(sides if radius else 1)]
    return bone, [centre + Vec(spoke.x, spoke.z * tilt, spoke.z * depth) for spoke in spokes]


def add_bones(puppet: Puppet) -> None:
    puppet.bone("hips", "", Vec(0, 0.74, 0))
    puppet.bone("chest", "hips", Vec(0, 0.85, 0))
    puppet.bone("head", "chest", Vec(0, 1.24, 0))
    for name, side in SIDES.items():
        puppet.bone(f"arm_{name}", "chest", Vec(SHOULDER * side, 1.14, 0))
        puppet.bone(f"forearm_{name}", f"arm_{name}", Vec(SHOULDER * side, 1.39, 0))
        puppet.bone(f"hand_{name}", f"forearm_{name}", Vec(SHOULDER * side, 1.62, 0))
        puppet.bone(f"thigh_{name}", "hips", Vec(HIP * side, 0.74, 0))
        puppet.bone(f"shin_{name}", f"thigh_{name}", Vec(HIP * side, 0.38, 0))


def add_head(puppet: Puppet, is_near: bool) -> None:
    sides = 8 if is_near else 5
    face = [(1.21, 0), (1.27, 0.14), (1.38, 0.19), (1.53, 0.17)]
    hair = [(1.42, 0.215, 0.42), (1.56, 0.185, 0.15), (1.65, 0, 0)]
    puppet.tube("skin", [ring("head", Vec(0, height, 0), radius, sides)
                         for height, radius in (face if is_near else face[:1] + face[2:])])
    puppet.tube("hair", [ring("head", Vec(0, height, 0), radius, sides, tilt=tilt)
                         for height, radius, tilt in hair])
    eye = [(0.022, 0), (0, 0.036), (-0.022, 0), (0, -0.036)]
    smile = [(0.05, 0.012), (-0.05, 0.012), (-0.025, -0.03), (0.025, -0.03)]
    marks = [(0.062, 1.41, eye), (-0.062, 1.41, eye), (0, 1.335, smile)]
    for across, height, outline in marks if is_near else []:
        corners = [Vec(across + x, height + y, 0.18) for x, y in outline]
        puppet.surface("features", [("head", corner) for corner in corners],
                       [(0, 1, 2), (0, 2, 3)], "#30202a")


def add_limbs(puppet: Puppet, name: str, side: int, is_near: bool) -> None:
    sides = 5 if is_near else 3

    def band(bone: str, across: float, height: float, radius: float) -> tuple[str, list[Vec]]:
        return ring(f"{bone}_{name}", Vec(across * side, height, 0), radius, sides)

    puppet.tube("shirt", [band("arm", SHOULDER, 1.06, 0), band("arm", SHOULDER, 1.14, 0.08),
                          band("arm", SHOULDER, 1.41, 0.065)])
    puppet.tube("skin", [band("forearm", SHOULDER, 1.36, 0.05), band("hand", SHOULDER, 1.62, 0.06),
                         band("hand", SHOULDER, 1.69, 0)])
    puppet.tube("trousers", [band("shin", HIP, 0, 0.075), band("shin", HIP, 0.4, 0.08),
                             band("thigh", HIP, 0.8, 0.105)])


def seated(sway: float) -> dict[str, Vec]:
    return {f"{bone}_{name}": Vec(pitch, 0, 0) for name in SIDES
            for bone, pitch in (("thigh", -85), ("shin", 85))} | {
        "chest": Vec(4, 0, 7 * sway), "head": Vec(6, 10 * sway, 5 * sway)}


def arm(name: str, upper: float, lower: float, roll: float) -> dict[str, Vec]:
    return {f"arm_{name}": Vec(upper, 0, 0), f"forearm_{name}": Vec(lower, 0, roll)}


def idle(phase: float) -> Posture:
    sway = wave(phase)
    return Posture(Vec(0, -0.3, -0.2), seated(sway) | arm("right", 120, -95, 26 * sway)
                   | arm("left", 150, -100, 20 * sway))


def cheer(phase: float) -> Posture:
    """On its feet, punching the air with each hand in turn."""
    angles = {"chest": Vec(3, 8 * wave(phase), 5 * wave(phase)), "head": Vec(-6, 0, 0)}
    for name, side in SIDES.items():
        drawn = 0.5 + 0.5 * side * wave(phase)
        angles |= arm(name, 15 + 75 * drawn, -85 * drawn, 0)
    return Posture(Vec(0, 0.03 * wave(2 * phase) - 0.03, 0), angles)


def jump(phase: float) -> Posture:
    height = math.sin(phase * math.tau)
    crouch = max(-height, 0)
    angles = {"chest": Vec(14 * crouch, 0, 0), "head": Vec(-12, 0, 0)}
    for name, side in SIDES.items():
        angles |= {f"thigh_{name}": Vec(-38 * crouch, 0, 0), f"shin_{name}": Vec(76 * crouch, 0, 0),
                   f"arm_{name}": Vec(8 + 45 * crouch, 0, -14 * side),
                   f"forearm_{name}": Vec(-55 * crouch, 0, 8 * side)}
    return Posture(Vec(0, 0.3 * height if height > 0 else 0.15 * height, 0), angles)


def reach(phase: float) -> Posture:
    """On tiptoe, with both arms swaying overhead."""
    sway = wave(phase)
    angles = {"chest": Vec(0, 0, 4 * sway), "head": Vec(-10, 0, 0)}
    for name, side in SIDES.items():
        angles |= {f"arm_{name}": Vec(5, 0, 6 * sway - 6 * side),
                   f"forearm_{name}": Vec(0, 0, 8 * sway + 4 * side)}
    return Posture(Vec(0, 0.12, 0), angles)


def spectator(is_near: bool) -> bytes:
    puppet = Puppet()
    add_bones(puppet)
    add_head(puppet, is_near)
    body = [("hips", 0.7, 0.22), ("chest", 1.16, 0.23), ("chest", 1.27, 0)]
    puppet.tube("shirt", [ring(bone, Vec(0, height, 0), radius, 8 if is_near else 4, 0.68)
                          for bone, height, radius in body])
    for name, side in SIDES.items():
        add_limbs(puppet, name, side, is_near)
    return puppet.glb({"idle": Loop(2.4, idle), "cheer": Loop(0.9, cheer), "jump": Loop(0.6, jump),
                       "reach": Loop(1.2, reach)})

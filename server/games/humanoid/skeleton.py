"""The bones. At rest none is rotated, and the limbs hang straight down."""

from dataclasses import dataclass

from space import Quat, Vec

SIDES = {"left": 1, "right": -1}

THIGH = 0.41
SHIN = 0.41
UPPER_ARM = 0.29
FOREARM = 0.27
ANKLE = Vec(0, 0.09, 0)  # from the point of the sole beneath it, as are the next two
BALL = Vec(0, 0.02, 0.13)
HEEL = Vec(0, 0, -0.06)
PALM = Vec(0, -0.06, 0)  # from the wrist
SECOND_GRIP = Vec(0, 0, -0.1)  # from the right wrist to the left, with both hands on the sword


@dataclass(frozen=True)
class Bone:
    parent: str
    offset: Vec


@dataclass(frozen=True, slots=True)
class Transform:
    position: Vec = Vec()
    rotation: Quat = Quat()

    def point(self, local: Vec) -> Vec:
        return self.position + self.rotation.turn(local)


Frame = dict[str, Transform]


def limbs(name: str) -> dict[str, Bone]:
    side = SIDES[name]
    return {
        f"{name}_shoulder": Bone("chest", Vec(0.06 * side, 0.16, 0)),
        f"{name}_upper_arm": Bone(f"{name}_shoulder", Vec(0.16 * side, 0, 0)),
        f"{name}_forearm": Bone(f"{name}_upper_arm", Vec(0, -UPPER_ARM, 0)),
        f"{name}_hand": Bone(f"{name}_forearm", Vec(0, -FOREARM, 0)),
        f"{name}_thigh": Bone("hips", Vec(0.1 * side, -0.05, 0)),
        f"{name}_shin": Bone(f"{name}_thigh", Vec(0, -THIGH, 0)),
        f"{name}_foot": Bone(f"{name}_shin", Vec(0, -SHIN, 0)),
        f"{name}_toe": Bone(f"{name}_foot", BALL - ANKLE),
    }


BONES = {
    "root": Bone("", Vec()),
    "hips": Bone("root", Vec(0, 0.96, 0)),
    "spine": Bone("hips", Vec(0, 0.11, 0)),
    "chest": Bone("spine", Vec(0, 0.16, 0)),
    "neck": Bone("chest", Vec(0, 0.22, 0)),
    "head": Bone("neck", Vec(0, 0.07, 0)),
    **limbs("left"),
    **limbs("right"),
    "sword": Bone("right_hand", PALM),
    "sword_grip": Bone("sword", SECOND_GRIP - PALM),
    "sword_tip": Bone("sword", Vec(0, 0, 0.92)),
    "pouch_cord": Bone("hips", Vec(0.13, 0.05, -0.15)),
    "pouch": Bone("pouch_cord", Vec(0.015, -0.07, -0.035)),
    "pouch_end": Bone("pouch", Vec(0, -0.14, 0)),
}


def in_world(local: Frame) -> Frame:
    world = {"": Transform()}
    for name, bone in BONES.items():
        parent = world[bone.parent]
        own = local[name]
        world[name] = Transform(parent.point(own.position), parent.rotation * own.rotation)
    return world


def rest_position(name: str, bones: dict[str, Bone]) -> Vec:
    return rest_position(bones[name].parent, bones) + bones[name].offset if name else Vec()


REST = {name: Transform(bone.offset) for name, bone in BONES.items()}
REST_IN_WORLD = in_world(REST)

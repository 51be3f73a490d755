"""Things that furnish a level. Each stands on the origin."""

from mesh import Weights
from pose import Pose, solve
from skeleton import REST_IN_WORLD, in_world
from space import FORWARD, LEFT, UP, Vec, about, wave
from wardrobe.bones import rig_bone
from wardrobe.shapes import (Patch, Shape, Triangle, faceted, gem, lathe, mapped, paired, placed,
                             shares, trimmed, tube)

STATUE_PARTS = ["head", "face_keen", "hair_ponytail", "circlet", "tunic_slim", "breastplate_slim",
                "pauldrons", "arms_bare", "fists", "belt", "skirt_long", "trousers", "shoes",
                "cape", "shield", "held_sword"]
TRIUMPH = Pose(hips=Vec(0.02, 0.93, 0), pelvis=Vec(0, 12, 3), chest=Vec(-7, -4, -8),
               gaze=Vec(-12, -10, 0), left_foot=Vec(0.15, 0, -0.08), right_foot=Vec(-0.14, 0, 0.16),
               right_hand=Vec(-0.3, 0.64, 0.2), blade=Vec(-72, -20, 0),
               left_hand=Vec(0.3, -0.2, 0.22), elbows=30)


def cast(shape: Shape, pose: Pose, material: str) -> Shape:
    """A skinned shape, fixed in a pose and all of one material."""
    world = in_world(solve(pose))

    def on_rig(weights: Weights) -> list[tuple[str, float]]:
        return [(rig_bone(bone), share) for bone, share in weights.items()]

    def moved(point: Vec, weights: Weights) -> Vec:
        return sum((world[bone].point(point - REST_IN_WORLD[bone].position) * share
                    for bone, share in on_rig(weights)), Vec())

    def turned(normal: Vec, weights: Weights) -> Vec:
        return sum((world[bone].rotation.turn(normal) * share
                    for bone, share in on_rig(weights)), Vec()).unit()

    return [Patch([Triangle(material, corners) for _, corners in patch.triangles],
                  list(map(moved, patch.points, patch.weights)),
                  list(map(turned, patch.normals, patch.weights)), [(0, 0)] * len(patch.points))
            for patch in shape]


def statue(wardrobe: dict[str, Shape]) -> Shape:
    plinth = lathe([(0.3, 0, "marble"), (0.3, 0.42, "marble"), (0.24, 0.42, "bronze"),
                    (0.2, 0.36, "marble"), (0.08, 0.38, "marble"), (0, 0.5, "")])
    figure = [patch for name in STATUE_PARTS for patch in wardrobe[name]]
    return faceted(plinth) + placed(cast(figure, TRIUMPH, "bronze"), UP * 0.3)


def brazier() -> Shape:
    bowl = lathe([(1.0, 0, "embers"), (0.98, 0.36, "bronze"), (1.05, 0.38, "bronze"),
                  (1.04, 0.44, "bronze"), (0.97, 0.4, "wrought"), (0.82, 0.3, "wrought"),
                  (0.74, 0.08, "bronze"), (0.62, 0, "")], 12)
    leg = tube("wrought", [Vec(0, 0.88, 0.32), Vec(0, 0.62, 0.17), Vec(0, 0.3, 0.15),
                           Vec(0, 0.04, 0.28), Vec(0, 0.02, 0.36)],
               [0.04, 0.034, 0.03, 0.036, 0], 5, front=LEFT)
    return bowl + sum((placed(leg, turned=about(UP, 120 * index)) for index in range(3)), [])


def banner() -> Shape:
    """It hangs from the origin, facing forwards."""
    grid = [[Vec(across - 0.5, -down * (2.1 + 0.4 * (1 - abs(2 * across - 1))),
                 0.05 * down * wave(2 * across + 0.4 * down)) for across in shares(8)]
            for down in shares(3)]
    rod = paired(placed(lathe([(0.7, 0, "bronze"), (0.62, 0.055, "bronze"), (0.57, 0.025, "bronze"),
                               (0, 0.025, "")], 6), turned=about(FORWARD, 90)))
    silk = mapped(trimmed("silk", "gilt", grid, 0.06, sides=True),
                  lambda point: (point.x * 3 + 0.5, -point.y * 2))
    return silk + rod + placed(gem("bronze", Vec(0.24, 0.38, 0.09)), UP * -0.95)


def pool() -> Shape:
    kerb = lathe([(0.03, 1.3, "bronze"), (0.1, 1.33, "marble"), (0.1, 1.52, "marble"),
                  (0, 1.58, "")], 12)
    water = mapped(lathe([(0.05, 0, "water"), (0.05, 1.32, "")], 12),
                   lambda point: (point.x / 1.3, point.z / 1.3))
    return faceted(kerb) + water


def props(wardrobe: dict[str, Shape]) -> dict[str, Shape]:
    return {"statue": statue(wardrobe), "brazier": brazier(), "banner": banner(), "pool": pool()}

"""A pose as an animator sets it, and the inverse kinematics that turn it into bones."""

import math
from dataclasses import dataclass

import skeleton
from skeleton import ANKLE, BALL, BONES, HEEL, SIDES, Frame, Transform
from space import DOWN, FORWARD, LEFT, UP, Quat, Vec, about, arc, ease, euler


@dataclass(frozen=True)
class Pose:
    """Places and angles are in the clip's space unless noted. Angles are as for `euler`."""

    root: Vec = Vec()
    heading: float = 0  # of the root alone
    hips: Vec = Vec(0, 0.945, 0)  # from the root
    pelvis: Vec = Vec()
    chest: Vec = Vec()  # from the pelvis
    gaze: Vec = Vec()
    left_foot: Vec = Vec(0.12, 0, 0)  # the sole, as if it lay flat
    right_foot: Vec = Vec(-0.12, 0, 0)
    left_ankle: Vec = Vec(0, 8, 0)  # pitch rolls the foot onto its ball, or back onto its heel
    right_ankle: Vec = Vec(0, -8, 0)
    tuck: float = 0  # draws the feet up to the pelvis, whichever way up that is
    left_hand: Vec = Vec(0.29, -0.36, 0.06)  # in the chest's space
    right_hand: Vec = Vec(-0.3, -0.35, 0.08)
    elbows: float = 15  # how far they stand out
    blade: Vec = Vec(22, -12, 0)  # where it points, in the chest's space
    left_blade: Vec = Vec()  # likewise for what the left hand holds, as far as it aims
    left_aims: float = 0
    grip: float = 0  # brings the left hand to the hilt
    ledge: Vec = Vec()  # where the left hand rests; the right mirrors it
    left_rests: float = 0
    right_rests: float = 0


def bend(start: Vec, end: Vec, lengths: tuple[float, float], hinge: Vec,
         way: int) -> tuple[Quat, Quat]:
    """The rotations of a limb's two bones. `way` is 1 for a knee and -1 for an elbow."""
    upper, lower = lengths
    direction = (end - start).unit()
    reach = min(max((end - start).length(), 0.12), (upper + lower) * 0.999)
    hinge = (hinge - direction * hinge.dot(direction)).unit()
    level = arc(LEFT, hinge)
    hanging = level.turn(DOWN)
    swing = math.atan2(hanging.cross(direction).dot(hinge), hanging.dot(direction))

    def corner(near: float, far: float) -> float:
        return way * math.acos((near * near + reach * reach - far * far) / (2 * near * reach))

    return (about(hinge, math.degrees(swing - corner(upper, lower))) * level,
            about(hinge, math.degrees(swing + corner(lower, upper))) * level)


def ankle_of(sole: Vec, angles: Vec) -> Transform:
    pivot = BALL if angles.x > 0 else HEEL
    rotation = euler(angles)
    return Transform(sole + about(UP, angles.y).turn(pivot) + rotation.turn(ANKLE - pivot),
                     rotation)


def pointed(forearm: Quat, chest: Transform, angles: Vec) -> Quat:
    """The rotation of a hand whose weapon points that way in the chest's space."""
    return arc(forearm.turn(FORWARD), (chest.rotation * euler(angles)).turn(FORWARD)) * forearm


class Solver:
    def __init__(self, pose: Pose) -> None:
        self.pose = pose
        self.world = {"": Transform(),
                      "root": Transform(pose.root, about(UP, pose.heading)),
                      "hips": Transform(pose.root + pose.hips, euler(pose.pelvis))}

    def joint(self, name: str) -> Vec:
        return self.world[BONES[name].parent].point(BONES[name].offset)

    def rotate(self, name: str, rotation: Quat) -> None:
        self.world[name] = Transform(self.joint(name), rotation)

    def trunk(self) -> None:
        pelvis = self.world["hips"].rotation
        chest = pelvis * euler(self.pose.chest)
        self.rotate("spine", pelvis.towards(chest, 0.5))
        self.rotate("chest", chest)
        self.rotate("neck", chest.towards(euler(self.pose.gaze), 0.45))
        self.rotate("head", euler(self.pose.gaze))

    def leg(self, name: str, sole: Vec, angles: Vec) -> None:
        hips, tuck = self.world["hips"], self.pose.tuck
        ankle = ankle_of(sole, angles)
        goal = ankle.position.towards(hips.point(Vec(0.13 * SIDES[name], -0.27, 0.12)), tuck)
        foot = ankle.rotation.towards(hips.rotation * about(LEFT, 30), tuck)
        hinge = hips.rotation.turn(LEFT).towards(foot.turn(LEFT), 0.7)
        thigh, shin = bend(self.joint(f"{name}_thigh"), goal,
                           (skeleton.THIGH, skeleton.SHIN), hinge, 1)
        self.rotate(f"{name}_thigh", thigh)
        self.rotate(f"{name}_shin", shin)
        self.rotate(f"{name}_foot", foot)
        pressed = (1 - ease((sole.y - self.pose.root.y) / 0.12)) * (1 - tuck)
        self.rotate(f"{name}_toe", foot * about(LEFT, -max(angles.x, 0) * pressed))

    def arm(self, name: str, goal: Vec) -> Quat:
        """Returns the forearm's rotation."""
        side, chest = SIDES[name], self.world["chest"].rotation
        reach = chest.inverse().turn(goal - self.joint(f"{name}_shoulder"))
        shrug = Vec(0, -45 * reach.z * side, 30 * max(reach.y + 0.15, 0) * side)
        self.rotate(f"{name}_shoulder", chest * euler(shrug))

        # Carrying the hinge from the middle of the arm's range keeps the elbow from flipping.
        start = self.joint(f"{name}_upper_arm")
        direction = chest.inverse().turn(goal - start).unit()
        carried = arc(Vec(0, -0.6, 0.8), direction).turn(LEFT)
        hinge = chest.turn(about(direction, self.pose.elbows * side).turn(carried))
        upper, lower = bend(start, goal, (skeleton.UPPER_ARM, skeleton.FOREARM), hinge, -1)
        self.rotate(f"{name}_upper_arm", upper)
        self.rotate(f"{name}_forearm", lower)
        return lower

    def arms(self) -> None:
        pose, chest = self.pose, self.world["chest"]
        goal = chest.point(pose.right_hand).towards(pose.ledge.sided(-1), pose.right_rests)
        forearm = self.arm("right", goal)
        self.rotate("right_hand", pointed(forearm, chest, pose.blade))

        right = self.world["right_hand"]
        goal = chest.point(pose.left_hand).towards(right.point(skeleton.SECOND_GRIP), pose.grip)
        forearm = self.arm("left", goal.towards(pose.ledge, pose.left_rests))
        hand = forearm.towards(pointed(forearm, chest, pose.left_blade), pose.left_aims)
        self.rotate("left_hand", hand.towards(right.rotation, pose.grip))

    def local(self, name: str) -> Transform:
        if name not in self.world:
            return skeleton.REST[name]
        own, parent = self.world[name], self.world[BONES[name].parent]
        back = parent.rotation.inverse()
        return Transform(back.turn(own.position - parent.position), back * own.rotation)


def solve(pose: Pose) -> Frame:
    solver = Solver(pose)
    solver.trunk()
    solver.leg("left", pose.left_foot, pose.left_ankle)
    solver.leg("right", pose.right_foot, pose.right_ankle)
    solver.arms()
    return {name: solver.local(name) for name in BONES}

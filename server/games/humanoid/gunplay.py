"""With a pistol in each hand."""

from dataclasses import replace

from pose import Pose
from space import UP, Vec, about, ease
from timeline import Motion, Timeline

LEVELLED = Pose(chest=Vec(3, 0, 0), elbows=30, left_aims=1,
                left_hand=Vec(0.22, 0.12, 0.5), left_blade=Vec(-3, 0, 0),
                right_hand=Vec(-0.22, 0.12, 0.5), blade=Vec(-3, 0, 0))

ASTRIDE = replace(LEVELLED, hips=Vec(0, 0.88, 0),
                  left_foot=Vec(0.3, 0, 0.03), left_ankle=Vec(0, 18, 0),
                  right_foot=Vec(-0.3, 0, -0.03), right_ankle=Vec(0, -18, 0))


def breathing(pose: Pose) -> Motion:
    line = Timeline(1.6, pose, pose)
    line.key(0.8, chest=pose.chest - Vec(1, 0, 0))
    return line.motion()


def leaning(side: int) -> Pose:
    """To the left for 1. The whole trunk leaves the place where it stood."""
    return replace(ASTRIDE, hips=Vec(0.36 * side, 0.66, 0), pelvis=Vec(0, 0, -16 * side),
                   chest=Vec(3, 0, -14 * side), gaze=Vec(0, 0, -12 * side))


def load_guns() -> Motion:
    """For the upper body: both guns go down to the belt, up by the ears, and level again."""
    line = Timeline(0.7, LEVELLED, LEVELLED)
    for time, hand, barrel, bow in ((0.2, Vec(0.24, -0.28, 0.18), 60, 16),
                                    (0.45, Vec(0.34, 0.3, 0.2), -85, -8)):
        line.key(time, left_hand=hand, right_hand=hand.sided(-1), chest=Vec(bow, 0, 0),
                 left_blade=Vec(barrel, 0, 0), blade=Vec(barrel, 0, 0))
    return line.motion()


def gun_spin() -> Motion:
    """Two turns on the spot, with the arms flung wide."""
    seconds = 1.5
    line = Timeline(seconds, LEVELLED, LEVELLED)
    for time in (0.25, 1.2):
        line.key(time, hips=Vec(0, 0.84, 0), chest=Vec(-6, 0, 0),
                 left_hand=Vec(0.72, 0.16, 0.14), left_blade=Vec(0, 80, 0),
                 right_hand=Vec(-0.72, 0.16, 0.14), blade=Vec(0, -80, 0))

    def at(time: float) -> Pose:
        pose, degrees = line.at(time), 720 * ease(time / seconds)
        turn, yaw = about(UP, degrees).turn, Vec(0, degrees, 0)
        return replace(pose, pelvis=yaw, gaze=yaw,
                       left_foot=turn(pose.left_foot), left_ankle=pose.left_ankle + yaw,
                       right_foot=turn(pose.right_foot), right_ankle=pose.right_ankle + yaw)
    return Motion(seconds, at)


def gunplay() -> dict[str, Motion]:
    return {"aim_pistols": breathing(LEVELLED), "stand_off": breathing(ASTRIDE),
            "lean_left": breathing(leaning(1)), "lean_right": breathing(leaning(-1)),
            "load_guns": load_guns(), "gun_spin": gun_spin()}

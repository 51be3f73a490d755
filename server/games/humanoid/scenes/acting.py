"""Business that several performances share."""

from dataclasses import replace

from gaits import WALK, stride_pose
from pose import Pose
from space import Vec
from stances import idle
from timeline import Motion, Timeline

STOPPING_SECONDS = 0.6


def breathing(motion: Motion, seconds: float) -> Motion:
    """Adds an idle's breath and sway, so that no held pose is dead."""
    return Motion(motion.seconds, lambda time: idle(motion.at(time), seconds, 1).at(time))


def take(line: Timeline, time: float, pose: Pose, *names: str) -> None:
    """Keys these parts of a pose."""
    line.key(time, **{name: getattr(pose, name) for name in names})


TRUNK = ("hips", "pelvis", "chest", "gaze")
ARMS = ("left_hand", "right_hand", "blade", "elbows", "grip")
ANKLES = ("left_ankle", "right_ankle")


def shift(line: Timeline, start: float, end: float, pose: Pose, *names: str) -> None:
    """These parts wait as they are, and then go to the pose."""
    line.hold(start, *names)
    take(line, end, pose, *names)


def take_stance(line: Timeline, start: float, end: float, stance: Pose) -> None:
    """With a step of each foot."""
    middle = (start + end) / 2
    shift(line, start, end, stance, "root", *TRUNK, *ARMS, *ANKLES)
    line.step("right_foot", start, middle, stance.right_foot, 0.06)
    line.step("left_foot", middle - 0.05, end, stance.left_foot, 0.09)


def walking_in(arrival: float, carry: Pose, then: Motion) -> Motion:
    """Walks up to the origin with its weapon carried so, and is in `then` at the arrival."""
    last_stride = arrival - STOPPING_SECONDS
    short = Vec(0, 0, -WALK.speed * STOPPING_SECONDS / 2)

    def walk(time: float) -> Pose:
        pose = stride_pose(WALK, time - last_stride)
        return replace(pose, root=pose.root + short, left_foot=pose.left_foot + short,
                       right_foot=pose.right_foot + short, blade=carry.blade,
                       right_hand=pose.right_hand.towards(carry.right_hand, 0.8))

    stop = Timeline(STOPPING_SECONDS, walk(last_stride), then.at(arrival))
    stop.step("right_foot", 0, 0.36, lift=0.07)
    stop.step("left_foot", 0.34, STOPPING_SECONDS, lift=0.04)

    def at(time: float) -> Pose:
        if time <= last_stride:
            return walk(time)
        if time >= arrival:
            return then.at(time)
        left = 1 - (time - last_stride) / STOPPING_SECONDS
        return replace(stop.at(time - last_stride), root=short * (left * left))
    return Motion(then.seconds, at)

"""What blows have in common."""

from dataclasses import replace

from pose import Pose
from space import UP, Vec, ease
from stances import ARMED
from timeline import Motion, Timeline, placed

# When a blow lands. Each lasts RECOVERY longer.
QUICK, EVEN, SLOW = 0.2, 0.3, 0.45
RECOVERY = 0.5

FISTS = replace(ARMED, grip=0, elbows=20, left_hand=Vec(0.14, 0.14, 0.3),
                right_hand=Vec(-0.14, 0.1, 0.22), blade=Vec(-60, 0, 0))

AIRBORNE = replace(ARMED, hips=Vec(0, 0.94, 0), left_foot=Vec(0.14, 0.38, 0.16),
                   right_foot=Vec(-0.14, 0.22, -0.22), left_ankle=Vec(25, 0, 0),
                   right_ankle=Vec(45, -10, 0))


class Blow(Timeline):
    """From a stance, `travel` metres on by the time that it lands, and back into the stance."""

    def __init__(self, lands: float, travel: float, stance: Pose = ARMED,
                 recovery: float = RECOVERY) -> None:
        super().__init__(lands + recovery, stance, placed(stance, Vec(0, 0, travel)))
        self.lands = lands
        self.travel = travel
        self.key(lands, root=Vec(0, 0, travel))

    def wind_up(self, **values: Vec | float) -> None:
        self.key(self.lands * 0.55, **values)

    def land(self, **values: Vec | float) -> None:
        self.key(self.lands, **values)

    def follow(self, **values: Vec | float) -> None:
        self.key(self.lands + 0.09, **values)
        self.key(self.lands + 0.2, **values)

    def shuffle(self) -> Motion:
        """The front foot steps in, and the back foot is drawn after it."""
        self.step("left_foot", 0.02, self.lands - 0.01, lift=0.1)
        self.step("right_foot", self.lands * 0.4, self.lands + 0.1, lift=0.06)
        return self.motion()

    def stride(self) -> Motion:
        """The back foot passes the front one, and returns during the recovery."""
        self.step("right_foot", 0.02, self.lands - 0.01, Vec(-0.12, 0, self.travel + 0.42), 0.14)
        self.step("left_foot", self.lands * 0.4, self.lands + 0.04,
                  Vec(0.16, 0, self.travel - 0.4), 0.05)
        self.key(self.lands, right_ankle=Vec(0, 0, 0), left_ankle=Vec(25, 35, 0))
        self.hold(self.lands + 0.22, "right_ankle", "left_ankle")
        self.step("right_foot", self.lands + 0.22, self.seconds - 0.02, lift=0.06)
        self.step("left_foot", self.lands + 0.26, self.seconds - 0.01, lift=0.04)
        return self.motion()


def whirled(motion: Motion, start: float, end: float) -> Motion:
    """With a hop and a whole turn to the left between these times. The root does not turn."""
    def at(time: float) -> Pose:
        pose = motion.at(time)
        share = ease((time - start) / (end - start))
        hop = UP * (0.4 * share * (1 - share))
        about_root = replace(pose, hips=pose.hips + hop,
                             left_foot=pose.left_foot - pose.root + hop,
                             right_foot=pose.right_foot - pose.root + hop)
        return replace(placed(about_root, pose.root, 360 * share), heading=0)
    return Motion(motion.seconds, at)

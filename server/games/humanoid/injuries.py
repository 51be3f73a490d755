"""Being hurt, and mending."""

from dataclasses import replace

from pose import Pose
from space import Vec
from stances import AT_EASE
from timeline import Motion, Timeline


def flinch() -> Motion:
    """Additive: the chest snaps back, and the head follows late."""
    line = Timeline(0.35, Pose(), Pose())
    line.key(0.06, chest=Vec(-26, 18, 7), gaze=Vec(6, 0, 0), hips=Vec(0, 0.93, -0.03),
             left_hand=Vec(0.34, -0.28, 0.16))
    line.key(0.12, gaze=Vec(-24, 14, 8))
    line.key(0.22, chest=Vec(7, -4, 0))
    return line.motion()


def stagger() -> Motion:
    """Knocked onto the back foot, doubled over, and upright again."""
    line = Timeline(0.7, AT_EASE, AT_EASE)
    line.key(0.1, hips=Vec(0, 0.9, -0.14), pelvis=Vec(-10, -14, 0), chest=Vec(-20, -10, 5),
             left_hand=Vec(0.46, 0.06, 0.3), right_hand=Vec(-0.5, -0.08, 0.22),
             blade=Vec(-30, -40, 0), left_ankle=Vec(-16, 8, 0))
    line.key(0.15, gaze=Vec(-30, -14, 8))
    line.key(0.34, hips=Vec(-0.05, 0.82, -0.24), pelvis=Vec(14, -18, 0), chest=Vec(22, 8, -6),
             left_hand=Vec(0.14, 0.26, 0.24), right_hand=Vec(-0.36, -0.26, 0.2),
             blade=Vec(-8, -25, 0), left_ankle=AT_EASE.left_ankle)
    line.key(0.42, gaze=Vec(28, 10, -8))
    line.step("right_foot", 0.02, 0.2, Vec(-0.2, 0, -0.44))
    line.step("right_foot", 0.46, 0.68, lift=0.06)
    return line.motion()


def death() -> Motion:
    """Reels, sits down hard, and ends on the back."""
    lying = Pose(hips=Vec(0, 0.14, -0.5), pelvis=Vec(-88, 0, 0), chest=Vec(0, 4, 0),
                 gaze=Vec(-84, 0, 0), left_foot=Vec(0.2, 0, 0.05), left_ankle=Vec(0, 20, 0),
                 right_foot=Vec(-0.26, 0, 0.32), right_ankle=Vec(-60, -25, 0), elbows=70,
                 left_hand=Vec(0.68, 0.02, -0.08), right_hand=Vec(-0.66, -0.08, -0.08),
                 blade=Vec(-25, -92, 0))
    line = Timeline(1.3, AT_EASE, lying)
    line.key(0.12, hips=Vec(0, 0.93, -0.08), pelvis=Vec(-8, -5, 0), chest=Vec(-22, 8, 0),
             gaze=Vec(-34, 8, 0), left_hand=Vec(0.44, -0.05, 0.25),
             right_hand=Vec(-0.46, -0.12, 0.2), blade=Vec(-20, -30, 0), elbows=20)
    line.key(0.42, hips=Vec(0.02, 0.68, -0.22), pelvis=Vec(6, -8, 0), chest=Vec(24, 0, 6),
             gaze=Vec(32, 0, 8), left_hand=Vec(0.06, -0.08, 0.2), blade=Vec(-15, -35, 0))
    line.key(0.68, hips=Vec(0, 0.16, -0.47), pelvis=Vec(-40, -4, 0), chest=Vec(30, 0, 0),
             gaze=Vec(12, 0, 0), left_hand=Vec(0.4, 0, 0.34), right_hand=Vec(-0.46, 0, 0.3))
    line.key(0.88, hips=lying.hips, pelvis=lying.pelvis, chest=Vec(0, 4, 0), gaze=Vec(-66, 0, 0),
             left_hand=Vec(0.6, 0.16, 0.2), right_hand=Vec(-0.6, 0.05, 0.18))
    line.key(0.98, chest=Vec(6, 4, 0), gaze=Vec(-88, 0, 0))
    line.key(1.08, left_hand=lying.left_hand, right_hand=lying.right_hand, blade=lying.blade)
    line.hold(0.6, "left_foot", "right_foot", "left_ankle", "right_ankle")
    line.key(0.84, right_foot=Vec(-0.22, 0.16, 0.26), right_ankle=Vec(-45, -20, 0))
    line.key(1.04, right_foot=lying.right_foot)
    return line.motion()


def heal() -> Motion:
    """Kneels by 0.35 s, prays with a hand on the heart until 0.95 s, which loops, and rises."""
    line = Timeline(1.35, AT_EASE, AT_EASE)
    kneeling = replace(AT_EASE, hips=Vec(0, 0.52, -0.24), pelvis=Vec(6, -6, 0),
                       chest=Vec(12, 4, 0), gaze=Vec(28, 0, 0), right_ankle=Vec(68, -4, 0),
                       left_hand=Vec(0.05, 0.04, 0.2), right_hand=Vec(-0.24, 0.06, 0.36),
                       blade=Vec(-104, 0, 0), elbows=30)
    line.step("right_foot", 0.02, 0.24, Vec(-0.12, 0, -0.72), 0.07)
    for time in (0.35, 0.95):
        line.key(time, **{name: value for name, value in vars(kneeling).items()
                          if name != "right_foot"})
    line.key(0.65, chest=Vec(7, 4, 0), gaze=Vec(20, 0, 0), blade=Vec(-99, 0, 0))
    line.key(1.12, hips=Vec(0.04, 0.74, -0.1), pelvis=Vec(18, -6, 0))
    line.step("right_foot", 1.06, 1.32, lift=0.07)
    return line.motion()


def injuries() -> dict[str, Motion]:
    return {"flinch": flinch(), "stagger": stagger(), "death": death(), "heal": heal()}

"""Going down, which a ragdoll takes over, and getting up from where that has ended."""

from dataclasses import replace

from pose import Pose
from space import Vec
from stances import AT_EASE
from timeline import Motion, Timeline, placed
from traversal import standing_at, with_root

# Both lie with the hips over the root, as a ragdoll does.
ON_BACK = Pose(hips=Vec(0, 0.14, 0), pelvis=Vec(-88, 0, 0), gaze=Vec(-84, 0, 0),
               left_foot=Vec(0.17, 0, 0.9), left_ankle=Vec(-60, 15, 0),
               right_foot=Vec(-0.17, 0, 0.9), right_ankle=Vec(-60, -15, 0), elbows=50,
               left_hand=Vec(0.42, -0.3, -0.04), right_hand=Vec(-0.42, -0.3, -0.04),
               blade=Vec(0, -90, 0))

ON_FRONT = Pose(hips=Vec(0, 0.15, 0), pelvis=Vec(88, 0, 0), chest=Vec(-4, 0, 0),
                gaze=Vec(68, 0, 0), left_foot=Vec(0.15, 0, -1.06), left_ankle=Vec(85, 0, 0),
                right_foot=Vec(-0.15, 0, -1.06), right_ankle=Vec(85, 0, 0), elbows=60,
                left_hand=Vec(0.42, 0.22, 0.1), right_hand=Vec(-0.42, 0.22, 0.1),
                blade=Vec(0, -90, 0))


def knock_down() -> Motion:
    """Hit from the front: the chest goes first, and the feet leave the ground."""
    line = Timeline(0.8, AT_EASE, ON_BACK)
    line.key(0.1, hips=Vec(0, 0.93, -0.04), pelvis=Vec(-14, -4, 0), chest=Vec(-20, 6, 0),
             gaze=Vec(-10, 4, 0), left_hand=Vec(0.4, -0.1, 0.3), right_hand=Vec(-0.42, -0.14, 0.28),
             left_foot=Vec(0.15, 0.02, 0.2), right_foot=Vec(-0.15, 0, 0.08), blade=Vec(-10, -40, 0))
    line.key(0.25, hips=Vec(0, 0.84, 0), pelvis=Vec(-42, 0, 0), chest=Vec(4, 0, 0),
             gaze=Vec(-40, 0, 0), left_hand=Vec(0.5, 0.16, 0.32), right_hand=Vec(-0.52, 0.08, 0.3),
             left_foot=Vec(0.17, 0.36, 0.62), right_foot=Vec(-0.17, 0.16, 0.44),
             left_ankle=Vec(-30, 10, 0), right_ankle=Vec(-15, -15, 0))
    line.key(0.52, hips=ON_BACK.hips, pelvis=Vec(-84, 0, 0), chest=Vec(12, 0, 0),
             gaze=Vec(-58, 0, 0), left_foot=Vec(0.18, 0.42, 0.72), right_foot=Vec(-0.18, 0.3, 0.76),
             left_hand=Vec(0.56, 0, 0.2), right_hand=Vec(-0.56, 0, 0.2))
    return line.motion()


def knock_forward() -> Motion:
    """Hit from behind: the back arches, and the hands go out to meet the ground."""
    line = Timeline(0.8, AT_EASE, ON_FRONT)
    line.key(0.1, hips=Vec(0, 0.92, 0.06), pelvis=Vec(16, 0, 0), chest=Vec(-20, 0, 0),
             gaze=Vec(-22, 0, 0), left_hand=Vec(0.44, -0.2, -0.12),
             right_hand=Vec(-0.44, -0.2, -0.1), left_foot=Vec(0.14, 0, -0.1),
             right_foot=Vec(-0.14, 0, -0.2), blade=Vec(0, -40, 0))
    line.key(0.25, hips=Vec(0, 0.8, 0), pelvis=Vec(44, 0, 0), chest=Vec(-10, 0, 0),
             gaze=Vec(16, 0, 0), left_hand=Vec(0.4, 0.16, 0.32), right_hand=Vec(-0.42, 0.12, 0.3),
             left_foot=Vec(0.15, 0.06, -0.52), right_foot=Vec(-0.15, 0.2, -0.7),
             left_ankle=Vec(50, 0, 0), right_ankle=Vec(65, 0, 0))
    line.key(0.52, hips=ON_FRONT.hips, pelvis=Vec(80, 0, 0), chest=Vec(-14, 0, 0),
             left_foot=Vec(0.15, 0.14, -0.98), right_foot=Vec(-0.15, 0.24, -0.94),
             left_hand=Vec(0.4, 0.3, 0.2), right_hand=Vec(-0.4, 0.3, 0.2), blade=ON_FRONT.blade)
    return line.motion()


def get_up_from_back() -> Motion:
    """Sits up on the hands, draws the feet in, and rocks forward over them."""
    end = Vec(0, 0, 0.36)
    line = Timeline(1.5, ON_BACK, standing_at(end))
    for time in (0, 1.5):
        line.key(time, ledge=Vec(0.34, 0.11, -0.16))
    line.hold(0.2, "hips", "pelvis", "left_foot", "right_foot", "left_rests", "right_rests")
    line.key(0.55, hips=ON_BACK.hips, pelvis=Vec(-38, 0, 0), chest=Vec(26, 0, 0),
             gaze=Vec(10, 0, 0), left_rests=1, right_rests=1, elbows=15, blade=ON_BACK.blade,
             left_foot=end + AT_EASE.left_foot, left_ankle=AT_EASE.left_ankle)
    line.key(0.66, right_foot=end + AT_EASE.right_foot, right_ankle=AT_EASE.right_ankle,
             left_rests=1, right_rests=1)
    line.key(0.92, hips=Vec(0, 0.42, 0.14), pelvis=Vec(26, 0, 0), chest=Vec(26, 0, 0),
             gaze=Vec(16, 0, 0), left_rests=0, right_rests=0, left_hand=Vec(0.3, 0.04, 0.4),
             right_hand=Vec(-0.34, 0, 0.36), blade=Vec(-50, -50, 0))
    line.key(1.18, hips=Vec(0, 0.76, 0.26), pelvis=Vec(20, -3, 0), chest=Vec(14, 2, 0))
    return with_root(line, rise=[(0, 0), (1.5, 0)], advance=[(0.66, 0), (1.35, end.z)])


def get_up_from_front() -> Motion:
    """Presses up, brings a foot under the body, and rises on it."""
    line = Timeline(1.5, ON_FRONT, AT_EASE)
    for time in (0, 1.5):
        line.key(time, ledge=Vec(0.32, 0.11, 0.4))
    line.hold(0.2, "hips", "pelvis")
    line.key(0.22, left_rests=1, right_rests=1)
    line.key(0.46, hips=Vec(0, 0.34, -0.08), pelvis=Vec(72, 0, 0), chest=Vec(-8, 0, 0),
             gaze=Vec(56, 0, 0), elbows=25)
    line.key(0.72, hips=Vec(0, 0.53, -0.18), pelvis=Vec(74, 0, 0), chest=Vec(14, 0, 0),
             left_rests=1, right_rests=1, blade=ON_FRONT.blade)
    line.hold(0.5, "left_foot", "left_ankle")
    line.key(0.68, left_foot=Vec(0.2, 0.08, -0.42))
    line.key(0.86, left_foot=AT_EASE.left_foot, left_ankle=AT_EASE.left_ankle)
    line.key(1.02, hips=Vec(0.03, 0.62, -0.2), pelvis=Vec(38, 0, 0), chest=Vec(12, 0, 0),
             gaze=Vec(18, 0, 0), left_rests=0, right_rests=0, left_hand=Vec(0.24, -0.16, 0.3),
             right_hand=Vec(-0.34, -0.16, 0.26), blade=Vec(-40, -50, 0))
    line.hold(0.6, "right_foot", "right_ankle")
    line.key(0.86, right_foot=Vec(-0.15, 0, -0.8), right_ankle=Vec(62, 0, 0))
    line.step("right_foot", 1.04, 1.4)
    line.key(1.4, right_ankle=AT_EASE.right_ankle)
    return line.motion()


def death_stumble() -> Motion:
    """Doubles over, lurches on for two steps, and goes down at the knees."""
    end = Vec(0, 0, 1.3)
    lying = replace(placed(ON_FRONT, end), root=Vec(), hips=end + ON_FRONT.hips)
    line = Timeline(1.7, AT_EASE, lying)
    line.key(0.14, hips=Vec(0, 0.9, -0.04), pelvis=Vec(10, -8, 0), chest=Vec(24, 6, 4),
             gaze=Vec(30, 0, 0), left_hand=Vec(0.04, -0.12, 0.18),
             right_hand=Vec(-0.38, -0.2, 0.2), blade=Vec(-30, -40, 0), elbows=35)
    line.key(0.5, hips=Vec(-0.05, 0.84, 0.3), pelvis=Vec(18, 8, -6), chest=Vec(20, -6, -6))
    line.key(0.86, hips=Vec(0.04, 0.76, 0.72), pelvis=Vec(24, -8, 6), chest=Vec(24, 6, 6),
             gaze=Vec(26, 0, 8), left_hand=Vec(0.04, -0.12, 0.18))
    line.key(1.2, hips=Vec(0, 0.5, 1.02), pelvis=Vec(36, 0, 0), chest=Vec(20, 0, 0),
             right_hand=Vec(-0.34, 0.24, 0.42), blade=Vec(-20, -85, 0))
    line.key(1.5, hips=lying.hips, pelvis=Vec(82, 0, 0), chest=Vec(-6, 0, 0),
             left_hand=Vec(0.36, 0.2, 0.18), right_hand=Vec(-0.42, 0.26, 0.14))
    line.step("right_foot", 0.16, 0.46, Vec(-0.16, 0, 0.42), 0.06)
    line.step("left_foot", 0.5, 0.82, Vec(0.16, 0, 0.56), 0.05)
    line.hold(0.86, "left_ankle", "right_ankle")
    line.hold(1.2, "left_foot", "right_foot")
    line.key(1.48, left_foot=lying.left_foot, right_foot=lying.right_foot)
    line.key(1.2, left_ankle=Vec(70, 0, 0), right_ankle=Vec(70, 0, 0))
    return with_root(line, rise=[(0, 0), (1.7, 0)],
                     advance=[(0.14, 0), (0.5, 0.3), (0.86, 0.72), (1.2, 1.02), (1.5, end.z)])


def falls() -> dict[str, Motion]:
    return {"knock_down": knock_down(), "knock_forward": knock_forward(),
            "get_up_from_back": get_up_from_back(), "get_up_from_front": get_up_from_front(),
            "death_stumble": death_stumble()}

"""Getting over and onto things whose near face is WALL metres ahead.

The root is the foot of a capsule that collides, so it rises before it crosses the edge. The body
takes its own, lower way.
"""

from dataclasses import replace

from pose import Pose
from space import Vec
from stances import AT_EASE
from timeline import Curve, Motion, Timeline, placed, value_at

WALL = 0.9


def with_root(body: Timeline, rise: Curve, advance: Curve) -> Motion:
    def at(time: float) -> Pose:
        pose = body.at(time)
        root = Vec(0, value_at(rise, time), value_at(advance, time))
        return replace(pose, root=root, hips=pose.hips - root)
    return Motion(body.seconds, at)


def standing_at(place: Vec) -> Pose:
    return replace(placed(AT_EASE, place), root=Vec(), hips=place + AT_EASE.hips)


def vault() -> Motion:
    """Over a wall 1 m high and 0.8 m thick, on the left hand, with the legs out to the right."""
    end = Vec(0, 0, 2.4)
    line = Timeline(1, AT_EASE, standing_at(end))
    for time in (0, 1):
        line.key(time, ledge=Vec(0.24, 1.07, WALL + 0.25))
    line.key(0.11, hips=Vec(0, 0.82, 0.22), pelvis=Vec(20, 0, 0), chest=Vec(12, 0, 0),
             left_hand=Vec(0.26, -0.05, 0.4), left_rests=0, right_ankle=Vec(30, -10, 0))
    line.key(0.27, hips=Vec(-0.1, 1.25, 0.68), pelvis=Vec(26, 10, -32), chest=Vec(24, 0, -14),
             left_rests=1, left_foot=Vec(-0.42, 0.72, 0.45), right_foot=Vec(-0.75, 0.95, 0.55),
             left_ankle=Vec(40, 0, -30), right_ankle=Vec(20, 0, -40), gaze=Vec(16, 0, -10),
             right_hand=Vec(-0.55, 0.1, 0.15), blade=Vec(-50, -50, 0))
    line.key(0.41, hips=Vec(-0.16, 1.3, 1.2), pelvis=Vec(-4, 14, -54), chest=Vec(22, 0, -4),
             left_rests=1, left_foot=Vec(-0.72, 1.08, 1.5), right_foot=Vec(-0.86, 1.26, 1.62),
             left_ankle=Vec(-10, 0, -55), right_ankle=Vec(-25, 0, -55))
    line.key(0.56, hips=Vec(-0.08, 1.24, 1.82), pelvis=Vec(-12, 6, -18), chest=Vec(14, 0, 0),
             left_rests=0, left_hand=Vec(0.5, -0.2, -0.1), gaze=Vec(18, 0, 0),
             left_foot=Vec(-0.04, 0.7, 2.25), right_foot=Vec(-0.3, 0.8, 2.25),
             left_ankle=Vec(10, 8, -10), right_ankle=Vec(10, -16, -10))
    line.key(0.72, hips=Vec(0, 0.88, 2.26), left_foot=end + AT_EASE.left_foot,
             right_foot=end + AT_EASE.right_foot, left_ankle=AT_EASE.left_ankle,
             right_ankle=AT_EASE.right_ankle)
    line.key(0.81, hips=Vec(0, 0.72, 2.34), pelvis=Vec(20, -5, 0), chest=Vec(14, 3, 0),
             left_hand=Vec(0.38, -0.22, 0.22), right_hand=Vec(-0.4, -0.2, 0.22),
             blade=Vec(-25, -25, 0))
    line.hold(0.14, "left_foot", "left_ankle")
    line.hold(0.09, "right_foot")
    return with_root(line, rise=[(0.08, 0), (0.26, 1), (0.59, 1), (0.72, 0)],
                     advance=[(0, 0), (0.25, 0.5), (0.4, 1.2), (0.6, 2.15), (0.72, end.z)])


def climb() -> Motion:
    """Onto a wall 2 m high: a leap to its edge, a pull, a press, and a foot on top."""
    end = Vec(0, 2, WALL + 0.3)
    line = Timeline(1.4, AT_EASE, standing_at(end))
    for time in (0, 1.4):
        line.key(time, ledge=Vec(0.3, 2.06, WALL + 0.02))
    line.key(0.13, hips=Vec(0, 0.76, 0.14), pelvis=Vec(20, 0, 0), chest=Vec(4, 0, 0),
             gaze=Vec(-28, 0, 0), left_rests=0, right_rests=0, left_hand=Vec(0.28, -0.1, 0.3),
             right_hand=Vec(-0.3, -0.1, 0.3), blade=Vec(-40, -50, 0))
    line.hold(0.17, "left_foot", "right_foot", "left_ankle", "right_ankle")
    line.key(0.33, hips=Vec(0, 1.26, 0.52), pelvis=Vec(8, 0, 0), chest=Vec(0, 0, 0), elbows=35,
             left_rests=1, right_rests=1, blade=Vec(-30, -80, 0), left_ankle=Vec(-35, 8, 0),
             left_foot=Vec(0.14, 0.72, 0.7), right_foot=Vec(-0.13, 0.36, 0.42),
             right_ankle=Vec(40, -8, 0))
    line.key(0.56, hips=Vec(0, 1.72, 0.56), pelvis=Vec(16, 0, 0), chest=Vec(14, 0, 0),
             gaze=Vec(0, 0, 0), right_foot=Vec(-0.14, 1.15, 0.7), right_ankle=Vec(-25, -8, 0))
    line.hold(0.46, "left_foot", "left_ankle")
    line.hold(0.63, "right_foot", "right_ankle")
    line.key(0.76, hips=Vec(0, 2.16, 0.68), pelvis=Vec(40, 0, -8), chest=Vec(24, 0, 6),
             gaze=Vec(20, 0, 0), left_foot=Vec(0.36, 1.85, 0.6), left_ankle=Vec(30, 25, 0),
             right_foot=Vec(-0.13, 1.32, 0.56), right_ankle=Vec(40, -8, 0))
    line.key(0.84, left_foot=Vec(0.3, 2.08, 0.92), left_rests=1, right_rests=1)
    line.key(0.94, hips=Vec(0.02, 2.44, 0.88), pelvis=Vec(46, 0, -4), chest=Vec(26, 0, 0),
             left_foot=end + AT_EASE.left_foot, left_ankle=AT_EASE.left_ankle,
             right_foot=Vec(-0.14, 1.86, 0.56), right_ankle=Vec(60, -8, 0))
    line.key(1.05, right_foot=Vec(-0.14, 2.1, 0.82), left_rests=0, right_rests=0,
             left_hand=Vec(0.32, -0.24, 0.26), right_hand=Vec(-0.34, -0.22, 0.26),
             blade=Vec(-35, -45, 0))
    line.key(1.17, hips=Vec(0.02, 2.76, 1.13), pelvis=Vec(18, -4, 0),
             right_foot=end + AT_EASE.right_foot, right_ankle=AT_EASE.right_ankle)
    # A warp to another height goes with the rise, so that ends soon after the hands take hold.
    return with_root(line, rise=[(0.12, 0), (0.48, 2)],
                     advance=[(0, 0), (0.33, 0.48), (0.72, 0.5), (1, end.z)])


def traversal() -> dict[str, Motion]:
    return {"vault": vault(), "climb": climb()}

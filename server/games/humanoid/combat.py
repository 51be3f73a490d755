"""Attacking and defending. The arena's clips/ name moments of these, so keep the two in step."""

from dataclasses import replace

from space import Vec
from stances import ARMED, AT_EASE
from timeline import Motion, Timeline, placed


def slash() -> Motion:
    """From over the right shoulder, across the front at 0.27 s, behind a step of the left foot."""
    end = Vec(0, 0, 0.7)
    line = Timeline(0.8, ARMED, placed(ARMED, end))
    line.key(0.14, root=Vec(0, 0, 0.14), hips=Vec(-0.03, 0.87, -0.02), pelvis=Vec(2, -38, 0),
             chest=Vec(-4, -24, 0), right_hand=Vec(-0.2, 0.17, 0.24), blade=Vec(-50, -125, 0))
    line.key(0.21, right_hand=Vec(-0.17, 0.13, 0.36), blade=Vec(-32, -85, 0),
             chest=Vec(2, -24, 0))
    line.key(0.27, root=end, hips=Vec(0.02, 0.8, -0.06), pelvis=Vec(10, -4, 0),
             chest=Vec(8, 4, 0), right_hand=Vec(-0.03, 0.04, 0.48), blade=Vec(-14, 0, 0))
    line.key(0.37, hips=Vec(0.04, 0.79, 0.04), pelvis=Vec(12, 14, 0), chest=Vec(10, 34, -4),
             gaze=Vec(6, 10, 0), right_hand=Vec(0.1, -0.08, 0.38), blade=Vec(4, 68, 0))
    line.key(0.5, pelvis=Vec(10, 8, 0), chest=Vec(8, 34, -2), right_hand=Vec(0.1, -0.08, 0.34),
             blade=Vec(-12, 74, 0))
    line.step("left_foot", 0.04, 0.26, lift=0.12)
    line.hold(0.1, "right_ankle")
    line.key(0.24, right_ankle=Vec(40, -20, 0))
    line.step("right_foot", 0.2, 0.44, lift=0.06)
    line.key(0.44, right_ankle=ARMED.right_ankle)
    return line.motion()


def cleave() -> Motion:
    """Out of the slash's follow-through, overhead, and down at 0.35 s behind a passing step."""
    end = Vec(0, 0, 0.9)
    line = Timeline(0.95, placed(slash().at(0.48), Vec()), placed(ARMED, end))
    line.key(0, left_foot=ARMED.left_foot, right_foot=ARMED.right_foot)
    line.key(0.2, root=Vec(0, 0, 0.34), hips=Vec(0.04, 0.92, 0), pelvis=Vec(-2, 4, 0),
             chest=Vec(-14, 4, 0), gaze=Vec(-4, 0, 0), right_hand=Vec(-0.02, 0.56, 0.16),
             blade=Vec(-155, 8, 0))
    line.key(0.28, right_hand=Vec(-0.02, 0.46, 0.36), blade=Vec(-105, 0, 0), chest=Vec(-4, 0, 0))
    line.key(0.35, root=end, hips=Vec(0, 0.78, -0.08), pelvis=Vec(12, 14, 0),
             chest=Vec(12, -12, 0), right_hand=Vec(-0.02, 0.12, 0.5), blade=Vec(-30, 0, 0))
    line.key(0.43, hips=Vec(-0.02, 0.72, 0), pelvis=Vec(20, 16, 0), chest=Vec(20, -14, 0),
             gaze=Vec(16, 0, 0), right_hand=Vec(-0.02, -0.06, 0.44), blade=Vec(-14, 0, 0))
    line.key(0.58, hips=Vec(0, 0.77, 0.02), pelvis=Vec(16, 10, 0), chest=Vec(16, -8, 0),
             blade=Vec(-18, 0, 0))
    line.step("right_foot", 0.04, 0.34, Vec(-0.15, 0, 1.2), 0.18)
    line.key(0.34, right_ankle=Vec(0, -6, 0), left_ankle=Vec(42, 10, 0))
    line.hold(0.18, "left_ankle")
    line.step("left_foot", 0.28, 0.62, lift=0.07)
    line.key(0.62, left_ankle=ARMED.left_ankle)
    line.hold(0.66, "right_ankle")
    line.step("right_foot", 0.66, 0.9, lift=0.06)
    line.key(0.9, right_ankle=ARMED.right_ankle)
    return line.motion()


def throw() -> Motion:
    """For the upper body: left-handed and overarm, letting go at 0.2 s."""
    line = Timeline(0.55, AT_EASE, AT_EASE)
    line.key(0.11, chest=Vec(-8, 38, 4), left_hand=Vec(0.42, 0.36, -0.06), elbows=45,
             right_hand=Vec(-0.32, -0.2, 0.25), blade=Vec(-15, -30, 0))
    line.key(0.2, chest=Vec(8, -14, 4), left_hand=Vec(0.28, 0.38, 0.46))
    line.key(0.3, chest=Vec(16, -30, 0), left_hand=Vec(0.1, -0.1, 0.44), elbows=25,
             right_hand=Vec(-0.34, -0.3, 0), blade=Vec(5, -15, 0))
    return line.motion()


def guard() -> Motion:
    """For the upper body: the blade across the face."""
    held = replace(ARMED, pelvis=Vec(), chest=Vec(10, -6, 0), gaze=Vec(8, 0, 0), elbows=50,
                   right_hand=Vec(-0.04, 0.12, 0.38), blade=Vec(-42, 70, 0))
    line = Timeline(1.6, held, held)
    line.key(0.8, chest=Vec(8, -5, 0), right_hand=Vec(-0.04, 0.13, 0.39), blade=Vec(-44, 68, 0))
    return line.motion()


def aim() -> Motion:
    """For the upper body: both hands at the shoulder, pointing straight ahead."""
    held = replace(ARMED, pelvis=Vec(), chest=Vec(4, 0, 0), gaze=Vec(2, 0, 0), elbows=35,
                   right_hand=Vec(-0.1, 0.06, 0.42), blade=Vec(0, 0, 0))
    line = Timeline(1.6, held, held)
    line.key(0.8, chest=Vec(3, 0, 0), right_hand=Vec(-0.1, 0.07, 0.42))
    return line.motion()


def roll() -> Motion:
    """A dive, one turn over the shoulders, and up again 3.5 m on."""
    end, over = Vec(0, 0, 3.5), Vec(360, 0, 0)
    last = placed(ARMED, end)
    line = Timeline(0.75, replace(ARMED, grip=0),
                    replace(last, pelvis=last.pelvis + over, gaze=over))
    line.key(0.08, root=Vec(0, 0, 0.36), hips=Vec(0, 0.76, 0), pelvis=Vec(48, 0, 0), tuck=0,
             gaze=Vec(35, 0, 0), chest=Vec(16, 0, 0), left_hand=Vec(0.2, 0.2, 0.4), grip=0,
             right_hand=Vec(-0.3, 0.1, 0.34), blade=Vec(-20, -80, 0), right_ankle=Vec(45, -10, 0))
    line.key(0.17, hips=Vec(0, 0.8, -0.1), pelvis=Vec(108, 0, 0), chest=Vec(40, 0, 0),
             gaze=Vec(175, 0, 0), tuck=0.25, left_ankle=Vec(110, 0, 0), right_ankle=Vec(110, 0, 0),
             left_foot=Vec(0.13, 0.45, 0.25), right_foot=Vec(-0.13, 0.6, 0.15))
    line.key(0.25, hips=Vec(0, 0.62, -0.1), pelvis=Vec(170, 0, 0), chest=Vec(58, 0, 0),
             gaze=Vec(272, 0, 0), tuck=1, left_hand=Vec(0.2, 0, 0.3),
             right_hand=Vec(-0.28, -0.02, 0.28), blade=Vec(0, -88, 0))
    line.key(0.34, root=Vec(0, 0, 2.2), hips=Vec(0, 0.27, 0.08), pelvis=Vec(245, 0, 0),
             gaze=Vec(340, 0, 0), left_ankle=last.left_ankle, right_ankle=last.right_ankle)
    line.key(0.42, hips=Vec(0, 0.24, 0.06), pelvis=Vec(315, 0, 0), chest=Vec(52, 0, 0), tuck=1,
             gaze=Vec(378, 0, 0), left_foot=last.left_foot, right_foot=last.right_foot)
    line.key(0.53, root=Vec(0, 0, 3.32), hips=Vec(0, 0.5, 0), pelvis=Vec(378, -10, 0),
             chest=Vec(28, 6, 0), tuck=0, grip=0, blade=Vec(-40, -50, 0))
    line.key(0.66, root=end)
    return line.motion()


def combat() -> dict[str, Motion]:
    return {"slash": slash(), "cleave": cleave(), "throw": throw(), "guard": guard(),
            "aim": aim(), "roll": roll()}

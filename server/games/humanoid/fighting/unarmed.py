"""Blows with a fist, a foot or a shoulder."""

from dataclasses import replace

from fighting.blow import AIRBORNE, EVEN, FISTS, QUICK, SLOW, Blow, whirled
from space import Vec
from timeline import Motion


def jab() -> Motion:
    line = Blow(QUICK, 0.3, FISTS)
    line.wind_up(chest=Vec(4, 18, 0), left_hand=Vec(0.16, 0.12, 0.22))
    line.land(hips=Vec(0, 0.85, 0.06), pelvis=Vec(8, -28, 0), chest=Vec(4, -12, 0),
              left_hand=Vec(0.54, 0.28, 0.46))
    line.follow(pelvis=Vec(8, -26, 0), chest=Vec(4, -4, 0), left_hand=Vec(0.36, 0.22, 0.4))
    return line.shuffle()


def cross() -> Motion:
    line = Blow(QUICK, 0.4, FISTS)
    line.wind_up(pelvis=Vec(4, -32, 0), chest=Vec(2, -6, 0), right_hand=Vec(-0.2, 0.1, 0.14))
    for key in (line.land, line.follow):
        key(hips=Vec(0.02, 0.83, 0.08), pelvis=Vec(10, 12, 0), chest=Vec(6, 26, 0),
            right_hand=Vec(-0.5, 0.3, 0.48), blade=Vec(-90, 0, 0),
            left_hand=Vec(0.16, 0.14, 0.2), right_ankle=Vec(30, -10, 0))
    return line.shuffle()


def hook() -> Motion:
    """With the left."""
    line = Blow(EVEN, 0.4, FISTS)
    line.wind_up(hips=Vec(0.05, 0.81, 0), pelvis=Vec(8, 8, 0), chest=Vec(8, 30, 0), elbows=60,
                 left_hand=Vec(0.52, 0.1, 0.14))
    line.land(pelvis=Vec(8, -22, 0), chest=Vec(4, -14, 0), elbows=80,
              left_hand=Vec(0.34, 0.26, 0.44))
    line.follow(hips=Vec(-0.03, 0.85, 0.05), pelvis=Vec(8, -36, 0), chest=Vec(6, -30, 0),
                elbows=70, left_hand=Vec(0.08, 0.24, 0.38))
    return line.shuffle()


def uppercut() -> Motion:
    line = Blow(EVEN, 0.4, FISTS)
    line.wind_up(hips=Vec(-0.04, 0.68, 0), pelvis=Vec(18, -36, 0), chest=Vec(14, -12, 0),
                 right_hand=Vec(-0.26, -0.2, 0.14), blade=Vec(-40, 0, 0))
    line.land(pelvis=Vec(4, 6, 0), chest=Vec(0, 20, 0), right_hand=Vec(-0.24, 0.2, 0.42))
    line.follow(hips=Vec(0.02, 0.95, 0.06), pelvis=Vec(-4, 16, 0), chest=Vec(-12, 28, 0),
                gaze=Vec(-20, 0, 0), right_hand=Vec(-0.28, 0.64, 0.28), blade=Vec(-160, 0, 0),
                right_ankle=Vec(36, -10, 0))
    return line.shuffle()


def kick_through(line: Blow, chambered: Vec, extended: Vec) -> Motion:
    """The right foot passes through these places, which count from where the blow ends."""
    end = Vec(0, 0, line.travel)
    line.wind_up(right_foot=end + chambered)
    line.land(right_foot=end + extended)
    line.key(line.lands + 0.08, right_foot=end + extended)
    line.key(line.lands + 0.24, right_foot=end + chambered * 0.7)
    line.key(line.seconds - 0.08, right_foot=end + FISTS.right_foot)
    line.step("left_foot", 0.01, line.lands * 0.6, lift=0.05)
    return line.motion()


def front_kick() -> Motion:
    line = Blow(EVEN, 0.4, FISTS)
    line.wind_up(hips=Vec(0.06, 0.9, 0.04), pelvis=Vec(-4, 0, 0), right_ankle=Vec(0, 0, 0))
    line.land(hips=Vec(0.08, 0.9, 0.18), pelvis=Vec(-26, 10, 0), chest=Vec(14, -10, 0),
              right_ankle=Vec(-70, 0, 0), right_hand=Vec(-0.4, -0.16, 0))
    line.key(EVEN + 0.1, pelvis=Vec(-24, 10, 0), right_ankle=Vec(-70, 0, 0))
    return kick_through(line, Vec(-0.1, 0.55, 0.15), Vec(-0.04, 1, 1.02))


def knee() -> Motion:
    """Both hands pull down onto it."""
    line = Blow(QUICK, 0.4, FISTS)
    line.wind_up(left_hand=Vec(0.16, 0.3, 0.46), right_hand=Vec(-0.16, 0.3, 0.46))
    line.land(hips=Vec(0.06, 0.94, 0.16), pelvis=Vec(-18, 8, 0), chest=Vec(30, -8, 0),
              left_hand=Vec(0.16, -0.06, 0.36), right_hand=Vec(-0.16, -0.06, 0.36),
              right_ankle=Vec(50, 0, 0))
    return kick_through(line, Vec(-0.12, 0.25, -0.1), Vec(-0.04, 0.66, 0.42))


def spin_kick() -> Motion:
    line = Blow(SLOW, 0.5, FISTS)
    line.wind_up(hips=Vec(0.04, 0.86, 0), pelvis=Vec(0, 0, -10), right_ankle=Vec(20, -20, 0))
    for time in (SLOW, SLOW + 0.08):
        line.key(time, hips=Vec(0.08, 0.92, 0.12), pelvis=Vec(-14, 55, -34), chest=Vec(8, -25, 10),
                 right_ankle=Vec(-30, 30, -50), left_ankle=Vec(10, 70, 0),
                 right_hand=Vec(-0.5, -0.1, -0.1))
    return whirled(kick_through(line, Vec(-0.3, 0.5, 0), Vec(-0.1, 1.25, 0.92)), 0.04, SLOW)


def air_kick() -> Motion:
    line = Blow(QUICK, 0, replace(AIRBORNE, grip=0, left_hand=FISTS.left_hand))
    line.wind_up(right_foot=Vec(-0.12, 0.55, 0.1))
    for key in (line.land, line.follow):
        key(pelvis=Vec(-30, 20, 0), chest=Vec(20, -16, 0), right_foot=Vec(-0.06, 0.68, 0.84),
            right_ankle=Vec(-50, 0, 0), left_foot=Vec(0.12, 0.52, 0.1),
            right_hand=Vec(-0.46, -0.1, 0))
    return line.motion()


def bash() -> Motion:
    """Behind the left shoulder, and a shield if there is one."""
    line = Blow(EVEN, 0.9)
    line.wind_up(hips=Vec(0, 0.8, -0.1), pelvis=Vec(6, -6, 0), chest=Vec(6, 20, 0), grip=0,
                 left_hand=Vec(0.06, 0, 0.22), right_hand=Vec(-0.34, -0.2, 0.1))
    for key in (line.land, line.follow):
        key(hips=Vec(0.02, 0.77, 0.12), pelvis=Vec(10, -42, -12), chest=Vec(6, -16, -8), grip=0,
            elbows=75, left_hand=Vec(0.2, 0.2, 0.4), right_hand=Vec(-0.36, -0.22, 0.06),
            blade=Vec(-20, 0, 0))
    return line.shuffle()


def grab() -> Motion:
    """The left hand reaches out, and hauls back."""
    line = Blow(EVEN, 0.5, FISTS)
    line.wind_up(chest=Vec(6, 24, 0), left_hand=Vec(0.36, 0.1, 0.2))
    line.land(hips=Vec(0, 0.8, 0.12), pelvis=Vec(16, -26, 0), chest=Vec(8, -8, 0),
              left_hand=Vec(0.46, 0.32, 0.5))
    line.key(EVEN + 0.18, hips=Vec(0, 0.8, -0.14), pelvis=Vec(-8, 6, 0), chest=Vec(-6, 30, 0),
             left_hand=Vec(0.2, -0.06, 0.18))
    return line.shuffle()


def unarmed_blows() -> dict[str, Motion]:
    return {"jab": jab(), "cross": cross(), "hook": hook(), "uppercut": uppercut(),
            "front_kick": front_kick(), "knee": knee(), "spin_kick": spin_kick(),
            "air_kick": air_kick(), "bash": bash(), "grab": grab()}

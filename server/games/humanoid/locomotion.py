"""Setting off, halting, turning, and leaving the ground."""

from dataclasses import replace

from gaits import RUN, armed, plain
from pose import Pose
from space import Vec, wave
from stances import ARMED, AT_EASE
from timeline import Motion, Timeline, placed

FALLING = Pose(hips=Vec(0, 0.94, 0), pelvis=Vec(4, 0, 0), chest=Vec(4, 0, 0), gaze=Vec(14, 0, 0),
               left_foot=Vec(0.14, 0.16, 0.17), right_foot=Vec(-0.14, 0.08, -0.16),
               left_ankle=Vec(15, 8, 0), right_ankle=Vec(35, -8, 0), elbows=30,
               left_hand=Vec(0.62, 0.04, 0.14), right_hand=Vec(-0.6, 0, 0.16),
               blade=Vec(-40, -40, 0))


def start(stance: Pose, running: Pose) -> Motion:
    """A push off the right foot, into the run's first pose."""
    line = Timeline(0.3, stance, placed(running, Vec(0, 0, 0.85)))
    line.key(0.13, hips=Vec(-0.02, 0.87, 0.03), pelvis=Vec(14, -6, 0), chest=Vec(12, 12, 0))
    line.key(0.13, right_ankle=Vec(35, -10, 0), left_ankle=Vec(20, 5, 0))
    line.hold(0.14, "right_foot")
    line.step("left_foot", 0, 0.3, lift=0.24)
    return line.motion()


def stop(stance: Pose, running: Pose) -> Motion:
    """In place, since the body halts at once: the trunk carries on, and is caught."""
    line = Timeline(0.55, running, stance)
    line.key(0.08, left_foot=Vec(0.13, 0, 0.3), left_ankle=Vec(0, 4, 0))
    line.key(0.14, hips=Vec(0.02, 0.8, 0.06), pelvis=Vec(10, -14, 0), chest=Vec(16, 8, 0),
             gaze=Vec(10, 0, 0), left_hand=Vec(0.34, -0.2, 0.28),
             right_hand=stance.right_hand + Vec(0, 0.07, 0.06))
    line.key(0.18, right_foot=stance.right_foot, right_ankle=stance.right_ankle)
    line.key(0.32, hips=stance.hips + Vec(-0.03, -0.05, -0.02), chest=stance.chest + Vec(-3, 0, 0))
    line.step("left_foot", 0.28, 0.48, lift=0.05)
    return line.motion()


def turn(stance: Pose, side: int) -> Motion:
    """The head leads, then the chest, the near foot and the far one."""
    last = placed(stance, Vec(), 90 * side)
    near, far = ("left", "right") if side > 0 else ("right", "left")
    line = Timeline(0.6, stance, last)
    line.key(0.18, hips=stance.hips + Vec(-0.04 * side, -0.025, 0),
             chest=stance.chest + Vec(2, 20 * side, 0))
    line.key(0.34, gaze=last.gaze)
    line.key(0.42, hips=last.hips + Vec(0, -0.025, -0.04))
    for name, lifted, landed in ((near, 0.04, 0.28), (far, 0.3, 0.55)):
        line.step(f"{name}_foot", lifted, landed, lift=0.07)
        line.hold(lifted, f"{name}_ankle")
        line.key(landed, **{f"{name}_ankle": getattr(last, f"{name}_ankle")})
    return line.motion()


def jump() -> Motion:
    """The body leaves the ground at once, so this begins with the push."""
    pushing = replace(AT_EASE, hips=Vec(0, 0.86, 0), pelvis=Vec(12, 0, 0), chest=Vec(8, 0, 0),
                      left_hand=Vec(0.3, -0.3, -0.1))
    line = Timeline(0.4, pushing, FALLING)
    line.key(0.09, hips=Vec(0, 0.98, 0), pelvis=Vec(0, 0, 0), chest=Vec(-6, 0, 0),
             gaze=Vec(-6, 0, 0), right_foot=Vec(-0.12, 0, -0.14), right_ankle=Vec(50, -8, 0))
    line.key(0.22, left_foot=Vec(0.13, 0.42, 0.2), right_foot=Vec(-0.13, 0.22, -0.28),
             right_ankle=Vec(60, -8, 0), left_hand=Vec(0.42, 0.2, 0.3),
             right_hand=Vec(-0.46, -0.05, 0.1))
    return line.motion()


def fall() -> Motion:
    def at(time: float) -> Pose:
        first, second = wave(time / 0.8 - 0.25), wave(time / 0.8) - 1
        pedal, flail = Vec(0, 0.02 * second, 0.06 * first), Vec(0, 0.05 * first, 0.03 * second)
        return replace(FALLING, left_foot=FALLING.left_foot + pedal,
                       right_foot=FALLING.right_foot - pedal, chest=Vec(4, 3 * first, 0),
                       left_hand=FALLING.left_hand + flail, right_hand=FALLING.right_hand - flail)
    return Motion(0.8, at)


def land() -> Motion:
    touching = replace(AT_EASE, hips=Vec(0, 0.92, 0), left_hand=FALLING.left_hand,
                       right_hand=FALLING.right_hand, blade=FALLING.blade)
    line = Timeline(0.45, touching, AT_EASE)
    line.key(0.11, hips=Vec(0, 0.68, -0.08), pelvis=Vec(22, -5, 0))
    line.key(0.15, chest=Vec(16, 3, 0), gaze=Vec(16, 0, 0), left_hand=Vec(0.38, -0.22, 0.26),
             right_hand=Vec(-0.38, -0.22, 0.24), blade=Vec(-25, -25, 0))
    return line.motion()


def locomotion() -> dict[str, Motion]:
    motions = {"jump": jump(), "fall": fall(), "land": land()}
    for prefix, stance, run in (("", AT_EASE, plain(RUN)), ("armed_", ARMED, armed(RUN))):
        motions |= {f"{prefix}start": start(stance, run.at(0)),
                    f"{prefix}stop": stop(stance, run.at(0)),
                    f"{prefix}turn_left": turn(stance, 1),
                    f"{prefix}turn_right": turn(stance, -1)}
    return motions

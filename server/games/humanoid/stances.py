"""The ways of standing, from which the motions start and to which they return."""

from dataclasses import replace

from pose import Pose
from space import Vec, wave
from timeline import Motion

AT_EASE = Pose(left_foot=Vec(0.14, 0, 0.05), right_foot=Vec(-0.14, 0, -0.05),
               pelvis=Vec(0, -5, 0), chest=Vec(0, 3, 0), right_ankle=Vec(0, -16, 0))

ARMED = Pose(hips=Vec(0, 0.89, 0), pelvis=Vec(5, -20, 0), chest=Vec(4, 12, 0),
             left_foot=Vec(0.16, 0, 0.17), right_foot=Vec(-0.17, 0, -0.19),
             left_ankle=Vec(0, 2, 0), right_ankle=Vec(0, -36, 0),
             left_hand=Vec(0.22, -0.2, 0.22), right_hand=Vec(-0.04, -0.07, 0.38),
             blade=Vec(-58, 4, 0), grip=1, elbows=40)

WOUNDED = replace(AT_EASE, hips=Vec(0.03, 0.905, -0.04), pelvis=Vec(10, -5, 3),
                  chest=Vec(20, -4, 5), gaze=Vec(12, 0, -4), elbows=35,
                  left_hand=Vec(0.04, -0.14, 0.18), right_hand=Vec(-0.3, -0.32, 0.2),
                  blade=Vec(8, -16, 0))


def idle(stance: Pose, seconds: float, heave: float) -> Motion:
    """Two breaths, while the weight goes from one foot to the other and back."""
    def at(time: float) -> Pose:
        turns = time / seconds
        sway, breath = wave(turns - 0.25), (1 - wave(2 * turns)) / 2 * heave
        return replace(stance,
                       hips=stance.hips + Vec(0.018 * sway, -0.006 * breath, 0),
                       pelvis=stance.pelvis + Vec(0, 1.5 * sway, 1.5 * sway),
                       chest=stance.chest + Vec(-1.5 * breath, -sway, -2 * sway),
                       right_hand=stance.right_hand + Vec(0, 0.008 * breath, 0),
                       blade=stance.blade + Vec(2 * breath, 2 * sway, 0))
    return Motion(seconds, at)


def breathe() -> Motion:
    """Additive: hard breathing."""
    def at(time: float) -> Pose:
        breath = (1 - wave(time / 1.4)) / 2
        return Pose(chest=Vec(-4 * breath, 0, 0), gaze=Vec(-2 * breath, 0, 0))
    return Motion(1.4, at)


def stances() -> dict[str, Motion]:
    return {"idle": idle(AT_EASE, 4, 1), "armed_idle": idle(ARMED, 2.4, 1.6),
            "wounded_idle": idle(WOUNDED, 2.4, 3), "breathe": breathe()}

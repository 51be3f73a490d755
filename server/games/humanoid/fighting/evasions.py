"""Stepping out of a blow's way, turning it aside, and failing to."""

from space import FORWARD, LEFT, Vec
from stances import ARMED, AT_EASE
from timeline import Motion, Timeline, placed


def hop(way: Vec, first: str, second: str) -> Motion:
    """2.2 m in 0.3 s, still facing ahead. The feet leave in the order given."""
    end = way * 2.2
    line = Timeline(0.5, ARMED, placed(ARMED, end))
    lean = Vec(way.z, 0, -way.x)
    line.key(0.06, hips=Vec(0, 0.8, 0))
    line.key(0.16, hips=Vec(0, 0.92, 0), pelvis=ARMED.pelvis + lean * 14)
    line.key(0.3, root=end, hips=Vec(0, 0.76, 0), pelvis=ARMED.pelvis - lean * 10)
    line.step(first, 0.01, 0.27, lift=0.16)
    line.step(second, 0.03, 0.31, lift=0.2)
    return line.motion()


def parry(twist: float, hand: Vec, blade: Vec) -> Motion:
    """The weapon is in place from 0.08 s to 0.25 s."""
    line = Timeline(0.5, ARMED, ARMED)
    for time in (0.08, 0.25):
        line.key(time, hips=Vec(0, 0.82, -0.06), chest=ARMED.chest + Vec(-6, twist, 0),
                 right_hand=hand, blade=blade)
    return line.motion()


def recoil(origin: Vec) -> Motion:
    """Bent away from a blow that comes from that side, with a step to catch the weight."""
    line = Timeline(0.6, AT_EASE, AT_EASE)
    lean = Vec(-origin.z, -origin.x * 0.6, origin.x)
    line.key(0.1, hips=Vec(0, 0.9, 0) - origin * 0.12, pelvis=lean * 10, chest=lean * 24,
             left_hand=Vec(0.46, -0.06, 0.22), right_hand=Vec(-0.48, -0.12, 0.2),
             blade=Vec(-25, -35, 0))
    line.key(0.15, gaze=lean * 40)
    line.key(0.32, hips=Vec(0, 0.83, 0) - origin * 0.2, pelvis=lean * 4 + Vec(10, 0, 0),
             chest=Vec(14, 0, 0), gaze=Vec(16, 0, 0))
    foot = "left_foot" if origin.x + origin.z < 0 else "right_foot"
    line.step(foot, 0.02, 0.2, getattr(AT_EASE, foot) - origin * 0.36)
    line.step(foot, 0.38, 0.58, lift=0.06)
    return line.motion()


def evasions() -> dict[str, Motion]:
    return {"step_left": hop(LEFT, "left_foot", "right_foot"),
            "step_right": hop(LEFT * -1, "right_foot", "left_foot"),
            "step_back": hop(FORWARD * -1, "right_foot", "left_foot"),
            "parry_left": parry(34, Vec(0.06, 0.02, 0.38), Vec(-78, 30, 0)),
            "parry_right": parry(-30, Vec(-0.18, 0.02, 0.36), Vec(-74, -40, 0)),
            "parry_high": parry(0, Vec(-0.14, 0.46, 0.3), Vec(-12, 84, 0)),
            "hit_front": recoil(FORWARD), "hit_back": recoil(FORWARD * -1),
            "hit_left": recoil(LEFT), "hit_right": recoil(LEFT * -1)}

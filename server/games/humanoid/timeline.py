"""Motions, and making them from key poses."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from typing import Any

from pose import Pose
from space import UP, Vec, about

Curve = list[tuple[float, float]]


@dataclass(frozen=True)
class Motion:
    seconds: float
    at: Callable[[float], Pose]


def slope(curve: Curve, index: int) -> float:
    """Level at the ends and at every turning point, so that a held value never drifts."""
    if index in (0, len(curve) - 1):
        return 0
    (t0, v0), (t1, v1), (t2, v2) = curve[index - 1:index + 2]
    before, after = (v1 - v0) / (t1 - t0), (v2 - v1) / (t2 - t1)
    return 2 * before * after / (before + after) if before * after > 0 else 0


def hermite(start: float, leaving: float, end: float, arriving: float, share: float) -> float:
    rest = 1 - share
    return (rest * rest * (start * (1 + 2 * share) + leaving * share)
            + share * share * (end * (1 + 2 * rest) - arriving * rest))


def value_at(curve: Curve, time: float) -> float:
    for index, ((t0, v0), (t1, v1)) in enumerate(zip(curve, curve[1:])):
        if time <= t1:
            span = t1 - t0
            return hermite(v0, slope(curve, index) * span, v1, slope(curve, index + 1) * span,
                           max(time - t0, 0) / span)
    return curve[-1][1]


def placed(pose: Pose, root: Vec, heading: float = 0) -> Pose:
    """A pose that was made at the origin, somewhere else."""
    turn, yaw = about(UP, heading).turn, Vec(0, heading, 0)
    return replace(pose, root=root, heading=heading, hips=turn(pose.hips),
                   pelvis=pose.pelvis + yaw, gaze=pose.gaze + yaw,
                   left_foot=root + turn(pose.left_foot), left_ankle=pose.left_ankle + yaw,
                   right_foot=root + turn(pose.right_foot), right_ankle=pose.right_ankle + yaw)


class Timeline:
    """Each field of a pose passes smoothly through the keys that name it."""

    def __init__(self, seconds: float, first: Pose, last: Pose) -> None:
        self.seconds = seconds
        self.keys: dict[str, dict[float, Any]] = {
            field.name: {0: getattr(first, field.name), seconds: getattr(last, field.name)}
            for field in fields(Pose)}

    def key(self, time: float, **values: Vec | float) -> None:
        for name, value in values.items():
            self.keys[name][time] = value

    def hold(self, time: float, *names: str) -> None:
        """Keeps these as their last keys left them until that time."""
        for name in names:
            keys = self.keys[name]
            keys[time] = keys[max(earlier for earlier in keys if earlier <= time)]

    def step(self, foot: str, start: float, end: float, to: Vec | None = None,
             lift: float = 0.08) -> None:
        """A step of a foot, by default to where it ends the motion."""
        keys = self.keys[foot]
        self.hold(start, foot)
        keys[end] = to or keys[self.seconds]
        keys[(start + end) / 2] = keys[start].towards(keys[end], 0.5) + UP * lift

    def value(self, name: str, time: float) -> Any:
        keys = sorted(self.keys[name].items())
        if not isinstance(keys[0][1], Vec):
            return value_at(keys, time)
        return Vec(*(value_at([(at, getattr(key, axis)) for at, key in keys], time)
                     for axis in "xyz"))

    def at(self, time: float) -> Pose:
        return Pose(**{name: self.value(name, time) for name in self.keys})

    def motion(self) -> Motion:
        return Motion(self.seconds, self.at)

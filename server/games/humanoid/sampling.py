"""Turns a motion into as few keys as will keep its hands and feet in place."""

from pose import solve
from skeleton import BONES, Frame, Transform, in_world
from timeline import Motion

SAMPLES_PER_SECOND = 60

# How far, in metres, each of these may stray between keys.
TOLERANCES = {"root": 0.003, "left_toe": 0.005, "right_toe": 0.005, "left_foot": 0.008,
              "right_foot": 0.008, "head": 0.004, "left_hand": 0.012, "right_hand": 0.012,
              "sword_tip": 0.03}


def between(first: Frame, second: Frame, share: float) -> Frame:
    return {name: Transform(first[name].position.towards(second[name].position, share),
                            first[name].rotation.towards(second[name].rotation, share))
            for name in BONES}


def strays(frame: Frame, wanted: Frame, slack: float) -> bool:
    world = in_world(frame)
    return any((world[name].position - wanted[name].position).length() > tolerance * slack
               for name, tolerance in TOLERANCES.items())


def sample(motion: Motion, slack: float = 1) -> list[tuple[float, Frame]]:
    """`slack` multiplies the tolerances."""
    count = round(motion.seconds * SAMPLES_PER_SECOND)
    times = [motion.seconds * index / count for index in range(count + 1)]
    frames = [solve(motion.at(time)) for time in times]
    wanted = [in_world(frame) for frame in frames]

    def can_skip(start: int, end: int) -> bool:
        return not any(
            strays(between(frames[start], frames[end], (index - start) / (end - start)),
                   wanted[index], slack)
            for index in range(start + 1, end, 1 + (end - start) // 8))

    kept = [0]
    for index in range(1, count):
        if not can_skip(kept[-1], index + 1):
            kept.append(index)
    return [(times[index], frames[index]) for index in [*kept, count]]

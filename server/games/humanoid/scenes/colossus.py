"""The boss breaks through the bricked-up gate that the stadium and the street both have."""

from dataclasses import replace

from scenes.acting import ARMS, TRUNK, breathing, shift, take_stance
from scenes.script import Creature, Cut, Lens, Mark, Player, Posture, Scene, along
from space import UP, Vec, euler, wave
from stances import ARMED, AT_EASE
from timeline import Motion, Timeline, value_at

SECONDS = 10
KNOCKS = (0.5, 1.4)
BURST, SLAM = 2.4, 8.4
MORPHS = ["wind_up", "no_left_fist", "no_right_fist", "no_mask"]  # as its mesh has them

COURSE = [(BURST - 0.2, Vec(0, -0.7, 31.6)), (BURST + 0.35, Vec(0, -0.35, 27.6)),
          (BURST + 1.3, Vec(0, 0.3, 26.2)), (7.2, Vec(0, 0.1, 25.6)),
          (SLAM - 0.2, Vec(0, 0.9, 25.8)), (SLAM, Vec(0, -0.45, 25)),
          (SLAM + 0.4, Vec(0, -0.4, 25)), (SECONDS - 0.3, Vec(0, 0, 25))]
ANGLES = [(BURST, Vec(28, 150, 0)), (BURST + 0.5, Vec(20, 196, 6)), (BURST + 1.4, Vec(-10, 186, 0)),
          (4.6, Vec(-4, 200, -3)), (5.8, Vec(9, 172, 3)), (7.2, Vec(6, 180, 0)),
          (SLAM - 0.2, Vec(-16, 180, 0)), (SLAM, Vec(20, 180, 0)), (SLAM + 0.4, Vec(17, 180, 0)),
          (SECONDS - 0.3, Vec(0, 180, 0))]
FISTS = [(BURST, 0.45), (BURST + 0.4, 0.3), (BURST + 1.2, 0.85), (4.6, 0.15), (7.2, 0.1),
         (SLAM - 0.35, 1), (SLAM - 0.15, 1), (SLAM, 0)]


def colossus_at(time: float) -> Posture:
    hover = UP * (0.06 * wave(time / 2.5 - 0.25))
    return Posture(along(COURSE, time) + hover, euler(along(ANGLES, time)),
                   [value_at(FISTS, time), 0, 0, 0])


def witness(side: int, lag: float) -> Motion:
    """It trades a look with the one on that side, draws, and braces against the slam."""
    ready = replace(ARMED, gaze=Vec(-16, 0, 0))
    braced = replace(ARMED, hips=Vec(0, 0.72, -0.1), chest=Vec(22, -14, 0), gaze=Vec(24, -20, 0),
                     grip=0, left_hand=Vec(0.04, 0.34, 0.3), right_hand=Vec(-0.34, -0.14, 0.24),
                     blade=Vec(-70, -10, 0))
    line = Timeline(SECONDS, AT_EASE, ready)
    shift(line, KNOCKS[0] + lag, KNOCKS[0] + lag + 0.3,
          replace(AT_EASE, gaze=Vec(0, 62 * side, 0), chest=Vec(0, 14 * side, 0)), "gaze", "chest")
    take_stance(line, KNOCKS[1] + lag / 2, KNOCKS[1] + lag / 2 + 0.45, ready)
    shift(line, SLAM - 0.05, SLAM + 0.2 + lag / 2, braced, *TRUNK, *ARMS)
    shift(line, SLAM + 0.7 + lag, SECONDS - 0.2, ready, *TRUNK, *ARMS)
    return breathing(line.motion(), 2.4 + lag)


def colossus() -> Scene:
    heroes = ["hero", "companion"]
    return Scene("colossus", 30, {
        "hero": Player("knight", Mark(Vec(1.6, 0, 20.4), -12), witness(-1, 0.05)),
        "companion": Player("lancer", Mark(Vec(-1.7, 0, 20.7), 14), witness(1, 0.2)),
        "colossus": Creature("colossus", MORPHS, colossus_at),
    }, [
        Cut("c010", "Something knocks", 63, heroes, Lens(
            position=[(0, Vec(0.1, 1.1, 15.8)), (2.1, Vec(0, 1.2, 16.7))],
            subject=[(0, Vec(0, 1.7, 29))], focal_length=28,
            jolts=[(KNOCKS[0], 0.4), (KNOCKS[1], 0.8)])),
        Cut("c020", "The wall bursts", 63, ["colossus"], Lens(
            position=[(0, Vec(-2.6, 0.7, 21.4)), (2.1, Vec(-3.2, 0.6, 19.6))],
            subject=[(0.3, Vec(0, 2.2, 29)), (1.6, Vec(0, 2.55, 26.4))], focal_length=22,
            jolts=[(BURST - 2.1, 2.2)])),
        Cut("c030", "It speaks", 90, ["colossus"], Lens(
            position=[(0, Vec(1.8, 2, 19.6)), (3, Vec(0.8, 2.4, 20.2))],
            subject=[(0, Vec(0, 3.8, 25.8)), (3, Vec(0, 3.65, 25.2))],
            focal_length=34, aperture=1)),
        Cut("c040", "It strikes the ground", 84, [*heroes, "colossus"], Lens(
            position=[(0, Vec(-0.4, 0.7, 17)), (2.8, Vec(-0.1, 0.8, 16.4))],
            subject=[(0, Vec(0, 2.6, 25)), (1, Vec(0, 2.9, 25)), (1.5, Vec(0, 2.05, 25))],
            focal_length=23, jolts=[(SLAM - 7.2, 2.5)]))])

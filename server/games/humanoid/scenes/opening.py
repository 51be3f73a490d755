"""Two heroes walk up to two rivals, trade words and draw.

It keeps to the ground that the stadium, the street and the arena all leave free.
"""

from dataclasses import replace

from scenes.acting import ARMS, TRUNK, breathing, shift, take_stance, walking_in
from scenes.banner import banner
from scenes.script import Cut, Lens, Mark, Player, Scene
from space import Vec
from stances import ARMED, AT_EASE
from timeline import Motion, Timeline

SECONDS = 16
GREETING, TAUNT, FACE_OFF = 7, 10.75, 13  # when those cuts begin

SHOULDERED = replace(AT_EASE, right_hand=Vec(-0.24, -0.04, 0.24), blade=Vec(-150, 8, 0), elbows=20)
UPRIGHT = replace(AT_EASE, right_hand=Vec(-0.33, -0.12, 0.22), blade=Vec(-86, 0, 0))
LOWERED = replace(AT_EASE, right_hand=Vec(-0.32, -0.33, 0.1), blade=Vec(38, -30, 0))
AKIMBO = replace(LOWERED, hips=Vec(0.04, 0.94, 0), pelvis=Vec(0, -10, 5), chest=Vec(-3, 6, -7),
                 gaze=Vec(2, 0, -4), left_hand=Vec(0.2, -0.2, 0.02), elbows=55)
SHIELD_UP = replace(ARMED, grip=0, left_hand=Vec(0.1, -0.02, 0.36), gaze=Vec(4, 0, 0),
                    right_hand=Vec(-0.3, 0.08, 0.2), blade=Vec(-32, 12, 0), hips=Vec(0, 0.84, 0),
                    left_foot=Vec(0.18, 0, 0.32), right_foot=Vec(-0.2, 0, -0.3))
EN_GARDE = replace(ARMED, grip=0, hips=Vec(0, 0.82, 0), pelvis=Vec(2, 40, 0), chest=Vec(0, 12, 0),
                   right_foot=Vec(-0.06, 0, 0.36), left_foot=Vec(0.08, 0, -0.3),
                   right_ankle=Vec(), left_ankle=Vec(0, 70, 0), left_hand=Vec(0.42, 0.36, -0.1),
                   right_hand=Vec(-0.52, 0.04, 0.32), blade=Vec(-14, -52, 0))
CASTING = replace(ARMED, grip=0, right_hand=Vec(-0.34, 0.22, 0.26), blade=Vec(-72, 0, 0),
                  left_hand=Vec(0.2, 0.1, 0.5))


def knight() -> Motion:
    line = Timeline(SECONDS, LOWERED, SHIELD_UP)
    hailing = replace(LOWERED, chest=Vec(-4, -6, 0), gaze=Vec(-4, 0, 3),
                      right_hand=Vec(-0.42, -0.14, 0.26), blade=Vec(14, -55, 0))
    shift(line, GREETING + 0.3, GREETING + 0.9, replace(LOWERED, gaze=Vec(9, 0, 0)), "gaze")
    shift(line, GREETING + 1.2, GREETING + 2, hailing, *TRUNK, *ARMS)
    shift(line, GREETING + 3.2, TAUNT + 0.5, LOWERED, *TRUNK, *ARMS)
    take_stance(line, FACE_OFF + 0.3, FACE_OFF + 0.95, SHIELD_UP)
    return walking_in(GREETING - 0.2, LOWERED, breathing(line.motion(), 4))


def mage() -> Motion:
    line = Timeline(SECONDS, UPRIGHT, CASTING)
    shift(line, GREETING + 2.2, GREETING + 2.7, replace(UPRIGHT, gaze=Vec(4, -24, -8)), "gaze")
    shift(line, TAUNT + 0.4, TAUNT + 0.9, UPRIGHT, "gaze")
    take_stance(line, FACE_OFF + 0.55, FACE_OFF + 1.25, CASTING)
    return walking_in(GREETING - 0.45, UPRIGHT, breathing(line.motion(), 3.4))


def duelist() -> Motion:
    line = Timeline(SECONDS, AKIMBO, EN_GARDE)
    salute = replace(AKIMBO, right_hand=Vec(-0.2, 0.02, 0.3), blade=Vec(-84, -10, 0),
                     gaze=Vec(-6, 0, 5))
    pointing = replace(AKIMBO, right_hand=Vec(-0.2, -0.02, 0.44), blade=Vec(-34, -4, 0),
                       gaze=Vec(7, 0, -5))
    shift(line, TAUNT, TAUNT + 0.6, salute, *TRUNK, *ARMS)
    shift(line, TAUNT + 1.3, TAUNT + 1.7, pointing, *TRUNK, *ARMS)
    take_stance(line, FACE_OFF + 0.15, FACE_OFF + 0.75, EN_GARDE)
    return breathing(line.motion(), 3.7)


def breaker() -> Motion:
    ready = replace(ARMED, hips=Vec(0, 0.83, 0), right_hand=Vec(-0.14, 0.02, 0.32),
                    blade=Vec(-78, -30, 0))
    line = Timeline(SECONDS, SHOULDERED, ready)
    shift(line, TAUNT + 0.8, TAUNT + 1.3, replace(SHOULDERED, gaze=Vec(-4, 0, 14)), "gaze")
    take_stance(line, FACE_OFF + 0.5, FACE_OFF + 1.3, ready)
    return breathing(line.motion(), 4.6)


def opening() -> Scene:
    heroes, rivals = ["knight", "mage"], ["duelist", "breaker"]
    cast = {"knight": Player("knight", Mark(Vec(0.3, 0, 9.9), 180), knight()),
            "mage": Player("mage", Mark(Vec(-0.9, 0, 11.7), 176), mage()),
            "duelist": Player("duelist", Mark(Vec(0.3, 0, 6.7)), duelist()),
            "breaker": Player("breaker", Mark(Vec(-1.1, 0, 5.1), 8), breaker())}
    return Scene("opening", 24, dict(cast), props={"banner": banner()}, cuts=[
        Cut("c010", "A crane comes down to the rivals", 108, rivals, Lens(
            position=[(0, Vec(3, 13, 25)), (2.4, Vec(2.4, 4.2, 16.5)), (4.5, Vec(1.7, 1.2, 12))],
            subject=[(0, Vec(-2, 6.5, -6)), (2.4, Vec(-0.6, 1.5, 4)), (4.5, Vec(-0.6, 1.6, 6))],
            focal_length=22)),
        Cut("c020", "The heroes walk in", 60, heroes, Lens(
            position=[(0, Vec(1.1, 0.5, 8.6)), (2.5, Vec(0.6, 0.7, 6.1))],
            subject=[(0, Vec(-0.2, 1, 13.4)), (2.5, Vec(-0.2, 1.08, 10.2))],
            focal_length=28, aperture=2.8)),
        Cut("c030", "The knight speaks, and the focus goes to the mage", 90, heroes, Lens(
            position=[(0, Vec(0.6, 1.56, 7.85)), (3.75, Vec(0.6, 1.56, 8.05))],
            subject=[(0, Vec(0.12, 1.6, 9.9)), (2.2, Vec(0.1, 1.6, 9.9)),
                     (3.2, Vec(0.02, 1.6, 9.9))],
            focal_length=50, aperture=1.4, focus=[(0, 2), (2.3, 1.85), (3, 3.85)])),
        Cut("c040", "The duelist answers", 54, rivals, Lens(
            position=[(0, Vec(1.05, 1.35, 9)), (2.25, Vec(0.9, 1.4, 8.7))],
            subject=[(0, Vec(0.08, 1.55, 6.7))], focal_length=45, aperture=2)),
        Cut("c050", "The face-off", 72, heroes + rivals, Lens(
            position=[(0, Vec(4.2, 0.9, 8.5)), (3, Vec(4.8, 0.55, 8.4))],
            subject=[(0, Vec(0, 1.25, 8.45))], focal_length=22))])

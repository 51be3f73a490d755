"""A pupil bows to the statue of the dojo."""

from dataclasses import replace

from scenes.acting import ARMS, TRUNK, breathing, shift
from scenes.script import Cut, Lens, Mark, Player, Scene
from space import Vec
from stances import AT_EASE
from timeline import Timeline


def bow() -> Scene:
    bowed = replace(AT_EASE, hips=Vec(0, 0.93, -0.08), pelvis=Vec(22, 0, 0), chest=Vec(18, 0, 0),
                    gaze=Vec(48, 0, 0), left_hand=Vec(0, -0.02, 0.2), elbows=40)
    risen = replace(AT_EASE, gaze=Vec(-14, 0, 0))
    line = Timeline(3, risen, risen)
    shift(line, 0.4, 1.1, bowed, *TRUNK, *ARMS)
    shift(line, 1.7, 2.5, risen, *TRUNK, *ARMS)
    pupil = Player("duelist", Mark(Vec(0, 0, 7.4)), breathing(line.motion(), 3))
    return Scene("bow", 30, {"pupil": pupil}, [
        Cut("c010", "The bow", 90, ["pupil"], Lens(
            position=[(0, Vec(4.2, 1, 6)), (3, Vec(3.9, 1.1, 6.9))],
            subject=[(0, Vec(0, 1.5, 8.3))], focal_length=21))])

"""Blows with whatever the right hand holds."""

from dataclasses import replace

from fighting.blow import AIRBORNE, EVEN, QUICK, SLOW, Blow, whirled
from space import Vec
from stances import ARMED
from timeline import Motion, Timeline

OVERHEAD = replace(ARMED, chest=Vec(-16, 4, 0), right_hand=Vec(-0.02, 0.56, 0.14),
                   blade=Vec(-160, 0, 0))
COILED = replace(ARMED, hips=Vec(-0.03, 0.8, -0.06), pelvis=Vec(8, -42, 0), chest=Vec(0, -26, 0),
                 right_hand=Vec(-0.2, 0.17, 0.24), blade=Vec(-50, -125, 0))


def thrust() -> Motion:
    """Two-handed, from the hip."""
    line = Blow(EVEN, 0.6)
    line.wind_up(hips=Vec(0, 0.86, -0.1), pelvis=Vec(2, -42, 0), chest=Vec(0, -8, 0),
                 right_hand=Vec(-0.08, -0.14, 0.2), blade=Vec(-6, 50, 0))
    line.land(hips=Vec(0.02, 0.78, 0.06), pelvis=Vec(14, -10, 0), chest=Vec(8, 10, 0),
              right_hand=Vec(-0.03, 0.16, 0.54), blade=Vec(-22, 0, 0))
    line.follow(hips=Vec(0.02, 0.78, 0.1), pelvis=Vec(16, -10, 0), chest=Vec(8, 10, 0),
                right_hand=Vec(-0.03, 0.17, 0.55), blade=Vec(-24, 0, 0))
    return line.shuffle()


def fencing_lunge(lands: float, travel: float) -> Motion:
    """One-handed and side on, with the free arm thrown back."""
    line = Blow(lands, travel)
    line.wind_up(hips=Vec(0, 0.85, -0.04), pelvis=Vec(4, 10, 0), chest=Vec(0, 0, 0), grip=0,
                 right_hand=Vec(-0.26, -0.04, 0.2), blade=Vec(-8, -8, 0))
    for key in (line.land, line.follow):
        key(hips=Vec(0, 0.74, 0.1), pelvis=Vec(6, 42, 8), chest=Vec(4, 18, 0), grip=0,
            right_hand=Vec(-0.68, 0.2, 0.32), blade=Vec(-12, -60, 0),
            left_hand=Vec(0.62, 0.1, -0.2))
    return line.stride()


def stab() -> Motion:
    """Short and low, with the free hand up."""
    line = Blow(QUICK, 0.35)
    line.wind_up(pelvis=Vec(6, -36, 0), chest=Vec(6, -10, 0), grip=0,
                 right_hand=Vec(-0.28, -0.18, 0.02), blade=Vec(-14, 40, 0))
    for key in (line.land, line.follow):
        key(hips=Vec(0, 0.8, 0.06), pelvis=Vec(14, 4, 0), chest=Vec(10, 22, 0), grip=0,
            right_hand=Vec(-0.34, 0.1, 0.5), blade=Vec(-28, -26, 0),
            left_hand=Vec(0.26, 0.06, 0.2))
    return line.shuffle()


def flurry() -> Motion:
    """Three thrusts, 0.16 s apart."""
    line = Blow(QUICK, 0.4, recovery=0.82)
    for index, pitch in enumerate((-30, -6, -20)):
        time = QUICK + 0.16 * index
        line.key(time - 0.08, pelvis=Vec(6, -16, 0), chest=Vec(4, 0, 0), grip=0,
                 right_hand=Vec(-0.26, -0.08, 0.12), blade=Vec(pitch + 8, 14, 0))
        line.key(time, hips=Vec(0, 0.81, 0.06), pelvis=Vec(10, 8, 0), chest=Vec(6, 22, 0), grip=0,
                 right_hand=Vec(-0.42, 0.04 - pitch / 150, 0.5), blade=Vec(pitch, -30, 0))
    line.hold(0.68, "hips", "pelvis", "chest", "grip", "right_hand", "blade")
    return line.shuffle()


def backhand() -> Motion:
    """From the left shoulder, out to the right."""
    line = Blow(EVEN, 0.6)
    line.wind_up(pelvis=Vec(6, 14, 0), chest=Vec(4, 34, 0), grip=0,
                 right_hand=Vec(0.14, 0.12, 0.3), blade=Vec(-24, 110, 0),
                 left_hand=Vec(0.3, -0.24, 0.02))
    line.land(hips=Vec(0, 0.8, 0), pelvis=Vec(10, 8, 0), chest=Vec(6, 0, 0),
              right_hand=Vec(-0.22, 0.12, 0.54), blade=Vec(-16, -4, 0))
    line.follow(hips=Vec(-0.03, 0.8, 0.04), pelvis=Vec(8, -14, 0), chest=Vec(4, -24, 0), grip=0,
                right_hand=Vec(-0.62, 0.08, 0.3), blade=Vec(-8, -68, 0),
                left_hand=Vec(0.46, -0.14, 0.1))
    return line.stride()


def rising_cut() -> Motion:
    """From behind the right knee to overhead."""
    line = Blow(EVEN, 0.5)
    line.wind_up(hips=Vec(-0.02, 0.72, -0.04), pelvis=Vec(18, -38, 0), chest=Vec(12, -18, 0),
                 right_hand=Vec(-0.16, -0.2, 0.3), blade=Vec(14, -70, 0))
    line.land(hips=Vec(0, 0.86, 0.02), pelvis=Vec(6, -12, 0), chest=Vec(0, 8, 0),
              right_hand=Vec(-0.04, 0.06, 0.5), blade=Vec(-20, 0, 0))
    line.follow(hips=Vec(0.02, 0.94, 0.06), pelvis=Vec(-4, 0, 0), chest=Vec(-14, 16, 0),
                gaze=Vec(-22, 0, 0), right_hand=Vec(0, 0.52, 0.3), blade=Vec(-95, 10, 0))
    return line.shuffle()


def low_sweep() -> Motion:
    """Crouched, at the ankles."""
    line = Blow(EVEN, 0.4)
    line.wind_up(hips=Vec(-0.03, 0.72, -0.06), pelvis=Vec(16, -42, 0), chest=Vec(10, -26, 0),
                 right_hand=Vec(-0.2, -0.1, 0.32), blade=Vec(0, -85, 0))
    line.land(hips=Vec(0, 0.56, -0.06), pelvis=Vec(26, -8, 0), chest=Vec(16, 4, 0),
              right_hand=Vec(-0.03, 0.02, 0.5), blade=Vec(-24, 0, 0))
    line.follow(hips=Vec(0.04, 0.58, 0), pelvis=Vec(24, 16, 0), chest=Vec(14, 36, 0),
                right_hand=Vec(0.1, -0.04, 0.4), blade=Vec(-14, 55, 0))
    return line.shuffle()


def spin() -> Motion:
    """A whole turn at arm's length."""
    line = Blow(SLOW, 0.5)
    line.key(0.14, hips=COILED.hips, pelvis=COILED.pelvis, chest=COILED.chest, grip=0,
             right_hand=Vec(-0.42, 0.06, 0.2), blade=Vec(-14, -100, 0))
    for time in (0.3, SLOW + 0.1):
        line.key(time, hips=Vec(0, 0.83, 0), pelvis=Vec(4, 10, 0), chest=Vec(2, 24, 0), grip=0,
                 right_hand=Vec(-0.6, 0.12, 0.38), blade=Vec(-6, -40, 0),
                 left_hand=Vec(0.66, 0.06, -0.1))
    return whirled(line.shuffle(), 0.12, SLOW + 0.1)


def crouch_over_blade(line: Timeline, time: float) -> None:
    line.key(time, hips=Vec(0, 0.6, -0.04), pelvis=Vec(26, -6, 0), chest=Vec(22, 6, 0),
             gaze=Vec(18, 0, 0), right_hand=Vec(-0.02, 0.06, 0.5), blade=Vec(-22, 0, 0))


def slam() -> Motion:
    """From far behind the head into the ground."""
    line = Blow(SLOW, 0.6)
    line.key(0.28, hips=Vec(0, 0.94, -0.04), pelvis=Vec(-6, -8, 0), chest=OVERHEAD.chest,
             right_hand=OVERHEAD.right_hand, blade=OVERHEAD.blade)
    line.key(0.38, chest=Vec(-2, 4, 0), right_hand=Vec(-0.02, 0.48, 0.36), blade=Vec(-100, 0, 0))
    for time in (SLOW + 0.02, SLOW + 0.22):
        crouch_over_blade(line, time)
    return line.shuffle()


def pommel() -> Motion:
    """The butt of the weapon, brought down from beside the ear."""
    line = Blow(QUICK, 0.4)
    line.wind_up(pelvis=Vec(0, -32, 0), chest=Vec(-8, -14, 0), grip=0,
                 right_hand=Vec(-0.3, 0.44, 0.06), blade=Vec(-150, 0, 0))
    line.land(hips=Vec(0, 0.84, 0.06), pelvis=Vec(10, 0, 0), chest=Vec(8, 20, 0),
              right_hand=Vec(-0.26, 0.3, 0.5), blade=Vec(-115, 0, 0))
    line.follow(pelvis=Vec(14, 4, 0), chest=Vec(14, 26, 0), grip=0,
                right_hand=Vec(-0.14, 0, 0.46), blade=Vec(-80, 0, 0))
    return line.shuffle()


def charge_up() -> Motion:
    """A loop: coiled, and trembling."""
    line = Timeline(0.4, COILED, COILED)
    line.key(0.2, hips=COILED.hips + Vec(0, -0.015, 0), blade=COILED.blade + Vec(-4, -4, 0))
    return line.motion()


def air_slash() -> Motion:
    line = Blow(QUICK, 0, AIRBORNE)
    line.wind_up(pelvis=Vec(0, -36, 0), chest=COILED.chest, right_hand=COILED.right_hand,
                 blade=COILED.blade)
    line.land(pelvis=Vec(12, -4, 0), chest=Vec(8, 4, 0), right_hand=Vec(-0.03, 0.04, 0.48),
              blade=Vec(-10, 0, 0))
    line.follow(pelvis=Vec(16, 16, 0), chest=Vec(10, 34, 0), right_hand=Vec(0.1, -0.08, 0.38),
                blade=Vec(8, 68, 0))
    return line.motion()


def dive() -> Motion:
    """Raises the weapon in the air. Its last frame is held until the landing."""
    raised = replace(AIRBORNE, pelvis=Vec(14, -6, 0), chest=OVERHEAD.chest, gaze=Vec(30, 0, 0),
                     right_hand=OVERHEAD.right_hand, blade=OVERHEAD.blade)
    return Timeline(0.15, AIRBORNE, raised).motion()


def dive_landing() -> Motion:
    """Lands at 0.05 s."""
    falling = replace(ARMED, right_hand=Vec(-0.02, 0.48, 0.36), blade=Vec(-100, 0, 0))
    line = Timeline(0.55, falling, ARMED)
    for time in (0.07, 0.25):
        crouch_over_blade(line, time)
    return line.motion()


def cast() -> Motion:
    """The left palm is pushed forwards."""
    line = Blow(EVEN, 0)
    line.wind_up(pelvis=Vec(0, 0, 0), chest=Vec(-6, 26, 0), grip=0,
                 left_hand=Vec(0.26, 0.04, 0.06), right_hand=Vec(-0.3, -0.1, 0.3))
    for key in (line.land, line.follow):
        key(hips=Vec(0, 0.84, 0.06), pelvis=Vec(8, -28, 0), chest=Vec(4, -14, 0), grip=0,
            left_hand=Vec(0.56, 0.24, 0.44), right_hand=Vec(-0.36, -0.16, 0.14),
            blade=Vec(-80, 0, 0))
    return line.motion()


def invoke() -> Motion:
    """Both arms are flung up."""
    line = Blow(SLOW, 0)
    line.wind_up(hips=Vec(0, 0.78, -0.04), chest=Vec(24, 12, 0), gaze=Vec(24, 0, 0), grip=0,
                 left_hand=Vec(0.06, -0.04, 0.26), blade=Vec(-105, 0, 0))
    for key in (line.land, line.follow):
        key(hips=Vec(0, 0.92, 0), chest=Vec(-16, 16, 0), gaze=Vec(-28, 0, 0), grip=0,
            left_hand=Vec(0.54, 0.5, 0.16), right_hand=Vec(-0.34, 0.62, 0.2),
            blade=Vec(-80, 0, 0))
    return line.motion()


def armed_blows() -> dict[str, Motion]:
    return {"thrust": thrust(), "lunge": fencing_lunge(QUICK, 0.6),
            "dash_lunge": fencing_lunge(EVEN, 2), "stab": stab(), "flurry": flurry(),
            "backhand": backhand(), "rising_cut": rising_cut(), "low_sweep": low_sweep(),
            "spin": spin(), "slam": slam(), "pommel": pommel(), "charge_up": charge_up(),
            "air_slash": air_slash(), "dive": dive(), "dive_landing": dive_landing(),
            "cast": cast(), "invoke": invoke()}

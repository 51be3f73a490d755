"""Walking and running in any direction. The left foot comes down at time 0."""

from dataclasses import dataclass, replace

from pose import Pose
from space import FORWARD, UP, Vec, about, ease, wave
from stances import ARMED, WOUNDED
from timeline import Curve, Motion, hermite, value_at


@dataclass(frozen=True)
class Gait:
    speed: float
    seconds: float  # of two steps
    contact: float  # the share of that time for which a foot is down
    lead: float  # how far ahead of the hips it comes down
    height: float  # of the hips
    bob: float  # a walk is highest over the planted foot, and a run lowest
    lean: float
    twist: float
    lift: Curve  # of a foot, over its swing
    pitch: Curve  # of a foot, over its contact (0 to 1) and its swing (1 to 2)
    hand: Vec  # the middle of the left hand's swing
    pump: Vec  # from there to its front
    blade: Vec


WALK = Gait(speed=1.6, seconds=0.9, contact=0.56, lead=0.33, height=0.915, bob=0.018, lean=3,
            twist=7, lift=[(0, 0), (0.3, 0.06), (0.75, 0.035), (1, 0)],
            pitch=[(0, -18), (0.2, 0), (0.55, 0), (1, 42), (1.15, 48), (1.65, 0), (2, -18)],
            hand=Vec(0.28, -0.34, 0.06), pump=Vec(-0.01, 0.03, 0.17), blade=Vec(12, -10, 0))

RUN = Gait(speed=5, seconds=2 / 3, contact=0.26, lead=0.3, height=0.895, bob=-0.032, lean=13,
           twist=11, lift=[(0, 0), (0.35, 0.36), (0.7, 0.22), (1, 0)],
           pitch=[(0, -6), (0.2, 0), (0.4, 0), (1, 52), (1.28, 95), (1.7, 15), (2, -6)],
           hand=Vec(0.26, -0.17, 0.1), pump=Vec(-0.05, 0.09, 0.22), blade=Vec(-38, -16, 0))

SPRINT = Gait(speed=8, seconds=8 / 15, contact=0.21, lead=0.28, height=0.875, bob=-0.025, lean=24,
              twist=13, lift=[(0, 0), (0.35, 0.46), (0.7, 0.36), (1, 0)],
              pitch=[(0, 6), (0.3, 4), (1, 58), (1.28, 110), (1.7, 20), (2, 6)],
              hand=Vec(0.26, -0.12, 0.12), pump=Vec(-0.05, 0.15, 0.27), blade=Vec(-48, -18, 0))

# By name: the way of travel, and how far the pelvis turns to let the legs swing that way.
WAYS = {"forward": (0, 0), "left": (90, 62), "backward": (180, 0), "right": (-90, -62)}
DIAGONALS = {"forward_left": (45, 34), "backward_left": (135, -30),
             "forward_right": (-45, -34), "backward_right": (-135, 30)}


def footfall(gait: Gait, phase: float) -> tuple[float, float, float]:
    """How far a foot is ahead of the hips, its height and its pitch."""
    phase %= 1
    stride = gait.speed * gait.seconds
    if phase < gait.contact:
        return gait.lead - stride * phase, 0, value_at(gait.pitch, phase / gait.contact)
    swing = (phase - gait.contact) / (1 - gait.contact)
    ground = -min(stride * (1 - gait.contact), 1.7)
    ahead = hermite(gait.lead - stride * gait.contact, ground, gait.lead, ground, swing)
    return ahead, value_at(gait.lift, swing), value_at(gait.pitch, 1 + swing)


def foot_in_stride(gait: Gait, phase: float, side: int, way: float, turn: float) -> tuple[Vec, Vec]:
    """Going backwards, a foot does what it does going forwards, in reverse."""
    backwards = abs(way) > 90
    ahead, height, pitch = footfall(gait, gait.contact - phase if backwards else phase)
    along = about(UP, way).turn(FORWARD) * (-ahead if backwards else ahead)
    track = about(UP, turn).turn(Vec(0.09 * side, 0, 0))
    if backwards:
        height, pitch = height * 0.65, min(pitch, 55)
    return track + along + UP * height, Vec(pitch, turn * 1.15 + 5 * side, 0)


def stride_pose(gait: Gait, time: float, way: float = 0, turn: float = 0) -> Pose:
    phase = time / gait.seconds
    travel = about(UP, way).turn(FORWARD)
    root = travel * (gait.speed * time)
    left, left_ankle = foot_in_stride(gait, phase, 1, way, turn)
    right, right_ankle = foot_in_stride(gait, phase + 0.5, -1, way, turn)

    over_left = wave(phase - gait.contact / 2)
    bob = gait.bob * wave(2 * phase - gait.contact)
    left_leads = wave(phase - gait.contact / 2 + 0.25) * (-1 if abs(way) > 90 else 1)
    twist = gait.twist * left_leads
    lean = gait.lean * (0.25 + 0.75 * travel.z) / 2
    return Pose(root=root,
                hips=about(UP, turn).turn(Vec(0.018 * over_left, gait.height + bob, 0)),
                pelvis=Vec(lean + abs(travel.x) * gait.lean / 3, turn - twist, 3 * over_left),
                chest=Vec(lean - bob * 50, 2.1 * twist - 0.7 * turn, -4 * over_left),
                gaze=Vec(lean / 2, 0, 0),
                left_foot=root + left, left_ankle=left_ankle,
                right_foot=root + right, right_ankle=right_ankle,
                left_hand=gait.hand - gait.pump * left_leads,
                right_hand=(gait.hand + gait.pump * (0.6 * left_leads)).sided(-1),
                blade=gait.blade + Vec(-12 * left_leads, 0, 0))


def plain(gait: Gait, way: float = 0, turn: float = 0) -> Motion:
    return Motion(gait.seconds, lambda time: stride_pose(gait, time, way, turn))


def armed(gait: Gait, way: float = 0, turn: float = 0) -> Motion:
    """The shoulders stay quiet, to keep the point on the foe."""
    def at(time: float) -> Pose:
        pose = stride_pose(gait, time, way, turn)
        lag = 0.012 * wave(2 * time / gait.seconds - gait.contact - 0.6)
        yaw = 0.12 * turn - pose.pelvis.y - 0.25 * (pose.pelvis.y - turn) - 6
        return replace(pose, chest=replace(pose.chest, y=yaw), grip=1, elbows=ARMED.elbows,
                       right_hand=ARMED.right_hand + UP * lag,
                       blade=ARMED.blade + Vec(-8 - lag * 200, 0, 0))
    return Motion(gait.seconds, at)


def wounded(gait: Gait) -> Motion:
    """Bent over the wound, and sinking whenever the right leg takes the weight."""
    def at(time: float) -> Pose:
        pose = stride_pose(gait, time)
        limp = ease((1 + wave(time / gait.seconds - 0.5 - gait.contact / 2)) / 2)
        return replace(pose, hips=pose.hips + Vec(0, -0.01 - 0.04 * limp, 0),
                       chest=Vec(18 + 7 * limp, pose.chest.y * 0.7, 9 * limp),
                       gaze=Vec(10 + 5 * limp, 0, 3 * limp), elbows=WOUNDED.elbows,
                       left_hand=WOUNDED.left_hand,
                       right_hand=pose.right_hand.towards(WOUNDED.right_hand, 0.6),
                       blade=Vec(-6, -18, 0))
    return Motion(gait.seconds, at)


def gaits() -> dict[str, Motion]:
    motions = {"sprint": plain(SPRINT)}
    for name, gait, ways in (("walk", WALK, WAYS), ("run", RUN, WAYS | DIAGONALS)):
        motions[f"wounded_{name}"] = wounded(gait)
        for suffix, (way, turn) in ways.items():
            motions[f"{name}_{suffix}"] = plain(gait, way, turn)
            motions[f"armed_{name}_{suffix}"] = armed(gait, way, turn)
    return motions

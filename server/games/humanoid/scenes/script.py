"""What a scene is made of. Seconds count from the start of the scene, unless noted."""

from collections.abc import Callable
from dataclasses import dataclass, field

from space import UP, Quat, Vec, about
from timeline import Curve, Motion, value_at

Path = list[tuple[float, Vec]]


def along(path: Path, time: float) -> Vec:
    return Vec(*(value_at([(at, getattr(point, axis)) for at, point in path], time)
                 for axis in "xyz"))


@dataclass(frozen=True)
class Mark:
    """Where on the set a performance takes place, which is made at the origin, facing +z."""

    at: Vec
    yaw: float = 0

    def rotation(self) -> Quat:
        return about(UP, self.yaw)

    def point(self, local: Vec) -> Vec:
        return self.at + self.rotation().turn(local)


@dataclass(frozen=True)
class Player:
    """A humanoid, whose one performance runs through all the cuts."""

    pawn: str
    mark: Mark
    motion: Motion


@dataclass(frozen=True)
class Posture:
    position: Vec
    rotation: Quat
    weights: list[float]


@dataclass(frozen=True)
class Creature:
    """A mesh without bones, whose node has the name of its pawn."""

    pawn: str
    morphs: list[str]
    posture: Callable[[float], Posture]


@dataclass(frozen=True)
class Lens:
    """Its curves run over the cut's own seconds."""

    position: Path
    subject: Path  # what is in the middle of the picture
    focal_length: float
    aperture: float = 0  # 0 keeps all sharp
    focus: Curve = field(default_factory=list)  # metres; by default as far as the subject
    jolts: Curve = field(default_factory=list)  # when each comes, and its degrees


@dataclass(frozen=True)
class Cut:
    name: str
    about: str
    frames: int
    cast: list[str]
    lens: Lens


@dataclass(frozen=True)
class Scene:
    name: str
    rate: int
    cast: dict[str, Player | Creature]
    cuts: list[Cut]
    props: dict[str, bytes] = field(default_factory=dict)  # models, which have no motions

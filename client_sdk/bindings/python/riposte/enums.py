# Generated from the C headers by client_sdk/bindings/generate.py. Do not edit.
"""The enumerations."""

from .open_enum import OpenEnum

__all__ = [
        "Feature", "Result", "Kind", "Reason", "DatumKind", "Axes", "Severity", "Wrap", "AlphaMode",
        "MoodKind", "LinePhase", "LightShape", "SpanKind", "DenialReason", "ControlEventKind",
        "ProspectKind", "HitOutcome", "Reaction", "HitShape", "DebrisKind", "RuinEventKind",
        "StagingPhase", "FlightPhase", "StrikeForm", "StrikeEnding", "StrikePhase", "Movement",
        "MatchPhase", "DisconnectReason", "ActivationPhase", "SampleKind", "CuePhase",
        "ReloadPhase", "EventKind", "LinkLane", "LinkMessageKind", "ModeOutcome", "RagdollPhase",
        "Hand", "FireMode", "Connection"]


class Feature(OpenEnum):
    UDP = 1
    DISPLAY = 2


class Result(OpenEnum):
    OK = 0
    ERROR_ARGUMENT = 1
    ERROR_NOT_PLAYING = 2
    ERROR_ALREADY_CONNECTED = 3
    ERROR_ADDRESS = 4
    ERROR_NETWORK = 5
    ERROR_UNKNOWN_ID = 6
    ERROR_NO_SUCH_ACTOR = 7
    ERROR_HIDDEN = 8
    ERROR_BUSY = 9
    ERROR_HANDLE = 10
    ERROR_MEMORY = 11
    ERROR_UNSUPPORTED = 12
    ERROR_IN_CALLBACK = 13
    ERROR_GAME = 14
    ERROR_SYSTEM = 15


class Kind(OpenEnum):
    TAG = 1
    ATTRIBUTE = 2
    EFFECT = 3
    ABILITY = 4
    BUTTON = 5
    PAWN = 6
    TEAM = 7
    MESSAGE = 8
    RIG = 9
    CLIP = 10
    WEAPON = 11
    LINE = 12


class Reason(OpenEnum):
    """Why an ability does not start: the first of these that applies."""
    NONE = 0
    NOT_GRANTED = 1
    ON_COOLDOWN = 2
    CANNOT_AFFORD = 3
    BLOCKED = 4
    MISSING_TAG = 5
    ALREADY_ACTIVE = 6
    TOO_MANY = 7
    NOT_REQUESTABLE = 8
    NOT_TRIGGERED = 9
    DEAD = 10


class DatumKind(OpenEnum):
    NONE = 0
    FLAG = 1
    NUMBER = 2
    TEXT = 3
    LIST = 4
    OBJECT = 5


class Axes(OpenEnum):
    """Each comment gives what Riposte's (x, y, z) becomes, and what a yaw and a pitch do."""
    RIPOSTE = 0
    UNITY = 1
    UNREAL = 2
    GODOT = 3


class Severity(OpenEnum):
    INFO = 1
    WARNING = 2
    ERROR = 3


class Wrap(OpenEnum):
    REPEAT = 0
    CLAMP = 1
    MIRROR = 2


class AlphaMode(OpenEnum):
    OPAQUE = 0
    MASK = 1
    BLEND = 2


class MoodKind(OpenEnum):
    NONE = 0
    JOY = 1
    ANGER = 2
    SADNESS = 3
    CALM = 4
    EXCITEMENT = 5


class LinePhase(OpenEnum):
    STARTED = 0
    ENDED = 1
    INTERRUPTED = 2
    LOST = 3


class LightShape(OpenEnum):
    POINT = 0
    SPOT = 1
    SUN = 2


class SpanKind(OpenEnum):
    EFFECT = 0
    SOUND = 1
    LINE = 2
    SUBTITLE = 3


class DenialReason(OpenEnum):
    """Why the server would not let a body enter, leave or use another."""
    NOT = 0
    NOTHING_THERE = 1
    TOO_FAR = 2
    OUT_OF_SIGHT = 3
    TAKEN = 4
    NOT_ALLOWED = 5
    NO_ROOM = 6


class ControlEventKind(OpenEnum):
    """Each comment gives the event's actor, and then its other."""
    MOVED = 1
    USED = 2
    DENIED = 3


class ProspectKind(OpenEnum):
    POSSESS = 1
    BOARD = 2
    INTERACT = 3


class HitOutcome(OpenEnum):
    HURT = 0
    GUARDED = 1
    GUARD_BROKEN = 2
    PARRIED = 3
    DODGED = 4
    IMMUNE = 5
    HEALED = 6
    DOWNED = 7
    REVIVED = 8


class Reaction(OpenEnum):
    NONE = 0
    FLINCH = 1
    STAGGER = 2
    KNOCK_BACK = 3
    LAUNCH = 4
    KNOCK_DOWN = 5
    LAND = 6
    WALL = 7
    BUMP = 8
    BUMPED = 9
    GUARD = 10
    GUARD_BREAK = 11
    PARRY = 12
    PARRIED = 13
    DODGE = 14


class HitShape(OpenEnum):
    SPHERE = 1
    CAPSULE = 2
    BOX = 3


class DebrisKind(OpenEnum):
    PART = 1
    CHIP = 2
    DUST = 3


class RuinEventKind(OpenEnum):
    CRACKED = 1
    CRUMBLED = 2
    LOOSED = 3
    IMPACT = 4
    SETTLED = 5
    MENDED = 6


class StagingPhase(OpenEnum):
    STARTED = 0
    ENDED = 1
    SKIPPED = 2
    ABANDONED = 3
    CHANGED = 4


class FlightPhase(OpenEnum):
    LAUNCHED = 0
    HIT = 1
    EXPIRED = 2
    REVOKED = 3
    GLANCED = 4


class StrikeForm(OpenEnum):
    TRACER = 0
    EXPLOSION = 1
    BEAM = 2
    ZONE = 3


class StrikeEnding(OpenEnum):
    IN_AIR = 0
    AT_LEVEL = 1
    AT_BODY = 2


class StrikePhase(OpenEnum):
    BEGAN = 0
    ENDED = 1
    REVOKED = 2


class Movement(OpenEnum):
    WALK = 0
    FLOAT = 1
    JET = 2
    CLIMB = 3
    TANK = 4
    MECH = 5


class MatchPhase(OpenEnum):
    NONE = 0
    PLAYING = 1
    ENDED = 2
    LOBBY = 3
    COUNTDOWN = 4
    WARM_UP = 5


class DisconnectReason(OpenEnum):
    LEFT = 1
    TIMED_OUT = 2
    UNREACHABLE = 3
    SERVER_FULL = 4
    WRONG_VERSION = 5
    SERVER_STOPPED = 6
    BAD_PACKET = 7
    FLOODING = 8
    TOO_SLOW = 9
    BAD_GAME = 10
    NO_SUCH_SESSION = 11
    SESSION_ENDED = 12
    DRAINING = 13
    KICKED = 14
    BANNED = 15
    IDLE = 16
    REPLACED = 17
    TOKEN_NEEDED = 18
    TOKEN_INVALID = 19
    TOKEN_EXPIRED = 20
    TOKEN_USED = 21
    RATE_LIMITED = 22
    MATCH_IN_PROGRESS = 23
    GRACE_OVER = 24
    OUT_OF_MEMORY = 256


class ActivationPhase(OpenEnum):
    PREDICTED = 0
    CONFIRMED = 1
    REJECTED = 2
    REFUSED = 3
    STARTED = 4


class SampleKind(OpenEnum):
    """Each is in seconds, but for a correction. Times are those given to rp_client_update."""
    CONFIRMATION = 0
    SNAPSHOT_AGE = 1
    SNAPSHOT_GAP = 2
    ROUND_TRIP = 3
    CORRECTION = 4


class CuePhase(OpenEnum):
    EXECUTED = 0
    ADDED = 1
    PRESENT = 2
    REMOVED = 3
    REVOKED = 4


class ReloadPhase(OpenEnum):
    FETCHING = 0
    SCHEDULED = 1
    DONE = 2


class EventKind(OpenEnum):
    """Each comment names the member of rp_event that is set."""
    CONNECTED = 1
    DISCONNECTED = 2
    PLAYER_JOINED = 3
    PLAYER_LEFT = 4
    MATCH = 5
    DEATH = 6
    ACTOR_ENTERED = 7
    ACTOR_LEFT = 8
    ACTIVATION = 9
    CUE = 10
    ATTRIBUTE = 11
    TAG = 12
    PROJECTILE = 13
    MESSAGE = 14
    MESSAGE_REFUSED = 15
    NOTIFY = 16
    STRIKE = 17
    HIT = 18
    KILL = 19
    HIT_TEST = 20
    CONTROL = 21
    RUIN = 22
    PLAYER_CHANGED = 23
    ANNOUNCEMENT = 24
    IDLE_WARNING = 25
    INTERRUPTED = 26
    RESUMED = 27
    RELOAD = 28
    PROFILE = 29
    ART = 30
    MODE = 31
    SAMPLE = 32
    LINE = 33
    CUTSCENE = 34


class LinkLane(OpenEnum):
    STATE = 0
    MESSAGES = 1
    FILES = 2
    ART = 3


class LinkMessageKind(OpenEnum):
    OPENED = 1
    PACKET = 2
    CLOSED = 3


class ModeOutcome(OpenEnum):
    NONE = 0
    VICTORY = 1
    DEFEAT = 2


class RagdollPhase(OpenEnum):
    NONE = 0
    LIMP = 1
    POWERED = 2
    LYING = 3
    GETTING_UP = 4


class Hand(OpenEnum):
    RIGHT = 0
    LEFT = 1


class FireMode(OpenEnum):
    SINGLE = 0
    BURST = 1
    AUTOMATIC = 2
    CHARGE = 3


class Connection(OpenEnum):
    DISCONNECTED = 0
    CONNECTING = 1
    DOWNLOADING = 2
    PLAYING = 3

# Generated from the C headers by client_sdk/bindings/generate.py. Do not edit.
"""A class for each kind of event."""

from dataclasses import dataclass

from . import values


@dataclass(frozen=True)
class Event:
    """What every event is."""


@dataclass(frozen=True)
class Unknown(Event):
    """From a later library."""
    kind: int = 0


@dataclass(frozen=True)
class Connected(Event):
    """RP_EVENT_CONNECTED"""


@dataclass(frozen=True)
class Disconnected(values.DisconnectEvent, Event):
    """RP_EVENT_DISCONNECTED"""


@dataclass(frozen=True)
class PlayerJoined(values.PlayerEvent, Event):
    """RP_EVENT_PLAYER_JOINED: player; also for those who were there first."""


@dataclass(frozen=True)
class PlayerLeft(values.PlayerEvent, Event):
    """RP_EVENT_PLAYER_LEFT"""


@dataclass(frozen=True)
class Match(Event):
    """RP_EVENT_MATCH: its phase changed."""


@dataclass(frozen=True)
class Death(values.DeathEvent, Event):
    """RP_EVENT_DEATH"""


@dataclass(frozen=True)
class ActorEntered(values.ActorInfo, Event):
    """RP_EVENT_ACTOR_ENTERED: actor; if it is_new_life, take its yaw for the input."""


@dataclass(frozen=True)
class ActorLeft(values.ActorInfo, Event):
    """RP_EVENT_ACTOR_LEFT"""


@dataclass(frozen=True)
class Activation(values.ActivationEvent, Event):
    """RP_EVENT_ACTIVATION"""


@dataclass(frozen=True)
class Cue(values.CueEvent, Event):
    """RP_EVENT_CUE"""


@dataclass(frozen=True)
class Attribute(values.AttributeEvent, Event):
    """RP_EVENT_ATTRIBUTE"""


@dataclass(frozen=True)
class Tag(values.TagEvent, Event):
    """RP_EVENT_TAG"""


@dataclass(frozen=True)
class Projectile(values.ProjectileEvent, Event):
    """RP_EVENT_PROJECTILE"""


@dataclass(frozen=True)
class Message(values.MessageEvent, Event):
    """RP_EVENT_MESSAGE"""


@dataclass(frozen=True)
class MessageRefused(values.MessageEvent, Event):
    """RP_EVENT_MESSAGE_REFUSED"""


@dataclass(frozen=True)
class Notify(values.NotifyEvent, Event):
    """RP_EVENT_NOTIFY"""


@dataclass(frozen=True)
class Strike(values.StrikeEvent, Event):
    """RP_EVENT_STRIKE"""


@dataclass(frozen=True)
class Hit(values.HitEvent, Event):
    """RP_EVENT_HIT"""


@dataclass(frozen=True)
class Kill(values.KillEvent, Event):
    """RP_EVENT_KILL"""


@dataclass(frozen=True)
class HitTest(values.HitTestEvent, Event):
    """RP_EVENT_HIT_TEST"""


@dataclass(frozen=True)
class Control(values.ControlEvent, Event):
    """RP_EVENT_CONTROL"""


@dataclass(frozen=True)
class Ruin(values.RuinEvent, Event):
    """RP_EVENT_RUIN"""


@dataclass(frozen=True)
class PlayerChanged(values.PlayerEvent, Event):
    """RP_EVENT_PLAYER_CHANGED: player: its team, or whether it is ready or away."""


@dataclass(frozen=True)
class Announcement(values.MessageEvent, Event):
    """RP_EVENT_ANNOUNCEMENT: message, with only bytes and size: text from the server's operator."""


@dataclass(frozen=True)
class IdleWarning(Event):
    """RP_EVENT_IDLE_WARNING: seconds_left until the player is dropped, unless it does something."""
    seconds_left: float = 0.0


@dataclass(frozen=True)
class Interrupted(Event):
    """RP_EVENT_INTERRUPTED: seconds_left for which the client will try to resume."""
    seconds_left: float = 0.0


@dataclass(frozen=True)
class Resumed(Event):
    """RP_EVENT_RESUMED"""


@dataclass(frozen=True)
class Reload(values.ReloadEvent, Event):
    """RP_EVENT_RELOAD"""


@dataclass(frozen=True)
class Profile(Event):
    """RP_EVENT_PROFILE: the player's points or loadout changed: see rp_client_profile."""


@dataclass(frozen=True)
class Art(Event):
    """RP_EVENT_ART: all of the game's art has come: see rp_client_art."""


@dataclass(frozen=True)
class Mode(Event):
    """RP_EVENT_MODE: the mode's progress changed: see rp_client_mode."""


@dataclass(frozen=True)
class Sample(values.SampleEvent, Event):
    """RP_EVENT_SAMPLE: sample: only if the client's options ask for them."""


@dataclass(frozen=True)
class Line(values.LineEvent, Event):
    """RP_EVENT_LINE"""


@dataclass(frozen=True)
class Cutscene(values.StagingEvent, Event):
    """RP_EVENT_CUTSCENE"""


# For each kind, its class and the member of rp_event with its fields, if any.
KINDS: dict[int, tuple[type[Event], str]] = {
    1: (Connected, ""),
    2: (Disconnected, "disconnect"),
    3: (PlayerJoined, "player"),
    4: (PlayerLeft, "player"),
    5: (Match, ""),
    6: (Death, "death"),
    7: (ActorEntered, "actor"),
    8: (ActorLeft, "actor"),
    9: (Activation, "activation"),
    10: (Cue, "cue"),
    11: (Attribute, "attribute"),
    12: (Tag, "tag"),
    13: (Projectile, "projectile"),
    14: (Message, "message"),
    15: (MessageRefused, "message"),
    16: (Notify, "notify"),
    17: (Strike, "strike"),
    18: (Hit, "hit"),
    19: (Kill, "kill"),
    20: (HitTest, "hit_test"),
    21: (Control, "control"),
    22: (Ruin, "ruin"),
    23: (PlayerChanged, "player"),
    24: (Announcement, "message"),
    25: (IdleWarning, ""),
    26: (Interrupted, ""),
    27: (Resumed, ""),
    28: (Reload, "reload"),
    29: (Profile, ""),
    30: (Art, ""),
    31: (Mode, ""),
    32: (Sample, "sample"),
    33: (Line, "line"),
    34: (Cutscene, "cutscene"),
}

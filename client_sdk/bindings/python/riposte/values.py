# Generated from the C headers by client_sdk/bindings/generate.py. Do not edit.
"""Copies of the C structs. The headers explain their fields."""

import builtins
from dataclasses import dataclass

from . import enums
from .conversion import counted
from .vector import Vector

__all__ = [
        "VersionInfo", "Obstacle", "Matrix4", "BoneTransform", "BoneInfo", "Vertex", "ClipInfo",
        "PosingOptions", "PosingStats", "Gaze", "FaceInfo", "MorphWeight", "FaceDirection",
        "ArtVertex", "ArtOffset", "ArtPart", "ArtImage", "ArtTexture", "ArtMaterial", "ArtMorph",
        "ArtBone", "ArtJoint", "ArtClip", "ArtModel", "Wind", "Mood", "Languages", "LineArt",
        "SpeechInfo", "LineEvent", "CutsceneRole", "CutsceneCut", "CutsceneGameplay", "Cutscene",
        "CutsceneTime", "CutsceneCamera", "CutscenePost", "CutscenePose", "CutsceneParameter",
        "CutsceneLight", "CutsceneSpan", "CutsceneFrame", "ControlEvent", "ProspectInfo",
        "ControlInfo", "HitEvent", "KillEvent", "ConditionInfo", "HitBoxInfo", "HitTestEvent",
        "RuinPose", "RuinInfo", "MaterialInfo", "SiteInfo", "RuinTriangle", "PieceInfo",
        "DebrisInfo", "PartHit", "RuinEvent", "StagingInfo", "StagingRole", "StagingEvent",
        "ProjectileInfo", "ProjectileEvent", "StrikeInfo", "StrikeEvent", "ActorInfo",
        "ServerPlace", "PawnInfo", "AttributeInfo", "EffectInfo", "AbilityInfo", "AbilityTraits",
        "Triangle", "PlayerInfo", "MatchInfo", "DisconnectEvent", "PlayerEvent", "DeathEvent",
        "ActivationEvent", "SampleEvent", "CueEvent", "AttributeEvent", "TagEvent", "MessageEvent",
        "NotifyEvent", "ReloadEvent", "ModeInfo", "PlaybackInfo", "ProfileInfo", "LoadoutInfo",
        "RagdollInfo", "BubbleInfo", "WeaponInfo", "TargetingInfo", "Input", "LinkStats",
        "Impairment", "DirectorView"]


@dataclass(frozen=True)
class VersionInfo:
    major: int = 0
    minor: int = 0
    patch: int = 0
    abi: int = 0
    protocol: int = 0
    rules: int = 0
    features: int = 0


@dataclass(frozen=True)
class Obstacle:
    reason: enums.Reason = enums.Reason(0)
    culprit: int = 0


@dataclass(frozen=True)
class Matrix4:
    """By columns, as OpenGL takes it."""
    values: tuple[float, ...] = ()


@dataclass(frozen=True)
class BoneTransform:
    translation: Vector = Vector()
    rotation: tuple[float, ...] = ()
    scale: Vector = Vector()


@dataclass(frozen=True)
class BoneInfo:
    name: str = ""
    role: str = ""
    parent: int = 0
    node: int = 0
    is_hit_bone: bool = False


@dataclass(frozen=True)
class Vertex:
    position: Vector = Vector()
    normal: Vector = Vector()
    colour: tuple[int, ...] = ()
    joints: tuple[int, ...] = ()
    weights: tuple[float, ...] = ()


@dataclass(frozen=True)
class ClipInfo:
    clip: int = 0
    animation: str = ""
    layer: str = ""
    state: str = ""
    seconds: float = 0.0
    weight: float = 0.0
    is_additive: bool = False


@dataclass(frozen=True)
class PosingOptions:
    """Zero is the default for every field but `size`."""
    camera: Vector = Vector()
    full_rate_metres: float = 0.0
    budget_seconds: float = 0.0
    threads: int = 0


@dataclass(frozen=True)
class PosingStats:
    posed: int = 0
    interpolated: int = 0
    put_off: int = 0
    seconds: float = 0.0


@dataclass(frozen=True)
class Gaze:
    """Radians. A positive yaw is to the left, and a positive pitch is up."""
    yaw: float = 0.0
    pitch: float = 0.0


@dataclass(frozen=True)
class FaceInfo:
    channels: tuple[float, ...] = ()
    gaze: Gaze = Gaze()
    left_eye: Gaze = Gaze()
    right_eye: Gaze = Gaze()
    blink: float = 0.0
    valence: float = 0.0
    arousal: float = 0.0
    head_pitch: float = 0.0
    head_yaw: float = 0.0
    head_roll: float = 0.0
    chest_pitch: float = 0.0
    is_in_saccade: bool = False


@dataclass(frozen=True)
class MorphWeight:
    name: str = ""
    weight: float = 0.0


@dataclass(frozen=True)
class FaceDirection:
    """Zero is the default for every field but `size`. The head is at the origin, and faces +z."""
    face: str = ""
    track: str = ""
    seconds: float = 0.0
    seed: int = 0
    gaze: Vector = Vector()
    valence: float = 0.0
    arousal: float = 0.0
    is_listening: bool = False


@dataclass(frozen=True)
class ArtVertex:
    """A mesh without a skin follows its node, which counts as a joint."""
    position: Vector = Vector()
    normal: Vector = Vector()
    colour: tuple[float, ...] = ()
    uvs: tuple[tuple[float, ...], ...] = ()
    joints: tuple[int, ...] = ()
    weights: tuple[float, ...] = ()


@dataclass(frozen=True)
class ArtOffset:
    """How far a morph target, at a weight of 1, moves a vertex before skinning."""
    position: Vector = Vector()
    normal: Vector = Vector()


@dataclass(frozen=True)
class ArtPart:
    """One primitive of one node's mesh."""
    node: str = ""
    bone: int = 0
    material: int = 0
    first_vertex: int = 0
    vertex_count: int = 0
    first_index: int = 0
    index_count: int = 0
    first_morph: int = 0
    morph_count: int = 0
    offsets: tuple[ArtOffset, ...] = counted((), "morph_count", "vertex_count")


@dataclass(frozen=True)
class ArtImage:
    """Still encoded, usually as PNG or JPEG."""
    name: str = ""
    bytes: builtins.bytes = counted(b"", "size")
    size: int = 0


@dataclass(frozen=True)
class ArtTexture:
    image: ArtImage | None = None
    uv_set: int = 0
    transform: tuple[tuple[float, ...], ...] = ()
    wraps: tuple[enums.Wrap, ...] = ()
    is_nearest: bool = False


@dataclass(frozen=True)
class ArtMaterial:
    name: str = ""
    colour: tuple[float, ...] = ()
    metal: float = 0.0
    roughness: float = 0.0
    emission: tuple[float, ...] = ()
    normal_scale: float = 0.0
    occlusion_strength: float = 0.0
    alpha_mode: enums.AlphaMode = enums.AlphaMode(0)
    alpha_cutoff: float = 0.0
    is_double_sided: bool = False
    is_unlit: bool = False
    colour_texture: ArtTexture = ArtTexture()
    metal_roughness_texture: ArtTexture = ArtTexture()
    normal_texture: ArtTexture = ArtTexture()
    occlusion_texture: ArtTexture = ArtTexture()
    emission_texture: ArtTexture = ArtTexture()


@dataclass(frozen=True)
class ArtMorph:
    """A morph target of one node. Several may have the same name."""
    name: str = ""
    weight: float = 0.0


@dataclass(frozen=True)
class ArtBone:
    name: str = ""
    parent: int = 0
    node: int = 0
    rest: Matrix4 = Matrix4()


@dataclass(frozen=True)
class ArtJoint:
    """Its skinning matrix is the bone's, in the model's space, times `inverse_bind`."""
    bone: int = 0
    inverse_bind: Matrix4 = Matrix4()


@dataclass(frozen=True)
class ArtClip:
    name: str = ""
    seconds: float = 0.0


@dataclass(frozen=True)
class ArtModel:
    """Only the SDK makes one. The functions below take its address, and not that of a copy."""
    path: str = ""
    vertices: tuple[ArtVertex, ...] = counted((), "vertex_count")
    indices: tuple[int, ...] = counted((), "index_count")
    parts: tuple[ArtPart, ...] = counted((), "part_count")
    materials: tuple[ArtMaterial, ...] = counted((), "material_count")
    images: tuple[ArtImage, ...] = counted((), "image_count")
    morphs: tuple[ArtMorph, ...] = counted((), "morph_count")
    bones: tuple[ArtBone, ...] = counted((), "bone_count")
    joints: tuple[ArtJoint, ...] = counted((), "joint_count")
    clips: tuple[ArtClip, ...] = counted((), "clip_count")
    vertex_count: int = 0
    index_count: int = 0
    part_count: int = 0
    material_count: int = 0
    image_count: int = 0
    morph_count: int = 0
    bone_count: int = 0
    joint_count: int = 0
    clip_count: int = 0


@dataclass(frozen=True)
class Wind:
    velocity: Vector = Vector()
    gusts: float = 0.0
    gust_seconds: float = 0.0


@dataclass(frozen=True)
class Mood:
    kind: enums.MoodKind = enums.MoodKind(0)
    level: int = 0


@dataclass(frozen=True)
class Languages:
    """Each names a folder of art/voices/ or a table in art/subtitles/, in at most 15 letters,
    digits, hyphens and underscores."""
    voice: str = ""
    subtitles: str = ""
    fallback: str = ""


@dataclass(frozen=True)
class LineArt:
    """What a set of art has for a line. A text is "" if it has none, and lasts as long as the
    set."""
    sound: str = ""
    track: str = ""
    voice_language: str = ""
    subtitle: str = ""
    subtitle_language: str = ""


@dataclass(frozen=True)
class SpeechInfo:
    line: int = 0
    seconds: float = 0.0
    length_seconds: float = 0.0
    listener: int = 0
    emotion: Mood = Mood()
    art: LineArt = LineArt()
    looks_at: int = 0
    mood: Mood = Mood()


@dataclass(frozen=True)
class LineEvent:
    phase: enums.LinePhase = enums.LinePhase(0)
    actor: int = 0
    line: int = 0
    seconds: float = 0.0


@dataclass(frozen=True)
class CutsceneRole:
    name: str = ""
    pawn: str = ""
    model: ArtModel | None = None
    settings: int | None = None


@dataclass(frozen=True)
class CutsceneCut:
    name: str = ""
    first_frame: int = 0
    frame_count: int = 0


@dataclass(frozen=True)
class CutsceneGameplay:
    """Only the server acts on it, so it is here to be shown on a time line."""
    action: int | None = None
    frame: int = 0


@dataclass(frozen=True)
class Cutscene:
    """Only the SDK makes one. The functions below take its address, and not that of a copy, and
    belong to the thread of its art."""
    folder: str = ""
    movie: str = ""
    stage: str = ""
    level: str = ""
    roles: tuple[CutsceneRole, ...] = counted((), "role_count")
    cuts: tuple[CutsceneCut, ...] = counted((), "cut_count")
    events: tuple[CutsceneGameplay, ...] = counted((), "event_count")
    rate: float = 0.0
    seconds: float = 0.0
    frame_count: int = 0
    role_count: int = 0
    cut_count: int = 0
    event_count: int = 0


@dataclass(frozen=True)
class CutsceneTime:
    """Zero is the default for every field but `size`."""
    seconds: float = 0.0
    origin: Vector = Vector()
    yaw: float = 0.0
    voice_language: str = ""
    subtitle_language: str = ""
    fallback_language: str = ""
    is_jump: bool = False


@dataclass(frozen=True)
class CutsceneCamera:
    eye: Vector = Vector()
    yaw: float = 0.0
    pitch: float = 0.0
    roll: float = 0.0
    field_of_view: float = 0.0
    aspect: float = 0.0
    film_width_mm: float = 0.0
    film_height_mm: float = 0.0
    focal_length_mm: float = 0.0
    focus_metres: float = 0.0
    aperture: float = 0.0
    blur: float = 0.0
    sharp_from_metres: float = 0.0
    sharp_to_metres: float = 0.0


@dataclass(frozen=True)
class CutscenePost:
    """It goes on top of the frontend's own."""
    exposure: float = 0.0
    bloom: float = 0.0
    saturation: float = 0.0
    tint: int = 0
    vignette: float = 0.0
    vignette_colour: int = 0
    fade: float = 0.0
    fade_colour: int = 0
    bars: float = 0.0


@dataclass(frozen=True)
class CutscenePose:
    """A role at one time. Its lists are as long as those of its model."""
    placement: Matrix4 = Matrix4()
    bones: tuple[Matrix4, ...] = counted((), "bone_count")
    skinning: tuple[Matrix4, ...] = counted((), "joint_count")
    morph_weights: tuple[float, ...] = counted((), "morph_count")
    bone_count: int = 0
    joint_count: int = 0
    morph_count: int = 0
    position: Vector = Vector()
    yaw: float = 0.0
    is_visible: bool = False
    is_speaking: bool = False


@dataclass(frozen=True)
class CutsceneParameter:
    """A setting of a material, for as long as it is listed."""
    material: str = ""
    name: str = ""
    role: int = 0
    number: float = 0.0
    colour: int = 0
    is_colour: bool = False


@dataclass(frozen=True)
class CutsceneLight:
    name: str = ""
    shape: enums.LightShape = enums.LightShape(0)
    position: Vector = Vector()
    direction: Vector = Vector()
    colour: int = 0
    strength: float = 0.0
    range_metres: float = 0.0
    cone: float = 0.0
    softness: float = 0.0
    beam: float = 0.0


@dataclass(frozen=True)
class CutsceneSpan:
    """Something that is under way. Start it `seconds` in when it `is_new`, and stop it when it is
    no longer listed, or at a jump."""
    name: str = ""
    sound: str = ""
    text: str = ""
    language: str = ""
    kind: enums.SpanKind = enums.SpanKind(0)
    id: int = 0
    role: int = 0
    seconds: float = 0.0
    length_seconds: float = 0.0
    position: Vector = Vector()
    direction: Vector = Vector()
    scale: float = 0.0
    colour: int = 0
    volume: float = 0.0
    is_new: bool = False
    has_place: bool = False
    has_colour: bool = False
    loops: bool = False


@dataclass(frozen=True)
class CutsceneFrame:
    poses: tuple[CutscenePose, ...] = counted((), "pose_count")
    parameters: tuple[CutsceneParameter, ...] = counted((), "parameter_count")
    lights: tuple[CutsceneLight, ...] = counted((), "light_count")
    spans: tuple[CutsceneSpan, ...] = counted((), "span_count")
    pose_count: int = 0
    parameter_count: int = 0
    light_count: int = 0
    span_count: int = 0
    cut: int = 0
    frame: int = 0
    cut_frame: int = 0
    has_cut: bool = False
    has_jumped: bool = False
    has_ended: bool = False
    camera: CutsceneCamera = CutsceneCamera()
    post: CutscenePost = CutscenePost()


@dataclass(frozen=True)
class ControlEvent:
    """When control moves, a body that was in view and stays there gives no RP_EVENT_ACTOR_ENTERED
    or RP_EVENT_ACTOR_LEFT, and the input goes on as it is."""
    kind: enums.ControlEventKind = enums.ControlEventKind(0)
    actor: int = 0
    other: int = 0
    is_own: bool = False
    is_predicted: bool = False
    is_revoked: bool = False
    ability: int = 0
    reason: enums.DenialReason = enums.DenialReason(0)


@dataclass(frozen=True)
class ProspectInfo:
    """A body that a step of one of the player's abilities could enter or use now."""
    kind: enums.ProspectKind = enums.ProspectKind(0)
    actor: int = 0
    ability: int = 0
    button: int = 0
    prompt: int = 0
    distance: float = 0.0
    hold_seconds: float = 0.0
    is_chosen: bool = False


@dataclass(frozen=True)
class ControlInfo:
    rider: int = 0
    vehicle: int = 0
    held: int = 0
    progress: float = 0.0
    is_spent: bool = False


@dataclass(frozen=True)
class HitEvent:
    """The server's word, never a prediction. It is for show: in a flood of hits, some are left
    out."""
    attacker: int = 0
    victim: int = 0
    outcome: enums.HitOutcome = enums.HitOutcome(0)
    reaction: enums.Reaction = enums.Reaction(0)
    amount: float = 0.0
    absorbed: float = 0.0
    zone: int = 0
    element: int = 0
    place: Vector = Vector()
    direction: Vector = Vector()
    is_amount_hidden: bool = False


@dataclass(frozen=True)
class KillEvent:
    """The actors need not be in view."""
    victim: int = 0
    killer: int = 0
    victim_player: int = 0
    killer_player: int = 0
    assists: tuple[int, ...] = ()
    zone: int = 0
    element: int = 0


@dataclass(frozen=True)
class ConditionInfo:
    reaction: enums.Reaction = enums.Reaction(0)
    is_downed: bool = False
    bleed_out_seconds: float = 0.0


@dataclass(frozen=True)
class HitBoxInfo:
    """In the world."""
    shape: enums.HitShape = enums.HitShape(0)
    zone: int = 0
    bone: int = 0
    centre: Vector = Vector()
    from_: Vector = Vector()
    to: Vector = Vector()
    radius: float = 0.0
    size: Vector = Vector()
    rotation: tuple[float, ...] = ()


@dataclass(frozen=True)
class HitTestEvent:
    """For debugging, with RP_INPUT_WANTS_HIT_TESTS: the server has tested a stroke of one of the
    player's strikes against an actor. One event comes for each of that actor's boxes, in order."""
    actor: int = 0
    from_: Vector = Vector()
    to: Vector = Vector()
    radius: float = 0.0
    rewind_seconds: float = 0.0
    index: int = 0
    count: int = 0
    touched: int = 0
    box: HitBoxInfo = HitBoxInfo()


@dataclass(frozen=True)
class RuinPose:
    """Takes a structure's space to the world: it turns, and then moves."""
    position: Vector = Vector()
    rotation: tuple[float, ...] = ()


@dataclass(frozen=True)
class RuinInfo:
    site_count: int = 0
    material_count: int = 0
    revision: int = 0
    is_catching_up: bool = False


@dataclass(frozen=True)
class MaterialInfo:
    """Names and numbers hold until the next RP_RELOAD_DONE or rp_client_connect."""
    name: str = ""
    density: float = 0.0
    is_transparent: bool = False


@dataclass(frozen=True)
class SiteInfo:
    name: str = ""
    structure: str = ""
    shape: int = 0
    part_count: int = 0
    revision: int = 0
    pose: RuinPose = RuinPose()
    lowest: Vector = Vector()
    highest: Vector = Vector()


@dataclass(frozen=True)
class RuinTriangle:
    """In its structure's space."""
    corners: tuple[Vector, ...] = ()
    normals: tuple[Vector, ...] = ()
    colours: tuple[int, ...] = ()
    material: int = 0
    is_inner: bool = False


@dataclass(frozen=True)
class PieceInfo:
    """Parts that have come loose together. A break in a piece ends it, and makes new ones."""
    id: int = 0
    site: int = 0
    parts: tuple[int, ...] = counted((), "part_count")
    part_count: int = 0
    pose: RuinPose = RuinPose()
    centre: Vector = Vector()
    velocity: Vector = Vector()
    kilograms: float = 0.0
    is_resting: bool = False


@dataclass(frozen=True)
class DebrisInfo:
    """It is only to be looked at, and touches no actor."""
    kind: enums.DebrisKind = enums.DebrisKind(0)
    site: int = 0
    part: int = 0
    material: int = 0
    colour: int = 0
    seed: int = 0
    pose: RuinPose = RuinPose()
    size: Vector = Vector()
    opacity: float = 0.0


@dataclass(frozen=True)
class PartHit:
    fraction: float = 0.0
    has_part: bool = False
    site: int = 0
    part: int = 0
    piece: int = 0
    material: int = 0
    point: Vector = Vector()
    normal: Vector = Vector()


@dataclass(frozen=True)
class RuinEvent:
    """None comes for what happened before the client joined."""
    kind: enums.RuinEventKind = enums.RuinEventKind(0)
    site: int = 0
    part: int = 0
    piece: int = 0
    material: int = 0
    place: Vector = Vector()
    kilograms: float = 0.0
    speed: float = 0.0


@dataclass(frozen=True)
class StagingInfo:
    """While none plays, the name is "" and all else is zero. Texts last until the next update."""
    name: str = ""
    number: int = 0
    seconds: float = 0.0
    length_seconds: float = 0.0
    origin: Vector = Vector()
    yaw: float = 0.0
    votes: int = 0
    votes_needed: int = 0
    has_voted: bool = False


@dataclass(frozen=True)
class StagingRole:
    name: str = ""
    actor: int = 0
    pawn: int = 0


@dataclass(frozen=True)
class StagingEvent:
    phase: enums.StagingPhase = enums.StagingPhase(0)
    name: str = ""
    number: int = 0
    seconds: float = 0.0
    yaw: float = 0.0


@dataclass(frozen=True)
class ProjectileInfo:
    id: int = 0
    owner: int = 0
    ability: int = 0
    look: int = 0
    position: Vector = Vector()
    velocity: Vector = Vector()
    radius: float = 0.0
    target: int = 0
    seconds_left: float = 0.0


@dataclass(frozen=True)
class ProjectileEvent:
    phase: enums.FlightPhase = enums.FlightPhase(0)
    victim: int = 0
    info: ProjectileInfo = ProjectileInfo()
    normal: Vector = Vector()


@dataclass(frozen=True)
class StrikeInfo:
    id: int = 0
    form: enums.StrikeForm = enums.StrikeForm(0)
    owner: int = 0
    ability: int = 0
    look: int = 0
    from_: Vector = Vector()
    to: Vector = Vector()
    ending: enums.StrikeEnding = enums.StrikeEnding(0)
    normal: Vector = Vector()
    radius: float = 0.0
    seconds: float = 0.0
    seconds_left: float = 0.0


@dataclass(frozen=True)
class StrikeEvent:
    phase: enums.StrikePhase = enums.StrikePhase(0)
    info: StrikeInfo = StrikeInfo()


@dataclass(frozen=True)
class ActorInfo:
    id: int = 0
    player: int = 0
    pawn: int = 0
    team: int = 0
    position: Vector = Vector()
    velocity: Vector = Vector()
    yaw: float = 0.0
    pitch: float = 0.0
    radius: float = 0.0
    height: float = 0.0
    aim_height: float = 0.0
    health: float = 0.0
    max_health: float = 0.0
    is_own: bool = False
    is_grounded: bool = False
    is_dead: bool = False
    is_stowed: bool = False
    rig: int = 0
    facing: float = 0.0
    rotation: tuple[float, ...] = ()
    aim_origin: Vector = Vector()
    movement: enums.Movement = enums.Movement(0)
    weight: float = 0.0
    is_new_life: bool = False


@dataclass(frozen=True)
class ServerPlace:
    """For debugging: where the newest snapshot that tells of an actor has it."""
    position: Vector = Vector()
    yaw: float = 0.0
    rotation: tuple[float, ...] = ()
    tick: int = 0
    shown_ahead_seconds: float = 0.0


@dataclass(frozen=True)
class PawnInfo:
    is_playable: bool = False
    is_solid: bool = False
    is_spirit: bool = False


@dataclass(frozen=True)
class AttributeInfo:
    current: float = 0.0
    base: float = 0.0


@dataclass(frozen=True)
class EffectInfo:
    effect: int = 0
    source: int = 0
    stacks: int = 0
    seconds_left: float = 0.0
    seconds: float = 0.0
    is_paused: bool = False


@dataclass(frozen=True)
class AbilityInfo:
    ability: int = 0
    button: int = 0
    charges: int = 0
    max_charges: int = 0
    cooldown_seconds_left: float = 0.0
    cooldown_seconds: float = 0.0
    is_running: bool = False
    is_requestable: bool = False
    priority: float = 0.0


@dataclass(frozen=True)
class AbilityTraits:
    """What an ability seems to be for, judging by its steps. It is a hint for bots and
    tutorials."""
    reach: float = 0.0
    cooldown_seconds: float = 0.0
    fires: bool = False
    guards: bool = False
    dodges: bool = False
    heals: bool = False
    leaps: bool = False
    needs_target: bool = False
    is_held: bool = False


@dataclass(frozen=True)
class Triangle:
    corners: tuple[Vector, ...] = ()
    colour: int = 0


@dataclass(frozen=True)
class PlayerInfo:
    id: int = 0
    team: int = 0
    score: int = 0
    deaths: int = 0
    name: str = ""
    is_spectator: bool = False
    is_ready: bool = False
    is_away: bool = False


@dataclass(frozen=True)
class MatchInfo:
    game: str = ""
    phase: enums.MatchPhase = enums.MatchPhase(0)
    number: int = 0
    seconds_left: float = 0.0
    score_limit: int = 0
    winner: int = 0
    winning_team: int = 0
    respawn_seconds_left: float = 0.0
    choose_pawn: int = 0
    choose_team: int = 0
    chat_to_all: int = 0
    chat_to_team: int = 0
    min_players: int = 0
    needs_ready: bool = False


@dataclass(frozen=True)
class DisconnectEvent:
    reason: enums.DisconnectReason = enums.DisconnectReason(0)
    text: str = ""


@dataclass(frozen=True)
class PlayerEvent:
    info: PlayerInfo = PlayerInfo()
    reason: enums.DisconnectReason = enums.DisconnectReason(0)


@dataclass(frozen=True)
class DeathEvent:
    victim: int = 0
    killer: int = 0


@dataclass(frozen=True)
class ActivationEvent:
    """Of the player's own abilities."""
    phase: enums.ActivationPhase = enums.ActivationPhase(0)
    ability: int = 0
    key: int = 0
    obstacle: Obstacle = Obstacle()


@dataclass(frozen=True)
class SampleEvent:
    """One measurement of the link, for a histogram."""
    kind: enums.SampleKind = enums.SampleKind(0)
    value: float = 0.0


@dataclass(frozen=True)
class CueEvent:
    phase: enums.CuePhase = enums.CuePhase(0)
    tag: int = 0
    key: int = 0
    target: int = 0
    source: int = 0
    magnitude: float = 0.0
    level: float = 0.0
    place: Vector = Vector()
    is_predicted: bool = False


@dataclass(frozen=True)
class AttributeEvent:
    """A new actor gives no events for what it has from the start."""
    actor: int = 0
    attribute: int = 0
    before: float = 0.0
    after: float = 0.0


@dataclass(frozen=True)
class TagEvent:
    actor: int = 0
    tag: int = 0
    is_present: bool = False


@dataclass(frozen=True)
class MessageEvent:
    message: int = 0
    sender: int = 0
    bytes: builtins.bytes = counted(b"", "size")
    size: int = 0


@dataclass(frozen=True)
class NotifyEvent:
    """A notify of a clip that an actor plays, once each time that it is passed."""
    actor: int = 0
    clip: int = 0
    tag: int = 0


@dataclass(frozen=True)
class ReloadEvent:
    """Ids stay valid. At RP_RELOAD_DONE, ask again for all else that the game's files say: the
    level, the lists of ids, rigs and structures."""
    phase: enums.ReloadPhase = enums.ReloadPhase(0)
    tick: int = 0


@dataclass(frozen=True)
class ModeInfo:
    """Its texts last until the game is reloaded or left. In a session without a mode they are
    ""."""
    name: str = ""
    title: str = ""
    difficulty: str = ""
    objective: str = ""
    outcome: enums.ModeOutcome = enums.ModeOutcome(0)
    wave: int = 0
    wave_count: int = 0
    seconds_until_wave: float = 0.0
    enemies_left: int = 0
    enemy_team: int = 0
    has_lives: bool = False
    is_out: bool = False
    lives_left: int = 0
    spare_lives: int = 0
    losses: int = 0
    loss_limit: int = 0
    done: int = 0
    goal: int = 0


@dataclass(frozen=True)
class PlaybackInfo:
    seconds: float = 0.0
    length_seconds: float = 0.0
    speed: float = 0.0
    is_paused: bool = False
    has_ended: bool = False


@dataclass(frozen=True)
class ProfileInfo:
    """Its texts last until the next RP_RELOAD_DONE or rp_client_connect."""
    points: int = 0
    last_earned: int = 0
    level: int = 0
    level_points: int = 0
    next_level_points: int = 0
    is_kept: bool = False
    loadout: str = ""


@dataclass(frozen=True)
class LoadoutInfo:
    name: str = ""
    level: int = 0
    is_unlocked: bool = False


@dataclass(frozen=True)
class RagdollInfo:
    """All 0 for an actor that is neither."""
    phase: enums.RagdollPhase = enums.RagdollPhase(0)
    seconds: float = 0.0
    hips: Vector = Vector()
    rotation: tuple[float, ...] = ()
    strength: float = 0.0
    has_wound: bool = False
    wound_bone: int = 0


@dataclass(frozen=True)
class BubbleInfo:
    id: int = 0
    owner: int = 0
    centre: Vector = Vector()
    radius: float = 0.0
    scale: float = 0.0
    own_scale: float = 0.0
    seconds: float = 0.0
    seconds_left: float = 0.0


@dataclass(frozen=True)
class WeaponInfo:
    weapon: int = 0
    hand: enums.Hand = enums.Hand(0)
    slot: int = 0
    mode: enums.FireMode = enums.FireMode(0)
    magazine: int = 0
    ammo: int = 0
    reserve: int = 0
    has_infinite_reserve: bool = False
    is_held: bool = False
    is_drawing: bool = False
    is_reloading: bool = False
    is_charging: bool = False
    charge: float = 0.0
    ready_seconds_left: float = 0.0
    reload_seconds_left: float = 0.0
    reload_seconds: float = 0.0
    spread: float = 0.0
    recoil_yaw: float = 0.0
    recoil_pitch: float = 0.0


@dataclass(frozen=True)
class TargetingInfo:
    lock: int = 0
    is_lock_hidden: bool = False
    has_point: bool = False
    point: Vector = Vector()
    choosing: int = 0
    confirm: int = 0
    cancel: int = 0
    radius: float = 0.0


@dataclass(frozen=True)
class Input:
    forward: float = 0.0
    right: float = 0.0
    yaw: float = 0.0
    pitch: float = 0.0
    target: int = 0
    flags: int = 0


@dataclass(frozen=True)
class LinkStats:
    """Totals count from the last rp_client_connect."""
    round_trip_seconds: float = 0.0
    input_margin_seconds: float = 0.0
    interpolation_seconds: float = 0.0
    download_fraction: float = 0.0
    bytes_received: int = 0
    bytes_sent: int = 0
    snapshots: int = 0
    snapshots_lost: int = 0
    actor_updates: int = 0
    ticks: int = 0
    corrections: int = 0
    events_lost: int = 0
    tick: int = 0
    tick_rate: int = 0
    correction_metres: float = 0.0
    snapshot_gap_seconds: float = 0.0
    art_fraction: float = 0.0


@dataclass(frozen=True)
class Impairment:
    """A worse network than the real one, for trying a game under lag. Zero is no harm."""
    round_trip_seconds: float = 0.0
    jitter_seconds: float = 0.0
    loss_up: float = 0.0
    loss_down: float = 0.0
    duplication: float = 0.0
    reordering: float = 0.0
    seed: int = 0
    burst_seconds: float = 0.0
    seconds_between_bursts: float = 0.0


@dataclass(frozen=True)
class DirectorView:
    eye: Vector = Vector()
    yaw: float = 0.0
    pitch: float = 0.0
    roll: float = 0.0
    field_of_view: float = 0.0
    focus_metres: float = 0.0
    blur: float = 0.0
    scene: str = ""
    shot: int = 0
    has_cut: bool = False
    hides_hud: bool = False
    keeps_aim: bool = False
    turn_yaw: float = 0.0
    turn_pitch: float = 0.0

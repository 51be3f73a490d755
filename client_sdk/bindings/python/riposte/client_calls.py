# Generated from the C headers by client_sdk/bindings/generate.py. Do not edit.
"""The plain part of `Client`."""

import ctypes as c

from . import enums, raw, values
from .conversion import encoded, from_c, to_c
from .handle import Handle
from .vector import Vector


class ClientCalls(Handle):
    """A method for each rp_client_ function. It raises `Error` where that fails."""

    def _id(self, kind: enums.Kind, subject: int | str) -> int:
        return self.find(kind, subject) if isinstance(subject, str) else subject

    def find(self, kind: enums.Kind, name: str) -> int:
        """Ids and names hold from RP_EVENT_CONNECTED until the next rp_client_connect, also across
        a reload, so look each up once. Letter case does not matter. For an unknown name,
        rp_client_error gives the nearest."""
        result = self._call("rp_client_find", kind, encoded(name))
        return from_c(int, result)

    def ids(self, kind: enums.Kind) -> list[int]:
        """Every id of a kind in the game."""
        return self._list(int, c.c_uint32, "rp_client_ids", kind)

    def name(self, id: int) -> str:
        """ "" for an id that is 0 or unknown."""
        result = self._call("rp_client_name", id)
        return from_c(str, result)

    def tag_matches(self, tag: int | str, wanted: int | str) -> bool:
        """Whether `tag` is `wanted` or lies beneath it."""
        result = self._call(
                "rp_client_tag_matches", self._id(enums.Kind.TAG, tag),
                self._id(enums.Kind.TAG, wanted))
        return from_c(bool, result)

    def fetch_art(self) -> None:
        """From now on the client fetches the game's art/ folder whenever it plays, and again when
        the server's changes. Play does not wait. rp_link_stats has the progress, and RP_EVENT_ART
        ends it."""
        self._call("rp_client_fetch_art")

    def bones(self, rig: int | str) -> list[values.BoneInfo]:
        """A rig's bones, each after its parent."""
        return self._list(
                values.BoneInfo, raw.rp_bone_info, "rp_client_bones", self._id(enums.Kind.RIG, rig))

    def vertices(self, rig: int | str) -> list[values.Vertex]:
        """The rig's meshes, as one list of triangles."""
        return self._list(
                values.Vertex, raw.rp_vertex, "rp_client_vertices", self._id(enums.Kind.RIG, rig))

    def indices(self, rig: int | str) -> list[int]:
        """The rig's meshes, as one list of triangles."""
        return self._list(int, c.c_uint32, "rp_client_indices", self._id(enums.Kind.RIG, rig))

    def clips(self, actor: int) -> list[values.ClipInfo]:
        """Lowest layer first."""
        return self._list(values.ClipInfo, raw.rp_clip_info, "rp_client_clips", actor)

    def pose(self, options: values.PosingOptions) -> values.PosingStats:
        """Poses every actor in view for the moment of the last update, with the limbs of those that
        are ragdolls (see riposte/ragdolls.h). Call it once a frame, if at all. `stats` may be
        NULL."""
        stats = raw.rp_posing_stats()
        self._call("rp_client_pose", to_c(raw.rp_posing_options, options), stats)
        return from_c(values.PosingStats, stats)

    def local_pose(self, actor: int) -> list[values.BoneTransform]:
        """One for each bone, within its parent."""
        return self._list(
                values.BoneTransform, raw.rp_bone_transform, "rp_client_local_pose", actor)

    def model_pose(self, actor: int) -> list[values.Matrix4]:
        """One for each bone, in actor space: from the feet, with z the way that the body faces. The
        actor's `rotation` and `position` take that to the world."""
        return self._list(values.Matrix4, raw.rp_matrix4, "rp_client_model_pose", actor)

    def skinning(self, actor: int) -> list[values.Matrix4]:
        """One for each joint, from a vertex to actor space."""
        return self._list(values.Matrix4, raw.rp_matrix4, "rp_client_skinning", actor)

    def look_at(self, actor: int, point: Vector | None) -> None:
        """`point` may be NULL, for the way that it aims."""
        self._call("rp_client_look_at", actor, to_c(raw.rp_vector, point))

    def set_significance(self, actor: int, factor: float) -> None:
        """Scales its share of the budget and the distance at which it is posed in full. Default
        1."""
        self._call("rp_client_set_significance", actor, factor)

    def push(self, actor: int, place: Vector, impulse: Vector) -> None:
        """Makes it reel from a blow at a place, which changes that place's velocity by `impulse`.
        Of a ragdoll, it stirs the limbs."""
        self._call(
                "rp_client_push", actor, to_c(raw.rp_vector, place), to_c(raw.rp_vector, impulse))

    def reload_control(self, rig: int | str, text: bytes) -> None:
        """Replaces a rig's control rig, on this client alone, with the text of a file for
        controls/. After a mistake the old one stays, and rp_client_error gives the line, the column
        and the cause."""
        self._call("rp_client_reload_control", self._id(enums.Kind.RIG, rig), text, len(text))

    def load_faces(self, art: Handle | None) -> None:
        """Gives rigs the faces of art/faces/, and lines their tracks in the client's present
        languages. The client keeps what it needs until the next RP_RELOAD_DONE, rp_client_connect
        or call of this. A mistake in a file is a problem of the art, and the rest is used."""
        self._call("rp_client_load_faces", art and art.handle)

    def face(self, actor: int) -> values.FaceInfo:
        """These two give what the last rp_client_pose made. An actor without a face gives
        RP_ERROR_NO_SUCH_ACTOR, or 0. Names and their order hold for as long as the faces do."""
        info = raw.rp_face_info()
        self._call("rp_client_face", actor, info)
        return from_c(values.FaceInfo, info)

    def morphs(self, actor: int) -> list[values.MorphWeight]:
        """These two give what the last rp_client_pose made. An actor without a face gives
        RP_ERROR_NO_SUCH_ACTOR, or 0. Names and their order hold for as long as the faces do."""
        return self._list(values.MorphWeight, raw.rp_morph_weight, "rp_client_morphs", actor)

    def override_face(self, actor: int, channel: str, value: float, share: float) -> None:
        """A hint: takes a channel `share` of the way to `value`, both from 0 to 1, until the actor
        leaves or faces are loaded again. A share of 0 ends it."""
        self._call("rp_client_override_face", actor, encoded(channel), value, share)

    def rig_model(self, rig: int | str) -> str:
        """The path of a rig's model within the game's folder, or "". Opened as art, it has the
        rig's bones and joints, in the same order."""
        result = self._call("rp_client_rig_model", self._id(enums.Kind.RIG, rig))
        return from_c(str, result)

    def remove_outfits(self) -> None:
        """Also takes them off their wearers."""
        self._call("rp_client_remove_outfits")

    def outfit_bones(self, outfit: int) -> list[values.BoneInfo]:
        """The rig's bones, and then the model's others."""
        return self._list(values.BoneInfo, raw.rp_bone_info, "rp_client_outfit_bones", outfit)

    def wear(self, actor: int, outfit: int) -> None:
        """A hint, which costs nothing to repeat. While an actor wears an outfit,
        rp_client_local_pose and rp_client_model_pose give the outfit's bones, and
        rp_client_skinning the joints of its model."""
        self._call("rp_client_wear", actor, outfit)

    def set_cloth(self, actor: int, is_on: bool) -> None:
        """A hint: whether its chains and sheets swing, as they do at first. A change fades over 0.2
        s."""
        self._call("rp_client_set_cloth", actor, is_on)

    def reset_cloth(self, actor: int) -> None:
        """Starts its chains and sheets again from its next pose, as for a cut. Teleports need no
        such call."""
        self._call("rp_client_reset_cloth", actor)

    def set_wind(self, wind: values.Wind) -> None:
        """For all chains and sheets, until RP_RELOAD_DONE or rp_client_connect. At first there is
        none."""
        self._call("rp_client_set_wind", to_c(raw.rp_wind, wind))

    def set_languages(self, languages: values.Languages) -> None:
        """They hold until they are set again. The server is not told."""
        self._call("rp_client_set_languages", to_c(raw.rp_languages, languages))

    def speech(self, art: Handle | None, actor: int) -> values.SpeechInfo:
        """An actor's line, mood and gaze, as it is shown. Without a set of art, the line's texts
        are empty."""
        info = raw.rp_speech_info()
        self._call("rp_client_speech", art and art.handle, actor, info)
        return from_c(values.SpeechInfo, info)

    def camera_anchor(self) -> Vector:
        """Where the player's body aims from. When control moves, it glides to the new body, so a
        camera that hangs on it does not jump. RP_ERROR_NO_SUCH_ACTOR while the player has no
        body."""
        anchor = raw.rp_vector()
        self._call("rp_client_camera_anchor", anchor)
        return from_c(Vector, anchor)

    def prospects(self) -> list[values.ProspectInfo]:
        """As far as this client can tell: the server also tests tags that are hidden from it."""
        return self._list(values.ProspectInfo, raw.rp_prospect_info, "rp_client_prospects")

    def control(self, actor: int) -> values.ControlInfo:
        """How an actor in view is tied to others: riding, carrying or using one."""
        info = raw.rp_control_info()
        self._call("rp_client_control", actor, info)
        return from_c(values.ControlInfo, info)

    def condition(self, actor: int) -> values.ConditionInfo:
        """Predicted for the player's own body."""
        info = raw.rp_condition_info()
        self._call("rp_client_condition", actor, info)
        return from_c(values.ConditionInfo, info)

    def hit_boxes(self, actor: int) -> list[values.HitBoxInfo]:
        """An actor's hit boxes as of the last update, in the order of its pawn's file. A shot that
        is aimed at one of another's now is tested against it here. It needs no rp_client_pose."""
        return self._list(values.HitBoxInfo, raw.rp_hit_box_info, "rp_client_hit_boxes", actor)

    def aim_at(self, point: Vector) -> tuple[float, float]:
        """The yaw and pitch at which a strike from the player's body, in the next tick, passes
        through a point. That body is shown up to a tick behind the place that the strike will start
        from."""
        yaw = c.c_float()
        pitch = c.c_float()
        self._call("rp_client_aim_at", to_c(raw.rp_vector, point), yaw, pitch)
        return from_c(float, yaw), from_c(float, pitch)

    def ruin(self) -> values.RuinInfo:
        """How many sites and materials there are, and whether any site has changed."""
        info = raw.rp_ruin_info()
        self._call("rp_client_ruin", info)
        return from_c(values.RuinInfo, info)

    def material(self, material: int) -> values.MaterialInfo:
        """`material` is below the ruin's `material_count`."""
        info = raw.rp_material_info()
        self._call("rp_client_material", material, info)
        return from_c(values.MaterialInfo, info)

    def site(self, site: int) -> values.SiteInfo:
        """`site` is below the ruin's `site_count`."""
        info = raw.rp_site_info()
        self._call("rp_client_site", site, info)
        return from_c(values.SiteInfo, info)

    def changed_sites(self, revision: int) -> list[int]:
        """The sites whose revision is above that one, so all for 0. It takes time only for
        those."""
        return self._list(int, c.c_uint32, "rp_client_changed_sites", revision)

    def standing_parts(self, site: int) -> list[int]:
        """The parts to draw at the site's pose."""
        return self._list(int, c.c_uint32, "rp_client_standing_parts", site)

    def part_triangles(self, site: int, part: int) -> list[values.RuinTriangle]:
        """The surface of one part, whether it stands, is in a piece or has crumbled."""
        return self._list(
                values.RuinTriangle, raw.rp_ruin_triangle, "rp_client_part_triangles", site, part)

    def pieces(self) -> list[values.PieceInfo]:
        """Every piece, moving or at rest."""
        return self._list(values.PieceInfo, raw.rp_piece_info, "rp_client_pieces")

    def debris(self) -> list[values.DebrisInfo]:
        """All the debris that there is to draw."""
        return self._list(values.DebrisInfo, raw.rp_debris_info, "rp_client_debris")

    def trace_part(self, from_: Vector, to: Vector, radius: float) -> values.PartHit:
        """Like rp_client_trace, but it meets the parts as they are shown, moving pieces too."""
        hit = raw.rp_part_hit()
        self._call(
                "rp_client_trace_part", to_c(raw.rp_vector, from_), to_c(raw.rp_vector, to), radius,
                hit)
        return from_c(values.PartHit, hit)

    def staging(self) -> values.StagingInfo:
        """Which cutscene plays as of the last update, how far it is, and how the vote stands."""
        info = raw.rp_staging_info()
        self._call("rp_client_staging", info)
        return from_c(values.StagingInfo, info)

    def staging_roles(self) -> list[values.StagingRole]:
        """The roles of the cutscene that plays. Returns how many there are."""
        return self._list(values.StagingRole, raw.rp_staging_role, "rp_client_staging_roles")

    def vote_to_skip(self, wants_to_skip: bool) -> None:
        """Votes to skip the cutscene that plays, or takes that vote back. While none plays it does
        nothing. A spectator has no vote."""
        self._call("rp_client_vote_to_skip", wants_to_skip)

    def abstain(self) -> None:
        """Leaves this player out of the count for the cutscene that plays, as a bot should be."""
        self._call("rp_client_abstain")

    def projectiles(self) -> list[values.ProjectileInfo]:
        """Those that are in flight, or lie waiting for their fuse."""
        return self._list(values.ProjectileInfo, raw.rp_projectile_info, "rp_client_projectiles")

    def strikes(self) -> list[values.StrikeInfo]:
        """The beams and zones that there are, and the tracers and explosions of the last quarter
        second. Finding where a beam ends may pose the bodies near it, once for an update."""
        return self._list(values.StrikeInfo, raw.rp_strike_info, "rp_client_strikes")

    def body(self) -> int:
        """0 while the player has none."""
        result = self._call("rp_client_body")
        return from_c(int, result)

    def actors(self) -> list[values.ActorInfo]:
        """Every actor in view, the player's own body first."""
        return self._list(values.ActorInfo, raw.rp_actor_info, "rp_client_actors")

    def actor(self, actor: int) -> values.ActorInfo:
        """Every actor in view, the player's own body first."""
        info = raw.rp_actor_info()
        self._call("rp_client_actor", actor, info)
        return from_c(values.ActorInfo, info)

    def server_place(self, actor: int) -> values.ServerPlace:
        """Of any actor in view."""
        place = raw.rp_server_place()
        self._call("rp_client_server_place", actor, place)
        return from_c(values.ServerPlace, place)

    def pawn(self, pawn: int | str) -> values.PawnInfo:
        """Of any pawn in the game."""
        info = raw.rp_pawn_info()
        self._call("rp_client_pawn", self._id(enums.Kind.PAWN, pawn), info)
        return from_c(values.PawnInfo, info)

    def attribute(self, actor: int, attribute: int | str) -> values.AttributeInfo:
        """RP_ERROR_HIDDEN if this player may not see it."""
        info = raw.rp_attribute_info()
        self._call("rp_client_attribute", actor, self._id(enums.Kind.ATTRIBUTE, attribute), info)
        return from_c(values.AttributeInfo, info)

    def has_tag(self, actor: int, tag: int | str) -> bool:
        """Also true if the actor has a tag beneath this one."""
        result = self._call("rp_client_has_tag", actor, self._id(enums.Kind.TAG, tag))
        return from_c(bool, result)

    def tags(self, actor: int) -> list[int]:
        """The tags that it owns, without their parents."""
        return self._list(int, c.c_uint32, "rp_client_tags", actor)

    def effects(self, actor: int) -> list[values.EffectInfo]:
        """One item for each instance, oldest first."""
        return self._list(values.EffectInfo, raw.rp_effect_info, "rp_client_effects", actor)

    def running(self, actor: int) -> list[int]:
        """The abilities that it is running."""
        return self._list(int, c.c_uint32, "rp_client_running", actor)

    def abilities(self) -> list[values.AbilityInfo]:
        """Those that are granted, in order of name."""
        return self._list(values.AbilityInfo, raw.rp_ability_info, "rp_client_abilities")

    def obstacle(self, ability: int | str) -> values.Obstacle:
        """Could it start now? The reason is RP_REASON_NONE if so. Changes nothing."""
        result = self._call("rp_client_obstacle", self._id(enums.Kind.ABILITY, ability))
        return from_c(values.Obstacle, result)

    def ability_traits(self, ability: int | str) -> values.AbilityTraits:
        """Of any ability in the game. It reads the steps each time, so keep the answer."""
        traits = raw.rp_ability_traits()
        self._call("rp_client_ability_traits", self._id(enums.Kind.ABILITY, ability), traits)
        return from_c(values.AbilityTraits, traits)

    def level(self) -> list[values.Triangle]:
        """The level's fixed surfaces, in the world. riposte/ruins.h has what can be broken."""
        return self._list(values.Triangle, raw.rp_triangle, "rp_client_level")

    def level_name(self) -> str:
        """The name of its file in levels/, or ""."""
        result = self._call("rp_client_level_name")
        return from_c(str, result)

    def trace(self, from_: Vector, to: Vector, radius: float) -> float:
        """How far along the line a sphere first touches the level, from 0 up to 1; exactly 1 if it
        does not. A radius of 0 makes it a ray."""
        result = self._call(
                "rp_client_trace", to_c(raw.rp_vector, from_), to_c(raw.rp_vector, to), radius)
        return from_c(float, result)

    def player(self) -> int:
        """This client's own player; 0 unless it is playing."""
        result = self._call("rp_client_player")
        return from_c(int, result)

    def players(self) -> list[values.PlayerInfo]:
        """Best first, and without spectators."""
        return self._list(values.PlayerInfo, raw.rp_player_info, "rp_client_players")

    def match(self) -> values.MatchInfo:
        """RP_EVENT_MATCH tells of each change of its phase."""
        info = raw.rp_match_info()
        self._call("rp_client_match", info)
        return from_c(values.MatchInfo, info)

    def mode(self) -> values.ModeInfo:
        """RP_EVENT_MODE tells of each change but those of this player's own lives, which follow its
        deaths."""
        info = raw.rp_mode_info()
        self._call("rp_client_mode", info)
        return from_c(values.ModeInfo, info)

    def open_teams(self) -> list[int]:
        """The teams that players can be on in this session; none if each plays alone. Returns how
        many there are."""
        return self._list(int, c.c_uint32, "rp_client_open_teams")

    def playback(self) -> values.PlaybackInfo | None:
        """False if the server plays no replay, or has yet to say so; that comes soon after
        connecting."""
        info = raw.rp_playback_info()
        is_there = self._call("rp_client_playback", info)
        return from_c(values.PlaybackInfo, info) if is_there else None

    def playback_pause(self, is_paused: bool) -> None:
        """Each asks the server, whose answer then shows in rp_client_playback. Where that gives
        false, these give RP_ERROR_ARGUMENT."""
        self._call("rp_client_playback_pause", is_paused)

    def playback_speed(self, speed: float) -> None:
        """Each asks the server, whose answer then shows in rp_client_playback. Where that gives
        false, these give RP_ERROR_ARGUMENT."""
        self._call("rp_client_playback_speed", speed)

    def playback_seek(self, seconds: float) -> None:
        """Each asks the server, whose answer then shows in rp_client_playback. Where that gives
        false, these give RP_ERROR_ARGUMENT."""
        self._call("rp_client_playback_seek", seconds)

    def profile(self) -> values.ProfileInfo:
        """RP_EVENT_PROFILE tells of each change. In a game without progression, it stays at level
        1."""
        profile = raw.rp_profile_info()
        self._call("rp_client_profile", profile)
        return from_c(values.ProfileInfo, profile)

    def loadouts(self, pawn: int | str) -> list[values.LoadoutInfo]:
        """The game's, in the order of its file. With a pawn, only those that apply to it; with 0,
        all."""
        return self._list(
                values.LoadoutInfo, raw.rp_loadout_info, "rp_client_loadouts",
                self._id(enums.Kind.PAWN, pawn))

    def choose_loadout(self, name: str) -> None:
        """Sends the game's first message that does choose_loadout; "" chooses none.
        RP_EVENT_PROFILE or RP_EVENT_MESSAGE_REFUSED follows."""
        self._call("rp_client_choose_loadout", encoded(name))

    def ragdoll(self, actor: int) -> values.RagdollInfo:
        """Of any actor in view. rp_client_pose gives its limbs."""
        info = raw.rp_ragdoll_info()
        self._call("rp_client_ragdoll", actor, info)
        return from_c(values.RagdollInfo, info)

    def set_ready(self, is_ready: bool) -> None:
        """For a game whose lobby needs_ready. It lapses when a match ends. Not for a spectator."""
        self._call("rp_client_set_ready", is_ready)

    def is_spectator(self) -> bool:
        """Whether the server has let this client in to watch. It then has no body and no team, and
        knows of actors only what everyone may."""
        result = self._call("rp_client_is_spectator")
        return from_c(bool, result)

    def spectators(self) -> list[values.PlayerInfo]:
        """Only a spectator knows of any. It is among them."""
        return self._list(values.PlayerInfo, raw.rp_player_info, "rp_client_spectators")

    def follow(self, player: int) -> None:
        """These choose the actors that a spectator is sent: those within the game's view distance
        of a player or of a place, or all, as at first. Each may be called every frame."""
        self._call("rp_client_follow", player)

    def roam(self, place: Vector) -> None:
        """These choose the actors that a spectator is sent: those within the game's view distance
        of a player or of a place, or all, as at first. Each may be called every frame."""
        self._call("rp_client_roam", to_c(raw.rp_vector, place))

    def watch_all(self) -> None:
        """These choose the actors that a spectator is sent: those within the game's view distance
        of a player or of a place, or all, as at first. Each may be called every frame."""
        self._call("rp_client_watch_all")

    def is_resuming(self) -> bool:
        """Whether the connection has dropped, and the client is trying to resume. It is RP_PLAYING
        meanwhile: what it shows stands still, presses wait, and rp_client_send gives
        RP_ERROR_BUSY."""
        result = self._call("rp_client_is_resuming")
        return from_c(bool, result)

    def bubbles(self) -> list[values.BubbleInfo]:
        """Those that hold now, or are about to."""
        return self._list(values.BubbleInfo, raw.rp_bubble_info, "rp_client_bubbles")

    def time_scale_at(self, place: Vector) -> float:
        """How fast time runs at a place: 1 outside every bubble. For particles, sound and the
        like."""
        result = self._call("rp_client_time_scale_at", to_c(raw.rp_vector, place))
        return from_c(float, result)

    def time_scale_of(self, actor: int) -> float:
        """How fast an actor's clock runs as it is shown, with any `time_scale` or hit stop. Of
        another actor that has no rig, only the bubbles are known. 0 if the actor is not shown."""
        result = self._call("rp_client_time_scale_of", actor)
        return from_c(float, result)

    def weapons(self) -> list[values.WeaponInfo]:
        """What the player's body carries, as predicted: the right hand's slots, and then the
        left's."""
        return self._list(values.WeaponInfo, raw.rp_weapon_info, "rp_client_weapons")

    def held_weapon(self, actor: int, hand: enums.Hand) -> int:
        """Of any actor in view. 0 if the hand is empty."""
        result = self._call("rp_client_held_weapon", actor, hand)
        return from_c(int, result)

    def muzzle(self, actor: int, hand: enums.Hand) -> Vector:
        """Where the muzzle of that weapon is shown. One on a bone follows the last rp_client_pose;
        without a pose it is where the actor's aim starts."""
        place = raw.rp_vector()
        self._call("rp_client_muzzle", actor, hand, place)
        return from_c(Vector, place)

    def pick_target(self, ability: int | str) -> int:
        """The best of the actors that the ability's first targeting step would accept now, or 0.
        Give it as the `target` of rp_input, or to rp_client_activate: the step takes no other."""
        result = self._call("rp_client_pick_target", self._id(enums.Kind.ABILITY, ability))
        return from_c(int, result)

    def targeting(self) -> values.TargetingInfo:
        """Of the player's body, as predicted."""
        info = raw.rp_targeting_info()
        self._call("rp_client_targeting", info)
        return from_c(values.TargetingInfo, info)

    def connect(self, address: str) -> None:
        """Begins to join "A.B.C.D:PORT" or "localhost:PORT". RP_EVENT_CONNECTED or
        RP_EVENT_DISCONNECTED follows. A client that is disconnected may connect again."""
        self._call("rp_client_connect", encoded(address))

    def disconnect(self) -> None:
        """Tells the server that the player has left. It does nothing if the client is
        disconnected."""
        self._call("rp_client_disconnect")

    def connection(self) -> enums.Connection:
        """How far joining has come."""
        result = self._call("rp_client_connection")
        return from_c(enums.Connection, result)

    def set_input(self, input: values.Input) -> None:
        """Stands until it is set again. Values beyond their range are clamped, and NaN is refused.
        The server tests hits against the others as they are shown at this call, or at a press."""
        self._call("rp_client_set_input", to_c(raw.rp_input, input))

    def press(self, button: int | str) -> None:
        """Each takes effect in the next tick, in order and exactly once, however short the tap.
        Eight fit in a tick and the rest follow. RP_ERROR_BUSY means that 64 are waiting for the
        server."""
        self._call("rp_client_press", self._id(enums.Kind.BUTTON, button))

    def release(self, button: int | str) -> None:
        """Each takes effect in the next tick, in order and exactly once, however short the tap.
        Eight fit in a tick and the rest follow. RP_ERROR_BUSY means that 64 are waiting for the
        server."""
        self._call("rp_client_release", self._id(enums.Kind.BUTTON, button))

    def activate(self, what: int | str, target: int = 0) -> None:
        """`what` is an ability, or a tag, which tries every ability that has it. `target` may be
        0."""
        self._call("rp_client_activate", self._id(enums.Kind.ABILITY, what), target)

    def send(self, message: int | str, bytes: bytes) -> None:
        """Sends one of the game's reliable messages, with up to 512 bytes. RP_EVENT_MESSAGE or
        RP_EVENT_MESSAGE_REFUSED answers it."""
        self._call("rp_client_send", self._id(enums.Kind.MESSAGE, message), bytes, len(bytes))

    def stats(self) -> values.LinkStats:
        """Measures of the connection, as of the last update."""
        stats = raw.rp_link_stats()
        self._call("rp_client_stats", stats)
        return from_c(values.LinkStats, stats)

    def impair(self, impairment: values.Impairment) -> None:
        """May be called at any time. Packets move only within rp_client_update."""
        self._call("rp_client_impair", to_c(raw.rp_impairment, impairment))

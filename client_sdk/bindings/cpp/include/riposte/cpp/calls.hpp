// Generated from the C headers by client_sdk/bindings/generate.py. Do not edit.
// Include riposte/client.hpp.
#ifndef RIPOSTE_CPP_CALLS_HPP
#define RIPOSTE_CPP_CALLS_HPP

#include "riposte/cpp/views.hpp"

namespace riposte {

// For places, offsets and velocities.
inline rp_vector position_to_engine(rp_axes axes, rp_vector position) {
    return rp_position_to_engine(axes, position);
}

// For places, offsets and velocities.
inline rp_vector position_from_engine(rp_axes axes, rp_vector position) {
    return rp_position_from_engine(axes, position);
}

// These keep the length. Where the handedness differs, also reverse the corners of triangles.
inline rp_vector direction_to_engine(rp_axes axes, rp_vector direction) {
    return rp_direction_to_engine(axes, direction);
}

// These keep the length. Where the handedness differs, also reverse the corners of triangles.
inline rp_vector direction_from_engine(rp_axes axes, rp_vector direction) {
    return rp_direction_from_engine(axes, direction);
}

// Quaternions, as x, y, z, w, for a model that has been converted likewise. The two may be the
// same.
inline Result<std::array<float, 4>> rotation_to_engine(
        rp_axes axes, const std::array<float, 4> &rotation) {
    std::array<float, 4> converted{};
    rp_result code = rp_rotation_to_engine(axes, rotation.data(), converted.data());
    return {code, converted};
}

// Quaternions, as x, y, z, w, for a model that has been converted likewise. The two may be the
// same.
inline Result<std::array<float, 4>> rotation_from_engine(
        rp_axes axes, const std::array<float, 4> &rotation) {
    std::array<float, 4> converted{};
    rp_result code = rp_rotation_from_engine(axes, rotation.data(), converted.data());
    return {code, converted};
}

// For poses. It is still by columns, and takes the engine's positions to the engine's.
inline Result<rp_matrix4> matrix_to_engine(rp_axes axes, const rp_matrix4 &matrix) {
    rp_matrix4 converted{};
    rp_result code = rp_matrix_to_engine(axes, &matrix, &converted);
    return {code, converted};
}

// The angles at which a camera looks the same way. A yaw comes out within half a turn of 0.
inline float yaw_to_engine(rp_axes axes, float yaw) {
    return rp_yaw_to_engine(axes, yaw);
}

// The angles at which a camera looks the same way. A yaw comes out within half a turn of 0.
inline float yaw_from_engine(rp_axes axes, float yaw) {
    return rp_yaw_from_engine(axes, yaw);
}

// The angles at which a camera looks the same way. A yaw comes out within half a turn of 0.
inline float pitch_to_engine(rp_axes axes, float pitch) {
    return rp_pitch_to_engine(axes, pitch);
}

// The angles at which a camera looks the same way. A yaw comes out within half a turn of 0.
inline float pitch_from_engine(rp_axes axes, float pitch) {
    return rp_pitch_from_engine(axes, pitch);
}

namespace detail {

class ClientCalls : public Owner<rp_client, rp_client_destroy> {
  public:
    using Owner::Owner;

    // Ids and names hold from RP_EVENT_CONNECTED until the next rp_client_connect, also across a
    // reload, so look each up once. Letter case does not matter. For an unknown name,
    // rp_client_error gives the nearest.
    rp_id find(rp_kind kind, Text name) const {
        return rp_client_find(get(), kind, name.c_str());
    }

    // Every id of a kind in the game.
    std::vector<rp_id> ids(rp_kind kind, std::vector<rp_id> storage = {}) const {
        return detail::list(std::move(storage), rp_client_ids, get(), kind);
    }

    // "" for an id that is 0 or unknown.
    std::string_view name(rp_id id) const {
        return detail::view(rp_client_name(get(), id));
    }

    // Whether `tag` is `wanted` or lies beneath it.
    bool tag_matches(rp_id tag, rp_id wanted) const {
        return rp_client_tag_matches(get(), tag, wanted);
    }

    // From now on the client fetches the game's art/ folder whenever it plays, and again when the
    // server's changes. Play does not wait. rp_link_stats has the progress, and RP_EVENT_ART ends
    // it.
    Status fetch_art() {
        return Status(rp_client_fetch_art(get()));
    }

    // A rig's bones, each after its parent.
    std::vector<rp_bone_info> bones(rp_id rig, std::vector<rp_bone_info> storage = {}) const {
        return detail::list(std::move(storage), rp_client_bones, get(), rig);
    }

    // The rig's meshes, as one list of triangles.
    std::vector<rp_vertex> vertices(rp_id rig, std::vector<rp_vertex> storage = {}) const {
        return detail::list(std::move(storage), rp_client_vertices, get(), rig);
    }

    // The rig's meshes, as one list of triangles.
    std::vector<uint32_t> indices(rp_id rig, std::vector<uint32_t> storage = {}) const {
        return detail::list(std::move(storage), rp_client_indices, get(), rig);
    }

    // Lowest layer first.
    std::vector<rp_clip_info> clips(
            rp_actor_id actor, std::vector<rp_clip_info> storage = {}) const {
        return detail::list(std::move(storage), rp_client_clips, get(), actor);
    }

    // Poses every actor in view for the moment of the last update, with the limbs of those that are
    // ragdolls (see riposte/ragdolls.h). Call it once a frame, if at all. `stats` may be NULL.
    Result<rp_posing_stats> pose(rp_posing_options options) {
        options.size = sizeof options;
        rp_posing_stats stats{};
        rp_result code = rp_client_pose(get(), &options, &stats);
        return {code, stats};
    }

    // One for each bone, within its parent.
    std::vector<rp_bone_transform> local_pose(
            rp_actor_id actor, std::vector<rp_bone_transform> storage = {}) const {
        return detail::list(std::move(storage), rp_client_local_pose, get(), actor);
    }

    // One for each bone, in actor space: from the feet, with z the way that the body faces. The
    // actor's `rotation` and `position` take that to the world.
    std::vector<rp_matrix4> model_pose(
            rp_actor_id actor, std::vector<rp_matrix4> storage = {}) const {
        return detail::list(std::move(storage), rp_client_model_pose, get(), actor);
    }

    // One for each joint, from a vertex to actor space.
    std::vector<rp_matrix4> skinning(
            rp_actor_id actor, std::vector<rp_matrix4> storage = {}) const {
        return detail::list(std::move(storage), rp_client_skinning, get(), actor);
    }

    // `point` may be NULL, for the way that it aims.
    Status look_at(rp_actor_id actor, const std::optional<rp_vector> &point) {
        return Status(rp_client_look_at(get(), actor, point ? &*point : nullptr));
    }

    // Scales its share of the budget and the distance at which it is posed in full. Default 1.
    Status set_significance(rp_actor_id actor, float factor) {
        return Status(rp_client_set_significance(get(), actor, factor));
    }

    // Makes it reel from a blow at a place, which changes that place's velocity by `impulse`. Of a
    // ragdoll, it stirs the limbs.
    Status push(rp_actor_id actor, rp_vector place, rp_vector impulse) {
        return Status(rp_client_push(get(), actor, place, impulse));
    }

    // Replaces a rig's control rig, on this client alone, with the text of a file for controls/.
    // After a mistake the old one stays, and rp_client_error gives the line, the column and the
    // cause.
    Status reload_control(rp_id rig, std::string_view text) {
        return Status(rp_client_reload_control(get(), rig, text.data(), text.size()));
    }

    // Gives rigs the faces of art/faces/, and lines their tracks in the client's present languages.
    // The client keeps what it needs until the next RP_RELOAD_DONE, rp_client_connect or call of
    // this. A mistake in a file is a problem of the art, and the rest is used.
    Status load_faces(rp_art *art) {
        return Status(rp_client_load_faces(get(), art));
    }

    // These two give what the last rp_client_pose made. An actor without a face gives
    // RP_ERROR_NO_SUCH_ACTOR, or 0. Names and their order hold for as long as the faces do.
    Result<rp_face_info> face(rp_actor_id actor) const {
        rp_face_info info{};
        rp_result code = rp_client_face(get(), actor, &info);
        return {code, info};
    }

    // These two give what the last rp_client_pose made. An actor without a face gives
    // RP_ERROR_NO_SUCH_ACTOR, or 0. Names and their order hold for as long as the faces do.
    std::vector<rp_morph_weight> morphs(
            rp_actor_id actor, std::vector<rp_morph_weight> storage = {}) const {
        return detail::list(std::move(storage), rp_client_morphs, get(), actor);
    }

    // A hint: takes a channel `share` of the way to `value`, both from 0 to 1, until the actor
    // leaves or faces are loaded again. A share of 0 ends it.
    Status override_face(rp_actor_id actor, Text channel, float value, float share) {
        return Status(rp_client_override_face(get(), actor, channel.c_str(), value, share));
    }

    // The path of a rig's model within the game's folder, or "". Opened as art, it has the rig's
    // bones and joints, in the same order.
    std::string_view rig_model(rp_id rig) const {
        return detail::view(rp_client_rig_model(get(), rig));
    }

    // Fits a model to a rig: each of its bones follows the rig's of the same name. `path` names the
    // file of the model's art that says how the others move; with NULL they stay at rest. `nodes`
    // are those of the model that are shown, and end with NULL; NULL stands for all.  Mistakes in
    // the file are among the art's problems, and their entries are left out. The outfit keeps
    // nothing of the art. It lasts until rp_client_remove_outfits, RP_RELOAD_DONE or
    // rp_client_connect.
    Result<rp_outfit_id> add_outfit(
            rp_id rig, const rp_art_model &model, Text path, const char *const *nodes) {
        rp_outfit_id outfit{};
        rp_result code = rp_client_add_outfit(get(), rig, &model, path.c_str(), nodes, &outfit);
        return {code, outfit};
    }

    // Also takes them off their wearers.
    Status remove_outfits() {
        return Status(rp_client_remove_outfits(get()));
    }

    // The rig's bones, and then the model's others.
    std::vector<rp_bone_info> outfit_bones(
            rp_outfit_id outfit, std::vector<rp_bone_info> storage = {}) const {
        return detail::list(std::move(storage), rp_client_outfit_bones, get(), outfit);
    }

    // A hint, which costs nothing to repeat. While an actor wears an outfit, rp_client_local_pose
    // and rp_client_model_pose give the outfit's bones, and rp_client_skinning the joints of its
    // model.
    Status wear(rp_actor_id actor, rp_outfit_id outfit) {
        return Status(rp_client_wear(get(), actor, outfit));
    }

    // A hint: whether its chains and sheets swing, as they do at first. A change fades over 0.2 s.
    Status set_cloth(rp_actor_id actor, bool is_on) {
        return Status(rp_client_set_cloth(get(), actor, is_on));
    }

    // Starts its chains and sheets again from its next pose, as for a cut. Teleports need no such
    // call.
    Status reset_cloth(rp_actor_id actor) {
        return Status(rp_client_reset_cloth(get(), actor));
    }

    // For all chains and sheets, until RP_RELOAD_DONE or rp_client_connect. At first there is none.
    Status set_wind(const rp_wind &wind) {
        return Status(rp_client_set_wind(get(), &wind));
    }

    // They hold until they are set again. The server is not told.
    Status set_languages(rp_languages languages) {
        languages.size = sizeof languages;
        return Status(rp_client_set_languages(get(), &languages));
    }

    // An actor's line, mood and gaze, as it is shown. Without a set of art, the line's texts are
    // empty.
    Result<rp_speech_info> speech(rp_art *art, rp_actor_id actor) const {
        rp_speech_info info{};
        rp_result code = rp_client_speech(get(), art, actor, &info);
        return {code, info};
    }

    // Where the player's body aims from. When control moves, it glides to the new body, so a camera
    // that hangs on it does not jump. RP_ERROR_NO_SUCH_ACTOR while the player has no body.
    Result<rp_vector> camera_anchor() const {
        rp_vector anchor{};
        rp_result code = rp_client_camera_anchor(get(), &anchor);
        return {code, anchor};
    }

    // As far as this client can tell: the server also tests tags that are hidden from it.
    std::vector<rp_prospect_info> prospects(std::vector<rp_prospect_info> storage = {}) const {
        return detail::list(std::move(storage), rp_client_prospects, get());
    }

    // How an actor in view is tied to others: riding, carrying or using one.
    Result<rp_control_info> control(rp_actor_id actor) const {
        rp_control_info info{};
        rp_result code = rp_client_control(get(), actor, &info);
        return {code, info};
    }

    // Predicted for the player's own body.
    Result<rp_condition_info> condition(rp_actor_id actor) const {
        rp_condition_info info{};
        rp_result code = rp_client_condition(get(), actor, &info);
        return {code, info};
    }

    // An actor's hit boxes as of the last update, in the order of its pawn's file. A shot that is
    // aimed at one of another's now is tested against it here. It needs no rp_client_pose.
    std::vector<rp_hit_box_info> hit_boxes(
            rp_actor_id actor, std::vector<rp_hit_box_info> storage = {}) {
        return detail::list(std::move(storage), rp_client_hit_boxes, get(), actor);
    }

    // How many sites and materials there are, and whether any site has changed.
    Result<rp_ruin_info> ruin() {
        rp_ruin_info info{};
        rp_result code = rp_client_ruin(get(), &info);
        return {code, info};
    }

    // `material` is below the ruin's `material_count`.
    Result<rp_material_info> material(uint32_t material) const {
        rp_material_info info{};
        rp_result code = rp_client_material(get(), material, &info);
        return {code, info};
    }

    // `site` is below the ruin's `site_count`.
    Result<rp_site_info> site(uint32_t site) {
        rp_site_info info{};
        rp_result code = rp_client_site(get(), site, &info);
        return {code, info};
    }

    // The sites whose revision is above that one, so all for 0. It takes time only for those.
    std::vector<uint32_t> changed_sites(uint32_t revision, std::vector<uint32_t> storage = {}) {
        return detail::list(std::move(storage), rp_client_changed_sites, get(), revision);
    }

    // The parts to draw at the site's pose.
    std::vector<uint32_t> standing_parts(uint32_t site, std::vector<uint32_t> storage = {}) {
        return detail::list(std::move(storage), rp_client_standing_parts, get(), site);
    }

    // The surface of one part, whether it stands, is in a piece or has crumbled.
    std::vector<rp_ruin_triangle> part_triangles(
            uint32_t site, uint32_t part, std::vector<rp_ruin_triangle> storage = {}) {
        return detail::list(std::move(storage), rp_client_part_triangles, get(), site, part);
    }

    // Every piece, moving or at rest.
    std::vector<rp_piece_info> pieces(std::vector<rp_piece_info> storage = {}) {
        return detail::list(std::move(storage), rp_client_pieces, get());
    }

    // All the debris that there is to draw.
    std::vector<rp_debris_info> debris(std::vector<rp_debris_info> storage = {}) {
        return detail::list(std::move(storage), rp_client_debris, get());
    }

    // Like rp_client_trace, but it meets the parts as they are shown, moving pieces too.
    Result<rp_part_hit> trace_part(rp_vector from, rp_vector to, float radius) {
        rp_part_hit hit{};
        rp_result code = rp_client_trace_part(get(), from, to, radius, &hit);
        return {code, hit};
    }

    // Which cutscene plays as of the last update, how far it is, and how the vote stands.
    Result<rp_staging_info> staging() const {
        rp_staging_info info{};
        rp_result code = rp_client_staging(get(), &info);
        return {code, info};
    }

    // The roles of the cutscene that plays. Returns how many there are.
    std::vector<rp_staging_role> staging_roles(std::vector<rp_staging_role> storage = {}) const {
        return detail::list(std::move(storage), rp_client_staging_roles, get());
    }

    // Votes to skip the cutscene that plays, or takes that vote back. While none plays it does
    // nothing. A spectator has no vote.
    Status vote_to_skip(bool wants_to_skip) {
        return Status(rp_client_vote_to_skip(get(), wants_to_skip));
    }

    // Leaves this player out of the count for the cutscene that plays, as a bot should be.
    Status abstain() {
        return Status(rp_client_abstain(get()));
    }

    // Those that are in flight, or lie waiting for their fuse.
    std::vector<rp_projectile_info> projectiles(
            std::vector<rp_projectile_info> storage = {}) const {
        return detail::list(std::move(storage), rp_client_projectiles, get());
    }

    // The beams and zones that there are, and the tracers and explosions of the last quarter
    // second. Finding where a beam ends may pose the bodies near it, once for an update.
    std::vector<rp_strike_info> strikes(std::vector<rp_strike_info> storage = {}) const {
        return detail::list(std::move(storage), rp_client_strikes, get());
    }

    // 0 while the player has none.
    rp_actor_id body() const {
        return rp_client_body(get());
    }

    // Every actor in view, the player's own body first.
    std::vector<rp_actor_info> actors(std::vector<rp_actor_info> storage = {}) const {
        return detail::list(std::move(storage), rp_client_actors, get());
    }

    // Every actor in view, the player's own body first.
    Result<rp_actor_info> actor(rp_actor_id actor) const {
        rp_actor_info info{};
        rp_result code = rp_client_actor(get(), actor, &info);
        return {code, info};
    }

    // Of any actor in view.
    Result<rp_server_place> server_place(rp_actor_id actor) const {
        rp_server_place place{};
        rp_result code = rp_client_server_place(get(), actor, &place);
        return {code, place};
    }

    // Of any pawn in the game.
    Result<rp_pawn_info> pawn(rp_id pawn) const {
        rp_pawn_info info{};
        rp_result code = rp_client_pawn(get(), pawn, &info);
        return {code, info};
    }

    // RP_ERROR_HIDDEN if this player may not see it.
    Result<rp_attribute_info> attribute(rp_actor_id actor, rp_id attribute) const {
        rp_attribute_info info{};
        rp_result code = rp_client_attribute(get(), actor, attribute, &info);
        return {code, info};
    }

    // Also true if the actor has a tag beneath this one.
    bool has_tag(rp_actor_id actor, rp_id tag) const {
        return rp_client_has_tag(get(), actor, tag);
    }

    // The tags that it owns, without their parents.
    std::vector<rp_id> tags(rp_actor_id actor, std::vector<rp_id> storage = {}) const {
        return detail::list(std::move(storage), rp_client_tags, get(), actor);
    }

    // One item for each instance, oldest first.
    std::vector<rp_effect_info> effects(
            rp_actor_id actor, std::vector<rp_effect_info> storage = {}) const {
        return detail::list(std::move(storage), rp_client_effects, get(), actor);
    }

    // The abilities that it is running.
    std::vector<rp_id> running(rp_actor_id actor, std::vector<rp_id> storage = {}) const {
        return detail::list(std::move(storage), rp_client_running, get(), actor);
    }

    // Those that are granted, in order of name.
    std::vector<rp_ability_info> abilities(std::vector<rp_ability_info> storage = {}) const {
        return detail::list(std::move(storage), rp_client_abilities, get());
    }

    // Could it start now? The reason is RP_REASON_NONE if so. Changes nothing.
    rp_obstacle obstacle(rp_id ability) const {
        return rp_client_obstacle(get(), ability);
    }

    // Of any ability in the game. It reads the steps each time, so keep the answer.
    Result<rp_ability_traits> ability_traits(rp_id ability) const {
        rp_ability_traits traits{};
        rp_result code = rp_client_ability_traits(get(), ability, &traits);
        return {code, traits};
    }

    // The level's fixed surfaces, in the world. riposte/ruins.h has what can be broken.
    std::vector<rp_triangle> level(std::vector<rp_triangle> storage = {}) const {
        return detail::list(std::move(storage), rp_client_level, get());
    }

    // The name of its file in levels/, or "".
    std::string_view level_name() const {
        return detail::view(rp_client_level_name(get()));
    }

    // How far along the line a sphere first touches the level, from 0 up to 1; exactly 1 if it does
    // not. A radius of 0 makes it a ray.
    float trace(rp_vector from, rp_vector to, float radius) const {
        return rp_client_trace(get(), from, to, radius);
    }

    // This client's own player; 0 unless it is playing.
    rp_player_id player() const {
        return rp_client_player(get());
    }

    // Best first, and without spectators.
    std::vector<rp_player_info> players(std::vector<rp_player_info> storage = {}) const {
        return detail::list(std::move(storage), rp_client_players, get());
    }

    // RP_EVENT_MATCH tells of each change of its phase.
    Result<rp_match_info> match() const {
        rp_match_info info{};
        rp_result code = rp_client_match(get(), &info);
        return {code, info};
    }

    // RP_EVENT_MODE tells of each change but those of this player's own lives, which follow its
    // deaths.
    Result<rp_mode_info> mode() const {
        rp_mode_info info{};
        rp_result code = rp_client_mode(get(), &info);
        return {code, info};
    }

    // The teams that players can be on in this session; none if each plays alone. Returns how many
    // there are.
    std::vector<rp_id> open_teams(std::vector<rp_id> storage = {}) const {
        return detail::list(std::move(storage), rp_client_open_teams, get());
    }

    // False if the server plays no replay, or has yet to say so; that comes soon after connecting.
    std::optional<rp_playback_info> playback() const {
        rp_playback_info info{};
        bool is_there = rp_client_playback(get(), &info);
        return is_there ? std::make_optional(info) : std::nullopt;
    }

    // Each asks the server, whose answer then shows in rp_client_playback. Where that gives false,
    // these give RP_ERROR_ARGUMENT.
    Status playback_pause(bool is_paused) {
        return Status(rp_client_playback_pause(get(), is_paused));
    }

    // Each asks the server, whose answer then shows in rp_client_playback. Where that gives false,
    // these give RP_ERROR_ARGUMENT.
    Status playback_speed(float speed) {
        return Status(rp_client_playback_speed(get(), speed));
    }

    // Each asks the server, whose answer then shows in rp_client_playback. Where that gives false,
    // these give RP_ERROR_ARGUMENT.
    Status playback_seek(double seconds) {
        return Status(rp_client_playback_seek(get(), seconds));
    }

    // RP_EVENT_PROFILE tells of each change. In a game without progression, it stays at level 1.
    Result<rp_profile_info> profile() const {
        rp_profile_info profile{};
        rp_result code = rp_client_profile(get(), &profile);
        return {code, profile};
    }

    // The game's, in the order of its file. With a pawn, only those that apply to it; with 0, all.
    std::vector<rp_loadout_info> loadouts(
            rp_id pawn, std::vector<rp_loadout_info> storage = {}) const {
        return detail::list(std::move(storage), rp_client_loadouts, get(), pawn);
    }

    // Sends the game's first message that does choose_loadout; "" chooses none. RP_EVENT_PROFILE or
    // RP_EVENT_MESSAGE_REFUSED follows.
    Status choose_loadout(Text name) {
        return Status(rp_client_choose_loadout(get(), name.c_str()));
    }

    // Of any actor in view. rp_client_pose gives its limbs.
    Result<rp_ragdoll_info> ragdoll(rp_actor_id actor) const {
        rp_ragdoll_info info{};
        rp_result code = rp_client_ragdoll(get(), actor, &info);
        return {code, info};
    }

    // For a game whose lobby needs_ready. It lapses when a match ends. Not for a spectator.
    Status set_ready(bool is_ready) {
        return Status(rp_client_set_ready(get(), is_ready));
    }

    // Whether the server has let this client in to watch. It then has no body and no team, and
    // knows of actors only what everyone may.
    bool is_spectator() const {
        return rp_client_is_spectator(get());
    }

    // Only a spectator knows of any. It is among them.
    std::vector<rp_player_info> spectators(std::vector<rp_player_info> storage = {}) const {
        return detail::list(std::move(storage), rp_client_spectators, get());
    }

    // These choose the actors that a spectator is sent: those within the game's view distance of a
    // player or of a place, or all, as at first. Each may be called every frame.
    Status follow(rp_player_id player) {
        return Status(rp_client_follow(get(), player));
    }

    // These choose the actors that a spectator is sent: those within the game's view distance of a
    // player or of a place, or all, as at first. Each may be called every frame.
    Status roam(rp_vector place) {
        return Status(rp_client_roam(get(), place));
    }

    // These choose the actors that a spectator is sent: those within the game's view distance of a
    // player or of a place, or all, as at first. Each may be called every frame.
    Status watch_all() {
        return Status(rp_client_watch_all(get()));
    }

    // Whether the connection has dropped, and the client is trying to resume. It is RP_PLAYING
    // meanwhile: what it shows stands still, presses wait, and rp_client_send gives RP_ERROR_BUSY.
    bool is_resuming() const {
        return rp_client_is_resuming(get());
    }

    // Those that hold now, or are about to.
    std::vector<rp_bubble_info> bubbles(std::vector<rp_bubble_info> storage = {}) const {
        return detail::list(std::move(storage), rp_client_bubbles, get());
    }

    // How fast time runs at a place: 1 outside every bubble. For particles, sound and the like.
    float time_scale_at(rp_vector place) const {
        return rp_client_time_scale_at(get(), place);
    }

    // How fast an actor's clock runs as it is shown, with any `time_scale` or hit stop. Of another
    // actor that has no rig, only the bubbles are known. 0 if the actor is not shown.
    float time_scale_of(rp_actor_id actor) const {
        return rp_client_time_scale_of(get(), actor);
    }

    // What the player's body carries, as predicted: the right hand's slots, and then the left's.
    std::vector<rp_weapon_info> weapons(std::vector<rp_weapon_info> storage = {}) const {
        return detail::list(std::move(storage), rp_client_weapons, get());
    }

    // Of any actor in view. 0 if the hand is empty.
    rp_id held_weapon(rp_actor_id actor, rp_hand hand) const {
        return rp_client_held_weapon(get(), actor, hand);
    }

    // Where the muzzle of that weapon is shown. One on a bone follows the last rp_client_pose;
    // without a pose it is where the actor's aim starts.
    Result<rp_vector> muzzle(rp_actor_id actor, rp_hand hand) const {
        rp_vector place{};
        rp_result code = rp_client_muzzle(get(), actor, hand, &place);
        return {code, place};
    }

    // The best of the actors that the ability's first targeting step would accept now, or 0. Give
    // it as the `target` of rp_input, or to rp_client_activate: the step takes no other.
    rp_actor_id pick_target(rp_id ability) const {
        return rp_client_pick_target(get(), ability);
    }

    // Of the player's body, as predicted.
    Result<rp_targeting_info> targeting() const {
        rp_targeting_info info{};
        rp_result code = rp_client_targeting(get(), &info);
        return {code, info};
    }

    // Why the last call that failed did so. The text holds until the next call.
    Status error_code() const {
        return Status(rp_client_error_code(get()));
    }

    // Why the last call that failed did so. The text holds until the next call.
    std::string_view error() const {
        return detail::view(rp_client_error(get()));
    }

    // Begins to join "A.B.C.D:PORT" or "localhost:PORT". RP_EVENT_CONNECTED or
    // RP_EVENT_DISCONNECTED follows. A client that is disconnected may connect again.
    Status connect(Text address) {
        return Status(rp_client_connect(get(), address.c_str()));
    }

    // Like rp_client_connect, with a connect token, to a session by name, or to watch.
    Status join(rp_join_options options) {
        options.size = sizeof options;
        return Status(rp_client_join(get(), &options));
    }

    // Tells the server that the player has left. It does nothing if the client is disconnected.
    void disconnect() {
        rp_client_disconnect(get());
    }

    // How far joining has come.
    rp_connection connection() const {
        return rp_client_connection(get());
    }

    // Receives, predicts the ticks that are due, and sends. Call it every frame, with the time on
    // any clock that never goes back. After a pause of up to ten seconds, it catches up by itself.
    Status update(double now_seconds) {
        return Status(rp_client_update(get(), now_seconds));
    }

    // Stands until it is set again. Values beyond their range are clamped, and NaN is refused. The
    // server tests hits against the others as they are shown at this call, or at a press.
    Status set_input(const rp_input &input) {
        return Status(rp_client_set_input(get(), &input));
    }

    // Each takes effect in the next tick, in order and exactly once, however short the tap. Eight
    // fit in a tick and the rest follow. RP_ERROR_BUSY means that 64 are waiting for the server.
    Status press(rp_id button) {
        return Status(rp_client_press(get(), button));
    }

    // Each takes effect in the next tick, in order and exactly once, however short the tap. Eight
    // fit in a tick and the rest follow. RP_ERROR_BUSY means that 64 are waiting for the server.
    Status release(rp_id button) {
        return Status(rp_client_release(get(), button));
    }

    // `what` is an ability, or a tag, which tries every ability that has it. `target` may be 0.
    Status activate(rp_id what, rp_actor_id target = 0) {
        return Status(rp_client_activate(get(), what, target));
    }

    // Sends one of the game's reliable messages, with up to 512 bytes. RP_EVENT_MESSAGE or
    // RP_EVENT_MESSAGE_REFUSED answers it.
    Status send(rp_id message, std::string_view bytes) {
        return Status(rp_client_send(get(), message, bytes.data(), bytes.size()));
    }

    // Measures of the connection, as of the last update.
    Result<rp_link_stats> stats() const {
        rp_link_stats stats{};
        rp_result code = rp_client_stats(get(), &stats);
        return {code, stats};
    }

    // May be called at any time. Packets move only within rp_client_update.
    Status impair(rp_impairment impairment) {
        impairment.size = sizeof impairment;
        return Status(rp_client_impair(get(), &impairment));
    }
};

class ArtCalls : public Owner<rp_art, rp_art_destroy> {
  public:
    using Owner::Owner;

    // Copies a file in, in the place of one with the same path.
    Status add(Text path, std::string_view bytes) {
        return Status(rp_art_add(get(), path.c_str(), bytes.data(), bytes.size()));
    }

    // RP_ERROR_MEMORY once its allocator has failed, RP_ERROR_HANDLE, or else RP_OK.
    Status status() const {
        return Status(rp_art_status(get()));
    }

    // Reads a file as those of the rules are read: UTF-8 or UTF-16, with comments and trailing
    // commas. NULL if there is no such file, or after a problem with its syntax.
    Datum json(Text path) {
        return Datum(rp_art_json(get(), path.c_str()));
    }

    // These two give the value if it is of that kind, else NULL. `keys` ends with NULL and lists
    // those that the object may have, besides "about"; if it is NULL, any will do. `noun` names the
    // object.
    Datum list(const rp_datum *datum) {
        return Datum(rp_art_list(get(), datum));
    }

    // These two give the value if it is of that kind, else NULL. `keys` ends with NULL and lists
    // those that the object may have, besides "about"; if it is NULL, any will do. `noun` names the
    // object.
    Datum object(const rp_datum *datum, Text noun, const char *const *keys) {
        return Datum(rp_art_object(get(), datum, noun.c_str(), keys));
    }

    // As rp_datum_member, with a problem if the object lacks it.
    Datum require(const rp_datum *object, Text key) {
        return Datum(rp_art_require(get(), object, key.c_str()));
    }

    // Each of these five reads a value of its type. A number must be within the range, inclusive.
    bool flag(const rp_datum *datum, bool fallback) {
        return rp_art_flag(get(), datum, fallback);
    }

    // Each of these five reads a value of its type. A number must be within the range, inclusive.
    std::string_view text(const rp_datum *datum, Text fallback) {
        return detail::view(rp_art_text(get(), datum, fallback.c_str()));
    }

    // Each of these five reads a value of its type. A number must be within the range, inclusive.
    float number(const rp_datum *datum, float minimum, float maximum, float fallback) {
        return rp_art_number(get(), datum, minimum, maximum, fallback);
    }

    // Each of these five reads a value of its type. A number must be within the range, inclusive.
    uint32_t whole(const rp_datum *datum, uint32_t minimum, uint32_t maximum, uint32_t fallback) {
        return rp_art_whole(get(), datum, minimum, maximum, fallback);
    }

    // Each of these five reads a value of its type. A number must be within the range, inclusive.
    rp_vector vector(const rp_datum *datum, rp_vector fallback) {
        return rp_art_vector(get(), datum, fallback);
    }

    // "#rrggbb" gives 0xRRGGBB.
    uint32_t colour(const rp_datum *datum, uint32_t fallback) {
        return rp_art_colour(get(), datum, fallback);
    }

    // The index of the string among `words`, which end with NULL.
    uint32_t choice(const rp_datum *datum, const char *const *words, uint32_t fallback) {
        return rp_art_choice(get(), datum, words, fallback);
    }

    // Adds a problem of the frontend's own, at the place of a value.
    void complain(const rp_datum *datum, Text cause) {
        rp_art_complain(get(), datum, cause.c_str());
    }

    // The same, of a whole file.
    void complain_of_file(Text path, Text cause) {
        rp_art_complain_of_file(get(), path.c_str(), cause.c_str());
    }

    // A function of the direction alone, so time may jump. Each file is read once. One that is
    // missing or wrong is a problem of the art, and gives the default.
    Result<rp_face_info> face(rp_face_direction direction) {
        direction.size = sizeof direction;
        rp_face_info info{};
        rp_result code = rp_art_face(get(), &direction, &info);
        return {code, info};
    }

    // The morphs of a description, which may be NULL, for channels that the caller may have
    // changed.
    std::vector<rp_morph_weight> face_morphs(
            Text face, const rp_face_info &info, std::vector<rp_morph_weight> storage = {}) {
        return detail::list(std::move(storage), rp_art_face_morphs, get(), face.c_str(), &info);
    }

    // Reads a .gltf or .glb file, once. NULL after a problem; that of a missing file is at the
    // place of `named_at`, which may be NULL. The model lasts until the art is destroyed.
    Model open_model(Text path, const rp_datum *named_at = nullptr) {
        return Model(rp_art_open_model(get(), path.c_str(), named_at));
    }

    // By the line's name. Only the first call for a line and its languages reads any file.
    Result<rp_line_art> line(Text line, rp_languages languages) {
        languages.size = sizeof languages;
        rp_line_art found{};
        rp_result code = rp_art_line(get(), line.c_str(), &languages, &found);
        return {code, found};
    }

    // Reads the files of a folder such as "art/cutscenes/opening", and its roles' models, once.
    // NULL after a mistake in those files, which is a problem of the art. It lasts as long as the
    // art.
    Cutscene open_cutscene(Text folder) {
        return Cutscene(rp_art_open_cutscene(get(), folder.c_str()));
    }
};

} // namespace detail
} // namespace riposte

#endif

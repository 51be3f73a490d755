// The public functions that take a handle first, each with its parameters and the arguments that it
// passes on. They are defined by entry_list.c, and their inner functions are declared here.
#ifndef RP_SDK_ENTRY_LIST_H
#define RP_SDK_ENTRY_LIST_H

#include "riposte/cutscenes.h"
#include "riposte/director.h"

typedef struct rp_inner_context rp_inner_context;
typedef struct rp_inner_client rp_inner_client;
typedef struct rp_inner_art rp_inner_art;
typedef struct rp_inner_director rp_inner_director;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and lists.
// clang-format off
#define RP_CLIENT_ENTRIES(VALUE, RESULT, VOID, subject, self) \
    RESULT(client_connect, (subject *handle, const char *address), (self, address)) \
    RESULT(client_join, (subject *handle, const rp_join_options *options), (self, options)) \
    RESULT(client_join_link, (subject *handle, const rp_link *link), (self, link)) \
    VOID(client_disconnect, (subject *handle), (self)) \
    VALUE(rp_connection, client_connection, (const subject *handle), (self)) \
    RESULT(client_update, (subject *handle, double now_seconds), (self, now_seconds)) \
    RESULT(client_set_input, (subject *handle, const rp_input *input), (self, input)) \
    RESULT(client_press, (subject *handle, rp_id button), (self, button)) \
    RESULT(client_release, (subject *handle, rp_id button), (self, button)) \
    RESULT(client_activate, (subject *handle, rp_id what, rp_actor_id target), \
        (self, what, target)) \
    RESULT(client_send, (subject *handle, rp_id message, const void *bytes, size_t size), \
        (self, message, bytes, size)) \
    RESULT(client_stats, (const subject *handle, rp_link_stats *stats), (self, stats)) \
    RESULT(client_impair, (subject *handle, const rp_impairment *impairment), (self, impairment)) \
    RESULT(client_camera_anchor, (const subject *handle, rp_vector *anchor), (self, anchor)) \
    VALUE(size_t, client_prospects, (const subject *handle, rp_prospect_info *prospects, \
        size_t capacity), (self, prospects, capacity)) \
    RESULT(client_control, (const subject *handle, rp_actor_id actor, rp_control_info *info), \
        (self, actor, info)) \
    RESULT(client_speech, (const subject *handle, rp_art *art, rp_actor_id actor, \
        rp_speech_info *info), (self, art, actor, info)) \
    RESULT(client_condition, (const subject *handle, rp_actor_id actor, rp_condition_info *info), \
        (self, actor, info)) \
    VALUE(size_t, client_hit_boxes, (subject *handle, rp_actor_id actor, rp_hit_box_info *boxes, \
        size_t capacity), (self, actor, boxes, capacity)) \
    RESULT(client_aim_at, (const subject *handle, rp_vector point, float *yaw, float *pitch), \
        (self, point, yaw, pitch)) \
    VALUE(const char *, client_rig_model, (const subject *handle, rp_id rig), (self, rig)) \
    RESULT(client_staging, (const subject *handle, rp_staging_info *info), (self, info)) \
    VALUE(size_t, client_staging_roles, (const subject *handle, rp_staging_role *roles, \
        size_t capacity), (self, roles, capacity)) \
    RESULT(client_vote_to_skip, (subject *handle, bool wants_to_skip), (self, wants_to_skip)) \
    RESULT(client_abstain, (subject *handle), (self)) \
    RESULT(client_mode, (const subject *handle, rp_mode_info *info), (self, info)) \
    VALUE(size_t, client_open_teams, (const subject *handle, rp_id *teams, size_t capacity), \
        (self, teams, capacity)) \
    VALUE(bool, client_playback, (const subject *handle, rp_playback_info *info), (self, info)) \
    RESULT(client_playback_pause, (subject *handle, bool is_paused), (self, is_paused)) \
    RESULT(client_playback_speed, (subject *handle, float speed), (self, speed)) \
    RESULT(client_playback_seek, (subject *handle, double seconds), (self, seconds)) \
    VALUE(size_t, client_bones, (const subject *handle, rp_id rig, rp_bone_info *bones, \
        size_t capacity), (self, rig, bones, capacity)) \
    VALUE(size_t, client_clips, (const subject *handle, rp_actor_id actor, rp_clip_info *clips, \
        size_t capacity), (self, actor, clips, capacity)) \
    RESULT(client_profile, (const subject *handle, rp_profile_info *profile), (self, profile)) \
    VALUE(size_t, client_loadouts, (const subject *handle, rp_id pawn, rp_loadout_info *loadouts, \
        size_t capacity), (self, pawn, loadouts, capacity)) \
    RESULT(client_choose_loadout, (subject *handle, const char *name), (self, name)) \
    RESULT(client_ragdoll, (const subject *handle, rp_actor_id actor, rp_ragdoll_info *info), \
        (self, actor, info)) \
    RESULT(client_ruin, (subject *handle, rp_ruin_info *info), (self, info)) \
    RESULT(client_material, (const subject *handle, uint32_t material, rp_material_info *info), \
        (self, material, info)) \
    RESULT(client_site, (subject *handle, uint32_t site, rp_site_info *info), (self, site, info)) \
    VALUE(size_t, client_changed_sites, (subject *handle, uint32_t revision, uint32_t *sites, \
        size_t capacity), (self, revision, sites, capacity)) \
    VALUE(size_t, client_standing_parts, (subject *handle, uint32_t site, uint32_t *parts, \
        size_t capacity), (self, site, parts, capacity)) \
    VALUE(size_t, client_part_triangles, (subject *handle, uint32_t site, uint32_t part, \
        rp_ruin_triangle *triangles, size_t capacity), (self, site, part, triangles, capacity)) \
    VALUE(size_t, client_pieces, (subject *handle, rp_piece_info *pieces, size_t capacity), \
        (self, pieces, capacity)) \
    RESULT(client_trace_part, (subject *handle, rp_vector from, rp_vector to, float radius, \
        rp_part_hit *hit), (self, from, to, radius, hit)) \
    RESULT(client_set_ready, (subject *handle, bool is_ready), (self, is_ready)) \
    VALUE(bool, client_is_spectator, (const subject *handle), (self)) \
    VALUE(size_t, client_spectators, (const subject *handle, rp_player_info *spectators, \
        size_t capacity), (self, spectators, capacity)) \
    RESULT(client_follow, (subject *handle, rp_player_id player), (self, player)) \
    RESULT(client_roam, (subject *handle, rp_vector place), (self, place)) \
    RESULT(client_watch_all, (subject *handle), (self)) \
    VALUE(bool, client_is_resuming, (const subject *handle), (self)) \
    VALUE(size_t, client_bubbles, (const subject *handle, rp_bubble_info *bubbles, \
        size_t capacity), (self, bubbles, capacity)) \
    VALUE(float, client_time_scale_at, (const subject *handle, rp_vector place), (self, place)) \
    VALUE(float, client_time_scale_of, (const subject *handle, rp_actor_id actor), (self, actor)) \
    VALUE(size_t, client_projectiles, (const subject *handle, rp_projectile_info *projectiles, \
        size_t capacity), (self, projectiles, capacity)) \
    VALUE(size_t, client_strikes, (const subject *handle, rp_strike_info *strikes, \
        size_t capacity), (self, strikes, capacity)) \
    VALUE(rp_id, client_find, (const subject *handle, rp_kind kind, const char *name), \
        (self, kind, name)) \
    VALUE(size_t, client_ids, (const subject *handle, rp_kind kind, rp_id *ids, size_t capacity), \
        (self, kind, ids, capacity)) \
    VALUE(const char *, client_name, (const subject *handle, rp_id id), (self, id)) \
    VALUE(bool, client_tag_matches, (const subject *handle, rp_id tag, rp_id wanted), \
        (self, tag, wanted)) \
    VALUE(size_t, client_weapons, (const subject *handle, rp_weapon_info *weapons, \
        size_t capacity), (self, weapons, capacity)) \
    VALUE(rp_id, client_held_weapon, (const subject *handle, rp_actor_id actor, rp_hand hand), \
        (self, actor, hand)) \
    RESULT(client_muzzle, (const subject *handle, rp_actor_id actor, rp_hand hand, \
        rp_vector *place), (self, actor, hand, place)) \
    VALUE(rp_actor_id, client_pick_target, (const subject *handle, rp_id ability), \
        (self, ability)) \
    RESULT(client_targeting, (const subject *handle, rp_targeting_info *info), (self, info)) \
    VALUE(rp_actor_id, client_body, (const subject *handle), (self)) \
    VALUE(size_t, client_actors, (const subject *handle, rp_actor_info *actors, size_t capacity), \
        (self, actors, capacity)) \
    RESULT(client_actor, (const subject *handle, rp_actor_id actor, rp_actor_info *info), \
        (self, actor, info)) \
    RESULT(client_pawn, (const subject *handle, rp_id pawn, rp_pawn_info *info), \
        (self, pawn, info)) \
    RESULT(client_attribute, (const subject *handle, rp_actor_id actor, rp_id attribute, \
        rp_attribute_info *info), (self, actor, attribute, info)) \
    VALUE(bool, client_has_tag, (const subject *handle, rp_actor_id actor, rp_id tag), \
        (self, actor, tag)) \
    VALUE(size_t, client_tags, (const subject *handle, rp_actor_id actor, rp_id *tags, \
        size_t capacity), (self, actor, tags, capacity)) \
    VALUE(size_t, client_effects, (const subject *handle, rp_actor_id actor, \
        rp_effect_info *effects, size_t capacity), (self, actor, effects, capacity)) \
    VALUE(size_t, client_running, (const subject *handle, rp_actor_id actor, rp_id *abilities, \
        size_t capacity), (self, actor, abilities, capacity)) \
    VALUE(size_t, client_abilities, (const subject *handle, rp_ability_info *abilities, \
        size_t capacity), (self, abilities, capacity)) \
    VALUE(rp_obstacle, client_obstacle, (const subject *handle, rp_id ability), (self, ability)) \
    RESULT(client_ability_traits, (const subject *handle, rp_id ability, \
        rp_ability_traits *traits), (self, ability, traits)) \
    VALUE(size_t, client_level, (const subject *handle, rp_triangle *triangles, size_t capacity), \
        (self, triangles, capacity)) \
    VALUE(const char *, client_level_name, (const subject *handle), (self)) \
    VALUE(float, client_trace, (const subject *handle, rp_vector from, rp_vector to, \
        float radius), (self, from, to, radius)) \
    VALUE(rp_player_id, client_player, (const subject *handle), (self)) \
    VALUE(size_t, client_players, (const subject *handle, rp_player_info *players, \
        size_t capacity), (self, players, capacity)) \
    RESULT(client_match, (const subject *handle, rp_match_info *info), (self, info))

// A build without display extras refuses the rest: see base/display.h.
#define RP_CLIENT_DISPLAY_ENTRIES(VALUE, RESULT, VOID, subject, self) \
    RESULT(client_server_place, (const subject *handle, rp_actor_id actor, \
        rp_server_place *place), (self, actor, place)) \
    RESULT(client_fetch_art, (subject *handle), (self)) \
    RESULT(client_set_languages, (subject *handle, const rp_languages *languages), \
        (self, languages)) \
    VALUE(size_t, client_vertices, (const subject *handle, rp_id rig, rp_vertex *vertices, \
        size_t capacity), (self, rig, vertices, capacity)) \
    VALUE(size_t, client_indices, (const subject *handle, rp_id rig, uint32_t *indices, \
        size_t capacity), (self, rig, indices, capacity)) \
    RESULT(client_pose, (subject *handle, const rp_posing_options *options, \
        rp_posing_stats *stats), (self, options, stats)) \
    VALUE(size_t, client_local_pose, (const subject *handle, rp_actor_id actor, \
        rp_bone_transform *transforms, size_t capacity), (self, actor, transforms, capacity)) \
    VALUE(size_t, client_model_pose, (const subject *handle, rp_actor_id actor, \
        rp_matrix4 *matrices, size_t capacity), (self, actor, matrices, capacity)) \
    VALUE(size_t, client_skinning, (const subject *handle, rp_actor_id actor, \
        rp_matrix4 *matrices, size_t capacity), (self, actor, matrices, capacity)) \
    RESULT(client_set_significance, (subject *handle, rp_actor_id actor, float factor), \
        (self, actor, factor)) \
    RESULT(client_look_at, (subject *handle, rp_actor_id actor, const rp_vector *point), \
        (self, actor, point)) \
    RESULT(client_push, (subject *handle, rp_actor_id actor, rp_vector place, rp_vector impulse), \
        (self, actor, place, impulse)) \
    RESULT(client_reload_control, (subject *handle, rp_id rig, const char *text, size_t size), \
        (self, rig, text, size)) \
    RESULT(client_load_faces, (subject *handle, rp_art *art), (self, art)) \
    RESULT(client_face, (const subject *handle, rp_actor_id actor, rp_face_info *info), \
        (self, actor, info)) \
    VALUE(size_t, client_morphs, (const subject *handle, rp_actor_id actor, \
        rp_morph_weight *morphs, size_t capacity), (self, actor, morphs, capacity)) \
    RESULT(client_override_face, (subject *handle, rp_actor_id actor, const char *channel, \
        float value, float share), (self, actor, channel, value, share)) \
    RESULT(client_add_outfit, (subject *handle, rp_id rig, const rp_art_model *model, \
        const char *path, const char *const *nodes, rp_outfit_id *outfit), \
        (self, rig, model, path, nodes, outfit)) \
    RESULT(client_remove_outfits, (subject *handle), (self)) \
    VALUE(size_t, client_outfit_bones, (const subject *handle, rp_outfit_id outfit, \
        rp_bone_info *bones, size_t capacity), (self, outfit, bones, capacity)) \
    RESULT(client_wear, (subject *handle, rp_actor_id actor, rp_outfit_id outfit), \
        (self, actor, outfit)) \
    RESULT(client_set_cloth, (subject *handle, rp_actor_id actor, bool is_on), \
        (self, actor, is_on)) \
    RESULT(client_reset_cloth, (subject *handle, rp_actor_id actor), (self, actor)) \
    RESULT(client_set_wind, (subject *handle, const rp_wind *wind), (self, wind)) \
    VALUE(size_t, client_debris, (subject *handle, rp_debris_info *debris, size_t capacity), \
        (self, debris, capacity))

#define RP_ART_ENTRIES(VALUE, RESULT, VOID, subject, self) \
    RESULT(art_add, (subject *handle, const char *path, const void *bytes, size_t size), \
        (self, path, bytes, size)) \
    VALUE(const void *, art_file, (const subject *handle, const char *path, size_t *size), \
        (self, path, size)) \
    VALUE(const char *, art_next_problem, (subject *handle), (self)) \
    VALUE(const rp_datum *, art_json, (subject *handle, const char *path), (self, path)) \
    VALUE(const rp_datum *, art_list, (subject *handle, const rp_datum *datum), (self, datum)) \
    VALUE(const rp_datum *, art_object, (subject *handle, const rp_datum *datum, \
        const char *noun, const char *const *keys), (self, datum, noun, keys)) \
    VALUE(const rp_datum *, art_require, (subject *handle, const rp_datum *object, \
        const char *key), (self, object, key)) \
    VALUE(bool, art_flag, (subject *handle, const rp_datum *datum, bool fallback), \
        (self, datum, fallback)) \
    VALUE(const char *, art_text, (subject *handle, const rp_datum *datum, const char *fallback), \
        (self, datum, fallback)) \
    VALUE(float, art_number, (subject *handle, const rp_datum *datum, float minimum, \
        float maximum, float fallback), (self, datum, minimum, maximum, fallback)) \
    VALUE(uint32_t, art_whole, (subject *handle, const rp_datum *datum, uint32_t minimum, \
        uint32_t maximum, uint32_t fallback), (self, datum, minimum, maximum, fallback)) \
    VALUE(rp_vector, art_vector, (subject *handle, const rp_datum *datum, rp_vector fallback), \
        (self, datum, fallback)) \
    VALUE(uint32_t, art_colour, (subject *handle, const rp_datum *datum, uint32_t fallback), \
        (self, datum, fallback)) \
    VALUE(uint32_t, art_choice, (subject *handle, const rp_datum *datum, \
        const char *const *words, uint32_t fallback), (self, datum, words, fallback)) \
    RESULT(art_line, (subject *handle, const char *line, const rp_languages *languages, \
        rp_line_art *found), (self, line, languages, found)) \
    VOID(art_complain, (subject *handle, const rp_datum *datum, const char *cause), \
        (self, datum, cause)) \
    VOID(art_complain_of_file, (subject *handle, const char *path, const char *cause), \
        (self, path, cause)) \
    RESULT(art_face, (subject *handle, const rp_face_direction *direction, rp_face_info *info), \
        (self, direction, info)) \
    VALUE(size_t, art_face_morphs, (subject *handle, const char *face, const rp_face_info *info, \
        rp_morph_weight *morphs, size_t capacity), (self, face, info, morphs, capacity)) \
    VALUE(const rp_cutscene *, art_open_cutscene, (subject *handle, const char *folder), \
        (self, folder)) \
    VALUE(const rp_art_model *, art_open_model, (subject *handle, const char *path, \
        const rp_datum *named_at), (self, path, named_at))

#define RP_DIRECTOR_ENTRIES(RESULT, VOID, subject, self) \
    VOID(director_hear, (subject *handle, const rp_event *event), (self, event)) \
    RESULT(director_update, (subject *handle, rp_actor_id body, float frame_seconds, \
        const rp_director_view *play, rp_director_view *shown), \
        (self, body, frame_seconds, play, shown))
// clang-format on

#define RP_INNER_VALUE(type, name, parameters, arguments) type rp_inner_##name parameters;
#define RP_INNER_RESULT(...) RP_INNER_VALUE(rp_result, __VA_ARGS__)
#define RP_INNER_VOID(...) RP_INNER_VALUE(void, __VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)

RP_CLIENT_ENTRIES(RP_INNER_VALUE, RP_INNER_RESULT, RP_INNER_VOID, rp_inner_client, handle)
RP_ART_ENTRIES(RP_INNER_VALUE, RP_INNER_RESULT, RP_INNER_VOID, rp_inner_art, handle)
RP_CLIENT_DISPLAY_ENTRIES(RP_INNER_VALUE, RP_INNER_RESULT, RP_INNER_VOID, rp_inner_client, handle)
RP_DIRECTOR_ENTRIES(RP_INNER_RESULT, RP_INNER_VOID, rp_inner_director, handle)

#endif

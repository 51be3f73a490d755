# Generated from the C headers by client_sdk/bindings/generate.py. Do not edit.
"""The C structs, for use with `riposte.library()`."""

import ctypes as c
from typing import Any

RP_VERSION_MAJOR = 0
RP_VERSION_MINOR = 1
RP_VERSION_PATCH = 0
RP_ABI_VERSION = 0
RP_AT_REST = -1
RP_NO_ROLE = -1
RP_MAX_POSING_THREADS = 32
RP_MAX_FACE_CHANNELS = 32
RP_MAX_FACE_MORPHS = 128
RP_KILL_ASSISTS = 4
RP_LINK_MAX_PACKET_BYTES = 1140
RP_ADDRESS_BYTES = 64
RP_INPUT_WANTS_HIT_TESTS = 1
RP_INPUT_HOLDS_MOMENT = 2


class rp_version_info(c.Structure):
    _fields_ = [
        ("major", c.c_uint32),
        ("minor", c.c_uint32),
        ("patch", c.c_uint32),
        ("abi", c.c_uint32),
        ("protocol", c.c_uint32),
        ("rules", c.c_uint32),
        ("features", c.c_uint32),
        ("reserved", c.c_uint32 * 9),
    ]


class rp_vector(c.Structure):
    _fields_ = [
        ("x", c.c_float),
        ("y", c.c_float),
        ("z", c.c_float),
    ]


class rp_obstacle(c.Structure):
    _fields_ = [
        ("reason", c.c_uint32),
        ("culprit", c.c_uint32),
    ]


class rp_matrix4(c.Structure):
    _fields_ = [
        ("values", c.c_float * 16),
    ]


class rp_bone_transform(c.Structure):
    _fields_ = [
        ("translation", rp_vector),
        ("rotation", c.c_float * 4),
        ("scale", rp_vector),
    ]


class rp_bone_info(c.Structure):
    _fields_ = [
        ("name", c.c_char_p),
        ("role", c.c_char_p),
        ("parent", c.c_int32),
        ("node", c.c_uint32),
        ("is_hit_bone", c.c_bool),
        ("reserved", c.c_uint32 * 7),
    ]


class rp_vertex(c.Structure):
    _fields_ = [
        ("position", rp_vector),
        ("normal", rp_vector),
        ("colour", c.c_uint8 * 4),
        ("joints", c.c_uint16 * 4),
        ("weights", c.c_float * 4),
    ]


class rp_clip_info(c.Structure):
    _fields_ = [
        ("clip", c.c_uint32),
        ("animation", c.c_char_p),
        ("layer", c.c_char_p),
        ("state", c.c_char_p),
        ("seconds", c.c_float),
        ("weight", c.c_float),
        ("is_additive", c.c_bool),
        ("reserved", c.c_uint32 * 7),
    ]


class rp_posing_options(c.Structure):
    _fields_ = [
        ("size", c.c_size_t),
        ("camera", rp_vector),
        ("full_rate_metres", c.c_float),
        ("budget_seconds", c.c_float),
        ("threads", c.c_uint32),
        ("clock", c.CFUNCTYPE(c.c_double, c.c_void_p)),
        ("context", c.c_void_p),
        ("parallel_for", c.CFUNCTYPE(
                None, c.c_void_p, c.c_uint32, c.CFUNCTYPE(None, c.c_void_p, c.c_uint32),
                c.c_void_p)),
    ]


class rp_posing_stats(c.Structure):
    _fields_ = [
        ("posed", c.c_uint32),
        ("interpolated", c.c_uint32),
        ("put_off", c.c_uint32),
        ("seconds", c.c_float),
        ("reserved", c.c_uint32 * 12),
    ]


class rp_context_options(c.Structure):
    _fields_ = [
        ("size", c.c_size_t),
        ("context", c.c_void_p),
        ("allocate", c.CFUNCTYPE(c.c_void_p, c.c_void_p, c.c_size_t)),
        ("release", c.CFUNCTYPE(None, c.c_void_p, c.c_void_p, c.c_size_t)),
        ("log", c.CFUNCTYPE(None, c.c_void_p, c.c_uint32, c.c_char_p)),
        ("memory_limit", c.c_size_t),
    ]


class rp_gaze(c.Structure):
    _fields_ = [
        ("yaw", c.c_float),
        ("pitch", c.c_float),
        ("reserved", c.c_uint32 * 2),
    ]


class rp_face_info(c.Structure):
    _fields_ = [
        ("channels", c.c_float * 32),
        ("gaze", rp_gaze),
        ("left_eye", rp_gaze),
        ("right_eye", rp_gaze),
        ("blink", c.c_float),
        ("valence", c.c_float),
        ("arousal", c.c_float),
        ("head_pitch", c.c_float),
        ("head_yaw", c.c_float),
        ("head_roll", c.c_float),
        ("chest_pitch", c.c_float),
        ("is_in_saccade", c.c_bool),
        ("reserved", c.c_uint32 * 12),
    ]


class rp_morph_weight(c.Structure):
    _fields_ = [
        ("name", c.c_char_p),
        ("weight", c.c_float),
        ("reserved", c.c_uint32 * 1),
    ]


class rp_face_direction(c.Structure):
    _fields_ = [
        ("size", c.c_size_t),
        ("face", c.c_char_p),
        ("track", c.c_char_p),
        ("seconds", c.c_double),
        ("seed", c.c_uint32),
        ("gaze", rp_vector),
        ("valence", c.c_float),
        ("arousal", c.c_float),
        ("is_listening", c.c_bool),
    ]


class rp_art_vertex(c.Structure):
    _fields_ = [
        ("position", rp_vector),
        ("normal", rp_vector),
        ("colour", c.c_float * 4),
        ("uvs", c.c_float * 2 * 2),
        ("joints", c.c_uint16 * 4),
        ("weights", c.c_float * 4),
    ]


class rp_art_offset(c.Structure):
    _fields_ = [
        ("position", rp_vector),
        ("normal", rp_vector),
    ]


class rp_art_part(c.Structure):
    _fields_ = [
        ("node", c.c_char_p),
        ("bone", c.c_uint32),
        ("material", c.c_uint32),
        ("first_vertex", c.c_uint32),
        ("vertex_count", c.c_uint32),
        ("first_index", c.c_uint32),
        ("index_count", c.c_uint32),
        ("first_morph", c.c_uint32),
        ("morph_count", c.c_uint32),
        ("offsets", c.POINTER(rp_art_offset)),
        ("reserved", c.c_uint32 * 8),
    ]


class rp_art_image(c.Structure):
    _fields_ = [
        ("name", c.c_char_p),
        ("bytes", c.c_void_p),
        ("size", c.c_size_t),
        ("reserved", c.c_uint32 * 4),
    ]


class rp_art_texture(c.Structure):
    _fields_ = [
        ("image", c.POINTER(rp_art_image)),
        ("uv_set", c.c_uint32),
        ("transform", c.c_float * 3 * 2),
        ("wraps", c.c_uint32 * 2),
        ("is_nearest", c.c_bool),
        ("reserved", c.c_uint32 * 4),
    ]


class rp_art_material(c.Structure):
    _fields_ = [
        ("name", c.c_char_p),
        ("colour", c.c_float * 4),
        ("metal", c.c_float),
        ("roughness", c.c_float),
        ("emission", c.c_float * 3),
        ("normal_scale", c.c_float),
        ("occlusion_strength", c.c_float),
        ("alpha_mode", c.c_uint32),
        ("alpha_cutoff", c.c_float),
        ("is_double_sided", c.c_bool),
        ("is_unlit", c.c_bool),
        ("colour_texture", rp_art_texture),
        ("metal_roughness_texture", rp_art_texture),
        ("normal_texture", rp_art_texture),
        ("occlusion_texture", rp_art_texture),
        ("emission_texture", rp_art_texture),
        ("reserved", c.c_uint32 * 16),
    ]


class rp_art_morph(c.Structure):
    _fields_ = [
        ("name", c.c_char_p),
        ("weight", c.c_float),
        ("reserved", c.c_uint32 * 5),
    ]


class rp_art_bone(c.Structure):
    _fields_ = [
        ("name", c.c_char_p),
        ("parent", c.c_int32),
        ("node", c.c_uint32),
        ("rest", rp_matrix4),
        ("reserved", c.c_uint32 * 4),
    ]


class rp_art_joint(c.Structure):
    _fields_ = [
        ("bone", c.c_uint32),
        ("inverse_bind", rp_matrix4),
        ("reserved", c.c_uint32 * 3),
    ]


class rp_art_clip(c.Structure):
    _fields_ = [
        ("name", c.c_char_p),
        ("seconds", c.c_float),
        ("reserved", c.c_uint32 * 5),
    ]


class rp_art_model(c.Structure):
    _fields_ = [
        ("path", c.c_char_p),
        ("vertices", c.POINTER(rp_art_vertex)),
        ("indices", c.POINTER(c.c_uint32)),
        ("parts", c.POINTER(rp_art_part)),
        ("materials", c.POINTER(rp_art_material)),
        ("images", c.POINTER(rp_art_image)),
        ("morphs", c.POINTER(rp_art_morph)),
        ("bones", c.POINTER(rp_art_bone)),
        ("joints", c.POINTER(rp_art_joint)),
        ("clips", c.POINTER(rp_art_clip)),
        ("vertex_count", c.c_uint32),
        ("index_count", c.c_uint32),
        ("part_count", c.c_uint32),
        ("material_count", c.c_uint32),
        ("image_count", c.c_uint32),
        ("morph_count", c.c_uint32),
        ("bone_count", c.c_uint32),
        ("joint_count", c.c_uint32),
        ("clip_count", c.c_uint32),
        ("reserved", c.c_uint32 * 15),
    ]


class rp_wind(c.Structure):
    _fields_ = [
        ("velocity", rp_vector),
        ("gusts", c.c_float),
        ("gust_seconds", c.c_float),
        ("reserved", c.c_uint32 * 7),
    ]


class rp_mood(c.Structure):
    _fields_ = [
        ("kind", c.c_uint32),
        ("level", c.c_uint32),
    ]


class rp_languages(c.Structure):
    _fields_ = [
        ("size", c.c_size_t),
        ("voice", c.c_char_p),
        ("subtitles", c.c_char_p),
        ("fallback", c.c_char_p),
    ]


class rp_line_art(c.Structure):
    _fields_ = [
        ("sound", c.c_char_p),
        ("track", c.c_char_p),
        ("voice_language", c.c_char_p),
        ("subtitle", c.c_char_p),
        ("subtitle_language", c.c_char_p),
        ("reserved", c.c_uint64 * 4),
    ]


class rp_speech_info(c.Structure):
    _fields_ = [
        ("line", c.c_uint32),
        ("seconds", c.c_float),
        ("length_seconds", c.c_float),
        ("listener", c.c_uint32),
        ("emotion", rp_mood),
        ("art", rp_line_art),
        ("looks_at", c.c_uint32),
        ("mood", rp_mood),
        ("reserved", c.c_uint32 * 7),
    ]


class rp_line_event(c.Structure):
    _fields_ = [
        ("phase", c.c_uint32),
        ("actor", c.c_uint32),
        ("line", c.c_uint32),
        ("seconds", c.c_float),
        ("reserved", c.c_uint32 * 8),
    ]


class rp_cutscene_role(c.Structure):
    _fields_ = [
        ("name", c.c_char_p),
        ("pawn", c.c_char_p),
        ("model", c.POINTER(rp_art_model)),
        ("settings", c.c_void_p),
        ("reserved", c.c_uint32 * 8),
    ]


class rp_cutscene_cut(c.Structure):
    _fields_ = [
        ("name", c.c_char_p),
        ("first_frame", c.c_uint32),
        ("frame_count", c.c_uint32),
        ("reserved", c.c_uint32 * 4),
    ]


class rp_cutscene_gameplay(c.Structure):
    _fields_ = [
        ("action", c.c_void_p),
        ("frame", c.c_uint32),
        ("reserved", c.c_uint32 * 5),
    ]


class rp_cutscene(c.Structure):
    _fields_ = [
        ("folder", c.c_char_p),
        ("movie", c.c_char_p),
        ("stage", c.c_char_p),
        ("level", c.c_char_p),
        ("roles", c.POINTER(rp_cutscene_role)),
        ("cuts", c.POINTER(rp_cutscene_cut)),
        ("events", c.POINTER(rp_cutscene_gameplay)),
        ("rate", c.c_double),
        ("seconds", c.c_double),
        ("frame_count", c.c_uint32),
        ("role_count", c.c_uint32),
        ("cut_count", c.c_uint32),
        ("event_count", c.c_uint32),
        ("reserved", c.c_uint32 * 14),
    ]


class rp_cutscene_time(c.Structure):
    _fields_ = [
        ("size", c.c_size_t),
        ("seconds", c.c_double),
        ("origin", rp_vector),
        ("yaw", c.c_float),
        ("voice_language", c.c_char_p),
        ("subtitle_language", c.c_char_p),
        ("fallback_language", c.c_char_p),
        ("is_jump", c.c_bool),
    ]


class rp_cutscene_camera(c.Structure):
    _fields_ = [
        ("eye", rp_vector),
        ("yaw", c.c_float),
        ("pitch", c.c_float),
        ("roll", c.c_float),
        ("field_of_view", c.c_float),
        ("aspect", c.c_float),
        ("film_width_mm", c.c_float),
        ("film_height_mm", c.c_float),
        ("focal_length_mm", c.c_float),
        ("focus_metres", c.c_float),
        ("aperture", c.c_float),
        ("blur", c.c_float),
        ("sharp_from_metres", c.c_float),
        ("sharp_to_metres", c.c_float),
        ("reserved", c.c_uint32 * 8),
    ]


class rp_cutscene_post(c.Structure):
    _fields_ = [
        ("exposure", c.c_float),
        ("bloom", c.c_float),
        ("saturation", c.c_float),
        ("tint", c.c_uint32),
        ("vignette", c.c_float),
        ("vignette_colour", c.c_uint32),
        ("fade", c.c_float),
        ("fade_colour", c.c_uint32),
        ("bars", c.c_float),
        ("reserved", c.c_uint32 * 11),
    ]


class rp_cutscene_pose(c.Structure):
    _fields_ = [
        ("placement", rp_matrix4),
        ("bones", c.POINTER(rp_matrix4)),
        ("skinning", c.POINTER(rp_matrix4)),
        ("morph_weights", c.POINTER(c.c_float)),
        ("bone_count", c.c_uint32),
        ("joint_count", c.c_uint32),
        ("morph_count", c.c_uint32),
        ("position", rp_vector),
        ("yaw", c.c_float),
        ("is_visible", c.c_bool),
        ("is_speaking", c.c_bool),
        ("reserved", c.c_uint32 * 8),
    ]


class rp_cutscene_parameter(c.Structure):
    _fields_ = [
        ("material", c.c_char_p),
        ("name", c.c_char_p),
        ("role", c.c_int32),
        ("number", c.c_float),
        ("colour", c.c_uint32),
        ("is_colour", c.c_bool),
        ("reserved", c.c_uint32 * 4),
    ]


class rp_cutscene_light(c.Structure):
    _fields_ = [
        ("name", c.c_char_p),
        ("shape", c.c_uint32),
        ("position", rp_vector),
        ("direction", rp_vector),
        ("colour", c.c_uint32),
        ("strength", c.c_float),
        ("range_metres", c.c_float),
        ("cone", c.c_float),
        ("softness", c.c_float),
        ("beam", c.c_float),
        ("reserved", c.c_uint32 * 9),
    ]


class rp_cutscene_span(c.Structure):
    _fields_ = [
        ("name", c.c_char_p),
        ("sound", c.c_char_p),
        ("text", c.c_char_p),
        ("language", c.c_char_p),
        ("kind", c.c_uint32),
        ("id", c.c_uint32),
        ("role", c.c_int32),
        ("seconds", c.c_float),
        ("length_seconds", c.c_float),
        ("position", rp_vector),
        ("direction", rp_vector),
        ("scale", c.c_float),
        ("colour", c.c_uint32),
        ("volume", c.c_float),
        ("is_new", c.c_bool),
        ("has_place", c.c_bool),
        ("has_colour", c.c_bool),
        ("loops", c.c_bool),
        ("reserved", c.c_uint32 * 9),
    ]


class rp_cutscene_frame(c.Structure):
    _fields_ = [
        ("poses", c.POINTER(rp_cutscene_pose)),
        ("parameters", c.POINTER(rp_cutscene_parameter)),
        ("lights", c.POINTER(rp_cutscene_light)),
        ("spans", c.POINTER(rp_cutscene_span)),
        ("pose_count", c.c_uint32),
        ("parameter_count", c.c_uint32),
        ("light_count", c.c_uint32),
        ("span_count", c.c_uint32),
        ("cut", c.c_uint32),
        ("frame", c.c_uint32),
        ("cut_frame", c.c_uint32),
        ("has_cut", c.c_bool),
        ("has_jumped", c.c_bool),
        ("has_ended", c.c_bool),
        ("camera", rp_cutscene_camera),
        ("post", rp_cutscene_post),
        ("reserved", c.c_uint32 * 16),
    ]


class rp_control_event(c.Structure):
    _fields_ = [
        ("kind", c.c_uint32),
        ("actor", c.c_uint32),
        ("other", c.c_uint32),
        ("is_own", c.c_bool),
        ("is_predicted", c.c_bool),
        ("is_revoked", c.c_bool),
        ("ability", c.c_uint32),
        ("reason", c.c_uint32),
        ("reserved", c.c_uint32 * 8),
    ]


class rp_prospect_info(c.Structure):
    _fields_ = [
        ("kind", c.c_uint32),
        ("actor", c.c_uint32),
        ("ability", c.c_uint32),
        ("button", c.c_uint32),
        ("prompt", c.c_uint32),
        ("distance", c.c_float),
        ("hold_seconds", c.c_float),
        ("is_chosen", c.c_bool),
        ("reserved", c.c_uint32 * 8),
    ]


class rp_control_info(c.Structure):
    _fields_ = [
        ("rider", c.c_uint32),
        ("vehicle", c.c_uint32),
        ("held", c.c_uint32),
        ("progress", c.c_float),
        ("is_spent", c.c_bool),
        ("reserved", c.c_uint32 * 11),
    ]


class rp_hit_event(c.Structure):
    _fields_ = [
        ("attacker", c.c_uint32),
        ("victim", c.c_uint32),
        ("outcome", c.c_uint32),
        ("reaction", c.c_uint32),
        ("amount", c.c_float),
        ("absorbed", c.c_float),
        ("zone", c.c_uint32),
        ("element", c.c_uint32),
        ("place", rp_vector),
        ("direction", rp_vector),
        ("is_amount_hidden", c.c_bool),
        ("reserved", c.c_uint32 * 8),
    ]


class rp_kill_event(c.Structure):
    _fields_ = [
        ("victim", c.c_uint32),
        ("killer", c.c_uint32),
        ("victim_player", c.c_uint32),
        ("killer_player", c.c_uint32),
        ("assists", c.c_uint32 * 4),
        ("zone", c.c_uint32),
        ("element", c.c_uint32),
        ("reserved", c.c_uint32 * 8),
    ]


class rp_condition_info(c.Structure):
    _fields_ = [
        ("reaction", c.c_uint32),
        ("is_downed", c.c_bool),
        ("bleed_out_seconds", c.c_float),
        ("reserved", c.c_uint32 * 8),
    ]


class rp_hit_box_info(c.Structure):
    _fields_ = [
        ("shape", c.c_uint32),
        ("zone", c.c_uint32),
        ("bone", c.c_int32),
        ("centre", rp_vector),
        ("from", rp_vector),
        ("to", rp_vector),
        ("radius", c.c_float),
        ("size", rp_vector),
        ("rotation", c.c_float * 4),
        ("reserved", c.c_uint32 * 4),
    ]


class rp_hit_test_event(c.Structure):
    _fields_ = [
        ("actor", c.c_uint32),
        ("from", rp_vector),
        ("to", rp_vector),
        ("radius", c.c_float),
        ("rewind_seconds", c.c_float),
        ("index", c.c_uint16),
        ("count", c.c_uint16),
        ("touched", c.c_int32),
        ("box", rp_hit_box_info),
        ("reserved", c.c_uint32 * 4),
    ]


class rp_ruin_pose(c.Structure):
    _fields_ = [
        ("position", rp_vector),
        ("rotation", c.c_float * 4),
    ]


class rp_ruin_info(c.Structure):
    _fields_ = [
        ("site_count", c.c_uint32),
        ("material_count", c.c_uint32),
        ("revision", c.c_uint32),
        ("is_catching_up", c.c_bool),
        ("reserved", c.c_uint32 * 6),
    ]


class rp_material_info(c.Structure):
    _fields_ = [
        ("name", c.c_char_p),
        ("density", c.c_float),
        ("is_transparent", c.c_bool),
        ("reserved", c.c_uint32 * 5),
    ]


class rp_site_info(c.Structure):
    _fields_ = [
        ("name", c.c_char_p),
        ("structure", c.c_char_p),
        ("shape", c.c_uint32),
        ("part_count", c.c_uint32),
        ("revision", c.c_uint32),
        ("pose", rp_ruin_pose),
        ("lowest", rp_vector),
        ("highest", rp_vector),
        ("reserved", c.c_uint32 * 6),
    ]


class rp_ruin_triangle(c.Structure):
    _fields_ = [
        ("corners", rp_vector * 3),
        ("normals", rp_vector * 3),
        ("colours", c.c_uint32 * 3),
        ("material", c.c_uint32),
        ("is_inner", c.c_bool),
        ("reserved", c.c_uint32 * 5),
    ]


class rp_piece_info(c.Structure):
    _fields_ = [
        ("id", c.c_uint32),
        ("site", c.c_uint32),
        ("parts", c.POINTER(c.c_uint32)),
        ("part_count", c.c_uint32),
        ("pose", rp_ruin_pose),
        ("centre", rp_vector),
        ("velocity", rp_vector),
        ("kilograms", c.c_float),
        ("is_resting", c.c_bool),
        ("reserved", c.c_uint32 * 6),
    ]


class rp_debris_info(c.Structure):
    _fields_ = [
        ("kind", c.c_uint32),
        ("site", c.c_uint32),
        ("part", c.c_uint32),
        ("material", c.c_uint32),
        ("colour", c.c_uint32),
        ("seed", c.c_uint32),
        ("pose", rp_ruin_pose),
        ("size", rp_vector),
        ("opacity", c.c_float),
        ("reserved", c.c_uint32 * 4),
    ]


class rp_part_hit(c.Structure):
    _fields_ = [
        ("fraction", c.c_float),
        ("has_part", c.c_bool),
        ("site", c.c_uint32),
        ("part", c.c_uint32),
        ("piece", c.c_uint32),
        ("material", c.c_uint32),
        ("point", rp_vector),
        ("normal", rp_vector),
        ("reserved", c.c_uint32 * 4),
    ]


class rp_ruin_event(c.Structure):
    _fields_ = [
        ("kind", c.c_uint32),
        ("site", c.c_uint32),
        ("part", c.c_uint32),
        ("piece", c.c_uint32),
        ("material", c.c_uint32),
        ("place", rp_vector),
        ("kilograms", c.c_float),
        ("speed", c.c_float),
        ("reserved", c.c_uint32 * 4),
    ]


class rp_staging_info(c.Structure):
    _fields_ = [
        ("name", c.c_char_p),
        ("number", c.c_uint32),
        ("seconds", c.c_float),
        ("length_seconds", c.c_float),
        ("origin", rp_vector),
        ("yaw", c.c_float),
        ("votes", c.c_uint32),
        ("votes_needed", c.c_uint32),
        ("has_voted", c.c_bool),
        ("reserved", c.c_uint32 * 8),
    ]


class rp_staging_role(c.Structure):
    _fields_ = [
        ("name", c.c_char_p),
        ("actor", c.c_uint32),
        ("pawn", c.c_uint32),
        ("reserved", c.c_uint32 * 4),
    ]


class rp_staging_event(c.Structure):
    _fields_ = [
        ("phase", c.c_uint32),
        ("name", c.c_char_p),
        ("number", c.c_uint32),
        ("seconds", c.c_float),
        ("yaw", c.c_float),
        ("reserved", c.c_uint32 * 7),
    ]


class rp_projectile_info(c.Structure):
    _fields_ = [
        ("id", c.c_uint32),
        ("owner", c.c_uint32),
        ("ability", c.c_uint32),
        ("look", c.c_uint32),
        ("position", rp_vector),
        ("velocity", rp_vector),
        ("radius", c.c_float),
        ("target", c.c_uint32),
        ("seconds_left", c.c_float),
        ("reserved", c.c_uint32 * 3),
    ]


class rp_projectile_event(c.Structure):
    _fields_ = [
        ("phase", c.c_uint32),
        ("victim", c.c_uint32),
        ("info", rp_projectile_info),
        ("normal", rp_vector),
        ("reserved", c.c_uint32 * 4),
    ]


class rp_strike_info(c.Structure):
    _fields_ = [
        ("id", c.c_uint32),
        ("form", c.c_uint32),
        ("owner", c.c_uint32),
        ("ability", c.c_uint32),
        ("look", c.c_uint32),
        ("from", rp_vector),
        ("to", rp_vector),
        ("ending", c.c_uint32),
        ("normal", rp_vector),
        ("radius", c.c_float),
        ("seconds", c.c_float),
        ("seconds_left", c.c_float),
        ("reserved", c.c_uint32 * 6),
    ]


class rp_strike_event(c.Structure):
    _fields_ = [
        ("phase", c.c_uint32),
        ("info", rp_strike_info),
        ("reserved", c.c_uint32 * 4),
    ]


class rp_actor_info(c.Structure):
    _fields_ = [
        ("id", c.c_uint32),
        ("player", c.c_uint32),
        ("pawn", c.c_uint32),
        ("team", c.c_uint32),
        ("position", rp_vector),
        ("velocity", rp_vector),
        ("yaw", c.c_float),
        ("pitch", c.c_float),
        ("radius", c.c_float),
        ("height", c.c_float),
        ("aim_height", c.c_float),
        ("health", c.c_float),
        ("max_health", c.c_float),
        ("is_own", c.c_bool),
        ("is_grounded", c.c_bool),
        ("is_dead", c.c_bool),
        ("is_stowed", c.c_bool),
        ("rig", c.c_uint32),
        ("facing", c.c_float),
        ("rotation", c.c_float * 4),
        ("aim_origin", rp_vector),
        ("movement", c.c_uint32),
        ("weight", c.c_float),
        ("is_new_life", c.c_bool),
        ("reserved", c.c_uint32 * 4),
    ]


class rp_server_place(c.Structure):
    _fields_ = [
        ("position", rp_vector),
        ("yaw", c.c_float),
        ("rotation", c.c_float * 4),
        ("tick", c.c_uint32),
        ("shown_ahead_seconds", c.c_float),
        ("reserved", c.c_uint32 * 6),
    ]


class rp_pawn_info(c.Structure):
    _fields_ = [
        ("is_playable", c.c_bool),
        ("is_solid", c.c_bool),
        ("is_spirit", c.c_bool),
        ("reserved", c.c_uint32 * 15),
    ]


class rp_attribute_info(c.Structure):
    _fields_ = [
        ("current", c.c_float),
        ("base", c.c_float),
        ("reserved", c.c_uint32 * 4),
    ]


class rp_effect_info(c.Structure):
    _fields_ = [
        ("effect", c.c_uint32),
        ("source", c.c_uint32),
        ("stacks", c.c_uint32),
        ("seconds_left", c.c_float),
        ("seconds", c.c_float),
        ("is_paused", c.c_bool),
        ("reserved", c.c_uint32 * 6),
    ]


class rp_ability_info(c.Structure):
    _fields_ = [
        ("ability", c.c_uint32),
        ("button", c.c_uint32),
        ("charges", c.c_uint32),
        ("max_charges", c.c_uint32),
        ("cooldown_seconds_left", c.c_float),
        ("cooldown_seconds", c.c_float),
        ("is_running", c.c_bool),
        ("is_requestable", c.c_bool),
        ("priority", c.c_float),
        ("reserved", c.c_uint32 * 8),
    ]


class rp_ability_traits(c.Structure):
    _fields_ = [
        ("reach", c.c_float),
        ("cooldown_seconds", c.c_float),
        ("fires", c.c_bool),
        ("guards", c.c_bool),
        ("dodges", c.c_bool),
        ("heals", c.c_bool),
        ("leaps", c.c_bool),
        ("needs_target", c.c_bool),
        ("is_held", c.c_bool),
        ("reserved", c.c_uint32 * 8),
    ]


class rp_triangle(c.Structure):
    _fields_ = [
        ("corners", rp_vector * 3),
        ("colour", c.c_uint32),
        ("reserved", c.c_uint32 * 2),
    ]


class rp_player_info(c.Structure):
    _fields_ = [
        ("id", c.c_uint32),
        ("team", c.c_uint32),
        ("score", c.c_uint32),
        ("deaths", c.c_uint32),
        ("name", c.c_char * 36),
        ("is_spectator", c.c_bool),
        ("is_ready", c.c_bool),
        ("is_away", c.c_bool),
        ("reserved", c.c_uint32 * 10),
    ]


class rp_match_info(c.Structure):
    _fields_ = [
        ("game", c.c_char_p),
        ("phase", c.c_uint32),
        ("number", c.c_uint32),
        ("seconds_left", c.c_float),
        ("score_limit", c.c_uint32),
        ("winner", c.c_uint32),
        ("winning_team", c.c_uint32),
        ("respawn_seconds_left", c.c_float),
        ("choose_pawn", c.c_uint32),
        ("choose_team", c.c_uint32),
        ("chat_to_all", c.c_uint32),
        ("chat_to_team", c.c_uint32),
        ("min_players", c.c_uint32),
        ("needs_ready", c.c_bool),
        ("reserved", c.c_uint32 * 5),
    ]


class rp_disconnect_event(c.Structure):
    _fields_ = [
        ("reason", c.c_uint32),
        ("text", c.c_char_p),
        ("reserved", c.c_uint32 * 4),
    ]


class rp_player_event(c.Structure):
    _fields_ = [
        ("info", rp_player_info),
        ("reason", c.c_uint32),
        ("reserved", c.c_uint32 * 4),
    ]


class rp_death_event(c.Structure):
    _fields_ = [
        ("victim", c.c_uint32),
        ("killer", c.c_uint32),
        ("reserved", c.c_uint32 * 4),
    ]


class rp_activation_event(c.Structure):
    _fields_ = [
        ("phase", c.c_uint32),
        ("ability", c.c_uint32),
        ("key", c.c_uint32),
        ("obstacle", rp_obstacle),
        ("reserved", c.c_uint32 * 8),
    ]


class rp_sample_event(c.Structure):
    _fields_ = [
        ("kind", c.c_uint32),
        ("value", c.c_double),
        ("reserved", c.c_uint32 * 4),
    ]


class rp_cue_event(c.Structure):
    _fields_ = [
        ("phase", c.c_uint32),
        ("tag", c.c_uint32),
        ("key", c.c_uint32),
        ("target", c.c_uint32),
        ("source", c.c_uint32),
        ("magnitude", c.c_float),
        ("level", c.c_float),
        ("place", rp_vector),
        ("is_predicted", c.c_bool),
        ("reserved", c.c_uint32 * 8),
    ]


class rp_attribute_event(c.Structure):
    _fields_ = [
        ("actor", c.c_uint32),
        ("attribute", c.c_uint32),
        ("before", c.c_float),
        ("after", c.c_float),
        ("reserved", c.c_uint32 * 4),
    ]


class rp_tag_event(c.Structure):
    _fields_ = [
        ("actor", c.c_uint32),
        ("tag", c.c_uint32),
        ("is_present", c.c_bool),
        ("reserved", c.c_uint32 * 4),
    ]


class rp_message_event(c.Structure):
    _fields_ = [
        ("message", c.c_uint32),
        ("sender", c.c_uint32),
        ("bytes", c.c_void_p),
        ("size", c.c_size_t),
        ("reserved", c.c_uint32 * 4),
    ]


class rp_notify_event(c.Structure):
    _fields_ = [
        ("actor", c.c_uint32),
        ("clip", c.c_uint32),
        ("tag", c.c_uint32),
        ("reserved", c.c_uint32 * 4),
    ]


class rp_reload_event(c.Structure):
    _fields_ = [
        ("phase", c.c_uint32),
        ("tick", c.c_uint32),
        ("reserved", c.c_uint32 * 4),
    ]


class rp_event_union(c.Union):
    _fields_ = [
        ("disconnect", rp_disconnect_event),
        ("player", rp_player_event),
        ("death", rp_death_event),
        ("actor", rp_actor_info),
        ("activation", rp_activation_event),
        ("cue", rp_cue_event),
        ("attribute", rp_attribute_event),
        ("tag", rp_tag_event),
        ("projectile", rp_projectile_event),
        ("message", rp_message_event),
        ("notify", rp_notify_event),
        ("strike", rp_strike_event),
        ("hit", rp_hit_event),
        ("kill", rp_kill_event),
        ("hit_test", rp_hit_test_event),
        ("control", rp_control_event),
        ("ruin", rp_ruin_event),
        ("reload", rp_reload_event),
        ("sample", rp_sample_event),
        ("line", rp_line_event),
        ("cutscene", rp_staging_event),
        ("seconds_left", c.c_float),
        ("reserved", c.c_uint64 * 20),
    ]


class rp_event(c.Structure):
    _anonymous_ = ["union"]
    _fields_ = [
        ("kind", c.c_uint32),
        ("union", rp_event_union),
    ]


class rp_link_message(c.Structure):
    _fields_ = [
        ("kind", c.c_uint32),
        ("lane", c.c_uint32),
        ("bytes", c.c_void_p),
        ("size", c.c_size_t),
        ("detail", c.c_char_p),
        ("reason", c.c_uint32),
        ("reserved", c.c_uint32 * 7),
    ]


class rp_link(c.Structure):
    _fields_ = [
        ("size", c.c_size_t),
        ("context", c.c_void_p),
        ("receive", c.CFUNCTYPE(c.c_bool, c.c_void_p, c.POINTER(rp_link_message))),
        ("send", c.CFUNCTYPE(None, c.c_void_p, c.c_uint32, c.POINTER(c.c_uint8), c.c_size_t)),
        ("close", c.CFUNCTYPE(None, c.c_void_p)),
        ("flush", c.CFUNCTYPE(None, c.c_void_p)),
        ("redial", c.CFUNCTYPE(c.c_bool, c.c_void_p)),
    ]


class rp_mode_info(c.Structure):
    _fields_ = [
        ("name", c.c_char_p),
        ("title", c.c_char_p),
        ("difficulty", c.c_char_p),
        ("objective", c.c_char_p),
        ("outcome", c.c_uint32),
        ("wave", c.c_uint32),
        ("wave_count", c.c_uint32),
        ("seconds_until_wave", c.c_float),
        ("enemies_left", c.c_uint32),
        ("enemy_team", c.c_uint32),
        ("has_lives", c.c_bool),
        ("is_out", c.c_bool),
        ("lives_left", c.c_uint32),
        ("spare_lives", c.c_uint32),
        ("losses", c.c_uint32),
        ("loss_limit", c.c_uint32),
        ("done", c.c_uint32),
        ("goal", c.c_uint32),
        ("reserved", c.c_uint32 * 8),
    ]


class rp_playback_info(c.Structure):
    _fields_ = [
        ("seconds", c.c_double),
        ("length_seconds", c.c_double),
        ("speed", c.c_float),
        ("is_paused", c.c_bool),
        ("has_ended", c.c_bool),
        ("reserved", c.c_uint32 * 8),
    ]


class rp_profile_info(c.Structure):
    _fields_ = [
        ("points", c.c_uint32),
        ("last_earned", c.c_uint32),
        ("level", c.c_uint32),
        ("level_points", c.c_uint32),
        ("next_level_points", c.c_uint32),
        ("is_kept", c.c_bool),
        ("loadout", c.c_char_p),
        ("reserved", c.c_uint32 * 8),
    ]


class rp_loadout_info(c.Structure):
    _fields_ = [
        ("name", c.c_char_p),
        ("level", c.c_uint32),
        ("is_unlocked", c.c_bool),
        ("reserved", c.c_uint32 * 8),
    ]


class rp_ragdoll_info(c.Structure):
    _fields_ = [
        ("phase", c.c_uint32),
        ("seconds", c.c_float),
        ("hips", rp_vector),
        ("rotation", c.c_float * 4),
        ("strength", c.c_float),
        ("has_wound", c.c_bool),
        ("wound_bone", c.c_uint32),
        ("reserved", c.c_uint32 * 8),
    ]


class rp_bubble_info(c.Structure):
    _fields_ = [
        ("id", c.c_uint32),
        ("owner", c.c_uint32),
        ("centre", rp_vector),
        ("radius", c.c_float),
        ("scale", c.c_float),
        ("own_scale", c.c_float),
        ("seconds", c.c_float),
        ("seconds_left", c.c_float),
        ("reserved", c.c_uint32 * 6),
    ]


class rp_weapon_info(c.Structure):
    _fields_ = [
        ("weapon", c.c_uint32),
        ("hand", c.c_uint32),
        ("slot", c.c_uint32),
        ("mode", c.c_uint32),
        ("magazine", c.c_uint32),
        ("ammo", c.c_uint32),
        ("reserve", c.c_uint32),
        ("has_infinite_reserve", c.c_bool),
        ("is_held", c.c_bool),
        ("is_drawing", c.c_bool),
        ("is_reloading", c.c_bool),
        ("is_charging", c.c_bool),
        ("charge", c.c_float),
        ("ready_seconds_left", c.c_float),
        ("reload_seconds_left", c.c_float),
        ("reload_seconds", c.c_float),
        ("spread", c.c_float),
        ("recoil_yaw", c.c_float),
        ("recoil_pitch", c.c_float),
        ("reserved", c.c_uint32 * 14),
    ]


class rp_targeting_info(c.Structure):
    _fields_ = [
        ("lock", c.c_uint32),
        ("is_lock_hidden", c.c_bool),
        ("has_point", c.c_bool),
        ("point", rp_vector),
        ("choosing", c.c_uint32),
        ("confirm", c.c_uint32),
        ("cancel", c.c_uint32),
        ("radius", c.c_float),
        ("reserved", c.c_uint32 * 15),
    ]


class rp_client_options(c.Structure):
    _fields_ = [
        ("size", c.c_size_t),
        ("name", c.c_char_p),
        ("context", c.c_void_p),
        ("is_light", c.c_bool),
        ("wants_samples", c.c_bool),
        ("keeps_models", c.c_bool),
    ]


class rp_resolution(c.Structure):
    _fields_ = [
        ("address", c.c_char * 64),
        ("error", c.c_char * 256),
        ("reserved", c.c_uint32 * 8),
    ]


class rp_join_options(c.Structure):
    _fields_ = [
        ("size", c.c_size_t),
        ("token", c.c_char_p),
        ("address", c.c_char_p),
        ("session", c.c_char_p),
        ("is_spectator", c.c_bool),
    ]


class rp_input(c.Structure):
    _fields_ = [
        ("forward", c.c_float),
        ("right", c.c_float),
        ("yaw", c.c_float),
        ("pitch", c.c_float),
        ("target", c.c_uint32),
        ("flags", c.c_uint32),
        ("reserved", c.c_uint32 * 10),
    ]


class rp_link_stats(c.Structure):
    _fields_ = [
        ("round_trip_seconds", c.c_float),
        ("input_margin_seconds", c.c_float),
        ("interpolation_seconds", c.c_float),
        ("download_fraction", c.c_float),
        ("bytes_received", c.c_uint64),
        ("bytes_sent", c.c_uint64),
        ("snapshots", c.c_uint64),
        ("snapshots_lost", c.c_uint64),
        ("actor_updates", c.c_uint64),
        ("ticks", c.c_uint64),
        ("corrections", c.c_uint64),
        ("events_lost", c.c_uint64),
        ("tick", c.c_uint32),
        ("tick_rate", c.c_uint32),
        ("correction_metres", c.c_double),
        ("snapshot_gap_seconds", c.c_float),
        ("art_fraction", c.c_float),
        ("reserved", c.c_uint32 * 12),
    ]


class rp_impairment(c.Structure):
    _fields_ = [
        ("size", c.c_size_t),
        ("round_trip_seconds", c.c_double),
        ("jitter_seconds", c.c_double),
        ("loss_up", c.c_double),
        ("loss_down", c.c_double),
        ("duplication", c.c_double),
        ("reordering", c.c_double),
        ("seed", c.c_uint32),
        ("burst_seconds", c.c_double),
        ("seconds_between_bursts", c.c_double),
    ]


class rp_director_view(c.Structure):
    _fields_ = [
        ("eye", rp_vector),
        ("yaw", c.c_float),
        ("pitch", c.c_float),
        ("roll", c.c_float),
        ("field_of_view", c.c_float),
        ("focus_metres", c.c_float),
        ("blur", c.c_float),
        ("scene", c.c_char_p),
        ("shot", c.c_uint32),
        ("has_cut", c.c_bool),
        ("hides_hud", c.c_bool),
        ("keeps_aim", c.c_bool),
        ("turn_yaw", c.c_float),
        ("turn_pitch", c.c_float),
        ("reserved", c.c_uint32 * 8),
    ]


# The type of each function's result, and then those of its parameters.
SIGNATURES: dict[str, list[Any]] = {
    "rp_result_text": [c.c_char_p, c.c_uint32],
    "rp_client_find": [c.c_uint32, c.c_void_p, c.c_uint32, c.c_char_p],
    "rp_client_ids": [c.c_size_t, c.c_void_p, c.c_uint32, c.POINTER(c.c_uint32), c.c_size_t],
    "rp_client_name": [c.c_char_p, c.c_void_p, c.c_uint32],
    "rp_client_tag_matches": [c.c_bool, c.c_void_p, c.c_uint32, c.c_uint32],
    "rp_reason_text": [c.c_char_p, c.c_uint32],
    "rp_art_create": [c.c_void_p, c.c_void_p],
    "rp_art_destroy": [None, c.c_void_p],
    "rp_client_fetch_art": [c.c_uint32, c.c_void_p],
    "rp_client_art": [c.c_void_p, c.c_void_p],
    "rp_art_add": [c.c_uint32, c.c_void_p, c.c_char_p, c.c_void_p, c.c_size_t],
    "rp_art_file": [c.c_void_p, c.c_void_p, c.c_char_p, c.POINTER(c.c_size_t)],
    "rp_art_status": [c.c_uint32, c.c_void_p],
    "rp_art_next_problem": [c.c_char_p, c.c_void_p],
    "rp_art_json": [c.c_void_p, c.c_void_p, c.c_char_p],
    "rp_datum_kind_of": [c.c_uint32, c.c_void_p],
    "rp_datum_member": [c.c_void_p, c.c_void_p, c.c_char_p],
    "rp_datum_first": [c.c_void_p, c.c_void_p],
    "rp_datum_next": [c.c_void_p, c.c_void_p],
    "rp_datum_key": [c.c_char_p, c.c_void_p],
    "rp_art_list": [c.c_void_p, c.c_void_p, c.c_void_p],
    "rp_art_object": [c.c_void_p, c.c_void_p, c.c_void_p, c.c_char_p, c.POINTER(c.c_char_p)],
    "rp_art_require": [c.c_void_p, c.c_void_p, c.c_void_p, c.c_char_p],
    "rp_art_flag": [c.c_bool, c.c_void_p, c.c_void_p, c.c_bool],
    "rp_art_text": [c.c_char_p, c.c_void_p, c.c_void_p, c.c_char_p],
    "rp_art_number": [c.c_float, c.c_void_p, c.c_void_p, c.c_float, c.c_float, c.c_float],
    "rp_art_whole": [c.c_uint32, c.c_void_p, c.c_void_p, c.c_uint32, c.c_uint32, c.c_uint32],
    "rp_art_vector": [rp_vector, c.c_void_p, c.c_void_p, rp_vector],
    "rp_art_colour": [c.c_uint32, c.c_void_p, c.c_void_p, c.c_uint32],
    "rp_art_choice": [c.c_uint32, c.c_void_p, c.c_void_p, c.POINTER(c.c_char_p), c.c_uint32],
    "rp_art_complain": [None, c.c_void_p, c.c_void_p, c.c_char_p],
    "rp_art_complain_of_file": [None, c.c_void_p, c.c_char_p, c.c_char_p],
    "rp_client_bones": [c.c_size_t, c.c_void_p, c.c_uint32, c.POINTER(rp_bone_info), c.c_size_t],
    "rp_client_vertices": [c.c_size_t, c.c_void_p, c.c_uint32, c.POINTER(rp_vertex), c.c_size_t],
    "rp_client_indices": [c.c_size_t, c.c_void_p, c.c_uint32, c.POINTER(c.c_uint32), c.c_size_t],
    "rp_client_clips": [c.c_size_t, c.c_void_p, c.c_uint32, c.POINTER(rp_clip_info), c.c_size_t],
    "rp_client_pose": [
            c.c_uint32, c.c_void_p, c.POINTER(rp_posing_options), c.POINTER(rp_posing_stats)],
    "rp_client_local_pose": [
            c.c_size_t, c.c_void_p, c.c_uint32, c.POINTER(rp_bone_transform), c.c_size_t],
    "rp_client_model_pose": [c.c_size_t, c.c_void_p, c.c_uint32, c.POINTER(rp_matrix4), c.c_size_t],
    "rp_client_skinning": [c.c_size_t, c.c_void_p, c.c_uint32, c.POINTER(rp_matrix4), c.c_size_t],
    "rp_client_look_at": [c.c_uint32, c.c_void_p, c.c_uint32, c.POINTER(rp_vector)],
    "rp_client_set_significance": [c.c_uint32, c.c_void_p, c.c_uint32, c.c_float],
    "rp_client_push": [c.c_uint32, c.c_void_p, c.c_uint32, rp_vector, rp_vector],
    "rp_client_reload_control": [c.c_uint32, c.c_void_p, c.c_uint32, c.c_char_p, c.c_size_t],
    "rp_position_to_engine": [rp_vector, c.c_uint32, rp_vector],
    "rp_position_from_engine": [rp_vector, c.c_uint32, rp_vector],
    "rp_direction_to_engine": [rp_vector, c.c_uint32, rp_vector],
    "rp_direction_from_engine": [rp_vector, c.c_uint32, rp_vector],
    "rp_rotation_to_engine": [c.c_uint32, c.c_uint32, c.c_float * 4, c.c_float * 4],
    "rp_rotation_from_engine": [c.c_uint32, c.c_uint32, c.c_float * 4, c.c_float * 4],
    "rp_matrix_to_engine": [c.c_uint32, c.c_uint32, c.POINTER(rp_matrix4), c.POINTER(rp_matrix4)],
    "rp_yaw_to_engine": [c.c_float, c.c_uint32, c.c_float],
    "rp_yaw_from_engine": [c.c_float, c.c_uint32, c.c_float],
    "rp_pitch_to_engine": [c.c_float, c.c_uint32, c.c_float],
    "rp_pitch_from_engine": [c.c_float, c.c_uint32, c.c_float],
    "rp_context_create": [c.c_void_p, c.POINTER(rp_context_options)],
    "rp_context_destroy": [None, c.c_void_p],
    "rp_context_add_module": [
            c.c_uint32, c.c_void_p, c.CFUNCTYPE(c.c_void_p, c.c_uint32), c.c_char_p, c.c_size_t],
    "rp_face_channel_name": [c.c_char_p, c.c_uint32],
    "rp_client_load_faces": [c.c_uint32, c.c_void_p, c.c_void_p],
    "rp_client_face": [c.c_uint32, c.c_void_p, c.c_uint32, c.POINTER(rp_face_info)],
    "rp_client_morphs": [
            c.c_size_t, c.c_void_p, c.c_uint32, c.POINTER(rp_morph_weight), c.c_size_t],
    "rp_client_override_face": [
            c.c_uint32, c.c_void_p, c.c_uint32, c.c_char_p, c.c_float, c.c_float],
    "rp_art_face": [c.c_uint32, c.c_void_p, c.POINTER(rp_face_direction), c.POINTER(rp_face_info)],
    "rp_art_face_morphs": [
            c.c_size_t, c.c_void_p, c.c_char_p, c.POINTER(rp_face_info), c.POINTER(rp_morph_weight),
            c.c_size_t],
    "rp_art_open_model": [c.POINTER(rp_art_model), c.c_void_p, c.c_char_p, c.c_void_p],
    "rp_art_find_clip": [c.c_int32, c.POINTER(rp_art_model), c.c_char_p],
    "rp_art_pose": [
            c.c_size_t, c.POINTER(rp_art_model), c.c_int32, c.c_float, c.POINTER(rp_matrix4),
            c.c_size_t],
    "rp_art_skinning": [
            c.c_size_t, c.POINTER(rp_art_model), c.c_int32, c.c_float, c.POINTER(rp_matrix4),
            c.c_size_t],
    "rp_art_morph_weights": [
            c.c_size_t, c.POINTER(rp_art_model), c.c_int32, c.c_float, c.POINTER(c.c_float),
            c.c_size_t],
    "rp_client_rig_model": [c.c_char_p, c.c_void_p, c.c_uint32],
    "rp_client_add_outfit": [
            c.c_uint32, c.c_void_p, c.c_uint32, c.POINTER(rp_art_model), c.c_char_p,
            c.POINTER(c.c_char_p), c.POINTER(c.c_uint32)],
    "rp_client_remove_outfits": [c.c_uint32, c.c_void_p],
    "rp_client_outfit_bones": [
            c.c_size_t, c.c_void_p, c.c_uint32, c.POINTER(rp_bone_info), c.c_size_t],
    "rp_client_wear": [c.c_uint32, c.c_void_p, c.c_uint32, c.c_uint32],
    "rp_client_set_cloth": [c.c_uint32, c.c_void_p, c.c_uint32, c.c_bool],
    "rp_client_reset_cloth": [c.c_uint32, c.c_void_p, c.c_uint32],
    "rp_client_set_wind": [c.c_uint32, c.c_void_p, c.POINTER(rp_wind)],
    "rp_client_set_languages": [c.c_uint32, c.c_void_p, c.POINTER(rp_languages)],
    "rp_art_line": [
            c.c_uint32, c.c_void_p, c.c_char_p, c.POINTER(rp_languages), c.POINTER(rp_line_art)],
    "rp_client_speech": [c.c_uint32, c.c_void_p, c.c_void_p, c.c_uint32, c.POINTER(rp_speech_info)],
    "rp_art_open_cutscene": [c.POINTER(rp_cutscene), c.c_void_p, c.c_char_p],
    "rp_cutscene_evaluate": [
            c.c_uint32, c.POINTER(rp_cutscene), c.POINTER(rp_cutscene_time),
            c.POINTER(rp_cutscene_frame)],
    "rp_cutscene_load_cut": [
            c.c_uint32, c.POINTER(rp_cutscene), c.c_uint32, c.POINTER(rp_cutscene_time)],
    "rp_client_camera_anchor": [c.c_uint32, c.c_void_p, c.POINTER(rp_vector)],
    "rp_client_prospects": [c.c_size_t, c.c_void_p, c.POINTER(rp_prospect_info), c.c_size_t],
    "rp_client_control": [c.c_uint32, c.c_void_p, c.c_uint32, c.POINTER(rp_control_info)],
    "rp_client_condition": [c.c_uint32, c.c_void_p, c.c_uint32, c.POINTER(rp_condition_info)],
    "rp_client_hit_boxes": [
            c.c_size_t, c.c_void_p, c.c_uint32, c.POINTER(rp_hit_box_info), c.c_size_t],
    "rp_client_aim_at": [
            c.c_uint32, c.c_void_p, rp_vector, c.POINTER(c.c_float), c.POINTER(c.c_float)],
    "rp_client_ruin": [c.c_uint32, c.c_void_p, c.POINTER(rp_ruin_info)],
    "rp_client_material": [c.c_uint32, c.c_void_p, c.c_uint32, c.POINTER(rp_material_info)],
    "rp_client_site": [c.c_uint32, c.c_void_p, c.c_uint32, c.POINTER(rp_site_info)],
    "rp_client_changed_sites": [
            c.c_size_t, c.c_void_p, c.c_uint32, c.POINTER(c.c_uint32), c.c_size_t],
    "rp_client_standing_parts": [
            c.c_size_t, c.c_void_p, c.c_uint32, c.POINTER(c.c_uint32), c.c_size_t],
    "rp_client_part_triangles": [
            c.c_size_t, c.c_void_p, c.c_uint32, c.c_uint32, c.POINTER(rp_ruin_triangle),
            c.c_size_t],
    "rp_client_pieces": [c.c_size_t, c.c_void_p, c.POINTER(rp_piece_info), c.c_size_t],
    "rp_client_debris": [c.c_size_t, c.c_void_p, c.POINTER(rp_debris_info), c.c_size_t],
    "rp_client_trace_part": [
            c.c_uint32, c.c_void_p, rp_vector, rp_vector, c.c_float, c.POINTER(rp_part_hit)],
    "rp_client_staging": [c.c_uint32, c.c_void_p, c.POINTER(rp_staging_info)],
    "rp_client_staging_roles": [c.c_size_t, c.c_void_p, c.POINTER(rp_staging_role), c.c_size_t],
    "rp_client_vote_to_skip": [c.c_uint32, c.c_void_p, c.c_bool],
    "rp_client_abstain": [c.c_uint32, c.c_void_p],
    "rp_client_projectiles": [c.c_size_t, c.c_void_p, c.POINTER(rp_projectile_info), c.c_size_t],
    "rp_client_strikes": [c.c_size_t, c.c_void_p, c.POINTER(rp_strike_info), c.c_size_t],
    "rp_client_body": [c.c_uint32, c.c_void_p],
    "rp_client_actors": [c.c_size_t, c.c_void_p, c.POINTER(rp_actor_info), c.c_size_t],
    "rp_client_actor": [c.c_uint32, c.c_void_p, c.c_uint32, c.POINTER(rp_actor_info)],
    "rp_client_server_place": [c.c_uint32, c.c_void_p, c.c_uint32, c.POINTER(rp_server_place)],
    "rp_client_pawn": [c.c_uint32, c.c_void_p, c.c_uint32, c.POINTER(rp_pawn_info)],
    "rp_client_attribute": [
            c.c_uint32, c.c_void_p, c.c_uint32, c.c_uint32, c.POINTER(rp_attribute_info)],
    "rp_client_has_tag": [c.c_bool, c.c_void_p, c.c_uint32, c.c_uint32],
    "rp_client_tags": [c.c_size_t, c.c_void_p, c.c_uint32, c.POINTER(c.c_uint32), c.c_size_t],
    "rp_client_effects": [
            c.c_size_t, c.c_void_p, c.c_uint32, c.POINTER(rp_effect_info), c.c_size_t],
    "rp_client_running": [c.c_size_t, c.c_void_p, c.c_uint32, c.POINTER(c.c_uint32), c.c_size_t],
    "rp_client_abilities": [c.c_size_t, c.c_void_p, c.POINTER(rp_ability_info), c.c_size_t],
    "rp_client_obstacle": [rp_obstacle, c.c_void_p, c.c_uint32],
    "rp_client_ability_traits": [c.c_uint32, c.c_void_p, c.c_uint32, c.POINTER(rp_ability_traits)],
    "rp_client_level": [c.c_size_t, c.c_void_p, c.POINTER(rp_triangle), c.c_size_t],
    "rp_client_level_name": [c.c_char_p, c.c_void_p],
    "rp_client_trace": [c.c_float, c.c_void_p, rp_vector, rp_vector, c.c_float],
    "rp_client_player": [c.c_uint32, c.c_void_p],
    "rp_client_players": [c.c_size_t, c.c_void_p, c.POINTER(rp_player_info), c.c_size_t],
    "rp_client_match": [c.c_uint32, c.c_void_p, c.POINTER(rp_match_info)],
    "rp_client_mode": [c.c_uint32, c.c_void_p, c.POINTER(rp_mode_info)],
    "rp_client_open_teams": [c.c_size_t, c.c_void_p, c.POINTER(c.c_uint32), c.c_size_t],
    "rp_client_playback": [c.c_bool, c.c_void_p, c.POINTER(rp_playback_info)],
    "rp_client_playback_pause": [c.c_uint32, c.c_void_p, c.c_bool],
    "rp_client_playback_speed": [c.c_uint32, c.c_void_p, c.c_float],
    "rp_client_playback_seek": [c.c_uint32, c.c_void_p, c.c_double],
    "rp_client_profile": [c.c_uint32, c.c_void_p, c.POINTER(rp_profile_info)],
    "rp_client_loadouts": [
            c.c_size_t, c.c_void_p, c.c_uint32, c.POINTER(rp_loadout_info), c.c_size_t],
    "rp_client_choose_loadout": [c.c_uint32, c.c_void_p, c.c_char_p],
    "rp_client_ragdoll": [c.c_uint32, c.c_void_p, c.c_uint32, c.POINTER(rp_ragdoll_info)],
    "rp_client_set_ready": [c.c_uint32, c.c_void_p, c.c_bool],
    "rp_client_is_spectator": [c.c_bool, c.c_void_p],
    "rp_client_spectators": [c.c_size_t, c.c_void_p, c.POINTER(rp_player_info), c.c_size_t],
    "rp_client_follow": [c.c_uint32, c.c_void_p, c.c_uint32],
    "rp_client_roam": [c.c_uint32, c.c_void_p, rp_vector],
    "rp_client_watch_all": [c.c_uint32, c.c_void_p],
    "rp_client_is_resuming": [c.c_bool, c.c_void_p],
    "rp_client_bubbles": [c.c_size_t, c.c_void_p, c.POINTER(rp_bubble_info), c.c_size_t],
    "rp_client_time_scale_at": [c.c_float, c.c_void_p, rp_vector],
    "rp_client_time_scale_of": [c.c_float, c.c_void_p, c.c_uint32],
    "rp_client_weapons": [c.c_size_t, c.c_void_p, c.POINTER(rp_weapon_info), c.c_size_t],
    "rp_client_held_weapon": [c.c_uint32, c.c_void_p, c.c_uint32, c.c_uint32],
    "rp_client_muzzle": [c.c_uint32, c.c_void_p, c.c_uint32, c.c_uint32, c.POINTER(rp_vector)],
    "rp_client_pick_target": [c.c_uint32, c.c_void_p, c.c_uint32],
    "rp_client_targeting": [c.c_uint32, c.c_void_p, c.POINTER(rp_targeting_info)],
    "rp_version": [c.c_uint32, c.POINTER(rp_version_info)],
    "rp_client_create": [c.c_void_p, c.POINTER(rp_client_options)],
    "rp_client_destroy": [None, c.c_void_p],
    "rp_client_error_code": [c.c_uint32, c.c_void_p],
    "rp_client_error": [c.c_char_p, c.c_void_p],
    "rp_resolve": [c.c_uint32, c.c_char_p, c.POINTER(rp_resolution)],
    "rp_client_connect": [c.c_uint32, c.c_void_p, c.c_char_p],
    "rp_client_join": [c.c_uint32, c.c_void_p, c.POINTER(rp_join_options)],
    "rp_client_join_link": [c.c_uint32, c.c_void_p, c.POINTER(rp_link)],
    "rp_client_disconnect": [None, c.c_void_p],
    "rp_client_connection": [c.c_uint32, c.c_void_p],
    "rp_client_update": [c.c_uint32, c.c_void_p, c.c_double],
    "rp_client_poll": [c.c_bool, c.c_void_p, c.POINTER(rp_event)],
    "rp_client_set_input": [c.c_uint32, c.c_void_p, c.POINTER(rp_input)],
    "rp_client_press": [c.c_uint32, c.c_void_p, c.c_uint32],
    "rp_client_release": [c.c_uint32, c.c_void_p, c.c_uint32],
    "rp_client_activate": [c.c_uint32, c.c_void_p, c.c_uint32, c.c_uint32],
    "rp_client_send": [c.c_uint32, c.c_void_p, c.c_uint32, c.c_void_p, c.c_size_t],
    "rp_client_stats": [c.c_uint32, c.c_void_p, c.POINTER(rp_link_stats)],
    "rp_client_impair": [c.c_uint32, c.c_void_p, c.POINTER(rp_impairment)],
    "rp_director_create": [c.c_void_p, c.c_void_p, c.c_void_p, c.c_char_p],
    "rp_director_destroy": [None, c.c_void_p],
    "rp_director_hear": [None, c.c_void_p, c.POINTER(rp_event)],
    "rp_director_update": [
            c.c_uint32, c.c_void_p, c.c_uint32, c.c_float, c.POINTER(rp_director_view),
            c.POINTER(rp_director_view)],
}


# The functions that return an rp_result.
GIVING_RESULTS = {
        "rp_client_fetch_art", "rp_art_add", "rp_art_status", "rp_client_pose", "rp_client_look_at",
        "rp_client_set_significance", "rp_client_push", "rp_client_reload_control",
        "rp_rotation_to_engine", "rp_rotation_from_engine", "rp_matrix_to_engine",
        "rp_context_add_module", "rp_client_load_faces", "rp_client_face",
        "rp_client_override_face", "rp_art_face", "rp_client_add_outfit",
        "rp_client_remove_outfits", "rp_client_wear", "rp_client_set_cloth",
        "rp_client_reset_cloth", "rp_client_set_wind", "rp_client_set_languages", "rp_art_line",
        "rp_client_speech", "rp_cutscene_evaluate", "rp_cutscene_load_cut",
        "rp_client_camera_anchor", "rp_client_control", "rp_client_condition", "rp_client_aim_at",
        "rp_client_ruin", "rp_client_material", "rp_client_site", "rp_client_trace_part",
        "rp_client_staging", "rp_client_vote_to_skip", "rp_client_abstain", "rp_client_actor",
        "rp_client_server_place", "rp_client_pawn", "rp_client_attribute",
        "rp_client_ability_traits", "rp_client_match", "rp_client_mode", "rp_client_playback_pause",
        "rp_client_playback_speed", "rp_client_playback_seek", "rp_client_profile",
        "rp_client_choose_loadout", "rp_client_ragdoll", "rp_client_set_ready", "rp_client_follow",
        "rp_client_roam", "rp_client_watch_all", "rp_client_muzzle", "rp_client_targeting",
        "rp_version", "rp_client_error_code", "rp_resolve", "rp_client_connect", "rp_client_join",
        "rp_client_join_link", "rp_client_update", "rp_client_set_input", "rp_client_press",
        "rp_client_release", "rp_client_activate", "rp_client_send", "rp_client_stats",
        "rp_client_impair", "rp_director_update"}

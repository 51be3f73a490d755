#include "methods.h"

#include <string.h>

static rp_art *art_of(native_object *owner) {
    if (owner->art == NULL) {
        owner->art = rp_client_art(owner->client);
    }
    return owner->art;
}

// Its angles are within the head, so they do not depend on which way a node faces.
static godot_variant from_eye(rp_gaze eye) {
    godot_variant record = new_dictionary();
    put(&record, "yaw", from_number(eye.yaw));
    put(&record, "pitch", from_number(eye.pitch));
    return record;
}

#include "generated.inc"

static void forget_art(native_object *owner) {
    rp_art_destroy(owner->art);
    owner->art = NULL;
}

static void close_director(native_object *owner) {
    rp_director_destroy(owner->director);
    owner->director = NULL;
}

void close_client(native_object *owner) {
    close_director(owner);
    forget_art(owner);
    rp_client_destroy(owner->client);
    owner->client = NULL;
}

void open_client(native_object *owner, rp_client_options options) {
    close_client(owner);
    options.size = sizeof options;
    owner->client = rp_client_create(&options);
}

static godot_variant reopen(method_call *call) {
    open_client(call->owner, (rp_client_options){.name = text_argument(call, 0),
                                                 .wants_samples = flag_argument(call, 1),
                                                 .keeps_models = flag_argument(call, 2)});
    return new_null();
}

static const char *optional_text_argument(method_call *call, int index) {
    const char *text = text_argument(call, index);
    return text[0] != '\0' ? text : NULL;
}

static godot_variant join(method_call *call) {
    rp_join_options options = {.size = sizeof options,
                               .address = optional_text_argument(call, 0),
                               .token = optional_text_argument(call, 1),
                               .session = optional_text_argument(call, 2),
                               .is_spectator = flag_argument(call, 3)};
    return from_whole(rp_client_join(call->owner->client, &options));
}

static godot_variant resolve(method_call *call) {
    rp_resolution resolution = {0};
    rp_resolve(text_argument(call, 0), &resolution);
    godot_variant record = new_dictionary();
    put(&record, "address", from_text(resolution.address));
    put(&record, "error", from_text(resolution.error));
    return record;
}

static bool changes_art(const rp_event *event) {
    return event->kind == RP_EVENT_ART || event->kind == RP_EVENT_CONNECTED ||
           (event->kind == RP_EVENT_RELOAD && event->reload.phase == RP_RELOAD_DONE);
}

// Every event that waits, each as the arguments of emit_signal.
static godot_variant take_events(method_call *call) {
    native_object *owner = call->owner;
    godot_variant emissions = new_array();
    for (rp_event event; rp_client_poll(owner->client, &event);) {
        if (changes_art(&event)) {
            forget_art(owner);
        }
        rp_director_hear(owner->director, &event);
        godot_variant emission = new_array();
        if (describe_event(owner->client, &event, &emission)) {
            append(&emissions, emission);
        } else {
            godot->godot_variant_destroy(&emission);
        }
    }
    return emissions;
}

static float yaw_argument(const method_call *call, int index) {
    return rp_yaw_from_engine(RP_AXES_GODOT, (float)number_argument(call, index));
}

static godot_variant set_input(method_call *call) {
    rp_input input = {.forward = (float)number_argument(call, 0),
                      .right = (float)number_argument(call, 1),
                      .yaw = yaw_argument(call, 2),
                      .pitch = (float)number_argument(call, 3),
                      .target = whole_argument(call, 4),
                      .flags = flag_argument(call, 5) ? RP_INPUT_WANTS_HIT_TESTS : 0};
    return from_whole(rp_client_set_input(call->owner->client, &input));
}

static godot_variant last_failure(const method_call *call) {
    return from_whole(rp_client_error_code(call->owner->client));
}

static godot_variant activate(method_call *call) {
    rp_id what = id_argument(call, 0, whole_argument(call, 1));
    if (call->has_unknown_name) {
        return last_failure(call);
    }
    return from_whole(rp_client_activate(call->owner->client, what, whole_argument(call, 2)));
}

static godot_variant send_message(method_call *call) {
    rp_id message = id_argument(call, 0, RP_KIND_MESSAGE);
    if (call->has_unknown_name) {
        return last_failure(call);
    }
    godot_pool_byte_array pool = godot->godot_variant_as_pool_byte_array(call->arguments[1]);
    godot_pool_byte_array_read_access *access = godot->godot_pool_byte_array_read(&pool);
    rp_result result = rp_client_send(call->owner->client, message,
                                      godot->godot_pool_byte_array_read_access_ptr(access),
                                      (size_t)godot->godot_pool_byte_array_size(&pool));
    godot->godot_pool_byte_array_read_access_destroy(access);
    godot->godot_pool_byte_array_destroy(&pool);
    return from_whole(result);
}

static godot_variant impair(method_call *call) {
    rp_impairment impairment = {.size = sizeof impairment,
                                .round_trip_seconds = number_argument(call, 0),
                                .jitter_seconds = number_argument(call, 1),
                                .loss_up = number_argument(call, 2),
                                .loss_down = number_argument(call, 2)};
    return from_whole(rp_client_impair(call->owner->client, &impairment));
}

static godot_variant pose(method_call *call) {
    rp_posing_options options = {.size = sizeof options,
                                 .camera = vector_argument(call, 0),
                                 .budget_seconds = (float)number_argument(call, 1)};
    return from_whole(rp_client_pose(call->owner->client, &options, NULL));
}

static godot_variant look_at(method_call *call) {
    rp_vector point = vector_argument(call, 1);
    bool has_point = godot->godot_variant_get_type(call->arguments[1]) != GODOT_VARIANT_TYPE_NIL;
    return from_whole(
        rp_client_look_at(call->owner->client, whole_argument(call, 0), has_point ? &point : NULL));
}

static godot_variant aim_at(method_call *call) {
    float yaw = 0;
    float pitch = 0;
    godot_variant record = new_dictionary();
    if (rp_client_aim_at(call->owner->client, vector_argument(call, 0), &yaw, &pitch) == RP_OK) {
        put(&record, "yaw", from_yaw(yaw));
        put(&record, "pitch", from_number(pitch));
    }
    return record;
}

static godot_variant get_art_file(method_call *call) {
    size_t size = 0;
    const void *bytes = rp_art_file(art_of(call->owner), text_argument(call, 0), &size);
    return from_bytes(bytes, bytes != NULL ? size : 0);
}

static godot_variant take_art_problems(method_call *call) {
    rp_art *art = art_of(call->owner);
    godot_variant problems = new_array();
    for (const char *problem; (problem = rp_art_next_problem(art)) != NULL;) {
        append(&problems, from_text(problem));
    }
    return problems;
}

static godot_variant set_languages(method_call *call) {
    rp_languages languages = {.size = sizeof languages,
                              .voice = optional_text_argument(call, 0),
                              .subtitles = optional_text_argument(call, 1),
                              .fallback = optional_text_argument(call, 2)};
    return from_whole(rp_client_set_languages(call->owner->client, &languages));
}

// For a text whose lines each end with a newline. The list ends with NULL, and is NULL if empty.
static const char *const *lines_argument(method_call *call, int index) {
    const char *text = text_argument(call, index);
    size_t length = strlen(text);
    size_t room = length > 0 ? 2 * (length + 1) : 0;
    char **lines = room_for(call, &room, sizeof *lines);
    if (lines != NULL) {
        char *next = memcpy(lines + length + 1, text, length + 1);
        for (char **line = lines, *end; (end = strchr(next, '\n')) != NULL; next = end + 1) {
            *end = '\0';
            *line++ = next;
        }
    }
    return (const char *const *)lines;
}

static godot_variant add_outfit(method_call *call) {
    rp_id rig = id_argument(call, 0, RP_KIND_RIG);
    rp_outfit_id outfit = 0;
    if (!call->has_unknown_name) {
        const rp_art_model *model =
            rp_art_open_model(art_of(call->owner), text_argument(call, 1), NULL);
        rp_client_add_outfit(call->owner->client, rig, model, optional_text_argument(call, 2),
                             lines_argument(call, 3), &outfit);
    }
    return from_whole(outfit);
}

static godot_variant set_wind(method_call *call) {
    rp_wind wind = {.velocity = vector_argument(call, 0),
                    .gusts = (float)number_argument(call, 1),
                    .gust_seconds = (float)number_argument(call, 2)};
    return from_whole(rp_client_set_wind(call->owner->client, &wind));
}

static godot_variant open_director(method_call *call) {
    native_object *owner = call->owner;
    close_director(owner);
    owner->director = rp_director_create(owner->client, art_of(owner), text_argument(call, 0));
    return take_art_problems(call);
}

static godot_variant direct(method_call *call) {
    const native_object *owner = call->owner;
    rp_director_view play = {.eye = vector_argument(call, 2),
                             .yaw = yaw_argument(call, 3),
                             .pitch = (float)number_argument(call, 4),
                             .field_of_view = (float)number_argument(call, 5)};
    rp_director_view shown = play;
    rp_director_update(owner->director, whole_argument(call, 0), (float)number_argument(call, 1),
                       &play, &shown);
    return from_director_view(owner->client, shown);
}

const method written_methods[] = {
    {"reopen", reopen, 3},
    {"join", join, 4},
    {"resolve", resolve, 1},
    {"take_events", take_events, 0},
    {"set_input", set_input, 6},
    {"activate", activate, 3},
    {"send_message", send_message, 2},
    {"impair", impair, 3},
    {"pose", pose, 2},
    {"look_at", look_at, 2},
    {"aim_at", aim_at, 1},
    {"get_art_file", get_art_file, 1},
    {"take_art_problems", take_art_problems, 0},
    {"set_languages", set_languages, 3},
    {"add_outfit", add_outfit, 4},
    {"set_wind", set_wind, 3},
    {"open_director", open_director, 1},
    {"direct", direct, 6},
    {0},
};

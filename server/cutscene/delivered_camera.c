#include "cutscene/delivered_camera.h"

#include "cutscene/delivered_gltf.h"
#include "cutscene/headings.h"

#include <stdlib.h>

#define MILLIMETRES_IN_INCH 25.4
#define FILM_BACK_WORDS "filmback|filmbackmm|sensor|sensorsize|film|filmsize"

typedef struct {
    const char *words;
    rp_lens_setting setting;
    double scale;
} lens_name;

// As glTF, Blender, Maya and Unreal call them.
static const lens_name lens_names[] = {
    {"yfov", RP_LENS_FIELD_OF_VIEW, 1},
    {"aspectratio", RP_LENS_ASPECT, 1},
    {"filmwidth|filmwidthmm|filmbackwidth|sensorwidth|sensorwidthmm|width", RP_LENS_FILM_WIDTH, 1},
    {"filmheight|filmheightmm|filmbackheight|sensorheight|sensorheightmm|height",
     RP_LENS_FILM_HEIGHT, 1},
    {"horizontalfilmaperture", RP_LENS_FILM_WIDTH, MILLIMETRES_IN_INCH},
    {"verticalfilmaperture", RP_LENS_FILM_HEIGHT, MILLIMETRES_IN_INCH},
    {"focallength|focallengthmm|lens|focal|currentfocallength", RP_LENS_FOCAL_LENGTH, 1},
    {"focusdistance|focusdistancem|focus|focaldistance|manualfocusdistance", RP_LENS_FOCUS_DISTANCE,
     1},
    {"aperture|fstop|fnumber|aperturefstop|currentaperture", RP_LENS_APERTURE, 1},
};

typedef struct {
    rp_gltf *gltf;
    rp_arena *arena;
    rp_delivered_camera *camera;
    rp_gltf_list cameras;
    uint32_t node;
    uint32_t camera_index; // or RP_GLTF_NONE
} camera_reader;

// What a channel moves: an entry of "nodes" or of "cameras", and the way to a value in it.
typedef struct {
    bool is_node;
    uint32_t index;
    const char *path;
} channel_target;

static const lens_name *find_lens_name(const char *key) {
    for (size_t index = 0; index < RP_COUNT_OF(lens_names); index++) {
        if (rp_word_rank(lens_names[index].words, key) > 0) {
            return &lens_names[index];
        }
    }
    return NULL;
}

static channel_target target_of(rp_gltf *gltf, const rp_value *channel) {
    rp_gltf_target target = rp_gltf_target_of(gltf, channel);
    if (!rp_name_begins_with(target.path, "/cameras/")) {
        return (channel_target){true, target.node, target.path};
    }
    char *rest = NULL;
    unsigned long index = strtoul(target.path + strlen("/cameras/"), &rest, 10);
    return (channel_target){false, (uint32_t)index, rest + (*rest == '/')};
}

// How many parents up from the node another is, or RP_GLTF_NONE.
static uint32_t steps_up(const rp_gltf *gltf, uint32_t node, uint32_t other) {
    for (uint32_t steps = 0; node != RP_GLTF_NONE; steps++) {
        if (node == other) {
            return steps;
        }
        node = gltf->nodes[node].parent;
    }
    return RP_GLTF_NONE;
}

static bool is_moved(rp_gltf *gltf, uint32_t node) {
    RP_EACH_VALUE (animation, rp_value_member(gltf->root, "animations")) {
        RP_EACH_VALUE (channel, rp_gltf_find(gltf, animation, "channels", RP_VALUE_LIST)) {
            channel_target target = target_of(gltf, channel);
            if (target.is_node && steps_up(gltf, node, target.index) != RP_GLTF_NONE) {
                return true;
            }
        }
    }
    return false;
}

// A node with a camera, one that moves before one that does not. Failing that, a node that is
// called a camera, or the only one.
static uint32_t choose_node(rp_gltf *gltf) {
    const rp_gltf_list *nodes = &gltf->tables[RP_GLTF_NODES];
    uint32_t chosen = nodes->count == 1 ? 0 : RP_GLTF_NONE;
    int best = 0;
    for (uint32_t index = 0; index < nodes->count; index++) {
        int points = rp_name_begins_with(rp_gltf_name(gltf, nodes->items[index]), "cam");
        points += rp_value_member(nodes->items[index], "camera") != NULL ? 4 : 0;
        points += points > 0 && is_moved(gltf, index) ? 2 : 0;
        if (points > best) {
            best = points;
            chosen = index;
        }
    }
    return chosen;
}

// Extras may group their keys, as under "dof".
static void read_lens(camera_reader *reader, const rp_value *object) {
    double *lens = reader->camera->lens;
    RP_EACH_VALUE (member, rp_value_is(object, RP_VALUE_OBJECT) ? object : NULL) {
        const lens_name *name = find_lens_name(member->key);
        if (member->kind == RP_VALUE_NUMBER && name != NULL) {
            lens[name->setting] = member->number * name->scale;
            if (member->number < 0) {
                rp_gltf_fail(reader->gltf, member, "this cannot be negative");
            }
        } else if (member->kind == RP_VALUE_LIST && member->count == 2 &&
                   rp_word_rank(FILM_BACK_WORDS, member->key) > 0) {
            lens[RP_LENS_FILM_WIDTH] = member->first->number;
            lens[RP_LENS_FILM_HEIGHT] = member->last->number;
        }
        read_lens(reader, member);
    }
}

static void read_rest(camera_reader *reader) {
    rp_gltf *gltf = reader->gltf;
    rp_delivered_camera *camera = reader->camera;
    for (uint32_t node = reader->node; node != RP_GLTF_NONE; node = gltf->nodes[node].parent) {
        camera->link_count++;
    }
    camera->links = RP_ARENA_NEW(reader->arena, rp_camera_link, camera->link_count);
    rp_camera_link *link = camera->links;
    for (uint32_t node = reader->node; node != RP_GLTF_NONE; node = gltf->nodes[node].parent) {
        link++->rest = gltf->nodes[node].rest;
    }
    const rp_value *node = gltf->tables[RP_GLTF_NODES].items[reader->node];
    reader->camera_index = rp_gltf_index(gltf, rp_value_member(node, "camera"), &reader->cameras);
    read_lens(reader, rp_value_member(node, "extras"));
    if (reader->camera_index != RP_GLTF_NONE) {
        const rp_value *description = reader->cameras.items[reader->camera_index];
        if (rp_value_says(rp_value_member(description, "type"), "orthographic")) {
            rp_gltf_fail(gltf, description,
                         "this camera is orthographic; a cut needs a perspective");
        }
        read_lens(reader, description);
    }
}

// A lens's single numbers are widened to translations. `scale` multiplies them.
static rp_channel read_channel(camera_reader *reader, const rp_value *sampler, rp_property property,
                               uint32_t width, double scale) {
    rp_gltf *gltf = reader->gltf;
    rp_gltf_accessor times =
        rp_gltf_read(gltf, rp_gltf_need(gltf, sampler, "input", RP_VALUE_NUMBER), 1, 1);
    rp_gltf_accessor values =
        rp_gltf_read(gltf, rp_gltf_need(gltf, sampler, "output", RP_VALUE_NUMBER), width, width);
    rp_channel channel = {.property = property,
                          .interpolation = rp_gltf_interpolation(gltf, sampler)};
    if (values.count != times.count * (channel.interpolation == RP_KEYS_CUBIC ? 3 : 1)) {
        rp_gltf_fail(gltf, sampler, "its %u keys do not fit its %u values", times.count,
                     values.count);
    }
    if (gltf->has_failed || times.count == 0) {
        return channel;
    }
    size_t kept_width = rp_property_width(property);
    float *kept = RP_ARENA_NEW(reader->arena, float, values.count *kept_width);
    for (size_t index = 0; index < (size_t)values.count * width; index++) {
        kept[index / width * kept_width + index % width] = (float)(values.numbers[index] * scale);
    }
    if (property == RP_ROTATION && channel.interpolation != RP_KEYS_CUBIC) {
        rp_gltf_tidy_rotations(gltf, values.value, (rp_quat *)kept, values.count);
    }
    channel.times = rp_arena_copy(reader->arena, times.numbers, times.count * sizeof(float));
    channel.values = kept;
    channel.key_count = times.count;
    rp_motion_summary_add(&reader->camera->keys, channel.times, times.count);
    return channel;
}

// Of two animations that move the same thing, the first counts.
static void take_channel(camera_reader *reader, channel_target target, const rp_value *sampler) {
    static const char *const paths[RP_PROPERTIES] = {
        [RP_TRANSLATION] = "translation", [RP_ROTATION] = "rotation", [RP_SCALE] = "scale"};
    rp_delivered_camera *camera = reader->camera;
    uint32_t link =
        target.is_node ? steps_up(reader->gltf, reader->node, target.index) : RP_GLTF_NONE;
    for (rp_property property = 0; link != RP_GLTF_NONE && property < RP_PROPERTIES; property++) {
        rp_channel *channel = &camera->links[link].channels[property];
        if (strcmp(target.path, paths[property]) == 0 && channel->key_count == 0) {
            *channel = read_channel(reader, sampler, property, rp_property_width(property), 1);
        }
    }
    const lens_name *name = find_lens_name(rp_last_name(target.path));
    bool is_own = target.is_node ? link == 0 : target.index == reader->camera_index;
    if (is_own && name != NULL && camera->lens_channels[name->setting].key_count == 0) {
        camera->lens_channels[name->setting] =
            read_channel(reader, sampler, RP_TRANSLATION, 1, name->scale);
    }
}

static void read_animation(camera_reader *reader, const rp_value *animation) {
    rp_gltf *gltf = reader->gltf;
    rp_gltf_list samplers = rp_gltf_objects(gltf, animation, "samplers");
    RP_EACH_VALUE (channel, rp_value_member(animation, "channels")) {
        channel_target target = target_of(gltf, channel);
        uint32_t sampler = rp_gltf_index(gltf, rp_value_member(channel, "sampler"), &samplers);
        if (sampler != RP_GLTF_NONE) {
            take_channel(reader, target, samplers.items[sampler]);
        }
    }
}

static void read_camera(camera_reader *reader) {
    rp_gltf *gltf = reader->gltf;
    // This checks the form of every channel, and the order of its keys.
    rp_gltf_read_animations(gltf, &(rp_model){0});
    reader->cameras = rp_gltf_objects(gltf, gltf->root, "cameras");
    reader->node = choose_node(gltf);
    if (reader->node == RP_GLTF_NONE) {
        rp_gltf_fail(gltf, NULL, "there is no camera in this file; export it with its cameras");
    }
    if (gltf->has_failed) {
        return;
    }
    read_rest(reader);
    RP_EACH_VALUE (animation, rp_value_member(gltf->root, "animations")) {
        read_animation(reader, animation);
    }
}

bool rp_delivered_camera_read(rp_delivered_camera *camera, rp_transaction *transaction,
                              const char *path) {
    *camera = (rp_delivered_camera){0};
    rp_delivered_gltf opened;
    bool is_read = rp_delivered_gltf_open(&opened, transaction, path);
    if (is_read) {
        read_camera(
            &(camera_reader){.gltf = &opened.gltf, .arena = &transaction->arena, .camera = camera});
        is_read = !opened.gltf.has_failed;
    }
    rp_delivered_gltf_close(&opened);
    return is_read;
}

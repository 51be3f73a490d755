#include "anim/channels.h"

#include <stdlib.h>

typedef struct {
    rp_gltf *gltf;
    const float **kept_times;          // by accessor, since channels share them
    uint32_t (*movers)[RP_PROPERTIES]; // by node: the last animation to move it, counted from 1
} animation_reader;

// RP_GLTF_NONE if the text is none of the three.
static uint32_t choice_of(const char *text, const char *const words[3]) {
    for (uint32_t index = 0; index < 3; index++) {
        if (strcmp(text, words[index]) == 0) {
            return index;
        }
    }
    return RP_GLTF_NONE;
}

rp_interpolation rp_gltf_interpolation(rp_gltf *gltf, const rp_value *sampler) {
    const rp_value *name = rp_gltf_find(gltf, sampler, "interpolation", RP_VALUE_TEXT);
    uint32_t choice = choice_of(name != NULL ? name->text : "LINEAR",
                                (const char *const[]){"LINEAR", "STEP", "CUBICSPLINE"});
    if (name != NULL && choice == RP_GLTF_NONE) {
        rp_gltf_fail(gltf, name, "unknown interpolation \"%.20s\"", name->text);
    }
    return choice != RP_GLTF_NONE ? (rp_interpolation)choice : RP_KEYS_LINEAR;
}

static bool read_times(animation_reader *reader, const rp_value *sampler, rp_channel *channel) {
    rp_gltf *gltf = reader->gltf;
    const rp_value *input = rp_gltf_need(gltf, sampler, "input", RP_VALUE_NUMBER);
    rp_gltf_accessor times = rp_gltf_read(gltf, input, 1, 1);
    if (times.count == 0) {
        return false;
    }
    const float **kept = &reader->kept_times[rp_gltf_whole(gltf, input)];
    if (*kept == NULL) {
        for (uint32_t key = 1; key < times.count; key++) {
            if (times.numbers[key] <= times.numbers[key - 1]) {
                rp_gltf_fail(gltf, times.value, "key %u is not later than the one before", key);
                return false;
            }
        }
        *kept = rp_arena_copy(gltf->content->arena, times.numbers, times.count * sizeof(float));
    }
    channel->times = *kept;
    channel->key_count = times.count;
    return true;
}

static bool never_changes(const rp_gltf_accessor *values) {
    size_t size = (size_t)(values->count - 1) * values->width * sizeof(float);
    return memcmp(values->numbers, values->numbers + values->width, size) == 0;
}

void rp_gltf_tidy_rotations(rp_gltf *gltf, const rp_value *accessor, rp_quat *keys,
                            uint32_t count) {
    for (uint32_t index = 0; index < count; index++) {
        rp_quat key = keys[index];
        if (key.x == 0 && key.y == 0 && key.z == 0 && key.w == 0) {
            rp_gltf_fail(gltf, accessor, "rotation %u is all zeros", index);
        }
        rp_quat last = keys[index > 0 ? index - 1 : 0];
        if (rp_quat_dot(key, last) < 0) {
            key = (rp_quat){-key.x, -key.y, -key.z, -key.w};
        }
        keys[index] = rp_quat_normalize(key);
    }
}

static void read_values(rp_gltf *gltf, const rp_value *sampler, rp_channel *channel) {
    uint32_t width = rp_property_width(channel->property);
    rp_gltf_accessor values =
        rp_gltf_read(gltf, rp_gltf_need(gltf, sampler, "output", RP_VALUE_NUMBER), width, width);
    channel->interpolation = rp_gltf_interpolation(gltf, sampler);
    bool is_cubic = channel->interpolation == RP_KEYS_CUBIC;
    uint32_t needed = channel->key_count * (is_cubic ? 3 : 1);
    if (values.count != needed) {
        rp_gltf_fail(gltf, sampler, "its %u keys need %u values, but its output has %u",
                     channel->key_count, needed, values.count);
    }
    if (!rp_gltf_spend(gltf, sampler, (uint64_t)needed * width * sizeof(float))) {
        return;
    }
    if (is_cubic ? channel->key_count == 1 : never_changes(&values)) {
        values.numbers += is_cubic ? width : 0;
        values.count = 1;
        channel->key_count = 1;
        channel->interpolation = RP_KEYS_LINEAR;
    }
    void *kept = rp_arena_copy(gltf->content->arena, values.numbers,
                               (size_t)values.count * width * sizeof(float));
    if (channel->property == RP_ROTATION && channel->interpolation != RP_KEYS_CUBIC) {
        rp_gltf_tidy_rotations(gltf, values.value, kept, values.count);
    }
    channel->values = kept;
}

rp_gltf_target rp_gltf_target_of(rp_gltf *gltf, const rp_value *channel) {
    static const char nodes[] = "/nodes/";
    const rp_value *target = rp_gltf_need(gltf, channel, "target", RP_VALUE_OBJECT);
    const rp_value *extension =
        rp_value_member(rp_value_member(target, "extensions"), "KHR_animation_pointer");
    const rp_value *pointer = rp_gltf_find(gltf, extension, "pointer", RP_VALUE_TEXT);
    if (pointer == NULL) {
        const rp_value *path = rp_gltf_need(gltf, target, "path", RP_VALUE_TEXT);
        return (rp_gltf_target){path, rp_gltf_link(gltf, target, "node", RP_GLTF_NODES),
                                path != NULL ? path->text : ""};
    }
    if (strncmp(pointer->text, nodes, strlen(nodes)) != 0) {
        return (rp_gltf_target){pointer, RP_GLTF_NONE, pointer->text};
    }
    const char *number = pointer->text + strlen(nodes);
    char *rest = NULL;
    unsigned long node = strtoul(number, &rest, 10);
    if (rest == number || *rest != '/' || node >= gltf->tables[RP_GLTF_NODES].count) {
        rp_gltf_fail(gltf, pointer, "this points into no node");
        return (rp_gltf_target){NULL, RP_GLTF_NONE, ""};
    }
    return (rp_gltf_target){pointer, (uint32_t)node, rest + 1};
}

// False for one that moves no node, such as that of a morph target or of a node's extras.
static bool read_target(animation_reader *reader, uint32_t animation, const rp_value *value,
                        rp_channel *channel) {
    rp_gltf *gltf = reader->gltf;
    rp_gltf_target target = rp_gltf_target_of(gltf, value);
    bool is_extra = strncmp(target.path, "extras/", strlen("extras/")) == 0 ||
                    strncmp(target.path, "extensions/", strlen("extensions/")) == 0;
    if (target.node == RP_GLTF_NONE || is_extra) {
        return false;
    }
    channel->node = target.node;
    gltf->nodes[channel->node].is_bone = true;
    uint32_t property =
        choice_of(target.path, (const char *const[]){"translation", "rotation", "scale"});
    if (property == RP_GLTF_NONE) {
        if (strcmp(target.path, "weights") != 0) {
            rp_gltf_fail(gltf, target.value, "unknown path \"%.20s\"", target.path);
        }
        return false;
    }
    if (reader->movers[channel->node][property] == animation + 1) {
        rp_gltf_fail(gltf, value, "another channel has the %s of nodes[%u] too", target.path,
                     channel->node);
    }
    reader->movers[channel->node][property] = animation + 1;
    channel->property = (rp_property)property;
    return true;
}

static rp_channels read_animation(animation_reader *reader, uint32_t index,
                                  rp_animation *animation) {
    rp_gltf *gltf = reader->gltf;
    const rp_value *value = gltf->tables[RP_GLTF_ANIMATIONS].items[index];
    rp_gltf_list samplers = rp_gltf_objects(gltf, value, "samplers");
    rp_gltf_list list = rp_gltf_objects(gltf, value, "channels");
    rp_channel *channels = RP_ARENA_NEW(gltf->content->arena, rp_channel, list.count);
    uint32_t count = 0;
    animation->name = rp_gltf_name(gltf, value);
    for (uint32_t entry = 0; entry < list.count; entry++) {
        rp_channel channel = {0};
        uint32_t sampler = rp_gltf_index(
            gltf, rp_gltf_need(gltf, list.items[entry], "sampler", RP_VALUE_NUMBER), &samplers);
        if (sampler == RP_GLTF_NONE || !read_times(reader, samplers.items[sampler], &channel)) {
            break;
        }
        animation->seconds = rp_max(channel.times[channel.key_count - 1], animation->seconds);
        if (read_target(reader, index, list.items[entry], &channel)) {
            read_values(gltf, samplers.items[sampler], &channel);
            channels[count++] = channel;
        }
    }
    return (rp_channels){channels, count};
}

const rp_channels *rp_gltf_read_animations(rp_gltf *gltf, rp_model *model) {
    const rp_gltf_list *tables = gltf->tables;
    animation_reader reader = {
        gltf, RP_ARENA_NEW(&gltf->scratch, const float *, tables[RP_GLTF_ACCESSORS].count),
        rp_arena_take(&gltf->scratch, tables[RP_GLTF_NODES].count * sizeof *reader.movers)};
    uint32_t count = tables[RP_GLTF_ANIMATIONS].count;
    rp_animation *animations = RP_ARENA_NEW(gltf->content->arena, rp_animation, count);
    rp_channels *channels = RP_ARENA_NEW(gltf->content->arena, rp_channels, count);
    for (uint32_t index = 0; index < count; index++) {
        channels[index] = read_animation(&reader, index, &animations[index]);
    }
    model->animations = animations;
    model->animation_count = count;
    return channels;
}

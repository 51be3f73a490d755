// A model's morph targets, and the channels that animate their weights.
#include "src/art_model.h"

#include <string.h>

enum { MAX_NAME_BYTES = 1024 };

typedef struct {
    rp_gltf *gltf;
    rp_morph_run *runs; // by node
    RP_LIST(rp_art_morph) morphs;
} morph_reader;

// Extras are free in form, so what does not fit is no fault.
static const rp_value *target_names_of(rp_gltf *gltf, const rp_value *mesh) {
    const rp_value *extras = gltf->has_failed ? NULL : rp_value_member(mesh, "extras");
    const rp_value *names = rp_value_member(extras, "targetNames");
    return rp_value_is(names, RP_VALUE_LIST) ? names : NULL;
}

static const char *kept_name(rp_gltf *gltf, const rp_value *name) {
    if (!rp_value_is(name, RP_VALUE_TEXT)) {
        return "";
    }
    size_t length = strnlen(name->text, MAX_NAME_BYTES);
    return rp_gltf_spend(gltf, name, length)
               ? rp_arena_copy(gltf->content->arena, name->text, length)
               : "";
}

static void add_morphs(morph_reader *reader, uint32_t node, uint32_t count) {
    rp_gltf *gltf = reader->gltf;
    const rp_value *mesh = gltf->tables[RP_GLTF_MESHES].items[gltf->nodes[node].mesh];
    float *weights = RP_ARENA_NEW(&gltf->scratch, float, count);
    rp_gltf_numbers(gltf, mesh, "weights", weights, count);
    rp_gltf_numbers(gltf, gltf->tables[RP_GLTF_NODES].items[node], "weights", weights, count);
    reader->runs[node] = (rp_morph_run){reader->morphs.count, count};
    const rp_value *name = rp_value_first(target_names_of(gltf, mesh));
    for (uint32_t index = 0; index < count; index++) {
        *RP_LIST_PUSH(reader->morphs) =
            (rp_art_morph){.name = kept_name(gltf, name), .weight = weights[index]};
        name = name != NULL ? name->next : NULL;
    }
}

static rp_vector vector_at(const rp_gltf_accessor *accessor, size_t element) {
    if (accessor->count == 0) {
        return (rp_vector){0};
    }
    const float *numbers = accessor->numbers + 3 * element;
    return (rp_vector){numbers[0], numbers[1], numbers[2]};
}

static void read_target(rp_gltf *gltf, const rp_gltf_primitive *primitive, const rp_value *target,
                        rp_art_offset *offsets) {
    uint32_t count = primitive->element_count;
    rp_gltf_accessor positions = rp_gltf_attribute(gltf, target, "POSITION", 3, 3, count);
    rp_gltf_accessor normals = rp_gltf_attribute(gltf, target, "NORMAL", 3, 3, count);
    for (uint32_t vertex = 0; vertex < primitive->vertex_count; vertex++) {
        size_t element = rp_element_of(primitive, vertex);
        offsets[vertex] =
            (rp_art_offset){vector_at(&positions, element), vector_at(&normals, element)};
    }
}

static void read_targets(morph_reader *reader, const rp_gltf_primitive *primitive,
                         rp_art_part *part) {
    rp_gltf *gltf = reader->gltf;
    rp_gltf_list targets = rp_gltf_objects(gltf, primitive->value, "targets");
    uint64_t total = (uint64_t)targets.count * primitive->vertex_count;
    if (total == 0 || !rp_gltf_spend(gltf, primitive->value, total * sizeof(rp_art_offset))) {
        return;
    }
    const rp_morph_run *run = &reader->runs[primitive->node];
    if (run->count == 0) {
        add_morphs(reader, primitive->node, targets.count);
    } else if (run->count != targets.count) {
        rp_gltf_fail(gltf, primitive->value, "it has %u morph targets, but an earlier one has %u",
                     targets.count, run->count);
    }
    rp_art_offset *offsets = RP_ARENA_NEW(gltf->content->arena, rp_art_offset, (size_t)total);
    for (size_t index = 0; index < targets.count; index++) {
        read_target(gltf, primitive, targets.items[index],
                    offsets + index * primitive->vertex_count);
    }
    part->first_morph = run->first;
    part->morph_count = run->count;
    part->offsets = offsets;
}

static bool read_keys(rp_gltf *gltf, const rp_value *sampler, rp_morph_channel *channel) {
    rp_gltf_accessor times = rp_gltf_read(gltf, rp_value_member(sampler, "input"), 1, 1);
    rp_gltf_accessor values =
        rp_gltf_read(gltf, rp_gltf_need(gltf, sampler, "output", RP_VALUE_NUMBER), 1, 1);
    channel->interpolation = rp_gltf_interpolation(gltf, sampler);
    unsigned long long needed = (unsigned long long)times.count * channel->morphs.count *
                                (channel->interpolation == RP_KEYS_CUBIC ? 3 : 1);
    if (values.count != needed) {
        rp_gltf_fail(gltf, sampler, "its %u keys need %llu weights, but its output has %u",
                     times.count, needed, values.count);
    }
    if (!rp_gltf_spend(gltf, sampler, (needed + times.count) * sizeof(float))) {
        return false;
    }
    rp_arena *arena = gltf->content->arena;
    channel->times = rp_arena_copy(arena, times.numbers, times.count * sizeof(float));
    channel->values = rp_arena_copy(arena, values.numbers, values.count * sizeof(float));
    channel->key_count = times.count;
    return true;
}

static void read_channels(const morph_reader *reader, const rp_value *animation,
                          rp_opened_clip *clip) {
    rp_gltf *gltf = reader->gltf;
    rp_gltf_list samplers = rp_gltf_objects(gltf, animation, "samplers");
    rp_gltf_list list = rp_gltf_objects(gltf, animation, "channels");
    rp_morph_channel *channels = RP_ARENA_NEW(gltf->content->arena, rp_morph_channel, list.count);
    clip->channels = channels;
    for (uint32_t index = 0; index < list.count; index++) {
        rp_gltf_target target = rp_gltf_target_of(gltf, list.items[index]);
        uint32_t node = target.node;
        uint32_t sampler =
            rp_gltf_index(gltf, rp_value_member(list.items[index], "sampler"), &samplers);
        if (node != RP_GLTF_NONE && sampler != RP_GLTF_NONE && reader->runs[node].count > 0 &&
            strcmp(target.path, "weights") == 0) {
            rp_morph_channel *channel = &channels[clip->channel_count];
            channel->morphs = reader->runs[node];
            clip->channel_count += read_keys(gltf, samplers.items[sampler], channel);
        }
    }
}

void rp_art_read_morphs(rp_gltf *gltf, const rp_gltf_meshes *meshes, rp_art_part *parts,
                        rp_opened_model *opened) {
    morph_reader reader = {
        .gltf = gltf,
        .runs = RP_ARENA_NEW(&gltf->scratch, rp_morph_run, gltf->tables[RP_GLTF_NODES].count)};
    for (uint32_t index = 0; index < meshes->primitives.count; index++) {
        read_targets(&reader, &meshes->primitives.items[index], &parts[index]);
    }
    if (reader.morphs.count == 0) {
        return;
    }
    const rp_gltf_list *animations = &gltf->tables[RP_GLTF_ANIMATIONS];
    for (uint32_t index = 0; index < animations->count; index++) {
        read_channels(&reader, animations->items[index], &opened->clips[index]);
    }
    opened->shown.morphs = rp_arena_copy(gltf->content->arena, reader.morphs.items,
                                         reader.morphs.count * sizeof(rp_art_morph));
    opened->shown.morph_count = reader.morphs.count;
    rp_free(reader.morphs.items);
}

#include "secondary/outfit_reader.h"

// An entry that is left out counts against no limit, so this bounds the work of reading a file.
enum { MOST_ERRORS = 64 };

static bool is_shown(const rp_outfit_recipe *recipe, const char *node) {
    for (const char *const *shown = recipe->nodes; shown != NULL && *shown != NULL; shown++) {
        if (rp_name_compare(*shown, node) == 0) {
            return true;
        }
    }
    return recipe->nodes == NULL;
}

static bool is_worn(const rp_outfit_reader *reader) {
    const rp_value *nodes = rp_expect_list(reader->report, rp_value_member(reader->entry, "nodes"));
    bool has_node = nodes == NULL;
    RP_EACH_VALUE (node, nodes) {
        if (rp_expect_name(reader->report, node, &reader->node_names, "node") != RP_NO_NAME) {
            has_node |= is_shown(reader->recipe, node->text);
        }
    }
    return has_node;
}

uint32_t rp_outfit_enter(rp_outfit_reader *reader, const rp_value *entry, const char *const *types,
                         const rp_shape *shapes) {
    if (reader->report->error_count - reader->earlier_errors >= MOST_ERRORS) {
        return RP_NO_NAME;
    }
    reader->entry = rp_expect_object(reader->report, entry);
    uint32_t type =
        rp_expect_choice(reader->report, rp_outfit_require(reader, "type"), types, RP_NO_NAME);
    if (type == RP_NO_NAME) {
        return RP_NO_NAME;
    }
    rp_expect_shape(reader->report, entry, &shapes[type]);
    return is_worn(reader) ? type : RP_NO_NAME;
}

const rp_value *rp_outfit_require(const rp_outfit_reader *reader, const char *key) {
    return rp_expect_member(reader->report, reader->entry, key);
}

float rp_outfit_number(const rp_outfit_reader *reader, const char *key, float minimum,
                       float maximum, float fallback) {
    return rp_expect_number(reader->report, rp_value_member(reader->entry, key), minimum, maximum,
                            fallback);
}

uint16_t rp_outfit_bone(const rp_outfit_reader *reader, const rp_value *name) {
    uint32_t number = rp_expect_name(reader->report, name, &reader->bone_names, "bone");
    return number != RP_NO_NAME ? reader->named_bones[number] : RP_NO_BONE;
}

uint16_t rp_outfit_loose_bone(const rp_outfit_reader *reader, const rp_value *name) {
    uint16_t bone = rp_outfit_bone(reader, name);
    rp_ids hit_bones = reader->recipe->hit_bones;
    for (uint32_t index = 0; bone < reader->outfit->rig_bone_count && index < hit_bones.count;
         index++) {
        if (rp_outfit_is_above(reader->outfit, bone, hit_bones.items[index])) {
            rp_report_error(reader->report, name->place,
                            "\"%s\" cannot move for show: it is a hit bone, or above one",
                            name->text);
            return RP_NO_BONE;
        }
    }
    return bone;
}

bool rp_outfit_has_room(const rp_outfit_reader *reader, const rp_value *value, uint32_t count,
                        uint32_t limit, const char *things) {
    if (count >= limit) {
        rp_report_error(reader->report, value->place, "too many %s: the limit is %u", things,
                        limit);
    }
    return count < limit;
}

bool rp_outfit_is_above(const rp_outfit *outfit, uint16_t ancestor, uint16_t bone) {
    while (bone != RP_NO_BONE && bone > ancestor) {
        bone = outfit->bones[bone].parent;
    }
    return bone == ancestor;
}

uint16_t rp_outfit_first_child(const rp_outfit *outfit, uint16_t bone) {
    for (uint32_t child = bone + 1U; child < outfit->bone_count; child++) {
        if (outfit->bones[child].parent == bone) {
            return (uint16_t)child;
        }
    }
    return RP_NO_BONE;
}

rp_vec3 rp_outfit_direction_in(const rp_outfit *outfit, uint16_t bone, rp_vec3 direction) {
    rp_matrix inverse =
        rp_matrix_inverse(bone != RP_NO_BONE ? &outfit->rest[bone] : &outfit->placement);
    return rp_matrix_direction(&inverse, direction);
}

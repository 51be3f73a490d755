// Reads an outfit's chains and sheets, and the colliders that they name.
#include "secondary/outfit_reader.h"

#define CLOTH_KEYS                                                                             \
    "type", "nodes", "bones", "tip", "stiffness", "damping", "drag", "radius", "cone", "bend", \
        "gravity", "inertia", "colliders", "ground", "strength", "notifies", "blend"

enum { CHAIN, SHEET };

const rp_shape rp_collider_shape = {"collider",
                                    RP_WORDS("bone", "offset", "to", "to_offset", "radius")};
const rp_shape rp_cloth_shapes[] = {
    [CHAIN] = {"chain", RP_WORDS(CLOTH_KEYS)},
    [SHEET] = {"sheet", RP_WORDS(CLOTH_KEYS, "closed", "links")},
};

static const float shortest_bone_metres = 0.001F;

// All of an outfit's physics, at its greatest size.
typedef struct {
    rp_outfit_reader *reader;
    rp_outfit *outfit;
    RP_LIST(const rp_value *) collider_entries; // by the numbers of their names
    rp_names collider_names;
    const rp_value *used_colliders[RP_MAX_COLLIDERS];
    rp_collider colliders[RP_MAX_COLLIDERS];
    rp_cloth cloths[RP_MAX_CLOTHS];
    rp_physics_draft physics;
} draft;

typedef struct {
    float first;
    float last;
} range;

// How a cloth's particles change from the roots to the tips.
typedef struct {
    range stiffness;
    range damping;
    range drag;
    range radius;
    range cone;
    range bend;
} taper;

static rp_vec3 rest_place(const rp_outfit *outfit, rp_bone_point point) {
    return rp_matrix_point(&outfit->rest[point.bone], point.offset);
}

static rp_bone_point read_end(const rp_outfit_reader *reader, uint16_t bone,
                              const rp_value *offset) {
    rp_vec3 way = rp_expect_vector(reader->report, offset, (rp_vec3){0});
    return (rp_bone_point){bone, rp_outfit_direction_in(reader->outfit, bone, way)};
}

static rp_collider read_collider(const rp_outfit_reader *reader, const rp_value *entry) {
    rp_report *report = reader->report;
    rp_collider collider = {0};
    if (!rp_expect_shape(report, entry, &rp_collider_shape)) {
        return collider;
    }
    const rp_value *to = rp_value_member(entry, "to");
    const rp_value *to_offset = rp_value_member(entry, "to_offset");
    uint16_t bone = rp_outfit_bone(reader, rp_expect_member(report, entry, "bone"));
    collider.ends[0] = read_end(reader, bone, rp_value_member(entry, "offset"));
    collider.ends[1] = collider.ends[0];
    if (to != NULL || to_offset != NULL) {
        collider.ends[1] =
            read_end(reader, to != NULL ? rp_outfit_bone(reader, to) : bone, to_offset);
    }
    collider.radius =
        rp_expect_number(report, rp_expect_member(report, entry, "radius"), 0.001F, 100, 0);
    return collider;
}

static const rp_value *collider_named(const draft *self, const rp_value *name) {
    uint32_t number = rp_expect_name(self->reader->report, name, &self->collider_names, "collider");
    return number != RP_NO_NAME ? self->collider_entries.items[number] : NULL;
}

// Gives its bit. Only those that are named are kept.
static uint32_t use_collider(draft *self, const rp_value *name) {
    const rp_value *entry = collider_named(self, name);
    uint32_t *count = &self->outfit->collider_count;
    for (uint32_t index = 0; index < *count; index++) {
        if (self->used_colliders[index] == entry) {
            return 1U << index;
        }
    }
    if (entry == NULL ||
        !rp_outfit_has_room(self->reader, name, *count, RP_MAX_COLLIDERS, "colliders")) {
        return 0;
    }
    self->used_colliders[*count] = entry;
    self->colliders[*count] = read_collider(self->reader, entry);
    return 1U << (*count)++;
}

static void read_notifies(const rp_outfit_reader *reader, rp_cloth *cloth) {
    const rp_rules *rules = reader->recipe->rules;
    rp_report *report = reader->report;
    RP_EACH_VALUE (notify, rp_expect_object(report, rp_value_member(reader->entry, "notifies"))) {
        if (!rp_outfit_has_room(reader, notify, cloth->notify_count, RP_MAX_CLOTH_NOTIFIES,
                                "notifies")) {
            break;
        }
        float strength = rp_expect_number(report, notify, 0, 1, 1);
        if (rules != NULL && rp_names_resolve(&rules->tag_names, notify->key, "tag",
                                              notify->key_place, report) != RP_NO_NAME) {
            cloth->notifies[cloth->notify_count++] =
                (rp_cloth_notify){rp_rules_find_tag(rules, notify->key), strength};
        }
    }
}

static rp_cloth read_strengths(const rp_outfit_reader *reader) {
    rp_cloth cloth = {.strength = rp_outfit_number(reader, "strength", 0, 1, 1),
                      .blend_seconds = rp_outfit_number(reader, "blend", 0.01F, 10, 0.15F)};
    read_notifies(reader, &cloth);
    return cloth;
}

// What all the entry's strands begin as.
static rp_strand_draft read_pattern(draft *self) {
    const rp_outfit_reader *reader = self->reader;
    rp_report *report = reader->report;
    rp_strand_draft strand = {
        .cloth = (uint16_t)self->outfit->cloth_count,
        .gravity = rp_outfit_number(reader, "gravity", -100, 100, 9.8F),
        .inertia = rp_outfit_number(reader, "inertia", 0, 1, 1),
        .meets_ground = rp_expect_flag(report, rp_value_member(reader->entry, "ground"), true)};
    RP_EACH_VALUE (name, rp_expect_list(report, rp_value_member(reader->entry, "colliders"))) {
        strand.colliders |= use_collider(self, name);
    }
    return strand;
}

static range read_range(const rp_outfit_reader *reader, const char *key, float maximum,
                        float fallback) {
    const rp_value *value = rp_value_member(reader->entry, key);
    bool is_pair = rp_value_is(value, RP_VALUE_LIST);
    if (is_pair && value->count != 2) {
        rp_report_error(reader->report, value->place,
                        "\"%s\" must be a number, or a list of two: [root, tip]", key);
        return (range){0};
    }
    float first =
        rp_expect_number(reader->report, is_pair ? value->first : value, 0, maximum, fallback);
    return (range){first,
                   is_pair ? rp_expect_number(reader->report, value->last, 0, maximum, 0) : first};
}

static taper read_taper(const rp_outfit_reader *reader) {
    return (taper){.stiffness = read_range(reader, "stiffness", 1000, 0),
                   .damping = read_range(reader, "damping", 100, 3),
                   .drag = read_range(reader, "drag", 20, 0.5F),
                   .radius = read_range(reader, "radius", 10, 0.02F),
                   .cone = read_range(reader, "cone", 180, 180),
                   .bend = read_range(reader, "bend", 180, 180)};
}

static float within(range values, float part) {
    return values.first + (values.last - values.first) * part;
}

static void taper_strand(draft *self, const rp_strand_draft *strand, const taper *settings) {
    for (uint32_t index = 1; index < strand->count; index++) {
        float part = strand->count > 2 ? (float)(index - 1) / (float)(strand->count - 2) : 0;
        rp_particle_draft *particle = &self->physics.particles[strand->first + index];
        particle->stiffness = within(settings->stiffness, part);
        particle->damping = within(settings->damping, part);
        particle->drag = within(settings->drag, part);
        particle->radius = within(settings->radius, part);
        particle->bend_cosine = rp_cos(within(settings->bend, part) * RP_RADIANS_PER_DEGREE);
        particle->cone_cosine = rp_cos(within(settings->cone, part) * RP_RADIANS_PER_DEGREE);
    }
}

static bool add_particle(draft *self, const rp_value *name, rp_strand_draft *strand,
                         rp_bone_point point) {
    const rp_outfit_reader *reader = self->reader;
    rp_outfit *outfit = self->outfit;
    uint32_t index = outfit->particle_count;
    if (!rp_outfit_has_room(reader, name, index, RP_MAX_PARTICLES, "points in all chains") ||
        !rp_outfit_has_room(reader, name, strand->count, RP_MAX_STRAND_PARTICLES,
                            "points in one chain")) {
        return false;
    }
    if (strand->count > 0) {
        rp_bone_point before = self->physics.particles[index - 1].point;
        if (!(rp_vec3_distance(rest_place(outfit, before), rest_place(outfit, point)) >=
              shortest_bone_metres)) {
            rp_report_error(reader->report, name->place, "the bone \"%s\" is shorter than 1 mm",
                            outfit->bones[before.bone].name);
            return false;
        }
    }
    self->physics.particles[outfit->particle_count++] = (rp_particle_draft){.point = point};
    strand->count++;
    return true;
}

// A number goes on in the direction from the bone's parent.
static rp_bone_point read_tip(const rp_outfit_reader *reader, uint16_t bone, const rp_value *tip) {
    const rp_outfit *outfit = reader->outfit;
    if (tip->kind == RP_VALUE_LIST) {
        return read_end(reader, bone, tip);
    }
    rp_vec3 way = rp_vec3_normalize(rp_vec3_subtract(
        outfit->rest[bone].origin, outfit->rest[outfit->bones[bone].parent].origin));
    float metres = rp_expect_number(reader->report, tip, 0.002F, 100, 1);
    return (rp_bone_point){bone, rp_outfit_direction_in(outfit, bone, rp_vec3_scale(way, metres))};
}

static bool is_apart(const draft *self, const rp_value *name, uint16_t root) {
    const rp_outfit *outfit = self->outfit;
    for (uint32_t index = 0; index < outfit->strand_count; index++) {
        uint16_t other = self->physics.particles[self->physics.strands[index].first].point.bone;
        if (rp_outfit_is_above(outfit, other, root) || rp_outfit_is_above(outfit, root, other)) {
            rp_report_error(self->reader->report, name->place,
                            "this chain overlaps the one from \"%s\"", outfit->bones[other].name);
            return false;
        }
    }
    return true;
}

static bool read_strand(draft *self, const rp_value *name, rp_strand_draft strand,
                        const taper *settings) {
    const rp_outfit_reader *reader = self->reader;
    rp_outfit *outfit = self->outfit;
    uint16_t last = rp_outfit_loose_bone(reader, name);
    if (last == RP_NO_BONE || !is_apart(self, name, last)) {
        return false;
    }
    strand.first = (uint16_t)outfit->particle_count;
    strand.anchor = outfit->bones[last].parent;
    if (strand.anchor == RP_NO_BONE) {
        rp_report_error(reader->report, name->place, "\"%s\" has no parent to hang from",
                        name->text);
        return false;
    }
    for (uint16_t bone = last; bone != RP_NO_BONE; bone = rp_outfit_first_child(outfit, bone)) {
        if (!add_particle(self, name, &strand, (rp_bone_point){.bone = bone})) {
            return false;
        }
        last = bone;
    }
    const rp_value *tip = rp_value_member(reader->entry, "tip");
    if (tip != NULL && !add_particle(self, tip, &strand, read_tip(reader, last, tip))) {
        return false;
    }
    if (strand.count < 2) {
        rp_report_error(reader->report, name->place,
                        "\"%s\" has no child, so its chain needs a \"tip\"", name->text);
        return false;
    }
    taper_strand(self, &strand, settings);
    self->physics.strands[outfit->strand_count++] = strand;
    return true;
}

static range read_slack(const rp_outfit_reader *reader) {
    const rp_value *value = rp_value_member(reader->entry, "links");
    if (value == NULL) {
        return (range){0.5F, 1.2F};
    }
    if (value->kind != RP_VALUE_LIST || value->count != 2) {
        rp_report_error(reader->report, value->place, "\"links\" must be [shortest, longest]");
        return (range){0};
    }
    return (range){rp_expect_number(reader->report, value->first, 0, 1, 0),
                   rp_expect_number(reader->report, value->last, 1, 10, 1)};
}

static void link_strands(draft *self, const rp_strand_draft *left, const rp_strand_draft *right,
                         range slack) {
    rp_outfit *outfit = self->outfit;
    for (uint32_t depth = 1; depth < left->count && depth < right->count; depth++) {
        rp_link_draft link = {
            .ends = {(uint16_t)(left->first + depth), (uint16_t)(right->first + depth)},
            .colliders = left->colliders,
            .is_odd = (right - self->physics.strands) % 2 != 0};
        float metres =
            rp_vec3_distance(rest_place(outfit, self->physics.particles[link.ends[0]].point),
                             rest_place(outfit, self->physics.particles[link.ends[1]].point));
        link.shortest = metres * slack.first;
        link.longest = metres * slack.last;
        self->physics.links[outfit->link_count++] = link;
    }
}

static void link_sheet(draft *self, const rp_value *roots) {
    const rp_outfit_reader *reader = self->reader;
    bool is_closed =
        rp_expect_flag(reader->report, rp_value_member(reader->entry, "closed"), false);
    range slack = read_slack(reader);
    if (roots->count < 2U + is_closed) {
        rp_report_error(reader->report, roots->place,
                        "a sheet needs two chains, and a closed one three");
        return;
    }
    const rp_strand_draft *strands =
        &self->physics.strands[self->outfit->strand_count - roots->count];
    for (uint32_t index = is_closed ? 0 : 1; index < roots->count; index++) {
        link_strands(self, &strands[(index + roots->count - 1) % roots->count], &strands[index],
                     slack);
    }
}

static void read_cloth(draft *self, uint32_t type) {
    const rp_outfit_reader *reader = self->reader;
    const rp_value *roots = rp_expect_list(reader->report, rp_outfit_require(reader, "bones"));
    if (roots == NULL || !rp_outfit_has_room(reader, reader->entry, self->outfit->cloth_count,
                                             RP_MAX_CLOTHS, "entries of \"physics\"")) {
        return;
    }
    if (roots->count == 0) {
        rp_report_error(reader->report, roots->place, "\"bones\" is empty: name a bone");
    }
    self->cloths[self->outfit->cloth_count] = read_strengths(reader);
    rp_strand_draft pattern = read_pattern(self);
    taper settings = read_taper(reader);
    RP_EACH_VALUE (name, roots) {
        if (!read_strand(self, name, pattern, &settings)) {
            return;
        }
    }
    if (type == SHEET) {
        link_sheet(self, roots);
    }
    self->outfit->has_notifies |= self->cloths[self->outfit->cloth_count++].notify_count > 0;
}

static void keep(const draft *self) {
    rp_arena *arena = self->reader->arena;
    rp_outfit *outfit = self->outfit;
    outfit->colliders =
        rp_arena_copy(arena, self->colliders, outfit->collider_count * sizeof(rp_collider));
    outfit->cloths = rp_arena_copy(arena, self->cloths, outfit->cloth_count * sizeof(rp_cloth));
}

void rp_outfit_read_physics(rp_outfit_reader *reader, const rp_value *list,
                            const rp_value *colliders) {
    draft *self = RP_ARENA_NEW(&reader->scratch, draft, 1);
    self->reader = reader;
    self->outfit = reader->outfit;
    RP_EACH_VALUE (collider, colliders) {
        if (rp_names_add(&self->collider_names, collider->key) == self->collider_entries.count) {
            *RP_LIST_PUSH(self->collider_entries) = collider;
        }
        read_collider(reader, collider); // for its mistakes, in case nothing names it
    }
    RP_EACH_VALUE (entry, list) {
        rp_outfit before = *self->outfit;
        uint32_t earlier_errors = reader->report->error_count;
        uint32_t type = rp_outfit_enter(reader, entry, RP_WORDS("chain", "sheet"), rp_cloth_shapes);
        if (type != RP_NO_NAME) {
            read_cloth(self, type);
        }
        if (reader->report->error_count > earlier_errors) {
            *self->outfit = before;
        }
    }
    keep(self);
    rp_outfit_lay_rows(reader, &self->physics);
    rp_names_release(&self->collider_names);
    rp_free((void *)self->collider_entries.items);
}

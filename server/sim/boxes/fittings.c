#include "sim/boxes/fittings.h"

#include "sim/boxes/bones.h"

// When there is no more room, all are forgotten.
enum { LEAST_FITTINGS = 64, BOXES_FOR_FITTING = 16 };

typedef struct fitting {
    const struct fitting *other; // of the same body
    const rp_hit_boxes *boxes;
    const rp_placed_box *placed;
    uint32_t slot;
    uint32_t lag;
} fitting;

struct rp_fittings {
    const fitting **latest; // by slot
    fitting *items;
    rp_placed_box *placed;
    uint32_t capacity;
    uint32_t count;
    uint32_t placed_count;
    rp_placed_box unkept[RP_MAX_HIT_BOXES];
};

rp_fittings *rp_fittings_create(rp_arena *arena, uint32_t slot_count) {
    rp_fittings *fittings = RP_ARENA_NEW(arena, rp_fittings, 1);
    fittings->capacity = LEAST_FITTINGS + slot_count;
    fittings->latest = RP_ARENA_NEW(arena, const fitting *, slot_count);
    fittings->items = RP_ARENA_NEW(arena, fitting, fittings->capacity);
    fittings->placed =
        RP_ARENA_NEW(arena, rp_placed_box, (size_t)fittings->capacity * BOXES_FOR_FITTING);
    return fittings;
}

void rp_fittings_forget(rp_fittings *fittings, uint32_t slot) {
    fittings->latest[slot] = NULL;
}

void rp_fittings_clear(rp_fittings *fittings) {
    for (uint32_t index = 0; index < fittings->count; index++) {
        rp_fittings_forget(fittings, fittings->items[index].slot);
    }
    fittings->count = 0;
    fittings->placed_count = 0;
}

const rp_hit_boxes *rp_boxes_of(const rp_world *world, const rp_actor *actor) {
    return rp_pawn_of(world->surroundings.game, actor->state)->hit_boxes;
}

static rp_placed_box *add_fitting(rp_fittings *fittings, const rp_hit_boxes *boxes, uint32_t slot,
                                  uint32_t lag) {
    if (fittings->count == fittings->capacity ||
        fittings->placed_count + boxes->count > fittings->capacity * BOXES_FOR_FITTING) {
        rp_fittings_clear(fittings);
    }
    rp_placed_box *placed = fittings->placed + fittings->placed_count;
    fittings->placed_count += boxes->count;
    fittings->items[fittings->count] = (fitting){fittings->latest[slot], boxes, placed, slot, lag};
    fittings->latest[slot] = &fittings->items[fittings->count++];
    return placed;
}

static const rp_placed_box *fit_to_bones(rp_world *world, const rp_moment *moment,
                                         const rp_actor *actor, const rp_hit_boxes *boxes) {
    rp_fittings *fittings = world->history->fittings;
    uint32_t slot = rp_actor_slot(actor->id);
    for (const fitting *kept = fittings->latest[slot]; kept != NULL; kept = kept->other) {
        if (kept->lag == moment->lag && kept->boxes == boxes) {
            return kept->placed;
        }
    }
    rp_figure figure = rp_history_figure(world, moment, actor);
    rp_placed_box *placed = add_fitting(fittings, boxes, slot, moment->lag);
    rp_hit_boxes_place(boxes, &figure, rp_world_pose(world, &figure), placed);
    return placed;
}

const rp_placed_box *rp_boxes_at(rp_world *world, const rp_moment *moment, const rp_actor *actor) {
    const rp_hit_boxes *boxes = rp_boxes_of(world, actor);
    uint32_t slot = rp_actor_slot(actor->id);
    rp_placed_box *placed = world->history->fittings->unkept;
    if (boxes->has_bones) {
        return fit_to_bones(world, moment, actor, boxes);
    }
    if (boxes->is_capsule) {
        rp_vec3 feet = rp_moment_position(moment, slot);
        rp_vec3 up = rp_moment_up(moment, slot);
        *placed = (rp_placed_box){RP_IDENTITY, rp_vec3_along(feet, up, boxes->items->end.y)};
        placed->frame.origin = rp_vec3_along(feet, up, boxes->items->frame.origin.y);
        return placed;
    }
    rp_figure figure = rp_history_figure(world, moment, actor);
    rp_hit_boxes_place(boxes, &figure, NULL, placed);
    return placed;
}

// What the contacts of a step do. The solver takes standing parts and resting pieces for
// immovable, so where one gives way, the piece that hit it gets back what it should not have lost.
#include "sim/rubble/chunks.h"

enum { MOST_BLOWS_TO_SCENERY = 32 }; // in one tick

// Metres a second.
static const float knocking_speed = 1;
static const float blow_speed = 1.5F;

// A piece goes on through a part if it has twice this many times the energy that breaks it.
static const float cost_of_passing = 4;

typedef struct {
    rp_world *world;
    uint32_t blows_left;
} aftermath;

static float joules_of(const rp_rigid_contact *contact) {
    return contact->impulse * contact->speed / 2;
}

static void add_blow(rp_chunk *chunk, const rp_rigid_contact *contact, float joules) {
    if (contact->speed < blow_speed) {
        return;
    }
    chunk->blow.joules += joules;
    if (joules > chunk->hardest_joules) {
        chunk->hardest_joules = joules;
        chunk->blow.place = contact->place;
        chunk->blow.speed = contact->speed;
    }
}

static void give_back(rp_chunk *chunk, const rp_rigid_contact *contact, float share) {
    rp_rigid_push(chunk->body, rp_vec3_scale(contact->normal, -share * contact->impulse),
                  contact->place);
}

// The solver only stops what collides. The rebound is a share of the impulse that did so.
static float rebound_of(const rp_world *world, const rp_chunk *chunk,
                        const rp_rigid_contact *contact) {
    const rp_piece *piece = chunk->piece;
    float bounce = rp_material_of(world->ruin, piece->site, piece->parts[0])->bounce;
    // What is more than would stop the piece has only been passed on through it.
    float impulse = rp_min(contact->impulse, piece->mass.kilograms * contact->speed);
    return bounce * impulse / (1 + rp_chunk_weariness(world, chunk));
}

static void rebound(const rp_world *world, rp_chunk *chunk, const rp_rigid_contact *contact) {
    rp_rigid_push(chunk->body, rp_vec3_scale(contact->normal, rebound_of(world, chunk, contact)),
                  contact->place);
}

// These two return the energy that the collision really took.
static float hit_standing(rp_world *world, rp_chunk *chunk, const rp_rigid_contact *contact) {
    const rp_ruin *ruin = world->ruin;
    const rp_material *material = rp_material_of(ruin, contact->site, contact->part);
    float volume = rp_ruin_structure(ruin, contact->site)->parts[contact->part].mass.volume;
    float share = rp_material_share(ruin->game, material, NULL, RP_NONE);
    float cost =
        cost_of_passing * rp_material_endurance(material, volume) * material->impact.joules;
    float joules = joules_of(contact);
    if (contact->speed < material->impact.speed || joules * share <= 2 * cost) {
        rebound(world, chunk, contact);
        return joules;
    }
    give_back(chunk, contact, sqrtf(1 - cost / share / joules));
    return cost / share;
}

static float hit_resting(rp_world *world, rp_chunk *chunk, const rp_rigid_contact *contact,
                         rp_piece *piece) {
    float kilograms = piece->mass.kilograms;
    float share = kilograms / (kilograms + contact->impulse / contact->speed);
    rp_vec3 impulse = rp_vec3_scale(contact->normal, -share * contact->impulse);
    if (!rp_rubble_push(world, piece, impulse, contact->place)) {
        rebound(world, chunk, contact);
        return joules_of(contact);
    }
    rp_breaking_blame(world, piece, rp_breaking_piece_culprit(world, chunk->piece));
    give_back(chunk, contact, 1 - share);
    return share * joules_of(contact);
}

static void hit_part(aftermath *self, rp_chunk *chunk, const rp_rigid_contact *contact) {
    rp_world *world = self->world;
    rp_piece *piece = rp_ruin_piece_of(world->ruin, contact->site, contact->part);
    bool is_blow = contact->speed >= blow_speed && self->blows_left > 0;
    float joules = joules_of(contact);
    if (piece != NULL) {
        joules = hit_resting(world, chunk, contact, piece);
    } else if (is_blow) {
        joules = hit_standing(world, chunk, contact);
    } else {
        rebound(world, chunk, contact);
    }
    add_blow(chunk, contact, joules);
    if (is_blow) {
        self->blows_left--;
        rp_breaking_collide(world, &(rp_collision){contact->site, contact->part, contact->place,
                                                   contact->speed, joules,
                                                   rp_breaking_piece_culprit(world, chunk->piece)});
    }
}

// The slower is knocked by the faster. Their pieces still have the speeds from before the step.
static void hit_chunk(rp_world *world, rp_chunk *first, rp_chunk *second,
                      const rp_rigid_contact *contact) {
    add_blow(first, contact, joules_of(contact));
    add_blow(second, contact, joules_of(contact));
    float parting = rp_min(rebound_of(world, first, contact), rebound_of(world, second, contact));
    rp_rigid_push(first->body, rp_vec3_scale(contact->normal, parting), contact->place);
    rp_rigid_push(second->body, rp_vec3_scale(contact->normal, -parting), contact->place);
    bool is_first_faster =
        rp_vec3_length(first->piece->velocity) >= rp_vec3_length(second->piece->velocity);
    const rp_piece *faster = is_first_faster ? first->piece : second->piece;
    rp_breaking_blame(world, is_first_faster ? second->piece : first->piece,
                      rp_breaking_piece_culprit(world, faster));
}

static void follow_contact(aftermath *self, const rp_rigid_contact *contact) {
    rp_chunk *chunk = rp_chunk_of(contact->body);
    rp_chunk *other = rp_chunk_of(contact->other);
    if (chunk == NULL || (other == NULL && contact->other != NULL)) {
        return;
    }
    chunk->is_touching = true;
    if (other != NULL) {
        other->is_touching = true;
    }
    if (contact->speed < knocking_speed || contact->impulse == 0 ||
        chunk->state != RP_CHUNK_MOVING) {
        return;
    }
    if (other != NULL) {
        hit_chunk(self->world, chunk, other, contact);
    } else if (contact->part == RP_NO_PART) {
        add_blow(chunk, contact, joules_of(contact));
        rebound(self->world, chunk, contact);
    } else {
        hit_part(self, chunk, contact);
    }
}

// While pieces are queueing for bodies, a blow is only heard: more pieces would turn to debris.
static void report_blow(rp_world *world, const rp_chunk *chunk) {
    const rp_chunk_list *lists = world->rubble->lists;
    bool is_crowded = lists[RP_CHUNK_MOVING].hull_count + lists[RP_CHUNK_WAITING].count >=
                      RP_MAX_MOVING_HULLS - RP_MAX_PIECE_HULLS;
    rp_collision blow = chunk->blow;
    blow.site = chunk->piece->site;
    blow.part = chunk->piece->parts[0];
    blow.culprit = rp_breaking_piece_culprit(world, chunk->piece);
    blow.speed = is_crowded && chunk->worth < FLT_MAX ? 0 : blow.speed;
    rp_breaking_collide(world, &blow);
}

static void forget_contacts(rp_world *world, rp_chunk_state state) {
    RP_EACH_CHUNK (chunk, world, state) {
        chunk->is_touching = false;
        chunk->blow = (rp_collision){0};
        chunk->hardest_joules = 0;
    }
}

void rp_rubble_follow_impacts(rp_world *world) {
    aftermath self = {world, MOST_BLOWS_TO_SCENERY};
    uint32_t count;
    const rp_rigid_contact *contacts = rp_physics_contacts(world->physics, &count);
    forget_contacts(world, RP_CHUNK_MOVING);
    forget_contacts(world, RP_CHUNK_ON_TRIAL);
    for (uint32_t index = 0; index < count; index++) {
        follow_contact(&self, &contacts[index]);
    }
    RP_EACH_CHUNK (chunk, world, RP_CHUNK_MOVING) {
        rp_chunk_tell_piece(world, chunk);
        if (chunk->blow.joules > 0) {
            report_blow(world, chunk);
        }
    }
}

// Damage all around a place. A large blast may take several ticks to reach every part.
#include "destruction/shatter.h"
#include "sim/breaking/works.h"
#include "sim/rubble/rubble.h"

// No blast throws anything faster, however light.
static const float fastest_throw = 20;

// A blast on the ground lifts what stands beside it.
static const float throw_lift = 0.3F;

static rp_box reach_of(const rp_blast *blast) {
    return rp_box_grow((rp_box){blast->centre, blast->centre}, blast->radius);
}

static void expose(void *context, const rp_solid_part *solid, rp_probe *probe) {
    (void)probe;
    rp_breaking *breaking = context;
    RP_BACKLOG_ADD(breaking, exposures, rp_exposure) = (rp_exposure){solid->site, solid->part, 0};
}

// Structures do not shelter one another, or a wall's own face would shelter all of it.
static float share_after_cover(const rp_world *world, const rp_blast *blast, rp_vec3 place) {
    if (blast->cover == 1) {
        return 1;
    }
    rp_level bare = world->ruin->level;
    bare.obstacles = (rp_obstacles){0};
    return rp_level_trace(&bare, blast->centre, place, 0) < 1 ? blast->cover : 1;
}

static void expose_children(rp_world *world, rp_exposure exposure) {
    const rp_structure *structure = rp_ruin_structure(world->ruin, exposure.site);
    RP_EACH_CHILD (child, structure, exposure.part) {
        RP_BACKLOG_ADD(world->breaking, exposures, rp_exposure) =
            (rp_exposure){exposure.site, child, exposure.absorbed};
    }
}

// The share of a blast that would make a hole in a part which goes into breaking it. The rest tears
// it out and throws it, so fragments are larger the further they are from the centre.
static float breaking_share(const rp_ruin *ruin, const rp_job *job, float distance) {
    const rp_material *material = rp_material_of(ruin, job->site, job->part);
    float volume = rp_ruin_structure(ruin, job->site)->parts[job->part].mass.volume;
    float size = rp_pow(volume, 1.0F / 3);
    if (distance <= 0 || size > material->chunk_size || rp_material_is_debris(material, volume) ||
        material->explosion.strike != NULL || rp_ruin_can_shatter(ruin, job->site)) {
        return 1;
    }
    return size * size / (size * size + distance * distance);
}

static void reach(rp_world *world, rp_job job, rp_exposure exposure) {
    const rp_part *part = &rp_ruin_structure(world->ruin, exposure.site)->parts[exposure.part];
    const rp_matrix *placement = rp_part_placement(world->ruin, exposure.site, exposure.part);
    job.site = exposure.site;
    job.part = exposure.part;
    job.place = rp_point_into(job.blast.centre, placement);
    float distance = rp_part_distance(part, job.place);
    if (distance > job.blast.radius) {
        return;
    }
    float cover =
        share_after_cover(world, &job.blast, rp_matrix_point(placement, part->mass.centre));
    float share = cover * rp_falloff_share(&job.blast.falloff, distance);
    if (share <= 0) {
        return;
    }
    rp_record_blame(world, job.site, job.part, job.battering.culprit);
    float amount = job.battering.amount * share - exposure.absorbed;
    float breaking = breaking_share(world->ruin, &job, distance);
    breaking = breaking < 1 && rp_wear_would_hole(world, &job, amount) ? breaking : 1;
    float left = rp_wear_down(world, &job, amount * breaking);
    if (left >= 0) {
        exposure.absorbed += amount * breaking - left;
        expose_children(world, exposure);
        return;
    }
    if (breaking < 1) {
        rp_wear_tear_out(world, &job);
        return;
    }
    if (job.battering.impulse > 0) {
        rp_prop_loosen(world, job.site, job.part);
    }
    job.battering.amount *= cover;
    job.blast.centre = job.place;
    rp_wear_bonds(world, &job, &job.blast);
}

bool rp_blast_advance(rp_world *world, const rp_job *job) {
    rp_breaking *breaking = world->breaking;
    if (rp_backlog_is_empty(&breaking->exposures)) {
        rp_level level = rp_ruin_level_at(world->ruin, RP_PRESENT);
        rp_ruin_sort_out(world->ruin);
        rp_solids_visit(&level.obstacles, rp_probe_of_box(reach_of(&job->blast)), expose, breaking);
        breaking->parts_left--;
    }
    for (; breaking->parts_left > 0 && !rp_backlog_is_empty(&breaking->exposures);
         breaking->parts_left--) {
        rp_exposure exposure = RP_BACKLOG_TAKE(breaking, exposures, rp_exposure);
        const rp_wreck *wreck = world->ruin->wrecks[exposure.site];
        if (wreck != NULL && rp_part_is_broken(wreck, exposure.part)) {
            expose_children(world, exposure);
        } else {
            reach(world, *job, exposure);
        }
    }
    return rp_backlog_is_empty(&breaking->exposures);
}

static float piece_distance(const rp_structure *structure, const rp_piece *piece, rp_vec3 place) {
    rp_vec3 own_place = rp_point_into(place, &piece->placement);
    float distance = FLT_MAX;
    for (uint32_t index = 0; index < piece->part_count; index++) {
        distance =
            rp_min(distance, rp_part_distance(&structure->parts[piece->parts[index]], own_place));
    }
    return distance;
}

// It is pushed a little nearer to the blast than its middle, so that it tumbles.
static void throw_piece(rp_world *world, const rp_job *job, rp_piece *piece) {
    const rp_blast *blast = &job->blast;
    float distance =
        piece_distance(rp_ruin_structure(world->ruin, piece->site), piece, blast->centre);
    if (distance > blast->radius) {
        return;
    }
    rp_vec3 centre = rp_piece_centre(piece);
    float size = rp_pow(piece->mass.volume, 1.0F / 3);
    float impulse = job->battering.impulse * size * size *
                    rp_falloff_share(&blast->falloff, distance) *
                    share_after_cover(world, blast, centre);
    rp_vec3 outwards = rp_vec3_normalize(rp_vec3_subtract(centre, blast->centre));
    rp_vec3 way = rp_vec3_normalize(rp_vec3_add(outwards, (rp_vec3){0, throw_lift, 0}));
    if (impulse > 0) {
        rp_rubble_push(world, piece,
                       rp_vec3_scale(way, rp_min(impulse, fastest_throw * piece->mass.kilograms)),
                       rp_vec3_along(centre, outwards, -size / 2));
    }
}

void rp_blast_throw(rp_world *world, const rp_job *job) {
    rp_box box = reach_of(&job->blast);
    rp_probe probe = rp_probe_of_box(box);
    const rp_wreck *wreck;
    for (uint32_t cursor = 0; rp_rubble_tree_next(world->ruin, &probe, &cursor, &wreck);) {
        for (uint32_t number = 0; number < wreck->pieces.count; number++) {
            rp_piece *piece = wreck->pieces.items[number];
            if (rp_boxes_meet(box, piece->box)) {
                throw_piece(world, job, piece);
            }
        }
    }
}

#include "base/hash.h"
#include "sim/breaking/works.h"
#include "sim/rubble/rubble.h"
#include "sim/service.h"

// Set aside so that a tick takes nothing from the heap. What is never used is never resident.
enum { RESERVE_BYTES = 8 << 20, RESERVE_BYTES_FOR_PART = 256 };

// No hit moves anything faster, however light.
static const float fastest_push = 10;

void rp_breaking_hit(rp_world *world, const rp_solid_part *solid, rp_vec3 place, rp_vec3 direction,
                     const rp_battering *battering) {
    const rp_material *material = rp_material_of(world->ruin, solid->site, solid->part);
    rp_breaking_cue(world, material, RP_MATERIAL_HIT, place, 0);
    rp_job_add(world, &(rp_job){.kind = RP_JOB_HIT,
                                .battering = *battering,
                                .site = solid->site,
                                .part = solid->part,
                                .place = rp_point_into(place, solid->placement),
                                .direction = direction});
}

void rp_breaking_blast(rp_world *world, const rp_blast *blast, const rp_battering *battering) {
    rp_job_add(world, &(rp_job){.kind = RP_JOB_BLAST, .battering = *battering, .blast = *blast});
}

void rp_breaking_break(rp_world *world, rp_break change, rp_culprit culprit) {
    rp_record_blame(world, change.site, rp_break_part(world->ruin, &change), culprit);
    rp_ruin_break(world->ruin, change);
}

bool rp_breaking_is_idle(const rp_world *world) {
    const rp_breaking *breaking = world->breaking;
    return rp_backlog_is_empty(&breaking->jobs) && rp_backlog_is_empty(&breaking->fuses) &&
           rp_backlog_is_empty(&breaking->load_tests) && !breaking->is_testing;
}

static void loosen(rp_world *world, const rp_job *job) {
    rp_record_blame(world, job->site, job->part, job->battering.culprit);
    rp_prop_loosen(world, job->site, job->part);
    world->breaking->parts_left--;
}

static void deal_hit(rp_world *world, rp_job *job) {
    bool stands = rp_ruin_piece_of(world->ruin, job->site, job->part) == NULL;
    job->part = rp_wear_through(world, job);
    const rp_wreck *wreck = world->ruin->wrecks[job->site];
    if (wreck->is_shattered && stands) {
        rp_crater_dig(world, *job, 0);
    }
    if (job->battering.impulse > 0 && !rp_part_is_broken(wreck, job->part)) {
        loosen(world, job);
    }
}

static void deal_damage(rp_world *world) {
    rp_breaking *breaking = world->breaking;
    while (breaking->parts_left > 0 && !rp_backlog_is_empty(&breaking->jobs)) {
        rp_job job = *(rp_job *)rp_backlog_first(&breaking->jobs);
        if (job.kind == RP_JOB_HIT) {
            deal_hit(world, &job);
        } else if (job.kind == RP_JOB_COLLISION) {
            rp_collision_deal(world, job);
        } else if (job.kind == RP_JOB_LOOSENING) {
            loosen(world, &job);
        } else if (job.kind == RP_JOB_FOOTINGS) {
            rp_footings_test(world, &job);
        } else if (!rp_blast_advance(world, &job)) {
            return;
        }
        rp_backlog_take(&breaking->jobs, sizeof job);
        if (job.battering.impulse > 0) {
            RP_BACKLOG_ADD(breaking, pushes, rp_job) = job;
        }
    }
}

static void push(rp_world *world, const rp_job *job) {
    rp_piece *piece = rp_ruin_piece_of(world->ruin, job->site, job->part);
    if (piece != NULL) {
        float impulse = rp_min(job->battering.impulse, fastest_push * piece->mass.kilograms);
        rp_rubble_push(world, piece, rp_vec3_scale(job->direction, impulse),
                       rp_matrix_point(&piece->placement, job->place));
    }
}

static void push_pieces(rp_world *world) {
    while (!rp_backlog_is_empty(&world->breaking->pushes)) {
        rp_job job = RP_BACKLOG_TAKE(world->breaking, pushes, rp_job);
        if (job.kind == RP_JOB_BLAST) {
            rp_blast_throw(world, &job);
        } else {
            push(world, &job);
        }
    }
}

static void run(rp_world *world) {
    if (world->ruin == NULL) {
        return;
    }
    world->breaking->parts_left = RP_MAX_DAMAGED_PARTS;
    rp_fuses_burn(world);
    deal_damage(world);
    rp_ruin_sort_out(world->ruin);
    push_pieces(world);
    rp_loads_test(world);
    rp_tallies_tell(world);
    if (world->breaking->has_refused_job) {
        world->breaking->has_refused_job = false;
        rp_world_fault(world, 0, "structures take damage faster than it can be dealt");
    }
}

static void renew_cues(rp_world *world) {
    if (world->ruin != NULL) {
        rp_breaking_cues_renew(world->breaking);
    }
}

static void will_break(void *context, const rp_break *change) {
    rp_world *world = context;
    if (rp_ruin_piece_of(world->ruin, change->site, rp_break_part(world->ruin, change)) == NULL) {
        rp_loads_suspect(world, change->site);
    }
}

static void piece_formed(void *context, rp_piece *piece, const rp_piece *parent) {
    rp_world *world = context;
    rp_record_inherit(world, piece, parent);
    if (parent == NULL) {
        world->breaking->is_test_stale |= piece->site == world->breaking->tested_site;
        for (uint32_t index = 0; index < piece->part_count; index++) {
            rp_props_undermine(world, piece->site, piece->parts[index]);
        }
    }
}

static void crumbled(void *context, uint32_t site, uint32_t leaf, const rp_piece *piece) {
    if (piece == NULL) {
        rp_props_undermine(context, site, leaf);
    }
}

static void create(rp_world *world) {
    if (world->ruin == NULL) {
        return;
    }
    const rp_site_plan *plan = world->ruin->plan;
    world->breaking = RP_ARENA_NEW(&world->pool.arena, rp_breaking, 1);
    rp_arena *arena = &world->breaking->pool.arena;
    rp_arena_reserve(arena, RESERVE_BYTES + (size_t)plan->part_count * RESERVE_BYTES_FOR_PART);
    world->breaking->records = RP_ARENA_NEW(arena, rp_record *, plan->site_count);
    renew_cues(world);
}

static void release(rp_world *world) {
    if (world->breaking != NULL) {
        rp_pool_release(&world->breaking->pool);
    }
}

static void begin_match(rp_world *world) {
    rp_breaking *breaking = world->breaking;
    if (breaking != NULL) {
        breaking->jobs.first = breaking->jobs.end;
        breaking->exposures.first = breaking->exposures.end;
        breaking->fuses.first = breaking->fuses.end;
        rp_loads_clear(world);
        rp_records_clear(world);
    }
}

static uint64_t hash_backlog(uint64_t hash, const rp_backlog *backlog) {
    return rp_backlog_is_empty(backlog)
               ? hash
               : rp_hash_bytes(hash, rp_backlog_first(backlog), backlog->end - backlog->first);
}

// A job has padding and a pointer, so its bytes will not do.
static uint64_t hash_jobs(uint64_t hash, const rp_backlog *jobs) {
    for (size_t offset = jobs->first; offset < jobs->end; offset += sizeof(rp_job)) {
        const rp_job *job = (const void *)(jobs->items + offset);
        hash = rp_scramble(hash + rp_float_to_bits(job->battering.amount) + job->part);
        hash = rp_hash_bytes(hash + job->site, &job->place, sizeof job->place);
        hash = rp_hash_bytes(hash + job->battering.culprit.body, &job->blast, sizeof job->blast);
    }
    return hash;
}

static uint64_t add_to_hash(const rp_world *world, uint64_t hash) {
    const rp_breaking *breaking = world->breaking;
    if (breaking == NULL) {
        return hash;
    }
    hash = hash_jobs(hash + breaking->is_testing, &breaking->jobs);
    hash = hash_backlog(hash, &breaking->exposures);
    hash = hash_backlog(hash, &breaking->fuses);
    return rp_records_hash(world, hash_backlog(hash, &breaking->load_tests));
}

const rp_service rp_breaking_service = {
    .create = create,
    .release = release,
    .begin_match = begin_match,
    .before_step = renew_cues,
    .after_step = run,
    .phase = RP_WORK_DESTRUCTION,
    .hash = add_to_hash,
    .ruin = {.will_break = will_break, .crumbled = crumbled, .piece_formed = piece_formed}};

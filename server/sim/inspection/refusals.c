#include "sim/inspection/refusals.h"

#include "sim/service.h"

static void create(rp_world *world) {
    world->refusals = RP_ARENA_NEW(&world->pool.arena, rp_refusals, world->slot_count);
}

static void forget(rp_world *world, rp_actor *actor) {
    world->refusals[rp_actor_slot(actor->id)].count = 0;
}

static bool are_alike(const rp_refusal_record *first, const rp_refusal_record *second) {
    return first->ability == second->ability && first->answer == second->answer &&
           first->blame == second->blame && first->culprit == second->culprit;
}

static void keep(rp_refusals *refusals, rp_refusal_record record) {
    uint32_t replaced = 0;
    while (replaced < refusals->count && !are_alike(&refusals->records[replaced], &record)) {
        replaced++;
    }
    if (replaced < refusals->count) {
        record.count += refusals->records[replaced].count;
    } else if (refusals->count < RP_KEPT_REFUSALS) {
        refusals->count++;
    } else {
        replaced--;
    }
    memmove(refusals->records + 1, refusals->records, replaced * sizeof record);
    refusals->records[0] = record;
}

static void hear(rp_world *world, const rp_notice *notice) {
    if (notice->kind != RP_NOTICE_ACTIVATION || notice->verdict.answer == RP_ANSWER_ACTIVATED) {
        return;
    }
    keep(&world->refusals[rp_actor_slot(notice->actor)],
         (rp_refusal_record){.tick = world->stage.tick,
                             .count = 1,
                             .ability = notice->subject,
                             .culprit = notice->verdict.culprit,
                             .answer = (uint8_t)notice->verdict.answer,
                             .blame = (uint8_t)notice->verdict.blame});
}

const rp_service rp_refusal_service = {.create = create, .body_added = forget, .hear = hear};

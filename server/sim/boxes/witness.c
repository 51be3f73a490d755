#include "sim/boxes/witness.h"

#include "sim/boxes/fittings.h"

void rp_witness_attend(rp_world *world, rp_witness *witness, const rp_feed *feed,
                       rp_actor_id body) {
    uint32_t slot = rp_actor_slot(body);
    witness->feed = feed;
    witness->spent -= rp_min_u32(witness->spent, RP_MAX_HIT_TEST_NEWS_IN_SECOND);
    world->history->pasts[slot].witness = witness;
    world->history->pasts[slot].witnessed_tick = world->stage.tick + 1;
    world->history->pasts[slot].witness_id = world->pilots[slot];
}

// A player who has left the body may be gone altogether.
static rp_witness *witness_of(const rp_world *world, rp_actor_id seeker) {
    if (seeker == 0) {
        return NULL;
    }
    const rp_past *past = &world->history->pasts[rp_actor_slot(seeker)];
    bool attends = past->witness != NULL && past->witnessed_tick == world->stage.tick &&
                   past->witness_id == world->pilots[rp_actor_slot(seeker)] &&
                   rp_stage_find(&world->stage, seeker) != NULL;
    return attends ? past->witness : NULL;
}

// Misses get only half of the room, so that a blade's many near ones do not crowd out its hit.
static bool pay_for(const rp_world *world, rp_witness *witness, uint32_t news_count, bool is_hit) {
    uint32_t share = is_hit ? 1 : 2;
    uint32_t rate = world->stage.tick_rate;
    uint32_t spent = witness->spent + news_count * rate;
    uint32_t waiting = witness->feed->news[RP_STREAM_OWN].count + news_count;
    if (spent * share > RP_MAX_HIT_TEST_NEWS_IN_SECOND * rate ||
        waiting * share > RP_MAX_WAITING_HIT_TEST_NEWS) {
        return false;
    }
    witness->spent = spent;
    return true;
}

static rp_box_test test_of(const rp_world *world, const rp_trial *trial) {
    uint32_t unrecorded = world->stage.tick - world->history->trail.newest_tick;
    return (rp_box_test){
        .from = trial->stroke->from,
        .to = trial->stroke->to,
        .origin = rp_spot_of(rp_moment_position(trial->moment, rp_actor_slot(trial->actor->id))),
        .radius_millimetres = (uint16_t)rp_round(rp_min(trial->stroke->radius * 1000, UINT16_MAX)),
        .lag = (uint16_t)(trial->moment->lag + unrecorded * RP_LAG_STEPS_IN_TICK),
        .pawn = rp_body_of(trial->actor->state)->pawn,
        .touched = (uint8_t)trial->touched};
}

void rp_witness_tell(rp_world *world, const rp_trial *trial) {
    rp_witness *witness = witness_of(world, trial->search->seeker);
    if (witness == NULL || !rp_interest_sees(&witness->feed->interest, trial->actor->id)) {
        return;
    }
    const rp_hit_boxes *boxes = rp_boxes_of(world, trial->actor);
    uint32_t news_count = 1 + (boxes->count + RP_BOXES_IN_NEWS - 1) / RP_BOXES_IN_NEWS;
    if (!pay_for(world, witness, news_count, trial->touched != 0)) {
        return;
    }
    rp_box_test test = test_of(world, trial);
    rp_news news = {.kind = RP_NEWS_BOX,
                    .actor = trial->search->seeker,
                    .other = trial->actor->id,
                    .box.test = test};
    rp_world_report(world, &news, RP_SEEN_BY_OWNER);
    for (uint32_t first = 0; first < boxes->count; first += RP_BOXES_IN_NEWS) {
        news.box.first = (uint8_t)first;
        news.box.count = (uint8_t)rp_min_u32(boxes->count - first, RP_BOXES_IN_NEWS);
        for (uint32_t index = first; index < first + news.box.count; index++) {
            news.box.boxes[index - first] =
                rp_box_pack(boxes, index, &trial->placed[index], test.origin);
        }
        rp_world_report(world, &news, RP_SEEN_BY_OWNER);
    }
}

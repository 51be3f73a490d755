#include "replay/scene.h"

#include <stdlib.h>

rp_scene *rp_scene_create(const rp_game *game, const rp_legend *legend, uint32_t tick) {
    const rp_stage_terms *terms = &legend->terms;
    rp_scene *scene = rp_allocate(1, sizeof *scene);
    scene->legend = legend;
    scene->wire = rp_wire_of(game, terms->slot_count, terms->tick_rate);
    scene->actors = rp_allocate(terms->slot_count, sizeof *scene->actors);
    scene->world.stage = (rp_stage){.tick = tick, .tick_rate = terms->tick_rate};
    scene->world.surroundings.bubbles = &scene->bubbles;
    scene->world.ruin = rp_ruin_create(game, rp_game_level(game, terms->level),
                                       rp_chronicle_listener(&scene->press.chronicle), 0);
    rp_press_create(&scene->press, &scene->wire, &scene->world, RP_EVERYWHERE_METRES);
    scene->press.gallery.has_team_secrets = false;
    return scene;
}

void rp_scene_destroy(rp_scene *scene) {
    if (scene == NULL) {
        return;
    }
    for (uint32_t slot = 0; slot < scene->wire.slot_count; slot++) {
        free(scene->actors[slot].facts.items);
    }
    rp_ruin_destroy(scene->world.ruin);
    rp_press_release(&scene->press);
    rp_pool_release(&scene->world.pool);
    free(scene->actors);
    free(scene->roster.items);
    free(scene->flights.items);
    free(scene);
}

static void take_actor(rp_scene *scene, const rp_record *record) {
    uint32_t slot = record->numbers[0];
    if (slot >= scene->wire.slot_count) {
        return;
    }
    rp_scene_actor *actor = &scene->actors[slot];
    if (record->kind == RP_TRACK_MOVE) {
        for (uint32_t index = 0; index < RP_PLACEMENT_NUMBERS; index++) {
            actor->placement[index] += (uint32_t)rp_unzigzag(record->numbers[1 + index]);
        }
        return;
    }
    actor->id = record->kind == RP_TRACK_ENTER ? rp_actor_id_of(slot, record->numbers[1]) : 0;
    actor->facts.count = 0;
    memset(actor->placement, 0, sizeof actor->placement);
}

static void change_fact(rp_fact_draft *facts, const rp_fact_change *change) {
    uint32_t place = 0;
    while (place < facts->count && facts->items[place].key < change->fact.key) {
        place++;
    }
    if (place < facts->count && facts->items[place].key == change->fact.key) {
        memmove(&facts->items[place], &facts->items[place + 1],
                (--facts->count - place) * sizeof(rp_fact));
    }
    if (change->is_set && facts->count < RP_MAX_FACTS) {
        RP_LIST_RESERVE(*facts, facts->count + 1);
        memmove(&facts->items[place + 1], &facts->items[place],
                (facts->count++ - place) * sizeof(rp_fact));
        facts->items[place] = change->fact;
    }
}

static bool is_actor_or_nobody(const rp_scene *scene, rp_actor_id actor) {
    return actor == 0 || rp_actor_slot(actor) < scene->wire.slot_count;
}

static bool is_near_level(rp_spot spot) {
    const int64_t limit = 2LL * RP_MAX_COORDINATE_METRES * RP_SPOTS_IN_METRE;
    return llabs(spot.x) <= limit && llabs(spot.y) <= limit && llabs(spot.z) <= limit;
}

static bool has_sound_legs(const rp_news *news) {
    bool is_tracer = news->kind == RP_NEWS_LAUNCH && news->strike.topic == RP_TOLD_TRACER;
    for (uint32_t index = 0; is_tracer && index < news->strike.tracer.count; index++) {
        if (!is_near_level(news->strike.tracer.legs[index].end)) {
            return false;
        }
    }
    return true;
}

// By sending it, and reading it as a client would.
static bool can_be_sent(const rp_scene *scene, const rp_news *news) {
    if (!is_actor_or_nobody(scene, news->actor) || !is_actor_or_nobody(scene, news->other) ||
        !has_sound_legs(news)) {
        return false;
    }
    rp_encoded_news encoded;
    rp_writer writer = rp_writer_on(encoded.bytes, sizeof encoded.bytes);
    rp_news_write(&writer, &scene->wire, RP_STREAM_OTHERS, news);
    rp_reader reader = rp_reader_on(encoded.bytes, rp_writer_size(&writer));
    rp_news_read(&reader, &scene->wire, RP_STREAM_OTHERS, scene->world.stage.tick);
    return !writer.overran && !reader.failed && reader.position == writer.bit_count;
}

// Each is told again within this time, for as long as it lasts.
static void forget_old_flights(rp_scene *scene) {
    uint32_t longest = RP_RETELLING_SECONDS * scene->wire.tick_rate + scene->wire.interval;
    uint32_t kept = 0;
    for (uint32_t index = 0; index < scene->flights.count; index++) {
        scene->flights.items[kept] = scene->flights.items[index];
        kept += scene->world.stage.tick - scene->flights.items[index].tick <= longest;
    }
    scene->flights.count = kept;
}

static bool is_ended_by(const rp_news *launch, const rp_news *end) {
    if (launch->kind != RP_NEWS_LAUNCH || end->kind != RP_NEWS_HIT) {
        return false;
    }
    const rp_volley *volley = &launch->strike.volley;
    bool is_zone = volley->first.strike->kind == RP_STRIKE_ZONE;
    return end->strike.topic == (is_zone ? RP_TOLD_ZONE_END : RP_TOLD_END) && volley->count <= 1 &&
           launch->actor == end->actor && launch->subject == end->subject;
}

static void note_flight(rp_scene *scene, const rp_news *news) {
    bool lasts = news->kind == RP_NEWS_LAUNCH && news->strike.topic == RP_TOLD_VOLLEY &&
                 news->strike.volley.first.strike->kind != RP_STRIKE_AREA;
    if (!lasts && news->kind != RP_NEWS_HIT) {
        return;
    }
    uint32_t kept = 0;
    for (uint32_t index = 0; !lasts && index < scene->flights.count; index++) {
        scene->flights.items[kept] = scene->flights.items[index];
        kept += !is_ended_by(&scene->flights.items[index].news, news);
    }
    if (!lasts && kept < scene->flights.count) {
        scene->flights.count = kept;
    } else if (scene->flights.count < RP_MAX_WAITING_NEWS) {
        *RP_LIST_PUSH(scene->flights) = (rp_dated_news){scene->world.stage.tick, *news};
    }
}

static void take_news(rp_scene *scene, const rp_news *news) {
    if (!can_be_sent(scene, news)) {
        return;
    }
    note_flight(scene, news);
    if (scene->tell != NULL) {
        rp_press_publish(&scene->press, news, 0, 0);
    }
}

static void take_pose(rp_ruin *ruin, const rp_ruin_news *news) {
    rp_piece *piece = news->site < ruin->plan->site_count ? rp_ruin_news_piece(ruin, news) : NULL;
    if (piece != NULL && news->kind == RP_RUIN_NEWS_REST) {
        rp_piece_rest(ruin, piece, news->rest);
    } else if (piece != NULL) {
        rp_piece_move(ruin, piece, rp_motion_pose(&news->motion, piece));
        piece->velocity = news->motion.velocity;
        piece->spin = news->motion.spin;
    }
}

static void take_ruin_news(rp_scene *scene, const rp_ruin_news *news) {
    rp_ruin *ruin = scene->world.ruin;
    if (news->kind != RP_RUIN_NEWS_BREAK) {
        rp_ruin_sort_out(ruin);
        take_pose(ruin, news);
    } else if (rp_break_is_sound(ruin, &news->change)) {
        ruin->tick = news->tick;
        rp_ruin_break(ruin, news->change);
    }
}

// It belongs to the frame that is coming, and may begin in the tick after that.
static void take_bubble(rp_scene *scene, const rp_record *record) {
    uint32_t tick = scene->world.stage.tick;
    rp_bubble bubble;
    if (rp_track_read_bubble(record, &bubble) && is_near_level(bubble.centre) &&
        bubble.begins <= tick + scene->wire.interval + 1) {
        rp_bubbles_put(&scene->bubbles, &bubble, tick);
    }
}

static void take_detail(rp_scene *scene, const rp_record *record) {
    rp_fact_change change;
    rp_news news;
    rp_ruin_news ruin_news;
    rp_letter letter;
    if (rp_track_read_fact(record, scene->legend, &change)) {
        if (change.slot < scene->wire.slot_count) {
            change_fact(&scene->actors[change.slot].facts, &change);
        }
    } else if (rp_track_read_news(record, scene->legend, scene->wire.game, &news)) {
        take_news(scene, &news);
    } else if (scene->world.ruin != NULL && rp_track_read_ruin(record, &ruin_news)) {
        take_ruin_news(scene, &ruin_news);
    } else if (rp_track_read_letter(record, scene->legend, &letter) &&
               rp_scene_read_letter(scene, &letter) && scene->tell != NULL) {
        scene->tell(scene->context, &letter);
    }
}

void rp_scene_take(rp_scene *scene, const rp_record *record) {
    if (record->kind == RP_TRACK_FRAME) {
        scene->world.stage.tick = rp_max_u32(scene->world.stage.tick, record->numbers[0]);
        forget_old_flights(scene);
        rp_bubbles_forget(&scene->bubbles, scene->world.stage.tick, scene->wire.tick_rate);
    } else if (record->kind == RP_TRACK_BUBBLE) {
        take_bubble(scene, record);
    } else if (record->kind >= RP_TRACK_ENTER && record->kind <= RP_TRACK_MOVE) {
        take_actor(scene, record);
    } else if (record->kind == RP_TRACK_MEND && scene->world.ruin != NULL) {
        rp_ruin_mend(scene->world.ruin);
    } else {
        take_detail(scene, record);
    }
}

static const rp_fact *identity_of(const rp_scene_actor *actor) {
    bool has_one = actor->id != 0 && actor->facts.count > 0 &&
                   rp_fact_kind_of(actor->facts.items) == RP_FACT_IDENTITY;
    return has_one ? actor->facts.items : NULL;
}

bool rp_scene_show(rp_scene *scene) {
    rp_gallery *gallery = &scene->press.gallery;
    uint32_t number = scene->world.stage.tick / scene->wire.interval;
    if (number <= gallery->number) {
        return false;
    }
    rp_gallery_begin(gallery, number, scene->wire.slot_count);
    for (uint32_t slot = 0; slot < scene->wire.slot_count; slot++) {
        const rp_scene_actor *actor = &scene->actors[slot];
        rp_placement placement = rp_placement_of_numbers(actor->placement);
        if (identity_of(actor) != NULL && is_near_level(placement.spot)) {
            rp_gallery_add(gallery, actor->id, placement, &actor->facts);
        }
    }
    if (scene->world.ruin != NULL) {
        scene->world.ruin->tick = scene->world.stage.tick;
        rp_ruin_sort_out(scene->world.ruin);
    }
    rp_chronicle_review(&scene->press.chronicle, number);
    return true;
}

void rp_scene_begin_feed(rp_scene *scene, rp_feed *feed) {
    rp_feed_create(feed, &scene->press);
    feed->has_begun = true;
    feed->sees_all = true;
    for (uint32_t index = 0; index < scene->flights.count; index++) {
        rp_encoded_news encoded =
            rp_news_encode(&scene->wire, RP_STREAM_OTHERS, &scene->flights.items[index].news,
                           scene->world.stage.tick);
        rp_news_queue_push(&feed->news[RP_STREAM_OTHERS], &scene->world.pool, &encoded);
    }
}

const rp_vec3 *rp_scene_place_of(const rp_scene *scene, uint32_t player) {
    const uint32_t player_value = 2;
    for (uint32_t slot = 0; slot < scene->wire.slot_count; slot++) {
        const rp_fact *identity = identity_of(&scene->actors[slot]);
        if (identity != NULL && identity->values[player_value] == player) {
            return &scene->press.gallery.landmarks[slot].position;
        }
    }
    return NULL;
}

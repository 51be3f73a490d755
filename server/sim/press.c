// What the feeds of a session share: the news, the gallery, and the buffer that is sent from.
#include "sim/feed.h"

#include <stdlib.h>

void rp_press_create(rp_press *press, const rp_wire *wire, rp_world *world, float view_distance) {
    *press = (rp_press){.world = world,
                        .candidates =
                            RP_ARENA_NEW(&world->pool.arena, rp_candidate, wire->slot_count + 1),
                        .order = RP_ARENA_NEW(&world->pool.arena, uint16_t, wire->slot_count),
                        .buffer = rp_allocate(RP_MAX_SNAPSHOT_BYTES, 1)};
    rp_gallery_create(&press->gallery, wire, &world->pool, view_distance);
    rp_chronicle_open(&press->chronicle, world->ruin, wire);
    rp_board_create(&press->board, &world->pool.arena, wire->slot_count);
}

void rp_press_release(rp_press *press) {
    rp_gallery_release(&press->gallery);
    rp_chronicle_release(&press->chronicle);
    rp_board_release(&press->board);
    free(press->veiled.in_place.items);
    free(press->buffer);
}

rp_bulletin rp_press_bulletin(const rp_press *press, const rp_news *news, uint32_t only_team) {
    bool is_strike = news->kind == RP_NEWS_LAUNCH || news->kind == RP_NEWS_HIT;

    return (rp_bulletin){
        .actor = news->actor,
        .victim = news->kind == RP_NEWS_HIT ? news->other : 0,
        .only_team = only_team,

        .is_executed_cue = news->kind == RP_NEWS_CUE_EXECUTED,
        .is_fleeting = news->is_fleeting,
        .has_place = (is_strike || news->actor == 0) && news->has_place,
        .place = rp_spot_position(news->place),
        .encoded =
            rp_news_encode(press->gallery.wire, RP_STREAM_OTHERS, news, press->world->stage.tick),
    };
}

bool rp_press_publish(rp_press *press, const rp_news *news, uint32_t only_team, uint32_t pilot) {
    rp_bulletin bulletin = rp_press_bulletin(press, news, only_team);
    bulletin.pilot = pilot;
    return rp_board_post(&press->board, &bulletin) || news->is_fleeting;
}

void rp_press_send(rp_press *press, size_t size, const rp_outlet *outlet, uint32_t connection) {
    for (uint32_t index = 0; size > 0 && index < rp_snapshot_piece_count(size); index++) {
        uint8_t packet[RP_MAX_PACKET_BYTES];
        size_t length =
            rp_snapshot_piece(press->gallery.number, press->buffer, size, index, packet);
        outlet->send(outlet->context, connection, RP_LANE_STATE, packet, length);
        press->gallery.ledger.bits[RP_FIELD_HEAD] += 8 * length;
    }
}

rp_field_totals rp_press_take_ledger(rp_press *press) {
    rp_gallery_settle(&press->gallery);
    rp_field_totals ledger = press->gallery.ledger;
    press->gallery.ledger = (rp_field_totals){0};
    return ledger;
}

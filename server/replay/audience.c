#include "replay/audience.h"

#include "net/inputs.h"

#include <stdio.h>

enum { LONGEST_JOINING_SECONDS = 120 };

static void send_letter(const rp_audience *audience, uint32_t connection, const rp_letter *letter) {
    rp_outlet_send_letter(&audience->options.outlet, connection, letter);
}

void rp_audience_tell(void *context, const rp_letter *letter) {
    const rp_audience *audience = context;
    for (uint32_t connection = 0; connection < audience->options.max_connections; connection++) {
        if (audience->onlookers[connection].seat.phase == RP_SEAT_PLAYING) {
            send_letter(audience, connection, letter);
        }
    }
}

static void log_onlooker(const rp_audience *audience, const rp_onlooker *onlooker,
                         const char *deed) {
    char line[128];
    snprintf(line, sizeof line, "%s %s", onlooker->seat.entry.name, deed);
    if (audience->options.log != NULL) {
        audience->options.log(audience->options.context, line);
    }
}

static void vacate(rp_audience *audience, uint32_t connection) {
    rp_onlooker *onlooker = &audience->onlookers[connection];
    if (onlooker->seat.phase == RP_SEAT_PLAYING) {
        rp_feed_release(&onlooker->feed, &audience->projector->scene->press);
    }
    if (onlooker->seat.phase >= RP_SEAT_WELCOMED) {
        log_onlooker(audience, onlooker, "left");
    }
    memset(onlooker, 0, sizeof *onlooker);
}

void rp_audience_close(rp_audience *audience, uint32_t connection, rp_close_reason reason) {
    audience->options.outlet.close(audience->options.outlet.context, connection, reason);
    vacate(audience, connection);
}

// Its id is one that no recorded player has.
void rp_audience_welcome(rp_audience *audience, uint32_t connection) {
    const rp_projector *projector = audience->projector;
    const rp_stage_terms *terms = &projector->legend.terms;
    rp_onlooker *onlooker = &audience->onlookers[connection];
    onlooker->seat = (rp_seat){.phase = RP_SEAT_WELCOMED, .entry = onlooker->seat.entry};
    onlooker->bundle = &projector->game->bundle;
    onlooker->stage_chunk = projector->stage_chunk;
    onlooker->waited_seconds = 0;
    rp_welcome welcome = {
        .player = INT32_MAX - connection,
        .tick_rate = terms->tick_rate,
        .slot_count = terms->slot_count,
        .level = terms->level,
        .bundle_size = onlooker->bundle->size,
        .bundle_hash = {(uint32_t)terms->game_hash, (uint32_t)(terms->game_hash >> 32)},
        .role = RP_ROLE_SPECTATOR};
    send_letter(audience, connection, &(rp_letter){.kind = RP_LETTER_WELCOME, .welcome = welcome});
}

// The memory of the feeds has gone with the old scene.
void rp_audience_restart(rp_audience *audience) {
    for (uint32_t connection = 0; connection < audience->options.max_connections; connection++) {
        if (audience->onlookers[connection].seat.phase == RP_SEAT_PLAYING) {
            rp_audience_welcome(audience, connection);
        }
    }
}

static rp_heard hear_hello(rp_audience *audience, uint32_t connection, const rp_hello *hello) {
    rp_onlooker *onlooker = &audience->onlookers[connection];
    if (!rp_hello_is_current(hello)) {
        send_letter(audience, connection,
                    &(rp_letter){.kind = RP_LETTER_WRONG_VERSION,
                                 .hello = {RP_PROTOCOL_VERSION, RP_RULES_VERSION, ""}});
        rp_audience_close(audience, connection, RP_CLOSE_WRONG_VERSION);
        return RP_HEARD_NOTHING;
    }
    memcpy(onlooker->seat.entry.name, hello->name, sizeof hello->name);
    log_onlooker(audience, onlooker, "watches");
    return RP_HEARD_HELLO;
}

static rp_heard hear_ready(rp_audience *audience, uint32_t connection) {
    rp_onlooker *onlooker = &audience->onlookers[connection];
    rp_scene *scene = audience->projector->scene;
    if (onlooker->stage_chunk != audience->projector->stage_chunk) {
        rp_audience_welcome(audience, connection);
        return RP_HEARD_NOTHING;
    }
    onlooker->seat.phase = RP_SEAT_PLAYING;
    rp_scene_begin_feed(scene, &onlooker->feed);
    if (scene->progress.mode[0] != '\0') {
        send_letter(audience, connection,
                    &(rp_letter){.kind = RP_LETTER_PROGRESS, .progress = scene->progress});
    }
    send_letter(audience, connection, &(rp_letter){.kind = RP_LETTER_MATCH, .match = scene->match});
    for (uint32_t index = 0; index < scene->roster.count; index++) {
        send_letter(audience, connection,
                    &(rp_letter){.kind = RP_LETTER_PLAYER, .player = scene->roster.items[index]});
    }
    if (scene->show.number != 0) {
        send_letter(audience, connection,
                    &(rp_letter){.kind = RP_LETTER_CUTSCENE, .show = scene->show});
    }
    for (uint32_t index = 0; index < scene->role_count; index++) {
        send_letter(audience, connection,
                    &(rp_letter){.kind = RP_LETTER_ROLE, .role = scene->roles[index]});
    }
    return RP_HEARD_READY;
}

// Letters cross a jump, so one that is out of turn is no offence. Nobody hears chat.
static rp_heard hear_letter(rp_audience *audience, uint32_t connection, const rp_letter *letter) {
    rp_onlooker *onlooker = &audience->onlookers[connection];
    rp_seat *seat = &onlooker->seat;
    if (seat->phase == RP_SEAT_OPEN) {
        return letter->kind == RP_LETTER_HELLO ? hear_hello(audience, connection, &letter->hello)
                                               : RP_HEARD_NOTHING;
    }
    if (letter->kind == RP_LETTER_READY && seat->phase == RP_SEAT_WELCOMED) {
        return hear_ready(audience, connection);
    }
    if (letter->kind == RP_LETTER_WANT_FILES) {
        seat->wanted_bytes = rp_min_u32(letter->wanted_bytes, onlooker->bundle->size);
    } else if (letter->kind == RP_LETTER_VIEW) {
        onlooker->view = letter->view;
    }
    return letter->kind == RP_LETTER_PLAYBACK_WISH ? RP_HEARD_WISH : RP_HEARD_NOTHING;
}

static void hear_inputs(rp_audience *audience, const rp_arrival *packet) {
    rp_onlooker *onlooker = &audience->onlookers[packet->connection];
    rp_scene *scene = audience->projector->scene;
    rp_input_packet inputs;
    if (onlooker->seat.phase == RP_SEAT_PLAYING &&
        rp_inputs_read(&scene->wire, &inputs, packet->bytes, packet->size)) {
        rp_feed_acknowledge(&onlooker->feed, &scene->press, inputs.acknowledged,
                            inputs.lacks_basis);
    }
}

static rp_heard hear_packet(rp_audience *audience, const rp_arrival *packet,
                            rp_playback_wish *wish) {
    rp_letter letter;
    if (packet->lane == RP_LANE_STATE) {
        hear_inputs(audience, packet);
        return RP_HEARD_NOTHING;
    }
    if (packet->lane != RP_LANE_MESSAGES || !rp_letter_read(&letter, packet->bytes, packet->size)) {
        rp_audience_close(audience, packet->connection, RP_CLOSE_BAD_PACKET);
        return RP_HEARD_NOTHING;
    }
    *wish = letter.playback_wish;
    return hear_letter(audience, packet->connection, &letter);
}

rp_heard rp_audience_receive(rp_audience *audience, const rp_arrival *arrival,
                             rp_playback_wish *wish) {
    if (arrival->connection >= audience->options.max_connections) {
        return RP_HEARD_NOTHING;
    }
    rp_seat *seat = &audience->onlookers[arrival->connection].seat;
    if (arrival->kind == RP_ARRIVAL_PACKET) {
        return seat->phase != RP_SEAT_FREE ? hear_packet(audience, arrival, wish)
                                           : RP_HEARD_NOTHING;
    }
    vacate(audience, arrival->connection);
    seat->phase = arrival->kind == RP_ARRIVAL_OPENED ? RP_SEAT_OPEN : RP_SEAT_FREE;
    return RP_HEARD_NOTHING;
}

void rp_audience_usher(rp_audience *audience, double seconds) {
    for (uint32_t connection = 0; connection < audience->options.max_connections; connection++) {
        rp_onlooker *onlooker = &audience->onlookers[connection];
        if (onlooker->seat.phase == RP_SEAT_FREE || onlooker->seat.phase == RP_SEAT_PLAYING) {
            continue;
        }
        onlooker->waited_seconds += seconds;
        if (onlooker->waited_seconds > LONGEST_JOINING_SECONDS) {
            rp_audience_close(audience, connection, RP_CLOSE_TOO_SLOW);
        } else if (onlooker->seat.phase == RP_SEAT_WELCOMED) {
            rp_seat_send_files(&onlooker->seat, &audience->options.outlet, connection,
                               onlooker->bundle);
        }
    }
}

// Everything is in view. What is near this place goes first if a packet cannot hold it all.
static void aim_feed(const rp_scene *scene, rp_onlooker *onlooker) {
    const rp_view *view = &onlooker->view;
    const rp_vec3 *place =
        view->kind == RP_VIEW_FOLLOWING ? rp_scene_place_of(scene, view->player) : NULL;
    if (place != NULL) {
        onlooker->feed.position = *place;
    } else if (view->kind == RP_VIEW_ROAMING) {
        onlooker->feed.position = rp_view_place(view);
    }
}

void rp_audience_send_snapshots(rp_audience *audience) {
    rp_scene *scene = audience->projector->scene;
    for (uint32_t connection = 0; connection < audience->options.max_connections; connection++) {
        rp_onlooker *onlooker = &audience->onlookers[connection];
        if (onlooker->seat.phase == RP_SEAT_PLAYING) {
            aim_feed(scene, onlooker);
            size_t size = rp_feed_write(&onlooker->feed, &scene->press, (rp_snapshot_head){0}, 0);
            rp_press_send(&scene->press, size, &audience->options.outlet, connection);
        }
    }
    rp_board_clear(&scene->press.board);
}

uint32_t rp_audience_count(const rp_audience *audience, rp_seat_phase phase) {
    uint32_t count = 0;
    for (uint32_t connection = 0; connection < audience->options.max_connections; connection++) {
        count += audience->onlookers[connection].seat.phase == phase;
    }
    return count;
}

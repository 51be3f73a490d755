#include "cli/throng.h"

#include "base/hash.h"
#include "sim/parts.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    JOINERS_IN_TICK = 20,
    INPUTS_IN_PACKET = 3,
    TICKS_AHEAD = 2,
    HEADER_BYTES = 48,        // of IP, UDP and the seal
    LETTER_HEADER_BYTES = 10, // ENet's, besides
    INPUT_BYTES = 128,
};

static const float round_trip_seconds = 0.1F;
static const float close_metres = 2;
static const float striking_metres = 4;

typedef struct {
    rp_actor_id foe;      // 0 while it roams
    uint32_t change_tick; // when it leaves its foe, or looks for one
    uint32_t action_tick; // when it lets go of its button, or presses one
    uint32_t sequence;    // of its last command
    uint16_t button;      // that it holds, or RP_NONE
    float heading;
    float turning; // radians a second, while it roams
    rp_actor_id body;
    rp_vec3 position;
    rp_controls controls[INPUTS_IN_PACKET]; // the newest first
    uint32_t size;
    uint8_t packet[INPUT_BYTES];
} stand_in;

struct rp_throng {
    rp_session *session;
    const char *const *heroes;
    uint32_t hero_count;
    uint32_t joined_count;
    uint32_t generator;
    stand_in *players;
    double *bytes; // by player
    rp_throng_counts counts;
};

static void count_packet(void *context, uint32_t connection, rp_lane lane, const uint8_t *bytes,
                         size_t size) {
    (void)bytes;
    size_t headers = HEADER_BYTES + (lane != RP_LANE_STATE ? LETTER_HEADER_BYTES : 0);
    ((rp_throng *)context)->bytes[connection] += (double)(size + headers);
}

static void count_closing(void *context, uint32_t connection, rp_close_reason reason) {
    (void)connection;
    (void)reason;
    ((rp_throng *)context)->counts.dropped++;
}

static void count_hit(void *context, const rp_notice *notice) {
    ((rp_throng *)context)->counts.hits += notice->kind == RP_NOTICE_HIT;
}

rp_throng *rp_throng_create(rp_session_options options, const char *const *heroes,
                            uint32_t hero_count) {
    rp_throng *throng = rp_allocate(1, sizeof *throng);
    options.max_connections = options.max_players;
    options.outlet = (rp_outlet){throng, count_packet, count_closing};
    options.context = throng;
    options.notice = count_hit;
    *throng = (rp_throng){.session = rp_session_create(&options),
                          .heroes = heroes,
                          .hero_count = hero_count,
                          .generator = options.seed,
                          .players = rp_allocate(options.max_players, sizeof(stand_in)),
                          .bytes = rp_allocate(options.max_players, sizeof(double))};
    return throng;
}

void rp_throng_destroy(rp_throng *throng) {
    rp_session_destroy(throng->session);
    free(throng->players);
    free(throng->bytes);
    free(throng);
}

static void deliver(rp_throng *throng, uint32_t connection, rp_lane lane, const uint8_t *bytes,
                    size_t size) {
    rp_session_receive(throng->session, &(rp_arrival){.kind = RP_ARRIVAL_PACKET,
                                                      .connection = connection,
                                                      .lane = lane,
                                                      .bytes = bytes,
                                                      .size = size});
}

static void say(rp_throng *throng, uint32_t connection, const rp_letter *letter) {
    uint8_t buffer[RP_PACKET_BUFFER_BYTES];
    deliver(throng, connection, RP_LANE_MESSAGES, buffer, rp_letter_write(letter, buffer));
}

static void choose_hero(rp_throng *throng, uint32_t connection) {
    const rp_game *game = throng->session->wire.game;
    rp_letter letter = {.kind = RP_LETTER_MESSAGE};
    rp_game_message *choice = &letter.message;
    while (game->messages[choice->message].action != RP_DOES_CHOOSE_PAWN) {
        choice->message++;
    }
    choice->size = (uint32_t)snprintf(choice->bytes, sizeof choice->bytes, "%s",
                                      throng->heroes[connection % throng->hero_count]);
    say(throng, connection, &letter);
}

static void join(rp_throng *throng, uint32_t connection) {
    rp_letter hello = {.kind = RP_LETTER_HELLO,
                       .hello = {RP_PROTOCOL_VERSION, RP_RULES_VERSION, ""}};
    snprintf(hello.hello.name, sizeof hello.hello.name, "player %u", connection + 1);
    rp_session_receive(throng->session,
                       &(rp_arrival){.kind = RP_ARRIVAL_OPENED, .connection = connection});
    say(throng, connection, &hello);
    say(throng, connection, &(rp_letter){.kind = RP_LETTER_READY});
    choose_hero(throng, connection);
    throng->players[connection].button = RP_NONE;
}

static float between(rp_throng *throng, float least, float most) {
    return least + (most - least) * rp_random_fraction(&throng->generator);
}

static uint32_t tick_within(rp_throng *throng, float least_seconds, float most_seconds) {
    return rp_session_now(throng->session) +
           rp_session_ticks(throng->session, between(throng, least_seconds, most_seconds));
}

// NULL if it is dead or gone.
static const rp_body *living_body(const rp_throng *throng, rp_actor_id id) {
    const rp_actor *actor = rp_stage_find(&throng->session->world->stage, id);
    return actor != NULL && !rp_body_of(actor->state)->is_dead ? rp_body_of(actor->state) : NULL;
}

static rp_actor_id nearest_enemy(const rp_throng *throng, const stand_in *self) {
    rp_actor_id nearest = 0;
    float least = FLT_MAX;
    for (const stand_in *other = throng->players; other < throng->players + throng->joined_count;
         other++) {
        float distance = rp_vec3_distance(other->position, self->position);
        if (other != self && other->body != 0 && distance < least) {
            nearest = other->body;
            least = distance;
        }
    }
    return nearest;
}

// It fights and roams for as long as the bots of the SDK do.
static void change_mind(rp_throng *throng, stand_in *self) {
    self->foe = self->foe == 0 ? nearest_enemy(throng, self) : 0;
    self->change_tick = self->foe != 0 ? tick_within(throng, 4, 8) : tick_within(throng, 2, 5);
    self->heading = between(throng, -RP_PI, RP_PI);
    self->turning = between(throng, -0.5F, 0.5F);
}

// Returns the distance to the foe.
static float steer(const rp_throng *throng, stand_in *self, const rp_body *foe) {
    rp_controls *controls = &self->controls[0];
    controls->target = foe != NULL ? self->foe : 0;
    if (foe == NULL) {
        self->heading += self->turning / (float)throng->session->wire.tick_rate;
        controls->steering =
            (rp_steering){.yaw = rp_angle_of(self->heading), .forward = RP_FULL_TILT};
        controls->target_spot = (rp_spot){0};
        return FLT_MAX;
    }
    rp_vec3 way = rp_vec3_subtract(foe->motion.position, self->position);
    float distance = rp_vec3_length(way);
    int8_t circling = self->turning > 0 ? RP_FULL_TILT / 2 : -RP_FULL_TILT / 2;
    controls->steering = (rp_steering){.yaw = rp_angle_of(rp_atan2(way.x, way.z)),
                                       .pitch = (int16_t)rp_angle_of(rp_atan2(way.y, distance)),
                                       .forward = distance > close_metres ? RP_FULL_TILT : 0,
                                       .right = (int8_t)(distance > close_metres ? 0 : circling)};
    controls->target_spot = rp_spot_of(foe->motion.position);
    return distance;
}

static void command(stand_in *self, rp_input_packet *packet, rp_command_kind kind,
                    uint16_t subject) {
    packet->commands[packet->command_count++] =
        (rp_command){++self->sequence, packet->newest_tick, kind, subject,
                     kind == RP_COMMAND_ACTIVATE ? self->foe : 0};
}

// Any of its hero's abilities that a player can start, each as likely as another.
static void try_ability(rp_throng *throng, stand_in *self, const rp_body *body,
                        rp_input_packet *packet) {
    const rp_game *game = throng->session->wire.game;
    rp_ids abilities = game->pawns[body->pawn].abilities;
    uint16_t chosen = abilities.items[rp_random_below(&throng->generator, abilities.count)];
    const rp_ability *ability = &game->rules.abilities[chosen];
    if (ability->button != RP_NONE) {
        self->button = ability->button;
        command(self, packet, RP_COMMAND_PRESS, ability->button);
    } else if (ability->is_requestable) {
        command(self, packet, RP_COMMAND_ACTIVATE, chosen);
    }
    if (packet->command_count > 0) {
        self->action_tick = tick_within(throng, 0.05F, 0.3F);
    }
}

static void act(rp_throng *throng, stand_in *self, const rp_body *body, float distance,
                rp_input_packet *packet) {
    if (self->button != RP_NONE) {
        command(self, packet, RP_COMMAND_RELEASE, self->button);
        self->button = RP_NONE;
    } else if (distance < striking_metres || rp_random_below(&throng->generator, 16) == 0) {
        try_ability(throng, self, body, packet);
    }
    self->controls[0].held = self->button != RP_NONE ? UINT64_C(1) << self->button : 0;
}

static void note_body(rp_throng *throng, stand_in *self, rp_actor_id id, const rp_body *body) {
    throng->counts.deaths += self->body != 0 && body == NULL;
    if (body != NULL && self->body == id) {
        rp_vec3 step = rp_vec3_subtract(body->motion.position, self->position);
        throng->counts.metres += sqrtf(step.x * step.x + step.z * step.z);
    }
    self->body = body != NULL ? id : 0;
    self->position = body != NULL ? body->motion.position : self->position;
}

static void think(rp_throng *throng, stand_in *self, const rp_body *body, rp_input_packet *packet) {
    uint32_t now = rp_session_now(throng->session);
    if (now >= self->change_tick || (self->foe != 0 && living_body(throng, self->foe) == NULL)) {
        change_mind(throng, self);
    }
    float distance = steer(throng, self, living_body(throng, self->foe));
    if (now >= self->action_tick) {
        act(throng, self, body, distance, packet);
    }
}

static void play(rp_throng *throng, stand_in *self, rp_actor_id body_id) {
    const rp_wire *wire = &throng->session->wire;
    uint32_t now = rp_session_now(throng->session);
    uint32_t round_trip = rp_session_ticks(throng->session, round_trip_seconds);
    rp_input_packet packet = {.newest_tick = now + TICKS_AHEAD,
                              .acknowledged = (now - rp_min_u32(round_trip, now)) / wire->interval,
                              .control_count = INPUTS_IN_PACKET};
    memmove(self->controls + 1, self->controls, sizeof self->controls - sizeof(rp_controls));
    self->controls[0].view_lag = (uint16_t)((round_trip + TICKS_AHEAD) * RP_LAG_STEPS_IN_TICK);
    const rp_body *body = living_body(throng, body_id);
    note_body(throng, self, body_id, body);
    if (body != NULL) {
        think(throng, self, body, &packet);
    }
    memcpy(packet.controls, self->controls, sizeof self->controls);
    uint8_t buffer[RP_PACKET_BUFFER_BYTES];
    self->size = rp_min_u32((uint32_t)rp_inputs_write(wire, &packet, buffer), INPUT_BYTES);
    memcpy(self->packet, buffer, self->size);
}

void rp_throng_play(rp_throng *throng) {
    for (uint32_t connection = 0; connection < throng->joined_count; connection++) {
        const rp_player *player = throng->session->seats[connection].player;
        play(throng, &throng->players[connection], player != NULL ? player->body : 0);
    }
}

void rp_throng_serve(rp_throng *throng) {
    for (uint32_t connection = 0; connection < throng->joined_count; connection++) {
        const stand_in *player = &throng->players[connection];
        deliver(throng, connection, RP_LANE_STATE, player->packet, player->size);
    }
    uint32_t most = throng->session->options.max_players;
    for (int joiner = 0; joiner < JOINERS_IN_TICK && throng->joined_count < most; joiner++) {
        join(throng, throng->joined_count++);
    }
    rp_session_tick(throng->session);
}

rp_throng_counts rp_throng_count(rp_throng *throng) {
    rp_throng_counts counts = throng->counts;
    for (uint32_t connection = 0; connection < throng->joined_count; connection++) {
        counts.bytes += throng->bytes[connection];
        counts.most_bytes = fmax(counts.most_bytes, throng->bytes[connection]);
        throng->bytes[connection] = 0;
    }
    throng->counts = (rp_throng_counts){0};
    return counts;
}

rp_throng_sight rp_throng_look(const rp_throng *throng) {
    const rp_session *session = throng->session;
    rp_throng_sight sight = {.least = UINT32_MAX};
    for (uint32_t index = 0; index < session->players.count; index++) {
        const rp_interest *interest = &session->players.items[index]->feed.interest;
        uint32_t count = 0;
        for (uint32_t other = 0; other < throng->joined_count; other++) {
            const rp_player *player = session->seats[other].player;
            count += player != NULL && rp_interest_sees(interest, player->body);
        }
        sight.least = rp_min_u32(sight.least, count);
        sight.mean += (double)count / session->players.count;
    }
    return sight;
}

rp_session *rp_throng_session(const rp_throng *throng) {
    return throng->session;
}

#include "soak/soak.h"

#include "disk/reader.h"
#include "sim/parts.h"

#include <stdlib.h>

// Longer than any zone, flight or effect, and than a downed body takes to bleed out.
static const double calming_seconds = 16;

void soak_check(const soak *self, bool holds, const char *text, const char *file, int line) {
    if (!holds) {
        fail_msg("%s:%d: with seed %u at %u ticks, in tick %u: %s", file, line, self->seed,
                 self->table->rate, self->table->world->stage.tick, text);
    }
}

bool soak_once_in(soak *self, float seconds) {
    return rp_once_in(&self->generator, self->table->rate, seconds);
}

uint32_t soak_setting(const char *name) {
    const char *text = getenv(name);
    return text != NULL ? (uint32_t)strtoul(text, NULL, 10) : 1;
}

void soak_lay_over_sample(rp_files *files) {
    rp_files own = {0};
    rp_report report = {0};
    rp_disk_read_game(&own, SOURCE_FOLDER "/tests/soak/game", &report);
    for (uint32_t index = 0; index < own.list.count; index++) {
        const rp_file *file = &own.list.items[index];
        rp_file *old = (rp_file *)rp_files_find(files, file->path);
        if (old != NULL) {
            old->bytes = rp_arena_copy(&files->arena, file->bytes, file->size);
            old->size = file->size;
        } else {
            rp_files_add(files, file->path, file->shown_path, file->bytes, file->size);
        }
    }
    rp_report_release(&report);
    rp_files_release(&own);
}

static rp_impairment random_link(soak *self) {
    rp_impairment link = bad_link(rp_random_bits(&self->generator));
    link.round_trip_seconds = 0.06 + 0.3 * rp_random_fraction(&self->generator);
    link.duplication = 0.02;
    link.reordering = 0.02;
    return link;
}

static void join(soak *self, soak_seat *seat) {
    *seat = (soak_seat){.player = table_join(self->table, random_link(self))};
    seat->monkey = (rp_monkey){.client = seat->player->client,
                               .tick_rate = self->table->rate,
                               .generator = rp_random_bits(&self->generator)};
}

static void leave(soak *self, soak_seat *seat) {
    rp_client_disconnect(seat->player->client);
    seat->has_left = true;
    for (rp_event event; rp_client_poll(seat->player->client, &event);) {
        *RP_LIST_PUSH(seat->player->events) = event;
    }
    soak_check_events(self, seat);
    SOAK_CHECK(self, seat->open.count == 0);
    free(seat->open.items);
    *seat = (soak_seat){0};
}

soak *soak_open(uint32_t seed, uint32_t tick_rate, soak_coverage *coverage) {
    soak *self = rp_allocate(1, sizeof *self);
    self->seed = seed;
    self->generator = rp_hash_pair(seed, tick_rate);
    self->coverage = coverage;
    self->table = table_open(&(table_options){.max_players = SOAK_SEATS,
                                              .tick_rate = tick_rate,
                                              .seed = seed,
                                              .add_files = soak_lay_over_sample});
    // The table copies a match's result within a tick.
    RP_LIST_RESERVE(self->table->results, 256);
    RP_LIST_RESERVE(self->table->notices, 1 << 14);
    rp_arena_reserve(&self->table->texts, 1 << 20);
    for (uint32_t index = 0; index < SOAK_SEATS; index++) {
        join(self, &self->seats[index]);
    }
    return self;
}

void soak_close(soak *self) {
    for (soak_seat *seat = self->seats; seat < self->seats + SOAK_SEATS; seat++) {
        free(seat->open.items);
    }
    table_close(self->table);
    free(self);
}

static bool is_awake(const soak *self, const soak_seat *seat) {
    return seat->player != NULL && seat->stalled_until <= self->table->world->stage.tick;
}

static void tick(soak *self) {
    table *game = self->table;
    game->notices.count = 0;
    table_tick(game);
    soak_check_world(self);
    for (soak_seat *seat = self->seats; seat < self->seats + SOAK_SEATS; seat++) {
        if (seat->player != NULL) {
            soak_check_events(self, seat);
            rp_rehearsal_stall(game->rehearsal, seat->player->client, !is_awake(self, seat));
        }
    }
}

static void disturb(soak *self, soak_seat *seat) {
    if (seat->player == NULL) {
        if (soak_once_in(self, 1) && self->table->guest_count < MAX_GUESTS) {
            join(self, seat);
        }
    } else if (soak_once_in(self, 40)) {
        leave(self, seat);
    } else if (is_awake(self, seat) && soak_once_in(self, 25)) {
        seat->stalled_until = self->table->world->stage.tick +
                              rp_random_below(&self->generator, 3 * self->table->rate);
    }
}

void soak_play(soak *self, double seconds) {
    for (uint32_t ticks = rp_ticks_of(seconds, self->table->rate); ticks > 0; ticks--) {
        for (soak_seat *seat = self->seats; seat < self->seats + SOAK_SEATS; seat++) {
            disturb(self, seat);
            if (seat->player == NULL) {
                continue;
            }
            soak_query_everything(self, seat);
            if (is_awake(self, seat) && rp_client_body(seat->player->client) != 0) {
                rp_monkey_play(&seat->monkey);
            }
        }
        if (soak_once_in(self, 20)) {
            self->table->session->match.state.ends_tick = 0;
        }
        tick(self);
    }
}

void soak_remove_thinkers(const table *game) {
    rp_world *world = game->world;
    for (uint32_t slot = 0; slot < world->stage.actor_count; slot++) {
        rp_actor *body = &world->stage.actors[slot];
        if (body->state != NULL && world->pilots[slot] == 0 &&
            !rp_body_of(body->state)->is_stowed &&
            rp_pawn_of(game->game, body->state)->mind != NULL) {
            rp_world_remove(world, body);
        }
    }
}

void soak_calm_down(soak *self) {
    for (uint32_t ticks = rp_ticks_of(calming_seconds, self->table->rate); ticks > 0; ticks--) {
        for (soak_seat *seat = self->seats; seat < self->seats + SOAK_SEATS; seat++) {
            if (is_awake(self, seat) && rp_client_body(seat->player->client) != 0) {
                rp_monkey_rest(&seat->monkey);
            }
        }
        soak_remove_thinkers(self->table);
        tick(self);
    }
}

void soak_clear(soak *self) {
    rp_world *world = self->table->world;
    for (soak_seat *seat = self->seats; seat < self->seats + SOAK_SEATS; seat++) {
        if (seat->player != NULL) {
            leave(self, seat);
        }
    }
    tick(self);
    SOAK_CHECK(self, self->table->session->players.count == 0);
    rp_world_begin_match(world);
    for (uint32_t slot = 0; slot < world->stage.actor_count; slot++) {
        if (world->stage.actors[slot].state != NULL) {
            rp_world_remove(world, &world->stage.actors[slot]);
        }
    }
}

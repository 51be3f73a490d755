// Every client of the match is timed. All the others and the server run between two of its updates,
// so it finds the nearer caches cold, as it would after a frontend had drawn a frame.
#include "cli/bench_client.h"

#include "bots/cost.h"
#include "bots/mind.h"
#include "cli/bench.h"
#include "cli/opened_game.h"

#include <stdlib.h>
#include <string.h>

enum {
    PLAYERS = 64,
    TICK_RATE = 60,
    WARMING_TICKS = 5 * TICK_RATE,
    TIMED_TICKS = 15 * TICK_RATE,
    TICKS_BETWEEN_LISTINGS = 15,
    MOST_LISTED = 256,
    MOST_EVENTS = 4096,
};

const char *const rp_bench_heroes[] = {"knight", "duelist", "mage",    "breaker",
                                       "rogue",  "lancer",  "brawler", "gunslinger"};

typedef struct {
    rp_client *client;
    rp_mind mind;
    const char *hero;
} player;

typedef struct {
    rp_rehearsal *rehearsal;
    player players[PLAYERS];
    rp_lore lore;
    uint32_t tick;
    rp_event events[MOST_EVENTS]; // of one update
    RP_LIST(double) update_times;
    uint32_t listings;
    rp_client_figures sums;
} match;

// The clients are stalled for the rehearsal, since they are updated here.
static void join(match *self) {
    const rp_impairment link = {.size = sizeof link, .round_trip_seconds = 0.2};
    for (uint32_t number = 0; number < PLAYERS; number++) {
        rp_client *client = rp_rehearsal_join(self->rehearsal, "bot", &link);
        rp_rehearsal_stall(self->rehearsal, client, true);
        self->players[number] = (player){.client = client,
                                         .mind = {.dice = {number}, .hands.lore = &self->lore},
                                         .hero = rp_bench_heroes[number % RP_BENCH_HEROES]};
    }
}

static void notice(match *self, player *bot, const rp_event *event) {
    if (event->kind == RP_EVENT_CONNECTED) {
        rp_id message = rp_client_find(bot->client, RP_KIND_MESSAGE, "choose_hero");
        rp_client_send(bot->client, message, bot->hero, strlen(bot->hero));
    }
    self->sums.hits += rp_is_hit_by(event, rp_client_body(bot->client));
    rp_mind_notice(&bot->mind, event);
}

static void play_frame(match *self, player *bot) {
    double now = (double)self->tick / TICK_RATE;
    double began = rp_bench_seconds();
    rp_client_update(bot->client, now);
    uint32_t count = 0;
    while (count < MOST_EVENTS && rp_client_poll(bot->client, &self->events[count])) {
        count++;
    }
    double updated = rp_bench_seconds();
    for (uint32_t index = 0; index < count; index++) {
        notice(self, bot, &self->events[index]);
    }
    if (rp_client_connection(bot->client) == RP_PLAYING) {
        rp_mind_play(&bot->mind, bot->client, now);
    }
    self->sums.thinking_seconds += rp_bench_seconds() - updated;
    self->sums.update_seconds += updated - began;
    *RP_LIST_PUSH(self->update_times) = updated - began;
}

static void list_everything(match *self, const rp_client *client) {
    rp_actor_info actors[MOST_LISTED];
    rp_projectile_info projectiles[MOST_LISTED];
    rp_strike_info strikes[MOST_LISTED];
    double began = rp_bench_seconds();
    size_t count = rp_client_actors(client, actors, MOST_LISTED);
    rp_client_projectiles(client, projectiles, MOST_LISTED);
    rp_client_strikes(client, strikes, MOST_LISTED);
    self->sums.listing_seconds += rp_bench_seconds() - began;
    self->sums.visible_actors += (double)count - (rp_client_body(client) != 0);
    self->listings++;
}

static void play(match *self, uint32_t ticks) {
    for (uint32_t end = self->tick + ticks; self->tick < end; self->tick++) {
        for (uint32_t number = 0; number < PLAYERS; number++) {
            play_frame(self, &self->players[number]);
            if ((self->tick + number) % TICKS_BETWEEN_LISTINGS == 0) {
                list_everything(self, self->players[number].client);
            }
        }
        rp_rehearsal_tick_server(self->rehearsal);
    }
}

static double count_corrections(const match *self) {
    uint64_t count = 0;
    for (uint32_t number = 0; number < PLAYERS; number++) {
        rp_link_stats stats;
        rp_client_stats(self->players[number].client, &stats);
        count += stats.corrections;
    }
    return (double)count;
}

static rp_id pawn_of(const rp_client *client) {
    rp_actor_info body = {0};
    rp_client_actor(client, rp_client_body(client), &body);
    return body.pawn;
}

static void count_company(const match *self, rp_client_figures *figures) {
    for (uint32_t number = 0; number < PLAYERS; number++) {
        const rp_client *client = self->players[number].client;
        bool is_new = pawn_of(client) != 0;
        for (uint32_t earlier = 0; earlier < number; earlier++) {
            is_new &= pawn_of(self->players[earlier].client) != pawn_of(client);
        }
        figures->heroes += is_new;
        figures->players += rp_client_connection(client) == RP_PLAYING;
    }
}

static rp_client_figures time_play(match *self, uint32_t ticks) {
    const double updates = (double)ticks * PLAYERS;
    const double player_seconds = updates / TICK_RATE;
    double earlier_corrections = count_corrections(self);
    self->sums = (rp_client_figures){0};
    self->update_times.count = 0;
    self->listings = 0;
    play(self, ticks);
    return (rp_client_figures){
        .visible_actors = self->sums.visible_actors / self->listings,
        .update_seconds = self->sums.update_seconds / updates,
        .slow_update_seconds =
            rp_bench_99th_percentile(self->update_times.items, self->update_times.count),
        .listing_seconds = self->sums.listing_seconds / self->listings,
        .thinking_seconds = self->sums.thinking_seconds / updates,
        .corrections = (count_corrections(self) - earlier_corrections) / player_seconds,
        .hits = self->sums.hits / player_seconds,
    };
}

static double bytes_freed_with(match *self, rp_client *client) {
    double before = rp_heap_bytes_in_use();
    rp_rehearsal_dismiss(self->rehearsal, client);
    return before - rp_heap_bytes_in_use();
}

// The last client takes the game with it.
static void weigh(match *self, rp_client_figures *figures) {
    double total = 0;
    for (uint32_t number = 1; number < PLAYERS; number++) {
        double bytes = bytes_freed_with(self, self->players[number].client);
        figures->most_bytes = fmax(figures->most_bytes, bytes);
        total += bytes;
    }
    figures->game_bytes = bytes_freed_with(self, self->players[0].client) - total / (PLAYERS - 1);
}

bool rp_bench_client(uint32_t haste, rp_client_figures *figures) {
    rp_opened_game sample = rp_open_game(NULL, NULL);
    if (sample.game == NULL) {
        rp_close_game(&sample);
        return false;
    }
    rp_bundle bundle = rp_files_pack(&sample.files);
    match *self = rp_allocate(1, sizeof *self);
    self->rehearsal = rp_rehearsal_create(&(rp_session_options){
        .game = sample.game, .bundle = &bundle, .tick_rate = TICK_RATE, .max_players = PLAYERS});
    join(self);
    play(self, WARMING_TICKS);
    *figures = time_play(self, TIMED_TICKS / haste);
    count_company(self, figures);
    weigh(self, figures);
    rp_rehearsal_destroy(self->rehearsal);
    free(self->update_times.items);
    free(self);
    free(bundle.bytes);
    rp_close_game(&sample);
    return true;
}

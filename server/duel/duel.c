#include "duel/duel.h"

#include "bots/mind.h"
#include "combat/damage_state.h"
#include "rehearsal/repertoire.h"
#include "sim/possession/pilots.h"

#include <stdlib.h>

#define RING_NAME "riposte_duel_ring"

enum { SIDES = 2, MOST_SLOTS = 64 };

static const float starting_metres = 10;
static const double pause_seconds = 0.3;

typedef struct {
    rp_client *client;
    rp_mind mind;
    rp_actor_id body;
    uint16_t pawn;
    float full_health;
} fighter;

typedef struct {
    const rp_duel_options *options;
    const rp_game *game;
    rp_rehearsal *rehearsal;
    rp_world *world;
    rp_lore *lore;
    fighter fighters[SIDES];
    rp_duel_results results;
} tournament;

void rp_duel_add_ring(rp_files *files) {
    static const char ring[] =
        "{\"spawns\": [{}], \"shapes\": [{\"kind\": \"floor\", \"size\": [26, 26]},"
        " {\"kind\": \"box\", \"at\": [0, 0, 12.5], \"size\": [26, 30, 1], \"ring\": {\"count\": "
        "4}}]}";
    rp_files_add(files, "levels/" RING_NAME ".json", NULL, ring, strlen(ring));
}

// 0 for one that has fallen.
static float health_of(const tournament *self, const fighter *side) {
    const rp_actor *actor = rp_stage_find(&self->world->stage, side->body);
    if (actor == NULL || rp_body_of(actor->state)->is_dead ||
        rp_state_is_downed(self->game, actor->state)) {
        return 0;
    }
    uint16_t health = self->game->pawns[side->pawn].health;
    return rp_max(rp_state_attribute(actor->state, &self->game->rules, health)->current, 1e-3F);
}

static void enter(tournament *self, uint32_t number, uint16_t pawn) {
    fighter *side = &self->fighters[number];
    rp_actor *actor = rp_world_spawn(
        self->world, &(rp_arrangement){.pawn = pawn,
                                       .team = number + 1,
                                       .position.z = starting_metres * ((float)number - 0.5F),
                                       .yaw = (float)number * RP_PI});
    rp_session_possess(rp_rehearsal_session(self->rehearsal), rp_client_player(side->client),
                       actor->id);
    rp_pawn_equip(&self->world->stage, actor, &self->game->pawns[pawn]);
    rp_pilot_move_in(self->world, actor, NULL);
    side->body = actor->id;
    side->pawn = pawn;
    side->full_health = health_of(self, side);
}

static void tick(tournament *self, bool is_fighting) {
    double now = (double)self->world->stage.tick / self->game->tick_rate;
    for (fighter *side = self->fighters; side < self->fighters + SIDES; side++) {
        if (is_fighting) {
            rp_mind_play(&side->mind, side->client, now);
        } else {
            rp_mind_rest(&side->mind, side->client, side == self->fighters ? 0 : RP_PI, now);
        }
    }
    rp_rehearsal_tick_clients(self->rehearsal, 1);
    rp_rehearsal_tick_server(self->rehearsal);
    for (fighter *side = self->fighters; side < self->fighters + SIDES; side++) {
        for (rp_event event; rp_client_poll(side->client, &event);) {
            rp_mind_notice(&side->mind, &event);
            rp_standings_note_use(&self->results.standings, side->client, &event);
        }
    }
}

static bool both_stand(const tournament *self) {
    return health_of(self, &self->fighters[0]) > 0 && health_of(self, &self->fighters[1]) > 0;
}

static void judge(tournament *self) {
    const fighter *first = &self->fighters[0];
    const fighter *second = &self->fighters[1];
    float lead =
        health_of(self, first) / first->full_health - health_of(self, second) / second->full_health;
    self->results.duels++;
    self->results.draws += lead == 0;
    self->results.on_points += lead != 0 && both_stand(self);
    if (lead != 0) {
        rp_standings_add_win(&self->results.standings,
                             self->game->pawns[(lead > 0 ? first : second)->pawn].name,
                             self->game->pawns[(lead > 0 ? second : first)->pawn].name);
    }
}

// Long enough for the clients to hear of all that has happened.
static void rest(tournament *self) {
    double seconds = pause_seconds + self->options->round_trip_seconds;
    for (uint32_t left = rp_ticks_of(seconds, self->game->tick_rate); left > 0; left--) {
        tick(self, false);
    }
}

static void fight(tournament *self, uint16_t first, uint16_t second) {
    uint32_t rate = self->game->tick_rate;
    rp_world_begin_match(self->world);
    enter(self, 0, first);
    enter(self, 1, second);
    rest(self);
    uint32_t ticks = 0;
    for (; ticks < RP_LONGEST_DUEL_SECONDS * rate && both_stand(self); ticks++) {
        tick(self, true);
    }
    self->results.seconds += (double)ticks / rate;
    judge(self);
    rest(self);
}

static void join(tournament *self) {
    rp_impairment link = {.size = sizeof link,
                          .round_trip_seconds = self->options->round_trip_seconds};
    for (uint32_t number = 0; number < SIDES; number++) {
        self->fighters[number] =
            (fighter){.client = rp_rehearsal_join(self->rehearsal, "bot", &link),
                      .mind = {.dice = {(uint64_t)self->options->seed << 32 | number},
                               .hands.lore = self->lore,
                               .is_duelling = true}};
    }
    rp_rehearsal_settle(self->rehearsal);
}

// The two change sides after each round.
static void fight_round(tournament *self, uint32_t round) {
    rp_ids pawns = self->options->pawns;
    for (uint32_t first = 0; first < pawns.count; first++) {
        for (uint32_t second = first + 1; second < pawns.count; second++) {
            fight(self, pawns.items[round % 2 == 0 ? first : second],
                  pawns.items[round % 2 == 0 ? second : first]);
        }
    }
}

rp_duel_results rp_duel_all_pairs(const rp_duel_options *options) {
    const rp_game *game = options->game;
    rp_repertoire repertoire = {.files = options->files, .game = game};
    uint16_t ring = (uint16_t)rp_names_find(&game->level_names, RING_NAME);
    rp_script script = {.actor_count =
                            rp_min_u32(SIDES + rp_world_extra_slots(game, ring, SIDES), MOST_SLOTS),
                        .level = ring};
    tournament self = {.options = options, .game = game, .lore = rp_allocate(1, sizeof(rp_lore))};
    self.rehearsal = rp_repertoire_rehearse(
        &repertoire,
        (rp_session_options){.max_players = SIDES, .seed = options->seed, .script = &script});
    self.world = rp_session_world(rp_rehearsal_session(self.rehearsal));
    join(&self);
    for (uint32_t round = 0; round < options->rounds; round++) {
        fight_round(&self, round);
    }
    rp_rehearsal_destroy(self.rehearsal);
    rp_repertoire_release(&repertoire);
    free(self.lore);
    return self.results;
}

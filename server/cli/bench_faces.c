// Four spectators pose the same fight in every frame: with neither faces nor outfits, with either,
// and with both. The players and the server run in between, so each finds the nearer caches cold.
#include "cli/bench_faces.h"

#include "bots/mind.h"
#include "character/speech.h"
#include "cli/bench.h"
#include "cli/bench_client.h"
#include "cli/opened_game.h"
#include "sim/world.h"

#include <stdio.h>

enum { PLAYERS = 16, TICK_RATE = 60, WARMING_TICKS = TICK_RATE, TIMED_TICKS = 10 * TICK_RATE };

// A spectator's number has these bits.
enum { WITH_FACES = 1, WITH_OUTFITS = 2, SPECTATORS = 4 };

enum { MOST_NODES = 64 };

typedef struct {
    rp_client *client;
    rp_outfit_id outfits[RP_BENCH_HEROES];
    double seconds;
} spectator;

typedef struct {
    rp_rehearsal *rehearsal;
    rp_art *art;
    rp_client *players[PLAYERS];
    rp_mind minds[PLAYERS];
    rp_lore lore;
    spectator spectators[SPECTATORS];
    uint32_t line_count;
    uint32_t tick;
    bool was_in_saccade[PLAYERS];
    rp_face_figures sums;
} match;

static void join(match *self) {
    for (uint32_t number = 0; number < PLAYERS; number++) {
        self->players[number] = rp_rehearsal_join(self->rehearsal, "bot", NULL);
        self->minds[number] = (rp_mind){.dice = {number}, .hands.lore = &self->lore};
    }
    for (uint32_t number = 0; number < SPECTATORS; number++) {
        self->spectators[number].client = rp_rehearsal_join_as(
            self->rehearsal, "spectator", NULL, &(rp_credentials){.role = RP_ROLE_SPECTATOR});
    }
    rp_rehearsal_settle(self->rehearsal);
    for (uint32_t number = 0; number < PLAYERS; number++) {
        rp_client *client = self->players[number];
        const char *hero = rp_bench_heroes[number % RP_BENCH_HEROES];
        rp_client_send(client, rp_client_find(client, RP_KIND_MESSAGE, "choose_hero"), hero,
                       strlen(hero));
    }
}

static rp_art *open_art(void) {
    rp_files files = {0};
    rp_add_sample_art(&files);
    rp_art *art = rp_art_create(NULL);
    for (uint32_t index = 0; index < files.list.count; index++) {
        const rp_file *file = &files.list.items[index];
        rp_art_add(art, file->path, file->bytes, file->size);
    }
    rp_files_release(&files);

    return art;
}

// With the parts that the hero's look shows.
static rp_outfit_id fit(rp_client *client, rp_art *art, const char *hero) {
    const rp_datum *looks = rp_datum_member(rp_art_json(art, "art/looks.json"), "looks");
    const rp_datum *node = rp_datum_first(rp_datum_member(rp_datum_member(looks, hero), "nodes"));
    const char *nodes[MOST_NODES + 1] = {0};
    for (uint32_t count = 0; node != NULL && count < MOST_NODES; node = rp_datum_next(node)) {
        nodes[count++] = rp_art_text(art, node, "");
    }
    rp_outfit_id outfit;
    rp_client_add_outfit(client, rp_client_find(client, RP_KIND_RIG, "humanoid"),
                         rp_art_open_model(art, "art/models/wardrobe.glb", NULL),
                         "art/secondary/wardrobe.json", nodes, &outfit);
    return outfit;
}

static bool equip(match *self) {
    for (uint32_t number = 0; number < SPECTATORS; number++) {
        spectator *viewer = &self->spectators[number];
        if ((number & WITH_FACES) != 0) {
            rp_client_load_faces(viewer->client, self->art);
        }
        for (size_t hero = 0; (number & WITH_OUTFITS) != 0 && hero < RP_BENCH_HEROES; hero++) {
            viewer->outfits[hero] = fit(viewer->client, self->art, rp_bench_heroes[hero]);
        }
        rp_client_set_wind(viewer->client, &(rp_wind){.velocity = {3, 0, 1}, .gusts = 0.5F});
    }
    const char *problem = rp_art_next_problem(self->art);
    if (problem != NULL) {
        fprintf(stderr, "%s\n", problem);
    }
    return problem == NULL;
}

// Whoever is silent says the next line, to the next player.
static void play_turn(match *self, uint32_t number) {
    rp_client *client = self->players[number];
    for (rp_event event; rp_client_poll(client, &event);) {
        rp_mind_notice(&self->minds[number], &event);
    }
    rp_mind_play(&self->minds[number], client, (double)self->tick / TICK_RATE);
    rp_stage *stage = &rp_session_world(rp_rehearsal_session(self->rehearsal))->stage;
    rp_actor *body = rp_stage_find(stage, rp_client_body(client));
    if (body != NULL && rp_spoken_line(stage, body->state) == RP_NONE) {
        uint16_t line = (uint16_t)((self->tick + number) % self->line_count);
        rp_actor_say(stage, body,
                     &(rp_remark){.lines = {&line, 1},
                                  .listener = rp_client_body(self->players[(number + 1) % PLAYERS]),
                                  .cause = rp_stage_new_cause(stage)});
    }
}

// The time includes reading every face's morphs.
static void show_frame(match *self, uint32_t number) {
    spectator *viewer = &self->spectators[number];
    rp_bench_drop_events(viewer->client);
    rp_actor_id bodies[PLAYERS];
    for (uint32_t player = 0; player < PLAYERS; player++) {
        bodies[player] = rp_client_body(self->players[player]);
        rp_client_wear(viewer->client, bodies[player], viewer->outfits[player % RP_BENCH_HEROES]);
    }
    rp_posing_options options = {.size = sizeof options, .full_rate_metres = INFINITY};
    rp_morph_weight morphs[RP_MAX_FACE_MORPHS];
    double began = rp_bench_seconds();
    rp_client_pose(viewer->client, &options, NULL);
    for (uint32_t player = 0; (number & WITH_FACES) != 0 && player < PLAYERS; player++) {
        rp_client_morphs(viewer->client, bodies[player], morphs, RP_MAX_FACE_MORPHS);
    }
    viewer->seconds += rp_bench_seconds() - began;
}

static void count_what_is_shown(match *self) {
    const rp_client *client = self->spectators[WITH_FACES | WITH_OUTFITS].client;
    for (uint32_t player = 0; player < PLAYERS; player++) {
        rp_actor_id body = rp_client_body(self->players[player]);
        rp_face_info face;
        if (rp_client_face(client, body, &face) == RP_OK) {
            self->sums.characters++;
            self->sums.speaking += face.chest_pitch != 0;
            self->sums.saccades += face.is_in_saccade && !self->was_in_saccade[player];
            self->was_in_saccade[player] = face.is_in_saccade;
        }
    }
}

static void play(match *self, uint32_t ticks) {
    for (uint32_t end = self->tick + ticks; self->tick < end; self->tick++) {
        for (uint32_t number = 0; number < PLAYERS; number++) {
            play_turn(self, number);
        }
        rp_bench_tick(self->rehearsal);
        for (uint32_t turn = 0; turn < SPECTATORS; turn++) {
            show_frame(self, (self->tick + turn) % SPECTATORS);
        }
        count_what_is_shown(self);
    }
}

static rp_face_figures time_play(match *self, uint32_t ticks) {
    spectator *viewers = self->spectators;
    self->sums = (rp_face_figures){0};
    for (uint32_t number = 0; number < SPECTATORS; number++) {
        viewers[number].seconds = 0;
    }
    play(self, ticks);
    double shown = fmax(self->sums.characters, 1);
    return (rp_face_figures){
        .characters = shown / ticks,
        .speaking = self->sums.speaking / shown,
        .saccades = self->sums.saccades / shown * TICK_RATE,
        .pose_seconds = viewers[0].seconds / shown,
        .face_seconds = (viewers[WITH_FACES].seconds - viewers[0].seconds) / shown,
        .secondary_seconds = (viewers[WITH_OUTFITS].seconds - viewers[0].seconds) / shown,
        .both_seconds = (viewers[WITH_FACES | WITH_OUTFITS].seconds - viewers[0].seconds) / shown};
}

bool rp_bench_faces(uint32_t haste, rp_face_figures *figures) {
    rp_opened_game sample = rp_open_game(NULL, NULL);
    if (sample.game == NULL || sample.game->line_names.list.count == 0) {
        rp_close_game(&sample);
        return false;
    }
    rp_bundle bundle = rp_files_pack(&sample.files);
    match self = {.art = open_art(),
                  .line_count = sample.game->line_names.list.count,
                  .rehearsal =
                      rp_rehearsal_create(&(rp_session_options){.game = sample.game,
                                                                .bundle = &bundle,
                                                                .tick_rate = TICK_RATE,
                                                                .max_players = PLAYERS,
                                                                .max_spectators = SPECTATORS})};
    join(&self);
    bool is_equipped = equip(&self);
    if (is_equipped) {
        play(&self, WARMING_TICKS);
        *figures = time_play(&self, TIMED_TICKS / haste);
    }
    rp_rehearsal_destroy(self.rehearsal);
    rp_art_destroy(self.art);
    rp_free(bundle.bytes);
    rp_close_game(&sample);
    return is_equipped;
}

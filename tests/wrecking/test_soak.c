// The sample's troopers wreck its outpost, and the level of tests/wrecking/game, at random over bad
// links. RIPOSTE_SOAK_SEEDS=100 runs that many seeds, from RIPOSTE_SOAK_FIRST or else from 1. A
// seed is three runs, one at each rate, which take turns with the two levels.
#include "disk/reader.h"
#include "link/heap_watch.h"
#include "ruin_link/yard.h"
#include "sim/breaking/breaking.h"
#include "sim/parts.h"
#include "sim/rubble/rubble.h"
#include "soak/soak.h"
#include "wrecking/aftermath.h"

enum { SEATS = 3, SECONDS_OF_PLAY = 8, LONGEST_CALMING_SECONDS = 60, QUIET_SECONDS = 2 };

static void add_works(rp_files *files) {
    rp_files own = {0};
    rp_report report = {0};
    rp_disk_read_game(&own, SOURCE_FOLDER "/tests/wrecking/game", &report);
    for (const rp_file *file = own.list.items; file < own.list.items + own.list.count; file++) {
        for (const char *const *folder =
                 RP_WORDS("levels/", "materials/", "models/", "pawns/bystander", "structures/");
             *folder != NULL; folder++) {
            if (strncmp(file->path, *folder, strlen(*folder)) == 0) {
                rp_files_add(files, file->path, file->shown_path, file->bytes, file->size);
            }
        }
    }
    rp_report_release(&report);
    rp_files_release(&own);
}

static float draw(soak *self, float least, float most) {
    return least + (most - least) * rp_random_fraction(&self->generator);
}

static rp_vec3 draw_near(soak *self, rp_vec3 place, float reach) {
    place.x += draw(self, -reach, reach);
    place.y = rp_max(place.y + draw(self, -reach, reach), 0.1F);
    place.z += draw(self, -reach, reach);
    return place;
}

// Where a part is or was. Large structures are chosen more often.
static rp_vec3 draw_target(soak *self) {
    const rp_ruin *ruin = self->table->world->ruin;
    uint32_t part = rp_random_below(&self->generator, ruin->plan->part_count);
    uint32_t site = 0;
    for (; part >= ruin->plan->sites[site].structure->part_count; site++) {
        part -= ruin->plan->sites[site].structure->part_count;
    }
    if (rp_random_below(&self->generator, 2) == 0) {
        site = rp_random_below(&self->generator, ruin->plan->site_count);
        part = 0;
    }
    return rp_matrix_point(rp_part_placement(ruin, site, part),
                           rp_ruin_structure(ruin, site)->parts[part].mass.centre);
}

static rp_battering draw_battering(soak *self, float most_amount, float most_impulse) {
    rp_battering battering = {.amount = draw(self, 5, most_amount), .element = RP_NONE};
    battering.impulse = draw(self, 0, most_impulse);
    return battering;
}

static void blast(soak *self) {
    rp_vec3 centre = draw_near(self, draw_target(self), 1);
    float radius = draw(self, 1, 4);
    rp_battering battering = draw_battering(self, 300, 12000);
    rp_breaking_blast(self->table->world, &(rp_blast){centre, radius, {0, radius, 0.25F}, 0},
                      &battering);
}

static void shoot(soak *self) {
    rp_world *world = self->table->world;
    rp_vec3 target = draw_target(self);
    rp_vec3 from = draw_near(self, target, 4);
    rp_vec3 move = rp_vec3_subtract(target, from);
    rp_level level = rp_ruin_level_at(world->ruin, RP_PRESENT);
    rp_battering battering = draw_battering(self, 60, 300);
    rp_hit hit = {.fraction = 1};
    rp_solid_part solid;
    if (rp_solids_trace(&level.obstacles, &(rp_pill){.base = from}, move, &hit, &solid)) {
        rp_breaking_hit(world, &solid, rp_vec3_along(from, move, hit.fraction),
                        rp_vec3_normalize(move), &battering);
    }
}

// To the ground beside a target, if there is room.
static void put_in_harms_way(soak *self, rp_actor *body) {
    rp_motion *motion = &rp_body_of(body->state)->motion;
    rp_vec3 before = motion->position;
    rp_vec3 place = draw_near(self, draw_target(self), 2);
    rp_vec3 sky = {place.x, 30, place.z};
    place.y = sky.y * (1 - rp_level_trace(&self->table->world->ruin->level, sky,
                                          (rp_vec3){sky.x, 0, sky.z}, 0.5F));
    bool is_free = !rp_body_of(body->state)->is_fallen && !rp_body_of(body->state)->is_stowed;
    server_place(self->table, body, is_free ? place : before);
}

static void play(soak *self, soak_seat *seat) {
    if (seat->player == NULL) {
        if (soak_once_in(self, 0.5F)) {
            seat->player = table_join(self->table, bad_link(rp_random_bits(&self->generator)));
        }
    } else if (soak_once_in(self, 20)) {
        rp_client_disconnect(seat->player->client);
        seat->player = NULL;
    } else if (rp_client_body(seat->player->client) != 0) {
        yard_watch(seat->player);
        play_at_random(seat->player);
        rp_actor *body =
            rp_stage_find(&self->table->world->stage, rp_client_body(seat->player->client));
        if (body != NULL && soak_once_in(self, 2)) {
            put_in_harms_way(self, body);
        }
    }
}

static void wreck(soak *self) {
    for (uint32_t tick = 0; tick < SECONDS_OF_PLAY * self->table->rate; tick++) {
        for (soak_seat *seat = self->seats; seat < self->seats + SEATS; seat++) {
            play(self, seat);
        }
        if (soak_once_in(self, 0.4F)) {
            blast(self);
        }
        if (soak_once_in(self, 0.1F)) {
            shoot(self);
        }
        if (soak_once_in(self, 20)) {
            self->table->session->match.state.ends_tick = 0;
        }
        table_tick(self->table);
    }
}

// Returns whether the seat's client plays, and has heard of the ruin so far.
static bool stand_still(const soak_seat *seat) {
    if (rp_client_connection(seat->player->client) != RP_PLAYING) {
        return false;
    }
    stop_playing(seat->player);
    return !yard_watch(seat->player).is_catching_up;
}

static void calm_down(soak *self) {
    table *game = self->table;
    for (uint32_t ticks = 0, quiet = 0; quiet < QUIET_SECONDS * game->rate; ticks++) {
        SOAK_CHECK(self, ticks < LONGEST_CALMING_SECONDS * game->rate);
        bool is_quiet = rp_rubble_is_idle(game->world) && rp_breaking_is_idle(game->world) &&
                        game->session->match.state.phase == RP_PHASE_PLAYING;
        for (const soak_seat *seat = self->seats; seat < self->seats + SEATS; seat++) {
            is_quiet &= seat->player == NULL || stand_still(seat);
        }
        quiet = is_quiet ? quiet + 1 : 0;
        soak_remove_thinkers(game);
        table_tick(game);
    }
}

static void check_none(const soak *self, const rp_piece *piece, const char *fault) {
    if (piece != NULL) {
        rp_vec3 at = rp_piece_centre(piece);
        print_error("%u parts of site %u at %g, %g, %g\n", piece->part_count, piece->site,
                    (double)at.x, (double)at.y, (double)at.z);
        soak_check(self, false, fault, __FILE__, __LINE__);
    }
}

static void check_aftermath(const soak *self) {
    const table *game = self->table;
    const rp_stage *stage = &game->world->stage;
    SOAK_CHECK(self, allocations_in_ticks == 0);
    SOAK_CHECK(self, stage->fault_count == 0);
    check_none(self, find_floating_piece(game->world->ruin), "a piece floats");
    check_none(self, find_sunken_piece(game->world->ruin), "a piece is sunken");
    for (const rp_actor *actor = stage->actors; actor < stage->actors + stage->actor_count;
         actor++) {
        const rp_body *body = actor->state != NULL ? rp_body_of(actor->state) : NULL;
        if (body != NULL && !body->is_fallen && rp_body_is_tangible(game->game, actor->state)) {
            SOAK_CHECK(self, !soak_is_in_level(game, actor->state));
        }
    }
    for (const soak_seat *seat = self->seats; seat < self->seats + SEATS; seat++) {
        if (seat->player != NULL) {
            assert_has_servers_ruin(game, seat->player);
        }
    }
}

// Returns how many pieces it has left.
static uint32_t run(uint32_t seed, uint32_t rate, const char *level) {
    soak self = {.seed = seed, .generator = rp_hash_pair(seed, rate)};
    self.table = table_open(&(table_options){
        .settings = "'match': {'pawn': 'trooper', 'seconds': 600, 'intermission_seconds': 1}",
        .level = level,
        .tick_rate = rate,
        .seed = seed,
        .add_files = add_works});
    self.table->forgets_events = true;
    // The table copies a match's result within a tick.
    RP_LIST_RESERVE(self.table->results, 256);
    rp_arena_reserve(&self.table->texts, 1 << 20);
    self.seats[0].player = table_join(self.table, bad_link(seed));
    table_settle(self.table);
    allocations_in_ticks = 0;
    wreck(&self);
    if (self.seats[0].player == NULL) {
        self.seats[0].player = table_join(self.table, bad_link(seed));
    }
    calm_down(&self);
    check_aftermath(&self);
    uint32_t piece_count = self.table->world->ruin->piece_count;
    table_close(self.table);
    return piece_count;
}

TEST(whatever_is_wrecked_comes_to_rest_and_is_the_same_for_all) {
    static const uint32_t rates[] = {20, 60, 128};
    uint32_t piece_count = 0;
    uint32_t first = soak_setting("RIPOSTE_SOAK_FIRST");
    for (uint32_t seed = first; seed < first + soak_setting("RIPOSTE_SOAK_SEEDS"); seed++) {
        for (uint32_t index = 0; index < RP_COUNT_OF(rates); index++) {
            piece_count += run(seed, rates[index], (seed + index) % 2 == 0 ? "outpost" : "works");
        }
    }
    assert_true(piece_count > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whatever_is_wrecked_comes_to_rest_and_is_the_same_for_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

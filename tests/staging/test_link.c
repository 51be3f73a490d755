// Cutscenes over the simulated link, with real clients, at 60 ticks and 30 frames a second.
#include "reload/editing.h"
#include "replay/cinema.h"
#include "replay/studio.h"
#include "replay/verify.h"
#include "sim/minds/population.h"

enum { RATE = 60, FRAME_RATE = 30, SECONDS = 6 };

#define ORIGIN "'origin': {'at': [10, 0, 0], 'yaw': 90}"
#define PLAIN(frames) "'version': 1, 'generated': {'frame_rate': 30, 'frames': " #frames

// The origin turns +z to +x, so the hero ends at [14, 0, 0], and the break is at [30, 1, 0].
static const char *const definitions =
    "'tags': ['State.Cutscene', 'State.Marked', 'Event.Omen'],"
    "'attributes': {'Health': {'base': 100, 'visibility': 'all'}, 'Luck': {'base': 0}},"
    "'effects': {'kill': {'modifiers': [{'attribute': 'Health', 'value': -1000}]},"
    " 'venom': {'duration': 4, 'period': 0.5, 'modifiers': [{'attribute': 'Health', 'value': -1}]},"
    " 'dice': {'modifiers': [{'attribute': 'Luck', 'value': 'random()'}]},"
    " 'mark': {'duration': 60, 'granted_tags': ['State.Marked']}},"
    "'abilities': {"
    " 'call': {'input': 'call', 'steps': [{'cutscene': 'siege'}]},"
    " 'rest': {'input': 'rest', 'steps': [{'cutscene': 'quiet'}]},"
    " 'chant': {'input': 'chant', 'cooldown': 3, 'steps': [{'wait': 2}]},"
    " 'lob': {'steps': [{'strike': {'projectile': {'speed': 1}}}]},"
    " 'omen': {'triggers': [{'event': 'Event.Omen'}], 'steps': [{'apply': 'dice'}]}},"
    "'minds': {'hunter': {'senses': {'sight': 30}}},"
    "'pawns': {'player': {'health': 'Health',"
    "  'abilities': ['call', 'rest', 'chant', 'lob', 'omen']},"
    " 'ogre': {'health': 'Health', 'mind': 'hunter', 'playable': false},"
    " 'sheep': {'health': 'Health', 'playable': false}},"
    "'materials': {'stone': {'density': 2400}},"
    "'structures': {'wall': {'material': 'stone', 'parts': [{'size': [1, 2, 1]}]}},"
    "'levels': {'yard': {'spawns': [{'row': {'count': 8, 'step': [0, 0, 3]}}],"
    " 'shapes': [{'kind': 'floor', 'size': [70, 48]}],"
    " 'structures': [{'structure': 'wall', 'at': [30, 0, 0]}],"
    " 'population': [{'pawn': 'sheep', 'at': [12, 0, 9], 'respawn_seconds': 3},"
    "  {'pawn': 'sheep', 'at': [-30, 0, 0]}]}},"
    "'cutscenes': {'quiet': {" PLAIN(
        180) ", 'roles': {'hero': {}}}, 'once': false, " ORIGIN ","
             "  'roles': {'hero': {'bind': 'instigator'}}, 'tags': ['State.Cutscene']},"
             " 'siege': {" PLAIN(
                 180) ", 'roles': {'hero': {'end': {'at': [0, 0, 4], 'yaw': 90}},"
                      "   'friend': {}, 'lamb': {'pawn': 'sheep'}, 'boss': {'pawn': 'ogre', 'end': "
                      "{'at': [0, 0, 9]}}},"
                      "  'events': [{'frame': 0, 'kind': 'effect', 'role': 'players', 'effect': "
                      "'mark'},"
                      "   {'frame': 30, 'kind': 'effect', 'role': 'friend', 'effect': 'venom', "
                      "'source': 'boss'},"
                      "   {'frame': 45, 'kind': 'effect', 'role': 'hero', 'effect': 'dice', "
                      "'source': 'boss'},"
                      "   {'frame': 60, 'kind': 'break', 'at': [0, 1, 20], 'radius': 2},"
                      "   {'frame': 90, 'kind': 'spawn', 'pawn': 'ogre', 'at': [0, 0, 20]},"
                      "   {'frame': 100, 'kind': 'effect', 'role': 'lamb', 'effect': 'kill'},"
                      "   {'frame': 120, 'kind': 'despawn', 'role': 'lamb'},"
                      "   {'frame': 150, 'kind': 'remove_effect', 'role': 'hero', 'effect': "
                      "'mark'},"
                      "   {'frame': 179, 'kind': 'event', 'role': 'friend', 'tag': 'Event.Omen'}]},"
                      "  " ORIGIN ", 'tags': ['State.Cutscene'], 'skip': 'any', 'roles': {"
                      "  'hero': {'bind': 'instigator'}, 'friend': {'bind': 'player'}, 'boss': "
                      "{'bind': 'spawn'}}}}";

static const table_options usual = {.define = definitions,
                                    .settings = "'match': {'level': 'yard', 'seconds': 100}",
                                    .max_spectators = 1,
                                    .grace_seconds = 30};

static table *open_with(uint32_t count, const double *round_trips) {
    table *self = table_open(&usual);
    for (uint32_t index = 0; index < count; index++) {
        table_join(self, steady_link(round_trips != NULL ? round_trips[index] : 0.02));
    }
    table_settle(self);
    table_wait(self, 2);
    return self;
}

static const rp_stagehand *show_of(const table *self) {
    return &self->session->show;
}

static void activate(table *self, rp_actor *actor, const char *name, rp_actor_id target) {
    rp_stage *stage = &self->world->stage;
    uint16_t ability = (uint16_t)rp_names_find(&self->game->rules.ability_names, name);
    rp_verdict verdict =
        rp_ability_grant_once(stage, actor, ability, 1, target, rp_stage_new_cause(stage));
    assert_int_equal(verdict.answer, RP_ANSWER_ACTIVATED);
}

// Returns the tick of the start.
static uint32_t begin(table *self, const char *button) {
    tap(&self->guests[0], button);
    for (uint32_t ticks = 0; !rp_show_is_playing(show_of(self)); ticks++) {
        assert_true(ticks < RATE);
        table_tick(self);
    }
    return self->world->stage.tick;
}

static void await_end(table *self) {
    for (uint32_t ticks = 0; rp_show_is_playing(show_of(self)); ticks++) {
        assert_true(ticks <= SECONDS * RATE);
        table_tick(self);
    }
}

static rp_staging_info staging_of(const guest *viewer) {
    rp_staging_info info;
    assert_int_equal(rp_client_staging(viewer->client, &info), RP_OK);
    return info;
}

// All that it was told, but of votes: "+" for a start, "." an end, ">" a skip and "!" the rest.
static const char *story_of(table *self, const guest *viewer) {
    const char *story = "";
    for (uint32_t index = 0; index < viewer->events.count; index++) {
        const rp_event *event = &viewer->events.items[index];
        if (event->kind == RP_EVENT_CUTSCENE && event->cutscene.phase != RP_STAGING_CHANGED) {
            story = rp_arena_format(&self->texts, "%s%s%c", story, event->cutscene.name,
                                    "+.>!"[event->cutscene.phase]);
        }
    }
    return story;
}

static double seconds_since(const table *self, uint32_t tick) {
    return (double)(self->world->stage.tick - tick) / RATE;
}

static rp_vec3 place_of(const rp_actor *actor) {
    return rp_body_of(actor->state)->motion.position;
}

static float seconds_left(const guest *viewer) {
    rp_match_info match;
    assert_int_equal(rp_client_match(viewer->client, &match), RP_OK);
    return match.seconds_left;
}

TEST(clients_at_20_and_300_ms_show_the_same_frame_at_the_same_server_time) {
    for (uint32_t is_rough = 0; is_rough < 2; is_rough++) {
        table *self = open_with(2, (double[]){0.02, 0.3});
        rp_impairment rough = steady_link(0.3);
        rough.jitter_seconds = 0.03 * is_rough;
        rough.loss_up = rough.loss_down = 0.05 * is_rough;
        rp_client_impair(self->guests[1].client, &rough);
        table_wait(self, 2);
        uint32_t start = begin(self, "rest");
        table_wait(self, 0.6);
        double worst = 0;
        for (float before = 0; seconds_since(self, start + 1) < SECONDS - 1.0 / RATE;) {
            table_tick(self);
            float near = staging_of(&self->guests[0]).seconds;
            float far = staging_of(&self->guests[1]).seconds;
            assert_near(near, seconds_since(self, start), 1.0 / FRAME_RATE);
            assert_near(far, seconds_since(self, start), 1.0 / FRAME_RATE);
            assert_near(near, far, 1.0 / FRAME_RATE);
            assert_true(far > before);
            worst = fmax(worst, fabsf(near - far));
            before = far;
        }
        print_message("at most %.1f ms apart\n", worst * 1000);
        table_wait(self, 1);
        assert_string_equal(story_of(self, &self->guests[1]), "quiet+quiet.");
        assert_string_equal(staging_of(&self->guests[1]).name, "");
        table_close(self);
    }
}

TEST(each_event_comes_in_the_tick_of_its_frame_and_roles_end_on_their_marks) {
    table *self = open_with(2, NULL);
    const rp_actor *hero = server_body(self, &self->guests[0]);
    const rp_actor *friend = server_body(self, &self->guests[1]);
    uint32_t start = begin(self, "call");
    const rp_role_news *roles = show_of(self)->roles;
    const rp_stage *stage = &self->world->stage;
    assert_near(place_of(rp_stage_find(stage, roles[2].actor)).z, 9, 0.01);
    for (uint32_t tick = 0; tick < SECONDS * RATE; tick++, table_tick(self)) {
        const rp_actor *lamb = rp_stage_find(stage, roles[2].actor);
        const rp_wreck *wall = self->world->ruin->wrecks[0];
        assert_int_equal(stage->tick, start + tick);
        assert_true(server_has_tag(self, friend, "State.Marked"));
        assert_near(server_attribute(self, friend, "Health"), tick < 60 ? 100 : 99, 0);
        assert_int_equal(server_attribute(self, hero, "Luck") > 0, tick >= 90);
        assert_int_equal(wall != NULL && rp_part_is_broken(wall, 0), tick > 120);
        assert_int_equal(stage->actor_count, tick < 180 ? 5 : 6);
        assert_int_equal(lamb != NULL && !rp_body_of(lamb->state)->is_dead, tick <= 200);
        assert_int_equal(lamb != NULL, tick < 240);
        assert_int_equal(server_has_tag(self, hero, "State.Marked"), tick < 300);
        assert_int_equal(server_attribute(self, friend, "Luck") > 0, tick >= 358);
    }
    assert_false(rp_show_is_playing(show_of(self)));
    assert_near(rp_vec3_distance(place_of(hero), (rp_vec3){14, 0, 0}), 0, 0.01);
    assert_near(rp_vec3_distance(place_of(&stage->actors[4]), (rp_vec3){19, 0, 0}), 0, 0.01);
    assert_near(rp_vec3_distance(place_of(&stage->actors[5]), (rp_vec3){30, 0, 0}), 0, 0.01);
    table_wait(self, 0.1);
    assert_near(cosf(last_event(&self->guests[0], RP_EVENT_CUTSCENE)->cutscene.yaw), -1, 1e-3);
    table_close(self);
}

// All that is not a tick of the session.
static uint64_t hash_state(const rp_stage *stage, const rp_actor *actor, uint64_t hash) {
    rp_state *copy = NULL;
    rp_state_copy(stage->pool, &copy, actor->state);
    rp_header_of(copy)->clock = (rp_clock){.time = rp_actor_time(stage, actor)};
    hash = rp_state_hash(hash + actor->id, copy);
    rp_pool_give_back(stage->pool, copy);
    return hash;
}

typedef struct {
    uint64_t bodies;
    uint64_t ruin;
    uint64_t generator;
    uint64_t match_ticks_left;
    uint64_t ticks_until_sheep;
    uint64_t ticks_until_respawn;
    uint64_t players_later;
} outcome;

// Below 0, it is watched.
static outcome play_siege(int skipped_frame) {
    table *self = open_with(3, NULL);
    const rp_stage *stage = &self->world->stage;
    server_apply(self, server_body(self, &self->guests[0]), "venom");
    server_apply(self, server_body(self, &self->guests[2]), "kill");
    activate(self, server_body(self, &self->guests[0]), "lob", 0);
    tap(&self->guests[1], "chant");
    table_wait(self, 0.3);
    uint32_t start = begin(self, "call");
    if (skipped_frame >= 0) {
        table_wait(self, 0.05 + (double)skipped_frame / FRAME_RATE);
        rp_client_vote_to_skip(self->guests[1].client, true);
    }
    await_end(self);
    assert_near(seconds_since(self, start),
                skipped_frame < 0 ? SECONDS : 0.15 + (double)skipped_frame / FRAME_RATE, 0.1);
    outcome end = {.ruin = rp_ruin_hash(self->world->ruin),
                   .generator = stage->generator,
                   .match_ticks_left = self->session->match.state.ends_tick - stage->tick,
                   .ticks_until_sheep = self->world->population->next_fill_tick - stage->tick,
                   .ticks_until_respawn =
                       self->session->players.items[2]->respawn_tick - stage->tick};
    for (uint32_t slot = 0; slot < stage->actor_count; slot++) {
        if (stage->actors[slot].state != NULL) {
            end.bodies = hash_state(stage, &stage->actors[slot], end.bodies);
        }
    }
    table_wait(self, 0.5);
    rp_match_info match;
    rp_client_match(self->guests[2].client, &match);
    assert_near(match.respawn_seconds_left, (double)end.ticks_until_respawn / RATE - 0.5, 0.1);
    table_wait(self, 4);
    for (uint32_t index = 0; index < 2; index++) {
        const rp_actor *body = server_body(self, &self->guests[index]);
        assert_near(server_attribute(self, body, "Health"), 100 - 9, 0);
        end.players_later = hash_state(stage, body, end.players_later);
    }
    assert_string_equal(story_of(self, &self->guests[0]),
                        skipped_frame < 0 ? "siege+siege." : "siege+siege>");
    table_close(self);
    return end;
}

TEST(watching_and_skipping_end_in_the_same_state) {
    const int frames[] = {0, 29, 59, 100, 170};
    outcome watched = play_siege(-1);
    assert_int_equal(watched.ticks_until_sheep, 3 * RATE);
    for (size_t index = 0; index < RP_COUNT_OF(frames); index++) {
        outcome skipped = play_siege(frames[index]);
        assert_memory_equal(&skipped, &watched, sizeof watched);
    }
}

TEST(a_locked_player_can_do_nothing_and_the_clock_and_the_scores_stand) {
    table *self = open_with(2, (double[]){0.02, 0.2});
    guest *ben = &self->guests[1];
    const rp_actor *body = server_body(self, ben);
    server_apply(self, server_body(self, &self->guests[0]), "mark");
    rp_match_add_score(self->session, self->session->players.items[1], 3);
    rp_player_publish(self->session, self->session->players.items[1]);
    tap(ben, "chant");
    steer(ben, 1, 0);
    table_wait(self, 0.5);
    assert_true(is_running(self, body, "chant"));
    begin(self, "rest");
    rp_vec3 place = place_of(body);
    assert_false(is_running(self, body, "chant"));
    table_wait(self, 1);
    float left = seconds_left(ben);
    uint64_t corrections = stats_of(ben).corrections;
    tap(ben, "call");
    table_wait(self, 4);
    assert_true(server_has_tag(self, body, "State.Cutscene"));
    assert_int_equal(last_event(ben, RP_EVENT_ACTIVATION)->activation.obstacle.reason,
                     RP_REASON_BLOCKED);
    assert_int_equal(stats_of(ben).corrections, corrections);
    assert_near(rp_vec3_distance(place_of(body), place), 0, 0);
    assert_near(seconds_left(ben), left, 0);
    await_end(self);
    table_wait(self, 1);
    assert_false(server_has_tag(self, body, "State.Cutscene"));
    assert_true(rp_vec3_distance(place_of(body), place) > 1);
    assert_near(seconds_left(ben), left - 0.9, 0.1);
    rp_player_info players[2];
    rp_client_players(ben->client, players, 2);
    assert_int_equal(players[0].score + players[1].score, 3);
    assert_int_equal(count_events(ben, RP_EVENT_MATCH), 1);
    table_close(self);
}

TEST(one_who_joins_or_resumes_enters_at_the_right_frame_and_is_locked) {
    table *self = open_with(2, NULL);
    guest *ben = &self->guests[1];
    rp_rehearsal_cut(self->rehearsal, ben->client, true);
    uint32_t start = begin(self, "rest");
    rp_rehearsal_cut(self->rehearsal, ben->client, false);
    table_wait(self, 1);
    guest *late = table_join(self, steady_link(0.3));
    table_join_as(self, steady_link(0.1), (rp_credentials){.role = RP_ROLE_SPECTATOR});
    table_wait(self, 3);
    assert_int_equal(count_events(ben, RP_EVENT_RESUMED), 1);
    assert_true(last_event(late, RP_EVENT_CUTSCENE)->cutscene.seconds > 1);
    assert_true(server_has_tag(self, server_body(self, late), "State.Cutscene"));
    for (uint32_t index = 0; index < self->guest_count; index++) {
        const guest *viewer = &self->guests[index];
        rp_staging_info info = staging_of(viewer);
        rp_staging_role role;
        assert_string_equal(story_of(self, viewer), "quiet+");
        assert_near(info.seconds, seconds_since(self, start), 1.0 / FRAME_RATE);
        assert_near(info.length_seconds, SECONDS, 0);
        assert_near(info.origin.x, 10, 0);
        assert_near(info.yaw, RP_PI / 2, 1e-6);
        assert_int_equal(rp_client_staging_roles(viewer->client, &role, 1), 1);
        assert_string_equal(role.name, "hero");
        assert_int_equal(role.actor, rp_client_body(self->guests[0].client));
        assert_int_equal(role.pawn, id_of(viewer, RP_KIND_PAWN, "player"));
    }
    assert_int_equal(rp_client_vote_to_skip(self->guests[3].client, true), RP_ERROR_ARGUMENT);
    rp_rehearsal_cut(self->rehearsal, ben->client, true);
    await_end(self);
    rp_rehearsal_cut(self->rehearsal, ben->client, false);
    table_wait(self, 6);
    assert_string_equal(story_of(self, ben), "quiet+quiet.");
    assert_false(server_has_tag(self, server_body(self, late), "State.Cutscene"));
    table_close(self);
}

static void assert_tally(table *self, uint32_t votes, uint32_t needed) {
    table_wait(self, 0.4);
    assert_int_equal(staging_of(&self->guests[0]).votes, votes);
    assert_int_equal(staging_of(&self->guests[0]).votes_needed, needed);
}

TEST(the_majority_is_of_those_who_are_there_and_do_not_abstain) {
    table *self = open_with(4, NULL);
    begin(self, "rest");
    assert_tally(self, 0, 3);
    rp_client_vote_to_skip(self->guests[0].client, true);
    rp_client_vote_to_skip(self->guests[1].client, true);
    assert_tally(self, 2, 3);
    assert_true(staging_of(&self->guests[0]).has_voted);
    rp_client_vote_to_skip(self->guests[1].client, false);
    assert_tally(self, 1, 3);
    rp_client_abstain(self->guests[1].client);
    assert_tally(self, 1, 2);
    table_join(self, steady_link(0.02));
    assert_tally(self, 1, 3);
    rp_client_vote_to_skip(self->guests[2].client, true);
    assert_tally(self, 2, 3);
    rp_client_disconnect(self->guests[3].client);
    table_wait(self, 0.2);
    assert_string_equal(story_of(self, &self->guests[0]), "quiet+quiet>");
    begin(self, "rest");
    assert_tally(self, 0, 3);
    assert_false(staging_of(&self->guests[0]).has_voted);
    table_close(self);
}

static uint64_t bytes_in(table *self, double seconds) {
    rp_link_stats before = stats_of(&self->guests[1]);
    table_wait(self, seconds);
    rp_link_stats after = stats_of(&self->guests[1]);
    return after.bytes_received + after.bytes_sent - before.bytes_received - before.bytes_sent;
}

TEST(playing_costs_no_more_than_an_idle_session) {
    uint64_t bytes[2][3];
    for (uint32_t plays = 0; plays < 2; plays++) {
        table *self = open_with(4, NULL);
        if (plays) {
            activate(self, server_body(self, &self->guests[0]), "rest", 0);
        }
        bytes[plays][0] = bytes_in(self, 0.5);
        bytes[plays][1] = bytes_in(self, SECONDS - 1);
        assert_int_equal(rp_show_is_playing(show_of(self)), plays);
        bytes[plays][2] = bytes_in(self, 1);
        print_message("bytes at the start, in between and at the end: %d, %d, %d\n",
                      (int)bytes[plays][0], (int)bytes[plays][1], (int)bytes[plays][2]);
        table_close(self);
    }
    assert_true(bytes[1][1] <= bytes[0][1]);
    assert_true(bytes[1][0] < bytes[0][0] + 500);
}

TEST(it_outlasts_a_role_that_leaves_but_not_its_match) {
    table *self = open_with(2, NULL);
    const guest *ben = &self->guests[1];
    begin(self, "call");
    rp_client_disconnect(self->guests[0].client);
    table_wait(self, 2.5);
    assert_string_equal(staging_of(ben).name, "siege");
    assert_true(rp_session_obey(self->session, &(rp_order){.kind = RP_ORDER_END_MATCH}));
    table_wait(self, 0.2);
    assert_string_equal(story_of(self, ben), "siege+siege!");
    assert_true(server_attribute(self, server_body(self, ben), "Luck") > 0);
    assert_false(server_has_tag(self, server_body(self, ben), "State.Cutscene"));
    table_close(self);
}

TEST(a_player_who_gets_a_new_body_keeps_the_role) {
    table *self = open_with(2, NULL);
    const guest *ana = &self->guests[0];
    rp_actor_id first_body = rp_client_body(ana->client);
    begin(self, "call");
    table_wait(self, 0.2);
    rp_life_begin(self->session, self->session->players.items[0]);
    table_wait(self, 0.2);
    rp_staging_role hero;
    rp_client_staging_roles(self->guests[1].client, &hero, 1);
    assert_int_not_equal(hero.actor, first_body);
    assert_int_equal(hero.actor, rp_client_body(ana->client));
    await_end(self);
    assert_near(rp_vec3_distance(place_of(server_body(self, ana)), (rp_vec3){14, 0, 0}), 0, 0.01);
    assert_true(server_attribute(self, server_body(self, ana), "Luck") > 0);
    table_close(self);
}

TEST(it_goes_on_through_a_reload_unless_its_rules_change) {
    table *self = open_with(2, NULL);
    const guest *ana = &self->guests[0];
    uint32_t start = begin(self, "call");
    edition *renumbered = edition_draft(self);
    edition_write(renumbered, "cutscenes/aaa.json", "{" PLAIN(1) "}}");
    edition_write(renumbered, "tags/aaa.json", "['Aaa']");
    edition_write(renumbered, "pawns/aaa.json", "{}");
    reload_with(self, renumbered);
    table_wait(self, 0.5);
    assert_near(staging_of(ana).seconds, seconds_since(self, start), 1.0 / FRAME_RATE);
    assert_true(server_has_tag(self, server_body(self, ana), "State.Cutscene"));
    assert_non_null(rp_stage_find(&self->world->stage, show_of(self)->roles[3].actor));
    await_end(self);
    assert_false(server_has_tag(self, server_body(self, ana), "State.Cutscene"));
    table_wait(self, 0.2);
    tap(ana, "call");
    table_wait(self, 0.2);
    begin(self, "rest");
    edition *changed = edition_draft(self);
    edition_replace(changed, RP_SCENARIO_FILE, "'once': false", "'once': true");
    reload_with(self, changed);
    table_wait(self, 0.2);
    assert_string_equal(story_of(self, ana), "siege+siege.quiet+quiet!");
    assert_false(rp_state_is_locked(server_body(self, ana)->state));
    editing_close(self);
}

TEST(a_replay_runs_again_alike_and_has_the_cutscene_wherever_it_is_sought) {
    studio *recording = studio_open();
    studio_open_archive(recording, (rp_archive_options){0});
    studio_begin(recording, "siege", &usual);
    const guest *ana = table_join(recording->table, steady_link(0.05));
    studio_wait(recording, 0.5);
    tap(ana, "rest");
    studio_wait(recording, 7.5);
    tap(ana, "rest");
    studio_wait(recording, 4);
    uint32_t start = show_of(recording->table)->news.start_tick;
    assert_string_equal(staging_of(ana).name, "quiet");
    rp_client_vote_to_skip(ana->client, true);
    studio_wait(recording, 3);
    studio_end(recording);
    studio_close_archive(recording);
    assert_int_equal(rp_replay_verify(studio_only_file(recording), NULL).outcome, RP_REPLAY_SAME);
    cinema *house = cinema_open(studio_only_file(recording));
    const guest *viewer = cinema_join(house, steady_link(0.05));
    const double moments[] = {11, 14, 9, 0.2, 11.5};
    for (size_t index = 0; index < RP_COUNT_OF(moments); index++) {
        cinema_go_to(house, viewer, moments[index]);
        bool plays = index % 2 == 0;
        assert_string_equal(staging_of(viewer).name, plays ? "quiet" : "");
        assert_int_equal(rp_client_staging_roles(viewer->client, NULL, 0), plays);
        assert_near(staging_of(viewer).seconds, plays ? (shown_tick(viewer) - start) / RATE : 0,
                    1.0 / FRAME_RATE);
    }
    cinema_close(house);
    studio_close(recording);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clients_at_20_and_300_ms_show_the_same_frame_at_the_same_server_time),
        cmocka_unit_test(each_event_comes_in_the_tick_of_its_frame_and_roles_end_on_their_marks),
        cmocka_unit_test(watching_and_skipping_end_in_the_same_state),
        cmocka_unit_test(a_locked_player_can_do_nothing_and_the_clock_and_the_scores_stand),
        cmocka_unit_test(one_who_joins_or_resumes_enters_at_the_right_frame_and_is_locked),
        cmocka_unit_test(the_majority_is_of_those_who_are_there_and_do_not_abstain),
        cmocka_unit_test(playing_costs_no_more_than_an_idle_session),
        cmocka_unit_test(it_outlasts_a_role_that_leaves_but_not_its_match),
        cmocka_unit_test(a_player_who_gets_a_new_body_keeps_the_role),
        cmocka_unit_test(it_goes_on_through_a_reload_unless_its_rules_change),
        cmocka_unit_test(a_replay_runs_again_alike_and_has_the_cutscene_wherever_it_is_sought),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Lines over the simulated link, with real clients, at 60 ticks a second.
#include "character/speech.h"
#include "reload/editing.h"
#include "replay/cinema.h"
#include "replay/studio.h"
#include "src/speech.h"

enum { RATE = 60, VIEW_METRES = 50, SPARE_LINES = 1000 };

static const char *const definitions =
    "'tags': ['State.Gagged'],"
    "'attributes': {'Health': {'base': 100, 'visibility': 'all'}},"
    "'effects': {'kill': {'modifiers': [{'attribute': 'Health', 'value': -100}]},"
    " 'gag': {'duration': 1, 'granted_tags': ['State.Gagged']},"
    " 'rage': {'duration': 1, 'mood': {'emotion': 'anger', 'level': 8}},"
    " 'grief': {'duration': 9, 'mood': {'emotion': 'sadness', 'level': 2}}},"
    "'lines': {'greet': {'seconds': 1, 'emotion': {'emotion': 'joy', 'level': 7}},"
    " 'nod': {'seconds': 0.5}, 'shrug': {'seconds': 0.5}, 'tale': {'seconds': 8}},"
    "'abilities': {"
    " 'greet': {'input': 'greet', 'activation_blocked_tags': ['State.Gagged'],"
    "  'steps': [{'say': 'greet'}]},"
    " 'mime': {'steps': []}, 'address': {'steps': [{'say': 'greet', 'to': 'target'}]},"
    " 'chat': {'input': 'chat', 'steps': [{'say': ['greet', 'nod', 'shrug']}]},"
    " 'tale': {'input': 'tale', 'steps': [{'say': 'tale'}]}},"
    "'pawns': {'player': {'health': 'Health',"
    " 'abilities': ['greet', 'mime', 'address', 'chat', 'tale']}}";

static const table_options usual = {
    .define = definitions, .settings = "'view_distance': 50", .max_spectators = 1};

static rp_actor_id body_of(const guest *player) {
    return rp_client_body(player->client);
}

static void move_to(table *self, const guest *player, float z) {
    server_place(self, server_body(self, player), (rp_vec3){0, 0, z});
}

// They stand 10 m apart along z, which they face.
static table *open_with(const table_options *options, uint32_t count, rp_impairment link) {
    table *self = table_open(options);
    for (uint32_t index = 0; index < count; index++) {
        link.seed++;
        table_join(self, link);
    }
    table_settle(self);
    for (uint32_t index = 0; index < count; index++) {
        move_to(self, &self->guests[index], 10.0F * (float)index);
        steer(&self->guests[index], 0, 0);
    }
    table_wait(self, 2);
    return self;
}

static void server_say(table *self, const guest *player, const char *name, rp_actor_id listener) {
    rp_stage *stage = &self->world->stage;
    uint16_t line = (uint16_t)rp_names_find(&self->game->line_names, name);
    rp_remark remark = {
        .lines = {&line, 1}, .listener = listener, .cause = rp_stage_new_cause(stage)};
    assert_true(rp_actor_say(stage, server_body(self, player), &remark));
}

static rp_speech_info speech_of(const guest *viewer, rp_actor_id actor) {
    rp_speech_info info;
    assert_int_equal(rp_client_speech(viewer->client, NULL, actor, &info), RP_OK);
    return info;
}

static rp_face_causes causes_of(const guest *viewer, rp_actor_id actor) {
    rp_face_causes causes;
    assert_true(rp_face_causes_of(rp_inner_client_of(viewer->client)->play, actor, &causes));
    return causes;
}

// All that it was told of lines: "+" for a start, "." an end, "!" an interruption and "?" a loss.
static const char *story_of(table *self, const guest *viewer) {
    const char *story = "";
    for (uint32_t index = 0; index < viewer->events.count; index++) {
        const rp_event *event = &viewer->events.items[index];
        if (event->kind == RP_EVENT_LINE) {
            story = rp_arena_format(&self->texts, "%s%s%s%c", story, story[0] != '\0' ? " " : "",
                                    rp_client_name(viewer->client, event->line.line),
                                    "+.!?"[event->line.phase]);
        }
    }
    return story;
}

static float seconds_at_last_event(const guest *viewer) {
    return last_event(viewer, RP_EVENT_LINE)->line.seconds;
}

TEST(the_speaker_hears_itself_at_once_and_the_others_in_step_with_the_tick) {
    table *self = open_with(&usual, 2, steady_link(0.2));
    const guest *ana = &self->guests[0];
    const guest *ben = &self->guests[1];
    uint64_t corrections = stats_of(ana).corrections;
    tap(ana, "greet");
    table_wait(self, 2.0 / RATE);
    assert_string_equal(story_of(self, ana), "greet+");
    assert_string_equal(story_of(self, ben), "");
    table_wait(self, 0.6);
    uint32_t began = rp_voice_of(self->game, server_body(self, ana)->state)->began;
    rp_speech_info info = speech_of(ben, body_of(ana));
    assert_int_equal(info.line, id_of(ben, RP_KIND_LINE, "greet"));
    assert_near(info.seconds, (shown_tick(ben) - began) / RATE, 1e-4);
    assert_near(info.length_seconds, 1, 0);
    assert_int_equal(info.emotion.kind, RP_MOOD_JOY);
    assert_int_equal(info.emotion.level, 7);
    assert_near(speech_of(ana, body_of(ana)).seconds, 0.6, 2.0 / RATE);
    table_wait(self, 1);
    assert_string_equal(story_of(self, ana), "greet+ greet.");
    assert_string_equal(story_of(self, ben), "greet+ greet.");
    assert_near(seconds_at_last_event(ben), 1, 0);
    assert_int_equal(speech_of(ben, body_of(ana)).line, 0);
    assert_int_equal(stats_of(ana).corrections, corrections);
    table_close(self);
}

TEST(a_repeat_another_line_and_death_each_interrupt_once) {
    table *self = open_with(&usual, 2, steady_link(0.1));
    const guest *ana = &self->guests[0];
    const char *const buttons[] = {"greet", "greet", "tale"};
    for (size_t index = 0; index < RP_COUNT_OF(buttons); index++) {
        tap(ana, buttons[index]);
        table_wait(self, 0.5);
    }
    server_apply(self, server_body(self, ana), "kill");
    table_wait(self, 1);
    assert_string_equal(story_of(self, ana), "greet+ greet! greet+ greet! tale+ tale!");
    assert_string_equal(story_of(self, &self->guests[1]), story_of(self, ana));
    table_close(self);
}

TEST(a_line_that_the_server_refuses_is_taken_back_and_the_one_before_goes_on) {
    table *self = open_with(&usual, 2, steady_link(0.2));
    const guest *ana = &self->guests[0];
    tap(ana, "tale");
    table_wait(self, 2);
    server_apply(self, server_body(self, ana), "gag");
    tap(ana, "greet");
    table_wait(self, 1);
    assert_string_equal(story_of(self, ana), "tale+ tale! greet+ greet! tale+");
    assert_near(speech_of(ana, body_of(ana)).seconds, 3, 2.0 / RATE);
    assert_string_equal(story_of(self, &self->guests[1]), "tale+");
    table_close(self);
}

// Input that misses its tick moves the line's start, which must not start it again.
TEST(on_a_bad_link_each_choice_is_predicted_rightly_and_told_once) {
    enum { REMARKS = 30 };
    table *self = open_with(&usual, 2, bad_link(3));
    const guest *ana = &self->guests[0];
    uint64_t corrections = stats_of(ana).corrections;
    const char *story = "";
    uint32_t counts[4] = {0};
    uint16_t last = RP_NONE;
    for (uint32_t round = 0; round < REMARKS; round++) {
        rp_impairment link = round % 3 == 0 ? steady_link(0.4) : bad_link(round);
        rp_client_impair(ana->client, &link);
        tap(ana, "chat");
        table_wait(self, 2);
        uint16_t line = rp_voice_of(self->game, server_body(self, ana)->state)->line - 1;
        const char *name = self->game->line_names.list.items[line].text;
        story = rp_arena_format(&self->texts, "%s %s+ %s.", story, name, name);
        assert_int_not_equal(line, last);
        last = line;
        counts[line]++;
    }
    assert_true(stats_of(ana).corrections > corrections);
    assert_string_equal(story_of(self, ana), story + 1);
    assert_string_equal(story_of(self, &self->guests[1]), story + 1);
    assert_true(counts[0] >= 5 && counts[1] >= 5 && counts[2] >= 5);
    table_close(self);
}

TEST(one_who_joins_or_comes_into_view_starts_in_the_middle) {
    table *self = open_with(&usual, 2, steady_link(0.05));
    const guest *ana = &self->guests[0];
    const guest *ben = &self->guests[1];
    uint32_t began = self->world->stage.tick;
    server_say(self, ana, "tale", 0);
    table_wait(self, 1);
    move_to(self, ben, 2 * VIEW_METRES);
    table_wait(self, 2);
    move_to(self, ben, 10);
    table_wait(self, 0.5);
    assert_string_equal(story_of(self, ben), "tale+ tale? tale+");
    assert_near(seconds_at_last_event(ben), 3, 0.05);
    const guest *latecomer =
        table_join_as(self, steady_link(0.05), (rp_credentials){.role = RP_ROLE_SPECTATOR});
    table_wait(self, 1);
    assert_string_equal(story_of(self, latecomer), "tale+");
    assert_near(seconds_at_last_event(latecomer), 3.75, 0.25);
    assert_near(speech_of(latecomer, body_of(ana)).seconds, (shown_tick(latecomer) - began) / RATE,
                1e-4);
    table_wait(self, 4);
    const guest *too_late = table_join(self, steady_link(0.05));
    table_wait(self, 1);
    assert_string_equal(story_of(self, latecomer), "tale+ tale.");
    assert_string_equal(story_of(self, too_late), "");
    table_close(self);
}

// What came over the wire, before the SDK has left out whom it does not show.
static uint32_t told_value(const guest *viewer, rp_actor_id actor, rp_fact_kind kind,
                           uint32_t index) {
    const rp_facts *facts = rp_shown_facts(rp_inner_client_of(viewer->client)->play, actor);
    const rp_fact *fact = rp_facts_find(facts, kind, 0);
    return fact != NULL ? fact->values[index] : 0;
}

static void assert_told(const guest *viewer, rp_actor_id actor, rp_actor_id listener,
                        rp_actor_id gaze) {
    assert_int_equal(told_value(viewer, actor, RP_FACT_LINE, 2), listener);
    assert_int_equal(told_value(viewer, actor, RP_FACT_MANNER, 1), gaze);
    assert_int_equal(speech_of(viewer, actor).listener, listener);
    assert_int_equal(speech_of(viewer, actor).looks_at, gaze != 0 ? gaze : listener);
}

// All see Ana, but Cleo and Dan see Ben only while he is near. The links give deltas of all ages.
TEST(a_client_is_not_sent_a_gaze_or_a_listener_beyond_its_view) {
    const rp_impairment links[] = {steady_link(0), steady_link(0.2), bad_link(5)};
    for (size_t index = 0; index < RP_COUNT_OF(links); index++) {
        table *self = open_with(&usual, 4, links[index]);
        const guest *ana = &self->guests[0];
        const guest *ben = &self->guests[1];
        const guest *cleo = &self->guests[2];
        move_to(self, ben, 40);
        move_to(self, cleo, -40);
        const guest *dan = &self->guests[3];
        move_to(self, dan, -42);
        server_say(self, ana, "tale", body_of(ben));
        rp_actor_watch(&self->world->stage, server_body(self, ana), body_of(ben));
        for (uint32_t tick = 0; tick < RATE; tick++) {
            table_wait(self, 1.0 / RATE);
            assert_told(cleo, body_of(ana), 0, 0);
            assert_told(dan, body_of(ana), 0, 0);
        }
        assert_told(ben, body_of(ana), body_of(ben), body_of(ben));
        move_to(self, ben, 5);
        table_wait(self, 1.5);
        assert_told(cleo, body_of(ana), body_of(ben), body_of(ben));
        move_to(self, ben, 40);
        rp_actor_watch(&self->world->stage, server_body(self, ana), body_of(cleo));
        table_wait(self, 1.5);
        assert_told(cleo, body_of(ana), 0, body_of(cleo));
        assert_told(ben, body_of(ana), body_of(ben), 0);
        assert_told(dan, body_of(ana), 0, body_of(cleo));
        assert_string_equal(story_of(self, cleo), "tale+");
        table_close(self);
    }
}

static void assert_same_voice(table *self, const guest *player) {
    const rp_play *play = rp_inner_client_of(player->client)->play;
    assert_memory_equal(rp_voice_of(self->game, play->prediction.actor.state),
                        rp_voice_of(self->game, server_body(self, player)->state),
                        sizeof(rp_voice));
}

TEST(a_player_adopts_what_the_server_makes_it_say_without_a_correction) {
    table *self = open_with(&usual, 2, steady_link(0.2));
    guest *ana = &self->guests[0];
    rp_stage *stage = &self->world->stage;
    uint64_t corrections = stats_of(ana).corrections;
    steer(ana, 0.2F, 0);
    tap(ana, "tale");
    table_wait(self, 1);
    rp_actor_watch(stage, server_body(self, ana), body_of(&self->guests[1]));
    table_wait(self, 0.5);
    assert_same_voice(self, ana);
    server_say(self, ana, "tale", 0);
    table_wait(self, 0.1);
    server_say(self, ana, "tale", body_of(&self->guests[1]));
    table_wait(self, 0.5);
    assert_same_voice(self, ana);
    rp_actor_hush(stage, server_body(self, ana));
    table_wait(self, 0.5);
    assert_same_voice(self, ana);
    assert_string_equal(story_of(self, ana), "tale+ tale! tale+ tale! tale+ tale!");
    assert_int_equal(stats_of(ana).corrections, corrections);
    table_close(self);
}

// A wrong copy of the voice would also spoil each later state that is sent as a change from it.
TEST(on_a_bad_link_a_player_has_each_line_of_the_server_exactly) {
    table *self = open_with(&usual, 1, bad_link(7));
    const guest *ana = &self->guests[0];
    for (uint32_t round = 0; round < 20; round++) {
        server_say(self, ana, round % 2 == 0 ? "greet" : "tale", 0);
        table_wait(self, 0.8);
        assert_same_voice(self, ana);
    }
    assert_int_equal(count_events(ana, RP_EVENT_LINE), 2 * 20 - 1);
    table_close(self);
}

TEST(clients_with_different_delays_have_the_same_causes) {
    table *self = open_with(&usual, 3, steady_link(0));
    const guest *ana = &self->guests[0];
    const guest *ben = &self->guests[1];
    const guest *cleo = &self->guests[2];
    rp_client_impair(cleo->client, (rp_impairment[]){steady_link(0.2)});
    server_apply(self, server_body(self, ben), "grief");
    table_wait(self, 2);
    double now = (double)self->world->stage.tick / RATE;
    server_apply(self, server_body(self, ben), "rage");
    server_say(self, ben, "tale", body_of(cleo));
    table_wait(self, 0.7);
    const guest *viewers[] = {ana, cleo};
    for (size_t index = 0; index < RP_COUNT_OF(viewers); index++) {
        rp_face_causes causes = causes_of(viewers[index], body_of(ben));
        assert_int_equal(causes.seed, causes_of(ben, body_of(ben)).seed);
        assert_int_not_equal(causes.seed, causes_of(ben, body_of(ana)).seed);
        assert_near(causes.line_began, now, 1e-9);
        assert_int_equal(causes.looks_at, body_of(cleo));
        assert_true(causes.is_conversing);
        assert_int_equal(causes.mood.kind, RP_MOOD_ANGER);
        assert_int_equal(causes.earlier_mood.kind, RP_MOOD_SADNESS);
        assert_near(causes.mood_since, now + 1.0 / RATE, 1.01 / RATE);
    }
    assert_near(causes_of(ana, body_of(ben)).mood_since, causes_of(cleo, body_of(ben)).mood_since,
                0);
    table_close(self);
}

TEST(a_line_goes_on_through_a_reload_unless_it_has_gone) {
    table *self = open_with(&usual, 2, steady_link(0.1));
    const guest *ana = &self->guests[0];
    const guest *ben = &self->guests[1];
    tap(ana, "tale");
    table_wait(self, 0.5);
    uint32_t began = rp_voice_of(self->game, server_body(self, ana)->state)->began;
    edition *renumbered = edition_draft(self);
    edition_write(renumbered, "lines/aaa.json", "{'seconds': 1}");
    reload_with(self, renumbered);
    table_wait(self, 0.5);
    assert_int_equal(speech_of(ben, body_of(ana)).line, id_of(ben, RP_KIND_LINE, "tale"));
    assert_near(speech_of(ben, body_of(ana)).seconds, (shown_tick(ben) - began) / RATE, 1e-4);
    assert_string_equal(story_of(self, ana), "tale+");
    assert_string_equal(story_of(self, ben), "tale+");
    edition *renamed = edition_draft(self);
    edition_replace(renamed, RP_SCENARIO_FILE, "'tale': {'seconds'", "'yarn': {'seconds'");
    edition_replace(renamed, RP_SCENARIO_FILE, "'say': 'tale'", "'say': 'yarn'");
    reload_with(self, renamed);
    table_wait(self, 0.5);
    assert_string_equal(story_of(self, ana), "tale+ tale!");
    assert_string_equal(story_of(self, ben), "tale+ tale!");
    editing_close(self);
}

TEST(a_replay_has_the_line_and_the_mood_wherever_it_is_sought) {
    studio *recording = studio_open();
    studio_open_archive(recording, (rp_archive_options){0});
    studio_begin(recording, "talk", &usual);
    const guest *ana = table_join(recording->table, steady_link(0.05));
    studio_wait(recording, 4);
    rp_actor_id speaker = body_of(ana);
    uint32_t began = recording->table->world->stage.tick;
    server_say(recording->table, ana, "tale", 0);
    server_apply(recording->table, server_body(recording->table, ana), "grief");
    studio_wait(recording, 12);
    studio_end(recording);
    studio_close_archive(recording);
    cinema *house = cinema_open(studio_only_file(recording));
    const guest *viewer = cinema_join(house, steady_link(0.05));
    const double moments[] = {11, 15, 6, 2, 5};
    for (size_t index = 0; index < RP_COUNT_OF(moments); index++) {
        cinema_go_to(house, viewer, moments[index]);
        rp_speech_info info = speech_of(viewer, speaker);
        bool is_speaking = index % 2 == 0;
        assert_string_equal(rp_client_name(viewer->client, info.line), is_speaking ? "tale" : "");
        assert_near(info.seconds, is_speaking ? (shown_tick(viewer) - began) / RATE : 0, 1e-4);
        assert_int_equal(info.mood.kind, is_speaking ? RP_MOOD_SADNESS : RP_MOOD_NONE);
    }
    cinema_close(house);
    studio_close(recording);
}

static void add_spare_lines(rp_files *files) {
    static const char line[] = "{\"seconds\": 1}";
    for (uint32_t number = 0; number < SPARE_LINES; number++) {
        rp_files_add(files, rp_arena_format(&files->arena, "lines/%u.json", number), NULL, line,
                     strlen(line));
    }
}

typedef struct {
    double round_trip_seconds;
    bool is_moving;
    float loss; // each way
} conditions;

typedef struct {
    double speaker;
    double listener;
} bill;

typedef enum { MIMED, PRESSED, PRESSED_AT_ANOTHER, BY_SERVER } manner;

// All that each client receives for one press, over the line and the silence after it. The change
// of health is the next in the speaker's facts, with which the line's fact is taken away.
static bill bytes_for(conditions given, manner way) {
    const uint32_t presses = given.loss > 0 ? 64 : 8;
    static const char *const abilities[] = {"mime", "greet", "address", "mime"};
    table_options options = usual;
    options.add_files = add_spare_lines;
    rp_impairment link = steady_link(given.round_trip_seconds);
    link.loss_up = given.loss;
    link.loss_down = given.loss;
    table *self = open_with(&options, 2, link);
    guest *ana = &self->guests[0];
    const guest *ben = &self->guests[1];
    uint64_t before[] = {stats_of(ana).bytes_received, stats_of(ben).bytes_received};
    for (uint32_t round = 0; round < presses; round++) {
        steer(ana, given.is_moving ? 1 : 0, (float)(round % 2) * RP_PI);
        rp_client_activate(ana->client, id_of(ana, RP_KIND_ABILITY, abilities[way]), body_of(ben));
        if (way == BY_SERVER) {
            server_say(self, ana, "greet", 0);
        }
        table_wait(self, 1.5 + 1.0 / RATE);
        rp_actor_set_bases(&self->world->stage, server_body(self, ana),
                           &(rp_base_value){0, (float)(99 - round)}, 1);
        table_wait(self, 0.5);
    }
    assert_int_equal(count_events(ben, RP_EVENT_LINE), way != MIMED ? 2 * presses : 0);
    bill total = {(double)(stats_of(ana).bytes_received - before[0]) / presses,
                  (double)(stats_of(ben).bytes_received - before[1]) / presses};
    table_close(self);
    return total;
}

// At 5% loss a change goes in four snapshots in place of two, so a listener pays twice as much.
TEST(a_line_costs_each_client_under_16_bytes) {
    static const char *const names[] = {"", "predicted", "to somebody", "by the server"};
    const conditions all[] = {{0, false, 0},  {0, true, 0},        {0.1, false, 0},
                              {0.1, true, 0}, {0.1, false, 0.05F}, {0.1, true, 0.05F}};
    for (const conditions *given = all; given != all + RP_COUNT_OF(all); given++) {
        bill silent = bytes_for(*given, MIMED);
        for (manner way = PRESSED; way <= BY_SERVER; way++) {
            bill spoken = bytes_for(*given, way);
            double listener = spoken.listener - silent.listener;
            double speaker = spoken.speaker - silent.speaker;
            print_message(
                "%.0f ms, %.0f%% lost, %s, %s: %.1f bytes for a listener, %.1f for the speaker\n",
                given->round_trip_seconds * 1000, given->loss * 100,
                given->is_moving ? "moving" : "still", names[way], listener, speaker);
            assert_true(listener > 0 && listener < (given->loss > 0 ? 32 : 16));
            assert_true(speaker < 16);
        }
    }
}

static uint64_t entity_bits_of_silent_match(const char *define) {
    table *self = open_with(&(table_options){.define = define}, 3, steady_link(0.1));
    uint64_t bits = 0;
    for (rp_field_kind kind = RP_FIELD_RECORDS; kind < RP_FIELD_KIND_COUNT; kind++) {
        bits += self->sent.bits[kind];
    }
    table_close(self);
    return bits;
}

TEST(silent_actors_cost_others_nothing) {
    uint64_t bits = entity_bits_of_silent_match(PLAIN_GAME);
    assert_true(bits > 0);
    assert_int_equal(entity_bits_of_silent_match(PLAIN_GAME ", 'lines': {'a': {'seconds': 1}}"),
                     bits);
}

static const char *subtitle_for(const guest *viewer, rp_art *art, rp_actor_id actor) {
    rp_speech_info info;
    assert_int_equal(rp_client_speech(viewer->client, art, actor, &info), RP_OK);
    return info.art.subtitle;
}

TEST(each_client_has_its_own_language) {
    static const char english[] = "{\"text\": \"Once\"}";
    static const char german[] = "{\"text\": \"Einst\"}";
    table *self = open_with(&usual, 2, steady_link(0));
    const guest *ana = &self->guests[0];
    const guest *ben = &self->guests[1];
    rp_art *art = rp_art_create(NULL);
    rp_art_add(art, "art/voices/en/tale.voice.json", english, strlen(english));
    rp_art_add(art, "art/voices/de/tale.voice.json", german, strlen(german));
    rp_languages languages = {.size = sizeof languages, .voice = "de"};
    assert_int_equal(rp_client_set_languages(ben->client, &languages), RP_OK);
    languages.voice = "../en";
    assert_int_equal(rp_client_set_languages(ben->client, &languages), RP_ERROR_ARGUMENT);
    assert_string_equal(subtitle_for(ben, art, body_of(ana)), "");
    tap(ana, "tale");
    table_wait(self, 0.5);
    assert_string_equal(subtitle_for(ana, art, body_of(ana)), "Once");
    assert_string_equal(subtitle_for(ben, art, body_of(ana)), "Einst");
    rp_speech_info info;
    assert_int_equal(rp_client_speech(ben->client, art, 999, &info), RP_ERROR_NO_SUCH_ACTOR);
    rp_art_destroy(art);
    assert_int_equal(rp_client_speech(ben->client, art, body_of(ana), &info), RP_ERROR_HANDLE);
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_speaker_hears_itself_at_once_and_the_others_in_step_with_the_tick),
        cmocka_unit_test(a_repeat_another_line_and_death_each_interrupt_once),
        cmocka_unit_test(a_line_that_the_server_refuses_is_taken_back_and_the_one_before_goes_on),
        cmocka_unit_test(on_a_bad_link_each_choice_is_predicted_rightly_and_told_once),
        cmocka_unit_test(one_who_joins_or_comes_into_view_starts_in_the_middle),
        cmocka_unit_test(a_client_is_not_sent_a_gaze_or_a_listener_beyond_its_view),
        cmocka_unit_test(a_player_adopts_what_the_server_makes_it_say_without_a_correction),
        cmocka_unit_test(on_a_bad_link_a_player_has_each_line_of_the_server_exactly),
        cmocka_unit_test(clients_with_different_delays_have_the_same_causes),
        cmocka_unit_test(a_line_goes_on_through_a_reload_unless_it_has_gone),
        cmocka_unit_test(a_replay_has_the_line_and_the_mood_wherever_it_is_sought),
        cmocka_unit_test(a_line_costs_each_client_under_16_bytes),
        cmocka_unit_test(silent_actors_cost_others_nothing),
        cmocka_unit_test(each_client_has_its_own_language),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

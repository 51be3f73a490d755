#include "link/table.h"

#include "base/hash.h"
#include "disk/reader.h"
#include "game/load.h"
#include "sim/boxes/history.h"

#include <cJSON.h>
#include <stdlib.h>

rp_impairment bad_link(uint32_t seed) {
    return (rp_impairment){.size = sizeof(rp_impairment),
                           .round_trip_seconds = 0.2,
                           .jitter_seconds = 0.03,
                           .loss_up = 0.1,
                           .loss_down = 0.1,
                           .seed = seed};
}

rp_impairment steady_link(double round_trip_seconds) {
    return (rp_impairment){.size = sizeof(rp_impairment), .round_trip_seconds = round_trip_seconds};
}

char *with_double_quotes(char *json) {
    for (char *quote = json; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    return json;
}

static void add_quoted(table *self, const char *path, const char *before, const char *text,
                       const char *after) {
    char *json = with_double_quotes(rp_arena_format(&self->texts, "%s%s%s", before, text, after));
    rp_file *old = (rp_file *)rp_files_find(&self->files, path);
    if (old != NULL) {
        *old = (rp_file){old->path, old->shown_path, (const uint8_t *)json, strlen(json)};
    } else {
        rp_files_add(&self->files, path, NULL, json, strlen(json));
    }
}

// The end of a game.json: those of the sample's settings on which its abilities rely.
static const char *sample_rules_of_combat(table *self) {
    cJSON *settings = cJSON_Parse((const char *)rp_files_find(&self->files, RP_GAME_FILE)->bytes);
    char *damage = cJSON_Print(cJSON_GetObjectItem(settings, "damage"));
    char *possession = cJSON_Print(cJSON_GetObjectItem(settings, "possession"));
    assert_true(damage != NULL && possession != NULL);
    const char *rules =
        rp_arena_format(&self->texts, ", 'damage': %s, 'possession': %s}", damage, possession);
    free(damage);
    free(possession);
    cJSON_Delete(settings);
    return rules;
}

table *table_load(const table_options *options) {
    table *self = rp_allocate(1, sizeof *self);
    rp_report report = {0};
    if (options->define != NULL) {
        add_quoted(self, RP_SCENARIO_FILE, "{'define': {", options->define, "}}");
    } else {
        const char *frozen = SOURCE_FOLDER "/tests/games/skirmish";
        rp_disk_read_game(&self->files, options->folder != NULL ? options->folder : frozen,
                          &report);
    }
    if (options->settings != NULL) {
        bool has_own_rules =
            options->define != NULL || strstr(options->settings, "'damage':") != NULL;
        const char *rest = has_own_rules ? "}" : sample_rules_of_combat(self);
        add_quoted(self, RP_GAME_FILE, "{'format': 1, ", options->settings, rest);
    }
    if (options->add_files != NULL) {
        options->add_files(&self->files);
    }
    self->game = rp_game_load(&self->files, &report);
    if (self->game == NULL) {
        fail_msg("%s", rp_report_describe(&report, report.findings.items));
    }
    rp_report_release(&report);
    return self;
}

static void keep_result(void *context, const rp_match_result *result) {
    table *self = context;
    rp_match_result *kept = RP_LIST_PUSH(self->results);
    *kept = *result;
    kept->winner = rp_arena_copy(&self->texts, result->winner, strlen(result->winner));
    kept->standings = rp_arena_copy(&self->texts, result->standings,
                                    result->standing_count * sizeof(rp_standing));
}

static void keep_notice(void *context, const rp_notice *notice) {
    table *self = context;
    if (!self->forgets_events) {
        *RP_LIST_PUSH(self->notices) = *notice;
    }
}

static void keep_totals(void *context, const rp_field_totals *totals) {
    table *self = context;
    for (rp_field_kind kind = 0; kind < RP_FIELD_KIND_COUNT; kind++) {
        self->sent.bits[kind] += totals->bits[kind];
    }
}

void table_start(table *self, const table_options *options) {
    rp_script script = {.actor_count = options->scripted_actors, .level = RP_NONE};
    self->bundle = rp_files_pack(&self->files);
    self->rehearsal = rp_rehearsal_create(
        &(rp_session_options){.game = self->game,
                              .bundle = &self->bundle,
                              .mode = options->mode,
                              .difficulty = options->difficulty,
                              .level = options->level,
                              .tick_rate = options->tick_rate,
                              .max_players = options->max_players != 0 ? options->max_players : 8,
                              .max_spectators = options->max_spectators,
                              .idle_seconds = options->idle_seconds,
                              .grace_seconds = options->grace_seconds,
                              .seed = options->seed,
                              .script = script.actor_count != 0 ? &script : NULL,
                              .context = self,
                              .match_ended = keep_result,
                              .snapshots_sent = keep_totals,
                              .notice = keep_notice});
    self->session = rp_rehearsal_session(self->rehearsal);
    self->world = rp_session_world(self->session);
    self->rate = rp_session_tick_rate(self->session);
}

table *table_open(const table_options *options) {
    table *self = table_load(options);
    table_start(self, options);
    return self;
}

void table_close(table *self) {
    rp_rehearsal_destroy(self->rehearsal);
    for (uint32_t index = 0; index < self->guest_count; index++) {
        free(self->guests[index].events.items);
    }
    rp_game_destroy(self->game);
    rp_files_release(&self->files);
    rp_arena_release(&self->texts);
    free(self->bundle.bytes);
    free(self->results.items);
    free(self->notices.items);
    free(self);
}

guest *table_join(table *self, rp_impairment link) {
    return table_join_as(self, link, (rp_credentials){0});
}

guest *table_join_as(table *self, rp_impairment link, rp_credentials credentials) {
    guest *player = &self->guests[self->guest_count++];
    const char *name = rp_arena_format(&self->texts, "guest%u", self->guest_count);
    rp_client_options options = {.name = name, .keeps_models = self->keeps_models};
    player->client = rp_rehearsal_join_with(self->rehearsal, options, &link, &credentials);
    player->generator = rp_hash_pair(link.seed, self->guest_count);
    return player;
}

void guest_keep_event(guest *player, rp_arena *texts, rp_event event) {
    if (event.kind == RP_EVENT_DISCONNECTED) {
        event.disconnect.text = rp_arena_format(texts, "%s", event.disconnect.text);
    } else if (event.kind == RP_EVENT_MESSAGE || event.kind == RP_EVENT_MESSAGE_REFUSED ||
               event.kind == RP_EVENT_ANNOUNCEMENT) {
        event.message.bytes = rp_arena_copy(texts, event.message.bytes, event.message.size);
    } else if (event.kind == RP_EVENT_CUTSCENE) {
        event.cutscene.name = rp_arena_format(texts, "%s", event.cutscene.name);
    }
    *RP_LIST_PUSH(player->events) = event;
}

static void gather_events(table *self) {
    for (uint32_t index = 0; index < self->guest_count; index++) {
        for (rp_event event; rp_client_poll(self->guests[index].client, &event);) {
            if (!self->forgets_events) {
                guest_keep_event(&self->guests[index], &self->texts, event);
            }
        }
    }
}

void table_settle(table *self) {
    assert_true(rp_rehearsal_settle(self->rehearsal));
    gather_events(self);
}

void table_tick(table *self) {
    rp_rehearsal_tick(self->rehearsal);
    self->world = rp_session_world(self->session);
    gather_events(self);
}

void table_wait(table *self, double seconds) {
    for (uint32_t ticks = rp_ticks_of(seconds, self->rate); ticks > 0; ticks--) {
        table_tick(self);
    }
}

rp_actor *server_body(const table *self, const guest *player) {
    rp_actor *actor = rp_stage_find(&self->world->stage, rp_client_body(player->client));
    assert_non_null(actor);
    return actor;
}

static uint16_t number_of(const rp_names *names, const char *name) {
    uint32_t number = rp_names_find(names, name);
    assert_int_not_equal(number, RP_NO_NAME);
    return (uint16_t)number;
}

float server_attribute(const table *self, const rp_actor *actor, const char *name) {
    const rp_rules *rules = self->world->stage.rules;
    return rp_state_attribute(actor->state, rules, number_of(&rules->attribute_names, name))
        ->current;
}

bool server_has_tag(const table *self, const rp_actor *actor, const char *name) {
    const rp_rules *rules = self->world->stage.rules;
    return rp_state_has_tag(actor->state, rules, number_of(&rules->tag_names, name));
}

void server_apply(const table *self, rp_actor *actor, const char *effect) {
    uint16_t number = number_of(&self->world->stage.rules->effect_names, effect);
    rp_pawn_apply(&self->world->stage, actor, (rp_ids){&number, 1}, actor->id);
}

void server_place(const table *self, rp_actor *actor, rp_vec3 position) {
    rp_body_of(actor->state)->motion = (rp_motion){.position = position};
    rp_history_restart(self->world, actor);
}

uint32_t server_starts(const table *self, const char *ability) {
    uint16_t number = number_of(&self->game->rules.ability_names, ability);
    uint32_t count = 0;
    for (uint32_t index = 0; index < self->notices.count; index++) {
        const rp_notice *notice = &self->notices.items[index];
        count += notice->kind == RP_NOTICE_ACTIVATION && notice->subject == number &&
                 notice->verdict.answer == RP_ANSWER_ACTIVATED;
    }
    return count;
}

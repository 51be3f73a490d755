#include "possession/haunt.h"

#include "disk/reader.h"

enum { MOST_IN_VIEW = 128 };

static void add_assets(rp_files *files) {
    rp_files folder = {0};
    rp_report report = {0};
    rp_disk_read_game(&folder, SOURCE_FOLDER "/tests/scenarios/possession", &report);
    for (uint32_t index = 0; index < folder.list.count; index++) {
        const rp_file *file = &folder.list.items[index];
        if (rp_files_find(files, file->path) == NULL) {
            rp_files_add(files, file->path, NULL, file->bytes, file->size);
        }
    }
    rp_files_release(&folder);
    rp_report_release(&report);
}

static const char *or_nothing(const char *text) {
    return text != NULL ? text : "";
}

table *haunt_open(const haunt_options *options) {
    rp_arena texts = {0};
    const char *shapes =
        options->shapes != NULL ? rp_arena_format(&texts, "'shapes': [%s],", options->shapes) : "";
    const char *define = rp_arena_format(
        &texts, "%s 'levels': {'street': {'extends': 'yard', %s 'population': [%s]}}",
        or_nothing(options->define), shapes, or_nothing(options->population));
    const char *settings = rp_arena_format(
        &texts,
        "'match': {%s 'pawn': '%s', 'level': 'street', 'respawn_seconds': 1},"
        "'possession': {%s 'spirit': 'wisp', 'abilities': ['haunt', 'depart', 'howl'],"
        "'attributes': ['Essence']}",
        or_nothing(options->match), options->pawn != NULL ? options->pawn : "hero",
        or_nothing(options->possession));
    table *self = table_open(&(table_options){.define = define,
                                              .settings = settings,
                                              .max_players = options->max_players,
                                              .add_files = add_assets});
    rp_arena_release(&texts);
    return self;
}

guest *haunt_join(table *self, rp_impairment link) {
    guest *player = table_join(self, link);
    table_settle(self);
    return player;
}

static bool is_of(const table *self, const rp_actor *actor, const char *pawn) {
    return actor->state != NULL && strcmp(rp_pawn_of(self->game, actor->state)->name, pawn) == 0;
}

uint32_t count_bodies(const table *self, const char *pawn) {
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < self->world->stage.actor_count; slot++) {
        count += is_of(self, &self->world->stage.actors[slot], pawn);
    }
    return count;
}

rp_actor *find_body(const table *self, const char *pawn) {
    assert_int_not_equal(count_bodies(self, pawn), 0);
    rp_actor *actor = self->world->stage.actors;
    while (!is_of(self, actor, pawn)) {
        actor++;
    }
    return actor;
}

bool is_in(const table *self, const guest *player, const char *pawn) {
    const rp_actor *body = server_body(self, player);
    return is_of(self, body, pawn) &&
           self->world->pilots[rp_actor_slot(body->id)] == rp_client_player(player->client);
}

void request(const guest *player, const char *ability, rp_actor_id target) {
    assert_int_equal(
        rp_client_activate(player->client, id_of(player, RP_KIND_ABILITY, ability), target), RP_OK);
}

void tap_and_wait(table *self, const guest *player, const char *button) {
    tap(player, button);
    table_wait(self, 0.8);
}

rp_control_info control_of(const guest *player, rp_actor_id actor) {
    rp_control_info info;
    assert_int_equal(rp_client_control(player->client, actor, &info), RP_OK);
    return info;
}

uint32_t count_control_events(const guest *player, rp_control_event_kind kind) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < player->events.count; index++) {
        const rp_event *event = &player->events.items[index];
        count += event->kind == RP_EVENT_CONTROL && event->control.kind == kind;
    }
    return count;
}

static uint32_t place_among(const rp_actor_id *ids, uint32_t count, rp_actor_id id) {
    uint32_t place = 0;
    while (place < count && ids[place] != id) {
        place++;
    }
    return place;
}

void assert_actors_are_paired(const guest *player) {
    rp_actor_id present[MOST_IN_VIEW] = {0};
    uint32_t count = 0;
    for (uint32_t index = 0; index < player->events.count; index++) {
        const rp_event *event = &player->events.items[index];
        if (event->kind == RP_EVENT_ACTOR_ENTERED) {
            assert_int_equal(place_among(present, count, event->actor.id), count);
            present[count++] = event->actor.id;
        } else if (event->kind == RP_EVENT_ACTOR_LEFT) {
            uint32_t place = place_among(present, count, event->actor.id);
            assert_true(place < count);
            present[place] = present[--count];
        }
    }
    rp_actor_info shown[MOST_IN_VIEW];
    assert_int_equal(rp_client_actors(player->client, shown, MOST_IN_VIEW), count);
    for (uint32_t index = 0; index < count; index++) {
        assert_true(place_among(present, count, shown[index].id) < count);
    }
}

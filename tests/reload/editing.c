#include "reload/editing.h"

#include "game/load.h"
#include "src/client.h"
#include "src/context.h"

#include <stdlib.h>

static edition *latest;

edition *edition_draft(const table *self) {
    edition *draft = rp_allocate(1, sizeof *draft);
    for (uint32_t index = 0; index < self->files.list.count; index++) {
        const rp_file *file = &self->files.list.items[index];
        rp_files_add(&draft->files, file->path, NULL, file->bytes, file->size);
    }
    draft->earlier = latest;
    latest = draft;
    return draft;
}

static const char *quoted(edition *draft, const char *text) {
    return with_double_quotes(rp_arena_format(&draft->files.arena, "%s", text));
}

static void put(edition *draft, const char *path, const char *text) {
    rp_files_remove(&draft->files, path);
    if (text != NULL) {
        rp_files_add(&draft->files, path, NULL, text, strlen(text));
    }
}

void edition_write(edition *draft, const char *path, const char *text) {
    put(draft, path, text != NULL ? quoted(draft, text) : NULL);
}

void edition_replace(edition *draft, const char *path, const char *old_text, const char *new_text) {
    const char *text = (const char *)rp_files_find(&draft->files, path)->bytes;
    assert_contains(text, quoted(draft, old_text));
    const char *place = strstr(text, quoted(draft, old_text));
    put(draft, path,
        rp_arena_format(&draft->files.arena, "%.*s%s%s", (int)(place - text), text,
                        quoted(draft, new_text), place + strlen(old_text)));
}

void edition_renumber(edition *draft) {
    edition_write(draft, "tags/aaa.json", "{'Aaa.First': 'Unused.'}");
    edition_write(draft, "attributes/aaa.json", "{'Aaa': {'base': 1}}");
    edition_write(draft, "effects/aaa.json",
                  "{'modifiers': [{'attribute': 'Aaa', 'value': 'caller.aaa'}]}");
    edition_write(draft, "abilities/aaa.json",
                  "{'input': 'aaa', 'steps': [{'lock_on': {'range': 9}},"
                  " {'strike': {'hitscan': {'range': 9}}}, {'spawn': 'crawler'}]}");
    edition_write(draft, "pawns/aaa.json", "{'playable': false}");
    edition_write(draft, "clips/aaa.json", "{'animation': 'heal'}");
    edition_write(draft, "weapons/aaa.json", "{'extends': 'rifle'}");
    edition_write(draft, "minds/aaa.json", "{'extends': 'swarm'}");
    edition_write(draft, "materials/aaa.json", "{'extends': 'brick'}");
    edition_write(draft, "levels/aaa.json",
                  "{'spawns': [{'at': [0, 0, 0]}], 'shapes': [{'kind': 'floor', 'size': [9, 9]}]}");
    edition_replace(draft, RP_GAME_FILE, "'messages': {", "'messages': {'aaa': {}, ");
}

void edition_compile(edition *draft) {
    if (draft->game != NULL) {
        return;
    }
    rp_report report = {0};
    draft->game = rp_game_load(&draft->files, &report);
    if (draft->game == NULL) {
        fail_msg("%s", rp_report_describe(&report, report.findings.items));
    }
    rp_report_release(&report);
    draft->bundle = rp_files_pack(&draft->files);
}

void edition_cache(const table *self, edition *draft) {
    char error[256];
    rp_inner_context *context = rp_inner_client_of(self->guests[0].client)->context;
    if (draft->cached != NULL) {
        return;
    }
    edition_compile(draft);
    draft->cached = rp_context_find_game(context, draft->bundle.hash);
    if (draft->cached == NULL) {
        draft->cached = rp_context_load_game(context, &draft->bundle, error, sizeof error);
    }
}

bool edition_order(const table *self, edition *draft) {
    edition_compile(draft);
    return rp_session_obey(
        self->session,
        &(rp_order){.kind = RP_ORDER_RELOAD, .game = draft->game, .bundle = &draft->bundle});
}

void await_session(table *self, const edition *draft) {
    for (uint32_t ticks = 0; self->world->surroundings.game != draft->game; ticks++) {
        assert_true(ticks < 60 * self->rate);
        table_tick(self);
    }
}

static bool plays(const guest *player, const edition *draft) {
    rp_inner_context *context = rp_inner_client_of(player->client)->context;
    const rp_game *game = rp_context_find_game(context, draft->bundle.hash);
    const rp_play *play = rp_inner_client_of(player->client)->play;
    bool is_its = play != NULL && play->wire.game == game && play->newest != 0;
    rp_context_hand_back(context, game);
    return is_its;
}

void await_client(table *self, const guest *player, const edition *draft) {
    for (uint32_t ticks = 0; !plays(player, draft); ticks++) {
        assert_true(ticks < 60 * self->rate);
        assert_int_not_equal(rp_client_connection(player->client), RP_DISCONNECTED);
        table_tick(self);
    }
}

void reload_with(table *self, edition *draft) {
    assert_true(edition_order(self, draft));
    await_session(self, draft);
    for (uint32_t index = 0; index < self->guest_count; index++) {
        await_client(self, &self->guests[index], draft);
    }
}

void editing_close(table *self) {
    for (const edition *draft = latest; draft != NULL; draft = draft->earlier) {
        if (draft->cached != NULL) {
            rp_context_hand_back(rp_inner_client_of(self->guests[0].client)->context,
                                 draft->cached);
        }
    }
    table_close(self);
    while (latest != NULL) {
        edition *draft = latest;
        latest = draft->earlier;
        rp_game_destroy(draft->game);
        rp_files_release(&draft->files);
        free(draft->bundle.bytes);
        free(draft);
    }
}

table *open_sample(const char *level, const char *pawn, table_options options) {
    rp_arena arena = {0};
    options.settings = rp_arena_format(
        &arena,
        "%s'match': {'level': '%s', 'pawn': '%s', 'seconds': 3000, 'respawn_seconds': 1},"
        " 'messages': {'choose': {'does': 'choose_pawn'}, 'say': {'does': 'chat'}}",
        options.settings != NULL ? options.settings : "", level, pawn);
    table *self = table_open(&options);
    rp_arena_release(&arena);
    return self;
}

uint32_t count_reloads(const guest *player, rp_reload_phase phase) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < player->events.count; index++) {
        const rp_event *event = &player->events.items[index];
        count += event->kind == RP_EVENT_RELOAD && event->reload.phase == phase;
    }
    return count;
}

bool is_running(const table *self, const rp_actor *actor, const char *ability) {
    uint32_t number = rp_names_find(&self->world->stage.rules->ability_names, ability);
    return number != RP_NO_NAME && rp_state_running(actor->state, (uint16_t)number) != NULL;
}

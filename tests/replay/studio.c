#include "replay/studio.h"

#include "bots/mind.h"

#include <glob.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

struct studio_bot {
    rp_mind mind;
    rp_lore lore;
};

studio *studio_open(void) {
    studio *self = rp_allocate(1, sizeof *self);
    const char *parent = getenv("TMPDIR") != NULL ? getenv("TMPDIR") : "/tmp";
    char *base = rp_arena_format(&self->arena, "%s/riposte-studio-XXXXXX", parent);
    assert_non_null(mkdtemp(base));
    self->folder = rp_arena_format(&self->arena, "%s/replays", base);
    pthread_mutex_init(&self->lock, NULL);
    return self;
}

static void keep_report(void *context, bool is_failure, const char *session, const char *text) {
    studio *self = context;
    pthread_mutex_lock(&self->lock);
    size_t length = strlen(self->failures);
    if (is_failure) {
        snprintf(self->failures + length, sizeof self->failures - length, "[%s] %s\n", session,
                 text);
    }
    pthread_mutex_unlock(&self->lock);
}

void studio_open_archive(studio *self, rp_archive_options options) {
    const size_t plenty = 16 << 20;
    options.folder = self->folder;
    options.cap_bytes = options.cap_bytes != 0 ? options.cap_bytes : plenty;
    options.queue_bytes = options.queue_bytes != 0 ? options.queue_bytes : plenty;
    options.context = self;
    options.report = keep_report;
    self->archive = rp_archive_open(&options);
    assert_non_null(self->archive);
}

void studio_close_archive(studio *self) {
    rp_archive_close(self->archive);
    self->archive = NULL;
}

static const char *copy_path(studio *self) {
    return rp_arena_format(&self->arena, "%s-copy", self->folder);
}

void studio_close(studio *self) {
    for (uint32_t index = 0; index < self->tables.count; index++) {
        table_close(self->tables.items[index]);
    }
    free(self->tables.items);
    glob_t found;
    if (glob(rp_arena_format(&self->arena, "%s/*", self->folder), 0, NULL, &found) == 0) {
        for (size_t index = 0; index < found.gl_pathc; index++) {
            unlink(found.gl_pathv[index]);
        }
        globfree(&found);
    }
    unlink(copy_path(self));
    remove(self->folder);
    size_t length = (size_t)(strrchr(self->folder, '/') - self->folder);
    assert_int_equal(rmdir(rp_arena_copy(&self->arena, self->folder, length)), 0);
    pthread_mutex_destroy(&self->lock);
    rp_arena_release(&self->arena);
    free(self);
}

static void record_arrival(void *context, const rp_arrival *arrival) {
    rp_recorder_arrival(context, arrival);
}

void studio_begin(studio *self, const char *session_name, const table_options *options) {
    self->table = table_open(options);
    table *own = self->table;
    rp_session_options *settings = &own->session->options;
    self->recorder = rp_recorder_begin(self->archive, session_name, settings,
                                       (rp_game_loan){own->game, &own->bundle, NULL, NULL});
    rp_recorder_watch(self->recorder, own->session);
    rp_rehearsal_tap(own->rehearsal, record_arrival, self->recorder);
    *RP_LIST_PUSH(self->tables) = own;
}

guest *studio_add_bot(studio *self, const char *account) {
    rp_credentials credentials = {0};
    snprintf(credentials.account, sizeof credentials.account, "%s", account);
    uint32_t index = self->table->guest_count;
    struct studio_bot *bot = RP_ARENA_NEW(&self->arena, struct studio_bot, 1);
    bot->mind = (rp_mind){.dice = {index + 1}, .hands.lore = &bot->lore};
    self->bots[index] = bot;
    return table_join_as(self->table, steady_link(0.05), credentials);
}

void studio_tick(studio *self) {
    table *own = self->table;
    for (uint32_t index = 0; index < own->guest_count; index++) {
        guest *player = &own->guests[index];
        if (self->bots[index] == NULL) {
            continue;
        }
        for (uint32_t event = 0; event < player->events.count; event++) {
            rp_mind_notice(&self->bots[index]->mind, &player->events.items[event]);
        }
        player->events.count = 0;
        if (rp_client_connection(player->client) == RP_PLAYING) {
            rp_mind_play(&self->bots[index]->mind, player->client,
                         (double)rp_session_now(own->session) / own->rate);
        }
    }
    table_tick(own);
    rp_recorder_tick(self->recorder);
}

void studio_wait(studio *self, double seconds) {
    for (uint32_t tick = 0; tick < seconds * self->table->rate; tick++) {
        studio_tick(self);
    }
}

void studio_order(studio *self, rp_order order) {
    rp_game_loan loan = {.game = order.game, .bundle = order.bundle};
    assert_true(rp_session_obey(self->table->session, &order));
    rp_recorder_order(self->recorder, &order, order.game != NULL ? &loan : NULL);
}

void studio_end(studio *self) {
    studio_order(self, (rp_order){.kind = RP_ORDER_STOP, .reason = RP_CLOSE_SERVER_STOPPED});
    rp_recorder_end(self->recorder);
    memset(self->bots, 0, sizeof self->bots);
}

void studio_begin_outpost(studio *self) {
    const uint32_t bot_count = 8;
    studio_begin(self, "outpost",
                 &(table_options){.level = "outpost", .max_spectators = 1, .seed = OUTPOST_SEED});
    table_join_as(self->table, steady_link(0), (rp_credentials){.role = RP_ROLE_SPECTATOR});
    studio_wait(self, 0.5);
    for (uint32_t index = 0; index < bot_count; index++) {
        studio_add_bot(self, rp_arena_format(&self->arena, "account%u", index));
    }
}

void studio_record_plain(studio *self, const char *session_name, double seconds) {
    studio_begin(self, session_name, &(table_options){.define = PLAIN_GAME});
    studio_add_bot(self, "ana");
    studio_add_bot(self, "bo");
    studio_wait(self, seconds);
    studio_end(self);
}

static unsigned long part_of(const char *path) {
    const char *mark = strstr(path, "_part");
    return mark != NULL ? strtoul(mark + strlen("_part"), NULL, 10) : 1;
}

static int compare_paths(const void *first, const void *second) {
    const char *one = *(const char *const *)first;
    const char *other = *(const char *const *)second;
    return part_of(one) != part_of(other) ? (int)part_of(one) - (int)part_of(other)
                                          : strcmp(one, other);
}

replay_listing studio_list(studio *self) {
    replay_listing listing = {0};
    glob_t found;
    if (glob(rp_arena_format(&self->arena, "%s/*.replay", self->folder), 0, NULL, &found) != 0) {
        return listing;
    }
    assert_true(found.gl_pathc <= RP_COUNT_OF(listing.paths));
    for (size_t index = 0; index < found.gl_pathc; index++) {
        struct stat status;
        if (stat(found.gl_pathv[index], &status) == 0) {
            listing.paths[listing.count++] =
                rp_arena_format(&self->arena, "%s", found.gl_pathv[index]);
            listing.size += (uint64_t)status.st_size;
        }
    }
    globfree(&found);
    qsort(listing.paths, listing.count, sizeof *listing.paths, compare_paths);
    return listing;
}

const char *studio_only_file(studio *self) {
    replay_listing listing = studio_list(self);
    assert_int_equal(listing.count, 1);
    return listing.paths[0];
}

rp_bytes read_whole_file(const char *path) {
    rp_bytes bytes = {0};
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    uint8_t block[4096];
    for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0;) {
        rp_bytes_add(&bytes, block, size);
    }
    fclose(file);
    return bytes;
}

void write_whole_file(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

const char *studio_rewrite(studio *self, const char *path,
                           void (*edit)(void *context, rp_chunk_head *head, rp_bytes *body),
                           void *context) {
    rp_replay_file file;
    assert_true(rp_replay_open(&file, path));
    rp_bytes copy = {0};
    rp_bytes body = {0};
    rp_bytes_add(&copy, RP_REPLAY_SIGNATURE, RP_SIGNATURE_BYTES);
    for (uint32_t index = 0; index < file.chunks.count; index++) {
        rp_chunk_head head = file.chunks.items[index].head;
        assert_true(rp_replay_load(&file, index, &body));
        edit(context, &head, &body);
        head.plain_size = body.count;
        head.stored_size = body.count;
        head.stored_checksum = rp_checksum(body.items, body.count);
        head.head_checksum = rp_head_checksum(&head);
        rp_bytes_add(&copy, &head, sizeof head);
        rp_bytes_add(&copy, body.items, body.count);
    }
    rp_replay_close(&file);
    write_whole_file(copy_path(self), copy.items, copy.count);
    free(copy.items);
    free(body.items);
    return copy_path(self);
}

typedef struct {
    rp_arena *arena;
    rp_chunk_kind kind;
    const char *text;
    const char *replacement;
    bool is_done;
} text_edit;

static void replace_text(void *context, rp_chunk_head *head, rp_bytes *body) {
    text_edit *edit = context;
    if (head->kind != (uint32_t)edit->kind || edit->is_done) {
        return;
    }
    const char *before = rp_arena_copy(edit->arena, body->items, body->count);
    const char *place = strstr(before, edit->text);
    assert_non_null(place);
    const char *after = rp_arena_format(edit->arena, "%.*s%s%s", (int)(place - before), before,
                                        edit->replacement, place + strlen(edit->text));
    body->count = 0;
    rp_bytes_add(body, after, strlen(after));
    edit->is_done = true;
}

const char *studio_replace_text(studio *self, const char *path, rp_chunk_kind kind,
                                const char *text, const char *replacement) {
    return studio_rewrite(self, path, replace_text,
                          &(text_edit){&self->arena, kind, text, replacement, false});
}

void rewrite_records(rp_bytes *body, void (*write)(rp_tape *tape, rp_record *record, void *context),
                     void *context) {
    rp_spool spool;
    rp_spool_open(&spool, 4 << 20);
    rp_tape tape = {.spool = &spool};
    rp_record_reader reader = rp_records_in(body);
    for (rp_record record; rp_record_read(&reader, &record);) {
        write(&tape, &record, context);
    }
    assert_false(tape.has_run_out);
    rp_spool_unwind(&spool, rp_tape_cut(&tape), body);
    rp_spool_close(&spool);
}

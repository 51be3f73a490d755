#include "replay/reel.h"

#include "replay/json.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    COMPRESSION_LEVEL = 1,
    // Inputs are packed into bits already, so coding their entropy gains 1% for twice the time.
    JOURNAL_COMPRESSION_LEVEL = -1,
    // Open files cannot be deleted, so together they are held to about this fraction of the cap.
    OPEN_SHARE = 4,
    MOST_NAMESAKES = 10000,
    SECONDS_IN_DAY = 86400,
};

bool rp_scribe_tidy(rp_scribe *scribe) {
    const rp_archive_options *options = &scribe->options;
    if (scribe->shelf.folder < 0 &&
        !rp_shelf_open(&scribe->shelf, options->folder, options->cap_bytes)) {
        return false;
    }
    rp_shelf_claim(&scribe->shelf, 0);
    if (options->keep_days != 0) {
        rp_shelf_delete_before(&scribe->shelf,
                               time(NULL) - (time_t)options->keep_days * SECONDS_IN_DAY);
    }
    return true;
}

static void report(const rp_scribe *scribe, const rp_reel *reel, const char *what,
                   const char *cause) {
    char text[4096];
    snprintf(text, sizeof text, "the replay %s/%s %s%s", scribe->options.folder, reel->name, what,
             cause != NULL ? cause : "");
    scribe->options.report(scribe->options.context, cause != NULL, reel->heading.session, text);
}

static void close_file(rp_scribe *scribe, rp_reel *reel, bool is_kept) {
    if (reel->file < 0) {
        return;
    }
    close(reel->file);
    reel->file = -1;
    scribe->open_count--;
    (is_kept ? rp_shelf_put : rp_shelf_delete)(&scribe->shelf, reel->name, reel->size);
}

static void fail(rp_scribe *scribe, rp_reel *reel, const char *cause) {
    if (!atomic_exchange(&reel->has_failed, true)) {
        report(scribe, reel, reel->preamble_size != 0 ? "ends early: " : "is not kept: ", cause);
        close_file(scribe, reel, reel->preamble_size != 0);
    }
}

static void fail_by_errno(rp_scribe *scribe, rp_reel *reel) {
    char cause[256] = "";
    strerror_r(errno, cause, sizeof cause);
    fail(scribe, reel, cause);
}

static void write_bytes(rp_scribe *scribe, rp_reel *reel, const void *bytes, size_t size) {
    if (reel->has_failed) {
        return;
    }
    if (!rp_shelf_claim(&scribe->shelf, size)) {
        fail(scribe, reel, "the cap on replays leaves no room; raise --replay-megabytes");
        return;
    }
    reel->size += size;
    for (size_t done = 0; done < size && !reel->has_failed;) {
        ssize_t count = write(reel->file, (const uint8_t *)bytes + done, size - done);
        if (count > 0) {
            done += (size_t)count;
        } else if (errno != EINTR) {
            fail_by_errno(scribe, reel);
        }
    }
}

static void write_stored(rp_scribe *scribe, rp_reel *reel, rp_chunk_head head, const void *stored) {
    head.stored_checksum = rp_checksum(stored, head.stored_size);
    head.head_checksum = rp_head_checksum(&head);
    write_bytes(scribe, reel, &head, sizeof head);
    write_bytes(scribe, reel, stored, head.stored_size);
}

static void write_chunk(rp_scribe *scribe, rp_reel *reel, rp_chunk_kind kind, uint32_t tick,
                        const rp_bytes *body) {
    int level = kind == RP_CHUNK_JOURNAL ? JOURNAL_COMPRESSION_LEVEL : COMPRESSION_LEVEL;
    RP_LIST_RESERVE(scribe->compressed, ZSTD_compressBound(body->count));
    size_t size = ZSTD_compressCCtx(scribe->compressor, scribe->compressed.items,
                                    scribe->compressed.capacity, body->items, body->count, level);
    bool is_smaller = !ZSTD_isError(size) && size < body->count;
    rp_chunk_head head = {.kind = kind,
                          .tick = tick,
                          .plain_size = body->count,
                          .stored_size = is_smaller ? (uint32_t)size : body->count};
    write_stored(scribe, reel, head, is_smaller ? scribe->compressed.items : body->items);
}

static void write_game(rp_scribe *scribe, rp_reel *reel, uint32_t tick, const rp_bundle *bundle) {
    if (bundle != NULL) {
        rp_chunk_head head = {.kind = RP_CHUNK_GAME,
                              .tick = tick,
                              .plain_size = bundle->size,
                              .stored_size = bundle->size};
        write_stored(scribe, reel, head, bundle->bytes);
    }
}

static void write_stage(rp_scribe *scribe, rp_reel *reel, uint32_t tick) {
    scribe->description.count = 0;
    rp_stage_describe(&reel->stage, reel->games[0].game, &scribe->description);
    write_chunk(scribe, reel, RP_CHUNK_STAGE, tick, &scribe->description);
}

static void write_end(rp_scribe *scribe, rp_reel *reel, uint32_t tick, bool goes_on) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddBoolToObject(object, "goes_on", goes_on);
    scribe->description.count = 0;
    rp_body_from_json(object, &scribe->description);
    write_chunk(scribe, reel, RP_CHUNK_END, tick, &scribe->description);
    if (!reel->has_failed) {
        close_file(scribe, reel, true);
        report(scribe, reel, "is written", NULL);
    }
}

// As 20261231T235959Z-finals.replay, with a number if that is taken.
static void name_file(rp_reel *reel, uint32_t namesakes) {
    char moment[32] = "";
    size_t length = 0;
    for (const char *letter = reel->heading.began; *letter != '\0'; letter++) {
        if (*letter != '-' && *letter != ':' && length + 1 < sizeof moment) {
            moment[length++] = *letter;
        }
    }
    char part[32] = "";
    if (reel->heading.part > 1) {
        snprintf(part, sizeof part, "_part%u", reel->heading.part);
    }
    char number[32] = "";
    if (namesakes > 0) {
        snprintf(number, sizeof number, "_%u", namesakes + 1);
    }
    snprintf(reel->name, sizeof reel->name, "%s-%.128s%s%s" RP_REPLAY_SUFFIX, moment,
             reel->heading.session, part, number);
}

static bool create_file(rp_scribe *scribe, rp_reel *reel) {
    uint32_t namesakes = 0;
    do {
        name_file(reel, namesakes);
        reel->file = rp_scribe_tidy(scribe) ? openat(scribe->shelf.folder, reel->name,
                                                     O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                                                     S_IRUSR | S_IWUSR | S_IRGRP)
                                            : -1;
    } while (reel->file < 0 && errno == EEXIST && ++namesakes < MOST_NAMESAKES);
    return reel->file >= 0;
}

// If the folder has been deleted, it is made again.
static void begin_file(rp_scribe *scribe, rp_reel *reel, uint32_t tick) {
    reel->size = 0;
    reel->preamble_size = 0;
    if (!create_file(scribe, reel) && errno == ENOENT && scribe->open_count == 0) {
        rp_shelf_close(&scribe->shelf);
        create_file(scribe, reel);
    }
    if (reel->file < 0) {
        fail_by_errno(scribe, reel);
        return;
    }
    scribe->open_count++;
    write_bytes(scribe, reel, RP_REPLAY_SIGNATURE, RP_SIGNATURE_BYTES);
    scribe->description.count = 0;
    rp_body_from_json(rp_heading_to_json(&reel->heading), &scribe->description);
    write_chunk(scribe, reel, RP_CHUNK_HEADING, tick, &scribe->description);
}

static void begin_next_part(rp_scribe *scribe, rp_reel *reel, uint32_t tick) {
    write_end(scribe, reel, tick, true);
    if (reel->has_failed) {
        return;
    }
    rp_heading heading = rp_heading_of_now(reel->heading.session);
    heading.part = reel->heading.part + 1;
    memcpy(heading.previous, reel->name, sizeof reel->name);
    reel->heading = heading;
    begin_file(scribe, reel, tick);
    for (uint32_t index = 0; index < RP_GAMES_IN_USE; index++) {
        write_game(scribe, reel, tick, reel->games[index].bundle);
    }
    write_stage(scribe, reel, tick);
}

// A part is at least half recording, or else copies of the game would crowd that out.
static bool is_full(const rp_scribe *scribe, const rp_reel *reel) {
    return reel->preamble_size != 0 && reel->size > 2 * reel->preamble_size &&
           reel->size > scribe->shelf.cap / OPEN_SHARE / scribe->open_count;
}

static void take_records(rp_scribe *scribe, rp_reel *reel, const rp_reel_job *job) {
    rp_spool_unwind(&scribe->spool, job->records, &scribe->records);
    if (job->kind == RP_CHUNK_KEY_FRAME && !reel->has_failed && is_full(scribe, reel)) {
        begin_next_part(scribe, reel, job->tick);
    }
    write_chunk(scribe, reel, job->kind, job->tick, &scribe->records);
    if (job->kind == RP_CHUNK_KEY_FRAME && reel->preamble_size == 0) {
        reel->preamble_size = reel->size;
    }
}

// Keeps the loans of the games that the job lists, in its order, and ends the others.
static void sort_loans(rp_reel *reel, const rp_reel_job *job, rp_game_loan newcomer) {
    rp_game_loan loans[1 + RP_GAMES_IN_USE] = {newcomer};
    memcpy(loans + 1, reel->games, sizeof reel->games);
    memset(reel->games, 0, sizeof reel->games);
    for (size_t index = 0; index < RP_COUNT_OF(loans); index++) {
        uint32_t place = 0;
        while (place < RP_GAMES_IN_USE &&
               (job->games_in_use[place] != loans[index].game || reel->games[place].game != NULL)) {
            place++;
        }
        if (place < RP_GAMES_IN_USE) {
            reel->games[place] = loans[index];
        } else {
            rp_loan_end(&loans[index]);
        }
    }
}

static void take_game(rp_scribe *scribe, rp_reel *reel, const rp_reel_job *job) {
    if (reel->games[0].game == NULL) {
        begin_file(scribe, reel, job->tick);
    }
    write_game(scribe, reel, job->tick, job->game.bundle);
    sort_loans(reel, job, job->game);
}

static void take_stage(rp_scribe *scribe, rp_reel *reel, const rp_reel_job *job) {
    reel->stage = job->stage;
    sort_loans(reel, job, (rp_game_loan){0});
    write_stage(scribe, reel, job->tick);
}

static void finish(rp_scribe *scribe, rp_reel *reel, const rp_reel_job *job) {
    if (job->ending == RP_REEL_OVERRAN) {
        fail(scribe, reel, "the disk did not keep up");
    } else if (job->ending == RP_REEL_UNVISITED && reel->heading.part == 1) {
        close_file(scribe, reel, false);
    } else {
        write_end(scribe, reel, job->tick, false);
    }
    sort_loans(reel, job, (rp_game_loan){0});
    free(reel);
}

void rp_scribe_do(rp_scribe *scribe, const rp_reel_job *job) {
    if (job->kind == RP_CHUNK_GAME) {
        take_game(scribe, job->reel, job);
    } else if (job->kind == RP_CHUNK_STAGE) {
        take_stage(scribe, job->reel, job);
    } else if (job->kind == RP_CHUNK_END) {
        finish(scribe, job->reel, job);
    } else {
        take_records(scribe, job->reel, job);
    }
}

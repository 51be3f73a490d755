// A replay, which is summed up, shown and verified. It is a whole file, or else parts named
// "KIND TICK", which are given the right checksums.
#include "fuzz/fuzz.h"
#include "replay/projector.h"
#include "replay/summary.h"
#include "replay/verify.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SHOWN_FRAMES = 20, LONGEST_VERIFIED_TICKS = 600 };

static void write_chunks(int descriptor, const rp_file *input) {
    fuzz_parts parts = parts_of(input);
    rp_bytes bytes = {0};
    rp_bytes_add(&bytes, RP_REPLAY_SIGNATURE, RP_SIGNATURE_BYTES);
    for (uint32_t index = 0; index < parts.list.count; index++) {
        const rp_file *part = &parts.list.items[index];
        rp_chunk_head head = {.plain_size = (uint32_t)part->size,
                              .stored_size = (uint32_t)part->size,
                              .stored_checksum = rp_checksum(part->bytes, part->size)};
        size_t letters = strnlen(part->path, sizeof head.kind);
        memcpy(&head.kind, part->path, letters);
        head.tick = (uint32_t)strtoul(part->path + letters, NULL, 10);
        head.head_checksum = rp_head_checksum(&head);
        rp_bytes_add(&bytes, &head, sizeof head);
        rp_bytes_add(&bytes, part->bytes, part->size);
    }
    FUZZ_REQUIRE(write(descriptor, bytes.items, bytes.count) == bytes.count);
    free(bytes.items);
    parts_release(&parts);
}

// An input need not hold this large game, which is compiled once.
static rp_replay_game *first_replays_game(void) {
    static rp_projector first;
    static rp_replay_file file;
    if (first.file == NULL) {
        first.file = &file;
        FUZZ_REQUIRE(rp_replay_open(&file, SOURCE_FOLDER "/tests/replay/first.replay"));
        FUZZ_REQUIRE(rp_projector_jump(&first, 0));
    }
    return first.games.items[0];
}

static void ignore_letter(void *context, const rp_letter *letter) {
    (void)context, (void)letter;
}

static void show_frames(rp_projector *projector) {
    rp_scene *scene = projector->scene;
    scene->tell = ignore_letter;
    rp_feed feed;
    rp_scene_begin_feed(scene, &feed);
    for (uint32_t frame = 0;
         frame < SHOWN_FRAMES && rp_projector_advance(projector) == RP_STEP_FRAME &&
         rp_scene_show(scene);
         frame++) {
        rp_feed_write(&feed, &scene->press, (rp_snapshot_head){0}, 0);
        rp_feed_acknowledge(&feed, &scene->press, scene->press.gallery.number, false);
        rp_board_clear(&scene->press.board);
    }
}

static bool show(rp_replay_file *file) {
    rp_projector projector = {.file = file};
    *RP_LIST_PUSH(projector.games) = first_replays_game();
    bool has_scene = rp_projector_jump(&projector, 0);
    if (has_scene) {
        show_frames(&projector);
    }
    projector.games.items[0] = projector.games.items[--projector.games.count];
    rp_projector_release(&projector);
    return has_scene;
}

static bool use(const char *path) {
    rp_replay_file file;
    bool is_shown = false;
    if (rp_replay_open(&file, path)) {
        rp_replay_summary summary = {0};
        rp_replay_summarize(&file, &summary);
        rp_replay_summary_release(&summary);
        is_shown = show(&file);
        if (file.last_tick <= LONGEST_VERIFIED_TICKS) {
            rp_replay_verify(path, NULL);
        }
    }
    rp_replay_close(&file);
    return is_shown;
}

bool fuzz(const rp_file *input) {
    int descriptor = memfd_create("replay", 0);
    if (strncmp((const char *)input->bytes, RP_REPLAY_SIGNATURE, RP_SIGNATURE_BYTES) == 0) {
        FUZZ_REQUIRE(write(descriptor, input->bytes, input->size) == (ssize_t)input->size);
    } else {
        write_chunks(descriptor, input);
    }
    char path[64];
    snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
    bool is_shown = use(path);
    close(descriptor);
    return is_shown;
}

// The cap, and disks that are full or slow. The linker sends the archive's writes through here.
#include "replay/studio.h"
#include "replay/verify.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { RATE = 60 };

static pthread_mutex_t disk_lock = PTHREAD_MUTEX_INITIALIZER; // a disk hangs while it is held
static _Atomic size_t free_bytes = SIZE_MAX;
static studio *_Atomic measured;
static _Atomic uint64_t greatest_size;
static _Thread_local bool is_counting;
static _Thread_local uint32_t allocation_count;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
ssize_t __real_write(int descriptor, const void *bytes, size_t size);
ssize_t __wrap_write(int descriptor, const void *bytes, size_t size);
void *__real_calloc(size_t count, size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void *__wrap_realloc(void *block, size_t size);
void __real_rp_recorder_tick(rp_recorder *recorder);
void __wrap_rp_recorder_tick(rp_recorder *recorder);

ssize_t __wrap_write(int descriptor, const void *bytes, size_t size) {
    pthread_mutex_lock(&disk_lock);
    pthread_mutex_unlock(&disk_lock);
    if (free_bytes == 0) {
        errno = ENOSPC;
        return -1;
    }
    size = size < free_bytes ? size : free_bytes;
    free_bytes -= size;
    ssize_t written = __real_write(descriptor, bytes, size);
    if (measured != NULL) {
        uint64_t total = studio_list(measured).size;
        greatest_size = total > greatest_size ? total : greatest_size;
    }
    return written;
}

void *__wrap_calloc(size_t count, size_t size) {
    allocation_count += is_counting;
    return __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size) {
    allocation_count += is_counting;
    return __real_realloc(block, size);
}

void __wrap_rp_recorder_tick(rp_recorder *recorder) {
    is_counting = true;
    __real_rp_recorder_tick(recorder);
    is_counting = false;
}
// NOLINTEND(bugprone-reserved-identifier)

static studio *open_with(rp_archive_options options) {
    free_bytes = SIZE_MAX;
    studio *self = studio_open();
    studio_open_archive(self, options);
    return self;
}

static uint64_t size_of_one(double seconds) {
    studio *self = open_with((rp_archive_options){0});
    studio_record_plain(self, "a", seconds);
    studio_close_archive(self);
    uint64_t size = studio_list(self).size;
    studio_close(self);
    return size;
}

static const char *plant(studio *self, const char *name, size_t size, time_t age_seconds) {
    const char *path = rp_arena_format(&self->arena, "%s/%s", self->folder, name);
    struct timespec then = {.tv_sec = time(NULL) - age_seconds};
    mkdir(self->folder, S_IRWXU);
    int file = open(path, O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR);
    assert_int_equal(ftruncate(file, (off_t)size), 0);
    assert_int_equal(futimens(file, (struct timespec[]){then, then}), 0);
    close(file);
    return path;
}

static bool exists(const char *path) {
    return access(path, F_OK) == 0;
}

TEST(the_oldest_replays_make_room_and_other_files_stay) {
    uint64_t size = size_of_one(2);
    studio *self = studio_open();
    const char *newer = plant(self, "a.replay", size, 100);
    const char *oldest = plant(self, "b.replay", size, 300);
    const char *older = plant(self, "c.replay", size, 200);
    const char *other = plant(self, "notes.txt", 10 * size, 900);
    studio_open_archive(self, (rp_archive_options){.cap_bytes = 3 * size + size / 2});
    studio_record_plain(self, "a", 2);
    studio_record_plain(self, "a", 2);
    studio_close_archive(self);
    assert_true(exists(newer) && exists(other) && !exists(oldest) && !exists(older));
    assert_int_equal(studio_list(self).count, 3);
    assert_string_equal(self->failures, "");
    studio_close(self);
}

TEST(replays_beyond_their_days_are_deleted) {
    const time_t day = 86400;
    studio *self = studio_open();
    const char *old = plant(self, "a.replay", 1, 7 * day + 60);
    const char *young = plant(self, "b.replay", 1, 7 * day - 60);
    studio_open_archive(self, (rp_archive_options){.keep_days = 7});
    studio_close_archive(self);
    assert_true(exists(young) && !exists(old));
    studio_close(self);
}

TEST(an_endless_session_goes_on_in_parts_and_never_exceeds_the_cap) {
    const uint32_t seconds = 140;
    uint64_t cap = size_of_one(10) * 6;
    studio *self = open_with((rp_archive_options){.cap_bytes = cap});
    measured = studio_open();
    const char *own_folder = measured->folder;
    measured->folder = self->folder;
    studio_record_plain(self, "endless", seconds);
    studio_close_archive(self);
    measured->folder = own_folder;
    studio_close(atomic_exchange(&measured, NULL));
    assert_in_range(greatest_size, cap / 2, cap);
    assert_string_equal(self->failures, "");

    replay_listing listing = studio_list(self);
    rp_replay_file last;
    assert_true(rp_replay_open(&last, listing.paths[listing.count - 1]));
    assert_int_equal(last.last_tick, seconds * RATE);
    assert_true(last.heading.part > listing.count);
    rp_replay_close(&last);
    rp_verification result = rp_replay_verify(listing.paths[listing.count - 1], NULL);
    assert_int_equal(result.outcome, RP_REPLAY_UNREADABLE);
    assert_contains(result.text, "of a recording, and needs");
    assert_int_equal(allocation_count, 0);
    studio_close(self);
}

TEST(a_later_part_verifies_from_the_first) {
    studio *self = open_with((rp_archive_options){.cap_bytes = size_of_one(10) * 6});
    studio_record_plain(self, "long", 45);
    studio_close_archive(self);
    replay_listing listing = studio_list(self);
    assert_int_equal(listing.count, 3);
    const uint32_t seconds[] = {20, 40, 45};
    for (uint32_t part = 0; part < RP_COUNT_OF(seconds); part++) {
        rp_verification result = rp_replay_verify(listing.paths[part], NULL);
        assert_int_equal(result.outcome, RP_REPLAY_SAME);
        assert_int_equal(result.tick, seconds[part] * RATE);
    }
    studio_close(self);
}

static void assert_verifies_in_part(const char *path, uint32_t fewest_ticks, uint32_t most_ticks) {
    rp_verification result = rp_replay_verify(path, NULL);
    assert_int_equal(result.outcome, RP_REPLAY_SAME);
    assert_int_equal(result.ending, RP_FILE_CUT_SHORT);
    assert_in_range(result.tick, fewest_ticks, most_ticks);
}

TEST(a_cap_that_is_too_small_ends_the_replay_with_a_report) {
    uint64_t cap = size_of_one(5);
    studio *self = open_with((rp_archive_options){.cap_bytes = cap});
    studio_record_plain(self, "big", 9);
    studio_close_archive(self);
    assert_contains(self->failures, "ends early: the cap on replays leaves no room");
    assert_true(studio_list(self).size <= cap);
    assert_verifies_in_part(studio_only_file(self), 4 * RATE, 5 * RATE);
    studio_close(self);
}

TEST(a_full_disk_ends_that_replay_and_not_the_next) {
    size_t room = size_of_one(5) - 100;
    studio *self = open_with((rp_archive_options){0});
    free_bytes = room;
    studio_record_plain(self, "first", 9);
    for (bool has_failed = false; !has_failed; usleep(1000)) {
        pthread_mutex_lock(&self->lock);
        has_failed = self->failures[0] != '\0';
        pthread_mutex_unlock(&self->lock);
    }
    free_bytes = SIZE_MAX;
    studio_record_plain(self, "second", 1);
    studio_close_archive(self);
    assert_contains(self->failures, "[first] the replay");
    assert_contains(self->failures, "ends early: No space left on device\n");
    assert_null(strstr(self->failures, "second"));
    replay_listing listing = studio_list(self);
    assert_verifies_in_part(listing.paths[0], 4 * RATE, 5 * RATE);
    assert_int_equal(rp_replay_verify(listing.paths[1], NULL).ending, RP_FILE_COMPLETE);
    studio_close(self);
}

// Were a tick to wait for the disk, this would never end.
TEST(a_disk_that_hangs_stalls_no_tick) {
    pthread_mutex_lock(&disk_lock);
    studio *self = open_with((rp_archive_options){.queue_bytes = 32 * RP_BLOCK_BYTES});
    studio_record_plain(self, "slow", 30);
    pthread_mutex_unlock(&disk_lock);
    studio_close_archive(self);
    assert_contains(self->failures, "ends early: the disk did not keep up");
    assert_verifies_in_part(studio_only_file(self), RATE, 10 * RATE);
    studio_close(self);
}

TEST(a_folder_that_cannot_be_made_is_reported) {
    studio *self = studio_open();
    write_whole_file(self->folder, "", 0);
    studio_open_archive(self, (rp_archive_options){0});
    studio_record_plain(self, "homeless", 2);
    studio_close_archive(self);
    assert_contains(self->failures, "is not kept: Not a directory");
    studio_close(self);
}

TEST(a_session_that_nobody_joined_leaves_no_file) {
    studio *self = open_with((rp_archive_options){0});
    studio_begin(self, "empty", &(table_options){.define = PLAIN_GAME});
    studio_wait(self, 2);
    studio_end(self);
    studio_close_archive(self);
    assert_int_equal(studio_list(self).count, 0);
    studio_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_oldest_replays_make_room_and_other_files_stay),
        cmocka_unit_test(replays_beyond_their_days_are_deleted),
        cmocka_unit_test(an_endless_session_goes_on_in_parts_and_never_exceeds_the_cap),
        cmocka_unit_test(a_later_part_verifies_from_the_first),
        cmocka_unit_test(a_cap_that_is_too_small_ends_the_replay_with_a_report),
        cmocka_unit_test(a_full_disk_ends_that_replay_and_not_the_next),
        cmocka_unit_test(a_disk_that_hangs_stalls_no_tick),
        cmocka_unit_test(a_folder_that_cannot_be_made_is_reported),
        cmocka_unit_test(a_session_that_nobody_joined_leaves_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

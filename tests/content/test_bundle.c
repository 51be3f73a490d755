#include "base/hash.h"
#include "base/limits.h"
#include "content/game.h"

#include <stdlib.h>
#include <string.h>

TEST(files_come_back_whatever_their_order) {
    rp_files first = {0};
    rp_files second = {0};
    rp_files unpacked = {0};
    rp_files_add(&first, "a", "shown/a", "x\0y", 3);
    rp_files_add(&first, "b/c", NULL, "", 0);
    rp_files_add(&second, "b/c", NULL, "", 0);
    rp_files_add(&second, "a", NULL, "x\0y", 3);
    rp_bundle bundle = rp_files_pack(&first);
    rp_bundle other = rp_files_pack(&second);
    assert_int_equal(bundle.hash, other.hash);
    for (uint32_t size = 0; size <= bundle.size; size++) {
        assert_int_equal(rp_files_unpack(&unpacked, bundle.bytes, size), size == bundle.size);
    }
    assert_int_equal(unpacked.list.count, 2);
    assert_memory_equal(rp_files_find(&unpacked, "a")->bytes, "x\0y", 4);
    free(bundle.bytes);
    free(other.bytes);
    rp_files_release(&first);
    rp_files_release(&second);
    rp_files_release(&unpacked);
}

TEST(a_bundle_over_the_limits_is_refused) {
    test_game *game = game_create();
    game_add(game, rp_arena_format(&game->arena, "%*s", RP_MAX_PATH_BYTES + 1, "a"), "");
    rp_bundle bundle = rp_files_pack(&game->files);
    assert_false(rp_files_unpack(&game->files, bundle.bytes, bundle.size));
    free(bundle.bytes);
    game_destroy(game);
}

TEST(files_are_found_as_others_come_and_go) {
    enum { COUNT = 300 };
    rp_files files = {0};
    bool is_there[COUNT] = {0};
    uint32_t generator = 1;
    for (uint32_t round = 0; round < 10 * COUNT; round++) {
        uint32_t number = rp_random_below(&generator, COUNT);
        const char *path = rp_arena_format(&files.arena, "%u", number);
        const rp_file *file = rp_files_find(&files, path);
        assert_string_equal(file != NULL ? (const char *)file->bytes : "",
                            is_there[number] ? path : "");
        rp_files_remove(&files, path);
        is_there[number] = !is_there[number];
        if (is_there[number]) {
            rp_files_add(&files, path, NULL, path, strlen(path));
        }
    }
    rp_files_release(&files);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_come_back_whatever_their_order),
        cmocka_unit_test(files_are_found_as_others_come_and_go),
        cmocka_unit_test(a_bundle_over_the_limits_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "base/hash.h"
#include "content/game.h"

#include <stdlib.h>
#include <zlib.h>

enum { ROUNDS = 4000, BUNDLE_HEADER_BYTES = 5 };

static const char *const samples[][2] = {
    {"tags/a.ini", "+GameplayTagList=(Tag=`A`,DevComment=`\\`é`)\nGameplayTagRedirects=(OldTagName="
                   "B,NewTagName=(TagName=`A`))"},
    {"tags/b.json", "[`A`, /* c */ {`B`: {`about`: `\\ud83d\\ude00`}}, {`Name`: 1, `Tag`: `C`},]"},
    {"tags/c.csv", ",Tag,DevComment\r\n0,A,`x\n``y```"},
    {"attributes/a.csv", "sep=;\n;BaseValue;MinValue;MaxValue\nS.A;1,5;0;9e1"},
    {"attributes/b.json", "{`a`: {`max`: 1e3, `+x`: [null]}}"},
    {"curves/a.csv", "---,1,2.5\nA,1,\nB,-3,4"},
    {"curves/b.json", "[{`Name`: `C`, `1`: 2, `0`: 3}]"},
    {"curves/c.json", "{`D`: [[1, 2], [0, 3]]}"},
    {"effects/a.json", "{`params`: {`p`: `$q+1`, `q`: true}, `l`: [`$p`, {`k`: [1]}]}"},
    {"effects/b.json", "{`extends`: `a`, `-l`: [{`k`: [1]}], `+l`: [`$q`]}"},
};

static size_t damage(uint8_t *bytes, size_t size, uint32_t *generator) {
    static const char telling[] = "\"\\,;()[]{}$+-=/*\n\r.e0pq";
    for (uint32_t count = rp_random_below(generator, 4); count > 0 && size > 0; count--) {
        uint32_t position = rp_random_below(generator, (uint32_t)size);
        uint32_t choice = rp_random_below(generator, 8);
        if (choice == 0) {
            size = position;
        } else if (choice == 1) {
            bytes[position] = (uint8_t)rp_random_bits(generator);
        } else if (choice == 2) {
            size--;
            memmove(bytes + position, bytes + position + 1, size - position);
        } else {
            bytes[position] = (uint8_t)telling[rp_random_below(generator, sizeof telling)];
        }
    }
    return size;
}

static test_game *create_sample_game(void) {
    test_game *game = game_create();
    for (size_t index = 0; index < RP_COUNT_OF(samples); index++) {
        game_add(game, samples[index][0], samples[index][1]);
    }
    return game;
}

static void load(test_game *game) {
    const rp_value *redirects;
    rp_value_print(&game->arena, rp_content_tags(&game->content, &redirects));
    rp_value_print(&game->arena, rp_content_attributes(&game->content));
    rp_value_print(&game->arena, rp_content_curves(&game->content));
    rp_assets assets = rp_content_assets(&game->content, "effects", "effect");
    for (uint32_t index = 0; index < assets.count; index++) {
        assert_true(assets.items[index].value != NULL || game->report.error_count > 0);
    }
    for (uint32_t index = 0; index < game->report.findings.count; index++) {
        const rp_finding *finding = &game->report.findings.items[index];
        assert_true(finding->place.line > 0 && finding->place.column > 0);
        // That is how a disagreement between the scanner and cJSON would show.
        assert_null(strstr(finding->message, "not enough memory"));
    }
}

TEST(damaged_files_give_errors_with_places) {
    uint32_t generator = 1;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        test_game *game = create_sample_game();
        for (uint32_t index = 0; index < game->files.list.count; index++) {
            rp_file *file = &game->files.list.items[index];
            uint8_t *bytes = rp_arena_copy(&game->arena, file->bytes, file->size);
            file->size = damage(bytes, file->size, &generator);
            bytes[file->size] = '\0';
            file->bytes = bytes;
        }
        load(game);
        game_destroy(game);
    }
}

// Every other round damages the archive before it is compressed, to get past zlib's checksum.
TEST(damaged_bundles_are_refused_or_load) {
    test_game *original = create_sample_game();
    rp_bundle bundle = rp_files_pack(&original->files);
    uint32_t generator = 2;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        uint8_t archive[2048];
        uint8_t bytes[2048] = {bundle.bytes[0]};
        uLongf archive_size = sizeof archive;
        uLongf size = sizeof bytes - BUNDLE_HEADER_BYTES;
        assert_int_equal(uncompress(archive, &archive_size, bundle.bytes + BUNDLE_HEADER_BYTES,
                                    bundle.size - BUNDLE_HEADER_BYTES),
                         Z_OK);
        archive_size = round % 2 == 0 ? damage(archive, archive_size, &generator) : archive_size;
        bytes[1] = (uint8_t)archive_size;
        bytes[2] = (uint8_t)(archive_size >> 8);
        assert_int_equal(compress(bytes + BUNDLE_HEADER_BYTES, &size, archive, archive_size), Z_OK);
        size += BUNDLE_HEADER_BYTES;
        size = round % 2 == 1 ? damage(bytes, size, &generator) : size;
        test_game *game = game_create();
        if (rp_files_unpack(&game->files, bytes, size)) {
            load(game);
        } else {
            assert_int_equal(game->files.list.count, 0);
        }
        game_destroy(game);
    }
    free(bundle.bytes);
    game_destroy(original);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damaged_files_give_errors_with_places),
        cmocka_unit_test(damaged_bundles_are_refused_or_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

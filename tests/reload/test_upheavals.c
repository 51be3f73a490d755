// Reloads that change everything but the names, amid random play: whole systems come and go, and
// pawns turn into one another. Every state must stay sound, and every client in the game.
#include "game/systems.h"
#include "reload/editing.h"

static const char *const pawn_paths[] = {
    "pawns/outpost/trooper.json", "pawns/outpost/tank.json",    "pawns/outpost/jet_trooper.json",
    "pawns/outpost/crawler.json", "pawns/outpost/medkit.json",  "pawns/outpost/mech.json",
    "pawns/knight.json",          "pawns/outpost/civilian.json"};

static const char settings[] = "{'format': 1, 'match': {'level': 'outpost', 'pawn': 'trooper'},"
                               " 'messages': {'say': {}}}";

// No rig, weapon, mind, structure, damage or possession.
static edition *bare_edition(const table *self) {
    edition *draft = edition_draft(self);
    draft->files.list.count = 0;
    edition_write(draft, RP_GAME_FILE, settings);
    edition_write(
        draft, "levels/outpost.json",
        "{'spawns': [{'at': [0, 0, 0]}], 'shapes': [{'kind': 'floor', 'size': [99, 99]}]}");
    for (size_t index = 0; index < RP_COUNT_OF(pawn_paths); index++) {
        edition_write(draft, pawn_paths[index], "{}");
    }
    return draft;
}

// Each of those pawns gets the file of a later one, but for the players' own, which must be
// playable.
static edition *shuffled_edition(const table *self, size_t shift) {
    edition *draft = edition_draft(self);
    size_t count = RP_COUNT_OF(pawn_paths) - 1;
    for (size_t index = 0; index < count; index++) {
        const rp_file *file = rp_files_find(&self->files, pawn_paths[1 + (index + shift) % count]);
        *(rp_file *)rp_files_find(&draft->files, pawn_paths[1 + index]) =
            (rp_file){pawn_paths[1 + index], pawn_paths[1 + index], file->bytes, file->size};
    }
    edition_write(draft, pawn_paths[0],
                  shift % 2 == 0
                      ? "{'extends': 'mage'}"
                      : "{'extends': 'vehicle', 'playable': true, 'possession': {},"
                        " 'movement': {'kind': 'tank'}, 'weapons': {'left': ['rifle']}}");
    edition_write(draft, "pawns/outpost/mimic.json", "{'extends': 'civilian'}");
    edition_write(draft, "pawns/duelist.json", NULL);
    return draft;
}

static void play_for(table *self, uint32_t ticks) {
    for (; ticks > 0; ticks--) {
        for (uint32_t index = 0; index < self->guest_count; index++) {
            play_at_random(&self->guests[index]);
        }
        table_tick(self);
        const rp_stage *stage = &self->world->stage;
        for (uint32_t slot = 0; slot < stage->actor_count; slot++) {
            assert_true(
                stage->actors[slot].state == NULL ||
                rp_character_is_sound(stage->actors[slot].state, self->world->surroundings.game));
        }
    }
}

TEST(no_upheaval_leaves_a_state_unsound_or_drops_a_client) {
    table *self = open_sample("outpost", "trooper", (table_options){.seed = 2});
    for (uint32_t index = 0; index < 4; index++) {
        table_join(self, steady_link(0.05 * index));
    }
    table_settle(self);
    edition *editions[] = {edition_draft(self), bare_edition(self), shuffled_edition(self, 1),
                           shuffled_edition(self, 2)};
    const size_t order[] = {1, 0, 2, 3, 0, 3, 1, 2, 0};
    for (size_t index = 0; index < RP_COUNT_OF(order); index++) {
        edition *draft = editions[order[index]];
        edition_cache(self, draft);
        assert_true(edition_order(self, draft));
        play_for(self, 2 * self->rate);
        assert_ptr_equal(self->world->surroundings.game, draft->game);
    }
    for (uint32_t index = 0; index < self->guest_count; index++) {
        assert_int_equal(rp_client_connection(self->guests[index].client), RP_PLAYING);
        assert_int_equal(count_reloads(&self->guests[index], RP_RELOAD_DONE), RP_COUNT_OF(order));
    }
    editing_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_upheaval_leaves_a_state_unsound_or_drops_a_client),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

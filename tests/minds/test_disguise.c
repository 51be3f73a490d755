// What a client is sent of a monster that passes for a civilian.
#include "base/hash.h"
#include "disk/reader.h"
#include "minds/yard.h"
#include "sim/parts.h"

static const char game[] =
    "'tags': ['Kind.Monster', 'Cue.Reek', 'Cue.Ouch', 'State.Scanned'],"
    "'attributes': {'Health': {'base': 100, 'visibility': 'all'}},"
    "'effects': {'reek': {'duration': 'infinite', 'period': 0.5, 'cues': ['Cue.Reek']},"
    "  'wound': {'modifiers': [{'attribute': 'Health', 'value': -1}]},"
    "  'scan': {'duration': 1, 'granted_tags': ['State.Scanned']}},"
    "'abilities': {'lurk': {'triggers': ['granted'], 'steps': [{'wait': 'infinite'}]},"
    "  'zap': {'input': 'zap', 'steps': [{'strike': {'sweep': {'reach': 30, 'arc': 360},"
    "    'effects': ['wound'], 'cue': 'Cue.Ouch'}}]}},"
    "'minds': {'stroller': {'moves': [{'do': 'wander', 'pause_seconds': 0.2}]},"
    "  'hunter': {'moves': [{'do': 'chase'}]}},"
    "'pawns': {'civilian': {'rig': 'humanoid', 'team': 3, 'health': 'Health', 'mind': 'stroller'},"
    "  'hero': {'team': 1, 'abilities': ['zap']},"
    "  'monster': {'team': 2, 'radius': 1, 'height': 4, 'speed': 9, 'mind': 'hunter',"
    "    'attributes': {'Health': 900}, 'tags': ['Kind.Monster'], 'effects': ['reek'],"
    "    'abilities': ['lurk'], 'disguise': {'as': 'civilian', 'revealed_by': 'State.Scanned'}}},"
    "'levels': {'square': {'spawns': [{}], 'shapes': [{'kind': 'floor', 'size': [40, 40]}]},"
    "  'market': {'extends': 'square', 'population': [{'pawn': 'civilian', 'count': 9, 'spread': "
    "9},"
    "    {'pawn': 'monster', 'spread': 9}]}}";

typedef struct {
    rp_outlet inner;
    uint64_t hash;
} recorder;

static void record(void *context, uint32_t connection, rp_lane lane, const uint8_t *bytes,
                   size_t size) {
    recorder *self = context;
    self->hash = rp_hash_bytes(self->hash, bytes, size);
    self->inner.send(self->inner.context, connection, lane, bytes, size);
}

// So that a civilian has clips to show.
static void add_humanoid(rp_files *files) {
    static const char *const folders[] = {"rigs/humanoid", "controls/humanoid", "models/humanoid",
                                          "clips/", "tags/"};
    rp_files sample = {0};
    rp_report report = {0};
    rp_disk_read_game(&sample, SOURCE_FOLDER "/tests/games/skirmish", &report);
    for (const rp_file *file = sample.list.items; file < sample.list.items + sample.list.count;
         file++) {
        for (size_t index = 0; index < RP_COUNT_OF(folders); index++) {
            if (strncmp(file->path, folders[index], strlen(folders[index])) == 0) {
                rp_files_add(files, file->path, NULL, file->bytes, file->size);
            }
        }
    }
    rp_report_release(&report);
    rp_files_release(&sample);
}

static table *open_town(const char *settings, uint32_t seed) {
    table *self = table_open(&(table_options){
        .define = game, .settings = settings, .seed = seed, .add_files = add_humanoid});
    table_join(self, steady_link(0.1));
    table_settle(self);
    return self;
}

static table *open_square(void) {
    return open_town(
        "'match': {'pawn': 'hero', 'level': 'square', 'teams': ['heroes', 'hive', 'town']}", 1);
}

// Of every byte that the server sends while that pawn strolls about and is struck.
static uint64_t hash_of_packets(const char *pawn, bool is_scanned) {
    table *self = open_square();
    rp_outlet *outlet = &self->session->options.outlet;
    recorder recorded = {.inner = *outlet};
    outlet->context = &recorded;
    outlet->send = record;
    rp_actor *body = admit(self, pawn, (rp_vec3){0, 0, 5});
    for (int second = 0; second < 5; second++) {
        tap(self->guests, "zap");
        table_wait(self, 1);
    }
    assert_near(shown_attribute(self->guests, body->id, "Health"), 95, 0);
    assert_true(rp_vec3_distance(feet_of(body), (rp_vec3){0, 0, 5}) > 1);
    if (is_scanned) {
        server_apply(self, body, "scan");
    }
    table_wait(self, 1);
    *outlet = recorded.inner;
    table_close(self);
    return recorded.hash;
}

TEST(a_client_is_sent_the_same_bytes_as_for_a_real_civilian) {
    assert_int_equal(hash_of_packets("monster", false), hash_of_packets("civilian", false));
    assert_int_not_equal(hash_of_packets("monster", true), hash_of_packets("civilian", true));
}

TEST(the_truth_arrives_whole_in_the_civilians_place) {
    table *self = open_square();
    rp_actor *body = admit(self, "monster", (rp_vec3){0, 0, 9});
    table_wait(self, 0.5);
    assert_int_equal(shown_actor(self->guests, body->id).team,
                     id_of(self->guests, RP_KIND_TEAM, "town"));
    rp_vec3 place = feet_of(body);
    server_apply(self, body, "scan");
    table_tick(self);
    const rp_actor *monster = find_body(self, "monster", 0);
    assert_true(rp_vec3_distance(feet_of(monster), place) < 0.1F);
    table_wait(self, 0.5);
    assert_int_equal(rp_client_actors(self->guests->client, NULL, 0), 2);
    assert_int_equal(shown_actor(self->guests, monster->id).team,
                     id_of(self->guests, RP_KIND_TEAM, "hive"));
    assert_near(shown_attribute(self->guests, monster->id, "Health"), 900, 0);
    table_close(self);
}

// A client has the level's file, where the monster comes last.
TEST(the_order_of_the_bodies_does_not_give_it_away) {
    uint32_t slots = 0;
    for (uint32_t seed = 1; seed <= 8; seed++) {
        table *self = open_town("'match': {'pawn': 'hero', 'level': 'market'}", seed);
        for (uint32_t index = 10; index-- > 0;) {
            server_apply(self, find_body(self, "civilian", index), "scan");
        }
        table_tick(self);
        assert_int_equal(count_bodies(self, "monster"), 1);
        slots |= 1U << rp_actor_slot(find_body(self, "monster", 0)->id);
        table_close(self);
    }
    assert_true(__builtin_popcount(slots) >= 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_is_sent_the_same_bytes_as_for_a_real_civilian),
        cmocka_unit_test(the_truth_arrives_whole_in_the_civilians_place),
        cmocka_unit_test(the_order_of_the_bodies_does_not_give_it_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

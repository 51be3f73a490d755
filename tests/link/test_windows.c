// Deltas that fit several baselines, forecasts of the own state, and the account of what is sent.
#include "base/hash.h"
#include "link/table.h"
#include "net/state_delta.h"
#include "sim/parts.h"
#include "src/client.h"

// From 0 up to all of its bits, so that every width is tried.
static uint32_t random_change(uint32_t *seed) {
    uint32_t size = (uint32_t)((uint64_t)rp_random_bits(seed) >> rp_random_below(seed, 33));
    return rp_random_below(seed, 3) == 0 ? 0 : (uint32_t)rp_unzigzag(size);
}

static rp_placement random_neighbour(rp_placement from, uint32_t *seed) {
    rp_placement near = {.spot = {(int32_t)((uint32_t)from.spot.x + random_change(seed)),
                                  (int32_t)((uint32_t)from.spot.y + random_change(seed)),
                                  (int32_t)((uint32_t)from.spot.z + random_change(seed))},
                         .yaw = (uint8_t)(from.yaw + random_change(seed)),
                         .pitch = (int8_t)((uint8_t)from.pitch + random_change(seed)),
                         .flags = (uint8_t)((from.flags + random_change(seed)) % 32)};
    if ((near.flags & (RP_PLACED_TURNED | RP_PLACED_FALLEN)) != 0) {
        near.attitude = (from.attitude + random_change(seed)) % (1U << 30);
    }
    if ((near.flags & RP_PLACED_FALLEN) != 0) {
        near.lift = (uint8_t)(from.lift + random_change(seed));
    }
    return near;
}

TEST(a_placement_comes_back_from_each_of_its_baselines) {
    uint32_t seed = 1;
    rp_facts facts = {.references = 1};
    rp_entity entity = {.id = 1, .facts = &facts};
    for (int count = 0; count < 20000; count++) {
        rp_placement earlier[RP_WINDOW_AGE];
        rp_baselines baselines = {.age = 1 + rp_random_below(&seed, RP_WINDOW_AGE)};
        for (; baselines.count < baselines.age; baselines.count++) {
            earlier[baselines.count] = entity.placement;
            baselines.placements[baselines.count] = &earlier[baselines.count];
            baselines.facts[baselines.count] = &facts;
            entity.placement = random_neighbour(entity.placement, &seed);
        }
        uint8_t bytes[64] = {0};
        rp_writer writer = rp_writer_on(bytes, sizeof bytes);
        rp_entity_write(&writer, NULL, &baselines, &entity);
        for (uint32_t index = 0; index < baselines.count; index++) {
            rp_reader reader = rp_reader_on(bytes, rp_writer_size(&writer));
            rp_entity read = rp_entity_read(&reader, NULL, 0,
                                            &(rp_entity){1, earlier[index], &facts}, baselines.age);
            assert_int_equal(reader.position, writer.bit_count);
            assert_memory_equal(&read.placement, &entity.placement, sizeof(rp_placement));
        }
    }
}

TEST(a_run_past_the_last_slot_is_refused) {
    for (uint32_t count = 2; count <= 3; count++) {
        uint8_t bytes[32] = {0};
        rp_writer writer = rp_writer_on(bytes, sizeof bytes);
        rp_write_run(&writer, &(rp_record_cursor){0}, 8, count, RP_AGE_GONE);
        rp_write_end_of_records(&writer);
        rp_reader reader = rp_reader_on(bytes, rp_writer_size(&writer));
        rp_record_cursor cursor = {0};
        uint32_t read_count = 0;
        for (uint32_t slot, age; rp_read_record(&reader, &cursor, 10, &slot, &age); read_count++) {
            assert_true(slot == 8 + read_count && age == RP_AGE_GONE);
        }
        assert_int_equal(read_count, count == 2 ? 2 : 0);
        assert_int_equal(reader.failed, count == 3);
    }
}

// After 20 s in which the first `run` of every `period` snapshots were lost.
static uint32_t window_for(uint32_t run, uint32_t period) {
    rp_trust trust = {0};
    uint32_t number = 0;
    while (number < 600) {
        uint32_t lost = number % period == 0 ? run : 0;
        number += lost + 1;
        rp_trust_acknowledge(&trust, lost + 1, lost, number);
    }
    assert_int_equal(rp_trust_window(&trust, number + 2 + RP_WINDOW_AGE), 0);
    return rp_trust_window(&trust, number + 1);
}

TEST(the_window_widens_with_the_rate_of_loss_and_with_bursts) {
    assert_int_equal(window_for(0, 1), 2);
    assert_int_equal(window_for(1, 33), 3);
    assert_int_equal(window_for(1, 14), 4);
    assert_int_equal(window_for(1, 5), 0);
    assert_int_equal(window_for(2, 1000), 3);
    assert_int_equal(window_for(3, 1000), 4);
    assert_int_equal(window_for(4, 1000), 0);
}

static void play(table *self) {
    for (uint32_t index = 0; index < self->guest_count; index++) {
        play_at_random(&self->guests[index]);
    }
    table_tick(self);
}

// Compares the newest snapshot that a client has read with what the server had then.
static void assert_reads_true(const table *self, const rp_play *client) {
    const rp_gallery *gallery = &self->session->press.gallery;
    for (uint32_t slot = 0; slot < client->others.slots_in_use; slot++) {
        const rp_other *other = client->others.slots[slot];
        const rp_sample *sample =
            other != NULL ? &other->samples[client->newest % RP_SNAPSHOT_RING] : NULL;
        if (sample == NULL || sample->number != client->newest || sample->entity.id == 0) {
            continue;
        }
        const rp_portrait *truth = &rp_gallery_row(gallery, client->newest)[slot];
        const rp_facts *facts = truth->facts[RP_FOR_ALL];
        assert_int_equal(sample->entity.id, truth->id);
        assert_memory_equal(&sample->entity.placement, &truth->placement, sizeof(rp_placement));
        assert_int_equal(sample->entity.facts->count, facts->count);
        assert_memory_equal(sample->entity.facts->items, facts->items,
                            facts->count * sizeof(rp_fact));
    }
}

// The fingerprints of one body's states on the server, by snapshot.
static void assert_own_state_is_true(const rp_play *client, const uint32_t *fingerprints) {
    const rp_kept_state *body = &client->received[client->newest % RP_SNAPSHOT_RING].states.body;
    uint32_t truth = fingerprints[client->newest % RP_SNAPSHOT_RING];
    if (body->id != 0 && truth != 0) {
        assert_int_equal(rp_state_fingerprint(body->state, body->id), truth);
    }
}

TEST(whatever_is_lost_a_client_reads_what_the_server_had) {
    enum { PLAYERS = 8 };
    table *self = table_open(&(table_options){0});
    uint32_t fingerprints[PLAYERS][RP_SNAPSHOT_RING] = {0};
    uint32_t windows_used = 0;
    self->forgets_events = true;
    for (uint32_t index = 0; index < PLAYERS; index++) {
        rp_impairment link = bad_link(index + 1);
        link.jitter_seconds = 0.005;
        link.loss_down = 0.015 * index;
        table_join(self, link);
    }
    table_settle(self);
    for (uint32_t tick = 0; tick < 20 * self->rate; tick++) {
        play(self);
        uint32_t number = self->session->press.gallery.number;
        for (uint32_t index = 0; index < PLAYERS && self->world->stage.tick % 2 == 0; index++) {
            const guest *player = &self->guests[index];
            const rp_player *seated =
                rp_player_find(self->session, rp_client_player(player->client));
            const rp_actor *body = rp_stage_find(&self->world->stage, seated->body);
            fingerprints[index][number % RP_SNAPSHOT_RING] =
                body != NULL ? rp_state_fingerprint(body->state, body->id) : 0;
            windows_used |= 1U << rp_trust_window(&seated->feed.trust, number);
            assert_reads_true(self, rp_inner_client_of(player->client)->play);
            assert_own_state_is_true(rp_inner_client_of(player->client)->play, fingerprints[index]);
        }
    }
    assert_int_equal(windows_used, 1 << 0 | 1 << 2 | 1 << 3 | 1 << 4);
    table_close(self);
}

TEST(a_state_is_sent_only_when_it_was_not_predicted) {
    table *self = table_open(&(table_options){0});
    guest *player = table_join(self, steady_link(0.1));
    table_settle(self);
    self->sent = (rp_field_totals){0};
    steer(player, 1, 0.5F);
    table_wait(self, 1);
    assert_int_equal(self->sent.bits[RP_FIELD_OWN_STATE], 0);

    rp_actor *body = server_body(self, player);
    rp_body_of(body->state)->motion.position.y += 1;
    table_wait(self, 1);
    assert_true(self->sent.bits[RP_FIELD_OWN_STATE] > 0);
    assert_in_range(stats_of(player).corrections, 1, 2);

    self->sent = (rp_field_totals){0};
    table_wait(self, 1);
    assert_int_equal(self->sent.bits[RP_FIELD_OWN_STATE], 0);
    table_close(self);
}

TEST(a_client_refuses_word_of_a_forecast_that_it_did_not_make) {
    table *self = table_open(&(table_options){0});
    guest *player = table_join(self, steady_link(0));
    table_settle(self);
    rp_play *client = rp_inner_client_of(player->client)->play;
    uint8_t bytes[RP_PACKET_BUFFER_BYTES] = {0};
    uint8_t packet[RP_PACKET_BUFFER_BYTES];
    rp_writer writer = rp_writer_on(bytes, sizeof bytes);
    rp_snapshot_head head = {.body = server_body(self, player)->id, .is_as_forecast = true};
    rp_snapshot_write_head(&writer, &head, 0);
    rp_write_number(&writer, 0, RP_NEWS_COUNT_ORDER);
    rp_write_number(&writer, 0, RP_NEWS_COUNT_ORDER);
    rp_write_flag(&writer, false);
    rp_write_end_of_records(&writer);
    for (uint32_t beyond = 0; beyond <= 1; beyond++) {
        size_t size = rp_snapshot_piece(client->last_forecast + beyond, bytes,
                                        rp_writer_size(&writer), 0, packet);
        assert_int_equal(rp_snapshots_receive(client, packet, size), beyond == 0);
    }
    table_close(self);
}

static uint64_t bytes_received_by_all(const table *self) {
    uint64_t bytes = 0;
    for (uint32_t index = 0; index < self->guest_count; index++) {
        bytes += stats_of(&self->guests[index]).bytes_received;
    }
    return bytes;
}

static table *open_gallery(uint32_t actor_count) {
    const char *define =
        "'tags': ['A', 'B', 'C', 'D'], 'effects': {'mark': {'duration': 9, 'granted_tags': ['A']}}";
    table *self = table_open(&(table_options){.define = define, .scripted_actors = actor_count});
    table_join(self, steady_link(0));
    table_join(self, steady_link(0));
    table_settle(self);
    return self;
}

// A scripted session sends no letters. So many newcomers do not fit in one packet.
TEST(the_kinds_add_up_to_what_the_clients_got) {
    enum { ACTORS = 600 };
    table *self = open_gallery(ACTORS);
    uint64_t before = bytes_received_by_all(self);
    self->sent = (rp_field_totals){0};
    for (uint32_t index = 0; index < ACTORS; index++) {
        rp_world_spawn(self->world, &(rp_arrangement){.position = {(float)index * 2, 1, 0}});
    }
    table_wait(self, 1);
    uint64_t sent = 8 * (bytes_received_by_all(self) - before);
    for (rp_field_kind kind = 0; kind < RP_FIELD_KIND_COUNT; kind++) {
        assert_true(self->sent.bits[kind] <= sent);
        sent -= self->sent.bits[kind];
    }
    assert_int_equal(sent, 0);
    table_close(self);
}

// By the protocol, a tag takes 4 bits of kind, its index and a flag.
TEST(a_tag_is_charged_to_the_tags_once_for_each_client) {
    table *self = open_gallery(1);
    rp_actor *actor = rp_world_spawn(self->world, &(rp_arrangement){0});
    table_wait(self, 1);
    self->sent = (rp_field_totals){0};
    server_apply(self, actor, "mark");
    table_wait(self, 1);
    assert_int_equal(self->sent.bits[RP_FIELD_TAGS],
                     2 * (4 + rp_bits_for(self->game->rules.tag_count) + 1));
    assert_int_equal(self->sent.bits[RP_FIELD_ATTRIBUTES], 0);
    assert_int_equal(self->sent.bits[RP_FIELD_IDENTITIES], 0);
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_placement_comes_back_from_each_of_its_baselines),
        cmocka_unit_test(a_run_past_the_last_slot_is_refused),
        cmocka_unit_test(the_window_widens_with_the_rate_of_loss_and_with_bursts),
        cmocka_unit_test(whatever_is_lost_a_client_reads_what_the_server_had),
        cmocka_unit_test(a_state_is_sent_only_when_it_was_not_predicted),
        cmocka_unit_test(a_client_refuses_word_of_a_forecast_that_it_did_not_make),
        cmocka_unit_test(the_kinds_add_up_to_what_the_clients_got),
        cmocka_unit_test(a_tag_is_charged_to_the_tags_once_for_each_client),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

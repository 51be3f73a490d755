// Parcels that no server would send, handed to a client on the simulated link.
#include "base/hash.h"
#include "net/snapshot.h"
#include "ruin_link/yard.h"
#include "src/client.h"

enum { WALL, PANE, OTHER_WALL, WALL_PARTS = 5, RANDOM_PARCELS = 250 };

typedef enum { SURVEYS, BREAKS, RESTS, MOTIONS, LIST_COUNT } parcel_list;

static const yard_plan plan = {
    .structures =
        "'wall': {'material': 'steel', 'parts': [{'size': [2, 2, 1], 'split': [[2, 2, 1]]}]},"
        "'pane': {'material': 'steel', 'shatter': {'shards': 8}, 'parts': [{'size': [2, 2, 0.1]}]}",
    .sites = "{'structure': 'wall', 'at': [0, 0, 9]}, {'structure': 'pane', 'at': [5, 0, 9]},"
             "{'structure': 'wall', 'at': [-5, 0, 9]}"};

// The next snapshot of a client, with nothing in it but a parcel.
typedef struct {
    rp_client *client;
    uint32_t number;
    uint8_t bytes[RP_PACKET_BUFFER_BYTES];
    rp_writer writer;
    rp_parcel_coder coder;
    parcel_list list;
} forgery;

static void begin_with_basis(forgery *self, const guest *player, uint32_t basis_age) {
    const rp_play *play = rp_inner_client_of(player->client)->play;
    *self = (forgery){.client = player->client, .number = play->newest + 1};
    uint32_t tick = self->number * play->wire.interval;
    self->writer = rp_writer_on(self->bytes, sizeof self->bytes);
    self->coder = rp_parcel_coder_of(play->ruin->plan, tick);
    rp_snapshot_write_head(&self->writer, &(rp_snapshot_head){0}, tick);
    rp_write_number(&self->writer, 0, RP_NEWS_COUNT_ORDER);
    rp_write_number(&self->writer, 0, RP_NEWS_COUNT_ORDER);
    rp_write_flag(&self->writer, false);
    rp_write_end_of_records(&self->writer);
    rp_parcel_write_head(&self->writer, play->intake.era, basis_age);
}

static void skip_to(forgery *self, parcel_list list) {
    for (; self->list < list; self->list++) {
        rp_parcel_end_list(&self->writer);
    }
}

static void add_break(forgery *self, rp_break_kind kind, uint32_t site, uint32_t subject) {
    skip_to(self, BREAKS);
    rp_parcel_write_break(&self->writer, &self->coder, &(rp_break){kind, site, subject},
                          self->coder.snapshot_tick);
}

static void add_rest(forgery *self, uint32_t site, uint32_t leaf, rp_resting_pose rest) {
    skip_to(self, RESTS);
    rp_parcel_write_rest(&self->writer, &self->coder,
                         &(rp_piece){.site = site, .first_leaf = leaf, .rest = rest},
                         self->coder.snapshot_tick);
}

static void add_motion(forgery *self, uint32_t site, uint32_t leaf) {
    skip_to(self, MOTIONS);
    rp_parcel_begin_motion(&self->writer, &self->coder, site, false);
    rp_motion_write(&self->writer, self->coder.plan,
                    &(rp_piece){.site = site, .first_leaf = leaf, .pose.rotation = RP_NO_ROTATION},
                    0);
}

static void loosen_wall(forgery *self) {
    const rp_structure *wall = self->coder.plan->sites[WALL].structure;
    for (uint32_t bond = 0; bond < wall->bond_count; bond++) {
        add_break(self, RP_BREAK_BOND, WALL, bond);
    }
}

static size_t finish(forgery *self) {
    skip_to(self, LIST_COUNT);
    rp_parcel_write_foot(&self->writer, false);
    return rp_writer_size(&self->writer);
}

static void deliver(forgery *self, size_t size) {
    uint8_t packet[RP_PACKET_BUFFER_BYTES];
    size_t packet_size = rp_snapshot_piece(self->number, self->bytes, size, 0, packet);
    rp_joining_receive(rp_inner_client_of(self->client), &(rp_arrival){.kind = RP_ARRIVAL_PACKET,
                                                                       .lane = RP_LANE_STATE,
                                                                       .bytes = packet,
                                                                       .size = packet_size});
}

static void assert_is_refused(table *self, const guest *player, forgery *forged, size_t size) {
    deliver(forged, size);
    table_tick(self);
    assert_int_equal(last_event(player, RP_EVENT_DISCONNECTED)->disconnect.reason,
                     RP_DISCONNECT_BAD_PACKET);
}

static void write_sound_parcel(forgery *self) {
    loosen_wall(self);
    add_break(self, RP_BREAK_SHATTER, PANE, 0xdeadbeef);
    add_rest(self, WALL, 1, (rp_resting_pose){.place = {1024, 2048, -512}, .largest = 3});
    add_motion(self, WALL, 2);
}

// So the others are refused for their faults, and not for how they were made.
TEST(a_sound_forgery_is_believed) {
    table *self = yard_open(&plan, steady_link(0));
    forgery forged;
    begin_with_basis(&forged, self->guests, 0);
    write_sound_parcel(&forged);
    deliver(&forged, finish(&forged));
    assert_int_equal(rp_client_connection(forged.client), RP_PLAYING);
    rp_piece_info piece;
    assert_int_equal(rp_client_pieces(forged.client, &piece, 1), 1);
    assert_near(piece.centre.x, 1, 1e-5);
    assert_near(piece.centre.y, 2, 1e-5);
    assert_near(piece.centre.z, -0.5, 1e-5);
    table_close(self);
}

static void missing_site(forgery *self) {
    add_break(self, RP_BREAK_PART, OTHER_WALL + 1, 0);
}

static void missing_part(forgery *self) {
    add_break(self, RP_BREAK_CRUMBLE, WALL, WALL_PARTS);
}

static void missing_bond(forgery *self) {
    add_break(self, RP_BREAK_BOND, WALL, self->coder.plan->sites[WALL].structure->bond_count);
}

static void unknown_kind(forgery *self) {
    add_break(self, RP_BREAK_KINDS, WALL, 0);
}

static void shattered_wall(forgery *self) {
    add_break(self, RP_BREAK_SHATTER, WALL, 1);
}

static void survey_past_its_end(forgery *self) {
    rp_wreck wreck = {.structure = self->coder.plan->sites[WALL].structure, .site = WALL};
    rp_parcel_begin_site(&self->writer, &self->coder, &wreck);
    rp_parcel_write_place(&self->writer, &self->coder, rp_survey_length(&wreck));
    rp_parcel_end_site(&self->writer, &self->coder);
}

static void rest_of_what_stands(forgery *self) {
    add_rest(self, WALL, 1, (rp_resting_pose){0});
}

static void rest_outside_the_world(forgery *self) {
    loosen_wall(self);
    add_rest(self, WALL, 1, (rp_resting_pose){.place = {0, 1 << 30, 0}});
}

static void motion_of_missing_part(forgery *self) {
    loosen_wall(self);
    add_motion(self, WALL, WALL_PARTS);
}

static void motion_of_debris(forgery *self) {
    loosen_wall(self);
    add_break(self, RP_BREAK_PART, WALL, 1);
    add_motion(self, WALL, 1);
}

TEST(a_parcel_that_names_what_there_is_not_ends_the_connection) {
    void (*const faults[])(forgery *) = {
        missing_site,           missing_part,        missing_bond,        unknown_kind,
        shattered_wall,         survey_past_its_end, rest_of_what_stands, rest_outside_the_world,
        motion_of_missing_part, motion_of_debris};
    table *self = yard_open(&plan, steady_link(0));
    for (size_t index = 0; index < RP_COUNT_OF(faults); index++) {
        const guest *player = yard_join_late(self, steady_link(0));
        forgery forged;
        begin_with_basis(&forged, player, 0);
        faults[index](&forged);
        assert_is_refused(self, player, &forged, finish(&forged));
    }
    table_close(self);
}

TEST(so_does_one_that_is_cut_short_or_builds_on_too_old_a_basis) {
    table *self = yard_open(&plan, steady_link(0));
    forgery forged;
    begin_with_basis(&forged, self->guests, RP_MAX_BASELINE_AGE + 1);
    assert_is_refused(self, self->guests, &forged, finish(&forged));
    for (size_t missing_bytes = 1; missing_bytes < 40; missing_bytes++) {
        const guest *player = yard_join_late(self, steady_link(0));
        begin_with_basis(&forged, player, 0);
        write_sound_parcel(&forged);
        assert_is_refused(self, player, &forged, finish(&forged) - missing_bytes);
    }
    table_close(self);
}

static void assert_pieces_are_finite(rp_client *client) {
    rp_piece_info pieces[16];
    size_t count = rp_client_pieces(client, pieces, RP_COUNT_OF(pieces));
    assert_in_range(count, 0, RP_COUNT_OF(pieces));
    for (const rp_piece_info *piece = pieces; piece < pieces + count; piece++) {
        assert_true(isfinite(piece->centre.x + piece->centre.y + piece->centre.z));
    }
}

// The server's own snapshots would not fit the forgery, so they are lost from then on.
TEST(a_parcel_with_a_flipped_bit_is_refused_or_leaves_a_ruin_that_can_be_shown) {
    const rp_impairment silence = {.size = sizeof silence, .loss_down = 1};
    table *self = yard_open(&plan, steady_link(0));
    uint32_t generator = 1;
    uint32_t refused_count = 0;
    for (uint32_t turn = 0; turn < RANDOM_PARCELS; turn++) {
        const guest *player = yard_join_late(self, steady_link(0));
        forgery forged;
        begin_with_basis(&forged, player, 0);
        uint32_t first_bit = forged.writer.bit_count;
        write_sound_parcel(&forged);
        size_t size = finish(&forged);
        uint32_t bit = first_bit + rp_random_below(&generator, forged.writer.bit_count - first_bit);
        forged.bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
        rp_client_impair(player->client, &silence);
        deliver(&forged, size);
        table_wait(self, 0.3);
        assert_pieces_are_finite(player->client);
        refused_count += rp_client_connection(player->client) == RP_DISCONNECTED;
        rp_client_disconnect(player->client);
    }
    assert_in_range(refused_count, 1, RANDOM_PARCELS - 1);
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_forgery_is_believed),
        cmocka_unit_test(a_parcel_that_names_what_there_is_not_ends_the_connection),
        cmocka_unit_test(so_does_one_that_is_cut_short_or_builds_on_too_old_a_basis),
        cmocka_unit_test(a_parcel_with_a_flipped_bit_is_refused_or_leaves_a_ruin_that_can_be_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "ruin_link/yard.h"

#include "sim/breaking/breaking.h"
#include "sim/rubble/rubble.h"
#include "src/client.h"

#include <stdlib.h>

enum { MOST_PLAYERS = 20, LONGEST_WAIT_SECONDS = 40 };

static const char game_format[] =
    "'tags': ['Cue.Hiss', 'Cue.Bang', 'Look.Fire'], 'attributes': {'Health': {'base': 100}},"
    "'materials': {"
    "  'fuel': {'explosion': {'fuse': 0.2, 'fuse_cue': 'Cue.Hiss', 'cue': 'Cue.Bang',"
    "    'strike': {'area': {'radius': 5, 'look': 'Look.Fire'}, 'damage': 10}}},"
    "  'stone': {'density': 2400, 'debris_size': 0.1},"
    "  'steel': {'strength': 1e9, 'debris_size': 0,"
    "            'bonds': {'compression': 1e6, 'tension': 1e6}}},"
    "'structures': {%s},"
    "'pawns': {'player': {'health': 'Health'}},"
    "'levels': {'yard': {'spawns': [{}], 'structures': [%s],"
    "  'shapes': [{'kind': 'box', 'at': [0, -2, 0], 'size': [400, 2, 400]}]}}";

table *yard_open(const yard_plan *plan, rp_impairment link) {
    rp_arena arena = {0};
    table *self = table_open(&(table_options){
        .define = rp_arena_format(&arena, game_format, plan->structures, plan->sites),
        .settings = rp_arena_format(&arena, "'match': {'level': 'yard', 'pawn': 'player'%s}",
                                    plan->match != NULL ? plan->match : ""),
        .max_players = MOST_PLAYERS,
        .grace_seconds = plan->grace_seconds,
        .seed = plan->seed});
    rp_arena_release(&arena);
    table_join(self, link);
    table_settle(self);
    return self;
}

rp_ruin_info yard_watch(const guest *player) {
    rp_ruin_info info;
    assert_int_equal(rp_client_ruin(player->client, &info), RP_OK);
    return info;
}

static void tick_before_deadline(table *self, uint32_t first_tick) {
    assert_in_range(self->world->stage.tick - first_tick, 0, LONGEST_WAIT_SECONDS * self->rate);
    table_tick(self);
}

guest *yard_join_late(table *self, rp_impairment link) {
    guest *player = table_join(self, link);
    uint32_t first_tick = self->world->stage.tick;
    while (rp_client_connection(player->client) != RP_PLAYING ||
           yard_watch(player).is_catching_up) {
        tick_before_deadline(self, first_tick);
    }
    return player;
}

void yard_break(table *self, rp_break_kind kind, uint32_t site, uint32_t subject) {
    rp_breaking_break(self->world, (rp_break){kind, site, subject}, (rp_culprit){0});
}

void yard_cut_anchors(table *self, uint32_t site) {
    const rp_structure *structure = rp_ruin_structure(self->world->ruin, site);
    for (uint32_t bond = 0; bond < structure->bond_count; bond++) {
        if (structure->bonds[bond].leaves[1] == RP_NO_PART) {
            yard_break(self, RP_BREAK_BOND, site, bond);
        }
    }
}

void yard_wait_for_rest(table *self) {
    uint32_t first_tick = self->world->stage.tick;
    do {
        tick_before_deadline(self, first_tick);
    } while (!rp_rubble_is_idle(self->world) || !rp_breaking_is_idle(self->world));
}

static void assert_same_piece(const rp_piece *actual, const rp_piece *expected) {
    assert_true(expected->is_resting && actual->is_resting);
    assert_int_equal(actual->part_count, expected->part_count);
    assert_memory_equal(actual->parts, expected->parts, sizeof(uint32_t) * expected->part_count);
    assert_memory_equal(&actual->pose, &expected->pose, sizeof expected->pose);
}

static void assert_same_wreck(const rp_wreck *actual, const rp_wreck *expected) {
    const rp_structure *structure = expected->structure;
    assert_int_equal(actual->structure->part_count, structure->part_count);
    assert_int_equal(actual->structure->bond_count, structure->bond_count);
    for (uint32_t part = 0; part < structure->part_count; part++) {
        assert_int_equal(rp_part_is_broken(actual, part), rp_part_is_broken(expected, part));
        assert_memory_equal(&actual->structure->parts[part].box, &structure->parts[part].box,
                            sizeof(rp_box));
    }
    for (uint32_t bond = 0; bond < structure->bond_count; bond++) {
        assert_int_equal(rp_bond_holds(actual, bond), rp_bond_holds(expected, bond));
    }
    assert_int_equal(actual->pieces.count, expected->pieces.count);
    for (uint32_t index = 0; index < expected->pieces.count; index++) {
        assert_same_piece(actual->pieces.items[index], expected->pieces.items[index]);
    }
}

static void assert_shows_standing_parts(const guest *player, const rp_wreck *wreck) {
    uint32_t part_count = wreck->structure->part_count;
    uint32_t *shown = rp_allocate(part_count, sizeof *shown);
    size_t shown_count = rp_client_standing_parts(player->client, wreck->site, shown, part_count);
    size_t count = 0;
    for (uint32_t part = 0; part < part_count; part++) {
        if (!rp_part_is_broken(wreck, part) && rp_solid_around(wreck, part) == part &&
            wreck->parts[part].piece == NULL) {
            assert_int_equal(shown[count++], part);
        }
    }
    assert_int_equal(shown_count, count);
    free(shown);
}

static void assert_shows_pieces(const guest *player, const rp_ruin *ruin) {
    rp_piece_info *shown = rp_allocate(ruin->piece_count + 1, sizeof *shown);
    assert_int_equal(rp_client_pieces(player->client, shown, ruin->piece_count), ruin->piece_count);
    for (const rp_piece_info *info = shown; info < shown + ruin->piece_count; info++) {
        const rp_piece *piece = rp_ruin_piece_of(ruin, info->site, info->parts[0]);
        assert_non_null(piece);
        assert_true(info->is_resting);
        assert_int_equal(info->part_count, piece->part_count);
        assert_memory_equal(&info->pose, &piece->pose, sizeof piece->pose);
    }
    free(shown);
}

// Touching a site breaks nothing, and lets every site be compared in one way.
void assert_has_servers_ruin(const table *self, const guest *player) {
    rp_ruin *ruin = self->world->ruin;
    assert_int_equal(rp_client_connection(player->client), RP_PLAYING);
    for (uint32_t site = 0; site < ruin->plan->site_count; site++) {
        const rp_wreck *wreck = rp_ruin_touch(ruin, site);
        assert_same_wreck(rp_ruin_touch(rp_inner_client_of(player->client)->play->ruin, site),
                          wreck);
        assert_shows_standing_parts(player, wreck);
    }
    assert_shows_pieces(player, ruin);
}

uint32_t count_ruin_events(const guest *player, rp_ruin_event_kind kind) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < player->events.count; index++) {
        const rp_event *event = &player->events.items[index];
        count += event->kind == RP_EVENT_RUIN && event->ruin.kind == kind;
    }
    return count;
}

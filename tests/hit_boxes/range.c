#include "hit_boxes/range.h"

#include <stdlib.h>

static void add(rp_files *files, const char *path, const char *text) {
    char *json = memcpy(rp_allocate(strlen(text) + 1, 1), text, strlen(text));
    rp_files_add(files, path, NULL, with_double_quotes(json), strlen(json));
    free(json);
}

static void add_files(rp_files *files) {
    add(files, "tags/range.json", "['Range.Head', 'Range.Hull', 'Range.Hit']");
    add(files, "effects/range_mark.json", "{'cues': ['Range.Hit']}");
    add(files, "abilities/shoot.json",
        "{'steps': [{'strike': {'hitscan': {'range': 500}, 'effects': ['range_mark']}}]}");
    add(files, "pawns/dummy.json",
        "{'rig': 'humanoid', 'speed': 5, 'aim_height': 1.6, 'airborne_tag': 'State.Airborne',"
        " 'abilities': ['shoot', 'jump', 'dodge', 'guard', 'heal', 'slash'], 'hit_boxes': ["
        "{'shape': 'sphere', 'bone': 'head', 'at': [0, 0.1, 0], 'radius': 0.11,"
        " 'zone': 'Range.Head'},"
        "{'shape': 'box', 'bone': 'spine', 'at': [0, 0.1, 0], 'size': [0.36, 0.5, 0.22]},"
        "{'shape': 'capsule', 'bone': 'left_forearm', 'to_bone': 'left_hand', 'radius': 0.05},"
        "{'shape': 'capsule', 'bone': 'sword', 'to': [0, 0, 0.92], 'radius': 0.02},"
        "{'shape': 'capsule', 'bone': 'left_shin', 'to_bone': 'left_foot', 'radius': 0.07},"
        "{'shape': 'capsule', 'bone': 'right_shin', 'to_bone': 'right_foot', 'radius': 0.07}]}");
    add(files, "pawns/panzer.json",
        "{'radius': 1, 'height': 2, 'movement': {'kind': 'tank'}, 'hit_boxes': ["
        "{'shape': 'box', 'at': [0, 0.5, 0], 'size': [2, 1, 5], 'zone': 'Range.Hull'},"
        "{'shape': 'box', 'follows': 'yaw', 'at': [0, 1.4, 0], 'size': [1, 0.8, 1.5]},"
        "{'shape': 'capsule', 'follows': 'aim', 'pivot': [0, 1.5, 0], 'from': [0, 1.5, 0],"
        " 'to': [0, 1.5, 4], 'radius': 0.1}]}");
    add(files, "pawns/ball.json", "{'speed': 8, 'abilities': ['shoot']}");
    add(files, "pawns/bug.json", "{'radius': 0.3, 'height': 0.6, 'movement': {'kind': 'climb'}}");
    add(files, "pawns/giant.json", "{'radius': 6, 'height': 30, 'speed': 100}");
}

table *range_open(uint32_t slot_count, uint32_t tick_rate) {
    return table_open(&(table_options){
        .scripted_actors = slot_count, .tick_rate = tick_rate, .add_files = add_files});
}

rp_actor *range_spawn(table *self, const char *pawn, rp_vec3 position) {
    uint16_t number = (uint16_t)rp_names_find(&self->game->pawn_names, pawn);
    rp_actor *actor =
        rp_world_spawn(self->world, &(rp_arrangement){.pawn = number, .position = position});
    assert_non_null(actor);
    rp_pawn_equip(&self->world->stage, actor, &self->game->pawns[number]);
    self->world->turns[rp_actor_slot(actor->id)].kind = RP_TURN_GIVEN;
    return actor;
}

rp_controls *range_controls(table *self, const rp_actor *actor) {
    return &self->world->turns[rp_actor_slot(actor->id)].controls;
}

rp_actor *range_embody(table *self, const guest *player, const char *pawn, rp_vec3 position) {
    rp_actor *actor = range_spawn(self, pawn, position);
    assert_true(rp_session_possess(self->session, rp_client_player(player->client), actor->id));
    return actor;
}

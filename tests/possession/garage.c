#include "possession/garage.h"

#include "src/client.h"

static const char definitions[] =
    "'tags': ['Cue.Engine', 'Cue.Belt', 'Cue.Lamp', 'Cue.Door', 'Cue.Horn', 'Cue.Shot',"
    "         'Cue.Shell', 'State.Banned', 'State.Busy', 'State.Winded'],"
    "'effects': {"
    "  'engine': {'duration': 'infinite', 'cues': ['Cue.Engine']},"
    "  'belted': {'duration': 'infinite', 'cues': ['Cue.Belt']},"
    "  'lamp': {'duration': 'infinite', 'cues': ['Cue.Lamp']},"
    "  'banned': {'duration': 'infinite', 'granted_tags': ['State.Banned', 'State.Winded']}},"
    "'abilities': {"
    "  'climb_in': {'input': 'climb', 'activation_blocked_tags': ['State.Banned', 'State.Busy'],"
    "    'activation_owned_tags': ['State.Busy'],"
    "    'steps': [{'wait': 0.5}, {'cue': 'Cue.Door'}, {'board': {}}]},"
    "  'hop_in': {'input': 'ride', 'activation_blocked_tags': ['State.Banned'],"
    "    'cooldown': {'seconds': 0.1, 'tags': ['State.Winded']},"
    "    'steps': [{'cue': 'Cue.Door'}, {'board': {}}]},"
    "  'greet': {'triggers': [{'event': 'Event.Entered'}], 'steps': [{'cue': 'Cue.Horn'}]},"
    "  'shoot': {'input': 'fire', 'cooldown': 0.2, 'steps': [{'cue': 'Cue.Shot'}, {'strike': {"
    "    'projectile': {'speed': 30, 'radius': 0.1, 'seconds': 1, 'look': 'Cue.Shell'},"
    "    'effects': ['heal']}}]}},"
    "'pawns': {"
    "  'driver': {'extends': 'hero', '-abilities': ['board'], '+abilities': ['hop_in', "
    "'climb_in']},"
    "  'buggy': {'extends': 'car', 'effects': ['lamp'], '+abilities': ['shoot', 'greet'],"
    "    'attributes': {'Stamina': 77},"
    "    'possession': {'effects': ['engine'], 'rider_effects': ['riding', 'belted']}},"
    "  'panzer': {'extends': 'buggy', 'movement': 'tank'},"
    "  'limousine': {'extends': 'buggy', 'possession': {'tags': ['State.Warded']}}},";

table *garage_open(const char *population) {
    return haunt_open(&(haunt_options){
        .population = population,
        .define = definitions,
        .pawn = "driver",
        .possession = "'entered_event': 'Event.Entered', 'refused_event': 'Event.Refused',"});
}

guest *garage_join(table *self, rp_impairment link, rp_vec3 place) {
    guest *player = haunt_join(self, link);
    server_place(self, server_body(self, player), place);
    table_wait(self, 1);
    return player;
}

rp_actor_id companion_of(const guest *player) {
    return rp_inner_client_of(player->client)->play->prediction.companion.id;
}

own_moves moves_of(const guest *player) {
    own_moves moves = {0};
    for (uint32_t index = 0; index < player->events.count; index++) {
        const rp_event *event = &player->events.items[index];
        const rp_control_event *control = &event->control;
        if (event->kind == RP_EVENT_CONTROL && control->kind == RP_CONTROL_MOVED &&
            control->is_own) {
            moves.predicted += control->is_predicted;
            moves.revoked += control->is_revoked;
            moves.told += !control->is_predicted && !control->is_revoked;
        }
    }
    return moves;
}

rp_denial_reason only_denial_of(const guest *player) {
    assert_int_equal(count_control_events(player, RP_CONTROL_DENIED), 1);
    const rp_event *event = player->events.items;
    while (event->kind != RP_EVENT_CONTROL || event->control.kind != RP_CONTROL_DENIED) {
        event++;
    }
    return event->control.reason;
}

void assert_agrees(const table *self, const guest *player) {
    const rp_actor *body = rp_stage_find(&self->world->stage, rp_client_body(player->client));
    assert_non_null(body);
    assert_int_equal(self->world->pilots[rp_actor_slot(body->id)],
                     rp_client_player(player->client));
    for (uint32_t slot = 0; slot < self->world->stage.actor_count; slot++) {
        const rp_actor *actor = &self->world->stage.actors[slot];
        if (actor->state != NULL) {
            rp_vec3 shown = rp_vec3_of(shown_actor(player, actor->id).position);
            assert_near(rp_vec3_distance(shown, rp_body_of(actor->state)->motion.position), 0,
                        0.05);
            assert_int_equal(control_of(player, actor->id).rider,
                             rp_ride_of(self->game, actor->state).rider);
        }
    }
    assert_actors_are_paired(player);
    assert_cues_are_paired(player, true);
}

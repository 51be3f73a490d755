#include "strikes/range.h"

static const char rules[] =
    "'tags': ['Look', 'Cue.Hit', 'Stunned'],"
    "'attributes': {'Health': {'base': 100, 'visibility': 'all'}},"
    "'effects': {'hurt': {'modifiers': [{'attribute': 'Health', 'value': -1}]},"
    "  'stun': {'duration': 2, 'granted_tags': ['Stunned']}},"
    "'weapons': {'scatter': {'trigger': 'automatic', 'interval': 0.13, 'pellets': 8, 'spread': 8,"
    "  'strike': {'projectile': {'speed': 60, 'look': 'Look'}}}},"
    "'pawns': {'gunner': {'weapons': {'right': ['scatter']}, 'abilities': ['rifle', 'shotgun', "
    "'dart',"
    "  'scatter', 'secret', 'judgement', 'rocket', 'grenade', 'missile', 'smite', 'beam', "
    "'trap']}},"
    "'levels': {'range': {'spawns': [{'at': [-30, 0, -30]}], 'shapes': ["
    "  {'kind': 'floor', 'size': [900, 900]}, {'kind': 'box', 'at': [0, 0, 30.5], 'size': [200, 9, "
    "1]}]}},";

static const char abilities[] =
    "'abilities': {"
    "  'rifle': {'input': 'rifle', 'steps': [{'strike': {"
    "    'hitscan': {'range': 50, 'bounce': {}, 'look': 'Look'}, 'effects': ['hurt']}}]},"
    "  'shotgun': {'input': 'shotgun', 'steps': [{'repeat': 20, 'do': ["
    "    {'strike': {'hitscan': {'range': 50, 'look': 'Look'}}},"
    "    {'strike': {'projectile': {'speed': 40, 'look': 'Look'}}}]}]},"
    "  'scatter': {'input': 'scatter', 'steps': [{'fire': 'right'}]},"
    "  'dart': {'input': 'dart', 'steps': [{'strike': {'projectile': {'speed': 200, 'look': "
    "'Look'}}}]},"
    "  'secret': {'input': 'secret', 'steps': [{'strike': {'hitscan': {'range': 50}}},"
    "    {'strike': {'projectile': {'speed': 40}, 'then': {'area': {'radius': 1}}}}]},"
    "  'judgement': {'input': 'judgement', 'net': 'server', 'steps': ["
    "    {'strike': {'hitscan': {'range': 50, 'look': 'Look'}}}]},"
    "  'rocket': {'input': 'rocket', 'steps': [{'strike': {"
    "    'projectile': {'speed': 20, 'look': 'Look'},"
    "    'then': {'area': {'radius': 2, 'look': 'Look'}}}}]},"
    "  'grenade': {'input': 'grenade', 'steps': [{'strike': {"
    "    'projectile': {'speed': 15, 'gravity': 10, 'fuse': 3, 'look': 'Look',"
    "      'bounce': {'count': 3, 'speed': 0.5}},"
    "    'then': {'area': {'radius': 2, 'look': 'Look'}}}}]},"
    "  'missile': {'input': 'missile', 'steps': [{'strike': {'effects': ['hurt'],"
    "    'projectile': {'speed': 12, 'seconds': 6, 'homing': {'turn_rate': 90}, 'look': "
    "'Look'}}}]},"
    "  'smite': {'input': 'smite', 'steps': [{'strike': {"
    "    'area': {'radius': 1}, 'from': 'target', 'target_range': 25, 'effects': ['hurt']}}]},"
    "  'beam': {'input': 'beam', 'activation_blocked_tags': ['Stunned'], 'steps': ["
    "    {'strike': {'beam': {'range': 50, 'period': 0.03, 'look': 'Look'}, 'effects': ['hurt']}},"
    "    {'wait': 3}]},"
    "  'trap': {'input': 'trap', 'activation_blocked_tags': ['Stunned'], 'steps': [{'strike': {"
    "    'zone': {'radius': 3, 'seconds': 12, 'look': 'Look'}, 'from': 'feet', 'offset': [0, 0, 5],"
    "    'effects': ['hurt'], 'cue': 'Cue.Hit'}}]}}";

table *open_range(rp_impairment link) {
    rp_arena arena = {0};
    table *self =
        table_open(&(table_options){.define = rp_arena_format(&arena, "%s%s", rules, abilities)});
    rp_arena_release(&arena);
    table_join(self, link);
    table_join(self, steady_link(0.05));
    table_settle(self);
    server_place(self, server_body(self, &self->guests[SHOOTER]), (rp_vec3){0, 0, 0});
    server_place(self, server_body(self, &self->guests[WATCHER]), (rp_vec3){-20, 0, -15});
    rp_actor *mark = rp_world_spawn(self->world, &(rp_arrangement){.position = {MARK_X, 0, 0}});
    rp_pawn_equip(&self->world->stage, mark, self->game->pawns);
    steer(&self->guests[SHOOTER], 0, 0);
    table_wait(self, 1);
    return self;
}

rp_actor *mark_of(const table *self) {
    return &self->world->stage.actors[2];
}

uint32_t count_strikes(const guest *player, rp_strike_form form, rp_strike_phase phase) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < player->events.count; index++) {
        const rp_event *event = &player->events.items[index];
        count += event->kind == RP_EVENT_STRIKE && event->strike.phase == phase &&
                 event->strike.info.form == form;
    }
    return count;
}

const rp_strike_info *last_strike(const guest *player) {
    return &last_event(player, RP_EVENT_STRIKE)->strike.info;
}

#include "reload/gym.h"

static const char settings[] =
    "'match': {'level': 'gym', 'pawn': 'athlete', 'teams': ['Blue', 'Red'], 'seconds': 600,"
    " 'respawn_seconds': 1}, 'messages': {'say': {'does': 'chat'}}";

static const char definitions[] =
    "'tags': {'State.Busy': '', 'State.Swift': '', 'State.Tired': '', 'Kind.Athlete': ''},"
    "'attributes': {'Count': {'base': 0}, 'Ends': {'base': 0}, 'Health': {'base': 100},"
    " 'Speed': {'base': 4}},"
    "'effects': {'count': {'modifiers': [{'attribute': 'Count', 'value': 1}]},"
    " 'ended': {'modifiers': [{'attribute': 'Ends', 'value': 1}]},"
    " 'hurt': {'modifiers': [{'attribute': 'Health', 'value': -30}]},"
    " 'haste': {'duration': 10, 'granted_tags': ['State.Swift'],"
    "  'modifiers': [{'attribute': 'Speed', 'op': 'multiply', 'value': 2}]},"
    " 'rooted': {'duration': 'infinite',"
    "  'modifiers': [{'attribute': 'Speed', 'op': 'override', 'value': 0}]}},"
    "'abilities': {'tally': {'input': 'tally', 'steps': [{'apply': 'count'}]},"
    " 'lift': {'input': 'lift', 'activation_owned_tags': ['State.Busy'], 'steps': ["
    "  {'apply': 'rooted', 'while_active': true}, {'wait': 5}, {'apply': 'count'}],"
    "  'on_end': [{'apply': 'ended'}]},"
    " 'leap': {'input': 'leap', 'cooldown': {'seconds': 20, 'tags': ['State.Tired']}, 'steps': []},"
    " 'aura': {'triggers': ['granted'], 'steps': [{'wait': 1000}]}},"
    "'pawns': {'athlete': {'speed': 'Speed', 'health': 'Health', 'tags': ['Kind.Athlete'],"
    "  'abilities': ['tally', 'lift', 'leap', 'aura']}, 'dummy': {'playable': false}},"
    "'levels': {'gym': {'spawns': [{'at': [0, 0, 0]}, {'at': [20, 0, 0]}],"
    " 'population': [{'pawn': 'dummy', 'at': [0, 0, -30]}],"
    " 'shapes': [{'kind': 'floor', 'size': [900, 900]}]}}";

table *open_gym(void) {
    return table_open(&(table_options){
        .define = definitions, .settings = settings, .max_spectators = 1, .grace_seconds = 60});
}

void gym_edit_more(edition *draft, const char *old_text, const char *new_text) {
    edition_replace(draft, RP_SCENARIO_FILE, old_text, new_text);
}

edition *gym_edit(const table *self, const char *old_text, const char *new_text) {
    edition *draft = edition_draft(self);
    gym_edit_more(draft, old_text, new_text);
    return draft;
}

edition *gym_renumbered(const table *self) {
    edition *draft = gym_edit(self, "'tags': {", "'tags': {'Aaa': '', ");
    gym_edit_more(draft, "'attributes': {", "'attributes': {'Aaa': {'base': 7}, ");
    gym_edit_more(draft, "'effects': {", "'effects': {'aaa': {'duration': 1}, ");
    gym_edit_more(draft, "'abilities': {", "'abilities': {'aaa': {'input': 'aaa', 'steps': []}, ");
    edition_replace(draft, RP_GAME_FILE, "'messages': {", "'messages': {'aaa': {}, ");
    return draft;
}

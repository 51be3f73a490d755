#include "simulation/invention.h"

#include "base/hash.h"

#include <string.h>

enum { TAGS = 4, ATTRIBUTES = 4, EFFECTS = 10, ABILITIES = 12, BUTTONS = 6, CROWDERS = 18 };

typedef struct {
    rp_files *files;
    uint32_t seed;
    uint32_t edition;
    uint32_t file_count;
    uint32_t generator;
    RP_LIST(char) text;
} inventor;

static uint32_t below(inventor *self, uint32_t bound) {
    return rp_random_below(&self->generator, bound);
}

static bool one_in(inventor *self, uint32_t count) {
    return below(self, count) == 0;
}

// Writes one of the choices between bars, of which each is as likely.
static void write_one_of(inventor *self, const char *choices);

static void write_number(inventor *self, uint32_t number) {
    for (const char *digit = rp_arena_format(&self->files->arena, "%u", number); *digit != '\0';) {
        *RP_LIST_PUSH(self->text) = *digit++;
    }
}

// What a letter after "$" stands for. A choice may use further letters.
static void write_symbol(inventor *self, char symbol) {
    static const struct {
        char symbol;
        uint32_t bound; // of a number that follows the choice, or 0
        const char *choices;
    } symbols[] = {
        {'T', TAGS, RP_LENT_TAG ".T"},
        {'C', TAGS, "Cue.C"},
        {'V', TAGS, "Event.V"},
        {'K', TAGS, "Kind.K"},
        {'A', ATTRIBUTES, "A"},
        {'E', EFFECTS, "e"},
        {'B', ABILITIES, "b"},
        {'I', BUTTONS, "button"},
        {'v', 0, "'owner'|'team'|'all'|'all'"},
        {'b', 0, "true|false"},
        {'t', 0, "0.01|0.1|0.25|0.5|1|2"},
        {'n', 0, "-7|-1|0.5|2|9|'random() * 4'|'level + source.base.$A / 50'"},
        {'w', 0, "'self'|'self'|'target'"},
        {'m', 0,
         "{'attribute': '$A', 'value': $n}|{'attribute': '$A', 'value': $n}|"
         "{'attribute': '$A', 'op': 'multiply', 'value': $t}|"
         "{'attribute': '$A', 'op': 'override', 'value': $n}|"
         "{'attribute': 'Speed', 'op': 'add_final', 'value': $t}"},
        {'f', 0,
         "'sweep': {'reach': 4, 'arc': 180}|'hitscan': {'range': 20, 'radius': 0.3}|"
         "'projectile': {'speed': 14, 'radius': 0.3, 'seconds': $t}|'area': {'radius': 4}|"
         "'zone': {'radius': 3, 'seconds': 1.5, 'period': 0.5}"},
        // A step that does not wait.
        {'q', 0,
         "{'cue': '$C', 'to': $w}|{'cue': '$C'}|{'apply': '$E', 'to': $w}|{'apply': '$E'}|"
         "{'remove': '$E', 'from': $w}|{'send': '$V', 'to': $w}|{'cancel': '$B'}|"
         "{'launch': {'up': 4, 'to': $w}}|{'cooldown': '$B', 'reset': true}|"
         "{'dash': {'speed': 9, 'seconds': 0.2}}|"
         "{'time_scale': $t, 'seconds': 0.3, 'to': $w}|"
         "{'strike': {$f, 'effects': ['$E', 'wound'], 'cue': '$C', 'event': '$V'}}|"
         "{'strike': {$f, 'effects': ['$E'], 'hits_allies': true}}"},
        {'p', 0,
         "{'wait': $t}|{'wait': $t}|{'wait_input': 'release'}|"
         "{'wait_event': '$V', 'timeout': $t}"},
        {'s', 0,
         "$q|$q|$q|$q|$p|$p|$p|{'activate': '$B'}|"
         "{'apply': '" RP_HELD_EFFECT "', 'to': $w, 'while_active': true}, $p|"
         "{'if': 'source.$A > 50', 'then': [$q], 'else': [$p]}|"
         "{'repeat': 3, 'do': [$q, $p]}|{'race': [[$p, $q], [$p]]}|"
         "{'all': [[$p, $q], [$q, $p]]}|{'on_event': '$V', 'do': [{'cue': '$C'}]}, $p"},
    };
    size_t index = 0;
    while (symbols[index].symbol != symbol) {
        index++;
    }
    write_one_of(self, symbols[index].choices);
    if (symbols[index].bound != 0) {
        write_number(self, below(self, symbols[index].bound));
    }
}

static void write_one_of(inventor *self, const char *choices) {
    uint32_t count = 1;
    for (const char *letter = choices; *letter != '\0'; letter++) {
        count += *letter == '|';
    }
    const char *letter = choices;
    for (uint32_t skipped = below(self, count); skipped > 0; skipped--) {
        letter = strchr(letter, '|') + 1;
    }
    for (; *letter != '\0' && *letter != '|'; letter++) {
        if (*letter == '$') {
            write_symbol(self, *++letter);
        } else {
            *RP_LIST_PUSH(self->text) = (char)(*letter == '\'' ? '"' : *letter);
        }
    }
}

static void maybe(inventor *self, uint32_t odds, const char *choices) {
    if (one_in(self, odds)) {
        write_one_of(self, choices);
    }
}

static void write_numbered(inventor *self, const char *before, uint32_t count, const char *after) {
    for (uint32_t number = 0; number < count; number++) {
        write_one_of(self, before);
        write_number(self, number);
        write_one_of(self, after);
    }
}

// Each file has a generator of its own, so that an edition can change some and keep the rest.
static void finish(inventor *self, const char *path, const char *ending) {
    write_one_of(self, ending);
    rp_files_add(self->files, path, NULL, self->text.items, self->text.count);
    self->text.count = 0;
    uint32_t own = rp_hash_pair(self->seed, ++self->file_count);
    uint32_t edited = rp_hash_pair(own, self->edition);
    self->generator = self->edition != 0 && edited % 4 == 0 ? edited : own;
}

static void finish_numbered(inventor *self, const char *stem, uint32_t number, const char *ending) {
    finish(self, rp_arena_format(&self->files->arena, "%s%u.json", stem, number), ending);
}

static void invent_setting(inventor *self) {
    write_one_of(self, "{'format': 1, 'name': 'invented', 'tick_rate': ");
    write_one_of(self, "20|30|30|60|60|128");
    write_one_of(self, ", 'view_distance': 10|, 'view_distance': 100");
    write_one_of(self, ", 'match': {|, 'messages': {'team': {'does': 'choose_team'}},"
                       " 'match': {'teams': ['red', 'blue'], ");
    write_one_of(self, "'seconds': 20|'seconds': 3000");
    finish(self, "game.json", ", 'respawn_seconds': 1, 'intermission_seconds': 1}}");
    finish(self, "levels/yard.json",
           "{'spawns': [{'at': [0, 0, 6], 'ring': {'count': 8}}], 'shapes': ["
           "{'kind': 'floor', 'size': [26, 26]}, {'kind': 'pillar', 'radius': $t, 'height': 3},"
           "{'kind': 'ramp', 'at': [-8, 0, 7], 'size': [4, 2, 5]},"
           "{'kind': 'box', 'at': [0, 0, 12], 'size': [25, 6, 1], 'ring': {'count': 4}}]}");
}

static void invent_names(inventor *self) {
    write_one_of(self, "{");
    write_numbered(self, "'" RP_LENT_TAG ".T", TAGS, "': {'visibility': $v}, ");
    write_numbered(self, "'Cue.C", TAGS, "': {'visibility': $v}, ");
    write_numbered(self, "'Event.V", TAGS, "': '', ");
    write_numbered(self, "'Kind.K", TAGS, "': '', ");
    finish(self, "tags/tags.json", "'Event.Crowd': ''}");
    write_one_of(self, "{");
    write_numbered(self, "'A", ATTRIBUTES,
                   "': {'base': 60, 'min': 0, 'max': 100, 'visibility': $v}, ");
    write_one_of(self,
                 "'Health': {'base': 100, 'min': 0, 'max': 100, 'visibility': $v},"
                 "'Speed': {'base': 5, 'min': 0, 'max': 9}, '" RP_TOLL_ATTRIBUTE "': {'base': ");
    write_number(self, RP_TOLL_PURSE);
    finish(self, "attributes/attributes.json", "}}");
}

static void invent_duration(inventor *self) {
    write_one_of(self, "'duration': $t, ");
    maybe(self, 3, "'period': 0.2, |'period': 0.5, 'execute_on_apply': false, ");
    maybe(self, 2, "'granted_tags': ['$T'], ");
    maybe(self, 6, "'granted_abilities': ['$B'], |'immune_to': ['$K'], ");
    maybe(self, 4, "'active_while': {'none': ['$T']}, |'remove_when': ['$T'], ");
    maybe(self, 8, "'block_abilities_with_tag': ['$K'], ");
    maybe(self, 2,
          "'stacking': {'limit': 3, 'refresh_duration': $b}, |'stacking': {'by': 'source'}, |"
          "'stacking': {'limit': 2, 'on_expiry': 'remove_one'}, |"
          "'stacking': {'limit': 2, 'deny_overflow': true, 'clear_on_overflow': $b}, ");
}

// An effect leads only to earlier ones, so that play comes to rest.
static void invent_effect(inventor *self, uint32_t number) {
    bool lasts = !one_in(self, 4);
    write_one_of(self, "{'visibility': $v, 'asset_tags': ['$K'], ");
    if (lasts) {
        invent_duration(self);
    }
    if (number > 0 && one_in(self, 3)) {
        write_one_of(self, lasts ? "'on_expire'|'on_remove'|'on_apply'" : "'on_apply'");
        write_one_of(self, ": ['e");
        write_number(self, below(self, number));
        write_one_of(self, "'], ");
    }
    maybe(self, 2, "'cues': ['$C'], ");
    maybe(self, 6, "'chance': 0.5, |'apply_if': {'none': ['$T']}, ");
    maybe(self, 6, "'cancel_abilities_with_tag': ['$K'], |'remove_effects_with_tags': ['$K'], ");
    finish_numbered(self, "effects/e", number, "'modifiers': [$m]}|'modifiers': [$m, $m]}");
}

static void invent_ability(inventor *self, uint32_t number) {
    write_one_of(self, "{'visibility': $v, 'ability_tags': ['$K'], 'input': '$I', ");
    if (one_in(self, 4)) {
        write_one_of(self, "'triggers': [{'event': '$V'}], |'triggers': [{'tag_added': '$T'}], |"
                           "'triggers': [{'when': 'source.$A < 40'}], ");
        write_one_of(self, "'cooldown': 2, ");
    } else {
        maybe(self, 2, "'cooldown': $t, |'cooldown': {'seconds': $t, 'charges': 2}, ");
    }
    maybe(self, 2, "'activation_owned_tags': ['$T'], ");
    maybe(self, 4, "'activation_blocked_tags': ['$T'], |'cost': {'$A': 3}, ");
    maybe(self, 4, "'cancel_abilities_with_tag': ['$K'], |'block_abilities_with_tag': ['$K'], ");
    maybe(self, 3, "'net': 'server', |'buffer': 0.3, |'retrigger': true, ");
    maybe(self, 4, "'on_end': [{'cue': '$C'}], |'on_end': [{'apply': '$E'}], ");
    finish_numbered(self, "abilities/b", number,
                    "'steps': [$s, $s]}|'steps': [$s, $s, $s]}|'steps': [$s, $s, $s, $s, $s]}");
}

// These ask for more running abilities and more effects than an actor has room for.
static void invent_floods(inventor *self) {
    for (uint32_t number = 0; number < CROWDERS; number++) {
        finish_numbered(self, "abilities/crowder", number,
                        "{'triggers': [{'event': 'Event.Crowd'}], 'steps': [{'wait': 0.5}]}");
    }
    finish(self, "effects/speck.json", "{'duration': 0.5, 'visibility': $v, 'cues': ['$C']}");
    finish(self, "abilities/flood.json",
           "{'cooldown': 20, 'steps': [{'send': 'Event.Crowd'}]}|"
           "{'cooldown': 20, 'steps': [{'repeat': 70, 'do': [{'apply': 'speck'}]}]}");
}

static void invent_hero(inventor *self) {
    finish(self, "effects/wound.json", "{'modifiers': [{'attribute': 'Health', 'value': -12}]}");
    finish(self, "effects/" RP_HELD_EFFECT ".json",
           "{'duration': 'infinite', 'visibility': $v, 'cues': ['$C'], 'granted_tags': ['$T']}");
    finish(self, "abilities/" RP_TOLL_ABILITY ".json", "{'cost': {'" RP_TOLL_ATTRIBUTE "': 1}}");
    write_one_of(self, "{'speed': 'Speed', 'health': 'Health', 'abilities': [");
    write_numbered(self, "'b", ABILITIES - 2, "', ");
    write_numbered(self, "'crowder", CROWDERS, "', ");
    finish(self, "pawns/hero.json", "'flood', '" RP_TOLL_ABILITY "']}");
}

void rp_invent_game(rp_files *files, uint32_t seed, uint32_t edition) {
    inventor self = {.files = files, .seed = seed, .edition = edition, .generator = seed};
    invent_setting(&self);
    invent_names(&self);
    for (uint32_t number = 0; number < EFFECTS; number++) {
        invent_effect(&self, number);
    }
    for (uint32_t number = 0; number < ABILITIES; number++) {
        invent_ability(&self, number);
    }
    invent_floods(&self);
    invent_hero(&self);
    rp_free(self.text.items);
}

void rp_invent_padding(rp_files *files) {
    inventor self = {.files = files};
    finish(&self, "tags/aa_padding.json", "{'AaPadding': ''}");
    finish(&self, "attributes/aa_padding.json", "{'AaPadding': {'base': 1}}");
    finish(&self, "effects/aa_padding.json", "{'duration': 1}");
    finish(&self, "abilities/aa_padding.json", "{'steps': [{'wait': 1}]}");
    rp_free(self.text.items);
}

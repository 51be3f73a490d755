// Reloads a game that differs only in its numbers, again and again, amid random play on bad links.
// All that can be said by name must be the same just after each switch as just before it.
#include "character/animator.h"
#include "combat/damage_state.h"
#include "combat/targeting.h"
#include "combat/weapon_arm.h"
#include "content/text.h"
#include "game/systems.h"
#include "pilots/possession.h"
#include "ragdoll/state.h"
#include "reload/editing.h"
#include "sim/minds/population.h"

#include <stdio.h>

static struct {
    uint32_t switches;
    uint32_t bodies;    // that were compared
    uint32_t runs;      // that went on in those
    uint32_t cut;       // bodies that lost a run
    uint32_t pieces[2]; // moving, and at rest
} seen;

__attribute__((format(printf, 2, 3))) static void say(rp_text *text, const char *format, ...) {
    char line[256];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    rp_text_add(text, line);
}

static void add_rules(rp_text *text, const rp_rules *rules, const rp_state *state) {
    for (uint16_t index = 0; index < rules->attribute_count; index++) {
        const rp_attribute_value *value = rp_state_attribute(state, rules, index);
        if (strcmp(rules->attributes[index].name, "Aaa") != 0) {
            say(text, "%s %a %a, ", rules->attributes[index].name, (double)value->base,
                (double)value->current);
        }
    }
    RP_EACH_RECORD (rp_owned_tag, owned, state, RP_SECTION_TAGS) {
        say(text, "%s x%u, ", rules->tags[owned->tag].name, owned->count);
    }
    RP_EACH_EFFECT (active, state) {
        say(text, "%s x%u %u %u %u %u, ", rules->effects[active->effect].name, active->stacks,
            active->is_on, active->expires, active->next_execution, active->source);
    }
    RP_EACH_RECORD (rp_cooldown, cooldown, state, RP_SECTION_COOLDOWNS) {
        say(text, "%s back %u %u, ", rules->abilities[cooldown->ability].name, cooldown->spent,
            cooldown->next_return);
    }
    RP_EACH_RECORD (rp_grant, grant, state, RP_SECTION_GRANTS) {
        say(text, "%s %u %u %u %u, ", rules->abilities[grant->ability].name, grant->given,
            grant->lent, grant->reserved, grant->holding);
    }
    RP_EACH_RECORD (rp_running, running, state, RP_SECTION_RUNNING) {
        say(text, "%s runs %u, ", rules->abilities[running->ability].name, running->serial);
    }
}

static void add_weapons(rp_text *text, const rp_game *game, const rp_state *state, uint32_t hand) {
    rp_holding holding = rp_holding_of(game, state, hand);
    for (uint32_t slot = 0; slot < holding.slots; slot++) {
        const rp_carried *carried = &holding.grip->carried[slot];
        say(text, "%s %u %u %u %u %u, ",
            carried->weapon != 0 ? game->weapon_names.list.items[carried->weapon - 1].text : "",
            carried->ammo, carried->reserve, holding.grip->slot, holding.grip->pull.run,
            holding.grip->reload.run);
    }
}

static const char *describe(rp_arena *arena, const rp_world *world, uint32_t slot) {
    const rp_game *game = world->surroundings.game;
    const rp_state *state = world->stage.actors[slot].state;
    const rp_body *body = rp_body_of(state);
    const rp_pawn *pawn = rp_pawn_of(game, state);
    const rp_origin *origin = &world->population->origins[slot];
    rp_vec3 place = body->motion.position;
    rp_text text = {0};
    say(&text, "%u %s pilot %u at %a %a %a dead %u fallen %u ride %u lock %u post %d %s: ",
        world->stage.actors[slot].id, pawn->name, world->pilots[slot], (double)place.x,
        (double)place.y, (double)place.z, body->is_dead, body->is_fallen,
        rp_ride_of(game, state).rider, rp_locked_target(game, state), origin->post != NULL,
        origin->secret != NULL ? origin->secret->name : "");
    add_rules(&text, &game->rules, state);
    add_weapons(&text, game, state, RP_RIGHT_HAND);
    add_weapons(&text, game, state, RP_LEFT_HAND);
    if (pawn->rig != NULL) {
        const rp_segment *segment = rp_playing(rp_animator_of(state), 0);
        const rp_clip *clip = rp_segment_clip(pawn->rig, segment);
        say(&text, "%s since %u", clip != NULL ? clip->name : "", segment->start);
    }
    return rp_text_finish(&text, arena);
}

// The manual names those that a reload cancels although they are unchanged.
static bool may_be_cut(const rp_rules *rules, const rp_state *state) {
    const char *const names[] = {"slash",        "quick_slash", "cleave", "cut",
                                 "overhead_cut", "use",         "fire",   "fire_left"};
    bool may = false;
    for (size_t index = 0; index < RP_COUNT_OF(names); index++) {
        uint32_t ability = rp_names_find(&rules->ability_names, names[index]);
        may |= ability != RP_NO_NAME && rp_state_running(state, (uint16_t)ability) != NULL;
    }
    return may;
}

static uint32_t count_runs(const rp_state *state) {
    return rp_section_words(state, RP_SECTION_RUNNING) / RP_WORDS_OF(rp_running);
}

typedef struct {
    const char *text; // NULL for a free slot
    bool may_be_cut;
    uint32_t run_count;
} portrait;

static void compare(rp_arena *arena, const rp_world *world, uint32_t slot, const portrait *before) {
    const rp_state *state = world->stage.actors[slot].state;
    assert_true((state != NULL) == (before->text != NULL));
    if (state == NULL) {
        return;
    }
    assert_true(rp_character_is_sound(state, world->surroundings.game));
    if (before->may_be_cut && count_runs(state) < before->run_count) {
        seen.cut++;
        return;
    }
    assert_string_equal(describe(arena, world, slot), before->text);
    seen.bodies++;
    seen.runs += before->run_count;
}

static void count_pieces(const rp_ruin *ruin) {
    for (uint32_t index = 0; ruin != NULL && index < ruin->touched.count; index++) {
        const rp_pointers *pieces = &((const rp_wreck *)ruin->touched.items[index])->pieces;
        for (uint32_t piece = 0; piece < pieces->count; piece++) {
            seen.pieces[((const rp_piece *)pieces->items[piece])->is_resting]++;
        }
    }
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names.
void __real_rp_reload_switch(rp_session *session);
void __wrap_rp_reload_switch(rp_session *session);

void __wrap_rp_reload_switch(rp_session *session) {
    rp_arena arena = {0};
    rp_world *world = rp_session_world(session);
    uint32_t count = world->slot_count;
    portrait *portraits = RP_ARENA_NEW(&arena, portrait, count);
    for (uint32_t slot = 0; slot < count; slot++) {
        const rp_state *state = world->stage.actors[slot].state;
        if (state != NULL) {
            portraits[slot] = (portrait){describe(&arena, world, slot),
                                         may_be_cut(world->stage.rules, state), count_runs(state)};
        }
    }
    if (world->ruin != NULL) {
        rp_ruin_sort_out(world->ruin);
    }
    uint64_t ruin_hash = world->ruin != NULL ? rp_ruin_hash(world->ruin) : 0;

    __real_rp_reload_switch(session);

    world = rp_session_world(session);
    for (uint32_t slot = 0; slot < count; slot++) {
        compare(&arena, world, slot, &portraits[slot]);
    }
    assert_int_equal(world->ruin != NULL ? rp_ruin_hash(world->ruin) : 0, ruin_hash);
    count_pieces(world->ruin);
    seen.switches++;
    rp_arena_release(&arena);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static void seat_every_pawn(table *self) {
    for (uint32_t pawn = 0; pawn < self->game->pawn_names.list.count; pawn++) {
        if (self->game->pawns[pawn].is_playable) {
            table_join(self, bad_link(pawn + 1));
        }
    }
    table_settle(self);
    const guest *player = self->guests;
    for (uint32_t pawn = 0; pawn < self->game->pawn_names.list.count; pawn++) {
        const char *name = self->game->pawns[pawn].name;
        if (self->game->pawns[pawn].is_playable) {
            rp_client_send(player->client, id_of(player, RP_KIND_MESSAGE, "choose"), name,
                           strlen(name));
            player++;
        }
    }
}

static void play(table *self, uint32_t ticks) {
    for (; ticks > 0; ticks--) {
        for (uint32_t index = 0; index < self->guest_count; index++) {
            play_at_random(&self->guests[index]);
        }
        table_tick(self);
    }
}

static void cut_loose(rp_ruin *ruin, uint32_t site) {
    const rp_structure *structure = rp_ruin_structure(ruin, site);
    for (uint32_t bond = 0; bond < structure->bond_count; bond++) {
        if (structure->bonds[bond].leaves[1] == RP_NO_PART) {
            rp_ruin_break(ruin, (rp_break){RP_BREAK_BOND, site, bond});
        }
    }
}

// Other sites in each round, so that some pieces fall while others lie.
static void break_something(table *self, uint32_t round) {
    rp_ruin *ruin = self->world->ruin;
    for (uint32_t site = round; ruin != NULL && site < ruin->plan->site_count; site += 8) {
        if (rp_ruin_structure(ruin, site)->shard_count > 0) {
            rp_ruin_break(ruin, (rp_break){RP_BREAK_SHATTER, site, round});
        } else {
            cut_loose(ruin, site);
        }
    }
}

static void reload_often(const char *level, uint32_t rounds) {
    memset(&seen, 0, sizeof seen);
    table *self = open_sample(level, "trooper", (table_options){.max_players = 16, .seed = 5});
    seat_every_pawn(self);
    edition *editions[] = {edition_draft(self), edition_draft(self)};
    edition_renumber(editions[0]);
    edition_cache(self, editions[0]);
    edition_cache(self, editions[1]);
    for (uint32_t round = 0; round < rounds; round++) {
        break_something(self, round);
        assert_true(edition_order(self, editions[round % 2]));
        while (seen.switches == round) {
            play(self, 1);
        }
        play(self, round % 7);
    }
    play(self, 2 * self->rate);
    for (uint32_t index = 0; index < self->guest_count; index++) {
        const guest *player = &self->guests[index];
        assert_int_equal(rp_client_connection(player->client), RP_PLAYING);
        assert_int_equal(count_reloads(player, RP_RELOAD_DONE), rounds);
        assert_cues_are_paired(player, true);
    }
    print_message("%u guests, %u bodies compared, %u runs went on, %u cut, %u + %u pieces\n",
                  self->guest_count, seen.bodies, seen.runs, seen.cut, seen.pieces[0],
                  seen.pieces[1]);
    assert_true(seen.runs > rounds && seen.runs > 2 * seen.cut);
    assert_int_equal(self->world->stage.fault_count, 0);
    editing_close(self);
}

TEST(every_pawn_keeps_its_state_in_the_arena) {
    reload_often("arena", 24);
}

TEST(every_pawn_and_the_ruin_keep_their_state_in_the_outpost) {
    reload_often("outpost", 6);
    assert_true(seen.pieces[0] > 0 && seen.pieces[1] > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pawn_keeps_its_state_in_the_arena),
        cmocka_unit_test(every_pawn_and_the_ruin_keep_their_state_in_the_outpost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "fleet.h"

#include "clock.h"

#include <stdlib.h>
#include <sys/resource.h>

enum { USUAL_TICK_RATE = 60, ROUNDS_IN_TICK = 3, CHURN_TRIES = 64 };

static const double longest_burst_seconds = 0.05;

// Each client has a socket. If the limit cannot rise far enough, the bots beyond it say so.
static void raise_descriptor_limit(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

rp_fleet *rp_fleet_create(const rp_load_plan *plan, uint32_t players, rp_bots_entry *entry,
                          rp_load_record *record) {
    raise_descriptor_limit();
    rp_fleet *fleet = rp_allocate(1, sizeof *fleet);
    fleet->commons.plan = plan;
    fleet->commons.entry = entry;
    fleet->commons.record = record;
    fleet->commons.context = rp_context_create(NULL);
    fleet->seats = rp_cast_seats(plan, players);
    fleet->bots = rp_allocate(fleet->seats.count, sizeof *fleet->bots);
    fleet->dice.state = ~((uint64_t)plan->seed << 32 | plan->shard);
    return fleet;
}

void rp_fleet_destroy(rp_fleet *fleet) {
    rp_context_destroy(fleet->commons.context);
    rp_standings_release(&fleet->commons.standings);
    rp_name_counts_release(&fleet->commons.troubles);
    free(fleet->seats.items);
    free(fleet->bots);
    free(fleet);
}

static void use_next_seat(rp_fleet *fleet) {
    uint32_t index = fleet->used_count++;
    const rp_bot_seat *seat = &fleet->seats.items[index];
    rp_bot_commons *commons = &fleet->commons;
    fleet->bots[index] = (rp_bot){.index = index, .commons = commons, .seat = seat};
    commons->in_phase[RP_BOT_ABSENT]++;
    rp_load_record_mix(commons->record, RP_MIX_KINDS, rp_group_kind(seat->group), 1);
    rp_load_record_mix(commons->record, RP_MIX_BEHAVIOURS,
                       rp_behaviour_names[seat->group->behaviour], 1);
    rp_load_record_mix(commons->record, RP_MIX_LINKS, seat->link->name, 1);
}

// A join that is cut short counts as nothing.
static void dismiss(rp_bot *bot, double now) {
    rp_load_record_count(bot->commons->record, RP_TOTAL_LEFT, bot->phase == RP_BOT_PLAYING);
    rp_bot_leave(bot, now);
}

void rp_fleet_want(rp_fleet *fleet, uint32_t players, double now) {
    uint32_t count = rp_seats_within(&fleet->seats, players);
    while (fleet->used_count < count) {
        use_next_seat(fleet);
    }
    for (uint32_t index = count; index < fleet->wanted_count; index++) {
        rp_bot *bot = &fleet->bots[index];
        dismiss(bot, now);
        bot->has_tried = false;
        bot->replaced_at = now;
    }
    fleet->wanted_count = count;
}

bool rp_fleet_found_nobody(const rp_fleet *fleet) {
    return fleet->commons.why_nobody_answered[0] != '\0';
}

// The first bot goes alone: it fetches the game for all, or finds that nobody is there.
static bool may_join(const rp_fleet *fleet, const rp_bot *bot, double now) {
    const rp_bot_commons *commons = &fleet->commons;
    bool is_scouting = commons->joined_count + commons->failed_count == 0;
    return now >= bot->replaced_at && (!is_scouting || bot->index == 0) &&
           !rp_fleet_found_nobody(fleet);
}

// A machine that has fallen behind is not helped by a burst of joins. Replacements have a pace of
// their own, or those that a full server refuses would keep the later seats from ever trying.
static void join_in_turn(rp_fleet *fleet, rp_bot *bot, double now) {
    const rp_load_plan *plan = fleet->commons.plan;
    double *next_at = bot->has_tried ? &fleet->next_replacement_at : &fleet->next_join_at;
    if (now >= *next_at) {
        *next_at = fmax(*next_at, now - longest_burst_seconds) +
                   plan->shard_count / plan->joins_per_second;
        rp_bot_join(bot, now);
    }
}

// A delayed packet moves only in an update, so updating once a tick adds up to a tick each way.
// A light bot is there to be cheap, and puts up with that.
static uint32_t rounds_between_updates(const rp_bot_seat *seat) {
    return !seat->group->is_light && rp_seat_is_delayed(seat) ? 1 : ROUNDS_IN_TICK;
}

// A round of a thousand bots is long, so each gets the time of its own turn.
void rp_fleet_update(rp_fleet *fleet) {
    for (rp_bots_pass pass; rp_bots_entry_collect(fleet->commons.entry, &pass);) {
        rp_bot_take_pass(&fleet->bots[pass.bot], &pass, rp_bots_now());
    }
    double round_seconds = rp_fleet_round_seconds(fleet);
    fleet->round++;
    for (uint32_t index = 0; index < fleet->wanted_count; index++) {
        uint32_t rounds = rounds_between_updates(&fleet->seats.items[index]);
        if ((fleet->round + index) % rounds != 0) {
            continue;
        }
        rp_bot *bot = &fleet->bots[index];
        double now = rp_bots_now();
        if (bot->phase == RP_BOT_ABSENT && may_join(fleet, bot, now)) {
            join_in_turn(fleet, bot, now);
        }
        rp_bot_update(bot, now, rounds * round_seconds);
    }
}

double rp_fleet_round_seconds(const rp_fleet *fleet) {
    uint32_t tick_rate = fleet->commons.tick_rate;
    return 1.0 / (ROUNDS_IN_TICK * (tick_rate != 0 ? tick_rate : USUAL_TICK_RATE));
}

// One in an outage could not say goodbye, so the server would keep its place.
void rp_fleet_churn(rp_fleet *fleet, double now) {
    for (int tries = 0; tries < CHURN_TRIES && fleet->wanted_count > 0; tries++) {
        rp_bot *bot = &fleet->bots[rp_dice_roll(&fleet->dice) % fleet->wanted_count];
        if (bot->phase == RP_BOT_PLAYING && bot->outage.phase == RP_OUTAGE_NONE) {
            dismiss(bot, now);
            return;
        }
    }
}

void rp_fleet_recall(rp_fleet *fleet, double now) {
    for (uint32_t index = 0; index < fleet->wanted_count; index++) {
        rp_bot *bot = &fleet->bots[index];
        bot->has_tried = bot->phase == RP_BOT_PLAYING;
        bot->replaced_at = now;
    }
}

bool rp_fleet_has_tried_all(const rp_fleet *fleet) {
    for (uint32_t index = fleet->wanted_count; index > 0; index--) {
        if (!fleet->bots[index - 1].has_tried) {
            return false;
        }
    }
    return true;
}

void rp_fleet_fail_untried(rp_fleet *fleet, double now) {
    const char *reason = rp_fleet_found_nobody(fleet) ? fleet->commons.why_nobody_answered
                                                      : "The run was interrupted first.";
    for (uint32_t index = 0; index < fleet->wanted_count; index++) {
        if (!fleet->bots[index].has_tried) {
            rp_bot_give_up(&fleet->bots[index], reason, now);
        }
    }
}

// What the others free is their own, since the last that plays keeps the game.
void rp_fleet_disband(rp_fleet *fleet, double now) {
    rp_bot_commons *commons = &fleet->commons;
    uint32_t playing_count = commons->in_phase[RP_BOT_PLAYING];
    double heap_bytes = rp_heap_bytes_in_use();
    for (uint32_t index = 0; index < fleet->wanted_count; index++) {
        rp_bot *bot = &fleet->bots[index];
        if (playing_count > 1 && bot->phase == RP_BOT_PLAYING &&
            commons->in_phase[RP_BOT_PLAYING] == 1) {
            commons->cost.client_bytes =
                (heap_bytes - rp_heap_bytes_in_use()) / (playing_count - 1);
        }
        rp_bot_leave(bot, now);
    }
}

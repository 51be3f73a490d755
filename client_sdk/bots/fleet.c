#include "fleet.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum { JOINS_PER_SECOND = 200, USUAL_TICK_RATE = 60, DELAYED_UPDATES_IN_TICK = 3 };

static const double longest_burst_seconds = 0.05;

// Each client has a socket. If the limit cannot rise far enough, the bots beyond it say so.
static void raise_descriptor_limit(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

rp_fleet *rp_fleet_create(const rp_bots_options *options, const rp_bots_entry *entry) {
    rp_fleet *fleet = calloc(1, sizeof *fleet + options->count * sizeof(rp_bot));
    if (fleet == NULL) {
        return NULL;
    }
    raise_descriptor_limit();
    fleet->commons.options = options;
    fleet->commons.context = rp_context_create();
    fleet->commons.entry = entry;
    for (uint32_t number = 0; number < options->count; number++) {
        fleet->bots[number] = (rp_bot){.commons = &fleet->commons, .number = number};
    }
    return fleet;
}

void rp_fleet_destroy(rp_fleet *fleet) {
    rp_context_destroy(fleet->commons.context);
    rp_standings_release(&fleet->commons.standings);
    free(fleet);
}

// The first bot goes alone: it fetches the game for all, or finds that nobody is there.
static void start_joins(rp_fleet *fleet, double now) {
    const rp_bot *scout = &fleet->bots[0];
    if (fleet->started_count == 0 || scout->phase == RP_BOT_JOINING) {
        fleet->next_join_at = now;
    }
    // A machine that has fallen behind is not helped by a burst of joins.
    fleet->next_join_at = fmax(fleet->next_join_at, now - longest_burst_seconds);
    while (fleet->started_count < fleet->commons.options->count && scout->phase != RP_BOT_JOINING &&
           (scout->is_server_absent || now >= fleet->next_join_at)) {
        rp_bot *bot = &fleet->bots[fleet->started_count++];
        if (scout->is_server_absent) {
            bot->phase = RP_BOT_FAILED;
            memcpy(bot->trouble, scout->trouble, sizeof bot->trouble);
        } else {
            rp_bot_join(bot, now);
        }
        fleet->next_join_at += 1.0 / JOINS_PER_SECOND;
    }
}

static void take_census(rp_fleet *fleet) {
    memset(fleet->in_phase, 0, sizeof fleet->in_phase);
    fleet->ended_matches = 0;
    for (uint32_t number = 0; number < fleet->commons.options->count; number++) {
        const rp_bot *bot = &fleet->bots[number];
        fleet->in_phase[bot->phase]++;
        if (bot->phase == RP_BOT_PLAYING) {
            fleet->tick_rate = bot->stats.tick_rate;
        }
        if (bot->ended_matches > fleet->ended_matches) {
            fleet->ended_matches = bot->ended_matches;
        }
    }
    if (fleet->all_joined_at == 0 &&
        fleet->in_phase[RP_BOT_WAITING] + fleet->in_phase[RP_BOT_JOINING] == 0) {
        fleet->all_joined_at = fleet->now;
    }
}

// A round of a thousand bots is long, so each gets the time of its own turn.
void rp_fleet_update(rp_fleet *fleet, double (*read_clock)(void)) {
    start_joins(fleet, read_clock());
    for (uint32_t number = 0; number < fleet->started_count; number++) {
        rp_bot_update(&fleet->bots[number], read_clock());
    }
    fleet->now = read_clock();
    take_census(fleet);
}

// A delayed packet moves only in an update, so updating once a tick would add jitter of its own.
double rp_fleet_update_seconds(const rp_fleet *fleet) {
    const rp_bots_options *options = fleet->commons.options;
    double tick_seconds = 1.0 / (fleet->tick_rate != 0 ? fleet->tick_rate : USUAL_TICK_RATE);
    bool is_delayed = options->most_round_trip_ms > 0 || options->jitter_ms > 0;
    return is_delayed ? tick_seconds / DELAYED_UPDATES_IN_TICK : tick_seconds;
}

bool rp_fleet_is_done(const rp_fleet *fleet) {
    const rp_bots_options *options = fleet->commons.options;
    if (fleet->all_joined_at == 0) {
        return false;
    }
    return fleet->in_phase[RP_BOT_PLAYING] == 0 ||
           (options->seconds > 0 && fleet->now >= fleet->all_joined_at + options->seconds) ||
           (options->matches > 0 && fleet->ended_matches >= options->matches);
}

void rp_fleet_disband(rp_fleet *fleet, double now) {
    for (uint32_t number = 0; number < fleet->commons.options->count; number++) {
        rp_bot *bot = &fleet->bots[number];
        if (bot->phase == RP_BOT_WAITING || bot->phase == RP_BOT_JOINING) {
            rp_bot_give_up(bot, "The run was interrupted first.");
        }
        rp_bot_leave(bot, now);
    }
    take_census(fleet);
}

bool rp_fleet_is_untroubled(const rp_fleet *fleet) {
    for (uint32_t number = 0; number < fleet->commons.options->count; number++) {
        if (fleet->bots[number].trouble[0] != '\0') {
            return false;
        }
    }
    return true;
}

#include "summary.h"

#include "complaint.h"

#include <cjson/cJSON.h>
#include <stdlib.h>

static const double kilobits_in_byte = 8.0 / 1000;

static double kbps(const rp_tally *tally, rp_tally_entry bytes) {
    return rp_tally_mean(tally, bytes) * kilobits_in_byte;
}

static void print_figures(const rp_tally *tally) {
    printf("For one bot:\n");
    printf("  %.1f kbit/s down and %.1f up, with a round trip of %.0f ms\n",
           kbps(tally, RP_TALLY_BYTES_DOWN), kbps(tally, RP_TALLY_BYTES_UP),
           1000 * rp_tally_mean(tally, RP_TALLY_ROUND_TRIP));
    printf("  %.1f snapshots and %.0f actor updates a second, with %.1f others in view\n",
           rp_tally_mean(tally, RP_TALLY_SNAPSHOTS), rp_tally_mean(tally, RP_TALLY_ACTOR_UPDATES),
           rp_tally_mean(tally, RP_TALLY_VISIBLE_ACTORS));
    printf("  %.2f abilities a second and %.2f deaths a minute\n",
           rp_tally_mean(tally, RP_TALLY_ACTIVATIONS), 60 * rp_tally_mean(tally, RP_TALLY_DEATHS));
    printf("In all:\n");
    printf("  %.0f activations, %.0f confirmed, %.0f rejected\n", tally->of[RP_TALLY_ACTIVATIONS],
           tally->of[RP_TALLY_CONFIRMED], tally->of[RP_TALLY_REJECTED]);
    printf("  %.0f hits and %.0f kills\n", tally->of[RP_TALLY_HITS], tally->of[RP_TALLY_KILLS]);
    printf("  %.0f corrections in %.0f predicted ticks\n", tally->of[RP_TALLY_CORRECTIONS],
           tally->of[RP_TALLY_TICKS]);
}

static void print_cost(const rp_bots_cost *cost) {
    printf("  An update took %.1f microseconds in the SDK, and %.1f for a bot's play\n",
           1e6 * rp_bots_cost_mean(cost, cost->update_seconds),
           1e6 * rp_bots_cost_mean(cost, cost->thinking_seconds));
}

void rp_print_summary(const rp_fleet *fleet) {
    uint32_t count = fleet->seats.count;
    const char *server = fleet->commons.plan->servers.items[0].address;
    printf("%s on %s: %u of %u connected, %u dropped.\n",
           fleet->commons.plan->groups.items[0].is_light ? "Light bots" : "Bots",
           server != NULL ? server : "their tokens' servers", fleet->commons.joined_count, count,
           fleet->commons.dropped_count);
    if (fleet->commons.joined_count > 0) {
        print_figures(&fleet->commons.tally);
        print_cost(&fleet->commons.cost);
        rp_standings_print(&fleet->commons.standings, stdout);
    }
    fflush(stdout);
    for (uint32_t index = 0; index < fleet->commons.troubles.count; index++) {
        const rp_name_count *trouble = &fleet->commons.troubles.items[index];
        rp_bots_complain("%.0f %s %s", (double)trouble->count, trouble->count == 1 ? "bot" : "bots",
                         trouble->text);
    }
}

static void add_figures(cJSON *summary, const rp_fleet *fleet) {
    const rp_tally *tally = &fleet->commons.tally;
    const rp_bots_cost *cost = &fleet->commons.cost;
    uint32_t connected = fleet->commons.joined_count;
    const struct {
        const char *key;
        double value;
    } figures[] = {
        {"count", fleet->seats.count},
        {"connected", connected},
        {"failed", fleet->commons.failed_count},
        {"dropped", fleet->commons.dropped_count},
        {"seconds", connected > 0 ? tally->of[RP_TALLY_SECONDS] / connected : 0},
        {"down_kbps", kbps(tally, RP_TALLY_BYTES_DOWN)},
        {"up_kbps", kbps(tally, RP_TALLY_BYTES_UP)},
        {"round_trip_ms", 1000 * rp_tally_mean(tally, RP_TALLY_ROUND_TRIP)},
        {"snapshots_per_second", rp_tally_mean(tally, RP_TALLY_SNAPSHOTS)},
        {"visible_actors", rp_tally_mean(tally, RP_TALLY_VISIBLE_ACTORS)},
        {"actor_updates_per_second", rp_tally_mean(tally, RP_TALLY_ACTOR_UPDATES)},
        {"activations_per_second", rp_tally_mean(tally, RP_TALLY_ACTIVATIONS)},
        {"deaths_per_minute", 60 * rp_tally_mean(tally, RP_TALLY_DEATHS)},
        {"metres_per_second", rp_tally_mean(tally, RP_TALLY_SPEED)},
        {"activations", tally->of[RP_TALLY_ACTIVATIONS]},
        {"confirmed", tally->of[RP_TALLY_CONFIRMED]},
        {"rejected", tally->of[RP_TALLY_REJECTED]},
        {"refused", tally->of[RP_TALLY_REFUSED]},
        {"corrections", tally->of[RP_TALLY_CORRECTIONS]},
        {"ticks", tally->of[RP_TALLY_TICKS]},
        {"snapshots_lost", tally->of[RP_TALLY_SNAPSHOTS_LOST]},
        {"hits", tally->of[RP_TALLY_HITS]},
        {"deaths", tally->of[RP_TALLY_DEATHS]},
        {"kills", tally->of[RP_TALLY_KILLS]},
        {"reloads", tally->of[RP_TALLY_RELOADS]},
        {"updates_per_second", (double)cost->updates / fmax(tally->of[RP_TALLY_SECONDS], 1e-3)},
        {"update_us", 1e6 * rp_bots_cost_mean(cost, cost->update_seconds)},
        {"thinking_us", 1e6 * rp_bots_cost_mean(cost, cost->thinking_seconds)},
        {"client_mb", cost->client_bytes / 1e6},
        {"matches", fleet->commons.ended_matches},
    };
    for (size_t index = 0; index < sizeof figures / sizeof figures[0]; index++) {
        cJSON_AddNumberToObject(summary, figures[index].key,
                                round(figures[index].value * 1000) / 1000);
    }
}

bool rp_write_summary(const rp_fleet *fleet, FILE *file) {
    cJSON *summary = cJSON_CreateObject();
    cJSON_AddStringToObject(summary, "kind", rp_group_kind(fleet->commons.plan->groups.items));
    add_figures(summary, fleet);
    cJSON_AddItemToObject(summary, "heroes", rp_standings_json(&fleet->commons.standings));
    cJSON *troubles = cJSON_AddObjectToObject(summary, "troubles");
    for (uint32_t index = 0; index < fleet->commons.troubles.count; index++) {
        const rp_name_count *trouble = &fleet->commons.troubles.items[index];
        cJSON_AddNumberToObject(troubles, trouble->text, (double)trouble->count);
    }
    char *text = cJSON_Print(summary);
    bool is_written = text != NULL && fprintf(file, "%s\n", text) > 0;
    free(text);
    cJSON_Delete(summary);
    return is_written;
}

#include "report.h"

#include <cjson/cJSON.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

static const double kilobits_in_byte = 8.0 / 1000;

static double kbps(const rp_tally *tally, rp_tally_entry bytes) {
    return rp_tally_mean(tally, bytes) * kilobits_in_byte;
}

void rp_live_line_update(rp_live_line *line, const rp_fleet *fleet) {
    uint32_t seconds = (uint32_t)(fleet->now - line->began_at);
    if (seconds == line->shown_seconds) {
        return;
    }
    const rp_tally *whole = &fleet->commons.tally;
    rp_tally recent = *whole;
    rp_tally_add(&recent, &line->shown_tally, -1);
    line->shown_tally = *whole;
    line->shown_seconds = seconds;
    bool is_terminal = isatty(STDERR_FILENO);
    fprintf(stderr,
            "%s%3u s  %u/%u playing  %.0f down %.0f up kbit/s  %.0f abilities  %.0f deaths%s",
            is_terminal ? ERASE_LINE : "", seconds, fleet->in_phase[RP_BOT_PLAYING],
            fleet->commons.options->count, kbps(&recent, RP_TALLY_BYTES_DOWN),
            kbps(&recent, RP_TALLY_BYTES_UP), whole->of[RP_TALLY_ACTIVATIONS],
            whole->of[RP_TALLY_DEATHS], is_terminal ? "" : "\n");
}

void rp_live_line_clear(const rp_live_line *line) {
    if (line->shown_seconds > 0 && isatty(STDERR_FILENO)) {
        fputs(ERASE_LINE, stderr);
    }
}

static uint32_t connected_count(const rp_fleet *fleet) {
    return fleet->in_phase[RP_BOT_PLAYING] + fleet->in_phase[RP_BOT_DROPPED];
}

// How many bots had this bot's trouble. 0 if it had none, or if an earlier bot had it too.
static uint32_t count_alike(const rp_fleet *fleet, uint32_t first) {
    const char *trouble = fleet->bots[first].trouble;
    uint32_t count = 0;
    for (uint32_t number = 0; trouble[0] != '\0' && number < fleet->commons.options->count;
         number++) {
        if (strcmp(fleet->bots[number].trouble, trouble) == 0) {
            if (number < first) {
                return 0;
            }
            count++;
        }
    }
    return count;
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

void rp_print_summary(const rp_fleet *fleet) {
    uint32_t count = fleet->commons.options->count;
    const char *server = fleet->commons.options->server;
    printf("Bots on %s: %u of %u connected, %u dropped.\n",
           server != NULL ? server : "their tokens' servers", connected_count(fleet), count,
           fleet->in_phase[RP_BOT_DROPPED]);
    if (connected_count(fleet) > 0) {
        print_figures(&fleet->commons.tally);
        rp_standings_print(&fleet->commons.standings, stdout);
    }
    fflush(stdout);
    for (uint32_t number = 0; number < count; number++) {
        uint32_t alike = count_alike(fleet, number);
        if (alike > 0) {
            fprintf(stderr, "riposte-bots: %u %s %s\n", alike, alike == 1 ? "bot" : "bots",
                    fleet->bots[number].trouble);
        }
    }
}

static void add_figures(cJSON *summary, const rp_fleet *fleet) {
    const rp_tally *tally = &fleet->commons.tally;
    uint32_t connected = connected_count(fleet);
    const struct {
        const char *key;
        double value;
    } figures[] = {
        {"count", fleet->commons.options->count},
        {"connected", connected},
        {"failed", fleet->in_phase[RP_BOT_FAILED]},
        {"dropped", fleet->in_phase[RP_BOT_DROPPED]},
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
        {"matches", fleet->ended_matches},
    };
    for (size_t index = 0; index < sizeof figures / sizeof figures[0]; index++) {
        cJSON_AddNumberToObject(summary, figures[index].key,
                                round(figures[index].value * 1000) / 1000);
    }
}

bool rp_write_summary(const rp_fleet *fleet, FILE *file) {
    cJSON *summary = cJSON_CreateObject();
    add_figures(summary, fleet);
    cJSON_AddItemToObject(summary, "heroes", rp_standings_json(&fleet->commons.standings));
    cJSON *troubles = cJSON_AddObjectToObject(summary, "troubles");
    for (uint32_t number = 0; number < fleet->commons.options->count; number++) {
        uint32_t alike = count_alike(fleet, number);
        if (alike > 0) {
            cJSON_AddNumberToObject(troubles, fleet->bots[number].trouble, alike);
        }
    }
    char *text = cJSON_Print(summary);
    bool is_written = text != NULL && fprintf(file, "%s\n", text) > 0;
    free(text);
    cJSON_Delete(summary);
    return is_written;
}

// The command line of riposte-bots.
#ifndef RP_BOTS_OPTIONS_H
#define RP_BOTS_OPTIONS_H

#include "riposte/client.h"

enum { RP_BOTS_EXIT_USAGE = 2 };

typedef struct {
    const char *server;     // NULL only with a file of tokens
    const char *token_file; // or NULL
    const char *key_file;   // or NULL
    const char *sessions;   // names with commas between them; or NULL
    uint32_t session_count; // of those, or else of sessions named by number; 0: any will do
    uint32_t port_count;
    bool are_spectators;
    const char *json_path; // or NULL
    const char *message;   // or NULL
    const char *texts;     // for the message, with commas between them
    const char *duellists; // pawns with commas between them; or NULL
    uint32_t count;
    uint32_t matches; // 0: no limit
    uint32_t seed;
    double seconds; // 0: no limit
    double least_round_trip_ms;
    double most_round_trip_ms;
    double jitter_ms;
    double loss_percent;
    double duplicate_percent;
    double reorder_percent;
} rp_bots_options;

// Ends the program after --help, --version or a mistake. The options point into the arguments.
rp_bots_options rp_bots_options_read(int count, char **arguments);

bool rp_bots_are_impaired(const rp_bots_options *options);

// For one bot, numbered from 0.
rp_impairment rp_bots_impairment(const rp_bots_options *options, uint32_t number);
uint32_t rp_bots_port_offset(const rp_bots_options *options, uint32_t number);
bool rp_bots_session(const rp_bots_options *options, uint32_t number, char *name, size_t size);
const char *rp_bots_duellist(const rp_bots_options *options, uint32_t number, size_t *size);
const char *rp_bots_text(const rp_bots_options *options, uint32_t number, size_t *size);

#endif

// What a replay holds, found without compiling its game.
#ifndef RP_REPLAY_SUMMARY_H
#define RP_REPLAY_SUMMARY_H

#include "replay/file.h"

typedef struct {
    uint32_t tick;
    uint32_t tick_rate;
    const char *game;
    const char *game_hash;
    const char *level; // "" for none
    const char *mode;  // likewise
    const char *difficulty;
} rp_summarized_stage;

typedef RP_LIST(const char *) rp_name_list;

// It is ready when zeroed.
typedef struct {
    rp_arena arena;
    double seconds;
    uint32_t order_count;
    RP_LIST(rp_summarized_stage) stages;
    rp_name_list players; // with the spectators; each name once
    rp_name_list accounts;
    rp_name_list modules; // each as "NAME VERSION"
} rp_replay_summary;

// False with the cause in the file.
bool rp_replay_summarize(rp_replay_file *file, rp_replay_summary *summary);
void rp_replay_summary_release(rp_replay_summary *summary);

#endif

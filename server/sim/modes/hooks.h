// How code adds to a mode. A file of modes/ names a set of hooks as its "module_rules", and they
// are called on top of all that the file says, on the session's thread and between steps.
#ifndef RP_MODES_HOOKS_H
#define RP_MODES_HOOKS_H

#include "sim/world.h"

struct rp_session;

// Each function may be NULL. They are called during a warm-up or a match.
typedef struct rp_mode_hooks {
    const void *context;
    uint32_t state_bytes; // of rp_mode_state

    // Before anyone has a body.
    void (*begin)(const void *context, struct rp_session *session);
    void (*tick)(const void *context, struct rp_session *session);
    void (*spawned)(const void *context, struct rp_session *session, uint32_t player,
                    rp_actor_id body);

    // After the death has been scored. It may award and finish, but must not change the world.
    void (*died)(const void *context, struct rp_session *session, const struct rp_demise *demise);
} rp_mode_hooks;

// Gives the hooks of that name, which outlive the session; or NULL.
typedef const rp_mode_hooks *rp_mode_hook_finder(const rp_game *game, const char *name);

// The hooks' own memory: zeroed as a warm-up or a match begins, and kept over a reload.
void *rp_mode_state(const struct rp_session *session);

// To a player and its team. Does nothing for an id that is not a contender's.
void rp_mode_award(struct rp_session *session, uint32_t player, uint32_t points);

// Ends the match in this tick, for a player or else a team; as a draw if both are 0.
void rp_mode_finish(struct rp_session *session, uint32_t player, uint32_t team);

// What clients are shown beside the mode's objective.
void rp_mode_show_progress(struct rp_session *session, uint32_t done, uint32_t goal);

#endif

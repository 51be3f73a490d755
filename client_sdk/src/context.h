// The compiled games that the clients of a context share.
#ifndef RP_SDK_CONTEXT_H
#define RP_SDK_CONTEXT_H

#include "src/ids.h"

enum { RP_DEFAULT_MEMORY_LIMIT = 1 << 30, RP_MEMORY_OF_CLIENT = 16 << 20 };

// NULL if the handle is stale.
rp_inner_context *rp_inner_context_of(const rp_context *handle);

// Another handle for the same context, which is destroyed on its own.
rp_context *rp_context_share(rp_inner_context *context);

// Letting go may destroy its heap, so no guard may stand on that.
void rp_context_hold(rp_inner_context *context);
void rp_context_let_go(rp_inner_context *context);

// Its clients have the same.
rp_heap *rp_context_heap(const rp_inner_context *context);

// Under a guard.
void rp_context_log(const rp_inner_context *context, rp_severity severity, const char *line);

// Before it has a game. `modules` may be NULL.
void rp_context_use_modules(rp_inner_context *context, const struct rp_modules *modules);

// These two give a game that must be handed back, or NULL.
const rp_game *rp_context_find_game(rp_inner_context *context, uint64_t hash);
const rp_game *rp_context_load_game(rp_inner_context *context, const rp_bundle *bundle, char *error,
                                    size_t error_size);

// A game's packed files are kept only on request, and then for as long as the game.
bool rp_context_has_bundle(const rp_inner_context *context, uint64_t hash);
void rp_context_keep_bundle(rp_inner_context *context, const rp_bundle *bundle);

// Of a game that has not been handed back, and whose files are kept.
const rp_bundle *rp_context_bundle_of(const rp_inner_context *context, const rp_game *game);

// A reference to the names of a game that has not been handed back.
rp_catalogue *rp_context_catalogue_of(rp_inner_context *context, const rp_game *game);

// Accepts NULL.
void rp_context_hand_back(rp_inner_context *context, const rp_game *game);

#endif

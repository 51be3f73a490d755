#include "src/context.h"

#include "base/hash.h"
#include "game/load.h"
#include "module/modules.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    rp_bundle bundle; // for the models in it; without bytes until a client wants those
    rp_game *game;
    uint32_t users;
    rp_catalogue *catalogue; // NULL until a client joins with this game
} shared_game;

struct rp_context {
    uint32_t users;
    RP_LIST(shared_game) games;
    rp_modules modules;
};

rp_context *rp_context_create(const rp_context_options *options) {
    (void)options;
    return rp_context_share(rp_allocate(1, sizeof(rp_context)));
}

rp_context *rp_context_share(rp_context *context) {
    context->users++;
    return context;
}

void rp_context_destroy(rp_context *context) {
    if (context != NULL && --context->users == 0) {
        free(context->games.items);
        free(context);
    }
}

rp_result rp_context_add_module(rp_context *context, rp_module_entry *entry, char *error,
                                size_t error_size) {
    char cause[RP_MODULE_ERROR_BYTES] = "an argument is NULL";
    bool is_late = context != NULL && context->games.count > 0;
    if (!is_late && context != NULL && entry != NULL &&
        rp_modules_add(&context->modules, entry, cause)) {
        return RP_OK;
    }
    if (error != NULL) {
        snprintf(error, error_size, "%s", is_late ? "a client already has a game" : cause);
    }
    return is_late ? RP_ERROR_ALREADY_CONNECTED : RP_ERROR_ARGUMENT;
}

void rp_context_use_modules(rp_context *context, const rp_modules *modules) {
    context->modules = modules != NULL ? *modules : (rp_modules){0};
}

const rp_game *rp_context_find_game(rp_context *context, uint64_t hash) {
    for (uint32_t index = 0; index < context->games.count; index++) {
        shared_game *shared = &context->games.items[index];
        if (shared->bundle.hash == hash) {
            shared->users++;
            return shared->game;
        }
    }
    return NULL;
}

static rp_bundle *place_of_bundle(const rp_context *context, uint64_t hash) {
    for (uint32_t index = 0; index < context->games.count; index++) {
        if (context->games.items[index].bundle.hash == hash) {
            return &context->games.items[index].bundle;
        }
    }
    return NULL;
}

bool rp_context_has_bundle(const rp_context *context, uint64_t hash) {
    const rp_bundle *kept = place_of_bundle(context, hash);
    return kept != NULL && kept->bytes != NULL;
}

void rp_context_keep_bundle(rp_context *context, const rp_bundle *bundle) {
    rp_bundle *kept = place_of_bundle(context, bundle->hash);
    if (kept != NULL && kept->bytes == NULL) {
        kept->bytes = memcpy(rp_allocate(bundle->size, 1), bundle->bytes, bundle->size);
        kept->size = bundle->size;
    }
}

static shared_game *entry_of(const rp_context *context, const rp_game *game) {
    shared_game *shared = context->games.items;
    while (shared->game != game) {
        shared++;
    }
    return shared;
}

const rp_bundle *rp_context_bundle_of(const rp_context *context, const rp_game *game) {
    return &entry_of(context, game)->bundle;
}

rp_catalogue *rp_context_catalogue_of(rp_context *context, const rp_game *game) {
    shared_game *shared = entry_of(context, game);
    if (shared->catalogue == NULL) {
        shared->catalogue = rp_catalogue_create(game);
    }
    return rp_catalogue_share(shared->catalogue);
}

static const char *first_error(rp_report *report) {
    const rp_finding *finding = report->findings.items;
    while (finding->is_warning) {
        finding++;
    }
    return rp_report_describe(report, finding);
}

const rp_game *rp_context_load_game(rp_context *context, const rp_bundle *bundle, char *error,
                                    size_t error_size) {
    rp_files files = {.modules = &context->modules};
    rp_report report = {0};
    bool is_whole = rp_hash_bytes(0, bundle->bytes, bundle->size) == bundle->hash &&
                    rp_files_unpack(&files, bundle->bytes, bundle->size);
    rp_game *game = is_whole ? rp_game_load(&files, &report) : NULL;
    if (game != NULL) {
        *RP_LIST_PUSH(context->games) = (shared_game){{.hash = bundle->hash}, game, 1, NULL};
    } else {
        snprintf(error, error_size, "%s", is_whole ? first_error(&report) : "they are damaged");
    }
    rp_report_release(&report);
    rp_files_release(&files);
    return game;
}

void rp_context_hand_back(rp_context *context, const rp_game *game) {
    for (uint32_t index = 0; index < context->games.count; index++) {
        shared_game *shared = &context->games.items[index];
        if (shared->game == game && --shared->users == 0) {
            rp_game_destroy(shared->game);
            free(shared->bundle.bytes);
            rp_catalogue_drop(shared->catalogue);
            *shared = context->games.items[--context->games.count];
            return;
        }
    }
}

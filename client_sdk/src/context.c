#include "src/context.h"

#include "base/effort.h"
#include "base/hash.h"
#include "game/load.h"
#include "module/modules.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    rp_bundle bundle; // for the models in it; without bytes until a client wants those
    rp_game *game;
    uint32_t users;
    rp_catalogue *catalogue; // NULL until a client joins with this game
} shared_game;

struct rp_inner_context {
    rp_object object;
    uint32_t users; // handles and clients
    RP_LIST(shared_game) games;
    bool has_default_limit;
    rp_modules modules;
    void (*log)(void *context, rp_severity severity, const char *line);
    void *log_context;
};

rp_inner_context *rp_inner_context_of(const rp_context *handle) {
    return rp_handle_find(RP_HANDLE_CONTEXT, handle);
}

rp_heap *rp_context_heap(const rp_inner_context *context) {
    return context->object.heap;
}

rp_context *rp_context_create(const rp_context_options *options) {
    const rp_context_options defaults = {.size = sizeof defaults};
    options = options != NULL ? options : &defaults;
    if (options->size < sizeof *options ||
        (options->allocate == NULL) != (options->release == NULL)) {
        return NULL;
    }
    rp_allocator allocator = {options->context, options->allocate, options->release,
                              options->memory_limit != 0 ? options->memory_limit
                                                         : RP_DEFAULT_MEMORY_LIMIT};
    rp_context *handle = rp_object_create(RP_HANDLE_CONTEXT, &allocator, sizeof(rp_inner_context));
    rp_inner_context *context = rp_inner_context_of(handle);
    if (context != NULL) {
        context->has_default_limit = options->memory_limit == 0;
        context->log = options->log;
        context->log_context = options->context;
        rp_context_hold(context);
    }
    return handle;
}

rp_context *rp_context_share(rp_inner_context *context) {
    rp_context_hold(context);
    return rp_handle_open(RP_HANDLE_CONTEXT, context);
}

// A load test has thousands of clients in one context. Its first user is its own handle.
static void fit_default_limit(const rp_inner_context *context) {
    uint64_t limit = RP_DEFAULT_MEMORY_LIMIT + (uint64_t)(context->users - 1) * RP_MEMORY_OF_CLIENT;
    if (context->has_default_limit) {
        rp_heap_set_limit(context->object.heap, limit < SIZE_MAX ? (size_t)limit : SIZE_MAX);
    }
}

void rp_context_hold(rp_inner_context *context) {
    context->users++;
    fit_default_limit(context);
}

static void release(void *object) {
    rp_inner_context *context = object;
    rp_free(context->games.items);
}

void rp_context_let_go(rp_inner_context *context) {
    if (--context->users == 0) {
        rp_object_destroy(context, release);
    } else {
        fit_default_limit(context);
    }
}

void rp_context_destroy(rp_context *context) {
    rp_inner_context *inner = rp_object_close(RP_HANDLE_CONTEXT, context);
    if (inner != NULL) {
        rp_context_let_go(inner);
    }
}

void rp_context_log(const rp_inner_context *context, rp_severity severity, const char *line) {
    if (context->log != NULL) {
        rp_guard *guard = rp_guard_suspend();
        context->log(context->log_context, severity, line);
        rp_guard_resume(guard);
    }
}

static rp_result add_module(rp_inner_context *context, rp_module_entry *entry,
                            char cause[RP_MODULE_ERROR_BYTES]) {
    rp_result status = rp_object_status(context);
    if (status != RP_OK || entry == NULL) {
        snprintf(cause, RP_MODULE_ERROR_BYTES, "%s",
                 status != RP_OK ? rp_result_text(status) : "an argument is NULL");
        return status != RP_OK ? status : RP_ERROR_ARGUMENT;
    }
    if (context->games.count > 0) {
        snprintf(cause, RP_MODULE_ERROR_BYTES, "a client already has a game");
        return RP_ERROR_ALREADY_CONNECTED;
    }
    return rp_modules_add(&context->modules, entry, cause) ? RP_OK : RP_ERROR_ARGUMENT;
}

rp_result rp_context_add_module(rp_context *context, rp_module_entry *entry, char *error,
                                size_t error_size) {
    char cause[RP_MODULE_ERROR_BYTES];
    rp_result result = add_module(rp_inner_context_of(context), entry, cause);
    if (result != RP_OK && error != NULL) {
        snprintf(error, error_size, "%s", cause);
    }
    return result;
}

void rp_context_use_modules(rp_inner_context *context, const rp_modules *modules) {
    context->modules = modules != NULL ? *modules : (rp_modules){0};
}

const rp_game *rp_context_find_game(rp_inner_context *context, uint64_t hash) {
    for (uint32_t index = 0; index < context->games.count; index++) {
        shared_game *shared = &context->games.items[index];
        if (shared->bundle.hash == hash) {
            shared->users++;
            return shared->game;
        }
    }
    return NULL;
}

static rp_bundle *place_of_bundle(const rp_inner_context *context, uint64_t hash) {
    for (uint32_t index = 0; index < context->games.count; index++) {
        if (context->games.items[index].bundle.hash == hash) {
            return &context->games.items[index].bundle;
        }
    }
    return NULL;
}

bool rp_context_has_bundle(const rp_inner_context *context, uint64_t hash) {
    const rp_bundle *kept = place_of_bundle(context, hash);
    return kept != NULL && kept->bytes != NULL;
}

void rp_context_keep_bundle(rp_inner_context *context, const rp_bundle *bundle) {
    rp_bundle *kept = place_of_bundle(context, bundle->hash);
    if (kept != NULL && kept->bytes == NULL) {
        kept->bytes = memcpy(rp_allocate(bundle->size, 1), bundle->bytes, bundle->size);
        kept->size = bundle->size;
    }
}

static shared_game *entry_of(const rp_inner_context *context, const rp_game *game) {
    shared_game *shared = context->games.items;
    while (shared->game != game) {
        shared++;
    }
    return shared;
}

const rp_bundle *rp_context_bundle_of(const rp_inner_context *context, const rp_game *game) {
    return &entry_of(context, game)->bundle;
}

rp_catalogue *rp_context_catalogue_of(rp_inner_context *context, const rp_game *game) {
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

const rp_game *rp_context_load_game(rp_inner_context *context, const rp_bundle *bundle, char *error,
                                    size_t error_size) {
    rp_files files = {.modules = &context->modules};
    rp_report report = {0};
    rp_effort_begin();
    bool is_whole = rp_hash_bytes(0, bundle->bytes, bundle->size) == bundle->hash &&
                    rp_files_unpack(&files, bundle->bytes, bundle->size);
    rp_game *game = is_whole ? rp_game_load_for_client(&files, &report) : NULL;
    rp_effort_end();
    if (game != NULL) {
        *RP_LIST_PUSH(context->games) = (shared_game){{.hash = bundle->hash}, game, 1, NULL};
    } else {
        snprintf(error, error_size, "%s", is_whole ? first_error(&report) : "they are damaged");
    }
    rp_report_release(&report);
    rp_files_release(&files);
    return game;
}

void rp_context_hand_back(rp_inner_context *context, const rp_game *game) {
    for (uint32_t index = 0; index < context->games.count; index++) {
        shared_game *shared = &context->games.items[index];
        if (shared->game == game && --shared->users == 0) {
            rp_game_destroy(shared->game);
            rp_free(shared->bundle.bytes);
            rp_catalogue_drop(shared->catalogue);
            *shared = context->games.items[--context->games.count];
            return;
        }
    }
}

// A client's handle: making it, destroying it, and what is left of it once memory has run out.
#include "base/effort.h"
#include "src/client.h"
#include "src/context.h"

#include <stdio.h>

rp_inner_client *rp_inner_client_of(const rp_client *handle) {
    return rp_handle_find(RP_HANDLE_CLIENT, handle);
}

static void allocate_client(void *place) {
    rp_inner_client *client = rp_allocate(1, sizeof *client);
    client->error = rp_allocate(1, sizeof *client->error);
    client->error->function = "rp_client_create";
    *(rp_inner_client **)place = client;
}

static void release_client(void *object) {
    rp_inner_client *client = object;
    rp_client_forget_game(client);
    rp_catalogue_drop(client->catalogue);
    rp_mailbox_release(&client->mailbox);
    rp_free(client->art.bytes.items);
    rp_free(client->error);
    rp_free(client);
}

static void destroy_client(rp_inner_client *client) {
    rp_inner_context *context = client->context;
    rp_heap_run(client->object.heap, release_client, client);
    rp_context_let_go(context);
}

static rp_client *create_in(rp_inner_context *context, const rp_client_options *options) {
    rp_inner_client *client = NULL;
    if (rp_object_status(context) != RP_OK ||
        !rp_heap_run(rp_context_heap(context), allocate_client, &client)) {
        return NULL;
    }
    rp_context_hold(context);
    client->object.heap = rp_context_heap(context);
    client->context = context;
    client->is_light = options->is_light;
    client->keeps_models = options->keeps_models;
    client->mailbox.wants_samples = options->wants_samples;
    bool has_name = options->name != NULL && options->name[0] != '\0';
    snprintf(client->name, sizeof client->name, "%s", has_name ? options->name : "player");
    rp_client *handle = rp_handle_open(RP_HANDLE_CLIENT, client);
    if (handle == NULL) {
        destroy_client(client);
    }
    return handle;
}

rp_client *rp_client_create(const rp_client_options *options) {
    if (options == NULL || options->size < sizeof *options) {
        return NULL;
    }
    rp_context *own = options->context == NULL ? rp_context_create(NULL) : NULL;
    rp_client *client =
        create_in(rp_inner_context_of(own != NULL ? own : options->context), options);
    rp_context_destroy(own);
    return client;
}

void rp_client_destroy(rp_client *client) {
    rp_client_disconnect(client);
    rp_inner_client *inner = rp_object_close(RP_HANDLE_CLIENT, client);
    if (inner != NULL) {
        destroy_client(inner);
    }
}

static const char *lack_of(const rp_inner_client *client) {
    if (rp_heap_is_overworked(client->object.heap)) {
        return "out of memory: the game takes more work to compile than the context's memory_limit "
               "allows";
    }
    return rp_heap_has_met_limit(client->object.heap)
               ? "out of memory: the session needs more than the context's memory_limit"
               : "out of memory";
}

// No transport allocates as it is destroyed, so this guard needs no landing.
void rp_client_abandon(rp_inner_client *client) {
    if (client->is_abandoned) {
        return;
    }
    rp_guard guard;
    rp_guard_begin(&guard, client->object.heap);
    if (client->connection != RP_DISCONNECTED) {
        client->transport.destroy(client->transport.context);
    }
    client->connection = RP_DISCONNECTED;
    client->is_abandoned = true;
    client->owes_last_event = true;
    rp_client_fail(client, RP_ERROR_MEMORY, "%s", rp_result_text(RP_ERROR_MEMORY));
    rp_guard_end(&guard);
}

static bool take_last_event(rp_inner_client *client, rp_event *event) {
    if (client == NULL || event == NULL || !client->owes_last_event) {
        return false;
    }
    client->owes_last_event = false;
    *event =
        (rp_event){.kind = RP_EVENT_DISCONNECTED,
                   .disconnect = {.reason = RP_DISCONNECT_OUT_OF_MEMORY, .text = lack_of(client)}};
    return true;
}

// Nothing in it allocates.
bool rp_client_poll(rp_client *client, rp_event *event) {
    rp_entry entry;
    if (!rp_entry_begin(&entry, RP_HANDLE_CLIENT, client, __func__)) {
        return entry.refusal == RP_ERROR_MEMORY &&
               take_last_event(rp_inner_client_of(client), event);
    }
    rp_inner_client *inner = entry.object;
    if (event == NULL) {
        rp_client_fail(inner, RP_ERROR_ARGUMENT, "the event is NULL");
    }
    bool has_event = event != NULL && rp_mailbox_take(&inner->mailbox, event);
    rp_entry_end(&entry);
    return has_event;
}

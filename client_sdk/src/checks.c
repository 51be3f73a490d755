// The checks of arguments, and the texts of errors.
#include "src/client.h"
#include "src/context.h"

#include <stdio.h>

const char *rp_result_text(rp_result result) {
    static const char *const texts[] = {
        [RP_OK] = "no error",
        [RP_ERROR_ARGUMENT] = "an argument is wrong",
        [RP_ERROR_NOT_PLAYING] = "the client has not joined a game",
        [RP_ERROR_ALREADY_CONNECTED] = "the client is connected already",
        [RP_ERROR_ADDRESS] = "the address is wrong",
        [RP_ERROR_NETWORK] = "the network cannot be used",
        [RP_ERROR_UNKNOWN_ID] = "the game has no such id or name",
        [RP_ERROR_NO_SUCH_ACTOR] = "no such actor is in view",
        [RP_ERROR_HIDDEN] = "the game hides that from this player",
        [RP_ERROR_BUSY] = "too many commands are waiting for the server",
        [RP_ERROR_HANDLE] = "the handle is NULL, destroyed, or of another type",
        [RP_ERROR_MEMORY] = "the allocator has failed",
        [RP_ERROR_UNSUPPORTED] = "this build cannot do that",
        [RP_ERROR_IN_CALLBACK] = "a hook may not call the SDK",
        [RP_ERROR_GAME] = "the game's files have a mistake",
        [RP_ERROR_SYSTEM] = "the operating system has refused",
    };
    return (size_t)result < RP_COUNT_OF(texts) ? texts[result] : "unknown error";
}

rp_result rp_client_error_code(const rp_client *client) {
    const rp_inner_client *inner = rp_inner_client_of(client);
    return inner != NULL ? inner->error->code : RP_ERROR_HANDLE;
}

const char *rp_client_error(const rp_client *client) {
    const rp_inner_client *inner = rp_inner_client_of(client);
    return inner != NULL ? inner->error->text : rp_result_text(RP_ERROR_HANDLE);
}

rp_result rp_client_refuse(const rp_client *handle, const char *function, rp_result result,
                           const char *cause) {
    rp_entry entry;
    if (!rp_entry_begin(&entry, RP_HANDLE_CLIENT, handle, function)) {
        return entry.refusal;
    }
    rp_client_fail(entry.object, result, "%s", cause);
    rp_entry_end(&entry);
    return result;
}

rp_result rp_client_fail(const rp_inner_client *client, rp_result result, const char *format, ...) {
    if (client != NULL) {
        client->error->code = result;
        size_t used = (size_t)snprintf(client->error->text, RP_ERROR_TEXT_BYTES,
                                       "%s: ", client->error->function);
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(client->error->text + used, RP_ERROR_TEXT_BYTES - used, format, arguments);
        va_end(arguments);
        rp_context_log(client->context, RP_SEVERITY_ERROR, client->error->text);
    }
    return result;
}

rp_play *rp_client_play(const rp_inner_client *client) {
    if (client == NULL || client->play == NULL) {
        rp_client_fail(client, RP_ERROR_NOT_PLAYING, "%s", rp_result_text(RP_ERROR_NOT_PLAYING));
        return NULL;
    }
    return client->play;
}

rp_play *rp_client_play_for_list(const rp_inner_client *client, const void *array,
                                 size_t capacity) {
    if (array == NULL && capacity > 0) {
        rp_client_fail(client, RP_ERROR_ARGUMENT, "the array is NULL, but has a capacity");
        return NULL;
    }
    return rp_client_play(client);
}

rp_result rp_client_check_pointer(const rp_inner_client *client, const void *pointer) {
    if (client == NULL || pointer == NULL) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT, "an argument is NULL");
    }
    return rp_client_play(client) != NULL ? RP_OK : RP_ERROR_NOT_PLAYING;
}

rp_result rp_client_check_id(const rp_inner_client *client, rp_id id, rp_kind kind) {
    rp_result result = rp_client_check_pointer(client, client);
    if (result != RP_OK || rp_id_is(client->play, id, kind)) {
        return result;
    }
    if (rp_id_is(client->play, id, rp_id_kind(id))) {
        return rp_client_fail(client, RP_ERROR_UNKNOWN_ID, "the %s \"%s\" is no %s",
                              rp_kind_noun(rp_id_kind(id)), rp_inner_client_name(client, id),
                              rp_kind_noun(kind));
    }
    if (rp_inner_client_name(client, id)[0] != '\0') {
        return rp_client_fail(client, RP_ERROR_UNKNOWN_ID, "a reload has removed the %s \"%s\"",
                              rp_kind_noun(rp_id_kind(id)), rp_inner_client_name(client, id));
    }
    return rp_client_fail(client, RP_ERROR_UNKNOWN_ID, "%u is the id of no %s", id,
                          rp_kind_noun(kind));
}

// False for NaN too.
static bool is_in_reach(rp_vector point) {
    const float limit = 4 * RP_MAX_COORDINATE_METRES;
    return fabsf(point.x) <= limit && fabsf(point.y) <= limit && fabsf(point.z) <= limit;
}

rp_result rp_client_check_sweep(const rp_inner_client *client, rp_vector from, rp_vector to,
                                float radius) {
    if (is_in_reach(from) && is_in_reach(to) && radius >= 0 && radius <= 100) {
        return RP_OK;
    }
    return rp_client_fail(
        client, RP_ERROR_ARGUMENT,
        "both ends must be within %d m of the origin, and the radius from 0 to 100",
        4 * RP_MAX_COORDINATE_METRES);
}

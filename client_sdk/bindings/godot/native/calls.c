#include "calls.h"

#include <stdlib.h>

bool flag_argument(const method_call *call, int index) {
    return godot->godot_variant_as_bool(call->arguments[index]);
}

uint32_t whole_argument(const method_call *call, int index) {
    return (uint32_t)godot->godot_variant_as_int(call->arguments[index]);
}

double number_argument(const method_call *call, int index) {
    return godot->godot_variant_as_real(call->arguments[index]);
}

rp_vector vector_argument(const method_call *call, int index) {
    godot_vector3 vector = godot->godot_variant_as_vector3(call->arguments[index]);
    return (rp_vector){godot->godot_vector3_get_axis(&vector, GODOT_VECTOR3_AXIS_X),
                       godot->godot_vector3_get_axis(&vector, GODOT_VECTOR3_AXIS_Y),
                       godot->godot_vector3_get_axis(&vector, GODOT_VECTOR3_AXIS_Z)};
}

const char *text_argument(method_call *call, int index) {
    godot_string string = godot->godot_variant_as_string(call->arguments[index]);
    godot_char_string *text = &call->texts[call->text_count++];
    *text = godot->godot_string_utf8(&string);
    godot->godot_string_destroy(&string);
    return godot->godot_char_string_get_data(text);
}

rp_id id_argument(method_call *call, int index, rp_kind kind) {
    const char *name = text_argument(call, index);
    if (name[0] == '\0') {
        return 0;
    }
    rp_id id = rp_client_find(call->owner->client, kind, name);
    call->has_unknown_name |= id == 0;
    return id;
}

void *room_for(method_call *call, size_t *count, size_t item_size) {
    call->room = *count > 0 ? calloc(*count, item_size) : NULL;
    if (call->room == NULL) {
        *count = 0;
    }
    return call->room;
}

godot_variant run_method(const method *wanted, native_object *owner, int argument_count,
                         godot_variant **arguments) {
    if (owner == NULL || argument_count != wanted->argument_count) {
        godot->godot_print_error("no client, or wrong arguments", wanted->name, __FILE__, __LINE__);
        return new_null();
    }
    method_call call = {.owner = owner, .arguments = arguments};
    godot_variant answer = wanted->run(&call);

    // A misspelt name is a mistake in the script, so it goes to the debugger too.
    if (call.has_unknown_name && rp_client_error_code(owner->client) == RP_ERROR_UNKNOWN_ID) {
        godot->godot_print_error(rp_client_error(owner->client), wanted->name, __FILE__, __LINE__);
    }
    for (size_t index = 0; index < call.text_count; index++) {
        godot->godot_char_string_destroy(&call.texts[index]);
    }
    free(call.room);
    return answer;
}

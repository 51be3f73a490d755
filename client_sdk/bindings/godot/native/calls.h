// One call from GDScript: its arguments as C values, and what those borrow until it returns.
#ifndef RIPOSTE_GODOT_CALLS_H
#define RIPOSTE_GODOT_CALLS_H

#include "variants.h"

// What an object of the native class owns. The last two are made when they are asked for.
typedef struct {
    rp_client *client;
    rp_art *art;
    rp_director *director;
} native_object;

enum { MAX_ARGUMENTS = 8 };

typedef struct {
    native_object *owner;
    godot_variant **arguments;
    godot_char_string texts[MAX_ARGUMENTS];
    size_t text_count;
    void *room;
    bool has_unknown_name; // the client's error names it
} method_call;

typedef struct {
    const char *name; // NULL ends a table
    godot_variant (*run)(method_call *call);
    int argument_count;
} method;

// An argument of another type is converted as Godot would.
bool flag_argument(const method_call *call, int index);
uint32_t whole_argument(const method_call *call, int index);
double number_argument(const method_call *call, int index);
rp_vector vector_argument(const method_call *call, int index);
const char *text_argument(method_call *call, int index);

// The id of a name, or 0 for "".
rp_id id_argument(method_call *call, int index, rp_kind kind);

// Zeroed, once in a call. Without memory, it sets the count to 0.
void *room_for(method_call *call, size_t *count, size_t item_size);

godot_variant run_method(const method *wanted, native_object *owner, int argument_count,
                         godot_variant **arguments);

#endif

// The methods of the native class, which api.gd and client.gd call.
#ifndef RIPOSTE_GODOT_METHODS_H
#define RIPOSTE_GODOT_METHODS_H

#include "calls.h"

extern const method generated_methods[];
extern const method written_methods[];

// Replaces all that the object has by a new client.
void open_client(native_object *owner, rp_client_options options);
void close_client(native_object *owner);

#endif

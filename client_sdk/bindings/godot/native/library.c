// What Godot calls as it loads the library: it registers the class that native.gdns names.
#include "methods.h"

#include <stdlib.h>

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

#define CLASS_NAME "RiposteNative"

static const godot_gdnative_ext_nativescript_api_struct *native_script;

static void *create(godot_object *object, void *unused) {
    (void)object;
    (void)unused;
    native_object *owner = calloc(1, sizeof *owner);
    if (owner != NULL) {
        open_client(owner, (rp_client_options){0});
    }
    return owner;
}

static void destroy(godot_object *object, void *unused, void *owner) {
    (void)object;
    (void)unused;
    if (owner != NULL) {
        close_client(owner);
        free(owner);
    }
}

static godot_variant dispatch(godot_object *object, void *wanted, void *owner, int argument_count,
                              godot_variant **arguments) {
    (void)object;
    return run_method(wanted, owner, argument_count, arguments);
}

static void register_methods(void *library, const method *methods) {
    for (const method *each = methods; each->name != NULL; each++) {
        native_script->godot_nativescript_register_method(
            library, CLASS_NAME, each->name,
            (godot_method_attributes){GODOT_METHOD_RPC_MODE_DISABLED},
            (godot_instance_method){.method = dispatch, .method_data = (void *)each});
    }
}

EXPORTED void riposte_gdnative_init(godot_gdnative_init_options *options) {
    godot = options->api_struct;
    for (unsigned index = 0; index < godot->num_extensions; index++) {
        if (godot->extensions[index]->type == GDNATIVE_EXT_NATIVESCRIPT) {
            native_script = (const void *)godot->extensions[index];
        }
    }
}

EXPORTED void riposte_gdnative_terminate(godot_gdnative_terminate_options *options) {
    (void)options;
    native_script = NULL;
}

EXPORTED void riposte_nativescript_init(void *library) {
    native_script->godot_nativescript_register_class(
        library, CLASS_NAME, "Reference", (godot_instance_create_func){.create_func = create},
        (godot_instance_destroy_func){.destroy_func = destroy});
    register_methods(library, generated_methods);
    register_methods(library, written_methods);
}

#include "websocket/library.h"

#include "http/symbols.h"

#include <stdio.h>

rp_websockets rp_lws;

bool rp_websockets_load(char *error, size_t error_size) {
    void *handle = dlopen(RP_WEBSOCKETS_FILE, RTLD_NOW | RTLD_LOCAL);
    bool is_whole = handle != NULL;
#define FIND(name) \
    is_whole = is_whole && rp_find_function(handle, "lws_" #name, (void *)&rp_lws.name);
    RP_WEBSOCKETS_FUNCTIONS(FIND)
#undef FIND
    if (!is_whole) {
        snprintf(error, error_size, "it needs libwebsockets: %s", dlerror());
    }
    return is_whole;
}

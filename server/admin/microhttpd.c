#include "admin/microhttpd.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

// ISO C has no cast from an object's pointer to a function's.
static bool find(void *handle, const char *name, void *function) {
    void *symbol = dlsym(handle, name);
    memcpy(function, (const void *)&symbol, sizeof symbol);
    return symbol != NULL;
}

bool rp_microhttpd_load(rp_microhttpd *library, char *error, size_t error_size) {
    void *handle = dlopen("libmicrohttpd.so.12", RTLD_NOW | RTLD_LOCAL);
    bool is_whole = handle != NULL;
#define FIND(name) is_whole = is_whole && find(handle, "MHD_" #name, (void *)&library->name);
    RP_MICROHTTPD_FUNCTIONS(FIND)
#undef FIND
    if (!is_whole) {
        snprintf(error, error_size, "it needs libmicrohttpd (Debian's libmicrohttpd12): %s",
                 dlerror());
    }
    return is_whole;
}

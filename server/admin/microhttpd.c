#include "admin/microhttpd.h"

#include "http/symbols.h"

#include <stdio.h>

bool rp_microhttpd_load(rp_microhttpd *library, char *error, size_t error_size) {
    void *handle = dlopen("libmicrohttpd.so.12", RTLD_NOW | RTLD_LOCAL);
    bool is_whole = handle != NULL;
#define FIND(name) \
    is_whole = is_whole && rp_find_function(handle, "MHD_" #name, (void *)&library->name);
    RP_MICROHTTPD_FUNCTIONS(FIND)
#undef FIND
    if (!is_whole) {
        snprintf(error, error_size, "it needs libmicrohttpd (Debian's libmicrohttpd12): %s",
                 dlerror());
    }
    return is_whole;
}

// For the libraries that are loaded only by a server that uses them.
#ifndef RP_HTTP_SYMBOLS_H
#define RP_HTTP_SYMBOLS_H

#include <dlfcn.h>
#include <stdbool.h>
#include <string.h>

// `function` points to a function's pointer, to which ISO C has no cast from an object's.
static inline bool rp_find_function(void *library, const char *name, void *function) {
    void *symbol = dlsym(library, name);
    memcpy(function, (const void *)&symbol, sizeof symbol);
    return symbol != NULL;
}

#endif

// A module in C++, from a time when the API has moved on.
#include <riposte/module.h>

const rp_module *riposte_module(uint32_t api) {
    static rp_module future = {};
    future.size = sizeof future;
    future.api = api + 1;
    return &future;
}

// What a library's user holds in the place of a pointer. A handle is a serial number, so one that
// has been closed is known for that, whatever has become of its object. Any thread may call these.
#ifndef RP_BASE_HANDLES_H
#define RP_BASE_HANDLES_H

enum { RP_MAX_HANDLES = 1 << 16 };

typedef enum {
    RP_HANDLE_CONTEXT = 1,
    RP_HANDLE_CLIENT,
    RP_HANDLE_ART,
    RP_HANDLE_DIRECTOR,
    RP_HANDLE_SERVER_GAME,
    RP_HANDLE_SERVER
} rp_handle_kind;

// NULL if as many are open as can be.
void *rp_handle_open(rp_handle_kind kind, void *object);

// NULL unless the handle is open, and of that kind.
void *rp_handle_find(rp_handle_kind kind, const void *handle);

// Of a handle that is open.
void rp_handle_close(const void *handle);

#endif

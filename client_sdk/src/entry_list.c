// The public functions that are no more than a way in. This file sees no inner function's body, so
// none is merged into a function that calls setjmp.
#include "base/display.h"
#include "src/client.h"

// KIND and IS_BUILT are set before each list.
#define VALUE(...) RP_DEFINE_VALUE_ENTRY(KIND, IS_BUILT, __VA_ARGS__)
#define RESULT(...) RP_DEFINE_RESULT_ENTRY(KIND, IS_BUILT, __VA_ARGS__)
#define NOTHING(...) RP_DEFINE_VOID_ENTRY(KIND, IS_BUILT, __VA_ARGS__)

#define IS_BUILT true
#define KIND RP_HANDLE_CLIENT
RP_CLIENT_ENTRIES(VALUE, RESULT, NOTHING, rp_client, entry.object)
RESULT(client_connect_through, (rp_client * handle, rp_transport transport),
       (entry.object, transport))

#undef IS_BUILT
#define IS_BUILT RP_HAS_DISPLAY
RP_CLIENT_DISPLAY_ENTRIES(VALUE, RESULT, NOTHING, rp_client, entry.object)

#undef KIND
#define KIND RP_HANDLE_ART
RP_ART_ENTRIES(VALUE, RESULT, NOTHING, rp_art, entry.object)

#undef KIND
#define KIND RP_HANDLE_DIRECTOR
RP_DIRECTOR_ENTRIES(RESULT, NOTHING, rp_director, entry.object)

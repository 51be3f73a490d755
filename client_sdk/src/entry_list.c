// The public functions that are no more than a way in. This file sees no inner function's body, so
// none is merged into a function that calls setjmp.
#include "src/client.h"

#define CLIENT_VALUE(...) RP_DEFINE_VALUE_ENTRY(RP_HANDLE_CLIENT, __VA_ARGS__)
#define CLIENT_RESULT(...) RP_DEFINE_RESULT_ENTRY(RP_HANDLE_CLIENT, __VA_ARGS__)
#define CLIENT_VOID(...) RP_DEFINE_VOID_ENTRY(RP_HANDLE_CLIENT, __VA_ARGS__)
RP_CLIENT_ENTRIES(CLIENT_VALUE, CLIENT_RESULT, CLIENT_VOID, rp_client, entry.object)
CLIENT_RESULT(client_connect_through, (rp_client * handle, rp_transport transport),
              (entry.object, transport))

#define ART_VALUE(...) RP_DEFINE_VALUE_ENTRY(RP_HANDLE_ART, __VA_ARGS__)
#define ART_RESULT(...) RP_DEFINE_RESULT_ENTRY(RP_HANDLE_ART, __VA_ARGS__)
#define ART_VOID(...) RP_DEFINE_VOID_ENTRY(RP_HANDLE_ART, __VA_ARGS__)
RP_ART_ENTRIES(ART_VALUE, ART_RESULT, ART_VOID, rp_art, entry.object)

#define DIRECTOR_RESULT(...) RP_DEFINE_RESULT_ENTRY(RP_HANDLE_DIRECTOR, __VA_ARGS__)
#define DIRECTOR_VOID(...) RP_DEFINE_VOID_ENTRY(RP_HANDLE_DIRECTOR, __VA_ARGS__)
RP_DIRECTOR_ENTRIES(DIRECTOR_RESULT, DIRECTOR_VOID, rp_director, entry.object)

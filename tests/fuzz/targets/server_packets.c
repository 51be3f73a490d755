// What a client sends, past the seal, from its hello on.
#include "fuzz/ends.h"

bool fuzz(const rp_file *input) {
    fuzz_parts parts = parts_of(input);
    server_end server;
    server_end_open(&server, NULL, NULL);
    for (uint32_t index = 0; index < parts.list.count && !server.has_closed; index++) {
        rp_arrival packet;
        if (packet_of_part(&parts.list.items[index], &packet)) {
            rp_session_receive(server.session, &packet);
        } else {
            rp_session_tick(server.session);
        }
    }
    bool is_joined = !server.has_closed && !rp_session_is_empty(server.session);
    server_end_close(&server);
    parts_release(&parts);
    return is_joined;
}

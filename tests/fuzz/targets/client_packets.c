// What a server sends, past the seal, from its welcome on, to a client that plays and draws.
#include "fuzz/ends.h"
#include "hostile/frontend.h"

bool fuzz(const rp_file *input) {
    fuzz_parts parts = parts_of(input);
    client_end end;
    client_end_open(&end);
    rp_client *client = end.player.client;
    for (uint32_t index = 0; index < parts.list.count; index++) {
        rp_arrival packet;
        if (packet_of_part(&parts.list.items[index], &packet)) {
            rp_delay_line_put(&end.received, 0, &packet);
        } else {
            client_end_tick(&end);
        }
    }
    frontend_draw(client, &end.player.generator);
    bool is_playing = rp_client_connection(client) == RP_PLAYING;
    client_end_close(&end);
    parts_release(&parts);
    return is_playing;
}

// A WebSocket's first message, and the headers of its upgrade.
#include "fuzz/fuzz.h"
#include "websocket/framing.h"
#include "websocket/headers.h"

#include <string.h>

static bool read_join(const rp_file *input) {
    rp_web_message message = {.size = input->size};
    rp_pass pass;
    if (input->size > RP_MAX_FRAME_BYTES) {
        return false;
    }
    memcpy(message.bytes, input->bytes, input->size);
    if (rp_join_read(&message, &pass).reason != 0) {
        return false;
    }
    FUZZ_REQUIRE(pass.kind < RP_PASS_KIND_COUNT && pass.size <= sizeof pass.bytes);
    rp_pass_read_wish(&pass, &(rp_credentials){0});
    return true;
}

bool fuzz(const rp_file *input) {
    const char *text = (const char *)input->bytes;
    char error[256];
    rp_address_set proxies = {.ranges = {{0x0a000000, 0xff000000}}, .count = 1};
    rp_forwarded_host(text, &proxies, &(uint32_t){0});
    rp_address_set_parse(text, &proxies, error, sizeof error);
    rp_address_parse(text, &(rp_address){0});
    rp_origins_have("https://a.example," RP_LOCAL_ORIGINS, text);
    if (rp_origins_check(text, error, sizeof error)) {
        rp_origins_have(text, "http://localhost:8000");
    }
    return read_join(input);
}

#include "websocket/headers.h"

#include "base/bytes.h"

#include <arpa/inet.h>
#include <sodium.h>
#include <stdio.h>
#include <strings.h>

enum { ORIGIN_BYTES = 280 };

// Copies the list's first entry, cut short if need be, and returns the rest or NULL.
static const char *take_origin(const char *list, char origin[ORIGIN_BYTES]) {
    size_t length = strcspn(list, ",");
    snprintf(origin, ORIGIN_BYTES, "%.*s", (int)length, list);
    return list[length] == ',' ? list + length + 1 : NULL;
}

// NULL unless it is a scheme, "://" and a host, perhaps with a port.
static const char *host_of_origin(const char *origin) {
    const char *mark = strstr(origin, "://");
    if (mark == NULL || mark == origin || strchr(origin, ' ') != NULL) {
        return NULL;
    }
    const char *host = mark + strlen("://");
    return host[0] != '\0' && strpbrk(host, "/*?#@") == NULL ? host : NULL;
}

bool rp_origins_check(const char *list, char *error, size_t error_size) {
    while (list != NULL) {
        char origin[ORIGIN_BYTES];
        list = take_origin(list, origin);
        if (strcmp(origin, RP_LOCAL_ORIGINS) != 0 && host_of_origin(origin) == NULL) {
            snprintf(error, error_size,
                     "\"%s\" is no origin, such as https://play.example.com, with no path", origin);
            return false;
        }
    }
    return true;
}

static bool is_local(const char *origin) {
    static const char *const names[] = {"localhost", "127.0.0.1", "[::1]"};
    const char *host = host_of_origin(origin);
    for (size_t index = 0; host != NULL && index < sizeof names / sizeof *names; index++) {
        size_t length = strlen(names[index]);
        if (strncmp(host, names[index], length) == 0 &&
            (host[length] == '\0' || host[length] == ':')) {
            return true;
        }
    }
    return false;
}

bool rp_origins_have(const char *list, const char *origin) {
    while (list != NULL) {
        char allowed[ORIGIN_BYTES];
        list = take_origin(list, allowed);
        if (strcmp(allowed, RP_LOCAL_ORIGINS) == 0 ? is_local(origin)
                                                   : strcasecmp(allowed, origin) == 0) {
            return true;
        }
    }
    return false;
}

static uint32_t host_of_bytes(const uint8_t *bytes) {
    return (uint32_t)rp_take_number(&(rp_byte_reader){bytes, sizeof(uint32_t), false},
                                    sizeof(uint32_t));
}

// The same on every server and in every life, so that a ban of it holds.
static uint32_t stand_in_for(const struct in6_addr *address) {
    const size_t network_bytes = 8;
    const uint32_t unassigned_range = 0xf0000000;
    uint8_t hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(hash, address->s6_addr, network_bytes);
    return unassigned_range | host_of_bytes(hash);
}

static bool parse_host(const char *text, uint32_t *host) {
    const size_t mapped_at = 12;
    struct in6_addr address;
    if (inet_pton(AF_INET, text, address.s6_addr) == 1) {
        *host = host_of_bytes(address.s6_addr);
        return true;
    }
    if (inet_pton(AF_INET6, text, &address) != 1) {
        return false;
    }
    *host = IN6_IS_ADDR_V4MAPPED(&address) ? host_of_bytes(address.s6_addr + mapped_at)
                                           : stand_in_for(&address);
    return true;
}

bool rp_forwarded_host(const char *header, const rp_address_set *proxies, uint32_t *host) {
    const char *separators = ", \t";
    bool has_host = false;
    for (const char *end = header + strlen(header); end > header;) {
        const char *start = end;
        while (start > header && strchr(separators, start[-1]) == NULL) {
            start--;
        }
        if (start == end) {
            end--;
            continue;
        }
        char text[INET6_ADDRSTRLEN + 1];
        snprintf(text, sizeof text, "%.*s", (int)(end - start), start);
        has_host = parse_host(text, host);
        if (!has_host || !rp_address_set_has(proxies, *host)) {
            break;
        }
        end = start;
    }
    return has_host;
}

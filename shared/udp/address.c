#include "udp/address.h"

#include "udp/sockets.h"

#include <enet/enet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NAME_BYTES = 256 };

// Returns what is wrong with the text, or NULL.
static const char *split(const char *text, char name[NAME_BYTES], uint16_t *port) {
    const char *colon = strchr(text, ':');
    if (colon == NULL || colon == text) {
        return "expected HOST:PORT, such as 127.0.0.1:7777";
    }
    if (colon != strrchr(text, ':')) {
        return "expected HOST:PORT with one colon; IPv6 is not supported";
    }
    if (colon - text >= NAME_BYTES) {
        return "the host's name is too long";
    }
    size_t digits = strspn(colon + 1, "0123456789");
    unsigned long number = strtoul(colon + 1, NULL, 10);
    if (digits == 0 || colon[1 + digits] != '\0' || number > UINT16_MAX) {
        return "the port must be a number from 0 to 65535";
    }
    snprintf(name, NAME_BYTES, "%.*s", (int)(colon - text), text);
    *port = (uint16_t)number;
    return NULL;
}

static bool parse_host(const char *name, uint32_t *host) {
    if (strcmp(name, "localhost") == 0) {
        *host = RP_ADDRESS_LOOPBACK;
        return true;
    }
    struct in_addr numeric;
    if (inet_pton(AF_INET, name, &numeric) != 1) {
        return false;
    }
    *host = ntohl(numeric.s_addr);
    return true;
}

// Returns why the name was not found, or NULL.
static const char *look_up(const char *name, uint32_t *host) {
    // The resolver would read a slip such as "10.0.1" as some other address.
    if (name[strspn(name, "0123456789.")] == '\0') {
        return "a numeric host is four numbers from 0 to 255";
    }
    // Windows' resolver works only once its sockets have been started.
    if (enet_initialize() != 0) {
        return "the system has no network";
    }
    struct addrinfo wanted = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    struct addrinfo *found = NULL;
    int status = getaddrinfo(name, NULL, &wanted, &found);
    if (status != 0) {
        return gai_strerror(status);
    }
    struct sockaddr_in first;
    memcpy(&first, found->ai_addr, sizeof first);
    freeaddrinfo(found);
    *host = ntohl(first.sin_addr.s_addr);
    return NULL;
}

bool rp_address_parse(const char *text, rp_address *address) {
    char name[NAME_BYTES];
    rp_address parsed;
    if (split(text, name, &parsed.port) != NULL || !parse_host(name, &parsed.host)) {
        return false;
    }
    *address = parsed;
    return true;
}

bool rp_address_resolve(const char *text, rp_address *address, char *error, size_t error_size) {
    char name[NAME_BYTES];
    rp_address found = {0};
    const char *fault = split(text, name, &found.port);
    if (fault == NULL && !parse_host(name, &found.host)) {
        fault = look_up(name, &found.host);
    }
    if (fault != NULL) {
        snprintf(error, error_size, "cannot use the address \"%.80s\": %s", text, fault);
        return false;
    }
    *address = found;
    return true;
}

void rp_address_print(rp_address address, char *text, size_t size) {
    snprintf(text, size, "%u.%u.%u.%u:%u", address.host >> 24, address.host >> 16 & 0xff,
             address.host >> 8 & 0xff, address.host & 0xff, address.port);
}

static bool parse_range(const char *text, size_t length, rp_address_range *range) {
    char name[sizeof "255.255.255.255/32"];
    if (length >= sizeof name) {
        return false;
    }
    snprintf(name, sizeof name, "%.*s", (int)length, text);
    char *slash = strchr(name, '/');
    const char *digits = slash != NULL ? slash + 1 : "32";
    name[strcspn(name, "/")] = '\0';
    unsigned long bits = strtoul(digits, NULL, 10);
    if (digits[0] == '\0' || digits[strspn(digits, "0123456789")] != '\0' || bits > 32 ||
        !parse_host(name, &range->first)) {
        return false;
    }
    range->mask = (uint32_t)((uint64_t)UINT32_MAX << (32 - bits));
    range->first &= range->mask;
    return true;
}

bool rp_address_set_parse(const char *text, rp_address_set *set, char *error, size_t error_size) {
    set->count = 0;
    if (strcmp(text, "none") == 0) {
        return true;
    }
    for (text += strspn(text, ", "); *text != '\0'; text += strspn(text, ", ")) {
        size_t length = strcspn(text, ", ");
        if (set->count == RP_MAX_ADDRESS_RANGES) {
            snprintf(error, error_size, "there may be at most %d ranges", RP_MAX_ADDRESS_RANGES);
            return false;
        }
        if (!parse_range(text, length, &set->ranges[set->count++])) {
            snprintf(error, error_size, "\"%.*s\" is neither A.B.C.D nor A.B.C.D/BITS", (int)length,
                     text);
            return false;
        }
        text += length;
    }
    return true;
}

bool rp_address_set_has(const rp_address_set *set, uint32_t host) {
    for (uint32_t index = 0; index < set->count; index++) {
        if ((host & set->ranges[index].mask) == set->ranges[index].first) {
            return true;
        }
    }
    return false;
}

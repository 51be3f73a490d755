#include "token/token.h"

#include "base/bytes.h"
#include "base/system.h"
#include "net/letters.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    VERSION = 1,
    PREFIX_LENGTH = sizeof RP_TOKEN_PREFIX - 1,
    MAX_TOKEN_BYTES = RP_MAX_CLAIMS_BYTES + RP_KEY_BYTES,
    BASE64 = sodium_base64_VARIANT_URLSAFE_NO_PADDING,
};

_Static_assert(PREFIX_LENGTH + (MAX_TOKEN_BYTES * 4 + 2) / 3 < RP_TOKEN_TEXT_BYTES,
               "the longest token fits");

static const char address_fault[] = "the address must be HOST:PORT, in at most 255 bytes";
static const char account_fault[] = "the account must be 1 to 64 visible ASCII characters";
static const char name_fault[] = "a name is at most 32 bytes of UTF-8, without control characters";
static const char session_fault[] =
    "a session's name is at most 64 letters, digits, \"-\", \"_\" and \".\", which is not first";

uint64_t rp_token_clock(void) {
    return rp_system_date_ms();
}

static bool is_visible(const char *text) {
    for (const char *next = text; *next != '\0'; next++) {
        if (*next <= ' ' || *next > '~') {
            return false;
        }
    }
    return text[0] != '\0';
}

static bool is_address(const char *text) {
    const char *colon = strchr(text, ':');
    if (!is_visible(text) || colon == NULL || colon == text) {
        return false;
    }
    const char *port = colon + 1;
    return port[0] >= '1' && port[strspn(port, "0123456789")] == '\0' &&
           strtoul(port, NULL, 10) <= UINT16_MAX;
}

static const char *check_claims(const rp_claims *claims) {
    const rp_credentials *credentials = &claims->credentials;
    if (!is_address(claims->address)) {
        return address_fault;
    }
    if (!is_visible(credentials->account)) {
        return account_fault;
    }
    if (credentials->name[0] != '\0' && !rp_is_player_name(credentials->name)) {
        return name_fault;
    }
    if (credentials->session[0] != '\0' && !rp_is_session_name(credentials->session)) {
        return session_fault;
    }
    if (credentials->role >= RP_ROLE_COUNT) {
        return "the role must be player or spectator";
    }
    if (credentials->team > RP_MAX_TEAMS) {
        return "a team is a number up to 16";
    }
    bool is_brief = claims->seconds >= 1 && claims->seconds <= RP_MAX_TOKEN_SECONDS;
    return is_brief ? NULL : "a token lasts 1 to 3600 seconds";
}

static bool copy_whole(char *to, size_t size, const char *from) {
    return (size_t)snprintf(to, size, "%s", from != NULL ? from : "") < size;
}

const char *rp_claims_from_terms(const rp_token_terms *terms, rp_claims *claims) {
    *claims = (rp_claims){.issued_at_ms = rp_token_clock(),
                          .seconds = terms->seconds != 0 ? terms->seconds : RP_USUAL_TOKEN_SECONDS,
                          .credentials = {.role = terms->role, .team = terms->team}};
    rp_crypto_prepare();
    randombytes_buf(claims->id, sizeof claims->id);
    rp_credentials *credentials = &claims->credentials;
    if (!copy_whole(claims->address, sizeof claims->address, terms->address)) {
        return address_fault;
    }
    if (!copy_whole(credentials->account, sizeof credentials->account, terms->account)) {
        return account_fault;
    }
    if (!copy_whole(credentials->name, sizeof credentials->name, terms->name)) {
        return name_fault;
    }
    if (!copy_whole(credentials->session, sizeof credentials->session, terms->session)) {
        return session_fault;
    }
    return check_claims(claims);
}

rp_key rp_claims_sign(const rp_key *key, const uint8_t *bytes, size_t size) {
    rp_key signature;
    crypto_auth_hmacsha256(signature.bytes, bytes, size, key->bytes);
    return signature;
}

void rp_token_write(const rp_key *key, const rp_claims *claims, char text[RP_TOKEN_TEXT_BYTES]) {
    const rp_credentials *credentials = &claims->credentials;
    uint8_t bytes[MAX_TOKEN_BYTES];
    rp_byte_writer writer = {bytes, sizeof bytes, 0};
    rp_put_number(&writer, VERSION, 1);
    rp_put_bytes(&writer, claims->id, sizeof claims->id);
    rp_put_number(&writer, claims->issued_at_ms, 8);
    rp_put_number(&writer, claims->seconds, 2);
    rp_put_number(&writer, credentials->role, 1);
    rp_put_number(&writer, credentials->team, 1);
    rp_put_text(&writer, claims->address);
    rp_put_text(&writer, credentials->account);
    rp_put_text(&writer, credentials->name);
    rp_put_text(&writer, credentials->session);
    rp_key signature = rp_claims_sign(key, bytes, writer.size);
    rp_put_bytes(&writer, &signature, sizeof signature);
    memcpy(text, RP_TOKEN_PREFIX, sizeof RP_TOKEN_PREFIX);
    sodium_bin2base64(text + PREFIX_LENGTH, RP_TOKEN_TEXT_BYTES - PREFIX_LENGTH, bytes, writer.size,
                      BASE64);
}

const char *rp_token_issue(const rp_key *key, const rp_token_terms *terms,
                           char text[RP_TOKEN_TEXT_BYTES]) {
    rp_claims claims;
    const char *fault = rp_claims_from_terms(terms, &claims);
    if (fault == NULL) {
        rp_token_write(key, &claims, text);
    }
    return fault;
}

const char *rp_claims_read(const uint8_t *bytes, size_t size, rp_claims *claims) {
    *claims = (rp_claims){0};
    rp_credentials *credentials = &claims->credentials;
    rp_byte_reader reader = {bytes, size, false};
    if (rp_take_number(&reader, 1) != VERSION) {
        return "it is of an unknown version";
    }
    rp_take_bytes(&reader, claims->id, sizeof claims->id);
    claims->issued_at_ms = rp_take_number(&reader, 8);
    claims->seconds = (uint32_t)rp_take_number(&reader, 2);
    credentials->role = (rp_visitor_role)rp_take_number(&reader, 1);
    credentials->team = (uint32_t)rp_take_number(&reader, 1);
    rp_take_text(&reader, claims->address, sizeof claims->address);
    rp_take_text(&reader, credentials->account, sizeof credentials->account);
    rp_take_text(&reader, credentials->name, sizeof credentials->name);
    rp_take_text(&reader, credentials->session, sizeof credentials->session);
    return rp_took_all(&reader) ? check_claims(claims) : "its fields do not add up to its length";
}

const char *rp_token_parse(const char *text, rp_token *token, rp_claims *claims) {
    text += strspn(text, " \t\r\n");
    if (strncmp(text, RP_TOKEN_PREFIX, PREFIX_LENGTH) != 0) {
        return "it does not begin with \"" RP_TOKEN_PREFIX "\"";
    }
    text += PREFIX_LENGTH;
    uint8_t bytes[MAX_TOKEN_BYTES];
    size_t size = 0;
    int status =
        sodium_base642bin(bytes, sizeof bytes, text, strlen(text), "= \t\r\n", &size, NULL, BASE64);
    if (status != 0 || size <= RP_KEY_BYTES) {
        return "it is not base64url of a token's length";
    }
    token->claims_size = size - RP_KEY_BYTES;
    memcpy(token->claims, bytes, token->claims_size);
    memcpy(&token->signature, bytes + token->claims_size, RP_KEY_BYTES);
    return rp_claims_read(token->claims, token->claims_size, claims);
}

#include "entry.h"

#include "complaint.h"
#include "content/decode.h"
#include "plan/token_desk.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TEXT_BYTES = 1024 };

typedef struct {
    char text[RP_TOKEN_TEXT_BYTES];
    rp_resolution server;
} given_token;

struct rp_bots_entry {
    const rp_load_plan *plan;
    rp_resolution *servers;
    rp_key_ring keys;
    RP_LIST(given_token) tokens;
    rp_token_desk *desk;
};

static bool add_token(rp_bots_entry *entry, const char *text, uint32_t line) {
    given_token *token = RP_LIST_PUSH(entry->tokens);
    const char *fault = rp_token_parse(text, &(rp_token){0}, &(rp_claims){0});
    snprintf(token->text, sizeof token->text, "%.*s", (int)sizeof token->text - 1, text);
    token->server = entry->servers[0];
    if (fault == NULL && entry->plan->servers.items[0].address == NULL &&
        rp_resolve(text, &token->server) != RP_OK) {
        fault = token->server.error;
    }
    return fault == NULL || rp_bots_complain("%s:%u: cannot use the token: %s",
                                             entry->plan->token_path, line, fault);
}

static bool read_tokens(rp_bots_entry *entry) {
    const char *path = entry->plan->token_path;
    uint32_t count = rp_load_plan_peak(entry->plan);
    FILE *file = fopen(path, "r");
    if (file == NULL) {
        return rp_bots_complain("cannot read %s: %s", path, strerror(errno));
    }
    bool is_sound = true;
    char text[TEXT_BYTES];
    for (uint32_t line = 1;
         is_sound && entry->tokens.count < count && fgets(text, sizeof text, file) != NULL;
         line++) {
        const char *start = text + strspn(text, " \t\r\n");
        const char *fault = rp_mark_complaint(text, strlen(text));
        is_sound = fault != NULL ? rp_bots_complain("cannot read %s: %s", path, fault)
                                 : *start == '\0' || add_token(entry, start, line);
    }
    fclose(file);
    if (is_sound && entry->tokens.count < count) {
        return rp_bots_complain("each bot needs a token, but %s has %u for %u", path,
                                entry->tokens.count, count);
    }
    return is_sound;
}

static bool read_keys(rp_bots_entry *entry) {
    char error[TEXT_BYTES];
    return rp_keys_load(entry->plan->token_path, &entry->keys, error, sizeof error) ||
           rp_bots_complain("%s", error);
}

static bool resolve_servers(rp_bots_entry *entry) {
    for (uint32_t index = 0; index < entry->plan->servers.count; index++) {
        const char *address = entry->plan->servers.items[index].address;
        if (address != NULL && rp_resolve(address, &entry->servers[index]) != RP_OK) {
            return rp_bots_complain("%s", entry->servers[index].error);
        }
    }
    return true;
}

static bool prepare(rp_bots_entry *entry) {
    switch (entry->plan->token_source) {
    case RP_TOKENS_FROM_ADMIN:
        entry->desk = rp_token_desk_open(entry->plan->admin_token_path);
        return entry->desk != NULL;
    case RP_TOKENS_FROM_KEY:
        return resolve_servers(entry) && read_keys(entry);
    case RP_TOKENS_FROM_FILE:
        return resolve_servers(entry) && read_tokens(entry);
    default:
        return resolve_servers(entry);
    }
}

rp_bots_entry *rp_bots_entry_open(const rp_load_plan *plan) {
    rp_bots_entry *entry = rp_allocate(1, sizeof *entry);
    entry->plan = plan;
    entry->servers = rp_allocate(plan->servers.count, sizeof *entry->servers);
    if (!prepare(entry)) {
        rp_bots_entry_close(entry);
        return NULL;
    }
    return entry;
}

void rp_bots_entry_close(rp_bots_entry *entry) {
    if (entry != NULL) {
        rp_token_desk_close(entry->desk);
        free(entry->tokens.items);
        free(entry->servers);
        free(entry);
    }
}

static void add_to_port(const char *address, uint32_t amount, char *text, size_t size) {
    size_t length = strcspn(address, ":");
    unsigned long port = address[length] == ':' ? strtoul(address + length + 1, NULL, 10) : 0;
    snprintf(text, size, "%.*s:%lu", (int)length, address, port + amount);
}

// A token names the server as it was typed, since that is how it advertises itself.
static void sign_token(const rp_bots_entry *entry, const rp_bot_seat *seat, const char *account,
                       rp_bots_pass *pass) {
    char address[TEXT_BYTES];
    add_to_port(seat->server->address, seat->port_offset, address, sizeof address);
    bool is_spectator = seat->group->behaviour == RP_BEHAVIOUR_SPECTATOR;
    rp_token_terms terms = {.address = address,
                            .account = account,
                            .session = seat->session,
                            .role = is_spectator ? RP_ROLE_SPECTATOR : RP_ROLE_PLAYER};
    const char *fault = rp_token_issue(&entry->keys.keys[0], &terms, pass->token);
    snprintf(pass->fault, sizeof pass->fault, "%s", fault != NULL ? fault : "");
}

// Whoever replaces a bot is another person.
static void name_account(const rp_load_plan *plan, const rp_bot_seat *seat, uint32_t visit,
                         char account[RP_MAX_ACCOUNT_BYTES]) {
    if (visit > 1) {
        snprintf(account, RP_MAX_ACCOUNT_BYTES, "bot-%u-%u-%u", plan->seed, seat->number + 1,
                 visit);
    } else {
        snprintf(account, RP_MAX_ACCOUNT_BYTES, "bot-%u-%u", plan->seed, seat->number + 1);
    }
}

bool rp_bots_entry_ask(rp_bots_entry *entry, const rp_bot_seat *seat, rp_bots_pass *pass) {
    const rp_load_plan *plan = entry->plan;
    char account[RP_MAX_ACCOUNT_BYTES];
    name_account(plan, seat, pass->visit, account);
    if (plan->token_source == RP_TOKENS_FROM_ADMIN) {
        rp_token_desk_ask(entry->desk, seat, account, pass);
        return false;
    }
    if (plan->token_source == RP_TOKENS_FROM_FILE) {
        const given_token *given = &entry->tokens.items[seat->number];
        memcpy(pass->address, given->server.address, sizeof pass->address);
        memcpy(pass->token, given->text, sizeof pass->token);
        return true;
    }
    add_to_port(entry->servers[seat->server - plan->servers.items].address, seat->port_offset,
                pass->address, sizeof pass->address);
    if (plan->token_source == RP_TOKENS_FROM_KEY) {
        sign_token(entry, seat, account, pass);
    }
    return true;
}

bool rp_bots_entry_collect(rp_bots_entry *entry, rp_bots_pass *pass) {
    return entry->desk != NULL && rp_token_desk_collect(entry->desk, pass);
}
